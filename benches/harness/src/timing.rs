//! Sides that take turns on the same work.

use anyhow::Result;
use std::time::{Duration, Instant};

/// What one side took.
#[derive(Clone, Copy)]
pub struct Times {
    /// The figure that is published.
    pub median: f64,
    /// Other work on the same core only ever adds time, so this shows how much of the median is that.
    pub fastest: f64,
    /// What 99 in 100 stay within.
    pub p99: f64,
}

impl Times {
    /// From measurements in any unit, for a case that does its own timing. There is at least one.
    pub fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_unstable_by(f64::total_cmp);
        let p99 = samples[(samples.len() * 99).div_ceil(100) - 1];
        Self { median: samples[samples.len() / 2], fastest: samples[0], p99 }
    }

    /// A figure that is counted, or measured once.
    pub fn one(figure: f64) -> Self {
        Self { median: figure, fastest: figure, p99: figure }
    }

    /// From nanoseconds for each of `items` to milliseconds for all of them.
    pub fn in_ms(self, items: usize) -> Self {
        self.scaled(items as f64 / 1e6)
    }

    /// In another unit.
    pub fn scaled(self, factor: f64) -> Self {
        Self { median: self.median * factor, fastest: self.fastest * factor, p99: self.p99 * factor }
    }
}

/// How often each side of a [`race`] runs.
#[derive(Clone, Copy)]
pub struct Pace {
    /// How often each side has its turn.
    pub turns: usize,
    /// The runs at the start of a turn that are not timed: they find the caches full of the other side's data.
    pub warming: usize,
    /// The runs of a turn that are timed.
    pub timed: usize,
}

impl Pace {
    /// For work of a few milliseconds at most.
    pub const SHORT: Self = Self { turns: 100, warming: 1, timed: 9 };
    /// For work of some milliseconds that is to find the caches cold.
    pub const FEW: Self = Self { turns: 61, warming: 0, timed: 1 };
    /// For work that takes up to seconds, and fits no cache.
    pub const LONG: Self = Self { turns: 5, warming: 0, timed: 1 };

    fn run<const N: usize>(self, items: usize, mut side: impl FnMut(usize) -> Result<Duration>) -> Result<[Times; N]> {
        let mut times = [const { Vec::new() }; N];
        for _ in 0..self.turns {
            for (index, times) in times.iter_mut().enumerate() {
                (0..self.warming).try_for_each(|_| side(index).map(drop))?;
                for _ in 0..self.timed {
                    times.push(side(index)?.as_nanos() as f64 / items as f64);
                }
            }
        }
        Ok(times.map(Times::of))
    }
}

/// How long the work takes.
pub fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let began = Instant::now();
    work()?;
    Ok(began.elapsed())
}

/// Runs each side equally often, in turns, and returns its nanoseconds for each of `items`.
pub fn race<const N: usize>(
    pace: Pace,
    items: usize,
    sides: [&mut dyn FnMut() -> Result<()>; N],
) -> Result<[Times; N]> {
    pace.run(items, move |index| timed(&mut *sides[index]))
}

/// A [`race`] of sides that have to prepare or tidy up, and so say how long their work took.
pub fn race_self_timed<const N: usize>(
    pace: Pace,
    items: usize,
    sides: [&mut dyn FnMut() -> Result<Duration>; N],
) -> Result<[Times; N]> {
    pace.run(items, move |index| sides[index]())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;

    #[test]
    fn percentiles_are_by_rank() {
        let times = Times::of((1..=200).rev().map(f64::from).collect());
        assert_eq!((times.fastest, times.median, times.p99), (1.0, 101.0, 198.0));
        assert_eq!(Times::of(vec![7.0]).p99, 7.0);
    }

    #[test]
    fn sides_take_turns_and_warming_is_not_counted() {
        let order = RefCell::new(String::new());
        let side = |name, nanoseconds| {
            let mut order = order.borrow_mut();
            let is_warming = !order.ends_with(name);
            order.push(name);
            Ok(Duration::from_nanos(if is_warming { 1_000_000 } else { nanoseconds }))
        };
        let pace = Pace { turns: 2, warming: 1, timed: 1 };
        let times = race_self_timed(pace, 10, [&mut || side('a', 50), &mut || side('b', 200)]).unwrap();
        assert_eq!(times.map(|times| times.p99), [5.0, 20.0]);
        assert_eq!(*order.borrow(), "aabbaabb");
    }
}
