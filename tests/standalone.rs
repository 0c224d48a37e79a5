//! `caffeine pack --standalone`, and the folder that it makes in a player's hands.

use crate::support::{Handmade, Outcome, Project, assert_mentions, caffeine, read_json, small_game};
use serde_json::json;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn command(folder: &Path, arguments: &str) -> Outcome {
    Outcome::of(caffeine().current_dir(folder).args(arguments.split(' ')))
}

fn program(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{EXE_SUFFIX}"))
}

/// On a machine with no tools, and in some other folder.
fn as_player(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
    command.env("HOME", home).env("CAFFEINE_CACHE_DIR", home.join("cache")).env("SDL_AUDIO_DRIVER", "dummy");
    command.current_dir(home);
    command
}

fn names(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

#[test]
fn the_folder_plays_anywhere_with_its_mods_as_the_project_does() {
    let (project, home) = (Project::saga(), tempfile::tempdir().unwrap());
    project.add_mod("hats", &Handmade::with_systems("a hat is worn", json!([{ "name": "wear" }])), "", "");
    Outcome::of(&mut project.command("run --ticks 30 --report out.json")).succeeded();
    let expected = read_json(&project.path("out.json"));
    let log = Outcome::of(&mut project.command("pack --standalone")).succeeded();
    assert_mentions(&log, &["lab.game.zip", "hats.zip", "Hand out the folder lab-0.1.0."]);
    assert!(!log.contains("left out"), "{log}");
    let folder = home.path().join("my games é");
    fs::rename(project.path("lab-0.1.0"), &folder).unwrap();
    drop(project);

    assert_eq!(names(&folder), ["ENGINE-LICENSES.txt", &format!("lab{EXE_SUFFIX}"), "lab.game.zip", "mods"]);
    assert_mentions(&fs::read_to_string(folder.join("ENGINE-LICENSES.txt")).unwrap(), &["wasmtime", "Sam Lantinga"]);
    let play =
        |arguments: &str| Outcome::of(as_player(&program(&folder, "lab"), home.path()).args(arguments.split(' ')));
    assert_mentions(&play("--headless --data data --ticks 30 --report out.json").succeeded(), &["a hat is worn"]);
    let report = read_json(&home.path().join("out.json"));
    assert_eq!([&report["world_hash"], &report["mods"][0]["status"]], [&expected["world_hash"], &json!("on")]);
    assert_eq!(play("--version").succeeded(), format!("lab 0.1.0 (Caffeine {})\n", env!("CARGO_PKG_VERSION")));
    assert_mentions(&play("--help").succeeded(), &["Plays lab.", "--without-mod"]);
    assert_eq!(play("build").code, Some(2), "a game builds nothing");

    // A player who has `caffeine` makes mods for it.
    assert_mentions(&command(&folder, "types .").succeeded(), &["struct Mote"]);
    command(&folder, "new mods/moons --mod-of .").succeeded();
    assert_mentions(&command(&folder, "check mods/hats.zip").succeeded(), &["checked against lab 0.1.0"]);

    fs::write(folder.join("lab.game.zip"), "half a download").unwrap();
    play("--headless").failed_with(&["lab.game.zip", "install it again"]);
    fs::remove_file(folder.join("lab.game.zip")).unwrap();
    Outcome::of(as_player(&program(&folder, "lab"), home.path()).env("SDL_VIDEO_DRIVER", "dummy"))
        .failed_with(&["lab.game.zip: the game's files are missing"]);
}

#[test]
fn packing_again_updates_the_folder_and_loses_nothing() {
    let game = small_game("", "");
    let (here, folder) = (game.path(), game.path().join("small-1.0.0"));
    command(here, "pack --standalone").succeeded();
    let first = fs::read(folder.join("small.game.zip")).unwrap();
    fs::write(folder.join("READ ME.txt"), "mine").unwrap();
    assert_mentions(&command(here, "pack --standalone").succeeded(), &["was there  READ ME.txt"]);
    assert_eq!(fs::read(folder.join("small.game.zip")).unwrap(), first, "a pack does not take the last one in");

    fs::write(here.join("new.txt"), "new").unwrap();
    fs::create_dir_all(here.join("mods/raw")).unwrap();
    let raw = "[package]\nname = 'raw'\n[[guest]]\nname = 'main'\nlanguage = 'c'";
    fs::write(here.join("mods/raw/caffeine.toml"), raw).unwrap();
    let before = names(&folder);
    command(here, "pack --standalone").failed_with(&["main.wasm", "caffeine build", "raw"]);
    assert_eq!((names(&folder), fs::read(folder.join("small.game.zip")).unwrap()), (before.clone(), first.clone()));

    fs::write(here.join("mods/raw/caffeine.toml"), "[package]\nname = 'raw'").unwrap();
    command(here, "pack mods/raw --out mods").succeeded();
    command(here, "pack --standalone").failed_with(&["raw-0.1.0.zip", "is the mod `raw` too"]);
    fs::remove_dir_all(here.join("mods/raw")).unwrap();
    command(here, "pack --standalone").succeeded();
    assert_ne!(fs::read(folder.join("small.game.zip")).unwrap(), first);
    assert_eq!((names(&folder), names(&folder.join("mods"))), (before, vec!["raw.zip".into()]));
    assert_eq!(fs::read_to_string(folder.join("READ ME.txt")).unwrap(), "mine");
}

#[test]
fn no_copy_of_the_engine_and_no_draft_is_packed() {
    let game = small_game("", "");
    let (here, folder) = (game.path(), game.path().join("small-1.0.0"));
    fs::write(here.join("rom.bin"), b"\x7fELF for an emulator").unwrap();
    let other = format!("\x7fELF a player of Caffeine {} games", env!("CARGO_PKG_VERSION"));
    fs::write(here.join("engine"), other).unwrap();
    let pack = || command(here, "pack --standalone --runtime engine").succeeded();
    assert_mentions(&pack(), &["rom.bin", "Packed 3 files"]);

    fs::create_dir(here.join("renamed")).unwrap();
    fs::copy(folder.join("small.game.zip"), here.join("renamed/Big.game.zip")).unwrap();
    let mut zip = rawzip::ZipArchiveWriter::new(fs::File::create(here.join("for-linux.zip")).unwrap());
    let (mut entry, config) = zip.new_file("small-1.0.0/small.game.zip").start().unwrap();
    let (_, written) = config.wrap(&mut entry).finish().unwrap();
    entry.finish(written).unwrap();
    zip.finish().unwrap();
    fs::write(here.join("small-1.0.0.tar.gz"), "").unwrap();
    fs::create_dir_all(folder.join(".caffeine-draft-cut/mods")).unwrap();
    assert_mentions(&pack(), &["Packed 3 files"]);
    assert_eq!(names(&folder), ["ENGINE-LICENSES.txt", "mods", "small", "small.game.zip"]);
}

#[test]
fn the_folder_is_checked_as_a_player_will_have_it() {
    let game = small_game("", "");
    let here = game.path();
    fs::create_dir_all(here.join("mods/hats")).unwrap();
    fs::write(here.join("mods/hats/caffeine.toml"), "[package]\nname = 'hats'").unwrap();
    command(here, "pack --standalone").succeeded();
    command(here, "pack mods/hats --out small-1.0.0/mods").succeeded();
    assert_mentions(&command(here, "pack --standalone").succeeded(), &["warning: ", "more than once"]);
    fs::write(here.join("main.json"), "{").unwrap();
    command(here, "pack --standalone --out other").failed_with(&["other is written, but", "main.json:1"]);
}

#[test]
fn what_cannot_make_a_folder_for_players_is_refused() {
    let game = small_game("", "");
    fs::create_dir(game.path().join("hats")).unwrap();
    fs::write(game.path().join("hats/caffeine.toml"), "[package]\nname = 'hats'").unwrap();
    fs::write(game.path().join("other"), b"\x7fELF and so on").unwrap();
    let before = names(game.path());
    for (arguments, cause) in [
        ("hats", "it is a mod"),
        ("--out .", "it holds other things"),
        ("--out main.json", "main.json: it is no folder"),
        ("--out game.zip", "makes a folder, and not a zip"),
        ("--out no/where", "there is no folder no"),
        ("--runtime main.json", "main.json: it is no program for Linux, macOS or Windows"),
        ("--runtime hats", "hats: it is no program"),
        ("--runtime other", "other: it is not this version of `caffeine`"),
        ("--runtime missing", "cannot read missing"),
    ] {
        command(game.path(), &format!("pack --standalone {arguments}")).failed_with(&[cause]);
        assert_eq!(names(game.path()), before);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_player_sees_a_window_while_waiting_and_when_it_cannot_start() {
    use crate::support::{Running, wait_until};
    let (desktop, game, home) = (crate::window::Desktop::new(), small_game("", ""), tempfile::tempdir().unwrap());
    Outcome::of(caffeine().arg("pack").arg(game.path()).args(["--standalone", "--out"]).arg(home.path())).succeeded();
    let player = || {
        let mut player = as_player(&home.path().join("small"), home.path());
        player.env("DISPLAY", &desktop.display);
        player
    };
    let see =
        |title: &str| wait_until(title, || (desktop.xdotool("getactivewindow getwindowname") == title).then_some(()));
    // A key that comes in a window's first moment may be lost.
    let close = |title: &str, key: &str| {
        see(title);
        wait_until("the window has gone", || {
            desktop.xdotool(&format!("key {key}"));
            std::thread::sleep(std::time::Duration::from_millis(200));
            (desktop.xdotool("getactivewindow getwindowname") != title).then_some(())
        });
    };

    // It opens for as long as nobody writes this script.
    Outcome::of(Command::new("mkfifo").arg(home.path().join("slow"))).succeeded();
    let running = Running::start(player().args(["--input", "slow", "--report", "report.json"]));
    see("Starting Small");
    fs::write(home.path().join("slow"), "").unwrap();
    see("Small");
    running.interrupt();
    running.finish().succeeded();
    assert_eq!(read_json(&home.path().join("report.json"))["scenes"], json!(["main.json"]));

    let running = Running::start(player().args(["--input", "slow"]));
    close("Starting Small", "alt+F4");
    running.finish().succeeded();

    let running = Running::start(player().env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none"));
    close("Small cannot start", "Return");
    running.finish().failed_with(&["Vulkan"]);
    let running = Running::start(player().env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none"));
    see("Small cannot start");
    running.interrupt();
    let Outcome { code, log } = running.finish();
    assert!(code == Some(130) && log.contains("Vulkan"), "{code:?}: {log}");

    fs::remove_file(home.path().join("small.game.zip")).unwrap();
    let running = Running::start(&mut player());
    close("small cannot start", "Escape");
    running.finish().failed_with(&["the game's files are missing"]);
}
