//! `inspect`.

use crate::arguments::FileOptions;
use anyhow::Result;
use caffeine::tools::Moment;
use serde_json::Value;

pub(crate) fn inspect(options: &FileOptions, moment: &Moment, as_json: bool) -> Result<()> {
    let facts = caffeine::tools::inspect(&options.file, moment, options.game.as_deref(), crate::run::for_files()?)?;
    let text = if as_json { escaped(&serde_json::to_string_pretty(&facts)?) + "\n" } else { lines(&facts, "") };
    crate::print(&text)
}

/// The same JSON in ASCII, which no terminal acts on.
fn escaped(json: &str) -> String {
    let unit = |unit: u16| if unit < 0x7f { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
    json.encode_utf16().map(unit).collect()
}

fn lines(facts: &Value, indent: &str) -> String {
    let line = |(key, value): (&String, &Value)| match value {
        Value::Object(entries) if !entries.is_empty() => {
            format!("{indent}{key}:\n{}", lines(value, &format!("{indent}  ")))
        }
        _ => format!("{indent}{key}: {}\n", words(value)),
    };
    facts.as_object().into_iter().flatten().map(line).collect()
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace('\n', " "),
        Value::Number(number) if number.is_f64() => {
            format!("{:.2}", number.as_f64().unwrap_or_default()).replace("-0.00", "0.00")
        }
        Value::Array(items) if !items.is_empty() => items.iter().map(words).collect::<Vec<_>>().join(", "),
        Value::Array(_) | Value::Object(_) => "none".into(),
        Value::Null => "not given".into(),
        plain => plain.to_string(),
    }
}
