//! The timeline along the bottom of the screen: its keys, its buttons and its track.

use super::look::{ACCENT, BOLD, DIM, GOOD, Look, PADDING, PLAIN, TEXT, WARNING, WELL, column, cut_top, inset};
use super::{Deeds, Playback};
use crate::game::Game;
use caffeine_diagnostics::{error, info};
use caffeine_graphics::BoxStyle;
use caffeine_input::{Claim, InputState, Key, Stroke};
use caffeine_schema::Rect;
use glam::Vec2;
use std::ops::RangeInclusive;

const HEIGHT: f32 = 62.0;
const ROW: f32 = 22.0;
/// The buttons are no wider than this together, and the status has the rest.
const BUTTONS_WIDTH: f32 = 500.0;
const SLOWEST: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Pause,
    Step,
    Speed,
    Loop,
    TakeOver,
}

/// The window has F8 whether there is a timeline or not.
const BUTTONS: [(Button, Option<Key>, &str); 5] = [
    (Button::Pause, None, "F8"),
    (Button::Step, Some(Key::F7), "F7"),
    (Button::Speed, Some(Key::F2), "F2"),
    (Button::Loop, Some(Key::F1), "F1"),
    (Button::TakeOver, Some(Key::F10), "F10"),
];

#[derive(Default)]
pub(crate) struct Scrubber {
    pub(crate) is_allowed: bool,
    is_shown: bool,
    areas: Areas,
    /// What the track showed when it was pressed, while it is held.
    dragged: Option<RangeInclusive<u64>>,
    /// These wait until the tick that saw them has ended.
    pressed: Vec<Button>,
    ticks: i64,
    seconds: i64,
    /// How far along the track, from 0 to 1.
    pointed: Option<f32>,
    is_held: bool,
}

#[derive(Clone, Copy, Default)]
struct Areas {
    all: Rect,
    buttons: Rect,
    status: Rect,
    track: Rect,
}

impl Areas {
    fn new(screen: Vec2) -> Self {
        let all = Rect::new(PADDING, screen.y - HEIGHT - PADDING, screen.x - 2.0 * PADDING, HEIGHT);
        let mut track = inset(all, PADDING, PADDING);
        let top = cut_top(&mut track, ROW);
        let buttons = Rect { width: BUTTONS_WIDTH.min(top.width * 0.72), ..top };
        let status = Rect { x: buttons.max().x + PADDING, width: top.width - buttons.width - PADDING, ..top };
        Self { all, buttons, status, track }
    }
}

impl Scrubber {
    /// What it takes off the bottom of the screen.
    pub(super) fn height(&self) -> f32 {
        if self.is_shown { HEIGHT + PADDING } else { 0.0 }
    }

    /// With `has_arrows`, nobody else needs those keys.
    pub(super) fn take_input(&mut self, seen: &InputState, claim: &mut Claim, deeds: &mut Deeds, has_arrows: bool) {
        if !self.is_allowed {
            return;
        }
        for (button, key) in BUTTONS.into_iter().filter_map(|(button, key, _)| Some((button, key?))) {
            claim.key(key);
            self.pressed.extend(seen.key(key).just_pressed.then_some(button));
        }
        for stroke in seen.strokes().iter().filter(|_| has_arrows) {
            if let Stroke::Key { key: key @ (Key::LEFT | Key::RIGHT), shift, .. } = *stroke {
                *if shift { &mut self.seconds } else { &mut self.ticks } += if key == Key::LEFT { -1 } else { 1 };
            }
        }
        let Areas { all, buttons, track, .. } = self.areas;
        let is_on = self.is_shown && deeds.click.or(deeds.pointer).is_some_and(|at| all.contains(at));
        if is_on || self.is_held {
            claim.pointer();
        }
        let click = deeds.click.take_if(|_| is_on);
        let clicked =
            (0..BUTTONS.len()).find(|&at| click.is_some_and(|it| column(buttons, at, BUTTONS.len()).contains(it)));
        self.pressed.extend(clicked.map(|index| BUTTONS[index].0));
        if self.is_held || click.is_some_and(|click| click.y >= track.y) {
            self.pointed = deeds.pointer.or(click).map(|at| ((at.x - track.x) / track.width).clamp(0.0, 1.0));
            self.is_held = deeds.is_down;
        }
    }

    /// Shows it unless the game simply runs, and tells whether it shows.
    pub(super) fn follow(&mut self, game: &Game, playback: &Playback, screen: Vec2, has_panel: bool) -> bool {
        let has_mark = game.history.timeline.as_ref().is_some_and(|timeline| timeline.mark.is_some());
        let is_odd = playback.is_paused || playback.slowness > 1 || has_mark || game.is_in_the_past();
        self.areas = Areas::new(screen);
        self.is_shown = game.timeline().is_some() && (is_odd || has_panel);
        self.is_shown
    }

