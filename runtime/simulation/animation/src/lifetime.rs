//! Things that end by themselves.

use std::iter::successors;

use caffeine_ecs::{Commands, Time, World};
use caffeine_graphics::{Sprite, WorldText};
use caffeine_package::Library;
use caffeine_scene::{Deed, Permit, ownership};
use caffeine_schema::{Component, Entity};
use rustc_hash::FxHashMap;

use crate::{Animator, SkeletalAnimator};

/// Destroys its entity after a time or with its clip, so that a spark or a bullet needs no code.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Lifetime {
    /// What is left, in the scene's time. It is endless by default.
    pub seconds: f32,
    /// Over this many of the last seconds, its `Sprite`, its `WorldText` and its widget fade out.
    pub fade: f32,
    /// Whether it also ends once its animator has played its last clip to the end.
    pub ends_with_clip: bool,
}

impl Default for Lifetime {
    fn default() -> Self {
        Self { seconds: f32::INFINITY, fade: 0.0, ends_with_clip: false }
    }
}

/// In ticks. It is more than the rounding of a few seconds' worth of them.
const SLACK: f32 = 0.05;

/// The system `lifetimes`.
#[derive(Default)]
pub struct LifetimeSystem {
    ended: Vec<Entity>,
    /// Whether mods' entities may end, as far as this tick has found out. Without it a chain would cost its length squared.
    verdicts: FxHashMap<Entity, bool>,
}

type Looks<'a> = (Option<&'a mut Sprite>, Option<&'a mut WorldText>);
type Players<'a> = (Option<&'a Animator>, Option<&'a SkeletalAnimator>);

impl LifetimeSystem {
    /// Counts one tick.
    pub fn run(&mut self, world: &mut World, commands: &mut Commands, library: &Library) {
        let dt = world.resource::<Time>().dt;
        let all = world.query::<(Entity, &mut Lifetime, Looks<'_>, Players<'_>)>();
        all.for_each(|(entity, life, (sprite, text), (flat, posed))| {
            let before = life.seconds;
            life.seconds -= dt;
            let is_done = flat.is_some_and(|it| it.is_done() && it.next.is_empty())
                || posed.is_some_and(|it| it.is_done() && it.next.is_empty());
            if life.seconds.is_nan() || life.seconds < SLACK * dt || (life.ends_with_clip && is_done) {
                self.ended.push(entity);
            } else if life.seconds < life.fade {
                let alphas = sprite.map(|it| &mut it.tint.a).into_iter().chain(text.map(|it| &mut it.color.a));
                alphas.for_each(|alpha| *alpha *= life.seconds / before.min(life.fade));
            }
        });
        for index in 0..self.ended.len() {
            let entity = self.ended[index];
            if self.may_end(entity, world, library) {
                commands.despawn(entity)
            } else {
                commands.remove::<Lifetime>(entity)
            }
        }
        self.ended.clear();
        self.verdicts.clear();
    }

    /// A mod's entity cannot take along what the game keeps from mods, by this way any more than by `despawn`.
    fn may_end(&mut self, root: Entity, world: &World, library: &Library) -> bool {
        let owner = |entity| ownership::owner(world.types(), world.components(entity));
        let Some(of) = owner(root).and_then(|name| library.installed(name)) else { return true };
        if let Some(&verdict) = self.verdicts.get(&root) {
            return verdict;
        }
        let (permit, mut below) = (Permit::by_names(Some(of)), Vec::from_iter(world.unordered_children(root)));
        let mut own = Vec::new();
        while let Some(entity) = below.pop() {
            let is_own = owner(entity) == Some(of.name());
            let verdict = self.verdicts.get(&entity).copied().filter(|_| is_own);
            let deed = Deed::TakeAlong(world.components(entity));
            if verdict == Some(false) || (!is_own && permit.admit(deed, world.types()).is_err()) {
                let above = successors(world.parent(entity), |&it| world.parent(it).filter(|_| it != root));
                self.verdicts.extend(above.filter(|&it| owner(it) == Some(of.name())).map(|it| (it, false)));
                return false;
            }
            if verdict.is_none() {
                own.extend(is_own.then_some(entity));
                below.extend(world.unordered_children(entity));
            }
        }
        self.verdicts.extend(own.into_iter().chain(world.parent(root).map(|_| root)).map(|it| (it, true)));
        true
    }
}
