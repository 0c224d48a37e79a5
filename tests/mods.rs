//! Finding mods, turning them on and off, and what becomes of their data.

use crate::support::{Handmade, Lab, Project, assert_mentions, errors, logged, wait_until};
use caffeine::ModStatus::{Failed, Off, On, Skipped};
use caffeine::{GuestStatus, Transition};
use serde_json::json;
use std::fs;

fn is_hidden(lab: &Lab, entity: &str) -> bool {
    lab.value(entity, "Disabled") != "none"
}

fn add_friend(project: &Project, optional: bool) -> &Project {
    let depends = format!("depends.hats = {{ version = '0.1', optional = {optional} }}");
    project.add_mod("friend", &Lab::component("friend"), &depends, "[permissions]\nread = 'hats.*'")
}

fn seen(lab: &Lab) -> serde_json::Value {
    lab.world().resource_json("friend.Seen").unwrap()["counts"].clone()
}

#[test]
fn a_mod_changes_a_rule_in_the_scenes_that_it_joins() {
    let project = Project::arena("", "");
    project.add_mod("armour", &Lab::component("armour"), "", "scenes = 'a*'\n[permissions]\nedit = 'lab.OnHit'");
    let mut lab = project.open();
    lab.idle(4);
    assert_eq!(lab.wounds(), 20);
    lab.push_scene("b.json", false, Transition::Cut).unwrap();
    lab.idle(4);
    assert_eq!((lab.wounds(), errors()), (40, vec![]));
}

