use caffeine_diagnostics::Problem;
use caffeine_package::Manifest;

use super::*;
use crate::{Binding, InputError, Rebind};

/// `tables` starts on line 2.
fn from_manifest(tables: &str) -> Result<Input, Problem> {
    let text = format!("package.name = 'demo'\n{tables}");
    Input::new(&Manifest::parse("m", text.as_bytes()).unwrap())
}

fn strings(bindings: Result<&[Binding], InputError>) -> Vec<String> {
    bindings.unwrap().iter().map(Binding::to_string).collect()
}

#[test]
fn the_manifest_adds_and_replaces() {
    let mut input = from_manifest(
        "[input]\ndead_zone = 0\n[input.actions]\n'Ação' = ['f', 'PadRightTrigger']\njump = 'W'\nPause = []\n\
         [input.axes]\nZoom = ['-Q', '+E', '0.5*MouseWheelY']",
    )
    .unwrap();
    let state = input.state();
    assert_eq!(strings(state.action_bindings("Ação")), ["F", "PadRightTrigger"]);
    assert_eq!(strings(state.axis_bindings("zoom")), ["-Q", "E", "0.5*MouseWheelY"]);
    assert_eq!(state.action_names().len(), 11);
    assert_eq!(state.axis_names(), ["MoveX", "MoveY", "LookX", "LookY", "Zoom"]);
    expect(&mut input, "Jump", &[("press Space", IDLE), ("press W", PRESS)]);
    expect(&mut input, "Pause", &[("press Escape", IDLE)]);
    assert_eq!(tick(&mut input, "axis PadLeftX 0.125").axis("MoveX").unwrap().value, 0.125);
}

#[test]
fn a_bad_binding_in_the_manifest_is_placed() {
    for (line, expected) in [
        ("Fire = ['A', 'Spcae']", "3:14: unknown key or control `Spcae`; did you mean `Space`?"),
        ("Fire = '-Q'", "3:8: an action takes no sign or scale; write `Q` for `-Q`"),
        ("Fire = 'MouseWheelY'", "3:8: `MouseWheelY` moves both ways, so it is not a button; name one"),
        ("'' = 'A'", "3:1: `` cannot name an action or an axis"),
        ("Fire = 'A'\nfire = 'B'", "4:1: `fire` is bound twice"),
    ] {
        let message = from_manifest(&format!("[input.actions]\n{line}")).unwrap_err().to_string();
        assert!(message.starts_with(&format!("m:{expected}")), "{message}");
    }
}

#[test]
fn unknown_names_get_a_hint() {
    let input = Input::default();
    let state = input.state();
    for (error, expected) in [
        (state.action("Jmup").unwrap_err(), "unknown action `Jmup`; did you mean `Jump`?"),
        (state.action("Jump\0").unwrap_err(), "unknown action `Jump\\u{0}`; did you mean `Jump`?"),
        (state.action("MoveX").unwrap_err(), "unknown action `MoveX`; it is an axis"),
        (state.axis("move_y").unwrap_err(), "unknown axis `move_y`; did you mean `MoveY`?"),
        (state.axis_bindings("Jump").unwrap_err(), "unknown axis `Jump`; it is an action"),
    ] {
        assert_eq!(error.to_string(), expected);
    }
    assert_eq!(state.button("MouseX"), Err(InputError::NotAButton("MouseX".parse().unwrap())));
}

#[test]
fn a_rebind_is_bounded() {
    let long = "x".repeat(33);
    assert!(Rebind::action(&long[..32], ["A"; 64]).is_ok());
    assert_eq!(Rebind::action(&long, ["A"]), Err(InputError::BadName(long)));
    assert_eq!(Rebind::axis("a", std::iter::repeat("A")), Err(InputError::TooManyBindings("a".into())));
}

#[test]
fn a_menu_can_capture_a_button_without_firing_the_action() {
    let mut input = Input::default();
    let chosen = tick(&mut input, "press Pad2North, press K").first_pressed().unwrap().to_string();
    assert_eq!(chosen, "PadNorth");
    input.rebind(Rebind::action("Jump", [chosen]).unwrap());
    assert_eq!(strings(input.state().action_bindings("Jump")), ["Space", "PadSouth"]);
    let steps = [("", HOLD), ("release Pad2North", RELEASE), ("press PadNorth", PRESS)];
    expect(&mut input, "Jump", &steps);

    input.rebind(Rebind::action("Jump", ["Space"]).unwrap());
    expect(&mut input, "Jump", &[("", RELEASE)]);
    assert_eq!(input.state().first_pressed(), None);
}
