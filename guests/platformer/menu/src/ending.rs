//! The ending, with the scores.

use crate::navigation;
use caffeine_sdk::prelude::*;
use shared::journey::{self, Score};
use shared::{SLOT, palette};

const BEST_TIME: &str = "best time";

/// Makes sparkles around it.
#[derive(Component, Clone, Copy, Default)]
pub struct Sparkler {
    each_second: f32,
    /// In pixels.
    radius: f32,
}

pub fn fill_in() {
    let scores = journey::scores();
    let mut total = Score {
        title: "In all".into(),
        ..Score::default()
    };
    for score in &scores {
        row(score).spawn();
        total.sugar += score.sugar;
        total.all_sugar += score.all_sugar;
        total.seconds += score.seconds;
        total.spills += score.spills;
    }
    row(&total).color(palette::GOLD).spawn();
    if !scores.is_empty() {
        ui::set_text(named("Notice"), compare_with_best(total.seconds));
        saves::delete(SLOT);
    }
}

fn row(score: &Score) -> ui::Widget<Row> {
    let cell = |icon: &str, text: String, width: f32| {
        let icon = ui::image(assets::load(&format!("art/icons/{icon}.png")));
        ui::row()
            .gap(3.0)
            .width(width)
            .child(icon)
            .child(ui::label(text))
    };
    ui::row()
        .under(named("Scores"))
        .child(ui::label(&score.title).grow(1.0))
        .child(cell(
            "coin",
            format!("{}/{}", score.sugar, score.all_sugar),
            60.0,
        ))
        .child(cell("clock", clock(score.seconds), 46.0))
        .child(cell("skull", score.spills.to_string(), 30.0))
}

fn compare_with_best(seconds: f32) -> String {
    match store::persistent().get::<f32>(BEST_TIME) {
        Some(best) if best <= seconds => format!("Your best time is {}.", clock(best)),
        _ => {
            store::persistent().set(BEST_TIME, &seconds);
            "That is your best time!".into()
        }
    }
}

fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

pub fn leave(clicks: Events<OnClick>) {
    if clicks.on("To the title") {
        navigation::go_to_title();
    }
}

pub fn sparkle(sparklers: Query<(&Sparkler, &Position2D)>, time: Res<Time>) {
    sparklers.for_each(|(sparkler, position)| {
        if random::chance(sparkler.each_second * time.dt) {
            spawn_prefab_at(
                "prefabs/effects/sparkle.json",
                position.vec() + random::in_circle(sparkler.radius),
            );
        }
    });
}
