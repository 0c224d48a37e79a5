//! The container of every binary file that the engine writes: a header, a body and a checksum. `docs/formats.md` gives
//! it to the byte.

use caffeine_diagnostics::Problem;
use std::fmt;

/// The length of the header, which is all that [`kind_of`] needs.
pub const HEADER_BYTES: usize = 32;

const MAGIC: &[u8; 4] = b"CAFF";
/// A reader refuses a greater major version. A greater minor one only adds what a reader may skip.
const MAJOR: u16 = 1;
const MINOR: u16 = 0;
const CHECKSUM_BYTES: usize = 4;

/// What the body holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A scene or a prefab.
    Scene = 1,
    /// A saved game.
    Save = 2,
    /// A key-value store.
    Store = 3,
    /// A 3D model.
    Model = 4,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scene => "a scene",
            Self::Save => "a saved game",
            Self::Store => "a key-value store",
            Self::Model => "a model",
        })
    }
}

/// A whole file, whose body is the parts joined.
pub fn seal(kind: Kind, parts: &[&[u8]]) -> Vec<u8> {
    let mut file =
        Vec::with_capacity(HEADER_BYTES + parts.iter().map(|part| part.len()).sum::<usize>() + CHECKSUM_BYTES);
    file.resize(HEADER_BYTES, 0);
    parts.iter().for_each(|part| file.extend_from_slice(part));
    seal_in_place(kind, file)
}

/// The same for a body that was written after room for the header.
pub(super) fn seal_in_place(kind: Kind, mut file: Vec<u8>) -> Vec<u8> {
    let body = (file.len() - HEADER_BYTES) as u64;
    file[..4].copy_from_slice(MAGIC);
    file[4..6].copy_from_slice(&MAJOR.to_le_bytes());
    file[6..8].copy_from_slice(&MINOR.to_le_bytes());
    file[12..16].copy_from_slice(&(kind as u32).to_le_bytes());
    file[16..24].copy_from_slice(&body.to_le_bytes());
    let checksum = header_checksum(&file);
    file[8..12].copy_from_slice(&checksum.to_le_bytes());
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// The body of a file that is whole, undamaged and of the expected kind.
pub fn open<'a>(file: &str, bytes: &'a [u8], expected: Kind) -> Result<&'a [u8], Problem> {
    let refuse = |cause: String| Err(Problem::new(file, cause));
    if bytes.is_empty() {
        return refuse("the file is empty".into());
    }
    if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        return refuse(format!("this is not {expected} in Caffeine's binary format: it does not start with `CAFF`"));
    }
    if bytes.len() < HEADER_BYTES {
        return refuse(format!("the file is cut short: it has {} bytes, which is less than a header", bytes.len()));
    }
    if u32::from_le_bytes(field(bytes, 8)) != header_checksum(bytes) {
        return refuse("the file is damaged: its header does not match its checksum".into());
    }
    match version(bytes) {
        (MAJOR, _) => {}
        (0, _) => return refuse("the file is damaged: there is no version 0".into()),
        (major, minor) => return refuse(format!("the file is of version {major}.{minor}: update Caffeine to open it")),
    }
    match kind_of(bytes) {
        Some(kind) if kind == expected => {}
        Some(kind) => return refuse(format!("this is {kind}, not {expected}")),
        None => return refuse(format!("this is not {expected}, but a kind of file that this Caffeine does not know")),
    }
    let whole = u64::from_le_bytes(field(bytes, 16)).saturating_add((HEADER_BYTES + CHECKSUM_BYTES) as u64);
    match bytes.len() as u64 {
        found if found < whole => return refuse(format!("the file is cut short: it has {found} of {whole} bytes")),
        found if found > whole => return refuse(format!("the file is damaged: it has {found} bytes, not {whole}")),
        _ => {}
    }
    let end = bytes.len() - CHECKSUM_BYTES;
    if u32::from_le_bytes(field(bytes, end)) != crc32fast::hash(&bytes[..end]) {
        return refuse("the file is damaged: it does not match its checksum".into());
    }
    Ok(&bytes[HEADER_BYTES..end])
}

/// What a file that starts with these bytes claims to be. Nothing else is checked.
pub fn kind_of(head: &[u8]) -> Option<Kind> {
    let number = u32::from_le_bytes(field(head.get(..16).filter(|head| head.starts_with(MAGIC))?, 12));
    [Kind::Scene, Kind::Save, Kind::Store, Kind::Model].into_iter().find(|&kind| kind as u32 == number)
}

/// Whether a file starts with the undamaged header of a version that only a later Caffeine reads.
pub fn is_later(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER_BYTES
        && u32::from_le_bytes(field(bytes, 8)) == header_checksum(bytes)
        && version(bytes).0 > MAJOR
}

/// The major and minor version in a header.
pub(super) fn version(header: &[u8]) -> (u16, u16) {
    (u16::from_le_bytes(field(header, 4)), u16::from_le_bytes(field(header, 6)))
}

fn header_checksum(header: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&header[..8]);
    hasher.update(&header[12..HEADER_BYTES]);
    hasher.finalize()
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[offset + index])
}
