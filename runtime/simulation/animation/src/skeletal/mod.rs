//! The system `skeletal`.
//!
//! Machines, clocks and events go first, one entity after another, and leave a recipe for each pose. The job pool then
//! samples and blends. Each recipe writes only its own entity's pose, so the workers decide nothing.

mod attach;
mod budget;
mod components;
mod cycle;
mod mixing;
mod motion;
mod player;

pub use components::{MorphWeight, MorphWeights, SkeletalAnimator, SkeletalFade};

use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_ecs::{Time, World};
use caffeine_graphics::model::{Model, Model3D, Poses};
use caffeine_jobs::JobPool;
use caffeine_scene::BoneAttachment;
use caffeine_schema::{Asset, Entity};
use rustc_hash::FxHashMap;

use self::budget::Budget;
use self::mixing::{Lists, Recipe};
use self::player::Player;
use crate::outbox::Outbox;
use crate::rules::Rules;
use crate::sources::{Found, Machines, look_up};
use crate::{AnimationMachine, DefinedMachines, lacks};

/// What an entity costs besides its nodes, in joints.
const OVERHEAD: usize = 8;
/// The pairs of points in a blend that cost as much as a joint.
const PAIRS_IN_A_JOINT: usize = 4;

/// Poses every model that has a [`SkeletalAnimator`] or [`MorphWeights`], and moves what is attached to bones. It keeps
/// only buffers.
#[derive(Default)]
pub struct SkeletalSystem {
    models: Models,
    machines: Machines,
    outbox: Outbox,
    budget: Budget,
    lists: Lists,
    /// By the entity's place among the poses.
    recipes: Vec<Option<Recipe>>,
    /// The owner of each batch.
    turns: Vec<usize>,
    moved: Vec<(Entity, BoneAttachment)>,
}

/// The store is asked once in a tick for each.
#[derive(Default)]
struct Models(FxHashMap<Asset, Arc<Model>>);

impl Models {
    fn get(&mut self, asset: Asset, assets: &Assets) -> Found<&Arc<Model>> {
        look_up(&mut self.0, asset, assets, "a model", || assets.get::<Model>(asset).map(|found| found.value))
    }
}

/// The components of one entity.
struct Row<'a> {
    entity: Entity,
    model: Asset,
    animator: Option<&'a mut SkeletalAnimator>,
    machine: Option<&'a mut AnimationMachine>,
    morphs: Option<&'a MorphWeights>,
}

/// What the entities of one tick share.
#[derive(Clone, Copy)]
struct Turn<'a> {
    assets: &'a Assets,
    defined: &'a DefinedMachines,
    /// Seconds: in real time, and in the scene's.
    dt: (f64, f64),
}

type Columns<'a> =
    (Entity, &'a Model3D, Option<&'a mut SkeletalAnimator>, Option<&'a mut AnimationMachine>, Option<&'a MorphWeights>);

