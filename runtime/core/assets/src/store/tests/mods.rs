use caffeine_package::Mod;
use xxhash_rust::xxh3::xxh3_64;

use super::*;

impl Game {
    /// Writes a mod that depends on nothing, and opens it.
    pub(super) fn add(&self, name: &str, files: &[(&str, &str)]) -> Arc<Mod> {
        self.write(&format!("mods/{name}/caffeine.toml"), &format!("[package]\nname = '{name}'"));
        files.iter().for_each(|(file, text)| self.write(&format!("mods/{name}/{file}"), text));
        Mod::open(&self.path(&format!("mods/{name}")), self.assets.package().manifest()).unwrap().into()
    }

    /// Has just these on, and returns the change notices that follow.
    pub(super) fn switch(&self, mods: &[&Arc<Mod>]) -> Vec<String> {
        self.assets.set_library(Library::new(self.assets.package().clone(), mods.iter().map(|&of| (of.clone(), true))));
        self.notices()
    }

    fn notices(&self) -> Vec<String> {
        self.assets.land_all();
        self.assets.take_changes().into_iter().map(|(_, path)| path.to_string()).collect()
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.assets.read(&PackagePath::qualified(path).unwrap(), 999).unwrap().to_vec()).unwrap()
    }
}

#[track_caller]
pub(super) fn assert_complaints(expected: &[&[&str]]) {
    let log = complaints();
    assert_eq!(log.len(), expected.len(), "{log:#?}");
    assert!(log.iter().zip(expected).all(|(line, parts)| parts.iter().all(|part| line.contains(part))), "{log:#?}");
}

#[test]
fn a_path_means_what_its_writer_meant() {
    let game = Game::new(&[("a.num", "1"), ("é.num", "2")]);
    game.switch(&[&game.add("hats", &[("a.num", "5")]), &game.add("caps", &[("replace/demo/new.num", "3")])]);
    let handle = |package, text| game.assets.handle_for(package, text).map(|(asset, _)| asset.to_bits());
    assert_eq!(handle("hats", "./a.num"), Ok(xxh3_64(b"hats:a.num")));
    assert_eq!(handle("demo", "hats:a.num"), Ok(xxh3_64(b"hats:a.num")));
    assert_eq!(handle("hats", "demo:a.num"), Ok(xxh3_64(b"demo:a.num")));
    assert_eq!(handle("hats", "demo:e\u{301}.num"), handle("demo", "é.num"));
    assert!(
        [handle("hats", "demo:new.num"), handle("hats", "nothing"), handle("demo", "nothing")]
            .iter()
            .all(Result::is_ok)
    );
    assert!(matches!(handle("hats", "demo:b.num"), Err(RequestError::Missing(_))));
    assert!(matches!(handle("caps", "hats:a.num"), Err(RequestError::Path(_))));
    assert_eq!(game.assets.catalog().files.len(), 0);
    assert_eq!(game.value(game.assets.load_now("hats:a.num").unwrap()), Some((5, 1)));
    assert_eq!(game.assets.know("demo:a.num"), game.assets.know("a.num"));
}

#[test]
fn exactly_what_has_another_source_loads_again() {
    let game = Game::new(&[("a.num", "1"), ("b.num", "2")]);
    let low = game.add("low", &[("replace/demo/a.num", "10"), ("replace/demo/new.num", "30"), ("own.num", "7")]);
    let top = game.add("top", &[("replace/demo/a.num", "20")]);
    let [a, b] = ["a.num", "b.num"].map(|file| game.assets.load_now(file).unwrap());
    assert_eq!(game.switch(&[&top]), ["a.num"]);
    assert_eq!(game.switch(&[&low, &top]), ["new.num"]);
    let [new, own] = ["new.num", "low:own.num"].map(|file| game.assets.load_now(file).unwrap());
    assert_eq!(game.switch(&[&low, &top]), [""; 0]);
    assert_eq!([a, b, new, own].map(|asset| game.value(asset).unwrap()), [(20, 2), (2, 1), (30, 1), (7, 1)]);
    assert_eq!(game.switch(&[&low]), ["a.num"]);
    assert_eq!(game.switch(&[&game.add("low", &[("own.num", "8")])]), ["a.num", "low:own.num", "new.num"]);
    assert_eq!([a, own].map(|asset| game.value(asset).unwrap().0), [10, 8]);

    game.switch(&[]);
    assert_eq!([a, b, new, own].map(|asset| game.value(asset).map(|it| it.0)), [Some(1), Some(2), None, None]);
    assert_eq!((game.assets.stats().cached_bytes, game.assets.stats().failed), (3, 0));
    assert_complaints(&[]);
}

