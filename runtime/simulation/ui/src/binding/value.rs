//! A field of any type, as a number or a text.

use caffeine_graphics::MAX_TEXT;
use caffeine_schema::{Asset, Kind};

/// The bytes are as many as the kind has, and valid.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(crate) kind: &'a Kind,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Value<'a> {
    /// The part that starts at an offset.
    pub(super) fn part(self, kind: &'a Kind, offset: usize) -> Self {
        Self { kind, bytes: &self.bytes[offset..][..kind.size()] }
    }

    pub(crate) fn is_integer(self) -> bool {
        self.integer().is_some()
    }

    /// A flag is 0 or 1, and a case is its index.
    pub(super) fn integer(self) -> Option<i128> {
        let is_signed = match self.kind {
            Kind::I8 | Kind::I16 | Kind::I32 | Kind::I64 => true,
            Kind::Bool | Kind::Enum(_) | Kind::U8 | Kind::U16 | Kind::U32 | Kind::U64 => false,
            _ => return None,
        };
        let is_negative = is_signed && self.bytes.last().is_some_and(|&last| last >= 0x80);
        let mut wide = [if is_negative { 0xff } else { 0 }; 16];
        wide[..self.bytes.len()].copy_from_slice(self.bytes);
        Some(i128::from_le_bytes(wide))
    }

    pub(crate) fn number(self) -> Option<f64> {
        match self.kind {
            Kind::F32 => Some(f32::from_le_bytes(*self.bytes.first_chunk()?).into()),
            Kind::F64 => Some(f64::from_le_bytes(*self.bytes.first_chunk()?)),
            Kind::List { of, capacity } => self.part(&Kind::U32, of.count_offset(*capacity)).number(),
            _ => self.integer().map(|integer| integer as f64),
        }
    }

    /// Whether it is anything but zero, empty or none. A field may have megabytes, so only its start counts.
    pub(crate) fn is_set(self) -> bool {
        self.number().map_or_else(|| self.bytes.iter().take(256).any(|&byte| byte != 0), |number| number != 0.0)
    }

    /// As much of it as could be laid out.
    pub(crate) fn text(self) -> Option<&'a str> {
        let Kind::Text(_) = self.kind else { return None };
        let used = self.bytes[..self.bytes.len().min(MAX_TEXT)].split(|&byte| byte == 0).next()?;
        Some(used.utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }

    pub(crate) fn asset(self) -> Option<Asset> {
        let bits = self.bytes.first_chunk().filter(|_| *self.kind == Kind::Asset)?;
        Some(Asset::from_bits(u64::from_le_bytes(*bits)))
    }

    /// Writes the nearest value that a field of this kind holds, and tells whether it holds numbers.
    pub(crate) fn write_number(self, number: f64, target: &mut [u8]) -> bool {
        let bits = 8 * target.len() as u32;
        let (least, most) = match self.kind {
            Kind::F32 => return copy(&(number as f32).to_le_bytes(), target),
            Kind::F64 => return copy(&number.to_le_bytes(), target),
            Kind::Bool => (0, 1),
            Kind::Enum(cases) => (0, cases.cases.len() as i128 - 1),
            Kind::U8 | Kind::U16 | Kind::U32 | Kind::U64 => (0, (1 << bits) - 1),
            Kind::I8 | Kind::I16 | Kind::I32 | Kind::I64 => (-(1 << (bits - 1)), (1 << (bits - 1)) - 1),
            _ => return false,
        };
        copy(&(number.round() as i128).clamp(least, most).to_le_bytes(), target)
    }

    /// Writes a text, or the number that it spells, and tells whether it could.
    pub(crate) fn write_text(self, text: &str, target: &mut [u8]) -> bool {
        if let Kind::Text(capacity) = *self.kind {
            return copy(&text.as_bytes()[..text.floor_char_boundary(capacity)], target);
        }
        // A comma is the decimal point of many keyboards.
        let number = text.trim().replace(',', ".").parse().ok().filter(|number: &f64| (*number as f32).is_finite());
        number.is_some_and(|number| self.write_number(number, target))
    }
}

/// As much as fits, and then zeros.
fn copy(source: &[u8], target: &mut [u8]) -> bool {
    let padded = source.iter().copied().chain(std::iter::repeat(0));
    target.iter_mut().zip(padded).for_each(|(slot, byte)| *slot = byte);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_start_of_a_huge_field_is_looked_at() {
        const SIZE: usize = 1 << 20;
        let (array, mut bytes) = (Kind::Array { of: Box::new(Kind::U8), len: SIZE }, vec![0; SIZE]);
        bytes[SIZE - 1] = 1;
        assert!(!Value { kind: &array, bytes: &bytes }.is_set());
        bytes[255] = 1;
        assert!(Value { kind: &array, bytes: &bytes }.is_set());
        bytes.fill(b'a');
        assert_eq!(Value { kind: &Kind::Text(SIZE), bytes: &bytes }.text().map(str::len), Some(MAX_TEXT));
    }
}
