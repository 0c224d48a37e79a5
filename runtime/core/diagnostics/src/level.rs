use std::{fmt, str::FromStr};

use crate::{excerpt, suggest};

/// How much a log message matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Level {
    /// Detail for someone who is debugging. Hidden by default.
    Trace,
    /// Something that happened as it should.
    Info,
    /// Something that is probably a mistake, though the game goes on as written.
    Warn,
    /// Something that failed.
    Error,
    /// Something that ends the game. Logging it does not itself exit.
    Fatal,
}

impl Level {
    pub(crate) const ALL: [Self; 5] = [Self::Trace, Self::Info, Self::Warn, Self::Error, Self::Fatal];

    /// The lower-case name, as the log prints it and as [`FromStr`] reads it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Trace => "trace",
            Self::Info => "info",
            Self::Warn => "warn",
            Self::Error => "error",
            Self::Fatal => "fatal",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownLevel(name.to_owned()))
    }
}

/// A name that is no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLevel(String);

impl fmt::Display for UnknownLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hint = suggest(&self.0, Level::ALL.map(Level::name));
        write!(f, "unknown log level `{}`{hint}", excerpt(&self.0))
    }
}

impl std::error::Error for UnknownLevel {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_parse_in_any_case() {
        for level in Level::ALL {
            assert_eq!(level.name().to_uppercase().parse(), Ok(level));
        }
        assert_eq!(
            "warning".parse::<Level>().unwrap_err().to_string(),
            "unknown log level `warning`; did you mean `warn`?"
        );
    }
}
