use caffeine_package::PackagePath;
use glam::Vec2;

use super::{Marks, Properties, Tile};

/// The shape of an [`Object`].
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Outline {
    /// A box, which is also what a tile object and a text are.
    #[default]
    Rectangle,
    /// Inside its box.
    Ellipse,
    /// It has no size.
    Point,
    /// Corners from the object's position.
    Polygon(Vec<Vec2>),
    /// The same, and the last is not joined to the first.
    Polyline(Vec<Vec2>),
}

/// An object of a map, with what it inherits from its template and its tile.
#[derive(Clone, Debug, Default)]
pub struct Object {
    /// Unique in its map.
    pub id: u32,
    /// May be empty.
    pub name: String,
    /// May be empty.
    pub class: String,
    /// The file that its `prefab` property names.
    pub prefab: Option<PackagePath>,
    /// The point that it turns around, in its layer's pixels.
    pub position: Vec2,
    /// From there to the top left of its box, before it is turned.
    pub corner: Vec2,
    /// Of its box.
    pub size: Vec2,
    /// Radians, clockwise.
    pub rotation: f32,
    /// Its shape.
    pub outline: Outline,
    /// What a tile object shows.
    pub tile: Tile,
    /// From 0, also if it is hidden, to 1.
    pub opacity: f32,
    /// Its custom properties.
    pub properties: Properties,
    /// Those of them that are about collision.
    pub marks: Marks,
    /// A hash of all this.
    pub fingerprint: u64,
}

impl Object {
    /// A point of its box, given as a fraction from the top left, in its layer's pixels.
    pub fn point(&self, fraction: Vec2) -> Vec2 {
        let along = self.corner + self.size * fraction;
        self.position + if self.rotation == 0.0 { along } else { Vec2::from_angle(self.rotation).rotate(along) }
    }
}
