//! What a typed query can ask for.

use crate::registry::{TypeId, Types};
use crate::storage::{Archetype, PAGE_ROWS};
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

    #[doc(hidden)]
    fn access(types: &Types, visit: &mut dyn FnMut(TypeId, bool));
    #[doc(hidden)]
    fn matches(types: &Types, archetype: &Archetype) -> bool;
    /// The first row of a page of an archetype that matches.
    #[doc(hidden)]
    fn start(types: &Types, archetype: &Archetype, page: usize) -> Self::Start;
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

            #[inline]
            fn access(types: &Types, visit: &mut dyn FnMut(TypeId, bool)) {
                visit(types.id::<T>(), $writes);
            }
            #[inline]
            fn matches(types: &Types, archetype: &Archetype) -> bool {
                archetype.has(types.id::<T>())
            }
            #[inline]
            fn start(types: &Types, archetype: &Archetype, page: usize) -> NonNull<T> {
                archetype.column(types.id::<T>()).expect("the archetype matches").pointer(page * PAGE_ROWS, $writes)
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

    fn access(_: &Types, _: &mut dyn FnMut(TypeId, bool)) {}
    fn matches(_: &Types, _: &Archetype) -> bool {
        true
    }
    #[inline]
    fn start(_: &Types, archetype: &Archetype, page: usize) -> Self::Start {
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

    #[inline]
    fn access(types: &Types, visit: &mut dyn FnMut(TypeId, bool)) {
        Q::access(types, visit);
    }
    fn matches(_: &Types, _: &Archetype) -> bool {
        true
    }
    #[inline]
    fn start(types: &Types, archetype: &Archetype, page: usize) -> Self::Start {
        Q::matches(types, archetype).then(|| Q::start(types, archetype, page))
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

            #[inline]
            fn access(types: &Types, visit: &mut dyn FnMut(TypeId, bool)) {
                $($term::access(types, visit);)+
            }
            #[inline]
            fn matches(types: &Types, archetype: &Archetype) -> bool {
                $($term::matches(types, archetype))&&+
            }
            #[inline]
            fn start(types: &Types, archetype: &Archetype, page: usize) -> Self::Start {
                ($($term::start(types, archetype, page),)+)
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
