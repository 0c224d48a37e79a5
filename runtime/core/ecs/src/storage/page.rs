//! A block of bytes on a cache-line boundary.

use std::alloc::{self, Layout};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Enough for any field type, and it keeps `memcpy` off the slow paths that some CPUs have for skewed copies.
const ALIGN: usize = 64;

/// One of those who want to know which batches were written. Each is told once.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the systems that they name")]
pub enum Observer {
    Transforms,
    Assets,
    Physics,
    Pictures,
}

/// Bytes aligned to 64, zeroed when made.
pub struct Page {
    data: NonNull<u8>,
    /// Not a `usize`, so that four pages fit in a cache line.
    len: u32,
    /// A bit for each [`Observer`] that has yet to hear of a write.
    changed: AtomicU8,
}

// SAFETY: a page owns its bytes, as a `Box<[u8]>` does.
unsafe impl Send for Page {}
// SAFETY: as above. Writing through `pointer` is the business of whoever calls it.
unsafe impl Sync for Page {}

impl Page {
    /// A page of `len` zeros.
    pub fn new(len: usize) -> Self {
        let changed = AtomicU8::new(u8::MAX);
        if len == 0 {
            let data = NonNull::without_provenance(const { std::num::NonZero::new(ALIGN).unwrap() });
            return Self { data, len: 0, changed };
        }
        // SAFETY: the layout is not empty.
        let data = NonNull::new(unsafe { alloc::alloc_zeroed(Self::layout(len)) });
        Self { data: data.unwrap_or_else(|| alloc::handle_alloc_error(Self::layout(len))), len: len as u32, changed }
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self::starting_with(bytes, bytes.len())
    }

    /// A page of `len` bytes: these, and then zeros.
    pub(crate) fn starting_with(bytes: &[u8], len: usize) -> Self {
        assert!(bytes.len() <= len);
        if len == 0 {
            return Self::new(0);
        }
        // SAFETY: the layout is not empty.
        let data = NonNull::new(unsafe { alloc::alloc(Self::layout(len)) });
        let data = data.unwrap_or_else(|| alloc::handle_alloc_error(Self::layout(len)));
        // SAFETY: the block is new and has `len` bytes, which the two writes cover between them.
        unsafe {
            data.copy_from_nonoverlapping(NonNull::from(bytes).cast(), bytes.len());
            data.add(bytes.len()).write_bytes(0, len - bytes.len());
        }
        Self { data, len: len as u32, changed: AtomicU8::new(u8::MAX) }
    }

    /// The first byte, without borrowing any, so that one query can write several columns.
    #[inline]
    pub(crate) fn pointer(&self) -> NonNull<u8> {
        self.data
    }

    /// Whoever writes through [`pointer`](Self::pointer) calls this.
    #[inline]
    pub(crate) fn mark_changed(&self) {
        self.changed.store(u8::MAX, Relaxed);
    }

    pub(crate) fn take_changed(&self, observer: Observer) -> bool {
        let bit = 1 << observer as u8;
        self.changed.load(Relaxed) & bit != 0 && self.changed.fetch_and(!bit, Relaxed) & bit != 0
    }

    fn layout(len: usize) -> Layout {
        let layout = Layout::from_size_align(len, ALIGN).ok().filter(|_| u32::try_from(len).is_ok());
        layout.expect("the limits on schemas keep pages small")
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
        unsafe { std::slice::from_raw_parts(self.data.as_ptr(), self.len as usize) }
    }
}

impl DerefMut for Page {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        *self.changed.get_mut() = u8::MAX;
        // SAFETY: the page owns `len` bytes at `data`, and is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.data.as_ptr(), self.len as usize) }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        if self.len > 0 {
            // SAFETY: it was allocated with this layout.
            unsafe { alloc::dealloc(self.data.as_ptr(), Self::layout(self.len as usize)) };
        }
    }
}
