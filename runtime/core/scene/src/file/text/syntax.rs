//! JSON with comments and trailing commas, parsed into a flat list that is used again for each entity. So reading a
//! file takes little more memory than its text.

use super::place::{Mistake, Place};
use caffeine_diagnostics::excerpt;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseStringErrorKind as BadText, Scanner, ScannerOptions};
use std::borrow::Cow;

const MAX_DEPTH: usize = 64;
/// Keys and values in one entity, or in all that is outside the entities.
const MAX_NODES: usize = 1 << 23;

const SYNTAX: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// An array is followed by its items, and an object by each key and its value.
pub(super) struct Node<'t> {
    pub(super) item: Item<'t>,
    /// Where it starts in the text, or its key if it has one.
    pub(super) offset: u32,
    /// How many nodes it has, with all that is inside it.
    pub(super) extent: u32,
}

pub(super) enum Item<'t> {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(Cow<'t, str>),
    Array(usize),
    Object,
}

/// The key of a list at the top, and who is shown its items.
type Visit<'v> = Option<(&'static str, &'v mut dyn FnMut(Place<'_>))>;

pub(in crate::file) struct Parser<'t> {
    text: &'t str,
    /// It reads the text from `start`.
    scanner: Scanner<'t>,
    start: usize,
    nodes: Vec<Node<'t>>,
}

impl<'t> Parser<'t> {
    pub(in crate::file) fn new(text: &'t str) -> Self {
        Self { text, scanner: Scanner::new(text, &SYNTAX), start: 0, nodes: Vec::new() }
    }

    /// The whole text, but for the items of its list of entities, which are only shown to `visit`.
    pub(super) fn document(
        &mut self,
        list: &'static str,
        visit: &mut dyn FnMut(Place<'_>),
    ) -> Result<Place<'_>, Mistake> {
        let first = self.scan()?.ok_or_else(|| Mistake::new(0, "the file is empty"))?;
        self.value(first, 0, &mut Some((list, visit)))?;
        match self.scan()? {
            Some(_) => Err(self.bad("there is more after the end")),
            None => Ok(Place(&self.nodes)),
        }
    }

