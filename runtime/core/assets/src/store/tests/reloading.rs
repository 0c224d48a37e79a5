use std::time::Duration;

use super::*;
use crate::FileWatcher;

#[test]
fn reloads_keep_the_last_good_value() {
    let game = Game::new(&[]);
    assert!(!game.assets.reload("a.num"));
    let asset = game.assets.request("a.num").unwrap();
    game.assets.land_all();

    let mut random = fastrand::Rng::with_seed(1);
    let mut expected = None;
    for number in 0..100 {
        let whole = random.bool();
        game.save("a.num", &if whole { number.to_string() } else { "broken".to_owned() });
        assert_eq!(game.value(asset), expected);
        game.assets.land_all();
        if whole {
            expected = Some((number, expected.map_or(1, |(_, version)| version + 1)));
        }
        assert_eq!(game.value(asset), expected);
        assert_eq!(game.assets.problem(asset).is_none(), whole);
        assert_eq!(game.assets.status(asset), if expected.is_some() { Status::Loaded } else { Status::Failed });
    }
    assert!(game.assets.reload(game.assets.package().folder().unwrap().root().join("a.num")));
}

fn changed(assets: &Assets) -> Vec<String> {
    assets.take_changes().into_iter().map(|(_, path)| path.to_string()).collect()
}

#[test]
fn a_change_is_told_once_it_has_taken_effect() {
    let game = Game::new(&[("loaded.num", "1"), ("dropped.num", "1")]);
    let [loaded, dropped] = ["loaded.num", "dropped.num"].map(|file| game.assets.load_now(file).unwrap());
    game.assets.unload(dropped);
    let release = game.hold_background();
    game.save("loaded.num", "2");
    game.save("loaded.num", "3");
    assert!(["dropped.num", "new.txt", "new.txt", "../outside"].iter().all(|file| !game.assets.reload(file)));
    assert!(changed(&game.assets).is_empty());

    game.assets.land();
    let (new, _) = game.assets.handle("new.txt").unwrap();
    let expected = [(dropped, "dropped.num".parse().unwrap()), (new, "new.txt".parse().unwrap())];
    assert_eq!(game.assets.take_changes(), expected);
    assert_eq!((game.assets.status(dropped), game.assets.path(new)), (Status::Unloaded, None));

    drop(release);
    game.assets.land_all();
    assert_eq!((changed(&game.assets), game.value(loaded).unwrap().0), (vec!["loaded.num".into()], 3));

    game.save("loaded.num", "4");
    game.assets.unload(loaded);
    game.assets.land_all();
    assert_eq!((changed(&game.assets), game.value(loaded)), (vec!["loaded.num".into()], None));
    game.assets.land_all();
    assert!(changed(&game.assets).is_empty());
}

#[test]
fn a_file_reloads_however_the_disk_spells_its_accents() {
    let game = Game::new(&[("e\u{301}.num", "1")]);
    let asset = game.assets.load_now("\u{e9}.num").unwrap();
    game.save("e\u{301}.num", "2");
    game.assets.land_all();
    assert_eq!(game.value(asset), Some((2, 2)));
}

/// A game that passes what a watcher reports to its store, as the engine does.
struct Watched {
    game: Game,
    watcher: FileWatcher,
}

impl Watched {
    fn new(files: &[(&str, &str)]) -> Self {
        let game = Game::new(files);
        Self { watcher: FileWatcher::new(game.folder.path(), &[]).unwrap(), game }
    }

    /// Reloads until `done`, and returns the changes that were told meanwhile.
    fn until(&self, done: impl Fn(&[String]) -> bool) -> Vec<String> {
        let mut told = Vec::new();
        while !done(&told) {
            let batch = self.watcher.wait(Duration::from_secs(60));
            assert!(!batch.is_empty(), "the watcher fell silent after {told:?}");
            batch.iter().for_each(|path| _ = self.game.assets.reload(path));
            self.game.assets.land_all();
            told.extend(changed(&self.game.assets));
        }
        told
    }

    fn until_value(&self, asset: Asset, value: u32) {
        self.until(|_| self.game.value(asset).is_some_and(|(found, _)| found == value));
    }

