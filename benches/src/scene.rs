//! Scenes through their formats and back, and the transform system.

use anyhow::{Result, ensure};
use caffeine_ecs::{Name, Parent, World};
use caffeine_harness::{Case, Pace, Target, Times, race};
use caffeine_scene::{Collider2D, Position2D, Rotation2D, Velocity2D, WorldTransform};
use caffeine_scene::{LocalTransform, SceneFile, Template, Transforms, WorldImage};
use glam::{Affine2, Vec2};
use std::hint::black_box;

const SMALLEST: usize = 1000;
const LARGER: [(&str, usize); 2] = [("100k", 100_000), ("1m", 1_000_000)];
const TRANSFORMS: usize = 100_000;

struct Format {
    name: &'static str,
    write: fn(&World) -> Vec<u8>,
    read: fn(&[u8], &mut World) -> Result<()>,
}

const FORMATS: [Format; 3] = [
    Format { name: "caf", write: |world| capture(world).to_caf(), read: load },
    Format { name: "json", write: |world| capture(world).to_json().into(), read: load },
    Format {
        name: "save",
        write: |world| WorldImage::capture(world).encode(),
        read: |bytes, world| Ok(WorldImage::decode("bench", bytes)?.restore("bench", world)?),
    },
];

pub(crate) fn run() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for format in &FORMATS {
        let [smallest, copy] = round_trip(format, SMALLEST, Pace::SHORT)?;
        let case = Case::new(format!("{}-1k", format.name), "ms", smallest.in_ms(SMALLEST));
        cases.push(case.against("memcpy", copy.in_ms(SMALLEST)).aiming_at(Target::AtMost(200.0)));
        for (size, entities) in LARGER {
            let [ours, _] = round_trip(format, entities, Pace::LONG)?;
            let case = Case::new(format!("{}-{size}", format.name), "ns/entity", ours);
            // Linear, with an allowance for leaving the caches and for fresh pages from the system.
            cases.push(case.against("at 1k", smallest).aiming_at(Target::Ratio(2.0)));
        }
    }
    for (name, moved) in [("transforms-still", 0), ("transforms-1%", TRANSFORMS / 100), ("transforms-all", TRANSFORMS)]
    {
        cases.push(transforms(name, moved)?);
    }
    Ok(cases)
}

/// A scene of 1,000 entities in each format of a scene file: its loading, and its round trip.
pub(crate) fn thousand() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for format in &FORMATS[..2] {
        let bytes = (format.write)(&level(SMALLEST));
        let [load] = race(Pace::FEW, 1, [&mut || (format.read)(&bytes, &mut empty_world())])?;
        let [trip, _] = round_trip(format, SMALLEST, Pace::FEW)?;
        let case =
            |what, ms, most| Case::new(format!("{}-1k {what}", format.name), "ms", ms).aiming_at(Target::AtMost(most));
        cases.extend([case("load", load.in_ms(1), 100.0), case("round trip", trip.in_ms(SMALLEST), 200.0)]);
    }
    Ok(cases)
}

fn capture(world: &World) -> Template {
    Template::capture(world, &[], &|_| None)
}

fn load(bytes: &[u8], world: &mut World) -> Result<()> {
    Ok(SceneFile::parse("bench", bytes)?.spawn(world, &|_| Err("there are no assets".into()))?)
}

fn empty_world() -> World {
    let mut world = World::new();
    caffeine_scene::register(&mut world);
    world
}

fn place(index: usize) -> Position2D {
    (Vec2::from_angle(index as f32 * 2.4) * (index as f32).sqrt()).into()
}

/// Families of four: a named body with a child, which has two.
fn level(entities: usize) -> World {
    let mut world = empty_world();
    for index in (0..entities).step_by(4) {
        let name = Name::from(format!("Crate {index}").as_str());
        let body = world.spawn((name, place(index), Velocity2D::from(Vec2::X), Collider2D::default()));
        let arm = world.spawn((Parent { parent: body }, place(index + 1), Rotation2D { angle: index as f32 * 0.1 }));
        world.spawn_batch([2, 3].map(|hand| (Parent { parent: arm }, place(index + hand))));
    }
    world
}

/// From a world to bytes in memory and to a new world, against copying those bytes out and back.
fn round_trip(format: &Format, entities: usize, pace: Pace) -> Result<[Times; 2]> {
    let world = level(entities);
    let trip = || {
        let mut again = empty_world();
        (format.read)(&(format.write)(&world), &mut again).map(|()| again)
    };
    ensure!(trip()?.hash() == world.hash(), "`{}` changed a world of {entities} entities", format.name);
    let bytes = (format.write)(&world);
    let mut copy = || {
        black_box(black_box(bytes.clone()).clone());
        Ok(())
    };
    race(pace, entities, [&mut || trip().map(drop), &mut copy])
}

/// Moves that many entities, spread evenly, and updates. The peer works all of them out again over plain arrays.
fn transforms(name: &str, moved: usize) -> Result<Case> {
    let mut world = level(TRANSFORMS);
    let mut system = Transforms::new(&mut world);
    let mut entities: Vec<_> = world.entities().collect();
    entities.sort_unstable_by_key(|entity| entity.index());
    let parents: Vec<_> = entities.iter().map(|&entity| Some(world.parent(entity)?.index() as usize)).collect();
    let mut locals: Vec<_> = entities.iter().map(|&entity| LocalTransform::of(&world, entity)).collect();
    let mut placed = vec![Affine2::IDENTITY; TRANSFORMS];
    let movers: Vec<_> = (0..moved).map(|index| index * (TRANSFORMS / moved) + index % (TRANSFORMS / moved)).collect();

    let mut ours = || {
        for &index in &movers {
            world.get_mut::<Position2D>(entities[index]).into_iter().for_each(|position| position.x += 1.0);
        }
        black_box(system.update(&mut world));
        Ok(())
    };
    let mut recompute = || {
        movers.iter().for_each(|&index| locals[index].position.x += 1.0);
        for (index, (local, parent)) in black_box(&locals).iter().zip(&parents).enumerate() {
            let local = local.to_affine();
            placed[index] = parent.map_or(local, |parent| placed[parent] * local);
        }
        Ok(())
    };
    let [ours, theirs] = race(Pace::SHORT, TRANSFORMS, [&mut ours, &mut recompute])?;
    let agree = entities.iter().zip(placed).all(|(&entity, at)| world.get(entity) == Some(&WorldTransform::from(at)));
    ensure!(agree, "`{name}`: the system and the plain loop placed entities differently");
    Ok(Case::new(name, "ns/entity", ours).against("recompute", theirs))
}
