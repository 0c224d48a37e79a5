//! The clips, as poses at even steps, and the gestures that they share.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, vec3};

use crate::gaits::{RUN, WALK};
use crate::mesh::smoothstep;
use crate::skeleton::{CHEST, HEAD, HIPS, LEFT, Pose, RIGHT, SCARF, SPINE, Side, rest};

pub(crate) struct Clip {
    pub(crate) name: &'static str,
    pub(crate) seconds: f32,
    /// From the start to the very end.
    pub(crate) poses: Vec<Pose>,
}

pub(crate) fn all() -> [Clip; 4] {
    [
        // A blend lasts the mean of its clips, so a long idle would make a slow walk crawl.
        sample("idle", 1.6, 16, idle),
        sample("walk", WALK.seconds, 40, |phase| WALK.pose(phase)),
        sample("run", RUN.seconds, 48, |phase| RUN.pose(phase)),
        sample("wave", 1.6, 40, wave),
    ]
}

fn sample(name: &'static str, seconds: f32, steps: u16, pose: impl Fn(f32) -> Pose) -> Clip {
    Clip { name, seconds, poses: (0..=steps).map(|step| pose(f32::from(step) / f32::from(steps))).collect() }
}

fn idle(phase: f32) -> Pose {
    let breath = |late: f32| (TAU * (phase - late)).sin();
    let mut pose = Pose::with_hips_at(vec3(0.0, 0.628 + 0.005 * breath(0.0), 0.0));
    pose[CHEST] = turn(-0.025 * breath(0.05), 0.0, 0.0);
    pose[HEAD] = turn(0.02 * breath(0.2), 0.0, 0.0);
    pose[SCARF] = turn(0.2, 0.0, 0.05 * breath(0.3));
    flop(&mut pose, 0.04 * breath(0.25), 0.15 + 0.08 * breath(0.35));
    swing(&mut pose, RIGHT, 0.03 * breath(0.15), 0.25);
    carry(&mut pose, 0.25 + 0.03 * breath(0.15), 0.05 * breath(0.35));
    stand(&mut pose);
    pose
}

/// It starts and ends as `idle` starts.
fn wave(share: f32) -> Pose {
    let raised = smoothstep(0.0, 0.2, share) * smoothstep(1.0, 0.78, share);
    let wag = |late: f32| (4.0 * TAU * (share - late)).sin();
    let mut pose = idle(0.0);
    pose.smile = raised;
    pose.hips += vec3(0.025, -0.006 + 0.005 * wag(0.0), 0.0) * raised;
    let gestures = [
        (HIPS, turn(0.0, 0.0, -0.03)),
        (SPINE, turn(-0.03, 0.0, -0.07)),
        (CHEST, turn(-0.04, 0.1, -0.08 + 0.02 * wag(0.0))),
        (HEAD, turn(-0.06, -0.1, -0.12 + 0.03 * wag(0.03))),
        (RIGHT.arm, turn(0.0, 0.35, -1.85 + 0.12 * wag(0.0))),
        (RIGHT.forearm, turn(0.0, 0.0, -0.65 + 0.5 * wag(0.03))),
        (RIGHT.ear_tip, turn(1.1, 0.0, 0.15 * wag(0.06))),
    ];
    for (joint, gesture) in gestures {
        pose[joint] = pose[joint].slerp(gesture, raised);
    }
    carry(&mut pose, 0.22, 0.12 * raised * wag(0.06) - 0.04);
    stand(&mut pose);
    pose
}

fn stand(pose: &mut Pose) {
    for side in [LEFT, RIGHT] {
        pose.reach(side, rest(side.foot), Quat::IDENTITY);
    }
}

/// About x, which tips what is above a joint forwards; about y, to the left; and about z, which tips it to the right.
pub(crate) fn turn(pitch: f32, yaw: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

/// Tips both ears forwards, at their roots and half way up.
pub(crate) fn flop(pose: &mut Pose, root: f32, tip: f32) {
    for side in [LEFT, RIGHT] {
        pose[side.ear] = turn(root, 0.0, -0.2 * side.sign);
        pose[side.ear_tip] = turn(tip, 0.0, -0.12 * side.sign);
    }
}

/// Swings an arm forwards, clear of the tunic, and bends its elbow.
pub(crate) fn swing(pose: &mut Pose, side: Side, forwards: f32, bend: f32) {
    pose[side.arm] = turn(-forwards, 0.0, 0.36 * side.sign);
    pose[side.forearm] = turn(-bend, 0.0, 0.0);
}

/// Holds the left hand out. It stays upright but for `trailing`, so what is attached to it hangs and swings.
pub(crate) fn carry(pose: &mut Pose, forwards: f32, trailing: f32) {
    pose[LEFT.arm] = turn(-forwards, 0.35, 0.45);
    pose[LEFT.forearm] = turn(-1.35, 0.0, 0.0);
    pose.orient(LEFT.hand, turn(trailing, 0.0, 0.0));
}
