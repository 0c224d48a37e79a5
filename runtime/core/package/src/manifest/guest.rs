use std::collections::HashSet;

use caffeine_diagnostics::Problem;

use super::reader::{Table, Value};
use super::{Located, keys};
use crate::{PackagePath, matches_pattern};

/// One WebAssembly component of a package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guest {
    /// Unique in its package, whatever the letter case.
    pub name: String,
    /// What `caffeine build` compiles. `None` for a component that something else builds.
    pub source: Option<GuestSource>,
    /// The component. By default `build/NAME.wasm`.
    pub file: PackagePath,
    /// Patterns for the scenes that a mod's guest joins. By default `*`.
    pub scenes: Vec<Located<String>>,
}

/// What a guest is built from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuestSource {
    /// The key `language`.
    pub language: Language,
    /// The key `source`. By default `src`.
    pub path: PackagePath,
}

/// A language that a manifest can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// `rust`
    Rust,
    /// `c`
    C,
    /// `python`
    Python,
    /// `js`
    Js,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 4] = [Self::Rust, Self::C, Self::Python, Self::Js];

    /// The word for it in a manifest.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::C => "c",
            Self::Python => "python",
            Self::Js => "js",
        }
    }
}

impl Guest {
    /// Whether one of its patterns fits a scene, whose package is `home`. One without a package fits in any.
    pub fn joins(&self, home: &str, scene: &str) -> bool {
        self.scenes.iter().any(|pattern| {
            let (package, path) = pattern.value.split_once(':').unwrap_or((home, &pattern.value));
            let path = path.replace('\\', "/");
            package == home && matches_pattern(path.trim_start_matches("./"), scene)
        })
    }

    pub(super) fn read_all(value: &Value<'_>) -> Result<Vec<Self>, Problem> {
        let items =
            value.items().ok_or_else(|| value.problem("a guest's table takes two pairs of brackets: [[guest]]"))?;
        let mut guests = Vec::new();
        let mut names = HashSet::new();
        let mut outputs = HashSet::new();
        for item in items {
            let table = item.table(&keys::GUEST)?;
            let guest = Self::read(&table)?;
            let Self { name, file, .. } = &guest;
            // Without case, since names become file names.
            if !names.insert(name.to_lowercase()) {
                let message = format!("there is already a guest named `{name}`; rename one");
                return Err(table.required("name")?.problem(message));
            }
            if guest.source.is_some() && !outputs.insert(file.as_str().to_lowercase()) {
                let message = format!("another guest is also built into `{file}`; give each its own `file`");
                return Err(table.get("file").unwrap_or(item).problem(message));
            }
            guests.push(guest);
        }
        Ok(guests)
    }

    fn read(table: &Table<'_>) -> Result<Self, Problem> {
        let name = table.required("name")?.name()?;
        let plain = |path: &str| PackagePath::new(path).expect("made of valid names");
        let languages = Language::ALL.map(|language| (language.name(), language));
        let source = match table.optional("language", |value| value.choice(&languages))? {
            Some(language) => Some(GuestSource { language, path: table.or("source", plain("src"), Value::path)? }),
            None => table.optional("source", |source| {
                Err(source.problem("a guest with a `source` needs a `language`, such as \"rust\""))
            })?,
        };
        Ok(Self {
            source,
            file: table.or("file", plain(&format!("build/{name}.wasm")), component_path)?,
            scenes: table.or("scenes", vec![table.required("name")?.locate("*".into())], super::game::patterns)?,
            name,
        })
    }
}

/// Building overwrites this file, so a slip here must not name a source file.
fn component_path(value: &Value<'_>) -> Result<PackagePath, Problem> {
    let path = value.path()?;
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("wasm") => Ok(path),
        _ => Err(value.expected("the path of a .wasm file")),
    }
}
