//! Where the bones of an entity's model are.

use super::{Call, scope};
use caffeine_animation::SkeletalAnimator;
use caffeine_graphics::model::{Model, Model3D, Poses};
use caffeine_schema::Entity;
use glam::Affine3A;
use wasmtime::Result;

impl Call {
    pub(crate) fn bone_transform(&mut self, entity: Entity, bone: usize) -> Result<Result<Affine3A, String>> {
        let scope = scope(&self.scope)?;
        for id in [scope.engine_type::<Model3D>()?, scope.engine_type::<SkeletalAnimator>()?] {
            self.changes.admit_read(scope, entity, id)?;
        }
        Ok(self.changes.value::<Model3D>(scope, entity).and_then(|shown| {
            let asset = shown.ok_or_else(|| format!("entity {entity} has no `Model3D`"))?.model;
            let model = scope
                .assets
                .get::<Model>(asset)
                .ok_or_else(|| format!("the model of entity {entity} is not loaded"))?;
            if bone >= model.nodes().len() {
                return Err(format!(
                    "the model of entity {entity} has {} bones, and no bone {bone}",
                    model.nodes().len()
                ));
            }
            let posed = scope.world().host::<Poses>().and_then(|poses| poses.get(entity, asset, &model));
            Ok(model.place_node(posed, 0.0, bone))
        }))
    }
}
