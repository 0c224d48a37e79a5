//! The time and the log lines that a guest has left.
//!
//! A mod has a store of each, which every tick tops up. So it may take long now and then, as a garbage collector does,
//! and cannot hold the game back for good. A game's own guest starts each call afresh.

use crate::referee::{self, Ruling};
use crate::settings::GuestSettings;
use crate::watchdog::{Clock, EPOCH};
use caffeine_package::ModLimits;
use cpu_time::ThreadTime;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use wasmtime::{Result, bail};

/// The ticks over which `log_lines` counts.
const LOG_TICKS: i64 = 60;
/// Reading a thread's processor time is a system call, which a stretch shorter than this is not worth.
const BRIEF: Duration = Duration::from_micros(500);
/// Windows counts a thread's processor time in steps of this size, each of which is longer than an epoch.
const PROCESSOR_STEP: Duration = if cfg!(windows) { Duration::from_micros(15_625) } else { Duration::ZERO };

/// All the instances of one guest share one, on any thread.
pub(crate) struct Meter {
    clock: Arc<Clock>,
    quotas: Option<ModLimits>,
    /// These four are in nanoseconds.
    most: i64,
    /// For a call of a replay.
    watchdog: i64,
    spent: AtomicI64,
    left: AtomicI64,
    /// A line costs `LOG_TICKS`.
    lines: AtomicI64,
    is_muted: AtomicBool,
    /// When it was last topped up, and whether it then had little.
    tick: AtomicU64,
    was_low: AtomicBool,
    has_run_out: AtomicBool,
    /// Whether a call has been stopped since [`take_overrun`](Self::take_overrun).
    has_overrun: AtomicBool,
}

impl Meter {
    pub(crate) fn new(clock: &Arc<Clock>, settings: &GuestSettings) -> Self {
        let quotas = settings.quotas().copied();
        let watchdog = (settings.limits.watchdog_seconds * 1e9) as i64;
        let most = quotas.map_or(watchdog, |quotas| nanoseconds(quotas.time_ms));
        Self { watchdog: watchdog.max(most), ..Self::within(clock, quotas, most) }
    }

    fn within(clock: &Arc<Clock>, quotas: Option<ModLimits>, most: i64) -> Self {
        Self {
            lines: quotas.map_or(0, |quotas| i64::from(quotas.log_lines) * LOG_TICKS).into(),
            tick: clock.ticks().into(),
            clock: clock.clone(),
            quotas,
            most,
            watchdog: most,
            has_overrun: false.into(),
            spent: 0.into(),
            left: most.into(),
            is_muted: false.into(),
            was_low: false.into(),
            has_run_out: false.into(),
        }
    }

    /// Called before each call, while no instance runs.
    pub(crate) fn top_up(&self) {
        let Some(quotas) = &self.quotas else { return self.left.store(self.most, Relaxed) };
        self.fill_for_ticks(quotas);
        if matches!(referee::ruling(), Some(Ruling::Repeat | Ruling::RepeatQuietly)) {
            self.left.store(self.watchdog, Relaxed);
        }
    }

    /// Gives a call all the time of one tick, and charges nothing for it.
    pub(crate) fn aside<R>(&self, call: impl FnOnce() -> R) -> R {
        self.top_up();
        let left = self.left.swap(self.most, Relaxed);
        let result = call();
        self.left.store(left, Relaxed);
        result
    }

    pub(crate) fn take_overrun(&self) -> bool {
        self.has_overrun.swap(false, Relaxed)
    }

    /// As after a call that was stopped for its time.
    pub(crate) fn run_out(&self) {
        self.has_run_out.store(self.quotas.is_some(), Relaxed);
    }

    fn fill_for_ticks(&self, quotas: &ModLimits) {
        let (now, before) = (self.clock.ticks(), self.tick.load(Relaxed));
        if now == before {
            return;
        }
        self.tick.store(now, Relaxed);
        let fill = |store: &AtomicI64, each: i64, most: i64| {
            let filled = store.load(Relaxed).saturating_add(each.saturating_mul((now - before) as i64)).min(most);
            store.store(filled, Relaxed);
            filled < most / 2
        };
        self.was_low.store(fill(&self.left, nanoseconds(quotas.average_ms), self.most), Relaxed);
        let lines = i64::from(quotas.log_lines);
        if !fill(&self.lines, lines, lines * LOG_TICKS) {
            self.is_muted.store(false, Relaxed);
        }
    }

