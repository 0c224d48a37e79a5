//! Writes values as JSON.

use super::json::References;
use super::number::{Number, Scalar};
use super::{array, read_count, read_text};
use caffeine_schema::{Asset, Entity, Kind, Layout, float_to_json};
use serde::{Serialize, Serializer};

pub(super) struct Fields<'a, 'b, 'c>(pub(super) &'a Layout, pub(super) &'b [u8], pub(super) &'c dyn References);

struct One<'a>(&'a Kind, &'a [u8], &'a dyn References);

impl Serialize for Fields<'_, '_, '_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(layout, bytes, refs) = *self;
        let fields = layout.fields.iter();
        out.collect_map(fields.map(|f| (&f.name, One(&f.kind, &bytes[f.offset..][..f.kind.size()], refs))))
    }
}

impl Serialize for One<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(kind, bytes, refs) = *self;
        let items = |out: S, of: &Kind, count| {
            out.collect_seq(bytes.chunks_exact(of.size()).take(count).map(|item| One(of, item, refs)))
        };
        let bits = || Some(u64::from_le_bytes(array(bytes))).filter(|&bits| bits != 0);
        match kind {
            Kind::Bool => out.serialize_bool(bytes[0] != 0),
            Kind::F32 => float_to_json(shortest(f32::from_le_bytes(array(bytes)))).serialize(out),
            Kind::Entity => bits().and_then(|bits| refs.entity_id(Entity::from_bits(bits))).serialize(out),
            Kind::Asset => bits().and_then(|bits| refs.asset_path(Asset::from_bits(bits))).serialize(out),
            Kind::Enum(all) => out.serialize_str(&all.cases.get(usize::from(bytes[0])).unwrap_or(&all.cases[0]).name),
            Kind::Text(_) => out.serialize_str(read_text(bytes)),
            Kind::Record(layout) => Fields(layout, bytes, refs).serialize(out),
            Kind::Array { of, len } => items(out, of, *len),
            Kind::List { of, capacity } => items(out, of, read_count(bytes, of.count_offset(*capacity), *capacity)),
            _ => match Number::of(kind).map(|number| number.read(bytes)) {
                Some(Scalar::Integer(whole)) if whole < 0 => out.serialize_i64(whole as i64),
                Some(Scalar::Integer(whole)) => out.serialize_u64(whole as u64),
                Some(Scalar::Float(float)) => float_to_json(float).serialize(out),
                None => items(out, &Kind::F32, bytes.len() / 4),
            },
        }
    }
}

/// `0.1` rather than `0.10000000149011612`, unless reading that as an f64 would round twice and miss.
fn shortest(value: f32) -> f64 {
    if value.fract() == 0.0 && value.abs() < 1e7 {
        return value.into();
    }
    let mut digits = std::io::Cursor::new([0; 32]);
    let short = serde_json::to_writer(&mut digits, &value)
        .ok()
        .and_then(|()| str::from_utf8(&digits.get_ref()[..digits.position() as usize]).ok()?.parse::<f64>().ok());
    short.filter(|&short| short as f32 == value).unwrap_or(value.into())
}
