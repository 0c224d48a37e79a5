//! What the engine draws over a game: the tools on F3, the timeline, and the errors of `dev`.
//!
//! None of it is in a world. It takes its input before the game does, acts on that between ticks, and is painted for
//! each frame. What it does so follows from the input alone, and a script can drive it.

mod card;
mod edits;
mod entities;
mod fields;
mod inspector;
mod look;
mod notices;
mod panel;
mod picking;
mod scroll;
mod scrubber;
mod stats;
mod value;
mod waiting;

pub(crate) use card::paint_message;
pub use notices::Notice;
pub(crate) use waiting::paint_waiting;

use crate::game::Game;
use caffeine_graphics::RenderSnapshot;
use caffeine_input::{Claim, InputState, Key, Stroke};
use caffeine_package::Manifest;
use caffeine_schema::{Color, Rect};
use glam::{UVec2, Vec2};
use look::Look;
use panel::{Button, Panel};
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Overlay {
    /// While it is open.
    panel: Option<Box<Panel>>,
    toggles: bool,
    deeds: Deeds,
    notices: notices::Notices,
    /// Its own pixels for each of the logical screen's, so that it can be read over a game of few pixels.
    scale: f32,
    /// That at the manifest's size. In a larger window it grows with the game.
    full_scale: f32,
    is_allowed: bool,
    pub(crate) shows_colliders: bool,
    pub(crate) playback: Playback,
    pub(crate) scrubber: scrubber::Scrubber,
    pub(crate) snapshot: RenderSnapshot,
    copied: Option<String>,
}

/// Between the overlay and whoever runs the loop.
#[derive(Default)]
pub(crate) struct Playback {
    pub(crate) is_paused: bool,
    pub(crate) toggles: bool,
    pub(crate) steps: bool,
    /// Whether it is to be paused from now on, if the timeline minds.
    pub(crate) pauses: Option<bool>,
    /// How many times slower than real time it runs, if that is above 1.
    pub(crate) slowness: u32,
}

/// What the user has done since the overlay last acted, in its own pixels.
#[derive(Default)]
struct Deeds {
    pointer: Option<Vec2>,
    click: Option<Vec2>,
    is_down: bool,
    wheel: f32,
    strokes: Vec<Stroke>,
    shortcuts: Vec<Button>,
}

/// How much larger a game's window starts than its logical screen.
pub(crate) fn scale_of(manifest: &Manifest) -> f32 {
    let window = UVec2::from(manifest.window.size).as_vec2();
    let logical = manifest.window.logical_size.map_or(window, |size| UVec2::from(size).as_vec2());
    (window / logical).min_element()
}

impl Overlay {
    pub(crate) fn new(manifest: &Manifest, is_watching: bool, notice: Notice) -> Self {
        Self {
            scale: scale_of(manifest),
            full_scale: scale_of(manifest),
            is_allowed: is_watching || manifest.game.as_ref().is_none_or(|game| game.overlay),
            notices: notices::Notices::new(notice),
            ..Self::default()
        }
    }

    /// Keeps its pixels from getting smaller than the points of a window that shows a logical `screen`.
    pub(crate) fn fit(&mut self, window: Vec2, screen: Vec2) {
        let shown = (window / screen).min_element();
        self.scale = if shown > 0.0 { self.full_scale.min(shown) } else { self.full_scale };
    }

    pub(crate) fn is_open(&self) -> bool {
        self.panel.is_some()
    }

    /// Whether it needs a pointer that is not held in the window.
    pub(crate) fn is_inspecting(&self) -> bool {
        self.panel.as_ref().is_some_and(|panel| panel.is_inspecting())
    }

