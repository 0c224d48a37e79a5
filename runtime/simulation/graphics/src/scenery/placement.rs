//! Where entities are in space between two ticks. As in the plane, each link is blended in its parent's space.

use caffeine_assets::Assets;
use caffeine_ecs::World;
use caffeine_scene::{BoneAttachment, Placement, Transform3D, WorldTransform};
use caffeine_schema::Entity;
use glam::{Affine3A, Vec3};

use crate::model::{Model, Model3D, Poses};
use crate::placement::Moment;
use crate::pose::Pose;

/// The nodes that are multiplied for the attachments of one picture. Further ones move with the ticks.
const MAX_BONE_STEPS: usize = 100_000;

/// The placements of the parents and children of one moment.
#[derive(Default)]
pub(super) struct Known {
    /// By entity index, with the round that wrote it.
    slots: Vec<(u64, Affine3A)>,
    round: u64,
    line: Vec<Entity>,
}

/// Places entities at one moment. Each ancestor is worked out once, and nothing recurses.
pub(super) struct Placer<'a> {
    pub(super) moment: Moment<'a>,
    pub(super) assets: &'a Assets,
    known: &'a mut Known,
    bone_steps: usize,
}

impl<'a> Placer<'a> {
    pub(super) fn new(moment: Moment<'a>, assets: &'a Assets, known: &'a mut Known) -> Self {
        known.round += 1;
        Self { moment, assets, known, bone_steps: MAX_BONE_STEPS }
    }

    /// Any live entity.
    pub(super) fn place(&mut self, entity: Entity) -> Affine3A {
        let world = self.moment.world;
        if self.moment.lag == 0.0 {
            return place_now(world, entity);
        }
        let (mut parent, mut placement) = (entity, Affine3A::IDENTITY);
        while !parent.is_none() {
            if let Some(&(_, known)) =
                self.known.slots.get(parent.index() as usize).filter(|slot| slot.0 == self.known.round)
            {
                placement = known;
                break;
            }
            self.known.line.push(parent);
            parent = world.parent(parent).unwrap_or(Entity::NONE);
        }
        while let Some(entity) = self.known.line.pop() {
            placement = self.below(entity, parent, placement);
            let (index, slots) = (entity.index() as usize, &mut self.known.slots);
            slots.resize(slots.len().max(index + 1), Default::default());
            (slots[index], parent) = ((self.known.round, placement), entity);
        }
        placement
    }

    /// The quick way, for an entity without a parent.
    #[inline]
    pub(super) fn root(&self, entity: Entity, now: &Transform3D) -> Affine3A {
        self.in_space(entity, now, Entity::NONE, &Affine3A::IDENTITY)
    }

    fn below(&mut self, entity: Entity, parent: Entity, above: Affine3A) -> Affine3A {
        let world = self.moment.world;
        let socket = match world.get::<BoneAttachment>(entity).filter(|_| !parent.is_none()) {
            Some(attachment) => above * self.bone(parent, attachment).unwrap_or(attachment.to_affine()),
            None => above,
        };
        let own = match world.get::<Transform3D>(entity) {
            Some(now) => self.in_space(entity, now, parent, &socket),
            None => self.in_plane(entity, parent),
        };
        socket * own
    }

    fn bone(&mut self, parent: Entity, attachment: &BoneAttachment) -> Option<Affine3A> {
        let world = self.moment.world;
        let asset = world.get::<Model3D>(parent)?.model;
        let model = self.assets.get::<Model>(asset)?.value;
        let posed = world.host::<Poses>()?.get(parent, asset, &model)?;
        let node = model.find_node(attachment.bone.as_str())?;
        self.bone_steps = self.bone_steps.checked_sub(model.depth(node))?;
        Some(model.place_node(Some(posed), self.moment.lag, node))
    }

    /// In the space of its parent, which `above` takes to the world.
    #[inline]
    fn in_space(&self, entity: Entity, now: &Transform3D, parent: Entity, above: &Affine3A) -> Affine3A {
        let Moment { history, lag, .. } = self.moment;
        let before = history.in_space(entity).filter(|link| link.parent == parent).map(|link| &link.local);
        let glides = |before: &Transform3D| history.glides_in_space(above.matrix3 * (now.position - before.position));
        let Some(before) = before.filter(|&before| lag > 0.0 && before != now && glides(before)) else {
            return now.to_affine();
        };
        // A mirror image comes at once, and does not squeeze through nothing.
        let scale = Vec3::select((now.scale * before.scale).cmpge(Vec3::ZERO), before.scale, now.scale);
        now.towards(&Transform3D { scale, ..*before }, lag).to_affine()
    }

    fn in_plane(&self, entity: Entity, parent: Entity) -> Affine3A {
        let Moment { world, history, lag } = self.moment;
        let now = Pose::of(world, entity);
        let before = match parent.is_none() {
            true => history.root(entity),
            false => history.child(entity).filter(|link| link.parent == parent).map(|link| link.local),
        };
        let before = before.filter(|before| history.glides(now.position - before.position));
        let pose = before.map_or(now, |before| now.back_towards(&before, lag));
        Placement::Plane(pose.to_affine()).in_space()
    }
}

/// Where a live entity is after the last tick.
pub(super) fn place_now(world: &World, entity: Entity) -> Affine3A {
    let below_others = world.parent(entity).and(world.get::<WorldTransform>(entity));
    below_others.map_or_else(|| Placement::of(world, entity).in_space(), WorldTransform::to_affine_3d)
}
