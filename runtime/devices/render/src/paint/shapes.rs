//! From shapes and images to quads.

use caffeine_graphics::{BoxStyle, Filter, SpriteQuad};
use caffeine_schema::{Color, Rect};
use glam::Vec2;

use super::quad::{Brush, PaintQuad, whole};
use crate::atlas::Place;

/// A rectangle in pixels, which may be turned.
#[derive(Clone, Copy)]
struct Turned {
    middle: Vec2,
    half: Vec2,
    /// Its x axis, one pixel long.
    right: Vec2,
}

impl Brush<'_> {
    pub(super) fn rect(&mut self, rect: Rect, style: BoxStyle) {
        let Some(turned) = self.turned(rect) else { return };
        let border = style.border_width.max(0.0) * self.scale();
        let border = if self.snaps && border > 0.0 { border.round().max(1.0) } else { border };
        self.styled(turned, style.radius * self.scale(), border, style);
    }

    pub(super) fn circle(&mut self, centre: Vec2, radius: f32, style: BoxStyle) {
        let (middle, radius) = (self.transform.transform_point2(centre), radius * self.scale());
        if radius > 0.0 {
            let turned = Turned { middle, half: Vec2::splat(radius), right: Vec2::X };
            self.styled(turned, radius, style.border_width.max(0.0) * self.scale(), style);
        }
    }

    pub(super) fn shadow(&mut self, rect: Rect, radius: f32, blur: f32, colour: Color) {
        let Some(turned) = self.turned(rect) else { return };
        let blur = (blur * self.scale()).max(0.5);
        let quad = rounded(turned, radius * self.scale(), blur, blur);
        self.add(PaintQuad { kind: PaintQuad::SHADOW, fill: self.colour(colour), ..quad });
    }

    pub(super) fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let [from, to] = [from, to].map(|point| self.transform.transform_point2(point));
        let width = width * self.scale();
        if width > 0.0 {
            // One that is thinner than a pixel is fainter instead, which keeps it from breaking up.
            let (radius, colour) = (width.max(1.0) / 2.0, colour.with_alpha(colour.a * width.min(1.0)));
            let (half, right) = (Vec2::new(from.distance(to) / 2.0, 0.0) + radius, (to - from).normalize_or(Vec2::X));
            self.styled(Turned { middle: from.midpoint(to), half, right }, radius, 0.0, BoxStyle::filled(colour, 0.0));
        }
    }

    pub(super) fn triangle(&mut self, corners: [Vec2; 3], colour: Color) {
        let [a, b, c] = corners.map(|corner| self.transform.transform_point2(corner));
        let (low, high, area) = (a.min(b).min(c) - 1.0, a.max(b).max(c) + 1.0, (b - a).perp_dot(c - a));
        if area.abs() > 0.0 {
            let ([b, c], half) = (if area > 0.0 { [b, c] } else { [c, b] }, (high - low) / 2.0);
            self.add(PaintQuad {
                middle: low + half,
                across: Vec2::X * half.x,
                down: Vec2::Y * half.y,
                numbers: a,
                more: [b.x, b.y, c.x, c.y],
                fill: self.colour(colour),
                kind: PaintQuad::TRIANGLE,
                ..PaintQuad::default()
            });
        }
    }

    pub(super) fn image(&mut self, rect: Rect, place: Place, source: Rect, tint: Color, filter: Filter) {
        let Some(Turned { middle, half, right }) = self.turned(rect) else { return };
        let corner = source.min() + Vec2::from(place.corner.map(f32::from));
        let flags = if filter == Filter::Nearest { 0 } else { SpriteQuad::LINEAR };
        self.add(PaintQuad {
            middle,
            across: right * half.x,
            down: self.transform.y_axis.normalize() * half.y,
            more: [corner.x, corner.y, source.width, source.height],
            fill: self.colour(tint),
            kind: PaintQuad::IMAGE,
            material: place.layer << SpriteQuad::FLAG_BITS | flags,
            ..PaintQuad::default()
        });
    }

    fn turned(&self, rect: Rect) -> Option<Turned> {
        let (middle, axes) = (self.transform.transform_point2(rect.center()), self.transform.matrix2);
        let half = rect.size() / 2.0 * Vec2::new(axes.x_axis.length(), axes.y_axis.length());
        if !half.cmpgt(Vec2::ZERO).all() {
            return None;
        }
        if !self.snaps {
            return Some(Turned { middle, half, right: axes.x_axis.normalize() });
        }
        // Each edge is rounded by itself, so that neighbours still meet.
        let [low, high] = [rect.min(), rect.max()].map(|corner| whole(self.transform.transform_point2(corner)));
        let half = (high - low).max(Vec2::ONE) / 2.0;
        (low + high).is_finite().then_some(Turned { middle: low + half, half, right: Vec2::X })
    }

    fn styled(&mut self, turned: Turned, radius: f32, border: f32, style: BoxStyle) {
        let quad = rounded(turned, radius, border.min(turned.half.min_element() + 1.0), 1.0);
        let border = if border > 0.0 { self.colour(style.border) } else { [0; 4] };
        self.add(PaintQuad { fill: self.colour(style.fill), border, ..quad });
    }
}

/// The quad of a rounded box, with a `margin` for its soft edge.
fn rounded(Turned { middle, half, right }: Turned, radius: f32, second: f32, margin: f32) -> PaintQuad {
    PaintQuad {
        middle,
        across: right * (half.x + margin),
        down: right.perp() * (half.y + margin),
        numbers: Vec2::new(radius.max(0.0).min(half.min_element()), second),
        more: [half.x, half.y, half.x + margin, half.y + margin],
        kind: PaintQuad::BOX,
        ..PaintQuad::default()
    }
}
