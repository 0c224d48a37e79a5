use std::marker::PhantomData;

use glam::UVec2;
use sdl3::sys::gpu::*;

use super::Device;
use super::depth::sample_count;
use super::handle::Handle;
use crate::RenderError;

/// The pixel format of a render target. A pipeline draws to targets of one format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format(pub(super) SDL_GPUTextureFormat);

impl Format {
    /// Four bytes a pixel, red first.
    pub const RGBA8: Self = Self(SDL_GPUTextureFormat::R8G8B8A8_UNORM);
    /// The same in sRGB. Shaders and blending see linear light.
    pub const SRGBA8: Self = Self(SDL_GPUTextureFormat::R8G8B8A8_UNORM_SRGB);
    /// Two bytes of depth.
    pub const D16: Self = Self(SDL_GPUTextureFormat::D16_UNORM);
    /// One byte a pixel, which a shader reads as red.
    pub const R8: Self = Self(SDL_GPUTextureFormat::R8_UNORM);
}

/// What a texture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureKind {
    /// Sampled as a `texture_2d`.
    Plain,
    /// Sampled as a `texture_2d_array` of this many layers.
    Array(u32),
    /// Drawn to, and sampled as a `texture_2d`.
    RenderTarget,
    /// Sampled as a `texture_2d`, with levels down to one texel.
    Mipmapped,
    /// The colours of a pass, with this many samples for each pixel. It cannot be sampled.
    Attachment(u32),
    /// Its depth, likewise.
    Depth(u32),
    /// The depth of a pass, which is then sampled as a `texture_depth_2d`.
    DepthMap,
}

/// Describes a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureDesc {
    /// In pixels.
    pub size: UVec2,
    /// What it is for.
    pub kind: TextureKind,
}

/// A rectangle of one layer of a texture, in pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Zero unless the texture is an array.
    pub layer: u32,
    /// The top left corner.
    pub corner: UVec2,
    /// Width and height.
    pub size: UVec2,
}

/// Pixels on the GPU, undefined until written.
pub struct Texture {
    pub(super) handle: Handle<SDL_GPUTexture>,
    desc: TextureDesc,
    format: Format,
}

impl Texture {
    /// The longest side that desktop GPUs support.
    pub const MAX_SIDE: u32 = 16_384;

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.desc.size
    }

    /// How its pixels are stored.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What it is for.
    pub fn kind(&self) -> TextureKind {
        self.desc.kind
    }

    pub(super) fn levels(&self) -> u32 {
        self.desc.levels()
    }

    /// How many layers it has.
    pub fn layers(&self) -> u32 {
        self.desc.layers()
    }

    /// The whole of one layer.
    pub fn layer(&self, layer: u32) -> Region {
        Region { layer, corner: UVec2::ZERO, size: self.size() }
    }

    /// This texture as something to draw to. It must be a [`TextureKind::RenderTarget`].
    pub fn target(&self) -> Target<'_> {
        assert_eq!(self.desc.kind, TextureKind::RenderTarget);
        Target {
            raw: self.handle.on(self.handle.gpu()),
            device: self.handle.gpu().raw,
            size: self.size(),
            owner: PhantomData,
        }
    }

    pub(super) fn assert_contains(&self, region: Region) {
        let fits = region.corner.saturating_add(region.size).cmple(self.size()).all();
        assert!(fits && region.layer < self.layers(), "{region:?} is outside {:?}", self.desc);
    }
}

impl TextureDesc {
    fn layers(&self) -> u32 {
        match self.kind {
            TextureKind::Array(layers) => layers.max(1),
            _ => 1,
        }
    }

    fn levels(&self) -> u32 {
        if self.kind == TextureKind::Mipmapped { self.size.max_element().ilog2() + 1 } else { 1 }
    }
}

/// Something to draw to: a texture, or the window for one frame.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub(super) raw: *mut SDL_GPUTexture,
    pub(super) device: *mut SDL_GPUDevice,
    pub(super) size: UVec2,
    pub(super) owner: PhantomData<&'a ()>,
}

impl Target<'_> {
    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }
}

impl Device {
    /// Makes an RGBA8 texture.
    pub fn create_texture(&self, desc: TextureDesc) -> Result<Texture, RenderError> {
        self.create_in_format(desc, Format::RGBA8)
    }

    /// Makes a [`TextureKind::RenderTarget`] that the pipelines of `format` can draw to.
    pub fn create_target(&self, size: UVec2, format: Format) -> Result<Texture, RenderError> {
        self.create_in_format(TextureDesc { size, kind: TextureKind::RenderTarget }, format)
    }

    /// Makes an R8 texture.
    pub fn create_mask(&self, size: UVec2) -> Result<Texture, RenderError> {
        self.create_in_format(TextureDesc { size, kind: TextureKind::Plain }, Format::R8)
    }

    /// Makes a texture of any format that fits its kind.
    pub fn create_in_format(&self, desc: TextureDesc, format: Format) -> Result<Texture, RenderError> {
        let UVec2 { x: width, y: height } = desc.size;
        if desc.size.min_element() == 0 || desc.size.max_element() > Texture::MAX_SIDE {
            return Err(RenderError::TextureSize { width, height });
        }
        let sampled = SDL_GPU_TEXTUREUSAGE_SAMPLER;
        let (usage, samples) = match desc.kind {
            TextureKind::Plain | TextureKind::Array(_) => (sampled, 1),
            TextureKind::RenderTarget | TextureKind::Mipmapped => (sampled | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, 1),
            TextureKind::Attachment(samples) => (SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, samples),
            TextureKind::Depth(samples) => (SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET, samples),
            TextureKind::DepthMap => (sampled | SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET, 1),
        };
        let is_array = matches!(desc.kind, TextureKind::Array(_));
        let info = SDL_GPUTextureCreateInfo {
            r#type: if is_array { SDL_GPU_TEXTURETYPE_2D_ARRAY } else { SDL_GPU_TEXTURETYPE_2D },
            format: format.0,
            usage,
            width,
            height,
            layer_count_or_depth: desc.layers(),
            num_levels: desc.levels(),
            sample_count: sample_count(samples),
            ..Default::default()
        };
        // SAFETY: the device is alive, and the handle is the new texture's only owner.
        let handle = unsafe {
            let raw = SDL_CreateGPUTexture(self.gpu.raw, &info);
            Handle::new(&self.gpu, raw, "create a texture", SDL_ReleaseGPUTexture, |live| &mut live.textures)?
        };
        Ok(Texture { handle, desc, format })
    }
}
