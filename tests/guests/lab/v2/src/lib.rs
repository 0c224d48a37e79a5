//! The second version. It walks up instead of right, and changes its types in every way that is allowed.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::{Script, cued};

#[derive(Enum, Clone, Copy, Default)]
enum Gait {
    #[default]
    Crawl,
    #[caffeine(renamed_from = "Run")]
    Sprint,
    Walk,
}

#[derive(Component, Clone, Copy)]
struct Walker {
    stamina: f32,
    gait: Gait,
    #[caffeine(renamed_from = "steps")]
    paces: u64,
}

impl Default for Walker {
    fn default() -> Self {
        Self {
            stamina: 7.5,
            gait: Gait::Crawl,
            paces: 0,
        }
    }
}

#[derive(Resource, Clone, Copy, Default)]
#[caffeine(renamed_from = "Tally")]
struct Score {
    heard: u64,
}

#[derive(Resource, Clone, Copy, Default)]
struct Weather {
    wind: f32,
}

#[derive(Event, Clone, Copy, Default)]
struct Beat {
    pitch: f32,
    strength: u32,
}

#[state]
#[derive(Default)]
struct Memory {
    resumed: u32,
    ticks: Vec<u64>,
}

guest!(|app| {
    app.on_start(|| panic!("a swap is no fresh start"));
    app.on_resume(|mut memory: State<Memory>| {
        memory.resumed += 1;
        if cued("start fails") {
            spawn(Enemy);
            panic!("cannot start");
        }
    });
    app.system(listen);
    app.system(walk).parallel();
    app.system(remember).name("recall");
    app.system(|| assert!(!cued("last fails"))).name("last");
});

fn listen(beats: Events<Beat>, mut score: ResMut<Score>) {
    score.heard += beats.iter().map(|it| u64::from(it.strength)).sum::<u64>();
}

fn walk(walkers: Query<(&mut Walker, &mut Position2D)>) {
    walkers.for_each(|(walker, position)| {
        walker.paces += 1;
        position.y += 1.0;
    });
    assert!(!cued("run fails"), "cannot walk");
}

fn remember(mut memory: State<Memory>, mut script: ResMut<Script>) {
    memory.ticks.push(time().tick);
    let answer = format!("v2 {} {}", memory.ticks.len(), memory.resumed);
    script.answer = answer.as_str().into();
    let (pitch, strength) = (1.0, 1);
    publish(Beat { pitch, strength });
}
