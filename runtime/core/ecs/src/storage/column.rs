//! The values of one component.

use super::{Page, Place};
use std::marker::PhantomData;
use std::ptr::NonNull;

/// A page for each batch whose entities have the component. Growing never moves a full page, and a guest's call commits
/// by swapping pages. The archetypes know which rows are in use, and see to it that those have room here.
pub struct Column {
    pub(crate) size: usize,
    /// By the number of the batch, so that finding a value does not go through its archetype.
    pages: Vec<Option<Page>>,
}

impl Column {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, pages: Vec::new() }
    }

    /// The page that holds a place, if its batch has the component.
    #[inline]
    pub(crate) fn page(&self, at: Place) -> Option<&Page> {
        self.pages.get(at.number())?.as_ref()
    }

    /// Puts a page in, or with `None` takes it out, and returns the one that was there.
    pub(crate) fn replace(&mut self, at: Place, page: Option<Page>) -> Option<Page> {
        self.pages.resize_with(self.pages.len().max(at.number() + 1), || None);
        std::mem::replace(&mut self.pages[at.number()], page)
    }

    /// Gives a page room for at least this many rows.
    pub(super) fn grow(&mut self, at: Place, rows: usize) {
        let (page, len) = (self.page(at), rows * self.size);
        if page.is_none_or(|page| page.len() < len) {
            self.replace(at, Some(Page::starting_with(page.map_or(&[], |page| page), len)));
        }
    }

    /// Leaves a page room for at most this many rows.
    pub(super) fn shrink(&mut self, at: Place, rows: usize) {
        if let Some(page) = self.page(at).filter(|page| page.len() > rows * self.size) {
            self.replace(at, Some(Page::from_bytes(&page[..rows * self.size])));
        }
    }

    pub(super) fn into_pages(self) -> impl Iterator<Item = Page> {
        self.pages.into_iter().flatten()
    }

    /// The values of `rows` rows of one batch, which has the component.
    #[inline]
    pub(crate) fn values(&self, first: Place, rows: usize) -> &[u8] {
        &self.page(first).expect("the batch has the component")[first.row() * self.size..][..rows * self.size]
    }

    #[inline]
    pub(crate) fn values_mut(&mut self, first: Place, rows: usize) -> &mut [u8] {
        let page = self.pages.get_mut(first.number()).and_then(Option::as_mut);
        &mut page.expect("the batch has the component")[first.row() * self.size..][..rows * self.size]
    }

    /// Its pages, for the Rust type that is laid over them.
    #[inline]
    pub(crate) fn typed<T>(&self) -> Typed<'_, T> {
        debug_assert_eq!(size_of::<T>(), self.size);
        Typed(&self.pages, PhantomData)
    }
}

/// The pages of the column of `T`.
pub(crate) struct Typed<'c, T>(&'c [Option<Page>], PhantomData<T>);

impl<T> Typed<'_, T> {
    /// For a type that is not registered.
    pub(crate) const EMPTY: Self = Self(&[], PhantomData);

    /// The value in a place, if its batch has the component.
    ///
    /// # Safety
    /// The place is [`Place::NOWHERE`] or that of a row in use.
    #[inline]
    pub(crate) unsafe fn pointer(&self, at: Place, to_write: bool) -> Option<NonNull<T>> {
        let page = self.0.get(at.number())?.as_ref()?;
        debug_assert!((at.row() + 1) * size_of::<T>() <= page.len());
        if to_write {
            page.mark_changed();
        }
        // SAFETY: a row in use has room in each of its pages.
        Some(unsafe { page.pointer().cast::<T>().add(at.row()) })
    }
}
