//! From the parts that are seen to instanced draw calls.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Shadow;
use super::budget::{Budgets, DRAW, SCREEN, STEP};
use super::cast::Member;
use super::layout::is_blended;
use super::posing::{Job, Passes, Seen};
use crate::model::Topology;

/// One part of one copy, as the GPU gets it. The first three fields are places among the picture's rows.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The copy's matrix to the world, with the eye as its origin, and then its tint.
    pub copy: u32,
    /// The matrix from the mesh to the model, or one for each joint.
    pub matrices: u32,
    /// The morph weights, if the mesh has targets.
    pub morphs: u32,
    /// 1 or 0.
    pub is_skinned: u32,
    /// A bit for each lamp that reaches it.
    pub lamps: [u32; 2],
}

/// How a draw call meets what is in the picture already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opacity {
    /// It hides what is behind.
    Solid,
    /// It is blended over that, and hides nothing that is drawn later.
    Blended,
    /// A solid material under a see-through tint. It is blended, but its far side does not come over its near side.
    Faded,
}

/// The copies of one primitive that one call draws.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelDraw {
    /// Its place in [`Scenery::models`](super::Scenery::models).
    pub model: usize,
    /// Its place in the model.
    pub mesh: usize,
    /// Its place in the mesh.
    pub primitive: usize,
    /// Whether its triangles wind the other way round.
    pub is_mirrored: bool,
    /// In a shadow's pass, all are solid.
    pub opacity: Opacity,
    /// Whether mods answer for all its copies.
    pub is_mods: bool,
    /// Places in [`Scenery::instances`](super::Scenery::instances).
    pub instances: Range<u32>,
}

#[derive(Default)]
pub(super) struct Draws {
    pub(super) instances: Vec<Instance>,
    /// For the camera, and then for each cascade.
    pub(super) passes: [Vec<ModelDraw>; 1 + Shadow::CASCADES],
    /// The copies that the camera sees.
    pub(super) copies: usize,
    seen: Vec<Seen>,
    /// What has to be sorted: a place in `seen`, and a primitive of its mesh.
    blended: Vec<(usize, usize)>,
}

/// Parts that have the same are drawn together.
fn batch(seen: &Seen) -> (u32, u32, bool) {
    (seen.member, seen.mesh, seen.is_mirrored)
}

impl Draws {
    pub(super) fn clear(&mut self) {
        self.instances.clear();
        self.passes.iter_mut().for_each(Vec::clear);
        self.seen.clear();
        self.blended.clear();
        self.copies = 0;
    }

    /// The rows of the jobs follow one another from `first_row`.
    pub(super) fn fill(&mut self, jobs: &[Job], mut first_row: u32, members: &[Member], budgets: &mut Budgets) {
        for job in jobs {
            self.seen.extend(job.seen.iter().map(|&(mut seen)| {
                let (instance, own) = (&mut seen.instance, if seen.is_at_rest { 0 } else { first_row });
                instance.copy += first_row;
                (instance.matrices, instance.morphs) = (instance.matrices + own, instance.morphs + own);
                seen
            }));
            first_row += job.rows.len() as u32;
        }
        // Near ones first: they spare the shading of what they hide, and are the last to be left out.
        self.seen.sort_unstable_by(|a, b| {
            batch(a).cmp(&batch(b)).then(a.depth.total_cmp(&b.depth)).then(a.instance.copy.cmp(&b.instance.copy))
        });
        self.charge(members, budgets);
        self.copies = self.seen.iter().filter(|seen| seen.stands_for_copy).count();
        self.add_solid(members);
        self.add_blended(members);
    }

    /// Leaves out what its package cannot pay for.
    fn charge(&mut self, members: &[Member], budgets: &mut Budgets) {
        let mut last_batch = None;
        self.seen.retain(|seen| {
            let (Member { model, layout, .. }, account) = (&members[seen.member as usize], seen.account as usize);
            let (mesh, cost) = (&model.meshes()[seen.mesh as usize], &layout.meshes[seen.mesh as usize]);
            let draws = if seen.is_faded || last_batch != Some(batch(seen)) { cost.primitives } else { cost.blended };
            // The game's own are not held to the pixels that they fill.
            let fill = if account == Budgets::GAME { 0.0 } else { cost.layers(mesh) * seen.share * SCREEN };
            let price = cost.triangles + cost.primitives * STEP + draws * DRAW;
            let is_paid = budgets.take(account, price.saturating_add(fill as u64));
            if is_paid {
                last_batch = Some(batch(seen));
            }
            is_paid
        });
    }

    fn add_solid(&mut self, members: &[Member]) {
        for parts in self.seen.chunk_by(|a, b| batch(a) == batch(b)) {
            let model = &members[parts[0].member as usize].model;
            let payer = parts.iter().min_by_key(|seen| seen.account).unwrap_or(&parts[0]);
            for (pass, draws) in self.passes.iter_mut().enumerate() {
                let (first, is_camera) = (self.instances.len() as u32, pass == 0);
                let drawn = parts.iter().filter(|seen| seen.passes & 1 << pass != 0 && !(is_camera && seen.is_faded));
                self.instances.extend(drawn.map(|seen| seen.instance));
                let instances = first..self.instances.len() as u32;
                if instances.is_empty() {
                    continue;
                }
                for (index, primitive) in model.meshes()[parts[0].mesh as usize].primitives.iter().enumerate() {
                    let casts_shadow = primitive.topology == Topology::Triangles;
                    let is_drawn = if is_camera { !is_blended(model, primitive) } else { casts_shadow };
                    if is_drawn {
                        draws.push(draw(payer, index, Opacity::Solid, instances.clone()));
                    }
                }
            }
        }
    }

    /// From the back to the front. Neighbours in that order share a call if they can.
    fn add_blended(&mut self, members: &[Member]) {
        for (place, seen) in self.seen.iter().enumerate().filter(|(_, seen)| seen.passes & Passes::CAMERA != 0) {
            let Member { model, layout, .. } = &members[seen.member as usize];
            if seen.is_faded || layout.meshes[seen.mesh as usize].blended > 0 {
                let primitives = model.meshes()[seen.mesh as usize].primitives.iter().enumerate();
                let blended = primitives.filter(|(_, primitive)| seen.is_faded || is_blended(model, primitive));
                self.blended.extend(blended.map(|(index, _)| (place, index)));
            }
        }
        self.blended.sort_unstable_by(|a, b| self.seen[b.0].depth.total_cmp(&self.seen[a.0].depth).then(a.cmp(b)));
        for &(place, index) in &self.blended {
            let (seen, at) = (&self.seen[place], self.instances.len() as u32);
            let model = &members[seen.member as usize].model;
            let primitive = &model.meshes()[seen.mesh as usize].primitives[index];
            let opacity = if is_blended(model, primitive) { Opacity::Blended } else { Opacity::Faded };
            self.instances.push(seen.instance);
            match self.passes[0].last_mut() {
                Some(last) if *last == draw(seen, index, opacity, last.instances.start..at) => last.instances.end += 1,
                _ => self.passes[0].push(draw(seen, index, opacity, at..at + 1)),
            }
        }
    }
}

fn draw(seen: &Seen, primitive: usize, opacity: Opacity, instances: Range<u32>) -> ModelDraw {
    let (model, mesh) = (seen.member as usize, seen.mesh as usize);
    let is_mods = seen.account as usize > Budgets::MEDDLED;
    ModelDraw { model, mesh, primitive, is_mirrored: seen.is_mirrored, opacity, is_mods, instances }
}
