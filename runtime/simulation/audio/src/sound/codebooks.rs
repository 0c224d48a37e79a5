//! Refuses Vorbis files whose decoder would be huge.
//!
//! A few bytes describe a codebook that unpacks to 16 MiB, and a file may have 256 of them.

/// Each codebook begins with these 24 bits, at any bit of the header. Then come 16 of dimensions and 24 of entries.
const SYNC: u64 = 0x56_4342;
/// The decoder refuses larger ones itself.
const MAX_DIMENSIONS: u64 = 32;
const MAX_ENTRIES: u64 = 1 << 17;
/// Encoders write about 4 KiB, which unpack to well under a million numbers.
const MAX_HEADER_BYTES: usize = 256 << 10;
const MAX_NUMBERS: u64 = 4 << 20;

/// It counts whatever looks like a codebook, which cannot miss one and spares it parsing them.
pub(super) fn are_modest(header: &[u8]) -> bool {
    let (mut window, mut numbers) = (0_u64, 0);
    for bit in header.iter().take(MAX_HEADER_BYTES).flat_map(|byte| (0..8).map(move |index| byte >> index & 1)) {
        window = window >> 1 | u64::from(bit) << 63;
        let (dimensions, entries) = (window >> 24 & 0xffff, window >> 40);
        if window & 0xff_ffff == SYNC && dimensions <= MAX_DIMENSIONS && entries <= MAX_ENTRIES {
            // Each entry has a code and a value besides.
            numbers += entries * (dimensions + 2);
        }
    }
    header.len() <= MAX_HEADER_BYTES && numbers <= MAX_NUMBERS
}

#[cfg(test)]
#[test]
fn large_codebooks_are_found_at_any_bit() {
    for shift in 0..8 {
        let book = |entries: u64| (u128::from(SYNC | 32 << 24 | entries << 40) << shift).to_le_bytes();
        assert!(are_modest(&book(1000).repeat(40)));
        assert!(!are_modest(&book(100_000).repeat(2)));
    }
}
