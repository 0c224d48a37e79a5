//! Walking and running. The feet are given paths and the legs are solved from those, so a foot on the ground moves
//! back at exactly the gait's speed.
//!
//! A phase counts cycles of two steps. At 0 the left foot is in the middle of its stance, in every gait. The run's short
//! stance then lies within the walk's, and in a mix of the two a foot is either planted in both or off the ground.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Quat, Vec3, vec3};

use crate::clips::{carry, flop, swing, turn};
use crate::mesh::smoothstep;
use crate::skeleton::{CHEST, HEAD, HEEL, HIPS, LEFT, Pose, RIGHT, SCARF, SPINE, Side, TOE, rest};

pub(crate) struct Gait {
    /// Metres a second. `guests/walkers/src/gait.rs` has this and `seconds` too.
    pub(crate) speed: f32,
    /// Of a cycle.
    pub(crate) seconds: f32,
    /// The share of a cycle that a foot is down.
    pub(crate) stance: f32,
    /// How far behind the hips the middle of that lies.
    trail: f32,
    /// How high a foot swings.
    lift: f32,
    /// How far a foot is tipped forwards as it lands and as it leaves.
    roll: [f32; 2],
    /// The hips' height over a planted foot, and between two steps.
    hips: [f32; 2],
    lean: f32,
    /// How far the free arm swings either way, and how far its elbow is bent.
    arm: [f32; 2],
    /// How far the wind lays back the ears and lifts the scarf.
    wind: f32,
}

pub(crate) const WALK: Gait = Gait {
    speed: 1.1,
    seconds: 0.8,
    stance: 0.56,
    trail: 0.03,
    lift: 0.06,
    roll: [-0.3, 0.6],
    hips: [0.628, 0.595],
    lean: 0.06,
    arm: [0.55, 0.4],
    wind: 0.12,
};

pub(crate) const RUN: Gait = Gait {
    speed: 3.6,
    seconds: 0.55,
    stance: 0.26,
    trail: 0.07,
    lift: 0.22,
    roll: [-0.1, 0.8],
    hips: [0.555, 0.615],
    lean: 0.3,
    arm: [0.9, 1.4],
    wind: 0.75,
};

impl Gait {
    pub(crate) fn pose(&self, phase: f32) -> Pose {
        // `sway` is 1 over the left foot, and `stride` is 1 with the right foot ahead.
        let (stride, sway) = (TAU * phase).sin_cos();
        let bounce = |late: f32| (2.0 * TAU * (phase - late)).cos();
        let height = self.hips[1].lerp(self.hips[0], 0.5 + 0.5 * bounce(0.0));
        let mut pose = Pose::with_hips_at(vec3(0.014 * sway, height, 0.0));

        let twist = 0.22 * self.arm[0] * stride;
        pose[HIPS] = turn(0.4 * self.lean, twist, 0.035 * sway);
        pose[SPINE] = turn(0.4 * self.lean, -twist, -0.03 * sway);
        pose[CHEST] = turn(0.2 * self.lean + 0.02 * bounce(0.05), -1.2 * twist, -0.03 * sway);
        pose.orient(HEAD, turn(0.3 * self.lean + 0.025 * bounce(0.1), -0.2 * twist, -0.03 * sway));

        let flutter = 0.08 + 0.16 * self.wind;
        flop(&mut pose, -self.wind + flutter * bounce(0.12), -0.3 * self.wind + 1.6 * flutter * bounce(0.22));
        pose[SCARF] = turn(0.2 + 1.2 * self.wind + flutter * bounce(0.2), 0.0, 0.25 * stride);
        swing(&mut pose, RIGHT, -self.arm[0] * stride - 0.15 * self.arm[1], self.arm[1] * (1.0 - 0.25 * stride));
        carry(&mut pose, 0.3 + self.lean + 0.25 * self.arm[0] * stride, 0.5 * self.wind + 1.4 * flutter * sway);

        self.step(&mut pose, LEFT, phase);
        self.step(&mut pose, RIGHT, phase + 0.5);
        pose
    }

    fn step(&self, pose: &mut Pose, side: Side, phase: f32) {
        let since_landing = (phase + self.stance / 2.0).rem_euclid(1.0);
        let (ahead, lift, tip) = if since_landing < self.stance {
            self.planted(since_landing / self.stance)
        } else {
            self.swinging((since_landing - self.stance) / (1.0 - self.stance))
        };
        // A foot rolls about its heel or its toe, which stays where the flat foot would have it.
        let (flat, roll) = (rest(side.foot), Quat::from_rotation_x(tip));
        let pivot = vec3(flat.x, 0.0, if tip > 0.0 { TOE } else { HEEL });
        let ankle = pivot + roll * (flat - pivot) + Vec3::Y * lift + Vec3::Z * (ahead - self.trail);
        pose.reach(side, ankle, roll);
    }

    /// The metres that the ground moves by in a share of the cycle.
    fn ground(&self, share: f32) -> f32 {
        self.speed * self.seconds * share
    }

    /// How far ahead, how high and how tipped a foot is, at a share of its stance.
    fn planted(&self, share: f32) -> (f32, f32, f32) {
        let tip = self.roll[0] * smoothstep(0.25, 0.0, share) + self.roll[1] * smoothstep(0.6, 1.15, share);
        (self.ground(self.stance) * (0.5 - share), 0.0, tip)
    }

    /// The same at a share of its swing. It leaves and lands at the speed of the ground.
    fn swinging(&self, share: f32) -> (f32, f32, f32) {
        let ((behind, _, leaving), (_, _, landing)) = (self.planted(1.0), self.planted(0.0));
        let drift = self.ground(1.0 - self.stance) * share * (1.0 - share) * (1.0 - 2.0 * share).powi(3);
        let ahead = behind.lerp(-behind, smoothstep(0.0, 1.0, share)) - drift;
        let arc = (PI * share).sin();
        let tip = leaving.lerp(landing, smoothstep(0.2, 0.95, share)) + 3.0 * self.lift * arc * (1.0 - share);
        (ahead, self.lift * arc * (1.3 - 0.6 * share), tip)
    }
}
