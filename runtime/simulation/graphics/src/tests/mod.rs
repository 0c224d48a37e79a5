//! Worlds in, snapshots out.

mod camera_3d;
mod hierarchy;
mod kept;
mod sprites;

use caffeine_assets::Assets;
use caffeine_ecs::{Disabled, Time, World};
use caffeine_jobs::JobPool;
use caffeine_package::Package;
use caffeine_scene::{Position2D, Rotation2D, Scale2D, Transforms};
use caffeine_schema::{Asset, Color, Entity, Rect};
use glam::{Vec2, uvec2, vec2};
use tempfile::TempDir;

use crate::*;

struct Stage {
    world: World,
    transforms: Transforms,
    history: PoseHistory,
    assets: Assets,
    folder: TempDir,
}

impl Stage {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("caffeine.toml"), "[package]\nname = \"stage\"\nversion = \"0.1.0\"\n")
            .unwrap();
        let assets = Assets::new(Package::open(folder.path()).unwrap(), JobPool::new(0));
        assets.register(ImageLoader);
        let mut world = World::new();
        register(&mut world);
        Self { transforms: Transforms::new(&mut world), world, history: PoseHistory::new(100.0), assets, folder }
    }

    fn spawn(&mut self, x: f32, y: f32, sprite: Sprite) -> Entity {
        self.world.spawn((Position2D { x, y }, sprite))
    }

    fn put(&mut self, entity: Entity, x: f32) {
        self.world.get_mut::<Position2D>(entity).unwrap().x = x;
    }

    fn camera(&mut self) -> &mut Camera2D {
        self.world.resource_mut()
    }

    fn capture(&mut self) {
        self.transforms.update(&mut self.world);
        self.history.capture(&self.world);
    }

    fn snapshot(&self, alpha: f32) -> RenderSnapshot {
        let mut snapshot = RenderSnapshot::default();
        snapshot.extract(&self.world, &self.history, alpha, &self.assets);
        snapshot
    }

    fn quads(&self, alpha: f32) -> Vec<SpriteQuad> {
        self.snapshot(alpha).sprites().collect()
    }

    fn xs(&self, alpha: f32) -> Vec<f32> {
        self.snapshot(alpha).sprites().map(|quad| quad.position.x).collect()
    }
}

fn plain() -> Sprite {
    Sprite::default()
}
