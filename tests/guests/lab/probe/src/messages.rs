//! Events.

use crate::script::{Script, cued};
use caffeine_sdk::prelude::*;

#[derive(Event, Clone, Copy, Default)]
struct Damage {
    amount: u32,
}

#[derive(Event, Clone, Copy, Default)]
struct Echo;

pub fn add(app: &mut App) {
    app.system(early);
    app.system(late).after("armour");
    app.system(attack);
    app.system(armour);
    app.system(echo);
    app.system(engine_events);
}

fn note(script: &mut Script, text: String) {
    script.answer = format!("{}{text};", script.answer).as_str().into();
}

fn note_damage(script: &mut Script, who: &str, damage: &[Damage]) {
    if !damage.is_empty() {
        let amounts: Vec<_> = damage.iter().map(|damage| damage.amount).collect();
        note(script, format!("{who} {} {amounts:?}", time().tick));
    }
}

fn early(damage: Events<Damage>, mut script: ResMut<Script>) {
    note_damage(&mut script, "early", &damage);
}

fn attack() {
    if cued("attack") {
        publish(Damage { amount: 10 });
        publish(Damage { amount: 1 });
        publish_with_priority(Damage { amount: 30 }, 5);
        publish(Damage { amount: 20 });
    }
}

fn armour(mut damage: Events<Damage>) {
    damage.intercept(|hit| match hit.amount {
        1 => hit.cancel(),
        _ => hit.amount *= 2,
    });
    damage.intercept(|hit| hit.amount /= 4);
}

fn late(damage: Events<Damage>, mut script: ResMut<Script>) {
    note_damage(&mut script, "late", &damage);
    if cued("unsubscribe") {
        damage.unsubscribe();
    }
    if cued("subscribe") {
        damage.subscribe();
    }
}

fn echo(echoes: Events<Echo>, mut script: ResMut<Script>) {
    if cued("echo") {
        publish(Echo);
    }
    for _ in &echoes {
        note(&mut script, "echo".into());
        publish(Echo);
    }
}

fn engine_events(
    levels: Events<OnLevelLoaded>,
    created: Events<OnEntityCreated>,
    destroyed: Events<OnEntityDestroyed>,
    mut script: ResMut<Script>,
) {
    if cued("engine events") {
        let levels: Vec<_> = levels.iter().map(|level| level.level_name).collect();
        let counts = (created.len(), destroyed.len());
        note(&mut script, format!("{levels:?} {counts:?}"));
    }
}
