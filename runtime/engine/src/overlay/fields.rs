//! The components of an entity, or the resources of a world, as rows that follow from their schemas.

use caffeine_ecs::{TypeId, World};
use caffeine_schema::{Entity, Kind, Layout, Role};
use std::collections::BTreeSet;
use std::ops::Range;

const MAX_ROWS: usize = 4096;
/// An array or a list with more items starts folded.
const MOST_UNFOLDED: usize = 4;

/// What is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Entity(Entity),
    Resources,
}

impl Subject {
    pub(super) fn bytes(self, world: &World, of: TypeId) -> &[u8] {
        match self {
            Self::Entity(entity) => world.get_bytes(entity, of).unwrap_or_default(),
            Self::Resources => world.resource_bytes(of),
        }
    }

    /// Changes a copy of a value, and stores that unless `change` fails.
    pub(super) fn edit(
        self,
        world: &mut World,
        of: TypeId,
        change: impl FnOnce(&mut [u8], &World) -> Result<(), String>,
    ) -> Result<(), String> {
        let (shape, mut bytes) = (&world.types()[of].shape, self.bytes(world, of).to_vec());
        if ["Time", "Screen", "WorldTransform"].contains(&shape.name()) {
            return Err(format!("only the engine writes `{}`", shape.name()));
        }
        change(&mut bytes, world)?;
        shape.sanitize(&mut bytes);
        match self {
            Self::Entity(child) if Some(of) == world.types().of::<caffeine_ecs::Parent>() => {
                let parent = Entity::from_bits(u64::from_le_bytes(std::array::from_fn(|at| bytes[at])));
                return world.set_parent(child, parent).map_err(|error| error.to_string());
            }
            Self::Entity(entity) => _ = world.insert_bytes(entity, of, &bytes),
            Self::Resources => world.set_resource_bytes(of, &bytes),
        }
        Ok(())
    }
}

/// Names a row for as long as its type stays the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) of: TypeId,
    offset: usize,
    pub(super) depth: usize,
}

pub(super) struct Row {
    pub(super) place: Place,
    pub(super) label: String,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// A type without fields.
    Tag,
    Group {
        is_open: bool,
    },
    /// So many values side by side.
    Values {
        kind: Kind,
        count: usize,
        is_colour: bool,
    },
}

impl Row {
    pub(super) fn cell_count(&self) -> usize {
        if let Content::Values { count, .. } = self.content { count } else { 1 }
    }

    /// The kind of one of its values, and where that is in the bytes of its type.
    pub(super) fn cell(&self, index: usize) -> Option<(&Kind, Range<usize>)> {
        let Content::Values { kind, count, .. } = &self.content else { return None };
        let start = self.place.offset + index * kind.size();
        (index < *count).then(|| (kind, start..start + kind.size()))
    }
}

/// The groups in `toggled` are open if they start folded, and the other way round.
pub(super) fn rows(world: &World, subject: Subject, toggled: &BTreeSet<Place>) -> Vec<Row> {
    let mut types: Vec<_> = match subject {
        Subject::Entity(entity) => world.components(entity).to_vec(),
        Subject::Resources => world.types().with_role(Role::Resource).map(|(id, _)| id).collect(),
    };
    // A game's own types first, which are those that its author looks for.
    types.sort_by_key(|&id| Some(world.types()[id].shape.name()).map(|name| (!name.contains('.'), name)));

    let mut rows = Vec::new();
    for of in types {
        let shape = &world.types()[of].shape;
        let (place, layout) = (Place { of, offset: 0, depth: 0 }, &shape.schema().layout);
        let mut walk = Walk { rows: &mut rows, toggled, bytes: subject.bytes(world, of) };
        if layout.fields.is_empty() {
            walk.add(place, shape.name(), Content::Tag);
        } else if walk.group(place, shape.name(), true) {
            walk.fields(place, layout);
        }
    }
    rows
}

struct Walk<'a> {
    rows: &'a mut Vec<Row>,
    toggled: &'a BTreeSet<Place>,
    bytes: &'a [u8],
}

impl Walk<'_> {
    fn add(&mut self, place: Place, label: &str, content: Content) {
        if self.rows.len() < MAX_ROWS {
            self.rows.push(Row { place, label: label.into(), content });
        }
    }

    /// Tells whether it is open.
    fn group(&mut self, place: Place, label: &str, starts_open: bool) -> bool {
        let is_open = starts_open != self.toggled.contains(&place);
        self.add(place, label, Content::Group { is_open });
        is_open && self.rows.len() < MAX_ROWS
    }

    fn fields(&mut self, place: Place, layout: &Layout) {
        layout.fields.iter().for_each(|field| self.field(place.inner(field.offset), &field.name, &field.kind));
    }

    fn items(&mut self, place: Place, of: &Kind, count: usize) {
        (0..count.min(MAX_ROWS)).for_each(|index| self.field(place.inner(index * of.size()), &index.to_string(), of));
    }

    fn field(&mut self, place: Place, label: &str, kind: &Kind) {
        let values = |kind: &Kind, count| Content::Values { kind: kind.clone(), count, is_colour: false };
        match (kind, kind.floats()) {
            (_, Some(count)) => {
                self.add(place, label, Content::Values { kind: Kind::F32, count, is_colour: *kind == Kind::Color });
            }
            (Kind::Record(layout), _) => {
                if self.group(place, label, layout.title != "Rect") {
                    self.fields(place, layout);
                }
            }
            (Kind::Array { of, len }, _) => {
                if self.group(place, label, *len <= MOST_UNFOLDED) {
                    self.items(place, of, *len);
                }
            }
            (Kind::List { of, capacity }, _) => {
                let length = place.inner(of.count_offset(*capacity));
                let count = u32::from_le_bytes(std::array::from_fn(|at| self.bytes[length.offset + at])) as usize;
                if self.group(place, &format!("{label} ({count})"), *capacity <= MOST_UNFOLDED) {
                    self.add(length, "length", values(&Kind::U32, 1));
                    self.items(place, of, count.min(*capacity));
                }
            }
            _ => self.add(place, label, values(kind, 1)),
        }
    }
}

impl Place {
    fn inner(self, offset: usize) -> Self {
        Self { offset: self.offset + offset, depth: self.depth + 1, ..self }
    }
}
