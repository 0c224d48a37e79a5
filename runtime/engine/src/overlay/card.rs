//! An error as a card: a title, a text that may be a compiler's, and a hint.

use super::look::{BACKDROP, BAD, DIM, TEXT, WARNING, cut_top, inset};
use caffeine_diagnostics::printable;
use caffeine_graphics::{BoxStyle, Font, Painter, RenderSnapshot, TextLayout, TextStyle};
use caffeine_schema::{Color, Rect};
use glam::{Vec2, vec2};
use std::sync::Arc;

const BODY: TextStyle = TextStyle { line_height: 1.4, ..TextStyle::sized(13.5) };
const LINE: f32 = BODY.size * BODY.line_height;
const TITLE: TextStyle = TextStyle { bold: true, ..TextStyle::sized(16.0) };
const HEAD: f32 = 24.0;
const MARGIN: f32 = 14.0;
const GUTTER: f32 = 44.0;
const MAX_WIDTH: f32 = 960.0;
const MAX_LINES: usize = 300;
const MAX_LINE_BYTES: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Message<'a> {
    pub(super) title: &'a str,
    pub(super) text: &'a str,
    pub(super) hint: &'a str,
}

/// A piece of the text. `at.y` counts lines.
enum Piece {
    Words(Vec2, Arc<TextLayout>, Color),
    Underline(Vec2, f32),
}

/// Makes a snapshot a screen of `size` with nothing but an error on it.
pub(crate) fn paint_message(
    snapshot: &mut RenderSnapshot,
    size: Vec2,
    [title, text, hint]: [&str; 3],
    first_line: &mut f32,
) {
    snapshot.background = BACKDROP;
    snapshot.blank(size);
    paint_card(Message { title, text, hint }, size, 0.4, first_line, snapshot.painter());
}

/// Paints a card `down` of the way to the bottom of a screen, and returns its place. Its text is scrolled to
/// `first_line`, which it keeps in range.
pub(super) fn paint_card(
    message: Message<'_>,
    screen: Vec2,
    down: f32,
    first_line: &mut f32,
    painter: &mut Painter,
) -> Rect {
    let width = (screen.x - 2.0 * MARGIN).min(MAX_WIDTH);
    let (pieces, lines) = arrange(&printable(message.text), width - 2.0 * MARGIN);
    let frame = HEAD + 2.0 * MARGIN;
    let shown = lines.min(((screen.y * 0.8 - frame) / LINE).floor().max(1.0));
    *first_line = first_line.min(lines - shown).max(0.0);

    let size = vec2(width, frame + shown * LINE);
    let corner = (screen - size - 2.0 * MARGIN) * vec2(0.5, down) + MARGIN;
    let card = Rect::new(corner.x, corner.y, size.x, size.y);
    painter.shadow(card, 10.0, 12.0, Color::BLACK.with_alpha(0.5));
    painter.rect(card, BoxStyle { fill: Color::hex(0x1f1418), border: BAD, border_width: 1.0, radius: 10.0 });

    let mut body = inset(card, MARGIN, MARGIN - 2.0);
    let head = cut_top(&mut body, HEAD);
    let hint = set(
        &if shown < lines { format!("Scroll for more. {}", message.hint) } else { message.hint.into() },
        &BODY,
        None,
    );
    painter.text(vec2(head.max().x - hint.size().x, head.y + 1.0), &hint, DIM);
    painter.push_clip(Rect { width: head.width - hint.size().x - MARGIN, ..head });
    painter.text(head.min(), &set(message.title, &TITLE, None), BAD);
    painter.pop();

    let place = |at: Vec2| body.min() + vec2(at.x, (at.y - first_line.round()) * LINE);
    painter.push_clip(body);
    for piece in pieces {
        match piece {
            Piece::Words(at, layout, colour) => painter.text(place(at), &layout, colour),
            Piece::Underline(at, length) => painter.line(place(at), place(at) + Vec2::X * length, 1.5, WARNING),
        }
    }
    painter.pop();
    card
}

fn set(text: &str, style: &TextStyle, wrap: Option<f32>) -> Arc<TextLayout> {
    Font::built_in().layout(text, style, wrap)
}

/// Returns the pieces, and how many lines they take.
fn arrange(text: &str, width: f32) -> (Vec<Piece>, f32) {
    let (mut pieces, mut y, mut code) = (Vec::new(), 0.0, "");
    for line in text.lines().take(MAX_LINES) {
        let line = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
        match line.split_once(" |").filter(|(gutter, _)| gutter.chars().all(|it| it == ' ' || it.is_ascii_digit())) {
            Some((gutter, marks)) if gutter.trim().is_empty() => {
                annotate(marks, code, y, &mut pieces);
                y += if marks.is_empty() { 0.0 } else { 1.0 };
            }
            Some((number, source)) => {
                pieces.push(Piece::Words(vec2(0.0, y), set(number.trim(), &BODY, None), DIM));
                pieces.push(Piece::Words(vec2(GUTTER, y), set(source, &BODY, None), TEXT));
                (code, y) = (source, y + 1.0);
            }
            None => {
                let is_error = line.starts_with("error");
                let layout = set(line, &TextStyle { bold: is_error, ..BODY }, Some(width));
                let colour = if line.trim_start().starts_with("--> ") { DIM } else { TEXT };
                pieces.push(Piece::Words(vec2(0.0, y), Arc::clone(&layout), colour));
                y += layout.line_count() as f32;
            }
        }
    }
    (pieces, y)
}

/// A compiler lines its marks up with the `code` above by columns, and our font has none. So each is put below the
/// letter that it means.
fn annotate(marks: &str, code: &str, y: f32, pieces: &mut Vec<Piece>) {
    let above = set(code, &BODY, None);
    let x = |column: usize| GUTTER + above.caret(code.char_indices().nth(column).map_or(code.len(), |(at, _)| at)).x;
    let (mut column, mut right) = (0, GUTTER);
    for word in marks.split(' ') {
        if !word.chars().all(|mark| "^-_|+~".contains(mark)) {
            let label = set(&marks[column..], &BODY, None);
            return pieces.push(Piece::Words(vec2(x(column).max(right), y), label, WARNING));
        }
        if word.contains(['^', '-', '+', '~']) {
            let (from, to) = (x(column), x(column + word.len()).max(x(column) + 6.0));
            pieces.push(Piece::Underline(vec2(from, y + 0.05), to - from));
            right = to + 4.0;
        }
        column += word.len() + 1;
    }
}
