//! The engine inside a Rust program.

#[path = "compat/0.1.0/embedding.rs"]
mod program_of_0_1_0;
#[path = "../runtime/engine/examples/snow.rs"]
#[expect(dead_code, reason = "its `main` takes the arguments of the process")]
mod snow;

use crate::support::{Lab, small_game};
use caffeine::types::{Position2D, Time};
use caffeine::{Component, Error, Game, Image, Order};
use std::ffi::OsString;

#[derive(Component, Clone, Copy, Default)]
struct Fuse {
    ticks: u32,
}

#[test]
fn a_native_system_works_on_a_type_that_the_scene_names() {
    let folder = small_game("", r#"{ "name": "Bomb", "components": { "Fuse": { "ticks": 3 } } }"#);
    let burn = |tick: &mut caffeine::Tick<'_>| {
        let x = tick.world.resource::<Time>().tick as f32;
        tick.world.query::<(caffeine::Entity, &mut Fuse)>().for_each(|(bomb, fuse)| {
            fuse.ticks -= 1;
            if fuse.ticks == 0 {
                tick.commands.despawn(bomb);
                tick.commands.spawn(Position2D { x, y: 0.0 });
            }
        });
    };
    let mut game = Game::builder(folder.path()).register::<Fuse>().system(Order::new("burn", 75), burn).open().unwrap();
    (0..5).for_each(|_| game.step().unwrap());
    let left: Vec<_> = game.world().entities().map(|entity| game.world().get::<Position2D>(entity).copied()).collect();
    assert_eq!(left, [Some(Position2D { x: 2.0, y: 0.0 })]);
}

#[test]
fn native_and_guest_systems_share_one_order() {
    let mut lab = Lab::open("watched");
    lab.add_system(Order::new("between", 0).after("lab.walk"), |_| ()).unwrap();
    let order = "player_input transforms lab.listen lab.cheer lab.walk between lab.remember tile_maps physics movement animation skeletal lifetimes ui listeners late_transforms camera";
    assert_eq!(lab.systems().collect::<Vec<_>>().join(" "), order);

    let cycle = lab.add_system(Order::new("knot", 0).after("between").before("lab.cheer"), |_| ());
    assert!(matches!(cycle, Err(Error::Schedule(message)) if message.contains("cycle")));
    assert!(matches!(lab.remove_system("knot"), Err(Error::Schedule(_))));
    lab.remove_system("between").unwrap();
    assert_eq!(lab.systems().collect::<Vec<_>>().join(" "), order.replace("between ", ""));
}

#[test]
fn an_hour_is_216_000_ticks() {
    let folder = small_game("", "");
    let mut game = Game::open(folder.path()).unwrap();
    (0..216_000).for_each(|_| game.step().unwrap());
    assert_eq!(game.world().resource::<Time>().elapsed, 3600.0);
}

#[test]
fn the_example_lets_it_snow_where_the_camera_looks() {
    let folder = small_game("[window]\nsize = [640, 360]\nbackground = '#000000'", "");
    let scene =
        r#"{ "version": 1, "resources": { "Camera2D": { "position": [5000, 0], "zoom": 2 } }, "entities": [] }"#;
    std::fs::write(folder.path().join("main.json"), scene).unwrap();
    let (data, png) = (folder.path().join("data"), folder.path().join("snow.png"));
    let arguments: [OsString; 3] = [folder.path().into(), "600".into(), png.clone().into()];
    let mut game = snow::play(&arguments, &data).unwrap();
    assert_eq!((game.ticks(), game.world().entity_count()), (600, 400));

    // By now most flakes have left at the bottom, so the upper quarters have only those that came in again.
    let picture = Image::decode(&std::fs::read(png).unwrap()).unwrap();
    for (left, top) in [(0, 0), (320, 0), (0, 180), (320, 180)] {
        let quarter = (0..320 * 180).map(|index| picture.pixel(left + index % 320, top + index / 320));
        let lit = quarter.filter(|pixel| pixel[0] > 100).count();
        assert!((300..1200).contains(&lit), "{lit} pixels of snow in the quarter at {left}, {top}");
    }

    let world = game.world();
    let flake = world.entities().find(|&flake| world.get::<Position2D>(flake).unwrap().y > 0.0).unwrap();
    let speed = world.get_json(flake, "Flake").unwrap()["speed"].as_f64().unwrap() as f32;
    let height = |game: &Game| game.world().get::<Position2D>(flake).unwrap().y;
    let before = height(&game);
    game.step().unwrap();
    let fallen = before - height(&game);
    assert!(speed > 0.0 && (fallen - speed * 180.0 / 60.0).abs() < 1e-3, "it fell {fallen} at a speed of {speed}");

    let refusal = snow::play(&[folder.path().into(), "soon".into()], &data).err().unwrap();
    assert_eq!(refusal.to_string(), "usage: snow [GAME [TICKS [PNG]]]");
}
