//! A dump has the entities that a map has brought, and not the record of them. They must not come twice.

use super::sponsors::Sponsors;
use caffeine_ecs::World;
use caffeine_graphics::tiles::{Brought, Instance, MapObject};
use caffeine_scene::ownership;
use caffeine_schema::Entity;

/// The fingerprint of an object that was there before its map was placed.
pub(super) const ADOPTED: u64 = 0;

/// The objects of a game's map that are there already. Its colliders are found as they are built.
pub(super) fn adopt(world: &World, map: Entity, sponsors: &Sponsors<'_>) -> Brought {
    let mut brought = Brought::default();
    // Only a scene's file can have them.
    if !sponsors.names.is_empty() || world.resource::<caffeine_ecs::Time>().tick > 0 {
        return brought;
    }
    world.read::<(Entity, &MapObject)>().for_each(|(entity, object)| {
        if object.map == map && ownership::owner(world.types(), world.components(entity)).is_none() {
            let instance = Instance { fingerprint: ADOPTED, entity, sprite_layer: 0, is_animated: false };
            brought.objects.insert(object.id, instance);
        }
    });
    brought
}
