//! Tilesets, in a map or in files of their own.

use std::collections::BTreeMap;

use caffeine_diagnostics::excerpt;
use caffeine_graphics::tiles::{Outline, Picture, Tile, TileShape, TileType, Tileset};
use glam::{UVec2, Vec2, vec2};

use crate::properties::marks;
use crate::reader::{Reader, name};
use crate::tree::{Element, Read};

/// Of one tile.
const MAX_SHAPES: usize = 16;

impl Reader<'_, '_> {
    pub(crate) fn tileset(&mut self, set: &Element) -> Read<Tileset> {
        let mut tiles = BTreeMap::new();
        for tile in set.all("tile") {
            let number: u32 = tile.required("id")?;
            tile.ensure(number < Tile::MAX_ID, || format!("a tile's `id` is below {}", Tile::MAX_ID))?;
            tiles.insert(number, self.tile(tile)?);
        }
        let (mut count, mut columns) = (tiles.last_key_value().map_or(0, |(&last, _)| last + 1), 1);
        let (margin, spacing) =
            (set.whole("margin")?.unwrap_or(0_u16).into(), set.whole("spacing")?.unwrap_or(0_u16).into());
        let mut sheet = self.picture(set)?;
        if let Some(Picture { corner, size, .. }) = &mut sheet {
            let tile = UVec2::new(set.required::<u16>("tilewidth")?.into(), set.required::<u16>("tileheight")?.into());
            set.ensure(tile.min_element() > 0, || "a tile is at least a pixel wide and high".into())?;
            let fitting =
                size.saturating_add(UVec2::splat(spacing)).saturating_sub(UVec2::splat(margin)) / (tile + spacing);
            columns = set.whole("columns")?.filter(|&columns| columns > 0).unwrap_or(fitting.x);
            count = set.whole("tilecount")?.unwrap_or(fitting.x.saturating_mul(fitting.y));
            set.ensure(columns > 0, || "it tells neither its `columns` nor the size of its image".into())?;
            (*corner, *size) = (UVec2::splat(margin), tile);
        }
        if let Some(&(frame, _)) = tiles.values().flat_map(|tile| &tile.frames).find(|&&(frame, _)| frame >= count) {
            self.note(format!("an animation has tile {frame}, which its tileset lacks, and shows nothing then"));
        }
        let offset = set.child("tileoffset").map(|offset| offset.pair(["x", "y"], Vec2::ZERO));
        Ok(Tileset {
            name: name(set, set.get("name"))?,
            first: 0,
            count,
            sheet,
            columns,
            spacing,
            offset: offset.transpose()?.unwrap_or_default(),
            alignment: alignment(set)?,
            fits_grid: set.get("tilerendersize") == Some("grid"),
            keeps_aspect: set.get("fillmode") == Some("preserve-aspect-fit"),
            marks: marks(set, &self.properties(set, &[])?)?,
            tiles,
        })
    }

    fn tile(&mut self, tile: &Element) -> Read<TileType> {
        self.spend(tile, 2 * size_of::<TileType>())?;
        let mut picture = self.picture(tile)?;
        if let Some(Picture { corner, size, .. }) = &mut picture {
            *corner = UVec2::new(tile.whole("x")?.unwrap_or(0), tile.whole("y")?.unwrap_or(0));
            *size = UVec2::new(tile.whole("width")?.unwrap_or(size.x), tile.whole("height")?.unwrap_or(size.y));
        }
        let (mut frames, mut end) = (Vec::new(), 0);
        for frame in tile.child("animation").into_iter().flat_map(|animation| animation.all("frame")) {
            end += u64::from(frame.required::<u32>("duration")?);
            frames.push((frame.required("tileid")?, end));
        }
        let mut shapes = Vec::new();
        for shape in tile.child("objectgroup").into_iter().flat_map(|group| group.all("object")) {
            shapes.extend(self.shape(shape)?);
            shape.ensure(shapes.len() <= MAX_SHAPES, || format!("a tile has at most {MAX_SHAPES} collision shapes"))?;
        }
        let properties = self.properties(tile, &[])?;
        Ok(TileType {
            picture,
            class: name(tile, tile.class())?,
            marks: marks(tile, &properties)?,
            properties,
            shapes,
            frames,
        })
    }

    /// The upright box around an object of the collision editor, unless it has no area.
    fn shape(&mut self, shape: &Element) -> Read<Option<TileShape>> {
        let object = self.plain_object(shape)?;
        if matches!(&object.outline, Outline::Polygon(_)) {
            self.note("a polygon in a tile's collision shapes collides as the box around it".into());
        }
        let turn = Vec2::from_angle(object.rotation);
        let points = match &object.outline {
            Outline::Polygon(points) => points.iter().map(|&point| object.position + turn.rotate(point)).collect(),
            Outline::Rectangle | Outline::Ellipse => {
                [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|at| object.point(at)).to_vec()
            }
            Outline::Point | Outline::Polyline(_) => Vec::new(),
        };
        let (min, max) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        let is_round = object.outline == Outline::Ellipse;
        Ok(min.cmplt(max).all().then_some(TileShape { min, max, is_round, marks: object.marks }))
    }
}

fn alignment(set: &Element) -> Read<Vec2> {
    Ok(match set.get("objectalignment").unwrap_or("unspecified") {
        "topleft" => vec2(0.0, 0.0),
        "top" => vec2(0.5, 0.0),
        "topright" => vec2(1.0, 0.0),
        "left" => vec2(0.0, 0.5),
        "center" => vec2(0.5, 0.5),
        "right" => vec2(1.0, 0.5),
        "bottomleft" | "unspecified" => vec2(0.0, 1.0),
        "bottom" => vec2(0.5, 1.0),
        "bottomright" => vec2(1.0, 1.0),
        other => return Err(set.mistake(format!("`{}` is no alignment", excerpt(other)))),
    })
}
