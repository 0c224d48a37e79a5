//! Draws a [`Frame`](caffeine_graphics::Frame) to a window or into an image, and loads games' shaders.
//!
//! [`rhi`] wraps SDL_GPU. On top of it, sprites are instances of one quad and their images share an atlas, so a
//! scene is usually one draw call. Models are instanced too, and drawn behind those. It never sees the world: what to draw, and in which order, is decided in
//! `caffeine-graphics`. This crate is internal to Caffeine.
//!
//! ```no_run
//! use caffeine_render::{RenderConfig, Renderer};
//!
//! let mut renderer = Renderer::offscreen(glam::uvec2(640, 360), RenderConfig::default())?;
//! let picture = renderer.screenshot(&caffeine_graphics::RenderSnapshot::default())?;
//! assert_eq!(picture.pixel(0, 0), [0, 0, 0, 255]);
//! # Ok::<(), caffeine_render::RenderError>(())
//! ```

mod atlas;
mod batcher;
mod compositor;
mod error;
mod framing;
mod models;
mod paint;
mod pipelines;
mod plan;
mod premultiply;
mod renderer;
pub mod rhi;
mod shaders;
#[cfg(test)]
mod tests;
mod uploads;

pub use compositor::FrameStats;
pub use error::RenderError;
pub use renderer::Renderer;
pub use rhi::RenderConfig;
pub use shaders::ShaderLoader;

/// Has `assets` load images, fonts and shaders. None needs a GPU.
pub fn register_loaders(assets: &caffeine_assets::Assets) {
    assets.register(caffeine_graphics::ImageLoader);
    assets.register_linking(caffeine_graphics::FontLoader);
    assets.register(ShaderLoader);
}
