//! Through SDL's own event queue and virtual joystick, on its offscreen driver.

use std::time::Duration;

use caffeine_input::Input;
use glam::{UVec2, uvec2, vec2};
use sdl3::sys::events::*;
use sdl3::sys::gamepad::*;
use sdl3::sys::hints::{SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, SDL_SetHint};
use sdl3::sys::joystick::*;
use sdl3::sys::scancode::SDL_SCANCODE_SPACE;
use sdl3::sys::video::SDL_SetWindowSize;

use crate::*;

struct Desk {
    window: Window,
    pump: EventPump,
    input: Input,
}

impl Desk {
    fn new(logical_size: Option<UVec2>) -> Self {
        let platform = Platform::offscreen().unwrap();
        // SAFETY: this thread owns SDL. An offscreen window may never get the focus that gamepads wait for.
        unsafe { SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, c"1".as_ptr()) };
        let config =
            WindowConfig { size: uvec2(640, 480), logical_size, title: "a\0b".into(), ..WindowConfig::default() };
        let window = Window::new(&platform, &config).unwrap();
        let mut desk = Self { pump: EventPump::new(&window), window, input: Input::default() };
        desk.tick();
        desk
    }

    /// Pumps into the input and ticks it. Returns the other events.
    fn tick(&mut self) -> Vec<Event> {
        let mut others = Vec::new();
        self.pump.wait(Duration::from_millis(1), |event| match event {
            Event::Input(event) => self.input.push(event),
            other => others.push(other),
        });
        self.input.tick();
        others
    }

    fn send(&mut self, kind: SDL_EventType, fill: impl FnOnce(&mut SDL_Event)) -> Vec<Event> {
        let mut event = SDL_Event::default();
        fill(&mut event);
        event.r#type = kind.0;
        // SAFETY: SDL is running, and copies the event.
        assert!(unsafe { SDL_PushEvent(&mut event) });
        self.tick()
    }

    fn is_down(&self, name: &str) -> bool {
        self.input.state().action(name).unwrap().pressed
    }

    fn axis(&self, name: &str) -> f32 {
        self.input.state().axis(name).unwrap().value
    }
}

struct VirtualPad(SDL_JoystickID, *mut SDL_Joystick);

impl VirtualPad {
    fn plug(_running: &Desk) -> Self {
        let mut desc = SDL_VirtualJoystickDesc::new();
        desc.r#type = SDL_JOYSTICK_TYPE_GAMEPAD.0 as u16;
        (desc.naxes, desc.nbuttons) = (6, 15);
        // SAFETY: the desk has started SDL's gamepads, and SDL copies the description.
        let pad = unsafe {
            let id = SDL_AttachVirtualJoystick(&desc);
            Self(id, SDL_OpenJoystick(id))
        };
        assert!(!pad.1.is_null(), "{}", last_sdl_error());
        pad
    }

    fn press(&self, button: SDL_GamepadButton, down: bool) {
        // SAFETY: the joystick is open.
        assert!(unsafe { SDL_SetJoystickVirtualButton(self.1, button.0, down) });
    }

    fn tilt(&self, axis: SDL_GamepadAxis, value: i16) {
        // SAFETY: the joystick is open.
        assert!(unsafe { SDL_SetJoystickVirtualAxis(self.1, axis.0, value) });
    }

    fn unplug(self) {
        // SAFETY: the joystick is open, and is not used again.
        unsafe {
            SDL_CloseJoystick(self.1);
            assert!(SDL_DetachVirtualJoystick(self.0));
        }
    }
}

#[test]
fn a_gamepad_is_plugged_in_played_and_pulled_out() {
    let mut desk = Desk::new(None);
    let pads = desk.input.state().pads().len();
    for _ in 0..2 {
        let pad = VirtualPad::plug(&desk);
        desk.tick();
        assert_eq!(desk.input.state().pads().len(), pads + 1);

        pad.press(SDL_GAMEPAD_BUTTON_SOUTH, true);
        pad.tilt(SDL_GAMEPAD_AXIS_LEFTY, i16::MIN);
        desk.tick();
        assert_eq!((desk.is_down("Jump"), desk.axis("MoveY")), (true, -1.0));

        pad.press(SDL_GAMEPAD_BUTTON_SOUTH, false);
        pad.tilt(SDL_GAMEPAD_AXIS_LEFTY, 2000);
        desk.tick();
        assert_eq!((desk.is_down("Jump"), desk.axis("MoveY")), (false, 0.0), "inside the dead zone");

        pad.press(SDL_GAMEPAD_BUTTON_SOUTH, true);
        pad.tilt(SDL_GAMEPAD_AXIS_LEFTY, i16::MAX);
        desk.tick();
        pad.unplug();
        desk.tick();
        assert_eq!((desk.input.state().pads().len(), desk.is_down("Jump"), desk.axis("MoveY")), (pads, false, 0.0));
    }
}

