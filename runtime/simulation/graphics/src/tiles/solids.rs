//! From the solid tiles of a chunk to as few colliders as a sweep along each axis leaves.

use caffeine_scene::{Collider2D, ColliderShape};
use glam::{BVec2, Vec2, Vec2Swizzles};

use super::{Chunk, ChunkKey, Layer, Map, Tile, TileShape};

/// What the properties of a shape, a tile, a tileset, an object or a layer say of collision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "they are the fields of `Collider2D`")]
pub struct Marks {
    pub solid: Option<bool>,
    pub one_way: Option<bool>,
    pub trigger: Option<bool>,
    pub layer: Option<u32>,
    pub mask: Option<u32>,
}

impl Marks {
    /// Its part in a fingerprint. Saved games hold those, so a mark that is added may count only where it is set.
    pub fn facts(self) -> serde_json::Value {
        let Self { solid, one_way, trigger, layer, mask } = self;
        serde_json::json!([solid, one_way, trigger, layer, mask])
    }

    /// With those of `outer` where it has none.
    #[must_use]
    pub fn or(self, outer: Self) -> Self {
        Self {
            solid: self.solid.or(outer.solid),
            one_way: self.one_way.or(outer.one_way),
            trigger: self.trigger.or(outer.trigger),
            layer: self.layer.or(outer.layer),
            mask: self.mask.or(outer.mask),
        }
    }

    /// Whether they ask for a collider. A shape from the collision editor needs no asking.
    pub fn collide(self, has_shape: bool) -> bool {
        self.solid.unwrap_or(has_shape || self.one_way == Some(true)) || self.trigger == Some(true)
    }

    /// A static collider of this size. An ellipse that is far from a circle becomes a box.
    pub fn collider(self, size: Vec2, is_round: bool) -> Collider2D {
        let is_circle = is_round && size.min_element() >= size.max_element() * 0.8;
        Collider2D {
            size,
            radius: size.element_sum() / 4.0,
            layer: self.layer.unwrap_or(0),
            mask: self.mask.unwrap_or(u32::MAX),
            shape: if is_circle { ColliderShape::Circle } else { ColliderShape::Box },
            is_static: true,
            is_trigger: self.trigger == Some(true),
            is_one_way: self.one_way == Some(true),
            ..Collider2D::default()
        }
    }

    fn key(self) -> (bool, bool, u32, u32) {
        (self.one_way == Some(true), self.trigger == Some(true), self.layer.unwrap_or(0), self.mask.unwrap_or(u32::MAX))
    }
}

/// A collider in the pixels of its layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid<'a> {
    /// With all the marks that apply.
    pub shape: TileShape,
    /// The class of its tiles, or else the name of its layer.
    pub name: &'a str,
}

/// Works out the solids of one map, and keeps its buffer between chunks.
pub struct Solids<'a> {
    map: &'a Map,
    found: Vec<Solid<'a>>,
    /// The shapes that it has sorted so far, with a few for each chunk.
    pub work: usize,
}

impl<'a> Solids<'a> {
    /// For this map.
    pub fn new(map: &'a Map) -> Self {
        Self { map, found: Vec::new(), work: 0 }
    }

    /// Whether a tile makes any collider in a layer.
    pub fn any(&mut self, layer: &'a Layer, tile: Tile) -> bool {
        self.found.clear();
        self.add(layer, tile);
        !self.found.is_empty()
    }

    /// Those of one chunk. It costs O(n log n) in the shapes there.
    pub fn of(&mut self, layer: &'a Layer, key: ChunkKey, chunk: &Chunk) -> &[Solid<'a>] {
        self.found.clear();
        let (cell, mut at) = (self.map.cell, key.area().cells());
        for run in chunk.chunks(ChunkKey::SIDE as usize).flat_map(|row| row.chunk_by(Tile::eq)) {
            let (start, corner) = (self.found.len(), at.nth(run.len() - 1).unwrap_or_default().as_vec2() * cell);
            self.add(layer, run[0]);
            // `corner` is that of the run's last cell, and the others lie to its left.
            for index in start..self.found.len() {
                let shape = &mut self.found[index].shape;
                let spans_cell = !shape.is_round && shape.max.x - shape.min.x >= cell.x;
                (shape.min, shape.max) = (shape.min + corner, shape.max + corner);
                if spans_cell {
                    shape.min.x -= (run.len() - 1) as f32 * cell.x;
                    continue;
                }
                for back in 1..run.len() {
                    let (mut solid, step) = (self.found[index], Vec2::new(back as f32 * cell.x, 0.0));
                    (solid.shape.min, solid.shape.max) = (solid.shape.min - step, solid.shape.max - step);
                    self.found.push(solid);
                }
            }
        }
        self.work += self.found.len() + ChunkKey::CELLS / 8;
        self.merge(0);
        self.merge(1);
        &self.found
    }

    /// Adds the shapes of a tile, from the top left of its cell.
    fn add(&mut self, layer: &'a Layer, tile: Tile) {
        let Some((set, number)) = self.map.tileset(tile) else { return };
        if layer.is_scenery() || !layer.marks.collide(true) {
            return;
        }
        let own = set.tiles.get(&number);
        let marks = own.map(|own| own.marks).unwrap_or_default().or(set.marks).or(layer.marks);
        let name = own.map(|own| own.class.as_str()).filter(|class| !class.is_empty()).unwrap_or(&layer.name);
        let size = set.picture(number).map(|picture| picture.size.as_vec2());
        let size = size.filter(|size| size.min_element() > 0.0).unwrap_or(self.map.cell);
        let whole = [TileShape { min: Vec2::ZERO, max: size, is_round: false, marks }];
        let drawn = own.map(|own| &own.shapes[..]).filter(|shapes| !shapes.is_empty());

        let [flip_x, flip_y, is_transposed] = tile.flips();
        let turn = |point: Vec2| if is_transposed { point.yx() } else { point };
        let (corner, shown) = set.fit(turn(size), self.map.cell);
        let place = |point: Vec2| {
            let point = Vec2::select(BVec2::new(flip_x, flip_y), turn(size - point), turn(point));
            set.offset + corner + point * (shown / turn(size))
        };
        for shape in drawn.unwrap_or(&whole) {
            let (marks, a, b) = (shape.marks.or(marks), place(shape.min), place(shape.max));
            if marks.collide(drawn.is_some()) {
                self.found.push(Solid { shape: TileShape { min: a.min(b), max: a.max(b), marks, ..*shape }, name });
            }
        }
    }

    /// Joins the boxes of one kind that touch along an axis and agree along the other.
    fn merge(&mut self, axis: usize) {
        let kind = |&Solid { shape, name }: &Solid<'a>| {
            let across = [shape.min[1 - axis], shape.max[1 - axis]].map(f32::to_bits);
            (across, shape.is_round, shape.marks.key(), name)
        };
        self.found.sort_by(|a, b| kind(a).cmp(&kind(b)).then(a.shape.min[axis].total_cmp(&b.shape.min[axis])));
        self.found.dedup_by(|next, last| {
            // Each of a stack of one-way platforms is one to stand on.
            let may_join = !last.shape.is_round && (axis == 0 || last.shape.marks.one_way != Some(true));
            let joins = may_join && kind(next) == kind(last) && next.shape.min[axis] <= last.shape.max[axis];
            if joins {
                last.shape.max = last.shape.max.max(next.shape.max);
            }
            joins
        });
    }
}
