//! The way to the main scene: `start`, `side` twice above it, a saved game, `middle` behind a `curtain`, and `main`.

use crate::note;
use caffeine_sdk::prelude::*;

#[state]
#[derive(Default)]
struct Parcel {
    word: String,
    count: i32,
    place: Vec2,
}

#[state]
#[derive(Default)]
struct Diary {
    ticks: u32,
    returned: String,
}

pub fn add(app: &mut App) {
    app.in_scenes("scenes/start.json", |app| {
        app.on_start(|| {
            scenes::preload("scenes/side.json");
            scenes::preload_now("scenes/middle.json");
        });
        app.on_first_tick(controls).name("controls");
        app.system(leave).name("leave");
        app.on_resume(|diary: State<Diary>, reason: ResumeReason| {
            note!(
                "start.resumed",
                diary.returned,
                reason == ResumeReason::Loaded
            )
        });
    });
    app.in_scenes("scenes/side.json", |app| {
        app.system(side).name("side");
        app.on_stop(|| note!("side.stopped", scenes::current()));
    });
    app.in_scenes("scenes/curtain.json", |app| {
        _ = app.system(curtain).name("curtain")
    });
    app.in_scenes("scenes/middle.json", |app| {
        _ = app.system(middle).name("middle")
    });
}

fn controls() {
    let (jump, key) = (input::action("Jump"), input::button("D"));
    note!(
        "input.buttons",
        jump.pressed,
        jump.just_pressed,
        jump.just_released,
        key.pressed
    );
    note!(
        "input.axis",
        input::axis("MoveX"),
        input::axis_delta("MoveX"),
        input::movement()
    );
    note!("input.first", input::first_pressed().unwrap());
    note!(
        "input.mouse",
        input::mouse_position(),
        input::mouse_delta(),
        input::mouse_wheel()
    );
    note!(
        "input.pads",
        input::pads().len(),
        input::Device::in_use() == input::Device::Gamepad
    );
}

fn leave(mut diary: State<Diary>, returns: Events<OnSceneReturned>, saved: Events<OnSaved>) {
    diary.ticks += 1;
    if diary.ticks == 3 {
        let path = "scenes/middle.json";
        note!(
            "scenes.preloaded",
            scenes::status(path) == assets::Status::Loaded,
            scenes::progress(path)
        );
        scenes::drop_preload(path);
        let parcel = Parcel {
            word: "hello".into(),
            count: -3,
            place: vec2(1.5, -2.0),
        };
        scenes::push_over_with("scenes/side.json", &parcel)
            .slide(0.05, scenes::Direction::Left)
            .blocking();
    }
    for back in &returns {
        diary.returned = back.value().unwrap();
        saves::save_with("one", &diary.returned);
    }
    for event in &saved {
        if event.slot == "two" {
            note!("saves.slots", saves::slots().join("+"));
            saves::delete("two");
            scenes::switch("scenes/middle.json").driven_by("scenes/curtain.json");
        } else if event.resumed {
            saves::save_below("two");
        } else {
            note!(
                "saves.one",
                saves::summary::<String>("one").unwrap(),
                saves::saved_at("one").is_some()
            );
            diary.returned = "forgotten".into();
            saves::load("one").fade(0.05, Color::BLACK);
        }
    }
}

fn side() {
    if scenes::is_changing() {
        return;
    }
    let mut parcel: Parcel = scenes::argument().unwrap();
    if parcel.count == -3 {
        parcel.count -= 1;
        scenes::switch_over_with("scenes/side.json", &parcel).cut();
    } else {
        note!("side.argument", parcel.word, parcel.count, parcel.place);
        note!("side.stack", scenes::stack().join("+"));
        scenes::pop_with("thanks").cut();
    }
}

fn curtain() {
    if scenes::phase() == scenes::Phase::Revealing {
        note!("curtain", scenes::change_progress());
        scenes::finish();
    } else {
        scenes::proceed();
    }
}

fn middle() {
    if !scenes::is_changing() {
        scenes::switch_all_with("scenes/main.json", &7).cut();
    }
}
