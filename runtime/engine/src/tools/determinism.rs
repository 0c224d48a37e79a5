//! `check --determinism`: finds state that a guest keeps outside `save`.
//!
//! One straight run is recorded, and the others replay it, so loads and time-outs fall alike in all of them.

use crate::error::Error;
use crate::game::{Game, GameBuilder};
use crate::replay::Recording;
use crate::scene::{Digest, Probe, Scene};
use caffeine_input::{InputEvent, Key, MouseButton};
use glam::Vec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const WORKERS: [usize; 2] = [1, 4];

/// What a check has found.
pub struct Verdict {
    /// For the terminal.
    pub text: String,
    /// Whether all runs agreed.
    pub is_sound: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Straight,
    Restoring,
    Workers(usize),
}

/// Plays a game for up to `ticks`, in several ways. With `improvise`, it presses keys and buttons by itself.
pub fn check_determinism(builder: impl Fn() -> GameBuilder, ticks: u64, improvise: bool) -> Result<Verdict, Error> {
    let data =
        tempfile::tempdir().map_err(|error| Error::device(format!("cannot make a temporary folder: {error}")))?;
    let (mut game, head) = builder().data(data.path()).workers(0).record_in_memory().open_with_head()?;
    let mut digests = Vec::new();
    while game.ticks() < ticks && !game.quit_requested() {
        if improvise {
            improvised(game.ticks(), game.screen.size).for_each(|event| game.push_input(event));
        }
        game.step()?;
        digests.push(digest(&game));
    }
    let (recording, ticks) = (game.recording(head), game.ticks());
    let faults: u32 = game.guests().map(|guest| guest.faults).sum();
    drop(game);

    let mut replays = Replays { builder: &builder, recording, restores: 0 };
    for way in std::iter::once(Way::Restoring).chain(WORKERS.map(Way::Workers)) {
        let mut differs = None;
        replays.play(way, ticks, |game| {
            differs = game.ticks().checked_sub(1).filter(|&tick| digests[tick as usize] != digest(game));
            differs.is_none()
        })?;
        if let Some(tick) = differs {
            let (straight, other) = (replays.examine(Way::Straight, tick)?, replays.examine(way, tick)?);
            let text =
                explain(way, tick, blame(straight.probes, other.probes), first_omen(&straight.states, &other.states));
            return Ok(Verdict { text, is_sound: false });
        }
    }
    let restores = replays.restores;
    if restores == 0 {
        let text = format!(
            "Nothing was checked: in {ticks} ticks, the game never came to a point at which it can be restored.\n"
        );
        return Ok(Verdict { text, is_sound: false });
    }
    let faults =
        if faults == 0 { String::new() } else { format!(" Guests faulted {faults} times in each; `run` tells why.") };
    let text = format!(
        "The game is deterministic over {ticks} ticks: it goes the same way when it is restored into new instances \
         before {restores} of them, and with 0, 1 and 4 workers.{faults}\n"
    );
    Ok(Verdict { text, is_sound: true })
}

struct Replays<'a> {
    builder: &'a dyn Fn() -> GameBuilder,
    recording: Recording,
    restores: u64,
}

/// A close look at one run.
struct Examination {
    /// Of the tick that differs.
    probes: Vec<Probe>,
    /// Of the guests' private state, before each tick up to that.
    states: Vec<Digest>,
}

impl Replays<'_> {
    /// `visit` is called before each tick and after the last, and tells whether to go on.
    fn play(&mut self, way: Way, ticks: u64, mut visit: impl FnMut(&mut Game) -> bool) -> Result<Game, Error> {
        let workers = if let Way::Workers(workers) = way { workers } else { 0 };
        let mut game = (self.builder)().workers(workers).replay_from_memory(self.recording.clone()).open()?;
        let mut spare = None;
        while visit(&mut game) && game.ticks() < ticks {
            if way == Way::Restoring && game.is_calm() {
                let snapshot = game.snapshot_reusing(spare.take());
                game.go_back_to(&snapshot)?;
                (spare, self.restores) = (Some(snapshot), self.restores + 1);
            }
            // A guest that is given up only in this run is a difference like any other.
            if let Err(error @ (Error::File(_) | Error::Device(_))) = game.step() {
                return Err(error);
            }
        }
        Ok(game)
    }

    fn examine(&mut self, way: Way, tick: u64) -> Result<Examination, Error> {
        let mut states = Vec::new();
        let mut game = self.play(way, tick + 1, |game| {
            states.extend((game.ticks() <= tick).then(|| game.stack.top_mut().private_digest()));
            if game.ticks() == tick {
                game.services.probes = Some(Vec::new());
            }
            true
        })?;
        Ok(Examination { probes: game.services.probes.take().unwrap_or_default(), states })
    }
}

