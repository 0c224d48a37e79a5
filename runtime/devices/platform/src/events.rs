use std::ffi::CStr;
use std::ptr;
use std::time::Duration;

use caffeine_input::{InputEvent, MouseButton};
use glam::Vec2;
use sdl3::sys::events::*;

use crate::gamepads::{self, Gamepads};
use crate::{Window, typing};

/// Something that the player or the system did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// For the game's input.
    Input(InputEvent),
    /// The window was closed, or the process was asked to end.
    Quit,
    /// [`Window::pixel_size`] or [`Window::screen_size`] changed.
    Resized,
    /// The window was minimised.
    Minimized,
    /// The window is no longer minimised or maximised.
    Restored,
    /// The window's picture was lost, so even a paused game should draw.
    Exposed,
    /// The window has the keyboard. Losing it is [`InputEvent::FocusLost`].
    FocusGained,
}

/// The events of a window and of the gamepads.
pub struct EventPump {
    gamepads: Gamepads,
    window: Window,
    /// Where the pointer last was, in SDL's window coordinates.
    pointer: Option<Vec2>,
}

impl EventPump {
    /// Starts listening. Gamepads that are already plugged in arrive as the first events.
    pub fn new(window: &Window) -> Self {
        Self { gamepads: Gamepads::new(window.platform()), window: window.clone(), pointer: None }
    }

    /// Hands over every event that is waiting, in order. Does not block.
    pub fn poll(&mut self, mut handle: impl FnMut(Event)) {
        let mut event = SDL_Event::default();
        // SAFETY: the window keeps SDL running on this thread.
        while unsafe { SDL_PollEvent(&mut event) } {
            self.translate(&event, &mut handle);
        }
    }

    /// Sleeps until something happens or `timeout` has passed, then polls.
    pub fn wait(&mut self, timeout: Duration, handle: impl FnMut(Event)) {
        // Rounded up: a caller that waits for a deadline would spin through its last millisecond.
        let milliseconds = i32::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(i32::MAX);
        // SAFETY: the window keeps SDL running on this thread. Null leaves the event in the queue.
        unsafe { SDL_WaitEventTimeout(ptr::null_mut(), milliseconds) };
        self.poll(handle);
    }

    fn translate(&mut self, event: &SDL_Event, handle: &mut impl FnMut(Event)) {
        match event.event_type() {
            SDL_EVENT_QUIT => handle(Event::Quit),
            SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED | SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED => {
                handle(Event::Resized);
                // The logical screen has moved under the pointer.
                if let Some(pointer) = self.pointer {
                    handle(Event::Input(self.move_pointer(pointer, Vec2::ZERO)));
                }
            }
            SDL_EVENT_WINDOW_MINIMIZED => handle(Event::Minimized),
            SDL_EVENT_WINDOW_RESTORED => handle(Event::Restored),
            SDL_EVENT_WINDOW_EXPOSED => handle(Event::Exposed),
            SDL_EVENT_WINDOW_FOCUS_GAINED => {
                handle(Event::FocusGained);
                self.gamepads.report_axes(|input| handle(Event::Input(input)));
            }
            SDL_EVENT_KEY_DOWN | SDL_EVENT_KEY_UP => {
                // SAFETY: these types fill that member of the union.
                typing::translate_key(unsafe { &event.key }, &self.window, |input| handle(Event::Input(input)));
            }
            SDL_EVENT_TEXT_INPUT => {
                // SAFETY: this type fills that member, with a string that lasts until the next poll.
                let text = unsafe { CStr::from_ptr(event.text.text) }.to_string_lossy();
                typing::translate_text(&text, |input| handle(Event::Input(input)));
            }
            _ => self.input(event).map(Event::Input).into_iter().for_each(handle),
        }
    }

    fn input(&mut self, event: &SDL_Event) -> Option<InputEvent> {
        // SAFETY: each arm reads the member of the union that its event types fill.
        unsafe {
            match event.event_type() {
                SDL_EVENT_WINDOW_FOCUS_LOST => Some(InputEvent::FocusLost),
                SDL_EVENT_MOUSE_BUTTON_DOWN | SDL_EVENT_MOUSE_BUTTON_UP => {
                    let button = MouseButton::from_index(event.button.button.checked_sub(1)?.into())?;
                    Some(InputEvent::MouseButton { button, pressed: event.button.down })
                }
                SDL_EVENT_MOUSE_MOTION => {
                    let motion = event.motion;
                    Some(self.move_pointer(Vec2::new(motion.x, motion.y), Vec2::new(motion.xrel, motion.yrel)))
                }
                // A flipped direction is the player's "natural scrolling" setting, and is left as it is.
                SDL_EVENT_MOUSE_WHEEL => {
                    Some(InputEvent::MouseWheel { delta: Vec2::new(event.wheel.x, event.wheel.y) })
                }
                SDL_EVENT_GAMEPAD_ADDED => self.gamepads.connect(event.gdevice.which),
                SDL_EVENT_GAMEPAD_REMOVED => self.gamepads.disconnect(event.gdevice.which),
                SDL_EVENT_GAMEPAD_BUTTON_DOWN | SDL_EVENT_GAMEPAD_BUTTON_UP => {
                    gamepads::button_event(event.gbutton.which, event.gbutton.button, event.gbutton.down)
                }
                SDL_EVENT_GAMEPAD_AXIS_MOTION => {
                    gamepads::axis_event(event.gaxis.which, event.gaxis.axis, event.gaxis.value)
                }
                _ => None,
            }
        }
    }

    fn move_pointer(&mut self, to: Vec2, motion: Vec2) -> InputEvent {
        // SDL keeps moving its own position in relative mode; the game's stands still.
        let pointer = self.pointer.filter(|_| self.window.relative_mouse()).unwrap_or(to);
        self.pointer = Some(pointer);
        let (position, delta) = self.window.map_mouse(pointer, motion);
        InputEvent::MouseMotion { position, delta }
    }
}
