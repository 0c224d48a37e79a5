//! Conditions on components that a query does not fetch.

use crate::registry::{TypeId, Types};
use crate::storage::Archetype;
use caffeine_schema::Component;
use std::marker::PhantomData;

/// Decides which archetypes a query keeps.
pub trait Filter {
    #[doc(hidden)]
    fn passes(types: &Types, archetype: &Archetype) -> bool;
    #[doc(hidden)]
    fn mentions(types: &Types, id: TypeId) -> bool;
}

/// The entity has `T`.
pub struct With<T>(PhantomData<T>);

/// The entity lacks `T`.
pub struct Without<T>(PhantomData<T>);

impl Filter for () {
    fn passes(_: &Types, _: &Archetype) -> bool {
        true
    }
    fn mentions(_: &Types, _: TypeId) -> bool {
        false
    }
}

impl<F: Filter, T: Component> Filter for (F, With<T>) {
    fn passes(types: &Types, archetype: &Archetype) -> bool {
        F::passes(types, archetype) && archetype.has(types.id::<T>())
    }
    fn mentions(types: &Types, id: TypeId) -> bool {
        F::mentions(types, id) || types.id::<T>() == id
    }
}

impl<F: Filter, T: Component> Filter for (F, Without<T>) {
    fn passes(types: &Types, archetype: &Archetype) -> bool {
        F::passes(types, archetype) && !archetype.has(types.id::<T>())
    }
    fn mentions(types: &Types, id: TypeId) -> bool {
        F::mentions(types, id)
    }
}
