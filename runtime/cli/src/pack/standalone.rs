//! `caffeine pack --standalone`: a folder with the game, its mods and a program that plays them.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use caffeine_diagnostics::Problem;
use caffeine_package::{Manifest, Package, mods_in};

use super::program::Program;
use super::{Packed, pack, pack_as};
use crate::error::{Error, failed_to};

/// The program `lander` plays the `lander.game.zip` beside it.
const GAME_ENDING: &str = ".game.zip";
const MODS: &str = "mods";
/// Hidden, so that it is not packed when it lies in the game.
const DRAFT: &str = ".caffeine-draft-";

const NOTICES_FILE: &str = "ENGINE-LICENSES.txt";
const NOTICES: [&str; 4] = [
    "This game is played by Caffeine. These are the terms of the engine and of its parts, and not of the game.\n\n",
    include_str!("../../../../LICENSE-MIT"),
    "\n",
    include_str!("../../../../THIRD-PARTY-NOTICES.txt"),
];

/// A folder for players that has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standalone {
    /// Where it is.
    pub folder: PathBuf,
    /// The files that were written, by their paths in it and with their sizes. The program is the first.
    pub files: Vec<(PathBuf, u64)>,
    /// The game's zip, which is among those.
    pub game: Packed,
    /// What was there from before, and still is.
    pub others: Vec<PathBuf>,
}

/// Writes the game in `folder`, the mods in its `mods` and a copy of `runtime`, which is a `caffeine`, into `out`. That
/// is by default `NAME-VERSION`, and must be new, empty or an earlier standalone pack of this game. Nothing is built,
/// nothing else there is removed, and nothing there changes until all has been packed.
pub fn pack_standalone(folder: &Path, out: Option<&Path>, runtime: &Path) -> Result<Standalone, Error> {
    let package = Package::open(folder)?;
    let manifest = package.manifest();
    package.folder_to_be("packed again")?;
    if manifest.game.is_none() {
        let cause = "it is a mod, which cannot stand alone; `caffeine pack` makes a zip for a game's `mods` folder";
        return Err(Problem::new(manifest.file(), cause).into());
    }
    let out = out.map_or_else(|| format!("{}-{}", manifest.name, manifest.version).into(), Path::to_owned);
    let (name, program) = (program_name(manifest), Program::read(runtime)?);
    let game = PathBuf::from(format!("{name}{GAME_ENDING}"));
    let beside = room_for(&out, &game)?;

    remove_drafts(&out);
    let draft = tempfile::TempDir::with_prefix_in(DRAFT, beside).map_err(failed_to("write", &out))?;
    let mut files = vec![PathBuf::from(format!("{name}{}", program.ending())), game, NOTICES_FILE.into()];
    let game = Packed { zip: out.join(&files[1]), ..pack_as(&package, folder, draft.path().join(&files[1]), true)? };
    files.extend(pack_mods(&home(folder).join(MODS), draft.path())?);
    program.write(&draft.path().join(&files[0])).map_err(failed_to("write", out.join(&files[0])))?;
    fs::write(draft.path().join(NOTICES_FILE), NOTICES.concat()).map_err(failed_to("write", out.join(NOTICES_FILE)))?;

    fs::create_dir_all(out.join(MODS)).map_err(failed_to("create", out.join(MODS)))?;
    let others = others(&out, &files);
    let place = |file: PathBuf| {
        let placed = fs::rename(draft.path().join(&file), out.join(&file)).and_then(|()| out.join(&file).metadata());
        placed.map_err(failed_to("write", out.join(&file))).map(|metadata| (file, metadata.len()))
    };
    Ok(Standalone { files: files.into_iter().map(place).collect::<Result<_, _>>()?, game, others, folder: out })
}

/// Where the game of the program at this path would be.
pub fn game_beside(program: &Path) -> PathBuf {
    let is_exe = program.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
    let mut name = OsString::from(if is_exe { program.file_stem() } else { program.file_name() }.unwrap_or_default());
    name.push(GAME_ENDING);
    program.with_file_name(name)
}

