//! From a scene's world to something that can be drawn.

use super::Scene;
use caffeine_assets::Assets;
use caffeine_ecs::{Subscription, TypeId, World};
use caffeine_graphics::{Filter, PoseHistory, RenderSnapshot};
use caffeine_package::Manifest;
use caffeine_scene::OnTeleport;
use caffeine_schema::{Color, Entity};

pub(crate) struct Picture {
    pub(crate) history: PoseHistory,
    pub(crate) snapshot: RenderSnapshot,
    pub(super) widgets: caffeine_ui::UiPainter,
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
        Self {
            history: PoseHistory::new(manifest.game_loop.teleport_distance),
            snapshot: RenderSnapshot::new(Color::rgba(r, g, b, a), filter),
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
        self.picture.snapshot.extract(&self.world, &self.picture.history, alpha, assets);
    }

    /// A snapshot that can outlive it.
    pub(crate) fn still(&self, assets: &Assets) -> RenderSnapshot {
        let own = &self.picture.snapshot;
        let mut still = RenderSnapshot::new(own.background, own.default_filter);
        still.extract(&self.world, &self.picture.history, 1.0, assets);
        self.paint_still_widgets(assets, still.painter());
        still
    }
}
