//! The guest's types. Each derive lists its type here, so that there is nothing to register by hand.

use caffeine_schema::{Data, Schema, Slot};

/// One derived type.
pub struct Declared {
    schema: fn() -> Schema,
    slot: fn() -> &'static Slot,
}

impl Declared {
    /// The entry for `T`.
    pub const fn of<T: Data>() -> Self {
        Self { schema: T::schema, slot: T::slot }
    }
}

inventory::collect!(Declared);

/// Numbers the types by name, whatever order the linker put them in, and returns their schemas in that order.
pub(crate) fn declare() -> Vec<Schema> {
    let mut types: Vec<_> = inventory::iter::<Declared>().map(|declared| ((declared.schema)(), declared)).collect();
    types.sort_by(|(a, _), (b, _)| a.name.cmp(&b.name));
    for (index, (_, declared)) in types.iter().enumerate() {
        assert_eq!((declared.slot)().claim(), index + 1);
    }
    types.into_iter().map(|(schema, _)| schema).collect()
}

/// The index of a type in the declaration.
#[inline]
pub(crate) fn index<T: Data>() -> u32 {
    (T::slot().get() as u32).wrapping_sub(1)
}