/// The game in a folder that [`pack_standalone`] has made.
pub fn standalone_game(folder: &Path) -> Option<PathBuf> {
    if folder.join(Manifest::FILE_NAME).exists() {
        return None;
    }
    let games = visible(folder).filter(|name| name.as_encoded_bytes().ends_with(GAME_ENDING.as_bytes()));
    <[_; 1]>::try_from(games.collect::<Vec<_>>()).ok().map(|[name]| folder.join(name))
}

/// Whether a file is a zip of such a folder.
pub(super) fn is_zipped_standalone(zip: &Path) -> bool {
    let search = || {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = rawzip::ZipArchive::from_file(fs::File::open(zip).ok()?, &mut buffer).ok()?;
        let mut entries = archive.entries(&mut buffer);
        while !entries.next_entry().ok()??.file_path().as_bytes().ends_with(GAME_ENDING.as_bytes()) {}
        Some(())
    };
    zip.is_file() && search().is_some()
}

fn program_name(manifest: &Manifest) -> String {
    let name = &manifest.name;
    if name.eq_ignore_ascii_case(MODS) { format!("play-{name}") } else { name.clone() }
}

/// A package may be named by its manifest too.
fn home(typed: &Path) -> &Path {
    typed.parent().filter(|_| typed.is_file()).unwrap_or(typed)
}

/// Checks that `out` may be written, and returns a folder on its file system.
fn room_for<'a>(out: &'a Path, game: &Path) -> Result<&'a Path, Problem> {
    let refuse = |cause: &str| Err(Problem::new(out.display(), cause));
    let parent = out.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if out.is_dir() {
        if visible(out).next().is_some() && !out.join(game).is_file() {
            return refuse("it holds other things than this game; give `--out` a new or an empty folder");
        }
        Ok(out)
    } else if out.symlink_metadata().is_ok() {
        refuse("it is no folder; give `--out` a new or an empty one")
    } else if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        refuse("`--standalone` makes a folder, and not a zip; give `--out` the folder's name")
    } else if !parent.is_dir() {
        refuse(&format!("cannot write it, because there is no folder {}", parent.display()))
    } else {
        Ok(parent)
    }
}

/// Those of packs that were interrupted, which would be handed out unseen.
fn remove_drafts(out: &Path) {
    let entries = fs::read_dir(out).into_iter().flatten().flatten();
    for draft in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(DRAFT.as_bytes())) {
        let _ = fs::remove_dir_all(draft.path());
    }
}

/// A zip has no version in its name here, so that the next pack replaces it.
fn pack_mods(mods: &Path, draft: &Path) -> Result<Vec<PathBuf>, Error> {
    fs::create_dir(draft.join(MODS)).map_err(failed_to("create", draft.join(MODS)))?;
    let mut packed = Vec::<(PathBuf, PathBuf)>::new();
    for path in if mods.is_dir() { mods_in(mods)? } else { Vec::new() } {
        let package = Package::open(&path)?;
        let (name, file) = (&package.manifest().name, Path::new(MODS).join(format!("{}.zip", package.manifest().name)));
        if let Some((_, twin)) = packed.iter().find(|(other, _)| other.as_os_str().eq_ignore_ascii_case(&file)) {
            let cause = format!("{} is the mod `{name}` too; take one of them out of `mods`", twin.display());
            return Err(Problem::new(path.display(), cause).into());
        }
        match package.folder() {
            Some(_) => drop(pack(&path, Some(&draft.join(&file)))?),
            None => drop(fs::copy(&path, draft.join(&file)).map_err(failed_to("copy", &path))?),
        }
        packed.push((file, path));
    }
    Ok(packed.into_iter().map(|(file, _)| file).collect())
}

fn others(out: &Path, written: &[PathBuf]) -> Vec<PathBuf> {
    let (top, mods) = (visible(out).filter(|name| name != MODS), visible(&out.join(MODS)));
    let all = top.map(PathBuf::from).chain(mods.map(|name| Path::new(MODS).join(name)));
    let mut others: Vec<_> = all.filter(|file| !written.contains(file)).collect();
    others.sort_unstable();
    others
}

fn visible(folder: &Path) -> impl Iterator<Item = OsString> + use<> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.filter(|name| !name.as_encoded_bytes().starts_with(b"."))
}