impl SkeletalSystem {
    /// One tick. Costs O(the nodes of each animated model × the clips that it blends).
    pub fn run(&mut self, world: &mut World, assets: &Assets, jobs: &JobPool) {
        let library = assets.library();
        self.budget.renew(&library);
        // The same batches as below, which cannot look at the world while it is written.
        world.read::<Entity>().with::<Model3D>().for_each_batch(|entities| {
            self.turns.push(entities.first().map_or(0, |&entity| self.outbox.owner_of(entity, world, &library)));
        });
        let Time { tick_rate, scale, .. } = *world.resource();
        let (real_dt, mut turns) = (f64::from(tick_rate).recip(), std::mem::take(&mut self.turns));
        world.with_host(|poses: &mut Poses, world| {
            poses.retain(|posed| is_posable(world, posed.entity));
            world.with_host(|defined: &mut DefinedMachines, world| {
                let (turn, mut turns) =
                    (Turn { assets, defined, dt: (real_dt, real_dt * f64::from(scale)) }, turns.drain(..));
                world.query::<Columns<'_>>().for_each_batch(
                    |(entities, shown, mut animators, mut machines, morphs)| {
                        self.outbox.turn = turns.next();
                        let rows = if animators.is_some() || morphs.is_some() { entities } else { &[] };
                        for (row, &entity) in rows.iter().enumerate() {
                            let (animator, machine) = (
                                animators.as_deref_mut().map(|all| &mut all[row]),
                                machines.as_deref_mut().map(|all| &mut all[row]),
                            );
                            let (model, morphs) = (shown[row].model, morphs.map(|all| &all[row]));
                            self.plan(Row { entity, model, animator, machine, morphs }, turn, poses);
                        }
                    },
                );
            });
            self.cook(poses, jobs);
        });
        self.turns = turns;
        self.attach(world, assets, false);
        self.outbox.publish(world);
        self.forget();
    }

    /// Gives what has appeared since the last tick its first pose without starting it, so that no picture shows it at rest.
    ///
    /// What is new follows from the world alone. A saved game opens with files loaded that were still on their way, and
    /// must not change for that.
    pub fn equip(&mut self, world: &mut World, assets: &Assets, jobs: &JobPool) {
        let library = assets.library();
        self.budget.renew(&library);
        world.with_host(|poses: &mut Poses, world| {
            let Some(defined) = world.host() else { return };
            type Seen<'a> = (
                Entity,
                &'a Model3D,
                Option<&'a SkeletalAnimator>,
                Option<&'a AnimationMachine>,
                Option<&'a MorphWeights>,
            );
            world.read::<Seen<'_>>().for_each_batch(|(entities, shown, animators, machines, morphs)| {
                let rows = if animators.is_some() || morphs.is_some() { entities } else { &[] };
                self.outbox.turn = rows.first().map(|&entity| self.outbox.owner_of(entity, world, &library));
                for (row, &entity) in rows.iter().enumerate() {
                    if !poses.knows(entity) {
                        let (mut animator, mut machine) = (animators.map(|all| all[row]), machines.map(|all| all[row]));
                        let (model, morphs) = (shown[row].model, morphs.map(|all| &all[row]));
                        let row = Row { entity, model, animator: animator.as_mut(), machine: machine.as_mut(), morphs };
                        self.plan(row, Turn { assets, defined, dt: (0.0, 0.0) }, poses);
                    }
                }
            });
            self.cook(poses, jobs);
        });
        self.attach(world, assets, true);
        self.outbox.discard();
        self.forget();
    }

    /// While a file is on its way, the entity keeps its pose and its time.
    fn plan(&mut self, row: Row<'_>, Turn { assets, defined, dt }: Turn<'_>, poses: &mut Poses) {
        let Self { models, machines, outbox, budget, lists, recipes, .. } = self;
        let place = poses.place_of(row.entity);
        let posed = &mut poses.all_mut()[place];
        let handle = row.machine.as_ref().map_or(Asset::NONE, |own| own.machine);
        let (model, machine) = match (models.get(row.model, assets), machines.get(handle, assets, defined)) {
            (Found::Coming, _) | (_, Found::Coming) => return posed.before.clear(),
            (Found::Missing, _) => return posed.reset(),
            (Found::Ready(model), Found::Ready(machine)) => (&**model, Some(machine)),
            (Found::Ready(model), Found::Missing) => (&**model, None),
        };
        let joints = model.rest().nodes.len() + model.rest().weights.len() + OVERHEAD;
        let payer = budget.payer(model, handle, assets, outbox);
        if !budget.spend(payer, joints, outbox) {
            return posed.reset();
        }
        let (is_posed, first_sample) = (posed.model == row.model && posed.now.fits(model), lists.samples.len());
        let (mut recipe, mut effort) = (Recipe { cuts: !is_posed, ..Recipe::default() }, 0);
        if let Some(animator) = row.animator {
            let dt = if animator.paused {
                0.0
            } else if animator.real_time {
                dt.0
            } else {
                dt.1
            };
            let (entity, samples) = (row.entity, &mut lists.samples);
            let mut player = Player {
                entity,
                animator,
                model: (row.model, model),
                is_posed,
                dt,
                outbox,
                assets,
                samples,
                recipe,
                effort,
            };
            player.play(machine.map(|machine| Rules { machine, handle, assets, defined }).zip(row.machine));
            (recipe, effort) = (player.recipe, player.effort);
        }
        let first_morph = lists.morphs.len();
        for &MorphWeight { name, value } in row.morphs.into_iter().flat_map(|morphs| &morphs.weights) {
            let places = model.find_targets(&name);
            if places.is_empty() {
                outbox.complain(row.model, name, || lacks::target(assets, (row.model, model), &name));
            }
            lists.morphs.extend(places.iter().map(|&place| (place, value)).filter(|_| value.is_finite()));
        }
        recipe.morphs = first_morph..lists.morphs.len();
        let work = joints * (lists.samples.len() - first_sample) + recipe.morphs.len() + effort / PAIRS_IN_A_JOINT;
        if !budget.spend(payer, work, outbox) {
            return posed.reset();
        }
        posed.model = row.model;
        if place >= recipes.len() {
            recipes.resize(place + 1, None);
        }
        recipes[place] = Some(recipe);
    }

    fn cook(&mut self, poses: &mut Poses, jobs: &JobPool) {
        let Self { models, lists, recipes, .. } = self;
        jobs.for_each_mut(&mut poses.all_mut()[..recipes.len()], |place, posed| {
            if let Some(recipe) = &recipes[place] {
                recipe.cook(&models.0[&posed.model], lists, posed);
            }
        });
        recipes.clear();
        lists.samples.clear();
        lists.morphs.clear();
    }

    /// Keeping assets would keep them in memory.
    fn forget(&mut self) {
        self.models.0.clear();
        self.machines.clear();
    }
}

fn is_posable(world: &World, entity: Entity) -> bool {
    world.has::<Model3D>(entity) && (world.has::<SkeletalAnimator>(entity) || world.has::<MorphWeights>(entity))
}
