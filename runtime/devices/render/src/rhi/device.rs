use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::CStr;
use std::rc::Rc;
use std::time::Duration;

use caffeine_diagnostics::trace;
use caffeine_platform::{Platform, Window, last_sdl_error};
use sdl3::sys::gpu::*;
use sdl3::sys::properties::*;

use super::{CommandBuffer, Fence, Format, LiveResources};
use crate::RenderError;

/// How a device paces and checks its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderConfig {
    /// Whether presenting waits for the display.
    pub vsync: bool,
    /// How many frames the CPU may run ahead of the GPU, from 1 to 3. More is smoother and answers input later.
    pub frames_in_flight: u32,
    /// Turns on the driver's validation. By default, whether `CAFFEINE_GPU_DEBUG` is `1`.
    pub debug: bool,
}

impl Default for RenderConfig {
    fn default() -> Self {
        let debug = std::env::var_os("CAFFEINE_GPU_DEBUG").is_some_and(|value| value == "1");
        Self { vsync: true, frames_in_flight: 2, debug }
    }
}

/// The SDL device, shared by everything made from it.
pub(super) struct Gpu {
    pub(super) raw: *mut SDL_GPUDevice,
    pub(super) live: RefCell<LiveResources>,
    /// The window that the device has claimed.
    pub(super) window: Option<Window>,
    _platform: Platform,
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every resource holds an `Rc` of this, so none is left; the window and SDL outlive these calls.
        unsafe {
            if let Some(window) = &self.window {
                SDL_ReleaseWindowFromGPUDevice(self.raw, window.raw());
            }
            SDL_DestroyGPUDevice(self.raw);
        }
    }
}

/// A GPU, with or without a window to present to.
pub struct Device {
    pub(super) gpu: Rc<Gpu>,
    /// The oldest first.
    in_flight: VecDeque<Fence>,
    frames_in_flight: usize,
}

impl Device {
    /// Opens a GPU that draws into textures only.
    pub fn offscreen(platform: &Platform, config: RenderConfig) -> Result<Self, RenderError> {
        Self::open(platform, None, config)
    }

    /// Opens a GPU that can also present to `window`.
    pub fn for_window(window: &Window, config: RenderConfig) -> Result<Self, RenderError> {
        let device = Self::open(window.platform(), Some(window), config)?;
        device.set_vsync(config.vsync)?;
        Ok(device)
    }

    fn open(platform: &Platform, window: Option<&Window>, config: RenderConfig) -> Result<Self, RenderError> {
        let raw = create_device(platform, config.debug);
        if raw.is_null() {
            return Err(RenderError::NoGpu(last_sdl_error()));
        }
        let mut gpu = Gpu { raw, live: RefCell::default(), window: None, _platform: platform.clone() };

        let frames = config.frames_in_flight.clamp(1, 3);
        // SAFETY: the device is alive.
        RenderError::check(unsafe { SDL_SetGPUAllowedFramesInFlight(raw, frames) }, "set the frames in flight")?;
        if let Some(window) = window {
            // SAFETY: both are alive, and `gpu` keeps the window until it has released it.
            RenderError::check(unsafe { SDL_ClaimWindowForGPUDevice(raw, window.raw()) }, "draw to the window")?;
            gpu.window = Some(window.clone());
        }
        let device = Self { gpu: Rc::new(gpu), in_flight: VecDeque::new(), frames_in_flight: frames as usize };
        trace!("render", "drawing with {}", device.name());
        Ok(device)
    }

    /// The name that the driver gives the GPU.
    pub fn name(&self) -> String {
        // SAFETY: the device is alive; the result is its own string or our default, and is copied at once.
        unsafe {
            let properties = SDL_GetGPUDeviceProperties(self.gpu.raw);
            let name = SDL_GetStringProperty(properties, SDL_PROP_GPU_DEVICE_NAME_STRING, c"an unnamed GPU".as_ptr());
            CStr::from_ptr(name).to_string_lossy().into_owned()
        }
    }

