//! A game for mods to change: on every tick its fighters are hit. Its cues work its mod menu.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::Script;

#[derive(Component, Clone, Copy, Default)]
struct Wounds {
    count: u32,
}

#[derive(Resource, Clone, Copy, Default)]
struct Score {
    points: u32,
}

#[derive(Event, Clone, Copy, Default)]
struct OnHit {
    amount: u32,
}

#[derive(Resource, Clone, Copy, Default)]
struct Changes {
    count: u32,
}

guest!(|app| {
    app.system(|| publish(OnHit { amount: 10 }))
        .name("strike")
        .priority(60);
    app.system(hurt).priority(80);
    app.system(menu).always();
});

fn hurt(hits: Events<OnHit>, fighters: Query<&mut Wounds>, mut score: ResMut<Score>) {
    for hit in hits.iter() {
        fighters.for_each(|wounds| wounds.count += hit.amount);
        score.points += 1;
    }
}

fn menu(mut script: ResMut<Script>, changed: Events<OnModsChanged>, mut changes: ResMut<Changes>) {
    changes.count += changed.len() as u32;
    let cue = script.cue;
    match cue.split(' ').collect::<Vec<_>>()[..] {
        ["list"] => {
            let line = |it: mods::Info| {
                format!("{} {:?} {}", it.name, it.status, mods::is_enabled(&it.name))
            };
            script.answer = mods::list()
                .into_iter()
                .map(line)
                .collect::<Vec<_>>()
                .join(", ")
                .as_str()
                .into();
        }
        ["turn", name, state] => mods::set_enabled(name, state == "on"),
        ["turn", name, state, "here"] => mods::set_enabled_here(name, state == "on"),
        ["refresh"] => mods::refresh(),
        ["swap", ref pairs @ ..] => pairs.chunks(2).for_each(|it| game::swap(it[0], it[1])),
        ["hang", child, parent] => find(child)
            .unwrap()
            .set_parent(find(parent).unwrap())
            .unwrap(),
        _ => {}
    }
}
