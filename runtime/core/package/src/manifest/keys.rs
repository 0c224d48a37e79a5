//! Every key of the manifest. Anything else is an error.

use caffeine_diagnostics::{excerpt, suggest};

pub(super) struct Keys {
    /// The table's key in its parent.
    pub(super) name: &'static str,
    /// How messages name the table.
    pub(super) header: &'static str,
    pub(super) keys: &'static [&'static str],
}

macro_rules! tables {
    ($($constant:ident $name:literal $header:literal: $($key:literal),+;)+) => {
        $(pub(super) const $constant: Keys = Keys { name: $name, header: $header, keys: &[$($key),+] };)+
        pub(super) const ALL: &[Keys] = &[$($constant,)+ super::mod_limits::KEYS];
    };
}

tables! {
    ROOT "" "the top level":
        "package", "game", "guest", "permissions", "window", "loop", "limits", "input", "dev";
    PACKAGE "package" "[package]": "name", "version", "description", "depends", "caffeine";
    DEPENDENCY "depends" "a dependency": "version", "optional";
    GAME "game" "[game]": "title", "start", "theme", "overlay", "mods";
    MODS "mods" "[game.mods]": "allow", "deny", "off";
    GUEST "guest" "[[guest]]": "name", "language", "source", "file", "scenes";
    PERMISSIONS "permissions" "[permissions]": "read", "write", "edit", "replace", "use";
    WINDOW "window" "[window]":
        "size", "logical_size", "fullscreen", "resizable", "vsync", "frame_cap", "background", "filter", "msaa",
        "shadow_size";
    LOOP "loop" "[loop]": "tick_rate", "max_frame_time", "interpolation", "teleport_distance", "teleport_distance_3d";
    LIMITS "limits" "[limits]":
        "memory_mb", "watchdog_seconds", "asset_cache_mb", "voices", "function_kb", "functions", "code_mb", "mods";
    INPUT "input" "[input]": "dead_zone", "actions", "axes";
    DEV "dev" "[dev]": "game";
}

impl Keys {
    /// The message for a key that this table does not have.
    pub(super) fn unknown(&self, key: &str) -> String {
        let hint = match ALL.iter().find(|table| table.keys.contains(&key)) {
            Some(home) => format!("; it belongs in {}", home.header),
            None => suggest(key, self.keys),
        };
        format!("unknown key `{}` in {}{hint}", excerpt(key), self.header)
    }
}
