//! No text from a guest can steer the terminal, or pass for a line of the engine's.

use crate::support::{Handmade, Outcome, assert_mentions, play, quoted};
use serde_json::{Value, json};

const EVIL: &str =
    "EVIL\x1b[2J\u{9b}1m\x07\x08\u{202e}\rerror [forged] a\nerror [forged] b\r\nerror: forged\u{2028}\u{85}z";

#[track_caller]
fn assert_harmless(route: &str, Outcome { code, log }: Outcome, shown: &str) {
    assert!(matches!(code, Some(0 | 1)) && log.contains(shown), "{route}: {code:?}\n{log}");
    let is_obeyed = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{2028}' | '\u{202e}');
    assert!(!log.contains(is_obeyed), "{route}: {log:?}");
    let is_forged = |line: &str| line.starts_with("error [forged]") || line.starts_with("error: forged");
    assert!(!log.lines().any(is_forged), "{route}:\n{log}");
}

fn calling(function: &str) -> String {
    format!("(call ${function} (i32.const 4096) (i32.const {}))", EVIL.len())
}

fn guest() -> Handmade {
    Handmade { text: EVIL.into(), ..Handmade::default() }
}

fn running(run: &str, fields: String) -> Vec<u8> {
    Handmade { run: run.into(), fields, ..guest() }.component()
}

fn declaring(types: Value, system: Value) -> Vec<u8> {
    let declaration = json!({ "version": 1, "types": types, "systems": [system] }).to_string();
    Handmade { declaration, ..guest() }.component()
}

fn defining(name: &str, view: bool, field: Value) -> Vec<u8> {
    let layout = json!({ "size": 4, "fields": [field] });
    let system = json!({ "name": "a", "queries": [{ "terms": [{ "component": 0 }] }] });
    declaring(json!([{ "name": name, "role": "component", "view": view, "layout": layout }]), system)
}

fn line_table(table: &str) -> String {
    format!("(@custom \"caffeine:lines@1\" {})", quoted(table))
}

#[test]
fn text_from_a_guest_is_harmless_by_every_route() {
    let evil = quoted(EVIL);
    let field = |name: &str, kind: Value| json!({ "name": name, "type": kind, "offset": 0 });
    let place = json!({ "function": 0, "file": 0, "line": 1, "column": 1 });
    let table = json!({ "names": [EVIL], "places": [place], "spans": [[0, 0]] }).to_string();
    let component = |fields: String| wat::parse_str(format!("(component {fields})")).unwrap();
    for (route, component) in [
        ("log", running(&calling("log"), String::new())),
        ("stdout", running(&calling("print"), String::new())),
        ("panic", running(&calling("fail"), String::new())),
        ("mark", running(&(calling("mark") + " unreachable"), String::new())),
        ("panic in start", Handmade { start: calling("fail"), ..guest() }.component()),
        ("restore", running("unreachable", String::new())),
        ("function", running("call $f", format!("(func $f (@name {evil}) unreachable)"))),
        ("large function", running("", format!("(func (@name {evil}) (local {}))", "i32 ".repeat(20_000)))),
        ("line table", running("unreachable", line_table(&table))),
        ("import", component(format!("(import {evil} (func))"))),
        (
            "module's import",
            component(format!("(core module (import {evil} {evil} (func))) (core instance (instantiate 0))")),
        ),
        ("system", declaring(json!([]), json!({ "name": EVIL }))),
        ("ordering", declaring(json!([]), json!({ "name": "a", "after": [EVIL] }))),
        ("unknown key", declaring(json!([]), json!({ "name": "a", EVIL: 1 }))),
        ("type", defining(EVIL, false, field("x", json!("f32")))),
        ("viewed type", defining(EVIL, true, field("x", json!("f32")))),
        ("field", defining("Body", false, field(EVIL, json!("f64")))),
        ("viewed field", defining("Position2D", true, field(EVIL, json!("f32")))),
        ("field's type", defining("Body", false, field("x", json!(EVIL)))),
        ("default", defining("Body", false, json!({ "name": "x", "type": "f32", "offset": 0, "default": EVIL }))),
    ] {
        assert_harmless(route, play(&component, "", |command| _ = command.args(["--log", "trace"])), "EVIL");
    }
}

#[test]
fn a_mark_is_cut_short_and_does_not_outlast_its_call() {
    let mark = "(call $mark (i32.const 4096) (i32.const 3000))";
    let log = |start: &str, run: String| {
        let guest = Handmade { start: start.into(), run, text: "€".repeat(1000), ..Handmade::default() };
        play(&guest.component(), "", |_| {}).log
    };
    assert_mentions(&log("", format!("{mark} unreachable")), &[&format!(" last seen at {}\n", "€".repeat(170))]);
    let cleared = format!("{mark} (call $mark (i32.const 0) (i32.const 0)) unreachable");
    for log in [log(mark, "unreachable".into()), log("", cleared)] {
        assert!(log.contains("system `work` failed") && !log.contains("last seen"), "{log}");
    }
}

#[test]
fn broken_debug_sections_only_cost_their_lines() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = quoted(std::iter::repeat_with(|| random.u8(..)).take(4096).collect::<Vec<_>>());
    let dwarf = ["info", "abbrev", "line", "str", "ranges"].map(|name| format!("(@custom \".debug_{name}\" {noise})"));
    let own_caller = json!({ "function": 0, "file": 0, "line": 1, "column": 1, "caller": 0 });
    let circle = json!({ "names": ["x".repeat(100_000)], "places": [own_caller], "spans": [[0, 0]] });
    for (sections, shown) in [
        (dwarf.concat(), "in run\n"),
        (format!("(@custom \"name\" {noise})"), "unreachable"),
        (line_table(&"[".repeat(100_000)), "in run\n"),
        (line_table(r#"{ "names": [], "places": [], "spans": [[0, 9]] }"#), "in run\n"),
        (line_table(&circle.to_string()), "xxx...:1:1\n"),
    ] {
        let component = running("unreachable", sections);
        let outcome = play(&component, "", |command| _ = command.env("WASMTIME_BACKTRACE_DETAILS", "1"));
        assert!(outcome.log.len() < 4096, "{}", outcome.log);
        assert_mentions(&outcome.log, &["system `work` failed"]);
        assert_harmless(shown, outcome, shown);
    }
}
