//! `inspect` and `view` of a font.

use super::Named;
use super::view::{IMAGE_WINDOW, showcase};
use caffeine_diagnostics::Problem;
use caffeine_graphics::{Font, TextStyle};
use caffeine_package::Package;
use caffeine_scene::Draft;
use serde_json::{Value, json};

/// Each with letters that a font for it must have, and a line to show.
const SCRIPTS: [(&str, &str, &str); 4] = [
    ("latin", "AZaz09", "The quick brown fox jumps over the lazy dog. 0123456789"),
    ("accents", "ÀÇÑßãçéõüŁőš", "À noite, vovô põe café à mesa. Zażółć gęślą jaźń."),
    ("greek", "ΑΩαωάϊ", "Ξεσκεπάζω την ψυχοφθόρα βδελυγμία."),
    ("cyrillic", "АЯаяЁё", "Съешь же ещё этих мягких французских булок."),
];
const MARGIN: f32 = 24.0;

fn read(file: &Named<'_>) -> Result<Font, Problem> {
    Font::decode(&file.bytes, false).map_err(|cause| Problem::new(&file.name, cause))
}

pub(super) fn facts(file: &Named<'_>) -> Result<Value, Problem> {
    let font = read(file)?;
    let covered = SCRIPTS.iter().filter(|(_, letters, _)| letters.chars().all(|letter| font.covers(letter)));
    let covers: Vec<_> = covered.map(|(name, ..)| name).collect();
    Ok(json!({ "family": font.family(), "weight": font.weight(), "glyphs": font.glyph_count(), "covers": covers }))
}

/// A specimen.
pub(super) fn scene(file: &Named<'_>) -> Result<(Package, Draft), Problem> {
    let font = read(file)?;
    let whole = file.path.canonicalize().map_err(|error| Problem::new(&file.name, error.to_string()))?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let (family, sentence) = (font.family(), SCRIPTS[0].2);

    let mut lines = vec![(&family[..family.floor_char_boundary(200)], TextStyle::sized(56.0))];
    lines.extend(SCRIPTS.map(|(_, _, line)| (line, TextStyle::sized(24.0))));
    lines.push((sentence, TextStyle { bold: true, ..TextStyle::sized(24.0) }));
    lines.push((sentence, TextStyle { italic: true, ..TextStyle::sized(24.0) }));
    lines.extend([10.0, 12.0, 14.0, 16.0, 20.0, 32.0, 48.0].map(|size| (sentence, TextStyle::sized(size))));

    let (mut y, wrap) = (IMAGE_WINDOW.y / 2.0 - MARGIN, IMAGE_WINDOW.x - 2.0 * MARGIN);
    let entities = lines.into_iter().map(|(text, style)| {
        let position = json!({ "x": -wrap / 2.0, "y": y });
        y -= font.layout(text, &style, Some(wrap)).size().y + 6.0;
        let text = json!({
            "text": text, "font": name, "size": style.size, "bold": style.bold, "italic": style.italic,
            "origin": [0, 0], "align": "left", "wrap": wrap,
        });
        json!({ "components": { "Position2D": position, "WorldText": text } })
    });
    let scene = json!({ "version": 1, "entities": entities.collect::<Vec<_>>() });
    let package = showcase(whole.parent().unwrap_or(&whole), &name)?;
    let draft = Draft::parse(&package.clone().into(), &file.name, scene.to_string().as_bytes())?;
    Ok((package, draft))
}
