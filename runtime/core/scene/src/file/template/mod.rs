//! A set of entities that is ready to spawn.

mod binary;
mod builder;
mod capture;
mod migrate;
mod row;
mod setting;
mod spawn;
mod to_json;

pub(super) use builder::Builder;
pub(super) use row::Row;
pub(super) use setting::Setting;

use super::strings::Strings;
use caffeine_ecs::packed::Packed;
use caffeine_ecs::{Referent, Shape, TypeId, Types};
use caffeine_schema::{Asset, Kind, Role};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A scene, a prefab or a captured world, with the schemas that describe it, as a `.caf` has it.
///
/// One that was baked or captured can be spawned into a world with those same types, until they are migrated.
#[derive(Clone, Default)]
pub struct Template {
    /// What messages call it.
    pub(super) file: String,
    /// An entity field holds 1 more than the index of an entity, and an asset field a key of `assets`. A resource's
    /// shape has only the fields that are set. Every value is canonical, and the parents make no cycle.
    pub(super) packed: Packed,
    /// For each of the packed shapes, the world's type. Absent until it is baked.
    bound: Option<Vec<(TypeId, Arc<Shape>)>>,
    /// The table and row of each entity. The rows of one table ascend.
    order: Vec<(u32, u32)>,
    /// For each entity, its id or unique name, which may be empty. Inside a prefab it is a path: `Door/Hinge`.
    pub(super) keys: Strings,
    pub(super) assets: FxHashMap<u64, String>,
    pub(super) guests: Option<Vec<String>>,
    /// Whether its first entity is a root, which stays the same entity whatever is edited.
    pub(super) is_prefab: bool,
    /// That of the `.caf` that it was read from.
    version: Option<(u16, u16)>,
}

impl Template {
    /// How many entities it has.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether it has no entities.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The types of its entities' components, each once. There are none until it is baked.
    pub fn components(&self) -> impl Iterator<Item = TypeId> {
        self.bound().iter().filter(|(_, shape)| shape.schema().role == Role::Component).map(|&(id, _)| id)
    }

    /// Those of one entity.
    pub fn components_of(&self, entity: usize) -> impl Iterator<Item = TypeId> {
        self.values(entity).map(|(id, ..)| id)
    }

    /// Each set of components that its entities have, sorted, and how many have it.
    pub fn archetypes(&self) -> impl Iterator<Item = (Vec<TypeId>, usize)> {
        self.packed.tables.iter().map(|table| {
            let mut types: Vec<_> = table.types.iter().map(|&of| self.bound()[of as usize].0).collect();
            types.sort_unstable();
            (types, table.rows)
        })
    }

    /// The index of each entity that has a parent, and that of the parent.
    pub fn parents(&self) -> impl Iterator<Item = (usize, usize)> {
        let links = self.column("Parent").enumerate();
        links.filter_map(|(child, link)| Some((child, referent(link?))))
    }

    /// The assets that it names, each with its path.
    pub fn assets(&self) -> impl Iterator<Item = (Asset, &str)> {
        self.assets.iter().map(|(&handle, path)| (Asset::from_bits(handle), path.as_str()))
    }

    /// The size of all its entities' components.
    pub fn bytes(&self) -> usize {
        self.packed.tables.iter().flat_map(|table| &table.columns).map(Vec::len).sum()
    }

    /// What it holds, for `caffeine inspect`.
    pub fn summary(&self) -> Value {
        let name = |of: u32| self.packed.shapes[of as usize].name();
        let mut components = BTreeMap::new();
        for table in &self.packed.tables {
            table.types.iter().for_each(|&of| *components.entry(name(of)).or_insert(0) += table.rows);
        }
        let mut assets = BTreeSet::new();
        self.visit_references(Referent::Asset, |handle| _ = assets.insert(&self.assets[&handle]));
        let (major, minor) = self.version.unwrap_or((super::VERSION as u16, 0));
        json!({
            "version": format!("{major}.{minor}"),
            "entities": self.len(),
            "archetypes": self.packed.tables.len(),
            "guests": self.guests,
            "components": components,
            "resources": self.packed.resources.iter().map(|&(of, _)| name(of)).collect::<Vec<_>>(),
            "assets": assets,
        })
    }

