use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;
use std::ptr;
use std::rc::Rc;
use std::time::Instant;

use caffeine_schema::Color;
use glam::UVec2;
use sdl3::sys::gpu::*;
use sdl3::sys::pixels::SDL_FColor;

use super::buffer::Staging;
use super::device::Gpu;
use super::handle::Handle;
use super::{Buffer, Fence, Format, Region, RenderPass, Target, Texture};
use crate::RenderError;

/// Work for the GPU, done in the order recorded. Dropping it submits it too, without a fence.
pub struct CommandBuffer {
    /// Null once submitted.
    pub(super) raw: *mut SDL_GPUCommandBuffer,
    pub(super) gpu: Rc<Gpu>,
    /// Checked at run time because the window's target borrows the command buffer while passes are recorded.
    pub(super) in_pass: Cell<bool>,
}

impl CommandBuffer {
    pub(super) fn new(gpu: &Rc<Gpu>) -> Result<Self, RenderError> {
        // SAFETY: the device is alive.
        let raw = unsafe { SDL_AcquireGPUCommandBuffer(gpu.raw) };
        RenderError::check(!raw.is_null(), "start a command buffer")?;
        Ok(Self { raw, gpu: Rc::clone(gpu), in_pass: Cell::new(false) })
    }

    /// The window's next picture, presented when this is submitted. Waits for the display under vsync.
    ///
    /// `None` if there is no window or it cannot be drawn to just now.
    pub fn window_target(&self) -> Result<Option<Target<'_>>, RenderError> {
        let Some(window) = &self.gpu.window else { return Ok(None) };
        let (mut raw, mut size) = (ptr::null_mut(), UVec2::ZERO);
        // SAFETY: the device has claimed this window, and the results go to locals.
        let acquired = unsafe {
            SDL_WaitAndAcquireGPUSwapchainTexture(self.outside_pass(), window.raw(), &mut raw, &mut size.x, &mut size.y)
        };
        RenderError::check(acquired, "get the window's next picture")?;
        Ok((!raw.is_null()).then_some(Target { raw, device: self.gpu.raw, size, owner: PhantomData }))
    }

    /// Starts drawing to `target`, after filling it with `clear` if given. The pass ends when it is dropped.
    pub fn render_pass<'a>(&'a self, target: Target<'a>, clear: Option<Color>) -> Result<RenderPass<'a>, RenderError> {
        assert!(target.device == self.gpu.raw, "a target of another device");
        let mut info = SDL_GPUColorTargetInfo {
            texture: target.raw,
            load_op: SDL_GPULoadOp::LOAD,
            store_op: SDL_GPUStoreOp::STORE,
            ..Default::default()
        };
        if let Some(Color { r, g, b, a }) = clear {
            info.load_op = SDL_GPULoadOp::CLEAR;
            info.clear_color = SDL_FColor { r, g, b, a };
        }
        // SAFETY: the target's borrow keeps its texture alive.
        let raw = unsafe { SDL_BeginGPURenderPass(self.outside_pass(), &info, 1, ptr::null()) };
        RenderError::check(!raw.is_null(), "start a render pass")?;
        Ok(RenderPass::new(self, raw, target.size))
    }

    /// Replaces the contents of `buffer` with the `length` bytes that `fill` writes straight into upload memory.
    ///
    /// That memory may be very slow to read.
    pub fn write_buffer(
        &self,
        buffer: &mut Buffer,
        length: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<(), RenderError> {
        self.write_buffer_start(buffer, length, |memory| {
            fill(memory);
            length
        })
    }

    /// As [`write_buffer`](Self::write_buffer), but `fill` gets room for `most` bytes and tells how many it wrote.
    pub fn write_buffer_start(
        &self,
        buffer: &mut Buffer,
        most: usize,
        fill: impl FnOnce(&mut [u8]) -> usize,
    ) -> Result<(), RenderError> {
        if most == 0 {
            return Ok(());
        }
        let staging = buffer.staging.as_mut().expect("a fixed buffer cannot be rewritten");
        // SAFETY: it cycles.
        let length = unsafe { staging.map(true, |memory| fill(&mut memory[..most]))? }.min(most);
        if length == 0 {
            return Ok(());
        }
        let source = SDL_GPUTransferBufferLocation { transfer_buffer: staging.handle.on(&self.gpu), offset: 0 };
        let destination = SDL_GPUBufferRegion { buffer: buffer.handle.on(&self.gpu), offset: 0, size: length as u32 };
        // SAFETY: both buffers have one size, which the slice above showed to be at least `length`.
        self.copy(|pass| unsafe { SDL_UploadToGPUBuffer(pass, &source, &destination, true) })
    }

    /// Writes these bytes of a buffer that nothing has drawn with yet.
    pub fn write_buffer_part(
        &self,
        buffer: &Buffer,
        part: Range<usize>,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<(), RenderError> {
        assert!(part.end <= buffer.size(), "{part:?} is outside the buffer");
        let mut staging = Staging::new(&self.gpu, part.len(), SDL_GPUTransferBufferUsage::UPLOAD)?;
        // SAFETY: the GPU has never seen this buffer.
        unsafe { staging.map(false, fill)? };
        let source = SDL_GPUTransferBufferLocation { transfer_buffer: staging.handle.on(&self.gpu), offset: 0 };
        let (offset, size) = (part.start as u32, part.len() as u32);
        let destination = SDL_GPUBufferRegion { buffer: buffer.handle.on(&self.gpu), offset, size };
        // SAFETY: the part is inside the buffer, and the staging buffer is as large as it.
        self.copy(|pass| unsafe { SDL_UploadToGPUBuffer(pass, &source, &destination, false) })
    }

    /// Fills each smaller level of a [`TextureKind::Mipmapped`](super::TextureKind) from the one before. sRGB is mixed
    /// in linear light.
    pub fn make_mipmaps(&self, texture: &Texture) {
        // SDL's own function lets the short side of an oblong texture fall to 0 on Vulkan.
        let level = |mip_level: u32| {
            let UVec2 { x: w, y: h } = (texture.size() >> mip_level).max(UVec2::ONE);
            SDL_GPUBlitRegion { texture: texture.handle.on(&self.gpu), mip_level, w, h, ..Default::default() }
        };
        for smaller in 1..texture.levels() {
            let mut info =
                SDL_GPUBlitInfo { source: level(smaller - 1), destination: level(smaller), ..Default::default() };
            (info.load_op, info.filter) = (SDL_GPULoadOp::DONT_CARE, SDL_GPUFilter::LINEAR);
            // SAFETY: both levels exist, and such a texture can be sampled and drawn to.
            unsafe { SDL_BlitGPUTexture(self.outside_pass(), &info) }
        }
    }

    /// Replaces `region` with the rows, top first, that `fill` writes.
    pub fn write_texture(
        &self,
        texture: &Texture,
        region: Region,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<(), RenderError> {
        let destination = self.region(texture, region);
        let mut staging = Staging::new(&self.gpu, bytes_in(texture, region), SDL_GPUTransferBufferUsage::UPLOAD)?;
        // SAFETY: the GPU has never seen this buffer.
        unsafe { staging.map(false, fill)? };
        let source = self.packed_rows(&staging);
        // SAFETY: the region is inside the texture and the staging buffer is as large as it.
        self.copy(|pass| unsafe { SDL_UploadToGPUTexture(pass, &source, &destination, false) })
    }

    /// Copies `region` to the same place in `layer` of another texture.
    pub fn copy_texture(&self, from: &Texture, region: Region, to: &Texture, layer: u32) -> Result<(), RenderError> {
        assert!(from.format() == to.format(), "the formats differ");
        let [source, destination] = [(from, region), (to, Region { layer, ..region })].map(|(texture, region)| {
            let SDL_GPUTextureRegion { texture, mip_level, layer, x, y, z, .. } = self.region(texture, region);
            SDL_GPUTextureLocation { texture, mip_level, layer, x, y, z }
        });
        // SAFETY: the region is inside both textures, which have one format.
        self.copy(|pass| unsafe {
            SDL_CopyGPUTextureToTexture(pass, &source, &destination, region.size.x, region.size.y, 1, false)
        })
    }

    /// Submits the work, waits for it, and returns the RGBA rows of `region`, top first.
    pub fn download(self, texture: &Texture, region: Region) -> Result<Vec<u8>, RenderError> {
        let source = self.region(texture, region);
        let mut staging = Staging::new(&self.gpu, bytes_in(texture, region), SDL_GPUTransferBufferUsage::DOWNLOAD)?;
        let destination = self.packed_rows(&staging);
        // SAFETY: the region is inside the texture and the staging buffer is as large as it.
        self.copy(|pass| unsafe { SDL_DownloadFromGPUTexture(pass, &source, &destination) })?;
        self.submit()?.wait()?;
        // SAFETY: the only work that used the buffer is done.
        unsafe { staging.map(false, |memory| memory.to_vec()) }
    }

    /// Hands the work to the GPU.
    pub fn submit(mut self) -> Result<Fence, RenderError> {
        let raw = self.outside_pass();
        self.raw = ptr::null_mut();
        let submitted = Instant::now();
        // SAFETY: the command buffer is never used again, and the handle is the fence's only owner.
        let handle = unsafe {
            let fence = SDL_SubmitGPUCommandBufferAndAcquireFence(raw);
            Handle::new(&self.gpu, fence, "take a frame", SDL_ReleaseGPUFence, |live| &mut live.fences)?
        };
        Ok(Fence { handle, submitted })
    }

    pub(super) fn outside_pass(&self) -> *mut SDL_GPUCommandBuffer {
        assert!(!self.in_pass.get(), "a render pass is still open");
        self.raw
    }

    fn copy(&self, record: impl FnOnce(*mut SDL_GPUCopyPass)) -> Result<(), RenderError> {
        // SAFETY: the command buffer is recording.
        let pass = unsafe { SDL_BeginGPUCopyPass(self.outside_pass()) };
        RenderError::check(!pass.is_null(), "start a copy")?;
        record(pass);
        // SAFETY: the pass was begun above.
        unsafe { SDL_EndGPUCopyPass(pass) };
        Ok(())
    }

    fn region(&self, texture: &Texture, region: Region) -> SDL_GPUTextureRegion {
        texture.assert_contains(region);
        assert!([Format::RGBA8, Format::SRGBA8, Format::R8].contains(&texture.format()), "its format cannot be copied");
        let Region { layer, corner, size } = region;
        SDL_GPUTextureRegion {
            texture: texture.handle.on(&self.gpu),
            mip_level: 0,
            layer,
            x: corner.x,
            y: corner.y,
            z: 0,
            w: size.x,
            h: size.y,
            d: 1,
        }
    }

    fn packed_rows(&self, staging: &Staging) -> SDL_GPUTextureTransferInfo {
        SDL_GPUTextureTransferInfo { transfer_buffer: staging.handle.on(&self.gpu), ..Default::default() }
    }
}

fn bytes_in(texture: &Texture, region: Region) -> usize {
    region.size.x as usize * region.size.y as usize * if texture.format() == Format::R8 { 1 } else { 4 }
}

impl Drop for CommandBuffer {
    fn drop(&mut self) {
        // Not cancelled: SDL forbids that once the window's picture is taken, and callers count on recorded uploads.
        if !self.raw.is_null() {
            // SAFETY: it has not been submitted, and passes borrow it, so they have ended.
            unsafe { SDL_SubmitGPUCommandBuffer(self.raw) };
        }
    }
}
