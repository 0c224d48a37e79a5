//! Files that are wrong although their checksums are right.

use super::*;
use caffeine_ecs::packed::{Packed, Table, put_count, put_u32s};
use fastrand::Rng;

fn within_memory<T>(limit: usize, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(work())).bytes_max;
    assert!(peak <= limit as u64, "{peak} bytes were allocated");
    result.unwrap()
}

fn mutated(rng: &mut Rng, good: &[u8]) -> Vec<u8> {
    let mut bytes = good.to_vec();
    for _ in 0..rng.usize(1..3) {
        // Most of a small file is schemas, and the numbers lie before and after them.
        let near = rng.usize(..bytes.len().min(500));
        let at = [near / 4, bytes.len() - 1 - near, rng.usize(..bytes.len())][rng.usize(..3)];
        let (len, piece) = match rng.u8(..8) {
            0 => (4, [0, 1, 1 << 22, 1 << 24, u32::MAX][rng.usize(..5)].to_le_bytes().to_vec()),
            1 => (rng.usize(..9), Vec::new()),
            2 if bytes[at].is_ascii_digit() => (1, rng.u32(..99_999).to_string().into()),
            2..5 => (1, vec![bytes[at] ^ 1 << rng.u8(..8)]),
            _ => (1, vec![rng.u8(..6)]),
        };
        bytes.splice(at..(at + len).min(bytes.len()), piece);
    }
    bytes
}

