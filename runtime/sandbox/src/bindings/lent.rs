//! A borrowed list as the result of an import. wasmtime wants results to be `'static`, which would cost a copy.

use std::mem::MaybeUninit;
use wasmtime::Result;
use wasmtime::component::__internal::{CanonicalAbiInfo, InstanceType, InterfaceType, LowerContext};
use wasmtime::component::{ComponentType, Lower};

pub(super) struct Lent<T>(*const [T]);

impl<T> Lent<T> {
    /// # Safety
    /// The items must stay as they are until this is dropped.
    pub(super) unsafe fn new(items: &[T]) -> Self {
        Self(items)
    }

    fn items(&self) -> &[T] {
        // SAFETY: the promise of `new`.
        unsafe { &*self.0 }
    }
}

// SAFETY: it stands for a `&[T]`.
unsafe impl<T: Sync> Send for Lent<T> {}
// SAFETY: it stands for a `&[T]`.
unsafe impl<T: Sync> Sync for Lent<T> {}

// SAFETY: every item is that of `[T]`.
unsafe impl<T: ComponentType> ComponentType for Lent<T> {
    type Lower = <[T] as ComponentType>::Lower;
    const ABI: CanonicalAbiInfo = <[T]>::ABI;

    fn typecheck(ty: &InterfaceType, types: &InstanceType<'_>) -> Result<()> {
        <[T]>::typecheck(ty, types)
    }
}

// SAFETY: it lowers as `[T]` does.
unsafe impl<T: Lower> Lower for Lent<T> {
    fn linear_lower_to_flat<U>(
        &self,
        context: &mut LowerContext<'_, U>,
        ty: InterfaceType,
        target: &mut MaybeUninit<Self::Lower>,
    ) -> Result<()> {
        self.items().linear_lower_to_flat(context, ty, target)
    }

    fn linear_lower_to_memory<U>(
        &self,
        context: &mut LowerContext<'_, U>,
        ty: InterfaceType,
        offset: usize,
    ) -> Result<()> {
        self.items().linear_lower_to_memory(context, ty, offset)
    }
}
