use caffeine_schema::Rect;
use glam::Vec2;

use super::*;
use crate::{Claim, Key, Stroke, Taker};

/// One tick in which the UI makes a claim.
fn claiming(input: &mut Input, commands: &str, mut claim: impl FnMut(&InputState, &mut Claim)) -> InputState {
    push(input, commands);
    input.tick_with(|taker, seen, claimed| {
        if taker == Taker::Ui {
            claim(seen, claimed);
        }
    });
    InputState::clone(input.state())
}

#[test]
fn a_claimed_press_is_hidden_until_after_its_release() {
    let mut input = Input::default();
    let state = claiming(&mut input, "press Space", |seen, claim| {
        assert_eq!(seen.action("Jump"), Ok(PRESS));
        claim.action(seen, "MenuConfirm");
    });
    assert_eq!((state.action("Jump"), state.key(Key::SPACE), state.first_pressed()), (Ok(IDLE), IDLE, None));
    expect(&mut input, "Jump", &[("", IDLE), ("release Space", IDLE), ("press Space", PRESS)]);
    // Whoever saw the press sees the release.
    let confirm = |seen: &InputState, claim: &mut Claim| claim.action(seen, "MenuConfirm");
    assert_eq!(claiming(&mut input, "", confirm).action("Jump"), Ok(HOLD));
    assert_eq!(claiming(&mut input, "release Space", confirm).action("Jump"), Ok(RELEASE));
}

#[test]
fn a_claimed_way_of_a_stick_moves_no_axis() {
    let mut input = Input::default();
    let down = |seen: &InputState, claim: &mut Claim| claim.action(seen, "MenuDown");
    assert_eq!(claiming(&mut input, "axis PadLeftY 0.3", down).axis("MoveY").unwrap().value, 0.0);
    let state = claiming(&mut input, "axis PadLeftY 1", down);
    assert_eq!((state.axis("MoveY").unwrap().value, state.button("Pad1LeftStickDown")), (0.0, Ok(IDLE)));
    assert_eq!(tick(&mut input, "").axis("MoveY").unwrap().value, 0.0);
    assert_eq!(claiming(&mut input, "axis PadLeftY -1", down).axis("MoveY").unwrap().value, -1.0);
}

#[test]
fn the_overlay_keeps_the_pointer_from_the_ui_and_the_game() {
    let mut input = Input::default();
    push(&mut input, "mouse 1 2, press MouseLeft, mouse 3 4, release MouseLeft, wheel 1");
    input.tick_with(|taker, seen, claim| {
        let pointer = seen.pointer();
        if taker == Taker::Overlay {
            assert_eq!([pointer.pressed_at, pointer.released_at], [Vec2::new(1.0, 2.0), Vec2::new(3.0, 4.0)].map(Some));
            claim.pointer();
        } else {
            assert_eq!(pointer, Default::default());
        }
    });
    let state = input.state();
    assert_eq!((state.action("Attack"), state.mouse_wheel()), (Ok(IDLE), Vec2::ZERO));
    assert_eq!(state.mouse_position(), Vec2::new(3.0, 4.0));
}

#[test]
fn strokes_keep_their_order_and_typing_takes_the_keys() {
    let mut input = Input::default();
    let commands = "type \"é #\", press LeftShift, press Left, repeat Left, repeat Right, shortcut cut, tap F5";
    let state = claiming(&mut input, commands, |seen, claim| {
        let [shift, left] = [Key::LEFT_SHIFT, Key::LEFT].map(|key| Stroke::Key { key, shift: true, word: false });
        let [a, b, c] = ['é', ' ', '#'].map(Stroke::Char);
        assert_eq!(seen.strokes()[..7], [a, b, c, shift, left, left, Stroke::Cut]);
        claim.typing(Rect::new(1.0, 2.0, 3.0, 4.0));
    });
    assert_eq!((state.strokes(), state.axis("MoveX").unwrap().value, state.key(Key::F5)), (&[][..], 0.0, TAP));
    assert_eq!(input.typing_area(), Some(Rect::new(1.0, 2.0, 3.0, 4.0)));
    input.tick();
    assert_eq!(input.typing_area(), None);
}

#[test]
fn a_widget_wants_text_through_a_pause_and_the_overlay_only_while_it_says_so() {
    let (mut input, [field, overlay]) = (Input::default(), [1.0, 2.0].map(|x| Rect::new(x, 0.0, 3.0, 4.0)));
    input.tick_with(|taker, _, claim| {
        if taker == Taker::Ui {
            claim.typing(field)
        }
    });
    input.discard_after(|_, claim| claim.typing(overlay));
    assert_eq!(input.typing_area(), Some(overlay));
    input.discard_after(|_, _| {});
    assert_eq!(input.typing_area(), Some(field));

    input.tick_with(|taker, _, claim| {
        if taker == Taker::Overlay {
            claim.typing(overlay)
        }
    });
    input.discard_after(|_, _| {});
    assert_eq!(input.typing_area(), None);
}
