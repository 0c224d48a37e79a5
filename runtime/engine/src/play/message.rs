//! A window that shows nothing but an error.

use super::{PAUSED_POLL, Play};
use crate::error::Error;
use crate::overlay::{Notice, paint_message};
use caffeine_graphics::RenderSnapshot;
use caffeine_input::{InputEvent, Key};
use caffeine_platform::{Event, EventPump, Platform, Window, WindowConfig};
use caffeine_render::{RenderConfig, Renderer};
use glam::UVec2;
use std::sync::atomic::Ordering::Relaxed;

/// The screen is at least this high, however few pixels the game has.
const LEAST_HEIGHT: f32 = 540.0;

pub(super) fn plain_window(title: &str) -> Result<(Window, Renderer), Error> {
    let (title, size) = (title.into(), UVec2::new(960, 600));
    let config = WindowConfig { title, size, logical_size: None, resizable: true, fullscreen: false };
    let window = Window::new(&Platform::open().map_err(Error::device)?, &config).map_err(Error::device)?;
    let renderer = Renderer::for_window(&window, RenderConfig::default()).map_err(Error::device)?;
    Ok((window, renderer))
}

impl Play {
    /// Shows a notice in a window until `retry` gives something, and returns that; or until the window is closed, or the
    /// flag of [`stop_on`](Self::stop_on) is set. Call it on the main thread.
    pub fn show_until<T>(
        &self,
        title: &str,
        notice: &Notice,
        retry: impl FnMut() -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let (window, mut renderer) = plain_window(title)?;
        self.show_in(&window, &mut renderer, notice, "Save a fix to go on", retry)
    }

    /// Tells a player why a game does not start, and blocks until that has been read. With no display it does nothing.
    /// Unless it `may_draw`, as when the GPU's driver is what has failed, it uses the system's message box.
    #[doc(hidden)]
    pub fn show_failure(&self, title: &str, text: &str, may_draw: bool) {
        let (notice, heading) = (Notice::default(), format!("{title} cannot start"));
        notice.show(&heading, text);
        let draw = || {
            let (window, mut renderer) = plain_window(&heading)?;
            self.show_in(&window, &mut renderer, &notice, "Escape closes this", || None::<()>)
        };
        let is_shown = may_draw && draw().is_ok();
        // The box cannot watch the flag. With that set, the command's next Ctrl-C counts as the second, and ends it.
        if !is_shown && !self.stop.swap(true, Relaxed) {
            let _ = Platform::open().map(|platform| platform.show_error(&heading, text));
        }
    }

    pub(super) fn show_in<T>(
        &self,
        window: &Window,
        renderer: &mut Renderer,
        notice: &Notice,
        hint: &str,
        mut retry: impl FnMut() -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let (mut pump, mut snapshot) = (EventPump::new(window), RenderSnapshot::default());
        let (mut first_line, mut is_closed) = (0.0, false);
        while !is_closed && !self.stop.load(Relaxed) {
            let (title, text) = notice.get().unwrap_or_default();
            let pixels = window.pixel_size().max(UVec2::ONE).as_vec2();
            let size = pixels * (window.screen_size().y.clamp(LEAST_HEIGHT, 2.0 * LEAST_HEIGHT) / pixels.y);
            paint_message(&mut snapshot, size, [&title, &text, hint], &mut first_line);
            renderer.draw(&snapshot).map_err(Error::device)?;
            if let Some(result) = retry() {
                return Ok(Some(result));
            }
            pump.wait(PAUSED_POLL, |event| match event {
                Event::Quit | Event::Input(InputEvent::Key { key: Key::ESCAPE, pressed: true }) => is_closed = true,
                Event::Input(InputEvent::MouseWheel { delta }) => first_line -= delta.y * 3.0,
                _ => {}
            });
        }
        Ok(None)
    }
}
