//! What a query can ask for, and how its columns come and go.

use crate::bindings::batches;
use crate::bytes::Values;
use crate::{Component, Entity, types};
use caffeine_schema::{Term, for_tuples};
use std::ptr::NonNull;

/// Rows that a walk hands to the compiler at a time.
///
/// Where each column is a parameter that refers to an array, the compiler knows that the columns do not overlap and
/// that every row may be read. It can then turn even a loop with branches into SIMD, and unroll a small one, which
/// spares the check of the time limit on each turn. With bare pointers it guards SIMD with checks that can fail for two
/// fields of one column. At 64 it no longer unrolls.
pub(super) const BLOCK: usize = 32;

/// One term of one batch.
#[derive(Clone, Copy)]
pub struct Place {
    pub(super) query: u32,
    pub(super) batch: u32,
    pub(super) term: u32,
    pub(super) rows: usize,
}

/// A term of a query, or a tuple of terms.
#[diagnostic::on_unimplemented(
    message = "a query cannot fetch `{Self}`",
    note = "it fetches `&T` and `&mut T` of a component, an `Option` of those, `Entity`, and tuples"
)]
pub trait Fetch {
    /// What one entity gives.
    type Item<'a>;
    /// Owns the columns, and hands back the writable ones when it is dropped.
    #[doc(hidden)]
    type Batch;
    /// Bare pointers to the first row, which a loop keeps in registers.
    #[doc(hidden)]
    type Start: Copy;
    /// References to `BLOCK` rows.
    #[doc(hidden)]
    type Block<'a>;
    #[doc(hidden)]
    const TERMS: u32;

    #[doc(hidden)]
    fn declare(terms: &mut Vec<Term>);
    #[doc(hidden)]
    fn take(place: Place) -> Self::Batch;
    #[doc(hidden)]
    fn start(batch: &Self::Batch) -> Self::Start;
    /// # Safety
    /// As for `item`, for each of the `BLOCK` rows from `first` on.
    #[doc(hidden)]
    unsafe fn block<'a>(start: Self::Start, first: usize) -> Self::Block<'a>;
    #[doc(hidden)]
    fn block_start(block: Self::Block<'_>) -> Self::Start;
    /// Visits the rows of a block.
    #[doc(hidden)]
    #[inline(never)]
    fn walk(block: Self::Block<'_>, visit: &mut impl FnMut(Self::Item<'_>)) {
        let start = Self::block_start(block);
        for row in 0..BLOCK {
            // SAFETY: each row of the block is given once.
            visit(unsafe { Self::item(start, row) });
        }
    }
    /// # Safety
    /// The row is in the batch, the batch lives for `'a`, and no other item of the row does if this one writes.
    #[doc(hidden)]
    unsafe fn item<'a>(start: Self::Start, row: usize) -> Self::Item<'a>;
}

/// A [`Fetch`] that writes nothing.
///
/// # Safety
/// That must be true.
#[diagnostic::on_unimplemented(message = "`{Self}` writes", note = "walk it with `for_each` or `&mut query.rows()`")]
pub unsafe trait ReadOnly: Fetch {
    /// The item with values in place of references.
    type Copied;
    #[doc(hidden)]
    fn copied(item: Self::Item<'_>) -> Self::Copied;
}

/// `&T` or `&mut T`.
pub trait Reference: Fetch {}

fn read<T: Component>(place: Place) -> Values<T> {
    // SAFETY: the term was declared for `T`.
    unsafe { Values::new(batches::read(place.query, place.batch, place.term), place.rows) }
}

impl<T: Component> Fetch for &T {
    type Item<'a> = &'a T;
    type Batch = Values<T>;
    type Block<'a> = &'a [T; BLOCK];
    type Start = NonNull<T>;
    const TERMS: u32 = 1;

