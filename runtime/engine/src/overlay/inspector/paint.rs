//! How the inspector looks.

use super::{Inspector, Mode, cell_area, list};
use crate::overlay::fields::{Content, Row};
use crate::overlay::look::{ACCENT, BAD, BOLD, DIM, Look, PLAIN, ROW, TEXT, WELL, inset};
use crate::overlay::value::{self, Names};
use caffeine_ecs::World;
use caffeine_graphics::BoxStyle;
use caffeine_schema::{Color, Rect};
use glam::Vec2;

const INDENT: f32 = 10.0;
const SWATCH: f32 = 12.0;

impl Inspector {
    pub(in crate::overlay) fn paint(&self, area: Rect, world: &World, look: &mut Look<'_>) {
        let Some(subject) = self.subject else { return };
        let rows = self.rows(world);
        for (index, place) in self.scroll.shown(list(area, &rows)) {
            let row = &rows[index];
            let x = place.x + INDENT * row.place.depth.max(1) as f32 + 6.0;
            let label = Rect { x, width: place.max().x - x, ..place };
            match row.content {
                Content::Values { .. } => {
                    let width = cell_area(row, place, 0).x - x - 4.0;
                    self.paint_values(row, place, subject.bytes(world, row.place.of), world, look);
                    look.label(Rect { width, ..label }, &row.label, &PLAIN, DIM, 0.0);
                }
                Content::Tag | Content::Group { .. } => {
                    let is_at = self.cursor.is_some_and(|(at, _)| at == row.place);
                    look.ground(cell_area(row, place, 0), Color::TRANSPARENT, is_at);
                    if let Content::Group { is_open } = row.content {
                        look.fold(Vec2::new(x - 8.0, place.center().y), is_open);
                    }
                    let (style, colour) = if row.place.depth == 0 { (&BOLD, ACCENT) } else { (&PLAIN, DIM) };
                    look.label(label, &row.label, style, colour, 0.0);
                }
            }
        }
        self.scroll.paint_bar(list(area, &rows), look);

        let (text, colour) = match (&self.refusal, &self.mode) {
            (Some(refusal), _) => (refusal.as_str(), BAD),
            (None, Mode::Typing(..)) => ("Enter sets it, and Escape leaves it", DIM),
            (None, _) => ("Click a value to change it, or drag a number", DIM),
        };
        look.label(Rect { y: area.max().y - ROW, height: ROW, ..area }, text, &PLAIN, colour, 0.0);
    }

    fn paint_values(&self, row: &Row, place: Rect, bytes: &[u8], world: &World, look: &mut Look<'_>) {
        let cells = || (0..).map_while(|cell| row.cell(cell));
        if let (Mode::Typing(typed, caret), Some((at, _))) = (&self.mode, self.cursor)
            && at == row.place
        {
            let first = cell_area(row, place, 0);
            return look.field(Rect { width: place.max().x - first.x, ..first }, typed, *caret);
        }
        for (cell, (kind, range)) in cells().enumerate() {
            let (area, names) = (cell_area(row, place, cell), Names { world, assets: look.assets });
            let text = value::show(kind, &bytes[range], names);
            look.ground(area, WELL, self.cursor == Some((row.place, cell)));
            look.label(inset(area, 5.0, 0.0), &text, &PLAIN, TEXT, 0.0);
        }
        if let Content::Values { is_colour: true, .. } = row.content {
            let mut channels = cells().filter_map(|(kind, range)| value::number(kind, &bytes[range]));
            let [r, g, b, a] = [(); 4].map(|()| channels.next().unwrap_or(0.0) as f32);
            let swatch = Rect::new(cell_area(row, place, 0).x - SWATCH - 4.0, place.y + 4.0, SWATCH, SWATCH);
            look.painter.rect(swatch, BoxStyle { fill: Color::rgba(r, g, b, a), ..BoxStyle::outlined(DIM, 1.0, 3.0) });
        }
    }
}
