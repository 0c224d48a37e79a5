//! What a running game feels of a hot swap, and of guests that do nothing.

use crate::harness::{Case, Pace, Target, Times, checkout, race};
use anyhow::{Context, Result, ensure};
use caffeine::{Game, GameBuilder};
use std::fs;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const PAUSES: usize = 31;
const IDLE_GUESTS: usize = 100;
const FRAME: Duration = Duration::from_micros(16_667);

pub(crate) fn run() -> Result<Vec<Case>> {
    let folder = checkout().join("benches/guests/swap");
    caffeine_cli::build(&folder)?;
    caffeine::log::set_level(caffeine::log::Level::Warn);
    let component = |name: &str| fs::read(folder.join(format!("build/{name}.wasm")));
    let (before, after) = (component("before")?, component("after")?);
    let game = write_game(std::slice::from_ref(&before))?;
    let mut cases = vec![
        pause(&game, "pause-unchanged", &before)?.aiming_at(Target::AtMost(2.0)),
        pause(&game, "pause-migration", &after)?.aiming_at(Target::AtMost(8.0)),
    ];
    cases.extend(while_compiling(&game, &before)?);
    cases.push(idle_guests(&component("idle")?)?);
    Ok(cases)
}

fn write_game(components: &[Vec<u8>]) -> Result<TempDir> {
    let (folder, mut manifest) =
        (tempfile::tempdir()?, "[package]\nname = 'swap'\n[game]\nstart = 'main.json'\n".to_owned());
    for (index, component) in components.iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.wasm")), component)?;
        manifest += &format!("[[guest]]\nname = 'g{index}'\nfile = '{index}.wasm'\n");
    }
    fs::write(folder.path().join("caffeine.toml"), manifest)?;
    fs::write(folder.path().join("main.json"), r#"{ "version": 1 }"#)?;
    Ok(folder)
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
        let code = game.compiler("g0")?.compile(component)?;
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

/// A watched game ticks 60 times a second while a large component is saved over its guest, compiled and swapped in.
fn while_compiling(folder: &TempDir, component: &[u8]) -> Result<[Case; 2]> {
    let (mut longest, mut idle, mut waits) = (Vec::new(), Vec::new(), Vec::new());
    let mut game = builder(folder).cache(None).watch(true).open()?;
    let frame = |game: &mut Game| -> Result<f64> {
        let took = milliseconds(|| game.step_without_waiting())?;
        std::thread::sleep(FRAME.saturating_sub(Duration::from_secs_f64(took / 1000.0)));
        Ok(took)
    };
    for round in 0..3 {
        fs::write(folder.path().join("0.wasm"), enlarged(component, round)?)?;
        let (began, mut frames) = (Instant::now(), Vec::new());
        while game.guests().all(|guest| guest.swaps == round as u32) {
            ensure!(game.guests().all(|guest| guest.last_error.is_none()), "the large component was refused");
            frames.push(frame(&mut game)?);
        }
        waits.push(began.elapsed().as_secs_f64() * 1000.0);
        longest.push(frames.iter().copied().fold(0.0, f64::max));
        idle.push(frames.iter().try_fold(0.0, |most, _| frame(&mut game).map(|took| took.max(most)))?);
    }
    let longest = Case::new("longest-frame", "ms", Times::of(longest)).against("idle", Times::of(idle));
    Ok([longest.aiming_at(Target::AtMost(16.7)), Case::new("save-to-swap", "ms", Times::of(waits))])
}

/// A tick with 100 guests that each run one system with nothing to do, against a tick with one.
fn idle_guests(component: &[u8]) -> Result<Case> {
    let at = component.windows(8).position(|bytes| bytes == b"idle_000").context("the system's name is not there")?;
    let numbered =
        |index: usize| [&component[..at], format!("idle_{index:03}").as_bytes(), &component[at + 8..]].concat();
    let components: Vec<_> = (0..IDLE_GUESTS).map(numbered).collect();
    let folders = [write_game(&components)?, write_game(&components[..1])?];
    let (mut many, mut one) = (builder(&folders[0]).open()?, builder(&folders[1]).open()?);
    ensure!(many.systems().count() == one.systems().count() + IDLE_GUESTS - 1);
    let [ours, theirs] = race(Pace::SHORT, 1, [&mut || Ok(many.step()?), &mut || Ok(one.step()?)])?;
    Ok(Case::new("100-idle-guests", "ms", ours.in_ms(1)).against("one guest", theirs.in_ms(1)))
}
