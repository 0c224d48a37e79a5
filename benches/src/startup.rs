//! The `caffeine` command in a window: how soon it shows a game, and what it costs while it shows nothing new.

use crate::desktop::{Desktop, Program};
use crate::process;
use anyhow::{Context, Result};
use caffeine_harness::{Case, Target, Times, checkout};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

const STARTS: usize = 9;
/// For the last redraws of a pause, and the fading of its sound.
const SETTLING: Duration = Duration::from_secs(3);
const WATCHING: Duration = Duration::from_secs(5);
/// Percent of one core.
const NEAR_ZERO: f64 = 1.0;

pub(crate) fn run() -> Result<Vec<Case>> {
    let desktop = match Desktop::start() {
        Ok(desktop) => desktop,
        Err(error) => {
            return Ok(vec![Case::not_measured("window", "ms", format!("{error}; see scripts/setup --test"))]);
        }
    };
    let (data, mut cases) = (tempfile::tempdir()?, Vec::new());
    for game in ["platformer", "swarm"] {
        caffeine_cli::build(&checkout().join("guests").join(game))?;
        let mut times = Vec::new();
        for _ in 0..=STARTS {
            let began = Instant::now();
            let _game = show(&desktop, game, data.path())?;
            times.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        // The first fills the caches.
        cases.push(Case::new(format!("first-frame-{game}"), "ms", Times::of(times.split_off(1))));
    }
    for (name, action) in [("paused", "key Pause"), ("minimised", "getactivewindow windowminimize")] {
        if !process::IS_KNOWN {
            cases.push(Case::not_measured(name, "% of a core", process::NEEDS_LINUX));
            continue;
        }
        let mut game = show(&desktop, "platformer", data.path())?;
        desktop.xdotool(&format!(
            "search --sync --onlyvisible --all --pid {} --name . windowactivate --sync",
            game.id()
        ))?;
        desktop.xdotool(action)?;
        game.expect(|line| line.contains("paused on tick"))?;
        sleep(SETTLING);
        let before = process::processor_time(game.id())?;
        sleep(WATCHING);
        let share = process::processor_time(game.id())?.saturating_sub(before).div_duration_f64(WATCHING);
        cases.push(Case::new(name, "% of a core", Times::one(share * 100.0)).aiming_at(Target::AtMost(NEAR_ZERO)));
    }
    Ok(cases)
}

/// Starts an example, with its sound mixed and dropped, and waits for its first frame.
fn show(desktop: &Desktop, game: &str, data: &Path) -> Result<Program> {
    let program = std::env::var("CAFFEINE_BENCH_CLI").context("the command line is not built: use scripts/bench")?;
    let mut command = desktop.command(&program);
    command.env("SDL_AUDIO_DRIVER", "dummy").args(["--log", "warn,engine=trace", "run", "--data"]).arg(data);
    command.arg(checkout().join("guests").join(game));
    let mut game = Program::start(command)?;
    game.expect(|line| line.contains("the first frame is shown"))?;
    Ok(game)
}
