use caffeine_diagnostics::Problem;

use super::Located;
use super::reader::{Table, Value};

/// `[input]`. Names and bindings are as written; `caffeine-input` checks them.
#[derive(Clone, Debug, PartialEq)]
pub struct InputSettings {
    /// The part of a stick's travel from its centre that counts as rest, from 0 to 0.9.
    pub dead_zone: f32,
    /// `[input.actions]`, in the file's order.
    pub actions: Vec<NamedBindings>,
    /// `[input.axes]`, in the file's order.
    pub axes: Vec<NamedBindings>,
}

/// An action or an axis, and the controls bound to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedBindings {
    /// The key.
    pub name: Located<String>,
    /// Its strings.
    pub bindings: Vec<Located<String>>,
}

impl Default for InputSettings {
    fn default() -> Self {
        Self { dead_zone: 0.2, actions: Vec::new(), axes: Vec::new() }
    }
}

impl InputSettings {
    pub(super) fn read(table: &Table<'_>) -> Result<Self, Problem> {
        let default = Self::default();
        Ok(Self {
            dead_zone: table.or("dead_zone", default.dead_zone, |v| Ok(v.number(0.0..=0.9)? as f32))?,
            actions: table.or("actions", default.actions, named_bindings)?,
            axes: table.or("axes", default.axes, named_bindings)?,
        })
    }
}

fn named_bindings(table: &Value<'_>) -> Result<Vec<NamedBindings>, Problem> {
    let entries = table.entries()?.into_iter();
    entries.map(|(name, value)| Ok(NamedBindings { name, bindings: value.strings()? })).collect()
}
