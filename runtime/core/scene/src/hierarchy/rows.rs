//! The columns that decide where entities are, and telling what has changed in them.

use super::{LocalTransform, Placement, WorldTransform};
use crate::{BoneAttachment, Position2D, Rotation2D, Scale2D, Transform3D};
use caffeine_ecs::{Batch, Parent, World};
use caffeine_schema::Entity;
use glam::Affine3A;

/// The columns of one batch.
pub(super) struct Rows<'a> {
    pub(super) entities: &'a [Entity],
    pub(super) stored: &'a [WorldTransform],
    pub(super) parents: Option<&'a [Parent]>,
    positions: Option<&'a [Position2D]>,
    rotations: Option<&'a [Rotation2D]>,
    scales: Option<&'a [Scale2D]>,
    spaces: Option<&'a [Transform3D]>,
    bones: Option<&'a [BoneAttachment]>,
}

impl<'a> Rows<'a> {
    pub(super) fn of(world: &'a World, batch: Batch) -> Self {
        Self {
            entities: world.batch_entities(batch),
            stored: world.batch_values(batch).unwrap_or_default(),
            parents: world.batch_values(batch),
            positions: world.batch_values(batch),
            rotations: world.batch_values(batch),
            scales: world.batch_values(batch),
            spaces: world.batch_values(batch),
            bones: world.batch_values(batch),
        }
    }

    #[inline]
    pub(super) fn local(&self, row: usize) -> LocalTransform {
        let (position, rotation) = (at(self.positions, row), at(self.rotations, row));
        LocalTransform { position, rotation, scale: at(self.scales, row) }
    }

    pub(super) fn is_3d(&self) -> bool {
        self.spaces.is_some() || (self.bones.is_some() && self.parents.is_some())
    }

    /// Nothing if its own components keep to the plane.
    #[inline]
    pub(super) fn local_3d(&self, row: usize) -> Option<Affine3A> {
        let (space, bone) = (self.spaces.map(|all| &all[row]), self.parents.and(self.bones).map(|all| &all[row]));
        self.is_3d().then(|| Placement::local(self.local(row), space, bone).in_space())
    }
}

/// Gives the rows of `SIZE` bytes in which two columns differ.
#[inline]
pub(super) fn differing<const SIZE: usize>(now: &[u8], before: &[u8], found: impl FnMut(usize)) {
    let pairs = now.as_chunks::<SIZE>().0.iter().zip(before.as_chunks::<SIZE>().0).enumerate();
    pairs.filter(|(_, (now, before))| now != before).map(|(row, _)| row).for_each(found);
}

#[inline]
pub(super) fn at<T: Copy + Default>(column: Option<&[T]>, row: usize) -> T {
    column.map_or_else(T::default, |column| column[row])
}

/// Comparing bits keeps a NaN from counting as a change for ever, and tells 0 from -0 as the world's hash does.
#[inline]
pub(super) fn bits(LocalTransform { position, rotation, scale }: LocalTransform) -> [u32; 5] {
    [position.x, position.y, rotation.angle, scale.x, scale.y].map(f32::to_bits)
}

#[inline]
pub(super) fn is_same(one: WorldTransform, other: WorldTransform) -> bool {
    let bits = |transform: WorldTransform| transform.matrix.map(|column| column.to_array().map(f32::to_bits));
    bits(one) == bits(other)
}
