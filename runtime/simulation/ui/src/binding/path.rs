//! From a text such as `Bag.items[2].count` to a place in a type's bytes, without allocating.

use std::ops::Range;

use caffeine_diagnostics::{excerpt, suggest};
use caffeine_ecs::{TypeId, Types};
use caffeine_schema::{Kind, Layout, Role};

use super::Value;

/// As deep as types nest.
const MAX_LISTS: usize = 8;

/// What a path has named that is not there.
#[derive(Clone, Copy)]
pub(crate) enum Miss<'a> {
    Type,
    /// With the fields that there are, if it is in a record.
    Field(&'a str, Option<&'a Layout>),
}

impl Miss<'_> {
    pub(super) fn describe(self, path: &str, types: &Types) -> String {
        let cause = match self {
            Self::Type => {
                let short = types.iter().filter_map(|(_, info)| info.shape.name().rsplit('.').next());
                let hint = suggest(path.rsplit_once('.').map_or(path, |(name, _)| name), short);
                format!("it starts with no component or resource{hint}")
            }
            Self::Field(name, layout) => {
                let hint = suggest(name, layout.iter().flat_map(|layout| &layout.fields).map(|field| &field.name));
                let missing = if name.is_empty() {
                    "a field is missing".into()
                } else {
                    format!("it has no `{}`", excerpt(name))
                };
                missing + &hint
            }
        };
        format!("cannot bind to `{}`: {cause}", excerpt(path))
    }
}

/// A field in the bytes of a component or a resource.
#[derive(Clone, Copy)]
pub(super) struct Place<'w> {
    pub(super) id: TypeId,
    pub(super) kind: &'w Kind,
    offset: usize,
    /// It is the length of a list, which cannot be set.
    pub(super) is_count: bool,
    /// For each list on the way, the offset of its count, and how many items it must have.
    needs: [(u32, u32); MAX_LISTS],
}

impl<'w> Place<'w> {
    /// A type goes by its full name, or without the name of one of `packages`.
    pub(super) fn find(types: &'w Types, packages: &[&str], path: &'w str) -> Result<Self, Miss<'w>> {
        let (first, rest) = path.split_once('.').unwrap_or((path, ""));
        let (second, after_second) = rest.split_once('.').unwrap_or((rest, ""));
        let among = |named: &dyn Fn(&str) -> Option<TypeId>| {
            let in_package = |package: &str, name: &str| named(joined(package, name, &mut [0; 256])?);
            let own = packages.iter().filter(|it| !it.is_empty()).find_map(|package| in_package(package, first));
            let short = own.or_else(|| named(first)).map(|id| (id, rest));
            short.or_else(|| Some((in_package(first, second)?, after_second)))
        };
        // Earlier names take a look at every type, so they come last.
        let renamed = |name: &str| {
            let mut all = types.iter().map(|(id, info)| (id, &info.shape.schema().renamed_from));
            Some(all.find(|(_, earlier)| earlier.iter().any(|old| old == name))?.0)
        };
        let found = among(&|name| types.find(name)).or_else(|| among(&renamed));
        let (id, fields) = found.filter(|&(id, _)| types[id].shape.schema().role != Role::Event).ok_or(Miss::Type)?;
        Self::inside(types, id, fields)
    }

    /// Another field of the same type, or else whatever [`find`](Self::find) finds.
    pub(super) fn find_beside(&self, types: &'w Types, packages: &[&str], path: &'w str) -> Result<Self, Miss<'w>> {
        Self::inside(types, self.id, path).or_else(|miss| match Self::find(types, packages, path) {
            Err(Miss::Type) => Err(miss),
            other => other,
        })
    }

    fn inside(types: &'w Types, id: TypeId, fields: &'w str) -> Result<Self, Miss<'w>> {
        let layout = &types[id].shape.schema().layout;
        let mut steps = fields.split(['.', '[', ']']).filter(|step| !step.is_empty());
        // A type with one field needs no name for it.
        let only =
            || layout.fields.first().filter(|_| layout.fields.len() == 1).map_or("", |field| field.name.as_str());
        let (kind, offset) = field(layout, steps.next().unwrap_or_else(only))?;
        steps.try_fold(Self { id, kind, offset, is_count: false, needs: [(0, 0); MAX_LISTS] }, Self::step)
    }

    fn step(mut self, name: &'w str) -> Result<Self, Miss<'w>> {
        let miss = Miss::Field(name, None);
        let index_below = |len: usize| name.parse::<usize>().ok().filter(|&index| index < len).ok_or(miss);
        let (kind, offset) = match self.kind {
            Kind::Record(layout) => field(layout, name)?,
            Kind::Array { of, len } => (&**of, index_below(*len)? * of.size()),
            Kind::List { of, capacity } if name == "len" => {
                self.is_count = true;
                (&Kind::U32, of.count_offset(*capacity))
            }
            Kind::List { of, capacity } => {
                let index = index_below(*capacity)?;
                let free = self.needs.iter_mut().find(|(_, items)| *items == 0).ok_or(miss)?;
                *free = ((self.offset + of.count_offset(*capacity)) as u32, index as u32 + 1);
                (&**of, index * of.size())
            }
            vector => {
                let lanes = if *vector == Kind::Color { ["r", "g", "b", "a"] } else { ["x", "y", "z", "w"] };
                let count = vector.floats().filter(|&count| count > 1).unwrap_or(0);
                (&Kind::F32, 4 * lanes[..count].iter().position(|&lane| lane == name).ok_or(miss)?)
            }
        };
        Ok(Self { kind, offset: self.offset + offset, ..self })
    }

    pub(super) fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.kind.size()
    }

    /// Nothing if it is in an item that its list does not have just now.
    pub(super) fn value_in(&self, whole: &'w [u8]) -> Option<Value<'w>> {
        let count = |offset: u32| whole[offset as usize..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        let is_there = self.needs.iter().all(|&(offset, items)| count(offset) >= items);
        is_there.then(|| Value { kind: self.kind, bytes: &whole[self.range()] })
    }
}

fn field<'w>(layout: &'w Layout, name: &'w str) -> Result<(&'w Kind, usize), Miss<'w>> {
    let fields = || layout.fields.iter();
    let renamed = || fields().find(|field| field.renamed_from.iter().any(|old| old == name));
    let found = fields().find(|field| field.name == name).or_else(renamed);
    found.map(|field| (&field.kind, field.offset)).ok_or(Miss::Field(name, Some(layout)))
}

fn joined<'a>(package: &str, name: &str, buffer: &'a mut [u8]) -> Option<&'a str> {
    let buffer = buffer.get_mut(..package.len() + 1 + name.len())?;
    buffer.iter_mut().zip(package.bytes().chain([b'.']).chain(name.bytes())).for_each(|(slot, byte)| *slot = byte);
    str::from_utf8(buffer).ok()
}
