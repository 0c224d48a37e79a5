//! Quads that last from one picture to the next.
//!
//! Most sprites move, or stand still, without changing their looks. While nobody writes a batch's `Sprite` column, its
//! quads and keys stay where they are, and a picture only works out where each lies and whether it is in view.

use std::ops::Range;

use caffeine_assets::Assets;
use caffeine_ecs::{Batch, Observer, Onlooker};
use caffeine_scene::Position2D;
use caffeine_schema::{Asset, Entity};
use glam::Vec2;

use crate::extract::{Extracted, is_shown};
use crate::order::SortKey;
use crate::placement::Moment;
use crate::quad::QuadBuilder;
use crate::textures::Texture;
use crate::{Sprite, SpriteQuad};

/// A smaller batch is not worth the bookkeeping.
pub(crate) const FEWEST_ROWS: usize = 64;
/// How many times what it needs a shelf may take. Otherwise one large batch could stretch each of them in turn.
const MOST_ROOM: usize = 4;

/// One batch's part of the lists in [`Extracted`]. It has a quad for every row, in view or not.
#[derive(Default)]
pub(crate) struct Shelf {
    first: Entity,
    /// Whose quads these are, while they are up to date.
    batch: Option<Batch>,
    rows: Range<usize>,
    /// It is slow to shrink, since those behind it have to move.
    room: usize,
    /// What the quads took their images to be.
    textures: Vec<(Asset, Texture)>,
    /// The furthest that any of them reaches from its origin.
    radius: f32,
    has_y_sort: bool,
    /// Whether its rows are in the order of drawing, wherever they move.
    is_in_order: bool,
    is_all_in_view: bool,
}

/// The front of the lists in [`Extracted`].
#[derive(Default)]
pub(crate) struct Kept {
    onlooker: Onlooker,
    filters: [u32; 3],
    /// Those past `used` are left from earlier pictures.
    shelves: Vec<Shelf>,
    used: usize,
    /// From each sprite's entity to its quad, or NaN for a row that has none.
    offsets: Vec<Vec2>,
}

/// A batch of sprites that have no parent, no rotation or scale of their entity's, and no special looks.
#[derive(Clone, Copy)]
pub(crate) struct Movers<'a> {
    pub(crate) moment: Moment<'a>,
    pub(crate) entities: &'a [Entity],
    pub(crate) sprites: &'a [Sprite],
    pub(crate) before: &'a [Position2D],
    pub(crate) now: &'a [Position2D],
}

impl Kept {
    /// Starts a picture, and tells whether it follows on the one before.
    pub(crate) fn begin(&mut self, moment: Moment<'_>, builder: &QuadBuilder) -> bool {
        let follows = self.onlooker.look_at(moment.world);
        let has_same_filters = std::mem::replace(&mut self.filters, builder.filters()) == self.filters;
        // What the last picture did not use has been written over.
        let good = if follows && has_same_filters { self.used } else { 0 };
        self.shelves[good..].iter_mut().for_each(|shelf| shelf.batch = None);
        self.used = 0;
        follows
    }

    /// How much of the lists the shelves of this picture take.
    pub(crate) fn len(&self) -> usize {
        self.shelves().last().map_or(0, |shelf| shelf.rows.start + shelf.room)
    }

    /// Gives a batch the next shelf, and places its quads there unless its sprites have just been written.
    pub(crate) fn shelve(&mut self, movers: Movers<'_>, builder: &QuadBuilder, assets: &Assets, out: &mut Extracted) {
        let (world, start) = (movers.moment.world, self.len());
        let rows = start..start + movers.entities.len();
        let is_unwritten = |&batch: &Batch| {
            world.types().of::<Sprite>().is_some_and(|id| !world.take_changed(batch, id, Observer::Pictures))
        };
        let batch = world.batch_of(movers.entities[0]).map(|(batch, _)| batch).filter(is_unwritten);
        self.used += 1;
        self.shelves.resize_with(self.shelves.len().max(self.used), Shelf::default);
        let shelf = &mut self.shelves[self.used - 1];

        let has_same_batch = std::mem::replace(&mut shelf.batch, batch) == batch;
        let has_same_rows = std::mem::replace(&mut shelf.rows, rows.clone()) == rows;
        shelf.first = movers.entities[0];
        let needed = rows.len().next_power_of_two();
        shelf.room = shelf.room.clamp(if batch.is_some() { needed } else { 0 }, MOST_ROOM * needed);
        let length = out.quads.len().max(start + shelf.room);
        out.quads.resize(length, SpriteQuad::default());
        out.keys.resize(length, SortKey::default());
        out.positions.resize(length, Vec2::ZERO);
        self.offsets.resize(self.offsets.len().max(length), Vec2::NAN);
        if batch.is_some() {
            if !(has_same_batch && has_same_rows && shelf.has_its_textures(assets, out)) {
                shelf.fill(movers, builder, assets, &mut self.offsets[rows.clone()], out);
            }
            shelf.place(movers, builder, &self.offsets[rows], out);
        }
    }

