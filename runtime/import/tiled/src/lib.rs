//! Reads the orthogonal maps of the Tiled editor, in XML and in JSON, with their tilesets and templates.
//!
//! Both syntaxes become one tree, which one reader turns into a [`Map`]. The `tiled` crate does not serve: it reads no
//! JSON, and inflates a layer without a limit. This crate is internal to Caffeine.
//!
//! ```no_run
//! # fn load(assets: &caffeine_assets::Assets) -> Result<(), Box<dyn std::error::Error>> {
//! assets.register_linking(caffeine_tiled::MapLoader);
//! let map = assets.load::<caffeine_graphics::tiles::Map>("levels/1.tmx")?.wait()?;
//! println!("{} layers", map.layers.len());
//! # Ok(()) }
//! ```

#![forbid(unsafe_code)]

mod cells;
mod layers;
mod objects;
mod properties;
mod reader;
#[cfg(test)]
mod tests;
mod tilesets;
mod tree;

use caffeine_assets::{LinkingLoader, Links};
use caffeine_diagnostics::Problem;
use caffeine_graphics::tiles::Map;
use caffeine_package::PackagePath;

use reader::{Reader, Shared};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// Loads `.tmx` and `.tmj` assets as [`Map`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapLoader;

impl LinkingLoader for MapLoader {
    type Output = Map;

    const EXTENSIONS: &'static [&'static str] = &["tmx", "tmj"];
    const KIND: &'static str = "map";
    const MAX_BYTES: u64 = MAX_FILE_BYTES;

    fn load(&self, file: &str, bytes: &[u8], links: &mut Links<'_>) -> Result<Map, Problem> {
        let shared = Shared::default();
        let map = Reader::read(file, bytes, "map", links, &shared, |reader, root| reader.map(root))?;
        Ok(shared.finish(Map { file: file.into(), authors: links.authors().to_vec(), ..map }))
    }

    fn size(map: &Map) -> u64 {
        map.bytes
    }

    fn needs(map: &Map) -> Vec<PackagePath> {
        map.images.clone()
    }
}
