//! Luau, which lives in a program of `benches/peers` and times itself.

use super::Columns;
use anyhow::{Context, Result, ensure};
use caffeine::glam::Vec2;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Luau reckons in `f64`, and so may round each of 1,000 steps the other way. A step that it missed would be 5.
const TOLERANCE: f32 = 0.5;

pub(super) struct Luau(Child);

impl Luau {
    /// `function` is one of `systems.luau`.
    pub(super) fn start(function: &str, columns: &Columns, dt: f32) -> Result<Self> {
        let program = std::env::var_os("CAFFEINE_BENCH_LUAU").context("Luau is not built: use scripts/bench")?;
        let arguments = [function.to_owned(), columns.positions.len().to_string(), dt.to_string()];
        let mut luau =
            Self(Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        let sparks = columns.sparks.iter().map(|spark| Vec2::new(spark.speed, spark.orbit));
        let pairs = columns.positions.iter().chain(&columns.velocities).copied().chain(sparks);
        luau.send(&Vec::from_iter(pairs.flat_map(|pair| pair.to_array()).flat_map(f32::to_le_bytes)))?;
        Ok(luau)
    }

    pub(super) fn tick(&mut self) -> Result<Duration> {
        self.send(&[0])?;
        let mut nanoseconds = [0; 8];
        self.0.stdout.as_mut().context("Luau has no output")?.read_exact(&mut nanoseconds)?;
        Ok(Duration::from_nanos(u64::from_le_bytes(nanoseconds)))
    }

    /// Ends it, and fails unless it has come to these values.
    pub(super) fn check(self, columns: &Columns) -> Result<()> {
        let output = self.0.wait_with_output()?;
        ensure!(output.status.success() && output.stdout.len() == columns.positions.len() * 24, "Luau has failed");
        let theirs = output.stdout.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        let ours = columns.positions.iter().chain(&columns.velocities).flat_map(Vec2::to_array);
        for (ours, theirs) in ours.zip(theirs) {
            ensure!((ours - theirs).abs() <= TOLERANCE, "Luau has come to {theirs}, and native Rust to {ours}");
        }
        Ok(())
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.0.stdin.as_mut().context("Luau has no input")?.write_all(bytes)?)
    }
}
