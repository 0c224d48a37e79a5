//! Where the time and the memory go.

use super::Deeds;
use super::look::{ACCENT, BAD, BOLD, DIM, GOOD, Look, PLAIN, TEXT, WARNING, WELL, cut_top, inset};
use super::scroll::{Rows, Scroll};
use crate::game::Game;
use caffeine_diagnostics::profiler::{self, Kind, Profiling};
use caffeine_graphics::BoxStyle;
use caffeine_sandbox::Consumption;
use caffeine_schema::Rect;
use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

const SAMPLES: usize = 120;
const GRAPH: f32 = 56.0;
/// Figures that change more often cannot be read.
const PERIOD: Duration = Duration::from_millis(500);
const MEBIBYTE: f64 = (1 << 20) as f64;

/// One frame, or without a window one tick, in milliseconds.
#[derive(Clone, Copy, Default)]
struct Sample {
    whole: f32,
    in_ticks: f32,
}

struct Line {
    label: String,
    value: String,
    is_heading: bool,
    /// Of what it may take.
    share: Option<f64>,
}

/// Milliseconds since the game was opened, by name.
#[derive(Default)]
struct Totals {
    ticks: u64,
    systems: BTreeMap<String, f64>,
    guests: BTreeMap<String, f64>,
}

pub(super) struct Stats {
    _profiling: Profiling,
    samples: VecDeque<Sample>,
    in_ticks: f32,
    last_frame: Option<Instant>,
    before: Totals,
    /// Milliseconds a tick, over the last period that had any.
    means: Totals,
    lines: Vec<Line>,
    pub(super) written: Option<Instant>,
    scroll: Scroll,
}

impl Stats {
    pub(super) fn new(game: &Game) -> Self {
        let (samples, in_ticks, last_frame, means, lines, written, scroll) = Default::default();
        let before = Totals::of(game);
        Self { _profiling: Profiling::start(), samples, in_ticks, last_frame, before, means, lines, written, scroll }
    }

    pub(super) fn note_tick(&mut self, took: Duration, has_frames: bool) {
        self.in_ticks += took.as_secs_f32() * 1e3;
        if !has_frames {
            self.add(self.in_ticks);
        }
    }

    /// The time from frame to frame counts only if the game ran in it.
    pub(super) fn note_frame(&mut self, is_paused: bool) {
        let now = Instant::now();
        if let Some(last) = std::mem::replace(&mut self.last_frame, (!is_paused).then_some(now)).filter(|_| !is_paused)
        {
            self.add(now.duration_since(last).as_secs_f32() * 1e3);
        }
    }

    pub(super) fn point(&mut self, mut area: Rect, deeds: &Deeds) {
        cut_top(&mut area, GRAPH);
        self.scroll.act(Rows { area, count: self.lines.len() }, deeds);
    }

    pub(super) fn refresh(&mut self, game: &Game) {
        if self.written.is_some_and(|written| written.elapsed() < PERIOD) {
            return;
        }
        if game.ticks() > self.before.ticks {
            let now = Totals::of(game);
            self.means = now.per_tick_since(&self.before);
            self.before = now;
        }
        self.written = Some(Instant::now());
        self.lines.clear();
        self.describe_frame(game);
        self.describe_guests(game);
        self.describe_systems(game);
    }

    pub(super) fn paint(&self, mut area: Rect, game: &Game, look: &mut Look<'_>) {
        self.paint_graph(cut_top(&mut area, GRAPH), tick_ms(game) as f32, look);
        let rows = Rows { area, count: self.lines.len() };
        for (index, place) in self.scroll.shown(rows) {
            let Line { label, value, is_heading, share } = &self.lines[index];
            if let Some(share) = *share {
                let colour = [GOOD, WARNING, BAD][usize::from(share > 0.5) + usize::from(share > 0.9)].with_alpha(0.3);
                let bar = Rect { width: place.width * share.min(1.0) as f32, ..inset(place, 0.0, 2.0) };
                look.painter.rect(bar, BoxStyle::filled(colour, 2.0));
            }
            let (text, (style, colour)) =
                (inset(place, 4.0, 0.0), if *is_heading { (&BOLD, ACCENT) } else { (&PLAIN, TEXT) });
            let taken = look.label(text, value, &PLAIN, if *is_heading { DIM } else { TEXT }, 1.0);
            look.label(Rect { width: text.width - taken - 8.0, ..text }, label, style, colour, 0.0);
        }
        self.scroll.paint_bar(rows, look);
    }

    /// Its top is two ticks' time. The lower part of a bar is what the ticks took.
    fn paint_graph(&self, area: Rect, tick: f32, look: &mut Look<'_>) {
        look.painter.fill(area, WELL);
        let step = area.width / SAMPLES as f32;
        for (age, sample) in self.samples.iter().rev().enumerate() {
            let whole =
                [GOOD, WARNING, BAD][usize::from(sample.whole > tick * 1.2) + usize::from(sample.whole > tick * 2.1)];
            for (ms, colour) in [(sample.whole, whole.with_alpha(0.5)), (sample.in_ticks, ACCENT)] {
                let height = (ms / (2.0 * tick)).min(1.0) * area.height;
                let x = area.max().x - step * (age + 1) as f32;
                look.painter.fill(Rect::new(x, area.max().y - height, step, height), colour);
            }
        }
        look.painter.fill(Rect { y: area.center().y, height: 1.0, ..area }, DIM.with_alpha(0.5));
        let scale = Rect::new(area.x + 4.0, area.center().y - 16.0, area.width, 16.0);
        look.label(scale, &format!("{tick:.1} ms"), &PLAIN, TEXT, 0.0);
    }

