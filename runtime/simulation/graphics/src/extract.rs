//! From the entities of a world to quads, in the order of its storage.

use caffeine_assets::Assets;
use caffeine_ecs::{Fetch, Parent};
use caffeine_scene::{Position2D, Rotation2D, Scale2D, WorldTransform, ownership};
use caffeine_schema::{Asset, Entity};
use glam::Vec2;

use crate::effects::SpriteShaders;
use crate::kept::{FEWEST_ROWS, Kept, Movers, Shelf};
use crate::order::SortKey;
use crate::placement::{Moment, Placements};
use crate::pose::Pose;
use crate::quad::QuadBuilder;
use crate::repeat::MAX_COPIES;
use crate::roots::Places;
use crate::textures::{Texture, Textures};
use crate::{Sprite, SpriteEffect, SpriteFrame, SpriteQuad, SpriteRepeat, SpriteShader};

/// The sprites that can be seen, and what they use.
#[derive(Default)]
pub(crate) struct Extracted {
    /// Indices of the quads to draw.
    pub(crate) shown: Vec<u32>,
    /// The [`Kept`] ones come first, and those with a shader last.
    pub(crate) quads: Vec<SpriteQuad>,
    /// One for each quad.
    pub(crate) keys: Vec<SortKey>,
    /// One for each kept quad, in place of its own.
    pub(crate) positions: Vec<Vec2>,
    /// One for each of the last quads, so that the others need no room for it.
    pub(crate) effects: Vec<SpriteEffect>,
    pub(crate) textures: Textures,
    pub(crate) shaders: SpriteShaders,
    /// What is left of [`MAX_COPIES`].
    copies_left: [usize; 2],
    /// The first quad that has been added and is not in `shown` yet.
    unlisted: usize,
    /// Whether `shown` is known to be in the order of drawing.
    pub(crate) is_in_order: bool,
}

impl Extracted {
    /// Shows the quads that have been added since the last call.
    pub(crate) fn list_new(&mut self) {
        let first = std::mem::replace(&mut self.unlisted, self.quads.len());
        let is_in_order = self.is_in_order && self.keys[first..].is_sorted();
        self.list(is_in_order, |out| out.shown.extend(first as u32..out.quads.len() as u32));
    }

    /// Has `add` extend `shown` with quads, of which it is known whether they are in order among themselves.
    pub(crate) fn list(&mut self, are_in_order: bool, add: impl FnOnce(&mut Self)) {
        let seam = self.shown.len().saturating_sub(1);
        add(self);
        let pair = self.shown[seam..].iter().take(2).map(|&index| self.keys[index as usize]);
        self.is_in_order &= are_in_order && pair.is_sorted();
    }

    /// Drops all but the first `kept` quads.
    fn keep(&mut self, kept: usize) {
        self.quads.truncate(kept);
        self.keys.truncate(kept);
        self.positions.truncate(kept);
        self.unlisted = kept;
    }
}

/// What the walks over a world share.
pub(crate) struct Extraction<'a> {
    pub(crate) moment: Moment<'a>,
    pub(crate) placements: &'a mut Placements,
    pub(crate) builder: QuadBuilder,
    pub(crate) assets: &'a Assets,
}

type Looks<'a> = (Option<&'a SpriteShader>, Option<&'a SpriteFrame>, Option<&'a SpriteRepeat>);
type Place<'a> = (Option<&'a Position2D>, Option<&'a Rotation2D>, Option<&'a Scale2D>);
type Link<'a> = (Option<&'a Parent>, Option<&'a WorldTransform>);

type Row<'a> = (Entity, &'a Sprite, Looks<'a>, Place<'a>, Link<'a>);
type Columns<'a> = <Row<'a> as Fetch>::Slice<'a>;

/// The batch, if its quads can be kept.
fn movers<'a>(moment: Moment<'a>, columns: Columns<'a>) -> Option<Movers<'a>> {
    let (entities, sprites, (None, None, None), (Some(now), None, None), (None, _)) = columns else { return None };
    let before = match moment.lag > 0.0 {
        true => moment.history.roots(entities).filter(Places::only_move)?.positions,
        false => now,
    };
    (entities.len() >= FEWEST_ROWS).then_some(Movers { moment, entities, sprites, before, now })
}

