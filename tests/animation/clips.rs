//! An `Animator` by itself.

use super::Stage;
use crate::support::{Lab, Outcome, Project, assert_mentions, caffeine, errors, read_json};
use caffeine::types::{Animator, Sprite, SpriteFrame};
use serde_json::{Value, json};
use std::path::PathBuf;

fn playing(fields: &str) -> Stage {
    Stage::new(&format!(r#""Animator": {{ "sheet": "hero.json", {fields} }}"#))
}

#[test]
fn each_frame_has_its_ticks_and_each_event_comes_once() {
    for (fields, expected) in [
        (r#""clip": "walk""#, "2a 2 3b 3 4c 4 2a 2 3b"),
        (r#""clip": "walk", "speed": -1"#, "4c 4 3b 3 2a 2 4c 4 3b"),
        (r#""clip": "walk", "playback": "ping_pong""#, "2a 2 3b 3 4c 4 3b 3 2a"),
        (r#""clip": "walk", "speed": 0"#, "2a 2 2"),
        (r#""clip": "walk", "speed": 8"#, "2a 3bcab 4cabc"),
        (r#""clip": "walk", "speed": -8, "playback": "ping_pong""#, "3b 3cbab 3cbab"),
        (r#""clip": "walk", "time": 0.05, "fps": 20"#, "3b 3 3 4c"),
        (r#""clip": "jab""#, "5 5 6 6 7hit 7 7. 7 7"),
        (r#""clip": "jab", "speed": -1"#, "7hit 7 6 6 5 5 5. 5"),
        (r#""clip": "jab", "speed": 1e30"#, "5 7hit. 7"),
        (r#""clip": "6-4", "playback": "once""#, "6 6 5 5 4 4 4."),
    ] {
        assert_eq!(playing(fields).run(expected.split(' ').count()), expected, "{fields}");
    }
    let grid = r#""Animator": { "sheet": "hero.png", "fps": 60, "clip": "5-7" }"#;
    assert_eq!(Stage::new(grid).run(4), "5 6 7 5");
    assert_eq!(errors(), [""; 0]);
}

#[test]
fn it_pauses_turns_round_and_changes_clips() {
    let mut stage = playing(r#""clip": "jab""#);
    assert_eq!(stage.run(3), "5 5 6");
    stage.animator().paused = true;
    assert_eq!(stage.run(3), "6 6 6");
    stage.animator().paused = false;
    assert_eq!(stage.run(5), "6 7hit 7 7. 7");
    stage.animator().speed = -2.0;
    assert_eq!(stage.run(5), "7 6 5 5. 5");
    (stage.animator().speed, stage.animator().clip) = (1.0, "walk".into());
    assert_eq!(stage.run(2), "2a 2");
    stage.game.set_time_scale(0.0).unwrap();
    assert_eq!(stage.run(2), "2 2");
    stage.animator().real_time = true;
    assert_eq!(stage.run(2), "3b 3");
    stage.game.world_mut().remove::<Animator>(stage.hero);
    assert_eq!((stage.run(3), stage.game.world().has::<SpriteFrame>(stage.hero)), ("3 3 3".into(), false));
}

#[test]
fn a_save_on_any_tick_neither_repeats_nor_loses_an_event() {
    let fields = r#""clip": "walk", "speed": -1.7, "playback": "ping_pong""#;
    let (expected, mut stage) = (playing(fields).run(20), playing(fields));
    let tick = |_| {
        let saved = stage.game.save_to_memory();
        stage.game.load_from_memory(&saved).unwrap();
        stage.heard = super::listen(&mut stage.game);
        stage.run(1)
    };
    assert_eq!((0..20).map(tick).collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn odd_numbers_neither_hang_nor_stay() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, -1.0, 0.0, 1.0];
    let (mut random, mut stage) = (fastrand::Rng::with_seed(2), playing(r#""clip": "walk""#));
    let sheets = ["hero.json", "hero.png"].map(|file| stage.game.assets().load_now(file).unwrap());
    for _ in 0..500 {
        let [speed, fps, fade, time, side] = [(); 5].map(|()| random.choice(odd).unwrap());
        let (sheet, clip) = (sheets[random.usize(..2)], ["walk", "jab", "", "3-1"][random.usize(..4)].into());
        let (time, frame_size, frame) = (time.into(), [side, 4.0].into(), u32::MAX);
        *stage.animator() = Animator { sheet, clip, speed, fps, fade, time, frame_size, frame, ..*stage.animator() };
        assert!(stage.run(1).len() < 80);
        let picture = *stage.game.world().get::<SpriteFrame>(stage.hero).unwrap();
        assert!(picture.size.min_element() >= 1.0 && (0.0..=1.0).contains(&picture.fading), "{picture:?}");
        assert!(stage.animator().time.is_finite());
    }
}

#[test]
fn mistakes_are_logged_once() {
    assert_eq!(playing(r#""clip": "wlak""#).run(3), "0 0 0");
    let [error] = &errors()[..] else { panic!() };
    assert_mentions(error, &["hero.json has frames 0-7, and no clip `wlak`; did you mean `walk`?"]);
    Stage::new(r#""Animator": { "sheet": "m.json" }"#).run(3);
    let [error] = &errors()[..] else { panic!() };
    assert_mentions(error, &["m.json: this file loads as machine, and cannot be used as a sheet or an image"]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn every_sheet_of_the_corpus_has_its_frames_tags_and_image() {
    let corpus = PathBuf::from(std::env::var_os("CAFFEINE_CORPUS").unwrap());
    let expected = read_json(&corpus.join("expected.json"));
    let sheets: Vec<_> = expected.as_object().unwrap().iter().filter(|(_, facts)| facts["tags"].is_array()).collect();
    assert!(sheets.len() >= 4);
    for (file, expected) in sheets {
        let text = Outcome::of(caffeine().args(["inspect", "--json"]).arg(corpus.join(file))).succeeded();
        let found: Value = serde_json::from_str(&text).unwrap();
        assert_eq!((&found["frames"], &found["tags"]), (&expected["frames"], &expected["tags"]), "{file}");
        assert!(found["image"].is_string(), "{file}");
    }
}

#[test]
fn the_events_of_cels_come_in_a_range_of_frames_too() {
    let frames = (0..8).map(|at| json!({ "frame": { "x": 4 * at, "y": 0, "w": 4, "h": 4 }, "duration": 100 }));
    let meta = json!({ "image": "hero.png", "layers": [{ "cels": [{ "frame": 1, "data": "a" }, { "frame": 5, "data": "b" }] }] });
    let sheet = json!({ "frames": Value::from_iter(frames), "meta": meta }).to_string();
    for (clip, expected) in [("4-6", "4 5b 6 4 5b"), ("5-1", "5b 4 3 2 1a")] {
        let mut stage = Stage::with(
            &format!(r#""Animator": {{ "sheet": "hero.json", "fps": 60, "clip": "{clip}" }}"#),
            &[("hero.json", sheet.as_bytes())],
            false,
        );
        assert_eq!(stage.run(5), expected);
    }
}

#[test]
fn a_guest_cuts_a_sheet_that_is_saved_and_undone_with_its_call() {
    let project = Project::new("animator", "");
    let mut lab = project.with_sheet().open();
    lab.ask("cut 4");
    // Until a checkpoint has the handle.
    lab.idle(60);
    let saved = lab.save_to_memory();

    // No component names the image, so this game has never heard of it.
    let mut lab = project.open();
    lab.load_from_memory(&saved).unwrap();
    lab.attempt("cut 20; panic");
    let mut after = |cue| {
        lab.ask(cue);
        let Sprite { texture, source, .. } = *lab.world().get(lab.world().find("Actor").unwrap()).unwrap();
        assert_eq!(lab.assets().path(texture).unwrap().as_str(), "art/hero.png");
        ([source.x, source.y, source.width, source.height], lab.assets().status(texture))
    };
    let (narrow, wide) = ([4.0, 0.0, 4.0, 4.0], [8.0, 1.0, 12.0, 3.0]);
    assert_eq!(["spawn-cut", "", "", "", ""].map(|cue| after(cue).0), [narrow, narrow, wide, wide, narrow]);
    assert_eq!(after("cut 28"), ([28.0, 0.0, 4.0, 4.0], caffeine::assets::Status::Loaded));

    lab.ask("spawn-cut 2");
    assert_mentions(&errors().concat(), &["a sheet made in code has frames 0-1, and no clip `2`"]);
    lab.attempt("cut 70000");
    assert_mentions(&lab.last_error(), &["animator/src/lib.rs", "the sheet `actor`: frame 0 is [70000, 0, 4, 4]"]);
}

#[test]
fn a_mod_cuts_a_sheet_from_its_own_image_with_no_permission() {
    let project = Project::arena("", "");
    project.add_mod("hats", &Lab::component("animator"), "", "[permissions]\nwrite = ['Script']");
    let mut lab = project.write("mods/hats/art/hero.png", super::strip(0)).open();
    lab.order("cut 4; spawn-cut 1").unwrap();
    let texture = lab.world().get::<Sprite>(lab.world().find("Actor").unwrap()).unwrap().texture;
    assert_eq!(lab.assets().path(texture).unwrap().as_str(), "hats:art/hero.png");
}
