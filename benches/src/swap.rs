//! What a running game feels of a hot swap, and of mods that do nothing.

use anyhow::{Context, Result, ensure};
use caffeine::{Game, GameBuilder};
use caffeine_harness::{Case, Pace, Target, Times, checkout, race};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const PAUSES: usize = 31;
const IDLE_MODS: usize = 100;
const FRAME: Duration = Duration::from_micros(16_667);

pub(crate) fn run() -> Result<Vec<Case>> {
    let folder = checkout().join("benches/guests/swap");
    caffeine_cli::build(&folder)?;
    caffeine::log::set_level(caffeine::log::Level::Warn);
    let component = |name: &str| fs::read(folder.join(format!("build/{name}.wasm")));
    let (before, after, idle) = (component("before")?, component("after")?, component("idle")?);
    let game = write_game(Some(&before))?;
    let mut cases = vec![
        pause(&game, "pause-unchanged", &before)?.aiming_at(Target::AtMost(2.0)),
        pause(&game, "pause-migration", &after)?.aiming_at(Target::AtMost(8.0)),
    ];
    cases.extend(adding_a_mod(&game, &idle)?);
    cases.extend(saving_a_guest(&game, &before)?);
    cases.push(idle_mods(&idle)?);
    Ok(cases)
}

const GUEST: &str = "[[guest]]\nname = 'main'\nfile = 'main.wasm'\n";

