//! Machines, blend trees and cross-fades.

use super::{STEERED, Stage};
use crate::support::{assert_mentions, errors};
use caffeine::glam::{Affine3A, Quat};

#[test]
fn blended_clips_are_at_one_place_and_share_one_pace() {
    let mut stage = Stage::new(STEERED);
    stage.set("speed", 1.5);
    // Half way between 0.5 s and 0.25 s, a loop takes 22.5 ticks. Were the clips apart, the clock would be their mean.
    assert_eq!([1, 9, 9, 9].map(|ticks| stage.run(ticks).clock()), [[0, 150], [40, 150], [80, 150], [20, 150]]);
    assert_eq!(stage.heard(), "[move]LRL");
    stage.set("speed", 0.0);
    assert_eq!(stage.run(6).clock(), [30, 0], "a change of pace keeps the place");
    stage.set("speed", 2.0);
    stage.set("side", 1.0);
    assert_eq!(stage.run(6).clock(), [20, 100], "this point is twice as fast, and half a loop ahead");
    assert_eq!(stage.heard(), "R");
}

#[test]
fn a_machine_fades_to_a_clip_and_back_with_its_events() {
    let mut stage = Stage::new(STEERED);
    stage.run(1).set("jab", 1.0);
    assert_eq!((stage.run(15).heard(), stage.clock()[1]), ("[move]L[jab]hit".into(), 300));
    assert_eq!((stage.run(1).heard(), stage.clock()[1]), (".[move]L".into(), 275));
}

#[test]
fn what_is_meant_for_sprites_is_reported() {
    let machine = br#"{ "caffeine": "machine", "states": { "walk": { "events": [{ "frame": 1, "name": "step" }] } } }"#;
    Stage::with(STEERED, "", &[("gaits.json", machine)]).run(1);
    assert_mentions(&errors().concat(), &["the state `walk` of the machine", "those of a 3D model have `at`"]);
}

/// The most that any of these joints turns in one tick, in radians, while `steer` has its way.
pub(super) fn fastest_turn(stage: &mut Stage, ticks: usize, mut steer: impl FnMut(&mut Stage, usize)) -> f32 {
    let turns =
        |stage: &Stage| Vec::from_iter(stage.placed(0.0).iter().map(|node: &Affine3A| Quat::from_affine3a(node)));
    let (mut last, mut fastest) = (turns(stage), 0.0_f32);
    for tick in 0..ticks {
        steer(stage, tick);
        let before = std::mem::replace(&mut last, turns(stage.run(1)));
        fastest = before.iter().zip(&last).map(|(a, b)| a.angle_between(*b)).fold(fastest, f32::max);
    }
    fastest
}

/// A jump does not shrink when time is slowed down, and all smooth motion does.
pub(super) fn assert_smooth(open: impl Fn() -> Stage, most: f32) {
    let slow = || {
        let mut stage = open();
        stage.animator().speed = 0.05;
        stage.set("speed", 1.0);
        stage.run(1);
        stage
    };
    let sweep = fastest_turn(&mut slow(), 1500, |stage, tick| {
        stage.set("speed", (tick as f32 / 250.0).sin() * 1.5 + 1.0);
        stage.set("side", (tick as f32 / 100.0).cos());
    });
    assert!(sweep > 0.0 && sweep < most, "a sweep turns a joint by {sweep} in a tick");

    let states = |fade: f32| {
        let mut stage = slow();
        stage.set("speed", 2.0);
        stage.run(90).animator().fade = fade;
        // Each comes before the last has ended.
        fastest_turn(&mut stage, 600, |stage, tick| {
            let machine = stage.game.world_mut().get_mut::<caffeine::types::AnimationMachine>(stage.hero).unwrap();
            machine.state = ["jab", "move"][[0, 7, 60, 61, 62, 150, 400].partition_point(|&at| at <= tick) % 2].into();
        })
    };
    let (faded, cut) = (states(2.0), states(0.0));
    assert!(faded < most && cut > 5.0 * most, "interrupted fades turn a joint by {faded} in a tick, and cuts by {cut}");
}

#[test]
fn no_joint_jumps_in_a_sweep_or_an_interrupted_cross_fade() {
    assert_smooth(|| Stage::new(STEERED), 0.04);
}

#[test]
fn a_point_out_of_sync_keeps_its_own_pace_and_has_no_events() {
    let machine = crate::support::GAITS.replace(r#""clip": "idle""#, r#""clip": "idle", "sync": false"#);
    let mut stage = Stage::with(STEERED, "", &[("gaits.json", machine.as_bytes())]);
    assert_eq!((stage.run(67).clock(), stage.heard()), ([10, 0], "[move]".into()));
    // In 12 ticks `idle` goes on to 0.3, and `walk` at its full pace from 0.1 to 0.5.
    stage.set("speed", 0.25);
    assert_eq!((stage.run(12).clock(), stage.heard()), ([35, 25], "R".into()));
}
