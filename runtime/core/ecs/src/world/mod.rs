//! The world, and its entities and types.

mod audit;
mod bulk;
mod bytes;
mod hash;
mod hierarchy;
mod host;
mod image;
mod memory;
mod migration;
mod onlooker;
mod spawn;
mod typed;

pub(crate) use hierarchy::forbid_parent;
pub use hierarchy::{ParentError, parents_first};
pub use host::HostData;
pub use image::WorldImage;
pub use migration::Migration;
pub use onlooker::Onlooker;

use crate::builtin::{Destroy, Disabled, Name, OnEntityCreated, OnEntityDestroyed, Parent, Time};
use crate::events::{EventBus, Listeners};
use crate::registry::{TypeId, Types};
use crate::schema::{SchemaError, Shape};
use crate::storage::{Archetypes, Columns, Entities, PAGE_ROWS, Page, Place};
use caffeine_schema::{Data, Entity, Role};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The most entities that guests and scenes may bring a world to.
pub const MAX_ENTITIES: usize = 1 << 24;

/// Entities with their components, resources and events.
pub struct World {
    pub(crate) types: Types,
    pub(crate) entities: Entities,
    pub(crate) archetypes: Archetypes,
    pub(crate) columns: Columns,
    /// By type, and empty for the types that are no resource.
    pub(crate) resources: Vec<Page>,
    pub(crate) events: EventBus,
    pub(crate) listeners: Listeners,
    links: hierarchy::Links,
    hosted: host::Hosted,
    /// By type: how often the component was taken from an entity that lives on.
    removals: Vec<u64>,
    last_look: std::sync::atomic::AtomicU64,
    scratch: Vec<TypeId>,
}

