//! Paints the texts of a world and what its systems have drawn, in the order of their layers.

use std::ops::Range;

use caffeine_assets::Assets;
use caffeine_ecs::{Parent, Time};
use caffeine_scene::{Position2D, ownership};
use caffeine_schema::Entity;
use glam::{Affine2, Mat2, Vec2};

use crate::placement::{Moment, Placements};
use crate::{Allowance, Drawing, Layouts, Painter, Spending, Surface, View, WorldText};

/// The bytes of [`WorldText`] that one frame shows of the game, and of all mods together.
const FRAME_BYTES: [usize; 2] = [256 << 10, 8 << 10];
/// How much of the mods' may be new at once: all of it, if it is in texts of four bytes or more.
const NEW_AT_ONCE: usize = Allowance::price(FRAME_BYTES[1] / 4, FRAME_BYTES[1]);

/// Items of [`RenderSnapshot::world_paint`](crate::RenderSnapshot::world_paint) with no sprite between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PaintedLayers {
    /// How many sprites are drawn before them.
    pub sprites: usize,
    /// Whether they are drawn before the screen shader.
    pub is_shaded: bool,
    /// Which items they are.
    pub items: Range<usize>,
}

/// Compares in drawing order within a layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Text { birth: u64, entity: Entity },
    Drawn { part: usize, follow: Entity },
}

#[derive(Default)]
pub(crate) struct WorldPaint {
    pub(crate) painter: Painter,
    pub(crate) layers: Vec<PaintedLayers>,
    /// Each with whether it is on the screen, and its layer.
    sources: Vec<(bool, i32, Source)>,
    texts: Texts,
}

/// What is kept of the texts, and what may still be spent on them.
#[derive(Default)]
struct Texts {
    layouts: Layouts,
    /// What is left of `FRAME_BYTES`.
    room: [usize; 2],
    of_mods: Allowance,
    spending: Spending,
    /// That of the last frame. The allowance grows by ticks, so that more frames do not mean more shaping.
    tick: u64,
}

impl Texts {
    fn begin(&mut self, tick: u64, assets: &Assets) {
        let ticks = tick.abs_diff(std::mem::replace(&mut self.tick, tick)) as usize;
        let income = (assets.package().manifest().limits.mods.new_text_kb as usize) << 10;
        self.spending.begin(&self.of_mods, income.saturating_mul(ticks), NEW_AT_ONCE.max(income));
        self.room = FRAME_BYTES;
    }

    fn admit(&mut self, text: &WorldText, is_mods: bool) -> bool {
        let room = &mut self.room[usize::from(is_mods)];
        let Some(left) = room.checked_sub(text.text.len()) else { return false };
        *room = left;
        !is_mods || self.spending.admit(&text.text, &text.style(), text.width())
    }

    fn end(&mut self) {
        self.spending.end(&mut self.of_mods);
        self.layouts.end_round();
    }
}

/// What the painting of one frame needs.
pub(crate) struct Painting<'a> {
    pub(crate) moment: Moment<'a>,
    pub(crate) placements: &'a mut Placements,
    pub(crate) view: &'a View,
    pub(crate) assets: &'a Assets,
    pub(crate) drawing: &'a Drawing,
}

