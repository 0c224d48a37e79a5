//! Finds the structs and enums that some types are made of, and gives each a name of its own.

use caffeine_schema::{Field, FieldType, Kind, Layout, Rect, Schema};

/// Names that generated code uses, and so cannot give away.
const RESERVED: &str =
    "Asset Color Component Default Entity Enum Event List Quat Record Resource Self Text Vec2 Vec3 Vec4";
/// The fields of the SDKs' `Timer`, which the engine does not know.
const TIMER: [(&str, Kind); 4] =
    [("duration", Kind::F64), ("elapsed", Kind::F64), ("repeating", Kind::Bool), ("running", Kind::Bool)];

/// A record or an enum.
pub(super) struct Item<'a> {
    pub(super) name: String,
    pub(super) kind: Kind,
    /// The type that it is a view of, unless it is only a field.
    pub(super) schema: Option<&'a Schema>,
    /// Whether the SDK has it.
    pub(super) is_given: bool,
}

pub(super) struct Items<'a>(Vec<Item<'a>>);

impl<'a> Items<'a> {
    /// The SDK has the types that are `given`, with their records and enums.
    pub(super) fn new(types: &'a [Schema], given: &'a [Schema]) -> Self {
        let mut items = Self(Vec::new());
        let timer = TIMER.map(|(name, kind)| {
            let default = if kind == Kind::Bool { false.into() } else { serde_json::json!(0.0) };
            Field::new(name, kind, default)
        });
        let timer = Layout { title: "Timer".into(), ..timer.into_iter().collect() };
        [Rect::kind(), Kind::Record(timer)].iter().for_each(|kind| items.add_field(kind, ""));
        items.add_types(given);
        items.0.iter_mut().for_each(|item| item.is_given = true);
        items.add_types(types);
        items
    }

    /// Those that are to be written, by name.
    pub(super) fn own(&self) -> Vec<&Item<'a>> {
        let mut own: Vec<_> = self.0.iter().filter(|item| !item.is_given).collect();
        own.sort_by_key(|item| &item.name);
        own
    }

    /// The item of a record or an enum that is a field of one of the types.
    pub(super) fn of(&self, kind: &Kind) -> Option<&Item<'a>> {
        self.0.iter().find(|item| is_same(&item.kind, kind))
    }

    /// The types come first, so that they keep their names.
    fn add_types(&mut self, types: &'a [Schema]) {
        for schema in types {
            let name = self.free_name(schema.name.rsplit('.').next().unwrap_or_default());
            let kind = Kind::Record(schema.layout.clone());
            self.0.push(Item { name, kind, schema: Some(schema), is_given: false });
        }
        let fields = types.iter().flat_map(|schema| &schema.layout.fields);
        fields.for_each(|field| self.add_field(&field.kind, &field.name));
    }

    fn add_field(&mut self, kind: &Kind, field: &str) {
        let kind = kind.innermost();
        let (title, fields) = match kind {
            Kind::Record(layout) => (&layout.title, &layout.fields[..]),
            Kind::Enum(cases) => (&cases.title, &[][..]),
            _ => return,
        };
        if self.of(kind).is_none() {
            let name = self.free_name(&if title.is_empty() { camel(field) } else { title.clone() });
            self.0.push(Item { name, kind: kind.clone(), schema: None, is_given: false });
            fields.iter().for_each(|field| self.add_field(&field.kind, &field.name));
        }
    }

    fn free_name(&self, wish: &str) -> String {
        let is_taken = |name: &str| {
            RESERVED.split(' ').any(|it| it == name) || self.0.iter().any(|item| !item.is_given && item.name == name)
        };
        // A capital keeps it from being a keyword or a built-in type.
        unique(&capitalised(&identifier(wish)), is_taken)
    }
}

/// Whether two kinds are one type of the source, wherever their fields lie.
fn is_same(a: &Kind, b: &Kind) -> bool {
    match (a, b) {
        (Kind::Record(a), Kind::Record(b)) => {
            (&a.title, a.fields.len()) == (&b.title, b.fields.len())
                && a.fields.iter().zip(&b.fields).all(|(a, b)| a.name == b.name && is_same(&a.kind, &b.kind))
        }
        (Kind::Enum(a), Kind::Enum(b)) => {
            a.title == b.title && a.cases.iter().map(|case| &case.name).eq(b.cases.iter().map(|case| &case.name))
        }
        (Kind::Array { of: a, len: m }, Kind::Array { of: b, len: n })
        | (Kind::List { of: a, capacity: m }, Kind::List { of: b, capacity: n }) => m == n && is_same(a, b),
        _ => a == b,
    }
}

/// Up to 128 letters, digits and underscores of a stranger's text, of which the first is no digit.
pub(super) fn identifier(text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_digit() || letter.is_alphabetic();
    let plain: String = text.chars().take(128).map(|letter| if is_plain(letter) { letter } else { '_' }).collect();
    if plain.trim_start_matches('_').starts_with(char::is_alphabetic) { plain } else { format!("n{plain}") }
}

/// The name, or else the same with the lowest number that makes it free.
pub(super) fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

pub(super) fn camel(snake: &str) -> String {
    snake.split('_').map(capitalised).collect()
}

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
