mod game;
mod guest;
mod input;
mod keys;
mod mod_limits;
mod reader;
mod settings;
#[cfg(test)]
mod tests;
mod window;

use std::fmt::Display;

use caffeine_diagnostics::{Problem, decode_text, excerpt};
use semver::{Version, VersionReq};

pub use self::game::{Game, ModPolicy, Permissions};
pub use self::guest::{Guest, GuestSource, Language};
pub use self::input::{InputSettings, NamedBindings};
pub use self::mod_limits::ModLimits;
use self::reader::{Source, Table, Value};
pub use self::settings::{Limits, LoopSettings};
pub use self::window::{Filter, WindowSettings};
use crate::{ReadErrorKind, check_name};

/// The content of `caffeine.toml`, with defaults filled in and every number within its range.
#[derive(Clone, Debug)]
pub struct Manifest {
    /// `[package] name`, which passes [`check_name`].
    pub name: String,
    /// `[package] version`.
    pub version: Version,
    /// `[package] description`: one line without control characters.
    pub description: String,
    /// `[package] depends`, in the file's order.
    pub depends: Vec<Dependency>,
    /// `[game]`, which a mod lacks.
    pub game: Option<Game>,
    /// Each `[[guest]]`, in the file's order.
    pub guests: Vec<Guest>,
    /// `[permissions]`.
    pub permissions: Permissions,
    /// `[window]`.
    pub window: WindowSettings,
    /// `[loop]`.
    pub game_loop: LoopSettings,
    /// `[limits]`.
    pub limits: Limits,
    /// `[input]`.
    pub input: InputSettings,
    /// `[dev] game`: where a mod's author keeps the game, as a path on the disk from the mod's folder. Only the
    /// command line looks at it.
    pub dev_game: Option<Located<String>>,
    source: Source,
}

/// A value that another crate interprets, with its place for [`Manifest::problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located<T> {
    /// What the manifest says.
    pub value: T,
    offset: usize,
}

/// Another package that this one needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// Its name.
    pub name: Located<String>,
    /// The versions that will do.
    pub versions: VersionReq,
    /// Whether this package also loads without it.
    pub optional: bool,
}

impl Manifest {
    /// The manifest's name in a package.
    pub const FILE_NAME: &str = "caffeine.toml";

    /// The size of the largest manifest that is read.
    pub const MAX_BYTES: u64 = 256 * 1024;

    /// Reads a manifest, stopping at its first problem. `file` names it in messages.
    pub fn parse(file: impl Display, bytes: &[u8]) -> Result<Self, Problem> {
        let (size, limit) = (bytes.len() as u64, Self::MAX_BYTES);
        if size > limit {
            return Err(Problem::new(file, ReadErrorKind::TooLarge { size, limit }.to_string()));
        }
        let source = Source { text: decode_text(&file, bytes)?, file: file.to_string() };
        let document = source.parse()?;
        // A later release may have any keys, so this comes first.
        if let Some(needed) = Value::peek(&source, &document, &keys::PACKAGE, "caffeine") {
            refuse_later_release(&needed)?;
        }
        let root = Table::root(&source, &document)?;

        if root.get("package").is_none() {
            let message = "there is no [package] table; add one, with `name = \"my-game\"`";
            return Err(Problem::new(file, message));
        }
        let package = root.table(&keys::PACKAGE)?;
        let name = package.required("name")?.name()?;
        let game = root.optional("game", |game| Game::read(game, &name))?;
        if game.is_none() {
            refuse_game_settings(&root)?;
        } else if let Some(dev) = root.get("dev") {
            return Err(dev.problem("only a mod can set [dev]"));
        }
        Ok(Self {
            version: package.or("version", Version::new(0, 1, 0), version)?,
            description: package.or("description", String::new(), |value| game::line(value, 1000))?,
            depends: package.or("depends", Vec::new(), dependencies)?,
            guests: root.or("guest", Vec::new(), Guest::read_all)?,
            permissions: Permissions::read(&root.table(&keys::PERMISSIONS)?)?,
            window: WindowSettings::read(&root.table(&keys::WINDOW)?)?,
            game_loop: LoopSettings::read(&root.table(&keys::LOOP)?)?,
            limits: Limits::read(&root.table(&keys::LIMITS)?)?,
            input: InputSettings::read(&root.table(&keys::INPUT)?)?,
            dev_game: root.table(&keys::DEV)?.optional("game", |path| Ok(path.locate(game::line(path, 4096)?)))?,
            name,
            game,
            source: source.clone(),
        })
    }

    /// The manifest's name in messages.
    pub fn file(&self) -> &str {
        &self.source.file
    }

    /// A problem with one of this manifest's values, at its line and column.
    pub fn problem<T>(&self, value: &Located<T>, message: impl Into<String>) -> Problem {
        self.source.problem(value.offset, message)
    }
}

fn refuse_later_release(value: &Value<'_>) -> Result<(), Problem> {
    let needed = version(value)?;
    let ours = Version::parse(env!("CARGO_PKG_VERSION")).expect("cargo has checked it");
    if needed > ours {
        return Err(value.problem(format!("it needs Caffeine {needed} or later, and this is {ours}: update Caffeine")));
    }
    Ok(())
}

fn refuse_game_settings(root: &Table<'_>) -> Result<(), Problem> {
    for table in [keys::WINDOW, keys::LOOP, keys::LIMITS] {
        if let Some(value) = root.get(table.name) {
            return Err(
                value.problem(format!("only a game can set {}; add a [game] table if this is one", table.header))
            );
        }
    }
    Ok(())
}

fn version(value: &Value<'_>) -> Result<Version, Problem> {
    let wrong = || value.expected("three numbers in quotes, such as \"0.1.0\"");
    value.string().map_err(|_| wrong())?.parse().map_err(|_| wrong())
}

fn dependencies(table: &Value<'_>) -> Result<Vec<Dependency>, Problem> {
    let read = |(name, value): (Located<String>, Value<'_>)| {
        check_name(&name.value).map_err(|error| value.problem(error.to_string()))?;
        if value.entries().is_err() {
            return Ok(Dependency { name, versions: versions(&value)?, optional: false });
        }
        let table = value.table(&keys::DEPENDENCY)?;
        let versions = table.or("version", VersionReq::STAR, versions)?;
        Ok(Dependency { name, versions, optional: table.or("optional", false, Value::boolean)? })
    };
    let entries = table.entries()?;
    if entries.len() > game::MAX_ITEMS {
        return Err(table.expected(format!("at most {} dependencies", game::MAX_ITEMS)));
    }
    entries.into_iter().map(read).collect()
}

fn versions(value: &Value<'_>) -> Result<VersionReq, Problem> {
    let text = value.string()?;
    text.parse()
        .map_err(|error| value.problem(format!("`{}` is not a version range such as \"^0.1\": {error}", excerpt(text))))
}
