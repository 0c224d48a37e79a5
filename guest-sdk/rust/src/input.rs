//! The keyboard, the mouse and gamepads. A name that is no action, axis or button is a panic that suggests the
//! nearest.

use crate::bindings::input;
use crate::helpers::or_panic;
use glam::{Vec2, vec2};
use std::fmt;

/// An action or a button in this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ButtonState {
    /// It is down, or went down since the last tick.
    pub pressed: bool,
    /// It went down since the last tick. Each press shows in exactly one tick, however short it was.
    pub just_pressed: bool,
    /// It went up since the last tick.
    pub just_released: bool,
}

impl From<input::ButtonState> for ButtonState {
    fn from(input::ButtonState { pressed, just_pressed, just_released }: input::ButtonState) -> Self {
        Self { pressed, just_pressed, just_released }
    }
}

/// A name or a binding was refused.
#[derive(Clone, Debug, PartialEq)]
pub struct BindError(String);

impl fmt::Display for BindError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BindError {}

/// An action, such as `Jump` or one from `caffeine.toml`.
#[track_caller]
pub fn action(name: &str) -> ButtonState {
    or_panic(input::action(name)).into()
}

/// A key or button by its own name, such as `F5` or `MouseLeft`. Prefer actions, which players can rebind.
#[track_caller]
pub fn button(name: &str) -> ButtonState {
    or_panic(input::button(name)).into()
}

/// An axis, from -1 to 1. `MoveY` is -1 for up.
#[track_caller]
pub fn axis(name: &str) -> f32 {
    or_panic(input::axis(name)).value
}

/// How much an axis changed since the last tick.
#[track_caller]
pub fn axis_delta(name: &str) -> f32 {
    or_panic(input::axis(name)).delta
}

/// `MoveX` and `MoveY` as a direction in the world, where y is up. It is no longer than 1.
pub fn movement() -> Vec2 {
    vec2(axis("MoveX"), -axis("MoveY")).clamp_length_max(1.0)
}

/// The name of the first button that went down since the last tick, for a menu that asks for a new binding.
pub fn first_pressed() -> Option<String> {
    input::first_pressed()
}

/// The pointer, in pixels from the top left of the screen.
pub fn mouse_position() -> Vec2 {
    input::mouse_position().into()
}

/// The point of the world under the pointer.
pub fn mouse_world() -> Vec2 {
    crate::camera::screen_to_world(mouse_position())
}

/// How far the mouse moved since the last tick.
pub fn mouse_delta() -> Vec2 {
    input::mouse_delta().into()
}

/// Notches of the wheel since the last tick: x to the right, y away from the player.
pub fn mouse_wheel() -> Vec2 {
    input::mouse_wheel().into()
}

/// Hides the pointer and keeps it in the window, so that only [`mouse_delta`] changes.
pub fn set_relative_mouse(relative: bool) {
    input::set_relative_mouse(relative);
}

/// The numbers of the connected gamepads.
pub fn pads() -> Vec<u32> {
    input::pads()
}

/// The name of every action: the engine's, and then those of the game and of mods.
pub fn actions() -> Vec<String> {
    input::actions()
}

/// The name of every axis, in the same kind of order.
pub fn axes() -> Vec<String> {
    input::axes()
}

/// What an action is bound to.
#[track_caller]
pub fn action_bindings(name: &str) -> Vec<String> {
    or_panic(input::action_bindings(name))
}

/// What an axis is bound to.
#[track_caller]
pub fn axis_bindings(name: &str) -> Vec<String> {
    or_panic(input::axis_bindings(name))
}

/// Replaces the bindings of an action, or adds the action, from the next tick.
pub fn bind_action(name: &str, bindings: &[impl AsRef<str>]) -> Result<(), BindError> {
    input::bind_action(name, &owned(bindings)).map_err(BindError)
}

/// Replaces the bindings of an axis, or adds the axis, from the next tick.
pub fn bind_axis(name: &str, bindings: &[impl AsRef<str>]) -> Result<(), BindError> {
    input::bind_axis(name, &owned(bindings)).map_err(BindError)
}

/// Binds an action to one button in the place of its others of that [`Device`], as a "press a key" menu wants.
pub fn rebind(action: &str, button: &str) -> Result<(), BindError> {
    let mut bindings = input::action_bindings(action).map_err(BindError)?;
    bindings.retain(|other| Device::of(other) != Device::of(button));
    bindings.insert(0, button.into());
    bind_action(action, &bindings)
}

/// The first button of a device that an action is bound to, for a prompt.
#[track_caller]
pub fn button_for(action: &str, device: Device) -> Option<String> {
    action_bindings(action).into_iter().find(|button| Device::of(button) == device)
}

/// Gives every action and axis of the engine and the manifests the bindings that it has there, from the next tick.
pub fn reset_bindings() {
    input::reset_bindings();
}

/// What a player has in their hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// With the mouse.
    Keyboard,
    /// Any of them.
    Gamepad,
}

impl Device {
    /// The one on which a button last went down, to show its prompts.
    pub fn in_use() -> Self {
        if input::uses_gamepad() { Self::Gamepad } else { Self::Keyboard }
    }

    /// That of a button, by its name.
    pub fn of(button: &str) -> Self {
        let is_pads = button.trim_start().get(..3).is_some_and(|start| start.eq_ignore_ascii_case("pad"));
        if is_pads { Self::Gamepad } else { Self::Keyboard }
    }
}

fn owned(bindings: &[impl AsRef<str>]) -> Vec<String> {
    bindings.iter().map(|binding| binding.as_ref().into()).collect()
}
