//! Spawning the entities of a file.

use super::{Call, scope};
use crate::gate::Access;
use crate::stage::Spawned;
use caffeine_package::PackagePath;
use caffeine_schema::Entity;
use wasmtime::Result;

impl Call {
    /// A prefab needs the permissions that spawning its entities one by one would.
    pub(crate) fn spawn_prefab(&mut self, path: &PackagePath) -> Result<Result<Entity, String>> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        scope.admit(Access::Spawn)?;
        let blueprint = match scope.setting.prefabs.get(
            path,
            &scope.assets.package().clone().into(),
            scope.world().types(),
            &scope.assets,
        ) {
            Ok(blueprint) if blueprint.template.is_empty() => return Ok(Err(format!("`{path}` has no entities"))),
            Ok(blueprint) => blueprint,
            Err(problem) => return Ok(Err(problem.to_string())),
        };
        let template = &blueprint.template;
        template.components().try_for_each(|id| scope.admit(Access::Write(id)))?;
        changes.charge(scope, template.bytes())?;
        let entities = (0..template.len()).map(|_| changes.take_id(scope)).collect::<Result<Vec<_>>>()?;
        template.queue(&mut changes.commands, &entities);
        template.parents().for_each(|(child, parent)| changes.family.adopt(entities[child], entities[parent]));
        blueprint.assets.iter().try_for_each(|(&asset, path)| changes.want_asset(scope, asset, || path.clone()))?;
        let root = entities[0];
        changes.prefabs.push(Spawned { blueprint, entities });
        Ok(Ok(root))
    }
}
