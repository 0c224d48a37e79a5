//! JSON as people write it, and the way back from a value to its line.

use caffeine_diagnostics::{Problem, decode_text, excerpt, suggest};
use caffeine_ecs::Step;
use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde_json::{Map, Value};

const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) struct Document {
    file: String,
    text: String,
    root: Value,
}

impl Document {
    pub(super) fn parse(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let text = decode_text(file, bytes)?;
        let root = syntax_tree(&text)
            .and_then(|tree| value(&tree))
            .map_err(|(offset, cause)| Problem::new(file, cause).at(&text, offset))?;
        Ok(Self { file: file.into(), text, root })
    }

    pub(super) fn root(&self) -> Place<'_> {
        Place { document: self, parent: None, value: &self.root }
    }

    /// Values keep no positions, so finding one parses the text again.
    fn problem(&self, path: &[Step], message: String) -> Problem {
        let problem = Problem::new(&self.file, message);
        let Ok(tree) = syntax_tree(&self.text) else { return problem };
        let (mut node, mut offset) = (&tree, tree.start());
        for step in path {
            let child = match (step, node) {
                (Step::Key(key), Node::Object(object)) => object.get(key).map(|entry| (&entry.value, entry.start())),
                (Step::Index(index), Node::Array(array)) => array.elements.get(*index).map(|item| (item, item.start())),
                _ => None,
            };
            let Some(child) = child else { break };
            (node, offset) = child;
        }
        problem.at(&self.text, offset)
    }
}

fn syntax_tree(text: &str) -> Result<Node<'_>, (usize, String)> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &SYNTAX);
    let parsed = parsed.map_err(|error| (error.range().start, format!("bad JSON: {}", error.kind())))?;
    parsed.value.ok_or((0, "the file is empty".into()))
}

fn value(node: &Node<'_>) -> Result<Value, (usize, String)> {
    Ok(match node {
        Node::NullKeyword(_) => Value::Null,
        Node::BooleanLit(flag) => flag.value.into(),
        Node::StringLit(text) => text.value.as_ref().into(),
        Node::NumberLit(number) => {
            Value::Number(number.value.parse().map_err(|_| (node.start(), "the number is out of range".to_owned()))?)
        }
        Node::Array(array) => array.elements.iter().map(value).collect::<Result<_, _>>()?,
        Node::Object(object) => {
            let mut map = Map::with_capacity(object.properties.len());
            for entry in &object.properties {
                if map.insert(entry.name.as_str().into(), value(&entry.value)?).is_some() {
                    return Err((entry.start(), format!("the key `{}` is given twice", excerpt(entry.name.as_str()))));
                }
            }
            Value::Object(map)
        }
    })
}

/// A value that knows where in its document it is.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    document: &'a Document,
    parent: Option<(&'a Place<'a>, Result<&'a str, usize>)>,
    pub(super) value: &'a Value,
}

impl<'a> Place<'a> {
    pub(super) fn problem(&self, message: impl Into<String>) -> Problem {
        self.problem_below(&[], message)
    }

    pub(super) fn problem_below(&self, below: &[Step], message: impl Into<String>) -> Problem {
        let steps = std::iter::successors(self.parent, |(parent, _)| parent.parent);
        let mut path: Vec<_> =
            steps.map(|(_, step)| step.map_or_else(Step::Index, |key| Step::Key(key.into()))).collect();
        path.reverse();
        path.extend_from_slice(below);
        self.document.problem(&path, message.into())
    }

    pub(super) fn get(&'a self, key: &'a str) -> Option<Self> {
        Some(Self { document: self.document, parent: Some((self, Ok(key))), value: self.value.get(key)? })
    }

    pub(super) fn entries(&'a self) -> Result<impl Iterator<Item = (&'a str, Self)>, Problem> {
        let object = self.value.as_object().ok_or_else(|| self.problem("expected an object: { … }"))?;
        let entry =
            |(key, value): (&'a String, _)| (key.as_str(), Self { parent: Some((self, Ok(key))), value, ..*self });
        Ok(object.iter().map(entry))
    }

    pub(super) fn items(&'a self) -> Result<impl ExactSizeIterator<Item = Self>, Problem> {
        let array = self.value.as_array().ok_or_else(|| self.problem("expected an array: [ … ]"))?;
        Ok(array.iter().enumerate().map(|(index, value)| Self { parent: Some((self, Err(index))), value, ..*self }))
    }

    pub(super) fn text(&self) -> Result<&'a str, Problem> {
        self.value.as_str().ok_or_else(|| self.problem("expected text in quotes"))
    }

    /// Checks that this is an object with no other keys.
    pub(super) fn only_keys(&'a self, keys: &[&str]) -> Result<(), Problem> {
        match self.entries()?.find(|(key, _)| !keys.contains(key)) {
            Some((key, place)) => Err(place.problem(format!("unknown key `{}`{}", excerpt(key), suggest(key, keys)))),
            None => Ok(()),
        }
    }
}
