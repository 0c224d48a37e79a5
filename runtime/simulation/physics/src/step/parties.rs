//! What the loops over all contacts need of either side, in one cache line.

use super::bodies::Body;
use crate::collider::Collider;
use crate::shape::Shape;
use caffeine_schema::Entity;
use glam::{Vec2, Vec4, Vec4Swizzles};

/// There is one for each body, and after those one for each contact with a collider that has none.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Party {
    /// The centre when the tick began, and half the size.
    pub(super) frame: Vec4,
    /// The velocity when the tick began, and the acceleration. That is zero unless the solver moves it.
    pub(super) motion: Vec4,
    /// The inverse of the mass, also zero then; restitution; friction; radius.
    pub(super) matter: Vec4,
    /// A guess until the solver has run.
    pub(super) path: Vec2,
    pub(super) entity: Entity,
}

impl Party {
    #[inline]
    pub(super) fn of(body: &Body) -> Self {
        let mut party = Self::fixed(&body.collider, &body.collider, body.path);
        if body.is_active() {
            (party.motion, party.matter) =
                ((body.collider.velocity, body.acceleration).into(), party.matter.with_x(body.inverse_mass));
        }
        party
    }

    /// If it has no material, it takes that of `seeker`.
    #[inline]
    pub(super) fn fixed(collider: &Collider, seeker: &Collider, path: Vec2) -> Self {
        let Shape { center, half, radius } = collider.shape;
        let (restitution, friction) = collider.material.or(seeker.material).unwrap_or_default();
        Self {
            frame: (center, half).into(),
            motion: (collider.velocity, Vec2::ZERO).into(),
            matter: Vec4::new(0.0, restitution, friction, radius),
            path,
            entity: collider.entity,
        }
    }

    #[inline]
    pub(super) fn shape(&self) -> Shape {
        Shape { center: self.frame.xy(), half: self.frame.zw(), radius: self.matter.w }
    }

    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.matter.x > 0.0
    }
}
