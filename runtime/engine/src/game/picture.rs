//! From the world to something that can be drawn. Nothing here changes an entity or a resource.

use super::Game;
use crate::error::Error;
use caffeine_ecs::{Subscription, TypeId, World};
use caffeine_graphics::{Filter, Image, PoseHistory, RenderSnapshot};
use caffeine_package::Manifest;
use caffeine_render::{RenderConfig, Renderer};
use caffeine_scene::OnTeleport;
use caffeine_schema::{Color, Entity};

pub(crate) struct Picture {
    pub(crate) history: PoseHistory,
    snapshot: RenderSnapshot,
    teleports: (TypeId, Subscription),
    unread: Vec<(i32, u64)>,
    pub(crate) draw_calls: u32,
    pub(crate) frames: u64,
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
            unread: Vec::new(),
            draw_calls: 0,
            frames: 0,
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

impl Game {
    /// Runs one tick as [`step`](Self::step) does, and remembers where everything was before it, for
    /// [`screenshot_between`](Self::screenshot_between).
    pub fn step_for_picture(&mut self) -> Result<(), Error> {
        self.picture.history.capture(&self.world);
        self.step()
    }

    /// Draws the world off screen, at the size of the game's window. It needs a GPU, or a software driver, and no display.
    pub fn screenshot(&mut self) -> Result<Image, Error> {
        self.screenshot_between(1.0)
    }

    /// Draws the world `alpha` of the way, from 0 to 1, through the last [`step_for_picture`](Self::step_for_picture).
    pub fn screenshot_between(&mut self, alpha: f32) -> Result<Image, Error> {
        let mut renderer =
            Renderer::offscreen(self.manifest().window.size.into(), RenderConfig::default()).map_err(Error::device)?;
        self.screenshot_with(&mut renderer, alpha)
    }

    pub(crate) fn screenshot_with(&mut self, renderer: &mut Renderer, alpha: f32) -> Result<Image, Error> {
        self.assets.land_all();
        let image = renderer.screenshot(self.snapshot(alpha)).map_err(Error::device)?;
        self.picture.draw_calls = renderer.stats().draw_calls;
        Ok(image)
    }

    pub(crate) fn snapshot(&mut self, alpha: f32) -> &RenderSnapshot {
        let Picture { snapshot, history, .. } = &mut self.picture;
        snapshot.extract(&self.world, history, alpha, &self.assets);
        snapshot
    }
}
