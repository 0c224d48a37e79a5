//! From a scene's world to something that can be drawn.

use super::Scene;
use caffeine_assets::Assets;
use caffeine_ecs::{Subscription, TypeId, World};
use caffeine_graphics::{Drawing, Filter, PoseHistory, RenderSnapshot};
use caffeine_package::Manifest;
use caffeine_scene::{LocalTransform, OnTeleport, Position2D, WorldTransform};
use caffeine_schema::{Color, Entity};
use glam::Affine2;

pub(crate) struct Picture {
    pub(crate) history: PoseHistory,
    pub(crate) snapshot: RenderSnapshot,
    pub(super) widgets: caffeine_ui::UiPainter,
    /// Whether the overlay wants them.
    pub(crate) shows_colliders: bool,
    /// The pixels of the window for each of the logical screen.
    pub(super) fineness: f32,
    drawing: Drawing,
    teleports: (TypeId, Subscription),
    unread: Vec<(i32, u64)>,
}

impl Picture {
    pub(super) fn new(manifest: &Manifest, world: &mut World) -> Self {
        let [r, g, b, a] = manifest.window.background;
        let filter = match manifest.window.filter {
            caffeine_package::Filter::Linear => Filter::Linear,
            caffeine_package::Filter::Nearest => Filter::Nearest,
        };
        let teleport = world.register::<OnTeleport>();
        let mut snapshot = RenderSnapshot::new(Color::rgba(r, g, b, a), filter);
        snapshot.quality = (&manifest.window).into();
        Self {
            history: PoseHistory::new(manifest.game_loop.teleport_distance)
                .with_teleport_distance_3d(manifest.game_loop.teleport_distance_3d),
            snapshot,
            shows_colliders: false,
            fineness: crate::overlay::scale_of(manifest),
            drawing: Drawing::default(),
            teleports: (teleport, world.events_mut().subscribe(teleport)),
            widgets: Default::default(),
            unread: Vec::new(),
        }
    }

    pub(super) fn note_teleports(&mut self, world: &mut World) {
        let (teleport, subscription) = self.teleports;
        world.events().unread(subscription, &mut self.unread);
        for (_, serial) in self.unread.drain(..) {
            if let Some(entity) = world.events().get(teleport, serial).and_then(<[u8]>::first_chunk) {
                self.history.teleported(Entity::from_bits(u64::from_le_bytes(*entity)));
            }
        }
        world.events_mut().mark_read(subscription);
    }
}

/// Where an entity is in the world, if it is anywhere.
pub(crate) fn placement(world: &World, entity: Entity) -> Option<Affine2> {
    match world.parent(entity) {
        Some(_) => Some(world.get::<WorldTransform>(entity)?.to_affine()),
        None => world.get::<Position2D>(entity).map(|_| LocalTransform::of(world, entity).to_affine()),
    }
}

impl Scene {
    /// Remembers where everything is, for the pictures between the next tick and this.
    pub(crate) fn capture_poses(&mut self) {
        self.transforms.update(&mut self.world);
        self.picture.history.capture(&self.world);
    }

    /// Fills its snapshot.
    pub(crate) fn extract(&mut self, alpha: f32, assets: &Assets) {
        // This finds nothing to do, unless an embedder has moved something since the tick.
        self.transforms.update(&mut self.world);
        let mut drawing = std::mem::take(&mut self.picture.drawing);
        self.gather_drawing(&mut drawing);
        self.picture.snapshot.extract_with(&self.world, &self.picture.history, alpha, assets, &drawing);
        self.picture.drawing = drawing;
    }

    /// A snapshot that can outlive it.
    pub(crate) fn still(&self, assets: &Assets) -> RenderSnapshot {
        let own = &self.picture.snapshot;
        let mut still = RenderSnapshot::new(own.background, own.default_filter);
        still.quality = own.quality;
        let mut drawing = Drawing::default();
        self.gather_drawing(&mut drawing);
        still.extract_with(&self.world, &self.picture.history, 1.0, assets, &drawing);
        self.paint_still_widgets(assets, still.painter());
        still
    }
}
