//! Font files.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use caffeine_assets::{LinkingLoader, Links};
use caffeine_diagnostics::Problem;
use caffeine_package::PackagePath;

use super::font::Data;
use super::{Font, TextStyle};

const HEADER: usize = 12;
const RECORD: usize = 16;

/// What is read of a mod's font. Substitutions, positioning rules and variations are small programs, whose cost
/// nothing bounds: one of them can turn every word into 65,536 glyphs.
const PLAIN_TABLES: [&[u8; 4]; 11] =
    [b"CFF ", b"OS/2", b"cmap", b"glyf", b"head", b"hhea", b"hmtx", b"loca", b"maxp", b"name", b"post"];

/// Loads `.ttf` and `.otf` assets as [`Font`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct FontLoader;

impl LinkingLoader for FontLoader {
    type Output = Font;

    const EXTENSIONS: &'static [&'static str] = &["ttf", "otf"];
    const KIND: &'static str = "font";
    const MAX_BYTES: u64 = 64 << 20;

    fn load(&self, file: &str, bytes: &[u8], links: &mut Links<'_>) -> Result<Font, Problem> {
        Font::decode(bytes, links.is_from_mod()).map_err(|cause| Problem::new(file, cause))
    }

    fn size(font: &Font) -> u64 {
        font.bytes() as u64
    }

    fn needs(_: &Font) -> Vec<PackagePath> {
        Vec::new()
    }
}

impl Font {
    /// Reads a file, which may be anything. With `plain`, it reads only the glyphs and their widths.
    pub fn decode(bytes: &[u8], plain: bool) -> Result<Self, String> {
        let mut records = directory(bytes)?;
        if plain {
            records.retain(|record| PLAIN_TABLES.iter().any(|tag| record.starts_with(*tag)));
        }
        let has = |tag: &str| records.iter().any(|record| record.starts_with(tag.as_bytes()));
        if let Some(tag) = ["cmap", "head", "hhea", "hmtx", "maxp"].into_iter().find(|tag| !has(tag)) {
            return Err(format!("this font is damaged: it has no `{tag}` table"));
        }
        if !(has("glyf") && has("loca") || has("CFF ") || has("CFF2")) {
            return Err("this font has no outlines; fonts of bitmaps are not read".into());
        }

        // The libraries search the directory in different ways, and agree on a sorted one.
        let mut bytes = bytes.to_vec();
        bytes[4..6].copy_from_slice(&(records.len() as u16).to_be_bytes());
        bytes[HEADER..][..records.len() * RECORD].copy_from_slice(records.as_flattened());
        let data: Data = Arc::new(bytes);
        let tried = catch_unwind(AssertUnwindSafe(|| {
            let font = Self::new(std::array::from_fn(|_| Arc::clone(&data)))?;
            font.set("Trial", &TextStyle::default(), None).map(|_| font)
        }));
        tried.ok().flatten().ok_or_else(|| "this font is damaged: its metrics cannot be read".into())
    }
}

/// The records of a font's tables, by name.
fn directory(bytes: &[u8]) -> Result<Vec<[u8; RECORD]>, String> {
    match bytes.first_chunk::<4>() {
        Some(b"\0\x01\0\0" | b"OTTO" | b"true") => {}
        Some(b"wOFF" | b"wOF2") => return Err("this is a web font (WOFF); convert it to TTF or OTF".into()),
        Some(b"ttcf") => return Err("this is a collection of fonts; take one out of it, as TTF or OTF".into()),
        _ => return Err("this is not a font; the engine reads TTF and OTF".into()),
    }
    let count = bytes.get(4..6).map(|count| usize::from(u16::from_be_bytes([count[0], count[1]])));
    let records = count.and_then(|count| bytes.get(HEADER..HEADER + count * RECORD));
    let mut records = records.ok_or("this font is cut short in its list of tables")?.as_chunks::<RECORD>().0.to_vec();
    for record in &records {
        let [_, _, start, length] = bytemuck::cast::<_, [u32; 4]>(*record).map(|word| u64::from(u32::from_be(word)));
        if start + length > bytes.len() as u64 {
            return Err(format!("this font is cut short in its `{}` table", record[..4].escape_ascii()));
        }
    }
    records.sort_unstable();
    records.dedup_by(|later, earlier| later[..4] == earlier[..4]);
    Ok(records)
}
