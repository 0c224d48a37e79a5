//! The mod menu.

use caffeine_sdk::prelude::*;
use mods::Status;
use shared::palette;

/// On a mod's checkbox.
#[derive(Component, Clone, Copy, Default)]
pub struct Switch {
    name: Text<64>,
}

pub fn fill_in() {
    let (list, mut found) = (named("List"), mods::list());
    // In load order, a mod would move as it is turned on.
    found.sort_by(|a, b| a.name.cmp(&b.name));
    list.despawn_children();
    if found.is_empty() {
        ui::caption("Put mods in the folder `mods`.")
            .under(list)
            .spawn();
    }
    for info in found {
        let switch = ui::checkbox(
            format!("{} {}", info.name, info.version),
            info.status == Status::On,
        )
        .name(&info.name)
        .with(Switch {
            name: info.name.as_str().into(),
        });
        let note = match info.status {
            Status::On | Status::Off => ui::label(&info.description).color(palette::MIST),
            Status::Skipped | Status::Failed => ui::label(&info.reason).color(palette::RED),
        };
        ui::column()
            .under(list)
            .gap(2.0)
            .child(switch)
            .child(note)
            .spawn();
    }
}

pub fn choose(clicks: Events<OnClick>, changes: Events<OnValueChanged>) {
    for change in &changes {
        if let Some(switch) = change.entity.get::<Switch>() {
            mods::set_enabled(&switch.name, change.value != 0.0);
        }
    }
    if clicks.on("Look again") {
        mods::refresh();
    }
}

/// One change can reach other mods too, so the list is made again, with the focus where it was.
pub fn follow(changes: Events<OnModsChanged>) {
    if changes.is_empty() {
        return;
    }
    let focused = ui::focused().and_then(|widget| widget.get::<Switch>());
    fill_in();
    if let Some(switch) = focused.and_then(|switch| named("List").find_below(&switch.name)) {
        ui::focus(switch);
    }
}
