//! Values as JSON: how scenes and declared defaults write them.

use super::number::{Number, Scalar};
use super::{array, read_count, read_text, write_count, write_text};
use caffeine_diagnostics::{excerpt, suggest};
use caffeine_schema::{Asset, Color, Entity, Field, Kind, Layout, float_to_json};
use serde_json::Value;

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

pub(super) fn read_layout(layout: &Layout, json: &Value, bytes: &mut [u8], refs: &dyn References) -> Read {
    let object = json.as_object().ok_or_else(|| expected("an object of fields", json))?;
    let fields = || layout.fields.iter();
    let find =
        |key: &String| fields().find(|f| f.name == *key).or_else(|| fields().find(|f| f.renamed_from.contains(key)));
    let given_otherwise = |key: &String, field: &Field| {
        let mut others = field.renamed_from.iter().chain([&field.name]).filter(|&other| other != key);
        others.any(|other| object.contains_key(other) && find(other).is_some_and(|found| found.name == field.name))
    };
    object.iter().try_for_each(|(key, json)| {
        match find(key) {
            Some(field) if field.name != *key && given_otherwise(key, field) => {
                Err(format!("this is an earlier name of `{}`, which is given twice", field.name).into())
            }
            Some(field) => read(&field.kind, json, &mut bytes[field.offset..][..field.kind.size()], refs),
            None => Err(format!("there is no such field{}", suggest(key, fields().map(|field| &field.name))).into()),
        }
        .map_err(|error| error.under(Step::Key(key.clone())))
    })
}

fn read(kind: &Kind, json: &Value, bytes: &mut [u8], refs: &dyn References) -> Read {
    let items = |of: &Kind, values: &[Value], bytes: &mut [u8]| {
        (values.iter().zip(bytes.chunks_exact_mut(of.size())).enumerate())
            .try_for_each(|(index, (json, item))| read(of, json, item, refs).map_err(|e| e.under(Step::Index(index))))
    };
    if let Some(number) = Number::of(kind) {
        number.write(read_number(number, json)?, bytes);
        return Ok(());
    }
    match (kind, json) {
        (Kind::Bool, Value::Bool(value)) => bytes[0] = u8::from(*value),
        (Kind::Entity | Kind::Asset, Value::Null) => bytes.fill(0),
        (Kind::Entity, Value::String(id)) => bytes.copy_from_slice(&refs.entity(id)?.to_bits().to_le_bytes()),
        (Kind::Asset, Value::String(path)) => bytes.copy_from_slice(&refs.asset(path)?.to_bits().to_le_bytes()),
        (Kind::Color, Value::String(text)) if let Some(color) = hex_color(text) => {
            bytes.copy_from_slice([color.r, color.g, color.b, color.a].map(f32::to_le_bytes).as_flattened());
        }
        (Kind::Color, Value::Array(values)) if values.len() == 3 => {
            bytes[12..].copy_from_slice(&1.0_f32.to_le_bytes());
            items(&Kind::F32, values, bytes)?;
        }
        (_, Value::Array(values)) if kind.floats() == Some(values.len()) => items(&Kind::F32, values, bytes)?,
        (Kind::Enum(cases), Value::String(name)) => {
            let cases = || cases.cases.iter();
            let index =
                cases().position(|c| c.name == *name).or_else(|| cases().position(|c| c.renamed_from.contains(name)));
            let unknown =
                || format!("there is no case \"{}\"{}", excerpt(name), suggest(name, cases().map(|case| &case.name)));
            bytes[0] = index.ok_or_else(unknown)? as u8;
        }
        (Kind::Text(capacity), Value::String(text)) if text.len() > *capacity => {
            return Err(format!("the text is {} bytes, and only {capacity} fit", text.len()).into());
        }
        (Kind::Text(_), Value::String(text)) if !text.contains('\0') => write_text(bytes, text),
        (Kind::Record(layout), _) => read_layout(layout, json, bytes, refs)?,
        (Kind::Array { of, len }, Value::Array(values)) if values.len() == *len => items(of, values, bytes)?,
        (Kind::List { of, capacity }, Value::Array(values)) if values.len() <= *capacity => {
            bytes.fill(0);
            bytes.chunks_exact_mut(of.size()).take(values.len()).try_for_each(|item| kind_defaults(of, item))?;
            items(of, values, bytes)?;
            write_count(bytes, of.count_offset(*capacity), values.len());
        }
        _ => return Err(expected(&describe(kind), json)),
    }
    Ok(())
}

