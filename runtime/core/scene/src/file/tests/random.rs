//! Random worlds and damaged files.

use super::*;
use caffeine_ecs::Disabled;
use fastrand::Rng;

#[test]
fn worlds_survive_dump_and_load() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let mut first = world();
        let ever: Vec<_> = (0..rng.usize(1..12)).map(|_| first.spawn(())).collect();
        for &entity in &ever {
            let [target, friend] = [(); 2].map(|()| ever[rng.usize(..ever.len())]);
            let (art, label) = (Asset::from_bits(rng.u64(..2)), String::from(rng.char(..)).as_str().into());
            let thing = Thing { target, art, label, big: rng.u64(..), friends: [friend].into(), ..Thing::default() };
            let name = Name::from(["", "A", "A", "#1", "#2", "#2#", "\"\\\n\u{1}\u{2028}é"][rng.usize(..7)]);
            let position = Position2D { x: f32::from_bits(rng.u32(..)), y: -0.0 };
            rng.bool().then(|| first.insert(entity, thing));
            rng.bool().then(|| first.insert(entity, name));
            rng.bool().then(|| first.insert(entity, position));
            rng.bool().then(|| first.insert(entity, Disabled));
            (rng.u8(..5) == 0).then(|| first.despawn(entity));
            first.resource_mut::<Focus>().on = target;
        }
        let mut second = world();
        load(&mut second, dumped(&first)).unwrap();
        second.validate();
        assert_eq!(describe(&second), describe(&first), "{}", dumped(&first));
    }
}

/// Every value, with each entity as its rank by age.
fn describe(world: &World) -> Vec<String> {
    let entities = oldest_first(world);
    let rank = |wanted| entities.iter().position(|&entity| entity == wanted);
    let line = |&entity: &Entity| {
        let thing = world.get::<Thing>(entity).map(|t| (rank(t.target), rank(t.friends[0]), t.art, t.big, t.label));
        let (name, position) = (world.get::<Name>(entity), world.get::<Position2D>(entity));
        format!("{:?}", (thing, name, position, world.has::<Disabled>(entity)))
    };
    entities.iter().map(line).chain([format!("{:?}", rank(world.resource::<Focus>().on))]).collect()
}

#[test]
fn a_damaged_file_loads_or_names_a_place_and_changes_nothing() {
    let pieces = [
        "\"",
        "\\",
        "\\u",
        "\\ud800",
        "\\ud800\\u",
        "{",
        "}",
        "[",
        "]",
        ",",
        ":",
        "/*",
        "//",
        "-",
        "1e",
        "é",
        "\0",
        "null",
    ];
    let (mut rng, mut world, mut loaded) = (Rng::with_seed(2), world(), 0);
    for _ in 0..10_000 {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for _ in 0..rng.usize(1..3) {
            let start = rng.usize(..=bytes.len());
            let end = (start + [0, 1, 4, 999][rng.usize(..4)]).min(bytes.len());
            let piece = if rng.bool() { pieces[rng.usize(..pieces.len())].into() } else { vec![rng.u8(..)] };
            bytes.splice(start..end, piece);
        }
        let before = world.hash();
        match load(&mut world, &bytes) {
            Ok(()) => loaded += 1,
            Err(problem) => assert!(problem.line.is_some() && world.hash() == before, "{problem}"),
        }
        world.validate();
        world.clear();
    }
    assert!(loaded > 50, "{loaded}");
}
