//! Random schemas and values.

use super::*;
use caffeine_schema::Layout;
use fastrand::Rng;

const PLAIN: [Kind; 18] = {
    use Kind::*;
    [Bool, U8, U16, U32, U64, I8, I16, I32, I64, F32, F64, Vec2, Vec3, Vec4, Quat, Color, Entity, Asset]
};

fn kind(rng: &mut Rng, depth: usize) -> Kind {
    match rng.usize(..if depth == 0 { 21 } else { 30 }) {
        plain @ 0..18 => PLAIN[plain].clone(),
        18 => Kind::Text(rng.usize(1..9)),
        19 | 20 => cases(&"a b c d e"[..rng.usize(..5) * 2 + 1]),
        21..24 => array(kind(rng, depth - 1), rng.usize(1..4)),
        24..27 => list(kind(rng, depth - 1), rng.usize(1..4)),
        _ => Kind::Record(layout(rng, depth - 1)),
    }
}

fn layout(rng: &mut Rng, depth: usize) -> Layout {
    let fields = (0..rng.usize(1..5)).map(|index| field(&format!("f{index}"), kind(rng, depth))).collect();
    scatter(rng, fields)
}

/// Places fields in any order, with or without gaps.
fn scatter(rng: &mut Rng, mut fields: Vec<Field>) -> Layout {
    let (mut size, gap) = (0, rng.usize(..4));
    rng.shuffle(&mut fields);
    for field in &mut fields {
        field.offset = size + rng.usize(..=gap);
        size = field.offset + field.kind.size();
    }
    rng.shuffle(&mut fields);
    Layout { size: size + rng.usize(..=gap), fields, ..Layout::default() }
}

fn checked(role: Role, layout: Layout) -> Arc<Shape> {
    Arc::new(Shape::new(Schema { layout, ..Schema::new("T", role, []) }).unwrap())
}

pub(super) fn shape(rng: &mut Rng, role: Role) -> Arc<Shape> {
    checked(role, layout(rng, 3))
}

/// How a second schema differs from the first, besides its offsets and the order of its cases.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    None,
    /// Fewer fields and cases.
    View,
    /// Whatever a migration accepts.
    Version,
}

pub(super) fn changed(rng: &mut Rng, shape: &Shape, change: Change) -> Arc<Shape> {
    checked(shape.schema().role, changed_layout(rng, &shape.schema().layout, change))
}

fn changed_layout(rng: &mut Rng, layout: &Layout, change: Change) -> Layout {
    let mut fields = Vec::new();
    for (index, old) in layout.fields.iter().enumerate() {
        if index == 0 || change == Change::None || rng.u8(..3) > 0 {
            let name =
                if change == Change::Version && rng.bool() { format!("{0}x<{0}", old.name) } else { old.name.clone() };
            fields.push(field(&name, changed_kind(rng, &old.kind, change)));
        }
    }
    if change == Change::Version && rng.bool() {
        fields.push(field("added", kind(rng, 0)));
    }
    scatter(rng, fields)
}

fn changed_kind(rng: &mut Rng, kind: &Kind, change: Change) -> Kind {
    let more = usize::from(change == Change::Version && rng.bool());
    match kind {
        Kind::Record(layout) => Kind::Record(changed_layout(rng, layout, change)),
        Kind::Array { of, len } => array(changed_kind(rng, of, change), len + more),
        Kind::List { of, capacity } => list(changed_kind(rng, of, change), capacity + more),
        Kind::Text(capacity) => Kind::Text(capacity + more),
        Kind::Enum(old) => {
            let mut new = old.clone();
            rng.shuffle(&mut new.cases);
            if change != Change::None && new.cases.len() > 1 && rng.bool() {
                let gone = new.cases.remove(0).name;
                if change == Change::Version {
                    new.cases.last_mut().unwrap().renamed_from.push(gone);
                }
            }
            Kind::Enum(new)
        }
        Kind::U8 | Kind::I8 if more > 0 => Kind::I16,
        Kind::U16 | Kind::I16 if more > 0 => Kind::F32,
        Kind::U32 | Kind::I32 | Kind::F32 if more > 0 => Kind::F64,
        plain => plain.clone(),
    }
}

/// Any bytes, with enough zeros, letters and ones to make short lists, text and NaNs.
pub(super) fn noise(rng: &mut Rng, len: usize) -> Vec<u8> {
    (0..len).map(|_| [0, 0, 1, 2, b'a', 0xff, rng.u8(..), rng.u8(..)][rng.usize(..8)]).collect()
}

pub(super) fn value(rng: &mut Rng, shape: &Shape) -> Vec<u8> {
    let mut value = noise(rng, shape.size());
    shape.sanitize(&mut value);
    value
}
