use std::borrow::Cow;

/// `text` with everything that a terminal would obey written out as an escape such as `\u{1b}`.
///
/// Newlines and tabs stay, and CRLF becomes a newline. Clean text is not copied.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_obeyed) {
        return Cow::Borrowed(text);
    }
    let mut clean = String::with_capacity(text.len() + 8);
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' if chars.peek() == Some(&'\n') => {}
            c if is_obeyed(c) => clean.extend(c.escape_unicode()),
            c => clean.push(c),
        }
    }
    Cow::Owned(clean)
}

/// The start of `text`, [`printable`] and on one line, for quoting input of any length in a message.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    let end = text.char_indices().nth(MAX_CHARS).map(|(end, _)| end);
    let start = printable(&text[..end.unwrap_or(text.len())]).replace('\n', "\\n");
    if end.is_some() { start + "..." } else { start }
}

/// Control characters, and those that break a line or reorder the text after them.
fn is_obeyed(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clean_text_is_borrowed() {
        assert!(matches!(printable("café\t日本\n☕"), Cow::Borrowed(_)));
    }

    #[test]
    fn controls_are_written_out() {
        assert_eq!(printable("a\r\nb\rc\u{9b}\u{7f}\u{202e}"), "a\nb\\u{d}c\\u{9b}\\u{7f}\\u{202e}");
    }

    #[test]
    fn an_excerpt_is_short_and_on_one_line() {
        assert_eq!(excerpt("a\nb"), "a\\nb");
        assert_eq!(excerpt(&"é".repeat(500)), "é".repeat(120) + "...");
    }

    #[test]
    fn no_control_survives_and_a_second_pass_changes_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..rng.usize(..12)).map(|_| rng.char(..='\u{a0}')).collect();
            let clean = printable(&text);
            assert!(clean.chars().all(|c| !c.is_control() || "\n\t".contains(c)));
            assert_eq!(printable(&clean), clean);
        }
    }
}
