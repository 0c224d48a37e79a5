//! How long ticks take, in memory that does not grow with their number.

use crate::report::TickTimes;
use std::time::Duration;

/// A percentile is within about 1% of the truth.
const BUCKETS_PER_DOUBLING: f64 = 64.0;
/// Up to 2^40 ns, which is 18 minutes.
const BUCKETS: usize = 40 * BUCKETS_PER_DOUBLING as usize;

pub(crate) struct Timings {
    counts: Vec<u64>,
    longest: Duration,
}

impl Default for Timings {
    fn default() -> Self {
        Self { counts: vec![0; BUCKETS], longest: Duration::ZERO }
    }
}

impl Timings {
    pub(crate) fn record(&mut self, time: Duration) {
        self.counts[(((time.as_nanos() as f64).log2() * BUCKETS_PER_DOUBLING) as usize).min(BUCKETS - 1)] += 1;
        self.longest = self.longest.max(time);
    }

    pub(crate) fn summary(&self) -> TickTimes {
        let max = self.longest.as_nanos() as f64 / 1e6;
        let percentile = |share: f64| {
            let (rank, mut seen) = ((self.counts.iter().sum::<u64>() as f64 * share).ceil() as u64, 0);
            let bucket = self.counts.iter().position(|count| {
                seen += count;
                seen >= rank
            });
            (((bucket.unwrap_or(0) as f64 + 0.5) / BUCKETS_PER_DOUBLING).exp2().round() / 1e6).min(max)
        };
        TickTimes { p50: percentile(0.5), p99: percentile(0.99), max }
    }
}

#[cfg(test)]
#[test]
fn percentiles_are_within_one_percent() {
    let mut timings = Timings::default();
    assert_eq!(timings.summary(), TickTimes { p50: 0.0, p99: 0.0, max: 0.0 });
    (1..=1000).for_each(|step| timings.record(Duration::from_micros(step * 10)));
    let TickTimes { p50, p99, max } = timings.summary();
    assert!((p50 / 5.0 - 1.0).abs() < 0.01 && (p99 / 9.9 - 1.0).abs() < 0.01 && max == 10.0, "{p50} {p99} {max}");
}
