use std::ffi::CString;
use std::rc::Rc;

use glam::{IVec2, UVec2, Vec2};
use sdl3::sys::mouse::{SDL_GetWindowRelativeMouseMode, SDL_SetWindowRelativeMouseMode};
use sdl3::sys::rect::SDL_Rect;
use sdl3::sys::video::*;

use crate::{Letterbox, Platform, PlatformError};

const MAX_SIDE: f32 = 16_384.0;

/// How a window starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WindowConfig {
    /// The text of its title bar.
    pub title: String,
    /// In points: a display scaled to 200% gives it twice the pixels each way. It shrinks to fit the display.
    pub size: UVec2,
    /// A fixed size for the logical screen, which is then letterboxed. With `None` the screen follows the window.
    pub logical_size: Option<UVec2>,
    /// Whether the player can resize it.
    pub resizable: bool,
    /// Whether it covers the display, at the desktop's resolution.
    pub fullscreen: bool,
}

impl Default for WindowConfig {
    fn default() -> Self {
        Self {
            title: "Caffeine".to_owned(),
            size: UVec2::new(1280, 720),
            logical_size: None,
            resizable: true,
            fullscreen: false,
        }
    }
}

struct Owned {
    raw: *mut SDL_Window,
    logical_size: Option<UVec2>,
    platform: Platform,
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: no `Window` is left to use it, and SDL runs until `platform` is dropped.
        unsafe { SDL_DestroyWindow(self.raw) }
    }
}

/// A window. It closes when the last clone is dropped.
#[derive(Clone)]
pub struct Window(Rc<Owned>);

impl Window {
    /// Opens and shows a window.
    pub fn new(platform: &Platform, config: &WindowConfig) -> Result<Self, PlatformError> {
        let mut flags = SDL_WINDOW_HIGH_PIXEL_DENSITY;
        if config.resizable {
            flags |= SDL_WINDOW_RESIZABLE;
        }
        if config.fullscreen {
            flags |= SDL_WINDOW_FULLSCREEN;
        }
        let size = starting_size(platform, config.size);
        // SAFETY: SDL is running, and it copies the title.
        let raw = unsafe { SDL_CreateWindow(c_text(&config.title).as_ptr(), size.x, size.y, flags) };
        PlatformError::check(!raw.is_null(), "open a window")?;
        Ok(Self(Rc::new(Owned { raw, logical_size: config.logical_size, platform: platform.clone() })))
    }

    /// The platform that it belongs to.
    pub fn platform(&self) -> &Platform {
        &self.0.platform
    }

    /// SDL's window, for the renderer. It is valid while `self` lives.
    pub fn raw(&self) -> *mut SDL_Window {
        self.0.raw
    }

    /// The size of the picture, in real pixels.
    pub fn pixel_size(&self) -> UVec2 {
        let mut size = IVec2::ONE;
        // SAFETY: the window is alive, and the results go to a local.
        unsafe { SDL_GetWindowSizeInPixels(self.raw(), &mut size.x, &mut size.y) };
        size.max(IVec2::ONE).as_uvec2()
    }

    /// The size of the logical screen: the fixed one, or else the window's in points.
    pub fn screen_size(&self) -> Vec2 {
        self.0.logical_size.map_or_else(|| self.size(), |size| size.as_vec2())
    }

    /// Its size in points, which are as large on a display of any density.
    pub fn size(&self) -> Vec2 {
        // SAFETY: the window is alive.
        self.pixel_size().as_vec2() / scale_or_one(unsafe { SDL_GetWindowDisplayScale(self.raw()) })
    }

    /// Changes the text of the title bar.
    pub fn set_title(&self, title: &str) -> Result<(), PlatformError> {
        // SAFETY: the window is alive, and SDL copies the title.
        PlatformError::check(
            unsafe { SDL_SetWindowTitle(self.raw(), c_text(title).as_ptr()) },
            "set the window's title",
        )
    }

    /// Whether it covers the display.
    pub fn is_fullscreen(&self) -> bool {
        self.has_any(SDL_WINDOW_FULLSCREEN)
    }

    /// Asks to enter or leave fullscreen. The change may take a few frames.
    pub fn set_fullscreen(&self, fullscreen: bool) -> Result<(), PlatformError> {
        // SAFETY: the window is alive.
        PlatformError::check(unsafe { SDL_SetWindowFullscreen(self.raw(), fullscreen) }, "change fullscreen")
    }

    /// Asks for the opposite of [`is_fullscreen`](Self::is_fullscreen).
    pub fn toggle_fullscreen(&self) -> Result<(), PlatformError> {
        self.set_fullscreen(!self.is_fullscreen())
    }

    /// Whether it is minimised.
    pub fn is_minimized(&self) -> bool {
        self.has_any(SDL_WINDOW_MINIMIZED)
    }

    /// Whether drawing is worth it: the window is not minimised, hidden or wholly covered.
    pub fn is_visible(&self) -> bool {
        !self.has_any(SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED)
    }

    /// Whether the mouse is in relative mode.
    pub fn relative_mouse(&self) -> bool {
        // SAFETY: the window is alive.
        unsafe { SDL_GetWindowRelativeMouseMode(self.raw()) }
    }

    /// In relative mode the pointer is hidden and held in the window, and its motion never meets an edge.
    pub fn set_relative_mouse(&self, relative: bool) -> Result<(), PlatformError> {
        // SAFETY: the window is alive.
        PlatformError::check(unsafe { SDL_SetWindowRelativeMouseMode(self.raw(), relative) }, "capture the mouse")
    }

    /// Maps a position and a motion from SDL's window coordinates to the logical screen.
    pub(crate) fn map_mouse(&self, position: Vec2, motion: Vec2) -> (Vec2, Vec2) {
        // SAFETY: the window is alive.
        let density = scale_or_one(unsafe { SDL_GetWindowPixelDensity(self.raw()) });
        let letterbox = Letterbox::new(self.screen_size(), self.pixel_size());
        (letterbox.to_screen(position * density), motion * density / letterbox.scale())
    }

    /// Maps a position from the logical screen to SDL's window coordinates.
    pub(crate) fn to_window(&self, position: Vec2) -> Vec2 {
        let (origin, step) = self.map_mouse(Vec2::ZERO, Vec2::ONE);
        (position - origin) / step
    }

    fn has_any(&self, flags: SDL_WindowFlags) -> bool {
        // SAFETY: the window is alive.
        unsafe { SDL_GetWindowFlags(self.raw()) }.0 & flags.0 != 0
    }
}

/// Points to SDL's window coordinates, which are pixels on X11 and Windows and points elsewhere.
fn starting_size(_running: &Platform, points: UVec2) -> IVec2 {
    let mut usable = SDL_Rect::default();
    // SAFETY: video is running, and the result goes to a local, which stays empty on failure.
    let scale = unsafe {
        let display = SDL_GetPrimaryDisplay();
        SDL_GetDisplayUsableBounds(display, &mut usable);
        scale_or_one(SDL_GetDisplayContentScale(display))
    };
    let room =
        if usable.w > 0 && usable.h > 0 { IVec2::new(usable.w, usable.h).as_vec2() } else { Vec2::splat(MAX_SIDE) };
    let wanted = points.max(UVec2::ONE).as_vec2() * scale;
    (wanted * (room / wanted).min_element().min(1.0)).round().max(Vec2::ONE).as_ivec2()
}

/// SDL reports a failure as a scale of zero.
fn scale_or_one(scale: f32) -> f32 {
    if scale > 0.0 { scale } else { 1.0 }
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}
