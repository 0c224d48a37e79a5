//! What a query can ask for, and how its columns come and go.

use crate::bindings::batches;
use crate::bytes::Values;
use crate::{Component, Entity, types};
use caffeine_schema::{Term, for_tuples};
use std::ptr::NonNull;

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
    /// The same rows as references, which tell the compiler that columns do not overlap.
    #[doc(hidden)]
    type Slice<'a>;
    #[doc(hidden)]
    const TERMS: u32;

    #[doc(hidden)]
    fn declare(terms: &mut Vec<Term>);
    #[doc(hidden)]
    fn take(place: Place) -> Self::Batch;
    #[doc(hidden)]
    fn start(batch: &Self::Batch) -> Self::Start;
    #[doc(hidden)]
    fn slice(batch: &mut Self::Batch) -> Self::Slice<'_>;
    #[doc(hidden)]
    fn slice_start(slice: Self::Slice<'_>) -> Self::Start;
    /// # Safety
    /// The batch has this many rows.
    #[doc(hidden)]
    #[inline]
    unsafe fn walk(batch: &mut Self::Batch, rows: usize, visit: &mut impl FnMut(Self::Item<'_>)) {
        let start = Self::slice_start(Self::slice(batch));
        // SAFETY: each row is given once, while the batch is borrowed.
        (0..rows).for_each(|row| visit(unsafe { Self::item(start, row) }));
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
    type Slice<'a> = &'a [T];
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
    fn slice(batch: &mut Self::Batch) -> Self::Slice<'_> {
        batch.as_slice()
    }
    #[inline(always)]
    fn slice_start(slice: Self::Slice<'_>) -> Self::Start {
        NonNull::from(slice).cast()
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
    type Slice<'a> = &'a mut [T];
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
    fn slice(batch: &mut Self::Batch) -> Self::Slice<'_> {
        batch.0.as_mut_slice()
    }
    #[inline(always)]
    fn slice_start(slice: Self::Slice<'_>) -> Self::Start {
        NonNull::from(slice).cast()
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
    type Slice<'a> = Option<R::Slice<'a>>;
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
    fn slice(batch: &mut Self::Batch) -> Self::Slice<'_> {
        batch.as_mut().map(R::slice)
    }
    #[inline(always)]
    fn slice_start(slice: Self::Slice<'_>) -> Self::Start {
        slice.map(R::slice_start)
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
    type Slice<'a> = &'a [u64];
    type Start = *const u64;
    const TERMS: u32 = 0;

    fn declare(_: &mut Vec<Term>) {}
    fn take(place: Place) -> Vec<u64> {
        batches::entities(place.query, place.batch)
    }
    fn start(batch: &Vec<u64>) -> *const u64 {
        batch.as_ptr()
    }
    fn slice(batch: &mut Self::Batch) -> Self::Slice<'_> {
        batch
    }
    #[inline(always)]
    fn slice_start(slice: Self::Slice<'_>) -> Self::Start {
        slice.as_ptr()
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
            type Slice<'a> = ($($term::Slice<'a>,)+);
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
            fn slice(($($term,)+): &mut Self::Batch) -> Self::Slice<'_> {
                ($($term::slice($term),)+)
            }
            #[inline(always)]
            fn slice_start(($($term,)+): Self::Slice<'_>) -> Self::Start {
                ($($term::slice_start($term),)+)
            }
            #[inline]
            unsafe fn walk(($($term,)+): &mut Self::Batch, rows: usize, visit: &mut impl FnMut(Self::Item<'_>)) {
                // The compiler knows that slices do not overlap only where each is a parameter. Without that it guards
                // the SIMD loop with checks, which can fail for two fields of one column and cost a factor of four.
                #[inline(never)]
                #[allow(clippy::too_many_arguments)]
                unsafe fn over<Row: Fetch<Start = ($($term::Start,)+)>, $($term: Fetch),+>(
                    $($term: $term::Slice<'_>,)+
                    rows: usize,
                    visit: &mut impl FnMut(Row::Item<'_>),
                ) {
                    let start = ($($term::slice_start($term),)+);
                    // SAFETY: each row is given once, while the slices are borrowed.
                    unsafe {
                        // The time limit is checked on every turn of a loop, so a turn does four rows. More was slower.
                        for turn in 0..rows / 4 {
                            let first = turn * 4;
                            visit(Row::item(start, first));
                            visit(Row::item(start, first + 1));
                            visit(Row::item(start, first + 2));
                            visit(Row::item(start, first + 3));
                        }
                        for row in rows - rows % 4..rows {
                            visit(Row::item(start, row));
                        }
                    }
                }
                // SAFETY: the caller's promise.
                unsafe { over::<Self, $($term),+>($($term::slice($term),)+ rows, visit) }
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
