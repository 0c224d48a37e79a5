//! Which frame of a clip shows when.
//!
//! A clip is unrolled into *steps*, one for each time that a frame shows, which run on without end in both directions.
//! Time is a whole number of flicks, so that it neither drifts nor falls a hair short of a frame's start.

use caffeine_schema::Enum;
use serde::Deserialize;

use crate::Label;

/// In a second. All the usual tick rates and frame rates divide it, and so do milliseconds.
pub(crate) const FLICKS: f64 = 705_600_000.0;
/// 18 days. Up to here, flicks come back from an `f64` of seconds unchanged.
const MAX_TIME: i64 = 1 << 50;
/// An hour.
const MAX_SPAN: i64 = 3600 * FLICKS as i64;

/// NaN is 0.
pub(crate) fn time_of(seconds: f64) -> i64 {
    ((seconds * FLICKS).round() as i64).clamp(-MAX_TIME, MAX_TIME)
}

/// The same for a frame or for what a tick adds, which is at most an hour.
pub(crate) fn span_of(seconds: f64) -> i64 {
    time_of(seconds).clamp(-MAX_SPAN, MAX_SPAN)
}

/// What happens at the end of a clip.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
#[non_exhaustive]
pub enum Playback {
    /// What the sheet says, which for most clips is to loop.
    #[default]
    Default,
    /// It starts again.
    Loop,
    /// It stops on its last frame. A clip that goes to and fro does so once.
    Once,
    /// It goes to and fro.
    PingPong,
}

/// How a clip runs through its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Whether every other pass goes backwards. The frame where it turns shows once.
    pub ping_pong: bool,
    /// How often it runs from one end to the other. 0 is for ever.
    pub passes: u16,
}

impl Style {
    /// As `playback` changes it.
    #[must_use]
    pub fn with(self, playback: Playback) -> Self {
        match playback {
            Playback::Default => self,
            Playback::Loop => Self { passes: 0, ..self },
            Playback::Once => Self { passes: 1 + u16::from(self.ping_pong), ..self },
            Playback::PingPong => Self { ping_pong: true, passes: 0 },
        }
    }
}

/// An event on a frame of a clip.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// From the clip's first, which is 0.
    pub frame: u32,
    /// What the event is called.
    pub name: Label,
}

