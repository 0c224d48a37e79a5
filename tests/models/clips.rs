//! One clip at a time.

use super::Stage;
use crate::support::{assert_mentions, errors};
use caffeine::glam::Vec3;
use caffeine::types::{BoneAttachment, MorphWeights, Playback, SkeletalAnimator, WorldTransform};
use caffeine_graphics::model::Poses;

#[test]
fn a_clip_loops_ends_or_turns_at_any_speed() {
    for (settings, expected, events) in [
        (r#""clip": "walk""#, [[0, 100], [80, 100], [60, 100]], ""),
        (r#""clip": "1", "time": 0.25, "speed": 0.5"#, [[50, 100], [90, 100], [30, 100]], ""),
        (r#""clip": "walk", "playback": "once""#, [[0, 100], [80, 100], [100, 100]], "."),
        (r#""clip": "walk", "playback": "once", "speed": -1"#, [[100, 100], [20, 100], [0, 100]], "."),
        (r#""clip": "walk", "playback": "ping_pong""#, [[0, 100], [80, 100], [40, 100]], ""),
        (r#""paused": true, "time": 0.5"#, [[50, 0]; 3], ""),
    ] {
        let mut stage = Stage::new(&format!(r#""SkeletalAnimator": {{ {settings} }}"#));
        assert_eq!(stage.clock(), expected[0], "{settings} is posed before its first tick");
        assert_eq!([1, 24, 24].map(|ticks| stage.run(ticks).clock()), expected, "{settings}");
        assert_eq!((&*stage.heard(), stage.animator().finished), (events, !events.is_empty()), "{settings}");
    }
}

#[test]
fn both_clips_play_on_under_a_cross_fade() {
    let mut stage = Stage::new(r#""SkeletalAnimator": { "fade": 0.5 }"#);
    stage.run(31).animator().clip = "walk".into();
    // `idle` has then come 45/60 of its way, and `walk` 14/30.
    assert_eq!([15, 15].map(|ticks| stage.run(ticks).clock()), [[61, 50], [97, 100]]);
    assert_eq!(stage.animator().leaving, Default::default());
}

#[test]
fn a_picture_lies_between_two_ticks_but_not_across_a_cut() {
    let mut stage = Stage::new(r#""SkeletalAnimator": { "clip": "run", "fade": 0 }"#);
    let hand = |stage: &Stage, lag| stage.placed(lag)[2].translation;
    let before = hand(stage.run(1), 0.0);
    let [now, between, then] = [0.0, 0.5, 1.0].map(|lag| hand(stage.run(usize::from(lag == 0.0)), lag));
    assert!(then.abs_diff_eq(before, 1e-6) && now.distance(before) > 0.2);
    assert!(between.abs_diff_eq((before + now).normalize(), 1e-5), "the arm keeps its length");
    stage.animator().clip = "jab".into();
    assert!(hand(stage.run(1), 0.9).abs_diff_eq(Vec3::NEG_X.into(), 1e-5));
}

#[test]
fn a_child_follows_its_bone_in_the_same_tick() {
    let sword = r#", { "name": "Sword", "parent": "Hero", "components": {
        "BoneAttachment": { "bone": "hand" }, "Transform3D": { "position": [0, 2, 0] } } }"#;
    let mut stage = Stage::with(r#""SkeletalAnimator": { "clip": "run" }"#, sword, &[]);
    let sword = stage.game.world().find("Sword").unwrap();
    let at = |stage: &Stage| stage.game.world().get::<WorldTransform>(sword).unwrap().to_affine_3d().translation;
    for _ in 0..10 {
        assert!(at(&stage).abs_diff_eq(stage.placed(0.0)[2].translation * 3.0, 1e-5));
        stage.run(1);
    }
    stage.game.world_mut().remove::<SkeletalAnimator>(stage.hero);
    assert_eq!(at(stage.run(1)), Vec3::new(0.0, 3.0, 0.0).into());
    stage.game.world_mut().get_mut::<BoneAttachment>(sword).unwrap().bone = "hnad".into();
    assert_eq!(at(stage.run(2)), Vec3::new(0.0, 2.0, 0.0).into());
    assert_eq!(errors().len(), 1);
}

#[test]
fn morph_weights_need_no_animator() {
    let mut stage =
        Stage::new(r#""MorphWeights": { "weights": [{ "name": "puff", "value": 0.25 }, { "name": "puf" }] }"#);
    let weights = |stage: &mut Stage| {
        Vec::from_iter(
            stage.game.world_mut().host_mut::<Poses>().all_mut().iter().flat_map(|it| it.now.weights.clone()),
        )
    };
    assert_eq!(weights(stage.run(2)), [0.25]);
    assert_mentions(&errors().concat(), &["rig.caf has no morph target `puf`; did you mean `puff`?"]);
    stage.game.world_mut().remove::<MorphWeights>(stage.hero);
    assert!(weights(stage.run(1)).is_empty());
}

#[test]
fn an_unknown_clip_rests_and_is_named_once() {
    let mut stage = Stage::new(r#""SkeletalAnimator": { "clip": "wakl" }"#);
    assert_eq!(stage.run(5).clock(), [0, -100]);
    let errors = errors();
    assert!(
        errors.len() == 1 && errors[0].contains("rig.caf has clips 0-3, and none is `wakl`; did you mean `walk`?"),
        "{errors:?}"
    );
}

#[test]
fn no_numbers_spoil_the_pose() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, -1.0, 0.0, 0.3];
    let (mut stage, mut random) = (Stage::new(super::STEERED), fastrand::Rng::with_seed(1));
    for round in 0..3000 {
        let [a, b] = [(); 2].map(|()| random.choice(odd).unwrap());
        let animator = stage.animator();
        match random.u8(..10) {
            0 => (animator.speed, animator.fade) = (a, b),
            1 => (animator.time, animator.length) = (f64::from(a) * 1e200, b),
            2 => (animator.leaving.share, animator.leaving.seconds) = (a, b),
            3 => (animator.leaving.passes, animator.leaving.held) = (a.into(), random.bool()),
            4 => animator.playback = random.choice([Playback::Default, Playback::Once, Playback::PingPong]).unwrap(),
            5 => animator.started = false,
            _ => stage.set(random.choice(["speed", "side", "jab"]).unwrap(), a),
        }
        assert!(stage.run(1).placed(0.5).iter().all(|node| node.is_finite()), "round {round}: {:?}", stage.animator());
    }
}
