use caffeine_diagnostics::warn;
use caffeine_input::{InputEvent, PadAxis, PadButton, PadId};
use sdl3::sys::gamepad::*;
use sdl3::sys::init::{SDL_INIT_GAMEPAD, SDL_InitSubSystem, SDL_QuitSubSystem};
use sdl3::sys::joystick::SDL_JoystickID;

use crate::{Platform, last_sdl_error};

/// The gamepads that are plugged in. SDL reports on a gamepad only while it is held open.
pub(crate) struct Gamepads {
    open: Vec<(SDL_JoystickID, *mut SDL_Gamepad)>,
    started: bool,
    _platform: Platform,
}

impl Gamepads {
    /// Those already plugged in are announced by events too. If SDL fails, the game goes on without gamepads.
    pub(crate) fn new(platform: &Platform) -> Self {
        // SAFETY: this thread owns SDL.
        let started = unsafe { SDL_InitSubSystem(SDL_INIT_GAMEPAD) };
        if !started {
            warn!("input", "gamepads will not work: {}", last_sdl_error());
        }
        Self { open: Vec::new(), started, _platform: platform.clone() }
    }

    pub(crate) fn connect(&mut self, id: SDL_JoystickID) -> Option<InputEvent> {
        if self.open.iter().any(|&(open, _)| open == id) {
            return None;
        }
        // SAFETY: SDL is running, and refuses an id that it does not know.
        let gamepad = unsafe { SDL_OpenGamepad(id) };
        if gamepad.is_null() {
            warn!("input", "could not open a gamepad: {}", last_sdl_error());
            return None;
        }
        self.open.push((id, gamepad));
        Some(InputEvent::PadConnected { pad: PadId(id.0) })
    }

    pub(crate) fn disconnect(&mut self, id: SDL_JoystickID) -> Option<InputEvent> {
        let index = self.open.iter().position(|&(open, _)| open == id)?;
        // SAFETY: we opened it, and forget it here.
        unsafe { SDL_CloseGamepad(self.open.swap_remove(index).1) };
        Some(InputEvent::PadDisconnected { pad: PadId(id.0) })
    }

    /// Reports where the sticks and triggers are. One that is held still sends no event of its own.
    pub(crate) fn report_axes(&self, mut report: impl FnMut(InputEvent)) {
        for &(id, gamepad) in &self.open {
            for axis in 0..PadAxis::ALL.len() as u8 {
                // SAFETY: the gamepad is open.
                let value = unsafe { SDL_GetGamepadAxis(gamepad, SDL_GamepadAxis(axis.into())) };
                axis_event(id, axis, value).into_iter().for_each(&mut report);
            }
        }
    }
}

impl Drop for Gamepads {
    fn drop(&mut self) {
        for &(_, gamepad) in &self.open {
            // SAFETY: we opened it, and SDL is still running.
            unsafe { SDL_CloseGamepad(gamepad) };
        }
        if self.started {
            // SAFETY: it pairs with the call in `new`.
            unsafe { SDL_QuitSubSystem(SDL_INIT_GAMEPAD) };
        }
    }
}

pub(crate) fn axis_event(id: SDL_JoystickID, axis: u8, value: i16) -> Option<InputEvent> {
    let value = (f32::from(value) / f32::from(i16::MAX)).max(-1.0);
    Some(InputEvent::PadAxis { pad: PadId(id.0), axis: PadAxis::from_index(axis.into())?, value })
}

pub(crate) fn button_event(id: SDL_JoystickID, button: u8, pressed: bool) -> Option<InputEvent> {
    Some(InputEvent::PadButton { pad: PadId(id.0), button: PadButton::from_index(button.into())?, pressed })
}
