//! The parts of `prefabs/hud.json` that no binding can show.

use crate::data;
use crate::inventory::Inventory;
use caffeine_sdk::prelude::*;

/// On the row of the inventory's slots.
#[derive(Component, Clone, Copy, Default)]
pub struct Belt;

/// On the label that announces a wave.
#[derive(Component, Clone, Copy, Default)]
pub struct Banner {
    /// Until it has faded.
    seconds: f32,
}

/// Gives each new slot a widget, which then follows its level by itself.
pub fn show_inventory(belt: Single<Entity, With<Belt>>, hero: Single<(Entity, &Inventory)>) {
    let (belt, (hero, inventory)) = (belt.get(), hero.get());
    for (index, slot) in inventory
        .slots
        .iter()
        .enumerate()
        .skip(belt.children().len())
    {
        let card = data::cards().into_iter().find(|(id, _)| *id == slot.id);
        let icon = card.map_or(Asset::NONE, |(_, card)| card.icon);
        let level = ui::label("")
            .bind::<Inventory>(hero, &format!("slots[{index}].level"))
            .anchor(Anchor::BottomRight)
            .offset(1.0, 2.0)
            .padding(1.0, 0.0)
            .background(resource::<UITheme>().field_color);
        let widget = ui::panel().padding(2.0, 2.0).pointer(PointerMode::Pass);
        widget
            .child(ui::image(icon).size(16.0, 16.0))
            .child(level)
            .under(belt)
            .spawn();
    }
}

/// What came from a mod that is now off keeps its slot, and does nothing.
pub fn dim_idle_slots(belt: Single<Entity, With<Belt>>, inventory: Single<&Inventory>) {
    let cards = data::cards();
    for (widget, slot) in belt
        .get()
        .children()
        .into_iter()
        .zip(inventory.get().slots.iter())
    {
        let works = cards.iter().any(|(id, _)| *id == slot.id);
        widget.update(|style: &mut UIStyle| style.opacity = if works { 1.0 } else { 0.25 });
    }
}

pub fn announce(text: &str) {
    let banner = named("Banner");
    ui::set_text(banner, text);
    banner.set(Banner { seconds: 4.0 });
}

pub fn fade_banner(banners: Query<(&mut Banner, &mut UIStyle)>) {
    banners.for_each(|(banner, style)| {
        banner.seconds = math::approach(banner.seconds, 0.0, time().dt);
        style.opacity = banner.seconds.min(1.0);
    });
}
