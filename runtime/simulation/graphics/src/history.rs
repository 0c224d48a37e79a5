use caffeine_ecs::{Parent, Time, World};
use caffeine_scene::{Position2D, Rotation2D, Scale2D, Transform3D, WorldTransform};
use caffeine_schema::Entity;
use glam::{Affine2, Vec2, Vec3};

use crate::pose::{Pose, short_way};
use crate::roots::{Places, Roots};
use crate::scenery::Camera3D;
use crate::view::{coordinates, degrees, zoom};
use crate::{Camera2D, Sprite, WorldText};

#[derive(Clone, Copy, Default)]
struct Slot<T> {
    entity: Entity,
    /// The capture that wrote it. An entity that was disabled since then must not glide from its old place.
    capture: u32,
    value: T,
}

/// A value for each entity index, of which only those from one capture count.
#[derive(Default)]
struct Slots<T>(Vec<Slot<T>>);

impl<T: Copy + Default> Slots<T> {
    #[inline]
    fn set(&mut self, entity: Entity, capture: u32, value: T) {
        let index = entity.index() as usize;
        if index >= self.0.len() {
            self.0.resize(index + 1, Slot::default());
        }
        self.0[index] = Slot { entity, capture, value };
    }

    #[inline]
    fn get(&self, entity: Entity, capture: u32) -> Option<&T> {
        let slot = self.0.get(entity.index() as usize)?;
        (slot.entity == entity && slot.capture == capture).then_some(&slot.value)
    }
}

/// Where a child was.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    pub(crate) parent: Entity,
    pub(crate) local: Pose,
    pub(crate) world: Affine2,
}

/// Where an entity was in space.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link3D {
    /// It may be none.
    pub(crate) parent: Entity,
    pub(crate) local: Transform3D,
}

