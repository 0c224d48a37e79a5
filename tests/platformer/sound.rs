//! What comes out of the loudspeakers.

use super::session::Session;
use crate::support::Mix;
use caffeine::glam::Vec2;
use caffeine::input::Key;
use std::sync::{Arc, Mutex};

/// The loudest samples of the next ticks, left and right.
fn peaks(game: &mut Session, ticks: u32) -> [f32; 2] {
    let mix = Arc::new(Mutex::new(Mix(Vec::new())));
    let shared = mix.clone();
    game.on_audio(move |samples| shared.lock().unwrap().0.extend(samples));
    game.idle(ticks);
    [0, 1].map(|side| mix.lock().unwrap().side(side).map(f32::abs).fold(0.0, f32::max))
}

fn turn_down_the_music(game: &mut Session, steps: usize) {
    game.choose("Options");
    game.focus("Music");
    game.tap(&vec![Key::LEFT; steps]);
}

#[test]
fn volumes_last_into_the_next_run() {
    let mut game = Session::open("title");
    let [full, _] = peaks(&mut game, 60);
    turn_down_the_music(&mut game, 5);

    let mut game = game.reopen("title");
    let share = peaks(&mut game, 60)[0] / full;
    assert!(full > 0.05 && (share - 0.5).abs() < 0.02, "{share} of {full}");
    game.choose("Options");
    assert_eq!(["Master", "Music"].map(|name| game.component(name, "Slider")["value"].clone()), [10.0, 5.0]);
}

#[test]
fn a_pool_is_heard_from_its_side_and_only_nearby() {
    let mut game = Session::open("title");
    turn_down_the_music(&mut game, 10);
    let mut game = game.reopen("meadow");
    assert_eq!(peaks(&mut game, 30), [0.0; 2]);

    game.put_hero(game.place_of(game.first("bubbles")) + Vec2::new(-170.0, 48.0));
    game.idle(60);
    let [left, right] = peaks(&mut game, 30);
    assert!(left > 0.0 && right > 1.2 * left, "{left}, {right}");
}
