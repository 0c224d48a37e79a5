//! Shows and edits the fields of an entity's components, or of the resources.

mod paint;

use super::Deeds;
use super::fields::{self, Content, Place, Row, Subject};
use super::look::{ROW, column, inset};
use super::scroll::{Rows, Scroll};
use super::value::{self, Names};
use caffeine_assets::Assets;
use caffeine_ecs::{TypeId, World};
use caffeine_input::{Caret, Key, Stroke};
use caffeine_schema::{Kind, Rect};
use glam::Vec2;
use std::collections::BTreeSet;

/// In pixels. A press that moves less is a click.
const DRAG_THRESHOLD: f32 = 3.0;
const MAX_TYPED: usize = 4096;

#[derive(Default)]
pub(super) struct Inspector {
    subject: Option<Subject>,
    toggled: BTreeSet<Place>,
    scroll: Scroll,
    /// A row, and a value in it.
    cursor: Option<(Place, usize)>,
    mode: Mode,
    /// Why the last edit was refused.
    refusal: Option<String>,
}

#[derive(Default)]
enum Mode {
    #[default]
    Idle,
    Typing(String, Caret),
    /// The button went down on a number, at this x and with that value.
    Pressed {
        x: f32,
        value: f64,
        has_moved: bool,
    },
}

/// What an inspector acts on.
pub(super) struct Target<'a> {
    pub(super) world: &'a mut World,
    pub(super) assets: &'a Assets,
    pub(super) area: Rect,
    /// What has been written.
    pub(super) edited: Vec<(Subject, TypeId)>,
}

impl Inspector {
    /// Tells whether it is the same as before.
    pub(super) fn look_at(&mut self, subject: Option<Subject>) -> bool {
        let is_same = std::mem::replace(&mut self.subject, subject) == subject;
        if !is_same {
            self.leave();
        }
        is_same
    }

    fn leave(&mut self) {
        (self.cursor, self.mode, self.refusal) = (None, Mode::Idle, None);
    }

    /// Whether the keys are its own.
    pub(super) fn has_focus(&self) -> bool {
        self.cursor.is_some()
    }

    pub(super) fn point(&mut self, deeds: &Deeds, target: &mut Target<'_>) {
        let rows = self.rows(target.world);
        let list = list(target.area, &rows);
        self.scroll.act(list, deeds);
        if let Some(click) = deeds.click {
            self.leave();
            if let Some((index, place)) = self.scroll.row_at(list, click) {
                self.press(&rows[index], place, click, target);
            }
        }
        let Some((_, row, cell)) = self.at_cursor(&rows) else { return self.leave() };
        let Mode::Pressed { x, value, has_moved } = &mut self.mode else { return };
        let distance = deeds.pointer.map_or(0.0, |pointer| pointer.x - *x);
        *has_moved |= distance.abs() >= DRAG_THRESHOLD;
        if *has_moved {
            let dragged = dragged(row, *value, distance);
            self.write(row, cell, target, |kind, bytes, _| {
                value::set_number(kind, dragged, bytes);
                Ok(())
            });
            if !deeds.is_down {
                self.mode = Mode::Idle;
            }
        } else if !deeds.is_down {
            self.activate(row, cell, target);
        }
    }

    pub(super) fn strike(&mut self, stroke: Stroke, target: &mut Target<'_>) {
        let rows = self.rows(target.world);
        let (list, at) = (list(target.area, &rows), self.at_cursor(&rows));
        let key = if let Stroke::Key { key, .. } = stroke { Some(key) } else { None };
        match (&mut self.mode, at, key) {
            (Mode::Typing(typed, _), Some((_, row, cell)), Some(Key::ENTER | Key::KEYPAD_ENTER)) => {
                let typed = typed.clone();
                self.write(row, cell, target, |kind, bytes, names| value::parse(kind, &typed, bytes, names));
                if self.refusal.is_none() {
                    self.mode = Mode::Idle;
                }
            }
            (Mode::Typing(..), _, Some(Key::ESCAPE)) => (self.mode, self.refusal) = (Mode::Idle, None),
            (Mode::Typing(typed, caret), ..) => _ = caret.apply(stroke, typed, MAX_TYPED),
            (_, Some(_), Some(Key::TAB | Key::ESCAPE)) => self.leave(),
            (_, Some((_, row, cell)), Some(Key::ENTER | Key::KEYPAD_ENTER)) => self.activate(row, cell, target),
            (_, Some((_, row, cell)), Some(Key::LEFT)) => self.cursor = Some((row.place, cell.saturating_sub(1))),
            (_, Some((_, row, cell)), Some(Key::RIGHT)) => {
                self.cursor = Some((row.place, (cell + 1).min(row.cell_count() - 1)));
            }
            (_, _, Some(key)) => {
                let key = if matches!(key, Key::TAB | Key::ENTER | Key::KEYPAD_ENTER) { Key::DOWN } else { key };
                if let Some(index) = list.walk(at.map(|(index, ..)| index), key) {
                    (self.cursor, self.mode, self.refusal) = (Some((rows[index].place, 0)), Mode::Idle, None);
                    self.scroll.reveal(list, index);
                }
            }
            (_, Some((_, row, cell)), None) => {
                if let (Stroke::Char(first), Some((kind, _))) = (stroke, row.cell(cell))
                    && !matches!(kind, Kind::Bool | Kind::Enum(_))
                {
                    self.mode = Mode::Typing(first.into(), Caret::new(first.len_utf8()));
                }
            }
            (_, None, None) => {}
        }
    }

