//! What a game's shader must and may declare, checked in its own terms: the compiler would speak of the prelude.

use caffeine_graphics::ShaderKind;
use naga::{Block, Module, Statement};

use super::prelude;
use super::tokens::{Token, split};
use crate::rhi::wgsl::Mistake;

/// What the prelude's private names begin with.
pub(super) const RESERVED: &str = "caffeine_";

/// It bounds the depth of an expression.
const MAX_STATEMENT_TOKENS: usize = 4096;
/// Each pixel has its own copy of a variable, and drivers hang or crash on huge ones.
const MAX_TYPE_BYTES: u32 = 16 << 10;
/// WGSL's own limit, which naga does not apply to `else if`.
const MAX_NESTING: usize = 127;

/// Tells which kind of shader the text is.
pub(super) fn check(text: &str) -> Result<ShaderKind, Mistake> {
    let tokens = Vec::from_iter(split(text));
    for (index, token) in tokens.iter().enumerate() {
        if let Some(message) = objection(token.text, |ahead| tokens.get(index + ahead).map_or("", |token| token.text)) {
            return Err(Mistake::at(token.offset, message));
        }
    }
    let mut statements = tokens.split(|token| matches!(token.text, ";" | "{" | "}"));
    if let Some(long) = statements.find(|statement| statement.len() > MAX_STATEMENT_TOKENS) {
        let message = format!("a statement may have at most {MAX_STATEMENT_TOKENS} words and signs; split this one");
        return Err(Mistake::at(long[0].offset, message));
    }
    let kind = kind(&tokens)?;
    check_names(&tokens, kind)?;
    Ok(kind)
}

pub(super) fn check_limits(module: &Module) -> Result<(), Mistake> {
    module.functions.iter().try_for_each(|(_, function)| check_nesting(&function.body, 1))?;
    let size = |inner: &naga::TypeInner| inner.try_size(module.to_ctx()).unwrap_or(u32::MAX);
    match module.types.iter().find(|(_, found)| size(&found.inner) > MAX_TYPE_BYTES) {
        Some((handle, _)) => {
            let message = format!("an array or struct may take at most {} KiB", MAX_TYPE_BYTES >> 10);
            Err(Mistake::new(message, [module.types.get_span(handle)]))
        }
        None => Ok(()),
    }
}

fn check_nesting(block: &Block, depth: usize) -> Result<(), Mistake> {
    block.span_iter().try_for_each(|(statement, &span)| {
        if depth > MAX_NESTING {
            let message = format!("blocks may nest at most {MAX_NESTING} deep, and each `else if` is a level");
            return Err(Mistake::new(message, [span]));
        }
        let check = |inner: &Block| check_nesting(inner, depth + 1);
        match statement {
            Statement::Block(inner) => check(inner),
            Statement::If { accept, reject, .. } => check(accept).and_then(|()| check(reject)),
            Statement::Loop { body, continuing, .. } => check(body).and_then(|()| check(continuing)),
            Statement::Switch { cases, .. } => cases.iter().try_for_each(|case| check(&case.body)),
            _ => Ok(()),
        }
    })
}

fn objection<'a>(token: &str, ahead: impl Fn(usize) -> &'a str) -> Option<String> {
    Some(match (token, ahead(1), ahead(2)) {
        ("@", "group" | "binding", _) | ("var", "<", "uniform" | "storage") | ("override", ..) => {
            "a shader declares no bindings or overrides: read the picture with `sample(uv)`, and pass numbers in `params`"
                .to_owned()
        }
        ("@", "vertex" | "fragment" | "compute", _) => {
            format!("a shader has no entry point of its own: define {}", either_signature())
        }
        _ if token.starts_with(RESERVED) => format!("names that begin with `{RESERVED}` belong to the engine"),
        _ => return None,
    })
}

fn kind(tokens: &[Token<'_>]) -> Result<ShaderKind, Mistake> {
    let mut found = tokens.windows(2).enumerate().filter_map(|(index, pair)| match (pair[0].text, pair[1].text) {
        ("fn", "sprite") => Some((index + 1, ShaderKind::Sprite)),
        ("fn", "screen") => Some((index + 1, ShaderKind::Screen)),
        _ => None,
    });
    let Some((name, kind)) = found.next() else {
        return Err(Mistake::new(format!("a shader must define {}", either_signature()), []));
    };
    if let Some((second, _)) = found.next() {
        return Err(Mistake::at(
            tokens[second].offset,
            "a file defines one `sprite` or one `screen`, and this is a second",
        ));
    }
    let rest = Vec::from_iter(tokens[name + 1..].iter().map(|token| token.text).take_while(|&text| text != "{"));
    match rest[..] {
        ["(", _, ":", "Pixel", ref rest @ ..]
            if matches!(
                rest.strip_prefix(&[","]).unwrap_or(rest),
                [")", "-", ">", "vec4f", ..] | [")", "-", ">", "vec4", "<", "f32", ">", ..]
            ) =>
        {
            Ok(kind)
        }
        _ => Err(Mistake::at(tokens[name].offset, format!("this must be {}", signature(tokens[name].text)))),
    }
}

/// WGSL lets a declaration hide a built-in function, which would change the prelude under it.
fn check_names(tokens: &[Token<'_>], kind: ShaderKind) -> Result<(), Mistake> {
    let engine = Vec::from_iter(split(prelude(kind)).map(|token| token.text));
    let is_called = |name: &str| engine.windows(3).any(|call| call[0] != "@" && call[1] == name && call[2] == "(");
    let mut depth = 0;
    for (index, pair) in tokens.windows(2).enumerate() {
        depth += i32::from(pair[0].text == "{") - i32::from(pair[0].text == "}");
        let name = match (depth, pair[0].text, pair[1].text) {
            (0, "fn", "sprite" | "screen") => continue,
            (0, "var", "<") => tokens.get(index + 4),
            (0, "fn" | "const" | "var" | "struct" | "alias", _) => Some(&pair[1]),
            _ => continue,
        };
        if let Some(name) = name.filter(|name| is_called(name.text)) {
            return Err(Mistake::at(name.offset, format!("`{}` is already defined; choose another name", name.text)));
        }
    }
    Ok(())
}

fn signature(name: &str) -> String {
    format!("`fn {name}(in: Pixel) -> vec4f`")
}

fn either_signature() -> String {
    format!("{} or {}", signature("sprite"), signature("screen"))
}
