use std::time::{Duration, Instant};

use sdl3::sys::gpu::{SDL_GPUFence, SDL_QueryGPUFence, SDL_WaitForGPUFences};

use super::handle::Handle;
use crate::RenderError;

/// Tells when the GPU has finished one submission.
pub struct Fence {
    pub(super) handle: Handle<SDL_GPUFence>,
    pub(super) submitted: Instant,
}

impl Fence {
    /// Whether the work is done. Does not block.
    pub fn is_done(&self) -> bool {
        let gpu = self.handle.gpu();
        // SAFETY: the fence and its device are alive.
        unsafe { SDL_QueryGPUFence(gpu.raw, self.handle.on(gpu)) }
    }

    /// Blocks until the work is done, and returns the time since it was submitted.
    ///
    /// That is the GPU's time for it if nothing was queued before and the wait began at once; otherwise it is more.
    pub fn wait(&self) -> Result<Duration, RenderError> {
        let gpu = self.handle.gpu();
        // SAFETY: the fence and its device are alive, and the list has one entry.
        let done = unsafe { SDL_WaitForGPUFences(gpu.raw, true, &self.handle.on(gpu), 1) };
        RenderError::check(done, "finish a frame")?;
        Ok(self.submitted.elapsed())
    }
}
