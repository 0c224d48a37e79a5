//! The entities of a map's objects.

use super::dumped::ADOPTED;
use super::fields::Fields;
use super::sponsors::Sponsors;
use super::{Placing, Turn, take_away, tree};
use caffeine_diagnostics::excerpt;
use caffeine_ecs::{Commands, Name, World};
use caffeine_graphics::tiles::{Bound, Brought, Instance, Layer, MapObject, Object, Outline, Tile, TileMap, TileShape};
use caffeine_graphics::{Blend, Camera2D, Sprite};
use caffeine_package::PackagePath;
use caffeine_sandbox::Spawned;
use caffeine_scene::{Blueprint, Collider2D, ColliderShape, LocalTransform, Position2D, Rotation2D, Terms};
use caffeine_schema::{Color, Entity};
use glam::{BVec2, Mat2, Vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The classes and prefabs that one map's objects have.
const MAX_KINDS: usize = 1024;
/// What looking for a prefab counts as, in entities.
const WORK_OF_KIND: u64 = 256;
/// All that an object may get besides its prefab and its properties.
const BYTES: usize = size_of::<(Position2D, Rotation2D, Name, MapObject, Sprite, Collider2D)>();

type Found = Result<Option<Arc<Blueprint>>, String>;

pub(super) struct Spawner<'a, 'p, 's> {
    placing: &'a mut Placing<'p>,
    world: &'a mut World,
    sponsors: &'a mut Sponsors<'s>,
    map_entity: Entity,
    settings: TileMap,
    bound: &'a Bound,
    /// Of the map, in the world.
    place: LocalTransform,
    turn: Turn,
    kinds: BTreeMap<(&'a str, Option<&'a PackagePath>), Found>,
    /// The mods whose patches of prefabs have found no room.
    without: Vec<String>,
    /// What mods' prefabs may yet weigh, since reading them is what takes the time.
    weight_left: usize,
}

impl<'a, 'p, 's> Spawner<'a, 'p, 's> {
    pub(super) fn new(
        placing: &'a mut Placing<'p>,
        world: &'a mut World,
        sponsors: &'a mut Sponsors<'s>,
        map_entity: Entity,
        bound: &'a Bound,
        place: LocalTransform,
        turn: Turn,
    ) -> Self {
        let settings = world.get(map_entity).copied().unwrap_or_default();
        let (kinds, without, weight_left) = (BTreeMap::new(), Vec::new(), (sponsors.limits.file_mb as usize) << 20);
        Self { placing, world, sponsors, map_entity, settings, bound, place, turn, kinds, without, weight_left }
    }

    /// Spawns the objects that are new, and again those that have changed, and destroys those that are gone.
    pub(super) fn run(mut self, brought: &mut Brought) {
        let (bound, mut old, mut fresh) = (self.bound, std::mem::take(&mut brought.objects), BTreeSet::new());
        let followed = self.world.resource::<Camera2D>().target;
        let layers = || bound.map.layers.iter().filter(|layer| !layer.is_scenery());
        for layer in layers() {
            let Layer { offset, tint, marks, y_sort, is_additive, .. } = layer;
            // Saved games hold its hash, so it is of plain values.
            let tint = [tint.r, tint.g, tint.b, tint.a];
            let look = serde_json::json!([offset, tint, marks.facts(), y_sort, is_additive]).to_string();
            let sprite_layer = layer.sprite_layer.saturating_add(self.settings.layer);
            for object in layer.objects() {
                self.sponsors.work += 1 + object.properties.len() as u64;
                let fingerprint = xxh3_64_with_seed(look.as_bytes(), object.fingerprint);
                let before = old.remove(&object.id);
                let adopt = |it| Instance { fingerprint, sprite_layer, is_animated: self.is_animated(object), ..it };
                let before = before.map(|it| if it.fingerprint == ADOPTED { adopt(it) } else { it });
                let kept = before.filter(|it| it.fingerprint == fingerprint || !self.world.contains(it.entity));
                let (entity, is_animated) = if let Some(kept) = kept {
                    self.raise(kept.entity, sprite_layer.saturating_sub(kept.sprite_layer));
                    (kept.entity, kept.is_animated)
                } else {
                    before.into_iter().for_each(|it| take_away(self.world, it.entity, &brought.mods));
                    let archetypes = self.world.archetype_count();
                    let spawned = self.spawn(layer, object, sprite_layer);
                    self.sponsors.count_archetypes(self.world, archetypes);
                    let Ok(spawned) = spawned.map_err(|cause| self.complain(object, "is left out", &cause)) else {
                        continue;
                    };
                    fresh.insert(object.id);
                    if before.is_some_and(|it| it.entity == followed) {
                        self.world.resource_mut::<Camera2D>().target = spawned.0;
                    }
                    spawned
                };
                brought.objects.insert(object.id, Instance { fingerprint, entity, sprite_layer, is_animated });
            }
        }
        old.into_values().for_each(|it| take_away(self.world, it.entity, &brought.mods));

        // Properties come last, since they may name any object.
        let is_fresh = |id: &str| id.parse().is_ok_and(|id| fresh.contains(&id));
        for object in layers().flat_map(Layer::objects) {
            let Some(&Instance { entity, .. }) = brought.objects.get(&object.id) else { continue };
            for (name, value) in &object.properties {
                let only_links = !fresh.contains(&object.id);
                if only_links && !value.as_str().is_some_and(is_fresh) {
                    continue;
                }
                let (assets, map) = (self.placing.assets, &*bound.map);
                let fields = Fields { assets, map, objects: &brought.objects, only_links };
                if let Err(cause) = fields.set(self.world, self.sponsors, entity, name, value) {
                    self.complain(object, format_args!("is left without its property `{}`", excerpt(name)), &cause);
                }
            }
        }
    }

