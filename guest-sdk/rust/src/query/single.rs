//! The one entity of its kind.

use super::fetch::{Fetch, ReadOnly};
use super::{Query, QueryFilter, Rows};
use crate::system::{Needs, Param};
use std::marker::PhantomData;

/// The first entity that a [`Query`] would give, such as the player. A system that takes it is passed over while there
/// is none, and misses the events of that time. As `Option<Single<…>>` it runs all the same.
///
/// What it may write is held as by a walk, until it is dropped.
pub struct Single<Q: Fetch, F = ()> {
    /// One batch.
    rows: Rows<Q>,
    filter: PhantomData<fn() -> F>,
}

impl<Q: Fetch, F> Single<Q, F> {
    /// The components, if it only reads.
    pub fn get(&self) -> Q::Item<'_>
    where
        Q: ReadOnly,
    {
        self.rows.iter().next().expect("no batch is empty")
    }

    /// The components, to change.
    pub fn get_mut(&mut self) -> Q::Item<'_> {
        self.rows.iter_mut().next().expect("no batch is empty")
    }
}

impl<Q: Fetch + 'static, F: QueryFilter + 'static> Param for Single<Q, F> {
    fn prepare(needs: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<Q, F> {
        let query = Query::<Q, F>::prepare(needs);
        move || Some(Self { rows: Rows::new(std::iter::once(query()?.places().next()?)), filter: PhantomData })
    }
}

impl<Q: Fetch + 'static, F: QueryFilter + 'static> Param for Option<Single<Q, F>> {
    fn prepare(needs: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<Q, F> {
        let single = Single::prepare(needs);
        move || Some(single())
    }
}
