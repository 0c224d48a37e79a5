//! Benchmarks. Each runs the engine and its peers in turns on the same work, and checks that they agree.
//!
//! Usage: `scripts/bench [NAME…]`. The results are also written to `target/bench/NAME.json`.
#![deny(unsafe_code)]

mod animation;
mod assets;
mod audio;
mod bare;
mod boundary;
mod desktop;
mod frames;
mod horde;
mod languages;
mod log;
mod process;
mod replay;
mod scale;
mod scene;
mod skeletal;
mod spec;
mod sprites;
mod startup;
mod swap;
mod text;
mod tiles;
mod ui;

use anyhow::{Result, bail};
use caffeine_harness::Case;

type Benchmark = fn() -> Result<Vec<Case>>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("boundary", boundary::run),
    ("assets", assets::run),
    ("scene", scene::run),
    ("swap", swap::run),
    ("animation", animation::run),
    ("sprites", sprites::run),
    ("skeletal", skeletal::run),
    ("spec", spec::run),
    ("scale", scale::run),
    ("startup", startup::run),
    ("horde", horde::run),
    ("text", text::run),
    ("tiles", tiles::run),
    ("audio", audio::run),
    ("log", log::run),
    ("ui", ui::run),
    ("replay", replay::run),
    ("languages", languages::run),
];

/// Makes this program the compiler of a benchmark's mods.
const SERVE_COMPILER: &str = "--serve-compiler";

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if wanted == [SERVE_COMPILER] {
        caffeine::serve_compiler();
    }
    if wanted == [log::MEASURE] {
        return log::measure();
    }
    if let [flag, sparks] = &wanted[..]
        && flag == scale::WEIGH
    {
        return scale::weigh(sparks.parse()?);
    }
    let names: Vec<_> = BENCHMARKS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("there is no benchmark {unknown:?}; there are: {}", names.join(", "));
    }
    for &(name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            caffeine_harness::publish(name, &run()?)?;
        }
    }
    Ok(())
}
