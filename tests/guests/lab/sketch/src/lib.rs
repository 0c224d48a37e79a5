//! Draws and measures on cue, and has a component with a field of every kind.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::draw::{Pen, Shape};
use caffeine_sdk::prelude::*;
use script::{Script, cued};

#[derive(Enum, Clone, Copy, Default)]
#[repr(u8)]
enum Mood {
    #[default]
    Calm,
    Angry,
}

#[derive(Component, Clone, Copy, Default)]
struct Traits {
    health: i32,
    is_boss: bool,
    mood: Mood,
    motto: Text<16>,
    home: Vec2,
    friend: Entity,
    portrait: Asset,
    scores: List<u8, 3>,
}

/// What the game has seen of the input.
#[derive(Resource, Clone, Copy, Default)]
struct Seen {
    presses: u32,
}

guest!(|app| {
    app.system(obey);
    app.system(ring).parallel();
    app.system(watch).always();
});

fn obey(mut script: ResMut<Script>, _: Query<&Traits>) {
    let square = Rect::new(-10.0, -10.0, 20.0, 20.0);
    match script.cue.as_str() {
        "square" => Pen::world().filled_rect(square, Color::RED),
        "stop time" => {
            Pen::world().filled_rect(square, Color::RED);
            scenes::set_time_scale(0.0);
        }
        "fault" => {
            Pen::world().filled_rect(square, Color::GREEN);
            panic!("on cue");
        }
        "behind" => Pen::world().layer(-1).filled_rect(square, Color::RED),
        "screen" => Pen::screen().filled_rect(square, Color::RED),
        "follow" => Pen::world()
            .follow(find("Box").unwrap())
            .filled_rect(square, Color::RED),
        "all" => {
            draw::line(vec2(-45.0, 40.5), vec2(45.0, 40.5), Color::RED);
            Pen::world()
                .width(3.0)
                .arrow(vec2(-45.0, 30.0), vec2(45.0, 30.0), Color::GREEN);
            Pen::world().width(2.0).rect(square, Color::YELLOW);
            Pen::world().width(3.0).circle(Vec2::ZERO, 20.0, Color::RED);
            draw::text(vec2(0.0, -35.0), "Hello, world", Color::WHITE);
        }
        "many" => {
            let dot = |at: u16| {
                let corner = vec2(f32::from(at % 100), f32::from(at / 100));
                Shape::filled_rect(Rect::new(corner.x, corner.y, 1.0, 1.0), Color::RED)
            };
            Pen::screen().shapes(&Vec::from_iter((0..5000).map(dot)));
        }
        "colliders" => draw::colliders(),
        "measure" => {
            let style = text::Style::sized(20.0);
            let font = assets::load("font.ttf");
            let sizes = [
                text::measure("Hello, world", style),
                text::measure("Hello, world", text::Style { font, ..style }),
                text::measure(
                    "Hello, world",
                    text::Style {
                        wrap: 70.0,
                        ..style
                    },
                ),
                WorldText::new("Hello, world", 20.0, Color::WHITE).measure(),
            ];
            let words = sizes.map(|size| format!("{:.0}x{:.0}", size.x, size.y));
            script.answer = words.join(" ").as_str().into();
        }
        _ => {}
    }
}

fn ring(enemies: Query<&Position2D, With<Enemy>>) {
    if cued("parallel") {
        enemies.for_each(|at| Pen::world().filled_circle(at.vec(), 3.0, Color::RED));
    }
}

fn watch(mut seen: ResMut<Seen>) {
    let buttons = ["MouseLeft", "Down", "Enter", "F3", "F4"];
    seen.presses += buttons
        .iter()
        .filter(|name| input::button(name).just_pressed)
        .count() as u32;
}
