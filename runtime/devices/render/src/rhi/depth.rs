//! Passes with a depth buffer. Depth is cleared to 0, and the greater one is in front.

use std::ptr;

use glam::Vec4;
use sdl3::sys::gpu::*;
use sdl3::sys::pixels::SDL_FColor;

use super::{CommandBuffer, Device, Format, RenderPass, Texture, TextureKind};
use crate::RenderError;

/// Which triangles a pipeline leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cull {
    /// None.
    Neither,
    /// Those that are seen from behind.
    Back,
}

/// What a pipeline for a pass with depth has besides its [`PipelineDesc`](super::PipelineDesc). If the format of that
/// is this one's, the pass has no colours.
#[derive(Clone, Copy)]
pub struct DepthDesc {
    /// That of the depth buffer.
    pub format: Format,
    /// Those of the pass's targets.
    pub samples: u32,
    /// Whether what it draws hides what is drawn behind it later.
    pub writes: bool,
    /// Whether what is in front of the near plane is flattened onto it, and not cut off.
    pub clamps: bool,
    /// Moves a triangle back by as much as its depth changes over this many pixels.
    pub slope_bias: f32,
    /// Which triangles are left out.
    pub cull: Cull,
    /// Whether the front of a triangle is the side from which its corners run clockwise.
    pub is_clockwise: bool,
}

impl DepthDesc {
    pub(super) fn apply(&self, info: &mut SDL_GPUGraphicsPipelineCreateInfo) {
        let raster = &mut info.rasterizer_state;
        raster.cull_mode = if self.cull == Cull::Back { SDL_GPUCullMode::BACK } else { SDL_GPUCullMode::NONE };
        raster.front_face =
            if self.is_clockwise { SDL_GPUFrontFace::CLOCKWISE } else { SDL_GPUFrontFace::COUNTER_CLOCKWISE };
        raster.enable_depth_clip = !self.clamps;
        (raster.enable_depth_bias, raster.depth_bias_slope_factor) = (self.slope_bias != 0.0, -self.slope_bias);
        let depth = &mut info.depth_stencil_state;
        (depth.enable_depth_test, depth.enable_depth_write) = (true, self.writes);
        depth.compare_op = SDL_GPUCompareOp::GREATER_OR_EQUAL;
        info.multisample_state.sample_count = sample_count(self.samples);
        (info.target_info.has_depth_stencil_target, info.target_info.depth_stencil_format) = (true, self.format.0);
    }
}

/// The colours of a pass with depth.
#[derive(Clone, Copy)]
pub struct Colors<'a> {
    /// A [`TextureKind::RenderTarget`] that gets the picture.
    pub result: &'a Texture,
    /// With more than one sample, the [`TextureKind::Attachment`] that is drawn on.
    pub samples: Option<&'a Texture>,
    /// What it starts with. For an sRGB format it is linear.
    pub clear: Vec4,
}

pub(super) fn sample_count(samples: u32) -> SDL_GPUSampleCount {
    match samples {
        ..2 => SDL_GPUSampleCount::_1,
        2..4 => SDL_GPUSampleCount::_2,
        4..8 => SDL_GPUSampleCount::_4,
        8.. => SDL_GPUSampleCount::_8,
    }
}

impl Device {
    /// The finest format for depth. Every GPU has one of the two.
    pub fn depth_format(&self) -> Format {
        let (float, usage) = (SDL_GPUTextureFormat::D32_FLOAT, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
        // SAFETY: the device is alive.
        let has_float = unsafe { SDL_GPUTextureSupportsFormat(self.gpu.raw, float, SDL_GPU_TEXTURETYPE_2D, usage) };
        Format(if has_float { float } else { SDL_GPUTextureFormat::D24_UNORM })
    }

    /// The most samples, up to `wanted`, that targets of all these formats can have.
    pub fn samples(&self, wanted: u32, formats: &[Format]) -> u32 {
        let has = |samples: u32, format: &Format| {
            // SAFETY: the device is alive.
            unsafe { SDL_GPUTextureSupportsSampleCount(self.gpu.raw, format.0, sample_count(samples)) }
        };
        let fits = |&samples: &u32| samples <= wanted && formats.iter().all(|format| has(samples, format));
        [8, 4, 2].into_iter().find(fits).unwrap_or(1)
    }
}

impl CommandBuffer {
    /// Starts drawing with depth, after clearing all targets. Only a [`TextureKind::DepthMap`] keeps its depth afterwards.
    pub fn depth_pass<'a>(
        &'a self,
        colors: Option<Colors<'a>>,
        depth: &'a Texture,
    ) -> Result<RenderPass<'a>, RenderError> {
        let color = colors.map(|Colors { result, samples, clear }| {
            assert!(
                result.size() == depth.size() && samples.is_none_or(|it| it.size() == depth.size()),
                "the sizes differ"
            );
            SDL_GPUColorTargetInfo {
                texture: samples.unwrap_or(result).handle.on(&self.gpu),
                resolve_texture: samples.map_or(ptr::null_mut(), |_| result.handle.on(&self.gpu)),
                clear_color: SDL_FColor { r: clear.x, g: clear.y, b: clear.z, a: clear.w },
                load_op: SDL_GPULoadOp::CLEAR,
                store_op: if samples.is_some() { SDL_GPUStoreOp::RESOLVE } else { SDL_GPUStoreOp::STORE },
                ..Default::default()
            }
        });
        let info = SDL_GPUDepthStencilTargetInfo {
            texture: depth.handle.on(&self.gpu),
            clear_depth: 0.0,
            load_op: SDL_GPULoadOp::CLEAR,
            store_op: if depth.kind() == TextureKind::DepthMap {
                SDL_GPUStoreOp::STORE
            } else {
                SDL_GPUStoreOp::DONT_CARE
            },
            stencil_load_op: SDL_GPULoadOp::DONT_CARE,
            stencil_store_op: SDL_GPUStoreOp::DONT_CARE,
            ..Default::default()
        };
        let color = color.as_slice();
        // SAFETY: the borrows keep the textures alive, and they are of one size.
        let raw = unsafe { SDL_BeginGPURenderPass(self.outside_pass(), color.as_ptr(), color.len() as u32, &info) };
        RenderError::check(!raw.is_null(), "start a render pass")?;
        Ok(RenderPass::new(self, raw, depth.size()))
    }
}
