//! The feel of the controls, in ticks and pixels, against `data/hero.json`.

use super::session::{FEET, SKY, Session};
use caffeine::glam::Vec2;
use caffeine::input::Key;
use caffeine::types::Velocity2D;

fn in_the_sky() -> Session {
    let mut game = Session::open("meadow");
    game.stand_in_the_sky();
    game
}

/// Whether the hero rises within 20 ticks of a press of Jump.
fn jumps(game: &mut Session) -> bool {
    game.set_key(Key::SPACE, true);
    let has_risen = (0..20).any(|_| {
        game.idle(1);
        game.world().get::<Velocity2D>(game.named("Hero")).unwrap().y > 100.0
    });
    game.set_key(Key::SPACE, false);
    has_risen
}

#[test]
fn a_jump_is_as_high_as_its_key_is_held() {
    let mut game = in_the_sky();
    let heights = [1, 6, 12, 60].map(|ticks| game.jump_height(Key::SPACE, ticks).round());
    assert_eq!(heights, [20.0, 36.0, 49.0, 56.0]);
}

#[test]
fn a_jump_works_for_five_ticks_after_leaving_an_edge() {
    let mut game = in_the_sky();
    game.set_key(Key::RIGHT, true);
    game.until(|game| !game.is_on_ground());
    let just_off = game.save_to_memory();
    let works = Vec::from_iter((0..10).filter(|&late| {
        game.load_from_memory(&just_off).unwrap();
        game.idle(late);
        jumps(&mut game)
    }));
    assert_eq!(works, [0, 1, 2, 3, 4]);
}

#[test]
fn a_press_up_to_five_ticks_before_landing_is_kept() {
    let mut game = in_the_sky();
    game.put_hero(Vec2::new(100.0, SKY + FEET + 80.0));
    game.idle(2);
    let falling = game.save_to_memory();
    let landing = game.until(Session::is_on_ground);
    let works = Vec::from_iter((1..10).filter(|&early| {
        game.load_from_memory(&falling).unwrap();
        game.idle(landing - early);
        jumps(&mut game)
    }));
    assert_eq!(works, [1, 2, 3, 4, 5]);
}
