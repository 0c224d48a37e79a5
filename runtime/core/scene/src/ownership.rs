//! Which mod an entity belongs to.
//!
//! A mod's entities carry a tag of that mod's. So a whole batch has one owner, a query can filter by it, and a saved
//! game keeps it as it keeps any component. No guest can define such a name, since it has two dots.

use caffeine_ecs::{Shape, TypeId, Types, World};
use caffeine_schema::{Component, Layout, Role, Schema};
use std::sync::Arc;

const OWNED: &str = ".mod.Owned";
/// On those that are `Disabled` only because their mod is off.
const SHELVED: &str = ".mod.Shelved";

/// In a mod, the entities that it has spawned have this, so `With<Own>` keeps a query to them. Only the engine adds it.
/// The game's own guests never see it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Own;

/// The name of the tag on a mod's entities.
pub fn tag_name(package: &str) -> String {
    format!("{package}{OWNED}")
}

/// That tag, if the world has it.
pub fn tag(types: &Types, package: &str) -> Option<TypeId> {
    types.find(&tag_name(package))
}

/// That tag, which is added if the world lacks it.
pub fn define_tag(world: &mut World, package: &str) -> TypeId {
    // A dump may name this one too.
    define(world, format!("{package}{SHELVED}"));
    define(world, tag_name(package))
}

/// The mod that owns an entity with these components.
pub fn owner<'a>(types: &'a Types, components: &[TypeId]) -> Option<&'a str> {
    components.iter().find_map(|&id| types[id].shape.name().strip_suffix(OWNED))
}

/// Whether a type is one of these tags.
pub fn is_tag(name: &str) -> bool {
    name.ends_with(OWNED) || name.ends_with(SHELVED)
}

/// Hides the entities of each mod that is off, and brings back those of each that is on.
pub fn shelve(world: &mut World, is_on: impl Fn(&str) -> bool) {
    let tags = world.types().with_role(Role::Component);
    let tags = tags.filter_map(|(id, info)| Some((id, info.shape.name().strip_suffix(OWNED)?.to_owned())));
    for (owned, package) in tags.collect::<Vec<_>>() {
        let shelved = format!("{package}{SHELVED}");
        if !is_on(&package) {
            let shelved = define(world, shelved);
            for entity in world.entities_where(|types| types.contains(&owned) && !types.contains(&TypeId::DISABLED)) {
                world.insert_bytes(entity, TypeId::DISABLED, &[]);
                world.insert_bytes(entity, shelved, world.types()[shelved].shape.clone().default_value());
            }
        } else if let Some(shelved) = world.types().find(&shelved) {
            for entity in world.entities_where(|types| types.contains(&shelved)) {
                world.remove_id(entity, shelved);
                world.remove_id(entity, TypeId::DISABLED);
            }
        }
    }
}

fn define(world: &mut World, name: String) -> TypeId {
    world.types().find(&name).unwrap_or_else(|| {
        let schema =
            Schema { name, role: Role::Component, view: false, renamed_from: Vec::new(), layout: Layout::default() };
        let defined = Shape::new(schema).and_then(|shape| world.define(Arc::new(shape)));
        defined.expect("a package's name is valid in a type's, and this one is free")
    })
}
