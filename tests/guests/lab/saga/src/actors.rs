//! Animations of every kind, whose events wait for the next tick.

use crate::Digest;
use caffeine_sdk::animation::{Machine, State, Transition};
use caffeine_sdk::prelude::*;

pub fn add(app: &mut App) {
    app.system(cast);
    app.system(|events: Events<OnAnimation>, mut digest: ResMut<Digest>| {
        events.iter().for_each(|event| digest.add(event));
    })
    .name("applaud");
}

fn cast(actors: Query<(Entity, &mut Animator, Option<&mut AnimationMachine>)>) {
    actors.for_each(
        |(entity, animator, machine)| match (random::int(0..24), machine) {
            (0, _) => entity.despawn(),
            (1 | 2, _) => animator.speed = random::range(-5.0..5.0),
            (3..6, Some(machine)) => machine.trigger("jab"),
            (6..9, Some(machine)) => machine.set("speed", random::range(0.0..4.0)),
            (3..6, None) => {
                animator.cross_fade(random::pick(&["walk", "jab", "7-2"]).unwrap(), 0.1)
            }
            _ => {}
        },
    );
    if time().tick % 4 == 1 {
        let actor = spawn((
            Position2D::default(),
            Animator::load("art/hero.json", "walk"),
        ));
        match random::int(0..3) {
            0 => actor.insert(AnimationMachine::load("hero.machine.json")),
            1 => actor.insert(AnimationMachine::new(improvise())),
            _ => {}
        }
    }
}

/// Each time, it replaces the machine of those that already have one.
fn improvise() -> Asset {
    let back = Transition::to("walk").exit_time(random::float().into());
    Machine::new()
        .number("speed", 1.0)
        .trigger("jab")
        .state(
            State::new("walk")
                .playback(Playback::PingPong)
                .speed_by("speed"),
        )
        .state(State::new("jab").transition(back))
        .any(Transition::to("jab").when("jab").fade(0.2).restart())
        .define("improvised")
}
