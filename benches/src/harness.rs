//! Timing, and the table and the file that results go to.

use anyhow::Result;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// One row of results. Lower is better.
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) unit: &'static str,
    pub(crate) ours: Times,
    pub(crate) peer: Option<(&'static str, Times)>,
    pub(crate) target: Option<Target>,
}

/// The most that our median may be.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// As a multiple of the peer's.
    Ratio(f64),
    /// In the case's unit.
    AtMost(f64),
}

impl Case {
    pub(crate) fn new(name: impl Into<String>, unit: &'static str, ours: Times) -> Self {
        Self { name: name.into(), unit, ours, peer: None, target: None }
    }

    pub(crate) fn against(self, peer: &'static str, theirs: Times) -> Self {
        Self { peer: Some((peer, theirs)), ..self }
    }

    pub(crate) fn aiming_at(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }

    fn line(&self) -> String {
        let Self { name, unit, ours, peer, target } = self;
        let ratio = peer.map_or(f64::NAN, |(_, theirs)| ours.median / theirs.median);
        let comparison = peer.map(|(peer, theirs)| {
            let fastest = ours.fastest / theirs.fastest;
            format!("   {peer} {:>7.3}   ratio {ratio:>5.2} (fastest {fastest:.2})", theirs.median)
        });
        let verdict = target.map(|target| {
            let (found, most, unit) = match target {
                Target::Ratio(most) => (ratio, most, "times"),
                Target::AtMost(most) => (ours.median, most, *unit),
            };
            format!("   target {most} {unit}: {}", if found <= most { "met" } else { "MISSED" })
        });
        format!(
            "{name:<20}{:>9.3} {unit:<9}{}{}",
            ours.median,
            comparison.unwrap_or_default(),
            verdict.unwrap_or_default()
        )
    }

    fn row(&self) -> Value {
        let peers: Value = self.peer.iter().map(|&(peer, theirs)| (peer, theirs.median)).collect();
        json!({ "case": self.name, "unit": self.unit, "ours": self.ours.median, "peers": peers })
    }
}

/// What one side took.
#[derive(Clone, Copy)]
pub(crate) struct Times {
    median: f64,
    /// Other work on the same core only ever adds time, so this shows how much of the median is that.
    fastest: f64,
}

impl Times {
    /// From measurements in any unit, for a case that does its own timing. There is at least one.
    pub(crate) fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_unstable_by(f64::total_cmp);
        Self { median: samples[samples.len() / 2], fastest: samples[0] }
    }

    /// From nanoseconds for each of `items` to milliseconds for all of them.
    pub(crate) fn in_ms(self, items: usize) -> Self {
        let factor = items as f64 / 1e6;
        Self { median: self.median * factor, fastest: self.fastest * factor }
    }
}

/// How often each side of a [`race`] runs.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    turns: usize,
    /// The runs at the start of a turn that are not timed: they find the caches full of the other side's data.
    warming: usize,
    timed: usize,
}

impl Pace {
    /// For work of a few milliseconds at most.
    pub(crate) const SHORT: Self = Self { turns: 100, warming: 1, timed: 9 };
    /// For work of some milliseconds that is to find the caches cold.
    pub(crate) const FEW: Self = Self { turns: 61, warming: 0, timed: 1 };
    /// For work that takes up to seconds, and fits no cache.
    pub(crate) const LONG: Self = Self { turns: 5, warming: 0, timed: 1 };
}

pub(crate) fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Runs each side equally often, in turns, and returns its nanoseconds for each of `items`.
pub(crate) fn race<const N: usize>(
    pace: Pace,
    items: usize,
    mut sides: [&mut dyn FnMut() -> Result<()>; N],
) -> Result<[Times; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..pace.turns {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            (0..pace.warming).try_for_each(|_| side())?;
            for _ in 0..pace.timed {
                let began = Instant::now();
                side()?;
                times.push(began.elapsed().as_nanos() as f64 / items as f64);
            }
        }
    }
    Ok(times.map(Times::of))
}

pub(crate) fn publish(benchmark: &str, cases: &[Case]) -> Result<()> {
    println!("{benchmark}");
    cases.iter().for_each(|case| println!("  {}", case.line().trim_end()));
    let folder = checkout().join("target/bench");
    std::fs::create_dir_all(&folder)?;
    let text = serde_json::to_string_pretty(&cases.iter().map(Case::row).collect::<Vec<_>>())?;
    Ok(std::fs::write(folder.join(benchmark).with_extension("json"), text + "\n")?)
}
