//! What a typed query can ask for.

use crate::registry::{TypeId, Types};
use crate::storage::{Archetype, Columns, PAGE_ROWS};
use caffeine_schema::for_tuples;
use caffeine_schema::{Component, Entity};
use std::ptr::NonNull;

/// A term of a query, or a tuple of terms.
///
/// # Safety
/// `access` must report every component that is read or written.
pub unsafe trait Fetch {
    /// What one entity gives.
    type Item<'w>;
    /// What one batch gives.
    type Slice<'w>;
    #[doc(hidden)]
    type Start: Copy;
    /// The ids of its components, which a walk looks up once.
    #[doc(hidden)]
    type Ids: Copy + Sync;

    #[doc(hidden)]
    fn access(types: &Types, visit: &mut dyn FnMut(TypeId, bool));
    #[doc(hidden)]
    fn ids(types: &Types) -> Self::Ids;
    #[doc(hidden)]
    fn matches(ids: Self::Ids, archetype: &Archetype) -> bool;
    /// The first row of a page of an archetype that matches.
    ///
    /// # Safety
    /// The page has rows, and the arguments are of one world.
    #[doc(hidden)]
    unsafe fn start(ids: Self::Ids, columns: &Columns, archetype: &Archetype, page: usize) -> Self::Start;
    /// # Safety
    /// The row is in use, and may be borrowed for `'w` as `access` says.
    #[doc(hidden)]
    unsafe fn item<'w>(start: Self::Start, row: usize) -> Self::Item<'w>;
    /// # Safety
    /// As for `item`, for each of the rows.
    #[doc(hidden)]
    unsafe fn slice<'w>(start: Self::Start, rows: usize) -> Self::Slice<'w>;
}

/// A [`Fetch`] that writes nothing.
///
/// # Safety
/// That must be true.
pub unsafe trait ReadOnly: Fetch {}

macro_rules! reference {
    ($writes:literal, $as_reference:ident $(, $mutability:tt)?) => {
        // SAFETY: it touches `T` alone, and says how.
        unsafe impl<T: Component> Fetch for &$($mutability)? T {
            type Item<'w> = &'w $($mutability)? T;
            type Slice<'w> = &'w $($mutability)? [T];
            type Start = NonNull<T>;
            type Ids = TypeId;

            #[inline]
            fn access(types: &Types, visit: &mut dyn FnMut(TypeId, bool)) {
                visit(types.id::<T>(), $writes);
            }
            #[inline]
            fn ids(types: &Types) -> TypeId {
                types.id::<T>()
            }
            #[inline]
            fn matches(id: TypeId, archetype: &Archetype) -> bool {
                archetype.has(id)
            }
            #[inline]
            unsafe fn start(id: TypeId, columns: &Columns, archetype: &Archetype, page: usize) -> NonNull<T> {
                let first = archetype.place(page * PAGE_ROWS);
                // SAFETY: the id is that of `T`, and the caller's promise puts the row in use.
                unsafe { columns[id].typed().pointer(first, $writes) }.expect("the archetype matches")
            }
            #[inline]
            unsafe fn item<'w>(start: NonNull<T>, row: usize) -> Self::Item<'w> {
                // SAFETY: the caller's promise.
                unsafe { start.add(row).$as_reference() }
            }
            #[inline]
            unsafe fn slice<'w>(start: NonNull<T>, rows: usize) -> Self::Slice<'w> {
                // SAFETY: the caller's promise.
                unsafe { NonNull::slice_from_raw_parts(start, rows).$as_reference() }
            }
        }
    };
}
reference!(false, as_ref);
reference!(true, as_mut, mut);

// SAFETY: it gives shared references.
unsafe impl<T: Component> ReadOnly for &T {}

// SAFETY: it touches no component.
unsafe impl Fetch for Entity {
    type Item<'w> = Entity;
    type Slice<'w> = &'w [Entity];
    type Start = *const Entity;
    type Ids = ();

