//! The bindings fit the WIT, and declarations are checked.

use crate::declared::Declared;
use crate::{API_VERSION, Guest, GuestSettings, LoadError, Sandbox};
use caffeine_package::Manifest;
use serde_json::{Value, json};
use wit_component::{ComponentEncoder, StringEncoding, dummy_module, embed_component_metadata};
use wit_parser::{ManglingAndAbi, Resolve};

fn settings() -> GuestSettings {
    GuestSettings::new(&Manifest::parse("m", b"[package]\nname = 'game'\n[game]").unwrap(), None, "main")
}

#[test]
fn a_component_that_imports_the_whole_wit_links() {
    let mut resolve = Resolve::new();
    let (package, _) = resolve.push_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../wit")).unwrap();
    assert_eq!(resolve.packages[package].name.version, Some(API_VERSION));
    let world = resolve.select_world(&[package], Some("guest")).unwrap();
    let mut module = dummy_module(&resolve, world, ManglingAndAbi::Standard32);
    embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8).unwrap();
    let component = ComponentEncoder::default().module(&module).unwrap().encode().unwrap();

    // Every import and export has been matched by the time that its first function traps.
    match Guest::load(&Sandbox::new(None).unwrap(), settings(), &component) {
        Err(LoadError::Fault(fault)) => {
            assert!(fault.call == "`declare`" && fault.cause.contains("unreachable"), "{fault}")
        }
        other => panic!("{:?}", other.err()),
    }
}

fn declaration(system: Value) -> String {
    let layout = json!({ "size": 4, "fields": [{ "name": "x", "type": "f32", "offset": 0 }] });
    let types = [("Body", "component"), ("Hit", "event")]
        .map(|(name, role)| json!({ "name": name, "role": role, "layout": layout }));
    json!({ "version": 1, "types": types, "systems": [system] }).to_string()
}

#[test]
fn a_bad_declaration_names_its_fault() {
    let write = json!({ "terms": [{ "component": 0, "write": true }] });
    let good = declaration(json!({ "name": "a" }));
    assert_eq!(Declared::parse(&good, &settings()).unwrap().shapes[0].name(), "game.Body");
    for (text, cause) in [
        (declaration(json!({ "name": "a b" })), "needs a name"),
        (declaration(json!({ "name": "a", "paralel": true })), "unknown field `paralel`"),
        (declaration(json!({ "name": "a", "parallel": true })), "needs a query"),
        (
            declaration(json!({ "name": "a", "parallel": true, "queries": [{}, write] })),
            "only its first query may write",
        ),
        (declaration(json!({ "name": "a", "events": [0] })), "`game.Body`"),
        (declaration(json!({ "name": "a", "queries": [{ "with": [2] }] })), "uses type 2"),
        (
            declaration(json!({ "name": "a", "queries": [{ "terms": [write["terms"][0], { "component": 0 }] }] })),
            "names it again",
        ),
        (good.replace("\"version\":1", "\"version\":2"), "update Caffeine"),
        (good.replace("Hit", "Body"), "two types of this name"),
        (good.replace("Hit", "other.Hit"), "without its package"),
        (good.replace("\"offset\":0", "\"offset\":18446744073709551615"), "`game.Body.x`"),
        ("[".repeat(100_000), "recursion limit"),
    ] {
        let error = Declared::parse(&text, &settings()).err().unwrap().to_string();
        assert!(error.contains(cause), "expected {cause:?} in {error:?}");
    }
}

#[test]
fn a_damaged_declaration_never_panics() {
    let whole = declaration(json!({ "name": "a", "events": [1], "queries": [{ "terms": [{ "component": 0 }] }] }));
    let mut random = fastrand::Rng::with_seed(3);
    let accepted = (0..5000).filter(|_| {
        let mut text = whole.clone();
        let at = random.usize(..text.len());
        text.replace_range(at..=at, random.choice(["", "9", "99999999999", "\"", "é", "[", "-"]).unwrap());
        Declared::parse(&text, &settings()).is_ok()
    });
    assert!((1..5000).contains(&accepted.count()));
}
