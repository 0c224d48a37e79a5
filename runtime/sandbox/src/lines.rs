//! From a place in a module's code to the lines of its author's source.
//!
//! wasmtime can do this from DWARF, but it parses that anew for every frame of every trap, by recursion and out of the
//! watchdog's reach, so a hostile section could stall the engine or overflow its stack. The author's own build boils the
//! DWARF down to this flat table instead, in which a look-up is one binary search.

use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A larger table is ignored.
const MAX_TABLE_BYTES: usize = 16 << 20;

/// The content of a core module's custom section [`SECTION`](Self::SECTION), as JSON. Any index in it may be wrong.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LineTable {
    /// The names of functions and files.
    pub names: Vec<String>,
    /// Callers come before what is inlined in them.
    pub places: Vec<Place>,
    /// Rising offsets into the code section, each with the place of the code from there to the next.
    pub spans: Vec<(u32, Option<u32>)>,
}

/// A position in one of the author's functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    /// An index into the names.
    pub function: u32,
    /// An index into the names.
    pub file: u32,
    /// From 1, or 0 for code that the compiler has merged from several lines.
    pub line: u32,
    /// From 1, or 0 if it is not known.
    pub column: u32,
    /// The place at which this function is inlined.
    pub caller: Option<u32>,
}

impl LineTable {
    /// The name of the custom section.
    pub const SECTION: &str = "caffeine:lines@1";

    /// The innermost place at an offset into the code section, and then its callers.
    fn places_at(&self, offset: usize) -> impl Iterator<Item = &Place> {
        let passed = &self.spans[..self.spans.partition_point(|&(start, _)| start as usize <= offset)];
        let (mut next, mut earlier) = (passed.last().and_then(|&(_, place)| place), &self.places[..]);
        std::iter::from_fn(move || {
            let index = next? as usize;
            let place = earlier.get(index)?;
            (next, earlier) = (place.caller, &earlier[..index]);
            Some(place)
        })
    }
}

/// The tables of a component's modules, each with the range of its code section in the component's file.
#[derive(Default)]
pub(crate) struct Lines(Vec<(Range<usize>, LineTable)>);

/// A [`Place`] with its names looked up. They are the guest's text, of any length.
pub(crate) struct Line<'a> {
    pub(crate) function: &'a str,
    pub(crate) file: &'a str,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Lines {
    /// A table that is broken only costs its lines.
    pub(crate) fn read<'a>(sections: impl IntoIterator<Item = (Range<usize>, &'a [u8])>) -> Self {
        let mut room = MAX_TABLE_BYTES;
        let tables = sections.into_iter().filter_map(|(code, json)| {
            room = room.checked_sub(json.len())?;
            Some((code, serde_json::from_slice(json).ok()?))
        });
        Self(tables.collect())
    }

    /// The author's lines at an offset into the component's file, innermost first.
    pub(crate) fn at(&self, offset: usize) -> impl Iterator<Item = Line<'_>> {
        self.0.iter().filter(move |(code, _)| code.contains(&offset)).flat_map(move |(code, table)| {
            table.places_at(offset - code.start).map_while(|&Place { function, file, line, column, .. }| {
                let (function, file) = (table.names.get(function as usize)?, table.names.get(file as usize)?);
                Some(Line { function, file, line, column })
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(table: &LineTable) -> Lines {
        Lines::read([(100..200, &serde_json::to_vec(table).unwrap()[..])])
    }

    #[test]
    fn a_span_gives_its_place_and_then_the_callers() {
        let place = |function, line, caller| Place { function, file: 0, line, column: 1, caller };
        let lines = lines(&LineTable {
            names: ["a.rs", "outer", "inner"].map(String::from).into(),
            places: vec![place(1, 7, None), place(2, 20, Some(0))],
            spans: vec![(10, Some(0)), (20, Some(1)), (30, None)],
        });
        let at = |offset| lines.at(offset).map(|line| (line.function, line.line)).collect::<Vec<_>>();
        assert_eq!([at(110), at(119)], [[("outer", 7)]; 2]);
        assert_eq!(at(120), [("inner", 20), ("outer", 7)]);
        assert!([20, 109, 130, 200].into_iter().all(|offset| at(offset).is_empty()));
    }

    #[test]
    fn a_look_up_ends_whatever_the_table_holds() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut found = 0;
        for _ in 0..500 {
            let mut index = || if random.u8(..10) == 0 { u32::MAX } else { random.u32(..7) };
            let place = |_| Place { function: index(), file: index(), line: 1, column: 1, caller: Some(index()) };
            let places = (0..6).map(place).collect();
            let spans = (0..6).map(|_| (index(), Some(index()))).collect();
            let lines = lines(&LineTable { names: vec![String::new(); 6], places, spans });
            for offset in 99..108 {
                let count = lines.at(offset).take(7).count();
                assert!(count <= 6);
                found += count;
            }
        }
        assert!(found > 0);
    }
}