fn read_number(number: Number, json: &Value) -> Result<Scalar, ValueError> {
    let whole = json.as_i64().map(i128::from).or_else(|| json.as_u64().map(i128::from));
    if let Number::Integer { .. } = number {
        let exact = |float: &f64| float.fract() == 0.0 && Number::F64.integers().contains(&(*float as i128));
        let range = number.integers();
        return (whole.or_else(|| json.as_f64().filter(exact).map(|float| float as i128)))
            .filter(|whole| range.contains(whole))
            .map(Scalar::Integer)
            .ok_or_else(|| expected(&format!("a whole number from {} to {}", range.start(), range.end()), json));
    }
    match (json.as_f64(), json.as_str()) {
        (Some(float), _) if number == Number::F32 && (float as f32).is_infinite() => {
            Err(format!("{json} is too large for an f32").into())
        }
        (Some(float), _) => Ok(Scalar::Float(float)),
        (_, Some("inf")) => Ok(Scalar::Float(f64::INFINITY)),
        (_, Some("-inf")) => Ok(Scalar::Float(f64::NEG_INFINITY)),
        (_, Some("nan")) => Ok(Scalar::Float(f64::NAN)),
        _ => Err(expected("a number", json)),
    }
}

fn hex_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let digits =
        if digits.len() <= 4 { digits.chars().flat_map(|digit| [digit; 2]).collect() } else { digits.to_owned() };
    let value = u32::from_str_radix(&digits, 16).ok()?;
    match digits.len() {
        6 => Some(Color::hex(value)),
        8 => Some(Color::hex(value >> 8).with_alpha(f32::from(value as u8) / 255.0)),
        _ => None,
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

fn expected(what: &str, found: &Value) -> ValueError {
    let found = match found {
        Value::Array(items) => format!("an array of {}", items.len()),
        Value::Object(_) => "an object".into(),
        Value::String(text) => format!("{:?}", &text[..text.floor_char_boundary(60)]),
        plain => plain.to_string(),
    };
    format!("expected {what}, found {found}").into()
}

pub(super) fn write_layout(layout: &Layout, bytes: &[u8], refs: &dyn References) -> Value {
    let field = |field: &Field| write(&field.kind, &bytes[field.offset..][..field.kind.size()], refs);
    Value::Object(layout.fields.iter().map(|each| (each.name.clone(), field(each))).collect())
}

fn write(kind: &Kind, bytes: &[u8], refs: &dyn References) -> Value {
    let items =
        |of: &Kind, count| bytes.chunks_exact(of.size()).take(count).map(|item| write(of, item, refs)).collect();
    let bits = || Some(u64::from_le_bytes(array(bytes))).filter(|&bits| bits != 0);
    match kind {
        Kind::Bool => (bytes[0] != 0).into(),
        Kind::F32 => float_to_json(shortest(f32::from_le_bytes(array(bytes)))),
        Kind::Entity => bits().and_then(|bits| refs.entity_id(Entity::from_bits(bits))).into(),
        Kind::Asset => bits().and_then(|bits| refs.asset_path(Asset::from_bits(bits))).into(),
        Kind::Enum(cases) => cases.cases.get(usize::from(bytes[0])).unwrap_or(&cases.cases[0]).name.as_str().into(),
        Kind::Text(_) => read_text(bytes).into(),
        Kind::Record(layout) => write_layout(layout, bytes, refs),
        Kind::Array { of, len } => items(of, *len),
        Kind::List { of, capacity } => items(of, read_count(bytes, of.count_offset(*capacity), *capacity)),
        _ => match Number::of(kind).map(|number| number.read(bytes)) {
            Some(Scalar::Integer(whole)) => i64::try_from(whole).map_or_else(|_| (whole as u64).into(), Value::from),
            Some(Scalar::Float(float)) => float_to_json(float),
            None => items(&Kind::F32, bytes.len() / 4),
        },
    }
}

/// `0.1` rather than `0.10000000149011612`, unless reading that as an f64 would round twice and miss.
fn shortest(value: f32) -> f64 {
    value.to_string().parse().ok().filter(|&short: &f64| short as f32 == value).unwrap_or(value.into())
}
