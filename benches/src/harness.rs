//! Timing, and the table and the file that results go to.

use anyhow::Result;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Instant;

const ROUNDS: usize = 100;
/// A turn is several runs, of which the first is not timed: it finds the caches full of the other side's data.
const RUNS_IN_A_TURN: usize = 10;

/// One row of results. Lower is better.
pub(crate) struct Case {
    pub(crate) name: &'static str,
    pub(crate) unit: &'static str,
    pub(crate) ours: Times,
    pub(crate) peer: (&'static str, Times),
    /// The most that our median may be, as a multiple of the peer's.
    pub(crate) target: Option<f64>,
}

/// What one side took, for each item of work.
#[derive(Clone, Copy)]
pub(crate) struct Times {
    median: f64,
    /// Other work on the same core only ever adds time, so this shows how much of the median is that.
    fastest: f64,
}

pub(crate) fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Runs each side equally often, in turns, and returns its nanoseconds for each of `items`.
pub(crate) fn race<const N: usize>(items: usize, mut sides: [&mut dyn FnMut() -> Result<()>; N]) -> Result<[Times; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..ROUNDS {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            side()?;
            for _ in 1..RUNS_IN_A_TURN {
                let began = Instant::now();
                side()?;
                times.push(began.elapsed());
            }
        }
    }
    Ok(times.map(|mut times| {
        times.sort_unstable();
        let each = |index: usize| times[index].as_nanos() as f64 / items as f64;
        Times { median: each(times.len() / 2), fastest: each(0) }
    }))
}

pub(crate) fn publish(benchmark: &str, cases: &[Case]) -> Result<()> {
    println!("{benchmark}");
    for &Case { name, unit, ours, peer: (peer, theirs), target } in cases {
        let (fastest, ours, theirs) = (ours.fastest / theirs.fastest, ours.median, theirs.median);
        let ratio = ours / theirs;
        let verdict = target.map(|most| format!("target {most}: {}", if ratio <= most { "met" } else { "MISSED" }));
        let verdict = verdict.unwrap_or_default();
        println!(
            "  {name:<16}{ours:>7.2} {unit}   {peer} {theirs:>6.2}   ratio {ratio:>5.2} (fastest {fastest:.2})   {verdict}"
        );
    }
    let row = |case: &Case| json!({ "case": case.name, "unit": case.unit, "ours": case.ours.median, "peers": { case.peer.0: case.peer.1.median } });
    let folder = checkout().join("target/bench");
    std::fs::create_dir_all(&folder)?;
    let text = serde_json::to_string_pretty(&cases.iter().map(row).collect::<Vec<_>>())?;
    Ok(std::fs::write(folder.join(benchmark).with_extension("json"), text + "\n")?)
}
