//! What each language costs, for an author who is choosing one.

use anyhow::{Context, Result, ensure};
use caffeine::Game;
use caffeine::glam::Vec2;
use caffeine_harness::{Case, Pace, Times, checkout, race};
use serde_json::json;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const LANGUAGES: [&str; 4] = ["rust", "c", "js", "python"];
const ENTITIES: usize = 10_000;
const IDLE_SYSTEMS: usize = 100;
const EDITS: u32 = 5;
const VELOCITY: Vec2 = Vec2::new(60.0, -120.0);

pub(crate) fn run() -> Result<Vec<Case>> {
    caffeine::log::set_level(caffeine::log::Level::Warn);
    let mut cases = Vec::new();
    for language in LANGUAGES {
        let project = tempfile::tempdir()?;
        let project = project.path();
        write_game(project, language)?;
        let size = fs::metadata(&caffeine_cli::build(project)?[0].file)?.len() as f64 / 1024.0;
        cases.extend([
            Case::new(format!("{language}-size"), "KiB", Times::of(vec![size])),
            advance(project, language)?,
            idle(project, language)?,
            edit(project, language)?,
        ]);
    }
    Ok(cases)
}

/// A copy of the guest's sources, which the benchmark may edit, with its scenes.
fn write_game(project: &Path, language: &str) -> Result<()> {
    let sources = checkout().join("benches/guests/languages").join(language);
    for folder in ["", "src"] {
        fs::create_dir_all(project.join(folder))?;
        for file in files(&sources.join(folder))? {
            fs::copy(&file, project.join(file.strip_prefix(&sources)?))?;
        }
    }
    let manifest = fs::read_to_string(project.join("caffeine.toml"))?;
    fs::write(project.join("caffeine.toml"), manifest + "[game]\nstart = 'empty.json'\n")?;
    let body = json!({ "components": { "languages.Body": {}, "languages.Motion": { "velocity": VELOCITY } } });
    fs::write(project.join("move.json"), json!({ "version": 1, "entities": vec![body; ENTITIES] }).to_string())?;
    Ok(fs::write(project.join("empty.json"), r#"{ "version": 1 }"#)?)
}

fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

/// Gives the first line that names it another number.
fn set_constant(project: &Path, name: &str, value: usize) -> Result<()> {
    let file = files(&project.join("src"))?.pop().context("there is no source")?;
    let source = fs::read_to_string(&file)?;
    let line = source.lines().find(|line| line.contains(name)).with_context(|| format!("there is no `{name}`"))?;
    let old = line.trim_end_matches(';').rsplit(' ').next().unwrap_or_default();
    Ok(fs::write(file, source.replacen(line, &line.replace(&format!("= {old}"), &format!("= {value}")), 1))?)
}

fn open(project: &Path, scene: &str) -> Result<Game> {
    Ok(Game::builder(project).scene(scene).workers(0).open()?)
}

/// A whole tick of `position += velocity * dt`, against the same loop in native Rust.
fn advance(project: &Path, language: &str) -> Result<Case> {
    let mut game = open(project, "move.json")?;
    let (mut positions, velocities) = (vec![Vec2::ZERO; ENTITIES], vec![VELOCITY; ENTITIES]);
    let dt = game.world().resource::<caffeine::types::Time>().dt;
    let mut native = || {
        black_box(&mut positions)
            .iter_mut()
            .zip(&velocities)
            .for_each(|(at, velocity)| *at += *velocity * black_box(dt));
        Ok(())
    };
    let [ours, theirs] = race(Pace::SHORT, ENTITIES, [&mut || Ok(game.step()?), &mut native])?;
    for (entity, expected) in game.world().entities().zip(positions) {
        let body = game.world().get_json(entity, "languages.Body").context("a body is gone")?;
        let found: Vec2 = serde_json::from_value(body["position"].clone())?;
        // Scripts compute with 64 bits, and so round a little differently.
        ensure!(found.abs_diff_eq(expected, 0.1), "{language} has moved a body to {found}, and not to {expected}");
    }
    Ok(Case::new(format!("{language}-move"), "ns/entity", ours).against("native", theirs))
}

/// A tick with systems that do nothing, against one without them. Both are divided by their number.
fn idle(project: &Path, language: &str) -> Result<Case> {
    let mut none = open(project, "empty.json")?;
    set_constant(project, "IDLE", IDLE_SYSTEMS)?;
    caffeine_cli::build(project)?;
    let mut many = open(project, "empty.json")?;
    set_constant(project, "IDLE", 0)?;
    ensure!(many.systems().count() == none.systems().count() + IDLE_SYSTEMS, "{language} has other systems");
    let [ours, theirs] = race(Pace::SHORT, IDLE_SYSTEMS, [&mut || Ok(many.step()?), &mut || Ok(none.step()?)])?;
    ensure!(many.guests().all(|guest| guest.faults == 0), "{language} has faulted");
    Ok(Case::new(format!("{language}-idle"), "ns/system", ours).against("without", theirs))
}

/// From saving a source to the new code running in a game at 60 frames a second, by the parts of `caffeine dev`.
fn edit(project: &Path, language: &str) -> Result<Case> {
    caffeine_cli::build_with_lines(project)?;
    let _rebuilder = caffeine_cli::Rebuilder::start(project, |_| {})?;
    let mut game = Game::builder(project).watch(true).open()?;
    let mut seconds = Vec::new();
    for edit in 0..EDITS {
        // A number that no earlier run has left in the compile cache.
        set_constant(project, "EDITION", fastrand::usize(2..1 << 30))?;
        let began = Instant::now();
        while game.guests().all(|guest| guest.swaps == edit) {
            ensure!(began.elapsed() < Duration::from_secs(300), "{language}: the edit never ran");
            std::thread::sleep(Duration::from_micros(16_667));
            game.step_without_waiting()?;
        }
        seconds.push(began.elapsed().as_secs_f64());
    }
    Ok(Case::new(format!("{language}-save-to-run"), "s", Times::of(seconds)))
}
