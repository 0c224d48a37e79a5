//! From a template to entities.

use super::{Template, referent};
use caffeine_diagnostics::Problem;
use caffeine_ecs::{Commands, MAX_ENTITIES, Referent, TypeId, World};
use caffeine_schema::Entity;

impl Template {
    /// Adds its entities to a world by copying whole columns, sets the resources, and returns the entities in order.
    /// After an error the world is unchanged.
    pub fn spawn(&self, world: &mut World) -> Result<Vec<Entity>, Problem> {
        if !self.fits(world.types()) {
            return Err(Problem::new(&self.file, "it was not baked against the types that this world has now"));
        }
        if world.entity_count() + self.len() > MAX_ENTITIES {
            return Err(Problem::new(&self.file, format!("a world holds at most {MAX_ENTITIES} entities")));
        }
        let types: Vec<_> = self.bound().iter().map(|&(id, _)| id).collect();
        let spawned = world.spawn_tables(&types, &self.packed.tables, self.order.iter().map(|&(table, _)| table));
        for mut setting in self.settings().filter(|setting| !setting.is_engines()) {
            let entity = |number| spawned[number as usize - 1].to_bits();
            setting.view.map_references(Referent::Entity, &mut setting.value, entity);
            let mut whole = world.resource_bytes(setting.id).to_vec();
            setting.apply(&world.types()[setting.id].shape, &mut whole);
            world.set_resource_bytes(setting.id, &whole);
        }
        Ok(spawned)
    }

    /// Queues its entities under ids that will have been reserved when the commands are applied. It sets no resource.
    /// For a prefab, bake it with [`bake_prefab`](crate::SceneFile::bake_prefab), and `ids[0]` is the root.
    ///
    /// # Panics
    /// If it is not baked, or there is not one id for each entity.
    pub fn queue(&self, commands: &mut Commands, ids: &[Entity]) {
        assert_eq!(ids.len(), self.len());
        let mut links_wait = false;
        for (index, &entity) in ids.iter().enumerate() {
            commands.spawn_bytes(entity);
            for (id, shape, value) in self.values(index) {
                if id == TypeId::PARENT && referent(value) > index {
                    links_wait = true;
                    continue;
                }
                let queued = commands.add_bytes(id, value);
                shape.map_references(Referent::Entity, queued, |number| ids[number as usize - 1].to_bits());
            }
        }
        // A child that is older than its parent is linked once both are there.
        if links_wait {
            for (child, parent) in self.parents().filter(|(child, parent)| parent > child) {
                commands.insert_bytes(ids[child], TypeId::PARENT, &ids[parent].to_bits().to_le_bytes());
            }
        }
    }
}
