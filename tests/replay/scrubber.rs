//! The timeline's keys and its track.

use super::{assert_same, hashes, jumped, jumper, key, leap};
use crate::support::Lab;
use caffeine::glam::{Vec2, vec2};
use caffeine::input::{InputEvent, Key, MouseButton};

fn tap(lab: &mut Lab, keys: &[Key]) {
    for &tapped in keys {
        [true, false].into_iter().for_each(|pressed| key(lab, tapped, pressed));
        lab.step().unwrap();
    }
}

#[test]
fn f1_marks_a_loop_and_f10_takes_over() {
    let project = jumper("hop");
    let mut lab = jumped(&project, true);
    tap(&mut lab, &[Key::F1, Key::SPACE]);
    hashes(&mut lab, 38);
    tap(&mut lab, &[Key::F1]);
    lab.step().unwrap();
    assert_eq!((lab.looped(), lab.ticks()), (Some(201..241), 202));
    hashes(&mut lab, 79);
    assert_eq!((lab.ticks(), leap(&lab, "jumps")), (241, 2.0));
    tap(&mut lab, &[Key::SPACE, Key::F10]);
    assert_eq!((lab.looped(), lab.is_replaying(), lab.timeline()), (None, false, Some(0..=203)));
}

#[test]
fn the_track_is_dragged_and_shows_where_the_game_is() {
    let project = jumper("hop");
    project.write(
        "caffeine.toml",
        std::fs::read_to_string(project.path("caffeine.toml")).unwrap().replace("100, 100", "832, 300"),
    );
    let mut lab = jumped(&project, true);
    let is_bright = |lab: &mut Lab, x| lab.screenshot().unwrap().pixel(x, 274)[0] > 200;
    assert!(!is_bright(&mut lab, 815));
    lab.seek(199).unwrap();
    assert!(is_bright(&mut lab, 812));

    let point = |lab: &mut Lab, x, pressed: Option<bool>| {
        lab.push_input(InputEvent::MouseMotion { position: vec2(x, 274.0), delta: Vec2::ZERO });
        pressed
            .into_iter()
            .for_each(|pressed| lab.push_input(InputEvent::MouseButton { button: MouseButton::Left, pressed }));
        lab.step().unwrap();
        lab.ticks()
    };
    assert_eq!([point(&mut lab, 216.0, Some(true)), point(&mut lab, 0.0, None)], [50, 0]);
    assert_eq!(point(&mut lab, 436.0, Some(false)), 105);
    assert!(is_bright(&mut lab, 436) && !is_bright(&mut lab, 812));
    assert_eq!((point(&mut lab, 100.0, None), leap(&lab, "jumps")), (106, 1.0));
}

#[test]
fn the_inspectors_edits_are_part_of_the_past() {
    let project = jumper("hop");
    project.scene("a.json", r#"{ "name": "Box", "components": { "Position2D": {}, "Velocity2D": {} } }"#);
    let mut lab = jumped(&project, true);
    let file = project.data().join("edit.rec");
    let mut recorded = Lab(project.builder().record(&file).open().unwrap());
    for game in [&mut lab, &mut recorded] {
        // `Position2D.x` is three rows below `Name`.
        tap(game, &[Key::F3, Key::F4, Key::DOWN, Key::TAB, Key::DOWN, Key::DOWN, Key::DOWN]);
        game.push_input(InputEvent::Stroke(caffeine::input::Stroke::Char('7')));
        tap(game, &[Key::ENTER, Key::D, Key::F3]);
        let hero = game.world().entities().next().unwrap();
        assert_eq!(game.world().get::<caffeine::types::Position2D>(hero).unwrap().x, 7.0);
    }
    let [present, end] = [&lab, &recorded].map(|game| game.hash());
    lab.seek(150).unwrap();
    assert_same(&hashes(&mut lab, 60)[59..], &[present], "after a rewind");
    drop(recorded);
    assert_same(&hashes(&mut project.builder().replay(&file).open().unwrap(), 10)[9..], &[end], "in a replay");
}
