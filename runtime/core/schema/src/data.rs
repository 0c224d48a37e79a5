//! The traits that tie a Rust type to its schema.

use crate::{Kind, Schema};
use serde_json::Value;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A type that a field may have.
///
/// # Safety
///
/// [`kind`](Self::kind) must describe the type's layout exactly, and every value that the kind allows, all zeros
/// included, must be a valid `Self`. The derives see to that.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a field of a component, resource or event",
    note = "use numbers, `bool`, vectors, `Color`, `Entity`, `Asset`, arrays, `Text<N>` for `String`, `List<T, N>` \
            for `Vec`, or your own type with `#[derive(Record)]` or `#[derive(Enum)]`"
)]
pub unsafe trait FieldType: Copy + Send + Sync + 'static {
    /// The type as a schema names it.
    fn kind() -> Kind;
    /// The value as a scene writes it.
    fn to_json(&self) -> Value;
}

/// A type with a schema.
///
/// # Safety
///
/// The schema must have the layout of [`FieldType::kind`], and the slot must belong to this type alone.
pub unsafe trait Data: FieldType + Default {
    /// The type's schema.
    fn schema() -> Schema;
    #[doc(hidden)]
    fn slot() -> &'static Slot;
}

/// Data that entities have.
pub trait Component: Data {}
/// Data of which a world has exactly one.
pub trait Resource: Data {}
/// Data that is published and read.
pub trait Event: Data {}

/// A small number that is unique to one Rust type, so that finding the type's storage is an array look-up.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Slot(AtomicUsize);

impl Slot {
    pub const fn new() -> Self {
        Self(AtomicUsize::new(0))
    }

    /// The number, or 0 if it was never claimed.
    #[inline]
    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// The number, which the first call picks. They count up from 1.
    pub fn claim(&self) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        if self.get() == 0 {
            // Losing the race to another thread only wastes a number.
            let _ = self.0.compare_exchange(0, NEXT.fetch_add(1, Relaxed), Relaxed, Relaxed);
        }
        self.get()
    }
}

/// The bytes of a value. Its padding may be copied along, but is never looked at.
#[inline]
#[doc(hidden)]
pub fn bytes_of<T: Data>(value: &T) -> &[u8] {
    // SAFETY: the slice is exactly the value, which is plain data without interior mutability.
    unsafe { std::slice::from_raw_parts(std::ptr::from_ref(value).cast(), size_of::<T>()) }
}

/// JSON has no infinities and no NaN, so those are the strings `"inf"`, `"-inf"` and `"nan"`.
#[doc(hidden)]
pub fn float_to_json(value: f64) -> Value {
    match value {
        f64::INFINITY => "inf".into(),
        f64::NEG_INFINITY => "-inf".into(),
        _ if value.is_nan() => "nan".into(),
        _ => value.into(),
    }
}

macro_rules! field_types {
    ($($type:ty => $kind:ident, |$value:ident| $json:expr;)*) => {$(
        // SAFETY: the type is the plain data that the kind names, and the assertion in the tests checks its size.
        unsafe impl FieldType for $type {
            fn kind() -> Kind {
                Kind::$kind
            }
            fn to_json(&self) -> Value {
                let $value = *self;
                $json
            }
        }
    )*};
}

field_types! {
    bool => Bool, |v| v.into();
    u8 => U8, |v| v.into();
    u16 => U16, |v| v.into();
    u32 => U32, |v| v.into();
    u64 => U64, |v| v.into();
    i8 => I8, |v| v.into();
    i16 => I16, |v| v.into();
    i32 => I32, |v| v.into();
    i64 => I64, |v| v.into();
    f32 => F32, |v| float_to_json(v.into());
    f64 => F64, |v| float_to_json(v);
    glam::Vec2 => Vec2, |v| v.to_array().to_json();
    glam::Vec3 => Vec3, |v| v.to_array().to_json();
    glam::Vec4 => Vec4, |v| v.to_array().to_json();
    glam::Quat => Quat, |v| v.to_array().to_json();
    crate::Color => Color, |v| [v.r, v.g, v.b, v.a].to_json();
    // No entity exists and no asset is loaded when defaults are declared.
    crate::Entity => Entity, |_v| Value::Null;
    crate::Asset => Asset, |_v| Value::Null;
}

// SAFETY: an array is its items side by side.
unsafe impl<T: FieldType, const N: usize> FieldType for [T; N] {
    fn kind() -> Kind {
        Kind::Array { of: Box::new(T::kind()), len: N }
    }
    fn to_json(&self) -> Value {
        self.iter().map(T::to_json).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn kinds_have_the_size_and_alignment_of_their_types() {
        macro_rules! check {
            ($($type:ty),*) => {$(
                let kind = <$type>::kind();
                assert_eq!((kind.size(), kind.align()), (size_of::<$type>(), align_of::<$type>()), "{kind}");
            )*};
        }
        check!(bool, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64, Color, Entity, Asset, Rect);
        check!(glam::Vec2, glam::Vec3, glam::Vec4, glam::Quat, Text<5>, [u16; 3]);
        check!(List<u8, 5>, List<u64, 3>, List<glam::Vec4, 2>, [List<Text<3>, 3>; 2]);
    }
}
