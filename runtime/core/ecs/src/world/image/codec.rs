//! A world image as bytes. `docs/formats.md` gives the encoding.

use super::{Queue, WorldImage};
use crate::events::Header;
use crate::packed::{Packed, Reader, Table, put_count, put_text, put_u32s};
use crate::schema::Shape;
use crate::storage::Ledger;
use crate::world::MAX_ENTITIES;
use crate::world::host::Section;
use caffeine_diagnostics::Problem;
use caffeine_schema::{Entity, Role};
use std::sync::Arc;

/// No run counts this far, and counting on from it never overflows.
const MAX_COUNTER: u64 = 1 << 62;
/// The tag of a section.
const HOST_DATA: usize = 1;

impl WorldImage {
    /// The image as bytes, without a header or a checksum. Equal worlds give equal bytes.
    pub fn encode(&self) -> Vec<u8> {
        let Ledger { generations, births, free, born } = &self.ledger;
        let mut out = Vec::with_capacity(self.packed.encoded_len() + 16 * generations.len());
        put_count(&mut out, self.packed.tables.len());
        self.packed.put_archetypes(&mut out);
        self.packed.put_values(&mut out, Shape::clear_padding);

        out.extend(born.to_le_bytes());
        put_count(&mut out, generations.len());
        put_u32s(&mut out, generations.iter().copied());
        out.extend(births.iter().flat_map(|birth| birth.to_le_bytes()));
        put_count(&mut out, free.len());
        put_u32s(&mut out, free.iter().copied());
        self.entities.iter().for_each(|rows| put_u32s(&mut out, rows.iter().map(|entity| entity.index())));

        out.extend(self.next_serial.to_le_bytes());
        for Queue { of, headers, values } in &self.queues {
            put_count(&mut out, headers.len());
            for header in headers {
                out.extend(header.serial.to_le_bytes());
                out.extend(header.priority.to_le_bytes());
                put_count(&mut out, header.cancelled.into());
            }
            let start = out.len();
            out.extend_from_slice(values);
            self.packed.shapes[*of as usize].clear_padding(&mut out[start..]);
        }
        for Section { name, version, encode } in &self.hosted {
            let mut body = version.to_le_bytes().to_vec();
            put_text(&mut body, name);
            body.extend(encode());
            put_count(&mut out, HOST_DATA);
            out.extend((body.len() as u64).to_le_bytes());
            out.extend(body);
        }
        out
    }

    /// Reads bytes that may come from anyone. `file` is for messages.
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        Self::read(&mut Reader(bytes)).map_err(|cause| Problem::new(file, format!("a saved world is damaged: {cause}")))
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, String> {
        let count = reader.count()?;
        let tables = Packed::read_archetypes(reader, count)?;
        if tables.iter().map(|table| table.rows).fold(0, usize::saturating_add) > MAX_ENTITIES {
            return Err(format!("a world holds at most {MAX_ENTITIES} entities"));
        }
        let packed = Packed::read_values(reader, tables)?;
        let ledger = read_ledger(reader)?;
        let entities = read_entities(reader, &packed.tables, &ledger)?;
        let next_serial = read_counter(reader)?;
        let queues = read_queues(reader, &packed.shapes, next_serial)?;
        let mut hosted = Vec::new();
        while let Some((tag, mut body)) = reader.section()? {
            if tag == HOST_DATA {
                let (version, name, bytes) = (body.count()? as u32, body.text()?.into(), body.0.to_vec());
                hosted.push(Section { name, version, encode: Arc::new(move || bytes.clone()) });
            }
        }
        Ok(Self { packed, entities, ledger, queues, next_serial, hosted, is_trusted: false })
    }
}

fn read_counter(reader: &mut Reader<'_>) -> Result<u64, String> {
    Some(reader.u64()?).filter(|&count| count <= MAX_COUNTER).ok_or_else(|| "a counter is out of range".into())
}

fn read_ledger(reader: &mut Reader<'_>) -> Result<Ledger, String> {
    let (born, slots) = (read_counter(reader)?, reader.count()?);
    let generations = reader.u32s(slots)?;
    let births: Vec<_> = reader.arrays(slots)?.iter().copied().map(u64::from_le_bytes).collect();
    if generations.contains(&0) {
        return Err("an entity has the generation 0".into());
    }
    if births.iter().any(|&birth| birth > born) {
        return Err("an entity was born after the last".into());
    }
    let count = reader.count()?;
    Ok(Ledger { generations, births, free: reader.u32s(count)?, born })
}

fn read_entities(reader: &mut Reader<'_>, tables: &[Table], ledger: &Ledger) -> Result<Vec<Vec<Entity>>, String> {
    let mut taken = vec![false; ledger.generations.len()];
    let mut take = |index: u32| match taken.get_mut(index as usize).map(|taken| std::mem::replace(taken, true)) {
        Some(false) => Ok(Entity::new(index, ledger.generations[index as usize])),
        Some(true) => Err(format!("the entity index {index} is listed twice")),
        None => Err(format!("the entity index {index} is out of range")),
    };
    ledger.free.iter().try_for_each(|&index| take(index).map(drop))?;
    tables.iter().map(|table| reader.u32s(table.rows)?.into_iter().map(&mut take).collect()).collect()
}

fn read_queues(reader: &mut Reader<'_>, shapes: &[Arc<Shape>], next_serial: u64) -> Result<Vec<Queue>, String> {
    let mut queues = Vec::new();
    for (of, shape) in (0..).zip(shapes).filter(|(_, shape)| shape.schema().role == Role::Event) {
        let count = reader.count()?;
        let header = |&bytes: &[u8; 16]| {
            let bits = u128::from_le_bytes(bytes);
            Header { serial: bits as u64, priority: (bits >> 64) as i32, cancelled: bits >> 96 != 0 }
        };
        let headers: Vec<_> = reader.arrays(count)?.iter().map(header).collect();
        if !headers.iter().map(|header| header.serial).chain([next_serial]).is_sorted_by(|a, b| a < b) {
            return Err(format!("the events of `{}` are out of order", shape.name()));
        }
        queues.push(Queue { of, headers, values: reader.take(count, shape.size())?.to_vec() });
    }
    Ok(queues)
}
