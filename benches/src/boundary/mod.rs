//! What the sandbox costs: a system in a guest against the same loop in native Rust over plain slices, and in Luau.
//!
//! Our side is a whole `Game::step`, through the public SDK, with time limits and undo on.

mod luau;
#[rustfmt::skip]
#[path = "../../../guests/swarm/src/steering.rs"]
mod steering;

use anyhow::{Result, ensure};
use caffeine::glam::Vec2;
use caffeine::types::{Position2D, Time, Velocity2D};
use caffeine::{Component, Game};
use caffeine_harness::{Case, Pace, Target, checkout, race_self_timed, timed};
use luau::Luau;
use std::hint::black_box;

const ENTITIES: usize = 100_000;

#[derive(Component, Clone, Copy, Default)]
struct Spark {
    speed: f32,
    orbit: f32,
}

struct Columns {
    positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
    sparks: Vec<Spark>,
}

pub(crate) fn run() -> Result<Vec<Case>> {
    caffeine_cli::build(&checkout().join("benches/guests/boundary"))?;
    let (native, luau) = (|most| Target::RatioTo("native", most), |most| Target::RatioTo("luau", most));
    Ok(vec![
        case("move", "move", 0, advance)?.aiming_at(luau(0.33)),
        case("steer", "steer", 0, steer)?.aiming_at(native(1.25)).aiming_at(luau(0.55)),
        // Two threads against one.
        case("steer-parallel", "steer-parallel", 1, steer)?.aiming_at(native(0.75)),
        case("steer-scalar", "steer-scalar", 0, steer)?,
        case("steer-vs-blocks", "steer", 0, steer_in_blocks)?.aiming_at(native(1.25)),
    ])
}

fn advance(columns: &mut Columns, dt: f32) {
    for (position, velocity) in columns.positions.iter_mut().zip(&columns.velocities) {
        *position += *velocity * dt;
    }
}

fn steer(columns: &mut Columns, dt: f32) {
    for ((position, velocity), spark) in columns.positions.iter().zip(&mut columns.velocities).zip(&columns.sparks) {
        *velocity = steering::steer(-*position, *velocity, spark.speed, spark.orbit, dt);
    }
}

/// Cut by hand into the arrays that the SDK makes for a guest, so that native code gets SIMD too.
fn steer_in_blocks(columns: &mut Columns, dt: f32) {
    const BLOCK: usize = 32;
    const { assert!(ENTITIES.is_multiple_of(BLOCK)) };
    #[inline(never)]
    fn block(positions: &[Vec2; BLOCK], velocities: &mut [Vec2; BLOCK], sparks: &[Spark; BLOCK], dt: f32) {
        for ((position, velocity), spark) in positions.iter().zip(velocities).zip(sparks) {
            *velocity = steering::steer(-*position, *velocity, spark.speed, spark.orbit, dt);
        }
    }
    let blocks = columns.positions.as_chunks().0.iter().zip(columns.velocities.as_chunks_mut().0);
    for ((positions, velocities), sparks) in blocks.zip(columns.sparks.as_chunks().0) {
        block(positions, velocities, sparks, dt);
    }
}

fn case(name: &str, scene: &str, workers: usize, native: fn(&mut Columns, f32)) -> Result<Case> {
    let mut columns = starting_columns();
    let builder = Game::builder(checkout().join("benches/guests/boundary")).scene(format!("scenes/{scene}.json"));
    let mut game = builder.workers(workers).register::<Spark>().open()?;
    game.remove_system("movement")?;
    let rows = columns.positions.iter().zip(&columns.velocities).zip(&columns.sparks);
    game.world_mut()
        .spawn_batch(rows.map(|((&at, &velocity), &spark)| (Position2D::from(at), Velocity2D::from(velocity), spark)));

    let dt = game.world().resource::<Time>().dt;
    let system = name.split_once('-').map_or(name, |(system, _)| system);
    let start = |idiom| Luau::start(&format!("{system}-{idiom}"), &columns, dt);
    let (mut on_numbers, mut on_vectors) = (start("numbers")?, start("vectors")?);
    let mut natively = || {
        timed(|| {
            native(black_box(&mut columns), black_box(dt));
            Ok(())
        })
    };
    let [ours, theirs, numbers, vectors] = race_self_timed(
        Pace::SHORT,
        ENTITIES,
        [&mut || timed(|| Ok(game.step()?)), &mut natively, &mut || on_numbers.tick(), &mut || on_vectors.tick()],
    )?;
    on_numbers.check(&columns).and(on_vectors.check(&columns))?;

    let mut results = Vec::new();
    let bodies = game.world().read::<(&Position2D, &Velocity2D)>();
    bodies.for_each(|(&position, &velocity)| results.push((Vec2::from(position), Vec2::from(velocity))));
    let agree = results.into_iter().eq(columns.positions.into_iter().zip(columns.velocities));
    ensure!(agree, "`{name}`: the guest and native Rust computed different values");
    let luau = if numbers.median < vectors.median { numbers } else { vectors };
    Ok(Case::new(name, "ns/entity", ours).against("native", theirs).against("luau", luau))
}

/// A sunflower of sparks, each flying off at another angle.
fn starting_columns() -> Columns {
    let each = || (0..ENTITIES).map(|index| index as f32);
    Columns {
        positions: each().map(|n| Vec2::from_angle(n * 2.4) * n.sqrt() * 3.0).collect(),
        velocities: each().map(|n| Vec2::from_angle(n * 0.7) * 300.0).collect(),
        sparks: each().map(|n| Spark { speed: 280.0 + n % 181.0, orbit: 20.0 + n % 401.0 }).collect(),
    }
}
