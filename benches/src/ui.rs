//! The processor's part of a frame of widgets: layout and input, bindings and transitions, and painting.

use anyhow::{Result, ensure};
use caffeine::input::InputEvent;
use caffeine::types::*;
use caffeine::{Entity, Game, World};
use caffeine_graphics::Painter;
use caffeine_harness::{Case, Pace, Target, race};
use caffeine_ui::{Sources, UiPainter};
use glam::Vec2;

pub(crate) fn run() -> Result<Vec<Case>> {
    Ok(vec![fifty()?, frames("list-1000", 10, list)?])
}

pub(crate) fn fifty() -> Result<Case> {
    Ok(frames("50-widgets", 50, form)?.aiming_at(Target::AtMost(2.0)))
}

/// Each frame is a whole tick with a moving mouse, and then the painting. It paints at least `least` items.
fn frames(name: &str, least: usize, build: fn(&mut World)) -> Result<Case> {
    let folder = crate::bare::game("")?;
    let mut game = Game::builder(folder.path()).workers(0).open()?;
    build(game.world_mut());

    let (mut widgets, mut painter, library) = (UiPainter::default(), Painter::default(), game.assets().library());
    let mut frame = || {
        let position = Vec2::new(640.0, (game.ticks() * 7 % 720) as f32);
        game.push_input(InputEvent::MouseMotion { position, delta: Vec2::ZERO });
        game.step()?;
        painter.clear();
        widgets.paint(game.world(), Sources { assets: game.assets(), library: &library }, true, &mut painter);
        Ok(())
    };
    let [ours] = race(Pace::SHORT, 1, [&mut frame])?;
    ensure!(painter.items().len() >= least, "only {} items were painted", painter.items().len());
    Ok(Case::new(name, "ms", ours.in_ms(1)))
}

/// A panel of seven rows of six. Each row has a label whose text is new in every frame.
fn form(world: &mut World) {
    let panel = world.spawn((Panel, UIWidget { autofocus: true, ..UIWidget::default() }));
    for index in 0..7 {
        let row = under(world.spawn((under(panel), Row::default())));
        let format = format!("Row {index}: {{}}");
        let clock = UIBinding { field: "Time.tick".into(), format: format.as_str().into(), ..UIBinding::default() };
        world.spawn((row, Label::default(), clock));
        world.spawn((row, Button { text: "Button".into(), ..Button::default() }));
        world.spawn((row, Checkbox { text: "Checkbox".into(), checked: index % 2 == 0 }));
        world.spawn((row, Slider { show_text: true, ..Slider::default() }));
        world.spawn((row, ProgressBar::default()));
        world.spawn((row, TextField { text: "Some text".into(), ..TextField::default() }));
    }
}

fn list(world: &mut World) {
    let list = world.spawn((ScrollList { offset: 9000.0 }, UIWidget { autofocus: true, ..UIWidget::default() }));
    for index in 0..1000 {
        let text = format!("Row number {index}");
        world.spawn((under(list), Button { text: text.as_str().into(), ..Button::default() }));
    }
}

fn under(parent: Entity) -> Parent {
    Parent { parent }
}
