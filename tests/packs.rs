//! `caffeine pack`, and games that are zips.

use crate::support::{Lab, Outcome, Project, assert_mentions, caffeine, read_json, small_game};
use caffeine::Game;
use rawzip::{CompressionMethod, ZipArchive};
use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

const BUILT_GUEST: &str = "[[guest]]\nname = 'main'\nlanguage = 'rust'\n";

/// Each file holds its own path.
fn fill(folder: &Path, paths: &str) {
    for path in paths.split_whitespace() {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), path).unwrap();
    }
}

fn command(folder: &Path, arguments: &str) -> Outcome {
    Outcome::of(caffeine().current_dir(folder).args(arguments.split(' ')))
}

/// In the zip's order, with `=` before each file that is stored.
fn entries(zip: &Path) -> String {
    let archive = ZipArchive::from_slice(fs::read(zip).unwrap()).unwrap();
    let names = archive.entries().map(Result::unwrap).map(|entry| {
        let is_stored = entry.compression_method() == CompressionMethod::STORE && !entry.is_dir();
        format!("{}{}", if is_stored { "=" } else { "" }, str::from_utf8(entry.file_path().as_bytes()).unwrap())
    });
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_pack_plays_as_its_folder_does_and_shares_its_saves() {
    let project = Project::saga();
    Outcome::of(&mut project.command("pack")).succeeded();
    fs::rename(project.path("lab-0.1.0.zip"), project.data().join("game.zip")).unwrap();
    let end = |game: &Path, arguments: &str| {
        Outcome::of(project.command(&format!("run --report out.json {arguments}")).arg(game)).succeeded();
        let report = read_json(&project.path("out.json"));
        ["world_hash", "entities", "failed_assets"].map(|key| report[key].clone())
    };
    let (folder, zip) = (Path::new("."), &project.data().join("game.zip"));
    let expected = end(folder, "--seed 3 --ticks 120");
    assert_eq!(end(zip, "--seed 3 --ticks 120"), expected);
    for (saver, loader) in [(folder, &**zip), (zip, folder)] {
        end(saver, "--seed 3 --ticks 50 --save half");
        assert_eq!(end(loader, "--load half --ticks 70"), expected);
    }
    // The zip's own scene comes before the file of that name here.
    let expected = end(folder, "--scene b.json --ticks 5");
    project.write("b.json", "broken");
    assert_eq!(end(zip, "--scene b.json --ticks 5"), expected);
}

#[test]
fn a_guest_reads_and_lists_a_pack_as_it_does_the_folder() {
    let project = Project::new("director", "");
    project.write("levels/cafe\u{301}.txt", "hot").write("levels/more/.keep", "");
    Outcome::of(&mut project.command("pack --out game.zip")).succeeded();
    let cue = "list levels; list levels/more; text levels/caf\u{e9}.txt";
    let answer = Lab(Lab::builder(&project.path("game.zip")).data(project.data()).open().unwrap()).ask(cue);
    assert_mentions(&answer, &["caf\u{e9}.txt more", "hot"]);
    assert_eq!(answer, project.open().ask(cue));
}

#[test]
fn a_pack_has_what_runs_and_is_the_same_every_time() {
    let game = small_game(BUILT_GUEST, "");
    let (game, zip) = (game.path(), game.path().join("small-1.0.0.zip"));
    fill(game, "build/main.wasm art/target/aim.PNG art/b.wgsl README.md saves/.keep more/other.zip");
    fill(game, "src/lib.rs src/notes.txt src/lost.png build.rs tests/a.rs Cargo.toml Cargo.lock main.json~");
    fill(game, "target/debug/x .git/config .env art/.DS_Store art/Thumbs.db small-0.9.0.zip out/CACHEDIR.TAG out/x");
    let log = command(game, "pack").succeeded();
    let expected =
        "README.md art/b.wgsl =art/target/aim.PNG build/main.wasm caffeine.toml main.json =more/other.zip saves/";
    assert_eq!(entries(&zip), expected);
    assert_mentions(&log, &["28 B  art/ (2 files)", "Packed 7 files of", "into small-1.0.0.zip, which has"]);
    assert_mentions(&log, &["src/lost.png is left out with a guest's sources"]);
    assert_eq!(log.matches("left out").count(), 1, "{log}");

    let first = fs::read(&zip).unwrap();
    File::options().write(true).open(game.join("README.md")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    for (out, written) in [("demo.zip", "demo.zip"), ("demo.zip", "demo.zip"), ("art", "art/small-1.0.0.zip")] {
        command(game, &format!("pack --out {out}")).succeeded();
        assert!(fs::read(game.join(written)).unwrap() == first, "{}", entries(&game.join(written)));
    }
}

#[test]
fn sources_stay_out_wherever_they_are_and_what_the_manifest_names_goes_in() {
    for (keys, files, expected) in [
        ("source = '.'", "build/main.wasm art/a.txt lib.rs src/a.txt", "art/a.txt build/main.wasm"),
        (
            "source = 'code'\nfile = 'code/a.wasm'",
            "code/a.wasm code/a.txt code/Cargo.toml code/target/x",
            "code/a.wasm",
        ),
        ("source = 'a/src'\nfile = 'target/a.wasm'", "a/Cargo.toml a/target/x a/src/x target/a.wasm", "target/a.wasm"),
        ("source = 'gone'\nfile = '.out/a.wasm'", ".out/a.wasm .out/b.wasm", ".out/a.wasm"),
    ] {
        let game = small_game(&format!("{BUILT_GUEST}{keys}"), "");
        fill(game.path(), files);
        command(game.path(), "pack --out a.zip").succeeded();
        let entries = entries(&game.path().join("a.zip"));
        let rest: Vec<_> = entries.split(' ').filter(|name| !["caffeine.toml", "main.json"].contains(name)).collect();
        assert_eq!(rest.join(" "), expected, "{keys}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_packed_as_a_copy_and_brings_nothing_private() {
    let (game, outside) = (small_game(BUILT_GUEST, ""), tempfile::tempdir().unwrap());
    let game = game.path();
    fill(game, "art/a.txt .env src/notes.txt target/main.wasm build/.keep");
    fill(outside.path(), "private");
    let link = |name: &str, target: &Path| std::os::unix::fs::symlink(target, game.join(name)).unwrap();
    let inside = [("skin", "art"), ("b.txt", "art/a.txt"), ("build/main.wasm", "../target/main.wasm")];
    let left_out = [("up", "."), ("env", ".env"), ("code", "src"), ("dangling", "nothing")];
    inside.iter().chain(&left_out).for_each(|(name, target)| link(name, Path::new(target)));
    link("away", outside.path());
    let log = command(game, "pack --out a.zip").succeeded();
    assert_eq!(entries(&game.join("a.zip")), "art/a.txt b.txt build/main.wasm caffeine.toml main.json skin/a.txt");
    for name in ["up", "env", "code", "dangling", "away"] {
        assert_mentions(&log, &[&format!("{name} is left out")]);
    }
    let package = caffeine_package::Package::open(game.join("a.zip")).unwrap();
    assert_eq!(package.read(&"b.txt".parse().unwrap(), 99).unwrap(), b"art/a.txt");
}

#[test]
fn a_refusal_says_how_to_mend_it_and_leaves_the_last_pack() {
    let game = small_game(BUILT_GUEST, "");
    let game = game.path();
    fill(game, "small-1.0.0.zip");
    command(game, "pack").failed_with(&["build/main.wasm", "guest `main` is missing", "`caffeine build .`"]);
    fill(game, "build/main.wasm");
    command(game, "pack --out main.json").failed_with(&["main.json: end the name in .zip"]);
    command(game, "pack --out no/a.zip").failed_with(&["there is no folder no"]);
    // It is sparse, and never read.
    File::create(game.join("huge")).unwrap().set_len(17 << 30).unwrap();
    command(game, "pack").failed_with(&["huge", "limit of 16 GiB"]);
    fs::rename(game.join("main.json"), game.join("Main.json")).unwrap();
    command(game, "pack").failed_with(&["there is `Main.json`"]);
    fs::remove_file(game.join("Main.json")).unwrap();
    command(game, "pack").failed_with(&["main.json: the start scene is missing", "correct `start`"]);
    assert_eq!(fs::read(game.join("small-1.0.0.zip")).unwrap(), b"small-1.0.0.zip");
    assert_eq!(fs::read_dir(game).unwrap().count(), 4);
    command(small_game("theme = 'look.json'", "").path(), "pack").failed_with(&["look.json: the theme is missing"]);
}

#[test]
fn a_zip_serves_single_files_and_is_neither_built_nor_watched() {
    let project = Project::saga();
    let here = project.data();
    Outcome::of(project.command("pack --out").arg(here.join("game.zip"))).succeeded();
    fs::copy(project.path("b.json"), here.join("mine.json")).unwrap();
    let log = command(here, "inspect mine.json --game game.zip").succeeded();
    assert!(log.contains("kind: scene") && !log.contains("no such file"), "{log}");
    command(here, "convert mine.json mine.caf --game game.zip").succeeded();
    command(here, "view mine.json --game game.zip --headless").succeeded();
    command(here, "run game.zip --headless --ticks 1 --data . --scene mine.json").succeeded();
    command(here, "run game.zip --headless --data . --scene bb.json")
        .failed_with(&["game.zip/bb.json: no such file; did you mean `b.json`?"]);

    for verb in ["build", "dev", "pack"] {
        command(here, &format!("{verb} game.zip")).failed_with(&["game.zip: a zip cannot be", "give the folder"]);
    }
    let watched = Game::builder(here.join("game.zip")).watch(true).open();
    assert_mentions(&watched.err().unwrap().to_string(), &["a zip cannot be watched"]);
    fs::write(here.join("cut.zip"), &fs::read(here.join("game.zip")).unwrap()[..999]).unwrap();
    command(here, "run cut.zip --headless").failed_with(&["cut.zip: this is no zip, or its end is missing"]);
}

#[test]
fn zips_that_other_programs_made_play() {
    let data = tempfile::tempdir().unwrap();
    for (name, bytes) in
        [("info-zip.zip", &include_bytes!("zips/info-zip.zip")[..]), ("python.zip", include_bytes!("zips/python.zip"))]
    {
        fs::write(data.path().join(name), bytes).unwrap();
        command(data.path(), &format!("run {name} --headless --ticks 1 --data . --dump end.json")).succeeded();
        assert_eq!(read_json(&data.path().join("end.json"))["entities"][0]["name"], "Hero", "{name}");
    }
}

#[test]
fn a_games_mods_are_neither_packed_nor_checked_as_its_files() {
    let game = small_game("", "");
    fill(game.path(), "mods/notes/broken.json");
    let log = command(game.path(), "pack --out game.zip").succeeded();
    assert!(log.contains("mods is left out, as it is no part of the game") && !log.contains("special"), "{log}");
    assert!(!entries(&game.path().join("game.zip")).contains("mods"));
    assert!(!command(game.path(), "check .").log.contains("broken.json"));
}
