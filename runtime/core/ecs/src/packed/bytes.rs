//! Little-endian numbers and text, in and out of a file.

/// Takes values from the front of bytes that may come from anyone. It allocates only for what they really hold.
///
/// An error says what is wrong, for the caller to put a file's name to.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// The bytes of `count` values of `size` each.
    pub fn take(&mut self, count: usize, size: usize) -> Result<&'a [u8], String> {
        let taken = count.checked_mul(size).and_then(|len| self.0.split_off(..len));
        taken.ok_or_else(|| "it counts more than it holds".into())
    }

    /// That many arrays of bytes.
    pub fn arrays<const N: usize>(&mut self, count: usize) -> Result<&'a [[u8; N]], String> {
        Ok(self.take(count, N)?.as_chunks().0)
    }

    /// A `u32`.
    pub fn count(&mut self) -> Result<usize, String> {
        Ok(u32::from_le_bytes(self.arrays(1)?[0]) as usize)
    }

    /// A `u64`.
    pub fn u64(&mut self) -> Result<u64, String> {
        Ok(u64::from_le_bytes(self.arrays(1)?[0]))
    }

    /// That many `u32`s.
    pub fn u32s(&mut self, count: usize) -> Result<Vec<u32>, String> {
        Ok(self.arrays(count)?.iter().copied().map(u32::from_le_bytes).collect())
    }

    /// UTF-8 up to a zero byte.
    pub fn text(&mut self) -> Result<&'a str, String> {
        let len = self.0.iter().position(|&byte| byte == 0).ok_or("a string has no end")?;
        str::from_utf8(&self.take(len + 1, 1)?[..len]).map_err(|_| "a string is not UTF-8".into())
    }

    /// Passes over the sections that later versions may add at the end.
    pub fn skip_sections(&mut self) -> Result<(), String> {
        while self.section()?.is_some() {}
        Ok(())
    }

    /// The tag and the bytes of the next of those.
    pub(crate) fn section(&mut self) -> Result<Option<(usize, Self)>, String> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let (tag, len) = (self.count()?, self.u64()?);
        Ok(Some((tag, Self(self.take(usize::try_from(len).unwrap_or(usize::MAX), 1)?))))
    }
}

/// Appends a `u32`.
pub fn put_count(out: &mut Vec<u8>, count: usize) {
    out.extend((count as u32).to_le_bytes());
}

/// Appends `u32`s, without their count.
pub fn put_u32s(out: &mut Vec<u8>, values: impl Iterator<Item = u32>) {
    out.extend(values.flat_map(u32::to_le_bytes));
}

/// Appends text that holds no NUL, and a zero byte.
pub fn put_text(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
    out.push(0);
}
