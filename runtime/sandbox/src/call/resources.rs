//! Reading and writing resources.

use super::changes::Changes;
use super::{Call, Scope, scope, viewed};
use caffeine_ecs::TypeId;
use caffeine_scene::{Deed, Whose};
use caffeine_schema::{Resource, Role};
use wasmtime::{Result, format_err};

impl Changes {
    fn resource<'a>(&'a self, scope: &'a Scope, id: TypeId) -> Result<&'a [u8]> {
        scope.admit(Deed::Read(id, Whose::Others))?;
        let written = self.resources.iter().find(|(written, _)| *written == id);
        Ok(written.map_or(scope.world().resource_bytes(id), |(_, value)| &self.bytes[value.clone()]))
    }
}

impl Call {
    pub(crate) fn get_resource(&mut self, resource: u32) -> Result<&[u8]> {
        let scope = scope(&self.scope)?;
        let view = scope.view(resource, Role::Resource)?;
        Ok(viewed(&view.read, self.changes.resource(scope, view.id)?, 1, &mut self.bytes))
    }

    /// One of the engine's resources, with this call's changes.
    pub(crate) fn engine_resource<T: Resource>(&self) -> Result<T> {
        let scope = scope(&self.scope)?;
        let missing = || format_err!("this world has no `{}`", T::schema().name);
        let id = scope.world().types().of::<T>().ok_or_else(missing)?;
        scope.world().decode(self.changes.resource(scope, id)?).ok_or_else(missing)
    }

    pub(crate) fn set_resource(&mut self, resource: u32, value: &[u8]) -> Result<()> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        let view = scope.view(resource, Role::Resource)?;
        scope.forbid_in_parallel("write a resource; publish an event for another system instead")?;
        scope.admit(Deed::Write(view.id, Whose::Others))?;
        scope.check_length(view, value, 1)?;
        let target = match changes.resources.iter().find(|(written, _)| *written == view.id) {
            Some((_, target)) => target.clone(),
            None => {
                let target = changes.keep(scope.world().resource_bytes(view.id));
                changes.resources.push((view.id, target.clone()));
                target
            }
        };
        view.write.apply(value, &mut changes.bytes[target]);
        Ok(())
    }
}