    pub(super) fn paint(&self, game: &Game, playback: &Playback, look: &mut Look<'_>) {
        let Some((timeline, ticks)) = game.history.timeline.as_ref().zip(game.timeline()).filter(|_| self.is_shown)
        else {
            return;
        };
        let (Areas { all, buttons, status, track }, looped) = (self.areas, game.looped());
        look.panel(all);
        for (index, (button, _, key)) in BUTTONS.into_iter().enumerate() {
            let (text, is_on) = match button {
                Button::Pause => ("Pause".into(), playback.is_paused),
                Button::Step => ("Step".into(), false),
                Button::Speed if playback.slowness > 1 => (format!("Speed 1/{}", playback.slowness), true),
                Button::Speed => ("Slow".into(), false),
                Button::Loop if looped.is_some() => ("End loop".into(), true),
                Button::Loop if timeline.mark.is_some() => ("Loop to here".into(), true),
                Button::Loop => ("Loop".into(), false),
                Button::TakeOver if game.is_in_the_past() => ("Play here".into(), false),
                Button::TakeOver => continue,
            };
            let area = column(buttons, index, BUTTONS.len());
            let has_room = look.set(&format!("{text}  {key}"), &PLAIN).size().x < area.width;
            look.button(area, &text, if has_room { key } else { "" }, is_on);
        }

        let (first, last) = self.dragged.clone().unwrap_or(ticks).into_inner();
        let behind = last.saturating_sub(game.ticks()) as f32 / game.manifest().game_loop.tick_rate as f32;
        let when = if game.is_replaying() { format!("−{behind:.2} s") } else { "now".into() };
        let width = look.label(status, &when, &BOLD, if game.is_replaying() { WARNING } else { GOOD }, 1.0) + PADDING;
        look.label(Rect { width: status.width - width, ..status }, &format!("tick {}", game.ticks()), &PLAIN, DIM, 1.0);

        let x =
            |tick: u64| track.x + track.width * (tick.clamp(first, last) - first) as f32 / (last - first).max(1) as f32;
        let part = |from: u64, to: u64| Rect { x: x(from), width: x(to) - x(from), ..track };
        look.ground(track, WELL, false);
        look.painter.rect(part(first, game.ticks()), BoxStyle::filled(ACCENT.with_alpha(0.3), 4.0));
        let stretch = looped.or(timeline.mark.map(|mark| mark.min(game.ticks())..mark.max(game.ticks())));
        if let Some(stretch) = stretch {
            let style = BoxStyle { fill: WARNING.with_alpha(0.25), border: WARNING, border_width: 1.0, radius: 2.0 };
            let area = part(stretch.start, stretch.end);
            look.painter.rect(Rect { width: area.width.max(2.0), ..area }, style);
        }
        for tick in timeline.keyframe_ticks().filter(|&tick| tick > first) {
            look.painter.fill(Rect::new(x(tick), track.max().y - 4.0, 1.0, 4.0), DIM);
        }
        let head = Rect::new(x(game.ticks()) - 2.0, track.y - 2.0, 4.0, track.height + 4.0);
        look.painter.rect(head, BoxStyle::filled(TEXT, 2.0));
    }
}

impl Game {
    /// Does what the timeline's controls have asked for, between ticks. Tells whether the game is to run on.
    pub(crate) fn follow_scrubber(&mut self) -> bool {
        let has_moved = self.timeline().is_some_and(|range| self.scrub(range));
        std::mem::take(&mut self.overlay.scrubber.pressed).into_iter().for_each(|button| self.press(button));
        !has_moved
    }

    /// Tells whether the track or the arrows have been used.
    fn scrub(&mut self, range: RangeInclusive<u64>) -> bool {
        let (rate, now) = (i64::from(self.manifest().game_loop.tick_rate), self.ticks());
        let scrubber = &mut self.overlay.scrubber;
        let nudge = std::mem::take(&mut scrubber.ticks) + rate * std::mem::take(&mut scrubber.seconds);
        let (first, last) = scrubber.dragged.take().unwrap_or(range.clone()).into_inner();
        scrubber.dragged = scrubber.is_held.then_some(first..=last);
        let pointed = scrubber.pointed.take().map(|share| first + (share * (last - first) as f32).round() as u64);
        let wanted = pointed.or((nudge != 0).then(|| now.saturating_add_signed(nudge)));
        if let Some(tick) = wanted.map(|tick| tick.clamp(*range.start(), *range.end())) {
            self.overlay.playback.pauses = Some(true);
            match self.seek(tick) {
                Ok(()) if tick != now && !self.overlay.scrubber.is_held => info!("replay", "at tick {tick}"),
                Ok(()) => {}
                Err(cause) => error!("replay", "{cause}"),
            }
        }
        wanted.is_some()
    }

    fn press(&mut self, button: Button) {
        let (now, playback) = (self.ticks(), &mut self.overlay.playback);
        match button {
            Button::Pause => playback.toggles = true,
            Button::Step => playback.steps = true,
            Button::Speed => {
                playback.slowness = if playback.slowness >= SLOWEST { 1 } else { playback.slowness.max(1) * 2 }
            }
            Button::TakeOver if self.is_in_the_past() => {
                self.take_over();
                self.overlay.playback.pauses = Some(false);
                info!("replay", "playing on from tick {now}");
            }
            Button::TakeOver => {}
            Button::Loop => self.mark_loop(),
        }
    }

    /// The first press marks one end and the second the other. The third ends the loop.
    fn mark_loop(&mut self) {
        let (now, is_looping) = (self.ticks(), self.looped().is_some());
        let Some(timeline) = &mut self.history.timeline else { return };
        let stretch = match timeline.mark.take() {
            None if !is_looping => return timeline.mark = Some(now),
            mark => mark.map(|mark| mark.min(now)..mark.max(now)).filter(|stretch| !stretch.is_empty()),
        };
        match (self.set_loop(stretch.clone()), stretch) {
            (Err(cause), _) => error!("replay", "{cause}"),
            (_, Some(stretch)) => {
                self.overlay.playback.pauses = Some(false);
                info!("replay", "looping from tick {} to {}", stretch.start, stretch.end);
            }
            (_, None) => info!("replay", "there is no loop"),
        }
    }
}
