//! What to draw: images, sprites, tile maps, text, shapes, shaders, the camera, and the snapshot of them that a renderer
//! takes.
//!
//! The world is in pixels with y up; the screen has its origin at the top left with y down. Nothing here needs a
//! GPU or a window, and nothing but [`update_camera`] writes the world. This crate is internal to Caffeine.
//!
//! ```no_run
//! # use caffeine_graphics::{PoseHistory, RenderSnapshot};
//! # fn frame(world: &mut caffeine_ecs::World, assets: &caffeine_assets::Assets) {
//! let (mut history, mut snapshot) = (PoseHistory::default(), RenderSnapshot::default());
//! history.capture(world);
//! // The frame's last tick runs here, and ends with:
//! caffeine_graphics::update_camera(world);
//! snapshot.extract(world, &history, 0.5, assets);
//! println!("{} sprites", snapshot.sprite_count());
//! # }
//! ```

#![forbid(unsafe_code)]

mod atlas;
mod camera;
mod camera_system;
mod drawing;
mod effects;
mod extract;
mod frame;
mod history;
mod image;
mod kept;
pub mod model;
mod order;
mod paint;
mod placement;
mod pose;
mod quad;
mod repeat;
mod roots;
pub mod scenery;
mod shader;
mod snapshot;
mod sprite;
mod sprite_frame;
#[cfg(test)]
mod tests;
mod text;
mod textures;
pub mod tiles;
mod view;
mod world_paint;

pub use atlas::{AtlasError, TextureAtlas};
pub use camera::{Camera2D, Screen};
pub use camera_system::update_camera;
pub use drawing::{Drawing, Figure, FigureKind, Surface, Writing};
pub use effects::{ScreenEffect, SpriteEffect};
pub use frame::{Frame, Layer};
pub use history::PoseHistory;
pub use image::{Image, ImageError, ImageLoader};
pub use paint::{BoxStyle, Context, ImageStyle, Item, Painter, Shape, TextEffects};
pub use quad::{SpriteQuad, to_bytes};
pub use repeat::SpriteRepeat;
pub use shader::{ScreenShader, Shader, ShaderCode, ShaderKind, SpriteShader};
pub use snapshot::RenderSnapshot;
pub use sprite::{Blend, Filter, Sprite};
pub use sprite_frame::SpriteFrame;
pub use text::{Allowance, Layouts, Spending};
pub use text::{Coverage, Face, Font, FontLoader, Glyph, GlyphLook, Rasteriser};
pub use text::{MAX_TEXT, TextAlign, TextLayout, TextStyle, WorldText, layout};
pub use view::View;
pub use world_paint::PaintedLayers;

/// Makes this crate's components and resources known to a world.
pub fn register(world: &mut caffeine_ecs::World) {
    world.register::<Sprite>();
    world.register::<SpriteRepeat>();
    world.register::<Camera2D>();
    world.register::<Screen>();
    world.register::<SpriteShader>();
    world.register::<ScreenShader>();
    world.register::<tiles::TileMap>();
    world.register::<tiles::MapObject>();
    world.register::<WorldText>();
    world.register::<scenery::Camera3D>();
    world.register::<scenery::AmbientLight>();
    world.register::<scenery::DirectionalLight>();
    world.register::<scenery::PointLight>();
    world.register::<model::Model3D>();
    world.host_mut::<model::Poses>();
}
