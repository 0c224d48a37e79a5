//! `caffeine:engine/physics`.

use super::{Interface, Vec2};
use caffeine_physics::Filter;
use caffeine_schema::Entity;
use wasmtime::component::{ComponentType, Lower, WasmList};
use wasmtime::{Result, ensure};

/// Keeping the nearest in order costs this much for each that is found.
const MAX_NEAREST: u32 = 256;

#[derive(ComponentType, Lower)]
#[component(record)]
struct Hit {
    entity: u64,
    point: Vec2,
    normal: Vec2,
    distance: f32,
}

type Batch = (WasmList<u8>, u32, u32, u32);

pub(super) fn define(physics: &mut Interface<'_>) -> Result<()> {
    physics.function(
        "raycast",
        |call, _, (origin, direction, reach, mask, options, ignore): (Vec2, Vec2, _, _, _, _)| {
            let filter = filter(mask, options)?.ignoring(Entity::from_bits(ignore));
            let hit = call.space()?.raycast(origin.into(), direction.into(), reach, filter);
            Ok(hit.map(|hit| Hit {
                entity: hit.entity.to_bits(),
                point: hit.point.into(),
                normal: hit.normal.into(),
                distance: hit.distance,
            }))
        },
    )?;
    physics.lending_for("overlap-circles", |call, memory, (probes, most, mask, options): Batch| {
        call.probe(
            probes.as_le_slice(memory),
            most,
            filter(mask, options)?,
            |space, [at, size], filter, most, found| {
                space.overlap_circle(at, size.x, filter, most, found);
            },
        )
    })?;
    physics.lending_for("overlap-boxes", |call, memory, (probes, most, mask, options): Batch| {
        call.probe(
            probes.as_le_slice(memory),
            most,
            filter(mask, options)?,
            |space, [at, size], filter, most, found| {
                space.overlap_box(at, size, filter, most, found);
            },
        )
    })?;
    physics.lending_for("nearest", |call, memory, (probes, most, mask, options): Batch| {
        ensure!(most <= MAX_NEAREST, "it asked for the {most} nearest colliders, and the limit is {MAX_NEAREST}");
        call.probe(
            probes.as_le_slice(memory),
            most,
            filter(mask, options)?,
            |space, [at, size], filter, most, found| {
                space.nearest(at, size.x, filter, most, found);
            },
        )
    })
}

fn filter(mask: u32, options: u32) -> Result<Filter> {
    ensure!(options <= 1, "a query has the options {options:#b}, and this engine knows only bit 0");
    Ok(Filter::default().with_mask(mask).with_triggers(options == 1))
}
