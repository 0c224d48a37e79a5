//! Turns the layers of a frame into render passes.
//!
//! Without a screen shader there is one pass, straight to the output. With one, all before it is drawn on a canvas,
//! which it reads while it draws on the other canvas or, if it is the last, on the output.

use std::ops::Range;

use caffeine_graphics::scenery::linear;
use caffeine_graphics::{Layer, ScreenEffect, SpriteQuad};
use caffeine_schema::Color;
use glam::{Affine2, IVec2, Mat4, UVec2, Vec4};

use crate::framing::{Area, Framing, SceneUniform};
use crate::pipelines::PipelineId;

/// What a pass draws on. The two canvases are like the output in size and format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Output,
    Canvas(usize),
}

pub(crate) struct Pass {
    pub(crate) surface: Surface,
    pub(crate) clear: Option<Color>,
    pub(crate) draws: Range<usize>,
}

pub(crate) struct Draw {
    /// Inside the surface, and not empty.
    pub(crate) area: Area,
    pub(crate) scene: SceneUniform,
    pub(crate) work: Work,
}

pub(crate) enum Work {
    /// The sprites of one of [`Plan::runs`].
    Sprites { run: usize, view: [Vec4; 2] },
    /// The items of one of [`Plan::coats`].
    Paint { coat: usize },
    /// The picture of one of [`Plan::shots`], with its top left corner there.
    Models { shot: usize, corner: IVec2 },
    /// A screen shader over a canvas. Without a pipeline, it is a copy.
    Screen { canvas: usize, pipeline: Option<PipelineId> },
}

/// Sprites of one layer that are drawn in one go.
pub(crate) struct Run {
    pub(crate) layer: usize,
    /// Drawn first.
    pub(crate) fill: Option<SpriteQuad>,
    pub(crate) ranks: Range<usize>,
}

/// Items of one of a layer's painters that are drawn in one go.
pub(crate) struct Coat {
    pub(crate) layer: usize,
    pub(crate) in_world: bool,
    pub(crate) items: Range<usize>,
    /// From the logical screen to the surface.
    pub(crate) to_pixels: Affine2,
    pub(crate) area: Area,
}

/// The models of one layer, which are drawn into a picture of their own before all passes.
pub(crate) struct Shot {
    pub(crate) layer: usize,
    /// Where that goes, before the layer's shift. It is not empty.
    pub(crate) area: Area,
    /// From the camera's clip space to the picture's.
    pub(crate) crop: Mat4,
    /// What is behind the models, in linear light.
    pub(crate) clear: Vec4,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) passes: Vec<Pass>,
    pub(crate) draws: Vec<Draw>,
    /// In the order of their layers.
    pub(crate) runs: Vec<Run>,
    /// Likewise.
    pub(crate) coats: Vec<Coat>,
    /// Likewise.
    pub(crate) shots: Vec<Shot>,
    whole: Area,
    /// Around all that the layers so far may have drawn on.
    painted: Area,
}

/// A layer that is at least partly on the screen.
#[derive(Clone, Copy)]
struct Placed<'a> {
    index: usize,
    layer: Layer<'a>,
    framing: Framing,
    offset: IVec2,
}

impl Placed<'_> {
    fn shown(&self) -> Area {
        self.framing.screen.moved(self.offset).intersection(self.framing.screen)
    }
}

