//! From the scenes to a picture.

use super::{Game, Loads};
use crate::error::Error;
use crate::stack::Effect;
use caffeine_diagnostics::{profiler, trace};
use caffeine_graphics::{Frame, Image, Layer};
use caffeine_render::{RenderConfig, Renderer};
use caffeine_schema::Color;
use glam::Vec2;

impl Game {
    /// Runs one tick as [`step`](Self::step) does, and remembers where everything was before it, for
    /// [`screenshot_between`](Self::screenshot_between).
    pub fn step_for_picture(&mut self) -> Result<(), Error> {
        self.capture_poses();
        self.step()
    }

    /// Draws the game off screen, at the size of its window. It needs a GPU, or a software driver, and no display.
    pub fn screenshot(&mut self) -> Result<Image, Error> {
        self.screenshot_between(1.0)
    }

    /// Draws the game `alpha` of the way, from 0 to 1, through the last [`step_for_picture`](Self::step_for_picture).
    pub fn screenshot_between(&mut self, alpha: f32) -> Result<Image, Error> {
        let pixels = (self.window_size.as_vec2() * self.density).round().as_uvec2();
        let mut renderer = Renderer::offscreen(pixels, RenderConfig::default()).map_err(Error::device)?;
        self.screenshot_with(&mut renderer, alpha)
    }

    pub(crate) fn screenshot_with(&mut self, renderer: &mut Renderer, alpha: f32) -> Result<Image, Error> {
        self.land_between_ticks(Loads::Wait);
        if self.overlay.is_open() && self.frames == 0 {
            // The overlay tells of the frame before, and there has been none.
            renderer.screenshot_frame(&self.frame(alpha)).map_err(Error::device)?;
            self.last_frame = renderer.stats();
            self.overlay.outdate();
        }
        let image = renderer.screenshot_frame(&self.frame(alpha)).map_err(Error::device)?;
        self.last_frame = renderer.stats();
        Ok(image)
    }

    /// Draws a window's frame, and tells whether anybody can see it. It is public for benchmarks and tests.
    #[doc(hidden)]
    pub fn draw(&mut self, renderer: &mut Renderer, alpha: f32) -> Result<bool, Error> {
        let _scope = profiler::scope("draw");
        let assets = &self.services.assets;
        if std::mem::replace(&mut self.uploaded, assets.generation()) != self.uploaded {
            renderer.preload(assets.all::<Image>());
        }
        let shown = renderer.draw_frame(&self.frame(alpha)).map_err(Error::device)?;
        if shown {
            if self.frames == 0 {
                trace!("engine", "the first frame is shown");
            }
            self.frames += 1;
            self.last_frame = renderer.stats();
            self.overlay.note_frame();
        }
        Ok(shown)
    }

    pub(crate) fn capture_poses(&mut self) {
        self.stack.running_mut().for_each(|scene| scene.capture_poses());
    }

    /// From the back: the scenes that stay where they are, those that slide out and in, the one that drives, and
    /// the overlay.
    pub(crate) fn frame(&mut self, alpha: f32) -> Frame<impl Iterator<Item = Layer<'_>> + Clone> {
        let _scope = profiler::scope("extract");
        let first = self.stack.first_visible();
        let top = self.stack.scenes.len() - 1;
        for (index, scene) in self.stack.all_mut().enumerate().skip(first) {
            scene.picture.shows_colliders = self.overlay.shows_colliders;
            scene.extract(alpha, &self.services.assets);
            scene.paint_widgets(&self.services.assets, index == top);
        }
        // An overlay paints the cover itself, to be above it.
        let cover = self.stack.effect.as_ref().map_or(Color::TRANSPARENT, |effect| effect.cover(alpha));
        let has_overlay = self.paint_overlay(cover);
        let overlay = has_overlay.then(|| Layer { background: false, ..Layer::new(&self.overlay.snapshot) });
        let cover = if has_overlay { Color::TRANSPARENT } else { cover };

        let (scenes, effect) = (&self.stack.scenes, self.stack.effect.as_ref());
        let [out, into] = effect.map_or([Vec2::ZERO; 2], |effect| effect.shifts(alpha));
        let arriving = effect.map_or(first, |effect| effect.first_arriving.clamp(first, scenes.len()));
        let layer =
            move |at: usize, shift| Layer { snapshot: &scenes[at].picture.snapshot, shift, background: at == first };

        let still = (first..arriving).map(move |at| layer(at, Vec2::ZERO));
        let leaving = effect.map_or(&[][..], |effect| &effect.leaving).iter();
        let leaving = leaving.map(move |&(ref snapshot, background)| Layer { snapshot, shift: out, background });
        let arriving = (arriving..scenes.len()).map(move |at| layer(at, into));
        let driver = effect.and_then(Effect::driver);
        let driver = driver.map(|scene| Layer { background: false, ..Layer::new(&scene.picture.snapshot) });
        Frame { layers: still.chain(leaving).chain(arriving).chain(driver).chain(overlay), cover }
    }
}