    fn bound(&self) -> &[(TypeId, Arc<Shape>)] {
        self.bound.as_deref().unwrap_or_default()
    }

    /// Whether it was baked against types that are the same as these.
    pub(super) fn fits(&self, types: &Types) -> bool {
        let same = |(id, shape): &(TypeId, Arc<Shape>)| {
            types.find(shape.name()) == Some(*id)
                && (Arc::ptr_eq(shape, &types[*id].shape) || shape.schema() == types[*id].shape.schema())
        };
        self.bound.as_ref().is_some_and(|bound| bound.iter().all(same))
    }

    /// The components of an entity, by the indices of their shapes.
    fn row(&self, entity: usize) -> impl Iterator<Item = (usize, &[u8])> + Clone {
        let (table, row) = self.order[entity];
        let table = &self.packed.tables[table as usize];
        table.types.iter().zip(&table.columns).map(move |(&of, column)| {
            let size = self.packed.shapes[of as usize].size();
            (of as usize, &column[row as usize * size..][..size])
        })
    }

    /// The components of an entity of a baked template.
    pub(super) fn values(&self, entity: usize) -> impl Iterator<Item = (TypeId, &Shape, &[u8])> + Clone {
        self.row(entity).map(|(of, value)| (self.bound()[of].0, &*self.packed.shapes[of], value))
    }

    /// One component of each entity.
    pub fn column(&self, name: &str) -> impl Iterator<Item = Option<&[u8]>> + Clone + use<'_> {
        let found = (0..).zip(&self.packed.shapes).find(|(_, shape)| shape.name() == name);
        self.order.iter().map(move |&(table, row)| {
            let ((of, shape), table) = (found?, &self.packed.tables[table as usize]);
            Some(&table.columns[table.types.binary_search(&of).ok()?][row as usize * shape.size()..][..shape.size()])
        })
    }

    pub(super) fn parent_of_each(&self) -> Vec<Option<u32>> {
        self.column("Parent").map(|link| Some(referent(link?) as u32)).collect()
    }

    /// The name of each entity, which is empty where it has none.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let is_plain = self.packed.shapes.iter().any(|shape| is_name(shape));
        self.column("Name").map(move |value| value.filter(|_| is_plain).map_or("", name_in))
    }

    pub(super) fn visit_references(&self, referent: Referent, mut visit: impl FnMut(u64)) {
        let Packed { shapes, tables, resources } = &self.packed;
        let columns = tables.iter().flat_map(|table| table.types.iter().zip(&table.columns));
        for (&of, values) in columns.chain(resources.iter().map(|(of, value)| (of, value))) {
            shapes[of as usize].visit_references(referent, values, &mut visit);
        }
    }

    /// Gives every column and resource.
    fn edit_values(&mut self, mut edit: impl FnMut(&Shape, &mut [u8])) {
        let Packed { shapes, tables, resources } = &mut self.packed;
        let columns = tables.iter_mut().flat_map(|table| table.types.iter().zip(&mut table.columns));
        for (&of, values) in columns.chain(resources.iter_mut().map(|(of, value)| (&*of, value))) {
            edit(&shapes[of as usize], values);
        }
    }
}

/// The index of the entity that a `Parent` names.
fn referent(link: &[u8]) -> usize {
    (u64::from_le_bytes(std::array::from_fn(|index| link[index])) as usize).wrapping_sub(1)
}

pub(super) fn name_in(value: &[u8]) -> &str {
    str::from_utf8(value.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

/// Whether it is the engine's `Name`. A file may say anything under that name.
fn is_name(shape: &Shape) -> bool {
    shape.name() == "Name" && is_only(shape, "value", &Kind::Text(64))
}

fn is_only(shape: &Shape, name: &str, kind: &Kind) -> bool {
    let schema = shape.schema();
    let is_the_field = matches!(&schema.layout.fields[..], [field] if field.name == name && field.kind == *kind);
    is_the_field && schema.role == Role::Component && shape.size() == kind.size()
}
