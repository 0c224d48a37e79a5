use caffeine_diagnostics::{excerpt, suggest};
use caffeine_package::PackagePath;
use caffeine_schema::Color;
use glam::{BVec2, Vec2};
use serde_json::{Value, json};

use super::{Area, Grid, Marks, Object, Outline, Overhang, Picture, Tile, Tileset};

/// Custom properties, with each value as a scene would write it.
pub type Properties = serde_json::Map<String, Value>;

/// What a [`Layer`] holds.
pub enum Content {
    /// Cells.
    Tiles(Grid),
    /// In the order of drawing.
    Objects(Vec<Object>),
    /// A picture, and the axes along which it repeats.
    Image(Option<Picture>, BVec2),
}

/// A layer, with all that the groups around it do to it.
pub struct Layer {
    /// Unique in its map, and the same after an edit.
    pub id: u32,
    /// Not always unique.
    pub name: String,
    /// May be empty.
    pub class: String,
    /// What it holds.
    pub content: Content,
    /// In pixels, with y down.
    pub offset: Vec2,
    /// How fast it moves with the camera, where 1 is as the world does.
    pub parallax: Vec2,
    /// Its alpha is the opacity, and is 0 if the layer is hidden.
    pub tint: Color,
    /// Whether it adds light.
    pub is_additive: bool,
    /// That of the tiles in its file.
    pub overhang: Overhang,
    /// The layer of sprites that it is drawn in.
    pub sprite_layer: i32,
    /// Whether its pictures are sorted among those sprites by their bottom edges.
    pub y_sort: bool,
    /// Its custom properties.
    pub properties: Properties,
    /// Those of them that are about collision.
    pub marks: Marks,
}

impl Layer {
    /// Whether it has no fixed place in the world. It is then only drawn.
    pub fn is_scenery(&self) -> bool {
        self.parallax != Vec2::ONE
    }

    /// Its cells, if it is a tile layer.
    pub fn grid(&self) -> Option<&Grid> {
        if let Content::Tiles(grid) = &self.content { Some(grid) } else { None }
    }

    /// Its objects, if it has any.
    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }
}

/// A map as its files have it. It never changes.
#[derive(Default)]
pub struct Map {
    /// What messages call it.
    pub file: String,
    /// The size of a cell in pixels, which is at least 1.
    pub cell: Vec2,
    /// The cells that an editor shows.
    pub area: Area,
    /// The axes along which cells are drawn from the last to the first.
    pub reversed: BVec2,
    /// Where the camera is when parallax moves nothing.
    pub parallax_origin: Vec2,
    /// What an editor shows behind it.
    pub background: Option<Color>,
    /// Its custom properties.
    pub properties: Properties,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// In the order of their IDs.
    pub tilesets: Vec<Tileset>,
    /// Each once.
    pub images: Vec<PackagePath>,
    /// The layer and the index of each object, in the order of their IDs.
    pub objects: Vec<(usize, usize)>,
    /// What it has that the engine reads otherwise than Tiled shows it.
    pub remarks: Vec<String>,
    /// The most collision shapes that a tile has, and at least 1.
    pub most_shapes: usize,
    /// The mods that have written any of its files, the writer of the map's own first.
    pub authors: Vec<String>,
    /// A hash of those files.
    pub fingerprint: u64,
    /// About what it takes in memory.
    pub bytes: u64,
}

impl Map {
    /// The most tilesets in a map.
    pub const MAX_TILESETS: usize = 256;

    /// The tileset of a tile and its number there, if the map has such a tile.
    #[inline]
    pub fn tileset(&self, tile: Tile) -> Option<(&Tileset, u32)> {
        let set = self.tilesets[..self.tilesets.partition_point(|set| set.first <= tile.id())].last()?;
        Some((set, tile.id() - set.first)).filter(|&(set, number)| number < set.count)
    }

    /// The index of the lowest layer of this name.
    pub fn find_layer(&self, name: &str) -> Result<usize, String> {
        let names = || self.layers.iter().map(|layer| &layer.name);
        let missing = || format!("{} has no layer `{}`{}", self.file, excerpt(name), suggest(name, names()));
        names().position(|own| own == name).ok_or_else(missing)
    }

    /// The first tile of this class.
    pub fn find_tile(&self, class: &str) -> Result<Tile, String> {
        let tiles = self
            .tilesets
            .iter()
            .flat_map(|set| set.tiles.range(..set.count).map(|(at, it)| (set.first + at, &it.class)));
        let tiles = tiles.filter(|(_, class)| !class.is_empty());
        let hint = || suggest(class, tiles.clone().map(|(_, class)| class).take(256));
        let missing = || format!("{} has no tile of the class `{}`{}", self.file, excerpt(class), hint());
        tiles.clone().find(|&(_, own)| own == class).map(|(id, _)| Tile::from_bits(id)).ok_or_else(missing)
    }

    /// The object with an ID, and its layer.
    pub fn object(&self, id: u32) -> Option<(&Layer, &Object)> {
        let at = |&(layer, index): &(usize, usize)| (&self.layers[layer], &self.layers[layer].objects()[index]);
        Some(at(&self.objects[self.objects.binary_search_by_key(&id, |place| at(place).1.id).ok()?]))
    }

    /// Its size, layers, tilesets and properties, as guests and tools are told them.
    pub fn describe(&self) -> Value {
        let layer = |layer: &Layer| {
            let kind = match layer.content {
                Content::Tiles(_) => "tiles",
                Content::Objects(_) => "objects",
                Content::Image(..) => "image",
            };
            let Layer { name, class, sprite_layer, properties, .. } = layer;
            json!({ "name": name, "kind": kind, "class": class, "sprite_layer": sprite_layer, "properties": properties })
        };
        let tileset = |set: &Tileset| json!({ "name": set.name, "first": set.first, "count": set.count });
        json!({
            "cell_size": self.cell,
            "corner": self.area.min,
            "size": self.area.end - self.area.min,
            "background": self.background.map(|Color { r, g, b, a }| [r, g, b, a]),
            "layers": Vec::from_iter(self.layers.iter().map(layer)),
            "tilesets": Vec::from_iter(self.tilesets.iter().map(tileset)),
            "properties": self.properties,
        })
    }

    /// The same for a tile.
    pub fn describe_tile(&self, tile: Tile) -> Option<Value> {
        let (set, number) = self.tileset(tile)?;
        let own = set.tiles.get(&number);
        let (class, properties) = own.map(|own| (own.class.as_str(), own.properties.clone())).unwrap_or_default();
        Some(json!({ "tileset": set.name, "number": number, "class": class, "properties": properties }))
    }

    /// The same for an object. Its corners are from its entity, with y up.
    pub fn describe_object(&self, id: u32) -> Option<Value> {
        let (layer, Object { name, class, outline, tile, properties, .. }) = self.object(id)?;
        let (shape, points) = match outline {
            Outline::Rectangle => ("rectangle", &[][..]),
            Outline::Ellipse => ("ellipse", &[][..]),
            Outline::Point => ("point", &[][..]),
            Outline::Polygon(points) => ("polygon", &points[..]),
            Outline::Polyline(points) => ("polyline", &points[..]),
        };
        let points = Vec::from_iter(points.iter().map(|point| [point.x, -point.y]));
        Some(json!({
            "name": name, "class": class, "layer": layer.name, "shape": shape, "points": points,
            "tile": tile.to_bits(), "properties": properties,
        }))
    }
}
