//! The small value types that fields may have.

use crate::{Field, FieldType, Kind, Layout};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;

/// The id of an entity. It survives any change to the entity, and is never given to another.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Entity(u64);

impl Entity {
    /// No entity.
    pub const NONE: Self = Self(0);

    #[doc(hidden)]
    pub const fn new(index: u32, generation: u32) -> Self {
        Self((generation as u64) << 32 | index as u64)
    }

    /// The id with these bits. It need not be of a live entity.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The id as one number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// A small number that no other live entity has. It is used again once this entity is gone.
    pub const fn index(self) -> u32 {
        self.0 as u32
    }

    /// Tells apart the entities that have had one index.
    pub const fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Whether this is [`Entity::NONE`].
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_none() { f.write_str("none") } else { write!(f, "#{}v{}", self.index(), self.generation()) }
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A handle to a file of a package. The same file has the same handle in every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[repr(transparent)]
pub struct Asset(u64);

impl Asset {
    /// No asset.
    pub const NONE: Self = Self(0);

    /// The handle with these bits. It need not be of a known asset.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The handle as one number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// Whether this is [`Asset::NONE`].
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }
}

/// An sRGB colour with straight alpha. Channels go from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[repr(C)]
#[expect(missing_docs, reason = "the channels")]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

#[expect(missing_docs, reason = "the colours that they name")]
impl Color {
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    pub const RED: Self = Self::rgb(1.0, 0.0, 0.0);
    pub const GREEN: Self = Self::rgb(0.0, 1.0, 0.0);
    pub const BLUE: Self = Self::rgb(0.0, 0.0, 1.0);
    pub const YELLOW: Self = Self::rgb(1.0, 1.0, 0.0);
}

impl Color {
    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// A colour with alpha.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// From `#rgb` or `#rrggbb`, each with an optional alpha.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        let digits =
            if digits.len() <= 4 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits.to_owned() };
        let value = u32::from_str_radix(&digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::hex(value)),
            8 => Some(Self::hex(value >> 8).with_alpha(f32::from(value as u8) / 255.0)),
            _ => None,
        }
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// `self` at 0, and `other` at 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * t;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }
}

/// A rectangle, from the corner with the least coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
#[expect(missing_docs, reason = "the corner and the size")]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    /// The rectangle with this corner and size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The corner with the least coordinates.
    pub const fn min(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// The corner with the greatest coordinates.
    pub fn max(self) -> Vec2 {
        self.min() + self.size()
    }

    /// The width and height.
    pub const fn size(self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min() + self.size() * 0.5
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !(self.width > 0.0 && self.height > 0.0)
    }

    /// Whether the point is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmple(self.max()).all()
    }
}

const RECT_FIELDS: [&str; 4] = ["x", "y", "width", "height"];

// SAFETY: `repr(C)` lays the four floats out as `Layout::push` does.
unsafe impl FieldType for Rect {
    fn kind() -> Kind {
        let layout = RECT_FIELDS.iter().map(|name| Field::new(name, Kind::F32, 0.0)).collect();
        Kind::Record(Layout { title: "Rect".into(), ..layout })
    }
    fn to_json(&self) -> Value {
        RECT_FIELDS.into_iter().zip([self.x, self.y, self.width, self.height].map(|v| v.to_json())).collect()
    }
}