impl Extraction<'_> {
    /// Replaces the contents of `out`, which only this `kept` has filled before.
    pub(crate) fn run(mut self, kept: &mut Kept, out: &mut Extracted) {
        out.keep(kept.len());
        out.shown.clear();
        out.is_in_order = true;
        out.effects.clear();
        out.textures.clear();
        out.shaders.clear();
        out.copies_left = MAX_COPIES;

        // A snapshot that is taken only once has no use for them.
        if kept.begin(self.moment, &self.builder) {
            self.moment.world.read::<Row<'_>>().for_each_batch(|columns| {
                if let Some(movers) = movers(self.moment, columns) {
                    kept.shelve(movers, &self.builder, self.assets, out);
                }
            });
        }
        out.keep(kept.len());
        crate::tiles::draw(&mut self, out);
        self.walk::<false>(kept.shelves(), out);
        self.walk::<true>(&[], out);
        out.list_new();
    }

    /// Takes either the sprites that have a shader or the others.
    fn walk<const SHADED: bool>(&mut self, shelves: &[Shelf], out: &mut Extracted) {
        let Self { moment, assets, ref builder, ref mut placements } = *self;
        let mut shelves = shelves.iter().peekable();
        moment.world.read::<Row<'_>>().for_each_batch(|columns| {
            let (entities, sprites, (shaders, frames, repeats), (positions, rotations, scales), link) = columns;
            if SHADED && shaders.is_none() {
                return;
            }
            if shelves.next_if(|shelf| shelf.is_for(entities)).is_some_and(|shelf| shelf.show(builder, out)) {
                return;
            }
            let rows =
                Rows::<SHADED> { moment, assets, entities, sprites, shaders, frames, repeats, view: builder.view() };
            let pose = |row: usize, position: &Position2D| {
                Pose::new(position, rotations.map(|all| &all[row]), scales.map(|all| &all[row]))
            };
            match (link, positions) {
                ((None, _), Some(positions)) => rows.add_roots(out, builder, Places { positions, rotations, scales }),
                ((Some(parents), Some(transforms)), _) => rows.add(out, |row, entity, sprite, texture| {
                    let local = pose(row, &positions.map_or_else(Position2D::default, |all| all[row]));
                    let mut transform = transforms[row].to_affine();
                    if moment.lag > 0.0 && moment.history.child(entity).is_none_or(|link| link.world != transform) {
                        let parent = parents[row].parent;
                        transform = moment.place(entity, local, parent, placements.of(moment, parent)).transform;
                    }
                    Some((builder.build_skewed(sprite, transform, local.scale, texture)?, transform.translation.y))
                }),
                _ => {}
            }
        });
    }
}

type Build<'a> = &'a mut dyn FnMut(usize, Entity, &Sprite, &Texture) -> Option<(SpriteQuad, f32)>;

/// The columns of one batch.
struct Rows<'a, const SHADED: bool> {
    moment: Moment<'a>,
    assets: &'a Assets,
    entities: &'a [Entity],
    sprites: &'a [Sprite],
    shaders: Option<&'a [SpriteShader]>,
    frames: Option<&'a [SpriteFrame]>,
    repeats: Option<&'a [SpriteRepeat]>,
    view: (Vec2, Vec2),
}

