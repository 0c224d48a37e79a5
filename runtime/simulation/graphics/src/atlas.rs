use std::cmp::Reverse;
use std::collections::BTreeMap;

use caffeine_schema::Rect;
use glam::{UVec2, Vec4};

use crate::image::{Image, ImageError, byte_length};

/// Why an image could not join an atlas.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AtlasError {
    /// The name is taken.
    #[error("the atlas already has an image named `{0}`")]
    Duplicate(String),
    /// The region is empty, or reaches outside its image.
    #[error("the region given for `{0}` is not inside its image")]
    Region(String),
    /// There is no room for it.
    #[error("`{0}` does not fit in the atlas; make the atlas larger")]
    Full(String),
}

#[derive(Clone, Debug)]
struct Entry {
    image: Image,
    /// `None` until it has been packed.
    corner: Option<UVec2>,
}

/// Packs named images into one sheet, for tools and embedders. A game needs none: the renderer packs its images.
///
/// The renderer packs what it draws by itself, and does not need this.
#[derive(Clone, Debug)]
pub struct TextureAtlas {
    size: UVec2,
    entries: BTreeMap<String, Entry>,
}

impl TextureAtlas {
    /// An empty atlas, of a size that an [`Image`] may have.
    pub fn new(width: u32, height: u32) -> Result<Self, ImageError> {
        let size = UVec2::new(width, height);
        byte_length(size)?;
        Ok(Self { size, entries: BTreeMap::new() })
    }

    /// Adds an image, which gets its place from the next [`pack`](Self::pack).
    pub fn add(&mut self, name: &str, image: Image) -> Result<(), AtlasError> {
        if self.entries.contains_key(name) {
            return Err(AtlasError::Duplicate(name.to_owned()));
        }
        if image.size().cmpgt(self.size).any() {
            return Err(AtlasError::Full(name.to_owned()));
        }
        self.entries.insert(name.to_owned(), Entry { image, corner: None });
        Ok(())
    }

    /// Adds a part of an image, in pixels from its top left.
    pub fn add_region(&mut self, name: &str, image: &Image, region: Rect) -> Result<(), AtlasError> {
        let (min, max) = (region.min().round(), region.max().round());
        let inside = min.cmpge(glam::Vec2::ZERO).all() && max.cmple(image.size().as_vec2()).all();
        let (corner, size) = (min.as_uvec2(), (max - min).as_uvec2());
        let part = inside.then(|| Image::from_fn(size, |x, y| image.pixel(corner.x + x, corner.y + y)).ok()).flatten();
        self.add(name, part.ok_or_else(|| AtlasError::Region(name.to_owned()))?)
    }

    /// Places every image afresh, whatever order they were added in. If they do not all fit, nothing moves.
    ///
    /// The tallest goes first, each to the highest free spot (a skyline). Costs O(images × width).
    pub fn pack(&mut self) -> Result<(), AtlasError> {
        let mut entries: Vec<_> = self.entries.iter_mut().collect();
        entries.sort_by_key(|(_, entry)| Reverse((entry.image.size().y, entry.image.size().x)));
        let mut skyline = vec![0; self.size.x as usize];
        let mut corners = Vec::with_capacity(entries.len());
        for (name, entry) in &entries {
            let size = entry.image.size();
            let corner = highest_spot(&skyline, size.x as usize);
            if corner.y + size.y > self.size.y {
                return Err(AtlasError::Full((*name).clone()));
            }
            skyline[corner.x as usize..][..size.x as usize].fill(corner.y + size.y);
            corners.push(corner);
        }
        for ((_, entry), corner) in entries.into_iter().zip(corners) {
            entry.corner = Some(corner);
        }
        Ok(())
    }

    /// Where a packed image lies, in pixels: a sprite's `source`.
    pub fn region(&self, name: &str) -> Option<Rect> {
        let entry = self.entries.get(name)?;
        let (corner, size) = (entry.corner?.as_vec2(), entry.image.size().as_vec2());
        Some(Rect::new(corner.x, corner.y, size.x, size.y))
    }

    /// The left, top, right and bottom of a packed image, from 0 to 1.
    pub fn uv(&self, name: &str) -> Option<Vec4> {
        let (region, size) = (self.region(name)?, self.size.as_vec2());
        Some(Vec4::from((region.min() / size, region.max() / size)))
    }

