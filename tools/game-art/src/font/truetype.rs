//! The container of a TrueType font: a directory of tables, with their checksums.

/// A tag, and its table.
pub(super) type Table = (&'static [u8; 4], Vec<u8>);

/// Nearly every field of the format is a big-endian number of 16 bits, signed or not. One of 32 is given as two.
pub(super) fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_be_bytes()).collect()
}

/// The three fields that set up a binary search of `count` entries of `size` bytes.
pub(super) fn search_fields(count: i32, size: i32) -> Vec<u8> {
    let range = size << count.ilog2();
    words(&[range, count.ilog2() as i32, count * size - range])
}

fn checksum(padded: &[u8]) -> u32 {
    padded.as_chunks().0.iter().fold(0, |sum, &four| sum.wrapping_add(u32::from_be_bytes(four)))
}

pub(super) fn file(mut tables: Vec<Table>) -> Vec<u8> {
    tables.sort();
    let count = tables.len() as i32;
    let mut directory = [words(&[1, 0, count]), search_fields(count, 16)].concat();
    let first = directory.len() + 16 * tables.len();
    let (mut body, mut head) = (Vec::new(), 0);
    for (tag, mut table) in tables {
        let (offset, length) = (first + body.len(), table.len());
        if tag == b"head" {
            head = offset;
        }
        table.resize(length.next_multiple_of(4), 0);
        directory.extend(tag);
        directory.extend([checksum(&table), offset as u32, length as u32].map(u32::to_be_bytes).concat());
        body.extend(table);
    }
    let mut file = [directory, body].concat();
    // The format asks that the whole file sum to this number.
    let adjustment = 0xB1B0_AFBA_u32.wrapping_sub(checksum(&file));
    file[head + 8..head + 12].copy_from_slice(&adjustment.to_be_bytes());
    file
}
