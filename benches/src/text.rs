//! What text and drawing cost the processor in a frame, from the world to the GPU's door.

use anyhow::{Result, ensure};
use caffeine::glam::{Vec2, uvec2, vec2};
use caffeine::types::{Position2D, Scale2D, WorldText};
use caffeine::{Color, Entity, Game};
use caffeine_graphics::{Drawing, Figure, FigureKind, PoseHistory, RenderSnapshot, Surface};
use caffeine_harness::{Case, Times};
use caffeine_render::{RenderConfig, Renderer};
use std::time::Instant;

const NUMBERS: usize = 500;
const LINES: usize = 10_000;

pub(crate) fn run() -> Result<Vec<Case>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("caffeine.toml"), "[package]\nname = 'text'\n[game]\nstart = 'main.json'")?;
    std::fs::write(folder.path().join("main.json"), r#"{ "version": 1, "entities": [] }"#)?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = || (vec2(random.f32(), random.f32()) - 0.5) * vec2(1200.0, 700.0);
    let mut stage = Stage {
        game: Game::open(folder.path())?,
        drawing: Drawing::default(),
        snapshot: RenderSnapshot::default(),
        renderer: Renderer::offscreen(uvec2(1280, 720), RenderConfig::default())?,
    };

    let line = |a: Vec2| Figure { kind: FigureKind::Line, a, b: a + 8.0, width: 0.0, colour: Color::RED };
    let surface = Surface { on_screen: false, layer: 0, follow: Entity::NONE };
    stage.drawing.add_figures(surface, (0..LINES).map(|_| line(point())));
    let lines = stage.time(|_| {})?;
    stage.drawing.clear();

    for index in 0..NUMBERS {
        let text = WorldText { text: index.to_string().as_str().into(), outline_width: 2.0, ..WorldText::default() };
        let scale = Scale2D::from(Vec2::splat(1.0 + index as f32 / NUMBERS as f32));
        stage.game.world_mut().spawn((Position2D::from(point()), scale, text));
    }
    let steady = stage.time(|_| {})?;
    let mut next = 1000..;
    let changing = stage.time(|game| {
        let mut fresh = || next.next().unwrap_or_default().to_string().as_str().into();
        game.world_mut().query::<&mut WorldText>().for_each(|text| text.text = fresh());
    })?;
    Ok(vec![
        Case::new("500-numbers", "ms", steady),
        Case::new("500-numbers-all-new", "ms", changing),
        Case::new("10000-lines", "ms", lines),
    ])
}

struct Stage {
    game: Game,
    drawing: Drawing,
    snapshot: RenderSnapshot,
    renderer: Renderer,
}

impl Stage {
    /// The GPU's own time is left out: each frame is waited for after it has been timed.
    fn time(&mut self, mut change: impl FnMut(&mut Game)) -> Result<Times> {
        let frame = |_| {
            change(&mut self.game);
            let began = Instant::now();
            self.snapshot.extract_with(
                self.game.world(),
                &PoseHistory::default(),
                1.0,
                self.game.assets(),
                &self.drawing,
            );
            self.renderer.draw(&self.snapshot)?;
            let took = began.elapsed();
            self.renderer.finish()?;
            ensure!(self.renderer.stats().draw_calls == 1, "all of it must be one draw call");
            Ok(took.as_secs_f64() * 1e3)
        };
        Ok(Times::of((0..100).map(frame).collect::<Result<_>>()?))
    }
}
