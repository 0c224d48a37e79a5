//! Reads values from JSON, as scenes and declared defaults write them.

use super::number::{Number, Scalar};
use super::tree::{Json, JsonKind};
use super::{write_count, write_text};
use caffeine_diagnostics::{excerpt, suggest};
use caffeine_schema::{Asset, Color, Entity, Field, Kind, Layout};

/// How a file names entities and assets. `null` is always "none", and never gets here.
pub trait References {
    /// The entity that an id names.
    fn entity(&self, id: &str) -> Result<Entity, String> {
        Err(format!("no entity can be named here, found \"{}\"", excerpt(id)))
    }
    /// The asset that a path names.
    fn asset(&self, path: &str) -> Result<Asset, String> {
        Err(format!("no asset can be named here, found \"{}\"", excerpt(path)))
    }
    /// The id of an entity, or `None` to write `null`.
    fn entity_id(&self, entity: Entity) -> Option<String> {
        Some(entity.to_string())
    }
    /// The path of an asset, or `None` to write `null`.
    fn asset_path(&self, asset: Asset) -> Option<String> {
        Some(format!("{:016x}", asset.to_bits()))
    }
}

/// Reads no references, and writes raw ids.
impl References for () {}

/// One step down into a JSON value.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Into an object.
    Key(String),
    /// Into an array.
    Index(usize),
}

/// A JSON value does not fit its field.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueError {
    /// The way to the value.
    pub path: Vec<Step>,
    /// What is wrong with it.
    pub cause: String,
}

impl ValueError {
    /// The value's place under `root`, such as `Sprite.tint[2]`.
    pub fn place(&self, root: &str) -> String {
        self.path.iter().fold(root.to_owned(), |place, step| match step {
            Step::Key(key) => format!("{place}.{}", excerpt(key)),
            Step::Index(index) => format!("{place}[{index}]"),
        })
    }

    fn under(mut self, step: Step) -> Self {
        self.path.insert(0, step);
        self
    }
}

impl From<String> for ValueError {
    fn from(cause: String) -> Self {
        Self { path: Vec::new(), cause }
    }
}

type Read = Result<(), ValueError>;

pub(super) fn layout_defaults(layout: &Layout, bytes: &mut [u8]) -> Read {
    layout.fields.iter().try_for_each(|field| {
        let bytes = &mut bytes[field.offset..][..field.kind.size()];
        kind_defaults(&field.kind, bytes)
            .and_then(|()| if field.default.is_null() { Ok(()) } else { read(&field.kind, &field.default, bytes, &()) })
            .map_err(|error| error.under(Step::Key(field.name.clone())))
    })
}

/// The default of a kind whose schema has been checked.
pub(super) fn kind_default(kind: &Kind) -> Vec<u8> {
    let mut bytes = vec![0; kind.size()];
    let checked = kind_defaults(kind, &mut bytes);
    debug_assert_eq!(checked, Ok(()));
    bytes
}

