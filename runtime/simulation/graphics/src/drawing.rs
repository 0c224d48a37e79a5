//! What a system has asked to draw: lines, boxes, circles, arrows and text that belong to no entity.

use std::ops::Range;

use caffeine_assets::Assets;
use caffeine_schema::{Color, Entity, Rect};
use glam::{Affine2, Vec2};

use crate::{BoxStyle, Layouts, Painter, TextEffects, TextStyle};

/// Where figures are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    /// The screen, in logical pixels with y down and above all of the world; or else the world.
    pub on_screen: bool,
    /// In the world, they are in front of the sprites of this layer.
    pub layer: i32,
    /// In the world, they count from the place where this entity is shown, unless it is none.
    pub follow: Entity,
}

/// What a [`Figure`]'s points mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureKind {
    /// From `a` to `b`.
    Line,
    /// The same, with a head at `b`.
    Arrow,
    /// The edge of the box with these opposite corners.
    Rect,
    /// That box.
    FilledRect,
    /// The edge of the circle around `a` whose radius is `b.x`.
    Circle,
    /// That circle.
    FilledCircle,
}

/// A shape. Its numbers may be anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// What it is.
    pub kind: FigureKind,
    /// Its first point.
    pub a: Vec2,
    /// Its second.
    pub b: Vec2,
    /// Of its lines. Unless it is above 0, they are one pixel of the screen at any zoom.
    pub width: f32,
    /// Its colour.
    pub colour: Color,
}

/// How a text is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Writing {
    /// Where its origin is.
    pub at: Vec2,
    /// A point of its box, from (0, 0) at the top left to (1, 1).
    pub origin: Vec2,
    /// Its font.
    pub style: TextStyle,
    /// The width of its lines.
    pub wrap: Option<f32>,
    /// Its colour.
    pub colour: Color,
    /// The colour of a thin outline.
    pub outline: Color,
}

#[derive(Clone)]
enum Part {
    Figures(Range<usize>),
    Text(Writing, Range<usize>),
}

/// Figures and texts in the order in which they were added. It keeps its buffers when it is cleared.
#[derive(Default)]
pub struct Drawing {
    parts: Vec<(Surface, Part)>,
    figures: Vec<Figure>,
    texts: String,
}

impl Drawing {
    /// Empties it.
    pub fn clear(&mut self) {
        self.parts.clear();
        self.figures.clear();
        self.texts.clear();
    }

    /// Adds figures.
    pub fn add_figures(&mut self, surface: Surface, figures: impl IntoIterator<Item = Figure>) {
        let start = self.figures.len();
        self.figures.extend(figures);
        match self.parts.last_mut() {
            _ if self.figures.len() == start => {}
            Some((last, Part::Figures(range))) if *last == surface => range.end = self.figures.len(),
            _ => self.parts.push((surface, Part::Figures(start..self.figures.len()))),
        }
    }

    /// Adds a text.
    pub fn add_text(&mut self, surface: Surface, text: &str, writing: Writing) {
        self.parts.push((surface, Part::Text(writing, self.texts.len()..self.texts.len() + text.len())));
        self.texts.push_str(text);
    }

    /// Adds all of another.
    pub fn append(&mut self, other: &Self) {
        for (surface, part) in &other.parts {
            match part.clone() {
                Part::Figures(range) => self.add_figures(*surface, other.figures[range].iter().copied()),
                Part::Text(writing, range) => self.add_text(*surface, &other.texts[range], writing),
            }
        }
    }

    /// The surface of each part.
    pub(crate) fn surfaces(&self) -> impl Iterator<Item = Surface> {
        self.parts.iter().map(|&(surface, _)| surface)
    }

    /// Paints a part, whose surface `to_screen` takes to the screen.
    pub(crate) fn paint(
        &self,
        part: usize,
        to_screen: Affine2,
        painter: &mut Painter,
        layouts: &mut Layouts,
        assets: &Assets,
    ) {
        let (surface, part) = &self.parts[part];
        match part.clone() {
            Part::Figures(range) => {
                let hairline = to_screen.matrix2.determinant().abs().sqrt().recip();
                painter.push_placed(to_screen, !surface.on_screen);
                self.figures[range].iter().for_each(|figure| figure.paint(hairline, painter));
            }
            Part::Text(Writing { at, origin, style, wrap, colour, outline }, range) => {
                let upright = Vec2::new(1.0, if surface.on_screen { 1.0 } else { -1.0 });
                painter.push_transform(to_screen * Affine2::from_scale_angle_translation(upright, 0.0, at));
                let layout = layouts.get(&self.texts[range], &style, wrap, assets);
                let effects = TextEffects { outline, outline_width: layout.em() / 12.0, ..TextEffects::default() };
                painter.text_with(-origin * layout.size(), &layout, colour, effects);
            }
        }
        painter.pop();
    }
}

impl Figure {
    fn paint(&self, hairline: f32, painter: &mut Painter) {
        let Self { kind, a, b, width, colour } = *self;
        let width = if width > 0.0 { width } else { hairline };
        let (edge, filled) = (BoxStyle::outlined(colour, width, 0.0), BoxStyle::filled(colour, 0.0));
        // An edge lies half inside and half outside, as a line does.
        let between = |grown: f32| {
            let (corner, size) = ((a + b - (b - a).abs() - grown) / 2.0, (b - a).abs() + grown);
            Rect::new(corner.x, corner.y, size.x, size.y)
        };
        match kind {
            FigureKind::Line => painter.line(a, b, width, colour),
            FigureKind::Rect => painter.rect(between(width), edge),
            FigureKind::FilledRect => painter.rect(between(0.0), filled),
            FigureKind::Circle => painter.circle(a, b.x + width / 2.0, edge),
            FigureKind::FilledCircle => painter.circle(a, b.x, filled),
            FigureKind::Arrow => {
                let head = (b - a).clamp_length_max(width * 3.0 + hairline.min(width) * 6.0);
                let (neck, side) = (b - head, head.perp() * 0.45);
                painter.line(a, neck, width, colour);
                painter.triangle([b, neck + side, neck - side], colour);
            }
        }
    }
}
