//! Turns the time that frames take into fixed ticks. It reads no clock itself.

use std::time::Duration;

const NANOS: u128 = 1_000_000_000;

/// Where a loop is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoopState {
    /// Not started.
    Init,
    /// Ticking and drawing.
    Running,
    /// Drawing, but not ticking.
    Paused,
    /// Over, for good.
    Shutdown,
}

/// How a loop keeps time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoopConfig {
    /// Ticks in a second.
    pub tick_rate: u32,
    /// A longer frame counts as this long, so that a slow machine runs slowly instead of falling ever further behind.
    pub max_frame_time: Duration,
    /// Frames in a second at most, or 0 for no cap.
    pub frame_cap: u32,
    /// Whether to draw between the last two ticks.
    pub interpolation: bool,
}

impl Default for LoopConfig {
    fn default() -> Self {
        Self { tick_rate: 60, max_frame_time: Duration::from_millis(250), frame_cap: 0, interpolation: true }
    }
}

/// A fixed-step loop.
#[derive(Clone, Debug)]
pub struct GameLoop {
    config: LoopConfig,
    state: LoopState,
    /// Billionths of a tick. In whole numbers no error builds up, as it would with 1/60 as a float.
    owed: u128,
    ticks: u64,
    frames: u64,
    /// How far the frames are behind the cap's schedule.
    lag: Duration,
}

impl GameLoop {
    /// A loop in [`LoopState::Init`].
    pub fn new(mut config: LoopConfig) -> Self {
        config.tick_rate = config.tick_rate.max(1);
        Self { config, state: LoopState::Init, owed: 0, ticks: 0, frames: 0, lag: Duration::ZERO }
    }

    /// Starts running.
    pub fn start(&mut self) {
        self.change(LoopState::Init, LoopState::Running);
    }

    /// Stops ticking. Time that passes while paused is not made up.
    pub fn pause(&mut self) {
        self.change(LoopState::Running, LoopState::Paused);
    }

    /// Ticks again.
    pub fn resume(&mut self) {
        self.change(LoopState::Paused, LoopState::Running);
    }

    /// Ends the loop.
    pub fn shutdown(&mut self) {
        self.state = LoopState::Shutdown;
    }

    fn change(&mut self, from: LoopState, to: LoopState) {
        if self.state == from {
            self.state = to;
        }
    }

    /// Begins a frame, `elapsed` after the one before, and returns how many ticks to run in it.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.advance_slowed(elapsed, 1)
    }

    /// The same where ticks take `slowness` times as long, and frames no longer.
    pub(crate) fn advance_slowed(&mut self, elapsed: Duration, slowness: u32) -> u32 {
        self.frames += u64::from(matches!(self.state, LoopState::Running | LoopState::Paused));
        if self.state != LoopState::Running {
            return 0;
        }
        self.owed +=
            (elapsed.min(self.config.max_frame_time) / slowness).as_nanos() * u128::from(self.config.tick_rate);
        let due = u32::try_from(self.owed / NANOS).unwrap_or(u32::MAX);
        self.owed %= NANOS;
        self.ticks += u64::from(due);
        if let Some(period) = self.frame_period() {
            self.lag = (self.lag + elapsed).saturating_sub(period).min(period);
        }
        due
    }

    /// How long to sleep after a frame whose work took `worked`, to keep to the frame cap. It makes up for sleeps
    /// that overshoot.
    pub fn rest(&self, worked: Duration) -> Duration {
        self.frame_period().map_or(Duration::ZERO, |period| period.saturating_sub(worked + self.lag))
    }

    fn frame_period(&self) -> Option<Duration> {
        Duration::from_secs(1).checked_div(self.config.frame_cap)
    }

    /// The state.
    pub fn state(&self) -> LoopState {
        self.state
    }

    /// Where to draw between the last two ticks, from 0 to 1. Without interpolation it is 1.
    pub fn alpha(&self) -> f32 {
        if self.config.interpolation { (self.owed as f64 / NANOS as f64) as f32 } else { 1.0 }
    }

    /// Ticks so far.
    pub fn tick_count(&self) -> u64 {
        self.ticks
    }

    /// Frames so far, paused ones too.
    pub fn frame_count(&self) -> u64 {
        self.frames
    }

    /// Simulation time.
    pub fn elapsed(&self) -> Duration {
        Duration::from_secs(self.ticks) / self.config.tick_rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    fn running(config: LoopConfig) -> GameLoop {
        let mut game_loop = GameLoop::new(config);
        game_loop.start();
        game_loop
    }

    #[test]
    fn an_hour_of_any_frames_is_216_000_ticks() {
        for longest in [2_000_000, 16_666_667, 250_000_000] {
            let (mut game_loop, mut random) = (running(LoopConfig::default()), fastrand::Rng::with_seed(longest));
            let (mut left, mut ticks) = (HOUR, 0);
            while !left.is_zero() {
                let frame = Duration::from_nanos(random.u64(..=longest)).min(left);
                left -= frame;
                ticks += game_loop.advance(frame);
            }
            assert_eq!((ticks, game_loop.elapsed(), game_loop.alpha()), (216_000, HOUR, 0.0));
        }
        assert_eq!(caffeine_ecs::Time::at(216_000, 60).elapsed, 3600.0);
    }

    #[test]
    fn a_long_frame_is_clamped() {
        assert_eq!(running(LoopConfig::default()).advance(HOUR), 15);
    }

    #[test]
    fn alpha_is_the_part_of_a_tick_that_is_left_over() {
        for (interpolation, alpha) in [(true, 0.5), (false, 1.0)] {
            let mut game_loop = running(LoopConfig { interpolation, ..LoopConfig::default() });
            assert_eq!((game_loop.advance(Duration::from_millis(25)), game_loop.alpha()), (1, alpha));
        }
    }

    #[test]
    fn only_a_running_loop_ticks() {
        let mut game_loop = GameLoop::new(LoopConfig::default());
        let mut after = |change: fn(&mut GameLoop)| {
            change(&mut game_loop);
            (game_loop.state(), game_loop.advance(Duration::from_millis(100)))
        };
        assert_eq!(after(GameLoop::resume), (LoopState::Init, 0));
        assert_eq!(after(GameLoop::start), (LoopState::Running, 6));
        assert_eq!(after(GameLoop::pause), (LoopState::Paused, 0));
        assert_eq!(after(GameLoop::resume), (LoopState::Running, 6));
        assert_eq!(after(GameLoop::shutdown), (LoopState::Shutdown, 0));
        assert_eq!(after(GameLoop::start), (LoopState::Shutdown, 0));
        assert_eq!((game_loop.tick_count(), game_loop.frame_count()), (12, 3));
    }

    #[test]
    fn the_cap_holds_though_sleeps_overshoot() {
        let mut game_loop = running(LoopConfig { frame_cap: 50, ..LoopConfig::default() });
        let (worked, overshoot) = (Duration::from_millis(3), Duration::from_millis(1));
        let mut total = Duration::ZERO;
        for _ in 0..500 {
            let frame = worked + game_loop.rest(worked) + overshoot;
            game_loop.advance(frame);
            total += frame;
        }
        assert_eq!(total, Duration::from_secs(10) + overshoot);
        assert_eq!(running(LoopConfig::default()).rest(worked), Duration::ZERO);
    }
}