/// How long frames show. Each does for at least a flick.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace<'a> {
    Even(i64),
    /// When each starts, from any origin, and when the last ends.
    Listed(&'a [i64]),
    /// The same, from the last frame to the first.
    Mirrored(&'a [i64]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeline<'a> {
    frames: i64,
    pace: Pace<'a>,
    /// The steps and the time after which it repeats.
    period: i64,
    cycle: i64,
    /// The steps and the time of one that ends.
    end: Option<(i64, i64)>,
}

impl<'a> Timeline<'a> {
    /// It takes at least one frame.
    pub(crate) fn new(frames: usize, pace: Pace<'a>, style: Style) -> Self {
        let (frames, passes) = (frames as i64, i64::from(style.passes));
        let turns = style.ping_pong && frames > 1;
        let (period, steps) =
            if turns { (2 * frames - 2, 1 + passes * (frames - 1)) } else { (frames, passes * frames) };
        let mut line = Self { frames, pace, period, cycle: 0, end: None };
        line.cycle = line.start_in_cycle(period);
        if passes > 0 {
            let length =
                (steps / period).saturating_mul(line.cycle).saturating_add(line.start_in_cycle(steps % period));
            line.end = Some((steps, length.min(MAX_TIME)));
        }
        line
    }

    /// Of all of it, or of one loop.
    pub(crate) fn length(&self) -> i64 {
        self.end.map_or(self.cycle, |(_, length)| length)
    }

    pub(crate) fn loops(&self) -> bool {
        self.end.is_none()
    }

    /// Where playing backwards begins.
    pub(crate) fn last_moment(&self) -> i64 {
        self.end.map_or(0, |(_, length)| length) - 1
    }

    /// A time to keep: on the clip if that ends, and not too large.
    pub(crate) fn confine(&self, time: i64) -> i64 {
        match self.end {
            Some((_, length)) => time.clamp(0, length),
            None if time.abs() > MAX_TIME => time % self.cycle,
            None => time,
        }
    }

    pub(crate) fn step_at(&self, time: i64) -> i64 {
        let step = if let Pace::Even(each) = self.pace {
            time.div_euclid(each)
        } else {
            let (within, mut low, mut high) = (time.rem_euclid(self.cycle), 0, self.period);
            while high - low > 1 {
                let middle = (low + high) / 2;
                (low, high) = if self.start_in_cycle(middle) <= within { (middle, high) } else { (low, middle) };
            }
            time.div_euclid(self.cycle) * self.period + low
        };
        self.end.map_or(step, |(steps, _)| step.clamp(0, steps - 1))
    }

    pub(crate) fn frame_of(&self, step: i64) -> u32 {
        let within = step.rem_euclid(self.period);
        (if within < self.frames { within } else { self.period - within }) as u32
    }

    /// Gives `visit` the marks of the steps after `from`, up to and including `to`, in order and for as long as it
    /// returns true. Both lists are sorted by frame, and come with the number that the clip's first frame has in them.
    /// The cost follows the marks visited, and not the steps.
    pub(crate) fn visit_marks(
        &self,
        from: i64,
        to: i64,
        marks: [(&[Mark], i64); 2],
        mut visit: impl FnMut(&Mark) -> bool,
    ) {
        let before = |marks: &[Mark], frame: i64| marks.partition_point(|mark| i64::from(mark.frame) < frame);
        let marks = marks.map(|(marks, base)| (&marks[before(marks, base)..before(marks, base + self.frames)], base));
        let (mut step, way) = (from, (to - from).signum());
        while step != to && marks.iter().any(|(marks, _)| !marks.is_empty()) {
            step += way;
            let frame = i64::from(self.frame_of(step));
            let slope = i64::from(self.frame_of(step + way)) - frame;
            // The steps up to the next mark or the clip's edge, where the direction may change.
            let mut gap = match slope {
                1 => self.frames - 1 - frame,
                -1 => frame,
                _ => 1,
            };
            for (marks, base) in marks {
                let (first, after) = (before(marks, base + frame), before(marks, base + frame + 1));
                if !marks[first..after].iter().all(|mark| visit(&Mark { frame: frame as u32, ..*mark })) {
                    return;
                }
                let next = if slope > 0 { marks.get(after) } else { marks[..first].last() };
                gap = next.map_or(gap, |mark| gap.min((i64::from(mark.frame) - base - frame).abs()));
            }
            step += way * (gap - 1).min((to - step).abs());
        }
    }

    fn start_in_cycle(&self, step: i64) -> i64 {
        let frames = self.frames;
        let start = |frame: i64| match self.pace {
            Pace::Even(each) => frame * each,
            Pace::Listed(starts) => starts[frame as usize] - starts[0],
            Pace::Mirrored(starts) => starts[frames as usize] - starts[(frames - frame) as usize],
        };
        if step <= frames { start(step) } else { start(frames) + start(frames - 1) - start(self.period - step + 1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_and_marks_agree_with_a_list_of_every_moment() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..3000 {
            let (count, even) = (random.usize(1..7), random.bool().then(|| random.i64(1..4)));
            let mut spans: Vec<_> = (0..count).map(|_| even.unwrap_or_else(|| random.i64(1..5))).collect();
            let starts: Vec<_> = (0..=count).map(|frame| 9 + spans[..frame].iter().sum::<i64>()).collect();
            let pace = match even {
                Some(each) => Pace::Even(each),
                None if random.bool() => Pace::Listed(&starts),
                None => {
                    spans.reverse();
                    Pace::Mirrored(&starts)
                }
            };
            let style = Style { ping_pong: random.bool(), passes: random.u16(..4) };
            let line = Timeline::new(count, pace, style);

            let mut shown = Vec::new();
            for pass in 0..if style.passes == 0 { 12 } else { style.passes } {
                match (style.ping_pong && count > 1 && pass > 0, pass % 2) {
                    (false, _) => shown.extend(0..count),
                    (true, 0) => shown.extend(1..count),
                    (true, _) => shown.extend((0..count - 1).rev()),
                }
            }
            let moments: Vec<_> = (0..shown.len()).flat_map(|step| vec![step; spans[shown[step]] as usize]).collect();
            assert!(line.loops() || line.length() == moments.len() as i64);
            // A loop is the same before time 0.
            let shift = if line.loops() { random.i64(0..4) * line.length() } else { 0 };
            let step_at = |time: usize| line.step_at(time as i64 - shift);
            assert!((0..moments.len()).all(|time| line.frame_of(step_at(time)) as usize == shown[moments[time]]));

            let marks = ["a", "b"].map(|name| {
                let mut marks: Vec<_> =
                    (0..random.u8(..3)).map(|_| Mark { frame: random.u32(..8), name: name.into() }).collect();
                marks.sort_by_key(|mark| mark.frame);
                marks
            });
            let (from, to) = (random.usize(..moments.len()), random.usize(..moments.len()));
            let (first, last) = (moments[from], moments[to]);
            let passed: Vec<_> =
                if first <= last { (first + 1..=last).collect() } else { (last..first).rev().collect() };
            let on = |step: usize| {
                marks.concat().into_iter().filter({
                    let frame = shown[step];
                    move |mark| mark.frame as usize == frame
                })
            };
            let mut found = Vec::new();
            line.visit_marks(step_at(from), step_at(to), [(&marks[0], 0), (&marks[1], 0)], |mark| {
                found.push(*mark);
                true
            });
            assert_eq!(found, passed.into_iter().flat_map(on).collect::<Vec<_>>(), "{line:?}");
        }
    }

    #[test]
    fn marks_that_are_never_reached_cost_nothing() {
        let line = Timeline::new(3, Pace::Even(1), Style::default());
        line.visit_marks(0, MAX_TIME, [(&[Mark { frame: 3, name: "a".into() }], 0), (&[], 0)], |_| unreachable!());
        assert_eq!(time_of((MAX_TIME - 1) as f64 / FLICKS), MAX_TIME - 1);
    }
}
