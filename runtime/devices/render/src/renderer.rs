use std::sync::Arc;
use std::time::Duration;

use caffeine_graphics::{Frame, Image, Layer, RenderSnapshot};
use caffeine_platform::{Platform, Window};
use glam::UVec2;

use crate::compositor::{Compositor, Destination};
use crate::rhi::{Device, Format, Texture, TextureDesc, TextureKind};
use crate::uploads::Pace;
use crate::{FrameStats, RenderConfig, RenderError};

enum Output {
    Window(Window),
    Texture(Texture),
}

/// Draws frames. The logical screen is scaled to fit the output, between black bars.
pub struct Renderer {
    device: Device,
    output: Output,
    compositor: Compositor,
    stats: FrameStats,
}

impl Renderer {
    /// A renderer that presents to `window`, and follows its size by itself.
    pub fn for_window(window: &Window, config: RenderConfig) -> Result<Self, RenderError> {
        Self::new(Device::for_window(window, config)?, Output::Window(window.clone()))
    }

    /// A renderer of pictures of `size` pixels. It needs a GPU, and no display.
    pub fn offscreen(size: UVec2, config: RenderConfig) -> Result<Self, RenderError> {
        let device = Device::offscreen(&Platform::offscreen()?, config)?;
        let texture = device.create_texture(TextureDesc { size, kind: TextureKind::RenderTarget })?;
        Self::new(device, Output::Texture(texture))
    }

    fn new(device: Device, output: Output) -> Result<Self, RenderError> {
        Ok(Self { compositor: Compositor::new(&device)?, device, output, stats: FrameStats::default() })
    }

    /// [`draw_frame`](Self::draw_frame) for one scene.
    pub fn draw(&mut self, snapshot: &RenderSnapshot) -> Result<bool, RenderError> {
        self.draw_frame(&Frame::of(snapshot))
    }

    /// Draws a frame, and tells whether it did. It blocks under vsync, and while too many frames are in flight.
    ///
    /// A window that cannot be seen gives `false` at once, so the caller must then sleep by itself.
    pub fn draw_frame<'a, L>(&mut self, frame: &Frame<L>) -> Result<bool, RenderError>
    where
        L: IntoIterator<Item = Layer<'a>, IntoIter: Clone> + Clone,
    {
        if matches!(&self.output, Output::Window(window) if !window.is_visible()) {
            return Ok(false);
        }
        let commands = self.device.begin_frame()?;
        let target = match &self.output {
            Output::Window(_) => commands.window_target()?,
            Output::Texture(texture) => Some(texture.target()),
        };
        let Some(target) = target else { return Ok(false) };
        let to = Destination { target, format: self.device.window_format().unwrap_or(Format::RGBA8) };
        let layers = frame.layers.clone().into_iter();
        self.stats = self.compositor.draw(&self.device, &commands, to, layers, frame.cover, Pace::Smooth)?;
        self.device.end_frame(commands)?;
        Ok(true)
    }

    /// [`screenshot_frame`](Self::screenshot_frame) for one scene.
    pub fn screenshot(&mut self, snapshot: &RenderSnapshot) -> Result<Image, RenderError> {
        self.screenshot_frame(&Frame::of(snapshot))
    }

    /// Draws the frame into an image of [`size`](Self::size) pixels, and waits for it. A window is left as it is.
    pub fn screenshot_frame<'a, L>(&mut self, frame: &Frame<L>) -> Result<Image, RenderError>
    where
        L: IntoIterator<Item = Layer<'a>, IntoIter: Clone> + Clone,
    {
        let size = self.size();
        let texture = match &self.output {
            Output::Texture(texture) => texture,
            Output::Window(_) => &self.device.create_texture(TextureDesc { size, kind: TextureKind::RenderTarget })?,
        };
        let commands = self.device.commands()?;
        let (to, layers) =
            (Destination { target: texture.target(), format: Format::RGBA8 }, frame.layers.clone().into_iter());
        self.stats = self.compositor.draw(&self.device, &commands, to, layers, frame.cover, Pace::Complete)?;
        Ok(Image::new(size, commands.download(texture, texture.layer(0))?)?)
    }

    /// Has the next frames send these images to the GPU, a few megabytes in each, so that their first use costs
    /// nothing. It replaces any earlier list, and keeps no image alive.
    pub fn preload(&mut self, images: impl IntoIterator<Item = Arc<Image>>) {
        self.compositor.uploads.preload(images.into_iter());
    }

    /// Whether images given to [`preload`](Self::preload) are still on their way.
    pub fn is_preloading(&self) -> bool {
        self.compositor.uploads.is_preloading()
    }

    /// The size of the output, in pixels.
    pub fn size(&self) -> UVec2 {
        match &self.output {
            Output::Window(window) => window.pixel_size(),
            Output::Texture(texture) => texture.size(),
        }
    }

    /// What the last frame or screenshot took.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    #[cfg(test)]
    pub(crate) fn atlas_layers(&self) -> u32 {
        self.compositor.uploads.atlas().texture(crate::atlas::Sheet::PAGES).layers()
    }

    /// See [`Device::finish`].
    pub fn finish(&mut self) -> Result<Duration, RenderError> {
        self.device.finish()
    }

    /// The GPU: its name, vsync and resource counts.
    pub fn device(&self) -> &Device {
        &self.device
    }
}
