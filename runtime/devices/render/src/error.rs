use caffeine_diagnostics::Problem;
use caffeine_graphics::ImageError;
use caffeine_platform::{PlatformError, last_sdl_error};

/// Why nothing could be drawn.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// No driver for a supported graphics API was found.
    #[error(
        "no usable GPU was found ({0}); install your graphics card's Vulkan driver, or a software one \
         (Debian and Ubuntu: `apt install mesa-vulkan-drivers libvulkan1`), or run with `--headless` \
         and without `--screenshot`"
    )]
    NoGpu(String),
    /// The driver refused an operation, most often for want of memory.
    #[error("the GPU driver could not {action}: {cause}")]
    Driver {
        /// What was asked of it.
        action: &'static str,
        /// What it answered.
        cause: String,
    },
    /// A texture of this size cannot exist.
    #[error("a texture cannot be {width}×{height} pixels; each side must be from 1 to {max}", max = crate::rhi::Texture::MAX_SIDE)]
    TextureSize {
        /// The width that was asked for.
        width: u32,
        /// The height that was asked for.
        height: u32,
    },
    /// A buffer of this many bytes cannot exist.
    #[error("a GPU buffer cannot hold {0} bytes; its size must be from 4 bytes to 4 GiB")]
    BufferSize(usize),
    /// A shader's source is wrong.
    #[error(transparent)]
    Shader(#[from] Problem),
    /// A screenshot is too large to be an image.
    #[error(transparent)]
    Image(#[from] ImageError),
    /// SDL could not start.
    #[error(transparent)]
    Platform(#[from] PlatformError),
}

impl RenderError {
    /// The failure of the SDL call just made on this thread.
    pub(crate) fn driver(action: &'static str) -> Self {
        Self::Driver { action, cause: last_sdl_error() }
    }

    /// Turns the success flag of an SDL call into a result.
    pub(crate) fn check(succeeded: bool, action: &'static str) -> Result<(), Self> {
        if succeeded { Ok(()) } else { Err(Self::driver(action)) }
    }
}
