//! Builds a machine and animates an entity with it, as the game or as a mod.

use caffeine_sdk::animation::{Machine, State as Pose, Transition};
use caffeine_sdk::prelude::*;

#[derive(Resource, Clone, Copy, Default)]
#[caffeine(view = "Script")]
struct Script {
    cue: Text<256>,
    answer: Text<1024>,
}

#[state]
#[derive(Default)]
struct Memory {
    machine: Asset,
    sheet: Asset,
    actor: Entity,
    heard: Vec<String>,
}

guest!(|app| {
    app.system(act);
    // A mod cannot read the game's events.
    app.system(
        |events: Events<OnModAnimation>, mut memory: State<Memory>| {
            let lines = events
                .iter()
                .map(|it| format!("mod {:?} {}", it.kind, it.name));
            memory.heard.extend(lines);
        },
    )
    .name("hear")
    .priority(300);
});

fn machine(resting: &str) -> Machine {
    let back = Transition::to("rest").exit_time(1.0);
    Machine::new()
        .trigger("go")
        .state(Pose::new("rest").clip(resting))
        .state(
            Pose::new("strike")
                .clip("jab")
                .event(1, "whoosh")
                .transition(back),
        )
        .any(Transition::to("strike").when("go").fade(0.05))
}

fn act(mut script: ResMut<Script>, mut memory: State<Memory>) {
    let (cue, mut answers) = (script.cue, Vec::new());
    for step in cue.trim_start_matches("mod ").split("; ") {
        match step.split_once(' ').unwrap_or((step, "")) {
            ("define", resting) => memory.machine = machine(resting).define("actor"),
            ("define-broken", _) => {
                let json = r#"{ "states": { "a": { "clips": [] } } }"#;
                answers.extend(animation::define("broken", json).err());
            }
            ("cut", left) => {
                let frames = [[left.parse().unwrap(), 0, 4, 4], [8, 1, 12, 3]];
                memory.sheet = animation::define_sheet("actor", "art/hero.png", &frames);
            }
            ("spawn-cut", clip) => {
                let animator = Animator {
                    fps: 30.0,
                    ..Animator::new(memory.sheet, clip)
                };
                spawn((Name::from("Actor"), animator));
            }
            ("spawn", _) => {
                let animator = Animator::load("art/hero.json", "");
                let machine = AnimationMachine::new(memory.machine);
                memory.actor = spawn((Name::from("Actor"), animator, machine));
            }
            ("trigger", _) => {
                _ = find("Actor")
                    .unwrap()
                    .update(|it: &mut AnimationMachine| it.trigger("go"))
            }
            ("state", _) => answers.extend(
                memory
                    .actor
                    .get()
                    .map(|it: AnimationMachine| it.state.to_string()),
            ),
            ("heard", _) => answers.push(memory.heard.join(" ")),
            ("clips", _) => {
                let clips = animation::clips(assets::load("art/hero.json"));
                let clips = clips
                    .iter()
                    .map(|(name, seconds)| format!("{name} {seconds:.2}"));
                answers.push(clips.collect::<Vec<_>>().join(" "));
            }
            ("panic", _) => panic!("on cue"),
            _ => {}
        }
    }
    script.answer = answers.join("; ").as_str().into();
}
