//! From a world to a scene file.

use super::VERSION;
use caffeine_ecs::{Name, References, Time, World};
use caffeine_schema::{Asset, Entity, Role};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};
use std::cell::RefCell;

/// The world as a scene that loads again, with one entity to a line, oldest first.
///
/// `Time` is left out, since a scene starts at tick 0. A reference to a dead entity is written as `null`.
pub fn dump(world: &World, guests: &[&str], asset_path: &dyn Fn(Asset) -> Option<String>) -> String {
    let mut entities: Vec<_> = world.entities().collect();
    entities.sort_unstable_by_key(|&entity| world.birth(entity));
    let mut names = FxHashMap::default();
    for name in entities.iter().filter_map(|&entity| world.get::<Name>(entity)) {
        *names.entry(name.value.as_str()).or_insert(0) += 1;
    }
    let writer = Writer { world, names, asset_path, need_ids: RefCell::default() };

    let types = world.types();
    let mut resources: Vec<_> =
        types.with_role(Role::Resource).filter(|&(id, _)| Some(id) != types.of::<Time>()).collect();
    resources.sort_by_key(|(_, info)| info.shape.name());
    let resources: Vec<_> = (resources.iter())
        .map(|(id, info)| (Value::from(info.shape.name()), info.shape.write_json(world.resource_bytes(*id), &writer)))
        .map(|(name, value)| format!("{name}: {value}"))
        .collect();
    // Which entities need an id is known only once all references have been written.
    let components: Vec<_> = entities.iter().map(|&entity| writer.components(entity).to_string()).collect();
    let lines: Vec<_> =
        entities.iter().zip(components).map(|(&entity, components)| writer.line(entity, &components)).collect();

    let block = |lines: &[String]| {
        if lines.is_empty() { String::new() } else { format!("\n    {}\n  ", lines.join(",\n    ")) }
    };
    let (guests, resources, entities) = (Value::from(guests), block(&resources), block(&lines));
    format!(
        "{{\n  \"version\": {VERSION},\n  \"guests\": {guests},\n  \"resources\": {{{resources}}},\n  \"entities\": [{entities}]\n}}\n"
    )
}

struct Writer<'a> {
    world: &'a World,
    /// How many entities have each name.
    names: FxHashMap<&'a str, usize>,
    asset_path: &'a dyn Fn(Asset) -> Option<String>,
    need_ids: RefCell<FxHashSet<Entity>>,
}

impl Writer<'_> {
    fn components(&self, entity: Entity) -> Value {
        let types = self.world.types();
        let mut components = Map::new();
        for &id in self.world.components(entity).iter().filter(|&&id| Some(id) != types.of::<Name>()) {
            let value = self.world.get_bytes(entity, id).map(|bytes| types[id].shape.write_json(bytes, self));
            components.insert(types[id].shape.name().into(), value.into());
        }
        components.sort_keys();
        components.into()
    }

    fn line(&self, entity: Entity, components: &str) -> String {
        let key = |key: &str, text: Option<String>| {
            text.map_or(String::new(), |text| format!("\"{key}\":{},", Value::from(text)))
        };
        let name = key("name", self.world.get::<Name>(entity).map(|name| name.value.to_string()));
        let id = key("id", self.need_ids.borrow().contains(&entity).then(|| self.made_up_id(entity)));
        format!("{{{name}{id}\"components\":{components}}}")
    }

    fn made_up_id(&self, entity: Entity) -> String {
        let mut id = format!("#{}", self.world.birth(entity));
        while self.names.contains_key(id.as_str()) {
            id.push('#');
        }
        id
    }
}

impl References for Writer<'_> {
    fn entity_id(&self, entity: Entity) -> Option<String> {
        if let Some(name) = self.world.get::<Name>(entity).filter(|name| self.names[name.value.as_str()] == 1) {
            return Some(name.value.to_string());
        }
        self.world.contains(entity).then(|| {
            self.need_ids.borrow_mut().insert(entity);
            self.made_up_id(entity)
        })
    }

    fn asset_path(&self, asset: Asset) -> Option<String> {
        (self.asset_path)(asset)
    }
}
