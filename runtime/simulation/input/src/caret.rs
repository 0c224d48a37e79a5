//! Editing one line of text.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::{Key, Stroke};

/// Where typing goes, and what is selected. Both are offsets in bytes, and move by whole graphemes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    /// The end of the selection that moves.
    pub at: usize,
    /// Its other end. Nothing is selected if they are equal.
    pub anchor: usize,
}

impl Caret {
    /// With nothing selected.
    pub fn new(at: usize) -> Self {
        Self { at, anchor: at }
    }

    /// With the word, or the gap between words, around an offset selected.
    pub fn on_word(text: &str, offset: usize) -> Self {
        let word = text.split_word_bound_indices().take_while(|&(start, _)| start <= offset).last();
        word.map_or_else(Self::default, |(start, word)| Self { anchor: start, at: start + word.len() })
    }

    /// The nearest that is valid in a text, which someone else may have changed.
    pub fn within(self, text: &str) -> Self {
        let snap = |offset: usize| boundaries(text).find(|&edge| edge >= offset).unwrap_or(text.len());
        Self { at: snap(self.at), anchor: snap(self.anchor) }
    }

    /// The selected bytes.
    pub fn selection(self) -> Range<usize> {
        self.at.min(self.anchor)..self.at.max(self.anchor)
    }

    /// Does what a stroke asks, and tells whether the text has changed. It grows to at most `max_bytes`. For
    /// [`Stroke::Copy`] and [`Stroke::Cut`], the caller takes the selection first.
    pub fn apply(&mut self, stroke: Stroke, text: &mut String, max_bytes: usize) -> bool {
        *self = self.within(text);
        let selection = self.selection();
        match stroke {
            Stroke::Char(typed) => {
                let fits = text.len() - selection.len() + typed.len_utf8() <= max_bytes;
                fits && !typed.is_control() && self.replace(selection, typed.encode_utf8(&mut [0; 4]), text)
            }
            Stroke::Key { key: key @ (Key::BACKSPACE | Key::DELETE), word, .. } => {
                let doomed = match key {
                    _ if !selection.is_empty() => selection,
                    Key::BACKSPACE => before(text, self.at, word)..self.at,
                    _ => self.at..after(text, self.at, word),
                };
                self.replace(doomed, "", text)
            }
            Stroke::Key { key, shift, word } => {
                self.walk(key, shift, word, text);
                false
            }
            Stroke::SelectAll => {
                *self = Self { anchor: 0, at: text.len() };
                false
            }
            Stroke::Cut => self.replace(selection, "", text),
            Stroke::Copy => false,
        }
    }

    fn walk(&mut self, key: Key, selects: bool, by_word: bool, text: &str) {
        let selection = self.selection();
        let collapses = !selects && !selection.is_empty();
        let at = match key {
            Key::LEFT if collapses => selection.start,
            Key::RIGHT if collapses => selection.end,
            Key::LEFT => before(text, self.at, by_word),
            Key::RIGHT => after(text, self.at, by_word),
            Key::HOME => 0,
            Key::END => text.len(),
            _ => return,
        };
        *self = Self { at, anchor: if selects { self.anchor } else { at } };
    }

    fn replace(&mut self, range: Range<usize>, with: &str, text: &mut String) -> bool {
        let changes = text[range.clone()] != *with;
        text.replace_range(range.clone(), with);
        *self = Self::new(range.start + with.len()).within(text);
        changes
    }
}

fn boundaries(text: &str) -> impl Iterator<Item = usize> {
    text.grapheme_indices(true).map(|(start, _)| start).chain([text.len()])
}

fn before(text: &str, at: usize, by_word: bool) -> usize {
    let found = match by_word {
        true => text.unicode_word_indices().map(|(start, _)| start).take_while(|&start| start < at).last(),
        false => boundaries(text).take_while(|&edge| edge < at).last(),
    };
    found.unwrap_or(0)
}

fn after(text: &str, at: usize, by_word: bool) -> usize {
    let found = match by_word {
        true => text.unicode_word_indices().map(|(start, word)| start + word.len()).find(|&end| end > at),
        false => boundaries(text).find(|&edge| edge > at),
    };
    found.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(key: Key, shift: bool, word: bool) -> Stroke {
        Stroke::Key { key, shift, word }
    }

    fn edited(text: &str, strokes: &[Stroke]) -> String {
        let (mut caret, mut text) = (Caret::new(text.len()), text.to_owned());
        strokes.iter().for_each(|&stroke| _ = caret.apply(stroke, &mut text, 32));
        text
    }

    #[test]
    fn steps_are_graphemes_or_words() {
        let erase = key(Key::BACKSPACE, false, false);
        assert_eq!(edited("ae\u{301}", &[erase]), "a");
        assert_eq!(edited("a👨‍👩‍👧", &[erase]), "a");
        assert_eq!(edited("one two  ", &[key(Key::BACKSPACE, false, true)]), "one ");
        assert_eq!(edited("one two", &[key(Key::LEFT, true, true), Stroke::Char('2')]), "one 2");
        assert_eq!(edited("one two", &[key(Key::HOME, false, false), key(Key::DELETE, false, true)]), " two");
        assert_eq!(edited("ab", &[Stroke::SelectAll, key(Key::LEFT, false, false), Stroke::Char('_')]), "_ab");
        assert_eq!(edited("ab", &[Stroke::Char('\n'), Stroke::Cut, Stroke::SelectAll, Stroke::Copy]), "ab");
        assert_eq!(Caret::on_word("one two", 5).selection(), 4..7);
    }

    #[test]
    fn any_strokes_keep_the_caret_valid_and_the_text_short() {
        let mut rng = fastrand::Rng::with_seed(8);
        let keys = [Key::LEFT, Key::RIGHT, Key::HOME, Key::END, Key::BACKSPACE, Key::DELETE];
        let (mut caret, mut text) = (Caret { at: 99, anchor: 1 }, "é".to_owned());
        for _ in 0..5000 {
            let stroke = match rng.u8(..20) {
                0 => Stroke::Cut,
                1..8 => key(rng.choice(keys).unwrap(), rng.bool(), rng.bool()),
                _ => Stroke::Char(rng.choice(['a', ' ', 'ж', '\u{301}', '\u{200d}', '👩', '🇧', '\0']).unwrap()),
            };
            let before = text.clone();
            assert_eq!(caret.apply(stroke, &mut text, 24), before != text);
            assert!(text.len() <= 24 && text.get(caret.selection()).is_some());
        }
    }
}
