//! How the nodes of models stand, now and one tick ago.

use caffeine_ecs::HostData;
use caffeine_scene::Transform3D;
use caffeine_schema::{Asset, Entity};
use glam::{Affine3A, Quat, Vec3};
use rustc_hash::FxHashMap;

use super::Model;
use super::lanes::{Matrices, filled, in_fours, towards};

/// How the nodes of a model stand.
#[derive(Debug, Default, PartialEq)]
pub struct Pose {
    /// Each in its parent's space.
    pub nodes: Vec<Transform3D>,
    /// Those of all morph targets, node after node.
    pub weights: Vec<f32>,
}

impl Clone for Pose {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), weights: self.weights.clone() }
    }

    /// Keeps the buffers.
    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.weights.clone_from(&source.weights);
    }
}

impl Pose {
    /// Whether it can be one of that model's.
    pub fn fits(&self, model: &Model) -> bool {
        (self.nodes.len(), self.weights.len()) == (model.rest.nodes.len(), model.rest.weights.len())
    }

    /// Moves it `share` of the way to another pose of the same model.
    pub fn mix(&mut self, other: &Self, share: f32) {
        let ((fours, rest), (others, others_rest)) = (self.nodes.as_chunks_mut(), other.nodes.as_chunks());
        fours.iter_mut().zip(others).for_each(|(four, others)| *four = towards(four, others, share));
        rest.iter_mut().zip(others_rest).for_each(|(node, other)| *node = node.towards(other, share));
        self.weights.iter_mut().zip(&other.weights).for_each(|(weight, other)| *weight += (other - *weight) * share);
    }

    /// Empties it, and keeps the buffers.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.weights.clear();
    }
}

/// The poses of one entity.
#[derive(Debug, Default)]
pub struct Posed {
    /// Whose they are.
    pub entity: Entity,
    /// The model that they are of.
    pub model: Asset,
    /// After the last tick.
    pub now: Pose,
    /// A tick earlier. It is empty after a cut, and only pictures depend on it.
    pub before: Pose,
    /// What a cross-fade leads away from, if that is no clip. Otherwise it is empty.
    pub held: Pose,
}

/// The poses of a world's animated models. An entity that has none shows its model at rest.
#[derive(Default)]
pub struct Poses {
    all: Vec<Posed>,
    places: FxHashMap<Entity, usize>,
}

impl Poses {
    /// An entity's, if they are of that model as it is now.
    pub fn get(&self, entity: Entity, asset: Asset, model: &Model) -> Option<&Posed> {
        Some(&self.all[*self.places.get(&entity)?]).filter(|posed| posed.model == asset && posed.now.fits(model))
    }

    /// Where in [`all_mut`](Self::all_mut) an entity's are, until the next [`retain`](Self::retain). They start empty.
    pub fn place_of(&mut self, entity: Entity) -> usize {
        *self.places.entry(entity).or_insert_with(|| {
            self.all.push(Posed { entity, ..Posed::default() });
            self.all.len() - 1
        })
    }

    /// Whether [`place_of`](Self::place_of) has been asked for it.
    pub fn knows(&self, entity: Entity) -> bool {
        self.places.contains_key(&entity)
    }

    /// In no order that means anything.
    pub fn all_mut(&mut self) -> &mut [Posed] {
        &mut self.all
    }

    /// Drops those of some entities.
    pub fn retain(&mut self, mut keep: impl FnMut(&Posed) -> bool) {
        for place in (0..self.all.len()).rev() {
            if !keep(&self.all[place]) {
                self.places.remove(&self.all.swap_remove(place).entity);
                self.places.extend(self.all.get(place).map(|moved| (moved.entity, place)));
            }
        }
    }
}

/// The ten numbers of each node, and the weights.
type SavedPose = (Vec<[f32; 10]>, Vec<f32>);

fn save(pose: &Pose) -> SavedPose {
    let canonical = |number: f32| if number.is_nan() { f32::NAN } else { number };
    let numbers = |Transform3D { rotation: r, position: p, scale: s }: &Transform3D| {
        [r.x, r.y, r.z, r.w, p.x, p.y, p.z, s.x, s.y, s.z].map(canonical)
    };
    (pose.nodes.iter().map(numbers).collect(), pose.weights.iter().copied().map(canonical).collect())
}

fn load((nodes, weights): SavedPose) -> Pose {
    let node = |numbers: &[f32; 10]| Transform3D {
        rotation: Quat::from_slice(numbers),
        position: Vec3::from_slice(&numbers[4..]),
        scale: Vec3::from_slice(&numbers[7..]),
    };
    Pose { nodes: nodes.iter().map(node).collect(), weights }
}

