//! The section of a component that is its standard input.
//!
//! An interpreter can carry its script there. It is then compiled once, for all scripts and all their versions.

use std::sync::Arc;
use wasmparser::BinaryReader;

/// The name of the custom section, which must be the component's last.
pub const INPUT_SECTION: &str = "caffeine:input@1";

/// The magic number and the version.
const HEADER_BYTES: usize = 8;

/// What an instance has yet to read. The limit on a component's file bounds it.
#[derive(Clone, Default)]
pub(crate) struct Input {
    bytes: Arc<[u8]>,
    position: usize,
}

impl Input {
    /// The component without the section, and the section's content.
    pub(crate) fn split(component: &[u8]) -> (&[u8], Self) {
        match find(component) {
            Some((start, bytes)) => (&component[..start], Self { bytes: bytes.into(), position: 0 }),
            None => (component, Self::default()),
        }
    }

    /// The next bytes, unless it is at its end.
    pub(crate) fn read(&mut self, most: usize) -> Option<&[u8]> {
        let rest = Some(&self.bytes[self.position..]).filter(|rest| !rest.is_empty())?;
        let taken = &rest[..most.min(rest.len())];
        self.position += taken.len();
        Some(taken)
    }
}

/// Where the section begins, and its content.
fn find(component: &[u8]) -> Option<(usize, &[u8])> {
    let mut sections = BinaryReader::new(component, 0);
    sections.read_bytes(HEADER_BYTES).ok()?;
    loop {
        let (start, id) = (sections.current_position(), sections.read_u8().ok()?);
        let mut section = sections.read_reader().ok()?;
        if sections.eof() {
            let is_input = id == 0 && section.read_string().ok()? == INPUT_SECTION;
            return is_input.then_some((start, section.read_bytes(section.bytes_remaining()).ok()?));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &[u8] = b"\0asm\x0d\0\x01\0";

    fn section(name: &str, content: &str) -> Vec<u8> {
        [&[0, (1 + name.len() + content.len()) as u8, name.len() as u8], name.as_bytes(), content.as_bytes()].concat()
    }

    #[test]
    fn the_last_section_is_split_off_and_read_once() {
        let code = [HEADER, &section("other", "x")].concat();
        let whole = [code.clone(), section(INPUT_SECTION, "hello")].concat();
        let (rest, mut input) = Input::split(&whole);
        assert_eq!(rest, code);
        let reads = [0, 3, 9, 9].map(|most| input.read(most).map(<[u8]>::to_vec));
        assert_eq!(reads, [Some(vec![]), Some(b"hel".into()), Some(b"lo".into()), None]);
    }

    #[test]
    fn one_that_is_cut_short_or_not_the_last_stays() {
        let whole = [HEADER, &section(INPUT_SECTION, "hello"), &section("other", "x")].concat();
        for end in (0..=whole.len()).filter(|&end| end != whole.len() - section("other", "x").len()) {
            let (rest, mut input) = Input::split(&whole[..end]);
            assert_eq!((rest, input.read(1)), (&whole[..end], None));
        }
    }
}
