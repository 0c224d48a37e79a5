//! Conditions on components that a query does not fetch.

use crate::{Component, types};
use caffeine_schema::{QueryDeclaration, for_tuples};
use std::marker::PhantomData;

/// [`With`], [`Without`], or a tuple of filters that must all hold.
pub trait QueryFilter {
    #[doc(hidden)]
    fn declare(query: &mut QueryDeclaration);
}

/// The entity has `T`.
pub struct With<T>(PhantomData<T>);

/// The entity lacks `T`.
pub struct Without<T>(PhantomData<T>);

impl<T: Component> QueryFilter for With<T> {
    fn declare(query: &mut QueryDeclaration) {
        query.with.push(types::index::<T>());
    }
}

impl<T: Component> QueryFilter for Without<T> {
    fn declare(query: &mut QueryDeclaration) {
        query.without.push(types::index::<T>());
    }
}

macro_rules! filter {
    ($($part:ident)*) => {
        #[allow(unused_variables)]
        impl<$($part: QueryFilter),*> QueryFilter for ($($part,)*) {
            fn declare(query: &mut QueryDeclaration) {
                $($part::declare(query);)*
            }
        }
    };
}
for_tuples!(filter);