impl HostData for Poses {
    /// By entity: it, its model, its pose and the held one.
    type Saved = Vec<(u64, u64, SavedPose, SavedPose)>;
    const NAME: &'static str = "poses";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Self::Saved> {
        let one = |it: &Posed| (it.entity.to_bits(), it.model.to_bits(), save(&it.now), save(&it.held));
        let mut saved: Vec<_> = self.all.iter().map(one).collect();
        saved.sort_unstable_by_key(|&(entity, ..)| entity);
        Some(saved).filter(|saved| !saved.is_empty())
    }

    fn load(saved: Self::Saved) -> Result<Self, String> {
        let mut poses = Self::default();
        for (entity, model, now, held) in saved {
            let place = poses.place_of(Entity::from_bits(entity));
            let posed = &mut poses.all[place];
            (posed.model, posed.now, posed.held) = (Asset::from_bits(model), load(now), load(held));
        }
        Ok(poses)
    }
}

impl Posed {
    /// Frees its poses, so that the model shows at rest.
    pub fn reset(&mut self) {
        *self = Self { entity: self.entity, ..Self::default() };
    }

    /// What a picture that lags `lag` of a tick behind is mixed from, and how much of it.
    fn earlier(&self, lag: f32) -> Option<&Pose> {
        let (now, before) = (&self.now, &self.before);
        Some(before)
            .filter(|_| lag > 0.0 && (before.nodes.len(), before.weights.len()) == (now.nodes.len(), now.weights.len()))
    }

    /// A node in its parent's space, `lag` of a tick ago.
    #[inline]
    fn local(&self, earlier: Option<&Pose>, lag: f32, node: usize) -> Affine3A {
        let now = &self.now.nodes[node];
        earlier.map_or(*now, |earlier| now.towards(&earlier.nodes[node], lag)).to_affine()
    }
}

impl Model {
    /// Fills in a matrix for each node. Costs O(nodes).
    pub fn place(&self, pose: &Pose, placed: &mut [Affine3A]) {
        in_fours(
            &pose.nodes,
            #[inline(always)]
            |first, four| self.place_four(first, four, placed),
        );
    }

    /// The same as it was `lag` of a tick ago, with a number in `weights` for each of [`Pose::weights`].
    pub fn place_lagging(&self, posed: &Posed, lag: f32, placed: &mut [Affine3A], weights: &mut [f32]) {
        let earlier = posed.earlier(lag);
        match earlier {
            None => self.place(&posed.now, placed),
            Some(earlier) => in_fours(
                &posed.now.nodes,
                #[inline(always)]
                |first, now| {
                    self.place_four(first, &towards(now, &filled(&earlier.nodes[first..]), lag), placed);
                },
            ),
        }
        weights.copy_from_slice(&posed.now.weights);
        for (weight, before) in weights.iter_mut().zip(earlier.into_iter().flat_map(|earlier| &earlier.weights)) {
            *weight += (before - *weight) * lag;
        }
    }

    /// One node, `lag` of a tick ago, or without poses at rest. Costs O(its depth).
    pub fn place_node(&self, posed: Option<&Posed>, lag: f32, node: usize) -> Affine3A {
        let Some(posed) = posed else { return self.rest_placed[node] };
        let earlier = posed.earlier(lag);
        let ancestors = std::iter::successors(self.nodes()[node].parent, |&node| self.nodes()[node as usize].parent);
        let own = posed.local(earlier, lag, node);
        ancestors.fold(own, |below, node| posed.local(earlier, lag, node as usize) * below)
    }

    #[inline(always)]
    fn place_four(&self, first: usize, four: &[Transform3D; 4], placed: &mut [Affine3A]) {
        let matrices = Matrices::of(four);
        self.place_lane::<0>(first, &matrices, placed);
        self.place_lane::<1>(first, &matrices, placed);
        self.place_lane::<2>(first, &matrices, placed);
        self.place_lane::<3>(first, &matrices, placed);
    }

    #[inline(always)]
    fn place_lane<const LANE: usize>(&self, first: usize, matrices: &Matrices<'_>, placed: &mut [Affine3A]) {
        if let Some(node) = self.nodes().get(first + LANE) {
            let parent = node.parent.map_or(&Affine3A::IDENTITY, |parent| &placed[parent as usize]);
            placed[first + LANE] = matrices.under::<LANE>(parent);
        }
    }
}