    /// The value that starts at an offset.
    pub(in crate::file) fn value_at(&mut self, offset: u32) -> Result<Place<'_>, Mistake> {
        let first = self.restart(offset)?;
        self.value(first, 1, &mut None)?;
        Ok(Place(&self.nodes))
    }

    /// The value of the key that starts at an offset.
    pub(in crate::file) fn entry_at(&mut self, offset: u32) -> Result<Place<'_>, Mistake> {
        let key = self.restart(offset)?;
        self.entry(key, 1, &mut None)?;
        Ok(Place(&self.nodes[1..]))
    }

    fn restart(&mut self, offset: u32) -> Result<Token<'t>, Mistake> {
        self.start = offset as usize;
        self.scanner = Scanner::new(&self.text[self.start..], &SYNTAX);
        self.nodes.clear();
        self.next()
    }

    #[inline]
    fn scan(&mut self) -> Result<Option<Token<'t>>, Mistake> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return Err(self.explain(&error)),
            }
        }
    }

    #[cold]
    fn explain(&self, error: &ParseError) -> Mistake {
        let offset = self.start + error.range().start;
        let rest = self.text.get(offset..).unwrap_or_default();
        let word = rest.split(|letter: char| letter.is_whitespace() || ",:]}".contains(letter)).next().unwrap_or(rest);
        let cause = match error.kind() {
            _ if ["NaN", "Infinity", "-Infinity"].contains(&word) => {
                format!("`{word}` is no number; write \"nan\", \"inf\" or \"-inf\", in quotes")
            }
            ParseErrorKind::String(BadText::InvalidEscape | BadText::ExpectedFourHexDigits) => {
                "a backslash starts an escape; in a path write `/` or `\\\\`".into()
            }
            ParseErrorKind::UnexpectedToken => {
                format!("`{}` is no value or key; text goes in straight quotes", excerpt(word))
            }
            other => other.to_string(),
        };
        Mistake::new(offset as u32, format!("bad JSON: {cause}"))
    }

    #[inline]
    fn next(&mut self) -> Result<Token<'t>, Mistake> {
        self.scan()?.ok_or_else(|| self.bad("the file ends before its last bracket is closed"))
    }

    fn offset(&self) -> u32 {
        (self.start + self.scanner.token_start()) as u32
    }

    fn bad(&self, cause: &str) -> Mistake {
        Mistake::new(self.offset(), format!("bad JSON: {cause}"))
    }

    fn value(&mut self, first: Token<'t>, depth: usize, visit: &mut Visit<'_>) -> Result<(), Mistake> {
        let (at, offset) = (self.nodes.len(), self.offset());
        let item = match first {
            _ if at >= MAX_NODES => {
                return Err(self.bad(&format!("there are more than {MAX_NODES} values in one place")));
            }
            Token::OpenBrace | Token::OpenBracket if depth >= MAX_DEPTH => {
                return Err(self.bad(&format!("brackets nest at most {MAX_DEPTH} deep")));
            }
            Token::OpenBrace => Item::Object,
            Token::OpenBracket => Item::Array(0),
            Token::Null => Item::Null,
            Token::Boolean(flag) => Item::Bool(flag),
            Token::String(text) => Item::Text(text),
            Token::Number(digits) => {
                Item::Number(digits.parse().map_err(|_| Mistake::new(offset, "the number is out of range"))?)
            }
            Token::Word(word) => return Err(self.bad(&format!("`{}` is no value; text goes in quotes", excerpt(word)))),
            other => return Err(self.bad(&format!("expected a value, found `{}`", other.as_str()))),
        };
        self.nodes.push(Node { item, offset, extent: 1 });
        match self.nodes[at].item {
            Item::Object => self.object(at, depth, visit),
            Item::Array(_) => self.array(at, depth, visit),
            _ => Ok(()),
        }
    }

    fn array(&mut self, at: usize, depth: usize, visit: &mut Visit<'_>) -> Result<(), Mistake> {
        let (mut token, mut count) = (self.next()?, 0);
        while !matches!(token, Token::CloseBracket) {
            self.value(token, depth + 1, &mut None)?;
            if let Some((_, visit)) = visit.as_mut().filter(|_| depth == 1) {
                visit(Place(&self.nodes[at + 1..]));
                self.nodes.truncate(at + 1);
            }
            count += 1;
            token = self.after_item(']')?;
        }
        (self.nodes[at].item, self.nodes[at].extent) = (Item::Array(count), (self.nodes.len() - at) as u32);
        Ok(())
    }

    fn object(&mut self, at: usize, depth: usize, visit: &mut Visit<'_>) -> Result<(), Mistake> {
        let mut token = self.next()?;
        while !matches!(token, Token::CloseBrace) {
            let is_entities =
                depth == 0 && matches!((&token, &visit), (Token::String(key), Some((list, _))) if key == list);
            if is_entities { self.entry(token, depth + 1, visit) } else { self.entry(token, depth + 1, &mut None) }?;
            token = self.after_item('}')?;
        }
        self.nodes[at].extent = (self.nodes.len() - at) as u32;
        Place(&self.nodes[at..]).distinct_keys()
    }

    fn entry(&mut self, key: Token<'t>, depth: usize, visit: &mut Visit<'_>) -> Result<(), Mistake> {
        let Token::String(key) = key else {
            return Err(self.bad(&format!("expected a key in quotes, found `{}`", excerpt(key.as_str()))));
        };
        let (at, offset) = (self.nodes.len(), self.offset());
        self.nodes.push(Node { item: Item::Text(key), offset, extent: 1 });
        if !matches!(self.next()?, Token::Colon) {
            return Err(self.bad("expected a colon"));
        }
        let first = self.next()?;
        self.value(first, depth, visit)?;
        self.nodes[at + 1].offset = offset;
        Ok(())
    }

    /// The start of the next item, or the closing bracket.
    #[inline]
    fn after_item(&mut self, close: char) -> Result<Token<'t>, Mistake> {
        let end = (self.start + self.scanner.token_end()) as u32;
        match (self.next()?, close) {
            (Token::Comma, _) => self.next(),
            (token @ Token::CloseBracket, ']') | (token @ Token::CloseBrace, '}') => Ok(token),
            _ => Err(Mistake::new(end, format!("bad JSON: expected a comma or `{close}`"))),
        }
    }
}
