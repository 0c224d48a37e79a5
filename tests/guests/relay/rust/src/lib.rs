//! One runner of a relay that is swapped from language to language. Each lays the baton's fields out in another order.

use caffeine_sdk::prelude::*;

const RUNNER: &str = "rust";

#[derive(Enum, Clone, Copy, Default)]
enum Grip {
    #[default]
    Loose,
    VeryFirm,
}

#[derive(Component, Clone, Copy, Default)]
struct Baton {
    ticks: u32,
    place: Vec2,
    serial: u64,
    grip: Grip,
    engraving: Text<16>,
    owner: Entity,
    splits: List<f64, 4>,
}

#[derive(Resource, Clone, Copy, Default)]
struct Board {
    runners: Text<64>,
}

#[state]
#[derive(Default)]
struct Race {
    runners: Vec<String>,
}

guest!(|app| {
    app.on_start(sign);
    app.on_resume(sign);
    app.system(carry);
});

fn sign(mut race: State<Race>, mut board: ResMut<Board>) {
    race.runners.push(RUNNER.into());
    board.runners = race.runners.join(" ").as_str().into();
}

fn carry(batons: Query<&mut Baton>) {
    batons.for_each(|baton| {
        baton.ticks += 1;
        baton.place += vec2(0.5, -1.0);
    });
}
