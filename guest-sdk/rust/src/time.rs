//! Simulation time, and timers.

use crate::runtime::CallId;
use crate::{Record, Time, resource};
use std::cell::Cell;

/// The [`Time`] of this tick.
pub fn time() -> Time {
    thread_local!(static KNOWN: Cell<Option<(CallId, Time)>> = const { Cell::new(None) });
    let call = CallId::current();
    let (_, time) = KNOWN.get().filter(|&(of, _)| of == call).unwrap_or_else(|| (call, resource()));
    KNOWN.set(Some((call, time)));
    time
}

/// Counts simulation time. It can be a field of a component, a resource or private state.
#[crate::state]
#[derive(Record, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Timer {
    /// Seconds from the start to the end.
    pub duration: f64,
    /// Seconds since the start, or since it last fired.
    pub elapsed: f64,
    /// Whether it starts again by itself.
    pub repeating: bool,
    /// Whether it is counting. The default timer is not.
    pub running: bool,
}

/// Far less than a tick, and far more than the rounding of a sum of ticks or of `0.1_f32`.
const SLACK: f64 = 1e-5;

impl Timer {
    /// Fires once.
    pub const fn once(seconds: f32) -> Self {
        Self { duration: seconds as f64, elapsed: 0.0, repeating: false, running: true }
    }

    /// Fires again and again, without drifting, and at most once a tick.
    pub const fn repeating(seconds: f32) -> Self {
        Self { repeating: true, ..Self::once(seconds) }
    }

    /// Counts one tick, and tells whether the timer fired. Call it once in each. It follows the time scale.
    pub fn tick(&mut self) -> bool {
        let time = time();
        self.advance(f64::from(time.scale) / f64::from(time.tick_rate))
    }

    /// Counts some seconds, and tells whether the timer fired.
    pub fn advance(&mut self, seconds: f64) -> bool {
        if !self.running {
            return false;
        }
        self.elapsed += seconds;
        let late = self.elapsed - self.duration;
        if late < -SLACK {
            return false;
        }
        self.running = self.repeating;
        self.elapsed = match self.repeating {
            true if late > SLACK => late.min(self.duration),
            true => 0.0,
            false => self.duration,
        };
        true
    }

    /// Counts from the start again.
    pub fn restart(&mut self) {
        (self.elapsed, self.running) = (0.0, true);
    }

    /// How far it has come, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        if self.duration > 0.0 { (self.elapsed / self.duration).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fires(mut timer: Timer, ticks: u32) -> Vec<u32> {
        (1..=ticks).filter(|_| timer.advance(1.0 / 60.0)).collect()
    }

    #[test]
    fn timers_fire_on_the_tick_and_do_not_drift_in_an_hour() {
        assert_eq!(fires(Timer::once(1.0), 200), [60]);
        assert_eq!(fires(Timer::default(), 200), [0; 0]);
        assert!(fires(Timer::repeating(0.1), 216_000).into_iter().eq((6..=216_000).step_by(6)));
        assert_eq!(fires(Timer::repeating(0.025), 216_000).len(), 144_000);
        assert_eq!(fires(Timer::repeating(0.0), 3), [1, 2, 3]);
    }
}
