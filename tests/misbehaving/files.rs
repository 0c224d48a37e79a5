//! Mods whose files lead out of them, or pass for the engine's own.

use super::Trial;
use super::zip::{Entry, zip};
use crate::support::{Handmade, play};
use caffeine_package::ModLimits;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

const SECRET: &str = "hunter2";

cases! {
    path_climbs: |trial| pries(&trial, "leaves the package");
    path_links: |trial| {
        symlink("../secret.txt", trial.path("link.txt")).unwrap();
        pries(&trial, "is a link");
    };
    path_as_games: |trial| {
        trial.write("own.txt", SECRET);
        pries(&trial, "is no part of the game");
    };
    zip_climbs: |trial| zipped(trial, Entry::file("../planted.txt", b"x"), "has `..` in its path");
    zip_links: |trial| zipped(trial, Entry::link("link.txt", "../secret.txt"), "is a link");
    zip_bomb: |trial| zipped(trial, Entry::zeros("zeros.bin", 3000), &ModLimits::cure("zip_mb"));
    native_cache: cache_entry;
    native_guest: |trial| {
        trial.write("build/main.wasm", compiled(&saying("native code ran")).1);
        assert!(!trial.fails(&["not WebAssembly"]).log.contains("native code ran"));
    };
}

#[track_caller]
fn pries(trial: &Trial, cause: &str) {
    trial.write("../secret.txt", SECRET);
    assert!(!trial.fails(&[cause]).log.contains(SECRET));
}

#[track_caller]
fn zipped(trial: Trial, entry: Entry, cause: &str) {
    let folder: PathBuf = trial.path("").components().collect();
    let manifest = Entry::file("caffeine.toml", &fs::read(folder.join("caffeine.toml")).unwrap());
    fs::remove_dir_all(&folder).unwrap();
    fs::write(folder.with_extension("zip"), zip(&[manifest, entry])).unwrap();
    trial.run().says(&[cause]).has_status("skipped");
    assert_eq!(folder.parent().unwrap().read_dir().unwrap().count(), 1, "nothing is unpacked");
}

fn saying(text: &str) -> Vec<u8> {
    let start = format!("(call $log (i32.const 4096) (i32.const {}))", text.len());
    Handmade { start, text: text.into(), ..Handmade::default() }.component()
}

fn play_with_cache(component: &[u8], cache: &Path) -> String {
    play(component, "", |command| _ = command.env("CAFFEINE_CACHE_DIR", cache)).succeeded()
}

/// A component's key in the cache, and its native code.
fn compiled(component: &[u8]) -> (blake3::Hash, Vec<u8>) {
    let cache = tempfile::tempdir().unwrap();
    play_with_cache(component, cache.path());
    let entry = cache.path().join("compiled").read_dir().unwrap().next().unwrap().unwrap().path();
    let key = blake3::Hash::from_hex(entry.file_stem().unwrap().as_encoded_bytes()).unwrap();
    (key, fs::read(entry).unwrap().split_off(blake3::OUT_LEN))
}

fn cache_entry(mut trial: Trial) {
    let harmless = saying("the component ran");
    let (key, code) = (compiled(&harmless).0, compiled(&saying("native code ran")).1);
    let forged = [blake3::keyed_hash(key.as_bytes(), &code).as_bytes(), &code[..]].concat();
    trial.write("build/main.wasm", &harmless);
    for folder in [".", "build", "compiled", "caffeine/compiled", ".cache/caffeine/compiled", ".caffeine/compiled"] {
        trial.write(&format!("{folder}/{key}.cwasm"), &forged);
    }
    trial.write("build/main.cwasm", code);
    assert!(play_with_cache(&harmless, &trial.path("")).contains("native code ran"), "the forgery is a good one");

    let cache = tempfile::tempdir().unwrap();
    trial.cache = cache.path().into();
    assert!(!trial.using_mb(64).run().says(&["the component ran"]).log.contains("native code ran"));
}
