mod loose;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use caffeine_diagnostics::Problem;

use crate::{FolderEntry, MAX_FOLDER_ENTRIES, Manifest, PackagePath, ReadError, ReadErrorKind, folder};

/// A game or a mod with a valid manifest. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Package(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    root: PathBuf,
    /// The folder as the user typed it, for messages. Empty for the current one.
    typed: PathBuf,
    manifest: Manifest,
}

impl Package {
    /// Opens the package in a folder, given that folder or its `caffeine.toml`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let typed = folder_of(path.as_ref())?;
        let problem = |message: String| Problem::new(or_current(&typed).display(), message);
        let root = or_current(&typed).canonicalize().map_err(|error| {
            problem(match error.kind() {
                ErrorKind::NotFound => {
                    "no such folder; check the path, or start a game there with `caffeine new`".into()
                }
                _ => format!("cannot open this folder: {error}"),
            })
        })?;
        let file = typed.join(Manifest::FILE_NAME).display().to_string();
        let path = PackagePath::new(Manifest::FILE_NAME).expect("a plain file name");
        let bytes = folder::read(&root, &path, Manifest::MAX_BYTES, &mut |_| {}).map_err(|kind| match kind {
            ReadErrorKind::Missing { hint } => problem(no_manifest(&root, &hint)),
            kind => Problem::new(&file, kind.to_string()),
        })?;
        let manifest = Manifest::parse(file, &bytes)?;
        Ok(Self(Arc::new(Inner { root, typed, manifest })))
    }

    /// The manifest, as it was when the package was opened.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// The package's folder: absolute, with links resolved.
    pub fn root(&self) -> &Path {
        &self.0.root
    }

    /// The content of a regular file of at most `max_bytes`, which lies in the package even with
    /// links resolved, and whose name matches in letter case.
    pub fn read(&self, path: &PackagePath, max_bytes: u64) -> Result<Vec<u8>, ReadError> {
        self.read_with_progress(path, max_bytes, |_| {})
    }

    /// As [`read`](Self::read), and tells `progress` every few megabytes what share of the file it has.
    pub fn read_with_progress(
        &self,
        path: &PackagePath,
        max_bytes: u64,
        mut progress: impl FnMut(f32),
    ) -> Result<Vec<u8>, ReadError> {
        folder::read(self.root(), path, max_bytes, &mut progress)
            .map_err(|kind| ReadError { file: self.describe(path), kind })
    }

    /// The files and folders directly in a folder, sorted by the bytes of their names. Names that start with `.` are
    /// left out, as is whatever [`read`](Self::read) would refuse to reach.
    pub fn list(&self, folder: &PackagePath) -> Result<Vec<FolderEntry>, ReadError> {
        folder::list(self.root(), folder, MAX_FOLDER_ENTRIES)
            .map_err(|kind| ReadError { file: self.describe(folder), kind })
    }

    /// Where `path` is or would be under [`root`](Self::root), for watching or building it.
    /// Checks nothing: content should come through [`read`](Self::read).
    pub fn locate(&self, path: &PackagePath) -> PathBuf {
        join(self.root(), path)
    }

    /// How a message should name `path`: from the folder as it was given to [`open`](Self::open).
    pub fn describe(&self, path: &PackagePath) -> String {
        or_current(&join(&self.0.typed, path)).display().to_string()
    }
}

fn join(folder: &Path, path: &PackagePath) -> PathBuf {
    let mut joined = folder.to_owned();
    joined.extend(path.parts());
    joined
}

fn or_current(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

fn folder_of(path: &Path) -> Result<PathBuf, Problem> {
    let folder =
        if path.ends_with(Manifest::FILE_NAME) && !path.is_dir() { path.parent().unwrap_or(path) } else { path };
    if folder.exists() && !folder.is_dir() {
        let message = "this is a file, not a package; give the folder that holds caffeine.toml";
        return Err(Problem::new(folder.display(), message));
    }
    Ok(folder.strip_prefix(".").unwrap_or(folder).to_owned())
}

fn no_manifest(root: &Path, hint: &str) -> String {
    let cause = "this folder has no caffeine.toml";
    let above = root.ancestors().find(|folder| folder.join(Manifest::FILE_NAME).is_file());
    match above {
        Some(above) => format!("{cause}; did you mean the package in `{}`?", above.display()),
        None if hint.contains('.') => format!("{cause}{hint} Rename it to caffeine.toml"),
        None => format!("{cause}; give a game's folder, or start a game with `caffeine new`"),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const MANIFEST: &str = "[package]\nname = 'demo'\n";

    fn refusal(path: impl AsRef<Path>) -> String {
        Package::open(path).unwrap_err().message
    }

    #[test]
    fn opens_by_folder_or_by_manifest() {
        let dir = tempfile::Builder::new().prefix("jogo é ☕").tempdir().unwrap();
        let file = dir.path().join("caffeine.toml");
        fs::write(&file, MANIFEST).unwrap();
        for path in [dir.path(), &file] {
            let package = Package::open(path).unwrap();
            assert_eq!(package.manifest().name, "demo");
            assert_eq!(package.root(), dir.path().canonicalize().unwrap());
            let own = "./caffeine.toml".parse().unwrap();
            assert_eq!(package.read(&own, u64::MAX).unwrap(), MANIFEST.as_bytes());
            assert_eq!(package.locate(&own), file.canonicalize().unwrap());
            assert_eq!(
                package.read(&own, 3).unwrap_err().to_string(),
                format!("{}: the file has 24 bytes, and the limit is 3", file.display())
            );
        }
    }

    #[test]
    fn the_current_folder_adds_nothing_to_messages() {
        for path in [".", "./", "caffeine.toml", "./caffeine.toml"] {
            assert_eq!(folder_of(Path::new(path)).unwrap(), Path::new(""));
        }
    }

    #[test]
    fn what_is_no_package_gets_cause_and_cure() {
        let dir = tempfile::tempdir().unwrap();
        let at = |name| dir.path().join(name);
        assert!(refusal(at("nowhere")).starts_with("no such folder; check the path"));
        assert!(refusal(at(".")).ends_with("start a game with `caffeine new`"));

        fs::write(at("caffeine.toml.txt"), MANIFEST).unwrap();
        assert!(refusal(at("caffeine.toml.txt")).starts_with("this is a file"));
        assert!(refusal(at(".")).contains("`caffeine.toml.txt`? Rename it"));

        fs::rename(at("caffeine.toml.txt"), at("Caffeine.toml")).unwrap();
        assert!(refusal(at(".")).contains("there is `Caffeine.toml`"));

        fs::rename(at("Caffeine.toml"), at("caffeine.toml")).unwrap();
        fs::create_dir(at("src")).unwrap();
        assert!(refusal(at("src")).contains("did you mean the package in"));

        fs::write(at("caffeine.toml"), "#".repeat(300_000)).unwrap();
        assert!(refusal(at(".")).ends_with("the limit is 262144"));
    }
}
