//! A game that plays itself, and lets all that a save must keep flow into its world.

mod actors;
mod bodies;
mod figures;
mod maps;
mod menus;
mod signs;
mod sounds;

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
struct Mote {
    heat: f32,
    friend: Entity,
}

#[derive(Event, Clone, Copy, Default)]
struct Echo {
    bits: u64,
}

#[derive(Resource, Clone, Copy, Default)]
struct Digest {
    sum: u64,
}

impl Digest {
    fn add(&mut self, what: impl std::fmt::Debug) {
        let mix = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.sum = format!("{what:?}").bytes().fold(self.sum, mix);
    }
}

#[state]
#[derive(Default)]
struct Memory {
    made: Vec<Entity>,
    pictures: Vec<Asset>,
    turns: u64,
}

guest!(|app| {
    app.on_start(|mut digest: ResMut<Digest>, mut memory: State<Memory>| {
        digest.add(scenes::argument::<u64>());
        memory.pictures.push(assets::load("4.png"));
        if store::session().get("turn") == Some(42) {
            saves::save("43");
        }
    });
    bodies::add_to(app);
    app.system(hear).priority(20);
    app.system(build);
    actors::add(app);
    app.system(figures::pose);
    menus::add(app);
    app.system(maps::landscape);
    app.system(sounds::perform).always();
    app.system(signs::write);
    app.system(warm).parallel();
    app.system(travel).always();
    app.system(watch).always();
    // Its restart goes back to a checkpoint, which a save must therefore keep.
    app.system(|_: State<Memory>| assert!(time().tick != 37))
        .name("stumble");
});

fn hear(
    echoes: Events<Echo>,
    gone: Events<OnEntityDestroyed>,
    returns: Events<OnSceneReturned>,
    failures: Events<OnLoadFailed>,
    saved: Events<OnSaved>,
    mut digest: ResMut<Digest>,
) {
    echoes.iter().for_each(|echo| digest.add(echo.bits));
    gone.iter().for_each(|gone| digest.add(gone.entity));
    returns.iter().for_each(|it| digest.add(it.value::<u64>()));
    failures.iter().for_each(|it| digest.add(it.name));
    saved.iter().for_each(|it| digest.add(it.slot));
}

fn build(mut memory: State<Memory>, mut digest: ResMut<Digest>) {
    memory.turns += 1;
    memory.made.retain(|entity| entity.is_alive());
    let [a, b] = [(); 2].map(|()| random::pick(&memory.made).copied().unwrap_or_default());
    let (at, mote) = (
        Position2D::from(random::in_circle(50.0)),
        Mote {
            heat: 0.0,
            friend: b,
        },
    );
    match random::int(0..9) {
        0 | 1 => memory
            .made
            .push(spawn((at, mote, Velocity2D::new(3.0, 1.0)))),
        2 | 3 => memory.made.push(spawn((
            at,
            mote,
            Parent::of(a),
            Rotation2D {
                angle: random::float(),
            },
        ))),
        4 => memory.made.push(spawn_prefab("pair.json")),
        5 => digest.add(a.set_parent_in_place(b)),
        6 => a.despawn(),
        7 => a.insert(Player),
        _ => a.remove::<Player>(),
    }
    if random::chance(0.3) {
        let picture = assets::load(&format!("{}.png", random::int(0..6)));
        memory.pictures.push(picture);
        if random::chance(0.2) {
            assets::retain(picture);
        }
    } else if let Some(&texture) = random::pick(&memory.pictures).filter(|_| random::chance(0.2)) {
        assets::release(texture);
        b.insert(Sprite {
            texture,
            ..Sprite::default()
        });
    }
    digest.add((memory.turns, a.children()));
    publish_with_priority(
        Echo {
            bits: random::bits(),
        },
        random::int(-1..2),
    );
}

fn warm(motes: Query<&mut Mote>) {
    motes.for_each(|mote| mote.heat += random::float() * time().dt);
}

fn travel() {
    if scenes::current() == "wipe.json" {
        return match time().tick {
            3 => scenes::proceed(),
            7 => scenes::finish(),
            _ => {}
        };
    }
    let turn = store::session().get::<u64>("turn").unwrap_or(0) + 1;
    store::session().set("turn", &turn);
    match turn {
        8 => scenes::preload("b.json"),
        12 => scenes::preload("missing.json"),
        15 => input::bind_action("Dash", &["X"]).unwrap(),
        42 => {
            _ = scenes::push_over_with("b.json", &random::bits()).slide(0.1, scenes::Direction::Up)
        }
        52 => scenes::set_time_scale(0.0),
        56 => scenes::set_time_scale(0.3),
        62 => _ = scenes::switch("missing.json"),
        66 => _ = scenes::pop_with(&random::bits()).fade(0.2, Color::RED),
        75 => _ = scenes::push("b.json").driven_by("wipe.json"),
        83 => scenes::preload("wipe.json"),
        100 => _ = scenes::switch_all("a.json").fade(0.1, Color::BLACK),
        _ => {}
    }
    if [30, 42, 66].contains(&turn) {
        saves::save(&turn.to_string());
    }
}

fn watch(memory: State<Memory>, mut digest: ResMut<Digest>) {
    digest.add(
        memory
            .pictures
            .iter()
            .map(|&it| (assets::status(it), assets::path(it)))
            .collect::<Vec<_>>(),
    );
    digest.add((scenes::phase(), scenes::stack(), scenes::argument::<u64>()));
    digest.add(["b.json", "missing.json", "wipe.json"].map(scenes::status));
    if store::session().get::<u64>("turn") > Some(16) {
        digest.add(input::action_bindings("Dash"));
    }
}