    fn complain(&mut self, object: &Object, outcome: impl std::fmt::Display, cause: &str) {
        let called = [&object.name, &object.class].into_iter().find(|word| !word.is_empty());
        let called = called.map(|word| format!(" (\"{}\")", excerpt(word))).unwrap_or_default();
        self.sponsors.complain(format_args!("object {}{called} {outcome}: {cause}", object.id));
    }

    /// Also tells whether the entity shows an animated tile.
    fn spawn(&mut self, layer: &Layer, object: &'a Object, sprite_layer: i32) -> Result<(Entity, bool), String> {
        let scale = Vec2::new(self.place.scale.x, self.place.scale.y);
        let angle = self.place.rotation.angle - object.rotation * 1.0_f32.copysign(scale.x * scale.y);
        let size = object.size * scale;
        let has_area = size.x * size.y != 0.0 && matches!(object.outline, Outline::Rectangle | Outline::Ellipse);
        let mut solid = self.solid_part(layer, object);
        if solid.take_if(|_| !has_area).is_some()
            && matches!(object.outline, Outline::Polygon(_) | Outline::Polyline(_))
        {
            self.complain(object, "has no collider", "only rectangles, ellipses and tiles can have one");
        }
        if solid.is_some() {
            let collider = self.world.register::<Collider2D>();
            self.sponsors.admit(collider, self.world)?;
        }
        let entity = self.spawn_prefab(object)?;
        self.raise(entity, sprite_layer);

        // What is sorted by y stands on its position.
        let origin = Vec2::new(0.5, if layer.y_sort && object.tile != Tile::EMPTY { 1.0 } else { 0.5 });
        let to_world = self.place.to_affine();
        let at = |fraction| to_world.transform_point2((layer.offset + object.point(fraction)) * Vec2::new(1.0, -1.0));
        let (world, class) = (&mut *self.world, object.class.as_str().into());
        world.insert(entity, Position2D::from(at(if has_area { origin } else { Vec2::ZERO })));
        world.insert(entity, MapObject { map: self.map_entity, id: object.id, size: object.size, class });
        if angle != 0.0 {
            world.insert(entity, Rotation2D { angle });
        }
        if !object.name.is_empty() {
            world.insert(entity, Name::from(object.name.as_str()));
        }

        let upright = |size: Vec2| if angle == 0.0 { size.abs() } else { Mat2::from_angle(angle).abs() * size.abs() };
        let is_zone = |own: &Collider2D| (own.is_static || own.is_trigger) && own.shape == ColliderShape::Box;
        match world.get_mut::<Collider2D>(entity) {
            Some(own) if has_area && object.tile == Tile::EMPTY && is_zone(own) => own.size = upright(size),
            None if let Some(TileShape { min, max, is_round, marks }) = solid => {
                let outline = marks.collider(upright(size * (max - min)), is_round);
                world.insert(entity, Collider2D { offset: at(min.midpoint(max)) - at(origin), ..outline });
            }
            _ => {}
        }

        let [flip_x, flip_y, _] = object.tile.flips();
        if let Some(own) = world.get_mut::<Sprite>(entity) {
            (own.flip_x, own.flip_y, own.y_sort) =
                (own.flip_x ^ flip_x, own.flip_y ^ flip_y, own.y_sort || layer.y_sort);
            return Ok((entity, false));
        }
        let Some((set, number)) = self.bound.map.tileset(object.tile) else { return Ok((entity, false)) };
        let Some(picture) = set.picture_at(number, 0) else { return Ok((entity, false)) };
        let pixels = Some(picture.size.as_vec2()).filter(|size| size.min_element() > 0.0).unwrap_or(object.size);
        let sprite = Sprite {
            origin,
            scale: size / pixels,
            tint: Color { a: layer.tint.a * object.opacity, ..layer.tint },
            layer: sprite_layer,
            y_sort: layer.y_sort,
            flip_x,
            flip_y,
            blend: if layer.is_additive { Blend::Additive } else { Blend::Alpha },
            filter: self.settings.filter,
            ..Sprite::default()
        };
        world.insert(entity, self.bound.sprite(picture, &sprite));
        Ok((entity, self.is_animated(object)))
    }

