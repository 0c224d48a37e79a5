//! Structural changes that wait until nobody is walking the world.

use crate::registry::TypeId;
use crate::world::World;
use caffeine_schema::{Bundle, Visitor, bytes_of};
use caffeine_schema::{Component, Entity};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// Spawns, inserts, removals and despawns, applied later in the order given. One that meets a dead entity does
/// nothing. The buffers are kept for the next use.
#[derive(Default)]
pub struct Commands {
    commands: Vec<Command>,
    parts: Vec<Part>,
    bytes: Vec<u8>,
    /// What the first `indexed` commands do, for the `pending` look-ups. Most users never ask, so it is built late.
    /// Both maps hold a command's index, since what comes before an entity's spawn does nothing.
    values: FxHashMap<(Entity, TypeId), (usize, Option<usize>)>,
    spawned: FxHashMap<Entity, (usize, Range<usize>)>,
    despawned: FxHashSet<Entity>,
    indexed: usize,
}

enum Command {
    /// With `Entity::NONE`, the id is taken when it is applied.
    Spawn(Entity, Range<usize>),
    Insert(Entity, usize),
    Remove(Entity, Type),
    Despawn(Entity),
}

struct Part {
    of: Type,
    bytes: Range<usize>,
}

#[derive(Clone, Copy)]
enum Type {
    Id(TypeId),
    /// A Rust type, which the world may not know yet.
    Native(fn(&mut World) -> TypeId),
}

impl Type {
    fn id(self, world: &mut World) -> TypeId {
        match self {
            Self::Id(id) => id,
            Self::Native(register) => register(world),
        }
    }

    fn is(self, id: TypeId) -> bool {
        matches!(self, Self::Id(own) if own == id)
    }
}

impl Commands {
    /// Spawns an entity.
    pub fn spawn(&mut self, bundle: impl Bundle) {
        let first = self.parts.len();
        bundle.visit(self);
        self.commands.push(Command::Spawn(Entity::NONE, first..self.parts.len()));
    }

    /// Adds a component or replaces it.
    pub fn insert<T: Component>(&mut self, entity: Entity, value: T) {
        self.commands.push(Command::Insert(entity, self.parts.len()));
        self.component(&value);
    }

    /// Takes a component away.
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.commands.push(Command::Remove(entity, Type::Native(World::register::<T>)));
    }

    /// Destroys an entity.
    pub fn despawn(&mut self, entity: Entity) {
        self.commands.push(Command::Despawn(entity));
    }

    /// Spawns an entity whose id will have been [reserved](World::reserve) by the time this is applied.
    /// [`add_bytes`](Self::add_bytes) gives it components.
    #[doc(hidden)]
    pub fn spawn_bytes(&mut self, reserved: Entity) {
        self.commands.push(Command::Spawn(reserved, self.parts.len()..self.parts.len()));
    }

    /// Gives a component to the spawn that was queued last, and returns the queued copy of `value` to adjust.
    ///
    /// # Panics
    /// If another command was queued since.
    #[doc(hidden)]
    pub fn add_bytes(&mut self, id: TypeId, value: &[u8]) -> &mut [u8] {
        let Some(Command::Spawn(_, parts)) = self.commands.last_mut() else { panic!("no spawn is being queued") };
        parts.end += 1;
        self.indexed = self.indexed.min(self.commands.len() - 1);
        self.push_part(Type::Id(id), value)
    }

    /// Adds a component or replaces it, and returns the queued copy of `value` to adjust.
    #[doc(hidden)]
    pub fn insert_bytes(&mut self, entity: Entity, id: TypeId, value: &[u8]) -> &mut [u8] {
        self.commands.push(Command::Insert(entity, self.parts.len()));
        self.push_part(Type::Id(id), value)
    }

    /// Takes a component away.
    #[doc(hidden)]
    pub fn remove_id(&mut self, entity: Entity, id: TypeId) {
        self.commands.push(Command::Remove(entity, Type::Id(id)));
    }

    /// What the commands given by id do to a component: nothing (`None`), take it away, or give it this value.
    #[doc(hidden)]
    pub fn pending(&mut self, entity: Entity, id: TypeId) -> Option<Option<&mut [u8]>> {
        if self.commands.is_empty() {
            return None;
        }
        self.index();
        let (born, mut parts) = self.spawned.get(&entity).cloned().unwrap_or_default();
        let part = match self.values.get(&(entity, id)) {
            Some(&(at, part)) if at >= born => part,
            _ => Some(parts.rfind(|&part| self.parts[part].of.is(id))?),
        };
        Some(part.map(|part| &mut self.bytes[self.parts[part].bytes.clone()]))
    }

    /// Whether an entity will be alive once the commands are applied.
    #[doc(hidden)]
    pub fn leaves_alive(&mut self, world: &World, entity: Entity) -> bool {
        self.index();
        (world.contains(entity) || self.spawned.contains_key(&entity)) && !self.despawned.contains(&entity)
    }

    fn index(&mut self) {
        for (at, command) in (self.indexed..).zip(&self.commands[self.indexed..]) {
            match *command {
                Command::Spawn(entity, ref parts) if !entity.is_none() => {
                    self.spawned.insert(entity, (at, parts.clone()));
                    self.despawned.remove(&entity);
                }
                Command::Insert(entity, part) if let Type::Id(id) = self.parts[part].of => {
                    self.values.insert((entity, id), (at, Some(part)));
                }
                Command::Remove(entity, Type::Id(id)) => drop(self.values.insert((entity, id), (at, None))),
                Command::Despawn(entity) => drop(self.despawned.insert(entity)),
                _ => {}
            }
        }
        self.indexed = self.commands.len();
    }

    /// Makes the changes, and is then empty.
    pub fn apply(&mut self, world: &mut World) {
        for command in &self.commands {
            match *command {
                Command::Spawn(reserved, ref parts) => {
                    let parts = &self.parts[parts.clone()];
                    let archetype =
                        world.archetype_of(|world, types| types.extend(parts.iter().map(|p| p.of.id(world))));
                    let entity = if reserved.is_none() { world.reserve() } else { reserved };
                    let place = world.place(entity, archetype);
                    for part in parts {
                        let id = part.of.id(world);
                        world.fill(place, id, &self.bytes[part.bytes.clone()]);
                    }
                    world.link_newborn(entity, archetype);
                }
                Command::Insert(entity, part) => {
                    let id = self.parts[part].of.id(world);
                    world.insert_bytes(entity, id, &self.bytes[self.parts[part].bytes.clone()]);
                }
                Command::Remove(entity, of) => {
                    let id = of.id(world);
                    world.remove_id(entity, id);
                }
                Command::Despawn(entity) => drop(world.despawn(entity)),
            }
        }
        self.clear();
    }

    /// Forgets the changes.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.parts.clear();
        self.bytes.clear();
        self.values.clear();
        self.spawned.clear();
        self.despawned.clear();
        self.indexed = 0;
    }

    fn push_part(&mut self, of: Type, value: &[u8]) -> &mut [u8] {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(value);
        self.parts.push(Part { of, bytes: start..self.bytes.len() });
        &mut self.bytes[start..]
    }
}

impl Visitor for Commands {
    fn component<T: Component>(&mut self, value: &T) {
        self.push_part(Type::Native(World::register::<T>), bytes_of(value));
    }
}
