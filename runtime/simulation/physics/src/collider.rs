//! A collider as physics sees it: in the world's space, and with values that it can trust.

use crate::index::Span;
use crate::lineage::Lineage;
use crate::shape::{Bounds, Shape};
use crate::tree::Leaf;
use caffeine_ecs::{Parent, World};
use caffeine_scene::{Collider2D, ColliderShape, Position2D, RigidBody2D, Velocity2D, WorldTransform, within};
use caffeine_schema::Entity;
use glam::Vec2;
use std::cell::Cell;
use std::hash::Hasher;

/// In pixels. An `f32` is still good to a pixel there.
pub(crate) const MAX_COORDINATE: f32 = 1e7;
/// In pixels a second, along each axis.
pub(crate) const MAX_SPEED: f32 = 1e6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Collider {
    pub(crate) entity: Entity,
    pub(crate) shape: Shape,
    /// That of the entity, in the world.
    pub(crate) position: Vec2,
    /// For one without a body, `inherited` is a part of this.
    pub(crate) velocity: Vec2,
    /// The velocity of the entities above it, and the nearest of those that has a body.
    pub(crate) inherited: Vec2,
    pub(crate) carrier: Entity,
    /// One bit. A body without a collider has none, and so meets nothing.
    pub(crate) layer: u32,
    pub(crate) mask: u32,
    /// Not zero for the entities of a mod that may not touch others'.
    pub(crate) group: u32,
    pub(crate) parent: Entity,
    /// Restitution and friction, if it has a body.
    pub(crate) material: Option<(f32, f32)>,
    pub(crate) is_trigger: bool,
    pub(crate) is_one_way: bool,
}

impl Collider {
    /// Whether the layers of two allow them to meet. An entity never meets its parent, which would push it for ever.
    #[inline]
    pub(crate) fn may_meet(&self, other: &Self) -> bool {
        let is_related = self.entity == other.entity || self.parent == other.entity || other.parent == self.entity;
        self.layer & other.mask != 0 && other.layer & self.mask != 0 && !is_related
    }

    /// Whether it is the same to the search for pairs, wherever it is.
    pub(crate) fn has_place_of(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.entity, it.parent, it.layer, it.mask, it.group, it.is_trigger, it.shape.extent());
        key(self) == key(other)
    }

    #[inline]
    pub(crate) fn leaf(&self, index: usize, path: Vec2) -> Leaf {
        Leaf {
            bounds: self.reach(path),
            center: self.shape.center,
            layers: self.layer,
            index: index as u32,
            group: self.group,
        }
    }

    #[inline]
    pub(crate) fn reach(&self, path: Vec2) -> Bounds {
        self.shape.bounds().swept(path)
    }

    /// A hash of all that a body which rests on it depends on, but for where it is.
    pub(crate) fn print(&self, more: &[f32]) -> u64 {
        let (Shape { half, radius, .. }, (restitution, friction)) = (self.shape, self.material.unwrap_or_default());
        let flags = u32::from(self.is_trigger) | u32::from(self.is_one_way) << 1 | u32::from(self.group != 0) << 2;
        let numbers = [half.x, half.y, radius, restitution, friction].into_iter().chain(more.iter().copied());
        let mut hasher = rustc_hash::FxHasher::default();
        numbers.map(f32::to_bits).chain([self.layer, self.mask, flags]).for_each(|bits| hasher.write_u32(bits));
        hasher.finish()
    }
}

#[inline]
pub(crate) fn limited(vector: Vec2, most: f32) -> Vec2 {
    if (vector.x.abs() <= most) & (vector.y.abs() <= most) {
        return vector;
    }
    std::hint::cold_path();
    if vector.is_finite() { vector.clamp(Vec2::splat(-most), Vec2::splat(most)) } else { Vec2::ZERO }
}

#[inline]
pub(crate) fn is_in_reach(point: Vec2) -> bool {
    (point.x.abs() <= MAX_COORDINATE) & (point.y.abs() <= MAX_COORDINATE)
}

/// Where an entity is in the world.
pub(crate) fn place_of(world: &World, entity: Entity) -> Option<Vec2> {
    let inherited =
        world.parent(entity).and_then(|_| world.get::<WorldTransform>(entity)).map(WorldTransform::position);
    inherited.or_else(|| world.get::<Position2D>(entity).copied().map(Vec2::from))
}

