//! Draws a [`RenderSnapshot`](caffeine_graphics::RenderSnapshot) to a window or into an image.
//!
//! [`rhi`] wraps SDL_GPU. On top of it, sprites are instances of one quad and their images share an atlas, so a
//! frame is usually one draw call. It never sees the world: what to draw, and in which order, is decided in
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
mod error;
mod framing;
mod renderer;
pub mod rhi;
#[cfg(test)]
mod tests;

pub use batcher::FrameStats;
pub use error::RenderError;
pub use renderer::Renderer;
pub use rhi::RenderConfig;
