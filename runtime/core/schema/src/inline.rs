//! Text and lists that live inside a component.

use crate::{FieldType, Kind};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use serde_json::Value;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// A string of up to `N` bytes of UTF-8, stored inline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Text<const N: usize>([u8; N]);

impl<const N: usize> Text<N> {
    /// The text, or `None` if it is longer than `N` bytes or holds a NUL. `From` cuts it short instead.
    pub fn try_new(text: &str) -> Option<Self> {
        Some(Self::from(text)).filter(|stored| stored.len() == text.len())
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        let end = self.0.iter().position(|&byte| byte == 0).unwrap_or(N);
        self.0[..end].utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }
}

impl<const N: usize> From<&str> for Text<N> {
    /// Keeps as many whole characters as fit.
    fn from(text: &str) -> Self {
        let mut end = text.find('\0').unwrap_or(text.len()).min(N);
        while !text.is_char_boundary(end) {
            end -= 1;
        }
        let mut bytes = [0; N];
        bytes[..end].copy_from_slice(&text.as_bytes()[..end]);
        Self(bytes)
    }
}

impl<const N: usize> From<String> for Text<N> {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl<const N: usize> Default for Text<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Deref for Text<N> {
    type Target = str;
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl<const N: usize> PartialEq<&str> for Text<N> {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl<const N: usize> fmt::Display for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl<const N: usize> fmt::Debug for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl<const N: usize> Serialize for Text<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Text<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::try_new(&text).ok_or_else(|| D::Error::custom(format_args!("the text does not fit in {N} bytes")))
    }
}

// SAFETY: it is `N` bytes, and `as_str` copes with any of them.
unsafe impl<const N: usize> FieldType for Text<N> {
    fn kind() -> Kind {
        Kind::Text(N)
    }
    fn to_json(&self) -> Value {
        self.as_str().into()
    }
}

/// Up to `N` items, stored inline. It dereferences to a slice.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct List<T, const N: usize> {
    items: [T; N],
    len: u32,
}

impl<T: FieldType, const N: usize> List<T, N> {
    /// Adds an item at the end.
    ///
    /// # Errors
    /// Gives the item back if the list is full.
    pub fn push(&mut self, item: T) -> Result<(), T> {
        *self.items.get_mut(self.len as usize).ok_or(item)? = item;
        self.len += 1;
        Ok(())
    }

    /// Takes the last item.
    pub fn pop(&mut self) -> Option<T> {
        self.remove(self.len().checked_sub(1)?)
    }

    /// Takes the item at `index`, and closes the gap.
    pub fn remove(&mut self, index: usize) -> Option<T> {
        let item = *self.get(index)?;
        self.copy_within(index + 1.., index);
        self.len -= 1;
        Some(item)
    }

    /// Keeps the items for which `keep` is true, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let mut kept = 0;
        for index in 0..self.len() {
            if keep(&self.items[index]) {
                self.items[kept] = self.items[index];
                kept += 1;
            }
        }
        self.len = kept as u32;
    }

    /// Removes every item.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Whether it holds `N` items.
    pub fn is_full(&self) -> bool {
        self.len() == N
    }
}

impl<T: FieldType, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        // SAFETY: all zeros is a valid value of any `FieldType`, and a count of 0.
        unsafe { std::mem::zeroed() }
    }
}

impl<T: FieldType, const N: usize, const M: usize> From<[T; M]> for List<T, N> {
    fn from(items: [T; M]) -> Self {
        const { assert!(M <= N, "the items do not fit in the list") };
        let mut list = Self { len: M as u32, ..Self::default() };
        list.copy_from_slice(&items);
        list
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.items[..self.len as usize]
    }
}

impl<T, const N: usize> DerefMut for List<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len as usize]
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a List<T, N> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: PartialEq, const N: usize> PartialEq for List<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Serialize, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<'de, T: FieldType + Deserialize<'de>, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut list = Self::default();
        for item in Vec::deserialize(deserializer)? {
            list.push(item).map_err(|_| D::Error::custom(format_args!("the list has more than {N} items")))?;
        }
        Ok(list)
    }
}

// SAFETY: `repr(C)` puts the count after the items at the next multiple of 4, as `Kind::List` says.
unsafe impl<T: FieldType, const N: usize> FieldType for List<T, N> {
    fn kind() -> Kind {
        Kind::List { of: Box::new(T::kind()), capacity: N }
    }
    fn to_json(&self) -> Value {
        self.iter().map(T::to_json).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!(Text::<4>::from("café"), "caf");
        assert_eq!(Text::<5>::from("café"), "café");
        assert_eq!(Text::<4>::try_new("café"), None);
        assert_eq!(Text::<4>::try_new("a\0b"), None);
        assert_eq!(Text([b'a', 0xff, b'b']), "a");
    }

    #[test]
    fn a_list_behaves_like_a_bounded_vec() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut list, mut model) = (List::<u8, 6>::default(), Vec::new());
        for _ in 0..5000 {
            let value = random.u8(..8);
            match random.u8(..7) {
                0 => assert_eq!(list.pop(), model.pop()),
                1 => assert_eq!(
                    list.remove(value.into()),
                    (model.len() > value.into()).then(|| model.remove(value.into()))
                ),
                2 => {
                    list.retain(|&item| item != value);
                    model.retain(|&item| item != value);
                }
                _ if model.len() == 6 => assert_eq!(list.push(value), Err(value)),
                _ => {
                    list.push(value).unwrap();
                    model.push(value);
                }
            }
            assert_eq!(*list, *model);
        }
    }
}
