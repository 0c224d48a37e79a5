//! Matches two schemas by field name into a [`Plan`].

use super::number::Number;
use super::plan::{Action, Plan, Room, Step};
use super::{SchemaError, Shape, json};
use caffeine_diagnostics::suggest;
use caffeine_schema::{Cases, Kind, Layout};

/// What a plan is for, which decides the differences that it accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    /// From storage to a view, which may name fewer fields and cases, and have less room.
    Read,
    /// The same from a Rust type, whose padding holds whatever was on the host's stack and is never copied.
    ReadNative,
    /// From a view back to storage.
    Write,
    /// To a newer version of a type. Fields may come and go, but none that stays can lose a value.
    Migrate,
    /// Back to the older version. Values that no longer fit become the nearest that do.
    Revert,
}

impl Conversion {
    fn is_view(self) -> bool {
        !matches!(self, Self::Migrate | Self::Revert)
    }

    /// Whether the source is the view or the later schema.
    fn is_backwards(self) -> bool {
        matches!(self, Self::Write | Self::Revert)
    }
}

impl Plan {
    /// Matches the fields of two schemas by name. The error names the field that cannot be matched.
    pub fn new(source: &Shape, target: &Shape, conversion: Conversion) -> Result<Self, SchemaError> {
        let mut plan = Self::empty(source.size(), target.size());
        plan.add_layout(source.layout(), target.layout(), (0, 0), conversion, target.name())?;
        Ok(plan.simplified(conversion))
    }

    fn empty(source_size: usize, target_size: usize) -> Self {
        Self { source_size, target_size, steps: Vec::new(), complete: true }
    }

    fn of_items(source: &Kind, target: &Kind, conversion: Conversion, place: &str) -> Result<Self, SchemaError> {
        let mut plan = Self::empty(source.size(), target.size());
        plan.add(source, target, (0, 0), conversion, place)?;
        Ok(plan.simplified(conversion))
    }

    fn add_layout(
        &mut self,
        source: &Layout,
        target: &Layout,
        (from, to): (usize, usize),
        conversion: Conversion,
        place: &str,
    ) -> Result<(), SchemaError> {
        // The later schema, or the view, is the one whose fields look for their partners.
        let backwards = conversion.is_backwards();
        let (seekers, others) = if backwards { (source, target) } else { (target, source) };
        let mut written = vec![false; target.fields.len()];
        let mut claimed = vec![false; others.fields.len()];
        for (index, seeker) in seekers.fields.iter().enumerate() {
            let place = format!("{place}.{}", seeker.name);
            let names = others.fields.iter().map(|field| (&field.name, &field.renamed_from));
            let Some(partner) = partner(&seeker.name, &seeker.renamed_from, names, conversion) else {
                if !conversion.is_view() {
                    continue;
                }
                let hint = suggest(&seeker.name, others.fields.iter().map(|field| &field.name));
                return Err(SchemaError::new(&place, format!("the type has no such field{hint}")));
            };
            // Several fields may start from one old field, but only one can be written back to it.
            let name = &others.fields[partner].name;
            let has_namesake = seeker.name != *name && seekers.fields.iter().any(|field| field.name == *name);
            if has_namesake || std::mem::replace(&mut claimed[partner], true) {
                if conversion.is_view() {
                    return Err(SchemaError::new(&place, format!("another field here already stands for `{name}`")));
                } else if backwards {
                    continue;
                }
            }
            let (source_index, target_index) = if backwards { (index, partner) } else { (partner, index) };
            let (source, target) = (&source.fields[source_index], &target.fields[target_index]);
            written[target_index] = true;
            self.add(&source.kind, &target.kind, (from + source.offset, to + target.offset), conversion, &place)?;
        }
        self.complete &= !written.contains(&false);
        Ok(())
    }

    fn add(
        &mut self,
        source: &Kind,
        target: &Kind,
        (from, to): (usize, usize),
        conversion: Conversion,
        place: &str,
    ) -> Result<(), SchemaError> {
        let fits = |from: usize, to: usize| match conversion {
            Conversion::Migrate | Conversion::Write => from <= to,
            Conversion::Revert => true,
            Conversion::Read | Conversion::ReadNative => from >= to,
        };
        let action = match (source, target) {
            (Kind::Record(source), Kind::Record(target)) => {
                return self.add_layout(source, target, (from, to), conversion, place);
            }
            (Kind::Enum(source), Kind::Enum(target)) => cases(source, target, conversion, place)?,
            (&Kind::Text(from), &Kind::Text(to)) if from != to && fits(from, to) => {
                Action::Text { from, to, keep: conversion == Conversion::Write }
            }
            (Kind::Array { of: a, len: from }, Kind::Array { of: b, len: to }) if fits(*from, *to) => {
                let (items, len) = (Self::of_items(a, b, conversion, place)?, *from.min(to));
                self.complete &= items.complete && len == *to;
                if items.is_copy() { Action::Copy(len * a.size()) } else { Action::Array { items, len } }
            }
            (Kind::List { of: a, capacity: from }, Kind::List { of: b, capacity: to }) if fits(*from, *to) => {
                let items = Self::of_items(a, b, conversion, place)?;
                if items.is_copy() && from == to && conversion != Conversion::ReadNative {
                    Action::Copy(source.size().min(target.size()))
                } else {
                    let room = |of: &Kind, capacity| Room { count_at: of.count_offset(capacity), capacity };
                    let keep = conversion.is_backwards();
                    Action::List { items, from: room(a, *from), to: room(b, *to), fresh: json::kind_default(b), keep }
                }
            }
            _ if source == target => Action::Copy(source.size()),
            _ => match (Number::of(source), Number::of(target), conversion) {
                (Some(from), Some(to), Conversion::Revert) => Action::Number(from, to),
                (Some(from), Some(to), Conversion::Migrate) if from.widens_to(to) => Action::Number(from, to),
                (.., Conversion::Migrate | Conversion::Revert) => {
                    let cause = format!(
                        "it changed from {source} to {target}, which cannot hold every old value; \
                         give the field a new name to start it from its default"
                    );
                    return Err(SchemaError::new(place, cause));
                }
                (.., Conversion::Write) => return Err(mismatch(place, target, source)),
                _ => return Err(mismatch(place, source, target)),
            },
        };
        self.steps.push(Step { from, to, action });
        Ok(())
    }

