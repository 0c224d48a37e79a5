//! The colliders of a map's solid tiles.

use super::sponsors::Sponsors;
use super::take_away;
use caffeine_ecs::{Name, Parent, Time, World};
use caffeine_graphics::tiles::{Placed, Solid, Solids};
use caffeine_scene::{Collider2D, Position2D, WorldTransform};
use caffeine_schema::Entity;
use glam::Vec2;
use std::collections::BTreeMap;

type Parts = (Position2D, Collider2D, Name);
const BYTES: usize = size_of::<(Parts, Parent, WorldTransform)>();
/// What looking through a chunk counts as, in entities.
const WORK_OF_CHUNK: u64 = 8;

/// What one update merges for a map that mods answer for. It takes about a tenth of a second.
const MAX_SHAPES_OF_MOD: usize = 1 << 18;

/// Brings the stale chunks up to date. A collider that is still right stays the same entity, so that what rests on it
/// or lies in it notices nothing.
pub(super) fn rebuild(world: &mut World, map_entity: Entity, placed: &mut Placed, sponsors: &mut Sponsors<'_>) {
    let Some(map) = placed.bound.as_ref().map(|bound| bound.map.clone()) else { return };
    let Some(mut brought) = placed.brought.take() else { return };
    let (mut solids, collider) = (Solids::new(&map), world.register::<Collider2D>());
    let (mut permitted, mut is_missed) = (sponsors.admit(collider, world), false);
    let mut old = BTreeMap::<_, Vec<Entity>>::new();
    let parts_of = |world: &World, entity| Some((*world.get(entity)?, *world.get(entity)?, *world.get(entity)?));
    // A scene that was made from a dump has them already.
    let mut dumped = BTreeMap::new();
    if brought.colliders.is_empty() && sponsors.names.is_empty() && world.resource::<Time>().tick == 0 {
        let children = world.children(map_entity).into_iter();
        dumped.extend(children.filter_map(|child| Some((identity(&parts_of(world, child)?), child))));
    }
    for (id, key) in std::mem::take(&mut placed.stale) {
        for entity in brought.colliders.remove(&(id, key)).unwrap_or_default() {
            old.entry(parts_of(world, entity).as_ref().map(identity)).or_default().push(entity);
        }
        let (layer, mut entities) = (map.layers.iter().find(|layer| layer.id == id), Vec::new());
        if solids.work > MAX_SHAPES_OF_MOD && !sponsors.names.is_empty() {
            (permitted, is_missed) = (Err(format!("a mod's map has at most {MAX_SHAPES_OF_MOD} shapes")), true);
        }
        if let Some(layer) = layer.filter(|layer| layer.grid().is_some() && !is_missed) {
            sponsors.work += WORK_OF_CHUNK * map.most_shapes as u64;
            for &Solid { shape, name } in solids.of(layer, key, &placed.chunk(layer, key)) {
                let middle = layer.offset + (shape.min + shape.max) / 2.0;
                let outline = shape.marks.collider((shape.max - shape.min) * brought.scale, shape.is_round);
                let parts = (Position2D::from(middle * Vec2::new(1.0, -1.0)), outline, Name::from(name));
                let key = identity(&parts);
                if let Some(same) = dumped.remove(&key).or_else(|| old.get_mut(&Some(key))?.pop()) {
                    entities.push(same);
                    continue;
                }
                permitted = permitted.and_then(|()| sponsors.charge(world, 1, BYTES));
                is_missed = permitted.is_err();
                if is_missed {
                    break;
                }
                let entity = world.spawn((parts.0, parts.1, parts.2, Parent { parent: map_entity }));
                sponsors.tag.into_iter().for_each(|tag| _ = world.insert_bytes(entity, tag, &[]));
                entities.push(entity);
            }
        }
        std::mem::take(&mut old).into_values().flatten().for_each(|entity| take_away(world, entity, &brought.mods));
        brought.colliders.extend((!entities.is_empty()).then_some(((id, key), entities)));
    }
    if let Some(cause) = permitted.err().filter(|_| is_missed) {
        sponsors.complain(format_args!("solid tiles are left without colliders: {cause}"));
    }
    placed.brought = Some(brought);
}

/// Equal for equal colliders.
fn identity((position, collider, name): &Parts) -> ([u32; 6], [bool; 3], String) {
    let [x, y, width, height] = [position.x, position.y, collider.size.x, collider.size.y].map(f32::to_bits);
    let flags = [collider.is_trigger, collider.is_one_way, collider.shape == caffeine_scene::ColliderShape::Box];
    ([x, y, width, height, collider.layer, collider.mask], flags, name.value.to_string())
}
