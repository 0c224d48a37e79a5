use glam::Vec2;

use super::*;
use crate::{AxisState, InputEvent, PadAxis, PadId, Rebind};

fn movement(input: &mut Input, commands: &str) -> Vec2 {
    let state = tick(input, commands);
    Vec2::new(state.axis("MoveX").unwrap().value, state.axis("MoveY").unwrap().value)
}

#[test]
fn up_is_negative_on_every_device() {
    for control in ["W", "Up", "PadUp", "PadLeftStickUp"] {
        assert_eq!(movement(&mut Input::default(), &format!("press {control}")), Vec2::NEG_Y);
    }
}

#[test]
fn opposite_keys_cancel_and_a_tap_counts_for_a_tick() {
    let mut input = Input::default();
    for (commands, value, delta) in [
        ("press A, press Left", -1.0_f32, -1.0),
        ("", -1.0, 0.0),
        ("press D", 0.0, 1.0),
        ("unfocus", 0.0, 0.0),
        ("tap D", 1.0, 1.0),
        ("", 0.0, -1.0),
    ] {
        let axis = tick(&mut input, commands).axis("MoveX").unwrap();
        assert_eq!((axis, axis.value.to_bits()), (AxisState { value, delta }, value.to_bits()));
    }
}

#[test]
fn the_dead_zone_is_round_and_rescaled() {
    let mut input = Input::default();
    let mut stick = |x, y| movement(&mut input, &format!("axis PadLeftX {x}, axis PadLeftY {y}"));
    assert_eq!(stick(0.14, -0.14), Vec2::ZERO);
    assert!(stick(0.15, -0.15).abs_diff_eq(Vec2::new(0.0107, -0.0107), 1e-4));
    assert!(stick(0.6, 0.0).abs_diff_eq(Vec2::new(0.5, 0.0), 1e-6));
    assert!(stick(1.0, 1.0).is_normalized());
    let slight = stick(0.9, 0.09);
    assert!((slight.y / slight.x - 0.1).abs() < 1e-6);
    assert_eq!(movement(&mut input, "disconnect Pad1"), Vec2::ZERO);
}

#[test]
fn the_pad_pushed_furthest_counts() {
    let mut input = Input::default();
    input.rebind(Rebind::axis("Gas", ["Pad1RightTrigger"]).unwrap());
    let commands = "axis PadLeftX 0.5, axis Pad2LeftX -1, press Pad2RightTrigger";
    assert_eq!(movement(&mut input, commands), Vec2::NEG_X);
    assert_eq!(input.state().axis("Gas").unwrap().value, 0.0);
    let gas = tick(&mut input, "axis PadRightTrigger 0.6").axis("Gas").unwrap();
    assert!((gas.value - 0.5).abs() < 1e-6);
}

#[test]
fn mouse_motion_adds_up_and_reaches_one_tick() {
    let mut input = Input::default();
    input.rebind(Rebind::axis("Zoom", ["-0.25*MouseWheelY"]).unwrap());
    let state = tick(&mut input, "mouse 10 10, mouse 20 500, mouse 35 900, wheel 1, wheel 3 1");
    assert_eq!(state.mouse_delta(), Vec2::new(25.0, 890.0));
    assert_eq!(state.mouse_wheel(), Vec2::new(3.0, 2.0));
    assert_eq!(["LookX", "LookY", "Zoom"].map(|name| state.axis(name).unwrap().value), [0.5, 1.0, -0.5]);
    let state = tick(&mut input, "");
    assert_eq!(state.mouse_position(), Vec2::new(35.0, 900.0));
    assert_eq!((state.mouse_delta(), state.mouse_wheel()), (Vec2::ZERO, Vec2::ZERO));
}

#[test]
fn no_number_from_a_device_spoils_the_state() {
    let mut rng = fastrand::Rng::with_seed(7);
    let numbers = [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, 1e-40, 0.0, -0.7, 3.0];
    let mut input = Input::default();
    let pad = PadId(1);
    input.push(InputEvent::PadConnected { pad });
    for _ in 0..2000 {
        for _ in 0..rng.usize(..4) {
            let [a, b, c] = [(); 3].map(|()| rng.choice(numbers).unwrap());
            input.push(match rng.u8(..3) {
                0 => InputEvent::MouseMotion { position: Vec2::new(a, b), delta: Vec2::new(b, c) },
                1 => InputEvent::MouseWheel { delta: Vec2::new(a, b) },
                _ => InputEvent::PadAxis { pad, axis: *rng.choice(PadAxis::ALL).unwrap(), value: a },
            });
        }
        let state = tick(&mut input, "");
        assert!((state.mouse_position() + state.mouse_delta() + state.mouse_wheel()).is_finite());
        for name in state.axis_names() {
            let axis = state.axis(name).unwrap();
            assert!(axis.value.abs() <= 1.0 && axis.delta.abs() <= 2.0);
        }
    }
}
