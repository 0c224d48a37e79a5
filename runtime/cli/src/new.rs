//! `caffeine new`.

use std::fs;
use std::path::Path;

use crate::error::{Error, failed_to};
use crate::files::write_if_changed;
use crate::names::Names;
use crate::process::Stop;
use crate::{embedded, sdk};

/// Makes a small working game in `folder`, which must be new or empty and gives the game its name.
pub fn new(folder: &Path, language: &str) -> Result<(), Error> {
    if language != "rust" {
        return Err(Error::Language(language.to_owned()));
    }
    fs::create_dir_all(folder).map_err(failed_to("create the folder", folder))?;
    if fs::read_dir(folder).map_err(failed_to("read", folder))?.next().is_some() {
        return Err(Error::NotEmpty(folder.to_owned()));
    }
    // So that `.` has a name too.
    let folder = folder.canonicalize().map_err(failed_to("find", folder))?;
    let names = Names::from_folder(&folder.file_name().unwrap_or_default().to_string_lossy());

    for &(path, bytes) in embedded::RUST_TEMPLATE {
        let text = str::from_utf8(bytes).ok().map(|text| names.fill(text));
        // Under their real names, cargo and git would act on these files in the checkout.
        let path = if path == "gitignore" { ".gitignore" } else { path.strip_suffix(".in").unwrap_or(path) };
        write_if_changed(&folder.join(path), text.as_ref().map_or(bytes, String::as_bytes))?;
    }
    sdk::provide(&folder, &folder.join("Cargo.toml"), &Stop::default())
}

#[cfg(test)]
mod tests {
    use caffeine_package::Package;

    use super::*;

    #[test]
    fn any_folder_name_gives_a_valid_project() {
        let pieces = ["a", "Z", "9", " ", "-", "_", "\"", "'", "\\", "\n", "é", "字", "{{title}}", "fn", "\u{202e}"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..30 {
            let name: String = (0..random.usize(1..20)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let parent = tempfile::tempdir().unwrap();
            let project = parent.path().join(&name);
            new(&project, "rust").unwrap();
            Package::open(&project).unwrap_or_else(|problem| panic!("{name:?}: {problem}"));
            let cargo: toml::Table = fs::read_to_string(project.join("Cargo.toml")).unwrap().parse().unwrap();
            assert!(cargo["package"]["name"].as_str().unwrap().starts_with(|c: char| c.is_ascii_lowercase()));
            for file in [".gitignore", "Cargo.lock", "src/lib.rs", ".caffeine/guest-sdk/rust/Cargo.toml"] {
                assert!(project.join(file).is_file(), "{file}");
            }
        }
    }

    #[test]
    fn refusals_write_nothing() {
        let parent = tempfile::tempdir().unwrap();
        assert!(matches!(new(&parent.path().join("game"), "cobol"), Err(Error::Language(_))));
        fs::write(parent.path().join("notes.txt"), "mine").unwrap();
        assert!(matches!(new(parent.path(), "rust"), Err(Error::NotEmpty(_))));
        assert!(matches!(new(&parent.path().join("notes.txt"), "rust"), Err(Error::Io { .. })));
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 1);
    }
}
