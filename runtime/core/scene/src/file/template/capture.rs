//! From a world to a template.

use super::builder::Columns;
use super::{Setting, Template};
use crate::file::scope::Scope;
use caffeine_ecs::{Referent, Time, World};
use caffeine_schema::{Asset, Entity, Role};
use rustc_hash::FxHashMap;

impl Template {
    /// Every entity, oldest first, and every resource but `Time`.
    ///
    /// A reference to a dead entity, or to an asset that has no path, becomes none.
    pub fn capture(world: &World, guests: &[&str], asset_path: &dyn Fn(Asset) -> Option<String>) -> Self {
        let mut entities: Vec<_> = world.entities().map(|entity| (world.birth(entity), entity)).collect();
        // Each archetype's rows are mostly in order already, which this sort makes use of.
        entities.sort();
        let (mut tables, mut by_types, mut order) =
            (Vec::new(), FxHashMap::default(), Vec::with_capacity(entities.len()));
        let mut numbers = vec![0; entities.iter().map(|(_, entity)| entity.index() as usize + 1).max().unwrap_or(0)];
        for (number, &(_, entity)) in (1_u32..).zip(&entities) {
            let components = world.components(entity);
            let index = *by_types.entry(components).or_insert_with(|| {
                tables.push(Columns { rows: 0, values: components.iter().map(|&id| (id, Vec::new())).collect() });
                tables.len() - 1
            });
            let table = &mut tables[index];
            for (id, column) in &mut table.values {
                column.extend_from_slice(world.get_bytes(entity, *id).unwrap_or_default());
            }
            order.push((index as u32, table.rows as u32));
            table.rows += 1;
            numbers[entity.index() as usize] = number;
        }
        let types = world.types();
        let resources = types.with_role(Role::Resource).filter(|&(id, _)| Some(id) != types.of::<Time>());
        let settings = resources.map(|(id, info)| Setting {
            id,
            view: info.shape.clone(),
            value: world.resource_bytes(id).to_vec(),
        });
        let mut template = Self { order, ..Self::pack(types, tables, settings.collect()) };

        let mut paths = FxHashMap::default();
        template.edit_values(|shape, values| {
            shape.map_references(Referent::Entity, values, |bits| match Entity::from_bits(bits) {
                entity if world.contains(entity) => numbers[entity.index() as usize].into(),
                _ => 0,
            });
            shape.map_references(Referent::Asset, values, |bits| {
                let find = || asset_path(Asset::from_bits(bits)).filter(|path| !path.contains('\0'));
                if paths.entry(bits).or_insert_with(find).is_some() { bits } else { 0 }
            });
        });
        let mut scope = Scope::default();
        scope.add_names(template.names());
        template.keys = template.names().enumerate().map(|(index, name)| scope.own_name(name, index)).collect();
        template.assets = paths.into_iter().filter_map(|(bits, path)| Some((bits, path?))).collect();
        template.guests = Some(guests.iter().map(|&guest| guest.into()).collect());
        template.file = "a captured world".into();
        template
    }
}
