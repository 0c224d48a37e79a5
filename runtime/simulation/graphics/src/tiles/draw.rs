//! From the visible cells of each map to quads.
//!
//! All the quads of a layer have one position and differ in their `origin`, which is a whole number of cells. So two
//! neighbours' shared corners come from the same numbers on the GPU, and no rounding can open a gap between them.

use caffeine_assets::Assets;
use caffeine_schema::{Color, Entity, Rect};
use glam::{BVec2, IVec2, Vec2, Vec2Swizzles};

use super::{Area, Bound, ChunkKey, Content, Grid, Layer, Object, Overhang, Picture, Placed, Tile, TileMap, TileMaps};
use crate::extract::{Extracted, Extraction};
use crate::order::SortKey;
use crate::pose::Pose;
use crate::quad::QuadBuilder;
use crate::{Blend, Sprite, SpriteQuad};

/// A layer with more cells than this in view is drawn from a sample of them.
const MAX_LAYER_CELLS: usize = 1 << 17;
/// The cells and pictures that a frame looks at: for the game's entities, and for those of all mods.
const MAX_FRAME_CELLS: [usize; 2] = [1 << 20, 1 << 18];
const UP: Vec2 = Vec2::new(1.0, -1.0);

/// Adds the quads of every map.
pub(crate) fn draw(extraction: &mut Extraction<'_>, out: &mut Extracted) {
    let Extraction { moment, assets, ref builder, ref mut placements } = *extraction;
    let Some(maps) = moment.world.host::<TileMaps>().filter(|maps| !maps.placed.is_empty()) else { return };
    let (world, mut budgets) = (moment.world, MAX_FRAME_CELLS);
    let time = Bound::milliseconds(moment.history.elapsed(world, moment.lag));
    world.read::<(Entity, &TileMap)>().for_each(|(entity, settings)| {
        let Some(placed) = maps.placed.get(&entity).filter(|_| settings.visible) else { return };
        let pose = match world.parent(entity) {
            Some(_) => Pose::from_affine(placements.of(moment, entity).transform),
            None => Some(moment.root(entity, Pose::of(world, entity))),
        };
        let (Some(bound), Some(pose)) = (&placed.bound, pose) else { return };
        let to_map = pose.to_affine().inverse();
        let (centre, reach) = builder.view();
        let centre = to_map.transform_point2(centre) * UP;
        let reach = to_map.matrix2.abs() * reach;
        if !(centre.is_finite() && reach.is_finite()) {
            return;
        }
        let is_mods = caffeine_scene::ownership::owner(world.types(), world.components(entity)).is_some();
        for (index, layer) in bound.map.layers.iter().enumerate() {
            let (own, all) = (layer.tint, settings.tint);
            let tint = Color::rgba(own.r * all.r, own.g * all.g, own.b * all.b, own.a * all.a);
            if !(tint.a > 0.0 && settings.hidden_layers.unbounded_shr(index as u32) & 1 == 0) {
                continue;
            }
            let offset = layer.offset + (1.0 - layer.parallax) * (centre - bound.map.parallax_origin);
            let blend = if layer.is_additive { Blend::Additive } else { Blend::Alpha };
            let (sprite_layer, filter) = (layer.sprite_layer.saturating_add(settings.layer), settings.filter);
            let mut brush = Brush {
                out,
                assets,
                builder,
                bound,
                sprite: Sprite { tint, blend, filter, layer: sprite_layer, y_sort: layer.y_sort, ..Sprite::default() },
                pose: Pose { position: pose.to_affine().transform_point2(offset * UP), ..pose },
                seen: [centre - offset - reach, centre - offset + reach],
                birth: world.birth(entity),
                time,
                budget: &mut budgets[usize::from(is_mods)],
            };
            match &layer.content {
                Content::Tiles(grid) => brush.cells(placed, layer, grid),
                Content::Image(Some(picture), repeats) => brush.image(*picture, *repeats),
                Content::Objects(objects) if layer.is_scenery() => brush.scenery(objects),
                Content::Image(None, _) | Content::Objects(_) => {}
            }
        }
    });
}

