//! How the benchmarks time their sides, and the table and the file that results go to. Internal.
#![forbid(unsafe_code)]

mod case;
mod timing;

pub use case::{Case, Target};
pub use timing::{Pace, Times, race, race_self_timed, timed};

use anyhow::Result;
use std::path::{Path, PathBuf};

/// The root of the repository.
pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Prints the cases, and writes them to `target/bench/BENCHMARK.json`.
pub fn publish(benchmark: &str, cases: &[Case]) -> Result<()> {
    println!("{benchmark}");
    let width = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    cases.iter().for_each(|case| println!("  {}", case.line(width).trim_end()));
    let folder = checkout().join("target/bench");
    std::fs::create_dir_all(&folder)?;
    let text = serde_json::to_string_pretty(&cases.iter().map(Case::row).collect::<Vec<_>>())?;
    Ok(std::fs::write(folder.join(benchmark).with_extension("json"), text + "\n")?)
}
