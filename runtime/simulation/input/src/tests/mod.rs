//! The crate as the engine uses it, with devices driven by script commands.

mod axes;
mod bindings;
mod buttons;
mod claims;

use crate::{ButtonState, Input, InputScript, InputState};

const fn state(pressed: bool, just_pressed: bool, just_released: bool) -> ButtonState {
    ButtonState { pressed, just_pressed, just_released }
}

const IDLE: ButtonState = state(false, false, false);
const PRESS: ButtonState = state(true, true, false);
const HOLD: ButtonState = state(true, false, false);
const RELEASE: ButtonState = state(false, false, true);
const TAP: ButtonState = state(true, true, true);

/// Pushes script commands, separated by commas.
fn push(input: &mut Input, commands: &str) {
    let text: String = commands.split_terminator(',').map(|line| format!("0 {line}\n")).collect();
    for &event in InputScript::parse("test", text.as_bytes()).unwrap().events_at(0) {
        input.push(event);
    }
}

pub(crate) fn tick<'a>(input: &'a mut Input, commands: &str) -> &'a InputState {
    push(input, commands);
    input.tick();
    input.state()
}

/// Runs one tick for each step, and checks the action after it.
#[track_caller]
fn expect(input: &mut Input, action: &str, steps: &[(&str, ButtonState)]) {
    for (index, &(commands, expected)) in steps.iter().enumerate() {
        assert_eq!(tick(input, commands).action(action), Ok(expected), "step {index}");
    }
}
