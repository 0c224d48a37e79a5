//! The bones and morph targets of 3D models. Every node of a model counts as a bone, and one that is still loading has none.
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! # let (hero, sword): (Entity, Model3D) = unimplemented!();
//! spawn((Parent::of(hero), BoneAttachment::to("hand.R"), Transform3D::default(), sword));
//! let foot = models::bone_in_world(hero, "foot.L").map(|foot| foot.position_3d());
//! ```

use crate::bindings::models;
use crate::{
    Asset, BoneAttachment, Entity, EntityExt, Hierarchy, Model3D, MorphWeight, MorphWeights, Text, WorldTransform,
};
use glam::{Mat4, Vec3};

/// A node of a model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bone {
    /// It may be empty.
    pub name: String,
    /// An earlier bone's number.
    pub parent: Option<u32>,
}

/// The skeleton. A bone's number is its place in this list.
pub fn bones(model: Asset) -> Vec<Bone> {
    models::bones(model.to_bits()).into_iter().map(|(name, parent)| Bone { name, parent }).collect()
}

/// The number of the first bone of this name.
pub fn find_bone(model: Asset, name: &str) -> Option<u32> {
    models::find_bone(model.to_bits(), name)
}

/// From a bone's space to the entity's, as it was last posed.
pub fn bone_transform(entity: Entity, bone: u32) -> Result<Mat4, String> {
    models::bone_transform(entity.to_bits(), bone).map(|numbers| Mat4::from_cols_slice(&numbers))
}

/// Where a bone of the entity's model is in the world, if the model has loaded and has it.
///
/// # Panics
/// Where [`Hierarchy::world_transform`] does.
#[track_caller]
pub fn bone_in_world(entity: Entity, name: &str) -> Option<WorldTransform> {
    let bone = bone_transform(entity, find_bone(entity.get::<Model3D>()?.model, name)?).ok()?;
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = entity.world_transform().to_mat4() * bone;
    Some(WorldTransform { matrix: [x_axis, y_axis, z_axis, w_axis] })
}

/// The least and the greatest corner of a box that holds the model at rest.
pub fn bounds(model: Asset) -> Option<(Vec3, Vec3)> {
    let numbers = models::bounds(model.to_bits());
    numbers.split_first_chunk().map(|(&min, max)| (Vec3::from_array(min), Vec3::from_slice(max)))
}

/// The names that [`MorphWeights::set`] takes.
pub fn morph_targets(model: Asset) -> Vec<String> {
    models::morph_targets(model.to_bits())
}

impl BoneAttachment {
    /// Follows the bone of this name in the parent's model.
    pub fn to(bone: &str) -> Self {
        Self { bone: bone.into(), ..Self::default() }
    }
}

impl MorphWeights {
    /// Sets a target's weight.
    ///
    /// # Panics
    /// If this makes more than 16.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: f32) {
        let name = Text::from(name);
        match self.weights.iter_mut().find(|weight| weight.name == name) {
            Some(weight) => weight.value = value,
            None => {
                let pushed = self.weights.push(MorphWeight { name, value });
                assert!(pushed.is_ok(), "`{name}` is one morph target more than an entity can set");
            }
        }
    }

    /// Leaves a target to the clips again.
    pub fn unset(&mut self, name: &str) {
        let name = Text::from(name);
        self.weights.retain(|weight| weight.name != name);
    }
}