    /// How many pixels the packed images cover.
    pub fn used_area(&self) -> u32 {
        self.packed().map(|(_, image)| image.size().element_product()).sum()
    }

    /// The sheet, transparent between the packed images.
    pub fn export_image(&self) -> Image {
        let mut pixels = vec![[0; 4]; self.size.element_product() as usize];
        for (corner, image) in self.packed() {
            for (y, row) in (corner.y..).zip(image.pixels().chunks_exact(image.size().x as usize)) {
                pixels[(y * self.size.x + corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Image::new(self.size, pixels.into_flattened()).expect("`new` checked the size")
    }

    fn packed(&self) -> impl Iterator<Item = (UVec2, &Image)> {
        self.entries.values().filter_map(|entry| Some((entry.corner?, &entry.image)))
    }
}

/// The leftmost of the highest places for `width` columns, given how far down each column is filled.
fn highest_spot(skyline: &[u32], width: usize) -> UVec2 {
    let mut best = UVec2::new(0, u32::MAX);
    for (x, columns) in skyline.windows(width).enumerate() {
        // Only a step down can start a better place than the one to its left.
        if x == 0 || skyline[x - 1] > columns[0] && columns[0] < best.y {
            let y = columns.iter().copied().max().unwrap_or(0);
            if y < best.y {
                best = UVec2::new(x as u32, y);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec4};

    use super::*;

    fn marked(mark: u8, width: u32, height: u32) -> Image {
        Image::from_fn(uvec2(width, height), |x, y| [mark, x as u8, y as u8, 255]).unwrap()
    }

    #[test]
    fn packed_images_come_out_whole() {
        for seed in 0..20 {
            let mut random = fastrand::Rng::with_seed(seed);
            let images: Vec<_> = (0..40).map(|mark| marked(mark, random.u32(1..24), random.u32(1..24))).collect();
            let mut atlas = TextureAtlas::new(100, 128).unwrap();
            for (index, image) in images.iter().enumerate() {
                atlas.add(&index.to_string(), image.clone()).unwrap();
            }
            atlas.pack().unwrap();
            let sheet = atlas.export_image();
            for (index, image) in images.iter().enumerate() {
                let corner = atlas.region(&index.to_string()).unwrap().min().as_uvec2();
                assert_eq!(
                    &Image::from_fn(image.size(), |x, y| sheet.pixel(corner.x + x, corner.y + y)).unwrap(),
                    image
                );
            }
            assert_eq!(atlas.used_area() as usize, sheet.pixels().iter().filter(|pixel| pixel[3] != 0).count());
        }
    }

    #[test]
    fn it_fills_up_exactly_and_a_failed_pack_moves_nothing() {
        let mut atlas = TextureAtlas::new(16, 16).unwrap();
        for name in ["a", "b", "c", "d"] {
            atlas.add_region(name, &marked(0, 20, 20), Rect::new(3.0, 4.0, 8.0, 8.0)).unwrap();
        }
        assert_eq!(atlas.uv("d"), None);
        atlas.pack().unwrap();
        atlas.add("tall", marked(0, 1, 9)).unwrap();
        assert_eq!(atlas.pack(), Err(AtlasError::Full("c".into())));
        assert_eq!((atlas.uv("d"), atlas.used_area()), (Some(vec4(0.5, 0.5, 1.0, 1.0)), 256));
        assert_eq!(atlas.export_image().pixel(8, 8), [0, 3, 4, 255]);
    }

    #[test]
    fn bad_additions_are_refused() {
        let (mut atlas, image) = (TextureAtlas::new(8, 8).unwrap(), marked(0, 4, 4));
        atlas.add("a", image.clone()).unwrap();
        assert_eq!(atlas.add("a", image.clone()), Err(AtlasError::Duplicate("a".into())));
        assert_eq!(atlas.add("b", marked(0, 9, 1)), Err(AtlasError::Full("b".into())));
        for x in [-1.0, 3.0, f32::NAN] {
            assert_eq!(atlas.add_region("c", &image, Rect::new(x, 0.0, 2.0, 2.0)), Err(AtlasError::Region("c".into())));
        }
    }
}