#[test]
fn a_held_stick_comes_back_with_the_focus() {
    let mut desk = Desk::new(None);
    let pad = VirtualPad::plug(&desk);
    desk.tick();
    pad.tilt(SDL_GAMEPAD_AXIS_LEFTX, i16::MAX);
    desk.tick();
    desk.send(SDL_EVENT_WINDOW_FOCUS_LOST, |_| ());
    assert_eq!(desk.axis("MoveX"), 0.0);
    assert_eq!(desk.send(SDL_EVENT_WINDOW_FOCUS_GAINED, |_| ()), [Event::FocusGained]);
    assert_eq!(desk.axis("MoveX"), 1.0);
    pad.unplug();
}

#[test]
fn keys_buttons_and_the_wheel_reach_the_input() {
    let mut desk = Desk::new(None);
    for repeat in [true, false] {
        desk.send(SDL_EVENT_KEY_DOWN, |event| {
            (event.key.scancode, event.key.down, event.key.repeat) = (SDL_SCANCODE_SPACE, true, repeat)
        });
        assert_eq!(desk.is_down("Jump"), !repeat);
    }
    for button in [0, 3, 200] {
        desk.send(SDL_EVENT_MOUSE_BUTTON_DOWN, |event| (event.button.button, event.button.down) = (button, true));
    }
    assert!(desk.input.state().button("MouseRight").unwrap().pressed);
    desk.send(SDL_EVENT_MOUSE_WHEEL, |event| event.wheel.y = 1.5);
    assert_eq!(desk.input.state().mouse_wheel(), vec2(0.0, 1.5));
    assert_eq!(desk.send(SDL_EVENT_QUIT, |_| ()), [Event::Quit]);
}

#[test]
fn the_mouse_goes_through_the_letterbox_and_follows_a_resize() {
    let mut desk = Desk::new(Some(uvec2(320, 180)));
    desk.send(SDL_EVENT_MOUSE_MOTION, |event| {
        (event.motion.x, event.motion.y, event.motion.xrel) = (100.0, 80.0, 10.0)
    });
    assert_eq!(
        (desk.input.state().mouse_position(), desk.input.state().mouse_delta()),
        (vec2(50.0, 10.0), vec2(5.0, 0.0))
    );

    // SAFETY: the window is alive.
    assert!(unsafe { SDL_SetWindowSize(desk.window.raw(), 320, 180) });
    assert!(desk.tick().contains(&Event::Resized));
    assert_eq!((desk.window.pixel_size(), desk.window.screen_size()), (uvec2(320, 180), vec2(320.0, 180.0)));
    assert_eq!(desk.input.state().mouse_position(), vec2(100.0, 80.0));
}

#[test]
fn without_a_logical_size_the_screen_is_the_window() {
    let desk = Desk::new(None);
    assert_eq!(desk.window.screen_size(), vec2(640.0, 480.0));
    assert_eq!(Platform::open().err(), Some(PlatformError::OtherMode));
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_names_the_cause_and_the_cure() {
    if let Ok(cause) = std::env::var("CAFFEINE_TEST_CAUSE") {
        let message = Platform::open().err().unwrap().to_string();
        assert!(message.contains(&cause) && message.contains("--headless"), "{message}");
        return;
    }
    let cases = [
        (None, "neither DISPLAY nor WAYLAND_DISPLAY is set"),
        (Some(("SDL_VIDEO_DRIVER", "dummy")), "SDL_VIDEO_DRIVER=dummy gives none"),
    ];
    for (setting, cause) in cases {
        let mut child = std::process::Command::new(std::env::current_exe().unwrap());
        let output =
            child.arg("no_display_names").env_clear().env("CAFFEINE_TEST_CAUSE", cause).envs(setting).output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(text.contains("ok. 1 passed"), "{text}");
    }
}
