//! The controls that a player can change.

use caffeine_sdk::prelude::*;
use input::{BindError, Device};

pub const ACTIONS: [&str; 5] = ["Left", "Right", "Down", "Jump", "Pause"];

/// What to call an action's button on a device.
pub fn name_of(action: &str, device: Device) -> String {
    let button = input::button_for(action, device).unwrap_or("-".into());
    let (kind, name) = button
        .strip_prefix("Pad")
        .map_or(("", button.as_str()), |name| ("Pad ", name));
    let name = match name {
        "Left" => "←",
        "Right" => "→",
        "Up" => "↑",
        "Down" => "↓",
        other => other,
    };
    format!("{kind}{name}")
}

/// Gives an action a button. Another action that had it loses it, and gets the old one if it would be left with none.
pub fn assign(action: &str, button: &str) -> Result<(), BindError> {
    let device = Device::of(button);
    for other in ACTIONS.into_iter().filter(|&other| other != action) {
        let mut kept = input::action_bindings(other);
        kept.retain(|own| own != button);
        if !kept.iter().any(|own| Device::of(own) == device) {
            kept.extend(input::button_for(action, device));
        }
        input::bind_action(other, &kept)?;
    }
    input::rebind(action, button)
}
