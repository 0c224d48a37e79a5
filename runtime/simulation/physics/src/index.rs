//! The colliders of a world, in trees that are built again only when their batches have been written.
//!
//! All of it follows from the world as it is, so none of it is saved.

use crate::collider::{Collider, Rows};
use crate::lineage::Lineage;
use crate::tree::Tree;
use caffeine_diagnostics::warn;
use caffeine_ecs::{Batch, Matches, Observer, Time, TypeId, World};
use caffeine_scene::{Collider2D, Position2D, RigidBody2D, Velocity2D, WorldTransform};
use caffeine_schema::Entity;
use rustc_hash::FxHashMap;
use std::ops::BitOr;
use std::sync::Arc;

const MAX_WARNINGS: usize = 16;

/// A mod, to physics.
#[derive(Clone, Debug, PartialEq)]
pub struct Tenant {
    /// The tag on its entities.
    pub tag: TypeId,
    /// Whether its colliders meet others'. Otherwise they meet only one another, and are stopped by static ones.
    pub touches_others: bool,
    /// Whether it may know where others' entities are. If not, its colliders below those are left out, since what they
    /// meet would tell.
    pub sees_places: bool,
    /// How many of its bodies and colliders count.
    pub most: usize,
}

/// What moves a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sort {
    Static,
    /// It has no body, so `movement` or the game does.
    Obstacle,
    Body,
}

pub(crate) const SORTS: [Sort; 3] = [Sort::Static, Sort::Obstacle, Sort::Body];

/// The colliders of one sort. The tree has each obstacle with the way that its velocity takes it in this tick.
#[derive(Clone, Default)]
pub(crate) struct Layer {
    pub(crate) colliders: Vec<Collider>,
    pub(crate) tree: Tree,
    /// Indices of the triggers.
    pub(crate) triggers: Vec<u32>,
}

/// A batch with colliders or bodies, of which so many rows count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub(crate) batch: Batch,
    pub(crate) rows: usize,
    pub(crate) group: u32,
    /// The tag of its mod, if that does not see places.
    pub(crate) blind: Option<TypeId>,
}

#[derive(Default)]
pub(crate) struct Index {
    pub(crate) tenants: Vec<Tenant>,
    pub(crate) spans: Vec<Span>,
    /// By [`Sort`]. A query holds on to them while others go on.
    pub(crate) layers: Arc<[Layer; 3]>,
    /// Grows whenever a static collider or an obstacle changes.
    pub(crate) version: u64,
    pub(crate) complaints: Complaints,
    matches: Option<Matches>,
    gathered: FxHashMap<Batch, Gathered>,
    is_stale: [bool; 3],
    /// Whether the velocities of obstacles have changed, which only a step minds.
    is_outrun: bool,
    /// The tick of the last query.
    asked: u64,
    dt: f32,
    room: Vec<usize>,
    spare: Vec<Collider>,
}

/// Who asks for the colliders. A step reads the bodies by itself.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Step,
    Query,
}

/// What others have written in a batch since the last step.
#[derive(Clone, Copy, Default)]
pub(crate) struct News {
    /// A collider or a body.
    pub(crate) is_edited: bool,
    is_moved: bool,
}

#[derive(Default)]
struct Gathered {
    news: News,
    /// Whether `colliders` is behind.
    is_due: bool,
    has_statics: bool,
    span: Option<Span>,
    /// The static ones, and the others, which are all of one sort.
    colliders: [Vec<Collider>; 2],
    has_bodies: bool,
    triggers: usize,
    /// For each run of rows with one parent. It may change without the batch being written.
    lineages: Vec<(Entity, Lineage)>,
}

