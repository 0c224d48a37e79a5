//! Replaces a guest's code in every scene that runs it.

use super::Game;
use crate::error::Error;
use crate::scene::Source;
use caffeine_diagnostics::suggest;
use caffeine_sandbox::Guest;

impl Game {
    /// Replaces a guest's code with a component, keeping the worlds and the guest's private state. It compiles on this
    /// thread. If the new code faults in a scene's next tick, that call is undone and the old code takes over again
    /// there. Scenes that are opened later get the new code.
    ///
    /// # Errors
    /// [`Error::Swap`] if the component does not load, its types cannot take the old values, or its `restore` or
    /// `start` fails. The old code then runs on in that scene with nothing lost.
    pub fn swap(&mut self, guest: &str, component: &[u8]) -> Result<(), Error> {
        let refused = |cause| Error::Swap { guest: guest.into(), cause };
        let names = || self.factory.sources.iter().map(|source| &source.name);
        let index = names().position(|name| name == guest);
        let index = index.ok_or_else(|| refused(format!("the game has no such guest{}", suggest(guest, names()))))?;
        self.watch.iter_mut().for_each(|watch| watch.forget_guest(index));
        let source = self.factory.sources[index].clone();
        self.swap_everywhere(&source, source.load(component), false).map_err(refused)
    }

    /// With `is_on_disk`, later scenes get the code even if a running one refuses it, as they would in a new run.
    pub(super) fn swap_everywhere(
        &mut self,
        source: &Source,
        loaded: Result<Guest, String>,
        is_on_disk: bool,
    ) -> Result<(), String> {
        let failure = loaded.as_ref().err().cloned();
        let earlier = loaded.as_ref().ok().map(|guest| source.adopt(guest));
        let (mut first, mut result) = (Some(loaded), failure.clone().map_or(Ok(()), Err));
        let (running, mut took) = (self.stack.all().filter(|scene| scene.runs(&source.name)).count(), false);
        for scene in self.stack.all_mut().rev().filter(|scene| scene.runs(&source.name)) {
            let another = || failure.clone().map_or_else(|| source.instantiate().map_err(|e| e.to_string()), Err);
            let swapped = scene.swap(&mut self.services, &source.name, first.take().unwrap_or_else(another));
            took |= swapped.is_ok();
            let name = |cause| if running > 1 { format!("in {}, {cause}", scene.name()) } else { cause };
            result = result.and(swapped.map_err(name));
        }
        match earlier {
            Some(earlier) if result.is_err() && !is_on_disk && !took => source.go_back_to(earlier),
            Some(_) => self.stack.restart_loads(),
            None => {}
        }
        result.map_err(|cause| if took { format!("{cause}; other scenes did take the new code") } else { cause })
    }
}
