use std::ops::{Index, IndexMut};

use caffeine_diagnostics::{excerpt, suggest};
use rustc_hash::FxHashMap;

use crate::{Binding, InputError, Rebind};

const ACTIONS: &[(&str, &[&str])] = &[
    ("Jump", &["Space", "PadSouth"]),
    ("Attack", &["MouseLeft", "X", "PadWest"]),
    ("Interact", &["E", "PadNorth"]),
    ("Pause", &["Escape", "PadStart"]),
    ("MenuUp", &["Up", "W", "PadUp", "PadLeftStickUp"]),
    ("MenuDown", &["Down", "S", "PadDown", "PadLeftStickDown"]),
    ("MenuLeft", &["Left", "A", "PadLeft", "PadLeftStickLeft"]),
    ("MenuRight", &["Right", "D", "PadRight", "PadLeftStickRight"]),
    ("MenuConfirm", &["Enter", "KeypadEnter", "Space", "PadSouth"]),
    ("MenuBack", &["Escape", "PadEast"]),
];

const AXES: &[(&str, &[&str])] = &[
    ("MoveX", &["-A", "D", "-Left", "Right", "-PadLeft", "PadRight", "PadLeftX"]),
    ("MoveY", &["-W", "S", "-Up", "Down", "-PadUp", "PadDown", "PadLeftY"]),
    ("LookX", &["0.02*MouseX", "PadRightX"]),
    ("LookY", &["0.02*MouseY", "PadRightY"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Action,
    Axis,
}

/// The name of an action or an axis without its ASCII case, inline so that a look-up allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name([u8; Self::MAX_BYTES]);

impl Name {
    /// What a field of `PlayerInput` holds.
    pub(crate) const MAX_BYTES: usize = 32;

    pub(crate) fn new(name: &str) -> Option<Self> {
        if name.is_empty() || name.contains(char::is_control) {
            return None;
        }
        let mut bytes = [0; Self::MAX_BYTES];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        bytes.make_ascii_lowercase();
        Some(Self(bytes))
    }
}

/// The actions or the axes. One that has been added keeps its index for ever.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    indices: FxHashMap<Name, usize>,
    pub(crate) names: Vec<String>,
    pub(crate) bindings: Vec<Vec<Binding>>,
}

#[derive(Clone, Debug)]
pub(crate) struct BindingMap([Table; 2]);

impl BindingMap {
    pub(crate) fn predefined() -> Self {
        let mut map = Self(Default::default());
        for (kind, entries) in [(Kind::Action, ACTIONS), (Kind::Axis, AXES)] {
            for (name, bindings) in entries {
                map.set(Rebind::parse(kind, name, *bindings).expect("the defaults are valid"));
            }
        }
        map
    }

    /// Returns the index of what was rebound or added.
    pub(crate) fn set(&mut self, rebind: Rebind) -> usize {
        let table = &mut self[rebind.kind];
        let index = *table.indices.entry(rebind.key).or_insert_with(|| {
            table.names.push(rebind.name);
            table.bindings.push(Vec::new());
            table.names.len() - 1
        });
        table.bindings[index] = rebind.bindings;
        index
    }

    pub(crate) fn index_of(&self, kind: Kind, name: &str) -> Option<usize> {
        self[kind].indices.get(&Name::new(name)?).copied()
    }

    pub(crate) fn bindings(&self, kind: Kind, name: &str) -> Option<&[Binding]> {
        Some(&self[kind].bindings[self.index_of(kind, name)?])
    }

    /// What would make another map into this one.
    pub(crate) fn rebinds(&self) -> impl Iterator<Item = Rebind> {
        [Kind::Action, Kind::Axis].into_iter().flat_map(move |kind| {
            self[kind].names.iter().zip(&self[kind].bindings).filter_map(move |(name, bindings)| {
                Some(Rebind { kind, key: Name::new(name)?, name: name.clone(), bindings: bindings.clone() })
            })
        })
    }

    pub(crate) fn find(&self, kind: Kind, name: &str) -> Result<usize, InputError> {
        self.index_of(kind, name).ok_or_else(|| self.unknown(kind, name))
    }

    #[cold]
    pub(crate) fn unknown(&self, kind: Kind, name: &str) -> InputError {
        let hint = match kind {
            Kind::Action if self.index_of(Kind::Axis, name).is_some() => "; it is an axis".into(),
            Kind::Axis if self.index_of(Kind::Action, name).is_some() => "; it is an action".into(),
            _ => suggest(name, &self[kind].names),
        };
        let name = excerpt(name);
        match kind {
            Kind::Action => InputError::UnknownAction { name, hint },
            Kind::Axis => InputError::UnknownAxis { name, hint },
        }
    }
}

impl Index<Kind> for BindingMap {
    type Output = Table;

    fn index(&self, kind: Kind) -> &Table {
        &self.0[kind as usize]
    }
}

impl IndexMut<Kind> for BindingMap {
    fn index_mut(&mut self, kind: Kind) -> &mut Table {
        &mut self.0[kind as usize]
    }
}
