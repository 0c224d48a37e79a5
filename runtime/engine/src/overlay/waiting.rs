//! The picture of a game that is still opening.

use super::look::{ACCENT, BACKDROP, DIM, TEXT, WELL};
use caffeine_graphics::{BoxStyle, Font, RenderSnapshot, TextAlign, TextStyle};
use caffeine_schema::Rect;
use glam::{Vec2, vec2};

const TITLE: TextStyle = TextStyle { bold: true, align: TextAlign::Center, ..TextStyle::sized(32.0) };
const NOTE: TextStyle = TextStyle { align: TextAlign::Center, ..TextStyle::sized(15.0) };
const TRACK: Vec2 = vec2(280.0, 6.0);
const RUNNER: f32 = 70.0;

/// Nothing tells how much is left, so the bar only shows that the program is alive.
pub(crate) fn paint_waiting(snapshot: &mut RenderSnapshot, size: Vec2, title: &str, seconds: f32) {
    snapshot.background = BACKDROP;
    snapshot.blank(size);
    let (painter, middle) = (snapshot.painter(), size / 2.0);
    let [title, note] = [(title, TITLE), ("Preparing to start. This takes longest the first time.", NOTE)]
        .map(|(text, style)| Font::built_in().layout(text, &style, Some(size.x * 0.9)));
    painter.text(middle - vec2(title.size().x / 2.0, title.size().y + 24.0), &title, TEXT);
    painter.text(middle + vec2(-note.size().x / 2.0, 28.0), &note, DIM);

    let (left, along) = (middle.x - TRACK.x / 2.0, (1.0 - (seconds * 2.5).cos()) / 2.0);
    for (x, width, fill) in [(left, TRACK.x, WELL), (left + along * (TRACK.x - RUNNER), RUNNER, ACCENT)] {
        let style = BoxStyle { fill, border: fill, border_width: 0.0, radius: TRACK.y / 2.0 };
        painter.rect(Rect::new(x, middle.y, width, TRACK.y), style);
    }
}
