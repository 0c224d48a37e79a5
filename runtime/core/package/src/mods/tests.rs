use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::Library;

struct Shelf {
    folder: TempDir,
    game: Package,
}

impl Shelf {
    fn new(rest: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let game = Package::loose(folder.path(), &format!("[package]\nname = 'game'\n[game]\n{rest}")).unwrap();
        Self { folder, game }
    }

    fn try_add(&self, name: &str, rest: &str, files: &[&str]) -> Result<Mod, Problem> {
        let root = tempfile::tempdir_in(self.folder.path()).unwrap().keep();
        fs::write(root.join("caffeine.toml"), format!("[package]\nname = '{name}'\n{rest}")).unwrap();
        for file in files {
            fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            fs::write(root.join(file), file).unwrap();
        }
        Mod::open(&root, self.game.manifest())
    }

    fn add(&self, name: &str, rest: &str) -> Arc<Mod> {
        Arc::new(self.try_add(name, rest, &[]).unwrap())
    }
}

#[test]
fn each_skipped_mod_has_its_reason_and_takes_its_dependants_along() {
    let shelf = Shelf::new("");
    let found = [
        ("a", "depends = { z = '0.1', gone = { version = '1', optional = true }, twin = { optional = true } }"),
        ("z", "depends.game = '^0.1'"),
        ("m", ""),
        ("lost", "depends.gone = '1.2'"),
        ("orphan", "depends.lost = '*'"),
        ("old", "depends.game = '2'"),
        ("picky", "depends.m = { version = '2', optional = true }"),
        ("egg", "depends.hen = '*'"),
        ("hen", "depends.egg = '*'"),
        ("cook", "depends.egg = '*'"),
        ("vain", "depends.vain = '*'"),
        ("twin", ""),
        ("twin", ""),
        ("game", ""),
    ];
    let order = LoadOrder::new(shelf.game.manifest(), &found.map(|(name, rest)| shelf.add(name, rest)));
    assert!(order.mods.iter().map(|found| found.name()).eq(["m", "z", "a"]));
    let expected = [
        ("cook", "it needs `egg`, which is skipped"),
        ("egg", "its dependencies make a cycle: `egg` needs `hen` needs `egg`"),
        ("game", "it has the game's name"),
        ("hen", "its dependencies make a cycle"),
        ("lost", "it needs `gone` ^1.2, which is missing or cannot be read"),
        ("old", "it needs `game` ^2, and the version here is 0.1.0"),
        ("orphan", "it needs `lost`, which is skipped"),
        ("picky", "it needs `m` ^2, and the version here is 0.1.0"),
        ("twin", "it is there more than once"),
        ("twin", "it is there more than once"),
        ("vain", "its dependencies make a cycle: `vain` needs `vain`"),
    ];
    assert_eq!(order.skipped.len(), expected.len());
    for ((found, reason), (name, start)) in order.skipped.iter().zip(expected) {
        assert!(found.name() == name && reason.starts_with(start), "{}: {reason}", found.name());
    }
}

#[test]
fn any_graph_gives_one_order_with_dependencies_first() {
    let (shelf, mut rng) = (Shelf::new(""), fastrand::Rng::with_seed(2));
    for _ in 0..100 {
        let mut make = |index| {
            let mut rest = String::new();
            for other in 0..9 {
                if rng.u8(..9) == 0 {
                    rest += &format!("depends.m{other} = {{ optional = {} }}\n", rng.bool());
                }
            }
            shelf.add(&format!("m{index}"), &rest)
        };
        let mut found: Vec<_> = (0..8).map(&mut make).collect();
        let names = |found: &[Arc<Mod>]| {
            let order = LoadOrder::new(shelf.game.manifest(), found);
            assert_eq!(order.mods.len() + order.skipped.len(), 8);
            for (at, loaded) in order.mods.iter().enumerate() {
                for dependency in &loaded.manifest().depends {
                    let place = order.mods.iter().position(|other| other.name() == dependency.name.value);
                    assert!(place.map_or(dependency.optional, |place| place < at));
                }
            }
            order.mods.iter().map(|found| found.name().to_owned()).collect::<Vec<_>>()
        };
        let first = names(&found);
        rng.shuffle(&mut found);
        assert_eq!(names(&found), first);
    }
}

