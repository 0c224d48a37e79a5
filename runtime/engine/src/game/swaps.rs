//! Replaces guests' code, in every scene that runs them or in one.

use super::Game;
use crate::error::Error;
use crate::replay::{Act, Blob, Swap, Swapper};
use crate::scene::{Code, Compiler, Scene};
use crate::services::drop_later;
use caffeine_diagnostics::suggest;
use std::sync::Arc;

/// Where new code comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Embedder,
    /// It is for the scenes that run that file. Later ones get it even if those refuse it, as they would in a new run.
    File,
}

impl Game {
    /// Replaces a guest's code with a component, keeping the worlds and the guest's private state. It compiles on this
    /// thread. If the new code faults in a scene's next tick, that call is undone and the old code takes over again
    /// there. Scenes that are opened later get the new code. A mod's guest is `mod/guest`.
    ///
    /// # Errors
    /// [`Error::Swap`] if the component does not load, its types cannot take the old values, or its `restore` or
    /// `start` fails. The old code then runs on in that scene with nothing lost.
    pub fn swap(&mut self, guest: &str, component: &[u8]) -> Result<(), Error> {
        let compiled = self.compiler(guest)?.compile(component);
        if let Err(Error::Swap { cause, .. }) = &compiled {
            self.stack.all_mut().for_each(|scene| scene.note_refusal(guest, cause));
        }
        self.swap_together(vec![compiled?])
    }

    /// What compiles a guest's next version, so that another thread can do it while the game runs.
    pub fn compiler(&self, guest: &str) -> Result<Compiler, Error> {
        let sources = self.factory.manifest_sources();
        let hint = || suggest(guest, sources.iter().map(|source| &source.name));
        let missing = || Error::Swap { guest: guest.into(), cause: format!("the game has no such guest{}", hint()) };
        self.factory.source(guest).map(Compiler).ok_or_else(missing)
    }

    /// As [`swap`](Self::swap), for one or more guests. A scene takes all of the code or none, and goes back as a whole,
    /// so guests that share a type can change it.
    pub fn swap_together(&mut self, codes: Vec<Code>) -> Result<(), Error> {
        let refused = self.check(&codes)?;
        codes.iter().for_each(|code| self.watch.iter_mut().for_each(|watch| watch.forget(&code.source)));
        self.swapping(Swapper::Embedder(None), codes, |game, codes| game.swap_everywhere(codes, Origin::Embedder))
            .map_err(refused)
    }

    /// The same in the one scene with this index in [`scenes`](Self::scenes). Other scenes and later ones keep the
    /// code that the game has. A saved game gets that too, and so loads only if that code can take the scene's types.
    pub fn swap_in_scene(&mut self, scene: usize, codes: Vec<Code>) -> Result<(), Error> {
        let refused = self.check(&codes)?;
        let index = scene;
        let Some(scene) = self.stack.scenes.get(scene) else {
            return Err(refused(format!("the stack has no scene {scene}")));
        };
        if let Some(absent) = codes.iter().find(|code| scene.source(code.guest()).is_none()) {
            return Err(refused(format!("{} does not run `{}`", scene.name(), absent.guest())));
        }
        let swap = |game: &mut Self, codes| game.stack.scenes[index].swap(&mut game.services, codes);
        self.swapping(Swapper::Embedder(Some(index)), codes, swap).map_err(refused)
    }

    /// Has `swap` be an act of the journal.
    pub(super) fn swapping<R>(
        &mut self,
        by: Swapper,
        codes: Vec<Code>,
        swap: impl FnOnce(&mut Self, Vec<Code>) -> R,
    ) -> R {
        let components = codes.iter().map(|code| (code.guest().into(), code.component.clone())).collect();
        let referee = self.services.journal.begin_in_file(|| Act::Swap(Swap { by, components }.into()));
        self.history.edition += 1;
        let outcome = swap(self, codes);
        self.services.journal.end(referee);
        outcome
    }

    /// One that is refused was refused in the recorded run too, or else the next hash tells.
    pub(crate) fn repeat_swap(&mut self, Swap { by, components }: Swap) {
        let source = |guest: &str| match &by {
            Swapper::Embedder(_) => self.factory.source(guest),
            Swapper::File(file) => {
                self.factory.all_sources().into_iter().find(|it| it.name == guest && it.file.as_str() == file)
            }
        };
        let compile = |(guest, component): &(String, Blob)| Compiler(source(guest)?).compile(component).ok();
        let Some(codes) = components.iter().map(compile).collect::<Option<Vec<_>>>() else { return };
        match by {
            Swapper::Embedder(None) => _ = self.swap_together(codes),
            Swapper::Embedder(Some(scene)) => _ = self.swap_in_scene(scene, codes),
            Swapper::File(_) => codes.into_iter().for_each(|code| _ = self.take_code(code)),
        }
    }

    /// Returns what makes the error for a refusal of this code.
    fn check(&self, codes: &[Code]) -> Result<impl FnOnce(String) -> Error + use<>, Error> {
        let guest = codes.iter().map(Code::guest).collect::<Vec<_>>().join("`, `");
        let refused = move |cause| Error::Swap { guest, cause };
        let is_own =
            |code: &Code| self.factory.source(code.guest()).is_some_and(|source| Arc::ptr_eq(&source, &code.source));
        let is_first = |(at, code): (usize, &Code)| codes[..at].iter().all(|earlier| earlier.guest() != code.guest());
        if codes.is_empty() || !codes.iter().all(is_own) || !codes.iter().enumerate().all(is_first) {
            return Err(refused("a swap takes one piece of code for each of some guests of this game".into()));
        }
        Ok(refused)
    }

    pub(super) fn swap_everywhere(&mut self, mut codes: Vec<Code>, origin: Origin) -> Result<(), String> {
        let earlier: Vec<_> = codes.iter().map(|code| (code.source.clone(), code.source.adopt(&code.guest))).collect();
        let wants = |scene: &Scene, code: &Code| {
            scene.source(code.guest()).is_some_and(|own| origin == Origin::Embedder || Arc::ptr_eq(own, &code.source))
        };
        let scenes: Vec<_> = self.stack.all_mut().filter(|scene| codes.iter().any(|code| wants(scene, code))).collect();
        let (count, mut result, mut took) = (scenes.len(), Ok(()), false);
        for (index, scene) in scenes.into_iter().enumerate() {
            // The last scene, which is the one that runs, gets the instances that are at hand.
            let own = match index + 1 == count {
                true => Ok(codes.extract_if(.., |code| wants(scene, code)).collect()),
                false => codes.iter().filter(|code| wants(scene, code)).map(Code::another).collect(),
            };
            let swapped = own.and_then(|own| scene.swap(&mut self.services, own));
            took |= swapped.is_ok();
            let name = |cause| if count > 1 { format!("in {}, {cause}", scene.name()) } else { cause };
            result = swapped.map_err(name).and(result);
        }
        if !codes.is_empty() {
            drop_later(&self.services.jobs, codes);
        }
        if result.is_err() && origin == Origin::Embedder && !took {
            for (source, program) in earlier {
                drop_later(&self.services.jobs, source.go_back_to(program));
            }
        } else {
            drop_later(&self.services.jobs, earlier);
            self.stack.restart_loads();
        }
        result.map_err(|cause| if took { format!("{cause}; other scenes did take the new code") } else { cause })
    }
}
