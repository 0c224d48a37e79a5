use caffeine_diagnostics::Problem;

use super::reader::{Table, Value};
use super::{Located, keys};
use crate::PackagePath;

const MAX_TITLE_CHARS: usize = 200;

/// What makes a package a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// For the window: one line without control characters. By default the package's name.
    pub title: String,
    /// The first scene's file.
    pub start: Option<PackagePath>,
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
}

/// What a mod asks to do beyond its own types and entities.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Permissions {
    /// Types that it reads.
    pub read: Vec<Located<String>>,
    /// Types that it writes.
    pub write: Vec<Located<String>>,
    /// Subsystems that it uses: the key `use`.
    pub uses: Vec<Located<String>>,
}

impl Game {
    pub(super) fn read(value: &Value<'_>, package: &str) -> Result<Self, Problem> {
        let game = value.table(&keys::GAME)?;
        let mods = game.table(&keys::MODS)?;
        Ok(Self {
            title: game.or("title", package.to_owned(), title)?,
            start: game.optional("start", Value::path)?,
            mods: ModPolicy {
                allow: mods.or("allow", vec![value.locate("*".to_owned())], Value::strings)?,
                deny: mods.or("deny", Vec::new(), Value::strings)?,
            },
        })
    }
}

impl Permissions {
    pub(super) fn read(table: &Table<'_>) -> Result<Self, Problem> {
        Ok(Self {
            read: table.or("read", Vec::new(), Value::strings)?,
            write: table.or("write", Vec::new(), Value::strings)?,
            uses: table.or("use", Vec::new(), Value::strings)?,
        })
    }
}

fn title(value: &Value<'_>) -> Result<String, Problem> {
    let title = value.string()?;
    if title.contains(char::is_control) || title.chars().count() > MAX_TITLE_CHARS {
        return Err(value.expected(format!("one line of at most {MAX_TITLE_CHARS} characters")));
    }
    Ok(title.to_owned())
}
