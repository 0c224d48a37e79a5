//! A mod gains nothing by doing a thing through a map.

use super::{colliders, layers, level};
use crate::support::{Lab, Project, assert_mentions, errors, tiled_map};
use caffeine::types::{Collider2D, Position2D, RigidBody2D};
use serde_json::json;

const COINS: &str = r#"<object id="1" name="Gold" type="coin"/><object id="2" name="Mark"><properties>
    <property name="Player" type="bool" value="true"/></properties></object>"#;

fn replaced(limits: &str, write: &[&str]) -> (Project, Lab) {
    let project = level(&format!("[limits.mods]\n{limits}"), r#"<object id="1" name="Old"/>"#);
    let permissions = format!("use = 'physics'\nwrite = {:?}", [&["TileMap"], write].concat());
    project.write("mods/hills/caffeine.toml", format!("[package]\nname = 'hills'\n[permissions]\n{permissions}"));
    project.write("mods/hills/replace/lab/maps/a.tmx", tiled_map(&layers(COINS)));
    let lab = project.open();
    (project, lab)
}

#[test]
fn a_replacement_brings_what_its_mod_may_spawn_and_goes_with_it() {
    let (_project, lab) = replaced("", &[]);
    assert_mentions(&errors().join("\n"), &["(\"Gold\") is left out", "write `lab.Coin`", "write `Player`"]);
    assert_eq!((lab.world().find("Gold"), lab.value("Mark", "Player")), (None, json!("none")));

    let all = ["lab.Coin", "Player"];
    let (_project, lab) = replaced("entities = 3", &all);
    assert_mentions(&errors().join("\n"), &["hills", "more than 3 entities"]);
    assert_eq!(colliders(&lab).len(), 1);

    let (_project, mut lab) = replaced("", &all);
    assert_eq!((errors().len(), colliders(&lab).len()), (0, 3));
    assert_eq!([lab.value("Gold", "hills.mod.Owned"), lab.value("rock", "hills.mod.Owned")], [json!({}), json!({})]);
    let stone = lab.world_mut().spawn((Position2D { x: 104.0, y: 45.0 }, RigidBody2D::default(), pebble()));
    lab.idle(90);
    assert!(lab.world().get::<RigidBody2D>(stone).unwrap().on_ground, "the mod's floor holds the game's bodies");
    lab.set_mod_enabled("hills", false).unwrap();
    lab.idle(2);
    assert!(lab.world().find("Old").is_some() && lab.world().find("Gold").is_none());
    assert_eq!((colliders(&lab).len(), lab.value("rock", "hills.mod.Owned")), (3, json!("none")));
}

fn pebble() -> Collider2D {
    Collider2D { size: [4.0, 4.0].into(), ..Collider2D::default() }
}

#[test]
fn a_tileset_is_replaced_only_whole_and_by_a_mod_that_may_make_levels() {
    let project = level("", COINS);
    let tileset = std::fs::read_to_string(project.path("maps/tiles.tsx")).unwrap();
    let all = "[permissions]\nuse = 'physics'\nwrite = '*'";
    for (permissions, content, cause) in [(all, "<tileset", "tiles.tsx"), ("", &*tileset, "replace the images")] {
        project.write("mods/skin/caffeine.toml", format!("[package]\nname = 'skin'\n{permissions}"));
        let lab = project.write("mods/skin/replace/lab/maps/tiles.tsx", content).open();
        assert_eq!((colliders(&lab).len(), lab.value("Gold", "skin.mod.Owned")), (3, json!("none")));
        assert_mentions(&errors().join("\n"), &["skin", cause]);
    }
    let lab = project.write("mods/skin/caffeine.toml", format!("[package]\nname = 'skin'\n{all}")).open();
    assert_eq!((lab.value("Gold", "skin.mod.Owned"), errors().len()), (json!({}), 0));
}

#[test]
fn a_patch_may_tint_the_games_map_and_not_name_another() {
    let project = level("", COINS);
    project
        .write("maps/b.tmx", tiled_map(""))
        .write("mods/dusk/caffeine.toml", "[package]\nname = 'dusk'\n[permissions]\nwrite = 'TileMap'");
    for (field, is_refused) in [(r##""tint": "#808080""##, false), (r#""map": "lab:maps/b.tmx""#, true)] {
        let patch = format!(
            r#"{{ "version": 1, "change": {{ "Level": {{ "components": {{ "TileMap": {{ {field} }} }} }} }} }}"#
        );
        let lab = project.write("mods/dusk/patch/lab/a.json", patch).open();
        let errors = errors().join("\n");
        assert!(lab.world().find("Gold").is_some());
        assert!(if is_refused { errors.contains("name another map") } else { errors.is_empty() }, "{errors}");
    }
}

/// The game's own guest stays out of the scene.
fn with_digger(limits: &str, permissions: &str, write: &[&str]) -> Project {
    let project = level(&format!("[limits.mods]\ntime_ms = 600000\naverage_ms = 600000\n{limits}"), COINS);
    let scene = std::fs::read_to_string(project.path("a.json")).unwrap();
    project.write("a.json", scene.replacen('{', r#"{ "guests": [],"#, 1));
    project.write("maps/b.tmx", tiled_map(&layers("")));
    let write = [&["Script"], write].concat();
    let manifest = format!("[permissions]\nread = ['Name']\nwrite = {write:?}\n{permissions}");
    project.add_mod("digger", &Lab::component("mapper"), "", &manifest);
    project
}

fn fault(project: &Project, cue: &str) -> String {
    let mut lab = project.open();
    lab.attempt(cue);
    lab.last_error()
}

#[test]
fn changing_tiles_takes_permissions_and_quotas() {
    assert_mentions(&fault(&with_digger("", "", &[]), "get 0 0"), &["no permission to read `TileMap`"]);
    let painter = with_digger("", "use = ['entities']", &["TileMap"]);
    assert_eq!(fault(&painter, "set 0 0 4; set 0 2 1"), "");
    for cue in ["set 0 0 1", "set 0 2 0"] {
        assert_mentions(&fault(&painter, cue), &["no permission to write `Collider2D`"]);
    }
    assert_mentions(&fault(&painter, "strip"), &["cannot add or remove `TileMap`"]);
    assert_mentions(&fault(&painter, "become lab:maps/b.tmx; set 0 0 4"), &["cannot change which map"]);
    let mut lab = painter.open();
    let before = lab.value("Level", "TileMap");
    lab.ask("become lab:maps/b.tmx");
    assert!(lab.value("Level", "TileMap") == before && lab.world().find("Gold").is_some());

    // A chunk costs the most colliders that it could have, and from the next tick on those that it has.
    let builder = with_digger("entities = 520", "", &["TileMap", "Collider2D"]);
    assert_mentions(&fault(&builder, "fill 16 0 48 1 rock"), &["more than 520 entities"]);
    let mut lab = builder.open();
    lab.ask("fill 16 0 32 4 plank");
    lab.ask("fill 16 16 32 4 plank");
    lab.attempt("fill 16 32 32 4 plank");
    assert_mentions(&lab.last_error(), &["more than 520 entities"]);
    assert_eq!(colliders(&lab).len(), 3 + 16);
}

#[test]
fn a_mods_own_map_is_its_own_on_the_same_tick_after_a_load() {
    let project = with_digger("", "", &["TileMap", "Collider2D"]);
    let (mut lab, mut loaded) = (project.open(), project.open());
    lab.ask("spawn lab:maps/b.tmx");
    loaded.load_from_memory(&lab.save_to_memory()).unwrap();
    for _ in 0..3 {
        assert_eq!(lab.hash(), loaded.hash());
        lab.idle(1);
        loaded.idle(1);
    }
    let children = lab.world().children(lab.world().find("Other").unwrap());
    assert_eq!(children.iter().filter(|&&it| lab.world().get_json(it, "digger.mod.Owned").is_some()).count(), 3);
}

#[test]
fn a_map_that_two_mods_answer_for_lends_neither_the_others_bindings() {
    let sign = r#"<object id="1" name="Sign"><properties>
        <property name="UIBinding.field" value="Time.tick"/></properties></object>"#;
    let project = level("", "");
    let permissions = "[permissions]\nuse = ['physics', 'ui', 'entities']\nwrite = '*'";
    project.write("mods/hills/caffeine.toml", format!("[package]\nname = 'hills'\n{permissions}"));
    let lab = project.write("mods/hills/replace/lab/maps/a.tmx", tiled_map(&layers(sign))).open();
    assert_eq!((&lab.value("Sign", "UIBinding")["field"], errors().len()), (&json!("Time.tick"), 0));

    project.write("mods/skin/caffeine.toml", format!("[package]\nname = 'skin'\n{permissions}"));
    let tileset = std::fs::read(project.path("maps/tiles.tsx")).unwrap();
    let lab = project.write("mods/skin/replace/lab/maps/tiles.tsx", tileset).open();
    assert_eq!((lab.world().find("Sign").is_some(), lab.value("Sign", "UIBinding")), (true, json!("none")));
    assert_mentions(&errors().join("\n"), &["answers for this map", "`UIBinding` of others' entities"]);
}
