use super::*;
use crate::{Input, Key, MouseButton};

fn parse(text: &str) -> Result<InputScript, Problem> {
    InputScript::parse("s", text.as_bytes())
}

#[test]
fn lines_come_in_any_order_and_encoding() {
    let text = "# café\n61 press MouseLeft\n\n45\trelease  Space # up\n30 PRESS space\n\
                70 mouse 300 210.5\n60 mouse 320 200\n70 wheel -2\n70 motion 1 2";
    let script = parse(text).unwrap();
    let space = |pressed| [InputEvent::Key { key: Key::SPACE, pressed }];
    let motion = |x, y, dx, dy| InputEvent::MouseMotion { position: Vec2::new(x, y), delta: Vec2::new(dx, dy) };
    let click = InputEvent::MouseButton { button: MouseButton::Left, pressed: true };
    let wheel = InputEvent::MouseWheel { delta: Vec2::new(0.0, -2.0) };
    assert_eq!(script.events_at(30), space(true));
    assert_eq!(script.events_at(31), []);
    assert_eq!(script.events_at(45), space(false));
    assert_eq!(script.events_at(60), [motion(320.0, 200.0, 0.0, 0.0)]);
    assert_eq!(script.events_at(61), [click]);
    assert_eq!(script.events_at(70), [motion(300.0, 210.5, -20.0, 10.5), wheel, motion(300.0, 210.5, 1.0, 2.0)]);
    assert_eq!(script.last_tick(), Some(70));

    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(parse(&windows).unwrap(), script);
    assert_eq!(InputScript::parse("s", &utf16).unwrap(), script);
    assert_eq!(parse(&text.replace("70 ", "70.0 ").replace("320", "320.0")).unwrap(), script);
    assert_eq!(parse("").unwrap().last_tick(), None);
}

#[test]
fn every_button_can_be_tapped() {
    for control in crate::control_name::named().filter(|control| control.is_button()) {
        let mut input = Input::default();
        for &event in parse(&format!("0 tap {control}")).unwrap().events_at(0) {
            input.push(event);
        }
        input.tick();
        let state = input.state().button(&control.to_string()).unwrap();
        assert!(state.just_pressed && state.just_released, "{control}");
    }
}

#[test]
fn mistakes_name_their_place_and_cause() {
    for (line, expected) in [
        ("press Space", "1: expected a tick number, as in `30 press Space`, not `press`"),
        ("-1 press A", "1: expected a tick number"),
        ("5", "2: expected a command"),
        ("5 pres A", "3: unknown command `pres`; did you mean `press`?"),
        ("5 press # A", "8: expected a key or a button"),
        ("5 press Spcae", "9: unknown key or control `Spcae`; did you mean `Space`?"),
        ("5 press PadLeftX", "9: `PadLeftX` moves both ways"),
        ("5 press A B", "11: unexpected `B`"),
        ("5 mouse 1", "10: expected a number"),
        ("5 mouse 1 NaN", "11: expected a number from -1000000 to 1000000, not `NaN`"),
        ("5 axis MoveX 1", "8: expected a stick's axis or a trigger"),
        ("5 axis PadRihgtY 1", "8: expected a stick's axis or a trigger, such as `PadLeftX`, not `PadRihgtY`; did you"),
        ("5.5 press A", "1: expected a tick number"),
        ("5 axis PadLeftTrigger -1", "23: expected a number from 0 to 1"),
        ("5 type # A", "8: expected a text"),
        ("5 type \"A", "8: this quotation mark is never closed"),
        ("5 repeat MouseLeft", "10: expected a key"),
        ("5 shortcut Paste", "12: expected `SelectAll`, `Copy` or `Cut`"),
        ("5 connect Pad9", "11: expected a gamepad from `Pad1` to `Pad8`"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let message = parse(&format!("# é{end}{line}{end}")).unwrap_err().to_string();
            assert!(message.starts_with(&format!("s:2:{expected}")), "{message}");
        }
    }
}

#[test]
fn any_jumble_parses_or_is_placed() {
    let mut rng = fastrand::Rng::with_seed(6);
    let words =
        ["\n7 tap", "\n0 wheel", "\n3 axis", "\n1 connect", "\n2 type", "\"", "1", "#", "é", "Pad2", "PadLeftX"];
    for _ in 0..1000 {
        let text: Vec<_> = (0..rng.usize(..5)).map(|_| rng.choice(words).unwrap()).collect();
        let text = text.join(" ");
        match parse(&text) {
            Ok(script) => assert!(script.ticks.is_sorted()),
            Err(problem) => assert!(problem.line.unwrap() as usize <= text.lines().count()),
        }
    }
}

#[test]
fn a_typed_text_is_never_cut_or_joined_to_its_comment_in_silence() {
    let parse = |line: &str| InputScript::parse("in.txt", line.as_bytes());
    assert_eq!(parse(r#"1 type "a "b" c" # d"#), parse(r#"1 type a "b" c"#));
    for (line, cause) in [
        (r#"1 type "Ann" # not "Bob""#, "unclear where this text ends"),
        (r#"1 type "Ann" and Bob"#, "only a comment may follow"),
        ("1 type “No. #1”", "straight quotation marks"),
    ] {
        assert!(parse(line).unwrap_err().to_string().contains(cause), "{line}");
    }
}
