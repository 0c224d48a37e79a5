//! Remembers layouts, so that text which has not changed costs a look-up.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::sync::Arc;

use caffeine_assets::Assets;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Font, MAX_TEXT, TextAlign, TextLayout, TextStyle};

/// Of each of the two generations. It holds some 10,000 short labels.
const GENERATION_BYTES: usize = 4 << 20;
/// Falling back costs the square of the number of glyphs that a word lacks.
const MOST_MISSING: usize = 256;

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

/// Shapes a text and breaks it into lines of at most `wrap` pixels. The result depends on nothing but the arguments and
/// the font's file. What lies past [`MAX_TEXT`] is left out.
///
/// A text that this thread has laid out lately costs a hash of it and no allocation, so there is no need to keep the
/// result. A new one costs O(its length).
pub fn layout(text: &str, style: &TextStyle, wrap: Option<f32>, assets: &Assets) -> Arc<TextLayout> {
    let loaded = if style.font.is_none() { None } else { assets.get::<Font>(style.font) };
    if loaded.is_none() && !style.font.is_none() {
        assets.report_wrong_kind(style.font, "a font");
    }
    loaded.as_ref().map_or_else(|| Font::built_in(), |font| &*font.value).layout(text, style, wrap)
}

impl Font {
    /// [`layout`] in this font, whichever the style names.
    pub fn layout(&self, text: &str, style: &TextStyle, wrap: Option<f32>) -> Arc<TextLayout> {
        let (text, style) = (&text[..text.floor_char_boundary(MAX_TEXT)], style.made_valid());
        let wrap = wrap.filter(|wrap| *wrap < f32::INFINITY).map(|wrap| wrap.max(0.0));
        let key = Key {
            face: self.face(&style).id(),
            numbers: [style.size, style.line_height, wrap.unwrap_or(f32::INFINITY)].map(f32::to_bits),
            align: style.align,
            text: FxBuildHasher.hash_one(text),
        };
        CACHE.with_borrow_mut(|cache| {
            cache.get(key, text).unwrap_or_else(|| {
                let own = if self.lacks_much(text) { None } else { self.set(text, &style, wrap) };
                let set = own.or_else(|| Self::built_in().set(text, &style, wrap));
                let set = set.or_else(|| Self::built_in().set("", &style, None)).expect("an empty text can be set");
                cache.add(key, Entry { text: text.into(), layout: Arc::new(set) })
            })
        })
    }

    fn lacks_much(&self, text: &str) -> bool {
        let mut long_words = text.split(' ').filter(|word| word.len() > MOST_MISSING);
        long_words.any(|word| word.chars().filter(|&character| !self.covers(character)).count() > MOST_MISSING)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    face: u64,
    numbers: [u32; 3],
    align: TextAlign,
    text: u64,
}

struct Entry {
    text: Box<str>,
    layout: Arc<TextLayout>,
}

/// When the young generation is full it becomes the old one, and what was not used since the last time is dropped.
#[derive(Default)]
struct Cache {
    young: FxHashMap<Key, Entry>,
    old: FxHashMap<Key, Entry>,
    young_bytes: usize,
}

impl Cache {
    fn get(&mut self, key: Key, text: &str) -> Option<Arc<TextLayout>> {
        if let Some(entry) = self.young.get(&key) {
            return (*entry.text == *text).then(|| Arc::clone(&entry.layout));
        }
        let entry = self.old.remove(&key).filter(|entry| *entry.text == *text)?;
        Some(self.add(key, entry))
    }

    fn add(&mut self, key: Key, entry: Entry) -> Arc<TextLayout> {
        if self.young_bytes > GENERATION_BYTES {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        let layout = Arc::clone(&entry.layout);
        self.young_bytes += entry.text.len() + layout.bytes();
        self.young.insert(key, entry);
        layout
    }
}
