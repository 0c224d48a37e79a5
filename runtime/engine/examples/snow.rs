//! Embeds the engine, and lets it snow in any 2D game with a native system and a component of its own.
//!
//! ```sh
//! cargo run --example snow                       # guests/platformer, in a window
//! cargo run --example snow -- GAME               # another game
//! cargo run --example snow -- GAME 120 snow.png  # 120 ticks with no window, and a picture if one is named
//! ```
//!
//! The game must have been built, by `caffeine build` or `scripts/play`.

use caffeine::glam::{Vec2, vec2};
use caffeine::types::{Camera2D, Position2D, Screen, Sprite, Time};
use caffeine::{Color, Component, Entity, Game, Order, Play, Tick};
use std::error::Error;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

const PLATFORMER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../guests/platformer");
const USAGE: &str = "usage: snow [GAME [TICKS [PNG]]]";
const FLAKES: usize = 400;

/// All the state of the snow is in the world, so it is saved and rewound with the game.
#[derive(Component, Clone, Copy, Default)]
struct Flake {
    /// Heights of the view in a second.
    speed: f32,
    /// Radians through its swing from side to side.
    phase: f32,
}

fn snow(tick: &mut Tick<'_>) {
    let (camera, screen) = (tick.world.resource::<Camera2D>(), tick.world.resource::<Screen>());
    let view = screen.size / camera.zoom;
    let corner = camera.position - view / 2.0;
    let dt = tick.world.resource::<Time>().dt;

    for number in tick.world.read::<&Flake>().count()..FLAKES {
        // Steps of an irrational length scatter the flakes, and the same way in every run.
        let [x, y, nearness] = [0.819_173, 0.671_044, 0.549_7].map(|step| (number as f32 * step).fract());
        let flake = Flake { speed: 0.08 + 0.12 * nearness, phase: number as f32 };
        let sprite = Sprite {
            scale: Vec2::splat(view.y * (0.004 + 0.006 * nearness)),
            tint: Color::WHITE.with_alpha(0.5 + 0.5 * nearness),
            layer: 1000,
            ..Default::default()
        };
        tick.world.spawn((flake, sprite, Position2D::from(corner + view * vec2(x, y))));
    }

    tick.world.query::<(Entity, &mut Flake, &Sprite, &mut Position2D)>().for_each(|(entity, flake, sprite, place)| {
        flake.phase = (flake.phase + 2.0 * dt) % std::f32::consts::TAU;
        let in_view = Vec2::from(*place) - corner + vec2(0.4 * flake.phase.sin(), -1.0) * flake.speed * view.y * dt;
        let wrapped = in_view.rem_euclid(view);
        *place = (corner + wrapped).into();
        // One that leaves comes in on the other side. As the same entity, it would be drawn on its way there.
        if wrapped != in_view {
            tick.commands.despawn(entity);
            tick.commands.spawn((*flake, *sprite, *place));
        }
    });
}

/// Plays the game that the arguments name, with its saves in `data`, and returns it as it ended.
pub(crate) fn play(arguments: &[OsString], data: &Path) -> Result<Game, Box<dyn Error>> {
    if arguments.len() > 3 {
        return Err(USAGE.into());
    }
    let folder = arguments.first().cloned().unwrap_or(PLATFORMER.into());
    let ticks = arguments.get(1).map(|ticks| ticks.to_string_lossy().parse()).transpose().map_err(|_| USAGE)?;
    let png = arguments.get(2);

    let mut game = Game::builder(folder)
        .data(data)
        .register::<Flake>()
        .system(Order::new("snow", 0).after("camera"), snow)
        .open()?;
    let picture = Play::new().headless(ticks.is_some()).ticks(ticks).screenshot(png.is_some()).run(&mut game)?;
    if let Some((picture, png)) = picture.zip(png) {
        picture.save_png(png)?;
    }
    Ok(game)
}

fn run() -> Result<(), Box<dyn Error>> {
    // This keeps the snow out of the player's saved games.
    let data = tempfile::tempdir()?;
    let game = play(&Vec::from_iter(std::env::args_os().skip(1)), data.path())?;
    println!("{} flakes after {} ticks", game.world().read::<&Flake>().count(), game.ticks());
    game.close();
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
