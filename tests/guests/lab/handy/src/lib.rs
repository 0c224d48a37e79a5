//! Does what a game's menus and small systems do, on cue.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::Script;

#[data]
#[derive(Debug)]
enum Reach {
    Near2Me,
    VeryFar,
}

#[data]
struct Weapon {
    reach: Reach,
    icon: Asset,
    glow: Color,
    shot: Option<Prefab>,
}

static WEAPON: DataFile<Weapon> = DataFile::new("weapon.json");

#[derive(Resource, Clone, Copy, Default)]
struct Tally {
    first_ticks: u32,
    enemies_at_first: u32,
    with_hero: u32,
    without_hero: u32,
    bites: u32,
    elsewhere: u32,
}

/// It is a resource and is stored too, and one attribute renames it for both.
#[state]
#[derive(Resource, Clone, Copy, Default)]
struct Score {
    #[caffeine(renamed_from = "points")]
    total: u32,
}

guest!(|app| {
    app.on_start(|| {
        spawn(Enemy);
        store::session().set("jump", &input::action_bindings("Jump"));
    });
    app.on_first_tick(|enemies: Query<&Enemy>, mut tally: ResMut<Tally>| {
        tally.first_ticks += 1;
        tally.enemies_at_first = enemies.count() as u32;
    });
    app.system(
        |mut tally: ResMut<Tally>, mut hero: Single<&mut Position2D, With<Player>>| {
            hero.get_mut().x += 1.0;
            tally.with_hero += 1;
        },
    );
    app.system(|hero: Option<Single<&Player>>, mut tally: ResMut<Tally>| {
        tally.without_hero += u32::from(hero.is_none());
    });
    app.with_priority(priority::AFTER_MOVEMENT, |app| {
        app.system(|met: Events<OnCollision2D>, mut tally: ResMut<Tally>| {
            for (_, enemy) in met.between::<Projectile, Enemy>() {
                enemy.despawn();
                tally.bites += 1;
            }
        });
    });
    app.in_scenes("b*", |app| {
        app.on_start(|mut tally: ResMut<Tally>| tally.elsewhere += 100);
        app.system(|mut tally: ResMut<Tally>| tally.elsewhere += 1);
    });
    app.system(|mut script: ResMut<Script>| {
        script.answer = act(&Vec::from_iter(script.cue.split(' '))).into();
    });
});

/// Answers a question of tests/languages/maths.rs about the camera.
fn film(name: &str, numbers: &[&str]) -> String {
    let n = Vec::from_iter(numbers.iter().map(|word| word.parse::<f32>().unwrap()));
    set_resource(Camera2D {
        position: vec2(n[0], n[1]),
        shake_offset: vec2(n[2], n[3]),
        rotation: n[4],
        zoom: n[5],
        aspect: n[6],
        viewport: Rect::new(n[7], n[8], n[9], n[10]),
        ..Camera2D::default()
    });
    let matrix = match name {
        "camera.view" => camera::view_matrix(),
        "camera.projection" => camera::projection_matrix(),
        _ => camera::view_projection_matrix(),
    };
    matrix.to_cols_array().map(|it| it.to_string()).join(" ")
}

fn act(words: &[&str]) -> String {
    match *words {
        ["weapon"] => {
            let weapon = WEAPON.get();
            let Weapon {
                reach,
                icon,
                glow,
                shot,
            } = &*weapon;
            shot.iter().for_each(|shot| _ = shot.spawn());
            return format!("{reach:?} {} {}", assets::path(*icon).unwrap(), glow.g);
        }
        ["options"] => {
            let jump: Vec<String> = store::session().get("jump").unwrap();
            let music = audio::volume(Bus::Music);
            return format!("{} {music} {}", jump.join(","), game::is_fullscreen());
        }
        ["old", "score"] => {
            store::session().set("score", &std::collections::BTreeMap::from([("points", 7)]));
            return store::session()
                .get::<Score>("score")
                .unwrap()
                .total
                .to_string();
        }
        ["device"] => return format!("{:?}", input::Device::in_use()),
        ["hop"] => _ = named("Puff").update(|it: &mut Animator| it.play_then("1", "0")),
        ["jump"] => return input::action_bindings("Jump").join(","),
        ["axis", name] => return input::axis(name).to_string(),
        ["view"] => return format!("{} {}", camera::view().min(), camera::view().size()),
        ["solve", name, ref numbers @ ..] => return film(name, numbers),
        ["rebind", action, button] => input::rebind(action, button).unwrap(),
        ["reset"] => input::reset_bindings(),
        ["keep", music] => {
            game::save_options();
            audio::set_volume(Bus::Music, music.parse().unwrap());
            game::set_fullscreen(true);
        }
        ["pause"] => _ = scenes::push_over("b.json"),
        ["silent"] => return audio::is_paused().to_string(),
        ["quit"] => {
            audio::set_paused(true);
            scenes::switch_all("b.json").cut();
            saves::save_below("slot");
        }
        ["hits", seconds] => (0..50).for_each(|_| {
            audio::play("hit.wav").at_most_every(seconds.parse().unwrap());
        }),
        ["hero"] => {
            spawn_prefab_at("hero.json", vec2(10.0, 20.0)).insert((Player, Name::from("Hero")))
        }
        _ => {}
    }
    String::new()
}