impl Plan {
    /// `pipeline_of` gives the pipeline of a screen shader, if that works.
    pub(crate) fn make<'a>(
        &mut self,
        layers: impl Iterator<Item = Layer<'a>> + Clone,
        cover: Color,
        size: UVec2,
        mut pipeline_of: impl FnMut(&ScreenEffect) -> Option<PipelineId>,
    ) {
        self.passes.clear();
        self.draws.clear();
        self.runs.clear();
        self.coats.clear();
        self.shots.clear();
        (self.whole, self.painted) = (Area::whole(size), Area::default());

        let placed = layers.enumerate().map(|(index, layer)| {
            let framing = Framing::new(layer.snapshot.view(), size);
            Placed { index, layer, framing, offset: framing.offset(layer.shift) }
        });
        let shown = placed.clone().filter(|placed| !placed.shown().is_empty());
        let mut effect_of = |placed: &Placed<'a>| {
            placed.layer.snapshot.screen_effect().and_then(|effect| Some((effect, pipeline_of(effect)?)))
        };
        let last = shown.clone().filter(|placed| effect_of(placed).is_some()).last().map(|placed| placed.index);

        self.begin(if last.is_some() { Surface::Canvas(0) } else { Surface::Output }, Some(Color::BLACK));
        for placed in shown {
            let count = placed.layer.snapshot.sprite_count();
            match effect_of(&placed) {
                Some((effect, pipeline)) => {
                    self.shade(placed, effect, pipeline, Some(placed.index) == last);
                    self.world(placed, false, effect.sprites..count, Some(false));
                }
                None => self.world(placed, placed.layer.background, 0..count, None),
            }
            self.paint(placed, false, 0..placed.layer.snapshot.screen_paint().items().len());
            self.painted = self.painted.union(placed.shown());
        }

        let fill = SpriteQuad::backdrop(cover);
        if fill.tint[3] > 0 {
            let (layer, area) = placed.last().map_or((0, self.whole), |top| (top.index, top.framing.screen));
            let work = Work::Sprites { run: self.runs.len(), view: Default::default() };
            self.runs.push(Run { layer, fill: Some(fill), ranks: 0..0 });
            self.draw(Draw { area, scene: SceneUniform::default(), work });
        }
    }

    /// How many canvases it uses.
    pub(crate) fn canvases(&self) -> usize {
        let used = |pass: &Pass| if let Surface::Canvas(index) = pass.surface { index + 1 } else { 0 };
        self.passes.iter().map(used).max().unwrap_or(0)
    }

    /// Draws models, sprites and the paint among those: all of it, or that which is `shaded` or not.
    fn world(&mut self, placed: Placed<'_>, mut background: bool, mut ranks: Range<usize>, shaded: Option<bool>) {
        if shaded != Some(false) && placed.layer.snapshot.scenery().models().len() > 0 {
            self.sprites(placed, std::mem::take(&mut background), 0..0);
            self.models(placed);
        }
        let (_, painted) = placed.layer.snapshot.world_paint();
        for layers in painted.iter().filter(|layers| shaded.is_none_or(|shaded| shaded == layers.is_shaded)) {
            self.sprites(placed, std::mem::take(&mut background), ranks.start..layers.sprites);
            self.paint(placed, true, layers.items.clone());
            ranks.start = layers.sprites;
        }
        self.sprites(placed, background, ranks);
    }

    fn models(&mut self, Placed { index, layer, framing, offset }: Placed<'_>) {
        let (area, crop) = framing.crop(layer.snapshot.scenery().view().viewport());
        let shown = area.moved(offset).intersection(framing.screen);
        if shown.is_empty() {
            return;
        }
        // Where only the background is behind them, edges and glass are blended with it in linear light.
        let is_on_background = layer.background && framing.viewport.contains(area);
        let clear = if is_on_background { linear(layer.snapshot.background.with_alpha(1.0)) } else { Vec4::ZERO };
        let work = Work::Models { shot: self.shots.len(), corner: area.corner + offset };
        self.shots.push(Shot { layer: index, area, crop, clear });
        self.draw(Draw { area: shown, scene: SceneUniform::default(), work });
    }

    fn paint(&mut self, placed: Placed<'_>, in_world: bool, items: Range<usize>) {
        let Placed { index, framing, offset, .. } = placed;
        let area = if in_world { framing.viewport } else { framing.screen }.moved(offset).intersection(framing.screen);
        if !area.is_empty() && !items.is_empty() {
            let to_pixels = Affine2::from_translation(offset.as_vec2()) * framing.to_pixels;
            self.draw(Draw { area, scene: SceneUniform::default(), work: Work::Paint { coat: self.coats.len() } });
            self.coats.push(Coat { layer: index, in_world, items, to_pixels, area });
        }
    }

    fn sprites(&mut self, placed: Placed<'_>, background: bool, ranks: Range<usize>) {
        let Placed { index, layer: Layer { snapshot, .. }, framing, offset } = placed;
        let area = framing.viewport.moved(offset).intersection(framing.screen);
        let mut fill = background.then(|| SpriteQuad::backdrop(snapshot.background.with_alpha(1.0)));
        // A clear is cheaper than a quad, but fills the whole surface.
        if let Some(pass) = self.passes.last_mut().filter(|pass| pass.draws.is_empty() && area == self.whole)
            && let Some(fill) = fill.take()
        {
            let [r, g, b, _] = fill.tint.map(|byte| f32::from(byte) / 255.0);
            pass.clear = Some(Color::rgb(r, g, b));
        }
        if area.is_empty() || fill.is_none() && ranks.is_empty() {
            return;
        }
        let work = Work::Sprites { run: self.runs.len(), view: framing.uniform(area, offset) };
        self.runs.push(Run { layer: index, fill, ranks });
        self.draw(Draw { area, scene: SceneUniform::new(snapshot, framing.screen, offset), work });
    }

    /// Draws the part of a layer that its screen shader changes, and then that shader.
    fn shade(&mut self, placed: Placed<'_>, effect: &ScreenEffect, pipeline: PipelineId, is_last: bool) {
        let Some(&Pass { surface: Surface::Canvas(below), .. }) = self.passes.last() else {
            unreachable!("all before the last screen shader is on a canvas")
        };
        // A shifted layer is finished in its usual place, so that its shader can read the part that is off the screen.
        let canvas = if placed.offset == IVec2::ZERO { below } else { 1 - below };
        if canvas != below {
            self.begin(Surface::Canvas(canvas), Some(Color::BLACK));
            if !(placed.layer.background && placed.framing.viewport == placed.framing.screen) {
                self.copy(below, -placed.offset);
            }
        }
        self.world(Placed { offset: IVec2::ZERO, ..placed }, placed.layer.background, 0..effect.sprites, Some(true));

        let (surface, area) = (if is_last { Surface::Output } else { Surface::Canvas(1 - canvas) }, placed.shown());
        if surface == Surface::Canvas(below) {
            self.begin(surface, None);
        } else {
            self.begin(surface, Some(Color::BLACK));
            if !area.contains(self.painted) {
                self.copy(below, IVec2::ZERO);
            }
        }
        let mut scene = SceneUniform::new(placed.layer.snapshot, placed.framing.screen, placed.offset);
        scene.params = effect.params;
        self.draw(Draw { area, scene, work: Work::Screen { canvas, pipeline: Some(pipeline) } });
    }

    fn copy(&mut self, canvas: usize, offset: IVec2) {
        let area = self.painted.moved(offset).intersection(self.whole);
        if !area.is_empty() {
            let (scene, work) = (SceneUniform::moving(self.whole, offset), Work::Screen { canvas, pipeline: None });
            self.draw(Draw { area, scene, work });
        }
    }

    fn begin(&mut self, surface: Surface, clear: Option<Color>) {
        self.passes.push(Pass { surface, clear, draws: self.draws.len()..self.draws.len() });
    }

    fn draw(&mut self, draw: Draw) {
        self.draws.push(draw);
        self.passes.last_mut().expect("a pass was begun").draws.end += 1;
    }
}
