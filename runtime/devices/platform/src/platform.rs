use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr;
use std::rc::{Rc, Weak};
use std::sync::{Mutex, MutexGuard, PoisonError};

use caffeine_diagnostics::{Level, log, printable};
use sdl3::sys::hints::*;
use sdl3::sys::init::{SDL_INIT_VIDEO, SDL_Init, SDL_Quit};
use sdl3::sys::log::{SDL_LogPriority, SDL_SetLogOutputFunction};
use sdl3::sys::video::{SDL_GetCurrentVideoDriver, SDL_GetNumVideoDrivers, SDL_GetVideoDriver};

use crate::back_ends::{built_in, none_of};
use crate::{PlatformError, last_sdl_error};

/// SDL's state is global, so one thread at a time has it.
static OWNER: Mutex<()> = Mutex::new(());

thread_local! {
    static CURRENT: RefCell<Weak<Session>> = const { RefCell::new(Weak::new()) };
}

struct Session {
    offscreen: bool,
    _owner: MutexGuard<'static, ()>,
}

impl Drop for Session {
    fn drop(&mut self) {
        // SAFETY: whatever uses SDL holds a `Platform`, and none is left. This also resets the hints.
        unsafe { SDL_Quit() }
    }
}

/// Proof that SDL is running on this thread. It stops when the last clone is dropped.
///
/// Opening it on a second thread waits until then.
#[derive(Clone)]
pub struct Platform {
    _session: Rc<Session>,
}

impl Platform {
    /// Connects to the display.
    pub fn open() -> Result<Self, PlatformError> {
        Self::start(false)
    }

    /// Starts SDL with no display, which is enough to draw into textures.
    pub fn offscreen() -> Result<Self, PlatformError> {
        Self::start(true)
    }

    fn start(offscreen: bool) -> Result<Self, PlatformError> {
        if let Some(session) = CURRENT.with_borrow(Weak::upgrade) {
            return if session.offscreen == offscreen {
                Ok(Self { _session: session })
            } else {
                Err(PlatformError::OtherMode)
            };
        }
        let session = Rc::new(Session { offscreen, _owner: OWNER.lock().unwrap_or_else(PoisonError::into_inner) });
        // SAFETY: the function may be called from any thread, and ignores its user data.
        unsafe { SDL_SetLogOutputFunction(Some(forward_log), ptr::null_mut()) };
        if offscreen {
            start_offscreen()?;
        } else {
            start_display()?;
        }
        CURRENT.set(Rc::downgrade(&session));
        Ok(Self { _session: session })
    }
}

/// SDL's notices, such as a Vulkan extension that it can do without, are of no use to a player.
unsafe extern "C" fn forward_log(_: *mut c_void, _category: c_int, priority: SDL_LogPriority, message: *const c_char) {
    let level = if priority.0 >= SDL_LogPriority::WARN.0 { Level::Warn } else { Level::Trace };
    // SAFETY: SDL passes a string that lasts for this call.
    log(level, "sdl", format_args!("{}", unsafe { CStr::from_ptr(message) }.to_string_lossy()));
}

fn start_offscreen() -> Result<(), PlatformError> {
    // SAFETY: this thread owns SDL, and the strings are static.
    let started = unsafe {
        // Metal is found only through the native driver, which needs no window either.
        if !cfg!(target_vendor = "apple") {
            SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, c"offscreen".as_ptr(), SDL_HINT_OVERRIDE);
        }
        // SDL would turn Ctrl-C into an event that nobody reads.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, c"1".as_ptr());
        SDL_Init(SDL_INIT_VIDEO)
    };
    PlatformError::check(started, "start offscreen drawing")
}

fn start_display() -> Result<(), PlatformError> {
    // Without these there can be no Wayland, and its library prints an error if SDL looks for it.
    let wayland = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR"];
    if cfg!(target_os = "linux") && wayland.iter().all(|name| std::env::var_os(name).is_none()) {
        // SAFETY: this thread owns SDL, and the strings are static. A driver named in the environment still wins.
        unsafe { SDL_SetHint(SDL_HINT_VIDEO_DRIVER, c"x11,kmsdrm".as_ptr()) };
    }
    // SAFETY: this thread owns SDL.
    if !unsafe { SDL_Init(SDL_INIT_VIDEO) } {
        return Err(PlatformError::NoDisplay(why_no_display()));
    }
    // SAFETY: video is running, so it has a driver, whose name is static.
    let driver = unsafe { CStr::from_ptr(SDL_GetCurrentVideoDriver()) };
    // SDL falls back on these without a word, and the game would run where nobody sees it.
    if matches!(driver.to_bytes(), b"offscreen" | b"dummy" | b"evdev") {
        return Err(PlatformError::NoDisplay(why_no_display()));
    }
    Ok(())
}

fn why_no_display() -> String {
    let variable = |name: &&str| {
        let value = std::env::var(name).ok().filter(|value| !value.is_empty())?;
        Some(format!("{name}={}", printable(&value)))
    };
    if let Some(setting) = ["SDL_VIDEO_DRIVER", "SDL_VIDEODRIVER"].iter().find_map(variable) {
        format!("{setting} gives none")
    } else if cfg!(any(windows, target_vendor = "apple")) {
        last_sdl_error()
    } else if let Some(setting) = ["WAYLAND_DISPLAY", "DISPLAY"].iter().find_map(variable) {
        let offered = [("WAYLAND_DISPLAY", "wayland"), ("DISPLAY", "x11")];
        let wanted: Vec<_> = offered.iter().filter(|(name, _)| variable(name).is_some()).map(|it| it.1).collect();
        none_of(&wanted, &built_in(SDL_GetNumVideoDrivers, SDL_GetVideoDriver))
            .unwrap_or_else(|| format!("{setting} could not be reached"))
    } else {
        "neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned()
    }
}
