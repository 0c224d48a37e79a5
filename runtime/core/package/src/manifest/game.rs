use caffeine_diagnostics::{Problem, excerpt, suggest};

use super::reader::{Table, Value};
use super::{Located, keys};
use crate::{PackagePath, Right, Subsystem, matches_pattern};

const MAX_TITLE_CHARS: usize = 200;
/// In a list of patterns or dependencies, each of which is tried against many names.
pub(super) const MAX_ITEMS: usize = 256;
const MAX_PATTERN_BYTES: usize = 256;

/// What makes a package a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// For the window: one line without control characters. By default the package's name.
    pub title: String,
    /// The first scene's file.
    pub start: Option<PackagePath>,
    /// A scene file that every scene begins with, for its `UITheme`.
    pub theme: Option<PackagePath>,
    /// Whether F3 opens the overlay outside `dev`.
    pub overlay: bool,
    /// The bounds on what mods may request.
    pub mods: ModPolicy,
}

/// Which permissions a game grants to its mods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModPolicy {
    /// What is granted on request. By default `*`, everything.
    pub allow: Vec<Located<String>>,
    /// Exceptions to `allow`.
    pub deny: Vec<Located<String>>,
    /// The mods that are off until the player turns them on.
    pub off: Vec<Located<String>>,
}

/// What a mod asks to do beyond its own types and entities.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Permissions {
    /// For each [`Right`].
    requests: [Vec<Located<String>>; Right::ALL.len()],
}

impl Game {
    pub(super) fn read(value: &Value<'_>, package: &str) -> Result<Self, Problem> {
        let game = value.table(&keys::GAME)?;
        let mods = game.table(&keys::MODS)?;
        Ok(Self {
            title: game.or("title", package.to_owned(), |value| line(value, MAX_TITLE_CHARS))?,
            start: game.optional("start", Value::path)?,
            theme: game.optional("theme", Value::path)?,
            overlay: game.or("overlay", true, Value::boolean)?,
            mods: ModPolicy {
                allow: mods.or("allow", vec![value.locate("*".to_owned())], rules)?,
                deny: mods.or("deny", Vec::new(), rules)?,
                off: mods.or("off", Vec::new(), patterns)?,
            },
        })
    }
}

impl Permissions {
    /// The names that it asks for under one key. They may have a `*`.
    pub fn of(&self, right: Right) -> &[Located<String>] {
        &self.requests[right as usize]
    }

    pub(super) fn read(table: &Table<'_>) -> Result<Self, Problem> {
        let mut all = Self::default();
        for right in Right::ALL.into_iter().filter(|&right| right != Right::File) {
            all.requests[right as usize] = table.or(right.word(), Vec::new(), patterns)?;
        }
        Ok(all)
    }
}

pub(super) fn line(value: &Value<'_>, most: usize) -> Result<String, Problem> {
    let line = value.string()?;
    if line.contains(char::is_control) || line.chars().count() > most {
        return Err(value.expected(format!("one line of at most {most} characters")));
    }
    Ok(line.to_owned())
}

pub(super) fn patterns(value: &Value<'_>) -> Result<Vec<Located<String>>, Problem> {
    let patterns = value.strings()?;
    let is_bad = |pattern: &str| pattern.len() > MAX_PATTERN_BYTES || pattern.contains(char::is_control);
    if patterns.len() > MAX_ITEMS || patterns.iter().any(|pattern| is_bad(&pattern.value)) {
        return Err(
            value.expected(format!("at most {MAX_ITEMS} names, each one line of at most {MAX_PATTERN_BYTES} bytes"))
        );
    }
    Ok(patterns)
}

/// A slip in a policy would deny nothing, and nobody would notice.
fn rules(value: &Value<'_>) -> Result<Vec<Located<String>>, Problem> {
    let (mut rules, words) = (patterns(value)?, Right::ALL.map(Right::word));
    let subsystems = || Subsystem::ALL.iter().map(|subsystem| subsystem.name());
    for (rule, item) in rules.iter_mut().zip(value.items().unwrap_or_else(|| vec![*value])) {
        let (word, name) =
            rule.value.split_once(':').map_or((&*rule.value, ""), |(word, name)| (word.trim(), name.trim()));
        let hint = match word {
            "*" if name.is_empty() => continue,
            "use" if !subsystems().any(|known| matches_pattern(name, known)) => suggest(name, subsystems()),
            _ if name.is_empty() || !words.contains(&word) => suggest(word, words),
            _ => {
                rule.value = format!("{word}:{}", name.replace('\\', "/"));
                continue;
            }
        };
        let forms = "`*`, `use:` and a subsystem, or `read:`, `write:`, `edit:`, `replace:` or `file:` and a name";
        return Err(item.problem(format!("`{}` is no permission: write {forms}{hint}", excerpt(&rule.value))));
    }
    Ok(rules)
}
