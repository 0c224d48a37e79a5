//! Components and resources outside a world, with their schemas: what scene files and world images have in common.
//! `docs/formats.md` gives the encoding.

mod bytes;
mod schemas;

pub use bytes::{Reader, put_count, put_text, put_u32s};

use crate::schema::Shape;
use crate::storage::{MAX_BATCHES, PAGE_ROWS, Page};
use caffeine_schema::Role;
use std::collections::HashSet;
use std::sync::Arc;

/// The most memory that loading a file may claim, by the estimate of [`Packed::footprint`].
pub const MAX_FOOTPRINT: usize = 1 << 30;

/// The least that an entity, and each of its components, counts for. So tags are not free.
pub const LEAST_FOOTPRINT: usize = 8;

/// The most in a file. Each takes a batch at least, and the world must have numbers left for those to come.
const MAX_ARCHETYPES: usize = MAX_BATCHES.div_ceil(2);

/// Entities that have the same components.
#[derive(Clone, Default)]
pub struct Table {
    /// Indices into [`Packed::shapes`], ascending.
    pub types: Vec<u32>,
    /// How many entities.
    pub rows: usize,
    /// For each of `types`, a value for each row.
    pub columns: Vec<Vec<u8>>,
}

/// Values with their types.
#[derive(Clone, Default)]
pub struct Packed {
    /// Their names are distinct.
    pub shapes: Vec<Arc<Shape>>,
    /// In the order in which they become archetypes.
    pub tables: Vec<Table>,
    /// The index and the value of each shape that is a resource's, in order.
    pub resources: Vec<(u32, Vec<u8>)>,
}

impl Packed {
    /// About how many bytes a world needs for this, if the shape with each index has this size there.
    pub fn footprint(&self, size: impl Fn(usize) -> usize) -> usize {
        let table = |table: &Table| {
            let row: usize = table.types.iter().map(|&of| size(of as usize).max(LEAST_FOOTPRINT)).sum();
            // An archetype has a few rows at least, and each of its batches an entry in every column.
            let (rows, fixed) = (if table.rows == 0 { 0 } else { table.rows.max(4) }, 256 + 64 * table.types.len());
            let entries = (rows / PAGE_ROWS + 1).saturating_mul(size_of::<Page>() * self.shapes.len());
            rows.saturating_mul(row + LEAST_FOOTPRINT).saturating_add(fixed).saturating_add(entries)
        };
        self.tables.iter().map(table).fold(0, usize::saturating_add)
    }

    /// About how long the encoding is.
    pub fn encoded_len(&self) -> usize {
        let values = self.tables.iter().flat_map(|table| &table.columns).chain(self.resources.iter().map(|(_, v)| v));
        values.map(|values| values.len() + 12).sum::<usize>() + 1024 * self.shapes.len()
    }

    /// Appends the archetype table, without its length.
    pub fn put_archetypes(&self, out: &mut Vec<u8>) {
        for table in &self.tables {
            put_count(out, table.rows);
            put_count(out, table.types.len());
            put_u32s(out, table.types.iter().copied());
        }
    }

    /// Appends the types, the columns and the resources. `prepare` may change the copies of the values.
    pub fn put_values(&self, out: &mut Vec<u8>, mut prepare: impl FnMut(&Shape, &mut [u8])) {
        schemas::put(out, &self.shapes);
        let columns = self.tables.iter().flat_map(|table| table.types.iter().zip(&table.columns));
        for (&of, values) in columns.chain(self.resources.iter().map(|(of, value)| (of, value))) {
            let shape = &self.shapes[of as usize];
            // In pieces that stay in the cache.
            for piece in values.chunks((64_usize << 10).next_multiple_of(shape.size().max(1))) {
                let start = out.len();
                out.extend_from_slice(piece);
                prepare(shape, &mut out[start..]);
            }
        }
    }

    /// Reads an archetype table of this length. The tables have no columns yet.
    pub fn read_archetypes(reader: &mut Reader<'_>, count: usize) -> Result<Vec<Table>, String> {
        let (mut tables, mut seen) = (Vec::new(), HashSet::new());
        for index in 0..count {
            if index == MAX_ARCHETYPES {
                return Err(format!("it has more than {MAX_ARCHETYPES} archetypes"));
            }
            let (rows, width) = (reader.count()?, reader.count()?);
            let encoded = reader.take(width, 4)?;
            let types = Reader(encoded).u32s(width)?;
            if !types.is_sorted_by(|a, b| a < b) {
                return Err(format!("the types of archetype {index} are out of order"));
            }
            if !seen.insert(encoded) {
                return Err(format!("archetype {index} is listed twice"));
            }
            tables.push(Table { types, rows, columns: Vec::new() });
        }
        Ok(tables)
    }

    /// Reads what [`put_values`](Self::put_values) wrote for these tables. The values may hold any bytes.
    pub fn read_values(reader: &mut Reader<'_>, mut tables: Vec<Table>) -> Result<Self, String> {
        let shapes = schemas::read(reader)?;
        for (index, table) in tables.iter_mut().enumerate() {
            for &of in &table.types {
                let shape = shapes.get(of as usize).filter(|shape| shape.schema().role == Role::Component);
                let shape = shape.ok_or_else(|| format!("type {of} of archetype {index} is no component"))?;
                table.columns.push(reader.take(table.rows, shape.size())?.to_vec());
            }
        }
        let resources = ((0..).zip(&shapes).filter(|(_, shape)| shape.schema().role == Role::Resource))
            .map(|(of, shape)| Ok((of, reader.take(1, shape.size())?.to_vec())))
            .collect::<Result<_, String>>()?;
        Ok(Self { shapes, tables, resources })
    }
}
