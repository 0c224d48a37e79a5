//! Mods' scenes, prefabs and patches, in a running game.

use crate::support::{Lab, Outcome, Project, assert_mentions, component, errors, read_json, wait_until};
use caffeine::types::{Name, Position2D, Sprite};
use serde_json::json;
use std::fs;

const BULLET: &str = r#"{ "name": "Bullet", "components": { "Position2D": {}, "Projectile": {} } }"#;
const TRAIL: &str = r#""add": [{ "name": "Trail" }, { "name": "Spark" }]"#;
/// The lab's director as a mod's guest, with nothing to write but its script.
const SPAWNER: &str = "[[guest]]\nname = 'main'\nfile = 'main.wasm'\n[permissions]\nread = ['*']\nwrite = ['Script'";

fn add_mod(project: &Project, name: &str, rest: &str) {
    project.write(&format!("mods/{name}/caffeine.toml"), format!("[package]\nname = '{name}'\n{rest}"));
}

fn add_patcher(project: &Project, name: &str) {
    add_mod(project, name, "[permissions]\nwrite = ['*']\nuse = ['entities']");
}

/// It replaces the file at once. The body starts on line 2.
fn patch(project: &Project, name: &str, target: &str, body: &str) {
    let file = project.path(&format!("mods/{name}/patch/lab/{target}"));
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    project.write("new.tmp", format!("{{ \"version\": 1,\n{body} }}"));
    fs::rename(project.path("new.tmp"), file).unwrap();
}

