//! Objects, and the templates that they are made from.

use std::collections::BTreeMap;

use caffeine_graphics::tiles::{Map, Object, Outline, Properties, Tile, TileShape};
use caffeine_package::PackagePath;
use glam::Vec2;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::properties::{marks, special};
use crate::reader::{Reader, name};
use crate::tree::{Element, Read, coordinate};

/// Of one polygon or polyline.
const MAX_POINTS: usize = 4096;

/// The files that a map has read so far.
#[derive(Default)]
pub(crate) struct Known {
    /// The map's first ID for each external tileset.
    pub(crate) tilesets: BTreeMap<PackagePath, u32>,
    /// Their tiles are by the map's IDs.
    templates: BTreeMap<PackagePath, Object>,
}

struct Template {
    object: Object,
    /// With the template's first ID for it.
    tileset: Option<(PackagePath, u32)>,
}

fn blank() -> Object {
    Object { opacity: 1.0, ..Object::default() }
}

impl Reader<'_, '_> {
    /// An object of a map, which gains the tileset of its template if it lacks that.
    pub(crate) fn object(&mut self, element: &Element, map: &mut Map, known: &mut Known) -> Read<Object> {
        let template = element.get("template").map(|written| self.resolve(element, written)).transpose()?;
        if let Some(path) = template.as_ref().filter(|path| !known.templates.contains_key(path)) {
            let Template { mut object, tileset } =
                self.follow(element, path, "template", |it, root| it.template(root))?;
            if let Some((path, own_first)) = tileset.filter(|_| object.tile != Tile::EMPTY) {
                let first = match known.tilesets.get(&path) {
                    Some(&first) => first,
                    None => self.add_external_tileset(element, path, None, map, known)?,
                };
                object.tile = object.tile.with_id(first.saturating_add(object.tile.id()).saturating_sub(own_first));
            }
            known.templates.insert(path.clone(), object);
        }
        let blank = blank();
        let mut object = self.instance(element, template.map_or(&blank, |path| &known.templates[&path]), Some(map))?;
        let path = |text: &str| PackagePath::qualified(text).ok();
        object.prefab = special(element, &object.properties, ("prefab", "a file of the package"), path)?;
        // A tile's ID changes when a tileset before its own grows.
        let tile = map.tileset(object.tile).map(|(set, number)| {
            let picture = set.picture(number).map(|it| (it.corner, it.size, self.image_key(it.image)));
            let shape = |it: &TileShape| (it.min, it.max, it.is_round, it.marks.facts());
            let own = set.tiles.get(&number);
            let own = own.map(|it| (it.frames.is_empty(), it.shapes.iter().map(shape).collect::<Vec<_>>()));
            json!([set.name, number, picture, own, set.marks.facts()])
        });
        object.fingerprint = fingerprint(&object, tile);
        Ok(object)
    }

    /// One with neither a template nor a tile.
    pub(crate) fn plain_object(&self, element: &Element) -> Read<Object> {
        self.instance(element, &blank(), None)
    }

    fn template(&mut self, root: &Element) -> Read<Template> {
        let object = root.child("object").ok_or_else(|| root.mistake("this template has no object"))?;
        let tileset = root.child("tileset");
        let tileset = tileset
            .map(|set| Ok((self.resolve(set, set.get("source").unwrap_or_default())?, set.required("firstgid")?)));
        Ok(Template { object: self.plain_object(object)?, tileset: tileset.transpose()? })
    }

    /// What an element says, over `base`, over what its tile has in `map`.
    fn instance(&self, element: &Element, base: &Object, map: Option<&Map>) -> Read<Object> {
        let tile = element.whole("gid")?.map_or(base.tile, Tile::from_bits);
        let (mut size, mut corner) = (element.pair(["width", "height"], base.size)?, Vec2::ZERO);
        let (mut class, mut of_tile) = (element.class().unwrap_or(&base.class), &Properties::new());
        if let Some(map) = map
            && let Some((set, number)) = map.tileset(tile)
        {
            let pixels = set.picture(number).map(|picture| picture.size.as_vec2());
            let pixels = pixels.filter(|size| size.min_element() > 0.0).unwrap_or(map.cell);
            size = Vec2::select(size.cmpeq(Vec2::ZERO), pixels, size);
            corner = (set.offset / pixels - set.alignment) * size;
            if let Some(own) = set.tiles.get(&number) {
                (class, of_tile) = (if class.is_empty() { &own.class } else { class }, &own.properties);
            }
        }
        let properties = self.properties(element, &[of_tile, &base.properties])?;
        let opacity = element.number("opacity")?.map_or(base.opacity, |opacity| opacity.clamp(0.0, 1.0));
        let object = Object {
            id: element.whole("id")?.unwrap_or(0),
            name: name(element, element.get("name").or(Some(&base.name)))?,
            class: name(element, Some(class))?,
            position: element.pair(["x", "y"], Vec2::ZERO)?,
            corner,
            size,
            rotation: element.number("rotation")?.map_or(base.rotation, f32::to_radians),
            outline: outline(element)?.unwrap_or_else(|| base.outline.clone()),
            tile,
            opacity: element.flag("visible")?.map_or(opacity, |is_visible| match is_visible {
                true if base.opacity == 0.0 => 1.0,
                true => opacity,
                false => 0.0,
            }),
            marks: marks(element, &properties)?,
            properties,
            prefab: None,
            fingerprint: 0,
        };
        let points = if let Outline::Polygon(all) | Outline::Polyline(all) = &object.outline { all.len() } else { 0 };
        self.spend(element, size_of::<Object>() + object.name.len() + object.class.len() + 64 * points)?;
        Ok(object)
    }
}

/// Saved games hold it, and an object whose fingerprint differs is spawned again. So it is of plain values, which no change
/// to a struct alters, and one that is added may count only where a file sets it. The prefab and the marks are properties.
fn fingerprint(object: &Object, tile: Option<Value>) -> u64 {
    let outline = match &object.outline {
        Outline::Rectangle => json!("rectangle"),
        Outline::Ellipse => json!("ellipse"),
        Outline::Point => json!("point"),
        Outline::Polygon(points) => json!(["polygon", points]),
        Outline::Polyline(points) => json!(["polyline", points]),
    };
    let Object { id, name, class, position, corner, size, rotation, opacity, properties, .. } = object;
    let flips = object.tile.flips();
    let facts = json!([id, name, class, position, corner, size, rotation, outline, opacity, properties, tile, flips]);
    xxh3_64(facts.to_string().as_bytes())
}

fn outline(object: &Element) -> Read<Option<Outline>> {
    let points = |shape: &Element| {
        let pair = |pair: &str| {
            let point = pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(coordinate(x)?, coordinate(y)?)));
            point.ok_or_else(|| shape.mistake("each of its `points` must be two numbers with a comma between"))
        };
        let written = shape.get("points").unwrap_or_default().split_whitespace().map(pair);
        let listed = shape.all("item").map(|point| point.pair(["x", "y"], Vec2::ZERO));
        let points: Vec<_> = written.chain(listed).take(MAX_POINTS + 1).collect::<Read<_>>()?;
        shape.ensure(points.len() <= MAX_POINTS, || format!("a shape has at most {MAX_POINTS} points")).map(|()| points)
    };
    let shape = |child: &Element| match &*child.tag {
        "ellipse" => Some(Ok(Outline::Ellipse)),
        "point" => Some(Ok(Outline::Point)),
        "polygon" => Some(points(child).map(Outline::Polygon)),
        "polyline" => Some(points(child).map(Outline::Polyline)),
        _ => None,
    };
    object.children.iter().find_map(shape).transpose()
}
