//! Schemas: the names, types, places and defaults of a type's fields.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;

/// What a type is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Entities have it.
    Component,
    /// A world has exactly one.
    Resource,
    /// It is published and read.
    Event,
}

/// A component, resource or event type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    /// The public name. In a declaration, a guest's own types leave out the package.
    pub name: String,
    /// What it is used for.
    pub role: Role,
    /// Whether this looks at a type that someone else defines.
    #[serde(default)]
    pub view: bool,
    /// Earlier names.
    #[serde(default)]
    pub renamed_from: Vec<String>,
    /// The fields.
    pub layout: Layout,
}

/// Named fields at fixed places in a block of bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    /// The size in bytes, padding included.
    pub size: usize,
    /// In the order that the author wrote them.
    pub fields: Vec<Field>,
    /// The name of its struct, for generated code. It plays no part in matching.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// What its author says of it, for generated code.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub doc: String,
}

/// One field of a [`Layout`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    /// Fields are matched by this.
    pub name: String,
    /// The type.
    #[serde(rename = "type")]
    pub kind: Kind,
    /// Bytes from the start of the layout.
    pub offset: usize,
    /// The default, as a scene would write it. `null` is the type's own default.
    #[serde(default)]
    pub default: Value,
    /// Earlier names.
    #[serde(default)]
    pub renamed_from: Vec<String>,
    /// What its author says of it, for generated code.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub doc: String,
}

/// The cases of an enum. A value is one byte, the index of its case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cases {
    /// From 1 to 256 of them.
    pub cases: Vec<Case>,
    /// The name of its enum, for generated code. It plays no part in matching.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// What its author says of it, for generated code.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub doc: String,
}

/// One case of an enum.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Cases are matched by this.
    pub name: String,
    /// Earlier names.
    #[serde(default)]
    pub renamed_from: Vec<String>,
    /// What its author says of it, for generated code.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub doc: String,
}

/// The type of a field. Numbers are little-endian.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "the plain cases are the types that they name")]
pub enum Kind {
    Bool,
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
    Vec2,
    Vec3,
    Vec4,
    Quat,
    Color,
    Entity,
    Asset,
    Enum(Cases),
    Record(Layout),
    Array {
        of: Box<Kind>,
        len: usize,
    },
    /// UTF-8, padded with zero bytes to the capacity.
    Text(usize),
    /// `capacity` items, then their count as a `u32`.
    List {
        of: Box<Kind>,
        capacity: usize,
    },
}

impl Kind {
    /// The size in bytes. It saturates, so an absurd declaration stays absurd instead of wrapping round.
    pub fn size(&self) -> usize {
        match self {
            Self::Bool | Self::U8 | Self::I8 | Self::Enum(_) => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 | Self::Vec2 | Self::Entity | Self::Asset => 8,
            Self::Vec3 => 12,
            Self::Vec4 | Self::Quat | Self::Color => 16,
            Self::Record(layout) => layout.size,
            Self::Array { of, len } => of.size().saturating_mul(*len),
            Self::Text(capacity) => *capacity,
            Self::List { of, capacity } => round_up(of.count_offset(*capacity).saturating_add(4), self.align()),
        }
    }

    /// The alignment that C gives it.
    pub fn align(&self) -> usize {
        match self {
            Self::Text(_) => 1,
            Self::Vec2 | Self::Vec3 | Self::Color => 4,
            Self::Record(layout) => layout.align(),
            Self::Array { of, .. } => of.align(),
            Self::List { of, .. } => of.align().max(4),
            _ => self.size(),
        }
    }

    /// The kind itself, or for arrays and lists that of their innermost items.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Array { of, .. } | Self::List { of, .. } => of.innermost(),
            _ => self,
        }
    }

    /// The same, to change.
    pub fn innermost_mut(&mut self) -> &mut Self {
        match self {
            Self::Array { of, .. } | Self::List { of, .. } => of.innermost_mut(),
            _ => self,
        }
    }

    /// Where a list of `capacity` items of this kind keeps its count.
    pub fn count_offset(&self, capacity: usize) -> usize {
        round_up(self.size().saturating_mul(capacity), 4)
    }

    /// How many `f32`s it is made of, if it is made of nothing else.
    pub fn floats(&self) -> Option<usize> {
        matches!(self, Self::F32 | Self::Vec2 | Self::Vec3 | Self::Vec4 | Self::Quat | Self::Color)
            .then(|| self.size() / 4)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enum(_) => f.write_str("enum"),
            Self::Record(_) => f.write_str("record"),
            Self::Array { of, len } => write!(f, "array of {len} {of}"),
            Self::Text(capacity) => write!(f, "text of {capacity} bytes"),
            Self::List { of, capacity } => write!(f, "list of up to {capacity} {of}"),
            plain => f.write_str(&format!("{plain:?}").to_lowercase()),
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Field {
    /// A field for [`Layout::push`], which places it.
    pub fn new(name: &str, kind: Kind, default: impl Into<Value>) -> Self {
        Self {
            name: name.into(),
            kind,
            offset: 0,
            default: default.into(),
            renamed_from: Vec::new(),
            doc: String::new(),
        }
    }
}

impl Layout {
    /// Adds a field after the others, where C would put it.
    pub fn push(&mut self, mut field: Field) {
        let end = self.fields.iter().map(|f| f.offset.saturating_add(f.kind.size())).max().unwrap_or(0);
        field.offset = round_up(end, field.kind.align());
        let end = field.offset.saturating_add(field.kind.size());
        self.fields.push(field);
        self.size = round_up(end, self.align());
    }

    fn align(&self) -> usize {
        self.fields.iter().map(|field| field.kind.align()).max().unwrap_or(1)
    }
}

impl FromIterator<Field> for Layout {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        let mut layout = Self::default();
        fields.into_iter().for_each(|field| layout.push(field));
        layout
    }
}

impl Schema {
    /// A type defined at run time, laid out as C would.
    pub fn new(name: &str, role: Role, fields: impl IntoIterator<Item = Field>) -> Self {
        Self { name: name.into(), role, view: false, renamed_from: Vec::new(), layout: fields.into_iter().collect() }
    }
}

fn round_up(value: usize, to: usize) -> usize {
    value.checked_next_multiple_of(to).unwrap_or(usize::MAX)
}
