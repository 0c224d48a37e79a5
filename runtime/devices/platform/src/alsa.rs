//! ALSA writes a page to stderr for a machine with no sound card, past any filter of the log.

use std::ffi::{CStr, c_char, c_int, c_void};

use caffeine_diagnostics::trace;
use sdl3::sys::loadso::{SDL_LoadFunction, SDL_LoadObject};

/// `snd_local_error_handler_t`: a file, a line, a function, an error number, a format and its `va_list`.
type Handler = unsafe extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
type SetHandler = unsafe extern "C" fn(Option<Handler>) -> Option<Handler>;

/// Has the errors of this thread, which opens the devices, go to the log at its lowest level.
pub(crate) fn log_its_errors() {
    // SAFETY: the names are static, and SDL checks for a library that is not there. It is the one that SDL goes on to
    // load, and is never unloaded. The types are those of `alsa/error.h`; a `va_list` is passed as a pointer.
    unsafe {
        let library = SDL_LoadObject(c"libasound.so.2".as_ptr());
        if !library.is_null()
            && let Some(function) = SDL_LoadFunction(library, c"snd_lib_error_set_local".as_ptr())
        {
            std::mem::transmute::<unsafe extern "C" fn(), SetHandler>(function)(Some(log));
        }
    }
}

unsafe extern "C" fn log(
    _: *const c_char,
    _: c_int,
    function: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
    if !function.is_null() {
        // SAFETY: it is the `__func__` of the caller.
        trace!("audio", "ALSA has an error in `{}`", unsafe { CStr::from_ptr(function) }.to_string_lossy());
    }
}
