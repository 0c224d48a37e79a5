use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use swash::{FontRef, StringId};

use super::shaper::Shaper;
use super::{TextLayout, TextStyle};

pub(super) type Data = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub(super) const WEIGHT_AXIS: swash::Tag = swash::tag_from_bytes(b"wght");
const BOLD: usize = 1;
const ITALIC: usize = 2;

static BUILT_IN: LazyLock<Font> = LazyLock::new(|| {
    let files = [notosans::REGULAR_TTF, notosans::BOLD_TTF, notosans::ITALIC_TTF, notosans::BOLD_ITALIC_TTF];
    Font::new(files.map(|file| Arc::new(file) as Data)).expect("the built-in font is sound")
});

/// A font in one of its four cuts: regular, bold, italic or both.
pub struct Face {
    id: u64,
    pub(super) data: Data,
    /// Where a variable font's weight axis is set.
    pub(super) weight: u16,
    /// These two make up for a cut that the file does not have.
    pub(super) thickened: bool,
    pub(super) slanted: bool,
    /// Where the table directory starts, and swash's name for the file.
    place: (u32, swash::CacheKey),
}

impl Face {
    fn new(data: Data, cut: usize) -> Option<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let file = FontRef::from_index((*data).as_ref(), 0)?;
        let (attributes, bold) = (file.attributes(), cut & BOLD != 0);
        let has_bold = attributes.weight().0 >= 600 || file.variations().find_by_tag(WEIGHT_AXIS).is_some();
        Some(Self {
            id: NEXT_ID.fetch_add(1, Relaxed),
            weight: if bold { 700 } else { 400 },
            thickened: bold && !has_bold,
            slanted: cut & ITALIC != 0 && attributes.style() == swash::Style::Normal,
            place: (file.offset, file.key),
            data,
        })
    }

    /// A number that no other face has, a reloaded one included.
    pub fn id(&self) -> u64 {
        self.id
    }

    pub(super) fn file(&self) -> FontRef<'_> {
        FontRef { data: (*self.data).as_ref(), offset: self.place.0, key: self.place.1 }
    }
}

/// A typeface, as [`FontLoader`](super::FontLoader) makes it from a file.
pub struct Font {
    faces: [Arc<Face>; 4],
    /// Each is made when its cut is first used.
    shapers: [Mutex<Option<Shaper>>; 4],
}

impl Font {
    /// From the file of each cut.
    pub(super) fn new(files: [Data; 4]) -> Option<Self> {
        let faces = files.into_iter().enumerate().map(|(cut, data)| Face::new(data, cut).map(Arc::new));
        Some(Self { faces: faces.collect::<Option<Vec<_>>>()?.try_into().ok()?, shapers: Default::default() })
    }

    /// Noto Sans, which also has the glyphs that another font lacks.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// The name of its family, or nothing.
    pub fn family(&self) -> String {
        let names = self.faces[0].file().localized_strings();
        let family =
            names.find_by_id(StringId::Family, Some("en")).or_else(|| names.find_by_id(StringId::Family, None));
        family.map(|name| name.chars().take(100).collect()).unwrap_or_default()
    }

    /// How many glyphs it has.
    pub fn glyph_count(&self) -> u16 {
        self.faces[0].file().metrics(&[]).glyph_count
    }

    /// How heavy its file says that it is: 400 is regular and 700 bold.
    pub fn weight(&self) -> u16 {
        self.faces[0].file().attributes().weight().0
    }

    /// Whether it has a glyph of its own for a character.
    pub fn covers(&self, character: char) -> bool {
        self.faces[0].file().charmap().map(character) != 0
    }

    pub(super) fn bytes(&self) -> usize {
        self.faces[0].file().data.len()
    }

    pub(super) fn face(&self, style: &TextStyle) -> &Arc<Face> {
        &self.faces[cut(style)]
    }

    /// Lays a text out afresh. `None` if the font is so damaged that a library gives up on it.
    pub(super) fn set(&self, text: &str, style: &TextStyle, wrap: Option<f32>) -> Option<TextLayout> {
        let mut slot = self.shapers[cut(style)].lock().unwrap_or_else(PoisonError::into_inner);
        // A shaper that panics is dropped, so the next text does not depend on how far this one got.
        let (shaper, layout) = catch_unwind(AssertUnwindSafe(|| {
            let new = || Shaper::new(self.face(style), Self::built_in().face(style));
            let mut shaper = slot.take().or_else(new)?;
            let layout = shaper.set(text, style, wrap);
            Some((shaper, layout))
        }))
        .ok()??;
        *slot = Some(shaper);
        Some(layout)
    }
}

fn cut(style: &TextStyle) -> usize {
    usize::from(style.bold) * BOLD + usize::from(style.italic) * ITALIC
}
