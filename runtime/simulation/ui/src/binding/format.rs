//! Puts values into a text such as `{} / {max}`.

use std::fmt::{self, Write};

use caffeine_schema::{Entity, Kind};

use super::Value;

/// As much as a label holds.
const MAX_BYTES: usize = 4096;

/// What the holes of a format stand for.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    pub(crate) value: Value<'a>,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

/// What follows the colon in `{:05.1}`.
#[derive(Clone, Copy, Default)]
struct Digits {
    /// Zeros in front fill it.
    width: usize,
    decimals: Option<usize>,
}

/// Appends to `out`. Braces around anything that is no hole stay as they are, so that a mistake shows.
pub(crate) fn format(mut format: &str, shown: Shown<'_>, out: &mut String) {
    let out = &mut Bounded { room: MAX_BYTES, text: out };
    let mut write_all = || {
        while let Some((before, after)) = format.split_once('{') {
            out.write_str(before)?;
            let filled = after.split_once('}').and_then(|(hole, rest)| Some((fill(hole, shown, out)?, rest)));
            let (written, rest) = filled.unwrap_or_else(|| (out.write_char('{'), after));
            written?;
            format = rest;
        }
        out.write_str(format)
    };
    // It fails only by being full.
    let _: fmt::Result = write_all();
}

/// What stands between braces in a format, where that has no other brace.
pub(super) fn holes(format: &str) -> impl Iterator<Item = &str> {
    format.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// A hole's name and digits, unless the digits are mistaken.
fn parse(hole: &str) -> Option<(&str, Digits)> {
    let (name, digits) = hole.split_once(':').unwrap_or((hole, ""));
    let (width, decimals) = digits.split_once('.').map_or((digits, None), |(width, decimals)| (width, Some(decimals)));
    let count = |digits: &str| digits.parse::<usize>().ok().filter(|&count| count <= 20);
    let width = if width.is_empty() { 0 } else { count(width)? };
    Some((name, Digits { width, decimals: if let Some(decimals) = decimals { Some(count(decimals)?) } else { None } }))
}

/// The name of a hole that can be filled.
pub(super) fn name_of(hole: &str) -> Option<&str> {
    Some(parse(hole)?.0).filter(|name| matches!(*name, "" | "value" | "max" | "percent" | "time"))
}

fn fill(hole: &str, Shown { value, min, max }: Shown<'_>, out: &mut Bounded<'_>) -> Option<fmt::Result> {
    let (name, digits) = parse(hole)?;
    let whole = Digits { decimals: digits.decimals.or(Some(0)), ..digits };
    Some(match name {
        "" | "value" => any(value, digits, out),
        "max" => number(max, digits, out),
        "percent" if max == min => number(0.0, whole, out),
        "percent" => number(100.0 * (value.number()? - min) / (max - min), whole, out),
        "time" => time(value.number()?, digits.decimals.unwrap_or(0), out),
        _ => return None,
    })
}

fn any(value: Value<'_>, digits: Digits, out: &mut Bounded<'_>) -> fmt::Result {
    let items = |of, count: usize| (0..count).map(move |index| value.part(of, index * Kind::size(of)));
    let bits = || value.bytes.first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
    match value.kind {
        Kind::Bool => write!(out, "{}", value.is_set()),
        Kind::Enum(cases) => out.write_str(cases.cases.get(usize::from(value.bytes[0])).map_or("", |case| &case.name)),
        Kind::Text(_) => out.write_str(value.text().unwrap_or_default()),
        Kind::Entity => write!(out, "{}", Entity::from_bits(bits())),
        Kind::Asset => write!(out, "{:016x}", bits()),
        Kind::Record(layout) => list(layout.fields.iter().map(|it| value.part(&it.kind, it.offset)), digits, out),
        Kind::Array { of, len } => list(items(of, *len), digits, out),
        Kind::List { of, capacity } => {
            list(items(of, (value.number().unwrap_or(0.0) as usize).min(*capacity)), digits, out)
        }
        vector if let Some(count @ 2..) = vector.floats() => list(items(&Kind::F32, count), digits, out),
        _ => match (value.integer(), digits) {
            (Some(integer), Digits { width, decimals: None }) => write!(out, "{integer:0width$}"),
            _ => number(value.number().unwrap_or(0.0), digits, out),
        },
    }
}

fn list<'a>(items: impl Iterator<Item = Value<'a>>, digits: Digits, out: &mut Bounded<'_>) -> fmt::Result {
    items.enumerate().try_for_each(|(index, item)| {
        out.write_str(if index == 0 { "" } else { ", " })?;
        any(item, digits, out)
    })
}

