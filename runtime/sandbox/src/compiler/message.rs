//! What the engine and its compiler say to each other.

use crate::survey::CompileLimits;
use std::io::{self, Read, Write};

pub(super) fn write_request(to: &mut impl Write, component: &[u8], limits: CompileLimits) -> io::Result<()> {
    let length = u32::try_from(component.len()).map_err(io::Error::other)?;
    to.write_all([limits.seconds, limits.mb, length].map(u32::to_le_bytes).as_flattened())?;
    to.write_all(component)
}

pub(super) fn read_request(from: &mut impl Read) -> io::Result<(Vec<u8>, CompileLimits)> {
    let mut header = [[0; 4]; 3];
    from.read_exact(header.as_flattened_mut())?;
    let [seconds, mb, length] = header.map(u32::from_le_bytes);
    let mut component = Vec::new();
    if from.take(length.into()).read_to_end(&mut component)? != length as usize {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok((component, CompileLimits { seconds, mb }))
}

/// The length and the checksum come last, since an embedder's `main` may have printed something first.
pub(super) fn write_code(to: &mut impl Write, code: &[u8], key: blake3::Hash) -> io::Result<()> {
    to.write_all(code)?;
    to.write_all(&(code.len() as u64).to_le_bytes())?;
    to.write_all(blake3::keyed_hash(key.as_bytes(), code).as_bytes())?;
    to.flush()
}

/// The code, if it is whole and was made for this key: of the same component, by the same version and settings.
pub(super) fn take_code(mut output: Vec<u8>, key: blake3::Hash) -> Option<Vec<u8>> {
    let (rest, checksum) = output.split_last_chunk()?;
    let (rest, length) = rest.split_last_chunk()?;
    let (start, end) = (rest.len().checked_sub(u64::from_le_bytes(*length).try_into().ok()?)?, rest.len());
    if blake3::keyed_hash(key.as_bytes(), &rest[start..]) != *checksum {
        return None;
    }
    output.truncate(end);
    output.drain(..start);
    Some(output)
}