    /// Lets more time pass than a closed file is held back for, and returns the changes that were told meanwhile.
    fn pause(&self) -> Vec<String> {
        self.game.write("marker", "");
        let mut told = self.until(|told| told.iter().any(|file| file == "marker"));
        told.retain(|file| file != "marker");
        told
    }
}

#[test]
fn saving_by_rename_or_by_delete_and_create_reloads() {
    let watched @ Watched { game, .. } = &Watched::new(&[("art/a.num", "1")]);
    let asset = game.assets.load_now("art/a.num").unwrap();
    for value in 2..4 {
        game.write("art/a.tmp", &value.to_string());
        fs::rename(game.path("art/a.tmp"), game.path("art/a.num")).unwrap();
        watched.until_value(asset, value);
    }
    assert!(complaints().is_empty());

    fs::rename(game.path("art/a.num"), game.path("art/a.num~")).unwrap();
    game.write("art/a.num", "4");
    watched.until_value(asset, 4);
    fs::remove_file(game.path("art/a.num")).unwrap();
    game.write("art/a.num", "5");
    watched.until_value(asset, 5);
    assert_eq!(game.assets.problem(asset), None);
}

#[test]
fn a_file_or_folder_that_is_gone_for_a_while_keeps_its_value_and_comes_back() {
    let watched @ Watched { game, .. } = &Watched::new(&[("art/deep/a.num", "1")]);
    let asset = game.assets.load_now("art/deep/a.num").unwrap();
    let removals: [&dyn Fn() -> std::io::Result<()>; 2] =
        [&|| fs::remove_file(game.path("art/deep/a.num")), &|| fs::remove_dir_all(game.path("art"))];
    for (value, remove) in (1..).zip(removals) {
        remove().unwrap();
        assert!(watched.pause().contains(&"art/deep/a.num".into()));
        assert_eq!((game.value(asset).unwrap().0, complaints().len()), (value, 1));
        game.write("art/deep/a.num", &(value + 1).to_string());
        watched.until_value(asset, value + 1);
    }

    game.write(".export/deep/a.num", "4");
    fs::rename(game.path("art"), game.path("old")).unwrap();
    fs::rename(game.path(".export"), game.path("art")).unwrap();
    watched.until_value(asset, 4);
    game.write("art/deep/a.num", "5");
    watched.until_value(asset, 5);
}

#[test]
fn a_file_that_was_broken_or_missing_at_first_is_picked_up() {
    let watched @ Watched { game, .. } = &Watched::new(&[("broken.num", "x"), ("Case.num", "3")]);
    let assets = ["broken.num", "new/folder/missing.num", "case.num"].map(|file| game.assets.load_now(file).unwrap());
    assert_eq!((game.assets.stats().failed, complaints().len()), (3, 3));
    game.write("broken.num", "1");
    game.write("new/folder/missing.num", "2");
    fs::rename(game.path("Case.num"), game.path("case.num")).unwrap();
    (1..).zip(assets).for_each(|(value, asset)| watched.until_value(asset, value));
    assert!(complaints().is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_writer_is_waited_out() {
    use std::io::Write;

    let watched @ Watched { game, .. } = &Watched::new(&[("old.txt", "before")]);
    let assets = ["old.txt", "new.txt"].map(|file| game.assets.load_now(file).unwrap());
    let values = || assets.map(|asset| game.assets.get::<Bytes>(asset).map(|bytes| (bytes.to_vec(), bytes.version)));
    complaints();
    let mut files = ["old.txt", "new.txt"].map(|file| fs::File::create(game.path(file)).unwrap());
    for part in ["", "one ", "two"] {
        files.iter_mut().for_each(|file| file.write_all(part.as_bytes()).unwrap());
        fs::read(game.path("old.txt")).unwrap();
        assert!(watched.pause().is_empty());
        assert_eq!(values(), [Some((b"before".into(), 1)), None]);
    }
    drop(files);
    assert_eq!(watched.pause(), ["new.txt", "old.txt"]);
    assert_eq!(values(), [Some((b"one two".into(), 2)), Some((b"one two".into(), 1))]);
    assert!(complaints().is_empty());
}