    #[inline]
    fn access(_: &Types, _: &mut dyn FnMut(TypeId, bool)) {}
    #[inline]
    fn ids(_: &Types) {}
    #[inline]
    fn matches((): (), _: &Archetype) -> bool {
        true
    }
    #[inline]
    unsafe fn start((): (), _: &Columns, archetype: &Archetype, page: usize) -> Self::Start {
        archetype.page_entities(page).as_ptr()
    }
    #[inline]
    unsafe fn item<'w>(start: Self::Start, row: usize) -> Self::Item<'w> {
        // SAFETY: the caller's promise.
        unsafe { *start.add(row) }
    }
    #[inline]
    unsafe fn slice<'w>(start: Self::Start, rows: usize) -> Self::Slice<'w> {
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts(start, rows) }
    }
}

// SAFETY: it only reads ids.
unsafe impl ReadOnly for Entity {}

// SAFETY: it touches what `Q` does.
unsafe impl<Q: Fetch> Fetch for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Slice<'w> = Option<Q::Slice<'w>>;
    type Start = Option<Q::Start>;
    type Ids = Q::Ids;

    #[inline]
    fn access(types: &Types, visit: &mut dyn FnMut(TypeId, bool)) {
        Q::access(types, visit);
    }
    #[inline]
    fn ids(types: &Types) -> Q::Ids {
        Q::ids(types)
    }
    #[inline]
    fn matches(_: Q::Ids, _: &Archetype) -> bool {
        true
    }
    #[inline]
    unsafe fn start(ids: Q::Ids, columns: &Columns, archetype: &Archetype, page: usize) -> Self::Start {
        // SAFETY: the caller's promise.
        Q::matches(ids, archetype).then(|| unsafe { Q::start(ids, columns, archetype, page) })
    }
    #[inline]
    unsafe fn item<'w>(start: Self::Start, row: usize) -> Self::Item<'w> {
        // SAFETY: the caller's promise.
        start.map(|start| unsafe { Q::item(start, row) })
    }
    #[inline]
    unsafe fn slice<'w>(start: Self::Start, rows: usize) -> Self::Slice<'w> {
        // SAFETY: the caller's promise.
        start.map(|start| unsafe { Q::slice(start, rows) })
    }
}

// SAFETY: `Q` writes nothing.
unsafe impl<Q: ReadOnly> ReadOnly for Option<Q> {}

macro_rules! tuple {
    () => {};
    ($($term:ident)+) => {
        #[allow(non_snake_case)]
        // SAFETY: it reports what each term does.
        unsafe impl<$($term: Fetch),+> Fetch for ($($term,)+) {
            type Item<'w> = ($($term::Item<'w>,)+);
            type Slice<'w> = ($($term::Slice<'w>,)+);
            type Start = ($($term::Start,)+);
            type Ids = ($($term::Ids,)+);

            #[inline]
            fn access(types: &Types, visit: &mut dyn FnMut(TypeId, bool)) {
                $($term::access(types, visit);)+
            }
            #[inline]
            fn ids(types: &Types) -> Self::Ids {
                ($($term::ids(types),)+)
            }
            #[inline]
            fn matches(($($term,)+): Self::Ids, archetype: &Archetype) -> bool {
                $($term::matches($term, archetype))&&+
            }
            #[inline]
            unsafe fn start(
                ($($term,)+): Self::Ids,
                columns: &Columns,
                archetype: &Archetype,
                page: usize,
            ) -> Self::Start {
                // SAFETY: the caller's promise.
                unsafe { ($($term::start($term, columns, archetype, page),)+) }
            }
            #[inline]
            unsafe fn item<'w>(($($term,)+): Self::Start, row: usize) -> Self::Item<'w> {
                // SAFETY: the caller's promise covers each term.
                unsafe { ($($term::item($term, row),)+) }
            }
            #[inline]
            unsafe fn slice<'w>(($($term,)+): Self::Start, rows: usize) -> Self::Slice<'w> {
                // SAFETY: the caller's promise covers each term.
                unsafe { ($($term::slice($term, rows),)+) }
            }
        }

        // SAFETY: no term writes.
        unsafe impl<$($term: ReadOnly),+> ReadOnly for ($($term,)+) {}
    };
}
for_tuples!(tuple);