    fn declare(terms: &mut Vec<Term>) {
        terms.push(Term { component: types::index::<T>(), write: false, optional: false });
    }
    fn take(place: Place) -> Values<T> {
        read(place)
    }
    fn start(batch: &Values<T>) -> NonNull<T> {
        batch.first()
    }
    #[inline(always)]
    unsafe fn block<'a>(start: Self::Start, first: usize) -> Self::Block<'a> {
        // SAFETY: the caller's promise.
        unsafe { start.add(first).cast().as_ref() }
    }
    #[inline(always)]
    fn block_start(block: Self::Block<'_>) -> Self::Start {
        NonNull::from(block).cast()
    }
    #[inline(always)]
    unsafe fn item<'a>(start: NonNull<T>, row: usize) -> &'a T {
        // SAFETY: the caller's promise.
        unsafe { start.add(row).as_ref() }
    }
}

impl<T: Component> Reference for &T {}

// SAFETY: it gives shared references.
unsafe impl<T: Component> ReadOnly for &T {
    type Copied = T;
    fn copied(item: &T) -> T {
        *item
    }
}

/// A column that is out for writing.
pub struct Out<T: Component>(Values<T>, Place);

impl<T: Component> Drop for Out<T> {
    fn drop(&mut self) {
        batches::write(self.1.query, self.1.batch, self.1.term, self.0.as_bytes());
    }
}

impl<T: Component> Fetch for &mut T {
    type Item<'a> = &'a mut T;
    type Batch = Out<T>;
    type Block<'a> = &'a mut [T; BLOCK];
    type Start = NonNull<T>;
    const TERMS: u32 = 1;

    fn declare(terms: &mut Vec<Term>) {
        terms.push(Term { component: types::index::<T>(), write: true, optional: false });
    }
    fn take(place: Place) -> Out<T> {
        Out(read(place), place)
    }
    fn start(batch: &Out<T>) -> NonNull<T> {
        batch.0.first()
    }
    #[inline(always)]
    unsafe fn block<'a>(start: Self::Start, first: usize) -> Self::Block<'a> {
        // SAFETY: the caller's promise.
        unsafe { start.add(first).cast().as_mut() }
    }
    #[inline(always)]
    fn block_start(block: Self::Block<'_>) -> Self::Start {
        NonNull::from(block).cast()
    }
    #[inline(always)]
    unsafe fn item<'a>(start: NonNull<T>, row: usize) -> &'a mut T {
        // SAFETY: the caller's promise.
        unsafe { start.add(row).as_mut() }
    }
}

impl<T: Component> Reference for &mut T {}

impl<R: Reference> Fetch for Option<R> {
    type Item<'a> = Option<R::Item<'a>>;
    type Batch = Option<R::Batch>;
    type Block<'a> = Option<R::Block<'a>>;
    type Start = Option<R::Start>;
    const TERMS: u32 = 1;

    fn declare(terms: &mut Vec<Term>) {
        R::declare(terms);
        terms.last_mut().expect("a reference is one term").optional = true;
    }
    fn take(place: Place) -> Self::Batch {
        batches::has(place.query, place.batch, place.term).then(|| R::take(place))
    }
    fn start(batch: &Self::Batch) -> Self::Start {
        batch.as_ref().map(R::start)
    }
    #[inline(always)]
    unsafe fn block<'a>(start: Self::Start, first: usize) -> Self::Block<'a> {
        // SAFETY: the caller's promise.
        start.map(|start| unsafe { R::block(start, first) })
    }
    #[inline(always)]
    fn block_start(block: Self::Block<'_>) -> Self::Start {
        block.map(R::block_start)
    }
    #[inline(always)]
    unsafe fn item<'a>(start: Self::Start, row: usize) -> Self::Item<'a> {
        // SAFETY: the caller's promise.
        start.map(|start| unsafe { R::item(start, row) })
    }
}

// SAFETY: `R` writes nothing.
unsafe impl<R: Reference + ReadOnly> ReadOnly for Option<R> {
    type Copied = Option<R::Copied>;
    fn copied(item: Self::Item<'_>) -> Self::Copied {
        item.map(R::copied)
    }
}

impl Fetch for Entity {
    type Item<'a> = Entity;
    type Batch = Vec<u64>;
    type Block<'a> = &'a [u64; BLOCK];
    type Start = *const u64;
    const TERMS: u32 = 0;

