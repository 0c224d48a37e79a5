//! The 3D example.

use crate::support::{Lab, build, checkout, logged};
use caffeine::glam::{Vec3, uvec2};
use caffeine::input::InputScript;
use caffeine::log::Level;
use caffeine::types::{AnimationMachine, Transform3D, WorldTransform};
use caffeine::{Entity, Game};
use std::path::PathBuf;
use std::sync::LazyLock;

fn open(script: &str, workers: usize) -> Game {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| build(checkout().join("guests/walkers")));
    let script = InputScript::parse("script", script.as_bytes()).unwrap();
    Lab::builder(&FOLDER).window_size(uvec2(320, 180)).input_script(script).workers(workers).open().unwrap()
}

fn run(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.step().unwrap());
}

fn place(game: &Game, entity: Entity) -> Vec3 {
    game.world().get::<WorldTransform>(entity).unwrap().matrix[3].truncate()
}

#[test]
fn the_stick_blends_from_standing_to_running_and_the_lantern_stays_in_the_hand() {
    let mut game = open("40 axis PadLeftY 0.6\n100 axis PadLeftY 1\n160 axis PadLeftY 0\n190 tap PadSouth", 1);
    let hero = game.world().find("Hero").unwrap();
    let lantern = game.world().children(hero)[0];
    let mut swings = Vec::new();
    let speeds = [10, 30, 30].map(|wait| {
        run(&mut game, wait);
        let heights = Vec::from_iter((0..30).map(|_| {
            run(&mut game, 1);
            let from_hero = place(&game, lantern) - game.world().get::<Transform3D>(hero).unwrap().position;
            assert!(from_hero.length() < 1.5, "{from_hero}");
            from_hero.y
        }));
        swings.push(heights.iter().copied().fold(f32::MIN, f32::max) - heights.into_iter().fold(f32::MAX, f32::min));
        let machine = game.world().get::<AnimationMachine>(hero).unwrap();
        machine.parameters.iter().find(|it| it.name == "speed").unwrap().value
    });
    assert!(Vec3::from(speeds).abs_diff_eq(Vec3::new(0.0, 1.1, 3.6), 0.01), "{speeds:?}");
    assert!(swings[0] < swings[1] && swings[1] < swings[2], "{swings:?}");
    run(&mut game, 40);
    assert_eq!(game.world().get::<AnimationMachine>(hero).unwrap().state, "wave");

    game.screenshot().unwrap();
    let report = game.report();
    assert!(report.models > 100 && report.draw_calls < 60, "{} models in {} calls", report.models, report.draw_calls);
    assert_eq!(Vec::from_iter(logged().into_iter().filter(|(level, _)| *level >= Level::Warn)), []);
}

#[test]
fn the_crowd_is_the_same_for_any_workers_and_after_a_save() {
    let [mut alone, mut helped, mut resumed] = [0, 4, 1].map(|workers| open("0 tap Space", workers));
    run(&mut alone, 30);
    run(&mut helped, 60);
    resumed.step().unwrap();
    resumed.load_from_memory(&alone.save_to_memory()).unwrap();
    run(&mut alone, 30);
    run(&mut resumed, 30);
    assert_eq!([helped.hash(), resumed.hash()], [alone.hash(); 2]);
}
