//! Writes zips byte by byte, so that they owe nothing to the library that reads them, and can lie.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;

#[derive(Clone, Default)]
pub(super) struct Entry {
    pub(super) name: Vec<u8>,
    pub(super) data: Vec<u8>,
    pub(super) extra: Vec<u8>,
    pub(super) method: u16,
    pub(super) flags: u16,
    pub(super) mode: u32,
    pub(super) crc: u32,
    pub(super) size: u64,
    pub(super) packed: u64,
    /// What the directory says in place of the truth.
    pub(super) offset: Option<u64>,
}

impl Entry {
    pub(super) fn stored(name: &str, content: impl AsRef<[u8]>) -> Self {
        let data = content.as_ref().to_vec();
        let (size, crc) = (data.len() as u64, crc32fast::hash(&data));
        Self { name: name.into(), data, crc, size, packed: size, ..Self::default() }
    }

    pub(super) fn deflated(name: &str, content: impl AsRef<[u8]>) -> Self {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(content.as_ref()).unwrap();
        let data = encoder.finish().unwrap();
        Self { method: 8, packed: data.len() as u64, data, ..Self::stored(name, content) }
    }

    pub(super) fn emptied(self) -> Self {
        Self { name: self.name, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub(super) descriptors: bool,
    pub(super) zip64: bool,
    pub(super) comment: &'static str,
}

/// Numbers, each with its width in bytes.
fn put(out: &mut Vec<u8>, fields: &[(u64, usize)]) {
    fields.iter().for_each(|&(value, width)| out.extend(&value.to_le_bytes()[..width]));
}

pub(super) fn forge(entries: &[Entry], style: Style) -> Vec<u8> {
    let (mut out, mut directory) = (Vec::new(), Vec::new());
    let narrow = |value: u64| if style.zip64 { u64::MAX } else { value };
    for entry in entries {
        let offset = entry.offset.unwrap_or(out.len() as u64);
        let flags = u64::from(entry.flags) | if style.descriptors { 8 } else { 0 };
        let head = [(45, 2), (flags, 2), (entry.method.into(), 2), (0, 4)];
        let sums = [(entry.crc.into(), 4), (narrow(entry.packed), 4), (narrow(entry.size), 4)];
        let mut extra = entry.extra.clone();
        if style.zip64 {
            put(&mut extra, &[(1, 2), (24, 2), (entry.size, 8), (entry.packed, 8), (offset, 8)]);
        }
        let lengths = [(entry.name.len() as u64, 2), (extra.len() as u64, 2)];

        out.extend(b"PK\x03\x04");
        put(&mut out, &[&head[..], if style.descriptors { &[(0, 4); 3] } else { &sums }, &lengths].concat());
        out.extend([&entry.name[..], &extra, &entry.data].concat());
        if style.descriptors {
            let width = if style.zip64 { 8 } else { 4 };
            out.extend(b"PK\x07\x08");
            put(&mut out, &[sums[0], (entry.packed, width), (entry.size, width)]);
        }

        directory.extend(b"PK\x01\x02\x2d\x03");
        let tail = [(0, 6), (u64::from(entry.mode) << 16, 4), (narrow(offset), 4)];
        put(&mut directory, &[&head[..], &sums, &lengths, &tail].concat());
        directory.extend([&entry.name[..], &extra].concat());
    }
    let (count, size, start) = (entries.len() as u64, directory.len() as u64, out.len() as u64);
    out.extend(directory);
    if style.zip64 {
        out.extend(b"PK\x06\x06");
        put(&mut out, &[(44, 8), (45, 2), (45, 2), (0, 8), (count, 8), (count, 8), (size, 8), (start, 8)]);
        out.extend(b"PK\x06\x07");
        put(&mut out, &[(0, 4), (start + size, 8), (1, 4)]);
    }
    out.extend(b"PK\x05\x06");
    put(&mut out, &[(0, 4), (narrow(count), 2), (narrow(count), 2), (narrow(size), 4), (narrow(start), 4)]);
    put(&mut out, &[(style.comment.len() as u64, 2)]);
    out.extend(style.comment.as_bytes());
    out
}
