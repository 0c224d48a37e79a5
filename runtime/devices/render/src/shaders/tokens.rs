//! Splits WGSL finely enough to find its declarations before it is parsed.

/// A word, a run of digits and letters, or one other character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a> {
    /// In bytes.
    pub(super) offset: usize,
    pub(super) text: &'a str,
}

/// The tokens of any text, without its blanks and comments.
pub(super) fn split(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = after_blanks(rest);
        let first = rest.chars().next()?;
        let word = rest.find(|c: char| !(c.is_alphanumeric() || c == '_')).unwrap_or(rest.len());
        let (offset, text) = (source.len() - rest.len(), &rest[..word.max(first.len_utf8())]);
        rest = &rest[text.len()..];
        Some(Token { offset, text })
    })
}

fn after_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}'));
        if text.starts_with("//") {
            text = text.trim_start_matches(|c| !matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}'));
        } else if text.starts_with("/*") {
            text = after_block_comment(text);
        } else {
            return text;
        }
    }
}

/// They nest.
fn after_block_comment(text: &str) -> &str {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        (depth, at) = (depth + change, at + 1 + usize::from(change != 0));
        if depth == 0 {
            return &text[at..];
        }
    }
    ""
}