    /// What is selected of the text that is being typed.
    pub(super) fn selected_text(&self) -> Option<&str> {
        if let Mode::Typing(typed, caret) = &self.mode { typed.get(caret.selection()) } else { None }
    }

    fn rows(&self, world: &World) -> Vec<Row> {
        self.subject.map(|subject| fields::rows(world, subject, &self.toggled)).unwrap_or_default()
    }

    fn at_cursor<'a>(&self, rows: &'a [Row]) -> Option<(usize, &'a Row, usize)> {
        let (place, cell) = self.cursor?;
        let index = rows.iter().position(|row| row.place == place)?;
        Some((index, &rows[index], cell))
    }

    fn press(&mut self, row: &Row, place: Rect, click: Vec2, target: &mut Target<'_>) {
        let cell = (0..row.cell_count()).find(|&cell| cell_area(row, place, cell).contains(click));
        self.cursor = Some((row.place, cell.unwrap_or(0)));
        let (Some(cell), Some(subject)) = (cell, self.subject) else { return };
        let bytes = subject.bytes(target.world, row.place.of);
        match row.cell(cell).and_then(|(kind, range)| value::number(kind, &bytes[range])) {
            Some(value) => self.mode = Mode::Pressed { x: click.x, value, has_moved: false },
            None => self.activate(row, cell, target),
        }
    }

    /// Folds a group, steps a bool or an enum on, and starts typing into anything else.
    fn activate(&mut self, row: &Row, cell: usize, target: &mut Target<'_>) {
        let Some(((kind, range), subject)) = row.cell(cell).zip(self.subject) else {
            if !self.toggled.remove(&row.place) {
                self.toggled.insert(row.place);
            }
            return;
        };
        let choices = match kind {
            Kind::Bool => 2,
            Kind::Enum(all) => all.cases.len(),
            _ => {
                let names = Names { world: target.world, assets: target.assets };
                let text = value::spell(kind, &subject.bytes(target.world, row.place.of)[range], names);
                let all = Caret { anchor: 0, at: text.len() };
                self.mode = Mode::Typing(text, all);
                return;
            }
        };
        self.write(row, cell, target, |_, bytes, _| {
            bytes[0] = ((usize::from(bytes[0]) + 1) % choices) as u8;
            Ok(())
        });
    }

    fn write(
        &mut self,
        row: &Row,
        cell: usize,
        target: &mut Target<'_>,
        change: impl FnOnce(&Kind, &mut [u8], Names<'_>) -> Result<(), String>,
    ) {
        let Some(((kind, range), subject)) = row.cell(cell).zip(self.subject) else { return };
        let assets = target.assets;
        let change = |bytes: &mut [u8], world: &World| change(kind, &mut bytes[range], Names { world, assets });
        self.refusal = subject.edit(target.world, row.place.of, change).err();
        target.edited.extend(self.refusal.is_none().then_some((subject, row.place.of)));
    }
}

/// A number after a drag of so many pixels. Small ones move in small steps.
fn dragged(row: &Row, from: f64, pixels: f32) -> f64 {
    let pixels = f64::from(pixels.round());
    match row.content {
        Content::Values { is_colour: true, .. } => (from + pixels / 100.0).clamp(0.0, 1.0),
        Content::Values { kind: Kind::F32 | Kind::F64, .. } if from.abs() < 10.0 => from + pixels / 50.0,
        Content::Values { kind: Kind::F32 | Kind::F64, .. } => from + pixels,
        _ => from + (pixels / 4.0).trunc(),
    }
}

/// The last row of the area is kept for a refusal or a hint.
fn list(area: Rect, rows: &[Row]) -> Rows {
    Rows { area: Rect { height: area.height - ROW, ..area }, count: rows.len() }
}

/// A group is one cell, as wide as its row.
fn cell_area(row: &Row, place: Rect, cell: usize) -> Rect {
    let Content::Values { count, .. } = row.content else { return inset(place, 0.0, 1.0) };
    let label = place.width * 0.4;
    column(Rect { x: place.x + label, width: place.width - label, ..inset(place, 0.0, 1.0) }, cell, count)
}
