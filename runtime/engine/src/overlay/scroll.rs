//! A list of rows of one height, of which some show.

use super::Deeds;
use super::look::{DIM, Look, ROW};
use caffeine_graphics::BoxStyle;
use caffeine_input::Key;
use caffeine_schema::Rect;
use glam::Vec2;

const BAR: f32 = 8.0;
const ROWS_A_NOTCH: f32 = 3.0;

#[derive(Default)]
pub(super) struct Scroll {
    /// A touchpad scrolls by less than a row at a time.
    first: f32,
    is_dragged: bool,
}

/// Where a list is, and how many rows it has.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub(super) area: Rect,
    pub(super) count: usize,
}

impl Rows {
    fn fitting(self) -> usize {
        ((self.area.height / ROW) as usize).max(1)
    }

    fn hidden(self) -> usize {
        self.count.saturating_sub(self.fitting())
    }

    fn bar(self) -> Rect {
        Rect { x: self.area.max().x - BAR, width: if self.hidden() > 0 { BAR } else { 0.0 }, ..self.area }
    }

    /// Where a key takes a cursor, if it is one that does.
    pub(super) fn walk(self, from: Option<usize>, key: Key) -> Option<usize> {
        let page = self.fitting() as isize;
        let step = match key {
            Key::UP => -1,
            Key::DOWN => 1,
            Key::PAGE_UP => -page,
            Key::PAGE_DOWN => page,
            _ => return None,
        };
        Some(from.map_or(0, |from| from.saturating_add_signed(step)).min(self.count.checked_sub(1)?))
    }
}

impl Scroll {
    /// Follows the wheel and the bar.
    pub(super) fn act(&mut self, rows: Rows, deeds: &Deeds) {
        self.is_dragged = deeds.click.map_or(self.is_dragged, |at| rows.bar().contains(at));
        match deeds.pointer {
            Some(Vec2 { y, .. }) if self.is_dragged => {
                self.first = (y - rows.area.y) / rows.area.height * rows.count as f32 - rows.fitting() as f32 / 2.0;
            }
            Some(pointer) if rows.area.contains(pointer) => self.first -= deeds.wheel * ROWS_A_NOTCH,
            _ => {}
        }
        self.first = self.first.max(0.0).min(rows.hidden() as f32);
        self.is_dragged &= deeds.is_down;
    }

    pub(super) fn reveal(&mut self, rows: Rows, index: usize) {
        self.first = self.first.min(index as f32).max((index + 1).saturating_sub(rows.fitting()) as f32);
    }

    /// The rows that show, each with its place.
    pub(super) fn shown(&self, rows: Rows) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let (first, width) = ((self.first as usize).min(rows.hidden()), rows.area.width - rows.bar().width);
        let place = move |index: usize| Rect::new(rows.area.x, rows.area.y + (index - first) as f32 * ROW, width, ROW);
        (first..rows.count).take(rows.fitting()).map(move |index| (index, place(index)))
    }

    pub(super) fn row_at(&self, rows: Rows, point: Vec2) -> Option<(usize, Rect)> {
        self.shown(rows).find(|(_, place)| place.contains(point))
    }

    pub(super) fn paint_bar(&self, rows: Rows, look: &mut Look<'_>) {
        if rows.hidden() > 0 {
            let (bar, share) = (rows.bar(), (self.first / rows.hidden() as f32).min(1.0));
            let height = (bar.height * rows.fitting() as f32 / rows.count as f32).max(ROW);
            let thumb = Rect::new(bar.x + BAR / 2.0, bar.y + (bar.height - height) * share, BAR / 2.0, height);
            look.painter.rect(thumb, BoxStyle::filled(DIM.with_alpha(0.6), 2.0));
        }
    }
}
