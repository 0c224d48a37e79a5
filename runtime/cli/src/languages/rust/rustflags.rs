//! Adding our compiler flags without losing the user's.
//!
//! Cargo takes flags from the first of four sources that is set and ignores the rest, so ours must
//! join the one that it would have used.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::Table;

const SIMD: &str = "-Ctarget-feature=+simd128";
const FOR_TARGET: &str = "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS";
const FOR_BUILD: &str = "CARGO_BUILD_RUSTFLAGS";

/// The variable to set, and its value, for a cargo that runs in `project`.
pub(crate) fn for_guest(project: &Path) -> (&'static str, OsString) {
    choose(|name| env::var_os(name), &cargo_configs(project), &remaps())
}

/// A panic's location in a dependency is an absolute path, which would tell every player the author's home folder.
fn remaps() -> Vec<String> {
    let remap = |(variable, name)| Some(format!("--remap-path-prefix={}={name}", home(variable, name)?.to_str()?));
    [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")].into_iter().filter_map(remap).collect()
}

fn home(variable: &str, default: &str) -> Option<PathBuf> {
    let chosen = env::var_os(variable).filter(|path| !path.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(default)))
}

fn choose(
    variable: impl Fn(&str) -> Option<OsString>,
    configs: &[Table],
    remaps: &[String],
) -> (&'static str, OsString) {
    let for_wasm = |config: &Table| {
        let mut targets = config.get("target").and_then(toml::Value::as_table).into_iter().flatten();
        targets.any(|(name, target)| name.contains("wasm") && target.get("rustflags").is_some())
    };
    let for_build = |config: &Table| config.get("build").is_some_and(|build| build.get("rustflags").is_some());
    let set = |name| variable(name).is_some();

    // The last two variables add to their settings in the configuration files.
    let (name, separator) = if set("CARGO_ENCODED_RUSTFLAGS") {
        ("CARGO_ENCODED_RUSTFLAGS", "\x1f")
    } else if set("RUSTFLAGS") {
        ("RUSTFLAGS", " ")
    } else if set(FOR_TARGET) || configs.iter().any(for_wasm) || !(set(FOR_BUILD) || configs.iter().any(for_build)) {
        (FOR_TARGET, " ")
    } else {
        (FOR_BUILD, " ")
    };
    let mut flags = OsString::from(SIMD);
    // Where spaces part the flags, none can hold one.
    for remap in remaps.iter().filter(|remap| separator != " " || !remap.contains(char::is_whitespace)) {
        flags.extend([separator, remap].map(OsString::from));
    }
    if let Some(theirs) = variable(name).filter(|theirs| !theirs.is_empty()) {
        flags.extend([separator.into(), theirs]);
    }
    (name, flags)
}

/// Files that do not parse are left for cargo to report.
fn cargo_configs(project: &Path) -> Vec<Table> {
    let folders = project.ancestors().map(|folder| folder.join(".cargo")).chain(home("CARGO_HOME", ".cargo"));
    let files = folders.flat_map(|folder| [folder.join("config.toml"), folder.join("config")]);
    files.filter_map(|file| fs::read_to_string(file).ok()?.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn simd_joins_the_source_that_cargo_would_use() {
        let build = "build.rustflags = ['-g']\n";
        let wasm = "target.wasm32-unknown-unknown.rustflags = '-g'\n";
        let host = "target.x86_64-unknown-linux-gnu.rustflags = '-g'\n";
        for (variable, config, name, rest) in [
            (None, String::new(), FOR_TARGET, ""),
            (None, format!("{build}{host}"), FOR_BUILD, ""),
            (None, format!("{build}{wasm}"), FOR_TARGET, ""),
            (Some(FOR_BUILD), String::new(), FOR_BUILD, " -O"),
            (Some("RUSTFLAGS"), wasm.to_owned(), "RUSTFLAGS", " -O"),
            (Some("CARGO_ENCODED_RUSTFLAGS"), String::new(), "CARGO_ENCODED_RUSTFLAGS", "\x1f-O"),
        ] {
            let chosen = choose(|name| (Some(name) == variable).then(|| "-O".into()), &[config.parse().unwrap()], &[]);
            assert_eq!(chosen, (name, format!("{SIMD}{rest}").into()), "{variable:?} {config}");
        }
    }
}