    /// The window that this device presents to.
    pub fn window(&self) -> Option<&Window> {
        self.gpu.window.as_ref()
    }

    /// The pixel format of the window, if there is one.
    pub fn window_format(&self) -> Option<Format> {
        // SAFETY: the device has claimed this window.
        self.window().map(|window| Format(unsafe { SDL_GetGPUSwapchainTextureFormat(self.gpu.raw, window.raw()) }))
    }

    /// Chooses whether presenting waits for the display. It stays on where the driver has no other mode.
    pub fn set_vsync(&self, vsync: bool) -> Result<(), RenderError> {
        let Some(window) = self.window() else { return Ok(()) };
        // Mailbox first: it does not wait either, and does not tear.
        let mode = [SDL_GPUPresentMode::MAILBOX, SDL_GPUPresentMode::IMMEDIATE]
            .into_iter()
            // SAFETY: the device has claimed this window.
            .find(|&mode| !vsync && unsafe { SDL_WindowSupportsGPUPresentMode(self.gpu.raw, window.raw(), mode) })
            .unwrap_or(SDL_GPUPresentMode::VSYNC);
        // SAFETY: as above; every window supports SDR.
        let set = unsafe {
            SDL_SetGPUSwapchainParameters(self.gpu.raw, window.raw(), SDL_GPUSwapchainComposition::SDR, mode)
        };
        RenderError::check(set, "change vsync")
    }

    /// Starts recording work that is not a frame.
    pub fn commands(&self) -> Result<CommandBuffer, RenderError> {
        CommandBuffer::new(&self.gpu)
    }

    /// Starts recording a frame, after waiting for the oldest one if too many are in flight.
    pub fn begin_frame(&mut self) -> Result<CommandBuffer, RenderError> {
        if self.in_flight.len() >= self.frames_in_flight
            && let Some(oldest) = self.in_flight.pop_front()
        {
            oldest.wait()?;
        }
        self.commands()
    }

    /// Submits a frame, and presents it if it took [`CommandBuffer::window_target`].
    pub fn end_frame(&mut self, commands: CommandBuffer) -> Result<(), RenderError> {
        self.in_flight.push_back(commands.submit()?);
        Ok(())
    }

    /// Waits for every frame in flight, and returns [`Fence::wait`] of the last: call it after each frame to time the GPU.
    pub fn finish(&mut self) -> Result<Duration, RenderError> {
        self.in_flight.drain(..).try_fold(Duration::ZERO, |_, fence| fence.wait())
    }

    /// How many resources exist now.
    pub fn live_resources(&self) -> LiveResources {
        *self.gpu.live.borrow()
    }
}

/// Null if no driver works.
fn create_device(_video_runs: &Platform, debug: bool) -> *mut SDL_GPUDevice {
    // naga's storage buffers need this where SDL asks for Vulkan 1.0. It is a part of every later version.
    let mut extensions = [c"VK_KHR_storage_buffer_storage_class".as_ptr()];
    let mut vulkan = SDL_GPUVulkanOptions {
        vulkan_api_version: 1 << 22,
        device_extension_count: extensions.len() as u32,
        device_extension_names: extensions.as_mut_ptr(),
        ..Default::default()
    };
    // SAFETY: SDL's video is running on this thread, and the options are read only while the device is made.
    unsafe {
        let properties = SDL_CreateProperties();
        SDL_SetBooleanProperty(properties, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, true);
        SDL_SetBooleanProperty(properties, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_MSL_BOOLEAN, true);
        SDL_SetBooleanProperty(properties, SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, debug);
        SDL_SetPointerProperty(properties, SDL_PROP_GPU_DEVICE_CREATE_VULKAN_OPTIONS_POINTER, (&raw mut vulkan).cast());
        let device = SDL_CreateGPUDeviceWithProperties(properties);
        SDL_DestroyProperties(properties);
        device
    }
}