fn without_guests(entities: &str) -> String {
    format!(r#"{{ "version": 1, "guests": [], "entities": [{entities}] }}"#)
}

/// A game in which the mod `gun` takes the cues.
fn with_spawner(manifest: &str, more_to_write: &str) -> Project {
    let project = Project::new("director", manifest);
    project.write("a.json", without_guests("")).scene("bullet.json", BULLET);
    add_mod(&project, "gun", &format!("{SPAWNER}{more_to_write}]"));
    project.write("mods/gun/main.wasm", Lab::component("director"));
    project
}

/// Each entity as `Name@owner`, oldest first.
fn cast(lab: &Lab) -> String {
    let world = lab.world();
    let mut entities: Vec<_> = world.entities().collect();
    entities.sort_by_key(|&entity| world.birth(entity));
    let describe = |entity| {
        let types = world.components(entity).iter().map(|&id| world.types()[id].shape.name());
        let name = world.get::<Name>(entity).map(|name| name.value.to_string()).unwrap_or_default();
        types.filter_map(|name| name.strip_suffix(".mod.Owned")).fold(name, |text, owner| format!("{text}@{owner}"))
    };
    entities.into_iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_one_error(parts: &[&str]) {
    let errors = errors();
    assert_eq!(errors.len(), 1, "{errors:#?}");
    assert_mentions(&errors[0], parts);
}

#[test]
fn a_scene_opens_with_the_good_patches_and_its_dump_loads_again() {
    let project = Project::new("director", "");
    let entities = r#"{ "name": "Ship", "components": { "Position2D": { "x": 1, "y": 2 } } }, { "name": "Rock" }"#;
    project.write("a.json", without_guests(entities));
    add_patcher(&project, "hats");
    add_patcher(&project, "high");
    add_mod(&project, "thief", "");
    project.image("mods/hats/hat.png", 2, [255; 4]).write("mods/hats/hat.txt", "felt");
    let hat = r#"{ "name": "Hat", "parent": "Ship",
        "components": { "Sprite": { "texture": "hat.png" }, "AssetRef": { "path": "hat.txt" } } }"#;
    let moved =
        |field| format!(r#""change": {{ "Ship": {{ "components": {{ "Position2D": {{ "{field}": 9 }} }} }} }}"#);
    patch(&project, "hats", "a.json", &format!("{}, \"add\": [{hat}]", moved("x")));
    patch(&project, "high", "a.json", &moved("y"));
    patch(&project, "thief", "a.json", r#""remove": ["Rock"]"#);

    let lab = project.open();
    assert_one_error(&[
        "thief: ",
        "a.json:2:12: it has no permission to destroy another's entity",
        "without this patch",
    ]);
    assert_eq!((&*cast(&lab), lab.value("Ship", "Position2D")), ("Ship Rock Hat@hats", json!({ "x": 9.0, "y": 9.0 })));

    Outcome::of(&mut project.command("run --ticks 3 --dump one.json")).succeeded();
    Outcome::of(&mut project.command("run --ticks 3 --scene one.json --dump two.json")).succeeded();
    let (one, two) = (read_json(&project.path("one.json")), read_json(&project.path("two.json")));
    assert_eq!(one["entities"], two["entities"]);
    assert_eq!(component(&two, "Hat", "Sprite")["texture"], "hats:hat.png");
    assert_eq!(component(&two, "Hat", "AssetRef")["handle"], "hats:hat.txt");

    // So does one in which they were put aside.
    let shelved =
        r#"{ "name": "Hat", "components": { "hats.mod.Owned": {}, "hats.mod.Shelved": {}, "Disabled": {} } }"#;
    project.write("off.json", without_guests(shelved));
    Outcome::of(&mut project.command("run --ticks 1 --scene off.json --dump two.json")).succeeded();
    assert!(component(&read_json(&project.path("two.json")), "Hat", "Disabled").is_null());
}

#[test]
fn a_patch_that_no_longer_fits_is_left_off_the_games_bullets() {
    let project = Project::new("director", "[limits.mods]\nentities = 5");
    project.scene("bullet.json", BULLET);
    for (name, body) in
        [("trails", TRAIL), ("glow", r#""add": [{ "name": "Glow" }]"#), ("typo", r#""remove": ["Bulet"]"#)]
    {
        add_patcher(&project, name);
        patch(&project, name, "bullet.json", body);
    }
    let (mut lab, fire) = (project.open(), "prefab bullet.json 0 Trail");
    assert_eq!(lab.ask(fire), "Bullet Some(\"[0, 0]\")");
    assert_one_error(&["typo: ", "bullet.json:2:12: no entity has the id or name \"Bulet\""]);

    assert_eq!(lab.ask(&[fire; 3].join(";")), "Bullet Some(\"[0, 0]\"); Bullet None; Bullet None");
    assert_one_error(&["trails: `bullet.json` is spawned without its patches", "more than 5 entities"]);
    let (whole, plain) = ("Bullet Glow@glow Trail@trails Spark@trails", "Bullet Glow@glow");
    assert_eq!(cast(&lab), [whole, whole, plain, plain].join(" "));

    lab.ask("despawn Bullet");
    assert_eq!(lab.ask(&[fire; 2].join(";")), "Bullet Some(\"[0, 0]\"); Bullet None");
    assert_eq!(errors(), [""; 0]);
}

#[test]
fn a_mods_prefab_that_the_game_spawns_is_that_mods() {
    let project = Project::new("director", "[limits.mods]\nentities = 3");
    add_mod(&project, "hats", "");
    project
        .scene("mods/hats/hat.json", r#"{ "name": "Hat" }, { "name": "Brim" }"#)
        .scene("mods/hats/shot.json", BULLET);
    let mut lab = project.open();
    let answer = lab.ask("prefab hats:hat.json 0 x; prefab hats:hat.json 0 x");
    assert_mentions(
        &answer,
        &["Hat None; `hats:hat.json` has entities of the mod `hats`, and it would have more than 3"],
    );
    assert_mentions(&lab.ask("prefab hats:shot.json 0 x"), &["shot.json:2:", "no permission to write `Projectile`"]);
    assert_eq!(cast(&lab), "Hat@hats Brim@hats");
}

#[test]
fn a_mod_owns_what_it_spawns_and_answers_for_all_but_others_patches() {
    let fire = "prefab lab:bullet.json 7 Trail";
    let project = with_spawner("", "");
    let mut lab = project.open();
    lab.attempt(fire);
    assert_mentions(&errors().concat(), &["gun", "no permission to write `Projectile`"]);
    assert_eq!(cast(&lab), "");

    let project = with_spawner("[limits.mods]\nentities = 2", ", 'Projectile'");
    add_patcher(&project, "trails");
    patch(
        &project,
        "trails",
        "bullet.json",
        &format!(r#"{TRAIL}, "change": {{ ".": {{ "components": {{ "Enemy": {{}} }} }} }}"#),
    );
    let mut lab = project.open();
    assert_eq!(lab.ask(&[fire; 2].join(";")), "Bullet Some(\"[7, 0]\"); Bullet None");
    assert_eq!(cast(&lab), "Bullet@gun Trail@trails Spark@trails Bullet@gun");
    assert_one_error(&["trails: ", "without its patches"]);
    lab.attempt(fire);
    assert_mentions(&errors().concat(), &["gun", "it would have more than 2 entities"]);
}

#[test]
fn edits_of_a_patch_reach_the_running_game_and_each_entity_keeps_its_owner() {
    let project = with_spawner("", ", 'Projectile'");
    project.write("a.json", without_guests(r#"{ "prefab": "bullet.json" }"#));
    add_patcher(&project, "trails");
    patch(&project, "trails", "bullet.json", r#""add": [{ "name": "Trail" }]"#);
    let mut lab = Lab(project.builder().watch(true).develop(project.path("mods/trails")).open().unwrap());
    lab.ask("prefab lab:bullet.json 7 Trail");
    assert_eq!(cast(&lab), "Bullet Trail@trails Bullet@gun Trail@trails");

    let layer = r#""change": { ".": { "components": { "Sprite": { "layer": 3 } } } }"#;
    patch(&project, "trails", "bullet.json", &format!("{TRAIL}, {layer}"));
    wait_until("the edit shows", || {
        lab.idle(1);
        (cast(&lab) == "Bullet Trail@trails Bullet@gun Trail@trails Spark@trails Spark@trails").then_some(())
    });
    let mut found = Vec::new();
    lab.world().read::<(&Position2D, &Sprite)>().for_each(|(place, sprite)| found.push((place.x as i32, sprite.layer)));
    found.sort_unstable();
    assert_eq!(found, [(0, 3), (7, 3)]);
    assert_eq!(errors(), [""; 0]);
}