    fn add(&mut self, whole: f32) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample { whole, in_ticks: std::mem::take(&mut self.in_ticks) });
    }

    fn heading(&mut self, label: &str, value: String) {
        self.lines.push(Line { label: label.into(), value, is_heading: true, share: None });
    }

    fn line(&mut self, label: &str, value: String, share: Option<f64>) {
        self.lines.push(Line { label: label.into(), value, is_heading: false, share });
    }

    fn describe_frame(&mut self, game: &Game) {
        let times = || self.samples.iter().map(|sample| sample.whole);
        let (mean, worst) = (times().sum::<f32>() / times().len().max(1) as f32, times().fold(0.0, f32::max));
        match self.last_frame {
            Some(_) if mean > 0.0 => {
                self.heading(&format!("{:.0} fps", 1e3 / mean), format!("{mean:.1} ms, at worst {worst:.1}"))
            }
            _ => self.heading(&format!("On tick {}", game.ticks()), format!("{mean:.2} ms, at worst {worst:.2}")),
        }
        let (frame, assets) = (game.last_frame, game.assets().stats());
        self.line("Entities", game.world().entity_count().to_string(), None);
        self.line("Sprites", frame.sprites.to_string(), None);
        if frame.models > 0 {
            self.line("Models", frame.models.to_string(), None);
        }
        self.line("Draw calls", frame.draw_calls.to_string(), None);
        let counts = format!("{} loaded, {} loading, {} failed", assets.loaded, assets.loading, assets.failed);
        self.line("Assets", counts, None);
        self.memory("Asset memory", assets.cached_bytes as f64, assets.budget_bytes as f64);
    }

    fn describe_guests(&mut self, game: &Game) {
        for (name, used) in consumption(game) {
            let ms = self.means.guests.get(&name).copied().unwrap_or(0.0);
            let faults = game.guests().find(|guest| guest.name == name).map_or(0, |guest| guest.faults);
            self.heading(
                &format!("Guest {name}"),
                if faults > 0 { format!("faults: {faults}") } else { String::new() },
            );
            match used.time_quota.map(|quota| quota.as_secs_f64() * 1e3) {
                Some(quota) => self.line("Time", format!("{ms:.2} of {quota:.0} ms a tick"), Some(ms / quota)),
                None => self.line("Time", format!("{ms:.2} ms a tick"), Some(ms / tick_ms(game))),
            }
            self.memory("Memory", used.memory as f64, used.memory_quota as f64);
        }
    }

    fn describe_systems(&mut self, game: &Game) {
        let mut systems: Vec<_> = self.means.systems.clone().into_iter().filter(|&(_, ms)| ms > 0.0).collect();
        systems.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.heading("Systems", format!("{:.3} ms a tick", systems.iter().fold(0.0, |sum, (_, ms)| sum + ms)));
        systems.into_iter().for_each(|(name, ms)| self.line(&name, format!("{ms:.3}"), Some(ms / tick_ms(game))));
    }

    fn memory(&mut self, label: &str, bytes: f64, most: f64) {
        self.line(label, format!("{:.1} of {:.0} MiB", bytes / MEBIBYTE, most / MEBIBYTE), Some(bytes / most));
    }
}

impl Totals {
    fn of(game: &Game) -> Self {
        let systems = profiler::report().into_iter().filter(|scope| scope.kind == Kind::System);
        Self {
            ticks: game.ticks(),
            systems: systems.map(|scope| (scope.name, scope.total_ms)).collect(),
            guests: consumption(game).into_iter().map(|(name, used)| (name, used.time.as_secs_f64() * 1e3)).collect(),
        }
    }

    fn per_tick_since(&self, before: &Self) -> Self {
        let ticks = self.ticks - before.ticks;
        let means = |now: &BTreeMap<String, f64>, before: &BTreeMap<String, f64>| {
            // A guest that has been swapped counts from 0 again.
            let since = |name, total: f64| total - before.get(name).copied().filter(|&old| old <= total).unwrap_or(0.0);
            now.iter().map(|(name, &total)| (name.clone(), since(name, total) / ticks as f64)).collect()
        };
        Self { ticks, systems: means(&self.systems, &before.systems), guests: means(&self.guests, &before.guests) }
    }
}

/// Of each guest, with its time over all scenes and its largest instance.
fn consumption(game: &Game) -> BTreeMap<String, Consumption> {
    let mut all = BTreeMap::<String, Consumption>::new();
    for (name, used) in game.stack.all().flat_map(|scene| scene.consumption()) {
        let add = |sum: &mut Consumption| (sum.time, sum.memory) = (sum.time + used.time, sum.memory.max(used.memory));
        all.entry(name.into()).and_modify(add).or_insert(used);
    }
    all
}

fn tick_ms(game: &Game) -> f64 {
    1e3 / f64::from(game.manifest().game_loop.tick_rate)
}