    /// Whether a mod has been stopped for its time, and has not been given more since.
    pub(crate) fn has_run_out(&self) -> bool {
        self.has_run_out.load(Relaxed)
    }

    /// This one has not been topped up yet.
    pub(crate) fn take_over(&self, old: &Self) {
        old.top_up();
        let most_lines = self.quotas.map_or(0, |quotas| i64::from(quotas.log_lines) * LOG_TICKS);
        self.left.fetch_add(old.left.load(Relaxed) - self.most, Relaxed);
        self.lines.fetch_add(old.lines.load(Relaxed) - most_lines, Relaxed);
        self.tick.store(old.tick.load(Relaxed), Relaxed);
        self.was_low.store(old.was_low.load(Relaxed), Relaxed);
        self.is_muted.store(old.is_muted.load(Relaxed), Relaxed);
    }

    pub(crate) fn renew(&self) {
        self.left.store(self.most, Relaxed);
        self.was_low.store(false, Relaxed);
        self.has_run_out.store(false, Relaxed);
    }

    /// Takes so many lines of the log if it has them. The error tells whether this is the first refusal in a while.
    pub(crate) fn take_lines(&self, count: usize) -> Result<(), bool> {
        let cost = count as i64 * LOG_TICKS;
        if self.quotas.is_none()
            || self.lines.fetch_update(Relaxed, Relaxed, |left| (left >= cost).then_some(left - cost)).is_ok()
        {
            return Ok(());
        }
        Err(!self.is_muted.swap(true, Relaxed))
    }

    /// Charges a mod for work that the engine does on its behalf and cannot stop. Its next call feels that.
    pub(crate) fn charge_for<R>(&self, work: impl FnOnce() -> R) -> R {
        let Some(mut stopwatch) = self.quotas.as_ref().map(|_| Stopwatch::start(self)) else { return work() };
        let result = work();
        self.spend(stopwatch.lap(&self.clock));
        result
    }

    /// The same for each item, until a mod has no time left.
    pub(crate) fn charge_while_it_lasts<T>(&self, items: impl Iterator<Item = T>, mut work: impl FnMut(T)) {
        for item in items.take_while(|_| self.quotas.is_none() || self.left.load(Relaxed) > 0) {
            self.charge_for(|| work(item));
        }
    }

    /// All the time that it has been charged.
    pub(crate) fn spent(&self) -> Duration {
        Duration::from_nanos(self.spent.load(Relaxed) as u64)
    }

    /// Returns what was left before.
    fn spend(&self, nanoseconds: i64) -> i64 {
        self.spent.fetch_add(nanoseconds, Relaxed);
        self.left.fetch_sub(nanoseconds, Relaxed)
    }

    fn charge(&self, spent: i64) -> Result<()> {
        if self.spend(spent) >= spent {
            return Ok(());
        }
        self.has_overrun.store(true, Relaxed);
        self.run_out();
        let Some(ModLimits { time_ms, average_ms, .. }) = self.quotas else {
            let limit = Duration::from_nanos(self.most as u64);
            bail!("it ran for more than {limit:?}: look for an endless loop, or raise `watchdog_seconds`");
        };
        match self.was_low.load(Relaxed) {
            true => bail!("it ran for more than {average_ms} ms a tick, for too long{}", ModLimits::cure("average_ms")),
            false => bail!("it ran for more than {time_ms} ms in one tick{}", ModLimits::cure("time_ms")),
        }
    }
}

fn nanoseconds(milliseconds: u32) -> i64 {
    i64::from(milliseconds) * 1_000_000
}

/// Times one thread's stay in a guest, imports included.
///
/// It takes the least of three clocks. The thread's processor time leaves out a busy machine's other work, and the
/// watchdog's epochs leave out a suspended machine or a paused virtual one.
pub(crate) struct Stopwatch {
    wall: Instant,
    epoch: u64,
    /// From up to `BRIEF` before `wall`.
    processor: Duration,
}