#[test]
fn a_mod_joins_a_scene_that_lacks_the_games_guest() {
    let project = Project::arena("", "");
    project.write("a.json", r#"{ "version": 1, "guests": [] }"#).hats();
    let mut lab = project.add_mod("armour", &Lab::component("armour"), "", "[permissions]\nedit = '*'").open();
    lab.step().unwrap();
    assert_eq!((lab.the_mod("armour").status, lab.value("Pet", "hats.Hat")), (On, json!({ "age": 1 })));
}

#[test]
fn mods_that_cannot_load_are_skipped_with_their_reasons() {
    let (project, idle) = (Project::arena("", ""), Handmade::default().component());
    project.add_mod("junk", b"junk", "", "").add_mod("user", &idle, "depends.junk = '*'", "");
    project.add_mod("lost", &idle, "depends.gone = '1'", "").add_mod("fine", &idle, "depends.lab = '0.1'", "");
    project.add_mod("unbuilt", b"", "", "").write("mods/typo/caffeine.toml", "[pakage]").write("mods/cut.zip", "PK");
    fs::remove_file(project.path("mods/unbuilt/main.wasm")).unwrap();
    let mut lab = project.open();
    lab.idle(1);
    let log = logged().into_iter().map(|(_, line)| line).collect::<Vec<_>>().join("\n");
    for (name, status, reason) in [
        ("fine", On, ""),
        ("junk", Failed, "it is not WebAssembly"),
        ("user", Skipped, "it needs `junk`, which has failed"),
        ("lost", Skipped, "it needs `gone` ^1, which is missing"),
        ("unbuilt", Failed, "loading a mod never builds it"),
        ("typo", Skipped, "caffeine.toml:1:2: unknown key `pakage`"),
        ("cut", Skipped, "cut.zip"),
    ] {
        lab.assert_mod(name, status, reason);
        assert_mentions(&log, &[&format!("`{name}`"), reason]);
    }
    assert_eq!(lab.wounds(), 10);
}

#[test]
fn a_mod_that_goes_off_keeps_all_its_data_for_when_it_comes_back() {
    let project = Project::arena("", "");
    let mut lab = project.hats().open();
    lab.idle(2);
    lab.ask("turn hats off");
    assert_eq!(lab.ask("list"), "hats Status::Off false");
    assert!(is_hidden(&lab, "Pet") && logged().iter().any(|(_, line)| line == "hats/main: stopped"));
    assert_eq!(lab.guests().last().unwrap().status, GuestStatus::Off);
    lab.idle(5);
    lab.ask("turn hats on");
    assert_eq!(lab.order("memory").unwrap(), "4 start,resume");
    assert_eq!((is_hidden(&lab, "Pet"), lab.value("Pet", "hats.Hat")), (false, json!({ "age": 4 })));
    assert_eq!(lab.world().resource_json("lab.Changes").unwrap()["count"], 2);
}

#[test]
fn the_players_choice_lasts_to_the_next_run() {
    let project = Project::arena("", "");
    project.hats().open().set_mod_enabled("hats", false).unwrap();
    let mut lab = project.open();
    assert_eq!((lab.the_mod("hats").status, lab.world().find("Pet")), (Off, None));
    assert_mentions(&lab.set_mod_enabled("hat", true).unwrap_err().to_string(), &["did you mean `hats`"]);
    lab.set_mod_enabled("hats", true).unwrap();
    lab.idle(1);
    assert_eq!(lab.order("memory").unwrap(), "2 start");
}

#[test]
fn a_choice_for_one_scene_stays_in_it_and_in_its_saves() {
    let project = Project::arena("", "");
    let mut lab = project.hats().open();
    lab.push_scene("b.json", false, Transition::Cut).unwrap();
    lab.idle(1);
    lab.ask("turn hats off here");
    assert_eq!(lab.ask("list"), "hats Status::On false");
    lab.save("slot").unwrap();
    let mut lab = project.resume("slot");
    assert!(lab.ask("list").ends_with("false") && is_hidden(&lab, "Pet"));
    lab.pop_scene(Transition::Cut).unwrap();
    lab.idle(1);
    assert!(lab.ask("list").ends_with("true") && !is_hidden(&lab, "Pet"));

    lab.set_mod_enabled("hats", false).unwrap();
    lab.set_mod_enabled_in(0, "hats", true).unwrap();
    assert_eq!(lab.ask("list"), "hats Status::Off true");
}

#[test]
fn mods_come_and_go_while_the_game_runs() {
    let (project, elsewhere) = (Project::arena("", ""), Project::arena("", ""));
    let mut lab = project.open();
    add_friend(&project, false);
    lab.change("refresh");
    lab.assert_mod("friend", Skipped, "`hats` ^0.1, which is missing");

    lab.add_mod(elsewhere.hats().path("mods/hats")).unwrap();
    lab.idle(1);
    assert_eq!(seen(&lab), json!([1, 7, 1]));
    assert!(
        lab.systems().filter(|name| name.contains("obey") || name.contains("look")).eq(["hats.obey", "friend.look"])
    );

    lab.remove_mod("hats").unwrap();
    lab.idle(1);
    assert!(lab.mods().len() == 1 && is_hidden(&lab, "Pet") && lab.systems().all(|name| name != "friend.look"));
    lab.add_mod(elsewhere.path("mods/hats")).unwrap();
    lab.idle(1);
    assert_eq!(lab.order("memory").unwrap(), "3 start,resume");
    assert!(lab.add_mod(elsewhere.path("mods/none")).is_err());
}

#[test]
fn an_absent_optional_dependency_leaves_no_trace_in_a_save() {
    let project = Project::arena("", "");
    let mut lab = add_friend(&project, true).open();
    lab.idle(1);
    assert_eq!(seen(&lab), json!([0, 0, 0]));
    lab.save("slot").unwrap();
    let mut lab = project.hats().resume("slot");
    lab.idle(1);
    assert_eq!(seen(&lab), json!([1, 7, 1]));
    lab.change("turn hats off");
    assert_eq!((seen(&lab), errors()), (json!([0, 0, 0]), vec![]));
}

#[test]
fn a_save_carries_an_absent_or_broken_mods_data_on() {
    let project = Project::arena("", "");
    let mut lab = project.hats().open();
    lab.idle(3);
    lab.save("slot").unwrap();

    let hat = json!({ "name": "Hat", "role": "component",
        "layout": { "size": 1, "fields": [{ "name": "age", "type": "bool", "offset": 0 }] } });
    let declaration = json!({ "version": 1, "types": [hat], "systems": [] }).to_string();
    let misfit = Handmade { declaration, ..Handmade::default() }.component();
    let forgetful = Handmade { text: "what state?".into(), ..Handmade::default() }.component();
    for (code, rest, reason) in [(&misfit, "scenes = []", "hats.Hat.age"), (&forgetful, "", "what state?")] {
        let mut lab = project.add_mod("hats", code, "", rest).resume("slot");
        lab.assert_mod("hats", Failed, reason);
        lab.save("slot").unwrap();
    }
    fs::remove_dir_all(project.path("mods")).unwrap();
    let mut lab = project.resume("slot");
    lab.idle(2);
    assert!(is_hidden(&lab, "Pet"));
    lab.save("slot").unwrap();

    let mut lab = project.hats().resume("slot");
    assert_eq!((lab.order("memory").unwrap().as_str(), lab.wounds()), ("4 start,resume", 60));
    assert_eq!(lab.value("Pet", "hats.Hat"), json!({ "age": 4 }));
}

#[test]
fn a_modded_game_goes_on_from_any_save_as_it_would_have() {
    let cues = [
        "mod spawn 5",
        "turn hats off",
        "",
        "turn hats on here",
        "mod spawn 2",
        "mod panic",
        "turn friend off here",
        "",
        "",
    ];
    for saved_after in 0..cues.len() {
        let project = Project::arena("", "");
        let mut first = add_friend(project.hats(), true).open();
        cues[..saved_after].iter().for_each(|cue| drop(first.ask(cue)));
        let save = first.save_to_memory();
        let off = saved_after > 1;
        let mut second = Lab(project.builder().data(project.path("other")).workers(0).open().unwrap());
        second.set_mod_enabled("hats", !off).unwrap();
        second.idle(1);
        second.load_from_memory(&save).unwrap();
        for cue in &cues[saved_after..] {
            let [a, b] = [&mut first, &mut second].map(|lab| {
                lab.ask(cue);
                // How often the game has heard of a change is the one thing that a load does not repeat.
                let world = lab.world();
                let hats: Vec<_> =
                    world.entities().map(|entity| (entity, world.get_json(entity, "hats.Hat"))).collect();
                (hats, seen(lab), lab.wounds())
            });
            assert_eq!(a, b, "saved after {saved_after}, at `{cue}`");
        }
    }
}

#[test]
fn a_mod_that_keeps_faulting_is_restarted_and_then_disabled_with_its_dependants() {
    let project = Project::arena("", "");
    let mut lab = add_friend(project.hats(), false).open();
    for _ in 0..2 {
        assert_mentions(&lab.order("panic").unwrap_err(), &["system `obey` failed", "told to panic"]);
        lab.assert_mod("hats", On, "");
    }
    lab.order("panic").unwrap_err();
    lab.assert_mod("hats", Failed, "told to panic");
    lab.assert_mod("friend", Skipped, "it needs `hats`, which has failed");
    assert!(lab.guests().map(|guest| guest.status).eq([GuestStatus::Running, GuestStatus::Disabled, GuestStatus::Off]));
    assert_mentions(&errors().join("\n"), &["hats/main: on tick 2", "`hats` is disabled, and the game goes on"]);

    lab.push_scene("b.json", false, Transition::Cut).unwrap();
    lab.idle(1);
    assert_eq!((lab.wounds(), lab.world().find("Pet")), (10, None));
    lab.change("turn hats on");
    assert_eq!((lab.order("memory").unwrap().as_str(), lab.the_mod("friend").status), ("2 start", On));
}

#[test]
fn a_mod_has_its_own_paths_scenes_and_keys() {
    let project = Project::arena("", "");
    let rest = "[permissions]\nwrite = 'Script'\nuse = 'scenes'\n[input.actions]\nTip = 'T'\nJump = 'J'";
    project.add_mod("hats", &Lab::component("modder"), "", rest).add_mod(
        "other",
        &Handmade::default().component(),
        "",
        "",
    );
    project
        .write("note.txt", "game's")
        .write("mods/hats/note.txt", "mod's")
        .scene("mods/hats/shop.json", r#"{ "name": "Till" }"#);
    let mut lab = project.open();
    assert_eq!(lab.order("where").unwrap(), "lab:a.json mod's");
    assert_eq!(lab.order("read lab:note.txt").unwrap(), "game's");
    assert_mentions(&lab.order("read other:caffeine.toml").unwrap(), &["not among the `depends`"]);
    assert_mentions(&lab.order("read ../../note.txt").unwrap(), &["leaves the package"]);
    assert_eq!(lab.order("key Tip").unwrap(), "T");
    assert_ne!(lab.order("key Jump").unwrap(), "J");
    lab.order("push shop.json").unwrap();
    lab.idle(1);
    assert_eq!(
        (lab.order("where").unwrap().as_str(), lab.stack().as_str()),
        ("shop.json mod's", "a.json hats:shop.json")
    );
    assert_eq!(lab.value("Till", "hats.mod.Owned"), json!({}));
}

#[test]
fn code_never_crosses_from_one_package_to_another() {
    let project = Project::arena("", "");
    project.add_mod("hats", &Lab::component("modder"), "", "[permissions]\nwrite = 'Script'\nuse = 'swap'");
    let mut lab = project.write("mods/hats/next.wasm", Lab::component("modder")).open();
    assert_mentions(&lab.order("swap lab/main lab:main.wasm").unwrap_err(), &["not its own guest"]);
    lab.attempt("swap main hats:next.wasm");
    assert_mentions(&lab.last_error(), &["is not in the package of `main`"]);
    lab.order("swap main next.wasm").unwrap();
    lab.change("swap hats/main hats:main.wasm");
    lab.swap("hats/main", &Lab::component("modder")).unwrap();
    lab.idle(1);
    assert_eq!(lab.guests().map(|guest| guest.swaps).collect::<Vec<_>>(), [0, 3]);
    assert_eq!(lab.value("Pet", "hats.Hat"), json!({ "age": 6 }));
}

#[test]
fn the_mod_that_is_developed_follows_its_manifest_and_its_code() {
    let (project, own) = (Project::arena("", ""), Project::arena("", ""));
    let mut lab = Lab(project.hats().builder().develop(own.hats().path("mods/hats")).watch(true).open().unwrap());
    for _ in 0..4 {
        assert_mentions(&lab.order("score").unwrap_err(), &["no permission"]);
    }
    lab.assert_mod("hats", On, "");
    own.write("mods/hats/caffeine.toml", "[package]\nname = 'hats'\nversion = '2.0.0'\n[[guest]]\nname = 'main'\nfile = 'main.wasm'\n[permissions]\nwrite = '*'");
    wait_until("the manifest is read", || (lab.step().is_ok() && lab.the_mod("hats").version == "2.0.0").then_some(()));
    lab.order("score").unwrap();
    own.write("mods/hats/main.wasm", Lab::component("modder"));
    wait_until("the code is swapped", || {
        (lab.step().is_ok() && lab.guests().any(|guest| guest.swaps == 1)).then_some(())
    });
}