    fn declare(_: &mut Vec<Term>) {}
    fn take(place: Place) -> Vec<u64> {
        batches::entities(place.query, place.batch)
    }
    fn start(batch: &Vec<u64>) -> *const u64 {
        batch.as_ptr()
    }
    #[inline(always)]
    unsafe fn block<'a>(start: Self::Start, first: usize) -> Self::Block<'a> {
        // SAFETY: the caller's promise.
        unsafe { &*start.add(first).cast() }
    }
    #[inline(always)]
    fn block_start(block: Self::Block<'_>) -> Self::Start {
        block.as_ptr()
    }
    #[inline(always)]
    unsafe fn item<'a>(start: *const u64, row: usize) -> Self::Item<'a> {
        // SAFETY: the caller's promise.
        Entity::from_bits(unsafe { *start.add(row) })
    }
}

// SAFETY: it gives copies.
unsafe impl ReadOnly for Entity {
    type Copied = Entity;
    fn copied(item: Entity) -> Entity {
        item
    }
}

macro_rules! tuple {
    () => {};
    ($($term:ident)+) => {
        #[allow(non_snake_case, unused_assignments)]
        impl<$($term: Fetch),+> Fetch for ($($term,)+) {
            type Item<'a> = ($($term::Item<'a>,)+);
            type Batch = ($($term::Batch,)+);
            type Block<'a> = ($($term::Block<'a>,)+);
            type Start = ($($term::Start,)+);
            const TERMS: u32 = 0 $(+ $term::TERMS)+;

            fn declare(terms: &mut Vec<Term>) {
                $($term::declare(terms);)+
            }
            fn take(mut place: Place) -> Self::Batch {
                $(
                    let $term = $term::take(place);
                    place.term += $term::TERMS;
                )+
                ($($term,)+)
            }
            fn start(($($term,)+): &Self::Batch) -> Self::Start {
                ($($term::start($term),)+)
            }
            #[inline(always)]
            unsafe fn block<'a>(($($term,)+): Self::Start, first: usize) -> Self::Block<'a> {
                // SAFETY: the caller's promise covers each term.
                unsafe { ($($term::block($term, first),)+) }
            }
            #[inline(always)]
            fn block_start(($($term,)+): Self::Block<'_>) -> Self::Start {
                ($($term::block_start($term),)+)
            }
            #[inline(always)]
            fn walk(($($term,)+): Self::Block<'_>, visit: &mut impl FnMut(Self::Item<'_>)) {
                // The compiler knows nothing about references inside a tuple, so each becomes a parameter.
                #[inline(never)]
                #[allow(clippy::too_many_arguments)]
                fn spread<Row: Fetch<Start = ($($term::Start,)+)>, $($term: Fetch),+>(
                    $($term: $term::Block<'_>,)+
                    visit: &mut impl FnMut(Row::Item<'_>),
                ) {
                    let start = ($($term::block_start($term),)+);
                    for row in 0..BLOCK {
                        // SAFETY: each row of the block is given once.
                        visit(unsafe { Row::item(start, row) });
                    }
                }
                spread::<Self, $($term),+>($($term,)+ visit);
            }
            #[inline(always)]
            unsafe fn item<'a>(($($term,)+): Self::Start, row: usize) -> Self::Item<'a> {
                // SAFETY: the caller's promise covers each term.
                unsafe { ($($term::item($term, row),)+) }
            }
        }

        #[allow(non_snake_case)]
        // SAFETY: no term writes.
        unsafe impl<$($term: ReadOnly),+> ReadOnly for ($($term,)+) {
            type Copied = ($($term::Copied,)+);
            fn copied(($($term,)+): Self::Item<'_>) -> Self::Copied {
                ($($term::copied($term),)+)
            }
        }
    };
}
for_tuples!(tuple);
