//! A map, and its layers with their groups flattened.

use std::collections::BTreeSet;

use caffeine_diagnostics::excerpt;
use caffeine_graphics::tiles::{Area, Content, Layer, Map, Marks, Overhang, Tile, Tileset};
use caffeine_package::PackagePath;
use caffeine_schema::Color;
use glam::{BVec2, IVec2, Vec2};

use crate::cells::area;
use crate::objects::Known;
use crate::properties::{marks, special, switch};
use crate::reader::{Reader, name};
use crate::tree::{Element, Read};

const MAX_LAYERS: usize = 256;
const MAX_OBJECTS: usize = 1 << 16;

/// What a group passes on to all that is in it.
#[derive(Clone, Copy)]
struct Look {
    offset: Vec2,
    parallax: Vec2,
    tint: Color,
    marks: Marks,
    y_sort: bool,
    sprite_layer: Option<i32>,
}

/// A map whose layers are being read.
struct Progress {
    map: Map,
    known: Known,
    is_infinite: bool,
    /// What each layer's `layer` property says.
    sprite_layers: Vec<Option<i32>>,
}

impl Reader<'_, '_> {
    pub(crate) fn map(&mut self, root: &Element) -> Read<Map> {
        let orientation = root.get("orientation").unwrap_or("orthogonal");
        root.ensure(orientation == "orthogonal", || {
            format!("this map is {}, and the engine reads only orthogonal ones", excerpt(orientation))
        })?;
        let cell = Vec2::new(root.required::<u16>("tilewidth")?.into(), root.required::<u16>("tileheight")?.into());
        root.ensure(cell.min_element() > 0.0, || "a tile is at least a pixel wide and high".into())?;
        let order = root.get("renderorder").unwrap_or_default();
        let map = Map {
            cell,
            area: area(root, IVec2::ZERO)?,
            reversed: BVec2::new(order.starts_with("left"), order.ends_with("up")),
            parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
            background: root.colour("backgroundcolor")?,
            properties: self.properties(root, &[])?,
            ..Map::default()
        };
        let is_infinite = root.flag("infinite")? == Some(true);
        let mut progress = Progress { map, known: Known::default(), is_infinite, sprite_layers: Vec::new() };
        for set in root.all("tileset") {
            let (first, Progress { map, known, .. }) = (Some(set.required("firstgid")?), &mut progress);
            match set.get("source") {
                Some(source) => self.add_external_tileset(set, self.resolve(set, source)?, first, map, known)?,
                None => add_tileset(set, self.tileset(set)?, first, map)?,
            };
        }
        let (tint, marks) = (Color::WHITE, Marks::default());
        let look = Look { offset: Vec2::ZERO, parallax: Vec2::ONE, tint, marks, y_sort: false, sprite_layer: None };
        self.layers(root, look, &mut progress)?;
        Ok(progress.finish())
    }

    /// Returns its first ID, which unless it is given is the next that is free.
    pub(crate) fn add_external_tileset(
        &mut self,
        at: &Element,
        path: PackagePath,
        first: Option<u32>,
        map: &mut Map,
        known: &mut Known,
    ) -> Read<u32> {
        let first = add_tileset(at, self.follow(at, &path, "tileset", |it, root| it.tileset(root))?, first, map)?;
        known.tilesets.insert(path, first);
        Ok(first)
    }

    fn layers(&mut self, parent: &Element, outer: Look, progress: &mut Progress) -> Read<()> {
        let is_layer = |it: &&Element| matches!(&*it.tag, "layer" | "objectgroup" | "imagelayer" | "group");
        for element in parent.children.iter().filter(is_layer) {
            let properties = self.properties(element, &[])?;
            let (own, all) = (element.colour("tintcolor")?.unwrap_or(Color::WHITE), outer.tint);
            let opacity = element.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
            let opacity = if element.flag("visible")? == Some(false) { 0.0 } else { opacity };
            let number = special(element, &properties, ("layer", "a whole number"), |text| text.parse().ok());
            // Games also use this name for words of their own.
            let number = number.unwrap_or_default();
            let look = Look {
                offset: outer.offset + element.pair(["offsetx", "offsety"], Vec2::ZERO)?,
                parallax: outer.parallax * element.pair(["parallaxx", "parallaxy"], Vec2::ONE)?,
                tint: Color::rgba(own.r * all.r, own.g * all.g, own.b * all.b, own.a * all.a * opacity),
                marks: marks(element, &properties)?.or(outer.marks),
                y_sort: switch(element, &properties, "y_sort")?.unwrap_or(outer.y_sort),
                sprite_layer: number.or(outer.sprite_layer),
            };
            let content = match &*element.tag {
                "layer" => Content::Tiles(self.grid(element, &progress.map, progress.is_infinite)?),
                "objectgroup" => self.objects(element, progress)?,
                "imagelayer" => {
                    let repeats = |key| element.flag(key).map(Option::unwrap_or_default);
                    Content::Image(self.picture(element)?, BVec2::new(repeats("repeatx")?, repeats("repeaty")?))
                }
                _ => {
                    self.layers(element, look, progress)?;
                    continue;
                }
            };
            element
                .ensure(progress.map.layers.len() < MAX_LAYERS, || format!("a map has at most {MAX_LAYERS} layers"))?;
            if let Content::Objects(objects) = &content
                && look.parallax != Vec2::ONE
                && objects.iter().any(|object| !object.class.is_empty() || object.prefab.is_some())
            {
                let name = excerpt(element.get("name").unwrap_or_default());
                self.note(format!(
                    "the layer `{name}` has parallax, so its objects are only drawn, and become no entities"
                ));
            }
            progress.sprite_layers.push(look.sprite_layer);
            progress.map.layers.push(Layer {
                id: element.whole("id")?.unwrap_or(0),
                name: name(element, element.get("name"))?,
                class: name(element, element.get("class"))?,
                content,
                offset: look.offset,
                parallax: look.parallax,
                tint: look.tint,
                is_additive: element.get("mode") == Some("add"),
                overhang: Overhang::default(),
                sprite_layer: 0,
                y_sort: look.y_sort,
                properties,
                marks: look.marks,
            });
        }
        Ok(())
    }

