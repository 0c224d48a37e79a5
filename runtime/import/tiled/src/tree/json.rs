//! JSON with comments and trailing commas, reshaped into what Tiled would have written as XML.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Element, Items, Mistake, Read};

const SYNTAX: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) fn parse(text: &str, expected: &str) -> Read<Element> {
    let mut parser = Parser { scanner: Scanner::new(text, &SYNTAX), items: Items::default() };
    if parser.scan()? != Some(Token::OpenBrace) {
        return Err(parser.bad("it is neither XML nor a JSON object"));
    }
    let mut root = parser.object(expected, 0, false)?;
    root.tag = take(&mut root, "type").unwrap_or_else(|| expected.into());
    parser.scan()?.map_or(Ok(root), |_| Err(parser.bad("there is more after the end")))
}

struct Parser<'t> {
    scanner: Scanner<'t>,
    items: Items,
}

impl<'t> Parser<'t> {
    fn bad(&self, cause: &str) -> Mistake {
        Mistake::Here(self.scanner.token_start(), cause.into())
    }

    fn scan(&mut self) -> Read<Option<Token<'t>>> {
        loop {
            match self.scanner.scan().map_err(|error| Mistake::Here(error.range().start, error.kind().to_string()))? {
                Some(Token::CommentLine(_) | Token::CommentBlock(_)) => {}
                token => return Ok(token),
            }
        }
    }

    fn next(&mut self) -> Read<Token<'t>> {
        self.scan()?.ok_or_else(|| self.bad("the file ends too early"))
    }

    /// Calls `item` with the first token of each item up to `end`.
    fn several(&mut self, end: &Token<'_>, mut item: impl FnMut(&mut Self, Token<'t>) -> Read<()>) -> Read<()> {
        loop {
            match self.next()? {
                token if token == *end => return Ok(()),
                token => item(self, token)?,
            }
            match self.next()? {
                Token::Comma => {}
                token if token == *end => return Ok(()),
                _ => return Err(self.bad("expected a comma or a closing bracket")),
            }
        }
    }

    /// With `are_members`, the keys are those of a property's class, and each becomes a property.
    fn object(&mut self, tag: &str, depth: usize, are_members: bool) -> Read<Element> {
        let mut element = self.items.open(tag, self.scanner.token_start(), depth)?;
        self.several(&Token::CloseBrace, |parser, key| {
            let (Token::String(key), Token::Colon) = (key, parser.next()?) else {
                return Err(parser.bad("expected a key in quotes, and a colon"));
            };
            let value = parser.next()?;
            if !are_members {
                return parser.field(&mut element, &key, value, depth);
            }
            let mut member = parser.items.open("property", parser.scanner.token_start(), depth)?;
            let kind = match value {
                Token::Boolean(_) => "bool",
                Token::Number(_) => "float",
                Token::OpenBrace => "class",
                _ => "member",
            };
            parser.items.set(&mut member, "name", key.into())?;
            parser.items.set(&mut member, "type", kind.into())?;
            parser.field(&mut member, "value", value, depth)?;
            element.children.push(member);
            Ok(())
        })?;
        Ok(reshape(element))
    }

    fn field(&mut self, element: &mut Element, key: &str, value: Token<'t>, depth: usize) -> Read<()> {
        match value {
            Token::String(text) => self.items.set(element, key, text.into())?,
            Token::Number(_) | Token::Boolean(_) => self.items.set(element, key, value.as_str().into())?,
            Token::Null => {}
            Token::OpenBrace if key == "value" => element.children.push(self.object("properties", depth + 1, true)?),
            Token::OpenBrace => element.children.push(self.object(key, depth + 1, false)?),
            Token::OpenBracket => {
                let list = self.list(key, depth + 1)?;
                match key {
                    "layers" | "tilesets" | "tiles" | "objects" | "chunks" => element.children.extend(list.children),
                    _ => element.children.push(list),
                }
            }
            _ => return Err(self.bad("expected a value")),
        }
        Ok(())
    }

    fn list(&mut self, key: &str, depth: usize) -> Read<Element> {
        let mut list = self.items.open(key, self.scanner.token_start(), depth)?;
        let tag = match key {
            "properties" => "property",
            "animation" => "frame",
            "layers" | "tilesets" | "tiles" | "objects" | "chunks" => &key[..key.len() - 1],
            _ => "item",
        };
        self.several(&Token::CloseBracket, |parser, item| {
            match item {
                Token::Number(digits) => list.text.extend([digits, ","]),
                Token::OpenBrace => list.children.push(parser.object(tag, depth + 1, false)?),
                Token::OpenBracket => drop(parser.list("", depth + 1)?),
                Token::String(_) | Token::Boolean(_) | Token::Null => {}
                _ => return Err(parser.bad("expected a value")),
            }
            Ok(())
        })?;
        Ok(list)
    }
}

fn take(element: &mut Element, key: &str) -> Option<String> {
    let index = element.attributes.iter().position(|(own, _)| own == key)?;
    Some(element.attributes.remove(index).1)
}

/// Moves attributes, each with its new name, into a new element.
fn split(element: &mut Element, tag: &str, keys: &[(&str, &str)]) -> Element {
    let attributes = keys.iter().filter_map(|&(old, new)| Some((new.into(), take(element, old)?))).collect();
    Element { tag: tag.into(), offset: element.offset, attributes, ..Element::default() }
}

fn reshape(mut element: Element) -> Element {
    if element.get("image").is_some() {
        let keys =
            [("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
        let image = split(&mut element, "image", &keys);
        element.children.push(image);
    }
    let cells = |element: &mut Element| {
        let listed = element.children.extract_if(.., |child| child.tag == "data").last();
        take(element, "data").or(listed.map(|list| list.text)).unwrap_or_default()
    };
    match &*element.tag {
        "layer" => match take(&mut element, "type").filter(|kind| kind != "tilelayer") {
            Some(kind) => element.tag = kind,
            None => {
                let mut data = split(&mut element, "data", &[("encoding", "encoding"), ("compression", "compression")]);
                data.text = cells(&mut element);
                data.children.extend(element.children.extract_if(.., |child| child.tag == "chunk"));
                element.children.push(data);
            }
        },
        "chunk" => element.text = cells(&mut element),
        "object" => {
            for shape in ["ellipse", "point"] {
                if take(&mut element, shape).is_some_and(|flag| flag == "true") {
                    let shape = split(&mut element, shape, &[]);
                    element.children.push(shape);
                }
            }
        }
        _ => {}
    }
    element
}
