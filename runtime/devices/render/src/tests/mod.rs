//! Worlds in, pixels out, on a real driver. Without one they fail: install lavapipe where there is no GPU.

mod batching;
mod framing;
mod layers;
mod memory;
mod models;
mod paint;
#[cfg(target_os = "linux")]
mod process;
mod shading;
mod sprites;
mod text;

use caffeine_assets::Assets;
use caffeine_ecs::World;
use caffeine_graphics::{Camera2D, Filter, Image, Painter, PoseHistory, RenderSnapshot, Screen, Sprite};
use caffeine_graphics::{Frame, Layer, ScreenShader, SpriteShader};
use caffeine_jobs::JobPool;
use caffeine_package::Package;
use caffeine_scene::{Position2D, Transforms};
use caffeine_schema::{Asset, Color, Entity};
use glam::{UVec2, uvec2};
use tempfile::TempDir;

use crate::{RenderConfig, Renderer};

/// The letters that pictures are written in. `.` is the background and `_` is transparent.
const PALETTE: [(char, [u8; 4]); 10] = [
    ('R', [255, 0, 0, 255]),
    ('G', [0, 255, 0, 255]),
    ('B', [0, 0, 255, 255]),
    ('Y', [255, 255, 0, 255]),
    ('C', [0, 255, 255, 255]),
    ('M', [255, 0, 255, 255]),
    ('W', [255, 255, 255, 255]),
    ('#', [0, 0, 0, 255]),
    ('.', [51, 51, 51, 255]),
    ('_', [0, 0, 0, 0]),
];

/// An image from rows of letters with spaces between the rows.
fn art(text: &str) -> Image {
    let rows = Vec::from_iter(text.split(' ').map(str::as_bytes));
    let colour =
        |x: u32, y: u32| PALETTE.iter().find(|(letter, _)| *letter as u8 == rows[y as usize][x as usize]).unwrap().1;
    Image::from_fn(uvec2(rows[0].len() as u32, rows.len() as u32), colour).unwrap()
}

fn letters(image: &Image) -> String {
    let letter = |pixel| PALETTE.iter().find(|(_, colour)| colour == pixel).map_or('?', |&(letter, _)| letter);
    let rows = image.pixels().chunks(image.size().x as usize).map(|row| String::from_iter(row.iter().map(letter)));
    Vec::from_iter(rows).join(" ")
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    assert!(
        found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2),
        "{found:?} is not {expected:?}"
    );
}

struct Stage {
    world: World,
    transforms: Transforms,
    assets: Assets,
    snapshot: RenderSnapshot,
    jobs: JobPool,
    renderer: Renderer,
    folder: TempDir,
}

impl Stage {
    fn new(width: u32, height: u32) -> Self {
        Self::scaled(uvec2(width, height), uvec2(width, height))
    }

    fn scaled(screen: UVec2, pixels: UVec2) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("caffeine.toml"), "[package]\nname = \"stage\"\nversion = \"0.1.0\"\n")
            .unwrap();
        let jobs = JobPool::new(0);
        let assets = Assets::new(Package::open(folder.path()).unwrap(), jobs.clone());
        crate::register_loaders(&assets);
        let mut world = World::new();
        caffeine_graphics::register(&mut world);
        world.resource_mut::<Screen>().size = screen.as_vec2();
        let renderer = Renderer::offscreen(pixels, RenderConfig::default()).unwrap();
        Self {
            transforms: Transforms::new(&mut world),
            world,
            assets,
            snapshot: RenderSnapshot::new(Color::hex(0x333333), Filter::Nearest),
            jobs,
            renderer,
            folder,
        }
    }

    /// Writes a file and loads it, or loads it again.
    fn file(&self, name: &str, bytes: &[u8]) -> Asset {
        std::fs::write(self.folder.path().join(name), bytes).unwrap();
        self.assets.reload(name);
        self.assets.request(name).unwrap()
    }

    fn png(&self, name: &str, image: &Image) -> Asset {
        self.file(&format!("{name}.png"), &image.to_png())
    }

    /// A `sprite` or `screen` that returns `expression`.
    fn shader(&self, name: &str, kind: &str, expression: &str) -> Asset {
        let text = format!("fn {kind}(in: Pixel) -> vec4f {{ return {expression}; }}");
        self.file(&format!("{name}.wgsl"), text.as_bytes())
    }

    fn sprite(&self, text: &str) -> Sprite {
        Sprite { texture: self.png(&text.replace([' ', '#', '.'], "-"), &art(text)), ..Sprite::default() }
    }

    fn spawn(&mut self, x: f32, y: f32, sprite: Sprite) -> Entity {
        self.world.spawn((Position2D { x, y }, sprite))
    }

    fn camera(&mut self) -> &mut Camera2D {
        self.world.resource_mut()
    }

    fn extract(&mut self) {
        self.assets.land_all();
        self.transforms.update(&mut self.world);
        self.snapshot.extract(&self.world, &PoseHistory::default(), 1.0, &self.assets);
    }

    /// Waits for the background thread, which frees large assets, and lets the renderer notice.
    fn settle(&mut self) {
        self.jobs.spawn_background(|| ()).wait().unwrap();
        self.picture();
    }

    fn picture(&mut self) -> Image {
        self.extract();
        self.renderer.screenshot(&self.snapshot).unwrap()
    }

    fn painted(&mut self, paint: impl FnOnce(&mut Painter, &Assets)) -> Image {
        self.extract();
        paint(self.snapshot.painter(), &self.assets);
        self.renderer.screenshot(&self.snapshot).unwrap()
    }

    fn letters(&mut self) -> String {
        letters(&self.picture())
    }

    /// The picture of one sprite alone, at the world's origin.
    fn alone(&mut self, sprite: Sprite) -> Image {
        self.world.clear();
        self.spawn(0.0, 0.0, sprite);
        self.picture()
    }
}
