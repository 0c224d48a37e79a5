//! `docs/reference` is what the WIT and the engine's schemas say, and they say something of everything.

mod page;
mod types;
mod wit;

use crate::support::{assert_mentions, checkout};
use caffeine::{Game, Order};
use caffeine_schema::{Role, Schema, SystemDeclaration};
use page::{Page, Places};
use serde_json::json;
use std::collections::BTreeMap;
use std::fs;
use types::{NESTED_FILE, Types, file_of};
use wit::{Side, Wit};
use wit_parser::Resolve;

const COMMAND: &str = "CAFFEINE_BLESS=1 scripts/test reference::";

const ROLES: [(Role, &str, &str); 3] = [
    (Role::Component, "Components", "An entity has any of these."),
    (Role::Resource, "Resources", "The world of each scene has one of each."),
    (Role::Event, "Events", "Systems publish and read these."),
];
const DEFAULTS: &str = "A default is given as [a scene writes it](../scenes.md#values), and `{}` is a record with its \
    own defaults. [The guest contract](../guest-contract.md#values) has the bytes of each type.";

/// The text of each page by its file, and what is wrong with the doc comments.
fn generate(wit: &Wit<'_>, schemas: &[Schema], systems: &[Order]) -> (BTreeMap<&'static str, String>, Vec<String>) {
    let types = Types::new(schemas);
    let places: Places = wit.places().into_iter().chain(types.places()).collect();
    let mut pages = vec![index(wit, &types, systems, &places)];

    let mut imports = Page::new(Side::Imports.file(), "Imports", &places);
    imports.add(
        "The functions that a guest calls. [The rules of every call](exports.md#world-guest) hold for all of them, and \
         [Permissions](../permissions.md) explains what a mod needs.",
    );
    wit.list(Side::Imports, &mut imports);
    wit.write(Side::Imports, &mut imports);

    let mut exports = Page::new(Side::Exports.file(), "Exports", &places);
    exports.add(
        "The functions that a guest has, for the engine to call. An SDK supplies them, and \
         [the guest contract](../guest-contract.md) has what `declare` returns.",
    );
    wit.describe_world(&mut exports);
    wit.write(Side::Exports, &mut exports);

    let mut nested = Page::new(NESTED_FILE, "Records and enums", &places);
    nested.add(&format!("The types of fields that are not built in. {DEFAULTS}"));
    types.write_nested(&mut nested);
    pages.extend([imports, exports, nested]);

    for (role, title, about) in ROLES {
        let mut page = Page::new(file_of(role), title, &places);
        page.add(&format!("{about} {DEFAULTS}"));
        types.write(role, &mut page);
        pages.push(page);
    }
    let faults = pages.iter().flat_map(|page| page.faults.clone()).collect();
    (pages.into_iter().map(|page| (page.file, page.text)).collect(), faults)
}

fn index<'a>(wit: &Wit<'_>, types: &Types<'_>, systems: &[Order], places: &'a Places) -> Page<'a> {
    let mut page = Page::new("README.md", "Reference", places);
    page.add(&format!(
        "All that a guest can call and use, from the package `{}` in [`wit/`](../../wit) and from the schemas of the \
         engine's types. The SDKs for [Rust](../rust.md), [C](../c.md), [Python](../python.md) and \
         [JavaScript](../javascript.md) wrap the functions, and have the types under these names.",
        wit.package
    ));
    page.add(&format!("## [Imports]({})\n\nWhat a guest calls.", Side::Imports.file()));
    wit.list(Side::Imports, &mut page);
    page.add(&format!("## [Exports]({})\n\nWhat a guest has.", Side::Exports.file()));
    wit.list(Side::Exports, &mut page);
    for (role, title, _) in ROLES {
        let links = page.links(types.of(role).map(|schema| &schema.name));
        page.add(&format!("## [{title}]({})\n\n{links}", file_of(role)));
    }
    page.add(&format!("## [Records and enums]({NESTED_FILE})\n\n{}", page.links(types.nested_names())));

    page.add(&format!(
        "## Systems\n\nThe engine's systems run in this order in each tick. A guest's have the priority {} by default, \
         and can name these in `before`, `after` and `replaces`. [The manual](../rust.md#systems) says what each does.",
        SystemDeclaration::default().priority
    ));
    let row = |Order { name, priority, always, .. }: &Order| {
        [priority.to_string(), format!("`{name}`"), if *always { "Yes" } else { "No" }.into()]
    };
    page.table(["Priority", "System", "Runs at a time scale of 0"], &Vec::from_iter(systems.iter().map(row)));
    page
}