thread_local!(static LAST_READING: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) });
// The part of a step that the lap in which it came was too short for. The next laps are charged from it.
thread_local!(static CARRIED: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// The thread's processor time as it was at most `BRIEF` ago.
fn processor_time(now: Instant) -> Duration {
    let recent = LAST_READING.get().filter(|&(when, _)| now.duration_since(when) < BRIEF);
    let reading = recent.unwrap_or_else(|| (now, ThreadTime::now().as_duration()));
    LAST_READING.set(Some(reading));
    reading.1
}

impl Stopwatch {
    pub(crate) fn start(meter: &Meter) -> Self {
        let wall = Instant::now();
        Self { wall, epoch: meter.clock.epoch(), processor: processor_time(wall) }
    }

    /// Charges the time since the last lap, and fails if the guest has no more.
    pub(crate) fn check(&mut self, meter: &Meter) -> Result<()> {
        meter.charge(self.lap(&meter.clock))
    }

    /// The same if an epoch has passed. Code without a loop or a call of its own meets no check of wasmtime's, and may
    /// still call any number of imports.
    #[inline]
    pub(crate) fn check_if_due(&mut self, meter: &Meter) -> Result<()> {
        if meter.clock.epoch() == self.epoch { Ok(()) } else { self.check(meter) }
    }

    fn lap(&mut self, clock: &Clock) -> i64 {
        let wall = Instant::now();
        let now = Self { wall, epoch: clock.epoch(), processor: processor_time(wall) };
        let (spent, carried) = now.since(self, CARRIED.get());
        CARRIED.set(carried.min(PROCESSOR_STEP));
        *self = now;
        spent.as_nanos() as i64
    }

    /// The time to charge, and the processor time that is left over.
    fn since(&self, earlier: &Self, carried: Duration) -> (Duration, Duration) {
        let by_epochs = EPOCH.saturating_mul((self.epoch - earlier.epoch + 1).try_into().unwrap_or(u32::MAX));
        let by_wall = self.wall.duration_since(earlier.wall);
        if by_wall < BRIEF {
            return (by_wall, carried);
        }
        let by_processor = self.processor.saturating_sub(earlier.processor) + carried;
        let spent = by_wall.min(by_processor).min(by_epochs);
        (spent, by_processor - spent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_for_a_mod_ends_with_its_time() {
        let quotas = ModLimits { time_ms: 3_600_000, ..ModLimits::default() };
        let meter = Meter::within(&Arc::default(), Some(quotas), nanoseconds(quotas.time_ms));
        let mut done = 0;
        meter.charge_while_it_lasts(0..10, |_| {
            meter.spend(nanoseconds(1_000_000));
            done += 1;
        });
        assert_eq!(done, 4);
    }

    #[test]
    fn a_stall_or_a_suspension_is_not_held_against_a_guest() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let at = |wall, processor, epoch| Stopwatch { wall: start + ms(wall), processor: ms(processor), epoch };
        let spent = |later: Stopwatch| later.since(&at(0, 0, 0), Duration::ZERO).0;
        assert_eq!(spent(at(300, 300, 60)), ms(300), "a long bulk operation");
        assert_eq!(spent(at(9000, 2, 1800)), ms(2), "other work had the core");
        assert_eq!(spent(at(9000, 9000, 1)), 2 * EPOCH, "a virtual machine stood still");
    }

    #[test]
    fn processor_time_that_comes_in_coarse_steps_is_charged_in_full() {
        let (start, step) = (Instant::now(), 3 * EPOCH);
        let at = |epoch: u32| Stopwatch {
            wall: start + epoch * EPOCH,
            processor: epoch.div_ceil(3) * step,
            epoch: epoch.into(),
        };
        let (mut total, mut carried) = (Duration::ZERO, Duration::ZERO);
        for epoch in 0..30 {
            let (spent, left) = at(epoch + 1).since(&at(epoch), carried);
            (total, carried) = (total + spent, left.min(step));
        }
        assert_eq!(total, 30 * EPOCH);
    }
}
