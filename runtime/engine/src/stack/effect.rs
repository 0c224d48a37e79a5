//! A transition that is under way. It counts ticks, so it takes the same ones in every run.

use super::Loading;
use crate::scene::Scene;
use caffeine_graphics::RenderSnapshot;
use caffeine_sandbox::{Direction, Transition};
use caffeine_schema::Color;
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) struct Effect {
    pub(crate) timing: Timing,
    /// Ticks in a slide, or in half a fade.
    length: u32,
    /// The scene that drives it, before and after that has started.
    pub(crate) load: Option<Loading<Scene>>,
    pub(crate) driver: Option<Scene>,
    /// The last pictures of the scenes that slide out, from the back, each with whether it has a background.
    pub(crate) leaving: Vec<(RenderSnapshot, bool)>,
    /// The index of the lowest scene that slides in. Any that are seen below it stay where they are.
    pub(crate) first_arriving: usize,
}

/// All of an effect that a guest can notice.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub(crate) transition: Transition,
    /// Whether its change is behind it.
    pub(crate) revealing: bool,
    /// Ticks since it began, or began to reveal.
    pub(crate) elapsed: u32,
    /// What its driver has said.
    pub(crate) proceeds: bool,
    pub(crate) finishes: bool,
}

impl Timing {
    pub(crate) fn new(transition: Transition) -> Self {
        Self { transition, revealing: false, elapsed: 0, proceeds: false, finishes: false }
    }
}

impl Effect {
    pub(crate) fn new(timing: Timing, tick_rate: u32) -> Self {
        let ticks = |seconds: f32| (seconds.min(Transition::MAX_SECONDS) * tick_rate as f32).round() as u32;
        let length = match timing.transition {
            Transition::Fade { seconds, .. } => ticks(seconds / 2.0),
            Transition::Slide { seconds, .. } => ticks(seconds),
            _ => 0,
        };
        Self { timing, length, load: None, driver: None, leaving: Vec::new(), first_arriving: 0 }
    }

    pub(crate) fn driver(&self) -> Option<&Scene> {
        self.driver.as_ref()
    }

    pub(crate) fn driver_mut(&mut self) -> Option<&mut Scene> {
        self.driver.as_mut()
    }

    pub(crate) fn is_slide(&self) -> bool {
        matches!(self.timing.transition, Transition::Slide { .. })
    }

    /// Whether the change may happen.
    pub(crate) fn is_covered(&self) -> bool {
        match self.timing.transition {
            Transition::Fade { .. } => self.timing.elapsed >= self.length,
            _ => self.load.is_none() && (self.driver.is_none() || self.timing.proceeds),
        }
    }

    /// The change has happened or failed. A fade that was not yet full goes back from where it is.
    pub(crate) fn reveal(&mut self, changed: bool) {
        self.timing.revealing = true;
        self.timing.elapsed = match self.is_slide() {
            true if changed => 0,
            true => self.length,
            false => self.length.saturating_sub(self.timing.elapsed),
        };
    }

    pub(crate) fn is_over(&self) -> bool {
        self.timing.revealing && self.timing.elapsed >= self.length && (self.driver.is_none() || self.timing.finishes)
    }

    /// How far this half has come, `alpha` of the way through the last tick.
    fn fraction(&self, alpha: f32) -> f32 {
        if self.length == 0 {
            1.0
        } else {
            ((self.timing.elapsed as f32 - 1.0 + alpha) / self.length as f32).clamp(0.0, 1.0)
        }
    }

    /// What is laid over the picture.
    pub(crate) fn cover(&self, alpha: f32) -> Color {
        match self.timing.transition {
            Transition::Fade { color, .. } if self.timing.revealing => color.with_alpha(1.0 - self.fraction(alpha)),
            Transition::Fade { color, .. } => color.with_alpha(self.fraction(alpha)),
            _ => Color::TRANSPARENT,
        }
    }

    /// Where the pictures that leave and those that arrive are, in screens, with y down.
    pub(crate) fn shifts(&self, alpha: f32) -> [Vec2; 2] {
        let (Transition::Slide { direction, .. }, true) = (&self.timing.transition, self.timing.revealing) else {
            return [Vec2::ZERO; 2];
        };
        let way = match direction {
            Direction::Left => Vec2::NEG_X,
            Direction::Right => Vec2::X,
            Direction::Up => Vec2::NEG_Y,
            Direction::Down => Vec2::Y,
        };
        let fraction = self.fraction(alpha);
        let eased = fraction * fraction * (3.0 - 2.0 * fraction);
        [way * eased, way * (eased - 1.0)]
    }
}
