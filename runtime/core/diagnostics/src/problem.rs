use std::fmt;

use crate::printable;

/// A place in a text file, as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
}

impl Position {
    /// The place of `byte_offset` in `text`, or its end if that lies beyond. Scans the text up to there.
    pub fn of(text: &str, byte_offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(byte_offset)];
        // A line ends in LF, CRLF or a lone CR.
        let ends_line = |&(at, end): &(usize, &str)| end == "\n" || !text[at..].starts_with("\r\n");
        let ends = before.match_indices(['\n', '\r']).filter(ends_line);
        let (lines, line_start) = ends.fold((0, 0), |(lines, _), (at, _)| (lines + 1, at + 1));
        let from_one = |count: usize| u32::try_from(count + 1).unwrap_or(u32::MAX);
        Self { line: from_one(lines), column: from_one(before[line_start..].chars().count()) }
    }
}

/// Something wrong with a file that a person can put right.
///
/// Displays as `file:line:column: message`, which editors turn into a link, and is then [`printable`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, as the person would name it.
    pub file: String,
    /// The line, from 1.
    pub line: Option<u32>,
    /// The column, from 1, in characters.
    pub column: Option<u32>,
    /// The cause and, where there is one, the cure.
    pub message: String,
}

impl Problem {
    /// A problem with `file` as a whole.
    pub fn new(file: impl fmt::Display, message: impl Into<String>) -> Self {
        Self { file: file.to_string(), line: None, column: None, message: message.into() }
    }

    /// Places the problem at `byte_offset` in `text`, the file's decoded content.
    #[must_use]
    pub fn at(self, text: &str, byte_offset: usize) -> Self {
        self.at_position(Position::of(text, byte_offset))
    }

    /// Places the problem at a position that is already known.
    #[must_use]
    #[doc(hidden)]
    pub fn at_position(mut self, position: Position) -> Self {
        self.line = Some(position.line);
        self.column = Some(position.column);
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
            if let Some(column) = self.column {
                write!(f, ":{column}")?;
            }
        }
        write!(f, ": {}", printable(&self.message))
    }
}

impl std::error::Error for Problem {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_any_offset_is_safe() {
        let place = |offset| Problem::new("f", "m").at("a\r\néé=", offset).to_string();
        assert_eq!(place(0), "f:1:1: m");
        assert_eq!(place(3), "f:2:1: m");
        assert_eq!(place(4), "f:2:1: m");
        assert_eq!(place(7), "f:2:3: m");
        assert_eq!(place(usize::MAX), "f:2:4: m");
        assert_eq!(place(2), "f:1:3: m");
        assert_eq!(Position::of("a\r\rbc", 4), Position { line: 3, column: 2 });
    }

    #[test]
    fn display_is_printable() {
        assert_eq!(Problem::new("\x1bf", "\x07").to_string(), "\\u{1b}f: \\u{7}");
    }
}