fn write_game(component: Option<&[u8]>) -> Result<TempDir> {
    let (folder, mut manifest) =
        (tempfile::tempdir()?, "[package]\nname = 'swap'\n[game]\nstart = 'main.json'\n".to_owned());
    if let Some(component) = component {
        fs::write(folder.path().join("main.wasm"), component)?;
        manifest += GUEST;
    }
    fs::write(folder.path().join("caffeine.toml"), manifest)?;
    fs::write(folder.path().join("main.json"), r#"{ "version": 1 }"#)?;
    Ok(folder)
}

fn write_mod(mods: &Path, name: &str, component: &[u8]) -> Result<()> {
    let (folder, manifest) =
        (mods.join(name), format!("[package]\nname = '{name}'\n{GUEST}[permissions]\nread = ['OnDeath']"));
    fs::create_dir(&folder)?;
    fs::write(folder.join("caffeine.toml"), manifest)?;
    Ok(fs::write(folder.join("main.wasm"), component)?)
}

fn builder(folder: &TempDir) -> GameBuilder {
    Game::builder(folder.path()).workers(0)
}

fn milliseconds<T>(work: impl FnOnce() -> Result<T, caffeine::Error>) -> Result<f64> {
    let began = Instant::now();
    work()?;
    Ok(began.elapsed().as_secs_f64() * 1000.0)
}

/// The main thread's part of a swap in a game of 100,000 entities, against one of that game's ticks.
fn pause(folder: &TempDir, name: &str, component: &[u8]) -> Result<Case> {
    let (mut pauses, mut ticks) = (Vec::new(), Vec::new());
    for _ in 0..PAUSES {
        let mut game = builder(folder).open()?;
        let code = game.compiler("main")?.compile(component)?;
        (0..9).try_for_each(|_| game.step())?;
        ticks.push(milliseconds(|| game.step())?);
        pauses.push(milliseconds(|| game.swap_together(vec![code]))?);
        game.step()?;
        let last = game.world().entities().last().and_then(|last| game.world().get_json(last, "swap.Unit"));
        ensure!(game.world().entity_count() == 100_000 && last.context("a unit is gone")?["age"] == 11);
    }
    Ok(Case::new(name, "ms", Times::of(pauses)).against("a tick", Times::of(ticks)))
}

/// The component with a module of 4,000 more functions in it, which is compiled though nothing uses it.
fn enlarged(component: &[u8], round: usize) -> Result<Vec<u8>> {
    let step = |n: usize| format!("(local.set 0 (i32.xor (i32.load offset={n} (local.get 0)) (i32.const {n})))");
    let function = |n: usize| {
        format!("(func (param i32) (result i32) {} (local.get 0))", (n..n + 40).map(step).collect::<String>())
    };
    let module =
        wat::parse_str(format!("(module (memory 1) {})", (round..round + 4000).map(function).collect::<String>()))?;
    // A section is its number, its length in groups of seven bits, and its content.
    let length = (0..5).map(|group| (module.len() >> (7 * group)) as u8 & 0x7f | if group < 4 { 0x80 } else { 0 });
    Ok(component.iter().copied().chain([1]).chain(length).chain(module.iter().copied()).collect())
}

/// Runs a game at 60 frames a second from each `begin` until `has_landed`, and then for as long again with nothing to
/// compile. Gives the longest frames and the waits.
fn while_compiling(
    [frame_name, wait_name]: [&str; 2],
    mut game: Game,
    begin: impl Fn(&mut Game, usize) -> Result<()>,
    has_landed: impl Fn(&Game, usize) -> bool,
) -> Result<[Case; 2]> {
    let (mut longest, mut idle, mut waits) = (Vec::new(), Vec::new(), Vec::new());
    let frame = |game: &mut Game| -> Result<f64> {
        let took = milliseconds(|| game.step_without_waiting())?;
        std::thread::sleep(FRAME.saturating_sub(Duration::from_secs_f64(took / 1000.0)));
        Ok(took)
    };
    for round in 0..3 {
        begin(&mut game, round)?;
        let (began, mut frames) = (Instant::now(), Vec::new());
        while !has_landed(&game, round) {
            let has_failed = game.mods().iter().any(|found| !found.reason.is_empty());
            ensure!(!has_failed && game.guests().all(|guest| guest.last_error.is_none()), "the component was refused");
            frames.push(frame(&mut game)?);
        }
        ensure!(!frames.is_empty(), "it was compiled outside the frames that are timed");
        waits.push(began.elapsed().as_secs_f64() * 1000.0);
        longest.push(frames.iter().copied().fold(0.0, f64::max));
        idle.push(frames.iter().try_fold(0.0, |most, _| frame(&mut game).map(|took| took.max(most)))?);
    }
    let longest = Case::new(frame_name, "ms", Times::of(longest)).against("idle", Times::of(idle));
    Ok([longest.aiming_at(Target::AtMost(16.7)), Case::new(wait_name, "ms", Times::of(waits))])
}

/// A large component is saved over the guest of a watched game, compiled on a thread, and swapped in.
fn saving_a_guest(folder: &TempDir, component: &[u8]) -> Result<[Case; 2]> {
    while_compiling(
        ["longest-frame", "save-to-swap"],
        builder(folder).cache(None).watch(true).open()?,
        |_, round| Ok(fs::write(folder.path().join("main.wasm"), enlarged(component, round)?)?),
        |game, round| game.guests().any(|guest| guest.swaps > round as u32),
    )
}

/// A large mod is added to a running game, and compiled in a process of its own.
fn adding_a_mod(folder: &TempDir, component: &[u8]) -> Result<[Case; 2]> {
    let mods = tempfile::tempdir()?;
    while_compiling(
        ["longest-frame-mod", "add-to-start"],
        builder(folder).cache(None).compile_with(std::env::current_exe()?, [crate::SERVE_COMPILER]).open()?,
        |game, round| {
            let name = format!("large{round}");
            write_mod(mods.path(), &name, &enlarged(component, round)?)?;
            Ok(game.add_mod(mods.path().join(name))?)
        },
        |game, round| game.systems().any(|system| system == format!("large{round}.mourn")),
    )
}

/// A tick with 100 mods that each run one system with nothing to do, against a tick with none.
fn idle_mods(component: &[u8]) -> Result<Case> {
    let (game, mods) = (write_game(None)?, tempfile::tempdir()?);
    (0..IDLE_MODS).try_for_each(|index| write_mod(mods.path(), &format!("idle{index}"), component))?;
    let (mut many, mut none) = (builder(&game).mods(mods.path()).open()?, builder(&game).open()?);
    let [ours, theirs] = race(Pace::SHORT, 1, [&mut || Ok(many.step()?), &mut || Ok(none.step()?)])?;
    ensure!(many.systems().count() == none.systems().count() + IDLE_MODS, "a mod is not running");
    ensure!(many.guests().all(|guest| guest.faults == 0), "a mod has faulted");
    Ok(Case::new("100-idle-mods", "ms", ours.in_ms(1)).against("no mod", theirs.in_ms(1)))
}