/// The columns of a batch that has `Position2D`.
pub(crate) struct Rows<'w> {
    pub(crate) entities: &'w [Entity],
    pub(crate) colliders: Option<&'w [Collider2D]>,
    pub(crate) bodies: Option<&'w [RigidBody2D]>,
    pub(crate) has_parents: bool,
    positions: &'w [Position2D],
    pub(crate) velocities: Option<&'w [Velocity2D]>,
    family: Option<(&'w [Parent], &'w [WorldTransform])>,
    world: &'w World,
    span: Span,
    /// That of the last parent, which the next row mostly shares.
    lineage: Cell<(Entity, Lineage)>,
}

impl<'w> Rows<'w> {
    pub(crate) fn of(world: &'w World, span @ Span { batch, .. }: Span) -> Self {
        Self {
            entities: world.batch_entities(batch),
            colliders: world.batch_values(batch),
            bodies: world.batch_values(batch),
            has_parents: world.batch_values::<Parent>(batch).is_some(),
            positions: world.batch_values(batch).unwrap_or_default(),
            velocities: world.batch_values(batch),
            family: world.batch_values(batch).zip(world.batch_values(batch)),
            world,
            span,
            lineage: Cell::default(),
        }
    }

    /// A row's parent, or none, and what lies above it.
    #[inline]
    pub(crate) fn lineage(&self, row: usize) -> (Entity, Lineage) {
        if let Some((parents, _)) = self.family
            && parents[row].parent != self.lineage.get().0
        {
            let parent = parents[row].parent;
            self.lineage.set((parent, Lineage::under(self.world, parent, self.span.blind)));
        }
        self.lineage.get()
    }

    #[inline]
    pub(crate) fn is_static(&self, row: usize) -> bool {
        self.colliders.is_some_and(|colliders| colliders[row].is_static)
    }

    /// One whose `Collider2D` is missing or unusable has no layer. The text says what is wrong with the entity.
    #[inline]
    pub(crate) fn read(&self, row: usize) -> (Option<Collider>, Option<&'static str>) {
        let position = self.family.map_or(self.positions[row].into(), |(_, transforms)| transforms[row].position());
        let (parent, lineage) = self.lineage(row);
        if lineage.is_foreign {
            return (
                None,
                Some("is left alone, since it is under another's entity and its mod may not read `Position2D`"),
            );
        }
        let Lineage { velocity: inherited, carrier, .. } =
            if self.is_static(row) { Lineage::default() } else { lineage };
        if !is_in_reach(position) {
            return (None, Some("is left alone, since its position is no number or is beyond 10,000,000"));
        }
        let material =
            |body: &RigidBody2D| (within(body.restitution, 0.0, 1.0, 0.0), within(body.friction, 0.0, 1e3, 0.0));
        let velocity = self.velocities.filter(|_| !self.is_static(row)).map_or(Vec2::ZERO, |all| all[row].into());
        let bare = Collider {
            entity: self.entities[row],
            shape: Shape::point(position),
            position,
            velocity: limited(velocity, MAX_SPEED) + if self.bodies.is_none() { inherited } else { Vec2::ZERO },
            inherited,
            carrier,
            group: self.span.group,
            parent,
            material: self.bodies.map(|bodies| material(&bodies[row])),
            ..Collider::default()
        };
        let Some(&Collider2D { size, radius, offset, layer, mask, shape, is_trigger, is_one_way, .. }) =
            self.colliders.map(|all| &all[row])
        else {
            return (Some(bare), None);
        };
        let (half, radius) = if shape == ColliderShape::Box { (size / 2.0, 0.0) } else { (Vec2::ZERO, radius) };
        let shape = Shape { center: position + offset, half, radius };
        if !(shape.extent().cmpgt(Vec2::ZERO).all() && is_in_reach(shape.extent()) && is_in_reach(offset)) {
            return (
                Some(bare),
                Some("meets nothing, since the size, radius or offset of its `Collider2D` is out of range"),
            );
        }
        match 1_u32.checked_shl(layer) {
            Some(layer) => (Some(Collider { shape, layer, mask, is_trigger, is_one_way, ..bare }), None),
            None => (
                Some(bare),
                Some("meets nothing, since its `Collider2D.layer` is a number from 0 to 31, and not a mask"),
            ),
        }
    }
}
