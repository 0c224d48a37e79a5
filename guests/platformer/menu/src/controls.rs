//! Rebinding. A key takes the place of an action's keys, and a gamepad's button that of its buttons.

use caffeine_sdk::prelude::*;
use input::Device;
use shared::keys::{self, ACTIONS};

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
        let question = panel.find_below("Question").expect("the prefab has it");
        ui::set_text(question, format!("Press a key or a button for {action}"));
    }
    if clicks.on("Reset controls") {
        input::reset_bindings();
        game::save_options();
    }
}

pub fn listen(prompt: Single<(Entity, &Prompt)>) {
    let (panel, Prompt { action }) = prompt.get();
    let Some(button) = input::first_pressed() else {
        return;
    };
    panel.despawn();
    audio::play("sounds/click.wav");
    if button != "Escape" || *action == "Pause" {
        keys::assign(action, &button).expect("the engine named this button");
        game::save_options();
    }
}
