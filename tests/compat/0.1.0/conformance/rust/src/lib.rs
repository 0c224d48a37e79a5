//! Calls every function of the WIT, and notes what it was told.

mod media;
mod notes;
mod tour;
mod world;

use caffeine_sdk::prelude::*;

#[state]
#[derive(Default)]
struct Progress {
    step: u32,
    words: Vec<String>,
}

guest!(|app| {
    tour::add(app);
    app.in_scenes("scenes/main.json", |app| {
        app.on_start(|| note!("main.argument", scenes::argument::<i32>().unwrap()));
        app.on_resume(|progress: State<Progress>, reason: ResumeReason| {
            note!(
                "main.resumed",
                progress.step,
                progress.words.join("+"),
                reason == ResumeReason::Swapped
            )
        });
        app.system(script).name("script").priority(70).always();
        world::add(app);
    });
});

fn script(mut progress: State<Progress>) {
    progress.step += 1;
    match progress.step {
        1 => {
            world::entities();
            world::hierarchy();
            world::events();
            media::assets();
            media::sounds();
            media::widgets();
            media::controls();
            media::sheet();
        }
        3 => {
            world::physics();
            world::tiles();
            world::dice();
            media::models();
            media::drawing();
            media::later();
            progress.words = vec!["kept".into(), "über".into()];
            game::swap("main", "main.wasm");
        }
        8 => media::mods(),
        12 => {
            note!(
                "mods.after",
                mods::is_enabled("kinder"),
                mods::is_enabled("breaker")
            );
            note!("time", time().tick, time().dt, time().scale);
            notes::spawn_all();
            game::quit();
        }
        14.. => unreachable!("the game has quit"),
        _ => {}
    }
    // The test gives this file to the game for a second run, which is to end in a fault.
    caffeine_sdk::log::mark("the last check");
    assert!(assets::read("fail.txt").is_err(), "told to fail");
}
