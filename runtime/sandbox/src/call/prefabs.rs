//! Spawning the entities of a file.

use super::{Call, scope};
use crate::stage::Spawned;
use caffeine_package::PackagePath;
use caffeine_scene::{Deed, Whose};
use caffeine_schema::Entity;
use wasmtime::Result;

impl Call {
    /// A prefab needs the permissions that spawning its entities one by one would.
    pub(crate) fn spawn_prefab(&mut self, path: &PackagePath) -> Result<Result<Entity, String>> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        let blueprint =
            match scope.setting.prefabs.get(path, &scope.setting.library, scope.world().types(), &scope.assets) {
                Ok(blueprint) if blueprint.template.is_empty() => return Ok(Err(format!("`{path}` has no entities"))),
                Ok(blueprint) => blueprint,
                Err(problem) => return Ok(Err(problem.to_string())),
            };
        let template = &blueprint.template;
        template.components().try_for_each(|id| scope.admit(Deed::Attach(id, Whose::Own)))?;
        changes.charge(scope, template.bytes())?;
        let entities = (0..template.len()).map(|_| changes.take_id(scope)).collect::<Result<Vec<_>>>()?;
        template.queue(&mut changes.commands, &entities);
        if let Some(tag) = scope.links.permit.tag() {
            for &entity in &entities {
                changes.charge_birth(scope, entity, template.components().chain([tag]))?;
                changes.commands.insert_bytes(entity, tag, scope.world().types()[tag].shape.default_value());
            }
        }
        template.parents().for_each(|(child, parent)| changes.family.adopt(entities[child], entities[parent]));
        blueprint.assets.iter().try_for_each(|(&asset, path)| changes.want_asset(scope, asset, || path.clone()))?;
        let root = entities[0];
        changes.prefabs.push(Spawned { blueprint, entities });
        Ok(Ok(root))
    }
}