/// Each is worked out once in a process, since every scene and every rewind registers all of the engine's.
fn shape_of<T: Data>() -> Result<Arc<Shape>, SchemaError> {
    static KNOWN: Mutex<BTreeMap<std::any::TypeId, Arc<Shape>>> = Mutex::new(BTreeMap::new());
    let (key, known) = (std::any::TypeId::of::<T>(), || KNOWN.lock().unwrap_or_else(PoisonError::into_inner));
    if let Some(shape) = known().get(&key) {
        return Ok(shape.clone());
    }
    let shape = Arc::new(Shape::new(T::schema())?);
    Ok(known().entry(key).or_insert(shape).clone())
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// A world with no entities.
    pub fn new() -> Self {
        let mut world = Self {
            types: Types::default(),
            entities: Entities::default(),
            archetypes: Archetypes::default(),
            columns: Columns::default(),
            resources: Vec::new(),
            events: EventBus::default(),
            listeners: Listeners::default(),
            links: hierarchy::Links::default(),
            hosted: host::Hosted::default(),
            removals: Vec::new(),
            last_look: 0.into(),
            scratch: Vec::new(),
        };
        assert_eq!(world.register::<Name>(), TypeId::NAME);
        assert_eq!(world.register::<Disabled>(), TypeId::DISABLED);
        assert_eq!(world.register::<Destroy>(), TypeId::DESTROY);
        assert_eq!(world.register::<OnEntityCreated>(), TypeId::CREATED);
        assert_eq!(world.register::<OnEntityDestroyed>(), TypeId::DESTROYED);
        assert_eq!(world.register::<Parent>(), TypeId::PARENT);
        world.register::<Time>();
        world
    }

    /// The types that it knows.
    #[doc(hidden)]
    pub fn types(&self) -> &Types {
        &self.types
    }

    /// Makes a Rust type known by its name, unless it is already. Spawning, inserting and publishing do this too.
    /// Values of it that came from a saved game are migrated.
    ///
    /// # Panics
    /// If another type has the name, or the type is past the limits on schemas.
    #[inline]
    pub fn register<T: Data>(&mut self) -> TypeId {
        self.types.of::<T>().unwrap_or_else(|| self.register_new::<T>())
    }

    #[cold]
    fn register_new<T: Data>(&mut self) -> TypeId {
        assert!(align_of::<T>() <= 64, "a type with a schema is aligned to at most 64 bytes");
        let id = shape_of::<T>().and_then(|shape| self.claim_or_define(shape));
        let id = id.unwrap_or_else(|error| panic!("cannot register {error}"));
        self.types.lay_over::<T>(id);
        id
    }

    /// Adds a type at run time.
    #[doc(hidden)]
    pub fn define(&mut self, shape: Arc<Shape>) -> Result<TypeId, SchemaError> {
        if self.types.find(shape.name()).is_some() {
            return Err(SchemaError::new(shape.name(), "another type has this name"));
        }
        let is_resource = shape.schema().role == Role::Resource;
        self.resources.push(if is_resource { Page::from_bytes(shape.default_value()) } else { Page::default() });
        self.columns.add(shape.size());
        self.removals.push(0);
        self.events.add_queue(shape.size());
        Ok(self.types.add(shape))
    }

    /// How many entities are alive.
    pub fn entity_count(&self) -> usize {
        self.entities.alive
    }

    /// How many sets of components entities have had.
    #[doc(hidden)]
    pub fn archetype_count(&self) -> usize {
        self.archetypes.all.len()
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.entities.locate(entity).is_some()
    }

    /// The entities, `Disabled` ones too, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.archetypes.all.iter().flat_map(|archetype| &archetype.entities).copied()
    }

    /// The entities whose sorted components pass a test, oldest first.
    #[doc(hidden)]
    pub fn entities_where(&self, test: impl Fn(&[TypeId]) -> bool) -> Vec<Entity> {
        let archetypes = self.archetypes.all.iter().filter(|archetype| test(&archetype.types));
        let mut found: Vec<_> = archetypes.flat_map(|archetype| &archetype.entities).copied().collect();
        found.sort_unstable_by_key(|&entity| self.birth(entity));
        found
    }

    /// A number that is greater for a live entity that was spawned later.
    #[inline]
    #[doc(hidden)]
    pub fn birth(&self, entity: Entity) -> u64 {
        self.entities.birth(entity)
    }

    /// The oldest entity with this [`Name`], `Disabled` or not. It looks at every named entity.
    pub fn find(&self, name: &str) -> Option<Entity> {
        let wanted = caffeine_schema::Text::try_new(name)?;
        let mut found = None;
        self.read::<(Entity, &Name, Option<&Disabled>)>().for_each(|(entity, name, _)| {
            if name.value == wanted && found.is_none_or(|found| self.birth(entity) < self.birth(found)) {
                found = Some(entity);
            }
        });
        found
    }

    /// Destroys an entity at once, after all that are below it, and tells whether it was alive.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        if self.links.has_children(entity) && self.contains(entity) {
            self.despawn_descendants(entity);
        }
        self.despawn_childless(entity)
    }

    #[inline]
    fn despawn_childless(&mut self, entity: Entity) -> bool {
        let Some(place) = self.entities.locate(entity) else { return false };
        self.links.detach(entity);
        self.entities.remove(entity);
        self.events.announce(TypeId::DESTROYED, &[entity]);
        // Last, so that the rest is done while `place` is on its way from memory.
        self.remove_row(place);
        true
    }

    /// Destroys every entity. Types and resources stay.
    #[doc(hidden)]
    pub fn clear(&mut self) {
        self.despawn_archetypes(|_| true);
    }

    /// Destroys the entities that have [`Destroy`], and drops the events that everyone has read.
    #[doc(hidden)]
    pub fn end_tick(&mut self) {
        self.despawn_archetypes(|archetype| archetype.has(TypeId::DESTROY));
        self.events.trim();
    }

    fn despawn_archetypes(&mut self, doomed: impl Fn(&crate::storage::Archetype) -> bool) {
        for index in 0..self.archetypes.all.len() {
            if doomed(&self.archetypes.all[index]) {
                while let Some(&last) = self.archetypes.all[index].entities.last() {
                    self.despawn(last);
                }
            }
        }
    }

    /// The id that [`reserve`](Self::reserve) will give after `skip` others. This is how a call that only reads the
    /// world hands out ids at once.
    #[doc(hidden)]
    pub fn peek_id(&self, skip: usize) -> Entity {
        self.entities.peek(skip)
    }

    /// Takes the next id, for [`Commands::spawn_bytes`](crate::Commands::spawn_bytes) or [`release`](Self::release).
    #[doc(hidden)]
    pub fn reserve(&mut self) -> Entity {
        self.entities.reserve()
    }

    /// Gives back a reserved id that nobody has seen.
    #[doc(hidden)]
    pub fn release(&mut self, reserved: Entity) {
        self.entities.release(reserved);
    }

    /// The archetype of the types that `fill` lists, in any order.
    #[inline]
    pub(crate) fn archetype_of(&mut self, fill: impl FnOnce(&mut Self, &mut Vec<TypeId>)) -> u32 {
        let mut types = std::mem::take(&mut self.scratch);
        types.clear();
        fill(self, &mut types);
        let archetype = self.archetypes.of(&mut types);
        self.scratch = types;
        archetype
    }

    /// Gives a reserved id a row, which the caller fills.
    #[inline]
    pub(crate) fn place(&mut self, entity: Entity, archetype: u32) -> Place {
        let table = &mut self.archetypes.all[archetype as usize];
        let place = table.next_place(&mut self.columns);
        self.entities.place(entity, place);
        table.entities.push(entity);
        self.events.announce(TypeId::CREATED, &[entity]);
        place
    }

    /// Where a live entity is, once it has been given a component if it lacked it. The caller fills that.
    #[inline]
    pub(crate) fn place_with(&mut self, entity: Entity, id: TypeId) -> Option<Place> {
        let place = self.entities.locate(entity)?;
        Some(if self.columns.page(id, place).is_some() { place } else { self.toggle(entity, place, id) })
    }

    /// Takes a component from an entity, and tells whether it had one.
    #[inline]
    #[doc(hidden)]
    pub fn remove_id(&mut self, entity: Entity, id: TypeId) -> bool {
        let place = self.entities.locate(entity).filter(|&place| self.columns.page(id, place).is_some());
        let Some(place) = place else { return false };
        if id == TypeId::PARENT {
            self.links.detach(entity);
        }
        self.removals[id.index()] += 1;
        self.toggle(entity, place, id);
        true
    }

    /// A number that grows whenever this component is taken from an entity that lives on.
    #[doc(hidden)]
    pub fn removals(&self, id: TypeId) -> u64 {
        self.removals[id.index()]
    }

    /// Moves an entity to the archetype that differs by one type.
    fn toggle(&mut self, entity: Entity, from: Place, id: TypeId) -> Place {
        let source = self.columns.batch(from).archetype;
        let target = self.archetypes.toggle(source, id);
        let target = &mut self.archetypes.all[target as usize];
        let to = target.next_place(&mut self.columns);
        target.entities.push(entity);
        let types = self.archetypes.all[source as usize].types.iter().copied();
        self.columns.copy(types.filter(|&kept| kept != id), from, to);
        self.entities.relocate(entity, to);
        self.remove_row(from);
        to
    }

    #[inline(always)]
    fn remove_row(&mut self, place: Place) {
        let batch = self.columns.batch(place);
        let row = batch.page as usize * PAGE_ROWS + place.row();
        self.archetypes.all[batch.archetype as usize].swap_remove(row, place, &mut self.columns, &mut self.entities);
    }
}
