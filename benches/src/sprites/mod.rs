//! The processor's time to submit moving sprites, against SDL's own 2D renderer on SDL_GPU.
//!
//! Each side shows the sprites half way between two ticks. It is timed from remembering where they were to the
//! submission of its commands, without the moving and without the wait for the GPU.

#[expect(unsafe_code, reason = "the peer is SDL's C interface, with nothing in between")]
mod sdl;

use anyhow::{Result, ensure};
use caffeine::glam::{UVec2, Vec2, uvec2, vec2};
use caffeine::types::{Position2D, Sprite};
use caffeine::{Color, Game, Image, Rect};
use caffeine_harness::{Case, Pace, Target, race_self_timed};
use caffeine_render::{RenderConfig, Renderer};
use sdl::{Idiom, Sdl};
use std::time::Duration;

const SPRITES: usize = 100_000;
const SCREEN: UVec2 = uvec2(1280, 720);
/// The side of a sprite, and that of the sheet which they are cut from.
const SIDE: f32 = 4.0;
const SHEET: u32 = 16;
/// Few, since a software driver takes long over each.
const PACE: Pace = Pace { turns: 12, warming: 1, timed: 3 };

/// This thread's own time, since a software driver's threads take the cores as soon as there is something to draw.
fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let began = cpu_time::ThreadTime::try_now()?;
    work()?;
    Ok(began.try_elapsed()?)
}

/// All numbers are whole, also between two ticks, so that both sides must fill the same pixels.
struct Mover {
    start: Vec2,
    velocity: Vec2,
    source: Rect,
    tint: Color,
}

impl Mover {
    /// It goes to and fro, and stays in view.
    fn at(&self, tick: u32) -> Vec2 {
        self.start + self.velocity * (tick % 10).abs_diff(5) as f32
    }
}

fn movers() -> Vec<Mover> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut whole = |most: i32| random.i32(-most..=most) as f32;
    let mover = |_| Mover {
        start: vec2(whole(600), whole(320)),
        velocity: vec2(whole(3), whole(3)) * 2.0,
        source: Rect { x: (whole(1) + 1.0) * SIDE, y: (whole(1) + 1.0) * SIDE, width: SIDE, height: SIDE },
        tint: Color::rgb(0.6 + whole(2) * 0.2, 0.6 + whole(2) * 0.2, 0.6 + whole(2) * 0.2),
    };
    (0..SPRITES).map(mover).collect()
}

pub(crate) fn run() -> Result<Vec<Case>> {
    let folder = crate::bare::game(&format!("[window]\nlogical_size = {SCREEN}\nbackground = '#000000'"))?;
    let movers = movers();
    let sheet = Image::from_fn(UVec2::splat(SHEET), |x, y| [x as u8 * 17, y as u8 * 17, (x * y) as u8, 255])?;
    sheet.save_png(folder.path().join("sheet.png"))?;

    let open = |repaints| Ours::new(Game::builder(folder.path()).workers(0).open()?, &movers, repaints);
    let (mut ours, mut repainted) = (open(false)?, open(true)?);
    let (mut each, mut all) =
        (Sdl::new(Idiom::EachSprite, &sheet, &movers)?, Sdl::new(Idiom::OneMesh, &sheet, &movers)?);
    let [times, rebuilt, one_by_one, at_once] = race_self_timed(
        PACE,
        SPRITES,
        [&mut || ours.frame(), &mut || repainted.frame(), &mut || each.frame(), &mut || all.frame()],
    )?;

    let stats = ours.renderer.stats();
    ensure!(stats.sprites as usize == SPRITES, "only {} sprites were drawn", stats.sprites);
    let picture = ours.game.screenshot_between(0.5)?;
    for theirs in [repainted.game.screenshot_between(0.5)?, each.picture()?, all.picture()?] {
        let pairs = picture.pixels().as_flattened().iter().zip(theirs.pixels().as_flattened());
        let worst = pairs.map(|(ours, theirs)| ours.abs_diff(*theirs)).max();
        ensure!(picture.size() == theirs.size() && worst <= Some(1), "SDL has drawn another picture");
    }
    let case = Case::new("submit", "ms", times.in_ms(SPRITES)).aiming_at(Target::Ratio(0.33));
    let cases = [case, Case::new("submit-repainted", "ms", rebuilt.in_ms(SPRITES))];
    let against = |case: Case| {
        case.against("sdl-geometry", at_once.in_ms(SPRITES)).against("sdl-textures", one_by_one.in_ms(SPRITES))
    };
    Ok(cases.map(against).into())
}

struct Ours<'a> {
    game: Game,
    renderer: Renderer,
    movers: &'a [Mover],
    /// Whether every `Sprite` is written on every tick, so that no quad can be kept.
    repaints: bool,
    tick: u32,
}

impl<'a> Ours<'a> {
    fn new(mut game: Game, movers: &'a [Mover], repaints: bool) -> Result<Self> {
        let texture = game.assets().load_now("sheet.png")?;
        game.world_mut().spawn_batch(movers.iter().map(|mover| {
            let sprite = Sprite { texture, source: mover.source, tint: mover.tint, ..Sprite::default() };
            (Position2D::from(mover.at(0)), sprite)
        }));
        Ok(Self { game, renderer: Renderer::offscreen(SCREEN, RenderConfig::default())?, movers, repaints, tick: 0 })
    }

    /// Our time has a whole tick in it, with nothing to do.
    fn frame(&mut self) -> Result<Duration> {
        let remembering = timed(|| Ok(self.game.step_for_picture()?))?;
        self.tick += 1;
        let mut places = self.movers.iter().map(|mover| mover.at(self.tick));
        let query = self.game.world_mut().query::<&mut Position2D>();
        query.for_each(|position| *position = places.next().unwrap_or_default().into());
        if self.repaints {
            self.game.world_mut().query::<&mut Sprite>().for_each(|sprite| sprite.visible = true);
        }
        let drawing = timed(|| Ok(self.game.draw(&mut self.renderer, 0.5).map(drop)?))?;
        self.renderer.finish()?;
        Ok(remembering + drawing)
    }
}
