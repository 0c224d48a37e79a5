//! Parents, prefabs and overrides.

use super::*;
use crate::{Collider2D, Player};
use std::cell::RefCell;

const LOCK: &str = r#"{ "name": "Lock", "components": { "Thing": { "target": "Pin", "art": "art\\3.png" } } },
    { "name": "Pin", "components": { "Position2D": { "x": 1, "y": 2 }, "Player": {} } }"#;
const DOOR: &str = r#"{ "name": "Door", "components": { "Position2D": { "x": 5, "y": 6 }, "Collider2D": {} } },
    { "id": "Hinge", "parent": "Door", "components": { "Thing": { "target": "Lock/Pin" } } },
    { "prefab": "p/lock", "parent": "Hinge" }"#;

#[test]
fn prefabs_nest_and_take_overrides_in_either_format() {
    let level = scene(
        r#"{ "name": "Hero", "components": { "Thing": { "target": "Front/Lock/Pin", "friends": ["Door", "Door\\Hinge"] } } },
        { "prefab": "p\\door", "name": "Front", "parent": "Hero",
          "components": { "Position2D": { "x": 50 }, "Collider2D": null, "Thing": { "friends": [".", "./Hinge"] } },
          "overrides": { "Lock/Pin": { "Position2D": { "y": 20 }, "Player": null }, "Hinge": { "Thing": { "friends": ["Hero"] } } } },
        { "prefab": "p/door" }"#,
    );
    let (lock, door) = (scene(LOCK), scene(DOOR));
    let [lock_caf, door_caf] = [&lock, &door].map(|file| bake(&world(), file, &[("p/lock", &lock)]).unwrap().to_caf());
    let mut hashes = Vec::new();
    for (door, lock) in [(&door, &lock), (&door, &lock_caf), (&door_caf, &lock)] {
        let mut world = world();
        let template = bake(&world, &level, &[("p/door", door), ("p/lock", lock)]).unwrap();
        let ids = template.spawn(&mut world).unwrap();
        world.validate();
        assert!(template.parents().eq([(1, 0), (2, 1), (3, 2), (4, 3), (6, 5), (7, 6), (8, 7)]));
        let thing = |index: usize| world.get::<Thing>(ids[index]).unwrap();
        assert_eq!([0, 2, 3, 6, 7].map(|index| thing(index).target), [4, 4, 4, 8, 8].map(|index| ids[index]));
        assert_eq!([0, 1, 2].map(|index| &*thing(index).friends), [&ids[5..7], &ids[1..3], &ids[..1]]);
        assert_eq!(thing(7).art, Asset::from_bits(3));
        let at = |index: usize| world.get::<Position2D>(ids[index]).map(|at| (at.x, at.y)).unwrap();
        assert_eq!([1, 4, 5, 8].map(at), [(50.0, 6.0), (1.0, 20.0), (5.0, 6.0), (1.0, 2.0)]);
        assert_eq!([1, 5].map(|index| world.has::<Collider2D>(ids[index])), [false, true]);
        assert_eq!([4, 8].map(|index| world.has::<Player>(ids[index])), [false, true]);
        assert_eq!((world.find("Front"), world.find("Door")), (Some(ids[1]), Some(ids[5])));
        assert_eq!(template.summary()["assets"], json!(["art/3.png"]));
        hashes.push(world.hash());
        for file in [template.to_json().into(), template.to_caf()] {
            let mut flat = super::world();
            bake(&flat, file, &[]).unwrap().spawn(&mut flat).unwrap();
            hashes.push(flat.hash());
        }
    }
    assert_eq!(hashes, [hashes[0]; 9]);
}

#[test]
fn only_in_a_prefab_does_the_first_entity_adopt_the_others() {
    let (file, world) = (open(scene(LOCK), &[]).unwrap(), world());
    assert_eq!(file.bake(world.types(), &handle).unwrap().parents().count(), 0);
    assert!(file.bake_prefab(world.types(), &handle).unwrap().parents().eq([(1, 0)]));
}

