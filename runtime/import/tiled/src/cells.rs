//! The cells of a tile layer, in every encoding.

use std::io::Read as _;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use caffeine_diagnostics::excerpt;
use caffeine_graphics::tiles::{Area, Chunk, ChunkKey, Grid, Map, Tile};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::IVec2;
use ruzstd::decoding::StreamingDecoder;

use crate::reader::Reader;
use crate::tree::{Element, Read};

/// Zstandard decodes a whole window ahead of what is asked of it. Tiled's windows are no larger than their data.
const MIN_WINDOW_BYTES: usize = 2 << 20;

/// The cells that a map, a layer or a chunk says it has from `min` on.
pub(crate) fn area(of: &Element, min: IVec2) -> Read<Area> {
    let size = IVec2::new(of.required("width")?, of.required("height")?);
    let area = Area { min, end: min.saturating_add(size) };
    of.ensure(size.min_element() >= 0 && Area::ALL.covers(area), || {
        format!("it has {}×{} cells from {min}, and all must lie within {} of 0", size.x, size.y, Area::ALL.end.x)
    })?;
    Ok(area)
}

impl Reader<'_, '_> {
    pub(crate) fn grid(&self, layer: &Element, map: &Map, is_infinite: bool) -> Read<Grid> {
        let mut grid = Grid::default();
        let Some(data) = layer.child("data") else { return Ok(grid) };
        let mut put = |part: &Element, area: Area| {
            let count = (area.end - area.min).as_i64vec2().element_product() as usize;
            self.spend(part, count * size_of::<Tile>())?;
            let tiles = Self::tiles(data, part, count)?;
            // A tile that has been deleted from its tileset is no mistake, as in Tiled, and shows nothing.
            let least = map.tilesets.first().map_or(u32::MAX, |set| set.first);
            let mut runs = tiles.chunk_by(Tile::eq).map(|run| run[0]);
            if let Some(stray) = runs.find(|&tile| tile != Tile::EMPTY && tile.id() < least) {
                let name = excerpt(layer.get("name").unwrap_or_default());
                return Err(part.mistake(format!("the layer `{name}` has tile {}, which is in no tileset", stray.id())));
            }
            if let Some(lost) = tiles.iter().find(|&&tile| tile != Tile::EMPTY && map.tileset(tile).is_none()) {
                let name = excerpt(layer.get("name").unwrap_or_default());
                self.note(format!(
                    "the layer `{name}` has tile {}, which its tileset lacks, and shows nothing there",
                    lost.id()
                ));
            }
            let added = grid.put(area, &tiles);
            self.spend(part, added.saturating_sub(count / ChunkKey::CELLS) * size_of::<Chunk>())
        };
        if is_infinite || data.child("chunk").is_some() {
            for chunk in data.all("chunk") {
                put(chunk, area(chunk, IVec2::new(chunk.required("x")?, chunk.required("y")?))?)?;
            }
        } else {
            put(data, area(layer, IVec2::ZERO)?)?;
        }
        Ok(grid)
    }

    /// Exactly `count` tiles from the text of `part`, which is encoded as `data` says.
    fn tiles(data: &Element, part: &Element, count: usize) -> Read<Vec<Tile>> {
        let tiles: Vec<_> = match data.get("encoding").unwrap_or("csv") {
            "csv" => {
                let tile = |word: &str| {
                    let bits = word.trim().parse();
                    bits.map(Tile::from_bits)
                        .map_err(|_| part.mistake(format!("\"{}\" is no tile", excerpt(word.trim()))))
                };
                part.text.trim().split_terminator(',').take(count + 1).map(tile).collect::<Read<_>>()?
            }
            "base64" => {
                let bytes = Self::unpack(data.get("compression").unwrap_or_default(), part, count * 4 + 4)?;
                bytes.as_chunks().0.iter().map(|&bits| Tile::from_bits(u32::from_le_bytes(bits))).collect()
            }
            other => return Err(data.mistake(format!("the encoding `{}` is neither csv nor base64", excerpt(other)))),
        };
        let found = || if tiles.len() > count { "more".into() } else { tiles.len().to_string() };
        part.ensure(tiles.len() == count, || format!("its size asks for {count} cells, and it has {}", found()))?;
        Ok(tiles)
    }

    /// No more than `most` bytes.
    fn unpack(compression: &str, part: &Element, most: usize) -> Read<Vec<u8>> {
        let damaged = |error: &dyn std::fmt::Display| part.mistake(format!("its cells are damaged: {error}"));
        let digits = Vec::from_iter(part.text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
        let packed = BASE64_STANDARD.decode(digits).map_err(|error| damaged(&error))?;
        let (mut bytes, packed, limit) = (Vec::new(), &packed[..], most as u64);
        let read = match compression {
            "" => packed.take(limit).read_to_end(&mut bytes),
            "zlib" => ZlibDecoder::new(packed).take(limit).read_to_end(&mut bytes),
            "gzip" => GzDecoder::new(packed).take(limit).read_to_end(&mut bytes),
            "zstd" => StreamingDecoder::new_with_max_window_size(packed, most.max(MIN_WINDOW_BYTES) as u64 * 2)
                .map_err(|error| damaged(&error))?
                .take(limit)
                .read_to_end(&mut bytes),
            other => {
                return Err(part.mistake(format!("the compression `{}` is not zlib, gzip or zstd", excerpt(other))));
            }
        };
        read.map(|_| bytes).map_err(|error| damaged(&error))
    }
}
