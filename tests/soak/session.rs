//! One long run of a game, in which things are done to it at random.

use super::games::{Example, folder};
use super::hands::Hands;
use crate::support::Footprint;
use caffeine::glam::UVec2;
use caffeine::log::{Level, set_sink};
use caffeine::types::{MapObject, Position2D};
use caffeine::{Color, Direction, Game, ModStatus, Transition};
use caffeine_render::{RenderConfig, Renderer};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

/// As under `caffeine dev`.
const TIMELINE_BYTES: usize = 512 << 20;
/// After this many, the timeline holds nothing of the time before.
const TIMELINE_TICKS: u32 = 33 * 60;
const DEEPEST_STACK: usize = 4;
const SLOTS: [&str; 3] = ["one", "two", "three"];

/// Something that is done to the game, and the mean number of ticks between two of it.
pub(super) type Deed = (fn(&mut Session), u32);

/// How often each thing has happened.
pub(super) type Counts = BTreeMap<String, u64>;

pub(super) struct Session {
    game: Game,
    example: &'static Example,
    renderer: Renderer,
    random: Rng,
    hands: Hands,
    /// Each guest's name and components.
    versions: Vec<(String, [Vec<u8>; 2])>,
    /// The warnings and errors of all threads.
    complaints: Arc<Mutex<Vec<String>>>,
    audible_ticks: Arc<AtomicU64>,
    counts: Counts,
    /// Whether the change of scene that is under way is not the game's own.
    is_forced: bool,
}

fn path(scene: &str) -> String {
    format!("scenes/{scene}.json")
}

impl Session {
    pub(super) fn open(example: &'static Example, scene: &str, seed: u64, data: &Path) -> Self {
        let (complaints, audible_ticks) = (Arc::<Mutex<Vec<_>>>::default(), Arc::<AtomicU64>::default());
        let (log, heard) = (complaints.clone(), audible_ticks.clone());
        set_sink(Some(Arc::new(move |record| {
            // A mod that needs one which has been turned off rightly says so.
            let line = (record.level >= Level::Warn).then(|| record.to_string());
            log.lock().unwrap().extend(line.filter(|line| !line.ends_with("which is off")));
        })));
        let builder = Game::builder(folder(example.name)).scene(path(scene)).seed(seed).workers(1).data(data);
        let outside = example.mods.iter().filter(|name| !name.starts_with(example.name));
        let mut game = outside.fold(builder, |it, name| it.mods(folder(name))).timeline(TIMELINE_BYTES).open().unwrap();
        game.on_audio(move |samples| {
            heard.fetch_add(samples.iter().any(|sample| sample.abs() > 0.001).into(), Ordering::Relaxed);
        });
        Self {
            game,
            example,
            renderer: Renderer::offscreen(UVec2::new(160, 90), RenderConfig::default()).unwrap(),
            random: Rng::with_seed(seed),
            hands: Hands::default(),
            versions: example.versions(),
            complaints,
            audible_ticks,
            counts: BTreeMap::new(),
            is_forced: false,
        }
    }

    /// A wish to quit is the embedder's to grant, and this one plays on.
    pub(super) fn play(&mut self, ticks: u64, deeds: &[Deed], may_pause: bool) {
        for _ in 0..ticks {
            for (deed, interval) in deeds {
                if self.random.u32(..interval) == 0 {
                    deed(self);
                }
            }
            let events = self.hands.play(&mut self.game, &mut self.random, may_pause);
            self.count("input events", events as u64);
            let before = self.stack();
            self.step();
            let after = self.stack();
            if before != after {
                let kind = ["pops", "switches", "pushes"][(after.len().cmp(&before.len()) as isize + 1) as usize];
                self.count(&format!("{} {kind}", if self.is_forced { "forced" } else { "own" }), 1);
            }
            self.is_forced &= self.game.is_changing() && before == after;
            self.count("ticks", 1);
            self.count(&format!("ticks in {}", after.last().unwrap()), 1);
        }
    }

    /// Takes the game to its first scene, with its first code and all its mods, so that two readings are of the same state.
    pub(super) fn go_home(&mut self) {
        self.hands.let_go(&mut self.game);
        for name in self.game.mods().into_iter().map(|found| found.name) {
            self.game.set_mod_enabled(&name, true).unwrap();
        }
        self.come_to_rest();
        while self.game.scenes().count() > 1 {
            self.game.pop_scene(Transition::Cut).unwrap();
            self.come_to_rest();
        }
        self.versions.iter().for_each(|(guest, [first, _])| self.game.swap(guest, first).unwrap());
        self.game.switch_scene(&path(self.example.places[0]), Transition::Cut).unwrap();
        (0..TIMELINE_TICKS).for_each(|_| self.step());
        self.game.assets().collect();
        self.is_forced = false;
    }

    pub(super) fn measure(&mut self) -> Footprint {
        self.draw();
        // A save waits behind all that is still being freed.
        self.game.save("barrier").unwrap();
        let footprint = Footprint::now();
        let (gpu, timeline) = (self.renderer.device().live_resources(), self.game.timeline_bytes() >> 10);
        println!("{footprint:?}, with {timeline} KiB of timeline and {gpu:?}");
        footprint
    }