#[test]
fn a_broken_replacement_gives_way_and_is_logged_once() {
    let game = Game::new(&[("a.num", "1"), ("a.json", "[1]")]);
    let low = game.add("low", &[("replace/demo/a.num", "10"), ("replace/demo/a.json", r#"{"version":1}"#)]);
    game.switch(&[&low, &game.add("top", &[("replace/demo/a.num", "x"), ("replace/demo/a.json", "[2")])]);
    let asset = game.assets.load_now("a.num").unwrap();
    assert_eq!(
        (game.value(asset), game.text("a.json"), game.text("a.json")),
        (Some((10, 1)), "[1]".into(), "[1]".into())
    );
    assert_complaints(&[&["`top`", "a.num: not a number"], &["`top`", "a.json:1:3"], &["`low`", "cannot be replaced"]]);

    game.write("mods/top/replace/demo/a.num", "20");
    assert!(game.assets.reload(game.path("mods/top/replace/demo/a.num").canonicalize().unwrap()));
    assert_eq!(game.notices(), ["a.num", "top:replace/demo/a.num"]);
    assert_eq!(game.value(asset), Some((20, 2)));
}

#[test]
fn patches_merge_in_order_and_a_broken_one_leaves_no_trace() {
    let scene = r#"{ "version": 1, "entities": [] }"#;
    let game = Game::new(&[("a.json", r#"{"x":1,"y":1,"l":[]}"#), ("scene.json", scene)]);
    let first =
        game.add("first", &[("patch/demo/a.json", "\u{feff}{\"x\":2,\r\n\"y\":2}"), ("patch/demo/scene.json", "{}")]);
    let broken = game.add("broken", &[("patch/demo/a.json", "{\"x\":9,\n\"l\":{\"$add\":9}}")]);
    game.switch(&[&first, &broken, &game.add("last", &[("patch/demo/a.json", r#"{"y":3}"#)])]);
    assert_eq!([game.text("a.json"), game.text("scene.json")], [r#"{"x":2,"y":3,"l":[]}"#, scene]);
    let data = game.assets.load_blocking::<Bytes>("a.json").unwrap();
    assert_eq!(&data.get().unwrap()[..], game.text("a.json").as_bytes());
    assert_complaints(&[&["`broken`", "a.json:2:6: `$add` takes a list", "left out"]]);

    game.write("mods/broken/patch/demo/a.json", r#"{"l":{"$add":[9]}}"#);
    assert!(game.assets.reload("broken:patch/demo/a.json"));
    assert_eq!(game.notices(), ["a.json", "broken:patch/demo/a.json"]);
    assert_eq!(game.text("a.json"), r#"{"x":2,"y":3,"l":[9]}"#);
}

#[test]
fn a_listing_has_what_mods_add() {
    let game = Game::new(&[("items/axe.json", "1"), ("items.txt", "")]);
    let files = ["items/axe.json", "items/bow.json", "items/rare/orb.json", "items2/x.json"]
        .map(|it| format!("replace/demo/{it}"));
    let mut files: Vec<_> = files.iter().map(|file| (&**file, "2")).collect();
    files.push(("replace/demo/items/bad.json", "{"));
    game.switch(&[&game.add("more", &files), &game.add("same", &files[..3])]);
    let list = |folder: &str| {
        let entries = game.assets.list(&folder.parse().unwrap()).ok()?;
        Some(entries.into_iter().map(|entry| entry.name + if entry.is_folder { "/ " } else { " " }).collect::<String>())
    };
    assert_eq!(list("items").unwrap(), "axe.json bow.json rare/ ");
    assert_eq!(list("items/rare").unwrap(), "orb.json ");
    assert_eq!(list(".").unwrap(), "caffeine.toml items/ items.txt items2/ ");
    assert_eq!([list("item"), list("items/bow.json")], [None, None]);
    assert_complaints(&[&["`more`", "bad.json:1:2"]]);
}

#[test]
fn a_catalog_keeps_the_paths_of_an_absent_mod() {
    let game = Game::new(&[]);
    let hats = game.add("hats", &[("a.num", "5"), ("replace/demo/new.num", "6")]);
    game.switch(&[&hats]);
    let [own, added] = ["hats:a.num", "new.num"].map(|file| game.assets.load_now(file).unwrap());
    let saved = game.assets.catalog();

    let game = Game { assets: open(&game.folder, &game.pool), ..game };
    game.assets.prefetch(&saved);
    game.assets.restore(&saved);
    game.assets.land_all();
    assert_eq!((game.assets.catalog(), game.assets.stats().failed), (saved, 0));
    game.switch(&[&hats]);
    assert_eq!([own, added].map(|asset| game.value(asset)), [Some((5, 1)), Some((6, 1))]);
    assert_complaints(&[]);
}

#[test]
fn an_audit_tells_broken_files_from_conflicts() {
    let game = Game::new(&[("hero.num", "1"), ("b.num", "1"), ("data.json", "{}"), ("s.json", r#"{"version":1}"#)]);
    let one = [
        ("replace/demo/hero.num", "2"),
        ("replace/demo/b.num", "x"),
        ("replace/demo/Hero.num", "2"),
        ("replace/demo/s.json", "{}"),
        ("replace/demo/data.json", "{}"),
        ("patch/demo/data.json", r#"{"x":1,"y":1}"#),
        ("patch/demo/s.json", "not ours"),
    ];
    let two =
        [("replace/demo/hero.num", "3"), ("patch/demo/data.json", r#"{"x":2,"y":1}"#), ("patch/demo/dta.json", "{}")];
    game.switch(&[&game.add("one", &one), &game.add("two", &two)]);
    let found: Vec<_> =
        game.assets.audit().iter().map(|it| format!("{:?} {} {}", it.kind, it.of, it.problem.message)).collect();
    let expected = [
        "Doubtful one it adds `Hero.num` and replaces nothing; did you mean `hero.num`?",
        "Broken one not a number",
        "Conflict(\"one\") two `one` replaces `data.json`",
        "Conflict(\"one\") two `one` and `two` disagree on `x`",
        "Broken two it has nothing to patch",
        "Conflict(\"one\") two `one` and `two` both replace `hero.num`",
        "Broken one a scene or a prefab cannot be replaced",
    ];
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(it, start)| it.starts_with(start)),
        "{found:#?}"
    );
    assert_complaints(&[]);
}
