use std::sync::Arc;

use glam::Vec2;

use super::*;
use crate::{InputEvent, Key, PadButton, PadId, Rebind};

#[track_caller]
fn expect_jump(steps: &[(&str, ButtonState)]) {
    expect(&mut Input::default(), "Jump", steps);
}

#[test]
fn edges_last_one_tick_and_key_repeat_is_no_press() {
    expect_jump(&[
        ("release Space", IDLE),
        ("press Space, press Space", PRESS),
        ("press Space", HOLD),
        ("release Space", RELEASE),
        ("", IDLE),
    ]);
}

#[test]
fn each_tap_between_two_ticks_gets_a_tick() {
    expect_jump(&[("tap Space", TAP), ("", IDLE)]);
    expect_jump(&[("tap Space, tap Space, press Space", TAP), ("", TAP), ("", PRESS), ("", HOLD)]);
    expect_jump(&[("tap PadSouth, tap PadSouth", TAP), ("", TAP), ("", IDLE)]);
}

#[test]
fn a_second_click_keeps_its_own_position() {
    let mut input = Input::default();
    tick(&mut input, "mouse 1 1, tap MouseLeft, press MouseLeft, mouse 9 9");
    assert_eq!(input.state().mouse_position(), Vec2::ONE);
    assert_eq!(tick(&mut input, "").mouse_position(), Vec2::splat(9.0));
}

#[test]
fn an_action_is_released_with_its_last_button() {
    expect_jump(&[
        ("press Space", PRESS),
        ("press PadSouth, press Pad2South", HOLD),
        ("release Space, release PadSouth", HOLD),
        ("release Pad2South", RELEASE),
    ]);
}

#[test]
fn losing_focus_or_a_pad_releases() {
    expect_jump(&[
        ("press Space, press PadSouth", PRESS),
        ("unfocus", RELEASE),
        ("release Space, press PadEast", IDLE),
        ("press PadSouth", PRESS),
        ("disconnect Pad1", RELEASE),
        ("connect Pad1", IDLE),
    ]);
}

#[test]
fn a_pause_swallows_presses_but_not_the_release_of_what_was_held() {
    let mut input = Input::default();
    tick(&mut input, "press Space");
    push(&mut input, "release Space, tap E, tap E, press X, motion 5 5, wheel 1");
    input.discard_pending();
    input.discard_pending();
    let state = tick(&mut input, "");
    let actions = ["Jump", "Interact", "Attack"].map(|name| state.action(name).unwrap());
    assert_eq!(actions, [RELEASE, IDLE, HOLD]);
    assert_eq!((state.mouse_delta(), state.mouse_wheel()), (Vec2::ZERO, Vec2::ZERO));
    assert_eq!(state.first_pressed(), None);
}

#[test]
fn sticks_do_not_chatter_as_buttons() {
    let steps = [
        ("axis PadLeftY -0.55", IDLE),
        ("axis PadLeftY -0.65", PRESS),
        ("axis PadLeftY -0.55", HOLD),
        ("axis PadLeftY -0.3", RELEASE),
    ];
    expect(&mut Input::default(), "MenuUp", &steps);
}

#[test]
fn the_wheel_taps_on_whole_notches() {
    let mut input = Input::default();
    input.rebind(Rebind::action("Next", ["MouseWheelUp"]).unwrap());
    let steps = [("wheel 0.5", IDLE), ("wheel 0.75", TAP), ("wheel -0.5", IDLE), ("wheel 1", TAP), ("", IDLE)];
    expect(&mut input, "Next", &steps);
}

#[test]
fn pads_keep_their_numbers() {
    let mut input = Input::default();
    let south = |id| InputEvent::PadButton { pad: PadId(id), button: PadButton::South, pressed: true };
    for id in (0..10).chain([3]) {
        input.push(InputEvent::PadConnected { pad: PadId(id) });
    }
    input.push(InputEvent::PadDisconnected { pad: PadId(1) });
    input.push(south(1));
    let state = tick(&mut input, "");
    assert!(state.pads().eq([1, 3, 4, 5, 6, 7, 8, 9, 10]));
    assert_eq!(state.button("PadSouth"), Ok(IDLE));

    input.push(south(9));
    assert_eq!(tick(&mut input, "").button("PadSouth"), Ok(PRESS));

    input.push(InputEvent::PadConnected { pad: PadId(77) });
    input.push(south(77));
    let state = tick(&mut input, "");
    assert_eq!((state.button("Pad1South"), state.button("Pad2South")), (Ok(IDLE), Ok(PRESS)));
}

#[test]
fn a_flood_of_taps_delays_input_only_so_long() {
    for taps in [1000, 10_000] {
        let mut input = Input::default();
        push(&mut input, &("tap Space,".repeat(taps) + "press E"));
        let delay = (0..=30).position(|_| tick(&mut input, "").action("Interact") == Ok(PRESS));
        assert_eq!(delay, Some(30));
        assert_eq!(tick(&mut input, "").action("Jump"), Ok(IDLE));
    }
}

#[test]
fn a_held_state_never_changes_and_released_ones_are_reused() {
    let mut input = Input::default();
    tick(&mut input, "press Space");
    let first = input.state().clone();
    let mut held = first.clone();
    let mut addresses = std::collections::HashSet::new();
    for _ in 0..100 {
        input.tick();
        assert!(!Arc::ptr_eq(&held, input.state()));
        held = input.state().clone();
        addresses.insert(Arc::as_ptr(&held));
    }
    assert_eq!(addresses.len(), 2);
    assert_eq!(std::thread::spawn(move || first.action("Jump")).join().unwrap(), Ok(PRESS));
}

#[test]
fn every_press_and_release_reaches_exactly_one_tick_at_any_frame_rate() {
    let keys = [(Key::SPACE, "Jump"), (Key::E, "Interact"), (Key::X, "Attack")];
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut input = Input::default();
        let mut down = [false; 3];
        let mut sent = [[0; 2]; 3];
        let mut seen = [[0; 2]; 3];
        for frame in 0..=40 {
            for _ in 0..rng.usize(..4) {
                let (index, pressed) = (rng.usize(..3), rng.bool());
                sent[index][usize::from(pressed)] += u32::from(down[index] != pressed);
                down[index] = pressed;
                input.push(InputEvent::Key { key: keys[index].0, pressed });
            }
            for _ in 0..if frame == 40 { 30 } else { rng.usize(..3) } {
                input.tick();
                for ((key, action), seen) in keys.iter().zip(&mut seen) {
                    let state = input.state().action(action).unwrap();
                    assert_eq!(input.state().button(&key.to_string()), Ok(state));
                    seen[0] += u32::from(state.just_released);
                    seen[1] += u32::from(state.just_pressed);
                }
            }
        }
        assert_eq!(seen, sent, "seed {seed}");
        assert_eq!(keys.map(|(_, name)| input.state().action(name).unwrap().pressed), down);
    }
}

#[test]
fn clones_that_come_and_go_leave_no_states_behind() {
    let (mut input, mut snapshots) = (Input::default(), std::collections::VecDeque::new());
    let mut addresses = std::collections::HashSet::new();
    for _ in 0..100 {
        snapshots.push_front(input.clone());
        snapshots.truncate(3);
        input.tick();
        addresses.insert(Arc::as_ptr(input.state()));
    }
    assert_eq!(addresses.len(), 4);
}
