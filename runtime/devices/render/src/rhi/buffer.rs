use std::rc::Rc;

use sdl3::sys::gpu::*;

use super::Device;
use super::device::Gpu;
use super::handle::Handle;
use crate::RenderError;

/// What a buffer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferUsage {
    /// Vertices or instances.
    Vertex,
    /// 32-bit indices.
    Index,
    /// What a vertex shader reads as an array.
    Storage,
}

/// Bytes on the GPU.
pub struct Buffer {
    pub(super) handle: Handle<SDL_GPUBuffer>,
    /// Only for one that can be rewritten.
    pub(super) staging: Option<Staging>,
    size: usize,
}

impl Buffer {
    /// In bytes.
    pub fn size(&self) -> usize {
        self.size
    }
}

impl Device {
    /// Makes a buffer of `size` bytes, undefined until written. It can be rewritten every frame without waiting for
    /// earlier ones.
    pub fn create_buffer(&self, size: usize, usage: BufferUsage) -> Result<Buffer, RenderError> {
        let staging = Some(Staging::new(&self.gpu, size, SDL_GPUTransferBufferUsage::UPLOAD)?);
        Ok(Buffer { staging, ..self.create_fixed_buffer(size, usage)? })
    }

    /// Makes one for [`write_buffer_part`](super::CommandBuffer::write_buffer_part), which keeps no upload memory.
    pub fn create_fixed_buffer(&self, size: usize, usage: BufferUsage) -> Result<Buffer, RenderError> {
        let usage = match usage {
            BufferUsage::Vertex => SDL_GPU_BUFFERUSAGE_VERTEX,
            BufferUsage::Index => SDL_GPU_BUFFERUSAGE_INDEX,
            BufferUsage::Storage => SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ,
        };
        let info = SDL_GPUBufferCreateInfo { usage, size: checked_size(size)?, ..Default::default() };
        // SAFETY: the device is alive, and the handle is the new buffer's only owner.
        let handle = unsafe {
            let raw = SDL_CreateGPUBuffer(self.gpu.raw, &info);
            Handle::new(&self.gpu, raw, "create a buffer", SDL_ReleaseGPUBuffer, |live| &mut live.buffers)?
        };
        Ok(Buffer { handle, staging: None, size })
    }
}

fn checked_size(size: usize) -> Result<u32, RenderError> {
    u32::try_from(size).ok().filter(|&size| size >= 4).ok_or(RenderError::BufferSize(size))
}

/// Memory that both the CPU and the GPU reach, through which everything is uploaded and downloaded.
pub(super) struct Staging {
    pub(super) handle: Handle<SDL_GPUTransferBuffer>,
    size: usize,
}

impl Staging {
    pub(super) fn new(gpu: &Rc<Gpu>, size: usize, usage: SDL_GPUTransferBufferUsage) -> Result<Self, RenderError> {
        let info = SDL_GPUTransferBufferCreateInfo { usage, size: checked_size(size)?, ..Default::default() };
        // SAFETY: the device is alive, and the handle is the new buffer's only owner.
        let handle = unsafe {
            let raw = SDL_CreateGPUTransferBuffer(gpu.raw, &info);
            Handle::new(gpu, raw, "create a staging buffer", SDL_ReleaseGPUTransferBuffer, |live| &mut live.buffers)?
        };
        Ok(Self { handle, size })
    }

    /// Lends the memory to `access`. With `cycle`, SDL gives other memory if the GPU still needs this.
    ///
    /// # Safety
    /// Without `cycle`, the GPU must have finished with the buffer.
    pub(super) unsafe fn map<R>(&mut self, cycle: bool, access: impl FnOnce(&mut [u8]) -> R) -> Result<R, RenderError> {
        let gpu = self.handle.gpu();
        let raw = self.handle.on(gpu);
        // SAFETY: the mapping is `size` bytes of driver memory, ours alone until it is unmapped.
        unsafe {
            let memory = SDL_MapGPUTransferBuffer(gpu.raw, raw, cycle);
            RenderError::check(!memory.is_null(), "map a staging buffer")?;
            let result = access(std::slice::from_raw_parts_mut(memory.cast(), self.size));
            SDL_UnmapGPUTransferBuffer(gpu.raw, raw);
            Ok(result)
        }
    }
}
