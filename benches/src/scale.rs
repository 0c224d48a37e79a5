//! `guests/swarm` at three sizes: its tick, and its memory.

use crate::process;
use anyhow::{Result, ensure};
use caffeine::Game;
use caffeine_harness::{Case, Pace, Target, Times, checkout, race};
use serde_json::Value;
use std::process::Command;

/// Makes this program weigh a swarm, in a process whose heap has seen no other.
pub(crate) const WEIGH: &str = "--weigh-swarm";

const SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];
const PACE: Pace = Pace { turns: 20, warming: 5, timed: 60 };
/// What an entity may cost against one of the size before. The largest swarm fits no cache.
const LINEAR_TIME: f64 = 1.5;
const LINEAR_MEMORY: f64 = 1.1;

pub(crate) fn run() -> Result<Vec<Case>> {
    caffeine_cli::build(&checkout().join("guests/swarm"))?;
    let [mut small, mut middle, mut large] = [open(SIZES[0])?, open(SIZES[1])?, open(SIZES[2])?];
    let ticks = race(PACE, 1, [&mut || Ok(small.step()?), &mut || Ok(middle.step()?), &mut || Ok(large.step()?)])?;
    let mut cases = Vec::new();
    for (size, tick) in SIZES.into_iter().zip(ticks.map(|tick| tick.in_ms(1))) {
        for (name, time) in [("tick", tick), ("p99", Times::one(tick.p99))] {
            let case = Case::new(format!("{size}-{name}"), "ms", time);
            cases.push(if size == 100_000 { case.aiming_at(Target::AtMost(5.0)) } else { case });
        }
    }
    cases.extend(growth("time", "ns/entity", ticks, LINEAR_TIME));

    if !process::IS_KNOWN {
        cases.push(Case::not_measured("memory", "MiB", process::NEEDS_LINUX));
        return Ok(cases);
    }
    let (empty, full) = (weight(0)?, [weight(SIZES[0])?, weight(SIZES[1])?, weight(SIZES[2])?]);
    for (size, kibibytes) in [(0, empty)].into_iter().chain(SIZES.into_iter().zip(full)) {
        cases.push(Case::new(format!("{size}-process"), "MiB", Times::one(kibibytes / 1024.0)));
    }
    cases.extend(growth("memory", "B/entity", full.map(|full| Times::one((full - empty) * 1024.0)), LINEAR_MEMORY));
    Ok(cases)
}

/// The cost of an entity at each size, against that at the size before.
fn growth(name: &str, unit: &'static str, wholes: [Times; 3], most: f64) -> [Case; 2] {
    let each = |index: usize| wholes[index].scaled(1.0 / SIZES[index] as f64);
    [1, 2].map(|index| {
        let case = Case::new(format!("{}-{name}", SIZES[index]), unit, each(index));
        case.against("a tenth as many", each(index - 1)).aiming_at(Target::Ratio(most))
    })
}

fn open(sparks: usize) -> Result<Game> {
    let folder = checkout().join("guests/swarm");
    let mut scene: Value = serde_json::from_slice(&std::fs::read(folder.join("scenes/main.json"))?)?;
    scene["resources"]["swarm.Swarm"]["size"] = sparks.into();
    let mut game = Game::builder(folder).scene_from_memory("swarm.json", scene.to_string()).open()?;
    (0..10).try_for_each(|_| game.step())?;
    ensure!(game.world().entity_count() == sparks + 1, "a swarm of {sparks} has not started");
    Ok(game)
}

/// KiB.
fn weight(sparks: usize) -> Result<f64> {
    let output = Command::new(std::env::current_exe()?).args([WEIGH, &sparks.to_string()]).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

pub(crate) fn weigh(sparks: usize) -> Result<()> {
    let mut game = open(sparks)?;
    (0..120).try_for_each(|_| game.step())?;
    Ok(serde_json::to_writer(std::io::stdout(), &process::resident()?)?)
}
