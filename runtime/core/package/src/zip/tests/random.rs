use std::collections::{BTreeMap, HashSet};
use std::fs;

use fastrand::Rng;

use super::forge::{Entry, Style, forge};
use super::{MANIFEST, on_disk};
use crate::{Package, PackagePath, ReadErrorKind};

/// No two are one name on any file system.
const NAMES: [&str; 9] = ["art", "Hero.png", "hero2.png", "cafe\u{301}", "n\u{e3}o", "日本", ".hidden", "a b", "7"];
const SLIPS: [&str; 8] = ["Art", "hero.png", "Hreo.png", "caf\u{e9}", "CAFE\u{301}", "na\u{303}o", "arts", "nothing"];

/// By path. A folder has no content.
type Files = BTreeMap<String, Option<Vec<u8>>>;

fn grow(rng: &mut Rng, files: &mut Files, folder: &str, depth: u32) {
    for name in NAMES {
        let path = format!("{folder}{name}");
        match rng.u8(..6) {
            0 if depth < 2 => {
                files.insert(format!("{path}/"), None);
                grow(rng, files, &format!("{path}/"), depth + 1);
            }
            1 | 2 => _ = files.insert(path, Some((0..rng.usize(..4) * 40).map(|_| rng.u8(..4)).collect())),
            _ => {}
        }
    }
}

fn random_files(rng: &mut Rng) -> Files {
    let mut files = Files::from([("caffeine.toml".into(), Some(MANIFEST.into()))]);
    grow(rng, &mut files, "", 0);
    files
}

/// In the manner of one program or another.
fn random_zip(rng: &mut Rng, files: &Files) -> Vec<u8> {
    let wrapper = rng.choice(["", "./", "My game/"]).unwrap();
    let (slash, with_folders) = (rng.choice(["/", "\\"]).unwrap(), rng.bool());
    let mut entries = Vec::new();
    for (path, content) in files {
        let name = format!("{wrapper}{path}").replace('/', slash);
        let is_implied = files.keys().any(|other| other != path && other.starts_with(path));
        let entry = match content {
            Some(content) if rng.bool() => Entry::deflated(&name, content),
            Some(content) => Entry::stored(&name, content),
            None if is_implied && !with_folders => continue,
            None => Entry::stored(&name, ""),
        };
        entries.push(Entry { flags: if rng.bool() { 1 << 11 } else { 0 }, ..entry });
    }
    if rng.bool() {
        entries
            .extend(["__MACOSX/._caffeine.toml", "__MACOSX/art/._a", ".DS_Store"].map(|name| Entry::stored(name, "x")));
    }
    rng.shuffle(&mut entries);
    forge(&entries, Style { descriptors: rng.bool(), zip64: rng.bool(), comment: rng.choice(["", "Enjoy!"]).unwrap() })
}

#[test]
fn a_zip_reads_and_lists_as_its_folder_does() {
    let mut outcomes = HashSet::new();
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (files, home) = (random_files(rng), tempfile::tempdir().unwrap());
        for (path, content) in &files {
            let path = home.path().join(path);
            content.as_ref().map_or_else(|| fs::create_dir(&path), |content| fs::write(&path, content)).unwrap();
        }
        let (folder, zip) = (Package::open(&home).unwrap(), Package::open(on_disk(&random_zip(rng, &files))).unwrap());

        let mut paths: Vec<_> = files.keys().cloned().chain([".".into()]).collect();
        for _ in 0..100 {
            let parts = (0..rng.usize(1..4)).map(|_| rng.choice([&NAMES[..], &SLIPS].concat()).unwrap());
            paths.push(parts.collect::<Vec<_>>().join("/"));
        }
        for path in paths {
            let (path, limit) = (PackagePath::new(&path).unwrap(), rng.choice([80, u64::MAX]).unwrap());
            let observe = |package: &Package| {
                let mut told = Vec::new();
                let read = package.read_with_progress(&path, limit, |share| told.push(share));
                let listed = package.list(&path).map_err(|error| error.kind);
                (read.map_err(|error| error.kind), told, listed, package.has(&path))
            };
            let observed = observe(&zip);
            assert_eq!(observed, observe(&folder), "seed {seed}: {path}");
            outcomes.insert(observed.0.as_ref().err().map(std::mem::discriminant));
        }
    }
    assert_eq!(outcomes.len(), 5, "read, missing, in another case, no file, and too large");
}

#[test]
fn a_damaged_zip_gives_an_error_or_the_true_content_in_little_memory() {
    let (mut refused, mut damaged, mut whole) = (0, 0, 0);
    let file = on_disk(b"");
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let files = random_files(rng);
        let sound = random_zip(rng, &files);
        for _ in 0..150 {
            let mut bytes = sound.clone();
            for _ in 0..rng.usize(1..4) {
                // Half of them hit the last records, on which all else hangs.
                let from = if rng.bool() { 0 } else { bytes.len().saturating_sub(160) };
                let at = rng.usize(from..=bytes.len());
                let run = at..bytes.len().min(at + rng.usize(1..9));
                match rng.u8(..10) {
                    0 => bytes.truncate(at),
                    1 => _ = bytes.drain(run),
                    2 | 3 => bytes[run].fill(rng.choice([0, 0x7f, 0xff]).unwrap()),
                    _ => bytes[run].iter_mut().take(1).for_each(|byte| *byte ^= 1 << rng.u8(..8)),
                }
            }
            fs::write(&file, &bytes).unwrap();
            let used = allocation_counter::measure(|| {
                let Ok(package) = Package::open(&file) else { return refused += 1 };
                for path in files.keys() {
                    let path = path.parse().unwrap();
                    _ = package.list(&path);
                    match package.read(&path, u64::MAX).map_err(|error| error.kind) {
                        // Damage to a name can give one file's content to another.
                        Ok(content) => {
                            assert!(content.is_empty() || files.values().flatten().any(|own| *own == content));
                            whole += 1;
                        }
                        Err(ReadErrorKind::Damaged(_)) => damaged += 1,
                        Err(_) => {}
                    }
                }
            });
            assert!(used.bytes_max < 512 << 10, "seed {seed}: {used:?}");
        }
    }
    assert!(refused > 1000 && damaged > 100 && whole > 1000, "{refused} {damaged} {whole}");
}
