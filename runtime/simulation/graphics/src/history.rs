use caffeine_ecs::World;
use caffeine_scene::{Position2D, Rotation2D, Scale2D};
use caffeine_schema::Entity;

use crate::pose::{Pose, short_way};
use crate::view::{coordinates, degrees, zoom};
use crate::{Camera2D, Sprite};

#[derive(Clone, Copy, Default)]
struct Slot {
    entity: Entity,
    /// The capture that wrote it. An entity that was disabled since then must not glide from its old place.
    capture: u32,
    pose: Pose,
}

/// Where sprites and the camera were one tick ago, so that a frame between two ticks can show them in between.
///
/// It lives outside the world: it changes the picture and never the game.
pub struct PoseHistory {
    /// By entity index.
    slots: Vec<Slot>,
    capture: u32,
    camera: Option<Camera2D>,
    teleport_distance: f32,
}

impl Default for PoseHistory {
    fn default() -> Self {
        Self::new(Self::DEFAULT_TELEPORT_DISTANCE)
    }
}

impl PoseHistory {
    /// In world pixels.
    pub const DEFAULT_TELEPORT_DISTANCE: f32 = 200.0;

    /// An empty history. What moves more than `teleport_distance` world pixels in one tick is shown to jump.
    pub fn new(teleport_distance: f32) -> Self {
        Self { slots: Vec::new(), capture: 1, camera: None, teleport_distance }
    }

    /// Remembers the poses. Call it just before the last tick of a frame. Costs O(sprites).
    pub fn capture(&mut self, world: &World) {
        self.clear();
        let query = world.read::<(Entity, &Position2D, Option<&Rotation2D>, Option<&Scale2D>)>().with::<Sprite>();
        query.for_each(|(entity, position, rotation, scale)| {
            self.remember(entity, Pose::new(position, rotation, scale))
        });

        let camera = *world.resource::<Camera2D>();
        if let Some(pose) = pose_of(world, camera.target) {
            self.remember(camera.target, pose);
        }
        self.camera = Some(camera);
    }

    /// Has `entity` jump to its place, and with it a camera that follows it. This lasts until the next capture.
    pub fn teleported(&mut self, entity: Entity) {
        if let Some(slot) = self.slots.get_mut(entity.index() as usize).filter(|slot| slot.entity == entity) {
            slot.entity = Entity::NONE;
        }
    }

    /// Forgets everything, as when another world is shown. Costs O(1).
    pub fn clear(&mut self) {
        self.capture = self.capture.wrapping_add(1);
        self.camera = None;
    }

    #[inline]
    fn remember(&mut self, entity: Entity, pose: Pose) {
        let index = entity.index() as usize;
        if index >= self.slots.len() {
            self.slots.resize(index + 1, Slot::default());
        }
        self.slots[index] = Slot { entity, capture: self.capture, pose };
    }

    /// The pose from which `entity` glided to `now`, if it did.
    #[inline]
    pub(crate) fn before(&self, entity: Entity, now: &Pose) -> Option<&Pose> {
        let slot = self.slots.get(entity.index() as usize)?;
        let glided =
            slot.pose.position.distance_squared(now.position) <= self.teleport_distance * self.teleport_distance;
        (slot.entity == entity && slot.capture == self.capture && glided).then_some(&slot.pose)
    }

    /// The world's camera as it was `lag` of a tick ago.
    pub(crate) fn camera(&self, world: &World, lag: f32) -> Camera2D {
        let now = *world.resource::<Camera2D>();
        let Some(before) = self.camera.filter(|before| !self.is_cut(before, &now, world)) else { return now };
        Camera2D {
            position: now.position + (coordinates(before.position) - now.position) * lag,
            shake_offset: now.shake_offset + (coordinates(before.shake_offset) - now.shake_offset) * lag,
            zoom: zoom(&now) + (zoom(&before) - zoom(&now)) * lag,
            rotation: degrees(&now) + short_way(degrees(&before) - degrees(&now), 360.0) * lag,
            ..now
        }
    }

    fn is_cut(&self, before: &Camera2D, now: &Camera2D, world: &World) -> bool {
        // A camera and its target jump together or glide together; otherwise the target flickers off its spot.
        let target_jumped = pose_of(world, now.target).is_some_and(|pose| {
            if before.target == now.target { self.before(now.target, &pose).is_none() } else { now.is_rigid() }
        });
        target_jumped || coordinates(before.position).distance(coordinates(now.position)) > self.teleport_distance
    }
}

fn pose_of(world: &World, entity: Entity) -> Option<Pose> {
    Some(Pose::new(world.get(entity)?, world.get(entity), world.get(entity)))
}
