//! `caffeine new`.

use std::fs;
use std::path::{Component, Path, PathBuf};

use caffeine_package::{Grants, Language, Manifest, Right};

use crate::embedded::{self, File};
use crate::error::{Error, failed_to};
use crate::files::{plain, write_if_changed};
use crate::names::Names;
use crate::process::Stop;
use crate::{languages, sdk};

/// Makes a small working game in `folder`, which must be new or empty and gives the game its name.
pub fn new(folder: &Path, language: &str) -> Result<(), Error> {
    let language = languages::language(language)?;
    let (folder, names) = prepare(folder)?;
    write(&folder, language, template("game").chain(template(language.name())), |text| names.fill(text))
}

/// As [`new`], for a mod of the game at `game`, which is a folder or a zip.
pub fn new_mod(folder: &Path, language: &str, game: &Path) -> Result<(), Error> {
    let (language, package) = (languages::language(language)?, caffeine::tools::open_game(game)?);
    let place =
        package.folder().map_or(game, |folder| folder.root()).canonicalize().map_err(failed_to("find", game))?;
    let (folder, names) = prepare(folder)?;
    let Manifest { name, version, .. } = package.manifest();
    let (names, version) = (names.apart_from(name), version.to_string());
    let grants = Grants::new(package.manifest(), package.manifest());
    let is_granted = ["Player", "Position2D"].iter().all(|name| grants.policy_allows(Right::Read, name));
    let way = toml::Value::from(way(&folder, &place)).to_string();
    let settings = template(language.name()).filter(|(path, _)| !path.starts_with("src/"));
    let code = format!("{}-mod", language.name());
    write(&folder, language, template("mod").chain(settings).chain(template(&code)), |text| {
        // The path goes last, since it may itself look like a placeholder.
        (names.fill(text).replace("{{game}}", name))
            .replace("{{game_version}}", version.split('+').next().unwrap_or_default())
            .replace("{{is_granted}}", &is_granted.to_string())
            .replace("{{IsGranted}}", if is_granted { "True" } else { "False" })
            .replace("{{game_path}}", &way)
    })
}

fn template(name: &str) -> impl Iterator<Item = File<'static>> {
    embedded::inside(embedded::TEMPLATES, name)
}

fn prepare(folder: &Path) -> Result<(PathBuf, Names), Error> {
    fs::create_dir_all(folder).map_err(failed_to("create the folder", folder))?;
    if fs::read_dir(folder).map_err(failed_to("read", folder))?.next().is_some() {
        return Err(Error::NotEmpty(folder.to_owned()));
    }
    // So that `.` has a name too.
    let folder = folder.canonicalize().map_err(failed_to("find", folder))?;
    let names = Names::from_folder(&folder.file_name().unwrap_or_default().to_string_lossy());
    Ok((folder, names))
}

fn write(
    folder: &Path,
    language: Language,
    files: impl Iterator<Item = File<'static>>,
    fill: impl Fn(&str) -> String,
) -> Result<(), Error> {
    for (path, bytes) in files {
        let text = str::from_utf8(bytes).ok().map(|text| fill(&text.replace("{{language}}", language.name())));
        // Under their real names, cargo and git would act on these files in the checkout.
        let path = if path == "gitignore" { ".gitignore" } else { path.strip_suffix(".in").unwrap_or(path) };
        write_if_changed(&folder.join(path), text.as_ref().map_or(bytes, String::as_bytes))?;
    }
    match language {
        Language::Rust => languages::rust::prepare(folder, &folder.join("Cargo.toml"), &Stop::default()),
        _ => sdk::provide(folder, language, &Stop::default()).map(drop),
    }
}

/// From one canonical path to another. It is relative unless they are on two drives, so both can move together.
fn way(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return plain(to).display().to_string();
    }
    let parts = from.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use caffeine_package::{LoadOrder, Mod, Package};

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
    fn a_mod_fits_its_game_and_finds_it_again() {
        let parent = tempfile::tempdir().unwrap();
        for (place, name, version, policy, follows) in [
            ("it's \"{{name}}\"", "ゲーム", "2.1.0-beta.1+7", "{}", true),
            ("games/hats", "hats", "0.0.3", "{ deny = ['read:Player'] }", false),
        ] {
            let game = parent.path().canonicalize().unwrap().join(place);
            fs::create_dir_all(&game).unwrap();
            let manifest = format!("[package]\nname = '{name}'\nversion = '{version}'\n[game]\nmods = {policy}");
            fs::write(game.join("caffeine.toml"), manifest).unwrap();
            let project = parent.path().join(version).join("hats");
            new_mod(&project, "rust", &game).unwrap();

            let manifest = Package::open(&game).unwrap().manifest().clone();
            let made = Mod::open(&project, &manifest).unwrap();
            assert_eq!(caffeine::tools::game_of(made.package(), &project, None), Ok(game));
            assert!(made.needs(name));
            assert_eq!(LoadOrder::new(&manifest, &[made.into()]).mods.len(), 1);
            let code = fs::read_to_string(project.join("src/lib.rs")).unwrap();
            assert!(code.contains(&format!("FOLLOWS_PLAYER: bool = {follows};")));
            assert!(new_mod(&parent.path().join("other"), "rust", &project).is_err());
            assert!(!parent.path().join("other").exists());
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
