//! What patches do.

use super::*;
use crate::file::tests::Focus;
use serde_json::json;

const LEVEL: &str = r#"{ "version": 1, "resources": { "Focus": { "on": "Rock" } }, "entities": [
    { "name": "Rock" }, { "name": "Moss", "parent": "Rock" },
    { "name": "Ship", "components": { "Position2D": { "x": 1, "y": 2 }, "Player": {}, "Thing": { "target": "Moss" } } },
    { "name": "Front", "prefab": "door.json" }, { "name": "Twin" }, { "name": "Twin" } ] }"#;

fn level() -> Shelf {
    let mut shelf = with_door("");
    shelf.write("game/s.json", LEVEL);
    shelf.add("a", ALL);
    shelf.add("b", ALL);
    shelf
}

#[test]
fn two_mods_change_one_scene_as_json_and_as_caf() {
    let shelf = level();
    shelf.write("game/s.caf", shelf.level().blueprint.template.to_caf());
    for target in ["s.json", "s.caf"] {
        shelf.patch(
            "a",
            target,
            r#""change": { "Ship": { "components": { "Position2D": { "x": 5 }, "Player": null, "Enemy": {} } },
                           "Front/Lock/Pin": { "name": "Bolt", "parent": "Hat" } },
               "add": [{ "name": "Hat", "parent": "Ship" }, { "prefab": "game:lock.json", "parent": "Front/Hinge" }],
               "remove": ["Rock"], "resources": { "Focus": { "zoom": 3 } }"#,
        );
        shelf.patch(
            "b",
            target,
            r#""change": { "Ship": { "components": { "Position2D": { "y": 6 }, "Player": null } },
                           "Hat": { "components": { "Thing": { "target": "Feather" } } }, "Front/Hinge": { "parent": null } },
               "add": [{ "name": "Feather", "parent": "Hat" }], "remove": ["Moss"]"#,
        );
        let opened = shelf.open(target).unwrap().whole();
        let tree = "Ship Front Hinge Lock<Hinge Bolt<Hat Twin Twin Hat<Ship@a Lock<Hinge@a Pin<Lock@a Feather<Hat@b";
        assert_eq!(opened.tree(), tree);
        let ship = opened.get("Ship");
        assert_eq!((&ship["Position2D"], &ship["Thing"]["target"]), (&json!({ "x": 5.0, "y": 6.0 }), &Value::Null));
        assert!(ship["Player"].is_null() && ship["Enemy"].is_object());
        assert_eq!(opened.get("Hat")["Thing"]["target"], "Feather");
        assert_eq!(*opened.world.resource::<Focus>(), Focus { zoom: 3.0, ..Focus::default() });
    }
}

#[test]
fn a_prefab_is_patched_everywhere_under_its_overrides() {
    let shelf = level();
    shelf.scene(
        "game/s.json",
        r#"{ "name": "Front", "prefab": "door.json", "components": { "Position2D": { "x": 9 }, "Enemy": null },
             "overrides": { "Lock/Pin": { "Player": {} } } },
           { "name": "Back", "prefab": "door.json" }, { "name": "Key", "parent": "Back/Lock/Pin" },
           { "name": "Wreath", "parent": "Back/Hinge", "components": { "Thing": { "target": "Back/Lock" } } }"#,
    );
    shelf.patch(
        "a",
        "lock.json",
        r#""remove": ["Pin"], "add": [{ "name": "Dial", "components": { "Thing": { "target": "." } } }]"#,
    );
    shelf.patch(
        "a",
        "door.json",
        r#""change": { ".": { "components": { "Position2D": { "x": 7, "y": 8 }, "Enemy": null } } },
           "add": [{ "prefab": "game:lock.json", "name": "Spare", "parent": "." }]"#,
    );
    shelf.patch("b", "s.json", r#""change": { "Back/Lock/Dial": { "name": "Knob" } }, "remove": ["Front/Spare"]"#);
    let opened = shelf.level().whole();
    let own = "Front Hinge<Front Lock<Hinge Back Hinge<Back Lock<Hinge Wreath<Hinge";
    assert_eq!(opened.tree(), format!("{own} Dial<Lock@a Knob<Lock@a Spare<Back@a Dial<Spare@a"));
    assert_eq!(opened.get("Front"), json!({ "Position2D": { "x": 9.0, "y": 8.0 } }));
    assert_eq!(opened.get("Back"), json!({ "Position2D": { "x": 7.0, "y": 8.0 } }));
    assert_eq!(opened.get("Knob")["Thing"]["target"], opened.get("Wreath")["Thing"]["target"]);
}

