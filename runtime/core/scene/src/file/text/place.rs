//! A JSON value that knows where in its text it is.

use super::syntax::{Item, Node};
use caffeine_diagnostics::{excerpt, suggest};
use caffeine_ecs::{Json, JsonKind, Step};
use std::collections::HashSet;

/// Something wrong at a byte of a text.
pub(in crate::file) struct Mistake {
    pub(in crate::file) offset: u32,
    pub(in crate::file) message: String,
}

impl Mistake {
    pub(in crate::file) fn new(offset: u32, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }
}

/// The nodes of one value.
#[derive(Clone, Copy)]
pub(in crate::file) struct Place<'a>(pub(super) &'a [Node<'a>]);

impl<'a> Place<'a> {
    pub(in crate::file) fn offset(self) -> u32 {
        self.0[0].offset
    }

    pub(in crate::file) fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake::new(self.offset(), message)
    }

    /// The value that a path leads to, or the last that there is on the way.
    pub(in crate::file) fn below(self, path: &[Step]) -> Self {
        let step = |place: Self, step: &Step| match step {
            Step::Key(key) => place.get(key).ok_or(place),
            Step::Index(index) => place.items().nth(*index).ok_or(place),
        };
        path.iter().try_fold(self, step).unwrap_or_else(|last| last)
    }

    pub(in crate::file) fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|&(found, _)| found == key).map(|(_, value)| value)
    }

    pub(in crate::file) fn is_null(self) -> bool {
        matches!(self.0[0].item, Item::Null)
    }

    pub(in crate::file) fn object(self) -> Result<impl Iterator<Item = (&'a str, Self)>, Mistake> {
        matches!(self.0[0].item, Item::Object)
            .then(|| self.entries())
            .ok_or_else(|| self.mistake("expected an object: { … }"))
    }

    pub(in crate::file) fn array(self) -> Result<impl Iterator<Item = Self>, Mistake> {
        matches!(self.0[0].item, Item::Array(_))
            .then(|| self.items())
            .ok_or_else(|| self.mistake("expected an array: [ … ]"))
    }

    pub(in crate::file) fn text(self) -> Result<&'a str, Mistake> {
        self.as_text().ok_or_else(|| self.mistake("expected text in quotes"))
    }

    pub(super) fn as_text(self) -> Option<&'a str> {
        if let Item::Text(text) = &self.0[0].item { Some(text) } else { None }
    }

    /// The values of these keys, in an object that has no others.
    pub(in crate::file) fn fields<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Self>; N], Mistake> {
        let mut values = [None; N];
        for (key, value) in self.object()? {
            let unknown = || value.mistake(format!("unknown key `{}`{}", excerpt(key), suggest(key, keys)));
            values[keys.iter().position(|&known| known == key).ok_or_else(unknown)?] = Some(value);
        }
        Ok(values)
    }

    pub(super) fn distinct_keys(self) -> Result<(), Mistake> {
        const FEW: usize = 16;
        let (mut first, mut rest) = ([""; FEW], None);
        for (index, (key, value)) in self.entries().enumerate() {
            if first[..index.min(FEW)].contains(&key)
                || (index >= FEW && !rest.get_or_insert_with(HashSet::new).insert(key))
            {
                return Err(value.mistake(format!("the key `{}` is given twice", excerpt(key))));
            }
            if index < FEW {
                first[index] = key;
            }
        }
        Ok(())
    }

    fn inside(self, wanted: bool) -> &'a [Node<'a>] {
        if wanted { &self.0[1..] } else { &[] }
    }
}

fn take<'a>(nodes: &mut &'a [Node<'a>]) -> Option<Place<'a>> {
    nodes.split_off(..nodes.first()?.extent as usize).map(Place)
}

impl<'a> Json<'a> for Place<'a> {
    fn kind(self) -> JsonKind<'a> {
        match &self.0[0].item {
            Item::Null => JsonKind::Null,
            Item::Bool(flag) => JsonKind::Bool(*flag),
            Item::Number(number) => JsonKind::Number(number),
            Item::Text(text) => JsonKind::Text(text),
            Item::Array(count) => JsonKind::Array(*count),
            Item::Object => JsonKind::Object,
        }
    }

    fn items(self) -> impl Iterator<Item = Self> {
        let mut rest = self.inside(matches!(self.0[0].item, Item::Array(_)));
        std::iter::from_fn(move || take(&mut rest))
    }

    fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let mut rest = self.inside(matches!(self.0[0].item, Item::Object));
        std::iter::from_fn(move || Some((take(&mut rest)?.as_text()?, take(&mut rest)?)))
    }
}
