//! Brings a template to a world's present types and asset handles.

use super::builder::Columns;
use super::{Setting, Template};
use caffeine_diagnostics::excerpt;
use caffeine_ecs::{Conversion, Plan, Referent, SchemaError, Shape, TypeId, Types};
use caffeine_schema::{Asset, Role};
use rustc_hash::FxHashMap;

impl Template {
    /// A copy that is baked against these types, without its asset paths. `refuse` hears of each type that cannot be
    /// converted, and has it left out by returning `Ok`.
    pub(in crate::file) fn migrated(
        &self,
        types: &Types,
        refuse: fn(String) -> Result<(), String>,
    ) -> Result<Self, String> {
        let unfit = |error: SchemaError| format!("it was made for types that have changed since: {error}");
        let (mut plans, mut settings, mut heirs) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut resources = self.packed.resources.iter();
        for old in &self.packed.shapes {
            let role = old.schema().role;
            let resource = (role == Role::Resource).then(|| resources.next()).flatten();
            let plan = types.resolve(old.name(), role).and_then(|id| {
                let new = &types[id].shape;
                if let Some(other) = heirs.insert(id, old.name()) {
                    return Err(format!("it has `{other}` and `{}`, which are now both `{}`", old.name(), new.name()));
                }
                let Some((_, value)) = resource else {
                    return Ok(Some((id, Plan::new(old, new, Conversion::Migrate).map_err(unfit)?)));
                };
                settings.push(Setting::migrated(id, new, old, value).map_err(unfit)?);
                Ok(None)
            });
            plans.push(plan.or_else(|cause| refuse(cause).map(|()| None))?);
        }
        let tables = self.packed.tables.iter().map(|table| {
            let column = |(&of, old): (&u32, &Vec<u8>)| {
                let (id, plan): &(TypeId, Plan) = plans[of as usize].as_ref()?;
                Some((*id, converted(plan, old, &types[*id].shape, table.rows)))
            };
            Columns { rows: table.rows, values: table.types.iter().zip(&table.columns).filter_map(column).collect() }
        });
        let packed = Self::pack(types, tables.collect(), settings);
        let (order, keys, guests) = (self.order.clone(), self.keys.clone(), self.guests.clone());
        Ok(Self { order, keys, guests, version: self.version, is_prefab: self.is_prefab, ..packed })
    }

    /// Replaces each key of `paths` in its values by the handle for that path.
    pub(in crate::file) fn with_handles(
        mut self,
        paths: &FxHashMap<u64, String>,
        find: impl Fn(&str) -> Result<Asset, String>,
    ) -> Result<Self, String> {
        let (mut handles, mut outcome) = (FxHashMap::default(), Ok(()));
        self.edit_values(|shape, values| {
            shape.map_references(Referent::Asset, values, |key| {
                *handles.entry(key).or_insert_with(|| {
                    let found = find(&paths[&key]).map_err(|cause| {
                        let cause = format!("`{}` names \"{}\": {cause}", shape.name(), excerpt(&paths[&key]));
                        outcome = outcome.clone().and(Err(cause));
                    });
                    found.map_or(0, Asset::to_bits)
                })
            });
        });
        outcome.map(|()| self)
    }
}

fn converted(plan: &Plan, old: &[u8], shape: &Shape, rows: usize) -> Vec<u8> {
    if plan.is_copy() {
        return old.to_vec();
    }
    let mut new = vec![0; rows * shape.size()];
    plan.convert(old, shape, &mut new);
    new
}
