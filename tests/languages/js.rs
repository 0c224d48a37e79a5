//! What is particular to the SDK for JavaScript and TypeScript. Most cases are in the guest `js-lab`, and check themselves.

use super::{place_of, run};
use crate::sdk_types::odd_game;
use crate::support::{
    Lab, Outcome, assert_mentions, build, caffeine, checkout, component, logged, read_json, small_game,
};
use caffeine::log::Level;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const GUEST: &str = "[[guest]]\nname = 'main'\nlanguage = 'js'";

fn folder() -> &'static Path {
    static LAB: LazyLock<PathBuf> = LazyLock::new(|| build(checkout().join("tests/guests/js-lab")));
    &LAB
}

fn open(scene: &str, seed: u64) -> Lab {
    Lab::in_folder(folder(), scene, |builder| builder.seed(seed))
}

fn version(guest: &str) -> Vec<u8> {
    fs::read(folder().join(format!("build/{guest}.wasm"))).unwrap()
}

#[track_caller]
fn passes(case: &str, seed: u64) {
    let mut lab = open("main", seed);
    let is_done = (0..1000).any(|tick| lab.ask(if tick == 0 { case } else { "" }) == "done");
    assert!(is_done, "{case} did not end");
}

fn fault(case: &str) -> String {
    let mut lab = open("main", 0);
    lab.attempt(case);
    if lab.guest().faults == 0 {
        lab.attempt("");
    }
    lab.last_error()
}

/// What the guests have logged.
fn lines() -> Vec<String> {
    logged().into_iter().filter_map(|(_, line)| Some(line.strip_prefix("lab/")?.split_once(": ")?.1.into())).collect()
}

#[test]
fn the_language_has_what_authors_expect() {
    ["promises", "clocks", "texts", "clones", "ids", "deep"].into_iter().for_each(|case| passes(case, 0));
}

#[test]
fn the_helpers_do_as_they_say() {
    ["maths", "spaces", "neighbours", "widgets", "machines", "rows"].into_iter().for_each(|case| passes(case, 0));
}

#[test]
fn the_maths_agree_with_glam_and_the_engine() {
    super::maths::check(&mut open("main", 0));
}

#[test]
fn random_values_come_back_from_each_codec_and_each_kind_of_walk() {
    for seed in 0..3 {
        ["components", "values", "foreign", "garbage", "walks"].into_iter().for_each(|case| passes(case, seed));
    }
}

#[test]
fn a_change_is_kept_or_throws_whatever_the_callback_looks_like() {
    ["losses", "resources", "shapes"].into_iter().for_each(|case| passes(case, 0));
}

#[test]
fn private_state_comes_back_equal_whatever_its_examples_are() {
    let mut lab = open("main", 0);
    lab.ask("fill");
    lab.swap("main", &version("main")).unwrap();
    assert_eq!(lab.ask("filled"), "done");
}

#[test]
fn the_console_writes_to_the_log() {
    passes("printing", 0);
    let log = logged();
    let has = |level, text: &str| log.iter().any(|line| line.0 == level && line.1.contains(text));
    let object = r#"Ann has 5% { "a b": [ 1n, -0, null ], self: [Circular] } Map { "k" => Set { Vec2 { x: 1, y: 2 } } } Position2D { x: 1, y: 0 } Color { r: 1,"#;
    for text in ["from the top level 0 0", object, ":   default: 1", ":   (index)  name  size", ":   1              10"]
    {
        assert!(has(Level::Info, text), "{text} is not in {log:#?}");
    }
    assert!(has(Level::Warn, "lone \u{fffd} undefined Uint8Array [ 0, 0 ] [Function recurse]"), "{log:#?}");
    assert!(has(Level::Error, &format!("at printing ({}:", place_of("RangeError(\"shown", folder()))), "{log:#?}");
    assert!(!has(Level::Error, "unseen") && !has(Level::Error, "componentize"), "{log:#?}");
}

