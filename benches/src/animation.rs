//! The animation system, with plain clips and with a state machine whose parameters keep changing.

use anyhow::{Result, ensure};
use caffeine::types::{AnimationMachine, AnimationParameter, Animator, Position2D, Sprite};
use caffeine::{Game, Image, World};
use caffeine_animation::AnimationSystem;
use caffeine_harness::{Case, Pace, Target, race};
use glam::UVec2;
use std::collections::BTreeSet;

const SHEET: &str = r#"{ "caffeine": "sheet", "grid": { "size": [16, 16], "columns": 8, "rows": 3 }, "clips": {
    "idle": { "frames": "0-3", "durations": [0.4, 0.1, 0.1, 0.1] },
    "run": { "frames": "8-15", "events": [{ "frame": 1, "name": "step" }, { "frame": 5, "name": "step" }] },
    "stop": { "frames": "16-19", "playback": "once" } } }"#;
const MACHINE: &str = r#"{ "caffeine": "machine", "fade": 0.1,
    "parameters": { "speed": 0, "grounded": true, "hurt": "trigger" },
    "states": {
        "idle": { "transitions": [{ "to": "run", "when": "speed > 1 && grounded" }] },
        "run": { "transitions": [{ "to": "stop", "when": "speed <= 1" }] },
        "stop": { "transitions": [{ "to": "idle", "exit_time": 1 }] } },
    "any": [{ "to": "stop", "when": "hurt" }] }"#;
const FILES: [(&str, &str); 2] = [("hero.json", SHEET), ("machine.json", MACHINE)];

pub(crate) fn run() -> Result<Vec<Case>> {
    with(&[100, 20_000])
}

/// For each of these numbers of entities.
pub(crate) fn with(counts: &[usize]) -> Result<Vec<Case>> {
    let folder = crate::bare::game("")?;
    FILES.iter().try_for_each(|(file, text)| std::fs::write(folder.path().join(file), text))?;
    Image::from_fn(UVec2::new(128, 48), |_, _| [255; 4])?.save_png(folder.path().join("hero.png"))?;
    let game = Game::builder(folder.path()).workers(0).open()?;
    let assets = game.assets();
    let (sheet, machine) = (assets.load_now("hero.json")?, assets.load_now("machine.json")?);

    let mut cases = Vec::new();
    for (kind, has_machine) in [("clips", false), ("machines", true)] {
        for &count in counts {
            let (mut world, mut system, mut tick) = (World::new(), AnimationSystem::default(), 0);
            caffeine_animation::register(&mut world);
            let entities = Vec::from_iter((0..count).map(|index| {
                let (clip, time) = (["idle", "run"][index % 2].into(), index as f64 * 0.013);
                let entity =
                    world.spawn((Position2D::default(), Animator { sheet, clip, time, ..Animator::default() }));
                let parameters = [AnimationParameter { name: "speed".into(), value: 0.0 }].into();
                _ = has_machine && world.insert(entity, AnimationMachine { machine, parameters, ..Default::default() });
                entity
            }));
            let mut step = || {
                // Each entity starts or stops running once a second.
                tick += 1;
                for &entity in entities.iter().skip(tick % 60).step_by(60).filter(|_| has_machine) {
                    let speed = &mut world.get_mut::<AnimationMachine>(entity).expect("it has one").parameters[0].value;
                    *speed = 5.0 - *speed;
                }
                system.run(&mut world, assets);
                world.end_tick();
                Ok(())
            };
            let [ours] = race(Pace::SHORT, count, [&mut step])?;
            let mut shown = BTreeSet::new();
            world
                .read::<&Sprite>()
                .for_each(|sprite| _ = shown.insert((sprite.source.x as u32, sprite.source.y as u32)));
            ensure!(shown.len() >= 8, "the entities show only {} different frames", shown.len());
            let case = Case::new(format!("{kind}-{count}"), "ms", ours.in_ms(count));
            cases.push(if count == 100 { case.aiming_at(Target::AtMost(0.1)) } else { case });
        }
    }
    Ok(cases)
}