    /// Joins copies that touch, and makes the whole plan one copy if all that lies between them is padding.
    fn simplified(mut self, conversion: Conversion) -> Self {
        self.steps.sort_by_key(|step| step.to);
        self.steps.dedup_by(|next, step| match (&mut step.action, &next.action) {
            (Action::Copy(len), Action::Copy(more)) if (step.from + *len, step.to + *len) == (next.from, next.to) => {
                *len += more;
                true
            }
            _ => false,
        });
        let in_place = |step: &Step| step.from == step.to && matches!(step.action, Action::Copy(_));
        let copies_padding = conversion != Conversion::ReadNative;
        if self.complete && copies_padding && self.source_size == self.target_size && self.steps.iter().all(in_place) {
            let whole = Step { from: 0, to: 0, action: Action::Copy(self.source_size) };
            self.steps = Vec::from_iter((self.source_size > 0).then_some(whole));
        }
        self
    }
}

fn mismatch(place: &str, stored: &Kind, viewed: &Kind) -> SchemaError {
    SchemaError::new(place, format!("it is {stored}, but is declared here as {viewed}"))
}

/// The same name wins over an earlier one, so a `renamed_from` that stays in the source does no harm.
fn partner<'a>(
    name: &String,
    renamed_from: &[String],
    others: impl Iterator<Item = (&'a String, &'a Vec<String>)> + Clone,
    conversion: Conversion,
) -> Option<usize> {
    // A view that was built before a rename still finds its field.
    let is_view = conversion.is_view();
    (others.clone().position(|(other, _)| other == name))
        .or_else(|| others.clone().position(|(other, _)| renamed_from.contains(other)))
        .or_else(|| others.clone().position(|(_, earlier)| is_view && earlier.contains(name)))
}

fn cases(source: &Cases, target: &Cases, conversion: Conversion, place: &str) -> Result<Action, SchemaError> {
    let (older, newer) = if conversion.is_backwards() { (target, source) } else { (source, target) };
    // Where each case of the view or the later schema comes from, and what each of the others becomes.
    let mut origins = Vec::new();
    let mut heirs = vec![None; older.cases.len()];
    for (index, case) in newer.cases.iter().enumerate() {
        let names = older.cases.iter().map(|case| (&case.name, &case.renamed_from));
        let origin = partner(&case.name, &case.renamed_from, names.clone(), conversion);
        match origin {
            Some(old) if heirs[old].is_none() || older.cases[old].name == case.name => heirs[old] = Some(index as u8),
            None if conversion.is_view() => {
                let hint = suggest(&case.name, names.map(|(name, _)| name));
                return Err(SchemaError::new(place, format!("it has no case `{}`{hint}", case.name)));
            }
            _ => {}
        }
        origins.push(origin.map(|old| old as u8));
    }
    let is_same = |map: &[Option<u8>]| map.iter().enumerate().all(|(index, &to)| to == Some(index as u8));
    if is_same(&origins) && is_same(&heirs) {
        return Ok(Action::Copy(1));
    }
    for (case, heir) in older.cases.iter().zip(&mut heirs).filter(|(_, heir)| heir.is_none()) {
        // Two old cases may be merged into one that is `renamed_from` both.
        let merged = newer.cases.iter().position(|heir| heir.renamed_from.contains(&case.name));
        *heir = if conversion.is_view() { Some(0) } else { merged.map(|index| index as u8) };
        if heir.is_none() && conversion == Conversion::Migrate {
            let cause = format!("its case `{}` is gone; keep it, or mark another `renamed_from` it", case.name);
            return Err(SchemaError::new(place, cause));
        }
    }
    let (map, shown) = if conversion.is_backwards() { (origins, heirs) } else { (heirs, Vec::new()) };
    Ok(Action::Case { map: map.iter().map(|case| case.unwrap_or(0)).collect(), shown })
}
