//! Rebinding. A key takes the place of an action's keys, and a gamepad's button that of its buttons.

use caffeine_sdk::prelude::*;
use input::Device;
use shared::keys::{self, ACTIONS};

/// They close the prompt, unless it is for Pause, whose own they are at first.
const CANCEL: [&str; 2] = ["Escape", "PadStart"];
const DIRECTIONS: [&str; 4] = ["Up", "Down", "Left", "Right"];

/// On the button that rebinds an action.
#[derive(Component, Clone, Copy, Default)]
pub struct Control {
    action: Text<32>,
}

/// The "press a key" panel. It gives up by itself, since any button may be the answer.
#[derive(Component, Clone, Copy, Default)]
pub struct Prompt {
    action: Text<32>,
}

pub fn fill_in() {
    for action in ACTIONS {
        let button = ui::button("").name(action).width(120.0).with(Control {
            action: action.into(),
        });
        ui::row()
            .under(named("Controls"))
            .child(ui::label(action).grow(1.0))
            .child(button)
            .spawn();
    }
}

pub fn label(buttons: Query<(&Control, &mut Button)>) {
    buttons.for_each(|(Control { action }, button)| {
        button.text = [Device::Keyboard, Device::Gamepad]
            .map(|device| keys::name_of(action, device))
            .join(" / ")
            .into();
    });
}

pub fn choose(clicks: Events<OnClick>) {
    if let Some(Control { action }) = clicks.iter().find_map(|click| click.entity.get()) {
        let panel = spawn_prefab("prefabs/ui/prompt.json");
        panel.insert(Prompt { action });
        say(
            panel,
            "Question",
            &format!("Press a key or a pad's button for {action}"),
        );
        if action == "Pause" {
            say(panel, "Hint", "Click or wait to leave it as it is");
        }
    }
    if clicks.on("Reset controls") {
        input::reset_bindings();
        game::save_options();
    }
}

pub fn listen(prompt: Single<(Entity, &Prompt)>, clicks: Events<OnClick>) {
    let (panel, Prompt { action }) = prompt.get();
    if clicks.on("Prompt") {
        return panel.despawn();
    }
    let Some(button) = input::first_pressed().filter(|button| !is_tilt(button)) else {
        return;
    };
    let is_pause = *action == "Pause";
    if is_pause && moves_the_focus(&button) {
        return say(panel, "Hint", "The pause menu needs that one");
    }
    panel.despawn();
    audio::play("sounds/click.wav");
    if is_pause || !CANCEL.contains(&button.as_str()) {
        keys::assign(action, &button).expect("the engine named this button");
        game::save_options();
    }
}

/// A stick is easily nudged, and the left one always runs.
fn is_tilt(button: &str) -> bool {
    button
        .split_once("Stick")
        .is_some_and(|(_, way)| DIRECTIONS.contains(&way))
}

/// A menu takes such a button, so it could open the pause menu and never close it.
fn moves_the_focus(button: &str) -> bool {
    DIRECTIONS
        .iter()
        .flat_map(|way| input::action_bindings(&format!("Menu{way}")))
        .any(|bound| bound == button)
}

fn say(panel: Entity, label: &str, text: &str) {
    ui::set_text(panel.find_below(label).expect("the prefab has it"), text);
}
