//! Which messages are shown.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use crate::{Level, UnknownLevel, excerpt};

/// These libraries comment on every flaw of a file. The engine has its own message for that, and a mod could flood the
/// log through them.
const FILE_READERS: &[&str] = &["symphonia", "cosmic_text", "fontdb", "ttf_parser"];

static FILTER: RwLock<Filter> = RwLock::new(Filter::new(Level::Info));
/// The least level that any category shows.
static LEAST: AtomicU8 = AtomicU8::new(Level::Info as u8);

/// The least level that is shown, for all categories and for some by name. It parses from `warn,lander=trace`.
///
/// A name also stands for the categories below it, as `lander` does for `lander/main`, and the longest that fits counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    level: Level,
    categories: Vec<(String, Level)>,
}

impl Filter {
    /// One level for every category.
    pub const fn new(level: Level) -> Self {
        Self { level, categories: Vec::new() }
    }

    /// The level of the categories that it does not name.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The same, with a level of its own for one category.
    #[must_use]
    pub fn with(mut self, category: &str, level: Level) -> Self {
        self.set(category, Some(level));
        self
    }

    /// Whether such a message is shown.
    pub fn shows(&self, level: Level, category: &str) -> bool {
        level >= self.named(category, &['/', ':']).unwrap_or(self.level)
    }

    /// The same for a message of a library's. Their chatter would bury the game's, so it has to be asked for by name.
    pub(super) fn shows_library(&self, level: Level, target: &str) -> bool {
        // A family of crates shares what comes before an underscore.
        const JOINTS: &[char] = &[':', '_'];
        let unnamed = || match FILE_READERS.iter().any(|name| is_within(target, name, JOINTS)) {
            true => Level::Fatal,
            false => self.level.max(Level::Warn),
        };
        level >= self.named(target, JOINTS).unwrap_or_else(unnamed)
    }

    /// The least level that is shown of any library.
    pub(super) fn least_of_libraries(&self) -> Level {
        self.least_with(self.level.max(Level::Warn))
    }

    fn least_with(&self, level: Level) -> Level {
        self.categories.iter().map(|&(_, level)| level).fold(level, Level::min)
    }

    fn named(&self, category: &str, joints: &[char]) -> Option<Level> {
        let fitting = self.categories.iter().filter(|(name, _)| is_within(category, name, joints));
        fitting.max_by_key(|(name, _)| name.len()).map(|&(_, level)| level)
    }

    fn set(&mut self, category: &str, level: Option<Level>) {
        self.categories.retain(|(name, _)| name != category);
        self.categories.extend(level.map(|level| (category.to_owned(), level)));
    }
}

fn is_within(category: &str, name: &str, joints: &[char]) -> bool {
    category.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(joints))
}

/// Shows [`Level::Info`] and above.
impl Default for Filter {
    fn default() -> Self {
        Self::new(Level::Info)
    }
}

impl FromStr for Filter {
    type Err = BadFilter;

    fn from_str(text: &str) -> Result<Self, BadFilter> {
        let level = |name: &str| match name.trim() {
            name if name.eq_ignore_ascii_case("off") => Ok(Level::Fatal),
            name => name.parse().map_err(BadFilter::Level),
        };
        let mut filter = Self::default();
        for rule in text.split(',').map(str::trim).filter(|rule| !rule.is_empty()) {
            match rule.split_once('=') {
                None => filter.level = level(rule)?,
                Some(("", _)) => return Err(BadFilter::NoCategory(rule.into())),
                Some((category, name)) => filter.set(category.trim(), Some(level(name)?)),
            }
        }
        Ok(filter)
    }
}

/// Why a text is no [`Filter`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadFilter {
    /// A level is misspelt.
    Level(UnknownLevel),
    /// This rule has nothing before its `=`.
    NoCategory(String),
}

impl fmt::Display for BadFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(unknown) => unknown.fmt(f),
            Self::NoCategory(rule) => write!(f, "`{}` names no category; write `CATEGORY=LEVEL`", excerpt(rule)),
        }
    }
}

impl std::error::Error for BadFilter {}

pub(super) fn current() -> RwLockReadGuard<'static, Filter> {
    FILTER.read().unwrap_or_else(PoisonError::into_inner)
}

fn change(edit: impl FnOnce(&mut Filter)) {
    let mut filter = FILTER.write().unwrap_or_else(PoisonError::into_inner);
    edit(&mut filter);
    LEAST.store(filter.least_with(filter.level) as u8, Relaxed);
    super::facade::follow(&filter);
}

/// Replaces the whole process's filter.
pub fn set_filter(filter: Filter) {
    change(|current| *current = filter);
}

/// Hides messages below `level`, in the categories that have no level of their own. The default is [`Level::Info`].
pub fn set_level(level: Level) {
    change(|filter| filter.level = level);
}

/// Hides one category, or has it go by the common level again. [`Level::Fatal`] is always shown.
pub fn set_category_enabled(category: &str, enabled: bool) {
    change(|filter| filter.set(category, (!enabled).then_some(Level::Fatal)));
}

/// The categories that have a level of their own.
pub fn named_categories() -> Vec<String> {
    current().categories.iter().map(|(name, _)| name.clone()).collect()
}

/// Whether any category shows `level`. Costs one atomic load.
#[inline]
pub fn level_enabled(level: Level) -> bool {
    level as u8 >= LEAST.load(Relaxed)
}

/// Whether a message would be logged. A level that no category shows costs one atomic load; any other, a read lock.
#[inline]
pub fn enabled(level: Level, category: &str) -> bool {
    level_enabled(level) && current().shows(level, category)
}