#[test]
fn a_bad_patch_is_left_out_whole_and_names_its_place() {
    let shelf = level();
    shelf.patch("b", "s.json", r#""change": { "Ship": { "components": { "Position2D": { "y": 6 } } } }"#);
    shelf.scene("a/loop.json", r#"{ "prefab": "game:s.json" }"#).scene("a/bad.json", r#"{ "nme": 1 }"#);
    let expected = shelf.level().whole().dump();
    for (body, cause) in [
        (r#""change": { ^"Shp": {} }"#, "no entity has the id or name \"Shp\"; did you mean `Ship`?"),
        (r#""change": { ^"Twin": {} }"#, "several entities are named \"Twin\""),
        (r#""change": { ^"Pin": {} }"#, "no entity has the id or name \"Pin\""),
        (r#""change": { ^"Rock": null }"#, "to remove an entity, list it under `remove`"),
        (r#""change": { "Rock": { ^"Player": {} } }"#, "`Player` goes inside `\"components\""),
        (r#""change": { "Rock": {}, ^".": {} }"#, "this entity is changed twice"),
        (r#""change": { "Rock": { ^"parent": "Moss" } }"#, "the parents make a cycle"),
        (r#""change": { "Rock": { "components": { ^"Player": null } } }"#, "`null` takes away `Player`, and the"),
        (
            r#""change": { "Ship": { "components": { "Position2D": { ^"z": 1 } } } }"#,
            "`Position2D.z`: there is no such",
        ),
        (r#""add": [^{ "name": "X", "parent": "X" }]"#, "the parents make a cycle"),
        (r#""add": [{ ^"prefab": "gone.json" }]"#, "a/gone.json: no such file"),
        (r#""add": [{ ^"prefab": "b:x.json" }]"#, "`b:x.json` is a file of `b`, which is not among the `depends`"),
        (r#""add": [{ ^"prefab": "loop.json" }]"#, "with the prefabs that it adds, game/s.json would include itself"),
        (r#""add": [{ "components": { "Thing": { ^"art": "../x.png" } } }]"#, "`Thing.art`: `../x.png` leaves the"),
        (
            r#""add": [{ "components": { "Thing": { ^"art": "game:x.png" } } }]"#,
            "`Thing.art`: game/x.png: no such file",
        ),
        (r#""add": [{ "components": { "Thing": { "art": "x.png" } } }], "remove": [^"Gone"]"#, "no entity has the id"),
        (r#"^"remove": "Rock""#, "expected an array"),
        (r#"^"guests": []"#, "a patch cannot change `guests`"),
        (r#"^"entities": []"#, "a patch has new entities under `add`"),
        (r#"^"remov": []"#, "unknown key `remov`; did you mean `remove`?"),
        (r#""add": [^"#, "bad JSON"),
    ] {
        let column = body.find('^').unwrap() + 1 + usize::from(body.ends_with('^'));
        shelf.patch(
            "a",
            "s.json",
            &format!("\"resources\": {{ \"Focus\": {{ \"zoom\": 2 }} }},\n{}", body.replace('^', "")),
        );
        let opened = shelf.level();
        opened.assert_left_out(&[&format!("a/patch/game/s.json:3:{column}: {cause}")]);
        assert_eq!((opened.dump(), &*opened.blueprint.left_out[0].0), (expected.clone(), "a"));
        assert!(opened.blueprint.assets.is_empty());
    }
    shelf.patch("a", "s.json", r#""add": [{ "prefab": "bad.json" }]"#);
    assert!(shelf.level().left_out[0].ends_with("in a prefab used at a/patch/game/s.json:2:11"));
}

#[test]
fn a_prefab_keeps_its_root() {
    let shelf = level();
    shelf.patch("a", "door.json", r#""remove": ["Door"]"#);
    shelf.patch("b", "door.json", r#""change": { ".": { "parent": "Hinge" } }"#);
    shelf.level().assert_left_out(&[
        "a/patch/game/door.json:2:12: a prefab's root cannot be removed",
        "b/patch/game/door.json:2:20: a prefab's root cannot have a parent",
    ]);
}

#[test]
fn a_patch_that_breaks_only_the_scene_around_it_is_found() {
    let mut shelf = level();
    shelf.scene("game/pair.json", r#"{ "name": "Pair" }, { "name": "X" }, { "name": "Y" }"#);
    shelf.scene("game/s.json", r#"{ "prefab": "pair.json", "overrides": { "X": { "Parent": { "parent": "./Y" } } } }"#);
    shelf.add("c", ALL);
    shelf.patch("a", "pair.json", r#""add": [{ "name": "A" }]"#).patch("c", "s.json", r#""add": [{ "name": "C" }]"#);
    shelf.patch("b", "pair.json", r#""change": { "Y": { "parent": "X" } }"#);
    let opened = shelf.level();
    opened.assert_left_out(&["b/patch/game/pair.json: with it, another file fails: game/s.json:2:1: the parents make"]);
    assert_eq!(opened.tree(), "Pair X<Y Y<Pair A<Pair@a C@c");

    shelf.scene("game/s.json", r#"{ "prefab": "pair.json", "components": { "Nothing": {} } }"#);
    assert!(shelf.open("s.json").err().unwrap().starts_with("game/s.json:2:42: there is no component `Nothing`"));
}

#[test]
fn a_scene_is_not_replaced() {
    let shelf = level();
    let expected = shelf.level().dump();
    shelf.scene("a/replace/game/lock.json", "{}");
    let opened = shelf.level();
    let cure = "a scene or a prefab cannot be replaced; patch it with patch/game/lock.json";
    opened.assert_left_out(&[&format!("a/replace/game/lock.json: {cure}")]);
    assert_eq!(opened.dump(), expected);
}

#[test]
fn a_draft_follows_its_patches_and_the_files_that_they_lack() {
    let shelf = level();
    let draft = || Draft::read(&shelf.library(), &"s.json".parse().unwrap()).unwrap();
    let mut seen = vec![draft().fingerprint];
    shelf.patch("a", "lock.json", r#""add": [{ "prefab": "dial.json" }]"#);
    let files = ["a:dial.json", "a:patch/game/lock.json", "door.json", "lock.json", "s.json"];
    assert!(draft().files.iter().map(PackagePath::as_str).eq(files));
    for dial in ["{}", "{}, {}"] {
        seen.push(draft().fingerprint);
        shelf.scene("a/dial.json", dial);
        assert!(!seen.contains(&draft().fingerprint));
    }
}
