//! Does a bit of everything, and then fails in the way that the cue names.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::{Script, cued};
use std::hint::black_box;

#[state]
#[derive(Default)]
struct Diary {
    ticks: u64,
    restarts: u32,
}

guest!(|app| {
    app.on_resume(|mut diary: State<Diary>, reason: ResumeReason| {
        diary.restarts += u32::from(reason == ResumeReason::Restarted)
    });
    app.system(meddle);
    app.system(spread).parallel();
    app.system(count);
    app.system(choke);
    app.system(choke);
});

fn count(mut diary: State<Diary>, mut script: ResMut<Script>) {
    diary.ticks += 1;
    let answer = format!("{} ticks, {} restarts", diary.ticks, diary.restarts);
    script.answer = answer.as_str().into();
}

fn meddle(
    bodies: Query<(Entity, &mut Position2D)>,
    again: Query<&mut Position2D>,
    mut deaths: Events<OnDeath>,
    mut camera: ResMut<Camera2D>,
) {
    let cue = resource::<Script>().cue;
    if cue.is_empty() || cue.starts_with("parallel") {
        return;
    }
    let mut last = Entity::NONE;
    bodies.for_each(|(entity, position)| (position.x, last) = (-1.0, entity));
    last.set(Position2D::new(5.0, 5.0));
    last.insert(Enemy);
    last.despawn();
    spawn(Player);
    assets::load("art/gone.png");
    deaths.intercept(|death| death.cancel());
    publish(OnDeath::default());
    camera.zoom = 9.0;
    drop(camera);
    game::quit();
    match cue.as_str() {
        "panic" => panic!("the reactor is {} degrees too hot", black_box(40)),
        "loop" => loop {
            black_box(());
        },
        "recursion" => _ = descend(0),
        "memory" => _ = black_box(vec![1_u8; 64 << 20]),
        "spawns" => loop {
            spawn(());
        },
        "events" => loop {
            publish(OnDeath::default());
        },
        "action" => _ = input::action("Jupm"),
        "escape" => _ = assets::load("../secret.png"),
        "busy" => bodies.for_each(|(entity, _)| _ = entity.get::<Position2D>()),
        "twice" => bodies.for_each(|_| again.for_each(|_| ())),
        _ => {}
    }
}

fn choke(changes: Events<OnHealthChanged>) {
    assert!(changes.iter().all(|change| change.new_health >= 0.0));
}

fn descend(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX {
        return 0;
    }
    black_box(descend(depth + 1)) + 1
}

/// Fails in every batch but the first.
fn spread(bodies: Query<&mut Position2D>) {
    if cued("parallel panic") {
        let first = bodies.rows().iter_mut().next().map(|position| position.x);
        bodies.for_each(|position| position.y = -1.0);
        spawn(Player);
        assert!(first == Some(0.0), "the batch from {first:?} failed");
    }
}
