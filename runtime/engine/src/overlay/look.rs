//! The colours and the few controls of the overlay.

use caffeine_assets::Assets;
use caffeine_graphics::{BoxStyle, Painter, TextLayout, TextStyle, layout};
use caffeine_input::Caret;
use caffeine_schema::{Color, Rect};
use glam::Vec2;
use std::sync::Arc;

pub(super) const ROW: f32 = 20.0;
pub(super) const PADDING: f32 = 8.0;

pub(super) const BACKDROP: Color = Color::hex(0x0d0f14);
pub(super) const TEXT: Color = Color::hex(0xe9ecef);
pub(super) const DIM: Color = Color::hex(0x98a2b3);
pub(super) const ACCENT: Color = Color::hex(0x4dabf7);
pub(super) const GOOD: Color = Color::hex(0x69db7c);
pub(super) const WARNING: Color = Color::hex(0xffd43b);
pub(super) const BAD: Color = Color::hex(0xff6b6b);
pub(super) const WELL: Color = Color::WHITE.with_alpha(0.07);
const PANEL: Color = Color::hex(0x14171f).with_alpha(0.95);

pub(super) const PLAIN: TextStyle = TextStyle::sized(12.5);
pub(super) const BOLD: TextStyle = TextStyle { bold: true, ..PLAIN };

/// A painter that knows where the pointer is.
pub(super) struct Look<'a> {
    pub(super) painter: &'a mut Painter,
    pub(super) assets: &'a Assets,
    pub(super) pointer: Option<Vec2>,
}

impl Look<'_> {
    pub(super) fn panel(&mut self, rect: Rect) {
        self.painter.shadow(Rect { y: rect.y + 2.0, ..rect }, 8.0, 8.0, Color::BLACK.with_alpha(0.4));
        let border = Color::WHITE.with_alpha(0.12);
        self.painter.rect(rect, BoxStyle { fill: PANEL, border, border_width: 1.0, radius: 8.0 });
    }

    pub(super) fn set(&self, text: &str, style: &TextStyle) -> Arc<TextLayout> {
        layout(text, style, None, self.assets)
    }

    /// The first line of a text, clipped, `share` of the way across what it leaves free. Returns its width.
    pub(super) fn label(&mut self, rect: Rect, text: &str, style: &TextStyle, colour: Color, share: f32) -> f32 {
        let line = text.lines().next().unwrap_or_default();
        let layout = self.set(&line[..line.floor_char_boundary(200)], style);
        let free = rect.size() - layout.size();
        self.painter.push_clip(rect);
        self.painter.text(rect.min() + Vec2::new(free.x.max(0.0) * share, free.y / 2.0), &layout, colour);
        self.painter.pop();
        layout.size().x
    }

    /// The ground of something that can be clicked.
    pub(super) fn ground(&mut self, rect: Rect, rest: Color, is_on: bool) {
        let is_hovered = self.pointer.is_some_and(|pointer| rect.contains(pointer));
        let fill = match (is_on, is_hovered) {
            (true, _) => ACCENT.with_alpha(0.35),
            (false, true) => Color::WHITE.with_alpha(rest.a + 0.07),
            (false, false) => rest,
        };
        self.painter.rect(rect, BoxStyle::filled(fill, 4.0));
    }

    pub(super) fn button(&mut self, rect: Rect, text: &str, key: &str, is_on: bool) {
        self.ground(rect, WELL, is_on);
        let hint = if key.is_empty() { 0.0 } else { self.set(key, &PLAIN).size().x + 5.0 };
        let width = self.label(Rect { width: rect.width - hint, ..rect }, text, &PLAIN, TEXT, 0.5);
        let x = rect.center().x + (width - hint) / 2.0;
        self.label(Rect { x, width: hint.min(rect.max().x - x), ..rect }, key, &PLAIN, DIM, 1.0);
    }

    /// A line that is being typed, scrolled so that its caret shows.
    pub(super) fn field(&mut self, rect: Rect, text: &str, caret: Caret) {
        self.painter.rect(rect, BoxStyle { fill: Color::BLACK, border: ACCENT, border_width: 1.0, radius: 4.0 });
        let (layout, inner) = (self.set(text, &PLAIN), inset(rect, 5.0, 0.0));
        let mark = layout.caret(caret.at);
        let at = Vec2::new(inner.x + (inner.width - mark.x - 1.0).min(0.0), rect.center().y - mark.center().y);
        let moved = |part: Rect| Rect { x: part.x + at.x, y: part.y + at.y, ..part };
        self.painter.push_clip(inner);
        layout.selection(caret.selection()).for_each(|part| self.painter.fill(moved(part), ACCENT.with_alpha(0.45)));
        self.painter.text(at, &layout, TEXT);
        self.painter.fill(Rect { width: 1.0, ..moved(mark) }, TEXT);
        self.painter.pop();
    }

    /// The arrow of a group that is open or folded.
    pub(super) fn fold(&mut self, middle: Vec2, is_open: bool) {
        let way = if is_open { Vec2::Y } else { Vec2::X } * 3.0;
        let side = way.perp() * 1.3;
        self.painter.triangle([middle + way, middle - way + side, middle - way - side], DIM);
    }
}

pub(super) fn inset(rect: Rect, x: f32, y: f32) -> Rect {
    Rect::new(rect.x + x, rect.y + y, rect.width - 2.0 * x, rect.height - 2.0 * y)
}

/// Takes a strip and a small gap off the top.
pub(super) fn cut_top(rect: &mut Rect, height: f32) -> Rect {
    let strip = Rect { height, ..*rect };
    (rect.y, rect.height) = (rect.y + height + 4.0, rect.height - height - 4.0);
    strip
}

/// One of `count` equal parts side by side.
pub(super) fn column(rect: Rect, index: usize, count: usize) -> Rect {
    const GAP: f32 = 3.0;
    let step = (rect.width + GAP) / count as f32;
    Rect { x: rect.x + step * index as f32, width: step - GAP, ..rect }
}
