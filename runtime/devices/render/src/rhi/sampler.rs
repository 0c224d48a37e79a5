use caffeine_graphics::model::{self, Wrap};
use sdl3::sys::gpu::*;

use super::Device;
use super::handle::Handle;
use crate::RenderError;

/// Every driver that has anisotropic filtering offers 16, and more than this is hard to see.
const ANISOTROPY: f32 = 8.0;

/// How a sampler reads between texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// The closest texel.
    Nearest,
    /// A blend of the four closest.
    Linear,
}

/// A way to read textures.
pub struct Sampler(pub(super) Handle<SDL_GPUSampler>);

impl Device {
    /// Makes a sampler that clamps at the edges.
    pub fn create_sampler(&self, filter: Filter) -> Result<Sampler, RenderError> {
        self.sampler_of(&clamping(filter == Filter::Nearest))
    }

    /// Makes a `sampler_comparison` that tells how much of the four closest texels of a depth map a depth is in front of.
    pub fn create_depth_sampler(&self) -> Result<Sampler, RenderError> {
        let mut info = clamping(false);
        (info.enable_compare, info.compare_op) = (true, SDL_GPUCompareOp::GREATER_OR_EQUAL);
        self.sampler_of(&info)
    }

    /// Makes the sampler that a material asks for.
    pub fn create_material_sampler(&self, wanted: model::Sampler) -> Result<Sampler, RenderError> {
        let mut info = clamping(wanted.minify_nearest);
        info.mag_filter = filter(wanted.magnify_nearest);
        [info.address_mode_u, info.address_mode_v] = wanted.wrap.map(|wrap| match wrap {
            Wrap::Repeat => SDL_GPUSamplerAddressMode::REPEAT,
            Wrap::Mirror => SDL_GPUSamplerAddressMode::MIRRORED_REPEAT,
            Wrap::Clamp => SDL_GPUSamplerAddressMode::CLAMP_TO_EDGE,
        });
        if wanted.no_mipmaps {
            // With 0, the GPU would take every read for a magnification.
            info.max_lod = 0.25;
        } else {
            (info.mipmap_mode, info.max_lod) = (SDL_GPUSamplerMipmapMode::LINEAR, 1000.0);
            (info.enable_anisotropy, info.max_anisotropy) =
                (!wanted.minify_nearest && !wanted.magnify_nearest, ANISOTROPY);
        }
        self.sampler_of(&info)
    }

    fn sampler_of(&self, info: &SDL_GPUSamplerCreateInfo) -> Result<Sampler, RenderError> {
        // SAFETY: the device is alive, and the handle is the new sampler's only owner.
        unsafe {
            let raw = SDL_CreateGPUSampler(self.gpu.raw, info);
            Handle::new(&self.gpu, raw, "create a sampler", SDL_ReleaseGPUSampler, |live| &mut live.samplers)
                .map(Sampler)
        }
    }
}

fn filter(is_nearest: bool) -> SDL_GPUFilter {
    if is_nearest { SDL_GPUFilter::NEAREST } else { SDL_GPUFilter::LINEAR }
}

fn clamping(is_nearest: bool) -> SDL_GPUSamplerCreateInfo {
    let mut info = SDL_GPUSamplerCreateInfo::default();
    (info.min_filter, info.mag_filter) = (filter(is_nearest), filter(is_nearest));
    [info.address_mode_u, info.address_mode_v, info.address_mode_w] = [SDL_GPUSamplerAddressMode::CLAMP_TO_EDGE; 3];
    info
}
