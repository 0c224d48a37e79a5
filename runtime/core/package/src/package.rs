mod loose;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use caffeine_diagnostics::Problem;

use crate::seen::Seen;
use crate::zip::{self, Zip};
use crate::{
    Folder, FolderEntry, MAX_FOLDER_ENTRIES, Manifest, PackagePath, ReadError, ReadErrorKind, ZipLimits, tree,
};

/// A game or a mod with a valid manifest. Cloning is cheap, and no read waits for that of another thread.
#[derive(Clone, Debug)]
pub struct Package(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    files: Files,
    /// The folder or the zip as the user typed it, for messages. Empty for the current folder.
    typed: PathBuf,
    manifest: Manifest,
    seen: Seen,
}

#[derive(Debug)]
enum Files {
    Folder(Folder),
    Zip(Zip),
}

impl Package {
    /// Opens a package, given its folder, its `caffeine.toml` or its zip. A zip is read in place.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problem> {
        Self::open_within(path, ZipLimits::default())
    }

    /// As [`open`](Self::open), with other limits for a zip.
    pub fn open_within(path: impl AsRef<Path>, limits: ZipLimits) -> Result<Self, Problem> {
        let typed = typed_as(path.as_ref());
        let problem = |message: String| Problem::new(or_current(&typed).display(), message);
        let mut files = Files::open(or_current(&typed), limits).map_err(problem)?;
        let file = typed.join(Manifest::FILE_NAME).display().to_string();
        let path = PackagePath::new(Manifest::FILE_NAME).expect("a plain file name");
        let bytes = files.read(&path, Manifest::MAX_BYTES, &mut |_| {}).map_err(|kind| match kind {
            ReadErrorKind::Missing { hint } => problem(files.no_manifest(&hint)),
            kind => Problem::new(&file, kind.to_string()),
        })?;
        let manifest = Manifest::parse(file, &bytes)?;
        if let Files::Folder(folder) = &mut files {
            folder.is_game = manifest.game.is_some();
        }
        let seen = Seen::default();
        seen.note(&path, &bytes);
        Ok(Self(Arc::new(Inner { files, typed, manifest, seen })))
    }

    /// The manifest, as it was when the package was opened.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// The package's folder. A zip has none.
    pub fn folder(&self) -> Option<&Folder> {
        match &self.0.files {
            Files::Folder(folder) => Some(folder),
            Files::Zip(_) => None,
        }
    }

    /// As [`folder`](Self::folder), where a zip is an error that says that it cannot be `done`, such as "built".
    pub fn folder_to_be(&self, done: &str) -> Result<&Folder, Problem> {
        self.folder().ok_or_else(|| {
            let cure = "give the folder that it was packed from, or play it with `caffeine run`";
            Problem::new(self.0.typed.display(), format!("a zip cannot be {done}; {cure}"))
        })
    }

    /// Whether `path` names a file or a folder, by the rules of [`read`](Self::read).
    pub fn has(&self, path: &PackagePath) -> bool {
        match &self.0.files {
            Files::Folder(folder) => tree::resolve(folder, path).is_ok(),
            Files::Zip(zip) => tree::resolve(zip, path).is_ok(),
        }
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
        let read = self.0.files.read(path, max_bytes, &mut progress).inspect(|bytes| self.0.seen.note(path, bytes));
        read.map_err(|kind| ReadError { file: self.describe(path), kind })
    }

    /// Whether a file has been read since the package was opened.
    pub fn has_read(&self, path: &PackagePath) -> bool {
        self.0.seen.has(path)
    }

    /// Those files in order, but for the first `count`, each with the [hash](crate::file_hash) of what it held at first.
    pub fn read_after(&self, count: usize) -> Vec<(PackagePath, u64)> {
        self.0.seen.after(count)
    }

    /// The files and folders directly in a folder, sorted by the bytes of their names. Names that start with `.` are
    /// left out, as is whatever [`read`](Self::read) would refuse to reach.
    pub fn list(&self, folder: &PackagePath) -> Result<Vec<FolderEntry>, ReadError> {
        let listed = match &self.0.files {
            Files::Folder(files) => tree::list(files, folder, MAX_FOLDER_ENTRIES),
            Files::Zip(files) => tree::list(files, folder, MAX_FOLDER_ENTRIES),
        };
        listed.map_err(|kind| ReadError { file: self.describe(folder), kind })
    }

    /// How a message should name `path`: from the folder or the zip as it was given to [`open`](Self::open).
    pub fn describe(&self, path: &PackagePath) -> String {
        let mut joined = self.0.typed.clone();
        joined.extend(path.parts());
        or_current(&joined).display().to_string()
    }
}

