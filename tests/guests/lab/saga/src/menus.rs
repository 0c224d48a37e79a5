//! Widgets that come and go, with the focus and the scrolling that follow from that.

use crate::Digest;
use caffeine_sdk::prelude::*;

pub fn add(app: &mut App) {
    app.on_start(|| {
        let clock = ui::label("")
            .bind_resource::<Time>("tick")
            .format("Tick {}");
        ui::list()
            .name("Menu")
            .height(60.0)
            .autofocus()
            .child(clock)
            .spawn();
    });
    app.system(rearrange);
    app.system(|events: Events<OnFocus>, mut digest: ResMut<Digest>| {
        events.iter().for_each(|event| digest.add(event));
        digest.add(ui::focused().map(|widget| (widget, ui::rect(widget))));
    })
    .name("notice");
}

fn rearrange() {
    let menu = find("Menu").unwrap();
    let row = random::pick(&menu.children()).copied().unwrap_or_default();
    match random::int(0..12) {
        0..3 => _ = ui::button("Row").under(menu).spawn(),
        3 => _ = ui::text_field("").text("Text").under(menu).spawn(),
        4 => _ = ui::checkbox("Sure?", false).modal().under(menu).spawn(),
        5 | 6 => ui::focus(row),
        7 => ui::reveal(row),
        8 => ui::set_interactable(row, random::chance(0.5)),
        9 => row.despawn(),
        _ => {}
    }
}