impl Bound {
    /// A scene's seconds as animations count them.
    pub fn milliseconds(seconds: f64) -> u64 {
        // A tick that ends exactly with a frame must not fall a rounding error short of it.
        (seconds * 1000.0 + 1e-6) as u64
    }

    /// A sprite like `base` that shows a picture.
    pub fn sprite(&self, Picture { image, corner, size }: Picture, base: &Sprite) -> Sprite {
        let source = Rect::new(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32);
        Sprite { texture: self.images[image], source, ..*base }
    }
}

/// Draws one layer.
struct Brush<'a> {
    out: &'a mut Extracted,
    assets: &'a Assets,
    builder: &'a QuadBuilder,
    bound: &'a Bound,
    /// What all its quads share.
    sprite: Sprite,
    /// Of the layer's top left.
    pose: Pose,
    /// The corners of the view, in the layer's pixels.
    seen: [Vec2; 2],
    birth: u64,
    time: u64,
    budget: &'a mut usize,
}

/// A tile's quad but for its cell.
#[derive(Clone, Copy, Default)]
struct Stamp {
    quad: SpriteQuad,
    /// What a cell is in the quad's `origin`.
    step: Vec2,
}

impl Brush<'_> {
    fn cells(&mut self, placed: &Placed, layer: &Layer, grid: &Grid) {
        let (map, [min, max]) = (&*self.bound.map, self.seen);
        let Overhang { before, after } = placed.overhang(layer);
        let [min, end] = [((min - after) / map.cell).floor(), ((max + before) / map.cell).ceil()];
        let area = Area { min: min.as_ivec2(), end: end.as_ivec2() }.intersection(placed.area(layer));
        let Some((stride, blocks)) = self.sample(area) else { return };
        let along = |axis: usize| {
            let (min, end, is_reversed) = (blocks.min[axis], blocks.end[axis], map.reversed.test(axis));
            (min..end).map(move |block| if is_reversed { min + end - 1 - block } else { block })
        };
        let mut stamps = [(Tile::EMPTY, None::<Stamp>); 64];
        let (mut current, mut original, mut changed) = (None, None, None);
        for y in along(1) {
            for x in along(0) {
                let (key, index) = ChunkKey::of((IVec2::new(x, y) * stride).max(area.min));
                if current.replace(key) != Some(key) {
                    (original, changed) = (grid.chunk(key), placed.edits().get(&(layer.id, key)));
                }
                let new = changed.map(|changed| changed.cells[index]).filter(|&new| new != Tile::UNCHANGED);
                let tile = new.or(original.map(|chunk| chunk[index])).unwrap_or_default();
                if tile == Tile::EMPTY {
                    continue;
                }
                let known = &mut stamps[tile.id() as usize % 64];
                if known.0 != tile {
                    *known = (tile, self.stamp(tile, stride));
                }
                if let Some(Stamp { quad, step }) = known.1 {
                    let origin = quad.origin - IVec2::new(x, y).as_vec2() * step;
                    self.push(SpriteQuad { origin, ..quad });
                }
            }
        }
    }

    /// The side of the blocks that are drawn as one cell each, and those blocks. A layer takes at most half of what is
    /// left of the budget, so that many layers grow coarse before any is missing.
    fn sample(&mut self, area: Area) -> Option<(i32, Area)> {
        let most = MAX_LAYER_CELLS.min(*self.budget / 2);
        (0..18).take_while(|_| !area.is_empty()).find_map(|shift: i32| {
            let blocks = Area { min: area.min >> shift, end: ((area.end - 1) >> shift) + 1 };
            // The further apart the samples are, the fewer share the search for their chunk.
            let cost = (blocks.end - blocks.min).as_i64vec2().element_product() << (shift - 1).clamp(0, 3);
            (cost <= most as i64).then(|| {
                *self.budget -= cost as usize;
                (1 << shift, blocks)
            })
        })
    }

    fn stamp(&mut self, tile: Tile, stride: i32) -> Option<Stamp> {
        let (set, number) = self.bound.map.tileset(tile)?;
        let (quad, pixels) = self.paint(set.picture_at(number, self.time)?, tile, 1.0)?;
        let cell = self.bound.map.cell;
        let (corner, size) = set.fit(pixels, cell);
        let position = self.pose.to_affine().transform_point2(set.offset * UP);
        let quad =
            SpriteQuad { position, size: size * stride as f32 * self.pose.scale, origin: -corner / size, ..quad };
        Some(Stamp { quad, step: cell / size })
    }

    fn image(&mut self, picture: Picture, repeats: BVec2) {
        let Some((quad, size)) = self.paint(picture, Tile::EMPTY, 1.0) else { return };
        let seen = Area { min: (self.seen[0] / size).floor().as_ivec2(), end: (self.seen[1] / size).ceil().as_ivec2() };
        let [min, end] =
            [(Area::ALL.min, 0), (Area::ALL.end, 1)].map(|(all, once)| IVec2::select(repeats, all, IVec2::splat(once)));
        let Some((stride, copies)) = self.sample(seen.intersection(Area { min, end })) else { return };
        let size = size * Vec2::select(repeats, Vec2::splat(stride as f32), Vec2::ONE) * self.pose.scale;
        copies.cells().for_each(|copy| self.push(SpriteQuad { size, origin: -copy.as_vec2(), ..quad }));
    }

    fn scenery(&mut self, objects: &[Object]) {
        let objects = &objects[..objects.len().min(*self.budget / 2)];
        *self.budget -= objects.len();
        for object in objects {
            let (middle, reach) = (object.point(Vec2::splat(0.5)), object.size.abs().element_sum() / 2.0);
            if (middle + reach).cmpgt(self.seen[0]).all()
                && (middle - reach).cmplt(self.seen[1]).all()
                && let Some((set, number)) = self.bound.map.tileset(object.tile)
                && let Some(picture) = set.picture_at(number, self.time)
                && let Some((quad, _)) = self.paint(picture, object.tile, object.opacity)
            {
                let Pose { scale, angle, .. } = self.pose;
                let position = self.pose.to_affine().transform_point2(middle * UP);
                let rotation = angle - object.rotation * 1.0_f32.copysign(scale.x * scale.y);
                self.push(SpriteQuad {
                    position,
                    size: object.size * scale,
                    origin: Vec2::splat(0.5),
                    rotation,
                    ..quad
                });
            }
        }
    }

    /// A quad of no size at the layer's top left, and the size of the picture with the flips of `tile`.
    fn paint(&mut self, picture: Picture, tile: Tile, opacity: f32) -> Option<(SpriteQuad, Vec2)> {
        let [across, down, is_transposed] = tile.flips();
        let (flip_x, flip_y) = if is_transposed { (down, across) } else { (across, down) };
        let tint = self.sprite.tint.with_alpha(self.sprite.tint.a * opacity);
        let sprite = Sprite { flip_x, flip_y, tint, ..self.bound.sprite(picture, &self.sprite) };
        let texture = self.out.textures.get(sprite.texture, self.assets);
        let (source, pixels) = texture.part(sprite.source);
        let mut quad = self.builder.paint(&sprite, source, &texture);
        (quad.position, quad.rotation) = (self.pose.position, self.pose.angle);
        quad.material |= if is_transposed { SpriteQuad::TRANSPOSED } else { 0 };
        let is_seen = pixels.min_element() > 0.0 && !sprite.texture.is_none();
        is_seen.then_some((quad, if is_transposed { pixels.yx() } else { pixels }))
    }

    #[inline]
    fn push(&mut self, quad: SpriteQuad) {
        let bottom = self.sprite.y_sort.then_some(quad.position.y - (1.0 - quad.origin.y) * quad.size.y);
        self.out.quads.push(quad);
        self.out.keys.push(SortKey::new(self.sprite.layer, bottom, self.birth));
    }
}