#[test]
fn the_pages_are_current_and_leave_nothing_undocumented() {
    let mut resolve = Resolve::new();
    let (package, _) = resolve.push_dir(checkout().join("wit")).unwrap();
    let schemas = caffeine::tools::engine_types(Game::builder(".")).unwrap();
    let (pages, faults) = generate(&Wit::new(&resolve, package), &schemas, &caffeine::tools::engine_systems());
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    let (folder, blesses) = (checkout().join("docs/reference"), std::env::var_os("CAFFEINE_BLESS").is_some());
    for (file, text) in &pages {
        if blesses {
            fs::write(folder.join(file), text).unwrap();
        }
        let is_current = fs::read_to_string(folder.join(file)).is_ok_and(|old| old.lines().eq(text.lines()));
        assert!(is_current, "docs/reference/{file} is out of date; run `{COMMAND}`");
    }
    for entry in fs::read_dir(&folder).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let is_stray = file.ends_with(".md") && !pages.contains_key(&*file);
        assert!(!is_stray, "docs/reference/{file} is not generated; delete it, or move it to docs/");
    }
}

#[test]
fn the_manual_says_what_each_system_does() {
    let manual = fs::read_to_string(checkout().join("docs/rust.md")).unwrap();
    for Order { name, priority, .. } in caffeine::tools::engine_systems() {
        assert!(manual.contains(&format!("| {priority} | `{name}` |")), "docs/rust.md lacks `{name}` at {priority}");
    }
}

#[test]
fn every_form_is_written_and_what_lacks_a_doc_comment_is_named() {
    let source = "package a:b@1.0.0;
        world guest { import pots; export cook; }
        interface pots {
            /// Either | or.
            flags lids {
                /// It fits a `Pot.size` | `cook.boil`, not `pots`.
                tight,
                loose,
            }
            variant heat { off, gas(tuple<u8, lids>) }
        }
        /// See [`Pot`].
        interface cook {
            use pots.{heat};
            boil: func(over: option<heat>) -> result<list<s8>>;
        }";
    let mut resolve = Resolve::new();
    let package = resolve.push_str("a.wit", source).unwrap();
    let field = |name, kind, default| json!({ "name": name, "type": kind, "default": default, "offset": 0 });
    let metal = json!({ "enum": { "title": "Metal", "cases": [{ "name": "tin" }] } });
    let fields = [field("x", json!("f32"), json!(10.0)), field("metal", metal, json!("tin"))];
    let handle = json!({ "record": { "title": "Handle", "doc": "To hold.", "size": 8, "fields": fields } });
    let handles = json!({ "array": { "of": handle, "len": 1 } });
    let fields = [field("handles", handles, json!([{ "x": 2.5, "metal": "tin" }]))];
    let pot = json!({ "name": "Pot", "role": "event", "layout": { "size": 8, "fields": fields } });

    let (pages, faults) = generate(&Wit::new(&resolve, package), &[serde_json::from_value(pot).unwrap()], &[]);
    let named = Vec::from_iter(faults.iter().filter_map(|fault| fault.split('`').nth(1))).join(" ");
    let expected = "pots pots.lids.loose pots.heat pots.heat.off pots.heat.gas world guest cook cook.boil \
                    Handle.metal Metal Metal.tin Pot Pot.handles";
    assert_eq!(named, expected);
    let tight =
        "| `tight` | It fits a [`Pot.size`](events.md#pot) \\| [`cook.boil`](exports.md#cookboil), not `pots`. |";
    let heat = "variant heat { off, gas(tuple<u8, lids>) }";
    assert_mentions(&pages["imports.md"], &["flags lids { tight, loose }", tight, heat, "Types: [`lids`](#potslids)"]);
    let boil = "boil: func(over: option<heat>) -> result<list<s8>>;";
    assert_mentions(&pages["exports.md"], &[boil, "Types: [`heat`](imports.md#potsheat)"]);
    assert_mentions(&pages["events.md"], &["| array of 1 [`Handle`](field-types.md#handle) | `[{\"x\": 2.5}]` |"]);
    assert_mentions(&pages[NESTED_FILE], &["| `x` | f32 | `10` |", "In: [`Pot`](events.md#pot)", "| `tin` |"]);
}
