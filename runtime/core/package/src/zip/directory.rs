//! Checks what the central directory claims, before any entry is unpacked.

use std::ops::Range;

use caffeine_diagnostics::excerpt;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipFileHeaderRecord};

use super::content::Packed;
use super::index::Index;
use super::refusal::{Flaw, Refusal};
use super::{ZipLimits, name};

/// The most that deflate can make of a byte: two bits stand for a run of 258.
const MAX_RATIO: u64 = 1032;

/// Where macOS puts what its files have besides content.
const MACOS_EXTRAS: &str = "__MACOSX";

/// The bytes of the zip that an entry takes, with its header, and the start of its name.
type Span = (Range<u64>, String);

pub(super) fn read(archive: &ZipArchive<FileReader>, buffer: &mut [u8], limits: ZipLimits) -> Result<Index, Refusal> {
    let (size, limit) = (archive.eocd_offset().saturating_sub(archive.directory_offset()), limits.directory_bytes);
    if archive.entries_hint() > limits.entries as u64 {
        return Err(Refusal::Entries(limits.entries));
    } else if size > limit {
        return Err(Refusal::DirectorySize { size, limit });
    }
    let (mut index, mut spans, mut room) = (Index::new(), Vec::new(), limits.unpacked_bytes);
    let mut records = archive.entries(buffer);
    while let Some(record) = records.next_entry()? {
        let name = name::decode(&record);
        let refuse = |flaw| Refusal::Entry(excerpt(&name), flaw);
        let parts = name::parts(&name).map_err(refuse)?;
        let packed = locate(archive, &record).map_err(refuse)?;
        room = room.checked_sub(packed.size).ok_or_else(|| refuse(Flaw::Unpacked(limits.unpacked_bytes)))?;
        spans.push((record.local_header_offset()..packed.range.end, excerpt(&name)));

        let is_folder = name.ends_with(['/', '\\']) || record.mode().value() & 0o170_000 == 0o040_000;
        if is_folder && packed.size > 0 {
            return Err(refuse(Flaw::FileAndFolder));
        } else if parts.first() != Some(&MACOS_EXTRAS) {
            index.insert(&parts, (!is_folder).then_some(packed)).map_err(refuse)?;
        }
        if index.len().max(spans.len()) > limits.entries {
            return Err(Refusal::Entries(limits.entries));
        }
    }
    // Old programs let the count wrap around.
    if spans.len() as u16 != archive.entries_hint() as u16 {
        return Err(Refusal::Directory);
    }
    refuse_overlaps(spans)?;
    Ok(index)
}

fn locate(archive: &ZipArchive<FileReader>, record: &ZipFileHeaderRecord<'_>) -> Result<Packed, Flaw> {
    if record.flags().is_encrypted() || record.flags().has_strong_encryption() {
        return Err(Flaw::Encrypted);
    } else if record.mode().is_symlink() {
        return Err(Flaw::Link);
    }
    let (size, packed) = (record.uncompressed_size_hint(), record.compressed_size_hint());
    let is_deflated = match record.compression_method() {
        CompressionMethod::STORE => false,
        CompressionMethod::DEFLATE => packed > 0,
        other => return Err(Flaw::Method(other.to_string())),
    };
    let possible = if is_deflated { 0..=packed.saturating_mul(MAX_RATIO) } else { packed..=packed };
    if !possible.contains(&size) {
        return Err(Flaw::Size { size, packed });
    }
    let (start, end) = archive.get_entry(record.wayfinder()).map_err(|_| Flaw::Misplaced)?.compressed_data_range();
    if end > archive.directory_offset() {
        return Err(Flaw::Misplaced);
    }
    Ok(Packed { range: start..end, is_deflated, size, crc: record.crc32() })
}

/// Entries that share bytes are how a small zip unpacks to more than deflate alone can give.
fn refuse_overlaps(mut spans: Vec<Span>) -> Result<(), Refusal> {
    spans.sort_by_key(|(range, _)| range.start);
    match spans.array_windows().find(|[(first, _), (second, _)]| second.start < first.end) {
        Some([(_, first), (_, second)]) => Err(Refusal::Entry(second.clone(), Flaw::Overlaps(first.clone()))),
        None => Ok(()),
    }
}
