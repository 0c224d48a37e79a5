//! Values as the engine sends them. It only ever sends valid ones, in the layout that the guest declared.

use caffeine_schema::Data;
use std::ptr::NonNull;

/// # Safety
/// The engine must have sent the bytes as a `T`.
pub(crate) unsafe fn value<T: Data>(bytes: &[u8]) -> T {
    assert_eq!(bytes.len(), size_of::<T>());
    // SAFETY: the caller's promise.
    unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }
}

/// Values side by side, used in place where the buffer is aligned for them, as any but a small one is.
pub struct Values<T> {
    first: NonNull<T>,
    count: usize,
    _owner: (Vec<u8>, Vec<T>),
}

impl<T: Data> Values<T> {
    /// # Safety
    /// The engine must have sent the bytes as values of `T`.
    pub(crate) unsafe fn new(mut bytes: Vec<u8>, count: usize) -> Self {
        assert_eq!(bytes.len(), count * size_of::<T>());
        let mut first = bytes.as_mut_ptr().cast::<T>();
        let mut aligned = Vec::new();
        if !first.is_aligned() {
            // SAFETY: the caller's promise.
            aligned.extend((0..count).map(|index| unsafe { first.add(index).read_unaligned() }));
            first = aligned.as_mut_ptr();
        }
        Self { first: NonNull::new(first).expect("a `Vec` is never null"), count, _owner: (bytes, aligned) }
    }

    pub(crate) fn first(&self) -> NonNull<T> {
        self.first
    }

    pub(crate) fn as_slice(&self) -> &[T] {
        // SAFETY: it owns this many aligned, valid values.
        unsafe { std::slice::from_raw_parts(self.first.as_ptr(), self.count) }
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [T] {
        // SAFETY: as in `as_slice`, and it is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.first.as_ptr(), self.count) }
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        // SAFETY: it owns these bytes.
        unsafe { std::slice::from_raw_parts(self.first.as_ptr().cast(), self.count * size_of::<T>()) }
    }
}
