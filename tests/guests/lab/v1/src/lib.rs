//! The first version of a guest that the tests swap.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::Script;

#[derive(Enum, Clone, Copy, Default)]
enum Gait {
    #[default]
    Walk,
    Run,
}

#[derive(Component, Clone, Copy, Default)]
struct Walker {
    steps: u16,
    gait: Gait,
    mood: f32,
}

#[derive(Resource, Clone, Copy, Default)]
struct Tally {
    heard: u32,
}

#[derive(Event, Clone, Copy, Default)]
struct Beat {
    strength: u8,
}

#[state]
#[derive(Default)]
struct Memory {
    ticks: Vec<u64>,
    /// The second version drops this.
    began: bool,
}

guest!(|app| {
    app.on_start(|mut memory: State<Memory>| {
        memory.began = true;
        for index in 0..5000 {
            let (gait, mood) = ([Gait::Walk, Gait::Run][index % 2], index as f32);
            let steps = 0;
            spawn((Walker { steps, gait, mood }, Position2D::default()));
        }
    });
    app.system(listen);
    app.system(walk).parallel();
    app.system(remember);
});

fn listen(beats: Events<Beat>, mut tally: ResMut<Tally>) {
    tally.heard += beats.iter().map(|it| u32::from(it.strength)).sum::<u32>();
}

fn walk(walkers: Query<(&mut Walker, &mut Position2D)>) {
    walkers.for_each(|(walker, position)| {
        walker.steps += 1;
        position.x += 1.0;
    });
}

fn remember(mut memory: State<Memory>, mut script: ResMut<Script>) {
    assert!(memory.began);
    memory.ticks.push(time().tick);
    script.answer = format!("v1 {}", memory.ticks.len()).as_str().into();
    publish(Beat { strength: 1 });
}