    /// Notes what is meant for it, and keeps that from the game.
    pub(crate) fn take_input(&mut self, seen: &InputState, claim: &mut Claim) {
        let (pointer, deeds) = (seen.pointer(), &mut self.deeds);
        deeds.pointer = pointer.position.map(|position| position * self.scale);
        deeds.click = pointer.pressed_at.map(|position| position * self.scale);
        (deeds.is_down, deeds.wheel) = (pointer.is_down, seen.mouse_wheel().y);
        if self.notices.take_input(deeds) {
            claim.pointer();
        }
        let has_arrows = self.playback.is_paused && self.panel.as_ref().is_none_or(|panel| !panel.is_inspecting());
        self.scrubber.take_input(seen, claim, deeds, has_arrows);
        if !self.is_allowed {
            return;
        }
        claim.key(Key::F3);
        self.toggles = seen.key(Key::F3).just_pressed;
        let Some(panel) = &self.panel else { return };
        for (key, button) in
            panel::SHORTCUTS.into_iter().filter(|&(_, it)| it != Button::Step || !self.scrubber.is_allowed)
        {
            claim.key(key);
            deeds.shortcuts.extend(seen.key(key).just_pressed.then_some(button));
        }
        if panel.is_inspecting() {
            claim.typing(Rect::default());
            deeds.strokes.extend(seen.strokes());
        }
        if panel.is_inspecting() || deeds.click.or(deeds.pointer).is_some_and(|at| panel.covers(at)) {
            claim.pointer();
        }
        self.copied.take().into_iter().for_each(|text| claim.copy(&text));
    }

    pub(crate) fn note_tick(&mut self, took: Duration, has_frames: bool) {
        self.panel.iter_mut().for_each(|panel| panel.stats.note_tick(took, has_frames));
    }

    /// Has the next picture take its figures anew.
    pub(crate) fn outdate(&mut self) {
        self.panel.iter_mut().for_each(|panel| panel.stats.written = None);
    }

    pub(crate) fn note_frame(&mut self) {
        self.panel.iter_mut().for_each(|panel| panel.stats.note_frame(self.playback.is_paused));
    }
}

impl Game {
    /// Has the overlay act on the input that it has taken.
    pub(crate) fn run_overlay(&mut self) {
        if std::mem::take(&mut self.overlay.toggles) && self.overlay.panel.take().is_none() {
            self.overlay.panel = Some(Box::new(Panel::new(self)));
            caffeine_diagnostics::trace!("input", "the overlay is open");
        }
        let Some(mut panel) = self.overlay.panel.take() else {
            self.overlay.deeds.strokes.clear();
            return self.overlay.deeds.shortcuts.clear();
        };
        let deeds = std::mem::take(&mut self.overlay.deeds);
        panel.act(&deeds, self);
        (self.overlay.panel, self.overlay.deeds.pointer) = (Some(panel), deeds.pointer);
    }

    /// The overlay's turn while no tick runs. The game gets none of this input.
    pub(crate) fn run_overlay_paused(&mut self) {
        if !self.run_overlay_aside() {
            self.services.input.discard_after(|seen, claim| {
                self.overlay.take_input(seen, claim);
                self.services.journal.note_discard(claim.taken());
            });
            self.run_overlay();
        }
        self.follow_scrubber();
    }

    /// Fills the overlay's snapshot with a frame's `cover` and then its own picture, and tells whether it has any.
    pub(crate) fn paint_overlay(&mut self, cover: Color) -> bool {
        let troubles = self.troubles();
        let mut overlay = std::mem::take(&mut self.overlay);
        let (size, is_open) = (self.services.screen.size * overlay.scale, overlay.is_open());
        let has_timeline = overlay.scrubber.follow(self, &overlay.playback, size, is_open);
        if !overlay.notices.follow(troubles) && !is_open && !has_timeline {
            self.overlay = overlay;
            return false;
        }
        let timeline_height = overlay.scrubber.height();
        overlay.snapshot.blank(size);
        let (painter, assets) = (overlay.snapshot.painter(), &self.services.assets);
        painter.fill(Rect::new(0.0, 0.0, size.x, size.y), cover);
        let mut look = Look { painter, assets, pointer: overlay.deeds.pointer };
        if let Some(panel) = &mut overlay.panel {
            let state = panel::Switches {
                colliders: overlay.shows_colliders,
                is_paused: overlay.playback.is_paused,
                timeline_height,
            };
            panel.paint(self, overlay.scale, state, &mut look);
        }
        overlay.scrubber.paint(self, &overlay.playback, &mut look);
        overlay.notices.paint(size - Vec2::Y * timeline_height, look.painter);
        self.overlay = overlay;
        true
    }
}
