//! The WIT, the engine's types and its systems only grow.

use super::{Scratch, assert_holds, releases};
use crate::support::{checkout, play, read_json};
use caffeine::Game;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use wit_component::{ComponentEncoder, DecodedWasm, StringEncoding, dummy_module, embed_component_metadata};
use wit_parser::{LiftLowerAbi, ManglingAndAbi, Resolve, Type, TypeDefKind, WorldId, WorldItem};

fn read_wit(folder: &Path) -> (Resolve, WorldId) {
    let mut resolve = Resolve::new();
    let (package, _) = resolve.push_dir(folder).unwrap();
    let world = resolve.select_world(&[package], Some("guest")).unwrap();
    (resolve, world)
}

/// A core module that imports all of a release's WIT, and whose exports trap.
pub(super) fn module_of_everything(release: &Scratch) -> Vec<u8> {
    let (resolve, world) = read_wit(&release.path("wit"));
    dummy_module(&resolve, world, ManglingAndAbi::Legacy(LiftLowerAbi::Sync))
}

fn component_of(resolve: &Resolve, world: WorldId) -> Vec<u8> {
    let mut module = dummy_module(resolve, world, ManglingAndAbi::Legacy(LiftLowerAbi::Sync));
    embed_component_metadata(&mut module, resolve, world, StringEncoding::UTF8).unwrap();
    ComponentEncoder::default().module(&module).unwrap().encode().unwrap()
}

/// A component with the imports and exports of one that is too large to keep, WASI's too.
pub(super) fn outline(component: &[u8]) -> Vec<u8> {
    let DecodedWasm::Component(resolve, world) = wit_component::decode(component).unwrap() else { panic!("it is WIT") };
    component_of(&resolve, world)
}

/// Every import and export has been matched by the time that its first function traps.
#[track_caller]
fn assert_links(component: &[u8]) {
    play(component, "", |_| {}).failed_with(&["`declare`", "unreachable"]);
}

#[test]
fn a_component_that_imports_all_of_the_wit_links() {
    for release in releases() {
        let (resolve, world) = read_wit(&release.join("wit"));
        assert_links(&component_of(&resolve, world));
    }
}

#[test]
fn the_interpreters_of_a_release_link_and_find_their_script() {
    for release in Scratch::of_each() {
        for language in ["python", "js"] {
            let outline = release.read(&format!("conformance/{language}-outline.wasm"));
            assert!(String::from_utf8_lossy(&outline).contains("wasi:cli/stdin@0.2"));
            assert_links(&outline);
        }
    }
    assert_eq!(caffeine_sandbox::INPUT_SECTION, "caffeine:input@1");
}

/// A type, with the names in it, which generated bindings have too.
fn spell(resolve: &Resolve, of: &Type) -> String {
    let Type::Id(id) = of else { return format!("{of:?}") };
    let (defined, inner) = (&resolve.types[*id], |of: &Type| spell(resolve, of));
    let maybe = |of: &Option<Type>| of.as_ref().map(inner).unwrap_or_default();
    let parts: Vec<_> = match &defined.kind {
        TypeDefKind::Record(it) => it.fields.iter().map(|it| format!("{}: {}", it.name, inner(&it.ty))).collect(),
        TypeDefKind::Variant(it) => it.cases.iter().map(|it| format!("{}: {}", it.name, maybe(&it.ty))).collect(),
        TypeDefKind::Enum(it) => it.cases.iter().map(|case| case.name.clone()).collect(),
        TypeDefKind::Flags(it) => it.flags.iter().map(|flag| flag.name.clone()).collect(),
        TypeDefKind::Tuple(it) => it.types.iter().map(inner).collect(),
        TypeDefKind::Result(it) => vec![maybe(&it.ok), maybe(&it.err)],
        TypeDefKind::Option(of) | TypeDefKind::List(of) | TypeDefKind::Type(of) => vec![inner(of)],
        other => panic!("no way to compare a {}", other.as_str()),
    };
    format!("{} {}<{}>", defined.name.as_deref().unwrap_or_default(), defined.kind.as_str(), parts.join(", "))
}

/// Each function and type of the world, under a name such as `import log.write`.
fn items_of(folder: &Path) -> BTreeMap<String, String> {
    let (resolve, world) = read_wit(folder);
    let (world, mut items) = (&resolve.worlds[world], BTreeMap::new());
    for (way, all) in [("import", &world.imports), ("export", &world.exports)] {
        for item in all.values() {
            let WorldItem::Interface { id, .. } = item else { panic!("the world has {item:?}") };
            let interface = &resolve.interfaces[*id];
            let place = |name: &str| format!("{way} {}.{name}", interface.name.as_ref().unwrap());
            items.extend(interface.types.iter().map(|(name, id)| (place(name), spell(&resolve, &Type::Id(*id)))));
            for (name, function) in &interface.functions {
                let takes = function.params.iter().map(|it| format!("{}: {}", it.name, spell(&resolve, &it.ty)));
                let gives = function.result.map(|it| spell(&resolve, &it)).unwrap_or_default();
                items.insert(place(name), format!("func({}) -> {gives}", Vec::from_iter(takes).join(", ")));
            }
        }
    }
    items
}

