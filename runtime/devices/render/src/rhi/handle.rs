use std::rc::Rc;

use sdl3::sys::gpu::SDL_GPUDevice;

use super::device::Gpu;
use crate::RenderError;

/// How many resources of each kind a device holds. Counts that keep growing are a leak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LiveResources {
    /// Textures, render targets included.
    pub textures: u32,
    /// Vertex, index and staging buffers.
    pub buffers: u32,
    /// Samplers.
    pub samplers: u32,
    /// Shaders.
    pub shaders: u32,
    /// Pipelines.
    pub pipelines: u32,
    /// Fences, one for each frame in flight.
    pub fences: u32,
}

type Release<T> = unsafe extern "C" fn(*mut SDL_GPUDevice, *mut T);
type Counter = fn(&mut LiveResources) -> &mut u32;

/// Owns one SDL_GPU object, and counts it while it lives.
pub(super) struct Handle<T> {
    raw: *mut T,
    gpu: Rc<Gpu>,
    release: Release<T>,
    counter: Counter,
}

impl<T> Handle<T> {
    /// Takes the result of an SDL constructor; null is its failure to do `action`.
    ///
    /// # Safety
    /// `raw` is null or a new object of `gpu` that nothing else owns.
    pub(super) unsafe fn new(
        gpu: &Rc<Gpu>,
        raw: *mut T,
        action: &'static str,
        release: Release<T>,
        counter: Counter,
    ) -> Result<Self, RenderError> {
        RenderError::check(!raw.is_null(), action)?;
        *counter(&mut gpu.live.borrow_mut()) += 1;
        Ok(Self { raw, gpu: Rc::clone(gpu), release, counter })
    }

    /// The object, valid while `self` lives, for use with `gpu`.
    pub(super) fn on(&self, gpu: &Rc<Gpu>) -> *mut T {
        assert!(Rc::ptr_eq(&self.gpu, gpu), "a resource of another device");
        self.raw
    }

    pub(super) fn gpu(&self) -> &Rc<Gpu> {
        &self.gpu
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        *(self.counter)(&mut self.gpu.live.borrow_mut()) -= 1;
        // SAFETY: we own the object and its device is alive. SDL frees it once no submitted work uses it.
        unsafe { (self.release)(self.gpu.raw, self.raw) }
    }
}
