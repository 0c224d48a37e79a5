//! Reads sprite sheets: the JSON that Aseprite and TexturePacker export, and a short form to write by hand.
//!
//! It does not read images, or pack them. This crate is internal to Caffeine.
//!
//! ```no_run
//! # fn start(assets: &caffeine_assets::Assets) {
//! assets.register_dialect::<caffeine_sheets::Sheets>();
//! let hero = assets.load::<caffeine_animation::Sheet>("art/hero.json");
//! # }
//! ```

#![forbid(unsafe_code)]

mod exported;
mod image;
mod shapes;
#[cfg(test)]
mod tests;
mod written;

use caffeine_animation::Sheet;
use caffeine_assets::{Dialect, Outline, Place, from_json};
use caffeine_diagnostics::Problem;
use caffeine_package::PackagePath;

use crate::exported::Exported;
use crate::written::Written;

/// Loads the JSON files that are sheets as [`Sheet`]s.
pub struct Sheets;

/// A sheet as its file has it.
pub struct SheetFile(Format);

enum Format {
    Exported(Exported),
    Written(Written),
}

impl SheetFile {
    /// Reads JSON, which may be anything. `file` is the name to give a [`Problem`].
    pub fn parse(file: &str, text: &str) -> Result<Self, Problem> {
        let outline = Outline::of(text);
        if outline.kind() == Some(Sheets::KIND) {
            from_json(file, text).map(Format::Written).map(Self)
        } else if outline.has("textures") && !outline.has("frames") {
            Err(Problem::new(
                file,
                "this is a multi-atlas for Phaser; export it as \"JSON (Hash)\" or \"JSON (Array)\"",
            ))
        } else {
            from_json(file, text).map(Format::Exported).map(Self)
        }
    }

    /// The path of its image, from the sheet's place.
    pub fn find_image(&self, place: Place<'_>) -> Result<PackagePath, Problem> {
        let named = match &self.0 {
            Format::Exported(sheet) => sheet.image(),
            Format::Written(sheet) => sheet.image(),
        };
        image::find(place, named).map_err(|cause| Problem::new(place.file, cause))
    }

    /// Checks it, and makes it ready to play.
    pub fn bake(&self, file: &str, image: PackagePath) -> Result<Sheet, Problem> {
        match &self.0 {
            Format::Exported(sheet) => sheet.bake(image),
            Format::Written(sheet) => sheet.bake(image),
        }
        .map_err(|cause| Problem::new(file, cause))
    }

    /// The names of Aseprite's tags, in order. Other sheets have none.
    pub fn tags(&self) -> Vec<&str> {
        if let Format::Exported(sheet) = &self.0 { sheet.tags().collect() } else { Vec::new() }
    }
}

impl Dialect for Sheets {
    type Output = Sheet;

    const KIND: &'static str = "sheet";

    fn recognizes(outline: &Outline) -> bool {
        // `meta` comes last, so a mistake may hide it.
        let is_exported = (outline.has("frames") && (outline.has("meta") || outline.is_broken()))
            || (outline.has("textures") && outline.has("meta"));
        outline.kind().map_or(is_exported, |kind| kind == Self::KIND)
    }

    fn load(place: Place<'_>, text: &str) -> Result<Sheet, Problem> {
        let file = SheetFile::parse(place.file, text)?;
        file.bake(place.file, file.find_image(place)?)
    }

    fn size(sheet: &Sheet) -> u64 {
        sheet.bytes()
    }

    fn needs(sheet: &Sheet) -> Vec<PackagePath> {
        vec![sheet.image().clone()]
    }
}
