//! Telling what a JSON text is meant as, and reading it into a type.

use caffeine_diagnostics::Problem;
use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use serde::de::DeserializeOwned;

use super::parse::{SYNTAX, validate};

/// The keys past these tell nothing of a file's kind.
const MAX_KEYS: usize = 64;

/// The top of a JSON text. Of a broken one, what can be made out.
#[derive(Debug, Default)]
pub struct Outline {
    keys: Vec<String>,
    kind: Option<String>,
    is_broken: bool,
}

impl Outline {
    /// Scans the whole text.
    pub fn of(text: &str) -> Self {
        let (mut outline, mut scanner) = (Self::default(), Scanner::new(text, &SYNTAX));
        let (mut depth, mut last) = (0_usize, None);
        while let Ok(Some(token)) = scanner.scan() {
            match (&token, &last) {
                (Token::CommentLine(_) | Token::CommentBlock(_), _) => continue,
                (Token::OpenBracket, _) if depth == 0 => return outline,
                (Token::OpenBrace | Token::OpenBracket, _) => depth += 1,
                (Token::CloseBrace | Token::CloseBracket, _) => depth = depth.saturating_sub(1),
                (Token::Colon, Some(Token::String(_))) if depth == 1 && outline.keys.len() == MAX_KEYS => break,
                (Token::Colon, Some(Token::String(key))) if depth == 1 => outline.keys.push(key.to_string()),
                (Token::String(kind), Some(Token::Colon))
                    if depth == 1 && outline.keys.last().is_some_and(|key| key == "caffeine") =>
                {
                    outline.kind = Some(kind.to_string());
                }
                _ => {}
            }
            last = Some(token);
        }
        Self { is_broken: validate(text).is_err(), ..outline }
    }

    /// Whether it is an object with this key.
    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|found| found == key)
    }

    /// The text under the key `caffeine`, by which the engine's own formats name themselves.
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_deref()
    }

    /// Whether it is no valid JSON, so that keys may be missing.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }
}

/// Reads JSON that may have comments and trailing commas. A mistake is given with its line and column.
pub fn from_json<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    validate(text).map_err(|mistake| mistake.place(file, text))?;
    // Every byte keeps its offset, and the text becomes one line, so that serde's column is an offset too.
    let (mut plain, mut scanner, mut comma) = (vec![b' '; text.len()], Scanner::new(text, &SYNTAX), None);
    while let Ok(Some(token)) = scanner.scan() {
        let span = scanner.token_start()..scanner.token_end();
        match (&token, comma) {
            (Token::CommentLine(_) | Token::CommentBlock(_), _) => continue,
            (Token::CloseBrace | Token::CloseBracket, Some(trailing)) => plain[trailing] = b' ',
            _ => {}
        }
        comma = (token == Token::Comma).then_some(span.start);
        plain[span.clone()].copy_from_slice(&text.as_bytes()[span]);
    }
    serde_json::from_slice(&plain).map_err(|error| {
        let whole = error.to_string();
        let message = whole.rsplit_once(" at line ").map_or(&*whole, |(message, _)| message);
        Problem::new(file, &message[..message.floor_char_boundary(400)]).at(text, error.column().saturating_sub(1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outline_has_only_the_top() {
        let outline = Outline::of(r#"{ "a": { "caffeine": "no", "b": 1 }, "caffeine": /* c */ "sheet" }"#);
        assert_eq!((outline.kind(), outline.has("a"), outline.has("b")), (Some("sheet"), true, false));
        assert!(!outline.is_broken() && Outline::of(r#"{ "a": [1 "#).is_broken());
        assert_eq!(Outline::of(r#"[{ "caffeine": "sheet" }]"#).kind(), None);
    }

    #[test]
    fn comments_and_trailing_commas_keep_the_places_of_mistakes() {
        assert_eq!(from_json::<Vec<Vec<u8>>>("f", "[[1, 2, /* é */], // x\r\n [],]"), Ok(vec![vec![1, 2], vec![]]));
        let problem = from_json::<Vec<u8>>("f", "[ // é\n  1, /* é */ true]").unwrap_err();
        assert_eq!(problem.to_string(), "f:2:17: invalid type: boolean `true`, expected u8");
    }
}
