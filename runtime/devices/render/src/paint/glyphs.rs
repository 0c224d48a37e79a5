//! The glyph atlas. It has one size. When it is full it is emptied, and if one frame alone overfills it, glyphs are
//! drawn smaller and magnified for a while.

use std::ops::Range;
use std::time::{Duration, Instant};

use caffeine_graphics::{Face, GlyphLook, Rasteriser};
use etagere::{BucketedAtlasAllocator, size2};
use glam::{UVec2, Vec2, uvec2};
use rustc_hash::FxHashMap;

use crate::RenderError;
use crate::rhi::{CommandBuffer, Device, Region, Texture};
use crate::uploads::Pace;

/// Sizes and shifts are counted in this many parts of a pixel.
pub(super) const STEPS: f32 = 4.0;

const SIDE: u32 = 2048;
/// In pixels to the em. A glyph of three ems and more is wider than the atlas then, and is left out.
const LARGEST: f32 = 512.0;
const MOST_HALVINGS: u32 = 5;
const FRAMES_OF_THRIFT: u32 = 300;
/// Blank glyphs take no room in the texture, so this bounds the table.
const MOST_GLYPHS: usize = 1 << 16;

/// A picture of a glyph. Lengths are in [`STEPS`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    pub(super) face: u64,
    pub(super) glyph: u16,
    pub(super) size: u16,
    pub(super) shift: u16,
    pub(super) outline: u16,
}

/// Where such a picture is, in texels.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Of its top left, in the atlas.
    pub(super) place: Vec2,
    /// From the glyph's origin to its top left.
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
}

pub(super) struct Glyphs {
    texture: Texture,
    /// A copy of the texture, so that all the new glyphs of a frame are one upload.
    pixels: Vec<u8>,
    changed_rows: Range<u32>,
    allocator: BucketedAtlasAllocator,
    slots: FxHashMap<GlyphKey, Option<Slot>>,
    rasteriser: Rasteriser,
    /// How often the largest size has been halved, and for how many more frames.
    halvings: u32,
    thrifty_frames: u32,
    frame: FrameState,
}

#[derive(Default)]
struct FrameState {
    /// For rasterising. Glyphs that come later wait for the next frame.
    time_left: Duration,
    drawn: u32,
    is_full: bool,
    was_emptied: bool,
}

impl Glyphs {
    pub(super) fn new(device: &Device) -> Result<Self, RenderError> {
        Ok(Self {
            texture: device.create_mask(UVec2::splat(SIDE))?,
            pixels: vec![0; (SIDE * SIDE) as usize],
            changed_rows: 0..SIDE,
            allocator: BucketedAtlasAllocator::new(size2(SIDE as i32, SIDE as i32)),
            slots: FxHashMap::default(),
            rasteriser: Rasteriser::default(),
            halvings: 0,
            thrifty_frames: 0,
            frame: FrameState::default(),
        })
    }

    pub(super) fn texture(&self) -> &Texture {
        &self.texture
    }

    /// How many glyphs this frame has rasterised.
    pub(super) fn drawn(&self) -> u32 {
        self.frame.drawn
    }

    /// Whether each size and shift may have its own picture.
    pub(super) fn has_room(&self) -> bool {
        self.halvings == 0
    }

    /// The largest size to rasterise at.
    pub(super) fn largest(&self) -> f32 {
        LARGEST / (1 << self.halvings) as f32
    }

    pub(super) fn begin_frame(&mut self, pace: Pace) {
        let time_left = if pace == Pace::Smooth { Duration::from_millis(30) } else { Duration::from_secs(10) };
        self.frame = FrameState { time_left, ..FrameState::default() };
        self.thrifty_frames = self.thrifty_frames.saturating_sub(1);
        if self.thrifty_frames == 0 {
            self.halvings = 0;
        }
    }

    /// If a glyph has not fitted, empties the atlas and tells to start the frame's text again.
    pub(super) fn make_room(&mut self) -> bool {
        if !std::mem::take(&mut self.frame.is_full) || self.frame.was_emptied && self.halvings == MOST_HALVINGS {
            return false;
        }
        if std::mem::replace(&mut self.frame.was_emptied, true) {
            (self.halvings, self.thrifty_frames) = (self.halvings + 1, FRAMES_OF_THRIFT);
        }
        // Emptying must not leave a frame without the time to draw its usual text again.
        self.frame.time_left = self.frame.time_left.max(Duration::from_millis(15));
        self.allocator.clear();
        self.slots.clear();
        true
    }

    /// `None` if there is nothing to draw, or not in this frame.
    #[inline]
    pub(super) fn get(&mut self, key: GlyphKey, face: &Face) -> Option<Slot> {
        self.slots.get(&key).copied().unwrap_or_else(|| self.add(key, face))
    }

    /// Sends the rows that have changed, and returns their bytes.
    pub(super) fn upload(&mut self, commands: &CommandBuffer) -> Result<usize, RenderError> {
        let Range { start, end } = std::mem::take(&mut self.changed_rows);
        let rows = &self.pixels[(start * SIDE) as usize..(end * SIDE) as usize];
        if !rows.is_empty() {
            let region = Region { layer: 0, corner: uvec2(0, start), size: uvec2(SIDE, end - start) };
            commands.write_texture(&self.texture, region, |bytes| bytes.copy_from_slice(rows))?;
        }
        Ok(rows.len())
    }

    #[cold]
    fn add(&mut self, key: GlyphKey, face: &Face) -> Option<Slot> {
        self.frame.is_full |= self.slots.len() >= MOST_GLYPHS;
        if self.frame.is_full || self.frame.time_left.is_zero() {
            return None;
        }
        let began = Instant::now();
        let [size, shift, outline] = [key.size, key.shift, key.outline].map(|steps| f32::from(steps) / STEPS);
        let coverage = self.rasteriser.draw(face, key.glyph, GlyphLook { size, shift, outline });
        self.frame.time_left = self.frame.time_left.saturating_sub(began.elapsed());
        self.frame.drawn += 1;
        let Some(coverage) = coverage.filter(|coverage| coverage.size.max_element() <= SIDE * 3 / 4) else {
            self.slots.insert(key, None);
            return None;
        };
        let Some(room) = self.allocator.allocate(size2(coverage.size.x as i32, coverage.size.y as i32)) else {
            self.frame.is_full = true;
            return None;
        };

        let place = uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
        for (y, row) in (place.y..).zip(coverage.pixels.chunks_exact(coverage.size.x as usize)) {
            self.pixels[(y * SIDE + place.x) as usize..][..row.len()].copy_from_slice(row);
        }
        let Range { start, end } = self.changed_rows;
        self.changed_rows = if start < end { start.min(place.y) } else { place.y }..end.max(place.y + coverage.size.y);
        let slot = Slot { place: place.as_vec2(), corner: coverage.corner.as_vec2(), size: coverage.size.as_vec2() };
        self.slots.insert(key, Some(slot));
        Some(slot)
    }
}
