//! The games that are played, and what may be done to each.

use crate::support::{Edit, build, build_edited, checkout};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(super) struct Example {
    /// Its folder in `guests`.
    pub(super) name: &'static str,
    /// The scenes that can be the only one. It starts in the first.
    pub(super) places: &'static [&'static str],
    /// Those that pop themselves.
    pub(super) menus: &'static [&'static str],
    /// Its own guests.
    pub(super) guests: &'static [&'static str],
    /// The folders in `guests` of the mods that have code.
    pub(super) mods: &'static [&'static str],
    /// What makes its second version. With none, it is swapped for itself.
    pub(super) edits: &'static [Edit],
    built: OnceLock<()>,
}

pub(super) static PLATFORMER: Example = Example {
    name: "platformer",
    places: &["title", "meadow", "cave", "roastery", "ending"],
    menus: &["pause", "options", "mods"],
    guests: &["level", "menu"],
    mods: &[],
    // New fields and cases come first, so that all the others move.
    edits: &[
        ["level/src/health.rs", "pub struct Health {", "pub struct Health { pub age: u64,"],
        ["level/src/level.rs", "pub struct Tally {", "pub struct Tally { pub notes: Text<100>,"],
        ["level/src/goal.rs", "} = *tally;", ".. } = *tally;"],
        ["level/src/biscuit.rs", "    #[default]\n    Whole,\n    Cracking,", "Cracking, #[default] Whole,"],
        [
            "level/src/lib.rs",
            "app.system(hero::run);",
            "app.system(hero::run); app.system(|all: Query<&mut health::Health>| all.for_each(|it| it.age += 1));",
        ],
        ["menu/src/backdrop.rs", "pub struct Endless {", "pub struct Endless { laps: u64,"],
        ["menu/src/navigation.rs", "SLIDE_SECONDS: f32 = 0.25", "SLIDE_SECONDS: f32 = 0.4"],
        ["level/Cargo.toml", "platformer-level", "platformer-second-level"],
        ["menu/Cargo.toml", "platformer-menu", "platformer-second-menu"],
    ],
    built: OnceLock::new(),
};

pub(super) static SURVIVORS: Example = Example {
    name: "survivors",
    places: &["title", "night", "defeat", "victory"],
    menus: &["pause"],
    guests: &["main"],
    mods: &[
        "survivors/mods/armour",
        "survivors/mods/lightning",
        "cold-brew/frost",
        "cold-brew/streak",
        "cold-brew/hail",
    ],
    edits: &[],
    built: OnceLock::new(),
};

pub(super) fn folder(name: &str) -> PathBuf {
    checkout().join("guests").join(name)
}

impl Example {
    pub(super) fn build(&self) {
        self.built.get_or_init(|| {
            [self.name].iter().chain(self.mods).for_each(|name| drop(build(folder(name))));
            if !self.edits.is_empty() {
                build_edited(&folder(self.name), &self.second_name(), self.edits);
            }
        });
    }

    /// Each guest's name and the components of its two versions.
    pub(super) fn versions(&self) -> Vec<(String, [Vec<u8>; 2])> {
        let read = |folder: &PathBuf, guest: &str| std::fs::read(folder.join(format!("build/{guest}.wasm"))).unwrap();
        let edited = Path::new(env!("CARGO_TARGET_TMPDIR")).join(self.second_name());
        let second = if self.edits.is_empty() { folder(self.name) } else { edited };
        let folders = [folder(self.name), second];
        let own = self.guests.iter().map(|&guest| (guest.into(), folders.each_ref().map(|folder| read(folder, guest))));
        let name = |path: &str| format!("{}/main", path.rsplit('/').next().unwrap());
        own.chain(self.mods.iter().map(|path| (name(path), [(); 2].map(|()| read(&folder(path), "main"))))).collect()
    }

    fn second_name(&self) -> String {
        format!("{}-second", self.name)
    }
}
