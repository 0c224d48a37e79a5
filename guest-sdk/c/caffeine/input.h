/// The keyboard, the mouse and gamepads. A name that is no action, axis or button is a fault that suggests the nearest.
#pragma once

#include "values.h"

/// An action or a button in this tick.
typedef struct CafButtonState {
    /// It is down, or went down since the last tick.
    bool pressed;
    /// Each press shows in exactly one tick, however short it was.
    bool just_pressed, just_released;
} CafButtonState;

/// What a player has in their hands. The mouse counts as the keyboard.
typedef enum CafDevice : uint8_t { CAF_DEVICE_KEYBOARD, CAF_DEVICE_GAMEPAD } CafDevice;

/// The numbers of gamepads.
typedef struct CafPads {
    const uint32_t *items;
    uint32_t count;
} CafPads;

/// An action, such as `Jump` or one from `caffeine.toml`.
CAF_API_ CafButtonState caf_input_action(const char *name);
/// A key or button by its own name, such as `F5` or `MouseLeft`. Prefer actions, which players can rebind.
CAF_API_ CafButtonState caf_input_button(const char *name);
/// An axis, from -1 to 1. `MoveY` is -1 for up.
CAF_API_ float caf_input_axis(const char *name);
/// How much an axis changed since the last tick.
CAF_API_ float caf_input_axis_delta(const char *name);
/// `MoveX` and `MoveY` as a direction in the world, where y is up. It is no longer than 1.
CAF_API_ CafVec2 caf_input_movement(void);
/// The name of the first button that went down since the last tick, or `NULL`.
CAF_API_ const char *caf_input_first_pressed(void);

/// The pointer, in pixels from the top left of the screen.
CAF_API_ CafVec2 caf_input_mouse_position(void);
/// The point of the world under the pointer.
CAF_API_ CafVec2 caf_input_mouse_world(void);
/// How far the mouse moved since the last tick.
CAF_API_ CafVec2 caf_input_mouse_delta(void);
/// Notches of the wheel since the last tick: x to the right, y away from the player.
CAF_API_ CafVec2 caf_input_mouse_wheel(void);
/// Hides the pointer and keeps it in the window, so that only its delta changes.
CAF_API_ void caf_input_set_relative_mouse(bool relative);

/// The connected gamepads.
CAF_API_ CafPads caf_input_pads(void);
/// The device on which a button last went down, to show its prompts.
CAF_API_ CafDevice caf_input_device(void);
/// The device of a button, by its name.
CAF_API_ CafDevice caf_input_device_of(const char *button);

/// The name of every action: the engine's, and then those of the game and of mods.
CAF_API_ CafStrings caf_input_actions(void);
/// The name of every axis, in the same kind of order.
CAF_API_ CafStrings caf_input_axes(void);
/// What an action is bound to.
CAF_API_ CafStrings caf_input_action_bindings(const char *name);
/// What an axis is bound to.
CAF_API_ CafStrings caf_input_axis_bindings(const char *name);
/// The first button of a device that an action is bound to, for a prompt, or `NULL`.
CAF_API_ const char *caf_input_button_for(const char *action, CafDevice device);
/// Replaces the bindings of an action, or adds the action, from the next tick. It fails if one is refused.
CAF_API_ bool caf_input_bind_action(const char *name, const char *const *bindings, uint32_t count);
/// The same for an axis.
CAF_API_ bool caf_input_bind_axis(const char *name, const char *const *bindings, uint32_t count);
/// Binds an action to one button in the place of its others of that device, as a "press a key" menu wants.
CAF_API_ bool caf_input_rebind(const char *action, const char *button);
/// Gives every action and axis of the engine and the manifests the bindings that it has there, from the next tick.
CAF_API_ void caf_input_reset_bindings(void);