    fn is_animated(&self, object: &Object) -> bool {
        let own = self.bound.map.tileset(object.tile).and_then(|(set, number)| set.tiles.get(&number));
        own.is_some_and(|tile| !tile.frames.is_empty())
    }

    /// The part of an object that collides, in fractions of its box, if its marks or its tile's shapes ask for one.
    fn solid_part(&self, layer: &Layer, object: &Object) -> Option<TileShape> {
        let is_round = object.outline == Outline::Ellipse;
        let whole = TileShape { min: Vec2::ZERO, max: Vec2::ONE, is_round, marks: object.marks.or(layer.marks) };
        let Some((set, number)) = self.bound.map.tileset(object.tile) else {
            return whole.marks.collide(false).then_some(whole);
        };
        let marks = object.marks.or(set.marks).or(layer.marks);
        let shapes = set.tiles.get(&number).into_iter().flat_map(|tile| tile.shapes.iter().copied());
        let around = |a: TileShape, b: TileShape| TileShape {
            min: a.min.min(b.min),
            max: a.max.max(b.max),
            is_round: false,
            ..a
        };
        let pixels = set.picture(number).map(|picture| picture.size.as_vec2()).filter(|size| size.min_element() > 0.0);
        let Some((drawn, pixels)) = shapes.reduce(around).zip(pixels) else {
            return marks.collide(false).then_some(TileShape { marks, ..whole });
        };
        let [flip_x, flip_y, _] = object.tile.flips();
        let [a, b] =
            [drawn.min / pixels, drawn.max / pixels].map(|at| Vec2::select(BVec2::new(flip_x, flip_y), 1.0 - at, at));
        let marks = drawn.marks.or(marks);
        marks.collide(true).then_some(TileShape { min: a.min(b), max: a.max(b), marks, ..drawn })
    }

    /// Moves the sprites of an entity and of those below it by some layers.
    fn raise(&mut self, entity: Entity, layers: i32) {
        for entity in if layers == 0 { Vec::new() } else { tree(self.world, entity) } {
            self.world.get_mut::<Sprite>(entity).into_iter().for_each(|it| it.layer = it.layer.saturating_add(layers));
        }
    }