#[test]
fn every_function_and_type_of_the_wit_is_as_it_was() {
    let new = items_of(&checkout().join("wit"));
    for release in releases() {
        let old = items_of(&release.join("wit"));
        assert!(old.contains_key("import log.write") && old.contains_key("export lifecycle.start-reason"));
        old.iter().for_each(|(name, spelt)| assert_eq!(new.get(name), Some(spelt), "{name}"));
        // A guest that was written with no SDK would lack it.
        let added = new.keys().filter(|name| name.starts_with("export") && !old.contains_key(*name));
        assert_eq!(Vec::from_iter(added), [""; 0]);
    }
}

/// The schemas of the engine's types, with every default and no prose.
pub(super) fn types() -> Value {
    fn trim(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(trim),
            Value::Object(entries) => {
                entries.retain(|key, _| !["doc", "offset", "view", "renamed_from"].contains(&key.as_str()));
                entries.iter_mut().filter(|(key, _)| *key != "default").for_each(|(_, value)| trim(value));
            }
            _ => {}
        }
    }
    let mut types = json!(caffeine::tools::engine_types(Game::builder(".")).unwrap());
    trim(&mut types);
    types
}

/// Each item of `old`, with its name and the item of that name in `new`.
#[track_caller]
fn partners<'a>(new: &'a Value, old: &'a Value, place: &str) -> Vec<(&'a Value, &'a Value, String)> {
    let pair = |old: &'a Value| {
        let place = format!("{place}{}", old["name"].as_str().unwrap());
        let new = new.as_array().unwrap().iter().find(|new| new["name"] == old["name"]);
        (new.unwrap_or_else(|| panic!("{place} is gone")), old, place)
    };
    old.as_array().unwrap().iter().map(pair).collect()
}

/// C++ takes the fields of an initialiser only in their order.
fn assert_keeps_order(new: &Value, old: &Value, place: &str) {
    let names = |items: &Value| Vec::from_iter(items.as_array().unwrap().iter().map(|item| item["name"].to_string()));
    let (mut new, old) = (names(new), names(old));
    new.retain(|name| old.contains(name));
    assert_eq!(new, old, "the order in {place}");
}

fn assert_has_fields(new: &Value, old: &Value, place: &str) {
    assert_eq!(new["title"], old["title"], "the name of {place} in the SDKs");
    assert_keeps_order(&new["fields"], &old["fields"], place);
    for (new, old, place) in partners(&new["fields"], &old["fields"], &format!("{place}.")) {
        assert_has_room(&new["type"], &old["type"], &place);
        assert_holds(&new["default"], &old["default"], 0.0, &format!("the default of {place}"));
    }
}

/// A view of a field must have its very type, so a number cannot even widen.
fn assert_has_room(new: &Value, old: &Value, place: &str) {
    let Some((kind, old)) = old.as_object().and_then(|old| old.iter().next()) else {
        return assert_eq!(new, old, "the type of {place}");
    };
    let new = new.get(kind).unwrap_or_else(|| panic!("{place} is no longer a {kind}"));
    match kind.as_str() {
        "record" => assert_has_fields(new, old, place),
        "enum" => {
            assert_eq!(new["title"], old["title"], "the name of {place} in the SDKs");
            assert_keeps_order(&new["cases"], &old["cases"], place);
        }
        "text" => assert!(new.as_u64() >= old.as_u64(), "{place} has shrunk"),
        _ => {
            // A scene gives an array exactly its length.
            assert!(new["capacity"].as_u64() >= old["capacity"].as_u64(), "{place} has shrunk");
            assert_eq!(new["len"], old["len"], "the length of {place}");
            assert_has_room(&new["of"], &old["of"], place);
        }
    }
}

#[test]
fn every_type_has_its_fields_cases_and_defaults() {
    let types = types();
    for release in releases() {
        let frozen = read_json(&release.join("types.json"));
        assert!(frozen.as_array().unwrap().len() > 70);
        for (new, old, name) in partners(&types, &frozen, "") {
            assert_eq!(new["role"], old["role"], "{name}");
            assert_has_fields(&new["layout"], &old["layout"], &name);
        }
    }
}

/// The engine's systems, in the order in which they run.
pub(super) fn systems() -> Value {
    let systems = caffeine::tools::engine_systems().into_iter();
    systems.map(|it| json!({ "name": it.name, "priority": it.priority, "always": it.always })).collect()
}

#[test]
fn every_system_has_its_name_and_its_place() {
    for release in releases() {
        let (frozen, mut systems) = (read_json(&release.join("systems.json")), systems());
        assert!(frozen.as_array().unwrap().len() > 10);
        let is_old = |new: &Value| frozen.as_array().unwrap().iter().any(|old| old["name"] == new["name"]);
        systems.as_array_mut().unwrap().retain(is_old);
        assert_eq!(systems, frozen);
    }
}