#[test]
fn each_prefab_is_read_once() {
    let asked = RefCell::new(Vec::new());
    let level =
        scene(r#"{ "prefab": "p/door" }, { "prefab": "p\\door" }, { "prefab": "p/lock" }, { "prefab": "p/door" }"#);
    let file = open_with(&level, &|path| {
        asked.borrow_mut().push(path.to_owned());
        Ok(scene(if path == "p/door" { DOOR } else { LOCK }))
    });
    assert_eq!(file.unwrap().bake(world().types(), &handle).unwrap().len(), 14);
    assert_eq!(asked.into_inner(), ["p/door", "p/lock"]);
}

#[test]
fn mistakes_name_their_file_and_line_and_who_used_it() {
    let used = "\n  in a prefab used at a:2:3\n  in a prefab used at s.json:2:3";
    for (outer, inner, expected) in [
        (r#"{ "prefab": "c" }"#, "{}", "s.json:2:3: c: no such file".into()),
        (r#"{ "prefab": "a" }"#, r#"{ "nme": "" }"#, format!("b:2:3: unknown key `nme`; did you mean `name`?{used}")),
        (r#"{ "prefab": "a" }"#, r#"{ "prefab": "a" }"#, format!("b:2:3: a prefab includes itself: a → b → a{used}")),
        (
            r#"{ "prefab": "a" }, { "name": "Outside" }"#,
            r#"{}, { "parent": "Outside" }"#,
            format!("b:2:7: no entity in b has the id or name \"Outside\"{used}"),
        ),
        (
            r#"{ "prefab": "a" }"#,
            r#"{ "parent": "x" }, { "id": "x" }"#,
            format!("b:2:1: a prefab's first entity is its root, and cannot have a parent{used}"),
        ),
        (r#"{ "prefab": "b" }"#, "", "s.json:2:3: b has no entities, and a prefab needs a root".into()),
        (
            r#"{ "prefab": "b", "overrides": { "Hnge": {} } }"#,
            r#"{ "name": "Hinge" }"#,
            "s.json:2:33: no entity in b has the id or name \"Hnge\"; did you mean `Hinge`?".into(),
        ),
        (
            r#"{ "prefab": "b", "overrides": { "x": {}, "X": {} } }"#,
            r#"{ "name": "X", "id": "x" }"#,
            "s.json:2:42: this entity is overridden twice, under two of its names".into(),
        ),
        (
            r#"{ "prefab": "b", "components": { "Player": null } }"#,
            "{}",
            "s.json:2:34: `null` takes away a prefab's `Player`, and there is none; `{}` adds one".into(),
        ),
        (r#"{ "overrides": {} }"#, "", "s.json:2:3: only an entity with a `prefab` has `overrides`".into()),
        (
            "{},\n{ \"prefab\": \"b\", \"parent\": \"./x\" }",
            r#"{}, { "id": "x" }"#,
            "s.json:3:1: the parents make a cycle: this entity would be its own ancestor".into(),
        ),
    ] {
        let problem = bake(&world(), scene(outer), &[("a", &scene(r#"{ "prefab": "b" }"#)), ("b", &scene(inner))]);
        assert_eq!(problem.err().unwrap().to_string(), expected);
    }
}

#[test]
fn prefabs_nest_sixteen_deep_whichever_is_read_first() {
    let loads = |firsts: &[usize]| {
        let instance = |number: &usize| format!("{{ \"prefab\": \"{number}\" }},");
        let loaded = open_with(&scene(&firsts.iter().map(instance).collect::<String>()), &|path| {
            let below = path.parse::<usize>().unwrap() - 1;
            Ok(scene(&if below > 0 { instance(&below) } else { "{}".into() }))
        });
        loaded.map(drop).map_err(|problem| problem.message.lines().next().unwrap().to_owned())
    };
    assert_eq!([loads(&[16]), loads(&[8, 16])], [Ok(()), Ok(())]);
    for firsts in [&[17][..], &[8, 17], &[100_000]] {
        assert_eq!(loads(firsts), Err("prefabs nest at most 16 deep".into()));
    }
}
