//! The engine inside a Rust program.

use crate::support::{Lab, small_game};
use caffeine::types::{Position2D, Time};
use caffeine::{Component, Error, Game, Order};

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
