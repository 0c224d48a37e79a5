//! What a line of the log, and a scope of the profiler, cost the thread that makes them.
//!
//! Another process measures, so that its stderr is a pipe whose lines can be counted.

use anyhow::{Result, anyhow, ensure};
use caffeine_diagnostics::profiler::{self, Profiling, Trace};
use caffeine_diagnostics::{Logger, info, trace};
use caffeine_harness::{Case, Target, Times};
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

/// Makes this program that process.
pub(crate) const MEASURE: &str = "--measure-log";

/// Calls come in bursts, as a game's do on each frame.
const BURSTS: usize = 100;
const CALLS: usize = 500;

pub(crate) fn run() -> Result<Vec<Case>> {
    let output = Command::new(std::env::current_exe()?).arg(MEASURE).output()?;
    let lines = output.stderr.iter().filter(|&&byte| byte == b'\n').count();
    ensure!(output.status.success() && lines == 2 * BURSTS * CALLS, "the log has {lines} lines");
    let times: [Vec<f64>; 6] = serde_json::from_slice(&output.stdout)?;
    let [enabled, direct, hidden, off, on, traced] = times.map(Times::of);
    Ok(vec![
        Case::new("enabled", "ns", enabled).against("unbuffered", direct).aiming_at(Target::AtMost(1000.0)),
        Case::new("hidden", "ns", hidden),
        Case::new("scope, off", "ns", off),
        Case::new("scope, on", "ns", on),
        Case::new("scope, traced", "ns", traced),
    ])
}

pub(crate) fn measure() -> Result<()> {
    let line =
        |call: usize| info!("lander/main", "ship {call} has landed at {:.1} with {} fuel", call as f32 * 0.3, 70);
    let direct = bursts(line);
    let _logger = Logger::install().ok_or_else(|| anyhow!("there is another logger"))?;
    let (enabled, hidden) = (bursts(line), bursts(|call| trace!("lander/main", "ship {call}")));

    let scope = |_| drop(profiler::scope(black_box("lander.thrust")));
    let off = bursts(scope);
    let _profiling = Profiling::start();
    let on = bursts(scope);
    let _trace = Trace::start(tempfile::tempfile()?)?;
    // A thread writes its events about every other burst, which a median could miss.
    let traced = vec![bursts(scope).iter().sum::<f64>() / BURSTS as f64];
    Ok(serde_json::to_writer(std::io::stdout(), &[enabled, direct, hidden, off, on, traced])?)
}

/// Nanoseconds for a call, in each burst.
fn bursts(call: impl Fn(usize)) -> Vec<f64> {
    let burst = |_| {
        std::thread::sleep(Duration::from_millis(5));
        let began = Instant::now();
        (0..CALLS).for_each(|index| call(black_box(index)));
        began.elapsed().as_nanos() as f64 / CALLS as f64
    };
    (0..BURSTS).map(burst).collect()
}
