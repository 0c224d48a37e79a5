//! JSON with comments and trailing commas.

use caffeine_diagnostics::excerpt;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Kind, Mistake, Node};

const MAX_DEPTH: usize = 64;
/// In a file and all its patches.
pub(crate) const MAX_VALUES: usize = 1 << 20;

pub(super) const SYNTAX: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The tree of a text, whose values are taken off `room`.
pub(crate) fn parse<'t>(text: &'t str, room: &mut usize) -> Result<Node<'t>, Mistake> {
    Parser::new(text, Some(room)).document()
}

/// Checks a text of any size, and takes no memory for it.
pub(crate) fn validate(text: &str) -> Result<(), Mistake> {
    Parser::new(text, None).document().map(drop)
}

/// Whether a JSON text is meant as a scene or a prefab: an object with a `version`, and no key that a scene lacks.
/// Of a broken text, what comes before the mistake decides.
pub fn is_scene(text: &str) -> bool {
    let (mut parser, mut depth, mut last, mut has_version) = (Parser::new(text, None), 0_usize, None, false);
    while let Ok(Some(token)) = parser.scan() {
        match (&token, last.take()) {
            (Token::OpenBracket, _) if depth == 0 => return false,
            (Token::OpenBrace | Token::OpenBracket, _) => depth += 1,
            (Token::CloseBrace | Token::CloseBracket, _) => depth = depth.saturating_sub(1),
            (Token::Colon, Some(Token::String(key))) if depth == 1 => match &*key {
                "version" => has_version = true,
                "guests" | "resources" | "entities" => {}
                _ => return false,
            },
            _ => last = Some(token),
        }
    }
    has_version
}

struct Parser<'t, 'r> {
    text: &'t str,
    scanner: Scanner<'t>,
    /// Without it, containers come out empty.
    room: Option<&'r mut usize>,
}

impl<'t, 'r> Parser<'t, 'r> {
    fn new(text: &'t str, room: Option<&'r mut usize>) -> Self {
        Self { text, scanner: Scanner::new(text, &SYNTAX), room }
    }

    fn document(&mut self) -> Result<Node<'t>, Mistake> {
        let first = self.scan()?.ok_or_else(|| self.bad("the file is empty"))?;
        let root = self.value(first, 0)?;
        self.scan()?.map_or(Ok(root), |_| Err(self.bad("there is more after the end")))
    }

    fn value(&mut self, first: Token<'t>, depth: usize) -> Result<Node<'t>, Mistake> {
        let offset = self.scanner.token_start();
        match &mut self.room {
            Some(0) => {
                let message = format!("a patched file and its patches hold at most {MAX_VALUES} values");
                return Err(Mistake { offset, message });
            }
            Some(room) => **room -= 1,
            None => {}
        }
        let kind = match first {
            Token::OpenBrace | Token::OpenBracket if depth == MAX_DEPTH => {
                return Err(self.bad(&format!("brackets nest at most {MAX_DEPTH} deep")));
            }
            Token::OpenBracket => Kind::List(self.several(']', |parser, first| parser.value(first, depth + 1))?.into()),
            Token::OpenBrace => Kind::Object(self.several('}', |parser, key| parser.field(key, depth + 1))?.into()),
            Token::Null => Kind::Null,
            Token::Number(digits) if !digits.parse().is_ok_and(f64::is_finite) => {
                return Err(self.bad("the number is out of range"));
            }
            Token::Number(_) | Token::Boolean(_) => Kind::Word(self.written()),
            Token::String(text) => Kind::Text(text),
            _ => return Err(self.bad(&format!("expected a value, found `{}`", excerpt(self.written())))),
        };
        Ok(Node { offset, kind })
    }

    fn field(&mut self, key: Token<'t>, depth: usize) -> Result<super::Field<'t>, Mistake> {
        let offset = self.scanner.token_start();
        let Token::String(key) = key else {
            return Err(self.bad(&format!("expected a key in quotes, found `{}`", excerpt(self.written()))));
        };
        if self.next()? != Token::Colon {
            return Err(self.bad("expected a colon"));
        }
        let first = self.next()?;
        Ok((key, Node { offset, ..self.value(first, depth)? }))
    }

    fn several<T>(
        &mut self,
        close: char,
        one: impl Fn(&mut Self, Token<'t>) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        let is_end =
            |token: &Token<'_>| matches!((token, close), (Token::CloseBracket, ']') | (Token::CloseBrace, '}'));
        let (mut all, mut token) = (Vec::new(), self.next()?);
        while !is_end(&token) {
            let item = one(self, token)?;
            all.extend(self.room.is_some().then_some(item));
            let offset = self.scanner.token_end();
            token = match self.next()? {
                Token::Comma => self.next()?,
                token if is_end(&token) => token,
                _ => return Err(Mistake { offset, message: format!("bad JSON: expected a comma or `{close}`") }),
            };
        }
        Ok(all)
    }

    fn scan(&mut self) -> Result<Option<Token<'t>>, Mistake> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                // The scanner lets these pass, and the readers in guests do not.
                Ok(Some(Token::String(_))) if self.written().bytes().any(|byte| byte < b' ') => {
                    return Err(self.bad("this text has a line break or a tab; write `\\n` or `\\t`"));
                }
                Ok(token) => return Ok(token),
                Err(error) => {
                    let offset = error.range().start;
                    let word = self.text.get(offset..).and_then(|rest| rest.split([',', ':', '}', ']', '\n']).next());
                    let cause = match (error.kind(), word) {
                        (ParseErrorKind::UnexpectedToken, Some(word)) => {
                            format!("`{}` is no value or key; text goes in straight quotes", excerpt(word))
                        }
                        (other, _) => other.to_string(),
                    };
                    return Err(Mistake { offset, message: format!("bad JSON: {cause}") });
                }
            }
        }
    }

    fn next(&mut self) -> Result<Token<'t>, Mistake> {
        self.scan()?.ok_or_else(|| self.bad("the file ends before its last bracket is closed"))
    }

    fn written(&self) -> &'t str {
        self.text.get(self.scanner.token_start()..self.scanner.token_end()).unwrap_or_default()
    }

    fn bad(&self, cause: &str) -> Mistake {
        Mistake { offset: self.scanner.token_start(), message: format!("bad JSON: {cause}") }
    }
}
