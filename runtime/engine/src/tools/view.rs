//! An image, a sheet, a map, a sound, a model or a scene to look at. No gameplay runs; dragging pans, and the wheel zooms.

use super::{Home, Named, Sort};
use crate::error::Error;
use crate::game::{Game, GameBuilder};
use crate::scene::Progress;
use crate::systems::Tick;
use caffeine_diagnostics::Problem;
use caffeine_ecs::Order;
use caffeine_graphics::{Camera2D, Screen};
use caffeine_package::Package;
use caffeine_scene::Draft;
use caffeine_schema::{Entity, Rect};
use glam::Vec2;
use serde_json::json;
use std::path::Path;

pub(super) const IMAGE_WINDOW: Vec2 = Vec2::new(960.0, 720.0);

/// A game that shows a file. A scene of a package follows its file as that is edited, if `builder` says so.
pub fn view(path: &Path, game: Option<&Path>, builder: GameBuilder) -> Result<Game, Error> {
    let file = Named::read(path)?;
    let builder = match (file.sort, super::view_model::Viewer::default()) {
        // Before the model is posed, so that the first picture has its clip.
        (Sort::Model, mut viewer) => builder.system(Order::new("viewer", 75), move |tick| viewer.run(tick)),
        _ => builder.system(Order::new("viewer", 990), steer),
    };
    let alone = |(package, draft): (Package, Draft), builder: GameBuilder| {
        builder.watch(false).without_scene(package).map(|game| (game, draft, None))
    };
    let at_home = |home: &Home, builder: GameBuilder| {
        home.open(if home.is_loose() || home.game.folder().is_none() { builder.watch(false) } else { builder })
    };
    let (mut game, draft, home) = match file.sort {
        Sort::Image => alone(image_scene(&file)?, builder)?,
        Sort::Sound => alone(super::sounds::scene(&file)?, builder)?,
        Sort::Font => alone(super::fonts::scene(&file)?, builder)?,
        Sort::Sheet => alone(super::animation::sheet_scene(&file, game)?, builder)?,
        Sort::Machine => return Err(Problem::new(file.name, "to see a machine, view a scene that uses it").into()),
        Sort::Shader => return Err(Problem::new(file.name, "to see a shader, view a scene that uses it").into()),
        Sort::Map => {
            let home = super::maps::home_to_view(&file, game)?;
            let game = at_home(&home, builder)?;
            let draft = super::maps::scene(&file, &home, &home.library(&game))?;
            (game, draft, None)
        }
        Sort::Model => {
            let home = super::view_model::home(&file, game)?;
            let game = at_home(&home, builder)?;
            let draft = super::view_model::scene(&file, &home, &home.library(&game))?;
            (game, draft, None)
        }
        Sort::Json | Sort::Caf => {
            let home = Home::of(path, game)?;
            let game = at_home(&home, builder)?;
            let draft = home.draft(&game)?;
            (game, draft, Some(home))
        }
    };
    let opened = game.factory.open(draft, &Progress::default());
    let mut scene = opened.map_err(|problem| home.iter().fold(problem, |problem, home| home.explain(problem)))?;
    scene.drop_guests();
    game.begin_with(scene)?;
    if file.sort == Sort::Sound {
        game.add_system(Order::new("transport", 980), super::sounds::transport)?;
    }
    game.remove_system("player_input")?;
    game.remove_system("physics")?;
    game.remove_system("movement")?;
    Ok(game)
}

/// A game of the files in `folder`, with a window of [`IMAGE_WINDOW`].
pub(super) fn showcase(folder: &Path, title: &str) -> Result<Package, Problem> {
    // A JSON string is a TOML string too, but for the one control character that JSON leaves as it is.
    let title = json!(title.replace('\u{7f}', ""));
    let Vec2 { x, y } = IMAGE_WINDOW;
    let manifest = format!(
        "[package]\nname = 'loose'\n[game]\ntitle = {title}\n[window]\nsize = [{x}, {y}]\nbackground = '#404040'"
    );
    Package::loose(folder, &manifest)
}

/// Small images are shown at a whole multiple of their size, with sharp pixels.
fn image_scene(file: &Named<'_>) -> Result<(Package, Draft), Problem> {
    let fit = (IMAGE_WINDOW / file.image()?.size().as_vec2()).min_element();
    let (zoom, filter) = if fit >= 1.0 { (fit.floor(), "nearest") } else { (fit, "linear") };
    let whole = file.path.canonicalize().map_err(|error| Problem::new(&file.name, error.to_string()))?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let package = showcase(whole.parent().unwrap_or(&whole), &name)?;
    let scene = json!({
        "version": 1,
        "resources": { "Camera2D": { "zoom": zoom } },
        "entities": [{ "components": { "Position2D": {}, "Sprite": { "texture": name, "filter": filter } } }],
    });
    let draft = Draft::parse(&package.clone().into(), &file.name, scene.to_string().as_bytes())?;
    Ok((package, draft))
}

fn steer(tick: &mut Tick<'_>) {
    let (input, screen) = (tick.input, *tick.world.resource::<Screen>());
    let is_dragging = input.button("MouseLeft").is_ok_and(|button| button.pressed && !button.just_pressed);
    let (pointer, notches) = (input.mouse_position(), input.mouse_wheel().y);
    if !is_dragging && notches == 0.0 {
        return;
    }
    let camera = tick.world.resource_mut::<Camera2D>();
    (camera.target, camera.bounds) = (Entity::NONE, Rect::default());
    let held = camera.screen_to_world(&screen, if is_dragging { pointer - input.mouse_delta() } else { pointer });
    camera.zoom = (camera.zoom * 1.25_f32.powf(notches)).clamp(1.0 / 256.0, 1024.0);
    camera.position += held - camera.screen_to_world(&screen, pointer);
}
