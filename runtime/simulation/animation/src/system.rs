//! The system `animation`.

use caffeine_assets::Assets;
use caffeine_ecs::{Time, World};
use caffeine_graphics::{Sprite, SpriteFrame};
use caffeine_schema::{Asset, Entity};

use crate::outbox::Outbox;
use crate::player::Player;
use crate::sources::Cache;
use crate::{AnimationMachine, Animator, DefinedMachines, DefinedSheets};

/// Advances every [`Animator`]. It keeps only buffers, so one serves all scenes.
#[derive(Default)]
pub struct AnimationSystem {
    cache: Cache,
    outbox: Outbox,
    /// The owner of each batch.
    turns: Vec<usize>,
}

type Row<'a> = (Entity, &'a mut Animator, &'a mut Sprite, &'a mut SpriteFrame, Option<&'a mut AnimationMachine>);

impl AnimationSystem {
    /// One tick. Costs O(animators + events).
    pub fn run(&mut self, world: &mut World, assets: &Assets) {
        let Self { cache, outbox, turns } = self;
        equip(world, assets);
        let library = assets.library();
        // The same batches as below, which cannot look at the world while it is written.
        world.read::<Entity>().with::<Animator>().with::<Sprite>().with::<SpriteFrame>().for_each_batch(|entities| {
            turns.push(entities.first().map_or(0, |&entity| outbox.owner_of(entity, world, &library)));
        });
        let Time { tick_rate, scale, .. } = *world.resource();
        let (real_dt, mut turns) = (f64::from(tick_rate).recip(), turns.drain(..));
        with_definitions(world, |cuts, defined, world| {
            world.query::<Row<'_>>().for_each_batch(|(entities, animators, sprites, pictures, mut machines)| {
                outbox.turn = turns.next();
                for (row, &entity) in entities.iter().enumerate() {
                    let (animator, sprite, picture) = (&mut animators[row], &mut sprites[row], &mut pictures[row]);
                    let own = machines.as_deref_mut().map(|all| &mut all[row]);
                    let dt = match (animator.paused, animator.real_time) {
                        (true, _) => 0.0,
                        (false, true) => real_dt,
                        (false, false) => real_dt * f64::from(scale),
                    };
                    let (source, machine) = cache.get(handles(animator, own.as_deref()), assets, (cuts, defined));
                    Player { entity, animator, sprite, picture, dt, outbox, assets, defined }
                        .play(source, machine, own);
                }
            });
        });
        outbox.publish(world);
        cache.clear();
    }
}

fn with_definitions(world: &mut World, body: impl FnOnce(&DefinedSheets, &DefinedMachines, &mut World)) {
    world.with_host(|cuts, world| world.with_host(|machines, world| body(cuts, machines, world)));
}

fn handles(animator: &Animator, machine: Option<&AnimationMachine>) -> (Asset, Asset) {
    (animator.sheet, machine.map_or(Asset::NONE, |machine| machine.machine))
}

/// Gives each new animator a `Sprite` and a `SpriteFrame` that show its first frame, without starting it, and takes the
/// `SpriteFrame` from entities that have lost theirs. With nothing to do it costs O(archetypes).
pub fn equip(world: &mut World, assets: &Assets) {
    let mut found = Vec::new();
    world.read::<Entity>().with::<SpriteFrame>().without::<Animator>().for_each(|entity| found.push(entity));
    found.drain(..).for_each(|entity| _ = world.remove::<SpriteFrame>(entity));
    let animated = || world.read::<Entity>().with::<Animator>();
    animated().without::<SpriteFrame>().for_each(|entity| found.push(entity));
    animated().with::<SpriteFrame>().without::<Sprite>().for_each(|entity| found.push(entity));
    if found.is_empty() {
        return;
    }
    let (mut cache, outbox) = (Cache::default(), &mut Outbox::default());
    with_definitions(world, |cuts, defined, world| {
        for entity in found {
            let Some(&(mut animator)) = world.get::<Animator>(entity) else { continue };
            let (mut own, mut picture) = (world.get::<AnimationMachine>(entity).copied(), SpriteFrame::default());
            let mut sprite = world.get::<Sprite>(entity).copied().unwrap_or_default();
            let (source, machine) = cache.get(handles(&animator, own.as_ref()), assets, (cuts, defined));
            let animator = &mut animator;
            Player { entity, animator, sprite: &mut sprite, picture: &mut picture, dt: 0.0, outbox, assets, defined }
                .play(source, machine, own.as_mut());
            world.insert(entity, sprite);
            world.insert(entity, picture);
        }
    });
}