    /// The shelves of this picture, in the order of the world's batches.
    pub(crate) fn shelves(&self) -> &[Shelf] {
        &self.shelves[..self.used]
    }
}

/// Without a branch, so that a loop can take several at a time.
#[inline(always)]
fn is_within(distance: Vec2, reach: Vec2) -> bool {
    (distance.x.abs() < reach.x) & (distance.y.abs() < reach.y)
}

impl Shelf {
    /// Whether it is that of the batch with these entities.
    pub(crate) fn is_for(&self, entities: &[Entity]) -> bool {
        entities.first() == Some(&self.first)
    }

    /// Lists those of its quads that are in view, or tells that it has none.
    pub(crate) fn show(&self, builder: &QuadBuilder, out: &mut Extracted) -> bool {
        if self.batch.is_none() {
            return false;
        }
        out.list_new();
        let ((centre, reach), indices) = (builder.view(), self.rows.start as u32..self.rows.end as u32);
        out.list(self.is_in_order, |Extracted { shown, positions, quads, .. }| {
            let is_seen = |&index: &u32| {
                let position = positions[index as usize];
                is_within(position - centre, reach)
                    || is_within(position - centre, reach + self.radius)
                        && builder.sees(&quads[index as usize], position)
            };
            if self.is_all_in_view { shown.extend(indices) } else { shown.extend(indices.filter(is_seen)) }
        });
        true
    }

    fn place(&mut self, movers: Movers<'_>, builder: &QuadBuilder, offsets: &[Vec2], out: &mut Extracted) {
        let steps = movers.before.iter().zip(movers.now);
        let places = steps.map(|(&before, &now)| movers.moment.position_between(before.into(), now.into()));
        let ((centre, reach), mut is_all_in_view) = (builder.view(), true);
        for ((position, offset), place) in out.positions[self.rows.clone()].iter_mut().zip(offsets).zip(places.clone())
        {
            *position = place + *offset;
            is_all_in_view &= is_within(*position - centre, reach);
        }
        self.is_all_in_view = is_all_in_view;
        if self.has_y_sort {
            out.keys[self.rows.clone()].iter_mut().zip(places).for_each(|(key, place)| key.move_to(place.y));
        }
    }

    /// It asks for every one, so that they get the same numbers in the next picture.
    fn has_its_textures(&self, assets: &Assets, out: &mut Extracted) -> bool {
        self.textures.iter().filter(|&&(asset, texture)| out.textures.get(asset, assets) != texture).count() == 0
    }

    fn fill(
        &mut self,
        movers: Movers<'_>,
        builder: &QuadBuilder,
        assets: &Assets,
        offsets: &mut [Vec2],
        out: &mut Extracted,
    ) {
        self.textures.clear();
        (self.radius, self.has_y_sort) = (0.0, false);
        offsets.fill(Vec2::NAN);
        let (mut asset, mut texture) = (Asset::NONE, Texture::WHITE);
        for (row, sprite) in movers.sprites.iter().enumerate().filter(|(_, sprite)| is_shown(sprite)) {
            if sprite.texture != asset {
                (asset, texture) = (sprite.texture, out.textures.get(sprite.texture, assets));
                self.textures.push((asset, texture));
            }
            let Some(quad) = builder.build_at_origin(sprite, &texture) else { continue };
            let birth = movers.moment.world.birth(movers.entities[row]);
            out.keys[self.rows.start + row] = SortKey::new(sprite.layer, sprite.y_sort.then_some(0.0), birth);
            (out.quads[self.rows.start + row], offsets[row]) = (quad, quad.position);
            self.radius = self.radius.max((((0.5 - quad.origin).abs() + 0.5) * quad.size.abs()).element_sum());
            self.has_y_sort |= sprite.y_sort;
        }
        let keys = out.keys[self.rows.clone()].iter().zip(offsets).filter(|(_, offset)| !offset.is_nan());
        self.is_in_order = !self.has_y_sort && keys.map(|(key, _)| key).is_sorted();
        // By their numbers, so that asking in this order gives them the same ones again.
        self.textures.sort_unstable_by_key(|&(asset, texture)| (texture.material, asset.to_bits()));
        self.textures.dedup();
    }
}