/// Where entities and the cameras were one tick ago, so that a frame between two ticks can show them in between.
///
/// It lives outside the world: it changes the picture and never the game.
pub struct PoseHistory {
    roots: Roots,
    /// Roots that are remembered one by one: those with children, and the camera's target.
    heads: Slots<Pose>,
    children: Slots<Link>,
    in_space: Slots<Link3D>,
    capture: u32,
    camera: Option<Camera2D>,
    camera_3d: Option<Camera3D>,
    elapsed: Option<f64>,
    teleport_distance: f32,
    teleport_distance_3d: f32,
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
        let (roots, heads, children, in_space, camera, camera_3d, elapsed) = Default::default();
        let teleport_distance_3d = caffeine_package::LoopSettings::default().teleport_distance_3d;
        Self {
            roots,
            heads,
            children,
            in_space,
            capture: 1,
            camera,
            camera_3d,
            elapsed,
            teleport_distance,
            teleport_distance_3d,
        }
    }

    /// The same limit for a `Transform3D`, in metres.
    pub fn with_teleport_distance_3d(self, teleport_distance_3d: f32) -> Self {
        Self { teleport_distance_3d, ..self }
    }

    /// Remembers the poses. Call it just before the last tick of a frame, with the world's transforms up to date.
    /// Costs O(sprites + texts + entities in a hierarchy or in space).
    pub fn capture(&mut self, world: &World) {
        self.clear();
        type Place<'a> = (Entity, &'a Position2D, Option<&'a Rotation2D>, Option<&'a Scale2D>);
        let roots = || world.read::<Place<'_>>().without::<WorldTransform>();
        let mut add = |(entities, positions, rotations, scales)| {
            self.roots.add(entities, Places { positions, rotations, scales })
        };
        roots().with::<Sprite>().for_each_batch(&mut add);
        roots().with::<WorldText>().without::<Sprite>().for_each_batch(&mut add);
        type Local<'a> = (Option<&'a Position2D>, Option<&'a Rotation2D>, Option<&'a Scale2D>);
        world.read::<(Entity, Option<&Parent>, &WorldTransform, Local<'_>)>().for_each(
            |(entity, parent, transform, (position, rotation, scale))| {
                let local = Pose::new(position.unwrap_or(&Position2D::default()), rotation, scale);
                self.remember(entity, local, parent.map(|link| (link.parent, transform)));
            },
        );

        world.read::<(Entity, &Transform3D, Option<&Parent>)>().for_each(|(entity, &local, link)| {
            let parent = link.map_or(Entity::NONE, |link| link.parent);
            self.in_space.set(entity, self.capture, Link3D { parent, local });
        });
        self.camera_3d = Some(*world.resource());

        // The camera's target needs no sprite, and may be disabled.
        let camera = *world.resource::<Camera2D>();
        let target = Some(camera.target).filter(|&target| world.contains(target));
        for entity in std::iter::successors(target, |&entity| world.parent(entity)) {
            self.remember(entity, Pose::of(world, entity), world.parent(entity).zip(world.get(entity)));
        }
        (self.camera, self.elapsed) = (Some(camera), Some(world.resource::<Time>().elapsed));
    }

    /// Has `entity` jump to its place, and with it all below it and a camera that follows any of them. This lasts until
    /// the next capture.
    pub fn teleported(&mut self, entity: Entity) {
        // Nothing is near a place that is not a number.
        if let Some(position) = self.roots.position_mut(entity) {
            *position = Vec2::NAN.into();
        }
        if let Some(&pose) = self.heads.get(entity, self.capture) {
            self.heads.set(entity, self.capture, Pose { position: Vec2::NAN, ..pose });
        }
        if let Some(&(mut link)) = self.child(entity) {
            (link.local.position, link.world.translation) = (Vec2::NAN, Vec2::NAN);
            self.children.set(entity, self.capture, link);
        }
        if let Some(&(mut link)) = self.in_space(entity) {
            link.local.position = Vec3::NAN;
            self.in_space.set(entity, self.capture, link);
        }
    }

    /// Forgets everything, as when another world is shown. Costs O(1).
    pub fn clear(&mut self) {
        self.capture = self.capture.wrapping_add(1);
        self.roots.clear();
        (self.camera, self.camera_3d, self.elapsed) = (None, None, None);
    }

    #[inline]
    fn remember(&mut self, entity: Entity, local: Pose, link: Option<(Entity, &WorldTransform)>) {
        match link {
            None => self.heads.set(entity, self.capture, local),
            Some((parent, transform)) => {
                self.children.set(entity, self.capture, Link { parent, local, world: transform.to_affine() });
            }
        }
    }

    /// Where `entity` was, if it had no parent.
    #[inline]
    pub(crate) fn root(&self, entity: Entity) -> Option<Pose> {
        self.roots.get(entity).or_else(|| self.heads.get(entity, self.capture).copied())
    }

    /// Where all of a batch without parents were, if it had the same entities.
    pub(crate) fn roots(&self, entities: &[Entity]) -> Option<Places<'_>> {
        self.roots.all_of(entities)
    }

    /// Where `entity` was, if it had a parent.
    #[inline]
    pub(crate) fn child(&self, entity: Entity) -> Option<&Link> {
        self.children.get(entity, self.capture)
    }

    /// Whether a move of `step` world pixels is shown on its way.
    #[inline]
    pub(crate) fn glides(&self, step: Vec2) -> bool {
        step.length_squared() <= self.teleport_distance * self.teleport_distance
    }

    /// Where `entity` was, if it had a `Transform3D`.
    #[inline]
    pub(crate) fn in_space(&self, entity: Entity) -> Option<&Link3D> {
        self.in_space.get(entity, self.capture)
    }

    /// Whether a move of `step` metres is shown on its way.
    #[inline]
    pub(crate) fn glides_in_space(&self, step: Vec3) -> bool {
        step.length_squared() <= self.teleport_distance_3d * self.teleport_distance_3d
    }

    pub(crate) fn camera_3d(&self) -> Option<&Camera3D> {
        self.camera_3d.as_ref()
    }

    /// The scene's time `lag` of a tick ago, in seconds.
    pub(crate) fn elapsed(&self, world: &World, lag: f32) -> f64 {
        let now = world.resource::<Time>().elapsed;
        self.elapsed.map_or(now, |before| now + (before - now) * f64::from(lag))
    }

    /// The camera as it was `lag` of a tick before `now`. `target_glided` is `None` if it follows nothing.
    pub(crate) fn camera(&self, now: Camera2D, target_glided: Option<bool>, lag: f32) -> Camera2D {
        let Some(before) = self.camera.filter(|before| !self.is_cut(before, &now, target_glided)) else { return now };
        Camera2D {
            position: now.position + (coordinates(before.position) - now.position) * lag,
            shake_offset: now.shake_offset + (coordinates(before.shake_offset) - now.shake_offset) * lag,
            zoom: zoom(&now) + (zoom(&before) - zoom(&now)) * lag,
            rotation: degrees(&now) + short_way(degrees(&before) - degrees(&now), 360.0) * lag,
            ..now
        }
    }

    fn is_cut(&self, before: &Camera2D, now: &Camera2D, target_glided: Option<bool>) -> bool {
        // A camera and its target jump together or glide together; otherwise the target flickers off its spot.
        let target_jumped =
            target_glided.is_some_and(|glided| if before.target == now.target { !glided } else { now.is_rigid() });
        target_jumped || !self.glides(coordinates(before.position) - coordinates(now.position))
    }
}
