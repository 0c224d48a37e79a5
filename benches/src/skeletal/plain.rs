//! Skinning matrices as a textbook has them: a binary search for each track, `slerp`, and products of `glam`'s matrices.
//!
//! It keeps its buffers, and takes `Affine3A`, which is quicker than `Mat4`.

use anyhow::{Result, bail, ensure};
use caffeine_graphics::model::{Interpolation, Model, Property, Skin};
use glam::{Affine3A, Quat, Vec3, Vec3A};

#[derive(Clone, Copy)]
struct Joint {
    rotation: Quat,
    position: Vec3A,
    scale: Vec3A,
}

enum Keys {
    Position(Vec<Vec3A>),
    Rotation(Vec<Quat>),
    Scale(Vec<Vec3A>),
}

struct Track {
    node: usize,
    times: Vec<f32>,
    keys: Keys,
}

pub(super) struct Plain {
    parents: Vec<Option<u32>>,
    rest: Vec<Joint>,
    clips: [Vec<Track>; 2],
    skin: Skin,
    poses: [Vec<Joint>; 2],
    placed: Vec<Affine3A>,
}

fn tracks(model: &Model, clip: usize) -> Result<Vec<Track>> {
    let mut tracks = Vec::new();
    for timeline in &model.clips()[clip].timelines {
        for track in &timeline.tracks {
            ensure!(track.interpolation == Interpolation::Linear, "the plain version knows only linear tracks");
            let vectors = || track.values.chunks(3).map(Vec3A::from_slice).collect();
            let keys = match track.property {
                Property::Position => Keys::Position(vectors()),
                Property::Rotation => Keys::Rotation(track.values.chunks(4).map(Quat::from_slice).collect()),
                Property::Scale => Keys::Scale(vectors()),
                Property::Weights => bail!("the plain version knows no morph targets"),
            };
            tracks.push(Track { node: track.node as usize, times: timeline.times.clone(), keys });
        }
    }
    Ok(tracks)
}

impl Plain {
    pub(super) fn new(model: &Model, [first, second]: [usize; 2]) -> Result<Self> {
        let rest = model.rest().nodes.iter();
        let rest = rest.map(|it| Joint { rotation: it.rotation, position: it.position.into(), scale: it.scale.into() });
        Ok(Self {
            parents: model.nodes().iter().map(|node| node.parent).collect(),
            rest: rest.collect(),
            clips: [tracks(model, first)?, tracks(model, second)?],
            skin: model.skins()[0].clone(),
            poses: Default::default(),
            placed: vec![Affine3A::IDENTITY; model.nodes().len()],
        })
    }

    /// `share` is that of the second clip.
    pub(super) fn skin(&mut self, times: [f32; 2], share: f32, matrices: &mut [Affine3A]) {
        for ((pose, tracks), time) in self.poses.iter_mut().zip(&self.clips).zip(times) {
            pose.clone_from(&self.rest);
            tracks.iter().for_each(|track| track.sample(time, &mut pose[track.node]));
        }
        for (index, ((a, b), parent)) in self.poses[0].iter().zip(&self.poses[1]).zip(&self.parents).enumerate() {
            let local = Affine3A::from_scale_rotation_translation(
                Vec3::from(a.scale.lerp(b.scale, share)),
                a.rotation.slerp(b.rotation, share),
                Vec3::from(a.position.lerp(b.position, share)),
            );
            self.placed[index] = parent.map_or(local, |parent| self.placed[parent as usize] * local);
        }
        for ((matrix, &joint), inverse_bind) in matrices.iter_mut().zip(&self.skin.joints).zip(&self.skin.inverse_binds)
        {
            *matrix = self.placed[joint as usize] * *inverse_bind;
        }
    }
}

impl Track {
    #[inline]
    fn sample(&self, time: f32, joint: &mut Joint) {
        let next = self.times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let share = if from == to { 0.0 } else { (time - self.times[from]) / (self.times[to] - self.times[from]) };
        match &self.keys {
            Keys::Position(keys) => joint.position = keys[from].lerp(keys[to], share),
            Keys::Rotation(keys) => joint.rotation = keys[from].slerp(keys[to], share),
            Keys::Scale(keys) => joint.scale = keys[from].lerp(keys[to], share),
        }
    }
}
