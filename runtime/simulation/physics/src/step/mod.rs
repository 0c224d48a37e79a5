//! One tick of physics.
//!
//! Contacts are found once, ahead of time, along the way that each body is about to take. So bodies stop at a surface
//! rather than in it, at any speed. The solver then runs in substeps, each starting from the forces of the last.

mod bodies;
mod burial;
mod carry;
mod contacts;
mod meeting;
mod outcome;
mod sensing;
mod sleep;
mod solver;
mod strays;

use crate::collider::{Collider, limited};
use crate::index::{Index, Layer, Sort};
use crate::state::{Kept, Pair};
use crate::tree::{Branch, Tree};
use bodies::Body;
use caffeine_ecs::{Time, World};
use caffeine_jobs::JobPool;
use caffeine_scene::{OnCollision2D, OnCollisionEnd2D, Physics2D};
use caffeine_schema::Entity;
use contacts::{Contact, Seeker};
use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

/// Shapes nearer than this, in pixels, get a contact wherever they are heading, since the solver may turn them.
const MARGIN: f32 = 1.5;
/// They begin to touch at the first of these distances, and cease to at the second.
const TOUCH: [f32; 2] = [0.1, 0.5];
/// In pixels a second, each second.
const MAX_ACCELERATION: f32 = 1e9;

/// The buffers of a step, which mean nothing outside one.
#[derive(Default)]
pub(crate) struct Step {
    dt: f32,
    gravity: Vec2,
    /// Against gravity.
    up: Vec2,
    bodies: Vec<Body>,
    by_entity: FxHashMap<Entity, u32>,
    /// Each body with the way that it is expected to take.
    tree: Tree,
    /// The last tick's pairs, by their entities, and whether each still touches or has been carried over.
    earlier: Vec<Pair>,
    by_entities: FxHashMap<(Entity, Entity), u32>,
    lasts: Vec<bool>,
    /// The last tick's.
    ledges: Vec<(Entity, f32)>,
    seekers: Vec<Seeker>,
    contacts: Vec<Contact>,
    solver: solver::Solver,
    islands: sleep::Islands,
    /// That of the index when the surroundings of the sleepers were last looked at.
    version: Option<u64>,
    riders: Vec<(u32, u32)>,
    begun: Vec<OnCollision2D>,
    ended: Vec<OnCollisionEnd2D>,
    newcomers: Vec<Entity>,
    /// Those that were bodies on the last tick, and are not now.
    departed: FxHashSet<Entity>,
}

/// A collider, by its place among those of its sort. A body's is in [`Step::bodies`].
#[derive(Clone, Copy, Debug, PartialEq)]
struct Handle(Sort, u32);

type Layers = [Layer; 3];

fn key(a: Entity, b: Entity) -> (Entity, Entity) {
    if a.to_bits() < b.to_bits() { (a, b) } else { (b, a) }
}

impl Step {
    pub(crate) fn run(&mut self, kept: &mut Kept, index: &mut Index, world: &mut World, jobs: &JobPool) {
        self.give_velocities(world);
        index.gather(world);
        let (&Physics2D { gravity, substeps }, dt) = (world.resource(), world.resource::<Time>().dt);
        if dt < 1e-6 || (!index.has_work() && kept.is_empty()) {
            return;
        }
        (self.dt, self.gravity) = (dt, limited(gravity, MAX_ACCELERATION));
        self.up = (-self.gravity).normalize_or(Vec2::Y);
        index.build(Sort::Static);
        index.build(Sort::Obstacle);
        self.recall_pairs(kept);
        self.read_bodies(kept, index, world);
        let layers = &*index.layers;
        self.carry_riders(world, layers);
        self.wake(layers, index.version);

        self.find_contacts(layers, jobs);
        // Time that is sped up takes more substeps, as far as a frame can bear.
        let substeps = (substeps.clamp(1, 32) * (dt * 60.0).round().clamp(1.0, 8.0) as u32).min(64);
        self.solver.solve(&mut self.bodies, &mut self.contacts, dt, substeps, self.up);
        self.stop_strays(layers);

        self.note_contacts(kept, layers);
        self.sense(kept, layers);
        self.fall_asleep(kept, layers);
        self.note_ledges(kept, layers, index.has_work());
        self.write_bodies(kept, world);
        self.publish(world);
    }

    fn recall_pairs(&mut self, kept: &mut Kept) {
        std::mem::swap(&mut self.earlier, &mut kept.pairs);
        kept.pairs.clear();
        std::mem::swap(&mut self.ledges, &mut kept.ledges);
        kept.ledges.clear();
        self.by_entities.clear();
        self.by_entities.extend(self.earlier.iter().zip(0..).map(|(pair, index)| (key(pair.a, pair.b), index)));
        self.lasts.clear();
        self.lasts.resize(self.earlier.len(), false);
    }

    fn earlier(&self, a: Entity, b: Entity) -> Option<(usize, &Pair)> {
        self.by_entities.get(&key(a, b)).map(|&index| (index as usize, &self.earlier[index as usize]))
    }

    fn body(&self, entity: Entity) -> Option<&Body> {
        self.by_entity.get(&entity).map(|&index| &self.bodies[index as usize])
    }

    #[inline]
    fn collider<'a>(&'a self, layers: &'a Layers, Handle(sort, index): Handle) -> &'a Collider {
        if sort == Sort::Body {
            &self.bodies[index as usize].collider
        } else {
            &layers[sort as usize].colliders[index as usize]
        }
    }

    /// The way that a collider takes in this tick. A body's is a guess until the solver has run.
    #[inline]
    fn path(&self, layers: &Layers, handle: Handle) -> Vec2 {
        if handle.0 == Sort::Body {
            return self.bodies[handle.1 as usize].path;
        }
        let &Collider { velocity, inherited, carrier, .. } = self.collider(layers, handle);
        match if carrier.is_none() { None } else { self.body(carrier) } {
            Some(body) => (velocity - inherited) * self.dt + body.nudge + body.path,
            None => velocity * self.dt,
        }
    }

    fn build_tree(&mut self) {
        let leaves = self.bodies.iter().enumerate().filter(|(_, body)| body.collider.layer != 0);
        self.tree.build(leaves.map(|(index, body)| body.collider.leaf(index, body.path)));
    }

    /// The trees with all that can stop a body of this group.
    #[inline]
    fn solids<'a>(&'a self, layers: &'a Layers, group: u32) -> impl Iterator<Item = (Sort, Branch<'a>)> {
        let fixed = layers[Sort::Static as usize].tree.open_to(group).map(|tree| (Sort::Static, tree));
        fixed.chain([Sort::Obstacle, Sort::Body].map(|sort| (sort, self.tree(layers, sort, group))))
    }

    fn tree<'a>(&'a self, layers: &'a Layers, sort: Sort, group: u32) -> Branch<'a> {
        if sort == Sort::Body { &self.tree } else { &layers[sort as usize].tree }.of(group)
    }
}
