//! Good scenes.

use super::*;

#[test]
fn every_encoding_and_line_ending_gives_the_same_world() {
    let mut expected = world();
    load(&mut expected, SAMPLE).unwrap();
    let [zoe, other] = oldest_first(&expected)[..] else { panic!("there are two entities") };
    assert_eq!(expected.get(zoe), Some(&Position2D { x: 100.0, y: 0.0 }));
    let (art, friends) = (Asset::from_bits(1), [other, Entity::NONE].into());
    assert_eq!(expected.get(other), Some(&Thing { art, friends, tint: Color::RED, ..Thing::default() }));
    assert_eq!(expected.resource::<Focus>().on, zoe);
    assert_eq!(expected.resource_json("game.Score").unwrap()["points"], -3);

    for text in [SAMPLE.into(), format!("\u{feff}{SAMPLE}"), SAMPLE.replace('\n', "\r\n")] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let mut world = world();
            load(&mut world, bytes).unwrap();
            assert_eq!(world.hash(), expected.hash());
        }
    }
}

#[test]
fn a_reference_is_an_id_or_else_a_unique_name() {
    for (reference, index) in [("Solo", 0), ("solo", 0), ("Twin", 2), ("Long", 3), ("Self", 4)] {
        let mut world = world();
        world.spawn_batch([(); 2]);
        world.clear();
        let scene = r#"{ "version": 1, "resources": { "Focus": { "on": "?" } }, "entities": [
            { "name": "Solo", "id": "solo" }, { "name": "Twin" }, { "name": "Twin", "id": "Twin" },
            { "components": { "Name": { "value": "Long" } } }, { "name": "Self" } ] }"#;
        load(&mut world, scene.replace('?', reference)).unwrap();
        assert_eq!(world.resource::<Focus>().on, oldest_first(&world)[index], "{reference}");
    }
}

#[test]
fn a_scene_runs_the_guests_that_it_lists_or_all() {
    let guests = |rest| SceneFile::parse("s", format!("{{\"version\": 1{rest}}}").as_bytes())?.guests(&["a", "b"]);
    assert_eq!(guests(""), Ok(vec![0, 1]));
    assert_eq!(guests(r#", "guests": []"#), Ok(vec![]));
    assert_eq!(guests(r#", "guests": ["b", "a", "b"]"#), Ok(vec![0, 1]));
}

#[test]
fn a_dump_has_one_entity_to_a_line() {
    let mut world = World::new();
    let (dead, nameless) = (world.spawn(()), world.spawn(Position2D { x: 0.1, y: f32::NAN }));
    world.despawn(dead);
    world.spawn(Name::from("#1"));
    world.resource_mut::<Focus>().on = nameless;
    let expected = r###"{
  "version": 1,
  "guests": ["main"],
  "resources": {
    "Focus": {"on":"#1-1","zoom":0.0}
  },
  "entities": [
    {"id":"#1-1","components":{"Position2D":{"x":0.1,"y":"nan"}}},
    {"name":"#1","components":{}}
  ]
}
"###;
    assert_eq!(dumped(&world), expected);
}
