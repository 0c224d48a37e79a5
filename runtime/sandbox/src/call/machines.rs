//! State machines that a guest builds. One acts only through a component, so defining it takes no permission.

use super::{Call, scope};
use caffeine_animation::{Definition, Machine};
use caffeine_schema::Asset;
use wasmtime::Result;

impl Call {
    pub(crate) fn define_machine(&mut self, name: &str, json: &str) -> Result<Result<Asset, String>> {
        let scope = scope(&self.scope)?;
        scope.forbid_in_parallel("define a machine")?;
        self.changes.charge(scope, json.len().min(Machine::MAX_BYTES))?;
        Ok(Definition::new(&scope.package, name, json).and_then(|machine| {
            let handle = machine.handle();
            self.changes.machines.define(machine, scope.world().host()).map(|()| handle)
        }))
    }
}