fn kind_defaults(kind: &Kind, bytes: &mut [u8]) -> Read {
    bytes.fill(0);
    match kind {
        Kind::Quat => bytes[12..].copy_from_slice(&1.0_f32.to_le_bytes()),
        Kind::Record(layout) => layout_defaults(layout, bytes)?,
        Kind::Array { of, .. } => {
            let (first, rest) = bytes.split_at_mut(of.size());
            kind_defaults(of, first)?;
            rest.chunks_exact_mut(of.size()).for_each(|item| item.copy_from_slice(first));
        }
        Kind::List { of, .. } => {
            // The list starts empty, but the defaults of its items must be good too.
            kind_defaults(of, &mut bytes[..of.size()])?;
            bytes.fill(0);
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn read_layout<'a>(layout: &Layout, json: impl Json<'a>, bytes: &mut [u8], refs: &dyn References) -> Read {
    if !matches!(json.kind(), JsonKind::Object) {
        return Err(expected("an object of fields", json));
    }
    let fields = || layout.fields.iter();
    let once_named = |field: &Field, key: &str| field.renamed_from.iter().any(|earlier| earlier == key);
    let find = |key: &str| fields().find(|f| f.name == key).or_else(|| fields().find(|f| once_named(f, key)));
    let given_otherwise = |key: &str, field: &Field| {
        json.entries().any(|(other, _)| other != key && find(other).is_some_and(|found| found.name == field.name))
    };
    json.entries().try_for_each(|(key, json)| {
        match find(key) {
            Some(field) if field.name != key && given_otherwise(key, field) => {
                Err(format!("this is an earlier name of `{}`, which is given twice", field.name).into())
            }
            Some(field) => read(&field.kind, json, &mut bytes[field.offset..][..field.kind.size()], refs),
            None => Err(format!("there is no such field{}", suggest(key, fields().map(|field| &field.name))).into()),
        }
        .map_err(|error| error.under(Step::Key(key.into())))
    })
}

fn read<'a>(kind: &Kind, json: impl Json<'a>, bytes: &mut [u8], refs: &dyn References) -> Read {
    let items = |of: &Kind, bytes: &mut [u8]| {
        (json.items().zip(bytes.chunks_exact_mut(of.size())).enumerate())
            .try_for_each(|(index, (json, item))| read(of, json, item, refs).map_err(|e| e.under(Step::Index(index))))
    };
    if let Some(number) = Number::of(kind) {
        number.write(read_number(number, json)?, bytes);
        return Ok(());
    }
    match (kind, json.kind()) {
        (Kind::Bool, JsonKind::Bool(value)) => bytes[0] = u8::from(value),
        (Kind::Entity | Kind::Asset, JsonKind::Null) => bytes.fill(0),
        (Kind::Entity, JsonKind::Text(id)) => bytes.copy_from_slice(&refs.entity(id)?.to_bits().to_le_bytes()),
        (Kind::Asset, JsonKind::Text(path)) => bytes.copy_from_slice(&refs.asset(path)?.to_bits().to_le_bytes()),
        (Kind::Color, JsonKind::Text(text)) if let Some(color) = Color::parse(text) => {
            bytes.copy_from_slice([color.r, color.g, color.b, color.a].map(f32::to_le_bytes).as_flattened());
        }
        (Kind::Color, JsonKind::Array(3)) => {
            bytes[12..].copy_from_slice(&1.0_f32.to_le_bytes());
            items(&Kind::F32, bytes)?;
        }
        (_, JsonKind::Array(count)) if kind.floats() == Some(count) => items(&Kind::F32, bytes)?,
        (Kind::Enum(cases), JsonKind::Text(name)) => {
            let cases = || cases.cases.iter();
            let earlier = || cases().position(|case| case.renamed_from.iter().any(|earlier| earlier == name));
            let unknown =
                || format!("there is no case \"{}\"{}", excerpt(name), suggest(name, cases().map(|case| &case.name)));
            bytes[0] = cases().position(|case| case.name == name).or_else(earlier).ok_or_else(unknown)? as u8;
        }
        (Kind::Text(capacity), JsonKind::Text(text)) if text.len() > *capacity => {
            return Err(format!("the text is {} bytes, and only {capacity} fit", text.len()).into());
        }
        (Kind::Text(_), JsonKind::Text(text)) if !text.contains('\0') => write_text(bytes, text),
        (Kind::Record(layout), _) => read_layout(layout, json, bytes, refs)?,
        (Kind::Array { of, len }, JsonKind::Array(count)) if count == *len => items(of, bytes)?,
        (Kind::List { of, capacity }, JsonKind::Array(count)) if count <= *capacity => {
            bytes.fill(0);
            bytes.chunks_exact_mut(of.size()).take(count).try_for_each(|item| kind_defaults(of, item))?;
            items(of, bytes)?;
            write_count(bytes, of.count_offset(*capacity), count);
        }
        _ => return Err(expected(&describe(kind), json)),
    }
    Ok(())
}

fn read_number<'a>(number: Number, json: impl Json<'a>) -> Result<Scalar, ValueError> {
    let given = if let JsonKind::Number(given) = json.kind() { Some(given) } else { None };
    let float = given.and_then(serde_json::Number::as_f64);
    if let Number::Integer { .. } = number {
        let exact = |float: &f64| float.fract() == 0.0 && Number::F64.integers().contains(&(*float as i128));
        let range = number.integers();
        return (given
            .and_then(serde_json::Number::as_i128)
            .or_else(|| float.filter(exact).map(|float| float as i128)))
        .filter(|whole| range.contains(whole))
        .map(Scalar::Integer)
        .ok_or_else(|| expected(&format!("a whole number from {} to {}", range.start(), range.end()), json));
    }
    match (float, json.kind()) {
        (Some(float), JsonKind::Number(given)) if number == Number::F32 && (float as f32).is_infinite() => {
            Err(format!("{given} is too large for an f32").into())
        }
        (Some(float), _) => Ok(Scalar::Float(float)),
        (_, JsonKind::Text("inf")) => Ok(Scalar::Float(f64::INFINITY)),
        (_, JsonKind::Text("-inf")) => Ok(Scalar::Float(f64::NEG_INFINITY)),
        (_, JsonKind::Text("nan")) => Ok(Scalar::Float(f64::NAN)),
        _ => Err(expected("a number", json)),
    }
}

fn describe(kind: &Kind) -> String {
    match kind {
        Kind::Bool => "true or false".into(),
        Kind::Entity => "the id of an entity, or null".into(),
        Kind::Asset => "the path of a file, or null".into(),
        Kind::Color => "\"#rrggbb\", \"#rrggbbaa\" or an array of 3 or 4 numbers".into(),
        Kind::Enum(_) => "the name of a case".into(),
        Kind::Text(_) => "text without a NUL".into(),
        Kind::Array { len, .. } => format!("an array of {len} items"),
        Kind::List { capacity, .. } => format!("an array of at most {capacity} items"),
        _ => format!("an array of {} numbers", kind.size() / 4),
    }
}

fn expected<'a>(what: &str, found: impl Json<'a>) -> ValueError {
    let found = match found.kind() {
        JsonKind::Null => "null".into(),
        JsonKind::Bool(flag) => flag.to_string(),
        JsonKind::Number(number) => number.to_string(),
        JsonKind::Text(text) => format!("{:?}", &text[..text.floor_char_boundary(60)]),
        JsonKind::Array(count) => format!("an array of {count}"),
        JsonKind::Object => "an object".into(),
    };
    format!("expected {what}, found {found}").into()
}
