//! The guests of `tests/guests/lab`, in an embedded engine.

use super::{build, checkout};
use caffeine::{Game, GameBuilder, GuestReport, Resource, Text};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

#[derive(Resource, Clone, Copy, Default)]
struct Script {
    cue: Text<256>,
    answer: Text<1024>,
}

pub(crate) fn lab_folder() -> &'static Path {
    static LAB: LazyLock<PathBuf> = LazyLock::new(|| build(checkout().join("tests/guests/lab")));
    &LAB
}

pub(crate) struct Lab(pub(crate) Game);

impl Lab {
    pub(crate) fn open(scene: &str) -> Self {
        Self::with(scene, |builder| builder)
    }

    pub(crate) fn with(scene: &str, adjust: impl FnOnce(GameBuilder) -> GameBuilder) -> Self {
        Self::in_folder(lab_folder(), scene, adjust)
    }

    pub(crate) fn in_folder(folder: &Path, scene: &str, adjust: impl FnOnce(GameBuilder) -> GameBuilder) -> Self {
        Self(adjust(Self::builder(folder).scene(format!("scenes/{scene}.json"))).open().unwrap())
    }

    pub(crate) fn builder(folder: &Path) -> GameBuilder {
        super::log::capture();
        Game::builder(folder).register::<Script>().cache(Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiled")))
    }

    pub(crate) fn component(guest: &str) -> Vec<u8> {
        std::fs::read(lab_folder().join(format!("build/{guest}.wasm"))).unwrap()
    }

    pub(crate) fn cue(&mut self, cue: &str) {
        *self.world_mut().resource_mut() = Script { cue: cue.into(), answer: Text::default() };
    }

    /// Runs one tick with a cue, and returns the guest's answer. The guest may fault.
    pub(crate) fn attempt(&mut self, cue: &str) -> String {
        self.cue(cue);
        self.step().unwrap();
        let answer = self.world().resource::<Script>().answer.to_string();
        self.cue("");
        self.world().validate();
        answer
    }

    /// The same, and the guest must not fault.
    #[track_caller]
    pub(crate) fn ask(&mut self, cue: &str) -> String {
        let faults = self.guest().faults;
        let answer = self.attempt(cue);
        assert_eq!(self.guest().faults, faults, "{}", self.last_error());
        answer
    }

    #[track_caller]
    pub(crate) fn idle(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| drop(self.ask("")));
    }

    /// Asks for a change of scene, and runs the first tick after it.
    #[track_caller]
    pub(crate) fn change(&mut self, cue: &str) {
        self.ask(cue);
        self.idle(1);
    }

    pub(crate) fn stack(&self) -> String {
        self.scenes().collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn guest(&self) -> GuestReport {
        self.guests().next().unwrap()
    }

    pub(crate) fn last_error(&self) -> String {
        self.guest().last_error.unwrap_or_default()
    }
}

impl Deref for Lab {
    type Target = Game;
    fn deref(&self) -> &Game {
        &self.0
    }
}

impl DerefMut for Lab {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0
    }
}
