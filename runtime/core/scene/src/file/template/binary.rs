//! A template as a `.caf`. `docs/formats.md` gives the encoding.

use super::{Template, is_only};
use crate::file::strings::Strings;
use crate::file::{MAX_ID_BYTES, MAX_SCENE_ENTITIES, caf};
use caffeine_diagnostics::Problem;
use caffeine_ecs::packed::{MAX_FOOTPRINT, Packed, Reader, Table, put_count, put_text, put_u32s};
use caffeine_ecs::{Referent, parents_first};
use caffeine_schema::{Kind, Role};
use rustc_hash::FxHashMap;

const SCENE_HEADER_BYTES: usize = 20;
/// The count of guests in a scene that runs all of them.
const NO_LIST: usize = u32::MAX as usize;

impl Template {
    /// A whole `.caf` file. Equal scenes give equal bytes.
    pub fn to_caf(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.packed.encoded_len() + 5 * self.len() + self.keys.bytes() + 4096);
        out.resize(caf::HEADER_BYTES + SCENE_HEADER_BYTES, 0);
        let here = |out: &[u8]| out.len() - caf::HEADER_BYTES;
        self.packed.put_archetypes(&mut out);

        let data = here(&out);
        let (mut numbers, mut paths) = (FxHashMap::default(), Vec::new());
        self.packed.put_values(&mut out, |shape, values| {
            shape.map_references(Referent::Asset, values, |handle| {
                *numbers.entry(handle).or_insert_with(|| {
                    paths.push(&self.assets[&handle]);
                    paths.len() as u64
                })
            });
        });
        put_u32s(&mut out, self.order.iter().map(|&(table, _)| table));

        let strings = here(&out);
        put_count(&mut out, self.guests.as_ref().map_or(NO_LIST, Vec::len));
        self.guests.iter().flatten().for_each(|guest| put_text(&mut out, guest));
        self.keys.iter().for_each(|key| put_text(&mut out, key));

        let assets = here(&out);
        put_count(&mut out, paths.len());
        paths.iter().for_each(|path| put_text(&mut out, path));

        let header = [self.len(), self.packed.tables.len(), data, strings, assets].map(|n| (n as u32).to_le_bytes());
        out[caf::HEADER_BYTES..][..SCENE_HEADER_BYTES].copy_from_slice(header.as_flattened());
        caf::seal_in_place(caf::Kind::Scene, out)
    }

    /// Reads a `.caf` that may come from anyone. It needs no types, and the result can be inspected and written out.
    /// To spawn the file, [parse](crate::SceneFile::parse) and bake it.
    pub fn from_caf(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let body = caf::open(file, bytes, caf::Kind::Scene)?;
        let template =
            Self::read(body).map_err(|cause| Problem::new(file, format!("the scene is not valid: {cause}")))?;
        Ok(Self { file: file.into(), version: Some(caf::version(bytes)), ..template })
    }

    fn read(body: &[u8]) -> Result<Self, String> {
        let reader = &mut Reader(body);
        let (len, archetypes) = (reader.count()?, reader.count()?);
        let (data, strings, assets) = (reader.count()?, reader.count()?, reader.count()?);
        let expect = |reader: &Reader<'_>, offset, part| {
            (body.len() - reader.0.len() == offset)
                .then_some(())
                .ok_or(format!("its {part} are not where its header says"))
        };
        if len > MAX_SCENE_ENTITIES {
            return Err(format!("it has {len} entities, and the limit is {MAX_SCENE_ENTITIES}"));
        }
        let tables = Packed::read_archetypes(reader, archetypes)?;
        if tables.iter().any(|table| table.rows == 0) || tables.iter().map(|table| table.rows).sum::<usize>() != len {
            return Err(format!("its archetypes do not share out its {len} entities"));
        }
        expect(reader, data, "values")?;
        let packed = Packed::read_values(reader, tables)?;
        if packed.footprint(|of| packed.shapes[of].size()) > MAX_FOOTPRINT {
            return Err(format!("it would take more than {} MiB of memory", MAX_FOOTPRINT >> 20));
        }
        let order = read_order(reader.arrays(len)?, &packed.tables)?;

        expect(reader, strings, "strings")?;
        let guests = Some(reader.count()?).filter(|&count| count != NO_LIST);
        let guests = guests.map(|count| read_texts(reader, count)).transpose()?;
        let keys: Strings = (0..len).map(|_| reader.text()).collect::<Result<_, _>>()?;

        expect(reader, assets, "assets")?;
        let count = reader.count()?;
        let assets = (1..).zip(read_texts(reader, count)?).collect();
        reader.skip_sections()?;

        let mut template = Self { packed, order, keys, assets, guests, ..Self::default() };
        template.edit_values(|shape, values| shape.canonicalize(values));
        template.check().map(|()| template)
    }

    fn check(&self) -> Result<(), String> {
        if self.keys.iter().any(|key| key.len() > MAX_ID_BYTES) {
            return Err(format!("an id is longer than {MAX_ID_BYTES} bytes"));
        }
        for shape in &self.packed.shapes {
            let is_odd_parent = shape.name() == "Parent" && !is_only(shape, "parent", &Kind::Entity);
            if is_odd_parent || shape.schema().role == Role::Event {
                return Err(format!("no scene has a type such as its `{}`", shape.name()));
            }
        }
        for (referent, count, what) in
            [(Referent::Entity, self.len(), "entity"), (Referent::Asset, self.assets.len(), "asset")]
        {
            let mut greatest = 0;
            self.visit_references(referent, |number| greatest = number.max(greatest));
            if greatest > count as u64 {
                return Err(format!("it refers to {what} {greatest}, and has {count}"));
            }
        }
        let parents = self.parent_of_each();
        if let Some(child) = parents.iter().position(|&parent| parent == Some(u32::MAX)) {
            return Err(format!("the `Parent` of entity {} is none", child + 1));
        }
        parents_first(&parents).map(drop).map_err(|index| format!("entity {} is its own ancestor", index + 1))
    }
}

fn read_texts(reader: &mut Reader<'_>, count: usize) -> Result<Vec<String>, String> {
    (0..count).map(|_| reader.text().map(String::from)).collect()
}

fn read_order(encoded: &[[u8; 4]], tables: &[Table]) -> Result<Vec<(u32, u32)>, String> {
    let mut vacant: Vec<_> = tables.iter().map(|table| 0..table.rows as u32).collect();
    let mut order = Vec::with_capacity(encoded.len());
    for table in encoded.iter().copied().map(u32::from_le_bytes) {
        let row = vacant.get_mut(table as usize).and_then(Iterator::next);
        order.push((table, row.ok_or("the order of its entities does not match its archetypes")?));
    }
    Ok(order)
}
