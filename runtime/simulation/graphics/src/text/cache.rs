//! Remembers layouts, so that text which has not changed costs a look-up.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock};

use caffeine_assets::Assets;
use caffeine_diagnostics::profiler;
use rustc_hash::FxHashMap;

use super::{Font, MAX_TEXT, TextLayout, TextStyle};

/// Of each of the two generations. It holds some 10,000 short labels.
const GENERATION_BYTES: usize = 4 << 20;
/// Falling back costs the square of the number of glyphs that a word lacks.
const MOST_MISSING: usize = 256;

/// Texts that a mod could make collide would push one another out, and be shaped again and again.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

/// Shapes a text and breaks it into lines of at most `wrap` pixels. The result depends on nothing but the arguments and
/// the font's file. What lies past [`MAX_TEXT`] is left out.
///
/// A text that this thread has laid out lately costs a hash of it and no allocation. A new one costs O(its
/// length). Whoever shows many texts again and again asks through [`Layouts`].
pub fn layout(text: &str, style: &TextStyle, wrap: Option<f32>, assets: &Assets) -> Arc<TextLayout> {
    with_font(style, assets, |font| font.layout(text, style, wrap))
}

/// Keeps the layouts of all that is shown from one round to the next, however much that is. The thread's cache alone
/// would drop the start of a long text before it came round again.
#[derive(Default)]
pub struct Layouts {
    /// Each with whether this round has used it.
    kept: FxHashMap<Key, (Entry, bool)>,
}

impl Layouts {
    /// As [`layout`].
    pub fn get(&mut self, text: &str, style: &TextStyle, wrap: Option<f32>, assets: &Assets) -> Arc<TextLayout> {
        with_font(style, assets, |font| {
            let order = Order::new(font, text, style, wrap);
            if let Some((entry, is_used)) = self.kept.get_mut(&order.key).filter(|(it, _)| *it.text == *order.text) {
                *is_used = true;
                return Arc::clone(&entry.layout);
            }
            let entry = order.fill();
            self.kept.insert(order.key, (entry.clone(), true));
            entry.layout
        })
    }

    /// Lets go of those that were not asked for since the last call.
    pub fn end_round(&mut self) {
        self.kept.retain(|_, (_, is_used)| std::mem::take(is_used));
    }
}

fn with_font<R>(style: &TextStyle, assets: &Assets, work: impl FnOnce(&Font) -> R) -> R {
    let loaded = if style.font.is_none() { None } else { assets.get::<Font>(style.font) };
    if loaded.is_none() && !style.font.is_none() {
        assets.report_wrong_kind(style.font, "a font");
    }
    work(loaded.as_ref().map_or_else(|| Font::built_in(), |font| &*font.value))
}

/// A text to lay out, with its arguments made valid.
struct Order<'a> {
    font: &'a Font,
    text: &'a str,
    style: TextStyle,
    wrap: Option<f32>,
    key: Key,
}

impl<'a> Order<'a> {
    fn new(font: &'a Font, text: &'a str, style: &TextStyle, wrap: Option<f32>) -> Self {
        let (text, style) = (&text[..text.floor_char_boundary(MAX_TEXT)], style.made_valid());
        let wrap = wrap.filter(|wrap| *wrap < f32::INFINITY).map(|wrap| wrap.max(0.0));
        let numbers = [style.size, style.line_height, wrap.unwrap_or(f32::INFINITY)].map(f32::to_bits);
        let key = Key(HASHER.hash_one((font.face(&style).id(), numbers, style.align, text)));
        Self { font, text, style, wrap, key }
    }

    /// From the thread's cache, or else afresh.
    fn fill(&self) -> Entry {
        let Self { font, text, style, wrap, key } = *self;
        CACHE.with_borrow_mut(|cache| {
            cache.get(key, text).unwrap_or_else(|| {
                let _scope = profiler::scope("shaping text");
                let own = if font.lacks_much(text) { None } else { font.set(text, &style, wrap) };
                let set = own.or_else(|| Font::built_in().set(text, &style, wrap));
                let set = set.or_else(|| Font::built_in().set("", &style, None)).expect("an empty text can be set");
                cache.add(key, Entry { text: text.into(), layout: Arc::new(set) })
            })
        })
    }
}

impl Font {
    /// [`layout`] in this font, whichever the style names.
    pub fn layout(&self, text: &str, style: &TextStyle, wrap: Option<f32>) -> Arc<TextLayout> {
        Order::new(self, text, style, wrap).fill().layout
    }

    fn lacks_much(&self, text: &str) -> bool {
        let mut long_words = text.split(' ').filter(|word| word.len() > MOST_MISSING);
        long_words.any(|word| word.chars().filter(|&character| !self.covers(character)).count() > MOST_MISSING)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key(u64);

#[derive(Clone)]
struct Entry {
    text: Arc<str>,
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
    fn get(&mut self, key: Key, text: &str) -> Option<Entry> {
        if let Some(entry) = self.young.get(&key) {
            return (*entry.text == *text).then(|| entry.clone());
        }
        let entry = self.old.remove(&key).filter(|entry| *entry.text == *text)?;
        Some(self.add(key, entry))
    }

    fn add(&mut self, key: Key, entry: Entry) -> Entry {
        if self.young_bytes > GENERATION_BYTES {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        self.young_bytes += entry.text.len() + entry.layout.bytes();
        self.young.insert(key, entry.clone());
        entry
    }
}
