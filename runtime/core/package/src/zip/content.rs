//! Unpacks one entry, and holds it to what the directory says.

use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use flate2::read::DeflateDecoder;
use rawzip::{FileReader, RangeReader};

use crate::ReadErrorKind;

/// Where a file is in the zip, and what it must unpack to.
#[derive(Debug)]
pub(super) struct Packed {
    pub(super) range: Range<u64>,
    pub(super) is_deflated: bool,
    pub(super) size: u64,
    pub(super) crc: u32,
}

/// Gives no byte past the stated size, and ends well only if the size and the checksum are right.
pub(super) struct Content<'a> {
    source: Box<dyn Read + 'a>,
    left: u64,
    expected: u32,
    crc: crc32fast::Hasher,
}

impl<'a> Content<'a> {
    pub(super) fn new(file: &'a FileReader, packed: &Packed) -> Self {
        let raw = RangeReader::new(file, packed.range.clone());
        let source: Box<dyn Read> = if packed.is_deflated { Box::new(DeflateDecoder::new(raw)) } else { Box::new(raw) };
        Self { source, left: packed.size, expected: packed.crc, crc: crc32fast::Hasher::new() }
    }
}

impl Read for Content<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |cause| io::Error::other(ReadErrorKind::Damaged(cause));
        if buffer.is_empty() {
            return Ok(0);
        }
        let count = self.source.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::InvalidData | ErrorKind::UnexpectedEof => {
                damaged("it cannot be inflated")
            }
            _ => error,
        })?;
        self.left = self.left.checked_sub(count as u64).ok_or_else(|| damaged("it is longer than the zip says"))?;
        self.crc.update(&buffer[..count]);
        match count {
            0 if self.left > 0 => Err(damaged("it is shorter than the zip says")),
            0 if self.crc.clone().finalize() != self.expected => Err(damaged("its checksum is wrong")),
            _ => Ok(count),
        }
    }
}
