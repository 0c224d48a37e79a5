//! The menus. Their widgets are in the scene files, and the resource `Menu` says which of them a scene is.

mod backdrop;
mod controls;
mod ending;
mod mod_list;
mod options;
mod pause;
mod title;

use caffeine_sdk::prelude::*;

const SLIDE_SECONDS: f32 = 0.25;

#[derive(Enum, Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Title,
    Pause,
    Options,
    Mods,
    Ending,
}

#[derive(Resource, Clone, Copy, Default)]
struct Menu {
    page: Page,
}

guest!(|app| {
    app.on_start(shared::music::play);
    app.on_start(fill_in);
    app.system(navigate);
    app.system(title::choose);
    app.system(pause::choose);
    app.system(pause::leave);
    app.system(options::change);
    app.system(controls::listen);
    app.system(controls::choose);
    app.system(controls::label);
    app.system(mod_list::choose);
    app.system(mod_list::follow);
    app.system(backdrop::scroll);
    app.system(ending::sparkle);
});

fn fill_in(menu: Res<Menu>) {
    match menu.page {
        Page::Title => title::fill_in(),
        Page::Pause => pause::fill_in(),
        Page::Options => {
            options::fill_in();
            controls::fill_in();
        }
        Page::Mods => mod_list::fill_in(),
        Page::Ending => ending::fill_in(),
    }
}

/// The buttons that several pages have.
fn navigate(clicks: Events<OnClick>, menu: Res<Menu>, prompts: Query<&controls::Prompt>) {
    for (button, scene) in [
        ("Options", "scenes/options.json"),
        ("Mods", "scenes/mods.json"),
    ] {
        if clicks.on(button) {
            scenes::push(scene).slide(SLIDE_SECONDS, Direction::Left);
        }
    }
    let can_go_back = matches!(menu.page, Page::Options | Page::Mods) && prompts.is_empty();
    if can_go_back && (clicks.on("Back") || wants_back()) {
        scenes::pop().slide(SLIDE_SECONDS, Direction::Right);
    }
    if clicks.on("To the title") {
        go_to_title();
    }
}

/// Whether the player has pressed Escape or its like, which then sounds as a button does.
fn wants_back() -> bool {
    let is_pressed = input::action("MenuBack").just_pressed;
    if is_pressed {
        audio::play("sounds/click.wav").pitch(0.8).linger();
    }
    is_pressed
}

fn go_to_title() {
    scenes::switch_all("scenes/title.json").fade(0.6, shared::palette::INK);
}

/// An entity that the scene's file has.
#[track_caller]
fn named(name: &str) -> Entity {
    find(name).expect("the scene has it")
}
