//! Who is told of what happens to a widget.

use std::mem::offset_of;

use caffeine_ecs::{TypeId, Types};
use caffeine_package::{Library, Right};
use caffeine_scene::{Permit, Whose};

use crate::types::{OnClick, OnFocus, OnHover, OnSubmit, OnValueChanged};

/// One of the events that widgets give. Any guest may subscribe to these, and gets those that it may hear.
#[derive(Clone, Copy)]
pub struct WidgetEvent {
    id: TypeId,
    /// Where its `owner` is.
    offset: usize,
}

impl WidgetEvent {
    /// Nothing for any other type.
    pub fn of(id: TypeId, types: &Types) -> Option<Self> {
        macro_rules! places {
            ($($event:ty),*) => { [$((types.of::<$event>(), offset_of!($event, owner))),*] };
        }
        let all = places!(OnClick, OnHover, OnFocus, OnValueChanged, OnSubmit);
        all.into_iter().find(|&(other, _)| other == Some(id)).map(|(_, offset)| Self { id, offset })
    }

    /// A package hears its own widgets. It hears another's if it may read the event and the other may publish it, so
    /// that a mod's button named `Buy` is not taken for the game's.
    pub fn is_heard(self, event: &[u8], reader: &Permit, types: &Types, library: &Library) -> bool {
        let owner = event[self.offset..][..64].split(|&byte| byte == 0).next().unwrap_or_default();
        let owner = str::from_utf8(owner).unwrap_or_default();
        let may_publish =
            || library.enabled(owner).is_some_and(|of| of.grants().has(Right::Write, types[self.id].shape.name()));
        owner == reader.of().map_or("", |of| of.name())
            || (reader.may_read(self.id, Whose::Others, types) && (owner.is_empty() || may_publish()))
    }
}