impl WorldPaint {
    /// Replaces its contents, and adds to `screen`. For a layer, `place` tells how many sprites are behind its front, and
    /// whether it is shaded.
    pub(crate) fn fill(&mut self, mut from: Painting<'_>, screen: &mut Painter, place: impl Fn(i32) -> (usize, bool)) {
        self.painter.clear();
        self.layers.clear();
        self.gather(&from);

        let (to_screen, texts) = (from.view.to_screen(), &mut self.texts);
        texts.begin(from.moment.world.resource::<Time>().tick, from.assets);
        for layer in self.sources.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let first = self.painter.items().len();
            for &(on_screen, _, source) in layer {
                match source {
                    Source::Text { entity, .. } => from.paint_text(entity, texts, &mut self.painter),
                    Source::Drawn { part, .. } if on_screen => {
                        from.drawing.paint(part, Affine2::IDENTITY, screen, &mut texts.layouts, from.assets);
                    }
                    Source::Drawn { part, follow } => {
                        let Some(origin) = from.origin(follow) else { continue };
                        let to_screen = to_screen * Affine2::from_translation(origin);
                        from.drawing.paint(part, to_screen, &mut self.painter, &mut texts.layouts, from.assets);
                    }
                }
            }
            let (items, (sprites, is_shaded)) = (first..self.painter.items().len(), place(layer[0].1));
            match self.layers.last_mut() {
                _ if items.is_empty() => {}
                Some(last) if (last.sprites, last.is_shaded) == (sprites, is_shaded) => last.items.end = items.end,
                _ => self.layers.push(PaintedLayers { sprites, is_shaded, items }),
            }
        }
        texts.end();
    }

    fn gather(&mut self, from: &Painting<'_>) {
        let world = from.moment.world;
        self.sources.clear();
        world.read::<(Entity, &WorldText, Option<&Position2D>, Option<&Parent>)>().for_each(
            |(entity, text, at, link)| {
                if text.visible && text.color.a > 0.0 && (at.is_some() || link.is_some()) {
                    self.sources.push((false, text.layer, Source::Text { birth: world.birth(entity), entity }));
                }
            },
        );
        for (part, Surface { on_screen, layer, follow }) in from.drawing.surfaces().enumerate() {
            self.sources.push((on_screen, layer, Source::Drawn { part, follow }));
        }
        self.sources.sort_unstable();
    }
}

impl Painting<'_> {
    /// `None` for an entity that is gone.
    fn origin(&mut self, follow: Entity) -> Option<Vec2> {
        if follow.is_none() {
            return Some(Vec2::ZERO);
        }
        self.moment.world.contains(follow).then(|| self.placements.of(self.moment, follow).transform.translation)
    }

    fn paint_text(&mut self, entity: Entity, texts: &mut Texts, painter: &mut Painter) {
        let world = self.moment.world;
        let Some(text) = world.get::<WorldText>(entity) else { return };
        let (placed, style, words) =
            (self.placements.of(self.moment, entity).transform, text.style(), text.text.as_str());
        let at = placed.transform_point2(text.offset);

        // No glyph is wider than two ems, so this is far enough to skip most texts without laying them out.
        let extent = (words.len() + 1) as f32 * style.size * style.line_height.max(2.0);
        let reach = placed.matrix2.abs() * (extent * (text.origin.abs() + 1.0) + text.shadow_offset.abs());
        if words.is_empty() || !(at - self.view.centre()).abs().cmple(self.view.reach() + reach).all() {
            return;
        }
        let is_mods = ownership::owner(world.types(), world.components(entity)).is_some();
        if !texts.admit(text, is_mods) {
            return;
        }

        let axes = readable(placed.matrix2);
        let down = Affine2::from_cols(axes.x_axis, -axes.y_axis, Vec2::ZERO);
        let to_screen = Affine2::from_mat2_translation(self.view.to_screen().matrix2, self.view.world_to_screen(at));
        // A scale is likely on its way to another, and each size that is fitted to the pixels has glyphs of its own.
        painter.push_placed(to_screen * down, axes != Mat2::IDENTITY);
        let layout = texts.layouts.get(words, &style, text.width(), self.assets);
        painter.text_with(-text.origin * layout.size(), &layout, text.color, text.effects());
        painter.pop();
    }
}

/// Undoes a mirroring, so that the name above a character who turns round can still be read.
fn readable(axes: Mat2) -> Mat2 {
    match axes.determinant() < 0.0 {
        false => axes,
        true if axes.y_axis.y >= 0.0 => Mat2::from_cols(-axes.x_axis, axes.y_axis),
        true => Mat2::from_cols(axes.x_axis, -axes.y_axis),
    }
}
