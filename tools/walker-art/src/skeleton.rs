//! The joints, and poses of them. At rest no joint is turned, and every limb is upright.

use std::ops::{Index, IndexMut};

use glam::{Affine3A, Quat, Vec3, vec3};

/// A place in [`JOINTS`].
pub(crate) type Joint = usize;

pub(crate) const HIPS: Joint = 0;
pub(crate) const SPINE: Joint = 1;
pub(crate) const CHEST: Joint = 2;
pub(crate) const HEAD: Joint = 3;
pub(crate) const SCARF: Joint = 4;

/// The joints that there are two of.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    /// The sign of x.
    pub(crate) sign: f32,
    pub(crate) ear: Joint,
    pub(crate) ear_tip: Joint,
    pub(crate) arm: Joint,
    pub(crate) forearm: Joint,
    pub(crate) hand: Joint,
    pub(crate) thigh: Joint,
    pub(crate) shin: Joint,
    pub(crate) foot: Joint,
}

pub(crate) const LEFT: Side =
    Side { sign: 1.0, ear: 5, ear_tip: 6, arm: 7, forearm: 8, hand: 9, thigh: 10, shin: 11, foot: 12 };
pub(crate) const RIGHT: Side =
    Side { sign: -1.0, ear: 13, ear_tip: 14, arm: 15, forearm: 16, hand: 17, thigh: 18, shin: 19, foot: 20 };

/// Each with its name, its parent, and where it rests in the model.
pub(crate) const JOINTS: [(&str, Option<Joint>, Vec3); 21] = [
    ("hips", None, vec3(0.0, 0.64, 0.0)),
    ("spine", Some(HIPS), vec3(0.0, 0.73, 0.0)),
    ("chest", Some(SPINE), vec3(0.0, 0.84, 0.0)),
    ("head", Some(CHEST), vec3(0.0, 1.0, 0.0)),
    ("scarf", Some(CHEST), vec3(0.04, 0.97, -0.13)),
    ("ear.L", Some(HEAD), vec3(0.095, 1.33, -0.01)),
    ("ear_tip.L", Some(LEFT.ear), vec3(0.095, 1.53, -0.01)),
    ("arm.L", Some(CHEST), vec3(0.17, 0.91, 0.0)),
    ("forearm.L", Some(LEFT.arm), vec3(0.17, 0.74, 0.0)),
    ("hand.L", Some(LEFT.forearm), vec3(0.17, 0.56, 0.0)),
    ("thigh.L", Some(HIPS), vec3(0.085, 0.61, 0.0)),
    ("shin.L", Some(LEFT.thigh), vec3(0.085, 0.34, 0.0)),
    ("foot.L", Some(LEFT.shin), vec3(0.085, 0.08, 0.0)),
    ("ear.R", Some(HEAD), vec3(-0.095, 1.33, -0.01)),
    ("ear_tip.R", Some(RIGHT.ear), vec3(-0.095, 1.53, -0.01)),
    ("arm.R", Some(CHEST), vec3(-0.17, 0.91, 0.0)),
    ("forearm.R", Some(RIGHT.arm), vec3(-0.17, 0.74, 0.0)),
    ("hand.R", Some(RIGHT.forearm), vec3(-0.17, 0.56, 0.0)),
    ("thigh.R", Some(HIPS), vec3(-0.085, 0.61, 0.0)),
    ("shin.R", Some(RIGHT.thigh), vec3(-0.085, 0.34, 0.0)),
    ("foot.R", Some(RIGHT.shin), vec3(-0.085, 0.08, 0.0)),
];

/// The ends of a sole, along z from its ankle.
pub(crate) const HEEL: f32 = -0.07;
pub(crate) const TOE: f32 = 0.15;

pub(crate) fn rest(joint: Joint) -> Vec3 {
    JOINTS[joint].2
}

/// Where it rests in its parent.
pub(crate) fn offset(joint: Joint) -> Vec3 {
    rest(joint) - JOINTS[joint].1.map_or(Vec3::ZERO, rest)
}

/// Indexing gives a joint's rotation in its parent.
#[derive(Clone)]
pub(crate) struct Pose {
    /// The one joint that also moves.
    pub(crate) hips: Vec3,
    /// The weight of that morph target.
    pub(crate) smile: f32,
    rotations: [Quat; JOINTS.len()],
}

impl Pose {
    pub(crate) fn with_hips_at(hips: Vec3) -> Self {
        Self { hips, smile: 0.0, rotations: [Quat::IDENTITY; JOINTS.len()] }
    }

    /// From a joint's space to the model's.
    pub(crate) fn placed(&self, joint: Joint) -> Affine3A {
        match JOINTS[joint].1 {
            Some(parent) => self.placed(parent) * Affine3A::from_rotation_translation(self[joint], offset(joint)),
            None => Affine3A::from_rotation_translation(self[joint], self.hips),
        }
    }

    /// Gives a joint a rotation in the model, however its parents are turned.
    pub(crate) fn orient(&mut self, joint: Joint, rotation: Quat) {
        let parent = JOINTS[joint].1.map_or(Quat::IDENTITY, |parent| Quat::from_affine3a(&self.placed(parent)));
        self[joint] = (parent.inverse() * rotation).normalize();
    }

    /// Bends a leg, knee forwards, so that its ankle is at a point of the model or as near as it reaches.
    pub(crate) fn reach(&mut self, side: Side, ankle: Vec3, foot: Quat) {
        let (thigh, shin) = (offset(side.shin).length(), offset(side.foot).length());
        let way = ankle - Vec3::from(self.placed(side.thigh).translation);
        let span = way.length().min(0.998 * (thigh + shin));
        // The law of cosines: how far each bone leans from the line between hip and ankle.
        let lean = |near: f32, far: f32| ((near * near + span * span - far * far) / (2.0 * near * span)).acos();
        let straight = Quat::from_rotation_arc(Vec3::NEG_Y, way.normalize());
        self.orient(side.thigh, straight * Quat::from_rotation_x(-lean(thigh, shin)));
        self.orient(side.shin, straight * Quat::from_rotation_x(lean(shin, thigh)));
        self.orient(side.foot, foot);
    }
}

impl Index<Joint> for Pose {
    type Output = Quat;

    fn index(&self, joint: Joint) -> &Quat {
        &self.rotations[joint]
    }
}

impl IndexMut<Joint> for Pose {
    fn index_mut(&mut self, joint: Joint) -> &mut Quat {
        &mut self.rotations[joint]
    }
}
