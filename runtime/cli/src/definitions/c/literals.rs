//! Defaults as initializers. Each value is spelt out in full.

use caffeine_schema::Kind;
use serde_json::{Value, json};

use super::names::{Names, members};

pub(super) fn initializer(kind: &Kind, value: &Value, names: &Names<'_>) -> String {
    let parts = value.as_array().map_or(&[][..], Vec::as_slice);
    let braced = |parts: Vec<String>| format!("{{{}}}", parts.join(", "));
    let listed = |of: &Kind| braced(parts.iter().map(|part| item_initializer(of, part, names)).collect());
    // Records of one type may lie differently in each field, and the item has the order that is written.
    match (kind, names.items.of(kind).map(|item| (item, &item.kind))) {
        (Kind::F32 | Kind::F64, _) => match (value.as_str(), value.as_f64().unwrap_or_default()) {
            (Some("inf"), _) => "INFINITY".into(),
            (Some("-inf"), _) => "-INFINITY".into(),
            (Some(_), _) => "NAN".into(),
            (None, number) if *kind == Kind::F32 => format!("{:?}f", number as f32),
            (None, number) => format!("{number:?}"),
        },
        (Kind::I64, _) if *value == i64::MIN => "INT64_MIN".into(),
        (Kind::U64, _) => format!("{value}u"),
        (Kind::Vec2 | Kind::Vec3 | Kind::Vec4 | Kind::Quat | Kind::Color, _) => listed(&Kind::F32),
        (Kind::Entity, _) => "CAF_NO_ENTITY".into(),
        (Kind::Asset, _) => "CAF_NO_ASSET".into(),
        (Kind::Text(_), _) => quoted(value.as_str().unwrap_or_default()),
        (Kind::Array { of, .. }, _) => listed(of),
        (Kind::List { of, .. }, _) => format!("{{{}, {}}}", listed(of), parts.len()),
        (Kind::Enum(all), Some((item, _))) => {
            names.of_case(item, all.cases.iter().position(|case| *value == case.name).unwrap_or_default())
        }
        (_, Some((_, Kind::Record(layout)))) => {
            braced(members(layout).iter().map(|(it, _)| initializer(&it.kind, &value[&it.name], names)).collect())
        }
        _ => value.to_string(),
    }
}

/// A text that is an item has no room for a terminator, without which C++ takes no string.
fn item_initializer(kind: &Kind, value: &Value, names: &Names<'_>) -> String {
    match (kind, value.as_str()) {
        (Kind::Text(capacity), Some(text)) if text.len() == *capacity => {
            format!("{{{}}}", text.bytes().map(|byte| format!("'\\{byte:03o}'")).collect::<Vec<_>>().join(", "))
        }
        _ => initializer(kind, value, names),
    }
}

/// Whether a field has this default if it is given none.
pub(super) fn is_usual(kind: &Kind, value: &Value, names: &Names<'_>) -> bool {
    match (kind, value) {
        (Kind::Enum(all), _) => all.cases.first().is_some_and(|first| *value == first.name),
        (Kind::Quat, _) => *value == json!([0.0, 0.0, 0.0, 1.0]),
        (Kind::Record(_), _) => match names.items.of(kind).map(|item| &item.kind) {
            Some(Kind::Record(written)) => written.fields.iter().all(|it| value[&it.name] == it.default),
            _ => false,
        },
        (Kind::List { .. }, Value::Array(parts)) => parts.is_empty(),
        (Kind::Array { of, .. }, Value::Array(parts)) => parts.iter().all(|part| is_usual(of, part, names)),
        (_, Value::Array(parts)) => parts.iter().all(|part| is_usual(&Kind::F32, part, names)),
        _ => value.is_null() || *value == false || *value == "" || value.as_f64().is_some_and(|it| it.to_bits() == 0),
    }
}

/// A string literal. An octal escape has three digits at most, so it cannot run into the next letter.
pub(super) fn quoted(text: &str) -> String {
    let escaped = text.bytes().map(|byte| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
