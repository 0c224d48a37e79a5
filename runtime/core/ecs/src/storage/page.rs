//! A block of bytes on a cache-line boundary.

use std::alloc::{self, Layout};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

/// Enough for any field type, and it keeps `memcpy` off the slow paths that some CPUs have for skewed copies.
const ALIGN: usize = 64;

/// Bytes aligned to 64, zeroed when made.
pub struct Page {
    data: NonNull<u8>,
    len: usize,
}

// SAFETY: a page owns its bytes, as a `Box<[u8]>` does.
unsafe impl Send for Page {}
// SAFETY: as above. Writing through `pointer` is the business of whoever calls it.
unsafe impl Sync for Page {}

impl Page {
    /// A page of `len` zeros.
    pub fn new(len: usize) -> Self {
        if len == 0 {
            return Self { data: NonNull::without_provenance(const { std::num::NonZero::new(ALIGN).unwrap() }), len };
        }
        // SAFETY: the layout is not empty.
        let data = NonNull::new(unsafe { alloc::alloc_zeroed(Self::layout(len)) });
        Self { data: data.unwrap_or_else(|| alloc::handle_alloc_error(Self::layout(len))), len }
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        let mut page = Self::new(bytes.len());
        page.copy_from_slice(bytes);
        page
    }

    /// The first byte, without borrowing any, so that one query can write several columns.
    #[inline]
    pub(crate) fn pointer(&self) -> NonNull<u8> {
        self.data
    }

    fn layout(len: usize) -> Layout {
        Layout::from_size_align(len, ALIGN).expect("the limits on schemas keep pages small")
    }
}

impl Default for Page {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Deref for Page {
    type Target = [u8];
    #[inline]
    fn deref(&self) -> &[u8] {
        // SAFETY: the page owns `len` bytes at `data`.
        unsafe { std::slice::from_raw_parts(self.data.as_ptr(), self.len) }
    }
}

impl DerefMut for Page {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: the page owns `len` bytes at `data`, and is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.data.as_ptr(), self.len) }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        if self.len > 0 {
            // SAFETY: `new` allocated it with this layout.
            unsafe { alloc::dealloc(self.data.as_ptr(), Self::layout(self.len)) };
        }
    }
}
