//! A mod of `arena` with a pet and some state, which does what a cue that starts with `mod` says.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::Script;

#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "lab.Wounds")]
struct Wounds {
    count: u32,
}

#[derive(Resource, Clone, Copy, Default)]
#[caffeine(view = "lab.Score")]
struct Score {
    points: u32,
}

#[derive(Event, Clone, Copy, Default)]
#[caffeine(view = "lab.OnHit")]
struct OnHit {
    amount: u32,
}

#[derive(Component, Clone, Copy, Default)]
struct Hat {
    age: u32,
}

#[derive(Resource, Clone, Copy)]
struct Stock {
    hats: u32,
}

impl Default for Stock {
    fn default() -> Self {
        Self { hats: 7 }
    }
}

#[derive(Event, Clone, Copy, Default)]
struct OnTipped;

#[state]
#[derive(Default)]
struct Memory {
    ticks: u32,
    calls: Vec<String>,
}

guest!(|app| {
    app.on_start(|mut memory: State<Memory>| {
        memory.calls.push("start".into());
        spawn((Name::from("Pet"), Position2D::default(), Hat::default()));
    });
    app.on_resume(|mut memory: State<Memory>| memory.calls.push("resume".into()));
    app.on_stop(|| info!("stopped"));
    app.system(|hats: Query<&mut Hat>, mut memory: State<Memory>| {
        hats.for_each(|hat| hat.age += 1);
        memory.ticks += 1;
        publish(OnTipped);
    });
    app.system(obey);
});

fn obey(
    memory: State<Memory>,
    all: Query<&mut Position2D>,
    own: Query<&mut Position2D, With<Own>>,
) {
    let Script { cue, .. } = resource();
    let Some(cue) = cue.strip_prefix("mod ") else {
        return;
    };
    let entity = |word: &str| {
        word.parse()
            .map_or_else(|_| find(word).unwrap(), Entity::from_bits)
    };
    let answer = |answer: String| {
        set_resource(Script {
            answer: answer.as_str().into(),
            ..Script::default()
        })
    };
    match cue.split(' ').collect::<Vec<_>>()[..] {
        ["memory"] => answer(format!("{} {}", memory.ticks, memory.calls.join(","))),
        ["panic"] => panic!("told to panic"),
        ["walk", "all"] => all.for_each(|position| position.x += 1.0),
        ["walk", "own"] => own.for_each(|position| position.x += 1.0),
        ["find", name] => _ = find(name),
        ["get", it] => _ = entity(it).get::<Position2D>(),
        ["has", it] => _ = entity(it).has::<Wounds>(),
        ["set", it] => _ = entity(it).set(Wounds { count: 0 }),
        ["hat", it] => entity(it).insert(Hat::default()),
        ["heal", it] => entity(it).remove::<Wounds>(),
        ["claim", it] => entity(it).insert(Own),
        ["despawn", it] => entity(it).despawn(),
        ["doom", it] => entity(it).insert(Destroy),
        ["link", child, parent] => entity(child).set_parent(entity(parent)).unwrap(),
        ["insert-link", child, parent] => entity(child).insert(Parent::of(entity(parent))),
        ["unlink", it] => entity(it).remove::<Parent>(),
        ["spawn-under", it] => _ = spawn(Parent::of(entity(it))),
        ["spawn-fighter"] => _ = spawn(Wounds::default()),
        ["spawn", count] => {
            (0..count.parse().unwrap()).for_each(|_: u32| _ = spawn(Hat::default()))
        }
        ["place", it] => _ = entity(it).world_transform(),
        ["score"] => set_resource(Score { points: 1000 }),
        ["peek"] => _ = resource::<Score>(),
        ["hit"] => publish(OnHit { amount: 1 }),
        ["tip", count] => (0..count.parse().unwrap()).for_each(|_: u32| publish(OnTipped)),
        ["where"] => answer(format!(
            "{} {}",
            scenes::current(),
            assets::read_text("note.txt").unwrap()
        )),
        ["read", path] => answer(assets::read_text(path).unwrap_or_else(|error| error.to_string())),
        ["key", action] => answer(input::action_bindings(action).join(",")),
        ["push", path] => _ = scenes::push(path),
        ["swap", guest, file] => game::swap(guest, file),
        ["time"] => scenes::set_time_scale(1.0),
        ["slots"] => _ = saves::slots(),
        ["refresh"] => mods::refresh(),
        ["collect"] => assets::collect(),
        ["grab"] => input::set_relative_mouse(false),
        ["fullscreen"] => game::set_fullscreen(false),
        ["quit"] => game::quit(),
        _ => panic!("no such command: {cue}"),
    }
}
