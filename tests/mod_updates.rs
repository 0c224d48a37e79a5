//! Mods whose code changes while the game runs: by an update of their files, or by their own wish.

use crate::support::{Handmade, Lab, Project, assert_mentions, errors, logged};
use caffeine::ModStatus::{Failed, On};
use serde_json::{Value, json};

const SWAPS: &str = "[permissions]\nwrite = 'Script'\nuse = 'swap'";

/// A version of `hats` whose `Hat` and `Stock` have these fields of 32 bits.
fn hats_with(names: &[&str], start: &str) -> Vec<u8> {
    let fields = names.iter().zip(0..).map(|(name, at)| json!({ "name": name, "type": "u32", "offset": 4 * at }));
    let layout = json!({ "size": 4 * names.len(), "fields": Value::from_iter(fields) });
    let types = [("Hat", "component"), ("Stock", "resource"), ("OnTipped", "event")];
    let types = types.map(|(name, role)| json!({ "name": name, "role": role, "layout": layout }));
    let declaration = json!({ "version": 1, "types": types, "systems": [{ "name": "obey" }] }).to_string();
    Handmade { declaration, start: start.into(), ..Handmade::default() }.component()
}

#[test]
fn an_update_that_fails_to_start_leaves_the_data_as_it_was() {
    let project = Project::arena("", "");
    let mut lab = project.hats().open();
    lab.idle(3);
    lab.save("slot").unwrap();
    // Without its private state, so that it gets as far as `start`.
    project.add_mod("hats", &hats_with(&["brim"], "unreachable"), "", "");
    project.write("mods/hats/caffeine.toml", "[package]\nname = 'hats'\n[[guest]]\nname = 'new'\nfile = 'main.wasm'");
    lab.change("refresh");
    for lab in [&mut lab, &mut project.resume("slot")] {
        lab.assert_mod("hats", Failed, "`start`");
        assert!(lab.value("Pet", "hats.Hat")["age"].as_u64() >= Some(3), "{}", lab.value("Pet", "hats.Hat"));
    }
}

#[test]
fn a_mod_follows_an_update_of_the_types_of_one_that_it_needs() {
    let project = Project::arena("", "");
    project.add_mod("friend", &Lab::component("friend"), "depends.hats = '0.1'", "[permissions]\nread = 'hats.*'");
    let mut lab = project.hats().open();
    lab.idle(2);
    project.add_mod("hats", &hats_with(&["spare", "hats"], ""), "", "scenes = []");
    lab.change("refresh");
    lab.idle(2);
    assert_eq!((&lab.world().resource_json("friend.Seen").unwrap()["counts"], errors()), (&json!([1, 7, 0]), vec![]));
}

#[test]
fn refreshing_finds_a_file_that_has_been_added_to_a_mod() {
    let project = Project::arena("", "");
    project.write("motto.txt", "old").write("mods/skin/caffeine.toml", "[package]\nname = 'skin'");
    let mut lab = project.write("mods/skin/replace/lab/other.txt", "").open();
    project.write("mods/skin/replace/lab/motto.txt", "new");
    lab.change("refresh");
    assert_eq!(&lab.assets().read(&"motto.txt".parse().unwrap(), 9).unwrap()[..], b"new");
}

#[test]
fn a_mod_whose_swaps_keep_failing_is_disabled() {
    let traps = Handmade { start: "unreachable".into(), ..Handmade::default() }.component();
    for file in ["missing.wasm", "traps.wasm"] {
        let project = Project::arena("", "");
        let mut lab =
            project.add_mod("hats", &Lab::component("modder"), "", SWAPS).write("mods/hats/traps.wasm", &traps).open();
        for _ in 0..3 {
            lab.assert_mod("hats", On, "");
            lab.order(&format!("swap main {file}")).unwrap();
            lab.idle(1);
        }
        lab.assert_mod("hats", Failed, "");
    }
}

#[test]
fn a_swap_buys_a_mod_no_more_of_the_log_and_it_has_few_components() {
    let project = Project::arena("", "log_lines = 1");
    project.add_mod("hats", &Lab::component("modder"), "", SWAPS);
    let chatty = Handmade { run: "(call $log (i32.const 8192) (i32.const 11))".into(), ..Handmade::default() };
    let chatty = chatty.component();
    (0..9).for_each(|index| _ = project.write(&format!("mods/hats/{index}.wasm"), &chatty));
    let mut lab = project.add_mod("hats", &chatty, "", SWAPS).open();
    for index in 0..9 {
        assert_eq!(errors(), [""; 0]);
        lab.change(&format!("swap hats/main hats:{index}.wasm"));
    }
    assert_mentions(&errors().join("\n"), &["at most 8 components"]);
    lab.change("swap hats/main hats:0.wasm");
    lab.idle(1);
    let log = logged();
    assert!(log.iter().any(|(_, line)| line.contains("swapped on")), "{log:?}");
    assert!(log.iter().all(|(_, line)| !line.contains("version")), "{log:?}");
}

#[test]
fn a_mods_failed_swap_does_not_stop_the_games() {
    let project = Project::arena("", "");
    let mut lab = project
        .add_mod("hats", &Lab::component("modder"), "", SWAPS)
        .write("next.wasm", Lab::component("arena"))
        .open();
    lab.ask("swap hats/main hats:missing.wasm main next.wasm");
    lab.idle(1);
    assert_mentions(&errors().join("\n"), &["missing.wasm"]);
    assert_eq!(lab.guests().map(|guest| guest.swaps).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_mod_whose_systems_have_no_place_patches_nothing() {
    let project = Project::arena("", "");
    let usurper = Handmade::with_systems("", json!([{ "name": "work", "replaces": "movement" }]));
    project.add_mod("bold", &usurper, "", "[permissions]\nwrite = 'Destroy'\nuse = 'entities'");
    let lab = project.write("mods/bold/patch/lab/a.json", r#"{ "version": 1, "remove": ["Rock"] }"#).open();
    lab.assert_mod("bold", Failed, "replace the system `movement`");
    assert!(lab.world().find("Rock").is_some());
}

#[test]
fn patches_in_the_wrong_folder_or_of_no_file_are_named() {
    let project = Project::arena("", "");
    project.write("mods/typo/caffeine.toml", "[package]\nname = 'typo'").write("mods/typo/Patches/lab/a.json", "{}");
    project.write("mods/typo/patch/lab/c.json", "{}").open();
    let log = Vec::from_iter(logged().into_iter().map(|(_, line)| line)).join("\n");
    assert_mentions(
        &log,
        &["Patches/lab: ignored: the folder for this is named `patch`", "there is no `c.json` to patch"],
    );
}
