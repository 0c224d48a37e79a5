use std::{fmt, str::FromStr, sync::Arc};

use caffeine_diagnostics::excerpt;
use unicode_normalization::UnicodeNormalization;

const MAX_BYTES: usize = 1024;

/// A path inside a package, in one spelling: relative, with `/`, and without `.` or `..` parts.
///
/// The package's own folder is `.`. Among the packages of a [`Library`](crate::Library), a mod's path starts with
/// `name:`, and the game's with nothing. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackagePath(Arc<str>);

/// Why a string is no [`PackagePath`]. Each case holds the start of the string.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PathError {
    /// It is empty.
    #[error("the path is empty")]
    Empty,
    /// It is longer than any system allows.
    #[error("the path `{0}` is longer than {MAX_BYTES} bytes")]
    TooLong(String),
    /// It starts at a root or a drive.
    #[error("`{0}` is an absolute path; put the file in the package and name it from the folder of caffeine.toml")]
    Absolute(String),
    /// Its `..` parts climb out of the package.
    #[error("`{0}` leaves the package; put the file in the package and name it from the folder of caffeine.toml")]
    Escapes(String),
    /// It has a colon, which is kept for `package:path`.
    #[error("`{0}` has a `:`, which a file in a package cannot have in its name")]
    Colon(String),
    /// It has a control character, most often from a backslash that was read as an escape.
    #[error("`{0}` has a control character; write `/` between folders, since `\\` starts an escape")]
    Control(String),
    /// It names a package that is out of reach. This case holds the whole message.
    #[error("{0}")]
    Unreachable(String),
}

impl PackagePath {
    /// Normalises `path`, in which `\` also separates folders. Does not touch the disk.
    pub fn new(path: &str) -> Result<Self, PathError> {
        let refuse = |error: fn(String) -> PathError| Err(error(excerpt(path)));
        match path.as_bytes() {
            [] => return Err(PathError::Empty),
            bytes if bytes.len() > MAX_BYTES => return refuse(PathError::TooLong),
            [b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..] => {
                return refuse(PathError::Absolute);
            }
            _ if path.contains(char::is_control) => return refuse(PathError::Control),
            _ if path.contains(':') => return refuse(PathError::Colon),
            _ => {}
        }
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." if parts.is_empty() => return refuse(PathError::Escapes),
                ".." => _ = parts.pop(),
                name => parts.push(name),
            }
        }
        Ok(Self(if parts.is_empty() { ".".into() } else { parts.join("/").into() }))
    }

    /// As [`new`](Self::new), for a path that may start with `package:`.
    pub fn qualified(path: &str) -> Result<Self, PathError> {
        let is_drive = |package: &str, rest: &str| package.len() == 1 && rest.starts_with(['/', '\\']);
        match path.split_once(':') {
            Some((package, rest)) if crate::check_name(package).is_ok() && !is_drive(package, rest) => {
                Ok(Self::new(if rest.is_empty() { "." } else { rest })?.within(package))
            }
            _ => Self::new(path),
        }
    }

    /// The package that it starts with.
    pub fn package(&self) -> Option<&str> {
        Some(self.0.split_once(':')?.0)
    }

    /// The same path without a package.
    #[must_use]
    pub fn local(&self) -> Self {
        if self.package().is_some() { Self(self.after_package().into()) } else { self.clone() }
    }

    /// The same path in a package.
    #[must_use]
    pub fn within(&self, package: &str) -> Self {
        Self(format!("{package}:{}", self.after_package()).into())
    }

    pub(crate) fn after_package(&self) -> &str {
        self.0.split_once(':').map_or(&self.0, |(_, rest)| rest)
    }

    /// The normalised text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same path with each accented letter as one character, as editors write it and macOS does not store it.
    #[must_use]
    pub fn composed(&self) -> Self {
        if self.0.is_ascii() { self.clone() } else { Self(self.0.nfc().collect::<String>().into()) }
    }

    /// The folders and then the file's name. Nothing for `.`.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.after_package().split('/').filter(|&part| part != ".")
    }

    /// What follows the last `.` of the file's name, as written.
    pub fn extension(&self) -> Option<&str> {
        let (stem, extension) = self.parts().last()?.rsplit_once('.')?;
        (!stem.is_empty()).then_some(extension)
    }
}

impl FromStr for PackagePath {
    type Err = PathError;

    fn from_str(path: &str) -> Result<Self, PathError> {
        Self::new(path)
    }
}

impl AsRef<str> for PackagePath {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for PackagePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use super::*;

    #[test]
    fn spellings_of_one_file_are_equal() {
        for path in ["art/é.png", "./art//é.png", ".\\art\\é.png", "x/../art/./é.png"] {
            let path = PackagePath::new(path).unwrap();
            assert_eq!((path.as_str(), path.extension()), ("art/é.png", Some("png")));
        }
        assert_eq!(PackagePath::new("a/..").unwrap().parts().count(), 0);
        assert_eq!(PackagePath::new("a.b/.c").unwrap().extension(), None);
    }

    #[test]
    fn a_package_stays_apart_from_the_path_in_it() {
        let path = PackagePath::qualified("hats:./art\\top.png").unwrap();
        assert_eq!((path.as_str(), path.package()), ("hats:art/top.png", Some("hats")));
        assert!(path.parts().eq(["art", "top.png"]) && path.local().as_str() == "art/top.png");
        assert_eq!(PackagePath::qualified("hats:").unwrap().as_str(), "hats:.");
        for bad in ["hats:../x", "hats:/x", "a:b:c", "C:\\x", "a/b:c", ":x"] {
            assert!(PackagePath::qualified(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn each_refusal_has_its_cause() {
        let refused = |path: &str, error: fn(String) -> PathError| {
            assert_eq!(PackagePath::new(path), Err(error(excerpt(path))));
        };
        refused("", |_| PathError::Empty);
        refused(&"a".repeat(1025), PathError::TooLong);
        refused("/art/a.png", PathError::Absolute);
        refused("C:\\art", PathError::Absolute);
        refused("\\\\share\\a", PathError::Absolute);
        refused("a/../../b", PathError::Escapes);
        refused("C:a", PathError::Colon);
        refused("scenes\new.json", PathError::Control);
    }

    #[test]
    fn an_accepted_path_is_normal_and_stays_inside() {
        let mut rng = fastrand::Rng::with_seed(3);
        let pieces = ["a", "é", ".", "..", "/", "/", "\\", " ", "C:"];
        let mut accepted = 0;
        for _ in 0..5000 {
            let text: String = (0..rng.usize(..9)).map(|_| rng.choice(pieces).unwrap()).collect();
            let Ok(path) = PackagePath::new(&text) else { continue };
            accepted += 1;
            assert_eq!(PackagePath::new(path.as_str()).as_ref(), Ok(&path));
            for part in path.parts() {
                let components: Vec<_> = Path::new(part).components().collect();
                assert!(matches!(components[..], [Component::Normal(_)]), "{text}");
            }
        }
        assert!(accepted > 1000);
    }
}
