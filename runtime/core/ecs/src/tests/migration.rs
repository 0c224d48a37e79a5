//! Changing the schemas of a living world, and changing them back.

use super::random::Change;
use super::*;
use crate::{PAGE_ROWS, Subscription};
use Kind::{U8, U16, U32};
use fastrand::Rng;
use serde_json::json;

const ROLES: [Role; 3] = [Role::Component, Role::Resource, Role::Event];

/// A world with one value of a type of any role.
struct Holder {
    world: World,
    id: TypeId,
    entity: Entity,
    reader: Subscription,
}

impl Holder {
    fn new(shape: &Arc<Shape>, value: &[u8]) -> Self {
        let mut world = World::new();
        let id = world.define(shape.clone()).unwrap();
        let (entity, reader) = (world.spawn(()), world.events_mut().subscribe(id));
        if shape.schema().role == Role::Event {
            world.publish_bytes(id, 0, value).unwrap();
        }
        let mut holder = Self { world, id, entity, reader };
        holder.set(value);
        holder
    }

    fn serial(&self) -> u64 {
        let mut unread = Vec::new();
        self.world.events().unread(self.reader, &mut unread);
        unread[0].1
    }

    fn set(&mut self, value: &[u8]) {
        match self.world.types()[self.id].shape.schema().role {
            Role::Component => assert!(self.world.insert_bytes(self.entity, self.id, value)),
            Role::Resource => self.world.set_resource_bytes(self.id, value),
            Role::Event => self.world.edit_event(self.id, self.serial(), value),
        }
    }

    fn get(&self) -> Value {
        self.world.validate();
        let shape = &self.world.types()[self.id].shape;
        let value = match shape.schema().role {
            Role::Component => self.world.get_bytes(self.entity, self.id),
            Role::Resource => Some(self.world.resource_bytes(self.id)),
            Role::Event => self.world.events().get(self.id, self.serial()),
        };
        shape.write_json(value.unwrap(), &())
    }
}

#[test]
fn any_migration_can_be_undone_with_nothing_lost() {
    let mut rng = Rng::with_seed(7);
    for round in 0..900 {
        let old = random::shape(&mut rng, ROLES[round % 3]);
        let mut holder = Holder::new(&old, &random::value(&mut rng, &old));
        let before = (holder.get(), holder.world.hash());
        let migration = holder.world.migrate(&[random::changed(&mut rng, &old, Change::Version)]).unwrap();
        holder.world.validate();
        holder.world.revert(migration);
        assert_eq!((holder.get(), holder.world.hash()), before);
    }
}

#[test]
fn reverting_keeps_present_values_and_brings_back_dropped_ones() {
    for role in ROLES {
        let old = shape("T", role, &[("kept", U16), ("dropped", U8)]);
        for (fields, written, kept) in [
            // The dropped field becomes padding, and the way forward is one copy.
            (&[("kept", U16)][..], json!({"kept": 5}), 5),
            (&[("new", U8), ("wide<kept", U32)], json!({"wide": 70_000}), 65_535),
            (&[("kept", U16), ("twin<kept", U16)], json!({"kept": 6, "twin": 9}), 6),
        ] {
            let mut new = schema("U<T", role, fields);
            new.layout.size = new.layout.size.max(4);
            let new = Arc::new(Shape::new(new).unwrap());
            let mut holder = Holder::new(&old, &bytes(&old, &json!({"kept": 1, "dropped": 2})));
            let migration = holder.world.migrate(std::slice::from_ref(&new)).unwrap();
            assert_eq!((holder.world.types().find("T"), holder.world.types().find("U")), (None, Some(holder.id)));
            holder.set(&bytes(&new, &written));
            holder.world.revert(migration);
            assert_eq!(holder.get(), json!({"kept": kept, "dropped": 2}), "{role}");
            assert_eq!((holder.world.types().find("T"), holder.world.types().find("U")), (Some(holder.id), None));
        }
    }
}

#[test]
fn dropped_fields_follow_entities_that_moved_meanwhile() {
    let mut world = World::new();
    let id = world.define(component(&[("a", U16), ("b", U16)])).unwrap();
    let numbered = |n: usize| [n as u16; 2].map(u16::to_le_bytes).concat();
    let entities: Vec<_> = (0..PAGE_ROWS + 50).map(|n| spawn_with(&mut world, id, &numbered(n))).collect();
    let migration = world.migrate(&[component(&[("a", U32)]), shape("Added", Role::Component, &[])]).unwrap();
    let added = world.types().find("Added").unwrap();
    for (n, &entity) in entities.iter().enumerate() {
        assert_eq!(world.get_bytes(entity, id).unwrap(), (n as u32).to_le_bytes());
        match n % 7 {
            0 => assert!(world.despawn(entity)),
            1 => assert!(world.insert_bytes(entity, added, &[])),
            2 => assert!(world.insert(entity, A(0))),
            _ => {}
        }
    }
    let young = spawn_with(&mut world, id, &[8, 0, 0, 0]);
    world.revert(migration);
    world.validate();
    for (n, &entity) in entities.iter().enumerate() {
        assert_eq!(world.get_bytes(entity, id), (n % 7 > 0).then_some(&numbered(n)[..]));
        assert!(!world.components(entity).contains(&added));
    }
    assert_eq!(world.get_json(young, "T"), Some(json!({"a": 8, "b": 0})));
    assert_eq!(world.types().find("Added"), None);
}

#[test]
fn a_refused_migration_changes_nothing() {
    let mut world = World::new();
    let first = world.define(component(&[("a", U8), ("b", U8)])).unwrap();
    world.define(shape("S", Role::Resource, &[("x", U32)])).unwrap();
    spawn_with(&mut world, first, &[1, 2]);
    let before = (world.hash(), world.types().iter().count());
    for (bad, start) in [
        (shape("S", Role::Resource, &[("x", U8)]), "`S.x`: it changed from u32 to u8"),
        (shape("S", Role::Event, &[]), "`S`: its role changed from resource to event"),
        (shape("Mine<Name", Role::Component, &[]), "`Name`: it belongs to the engine"),
    ] {
        let error = world.migrate(&[component(&[("a", U16)]), shape("N", Role::Resource, &[]), bad]).err().unwrap();
        assert!(error.to_string().starts_with(start), "{error}");
        assert_eq!((world.hash(), world.types().iter().count()), before);
    }
}

#[test]
fn a_type_without_values_may_change_in_any_way() {
    let mut world = World::new();
    let id = world.define(component(&[("a", U32)])).unwrap();
    spawn_with(&mut world, id, &[1; 4]);
    world.clear();
    let migration = world.migrate(&[component(&[("a", Kind::Text(2))])]).unwrap();
    let entity = spawn_with(&mut world, id, b"hi");
    assert_eq!(world.get_json(entity, "T"), Some(json!({"a": "hi"})));
    world.revert(migration);
    assert_eq!(world.get_json(entity, "T"), Some(json!({"a": 0})));
}
