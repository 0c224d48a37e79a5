//! The menus. Their widgets are in the scene files, and each has a module here that answers to them.

mod backdrop;
mod controls;
mod ending;
mod mod_list;
mod navigation;
mod options;
mod pause;
mod title;

use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(shared::music::play);
    app.system(navigation::open_pages);
    app.system(backdrop::scroll);

    app.in_scenes("scenes/title.json", |app| {
        app.on_start(title::fill_in);
        app.system(title::choose);
    });
    app.in_scenes("scenes/pause.json", |app| {
        app.on_start(pause::fill_in);
        app.system(pause::choose);
        app.system(pause::save_and_quit);
    });
    app.in_scenes("scenes/options.json", |app| {
        app.on_start(options::fill_in);
        app.on_start(controls::fill_in);
        app.system(options::leave);
        app.system(options::change);
        app.system(controls::listen);
        app.system(controls::choose);
        app.system(controls::label);
    });
    app.in_scenes("scenes/mods.json", |app| {
        app.on_start(mod_list::fill_in);
        app.system(navigation::go_back);
        app.system(mod_list::choose);
        app.system(mod_list::follow);
    });
    app.in_scenes("scenes/ending.json", |app| {
        app.on_start(ending::fill_in);
        app.system(ending::leave);
        app.system(ending::sparkle);
    });
});