#[test]
fn a_mistake_is_reported_with_its_cause_and_its_line_of_typescript() {
    let source = fs::read_to_string(folder().join("src/faults.ts")).unwrap();
    let cases = source.lines().zip(1..).filter_map(|(line, number)| {
        Some((line.strip_prefix("  ")?.split_once(": ")?.0, line.split_once(", // ")?.1, number))
    });
    let cases: Vec<_> = cases.collect();
    assert!(cases.len() > 30);
    let wrong = cases.into_iter().filter_map(|(case, words, number)| {
        let error = fault(case);
        let first_frame = error.lines().find(|line| line.trim_start().starts_with("at ")).unwrap_or_default();
        let is_right = error.contains(words) && first_frame.contains(&format!("src/faults.ts:{number}:"));
        (!is_right || error.contains("componentize")).then(|| format!("{case}: {error}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);

    assert_mentions(&fault("endless"), &["look for endless recursion"]);
    assert_mentions(&fault("text"), &["it threw \"just words\""]);
    assert_mentions(&fault("parallel"), &["cannot use the private state `Diary`", &place_of("diary.days++", folder())]);
}

#[test]
fn math_random_follows_the_seed_and_the_tick_and_not_the_instance() {
    let third = |seed, is_swapped| {
        let mut lab = open("old", seed);
        let first = lab.ask("");
        if is_swapped {
            lab.swap("old", &version("old")).unwrap();
        }
        assert_ne!(lab.ask(""), first);
        lab.ask("")
    };
    assert_eq!(third(1, false), third(1, true));
    assert_ne!(third(1, false), third(2, false));
}

#[test]
fn types_and_private_state_gain_lose_and_rename_fields() {
    let mut lab = open("old", 0);
    lab.idle(1);
    logged();
    lab.swap("old", &version("new")).unwrap();
    lab.idle(1);
    let expected = [
        r#"swapped Champion { health: 7, mood: "angry", speed: 1.5 }"#,
        r#"{ gold: 1099511627776, added: "new", trail: [ Vec2 { x: 0.1, y: 2 } ], keys: Set { "red" }, voice: Voice { id: 5n } } false 3 sit { times: 2, liked: true }"#,
        "[ Vec3 { x: 1, y: 1, z: 1 }, Vec4 { x: 2, y: 2, z: 2, w: 2 }, Quat { x: 0, y: 0, z: 0, w: 1 }, Color { r: 1, g: 0, b: 0, a: 1 }, \
         Timer { duration: 2, elapsed: 0, repeating: false, running: true }, Position2D { x: 1, y: 0 }, Set { 1n }, Float32Array [ 0.5 ] ]",
    ];
    assert_eq!(lines()[..3], expected);
    // A state that the new version does not know is handed on.
    lab.swap("old", &version("old")).unwrap();
    assert!(lab.ask("clash").starts_with("still here |"));

    let refusal = lab.swap("old", &version("new")).unwrap_err().to_string();
    assert_mentions(&refusal, &["Clash.value: expected a number, and got \"text\"", "give the field a new name"]);
    lab.ask("function");
    lab.swap("old", &version("old")).unwrap();
    assert_mentions(&lab.last_error(), &["the private state Clash.value[0].callback: a function cannot be saved"]);
}

#[test]
fn a_busy_guest_does_not_grow() {
    passes("churn", 0);
}

#[test]
fn a_build_error_names_the_authors_file_and_line() {
    let game = small_game(GUEST, "");
    let source = game.path().join("src");
    fs::create_dir(&source).unwrap();
    run(game.path(), "build").failed_with(&["neither main.js nor main.ts"]);
    fs::write(source.join("main.ts"), "import './ä b.ts';").unwrap();
    for (code, words) in [
        ("let a: = 1;", "Unexpected \"=\""),
        ("import { spwan } from 'caffeine'; spwan();", "Did you mean to import \"spawn\""),
        ("c.onStart(() => c.spwan());", "\"spwan\""),
        ("import fs from 'node:fs'; fs.rm();", "cannot use the modules of Node.js"),
        ("await 1;", "cannot await at the top level"),
        ("(null as any).x;", "cannot read property 'x' of null"),
        ("c.assets.load('a.png');", "do this in onStart or a system"),
        ("c.component('Sign', { words: 'hello' });", "Sign.words: a text needs a capacity"),
        ("c.system('s', [c.Sprite], () => {});", "the system `s`: `Sprite` is a component, so it belongs in a query"),
        ("Promise.reject(new Error('early'));", "early (in a promise that nothing catches)"),
    ] {
        fs::write(source.join("ä b.ts"), format!("import * as c from 'caffeine';\ntype Erased = 1;\n{code}")).unwrap();
        run(game.path(), "build").failed_with(&["src/ä b.ts:3:", words]);
    }
    fs::write(source.join("ä b.ts"), "function f() { f(); } f();").unwrap();
    run(game.path(), "build").failed_with(&["look for endless recursion"]);
    Outcome::of(caffeine().current_dir(game.path()).arg("build").env("PATH", "")).failed_with(&["install Node.js"]);
}

#[test]
fn a_mod_builds_once_with_a_package_and_the_types_of_its_game_and_has_their_defaults() {
    let game = odd_game();
    run(game.path(), "new mods/porter --mod-of . --lang js").succeeded();
    run(game.path(), "types . --out mods/porter/src/small.js").succeeded();
    let porter = game.path().join("mods/porter");
    let code = r#"import { Name, onStart, publish, spawn } from "caffeine";
        import shout from "shout";
        import { Bag, Text2 } from "./small.js";
        onStart(() => {
            const bag = Bag();
            console.log(shout("defaults"), bag.type, bag.slot.count, bag.spare.count);
            spawn(Name.of("Ours"), bag);
            publish(Text2({ said: "hello" }));
        });"#;
    fs::write(porter.join("src/main.js"), code).unwrap();
    fs::create_dir_all(porter.join("node_modules/shout")).unwrap();
    fs::write(porter.join("node_modules/shout/package.json"), "{}").unwrap();
    fs::write(porter.join("node_modules/shout/index.js"), "module.exports = (text) => text.toUpperCase();").unwrap();
    let manifest = fs::read_to_string(porter.join("caffeine.toml")).unwrap();
    fs::write(porter.join("caffeine.toml"), manifest.replace("read = [", "write = ['small.*']\nread = [")).unwrap();
    assert_mentions(&run(&porter, "build").succeeded(), &["making a component"]);
    assert!(!run(&porter, "build").succeeded().contains("making a component"));
    let bundle = fs::read_to_string(porter.join("target/caffeine/main/bundle.js")).unwrap();
    assert!(bundle.contains("small.Bag") && !bundle.contains("small.fn"), "an unused view is declared");

    let log = run(game.path(), "run --headless --ticks 1 --data data --dump end.json").succeeded();
    assert_mentions(&log, &["DEFAULTS -9223372036854775808n 4 3"]);
    let dump = read_json(&game.path().join("end.json"));
    assert_eq!(component(&dump, "Theirs", "small.Bag")["size"], "2d");
    assert_eq!(component(&dump, "Ours", "small.Bag"), component(&dump, "Theirs", "small.Bag"));
}
