//! A closure that is called once, stored without an allocation if it is small.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

type Room = MaybeUninit<[usize; 3]>;

/// A `Box<dyn FnOnce()>` would cost more to allocate and free than a small job takes. Dropping
/// this without running it leaks the closure.
pub(super) struct Work<'env> {
    /// Holds the closure that `call` was made for.
    room: Room,
    call: unsafe fn(*const Room),
    closure: PhantomData<Box<dyn FnOnce() + Send + 'env>>,
}

impl<'env> Work<'env> {
    #[inline]
    pub(super) fn new<F: FnOnce() + Send + 'env>(closure: F) -> Self {
        if fits::<F>() { Self::in_place(closure) } else { Self::in_place(Box::new(closure)) }
    }

    #[inline]
    fn in_place<F: FnOnce() + Send + 'env>(closure: F) -> Self {
        assert!(fits::<F>());
        let mut room = Room::uninit();
        // SAFETY: the room is large enough and aligned for an `F`, as just asserted.
        unsafe { room.as_mut_ptr().cast::<F>().write(closure) };
        Self { room, call: call::<F>, closure: PhantomData }
    }

    #[inline]
    pub(super) fn run(self) {
        // SAFETY: `in_place` put the closure for this function in the room, and `self` is used up.
        unsafe { (self.call)(&raw const self.room) }
    }
}

const fn fits<F>() -> bool {
    size_of::<F>() <= size_of::<Room>() && align_of::<F>() <= align_of::<Room>()
}

/// # Safety
///
/// The room holds an `F`, which is not used again.
unsafe fn call<F: FnOnce()>(room: *const Room) {
    // SAFETY: the caller's promise.
    let closure = unsafe { room.cast::<F>().read() };
    closure();
}
