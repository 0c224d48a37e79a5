//! The rendering hardware interface: the only code that calls SDL_GPU.
//!
//! A resource is released when it is dropped, even if a frame in flight still uses it, and keeps its
//! [`Device`] alive until then. There are no barriers, because SDL places them itself, and no timestamp
//! queries, because it has none: [`Fence::wait`] times a submission instead.
//!
//! Mistakes of the calling code, such as a region outside its texture, panic. Failures of the driver are errors.

mod buffer;
mod commands;
mod depth;
mod device;
mod fence;
mod handle;
mod pass;
mod pipeline;
mod sampler;
mod shader;
#[cfg(test)]
mod tests;
mod texture;
pub(crate) mod wgsl;

pub use buffer::{Buffer, BufferUsage};
pub use commands::CommandBuffer;
pub use depth::{Colors, Cull, DepthDesc};
pub use device::{Device, RenderConfig};
pub use fence::Fence;
pub use handle::LiveResources;
pub use pass::{DrawCommand, RenderPass};
pub use pipeline::{Pipeline, PipelineDesc, Topology, VertexFormat, VertexLayout};
pub use sampler::{Filter, Sampler};
pub use shader::Shader;
pub use texture::{Format, Region, Target, Texture, TextureDesc, TextureKind};
pub use wgsl::Stage;