/// With no number of decimals, as few as it takes, up to two.
fn number(number: f64, Digits { width, decimals }: Digits, out: &mut Bounded<'_>) -> fmt::Result {
    let hundredths = (number * 100.0).round();
    let needed = [100.0, 10.0].into_iter().position(|unit| hundredths % unit == 0.0).unwrap_or(2);
    let decimals = decimals.unwrap_or(needed);
    let rounds_to_zero = (number * 10_f64.powi(decimals as i32)).abs() <= 0.5;
    write!(out, "{:0width$.decimals$}", if rounds_to_zero { 0.0 } else { number })
}

/// Minutes and seconds, cut off as a stopwatch does.
fn time(seconds: f64, decimals: usize, out: &mut Bounded<'_>) -> fmt::Result {
    let unit = 10_f64.powi(decimals as i32);
    let seconds = (seconds.max(0.0) * unit).floor() / unit;
    let width = if decimals == 0 { 2 } else { 3 + decimals };
    write!(out, "{}:{:0width$.decimals$}", (seconds / 60.0) as u64, seconds % 60.0)
}

struct Bounded<'a> {
    text: &'a mut String,
    room: usize,
}

impl Write for Bounded<'_> {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let fitting = &more[..more.floor_char_boundary(self.room)];
        self.text.push_str(fitting);
        self.room -= fitting.len();
        if fitting.len() == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, kind: &Kind, bytes: &[u8]) -> String {
        let mut out = String::new();
        format(text, Shown { value: Value { kind, bytes }, min: 0.0, max: 200.0 }, &mut out);
        out
    }

    #[test]
    fn holes_are_filled_and_other_braces_stay() {
        let float = |text, value: f32| shown(text, &Kind::F32, &value.to_le_bytes());
        assert_eq!(float("{} / {max}, {percent}%", 75.5), "75.5 / 200, 38%");
        assert_eq!(float("{:.0} {:05.1} {} {time} {time:.1}", 119.96), "120 120.0 119.96 1:59 1:59.9");
        assert_eq!(float("{} {:.0} {time}", -0.001), "0 0 0:00");
        assert_eq!(float("{{}} {nope} {:.99} {", 0.1), "{0.1} {nope} {:.99} {");
        assert_eq!(shown("{:05}", &Kind::I16, &(-42_i16).to_le_bytes()), "-0042");
        assert_eq!(shown("{}", &Kind::U64, &u64::MAX.to_le_bytes()), u64::MAX.to_string());
        assert_eq!(shown("({})", &Kind::Vec2, [1.0_f32, 2.5].map(f32::to_le_bytes).as_flattened()), "(1, 2.5)");
        assert_eq!(shown("{} {time}", &Kind::Text(4), b"ab\0\0"), "ab {time}");
    }

    #[test]
    fn any_format_of_any_value_ends_within_the_bound() {
        let mut rng = fastrand::Rng::with_seed(3);
        let pieces = ["{", "}", "{}", "{:", ".", "20", "0", "é", "{time", "{percent", "{max", ":"];
        let many = Kind::Array { of: Box::new(Kind::F64), len: 64 };
        for _ in 0..2000 {
            let text: String = (0..rng.usize(..12)).map(|_| rng.choice(pieces).unwrap()).collect();
            let kind = rng.choice([&Kind::F32, &Kind::F64, &Kind::I64, &Kind::Text(8), &Kind::Color, &many]).unwrap();
            let bytes: Vec<_> = (0..kind.size()).map(|_| rng.u8(..) | rng.choice([0, 0x7f]).unwrap()).collect();
            assert!(shown(&text, kind, &bytes).len() <= MAX_BYTES);
        }
    }
}