impl Files {
    fn open(path: &Path, limits: ZipLimits) -> Result<Self, String> {
        if path.is_file() && zip::looks_like_one(path) {
            return Zip::open(path, limits).map(Self::Zip).map_err(|refusal| {
                let cure = refusal.mod_limit().filter(|_| limits.of_mod).map(crate::ModLimits::cure);
                format!("{refusal}{}", cure.unwrap_or_default())
            });
        }
        if path.exists() && !path.is_dir() {
            return Err(
                "this is a file, not a package; give the folder that holds caffeine.toml, or a zip of it".into()
            );
        }
        Folder::open(path).map(Self::Folder).map_err(|error| match error.kind() {
            ErrorKind::NotFound if zip::looks_like_one(path) => {
                "no such file; check the path, or make it with `caffeine pack`".into()
            }
            ErrorKind::NotFound => "no such folder; check the path, or start a game there with `caffeine new`".into(),
            _ => format!("cannot open this folder: {error}"),
        })
    }

    fn read(&self, path: &PackagePath, limit: u64, progress: &mut dyn FnMut(f32)) -> Result<Vec<u8>, ReadErrorKind> {
        match self {
            Self::Folder(folder) => tree::read(folder, path, limit, progress),
            Self::Zip(zip) => tree::read(zip, path, limit, progress),
        }
    }

    fn no_manifest(&self, hint: &str) -> String {
        let has_manifest = |folder: &&Path| folder.join(Manifest::FILE_NAME).is_file();
        let (what, above, cure) = match self {
            Self::Folder(folder) => (
                "folder",
                folder.root().ancestors().find(has_manifest),
                "give a game's folder, or start a game with `caffeine new`",
            ),
            Self::Zip(_) => ("zip", None, "it must be at the top, or in just one of the folders there"),
        };
        let cause = format!("this {what} has no caffeine.toml");
        match above {
            Some(above) => format!("{cause}; did you mean the package in `{}`?", above.display()),
            None if hint.contains('.') => format!("{cause}{hint} Rename it to caffeine.toml"),
            None => format!("{cause}; {cure}"),
        }
    }
}

fn or_current(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// The folder or the zip that `path` stands for.
fn typed_as(path: &Path) -> PathBuf {
    let path = if path.ends_with(Manifest::FILE_NAME) && !path.is_dir() { path.parent().unwrap_or(path) } else { path };
    path.strip_prefix(".").unwrap_or(path).to_owned()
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
            assert_eq!(package.folder().unwrap().root(), dir.path().canonicalize().unwrap());
            let own = "./caffeine.toml".parse().unwrap();
            assert_eq!(package.read(&own, u64::MAX).unwrap(), MANIFEST.as_bytes());
            assert_eq!(package.folder().unwrap().locate(&own), file.canonicalize().unwrap());
            assert_eq!(
                package.read(&own, 3).unwrap_err().to_string(),
                format!("{}: the file has 24 bytes, and the limit is 3", file.display())
            );
        }
    }

    #[test]
    fn the_current_folder_adds_nothing_to_messages() {
        for path in [".", "./", "caffeine.toml", "./caffeine.toml"] {
            assert_eq!(typed_as(Path::new(path)), Path::new(""));
        }
    }

    #[test]
    fn what_is_no_package_gets_cause_and_cure() {
        let dir = tempfile::tempdir().unwrap();
        let at = |name| dir.path().join(name);
        assert!(refusal(at("nowhere")).starts_with("no such folder; check the path"));
        assert!(refusal(at("nowhere.zip")).starts_with("no such file; check the path"));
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
