//! Types as source code: the SDKs' copies of the engine's, and `caffeine types`.

use crate::support::{Handmade, Outcome, assert_mentions, build, caffeine, checkout, component, read_json, small_game};
use caffeine::Game;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

#[test]
fn the_sdks_have_the_engines_types() {
    let types = caffeine::tools::engine_types(Game::builder(".")).unwrap();
    for language in caffeine_package::Language::ALL {
        let (file, generated) = caffeine_cli::definitions::for_engine(language, &types);
        let path = checkout().join(file);
        if std::env::var_os("CAFFEINE_BLESS").is_some() {
            fs::write(&path, &generated).unwrap();
        }
        assert!(types.iter().all(|schema| generated.contains(&schema.name)), "{file} lacks a type");
        let is_current = fs::read_to_string(&path).unwrap().lines().eq(generated.lines());
        assert!(is_current, "{file} is out of date; run `CAFFEINE_BLESS=1 scripts/test sdk_types`");
    }
}

/// Each field gets 64 bytes, from the last one backwards.
fn layout(title: &str, fields: &[(&str, Value, Value)]) -> Value {
    let field = |(index, (name, kind, default)): (usize, &(&str, Value, Value))| json!({ "name": name, "type": kind, "default": default, "offset": 64 * (fields.len() - 1 - index) });
    json!({ "title": title, "size": 64 * fields.len(), "fields": fields.iter().enumerate().map(field).collect::<Vec<_>>() })
}

/// A game in no particular language, with every name that one would stumble over.
pub(crate) fn odd_game() -> tempfile::TempDir {
    let cases = ["self", "2d", "very_big", "VeryBig", "_", "épée"].map(|name| json!({ "name": name }));
    let size =
        json!({ "enum": { "title": "*/ }\n#[deny", "doc": "How big.\r}\n```\npanic!()\u{202e}", "cases": cases } });
    let slot = json!({ "record": layout("", &[("count", json!("u8"), json!(3))]) });
    let fields = [
        ("type", json!("i64"), json!(i64::MIN)),
        ("self", json!("f32"), json!("-inf")),
        ("9lives", json!("f64"), json!(0.1)),
        ("x²", json!("color"), json!("#f00")),
        ("x_", json!("quat"), Value::Null),
        ("motto", json!({ "text": 16 }), json!("\"\u{1b}\\{}\n")),
        ("size", size.clone(), json!("2d")),
        (
            "sizes",
            json!({ "list": { "of": size, "capacity": 6 } }),
            json!(["self", "very_big", "VeryBig", "_", "épée"]),
        ),
        ("slot", slot.clone(), json!({ "count": 4 })),
        ("spare", slot, Value::Null),
        ("keys", json!({ "array": { "of": "bool", "len": 40 } }), Value::Null),
        ("friend", json!("entity"), Value::Null),
    ];
    let types = json!([
        { "name": "Bag", "role": "component", "layout": layout("", &fields) },
        { "name": "Text", "role": "event", "layout": layout("", &[("said", json!({ "text": 8 }), Value::Null)]) },
        { "name": "fn", "role": "resource", "layout": layout("", &[]) }]);
    let declaration = json!({ "version": 1, "types": types, "systems": [{ "name": "pack", "priority": 80 }] });
    let entities = r#"{ "name": "Theirs", "components": { "small.Bag": {} } }"#;
    let game = small_game("[[guest]]\nname = 'main'\nfile = 'main.wasm'", entities);
    let guest = Handmade { declaration: declaration.to_string(), ..Handmade::default() };
    fs::write(game.path().join("main.wasm"), guest.component()).unwrap();
    game
}

fn run(folder: &Path, arguments: &str) -> Outcome {
    Outcome::of(caffeine().current_dir(folder).args(arguments.split(' ')))
}

#[test]
fn a_mod_builds_with_the_types_of_its_game_and_has_their_defaults() {
    let game = odd_game();
    run(game.path(), "new mods/porter --mod-of .").succeeded();
    run(game.path(), "types . --out mods/porter/src/small.rs").succeeded();
    let porter = game.path().join("mods/porter");
    let code = r#"#![deny(warnings)]
        use caffeine_sdk::prelude::*;
        mod small;
        guest!(|app| app.on_start(|| {
            let bag = small::Bag::default();
            assert_eq!((bag.r#type, bag.slot.count, bag.spare.count), (i64::MIN, 4, 3));
            spawn((Name::from("Ours"), bag));
            publish(small::Text2 { said: "hello".into() });
        }));"#;
    fs::write(porter.join("src/lib.rs"), code).unwrap();
    let manifest = fs::read_to_string(porter.join("caffeine.toml")).unwrap();
    fs::write(porter.join("caffeine.toml"), manifest.replace("read = [", "write = ['small.*']\nread = [")).unwrap();
    build(porter);

    run(game.path(), "run --headless --ticks 1 --data data --dump end.json").succeeded();
    let dump = read_json(&game.path().join("end.json"));
    assert_eq!(component(&dump, "Theirs", "small.Bag")["size"], "2d");
    assert_eq!(component(&dump, "Ours", "small.Bag"), component(&dump, "Theirs", "small.Bag"));
    let own = run(game.path(), "types mods/porter").succeeded();
    assert!(own.contains("porter 0.1.0") && !own.contains("struct"), "{own}");
}

#[test]
fn only_the_types_that_are_asked_for_are_written() {
    let game = odd_game();
    let source = run(game.path(), "types . small.fn Text").succeeded();
    assert_mentions(&source, &["small 1.0.0", "| `small.pack` | 80 |", "pub struct Fn;", "view = \"small.Text\""]);
    assert!(!source.contains("Bag"), "{source}");
    let source = run(game.path(), "types . Bag").succeeded();
    assert!(source.contains("/// How big.") && !source.contains("```"), "{source}");
    run(game.path(), "types . Bags").failed_with(&["it defines no type `Bags`", "`Bag`"]);
    fs::remove_file(game.path().join("main.wasm")).unwrap();
    run(game.path(), "types .").failed_with(&["main.wasm", "caffeine build"]);
}
