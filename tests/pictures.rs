//! Interpolation and reloading, from a guest's call to the pixels.

use crate::support::{Lab, small_game, wait_until};
use caffeine::glam::{UVec2, Vec2};
use caffeine::types::{Name, Position2D, Sprite, Velocity2D};
use caffeine::{Game, Image};

/// The world x of each white box on the middle row.
fn boxes(image: &Image) -> Vec<i32> {
    let is_white = |x: u32| image.pixel(x, 120) == [255; 4];
    (1..320).filter(|&x| is_white(x) && !is_white(x - 1)).map(|left| left as i32 + 2 - 160).collect()
}

#[test]
fn motion_is_interpolated_and_a_teleport_or_a_spawn_is_not() {
    let mut lab = Lab::open("probe");
    let sprite = Sprite { scale: Vec2::splat(4.0), ..Sprite::default() };
    let moving = move |x| (sprite, Position2D { x, y: 0.0 }, Velocity2D { x: 1200.0, y: 0.0 });
    lab.world_mut().spawn(moving(-100.0));
    lab.world_mut().spawn((sprite, Position2D::default(), Name::from("Box")));
    lab.add_system(caffeine::Order::new("spawner", 75), move |tick| tick.commands.spawn(moving(100.0))).unwrap();
    lab.cue("teleport");
    lab.step_for_picture().unwrap();
    assert_eq!(boxes(&lab.screenshot_between(0.5).unwrap()), [-90, 80, 120]);
    assert_eq!(boxes(&lab.screenshot().unwrap()), [-80, 80, 120]);
}

#[test]
fn a_watched_image_reloads() {
    let folder = small_game(
        "[window]\nsize = [64, 64]",
        r#"{ "components": { "Position2D": {}, "Sprite": { "texture": "a.png" } } }"#,
    );
    let paint =
        |colour| Image::from_fn(UVec2::splat(8), |_, _| colour).unwrap().save_png(folder.path().join("a.png")).unwrap();
    let (red, green) = ([255, 0, 0, 255], [0, 255, 0, 255]);
    paint(red);
    let mut game = Game::builder(folder.path()).watch(true).open().unwrap();
    assert_eq!(game.screenshot().unwrap().pixel(32, 32), red);
    paint(green);
    wait_until("the new image shows", || {
        game.step().unwrap();
        (game.screenshot().unwrap().pixel(32, 32) == green).then_some(())
    });
}
