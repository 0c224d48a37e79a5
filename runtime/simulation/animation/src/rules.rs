//! Reading an entity's machine, with a line in the log for each name that it lacks.

use caffeine_assets::Assets;
use caffeine_diagnostics::suggest;
use caffeine_schema::Asset;

use crate::lacks::describe;
use crate::machine::{State, Values};
use crate::outbox::Outbox;
use crate::{AnimationMachine, DefinedMachines, Label, Machine};

/// A machine, and what it takes to name it.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'m, 'a> {
    pub(crate) machine: &'m Machine,
    pub(crate) handle: Asset,
    pub(crate) assets: &'a Assets,
    pub(crate) defined: &'a DefinedMachines,
}

impl<'m> Rules<'m, '_> {
    /// The entity's parameters, and the state that it is to be in.
    pub(crate) fn read(self, own: &AnimationMachine, outbox: &mut Outbox) -> (Values, &'m State) {
        let machine = self.machine;
        let values = machine.values(own, |name| self.miss(outbox, "parameter", name, machine.parameters()));
        let state = machine.state_of(own).unwrap_or_else(|instead| {
            // One that a reload has taken away is no mistake.
            if own.state != own.current {
                self.miss(outbox, "state", own.state, machine.states());
            }
            instead
        });
        (values, state)
    }

    /// Says that a state has something that is of no use to the entity.
    #[cold]
    pub(crate) fn complain(self, outbox: &mut Outbox, state: &State, what: &str) {
        outbox.complain(self.handle, state.name, || {
            format!("the state `{}` of the machine {} has {what}", state.name, self.name())
        });
    }

    #[cold]
    fn miss<'n>(self, outbox: &mut Outbox, what: &str, name: Label, known: impl Iterator<Item = &'n str>) {
        outbox.complain(self.handle, name, || {
            format!("the machine {} has no {what} `{name}`{}", self.name(), suggest(&name, known))
        });
    }

    fn name(self) -> String {
        self.defined
            .get(self.handle)
            .map_or_else(|| describe(self.handle, self.assets), |(_, name)| format!("`{name}`"))
    }
}