    pub(super) fn close(mut self) -> Counts {
        let report = self.game.report();
        assert_eq!((report.failed_loads, report.failed_assets), (0, 0));
        assert!(report.guests.iter().all(|guest| guest.faults == 0 && guest.last_error.is_none()), "{report:#?}");
        assert!(report.mods.iter().all(|found| found.status != ModStatus::Failed), "{report:#?}");
        self.count("audible ticks", self.audible_ticks.load(Ordering::Relaxed));
        self.game.close();
        assert_eq!(*self.complaints.lock().unwrap(), [""; 0]);
        self.counts
    }

    fn step(&mut self) {
        let outcome = self.game.step();
        let complaints = self.complaints.lock().unwrap();
        let is_well = outcome.is_ok() && complaints.is_empty();
        assert!(is_well, "tick {} in {:?}: {outcome:?}\n{}", self.game.ticks(), self.stack(), complaints.join("\n"));
    }

    fn come_to_rest(&mut self) {
        self.step();
        while self.game.is_changing() {
            self.step();
        }
    }

    fn stack(&self) -> Vec<String> {
        self.game.scenes().map(|path| path.trim_start_matches("scenes/").trim_end_matches(".json").into()).collect()
    }

    fn count(&mut self, what: &str, more: u64) {
        *self.counts.entry(what.into()).or_default() += more;
    }
}

/// The deeds. Any may come in the middle of a transition, a load or another swap's trial.
impl Session {
    pub(super) fn change_scene(&mut self) {
        if self.game.is_changing() {
            return;
        }
        let (seconds, depth) = (self.random.f32(), self.game.scenes().count());
        let transition = match self.random.u8(..3) {
            0 => Transition::Cut,
            1 => Transition::Fade { seconds, color: Color::BLACK },
            _ => Transition::Slide { seconds, direction: Direction::Up },
        };
        let place = path(self.random.choice(self.example.places).unwrap());
        let menu = self.random.choice(self.example.menus).map(|menu| path(menu)).filter(|_| self.random.bool());
        let asked = match self.random.u8(..5) {
            0 if depth < DEEPEST_STACK => self.game.push_scene(&menu.unwrap_or(place), self.random.bool(), transition),
            0..3 if depth > 1 => self.game.pop_scene(transition),
            _ => self.game.switch_scene(&place, transition),
        };
        asked.unwrap();
        self.is_forced = true;
    }

    /// Gives a guest either of its versions.
    pub(super) fn swap(&mut self) {
        let health = |game: &Game| game.world().get_json(game.world().find("Hero")?, "platformer.Health");
        let swaps = |game: &Game| game.guests().map(|guest| u64::from(guest.swaps)).sum::<u64>();
        let ((guest, components), version) = (self.random.choice(&self.versions).unwrap(), self.random.usize(..2));
        let is_on = |name| self.game.mods().iter().any(|found| found.name == name && found.status == ModStatus::On);
        if guest.split_once('/').is_some_and(|(name, _)| !is_on(name)) {
            return;
        }
        let (before, swaps_before) = (health(&self.game), swaps(&self.game));
        self.game.swap(guest, &components[version]).unwrap();
        if let (Some(before), Some(after), "level") = (before, health(&self.game), guest.as_str()) {
            assert_eq!((after.get("age").is_some(), &after["hearts"]), (version == 1, &before["hearts"]));
            self.count("migrations of the hero", (before.get("age").is_some() != (version == 1)).into());
        }
        self.count("swaps of running code", (swaps(&self.game) > swaps_before).into());
    }

    pub(super) fn save(&mut self) {
        self.game.save(self.random.choice(SLOTS).unwrap()).unwrap();
        self.count("saves", 1);
    }

    pub(super) fn load(&mut self) {
        let slot = self.random.choice(SLOTS).unwrap();
        if self.game.saved_games().any(|saved| saved == slot) {
            self.game.load(slot).unwrap();
            self.count("loads", 1);
        }
    }

    pub(super) fn toggle_mod(&mut self) {
        if let Some(found) = self.random.choice(self.game.mods()) {
            let is_off = found.status == ModStatus::Off;
            self.game.set_mod_enabled(&found.name, is_off).unwrap();
            self.count(if is_off { "mods turned on" } else { "mods turned off" }, 1);
        }
    }

    /// Goes back a few seconds, and plays on from there.
    pub(super) fn rewind(&mut self) {
        if let Some(ticks) = self.game.timeline() {
            let back = self.random.u64(..300);
            self.game.seek(ticks.end().saturating_sub(back).max(*ticks.start())).unwrap();
            self.game.take_over();
            self.count("rewinds", 1);
        }
    }

    /// Random keys do not get far in a level, so this drops the hero on any object of its map.
    pub(super) fn move_hero(&mut self) {
        self.move_hero_to(|_| true);
    }

    /// That ends the level.
    pub(super) fn move_hero_to_the_cup(&mut self) {
        self.move_hero_to(|object| object.class == "cup");
    }

    fn move_hero_to(&mut self, is_wanted: impl Fn(&MapObject) -> bool) {
        let world = self.game.world_mut();
        let objects = Vec::from_iter(world.entities().filter(|&it| world.get::<MapObject>(it).is_some_and(&is_wanted)));
        let place = self.random.choice(objects).and_then(|object| world.get::<Position2D>(object).copied());
        if let (Some(hero), Some(place)) = (world.find("Hero"), place) {
            world.insert(hero, place);
        }
    }

    pub(super) fn draw(&mut self) {
        assert!(self.game.draw(&mut self.renderer, self.random.f32()).unwrap());
        self.renderer.finish().unwrap();
        self.count("pictures", 1);
    }
}