impl<const SHADED: bool> Rows<'_, SHADED> {
    /// For a batch without parents. The usual ones get loops of their own, with nothing to look up.
    fn add_roots(self, out: &mut Extracted, builder: &QuadBuilder, now: Places<'_>) {
        let moment = self.moment;
        let before = if moment.lag > 0.0 { moment.history.roots(self.entities) } else { Some(now) };
        let is_plain = !SHADED && self.shaders.is_none() && self.frames.is_none() && self.repeats.is_none();
        match before.filter(|_| is_plain) {
            Some(before) if before.only_move() && now.only_move() => self.add_plain(
                out,
                builder,
                #[inline(always)]
                |row| {
                    let position = moment.position_between(before.positions[row].into(), now.positions[row].into());
                    Pose { position, scale: Vec2::ONE, angle: 0.0 }
                },
            ),
            Some(before) => self.add_plain(
                out,
                builder,
                #[inline(always)]
                |row| moment.between(before.pose(row), now.pose(row)),
            ),
            None => self.add(
                out,
                #[inline(always)]
                |row, entity, sprite, texture| {
                    let pose = match before {
                        Some(before) => moment.between(before.pose(row), now.pose(row)),
                        None => moment.root(entity, now.pose(row)),
                    };
                    Some((builder.build(sprite, pose, texture)?, pose.position.y))
                },
            ),
        }
    }

    #[inline(never)]
    fn add_plain(self, out: &mut Extracted, builder: &QuadBuilder, pose: impl Fn(usize) -> Pose) {
        // Here, the lists' lengths can stay in registers.
        let (mut quads, mut keys) = (std::mem::take(&mut out.quads), std::mem::take(&mut out.keys));
        let (mut asset, mut texture) = (Asset::NONE, Texture::WHITE);
        for (row, (sprite, &entity)) in self.sprites.iter().zip(self.entities).enumerate() {
            if !is_shown(sprite) {
                continue;
            }
            if sprite.texture != asset {
                (asset, texture) = (sprite.texture, out.textures.get(sprite.texture, self.assets));
            }
            let pose = pose(row);
            if let Some(quad) = builder.build(sprite, pose, &texture) {
                quads.push(quad);
                keys.push(self.key(entity, sprite, pose.position.y));
            }
        }
        (out.quads, out.keys) = (quads, keys);
    }

    #[inline(always)]
    fn key(&self, entity: Entity, sprite: &Sprite, y: f32) -> SortKey {
        SortKey::new(sprite.layer, sprite.y_sort.then_some(y), self.moment.world.birth(entity))
    }

    /// `build` gives a row's quad and the y that it is sorted by, unless it is culled.
    #[inline(always)]
    fn add(
        self,
        out: &mut Extracted,
        mut build: impl FnMut(usize, Entity, &Sprite, &Texture) -> Option<(SpriteQuad, f32)>,
    ) {
        // Neighbours mostly share a texture, which spares the look-up.
        let (mut asset, mut texture) = (Asset::NONE, Texture::WHITE);
        let shown = self
            .sprites
            .iter()
            .enumerate()
            .filter(|&(row, sprite)| is_shown(sprite) && self.shading(row).is_some() == SHADED);
        if let Some(repeats) = self.repeats {
            return shown.for_each(|(row, sprite)| self.repeat(out, row, sprite, repeats[row], &mut build));
        }
        if let Some(frames) = self.frames {
            for (row, sprite) in shown {
                for cut in frames[row].cuts(sprite) {
                    if cut.texture != asset {
                        (asset, texture) = (cut.texture, out.textures.get(cut.texture, self.assets));
                    }
                    let built =
                        cut.quad(sprite, &texture, |plain, texture| build(row, self.entities[row], plain, texture));
                    self.push(out, row, sprite, built);
                }
            }
            return;
        }
        for (row, sprite) in shown {
            if sprite.texture != asset {
                (asset, texture) = (sprite.texture, out.textures.get(sprite.texture, self.assets));
            }
            self.push(out, row, sprite, build(row, self.entities[row], sprite, &texture));
        }
    }

    #[inline(never)]
    fn repeat(&self, out: &mut Extracted, row: usize, sprite: &Sprite, repeat: SpriteRepeat, build: Build<'_>) {
        let (world, entity) = (self.moment.world, self.entities[row]);
        let texture = out.textures.get(sprite.texture, self.assets);
        let whole = Sprite { scale: sprite.scale * repeat.count(), ..*sprite };
        let Some((whole, y)) = build(row, entity, &whole, &texture) else { return };
        let payer = usize::from(ownership::owner(world.types(), world.components(entity)).is_some());
        for copy in repeat.copies(whole, self.view).take(out.copies_left[payer]) {
            out.copies_left[payer] -= 1;
            self.push(out, row, sprite, Some((copy, y)));
        }
    }

    #[inline(always)]
    fn shading(&self, row: usize) -> Option<&SpriteShader> {
        self.shaders.map(|all| &all[row]).filter(|shading| !shading.shader.is_none())
    }

    #[inline(always)]
    fn push(&self, out: &mut Extracted, row: usize, sprite: &Sprite, built: Option<(SpriteQuad, f32)>) {
        let Some((quad, y)) = built else { return };
        if SHADED && let Some(&SpriteShader { shader, params }) = self.shading(row) {
            let Some(shader) = out.shaders.index(shader, self.assets) else { return };
            out.effects.push(SpriteEffect { shader, params });
        }
        out.quads.push(quad);
        out.keys.push(self.key(self.entities[row], sprite, y));
    }
}

#[inline(always)]
pub(crate) fn is_shown(sprite: &Sprite) -> bool {
    sprite.visible && sprite.tint.a > 0.0
}