    fn objects(&mut self, group: &Element, Progress { map, known, .. }: &mut Progress) -> Read<Content> {
        let mut objects = Vec::new();
        for element in group.all("object") {
            element.ensure(map.objects.len() < MAX_OBJECTS, || format!("a map has at most {MAX_OBJECTS} objects"))?;
            map.objects.push((map.layers.len(), objects.len()));
            objects.push(self.object(element, map, known)?);
        }
        if group.get("draworder") != Some("index") {
            objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        Ok(Content::Objects(objects))
    }
}

fn add_tileset(at: &Element, set: Tileset, first: Option<u32>, map: &mut Map) -> Read<u32> {
    let (least, free) = map.tilesets.last().map_or((1, 1), |last| (last.first + 1, last.first + last.count.max(1)));
    let first = first.unwrap_or(free);
    at.ensure(map.tilesets.len() < Map::MAX_TILESETS, || format!("a map has at most {} tilesets", Map::MAX_TILESETS))?;
    at.ensure(first >= least && first.saturating_add(set.count) <= Tile::MAX_ID, || {
        format!("its `firstgid` must be at least {least}, and its last tile's below {}", Tile::MAX_ID)
    })?;
    // A tileset may have grown since the map was saved.
    map.tilesets.last_mut().into_iter().for_each(|last| last.count = last.count.min(first - last.first));
    map.tilesets.push(Tileset { first, ..set });
    Ok(first)
}

/// Old files have no IDs, and files that programs write may repeat them.
fn make_unique<'a>(ids: impl Iterator<Item = &'a mut u32>) {
    let mut taken = BTreeSet::from([0]);
    let lacking: Vec<_> = ids.filter(|id| !taken.insert(**id)).collect();
    lacking.into_iter().zip((1..).filter(|id| !taken.contains(id))).for_each(|(id, free)| *id = free);
}

impl Progress {
    fn finish(self) -> Map {
        let Self { mut map, sprite_layers, is_infinite, .. } = self;
        make_unique(map.layers.iter_mut().map(|layer| &mut layer.id));
        let objects = map.layers.iter_mut().flat_map(|layer| match &mut layer.content {
            Content::Objects(objects) => &mut objects[..],
            _ => &mut [],
        });
        make_unique(objects.map(|object| &mut object.id));
        map.objects.sort_by_key(|&(layer, index)| map.layers[layer].objects()[index].id);

        let has_entities = |layer: &Layer| matches!(layer.content, Content::Objects(_)) && !layer.is_scenery();
        let given = sprite_layers.iter().enumerate().find_map(|(index, number)| Some((index, (*number)?)));
        let (index, number) =
            given.unwrap_or((map.layers.iter().position(has_entities).unwrap_or(map.layers.len()), 0));
        let mut next = number.saturating_sub(index as i32);
        for (layer, given) in map.layers.iter_mut().zip(sprite_layers) {
            layer.sprite_layer = given.unwrap_or(next);
            next = layer.sprite_layer.saturating_add(1);
        }

        if is_infinite {
            let areas = map.layers.iter().filter_map(|layer| Some(layer.grid()?.area()));
            map.area = areas.fold(Area::default(), Area::union);
        }
        map.most_shapes = 1;
        for index in 0..map.layers.len() {
            let chunks = map.layers[index].grid().into_iter().flat_map(|grid| grid.chunks());
            map.layers[index].overhang =
                chunks.fold(Overhang::default(), |so_far, (_, cells)| so_far.with(&map, cells));
        }
        for set in &map.tilesets {
            map.most_shapes = set.tiles.values().map(|tile| tile.shapes.len()).fold(map.most_shapes, usize::max);
        }
        map
    }
}
