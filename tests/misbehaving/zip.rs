//! Writes zips that no tool would.

use flate2::{Compress, Compression, Crc, FlushCompress};

pub(super) struct Entry {
    name: &'static str,
    mode: u32,
    deflated: Vec<u8>,
    crc: Crc,
}

impl Entry {
    pub(super) fn file(name: &'static str, content: &[u8]) -> Self {
        Self::repeated(name, content, 1)
    }

    pub(super) fn link(name: &'static str, target: &str) -> Self {
        Self { mode: 0o120_777, ..Self::file(name, target.as_bytes()) }
    }

    pub(super) fn zeros(name: &'static str, mb: usize) -> Self {
        Self::repeated(name, &vec![0; 1 << 20], mb)
    }

    /// Blocks that end in a full flush stand alone, so one is compressed and then copied.
    fn repeated(name: &'static str, piece: &[u8], times: usize) -> Self {
        const LAST_BLOCK: [u8; 2] = [3, 0];
        let (mut block, mut one, mut crc) = (Vec::with_capacity(piece.len() + 64), Crc::new(), Crc::new());
        Compress::new(Compression::best(), false).compress_vec(piece, &mut block, FlushCompress::Full).unwrap();
        one.update(piece);
        (0..times).for_each(|_| crc.combine(&one));
        Self { name, mode: 0o100_644, deflated: [&block.repeat(times)[..], &LAST_BLOCK].concat(), crc }
    }
}

pub(super) fn zip(entries: &[Entry]) -> Vec<u8> {
    let (short, long) = (|n: usize| (n as u16).to_le_bytes(), |n: usize| (n as u32).to_le_bytes());
    let (mut file, mut directory) = (Vec::new(), Vec::new());
    for Entry { name, mode, deflated, crc } in entries {
        // Version 2.0, no flags, deflate, the first day of 1980.
        let how = [20, 0, 8, 0, 33].map(short).concat();
        let sizes = [crc.sum() as usize, deflated.len(), crc.amount() as usize].map(long).concat();
        let header = [&how[..], &sizes, &short(name.len()), &short(0)].concat();
        let (made_on_unix, mode, offset) = ([20, 3], (mode << 16).to_le_bytes(), long(file.len()));
        directory
            .extend([b"PK\x01\x02", &made_on_unix[..], &header, &[0; 6], &mode, &offset, name.as_bytes()].concat());
        file.extend([b"PK\x03\x04", &header[..], name.as_bytes(), deflated].concat());
    }
    let (counts, place) = ([0, 0, entries.len(), entries.len()].map(short), [directory.len(), file.len()].map(long));
    [&file[..], &directory, b"PK\x05\x06", counts.as_flattened(), place.as_flattened(), &short(0)].concat()
}
