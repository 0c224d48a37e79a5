use caffeine_graphics::ShaderCode;
use sdl3::sys::gpu::*;

use super::handle::Handle;
use super::wgsl::{self, Language};
use super::{Device, Stage};
use crate::RenderError;

/// One stage of a pipeline.
pub struct Shader {
    pub(super) handle: Handle<SDL_GPUShader>,
    pub(super) textures: u32,
    pub(super) buffers: u32,
}

impl Device {
    /// Builds the entry point for `stage` of the WGSL `source`; `name` stands for it in errors.
    ///
    /// | Resource | `@group` | `@binding` |
    /// |---|---|---|
    /// | vertex storage buffer *n* | 0 | *n* |
    /// | vertex uniform *n* | 1 | *n* |
    /// | fragment texture *n* and its sampler | 2 | 2*n* and 2*n* + 1 |
    /// | fragment uniform *n* | 3 | *n* |
    pub fn create_shader(&self, name: &str, source: &str, stage: Stage) -> Result<Shader, RenderError> {
        self.compile(&wgsl::translate(name, source, stage, self.language())?, stage)
    }

    /// Builds the fragment stage from a game's shader.
    pub(crate) fn load_shader(&self, shader: &caffeine_graphics::Shader) -> Result<Shader, RenderError> {
        let code = match self.language() {
            Language::SpirV => &shader.spirv,
            Language::Msl => &shader.msl,
        };
        self.compile(code, Stage::Fragment)
    }

    fn language(&self) -> Language {
        // SAFETY: the device is alive.
        let formats = unsafe { SDL_GetGPUShaderFormats(self.gpu.raw) };
        if formats.0 & SDL_GPU_SHADERFORMAT_SPIRV.0 != 0 { Language::SpirV } else { Language::Msl }
    }

    fn compile(&self, built: &ShaderCode, stage: Stage) -> Result<Shader, RenderError> {
        let format = match self.language() {
            Language::SpirV => SDL_GPU_SHADERFORMAT_SPIRV,
            Language::Msl => SDL_GPU_SHADERFORMAT_MSL,
        };
        let info = SDL_GPUShaderCreateInfo {
            code_size: built.bytes.len(),
            code: built.bytes.as_ptr(),
            entrypoint: built.entry_point.as_ptr(),
            format,
            stage: match stage {
                Stage::Vertex | Stage::Points => SDL_GPUShaderStage::VERTEX,
                Stage::Fragment => SDL_GPUShaderStage::FRAGMENT,
            },
            num_samplers: built.textures,
            num_uniform_buffers: built.uniforms,
            num_storage_buffers: built.buffers,
            ..Default::default()
        };
        // SAFETY: `built` outlives the call, and the handle is the new shader's only owner.
        let handle = unsafe {
            let raw = SDL_CreateGPUShader(self.gpu.raw, &info);
            Handle::new(&self.gpu, raw, "create a shader", SDL_ReleaseGPUShader, |live| &mut live.shaders)?
        };
        Ok(Shader { handle, textures: built.textures, buffers: built.buffers })
    }
}