/// The first tick that leaves a guest with other private state, and that guest. It is no fault in itself, since one value
/// may be saved in several ways.
fn first_omen(straight: &[Digest], other: &[Digest]) -> Option<(usize, String)> {
    let differing = |(tick, (a, b)): (usize, (&Digest, &Digest))| Some((tick, differences(a, b).into_iter().next()?));
    straight.iter().zip(other).skip(1).enumerate().find_map(differing)
}

fn differences(a: &Digest, b: &Digest) -> Vec<String> {
    let names = a.keys().chain(b.keys().filter(|name| !a.contains_key(*name)));
    names.filter(|name| a.get(*name) != b.get(*name)).cloned().collect()
}

/// More than [`Game::hash`], so that a difference shows in the tick that makes it.
fn digest(game: &Game) -> u64 {
    let scenes = game.stack.all().flat_map(|scene| Scene::digest(scene, &game.services).into_values());
    let around = [game.stack.change.is_some(), game.quit_requested(), game.slots.is_idle()].map(u64::from);
    let faults = game.guests().map(|guest| u64::from(guest.faults));
    scenes.chain(around).chain(faults).fold(0, |all, part| xxh3_64_with_seed(&part.to_le_bytes(), all))
}

/// The first system after which the two runs differ, and the names of what does.
fn blame(straight: Vec<Probe>, other: Vec<Probe>) -> Option<(Probe, Vec<String>)> {
    let (probe, other) = straight.into_iter().zip(other).find(|(a, b)| a.digest != b.digest)?;
    let names = differences(&probe.digest, &other.digest);
    Some((probe, names))
}

fn explain(way: Way, tick: u64, culprit: Option<(Probe, Vec<String>)>, omen: Option<(usize, String)>) -> String {
    let (how, cure) = match way {
        Way::Workers(workers) => (
            format!("with {workers} workers than with none"),
            "A `parallel` system must keep nothing from one call to the next.",
        ),
        _ => (
            "when it is restored into new instances".into(),
            "Look for what the guest remembers outside its components, resources and private state: a global or static \
             variable, the order of a hash map, or an address.",
        ),
    };
    let place = match culprit {
        Some((Probe { guest, system, .. }, names)) => {
            let names = Vec::from_iter(names.iter().map(|name| format!("`{name}`"))).join(", ");
            match (guest, system) {
                (Some(guest), Some(system)) => {
                    format!("The guest `{guest}` is the first to differ: in {names}, after its system `{system}`.")
                }
                (None, Some(system)) => format!("The engine's system `{system}` is the first to differ: in {names}."),
                (_, None) => {
                    format!("It differs in {names} before any system has run, so in a guest's `start` or `stop`.")
                }
            }
        }
        None => "All its systems do the same, so it differs in a guest's `save`, or only in some runs.".into(),
    };
    let omen = omen.map(|(tick, guest)| format!(" The private state of `{guest}` has differed since tick {tick}."));
    let place = place + &omen.unwrap_or_default();
    format!("The game is not deterministic: on tick {tick} it goes another way {how}.\n{place}\n{cure}\n")
}

/// Holds a direction for a while, and now and then jumps, confirms or clicks. It never presses Escape, which tends to
/// lead out of a game.
fn improvised(tick: u64, screen: Vec2) -> impl Iterator<Item = InputEvent> {
    let roll = |period: u64| xxh3_64_with_seed(&(tick / period).to_le_bytes(), period);
    let key = |key, pressed| InputEvent::Key { key, pressed };
    let ways = [Key::RIGHT, Key::RIGHT, Key::LEFT, Key::UP, Key::DOWN];
    // Not at first, so that a menu's first button still has the focus when it is confirmed.
    let walks = tick >= 120 && [0, 39].contains(&(tick % 40));
    let walk = walks.then(|| key(ways[roll(40) as usize % ways.len()], tick.is_multiple_of(40)));
    let tap =
        [5, 12].contains(&(tick % 25)).then(|| key([Key::ENTER, Key::SPACE][(tick / 25 % 2) as usize], tick % 25 == 5));
    let position = screen * Vec2::new((roll(90) % 100) as f32, (roll(90) / 100 % 100) as f32) / 100.0;
    let mouse = match tick % 90 {
        _ if tick < 180 => None,
        0 => Some(InputEvent::MouseMotion { position, delta: Vec2::ZERO }),
        at @ (1 | 4) => Some(InputEvent::MouseButton { button: MouseButton::Left, pressed: at == 1 }),
        _ => None,
    };
    [walk, tap, mouse].into_iter().flatten()
}