#[test]
fn a_mutated_scene_is_refused_or_makes_a_valid_world() {
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for seed in 0..20 {
        let good = Template::capture(&worlds::stirred(seed, 60), &["main"], &path_of).to_caf();
        for _ in 0..200 {
            let body = mutated(&mut rng, caf::open("f", &good, caf::Kind::Scene).unwrap());
            let (file, mut world) = (caf::seal(caf::Kind::Scene, &[&body]), worlds::blank(seed, 1));
            within_memory(1 << 20, || {
                let Ok(untyped) = Template::from_caf("f", &file) else { return };
                assert_eq!(untyped.summary()["entities"], untyped.len());
                assert!(Template::from_caf("f", &untyped.to_caf()).is_ok() && open(untyped.to_json(), &[]).is_ok());
                for outer in [file.clone(), scene(r#"{ "prefab": "p" }"#)] {
                    accepted +=
                        bake(&world, outer, &[("p", &file)]).and_then(|good| good.spawn(&mut world)).iter().len();
                }
            });
            world.validate();
        }
    }
    assert!((500..7000).contains(&accepted), "{accepted}");
}

#[test]
fn a_mutated_image_is_refused_or_makes_a_world_that_runs_on() {
    let (mut rng, mut accepted) = (Rng::with_seed(2), 0);
    for seed in 0..20 {
        let good = WorldImage::capture(&images::with_events(seed).0).encode();
        for _ in 0..200 {
            let (bytes, mut world) = (mutated(&mut rng, &good), worlds::blank(seed, 1));
            let before = (world.hash(), world.types().iter().count());
            match within_memory(1 << 20, || restore(&bytes, &mut world)) {
                Ok(()) => accepted += 1,
                Err(_) => assert_eq!((world.hash(), world.types().iter().count()), before),
            }
            world.validate();
            (0..20).for_each(|_| worlds::stir(&mut world, &mut rng));
            world.validate();
        }
    }
    assert!((300..3500).contains(&accepted), "{accepted}");
}

/// The body of an image with one archetype, of all the components of `types`.
fn image(types: &World, rows: usize, columns: &[(&str, Vec<u8>)], free: &[u32], alive: &[u32]) -> Vec<u8> {
    let shapes =
        columns.iter().map(|(name, _)| types.types()[types.types().find(name).unwrap()].shape.clone()).collect();
    let (types, columns) = (0..).zip(columns).map(|(of, (_, values))| (of, values.clone())).unzip();
    let packed = Packed { shapes, tables: vec![Table { types, rows, columns }], resources: Vec::new() };
    let mut out = 1_u32.to_le_bytes().to_vec();
    packed.put_archetypes(&mut out);
    packed.put_values(&mut out, |_, _| {});
    // Three were born, into three slots of generation 1.
    put_u32s(&mut out, [3, 0, 3, 1, 1, 1, 1, 0, 2, 0, 3, 0].into_iter());
    put_count(&mut out, free.len());
    put_u32s(&mut out, [free, alive, &[0, 0]].concat().into_iter());
    out
}

#[test]
fn each_lie_in_an_image_is_named() {
    let parents = |indices: [u32; 2]| ("Parent", indices.map(|at| Entity::new(at, 1).to_bits().to_le_bytes()).concat());
    let tag = || ("Disabled", Vec::new());
    assert_eq!(restore(&image(&world(), 2, &[tag()], &[2], &[1, 0]), &mut world()), Ok(()));
    for (rows, column, free, alive, cause) in [
        (1 << 24, tag(), [2], [0, 1], "it counts more than it holds"),
        (1 << 30, tag(), [2], [0, 1], "a world holds at most 16777216 entities"),
        (2, tag(), [2], [1, 1], "the entity index 1 is listed twice"),
        (2, tag(), [0], [0, 1], "the entity index 0 is listed twice"),
        (2, tag(), [3], [0, 1], "the entity index 3 is out of range"),
        (2, parents([1, 0]), [2], [0, 1], "entity #0v1 is its own ancestor"),
        (2, parents([1, 2]), [2], [0, 1], "the parent of entity #1v1 is not alive"),
        (2, ("Focus", vec![0; 32]), [2], [0, 1], "type 0 of archetype 0 is no component"),
    ] {
        let (bytes, mut world) = (image(&world(), rows, &[column], &free, &alive), world());
        let problem = within_memory(1 << 16, || restore(&bytes, &mut world)).unwrap_err();
        assert_eq!(problem.to_string(), format!("slot.caf: a saved world is damaged: {cause}"));
    }
}

#[test]
fn a_scene_cannot_claim_rows_or_parents_that_it_lacks() {
    let refusal = |entities: &str, edit: fn(&mut [u8])| {
        let file = bake(&world(), scene(entities), &[]).unwrap().to_caf();
        let mut body = caf::open("f", &file, caf::Kind::Scene).unwrap().to_vec();
        edit(&mut body);
        let file = caf::seal(caf::Kind::Scene, &[&body]);
        within_memory(1 << 16, || Template::from_caf("f", &file)).err().unwrap().message
    };
    let millions: fn(&mut [u8]) = |body| [0, 20].into_iter().for_each(|at| body[at + 2] = 60);
    assert_eq!(
        refusal(r#"{ "components": { "Player": {} } }"#, millions),
        "the scene is not valid: it counts more than it holds"
    );
    fn relink<const TO: u8>(body: &mut [u8]) {
        let strings = u32::from_le_bytes(body[12..16].try_into().unwrap()) as usize;
        body[strings - 16] = TO;
    }
    let pair = r#"{ "id": "a" }, { "parent": "a" }"#;
    assert!(refusal(pair, relink::<0>).ends_with("the `Parent` of entity 2 is none"));
    assert!(refusal(pair, relink::<2>).ends_with("entity 2 is its own ancestor"));
    assert!(refusal(pair, relink::<3>).ends_with("it refers to entity 3, and has 2"));
}

#[test]
fn types_that_are_huge_or_have_grown_take_no_memory_before_the_refusal() {
    let mut small = world_of(&[("T", Role::Component, &[])]);
    let json = scene(&r#"{"components":{"T":{}}},"#.repeat(70_000));
    let template = bake(&small, &json, &[]).unwrap();
    template.spawn(&mut small).unwrap();
    let (binary, image) = (template.to_caf(), WorldImage::capture(&small).encode());
    let mut grown = world_of(&[("T", Role::Component, &[("text", Kind::Text(16 << 10))])]);
    for file in [json, binary] {
        let problem = within_memory(8 << 20, || bake(&grown, &file, &[])).err().unwrap();
        assert_eq!(problem.message, "the scene would take more than 1024 MiB of memory");
    }
    let problem = within_memory(8 << 20, || restore(&image, &mut grown)).unwrap_err();
    assert!(problem.message.starts_with("a saved world would take 1094 MiB"), "{problem}");

    let mut bytes = [0, 4000].map(u32::to_le_bytes).concat();
    for index in 0..4000 {
        let schema = Schema::new(&format!("R{index}"), Role::Resource, [Field::new("x", Kind::Text(4 << 20), "")]);
        bytes.extend([serde_json::to_vec(&schema).unwrap(), vec![0]].concat());
    }
    let problem = within_memory(17 << 20, || restore(&bytes, &mut grown)).unwrap_err();
    assert!(problem.message.ends_with("its types are far larger than their values"));
}

#[test]
fn prefabs_that_multiply_are_refused_before_they_are_filled_in() {
    let level = |next: usize| scene(&format!("{{ \"prefab\": \"{next}\" }},\n").repeat(10));
    let refusal = |depth: usize, leaf: &str| {
        let files: Vec<_> =
            (1..=depth).map(|at| (at.to_string(), if at < depth { level(at + 1) } else { scene(leaf) })).collect();
        let files: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
        let world = world_of(&[("T", Role::Component, &[("text", Kind::Text(16 << 10))])]);
        within_memory(1 << 18, || bake(&world, level(1), &files)).err().unwrap().to_string()
    };
    assert!(refusal(12, "{}").starts_with("5:6:1: a scene has at most 4194304 entities, with those of its prefabs\n"));
    assert_eq!(
        refusal(5, r#"{ "components": { "T": {} } }"#),
        "s.json:7:1: the scene would take more than 1024 MiB of memory"
    );
}

#[test]
fn a_large_json_scene_takes_little_more_memory_than_its_text() {
    let line = r#"{ "components": { "Position2D": { "x": 100.5, "y": -3 }, "Velocity2D": { "x": 1, "y": 2 } } },"#;
    let (text, world) = (scene(&line.repeat(20_000)), world());
    assert_eq!(within_memory(3 * text.len(), || bake(&world, &text, &[])).unwrap().len(), 20_000);
}
