//! `guests/fireflies`, and the commands for a language with no SDK.

use super::{place_of, run};
use crate::support::{Lab, Outcome, assert_mentions, checkout, copy_sources, read_json};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn build(game: &Path) {
    let zig = caffeine::cache_folder().unwrap().join("toolchains/zig-0.15.2/ziglang");
    assert!(zig.is_dir(), "`scripts/setup --test` installs {}", zig.display());
    let ours = Path::new(env!("CARGO_BIN_EXE_caffeine")).parent().unwrap().into();
    let path = env::join_paths([zig, ours].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
    Outcome::of(Command::new(game.join("build.sh")).env("PATH", path.unwrap())).succeeded();
}

#[test]
fn a_guest_in_zig_plays_is_swapped_and_tells_the_line_of_a_fault() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    copy_sources(&checkout().join("guests/fireflies"), folder);
    build(folder);
    let [mut straight, mut swapped] = [(); 2].map(|()| Lab::builder(folder).seed(1).open().unwrap());
    let first = fs::read(folder.join("build/main.wasm")).unwrap();
    (0..150).for_each(|_| swapped.step().unwrap());
    let firefly = swapped.world().entities().next().unwrap();
    let place = swapped.world().get_json(firefly, "Position2D").unwrap();
    swapped.swap("main", &first).unwrap();
    (0..150).for_each(|_| swapped.step().unwrap());
    (0..300).for_each(|_| straight.step().unwrap());
    assert_eq!((swapped.world().entity_count(), swapped.dump()), (200, straight.dump()));
    assert_ne!(swapped.world().get_json(firefly, "Position2D").unwrap(), place);

    let source = fs::read_to_string(folder.join("src/main.zig")).unwrap();
    let faulty = source.replace("hatched += 1;", "hatched += 1;\n    if (hatched == 2) @panic(\"a bad egg\");");
    fs::write(folder.join("src/main.zig"), faulty).unwrap();
    build(folder);
    let log = run(folder, "run --headless --ticks 2 --data data --report report.json").log;
    assert_mentions(&log, &["system `hatch` failed", "a bad egg", &place_of("a bad egg", folder)]);
    assert_eq!(read_json(&folder.join("report.json"))["entities"], 1);
}

#[test]
fn wit_writes_the_package() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "wit deep/wit").succeeded();
    let written = folder.path().join("deep/wit");
    for file in fs::read_dir(checkout().join("wit")).unwrap().map(Result::unwrap) {
        assert_eq!(fs::read(written.join(file.file_name())).unwrap(), fs::read(file.path()).unwrap());
    }
    run(folder.path(), "wit deep/wit/guest.wit").failed_with(&["guest.wit"]);
}

#[test]
fn wrap_names_what_does_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    let module = |text: &str| wat::parse_str(text).unwrap();
    for (bytes, cause) in [
        (b"hello".to_vec(), "it is not WebAssembly"),
        (module("(component)"), "it is one already"),
        (module("(module)"), "caffeine:engine/lifecycle"),
        (module(r#"(module (import "caffeine:engine/game@1.0.0" "quit" (func (param i32))))"#), "quit"),
        (module(r#"(module (import "env" "puts" (func)))"#), "env"),
    ] {
        fs::write(folder.path().join("in.wasm"), bytes).unwrap();
        run(folder.path(), "wrap in.wasm out.wasm").failed_with(&["in.wasm cannot be made a component", cause]);
    }
    assert!(!folder.path().join("out.wasm").exists());
}
