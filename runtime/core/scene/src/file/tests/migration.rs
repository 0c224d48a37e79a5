//! Files that were written under older types.

use super::*;
use Role::{Component, Event, Resource};
use caffeine_schema::{Case, Cases};

fn cases(all: &[(&str, &str)]) -> Kind {
    let case =
        |&(name, old): &(&str, &str)| Case { name: name.into(), renamed_from: vec![old.into()], doc: String::new() };
    Kind::Enum(Cases { cases: all.iter().map(case).collect(), ..Cases::default() })
}

fn fields(new: bool) -> Vec<(&'static str, Kind)> {
    let list = |of, capacity| Kind::List { of: Box::new(of), capacity };
    let inner = |names: &[&str]| Kind::Record(names.iter().map(|name| Field::new(name, Kind::U32, 7)).collect());
    if !new {
        let mood = cases(&[("calm", "_"), ("mad", "_")]);
        return vec![
            ("hp", Kind::U8),
            ("gone", Kind::F32),
            ("mood", mood),
            ("bag", list(Kind::I8, 2)),
            ("inner", inner(&["a"])),
        ];
    }
    let mood = cases(&[("sad", "_"), ("angry", "mad"), ("calm", "_")]);
    vec![
        ("added", Kind::U32),
        ("inner", inner(&["b", "a"])),
        ("bag", list(Kind::F32, 4)),
        ("mood", mood),
        ("points<hp", Kind::I64),
    ]
}

/// A `.caf` and an image, each with a component `C` and a resource `R`. The image also has an event `E`.
fn old_files() -> (Vec<u8>, Vec<u8>) {
    let fields = fields(false);
    let mut world = world_of(&[("C", Component, &fields), ("R", Resource, &fields), ("E", Event, &fields)]);
    let value = json!({ "hp": 200, "gone": 1, "mood": "mad", "bag": [-1, 2], "inner": { "a": 3 } });
    let text = json!({ "version": 1, "resources": { "R": value }, "entities": [{ "components": { "C": value } }] });
    let template = bake(&world, text.to_string(), &[]).unwrap();
    template.spawn(&mut world).unwrap();
    let [resource, event] = ["R", "E"].map(|name| world.types().find(name).unwrap());
    world.events_mut().subscribe(event);
    let value = world.resource_bytes(resource).to_vec();
    world.publish_bytes(event, 0, &value).unwrap();
    (template.to_caf(), WorldImage::capture(&world).encode())
}

#[test]
fn every_rule_holds_for_scenes_and_saves() {
    let ((binary, image), fields) = (old_files(), fields(true));
    let new = || world_of(&[("E2<E", Event, &fields), ("R2<R", Resource, &fields), ("A<C", Component, &fields)]);
    let (mut loaded, mut restored) = (new(), new());
    load(&mut loaded, binary).unwrap();
    restore(&image, &mut restored).unwrap();
    let expected =
        json!({ "added": 7, "inner": { "b": 7, "a": 3 }, "bag": [-1.0, 2.0], "mood": "angry", "points": 200 });
    for world in [&loaded, &restored] {
        assert_eq!(world.get_json(oldest_first(world)[0], "A").unwrap(), expected);
        assert_eq!(world.resource_json("R2").unwrap(), expected);
    }
    let event = restored.types().find("E2").unwrap();
    assert_eq!(restored.types()[event].shape.write_json(restored.events().get(event, 0).unwrap(), &()), expected);
}

#[test]
fn a_refusal_names_the_field() {
    let (binary, image) = old_files();
    for (changed, cause) in [
        (("hp", Kind::I8), ".hp`: it changed from u8 to i8"),
        (("mood", cases(&[("calm", "_")])), ".mood`: its case `mad` is gone"),
        (("inner", Kind::U32), ".inner`: it changed from record to u32"),
    ] {
        let (changed, same) = ([changed], fields(false));
        for (name, c, r) in [("C", &changed[..], &same[..]), ("R", &same, &changed)] {
            let mut world = world_of(&[("C", Component, c), ("R", Resource, r)]);
            for problem in [load(&mut world, &binary), restore(&image, &mut world)].map(Result::unwrap_err) {
                assert!(problem.message.contains(&format!("`{name}{cause}")), "{problem}");
            }
        }
    }
    assert!(load(&mut World::new(), &binary).unwrap_err().message.starts_with("there is no component `C`"));
    let problem = restore(&image, &mut world_of(&[("E", Resource, &[])])).unwrap_err();
    assert!(problem.message.contains("`E`: its role changed from event to resource"));
}

#[test]
fn a_saved_type_without_values_may_change_freely() {
    let mut old = world_of(&[("C", Component, &[("x", Kind::F64)])]);
    load(&mut old, scene(r#"{ "components": { "C": {} } }"#)).unwrap();
    old.clear();
    for (role, archetypes) in [(Component, 1), (Event, 0)] {
        let mut new = world_of(&[("C", role, &[("x", Kind::Bool)])]);
        restore(&WorldImage::capture(&old).encode(), &mut new).unwrap();
        assert_eq!(new.archetype_count(), archetypes);
    }
}

#[test]
fn a_scene_sets_only_the_resource_fields_that_it_names() {
    let new = || world_of(&[("R", Resource, &fields(true))]);
    let text = r#"{ "version": 1, "resources": { "R": { "hp": 4, "inner": { "a": 1 } }, "Time": { "tick": 9 } } }"#;
    for file in [text.into(), bake(&new(), text, &[]).unwrap().to_caf()] {
        let mut world = new();
        load(&mut world, r#"{ "version": 1, "resources": { "R": { "added": 2, "inner": { "b": 3 } } } }"#).unwrap();
        load(&mut world, file).unwrap();
        let expected = json!({ "added": 2, "inner": { "b": 3, "a": 1 }, "bag": [], "mood": "sad", "points": 4 });
        assert_eq!(world.resource_json("R").unwrap(), expected);
        assert_eq!(world.resource::<caffeine_ecs::Time>().tick, 0);
    }
}

#[test]
fn a_template_is_not_spawned_under_other_types() {
    let mut world = world_of(&[("C", Component, &[("x", Kind::U8)])]);
    let template = bake(&world, scene(r#"{ "components": { "C": {} } }"#), &[]).unwrap();
    assert!(Template::from_caf("f", &template.to_caf()).unwrap().spawn(&mut world).is_err());
    let wider = Shape::new(Schema::new("C", Component, [Field::new("x", Kind::U16, 0)])).unwrap();
    drop(world.migrate(&[wider.into()]).unwrap());
    assert_eq!(
        template.spawn(&mut world).unwrap_err().message,
        "it was not baked against the types that this world has now"
    );
}
