//! Where the entities of a hierarchy are between two ticks.
//!
//! Each link is blended in its parent's space, and the results are multiplied from the root down. Blending world
//! transforms would be cheaper, but would cut the corner of every arc and so pull children off a turning parent.

use caffeine_ecs::World;
use caffeine_schema::Entity;
use glam::{Affine2, Mat2, Vec2};

use crate::PoseHistory;
use crate::pose::Pose;

/// How an entity got to its place. It has the greater of its own and its parent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Motion {
    #[default]
    Glided,
    /// Nothing is known of where it was.
    Appeared,
    Jumped,
}

/// Where an entity is shown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement {
    pub(crate) transform: Affine2,
    pub(crate) motion: Motion,
}

/// A point in time between the history and the world.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) world: &'a World,
    pub(crate) history: &'a PoseHistory,
    /// The part of a tick that it lies before the world.
    pub(crate) lag: f32,
}

/// The placements of one moment. Each ancestor is worked out once, and nothing recurses.
#[derive(Default)]
pub(crate) struct Placements {
    /// By entity index, with the round that wrote it.
    known: Vec<(u64, Placement)>,
    round: u64,
    line: Vec<Entity>,
}

impl Placements {
    /// Starts another moment. Costs O(1).
    pub(crate) fn clear(&mut self) {
        self.round += 1;
    }

    /// The placement of a live entity.
    #[inline]
    pub(crate) fn of(&mut self, moment: Moment<'_>, entity: Entity) -> Placement {
        self.get(entity).unwrap_or_else(|| self.work_out(moment, entity))
    }

    #[inline]
    fn get(&self, entity: Entity) -> Option<Placement> {
        self.known.get(entity.index() as usize).filter(|(round, _)| *round == self.round).map(|&(_, known)| known)
    }

    fn work_out(&mut self, moment: Moment<'_>, entity: Entity) -> Placement {
        let (mut parent, mut placement) = (entity, Placement::default());
        while !parent.is_none() {
            if let Some(known) = self.get(parent) {
                placement = known;
                break;
            }
            self.line.push(parent);
            parent = moment.world.parent(parent).unwrap_or(Entity::NONE);
        }
        while let Some(entity) = self.line.pop() {
            placement = moment.place(entity, Pose::of(moment.world, entity), parent, placement);
            let index = entity.index() as usize;
            self.known.resize(self.known.len().max(index + 1), Default::default());
            (self.known[index], parent) = ((self.round, placement), entity);
        }
        placement
    }
}

impl Moment<'_> {
    /// Places an entity whose own components say `local`, under a `parent` (or none) that is shown at `above`.
    #[inline]
    pub(crate) fn place(self, entity: Entity, local: Pose, parent: Entity, above: Placement) -> Placement {
        let Self { history, lag, .. } = self;
        let under_parent = |pose: Pose, motion: Motion| Placement {
            transform: above.transform * pose.to_affine(),
            motion: motion.max(above.motion),
        };
        let before = match (history.child(entity), history.root(entity)) {
            (Some(link), _) if link.parent == parent => link.local,
            (_, Some(pose)) if parent.is_none() => pose,
            (None, None) => return under_parent(local, Motion::Appeared),
            _ if above.motion == Motion::Jumped => return under_parent(local, Motion::Jumped),
            (Some(link), _) => return self.moved(entity, link.world).unwrap_or(under_parent(local, Motion::Jumped)),
            (_, Some(pose)) => {
                return self.moved(entity, pose.to_affine()).unwrap_or(under_parent(local, Motion::Jumped));
            }
        };
        if history.glides(above.transform.matrix2 * (local.position - before.position)) {
            under_parent(local.back_towards(&before, lag), Motion::Glided)
        } else {
            under_parent(local, Motion::Jumped)
        }
    }

    /// An entity that changed parents has only the world's space to glide in. `None` if it jumped.
    #[cold]
    fn moved(self, entity: Entity, before: Affine2) -> Option<Placement> {
        let now = match self.world.parent(entity) {
            Some(_) => self.world.get::<caffeine_scene::WorldTransform>(entity)?.to_affine(),
            None => Pose::of(self.world, entity).to_affine(),
        };
        let axis = |now: Vec2, before: Vec2| {
            let stretch = 1.0 + (before.length() / now.length() - 1.0) * self.lag;
            Vec2::from_angle(now.perp_dot(before).atan2(now.dot(before)) * self.lag).rotate(now) * stretch
        };
        // Mirroring is instant, as it is for a pose.
        let matrix = if now.matrix2.determinant() * before.matrix2.determinant() > 0.0 {
            Mat2::from_cols(axis(now.x_axis, before.x_axis), axis(now.y_axis, before.y_axis))
        } else {
            now.matrix2
        };
        let step = before.translation - now.translation;
        let transform = Affine2::from_mat2_translation(matrix, now.translation + step * self.lag);
        self.history.glides(step).then_some(Placement { transform, motion: Motion::Glided })
    }

    /// The pose to draw an entity without a parent in.
    #[inline]
    pub(crate) fn root(self, entity: Entity, now: Pose) -> Pose {
        match self.history.root(entity) {
            Some(before) => self.between(before, now),
            None => self.history.child(entity).and_then(|link| self.orphan(entity, link.world)).unwrap_or(now),
        }
    }

    /// The same, for one that is known to have been at `before` with no parent.
    #[inline(always)]
    pub(crate) fn between(self, before: Pose, now: Pose) -> Pose {
        if self.history.glides(now.position - before.position) { now.back_towards(&before, self.lag) } else { now }
    }

    /// That pose's position.
    #[inline(always)]
    pub(crate) fn position_between(self, before: Vec2, now: Vec2) -> Vec2 {
        if self.history.glides(now - before) { now + (before - now) * self.lag } else { now }
    }

    #[cold]
    fn orphan(self, entity: Entity, before: Affine2) -> Option<Pose> {
        Pose::from_affine(self.moved(entity, before)?.transform)
    }
}