#[test]
fn a_permission_is_requested_and_within_the_policy() {
    let shelf = Shelf::new("mods = { allow = ['write:*', 'use:time'], deny = ['write:game.Score', 'read:game.Key'] }");
    let found = shelf.add("a", "[permissions]\nwrite = ['game.*']\nread = 'Name'\nuse = ['time', 'quit', 'scene']");
    let has = |right, name| found.grants().has(right, name);
    assert!(has(Right::Write, "game.Coin") && has(Right::Read, "game.Coin") && has(Right::Read, "Name"));
    assert!(!has(Right::Write, "game.Score") && !has(Right::Write, "game.Key") && !has(Right::Read, "game.Key"));
    assert!(!has(Right::Write, "Name") && !has(Right::Edit, "game.Coin") && !has(Right::Read, "Sprite"));
    assert!(has(Right::Use, "time") && !has(Right::Use, "quit"));
    let warnings: Vec<_> = found.warnings().iter().map(|problem| problem.message.as_str()).collect();
    assert_eq!(
        warnings,
        ["the game does not grant `use:quit` to mods", "this engine has no subsystem `scene`; did you mean `scenes`?"]
    );
}

#[test]
fn only_files_that_may_be_changed_are() {
    let shelf = Shelf::new("mods.deny = ['file:data/prices*']\n[limits.mods]\nfiles = 12");
    let good = ["replace/game/art/a.png", "replace/base/b.png", "patch/game/level.caf"];
    let bad = ["replace/game/x.wasm", "replace/game/x.WGSL", "replace/other/c.png", "replace/d.png"];
    let worse = ["patch/game/a.png", "patch/game/data/prices.json"];
    let found = shelf.try_add("a", "depends.base = '*'", &[&good[..], &bad, &worse].concat()).unwrap();
    let targets = |change| found.changes(change).keys().map(PackagePath::as_str).collect::<Vec<_>>();
    assert_eq!(
        (targets(Change::Replace), targets(Change::Patch)),
        (vec!["art/a.png", "base:b.png"], vec!["level.caf"])
    );
    assert_eq!(found.warnings().len(), bad.len() + worse.len());
    let deep = format!("patch/{}x.json", "game/".repeat(12));
    assert!(shelf.try_add("b", "", &[&deep]).unwrap_err().message.contains("more than 12 files and folders"));
}

#[test]
fn a_path_reaches_only_what_its_package_may() {
    let shelf = Shelf::new("");
    let mods = [("base", "", true), ("off", "", false), ("hats", "depends = { base = '*', off = '*' }", true)];
    let library = Library::new(shelf.game.clone(), mods.map(|(name, rest, is_on)| (shelf.add(name, rest), is_on)));
    for (from, text, meant) in [
        ("game", "a.png", "a.png"),
        ("game", "hats:a.png", "hats:a.png"),
        ("hats", "a.png", "hats:a.png"),
        ("hats", "game:a.png", "a.png"),
        ("hats", "base:a.png", "base:a.png"),
    ] {
        let path = library.resolve(from, text).unwrap();
        assert_eq!((path.as_str(), library.spell(from, &path).as_str()), (meant, text));
    }
    for (from, text) in [
        ("game", "off:a"),
        ("hats", "off:a"),
        ("base", "hats:a"),
        ("hats", "game:../a"),
        ("hats", "../a"),
        ("hats", "game:.env"),
    ] {
        assert!(library.resolve(from, text).is_err(), "{from} {text}");
    }
    assert!(library.read(&library.resolve("hats", "base:caffeine.toml").unwrap(), 99).unwrap().ends_with(b"'base'\n"));
}

#[test]
fn a_folder_of_mods_holds_what_players_put_there() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for file in ["a/caffeine.toml", "b/b/caffeine.toml", "c.ZIP", "notes.txt", "._c.zip", "__MACOSX/x", "empty/x"] {
        fs::create_dir_all(at(file).parent().unwrap()).unwrap();
        fs::write(at(file), "").unwrap();
    }
    assert_eq!(mods_in(folder.path()).unwrap(), ["a", "b/b", "c.ZIP", "empty"].map(at));
    assert_eq!(mods_in(&at("a")).unwrap(), [at("a")]);
    assert!(mods_in(&at("nowhere")).unwrap_err().message.starts_with("cannot read this folder of mods"));
}