/// Each thing that is wrong is logged once.
#[derive(Default)]
pub(crate) struct Complaints(Vec<(Entity, &'static str)>);

impl Complaints {
    pub(crate) fn note(&mut self, world: &World, entity: Entity, cause: &'static str) {
        if self.0.len() < MAX_WARNINGS && !self.0.contains(&(entity, cause)) {
            self.0.push((entity, cause));
            let name =
                world.get::<caffeine_ecs::Name>(entity).map(|name| format!(" (`{}`)", name.value)).unwrap_or_default();
            let owner = caffeine_scene::ownership::owner(world.types(), world.components(entity));
            warn!(owner.unwrap_or("physics"), "entity {entity}{name} {cause}");
        }
    }
}

impl Index {
    /// Reads the batches that have changed.
    pub(crate) fn gather(&mut self, world: &World, purpose: Purpose) {
        let types = world.types();
        let ids =
            [types.of::<Position2D>(), types.of::<Collider2D>(), types.of::<RigidBody2D>(), types.of::<Velocity2D>()];
        let [Some(position), Some(collider), Some(body), Some(velocity)] = ids else { return };
        let places = [position, velocity, TypeId::PARENT].into_iter().chain(types.of::<WorldTransform>());
        self.find_spans(world, position, [collider, body]);
        if std::mem::replace(&mut self.dt, world.resource::<Time>().dt) != self.dt {
            (self.is_stale[1], self.version) = (true, self.version + 1);
        }
        for index in 0..self.spans.len() {
            let span = self.spans[index];
            let (known, take) = (self.gathered.entry(span.batch).or_default(), |id| take_changed(world, span, id));
            let is_edited = take(collider) | take(body) | (known.span.replace(span) != Some(span));
            let is_moved = places.clone().map(take).fold(false, BitOr::bitor);
            if is_edited {
                known.has_bodies = world.batch_components(span.batch).contains(&body);
                let colliders = world.batch_values::<Collider2D>(span.batch).filter(|_| known.has_bodies);
                known.has_statics = colliders.is_some_and(|all| all.iter().any(|it| it.is_static));
            }
            let holds = |&(parent, old): &(Entity, Lineage)| Lineage::under(world, parent, span.blind) == old;
            known.is_due = known.is_due || is_edited || is_moved || !known.lineages.iter().all(holds);
            known.news.is_edited |= is_edited;
            // What is above a child may change with no sign in its batch.
            known.news.is_moved |= is_moved || world.batch_components(span.batch).contains(&TypeId::PARENT);
            let is_all_bodies = known.has_bodies && !known.has_statics && known.colliders[0].is_empty();
            if known.is_due && !(purpose == Purpose::Step && is_all_bodies) {
                self.read(world, span);
            }
        }
        if self.gathered.len() > self.spans.len() {
            for (_, gone) in self.gathered.extract_if(|batch, _| self.spans.iter().all(|span| span.batch != *batch)) {
                self.is_stale[0] |= !gone.colliders[0].is_empty();
                self.is_stale[1 + usize::from(gone.has_bodies)] = true;
                self.version += 1;
            }
        }
    }

    fn find_spans(&mut self, world: &World, position: TypeId, any_of: [TypeId; 2]) {
        let matches = self.matches.get_or_insert_with(|| Matches::new(vec![position], &[], vec![TypeId::DESTROY]));
        matches.refresh(world);
        self.spans.clear();
        self.room.clear();
        self.room.extend(self.tenants.iter().map(|tenant| tenant.most));
        for &batch in matches.batches() {
            let (components, entities) = (world.batch_components(batch), world.batch_entities(batch));
            if !any_of.iter().any(|id| components.contains(id)) {
                continue;
            }
            let mut span = Span { batch, rows: entities.len(), group: 0, blind: None };
            if let Some(at) = self.tenants.iter().position(|tenant| components.contains(&tenant.tag)) {
                span.rows = span.rows.min(self.room[at]);
                self.room[at] -= span.rows;
                span.group = if self.tenants[at].touches_others { 0 } else { at as u32 + 1 };
                span.blind = Some(self.tenants[at].tag).filter(|_| !self.tenants[at].sees_places);
                if let Some(&first) = entities.get(span.rows) {
                    let cause = "and others are left out of physics, since their mod has too many bodies and colliders; \
                        a game raises that with `bodies` under `[limits.mods]`";
                    self.complaints.note(world, first, cause);
                }
            }
            self.spans.push(span);
        }
    }

    fn read(&mut self, world: &World, span: Span) {
        let (rows, known) = (Rows::of(world, span), self.gathered.entry(span.batch).or_default());
        let ([fixed, loose], mut count, mut differs, mut is_outrun) = (&mut known.colliders, 0, false, false);
        (known.is_due, known.triggers) = (false, 0);
        self.spare.clear();
        known.lineages.clear();
        for row in (0..span.rows).take_while(|_| rows.colliders.is_some()) {
            let ((collider, complaint), lineage) = (rows.read(row), rows.lineage(row));
            known.lineages.extend(Some(lineage).filter(|it| !it.0.is_none() && known.lineages.last() != Some(it)));
            complaint.into_iter().for_each(|cause| self.complaints.note(world, rows.entities[row], cause));
            let Some(collider) = collider.filter(|collider| collider.layer != 0) else { continue };
            known.triggers += usize::from(collider.is_trigger);
            if rows.is_static(row) {
                self.spare.push(collider);
                continue;
            }
            match loose.get_mut(count) {
                Some(old) => {
                    is_outrun |= std::mem::replace(&mut old.velocity, collider.velocity) != collider.velocity;
                    differs |= std::mem::replace(old, collider) != collider;
                }
                None => {
                    differs = true;
                    loose.push(collider);
                }
            }
            count += 1;
        }
        differs |= count != loose.len();
        loose.truncate(count);
        self.is_stale[1 + usize::from(known.has_bodies)] |= differs;
        self.is_outrun |= is_outrun && !known.has_bodies;
        if *fixed != self.spare {
            fixed.clone_from(&self.spare);
            self.is_stale[0] = true;
            self.version += 1;
        }
        self.version += u64::from((differs || is_outrun) && !known.has_bodies);
    }

    /// Nothing for a batch without bodies.
    pub(crate) fn take_news(&mut self, batch: Batch) -> Option<News> {
        self.gathered.get_mut(&batch).filter(|known| known.has_bodies).map(|known| std::mem::take(&mut known.news))
    }

    pub(crate) fn has_news(&self) -> bool {
        self.gathered.values().any(|known| known.has_bodies && (known.news.is_edited || known.news.is_moved))
    }

    /// Keeps what a step has written from being news to the next, and tells whether there is any.
    pub(crate) fn note_step(&mut self, world: &World) -> bool {
        let types = world.types();
        let (ids, mut any) = ([types.of::<Position2D>(), types.of::<Velocity2D>(), types.of::<RigidBody2D>()], false);
        for &span in &self.spans {
            if let Some(known) = self.gathered.get_mut(&span.batch) {
                let is_written =
                    ids.iter().flatten().map(|&id| take_changed(world, span, id)).fold(false, BitOr::bitor);
                (known.is_due, any) = (known.is_due || is_written, any || is_written);
            }
        }
        any
    }

    /// Whether a step could have anything to do.
    pub(crate) fn has_work(&self) -> bool {
        self.gathered.values().any(|known| known.has_bodies || known.triggers > 0)
    }

    /// Brings a layer up to what has been gathered.
    pub(crate) fn build(&mut self, sort: Sort) {
        self.is_stale[sort as usize] |= self.is_outrun && sort == Sort::Obstacle;
        self.build_if_stale(sort);
    }

    /// The same for all layers. Velocities count only for a tick's first query, which so finds what it would in a loaded game.
    pub(crate) fn build_for_queries(&mut self, tick: u64) {
        let is_first = std::mem::replace(&mut self.asked, tick) != tick;
        SORTS.into_iter().for_each(|sort| if is_first { self.build(sort) } else { self.build_if_stale(sort) });
    }

    fn build_if_stale(&mut self, sort: Sort) {
        if !std::mem::take(&mut self.is_stale[sort as usize]) {
            return;
        }
        self.is_outrun &= sort != Sort::Obstacle;
        let Layer { colliders, tree, triggers } = &mut Arc::make_mut(&mut self.layers)[sort as usize];
        colliders.clear();
        for known in self.spans.iter().map(|span| &self.gathered[&span.batch]) {
            if sort == Sort::Static || known.has_bodies == (sort == Sort::Body) {
                colliders.extend(&known.colliders[usize::from(sort != Sort::Static)]);
            }
        }
        triggers.clear();
        triggers.extend((0..).zip(&*colliders).filter(|(_, collider)| collider.is_trigger).map(|(index, _)| index));
        let dt = if sort == Sort::Obstacle { self.dt } else { 0.0 };
        tree.build(colliders.iter().enumerate().map(|(index, collider)| collider.leaf(index, collider.velocity * dt)));
    }
}

fn take_changed(world: &World, span: Span, id: TypeId) -> bool {
    world.take_changed(span.batch, id, Observer::Physics)
}
