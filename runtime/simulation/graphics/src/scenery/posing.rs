//! The work for each copy, on the job pool: its pose between two ticks, the bounds of its parts, and who sees those.

use std::ops::Range;

use caffeine_jobs::JobPool;
use glam::{Affine3A, Vec3A, Vec4};

use super::cast::Member;
use super::copies::{COPY_ROWS, Placed};
use super::frustum::Frustum;
use super::layout::rows_of;
use super::{Instance, Lighting, Shadow, View3D};
use crate::model::{Aabb, Model, Part, Poses};

/// About 50 µs of work.
const STEPS_A_JOB: u64 = 2048;

/// What the passes of a picture see.
pub(super) struct Passes {
    camera: Frustum,
    cascades: Option<[Frustum; Shadow::CASCADES]>,
}

impl Passes {
    /// The bit of the camera. Those of the cascades follow it.
    pub(super) const CAMERA: u8 = 1;

    pub(super) fn new(view: &View3D, shadow: Option<&Shadow>) -> Self {
        // What lies between the light and a map casts its shadow there too.
        let cascades = shadow.map(|shadow| shadow.cascades.map(|cascade| Frustum::of(cascade.to_clip).open_ended()));
        Self { camera: Frustum::of(view.to_clip()), cascades }
    }

    /// A bit for each pass that must draw what is in a box.
    #[inline]
    pub(super) fn meeting(&self, bounds: &Aabb, casts_shadow: bool) -> u8 {
        let cascades = self.cascades.iter().filter(|_| casts_shadow).flatten();
        let frusta = std::iter::once(&self.camera).chain(cascades);
        frusta.enumerate().fold(0, |bits, (pass, frustum)| bits | u8::from(frustum.meets(bounds)) << pass)
    }
}

/// A part of a copy that some pass draws.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub(super) instance: Instance,
    pub(super) member: u32,
    pub(super) mesh: u32,
    pub(super) account: u32,
    /// Of its middle, along the view.
    pub(super) depth: f32,
    /// About how much of the screen its box would take if the camera turned to it, up to 1.
    pub(super) share: f32,
    pub(super) passes: u8,
    pub(super) is_mirrored: bool,
    pub(super) is_faded: bool,
    pub(super) is_at_rest: bool,
    /// Whether it is the first of its copy that the camera sees.
    pub(super) stands_for_copy: bool,
}

/// Some of the copies, and what comes of them. The rows of its instances count from its own first.
#[derive(Default)]
pub(super) struct Job {
    copies: Range<usize>,
    pub(super) rows: Vec<Vec4>,
    pub(super) seen: Vec<Seen>,
    placed: Vec<Affine3A>,
    weights: Vec<f32>,
}

/// What the jobs of a picture read.
#[derive(Clone, Copy)]
pub(super) struct Posing<'a> {
    pub(super) copies: &'a [Placed],
    pub(super) members: &'a [Member],
    pub(super) poses: Option<&'a Poses>,
    pub(super) lag: f32,
    pub(super) view: &'a View3D,
    pub(super) passes: &'a Passes,
    pub(super) lighting: &'a Lighting,
}

impl Posing<'_> {
    /// Fills the first of `jobs`, and tells how many. The others keep their buffers for a later picture.
    pub(super) fn run(self, jobs: &mut Vec<Job>, pool: &JobPool) -> usize {
        let (mut count, mut start, mut steps) = (0, 0, 0);
        for (index, copy) in self.copies.iter().enumerate() {
            steps += copy.steps + 2;
            if steps >= STEPS_A_JOB || index + 1 == self.copies.len() {
                jobs.resize_with(jobs.len().max(count + 1), Job::default);
                jobs[count].copies = start..index + 1;
                (count, start, steps) = (count + 1, index + 1, 0);
            }
        }
        pool.for_each_mut(&mut jobs[..count], |_, job| {
            job.rows.clear();
            job.seen.clear();
            self.copies[job.copies.clone()].iter().for_each(|copy| self.pose(copy, job));
        });
        count
    }

    fn pose(&self, copy: &Placed, job: &mut Job) {
        let Member { asset, model, layout, .. } = &self.members[copy.member];
        let posed = self.poses.filter(|_| copy.rest_row.is_none()).and_then(|it| it.get(copy.entity, *asset, model));
        if let Some(posed) = posed {
            job.placed.resize(model.nodes().len(), Affine3A::IDENTITY);
            job.weights.resize(posed.now.weights.len(), 0.0);
            model.place_lagging(posed, self.lag, &mut job.placed, &mut job.weights);
        }
        let placed = if posed.is_some() { &job.placed } else { model.rest_placed() };

        let (first_seen, copy_row, mut is_counted) = (job.seen.len(), job.rows.len() as u32, false);
        let pose_row = copy.rest_row.unwrap_or(copy_row + COPY_ROWS as u32);
        for (index, (part, rows)) in model.parts().iter().zip(&layout.parts).enumerate() {
            let bounds = match posed {
                Some(_) => model.part_bounds(part, placed, &job.weights),
                None => layout.rest(model).bounds[index],
            };
            let bounds = if bounds.is_empty() { continue } else { bounds.moved(&copy.transform) };
            let passes = self.passes.meeting(&bounds, copy.casts_shadow);
            if passes == 0 {
                continue;
            }
            let is_in_view = passes & Passes::CAMERA != 0;
            let (centre, lamps) = ((bounds.min + bounds.max) * 0.5, self.lighting.lamps_near(&bounds));
            let across = 2.0 * self.view.half_size.y * self.view.spread(centre.length());
            job.seen.push(Seen {
                instance: Instance {
                    copy: copy_row,
                    matrices: pose_row + rows.matrices,
                    morphs: pose_row + rows.morphs,
                    is_skinned: part.skin.is_some().into(),
                    lamps: [lamps as u32, (lamps >> 32) as u32],
                },
                member: copy.member as u32,
                mesh: part.mesh as u32,
                account: copy.account as u32,
                depth: centre.dot(Vec3A::from(self.view.forward())),
                share: ((bounds.max - bounds.min).length_squared() / (across * across)).min(1.0),
                passes,
                is_mirrored: is_mirrored(&copy.transform) != is_part_mirrored(model, part, placed),
                is_faded: copy.tint.w < 1.0,
                is_at_rest: posed.is_none(),
                stands_for_copy: is_in_view && !is_counted,
            });
            is_counted |= is_in_view;
        }
        if job.seen.len() > first_seen {
            job.rows.extend(rows_of(copy.transform));
            job.rows.push(copy.tint);
            if posed.is_some() {
                layout.write(model, placed, &job.weights, &mut job.rows);
            }
        }
    }
}

#[inline]
fn is_mirrored(matrix: &Affine3A) -> bool {
    matrix.matrix3.determinant() < 0.0
}

/// A skin goes by its first joint, since a draw call has one winding.
#[inline]
fn is_part_mirrored(model: &Model, part: &Part, placed: &[Affine3A]) -> bool {
    match part.skin.map(|skin| &model.skins()[skin]) {
        Some(skin) => !skin.joints.is_empty() && is_mirrored(&skin.matrix(0, placed)),
        None => is_mirrored(&placed[part.node]),
    }
}
