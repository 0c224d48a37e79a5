use caffeine_diagnostics::Problem;

use super::keys::Keys;
use super::reader::Table;

macro_rules! limits {
    ($($(#[$doc:meta])+ $key:ident = $default:literal, $range:expr;)+) => {
        /// `[limits.mods]`: what each of a game's mods may use.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct ModLimits {
            $($(#[$doc])+ pub $key: u32,)+
        }

        impl Default for ModLimits {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        pub(super) const KEYS: Keys = Keys { name: "mods", header: "[limits.mods]", keys: &[$(stringify!($key)),+] };

        impl ModLimits {
            pub(super) fn read(table: &Table<'_>) -> Result<Self, Problem> {
                Ok(Self { $($key: table.or(stringify!($key), $default, |value| value.integer($range))?,)+ })
            }
        }
    };
}

limits! {
    /// A guest's time in one tick, over all its calls and instances.
    time_ms = 250, 1..=3_600_000;
    /// The same in the long run.
    average_ms = 10, 1..=3_600_000;
    /// The memories and tables of one instance.
    memory_mb = 128, 1..=4096;
    /// The memories in a component.
    memories = 8, 1..=64;
    /// The tables in a component.
    tables = 64, 1..=1024;
    /// The instances of modules in a component.
    instances = 64, 1..=1024;
    /// The copies of a guest that run its `parallel` systems.
    parallel_instances = 4, 1..=1024;
    /// The guests of a mod.
    guests = 8, 0..=1024;
    /// A guest's private state.
    state_mb = 8, 1..=64;
    /// The file of a component.
    component_mb = 32, 1..=128;
    /// The code of one function.
    function_kb = 1024, 1..=7168;
    /// The functions of a component.
    functions = 50_000, 1..=1_000_000;
    /// The code of all those.
    code_mb = 16, 1..=128;
    /// The processor time for compiling a component.
    compile_seconds = 60, 1..=86_400;
    /// The memory for compiling it.
    compile_mb = 2048, 64..=1_048_576;
    /// The types that a guest declares, and that a mod defines in a world.
    types = 256, 0..=1024;
    /// The systems of a guest.
    systems = 128, 0..=1024;
    /// A mod's entities in a scene.
    entities = 100_000, 0..=16_777_216;
    /// Its components and waiting events in a scene, and what a guest adds or moves in one tick.
    data_mb = 64, 1..=65_536;
    /// The sets of components that a guest is the first to use in a scene.
    archetypes = 512, 0..=16_384;
    /// A mod's bodies and colliders in a scene.
    bodies = 4096, 0..=16_777_216;
    /// The nodes that are posed for a mod in one tick, counted once more for each clip that is sampled.
    joints = 200_000, 0..=16_777_216;
    /// The triangles of a mod's models in one picture.
    triangles = 2_000_000, 0..=1_000_000_000;
    /// A mod's lights in one picture.
    lights = 8, 0..=256;
    /// A mod's voices in a scene, and its emitters that are heard at once.
    voices = 16, 0..=64;
    /// A mod's emitters in a scene.
    emitters = 1024, 0..=16_777_216;
    /// A mod's widgets in a scene.
    widgets = 4096, 0..=65_536;
    /// The text that those show.
    widget_text_kb = 16, 0..=1024;
    /// The text that is shaped anew for a mod in a tick, in the long run.
    new_text_kb = 2, 1..=65_536;
    /// The events that a guest publishes in one tick.
    events = 10_000, 0..=524_288;
    /// The shapes that a guest shows at once. A byte of text counts as four.
    shapes = 10_000, 0..=1_000_000;
    /// The lines that a guest logs in 60 ticks.
    log_lines = 200, 0..=1_000_000;
    /// A mod's assets in memory.
    asset_mb = 256, 0..=1_048_576;
    /// The files of a mod that are used as assets, and that replace or patch others.
    files = 8192, 0..=65_536;
    /// One file of a mod.
    file_mb = 64, 1..=1024;
    /// Each of a mod's two stores.
    store_kb = 1024, 0..=16_384;
    /// What a zip unpacks to.
    zip_mb = 2048, 1..=1_048_576;
    /// The files and folders in a zip.
    zip_entries = 20_000, 1..=1_000_000;
}

impl ModLimits {
    /// How many times a mod's quota the game's own entities get, of work that a mod may have chosen for them.
    pub const MEDDLED_SHARES: u64 = 16;

    /// The end of a message about a limit that was passed, which names its key.
    pub fn cure(key: &str) -> String {
        debug_assert!(KEYS.keys.contains(&key), "{key}");
        format!("; a game raises that with `{key}` under `[limits.mods]`")
    }
}
