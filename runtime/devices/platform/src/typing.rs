//! Typed text and the clipboard.

use std::ffi::CStr;

use caffeine_input::{InputEvent, Key, Stroke};
use glam::Vec2;
use sdl3::sys::clipboard::{SDL_GetClipboardText, SDL_SetClipboardText};
use sdl3::sys::events::SDL_KeyboardEvent;
use sdl3::sys::keyboard::{SDL_SetTextInputArea, SDL_StartTextInput, SDL_StopTextInput, SDL_TextInputActive};
use sdl3::sys::keycode::*;
use sdl3::sys::rect::SDL_Rect;
use sdl3::sys::stdinc::SDL_free;

use crate::window::c_text;
use crate::{PlatformError, Window};

/// Of one paste. No field holds more.
const MAX_PASTED: usize = 2048;

impl Window {
    /// Has the system send text, with an input method's candidates beside these corners on the logical screen, or
    /// with `None` stops that.
    pub fn set_typing(&self, area: Option<[Vec2; 2]>) -> Result<(), PlatformError> {
        let area = area.map(|corners| {
            let [min, max] = corners.map(|corner| self.to_window(corner).as_ivec2());
            let size = max.saturating_sub(min);
            SDL_Rect { x: min.x, y: min.y, w: size.x, h: size.y }
        });
        // SAFETY: the window is alive, and SDL copies the rectangle.
        let done = unsafe {
            match area {
                Some(area) => SDL_SetTextInputArea(self.raw(), &area, 0) && SDL_StartTextInput(self.raw()),
                None => SDL_StopTextInput(self.raw()),
            }
        };
        PlatformError::check(done, "switch text input")
    }

    /// Puts a text on the clipboard.
    pub fn copy(&self, text: &str) -> Result<(), PlatformError> {
        // SAFETY: video is running, and SDL copies the text.
        PlatformError::check(unsafe { SDL_SetClipboardText(c_text(text).as_ptr()) }, "copy to the clipboard")
    }
}

/// Hands over a key, and what it means to a text that is being typed.
pub(crate) fn translate_key(event: &SDL_KeyboardEvent, window: &Window, mut handle: impl FnMut(InputEvent)) {
    let Some(key) = event.scancode.0.try_into().ok().and_then(Key::from_scancode) else { return };
    handle(if event.repeat { InputEvent::KeyRepeat { key } } else { InputEvent::Key { key, pressed: event.down } });

    let holds = |modifiers: SDL_Keymod| event.r#mod.0 & modifiers.0 != 0;
    // On Windows, AltGr comes as Ctrl and Alt.
    let is_command = (holds(SDL_KMOD_CTRL) || holds(SDL_KMOD_GUI)) && !holds(SDL_KMOD_ALT);
    // SAFETY: the window is alive.
    if !event.down || !unsafe { SDL_TextInputActive(window.raw()) } {
        return;
    }
    match event.key {
        SDLK_A if is_command => handle(InputEvent::Stroke(Stroke::SelectAll)),
        SDLK_C if is_command => handle(InputEvent::Stroke(Stroke::Copy)),
        SDLK_X if is_command => handle(InputEvent::Stroke(Stroke::Cut)),
        SDLK_V if is_command => translate_text(&clipboard(window), handle),
        SDLK_INSERT if holds(SDL_KMOD_SHIFT) => translate_text(&clipboard(window), handle),
        _ => {}
    }
}

pub(crate) fn translate_text(text: &str, handle: impl FnMut(InputEvent)) {
    let one_line = text.trim_end_matches(['\r', '\n']).chars().map(|c| if matches!(c, '\n' | '\t') { ' ' } else { c });
    one_line.take(MAX_PASTED).map(|typed| InputEvent::Stroke(Stroke::Char(typed))).for_each(handle);
}

fn clipboard(_running: &Window) -> String {
    // SAFETY: video is running. SDL gives a string that is ours to free, or null if it has no memory for one.
    unsafe {
        let raw = SDL_GetClipboardText();
        let text = if raw.is_null() { String::new() } else { CStr::from_ptr(raw).to_string_lossy().into_owned() };
        SDL_free(raw.cast());
        text
    }
}