    /// The root of the object's prefab, or an empty entity if it has none.
    fn spawn_prefab(&mut self, object: &'a Object) -> Result<Entity, String> {
        let Some(blueprint) = self.prefab(object)? else {
            self.sponsors.charge(self.world, 1, BYTES)?;
            let entity = self.world.spawn((Position2D::default(),));
            self.sponsors.tag.into_iter().for_each(|tag| _ = self.world.insert_bytes(entity, tag, &[]));
            return Ok(entity);
        };
        let (mut count, mut bytes) = (blueprint.template.len(), blueprint.template.bytes() + BYTES);
        for share in &blueprint.shares {
            (count, bytes) = (count.saturating_sub(share.entities), bytes.saturating_sub(share.bytes));
            match self.sponsors.charge_to(&share.name, self.world, share.entities, share.bytes) {
                Err(cause) if share.is_patched && !self.without.contains(&share.name) => {
                    let line = format!("`{}` is spawned without its patches: {cause}", blueprint.draft.name);
                    self.placing.setting.prefabs.complain(&share.name, line);
                    self.without.push(share.name.clone());
                    self.kinds.clear();
                    return self.spawn_prefab(object);
                }
                charged => charged?,
            }
        }
        self.sponsors.charge(self.world, count, bytes)?;
        let (entities, mut commands) =
            (Vec::from_iter((0..blueprint.template.len()).map(|_| self.world.reserve())), Commands::default());
        blueprint.template.queue(&mut commands, &entities);
        commands.apply(self.world);
        let root = entities[0];
        if let Some(spawned) = &mut self.placing.spawned {
            spawned.push(Spawned { blueprint, entities });
        }
        Ok(root)
    }

    fn prefab(&mut self, object: &'a Object) -> Found {
        let key = (if object.prefab.is_some() { "" } else { object.class.as_str() }, object.prefab.as_ref());
        if let Some(known) = self.kinds.get(&key) {
            return known.clone();
        }
        if self.kinds.len() >= MAX_KINDS {
            return Err(format!("a map's objects have at most {MAX_KINDS} classes and prefabs"));
        }
        self.sponsors.work += WORK_OF_KIND;
        let found = self.path(object).and_then(|path| path.map(|path| self.read(&path)).transpose());
        self.kinds.insert(key, found.clone());
        found
    }

    /// What the `prefab` property names, or else the file of the class in the first package that has one.
    fn path(&self, object: &Object) -> Result<Option<PackagePath>, String> {
        let library = &self.placing.setting.library;
        let game = library.game().manifest().name.as_str();
        let reach = |path: &PackagePath| {
            let whole = path.within(library.home(path));
            let mut from = self.bound.map.authors.iter().map(String::as_str).chain([game]);
            from.try_for_each(|from| library.resolve(from, whole.as_str()).map(drop)).map_err(|error| error.to_string())
        };
        if let Some(path) = &object.prefab {
            return reach(path).map(|()| Some(if path.package() == Some(game) { path.local() } else { path.clone() }));
        }
        let classes = [object.class.clone(), object.class.to_lowercase()].into_iter().filter(|class| !class.is_empty());
        let paths = Vec::from_iter(classes.filter_map(|class| PackagePath::new(&format!("prefabs/{class}.json")).ok()));
        let of_authors =
            self.bound.map.authors.iter().flat_map(|author| paths.iter().map(move |path| path.within(author)));
        let mut candidates = of_authors.chain(paths.iter().cloned());
        Ok(candidates.find(|path| library.has(path) && reach(path).is_ok()))
    }

    fn read(&mut self, path: &PackagePath) -> Result<Arc<Blueprint>, String> {
        let (setting, assets, types) = (self.placing.setting, self.placing.assets, self.world.types());
        if path.package().is_some() && self.weight_left == 0 {
            return Err(format!(
                "too many of the mod's prefabs are large or broken{}",
                caffeine_package::ModLimits::cure("file_mb")
            ));
        }
        let spawner = self.sponsors.tag.and(self.sponsors.names.first().cloned());
        let terms = Terms { spawner, without: self.without.clone() };
        let found = setting.prefabs.get(path, &terms, &setting.library, types, assets);
        if let Some(of) = path.package() {
            let weight = found.as_ref().map_or((self.sponsors.limits.file_mb as usize) << 18, |it| it.weight_of(of));
            self.weight_left = self.weight_left.saturating_sub(weight);
            self.sponsors.work += weight as u64 / 256;
        }
        let blueprint = found.map_err(|problem| problem.to_string())?;
        if blueprint.template.is_empty() {
            return Err(format!("`{path}` has no entities"));
        }
        if !self.sponsors.names.is_empty() {
            blueprint.needs.iter().try_for_each(|&id| self.sponsors.admit(id, self.world))?;
        }
        for path in blueprint.assets.values() {
            if assets.request_or_log(path).is_some() && self.turn == Turn::Start {
                drop(assets.load_now(path.as_str()));
            }
        }
        Ok(blueprint)
    }
}
