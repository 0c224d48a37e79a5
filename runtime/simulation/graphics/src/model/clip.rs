//! Keyframes, and the pose that they give at a time.

use std::array::from_fn;

use caffeine_scene::unit;
use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::baked::raw;
use super::slerp::Slerp;
use super::{Model, Pose};

/// An animation of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// May be empty, and the same as another's.
    pub name: String,
    /// Tracks with the same times share one search for the key.
    pub timelines: Vec<Timeline>,
}

/// Tracks that have their keys at the same times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// Seconds, which never fall. Two that are equal make a jump.
    #[serde(with = "raw")]
    pub times: Vec<f32>,
    /// What has keys at those.
    pub tracks: Vec<Track>,
}

/// The keys of one property of one node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "their types tell")]
pub struct Track {
    pub node: u32,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Key after key. That of a spline is its way in, its value and its way out.
    #[serde(with = "raw")]
    pub values: Vec<f32>,
}

/// What a track changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    /// Three numbers.
    Position,
    /// A quaternion.
    Rotation,
    /// Three numbers.
    Scale,
    /// A number for each morph target of the node's mesh.
    Weights,
}

/// What lies between two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    /// The earlier.
    Step,
    /// A straight line, or the shortest turn.
    Linear,
    /// A Hermite spline.
    Spline,
}

impl Track {
    #[inline]
    fn turns_evenly(&self) -> bool {
        (self.property, self.interpolation) == (Property::Rotation, Interpolation::Linear)
    }
}

impl Clip {
    /// Puts first the tracks that [`Model::sample`] takes four at a time.
    pub(super) fn arrange(&mut self) {
        self.timelines.iter_mut().for_each(|timeline| timeline.tracks.sort_by_key(|track| !track.turns_evenly()));
    }

    /// The seconds up to its last key.
    pub fn duration(&self) -> f32 {
        self.timelines.iter().filter_map(|timeline| timeline.times.last().copied()).fold(0.0, f32::max)
    }

    pub(super) fn size(&self) -> usize {
        let track = |track: &Track| size_of_val(track) + size_of_val(&*track.values);
        let timeline =
            |it: &Timeline| size_of_val(it) + size_of_val(&*it.times) + it.tracks.iter().map(track).sum::<usize>();
        size_of_val(self) + 2 * self.name.len() + self.timelines.iter().map(timeline).sum::<usize>()
    }
}

/// A time among keys.
#[derive(Clone, Copy)]
struct Between {
    keys: [usize; 2],
    /// From 0 at the first to 1 at the second.
    share: f32,
    seconds: f32,
}

impl Between {
    /// Before the first key and after the last, that one holds.
    #[inline]
    fn find(times: &[f32], time: f32) -> Self {
        let next = times.partition_point(|&key| key <= time);
        let keys = [next.saturating_sub(1), next.min(times.len() - 1)];
        let seconds = times[keys[1]] - times[keys[0]];
        Self { keys, share: if seconds > 0.0 { (time - times[keys[0]]) / seconds } else { 0.0 }, seconds }
    }

    /// `read` gives the values of a track by their number.
    #[inline]
    fn mix(self, interpolation: Interpolation, read: impl Fn(usize) -> Vec4) -> Vec4 {
        let (Self { keys: [a, b], share: t, seconds }, u) = (self, 1.0 - self.share);
        match interpolation {
            Interpolation::Step => read(a),
            Interpolation::Linear => read(a) * u + read(b) * t,
            Interpolation::Spline => {
                let values = read(3 * a + 1) * (u * u * (1.0 + 2.0 * t)) + read(3 * b + 1) * (t * t * (1.0 + 2.0 * u));
                values + (read(3 * a + 2) * (t * u * u) - read(3 * b) * (t * t * u)) * seconds
            }
        }
    }
}

/// A clip at a time, and its share of a blend.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Its place in [`Model::clips`].
    pub clip: usize,
    /// Seconds.
    pub time: f32,
    /// Above zero. Those of a blend need not add up to 1.
    pub weight: f32,
}

impl Model {
    /// Replaces a pose with the weighted mean of clips. What a clip does not animate is at rest in it. `spare` is only
    /// a buffer.
    pub fn blend(&self, samples: &[Sample], pose: &mut Pose, spare: &mut Pose) {
        let take = |sample: &Sample, pose: &mut Pose| {
            pose.clone_from(&self.rest);
            self.sample(sample.clip, sample.time, pose);
        };
        let Some((first, others)) = samples.split_first() else { return pose.clone_from(&self.rest) };
        take(first, pose);
        let mut sum = first.weight;
        for sample in others {
            take(sample, spare);
            sum += sample.weight;
            pose.mix(spare, sample.weight / sum);
        }
    }

    /// Sets what a clip animates to its value at `time` seconds, in a pose of this model. Costs O(tracks).
    pub fn sample(&self, clip: usize, time: f32, pose: &mut Pose) {
        for Timeline { times, tracks } in &self.clips()[clip].timelines {
            let at = Between::find(times, time);
            let (turning, others) = tracks.split_at(tracks.partition_point(Track::turns_evenly));
            let slerp = Slerp::new(at.share);
            for tracks in turning.chunks(4) {
                // Spare lanes repeat the last track.
                let tracks: [&Track; 4] = from_fn(|lane| &tracks[lane.min(tracks.len() - 1)]);
                let keys = |key: usize| from_fn(|lane| Vec4::from_array(tracks[lane].values.as_chunks().0[key]));
                for (track, turn) in tracks.into_iter().zip(slerp.between(keys(at.keys[0]), keys(at.keys[1]))) {
                    pose.nodes[track.node as usize].rotation = turn;
                }
            }
            others.iter().for_each(|track| self.sample_track(track, at, pose));
        }
    }

    #[inline]
    fn sample_track(&self, track: &Track, at: Between, pose: &mut Pose) {
        let (&Track { property, interpolation, ref values, .. }, node) = (track, track.node as usize);
        let three = || at.mix(interpolation, |key| Vec3::from_slice(&values[3 * key..]).extend(0.0)).truncate();
        let four = |key: usize| Vec4::from_slice(&values[4 * key..]);
        match property {
            Property::Position => pose.nodes[node].position = three(),
            Property::Scale => pose.nodes[node].scale = three(),
            Property::Rotation => pose.nodes[node].rotation = unit(Quat::from_vec4(at.mix(interpolation, four))),
            Property::Weights => {
                let count = self.nodes()[node].weights.len();
                let weights = &mut pose.weights[self.first_weights[node]..][..count];
                for (target, weight) in weights.iter_mut().enumerate() {
                    *weight = at.mix(interpolation, |key| Vec4::splat(values[count * key + target])).x;
                }
            }
        }
    }
}
