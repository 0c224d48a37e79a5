//! Text fields.

use caffeine_graphics::layout;
use caffeine_input::{Caret, Claim, InputState, Key, Stroke};
use caffeine_schema::Kind as FieldKind;
use glam::Vec2;

use super::Turn;
use crate::state::{Editing, Grip};
use crate::system::change;
use crate::types::{OnSubmit, TextField};

/// What `TextField.text` holds.
const MAX_BYTES: usize = 256;
const ENDING_KEYS: [Key; 3] = [Key::ENTER, Key::KEYPAD_ENTER, Key::ESCAPE];
const DOUBLE_CLICK_SECONDS: f32 = 0.4;

impl Editing {
    pub(crate) fn caret(&self, text: &str) -> Caret {
        Caret { at: self.at, anchor: self.anchor }.within(text)
    }
}

impl Turn<'_> {
    pub(super) fn text_of(&self, field: usize) -> &str {
        if self.node(field).content.is_hint { "" } else { self.tree.text(field) }
    }

    fn edited(&self) -> Option<(usize, Caret)> {
        let (editing, field) = (self.state.editing()?, self.focused()?);
        Some((field, editing.caret(self.text_of(field))))
    }

    fn set_caret(&mut self, Caret { at, anchor }: Caret) {
        self.state.editing_mut().into_iter().for_each(|editing| (editing.at, editing.anchor) = (at, anchor));
        *self.blink = 0.0;
    }

    /// Tells whether a field is being edited, and so has had the keys.
    pub(super) fn type_strokes(&mut self, input: &InputState, claim: &mut Claim) -> bool {
        let Some((field, mut caret)) = self.edited() else { return false };
        claim.typing(self.node(field).on_screen(self.node(field).rect()));
        let takes_letters = self.state.editing_mut().is_some_and(|editing| {
            editing.takes_letters |= !super::keys::is_lingering(input);
            editing.takes_letters
        });
        if input.strokes().is_empty() {
            return true;
        }
        let (mut text, (max_bytes, max_chars)) = (self.text_of(field).to_owned(), self.capacity(field));
        let mut last_key = None;
        for &stroke in input.strokes() {
            let selected = &text[caret.selection()];
            match stroke {
                // The key that began the editing may still be held, and repeat.
                Stroke::Key { key, .. } if ENDING_KEYS.contains(&key) && input.key(key).just_pressed => {
                    last_key = Some(key);
                    break;
                }
                Stroke::Char(_) if !takes_letters => continue,
                Stroke::Char(_) if text.chars().count() - selected.chars().count() >= max_chars => continue,
                Stroke::Copy | Stroke::Cut if !selected.is_empty() => claim.copy(selected),
                _ => {}
            }
            caret.apply(stroke, &mut text, max_bytes);
        }
        self.set_caret(caret);
        // Writing back a bound text that is longer than a field holds would cut it.
        if text != self.text_of(field) && text.len() <= MAX_BYTES {
            self.set_text(field, text);
        }
        match last_key {
            Some(Key::ESCAPE) => self.end_editing(),
            Some(_) => self.submit(field),
            None => {}
        }
        true
    }

    /// In bytes and in characters.
    fn capacity(&self, field: usize) -> (usize, usize) {
        let bytes = match self.bound(field).map(|bound| bound.field.value.kind) {
            Some(&FieldKind::Text(capacity)) => capacity.min(MAX_BYTES),
            _ => MAX_BYTES,
        };
        let chars = self.world.get::<TextField>(self.node(field).entity).map_or(0, |field| field.max_length);
        (bytes, if chars == 0 { usize::MAX } else { chars as usize })
    }

    fn set_text(&mut self, field: usize, mut text: String) {
        text.truncate(text.floor_char_boundary(MAX_BYTES));
        let needs_draft = self.bound(field).is_some_and(|bound| bound.field.value.text().is_none());
        let own =
            |world: &mut _, entity| change(world, entity, |field: &mut TextField| field.text = text.as_str().into());
        if !self.store(field, text.chars().count() as f32, own, |value, target| value.write_text(&text, target)) {
            return;
        }
        let (node, texts) = (&mut self.tree.nodes[field], &mut self.tree.texts);
        texts.push_str(&text);
        (node.content.text, node.content.is_hint) = (texts.len() - text.len()..texts.len(), false);
        node.laid.text = Some(layout(&text, &node.look.text_style, None, self.sources.assets));
        if let Some(editing) = self.state.editing_mut() {
            editing.draft = needs_draft.then_some(text);
        }
    }

    pub(super) fn submit(&mut self, field: usize) {
        let (entity, text) = (self.node(field).entity, self.text_of(field).into());
        self.tell(entity, |name, owner| OnSubmit { entity, name, owner, text });
        self.end_editing();
    }

    fn index_at(&self, field: usize, point: Vec2) -> usize {
        let (node, shift) = (self.node(field), self.state.editing().map_or(0.0, |editing| editing.shift));
        let on_line = Vec2::new(point.x - node.field_origin(shift).x, node.text_size().y / 2.0);
        node.laid.text.as_ref().map_or(0, |text| text.index_at(on_line)).min(self.text_of(field).len())
    }

    /// A second click soon after selects a word.
    pub(super) fn click_in_field(&mut self, field: usize, point: Vec2, extends: bool) -> Grip {
        if self.state.editing().is_none() {
            self.begin_editing(field);
        }
        let (at, now) = (self.index_at(field, point), self.time.tick);
        let Some(editing) = self.state.editing_mut() else { return Grip::Press };
        let since = editing.clicked.replace(now).map(|then| now.saturating_sub(then) as f32 * self.time.real_dt);
        if since.is_some_and(|seconds| seconds < DOUBLE_CLICK_SECONDS) && editing.at == at {
            self.set_caret(Caret::on_word(self.text_of(field), at));
            return Grip::Press;
        }
        let anchor = if extends { editing.anchor } else { at };
        self.set_caret(Caret { at, anchor });
        Grip::Select
    }

    pub(super) fn select_to(&mut self, field: usize, point: Vec2) {
        if let Some((_, caret)) = self.edited().filter(|&(edited, _)| edited == field) {
            self.set_caret(Caret { at: self.index_at(field, point), ..caret });
        }
    }

    /// Scrolls the text so that the caret shows, and has the system send text from now on.
    pub(super) fn follow_caret(&mut self, claim: &mut Claim) {
        let Some((field, caret)) = self.edited() else { return };
        let node = &self.tree.nodes[field];
        claim.typing(node.on_screen(node.rect()));
        let (x, width) = (node.laid.text.as_ref().map_or(0.0, |text| text.caret(caret.at).x), node.inner().width);
        if let Some(editing) = self.state.editing_mut() {
            editing.shift = editing.shift.min(node.text_size().x - width).max(x - width).min(x).max(0.0);
        }
    }
}
