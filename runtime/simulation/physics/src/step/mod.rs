//! One tick of physics.
//!
//! Contacts are found once, ahead of time, along the way that each body is about to take. So bodies stop at a surface
//! rather than in it, at any speed. The solver then runs in substeps, each starting from the forces of the last.

mod bodies;
mod burial;
mod carry;
mod contacts;
mod dormant;
mod earlier;
mod footing;
mod grid;
mod meeting;
mod neighbours;
mod outcome;
mod parties;
mod read;
mod sensing;
mod sleep;
mod solver;
mod strays;
mod throng;
mod write;

use crate::collider::{Collider, limited};
use crate::index::{Index, Layer, Purpose, Sort};
use crate::state::{Kept, Memory};
use crate::tree::{Branch, Tree};
use bodies::Body;
use caffeine_ecs::{Time, World};
use caffeine_jobs::JobPool;
use caffeine_scene::{OnCollision2D, OnCollisionEnd2D, Physics2D};
use caffeine_schema::Entity;
use contacts::{Contact, Seeker};
use glam::Vec2;
use rustc_hash::FxHashSet;

/// Shapes nearer than this, in pixels, get a contact wherever they are heading, since the solver may turn them.
const MARGIN: f32 = 1.5;
/// They begin to touch at the first of these distances, and cease to at the second.
const TOUCH: [f32; 2] = [0.1, 0.5];
/// In pixels a second, each second.
const MAX_ACCELERATION: f32 = 1e9;

/// The buffers of a step. What one step leaves in them saves the next some work, and changes no result.
#[derive(Default)]
pub(crate) struct Step {
    dt: f32,
    gravity: Vec2,
    /// Against gravity.
    up: Vec2,
    bodies: Vec<Body>,
    readings: Vec<read::Reading>,
    roll: read::Roll,
    census: read::Census,
    parties: Vec<parties::Party>,
    footings: Vec<footing::Footing>,
    /// The colliders of the parties that come after the bodies.
    outsiders: Vec<Handle>,
    neighbours: neighbours::Neighbours,
    /// While there are sleepers or kinematic bodies, the neighbours that the solver both moves.
    free_pairs: Vec<[u32; 2]>,
    /// Each body that the solver moves with each near it that it does not, in order.
    blockers: Vec<[u32; 2]>,
    /// The bodies that strays and sensing look for, each with the way that it takes.
    tree: Tree,
    /// The last tick's.
    earlier: earlier::Earlier,
    ledges: Vec<(Entity, f32)>,
    memories: Vec<Memory>,
    seekers: Vec<Seeker>,
    contacts: Vec<Contact>,
    solver: solver::Solver,
    beds: Vec<dormant::Bed>,
    wakers: Vec<usize>,
    islands: sleep::Islands,
    /// That of the index when the surroundings of the sleepers were last looked at.
    version: Option<u64>,
    /// Whether the last tick changed nothing, so that the next would not either.
    is_calm: bool,
    drafts: write::Drafts,
    /// A flag for each body, for loops over pairs to read in place of the body.
    marks: Vec<bool>,
    /// Whether any body is carried.
    has_riders: bool,
    riders: Vec<(u32, u32)>,
    /// The bodies that the solver has taken far from the way that was expected.
    strays: Vec<u32>,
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

impl Step {
    pub(crate) fn run(&mut self, kept: &mut Kept, index: &mut Index, world: &mut World, jobs: &JobPool) {
        self.give_velocities(world);
        index.gather(world, Purpose::Step);
        let (&Physics2D { gravity, substeps }, dt) = (world.resource(), world.resource::<Time>().dt);
        if dt < 1e-6 || (!index.has_work() && kept.is_empty()) {
            return;
        }
        let gravity = limited(gravity, MAX_ACCELERATION);
        if self.gravity.to_array().map(f32::to_bits) != gravity.to_array().map(f32::to_bits) {
            self.readings.clear();
            self.earlier.forget_order();
        } else if self.is_calm && self.dt == dt && self.version == Some(index.version) && !index.has_news() {
            return;
        }
        (self.dt, self.gravity) = (dt, gravity);
        self.up = (-self.gravity).normalize_or(Vec2::Y);
        index.build(Sort::Static);
        index.build(Sort::Obstacle);
        self.earlier.take(&mut kept.pairs);
        std::mem::swap(&mut self.ledges, &mut kept.ledges);
        kept.ledges.clear();
        self.read_bodies(kept, index, world);
        let layers = &*index.layers;
        self.carry_riders(world, layers);
        self.expect_paths();
        self.wake(layers, index.version);

        // Whether a one-way body stops another turns on their pair, which must then be found by its entities.
        if self.census.has_one_way {
            self.earlier.forget_order();
        }
        self.earlier.hash();
        self.find_contacts(layers, jobs);
        // Time that is sped up takes more substeps, as far as a frame can bear.
        let substeps = (substeps.clamp(1, 32) * (dt * 60.0).round().clamp(1.0, 8.0) as u32).min(64);
        self.solve(substeps);
        self.stop_strays(layers);

        self.note_contacts(kept, layers);
        self.note_footings();
        self.keep_dormant_pairs(kept);
        self.sense(kept, layers);
        let are_asleep = self.fall_asleep(kept, layers);
        self.note_ledges(kept, layers, index.has_work());
        self.write_bodies(kept, world);
        let is_unwritten = !index.note_step(world);
        self.is_calm = are_asleep
            && is_unwritten
            && (&kept.bodies, &kept.pairs, &kept.ledges) == (&self.memories, &self.earlier.pairs, &self.ledges);
        self.publish(world);
    }

    #[inline]
    fn body(&self, entity: Entity) -> Option<&Body> {
        self.roll.find(entity).map(|at| &self.bodies[at])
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

    fn build_tree(&mut self, is_wanted: impl Fn(&Body) -> bool) {
        let leaves = self.bodies.iter().enumerate().filter(|(_, body)| body.collider.layer != 0 && is_wanted(body));
        self.tree.build(leaves.map(|(index, body)| body.collider.leaf(index, body.path)));
    }

    /// The trees with all that can stop a body of this group.
    #[inline]
    fn solids<'a>(&'a self, layers: &'a Layers, group: u32, bodies: bool) -> impl Iterator<Item = (Sort, Branch<'a>)> {
        let fixed = layers[Sort::Static as usize].tree.open_to(group).map(|tree| (Sort::Static, tree));
        let others = [Sort::Obstacle, Sort::Body].into_iter().take(1 + usize::from(bodies));
        fixed.chain(others.map(move |sort| (sort, self.tree(layers, sort, group))))
    }

    fn tree<'a>(&'a self, layers: &'a Layers, sort: Sort, group: u32) -> Branch<'a> {
        if sort == Sort::Body { &self.tree } else { &layers[sort as usize].tree }.of(group)
    }
}
