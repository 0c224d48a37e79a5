mod forge;
mod random;

use std::sync::mpsc;
use std::{fs, thread};

use tempfile::NamedTempFile;

use self::forge::{Entry, Style, forge};
use super::refusal::{Flaw, Refusal};
use super::{Zip, ZipLimits};
use crate::tree::STRIDE;
use crate::{Package, ReadErrorKind};

const MANIFEST: &str = "[package]\nname = 'demo'\n";

fn on_disk(bytes: &[u8]) -> NamedTempFile {
    let file = tempfile::Builder::new().suffix(".zip").tempfile().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn manifest() -> Entry {
    Entry::deflated("caffeine.toml", MANIFEST)
}

fn open(entries: &[Entry]) -> Package {
    Package::open(on_disk(&forge(entries, Style::default()))).unwrap()
}

fn refusal(bytes: &[u8], limits: ZipLimits) -> Option<Refusal> {
    Zip::open(on_disk(bytes).path(), limits).err()
}

#[track_caller]
fn assert_flaw(entries: &[Entry], name: &str, flaw: Flaw) {
    let style = Style { zip64: true, ..Style::default() };
    assert_eq!(refusal(&forge(entries, style), ZipLimits::default()), Some(Refusal::Entry(name.into(), flaw)));
}

fn names(package: &Package) -> Vec<String> {
    package.list(&".".parse().unwrap()).unwrap().into_iter().map(|entry| entry.name).collect()
}

#[test]
fn messages_name_the_zip_and_the_entry() {
    let file = on_disk(&forge(&[manifest(), Entry::stored("../\x1b[2J", "")], Style::default()));
    assert_eq!(
        Package::open(&file).unwrap_err().to_string(),
        format!(
            "{}: the entry `../\\u{{1b}}[2J` has `..` in its path, which could leave the package",
            file.path().display()
        )
    );
    fs::write(&file, forge(&[manifest(), Entry { crc: 1, ..Entry::stored("art/a", "a") }], Style::default())).unwrap();
    let package = Package::open(&file).unwrap();
    assert_eq!(
        package.read(&"art/a".parse().unwrap(), 9).unwrap_err().to_string(),
        format!(
            "{}: this entry of the zip is damaged: its checksum is wrong; get another copy of the zip",
            file.path().join("art").join("a").display()
        )
    );
    assert!(package.folder_to_be("built").unwrap_err().message.starts_with("a zip cannot be built;"));
}

#[test]
fn a_zip_is_known_by_its_name_or_its_content() {
    let renamed = NamedTempFile::new().unwrap();
    fs::write(&renamed, forge(&[manifest()], Style::default())).unwrap();
    assert_eq!(Package::open(&renamed).unwrap().manifest().name, "demo");
    for bytes in [&b""[..], b"<html>Not found</html>"] {
        assert_eq!(Package::open(on_disk(bytes)).unwrap_err().message, Refusal::NoEnd.to_string());
    }
}

#[test]
fn the_manifest_is_at_the_top_or_in_one_folder() {
    let at = |name: &str| Entry::stored(name, MANIFEST);
    assert_eq!(
        names(&open(&[at("/").emptied(), at("game/caffeine.toml"), at("game/a"), at("README")])),
        ["a", "caffeine.toml"]
    );
    assert_eq!(names(&open(&[at("caffeine.toml"), at("mod/caffeine.toml")])), ["caffeine.toml", "mod"]);
    let refused = |entries: &[Entry]| Package::open(on_disk(&forge(entries, Style::default()))).unwrap_err().message;
    for entries in [&[][..], &[at("a/caffeine.toml"), at("b/caffeine.toml")], &[at("a/b/caffeine.toml")]] {
        assert!(refused(entries).starts_with("this zip has no caffeine.toml; it must be at the top"));
    }
    assert!(refused(&[at("game/Caffeine.toml")]).contains("there is `Caffeine.toml`"));
}

#[test]
fn names_that_are_not_utf8_are_translated() {
    let old = |name: &[u8]| Entry { name: name.into(), ..Entry::stored("", "") };
    let unicode = |of: &[u8]| [&[0x75, 0x70, 7, 0, 1][..], &crc32fast::hash(of).to_le_bytes(), "я".as_bytes()].concat();
    let translated = Entry { extra: unicode(b"\xef"), ..old(b"\xef") };
    let renamed_since = Entry { extra: unicode(b"other"), ..old(b"z\xe1\xff") };
    let package = open(&[manifest(), old(b"a\x87\x82"), translated, renamed_since]);
    assert_eq!(names(&package), ["açé", "caffeine.toml", "zß\u{a0}", "я"]);
}

#[test]
fn each_bad_name_has_its_cause() {
    let file = |name: &str| Entry::stored(name, "x");
    for name in ["../a", "a/../b", "a\\..\\..\\b", "__MACOSX/../a", ".."] {
        assert_flaw(&[file(name)], name, Flaw::Climbs);
    }
    for name in ["/a", "\\a", "\\\\host\\a", "C:/a", "c:a"] {
        assert_flaw(&[file(name)], name, Flaw::Absolute);
    }
    for name in ["", "."] {
        assert_flaw(&[file(name)], name, Flaw::Nameless);
    }
    for name in ["a/\u{e9}", "a\\\u{e9}", "./a//\u{e9}", "a/e\u{301}"] {
        assert_flaw(&[file("a/\u{e9}"), file(name)], name, Flaw::Duplicate);
    }
    assert_flaw(&[file("a"), file("a/b")], "a/b", Flaw::FileAndFolder);
    assert_flaw(&[file("a/b"), file("a")], "a", Flaw::FileAndFolder);
    assert_flaw(&[file("a"), file("a/").emptied()], "a/", Flaw::FileAndFolder);
    assert_flaw(&[file("a/")], "a/", Flaw::FileAndFolder);
}

#[test]
fn each_bad_record_has_its_cause() {
    let good = || Entry::stored("a", "four");
    assert_flaw(&[Entry { mode: 0o120_777, ..good() }], "a", Flaw::Link);
    assert_flaw(&[Entry { flags: 1, ..good() }], "a", Flaw::Encrypted);
    assert_flaw(&[Entry { flags: 1, method: 99, ..good() }], "a", Flaw::Encrypted);
    assert_flaw(&[Entry { method: 12, ..good() }], "a", Flaw::Method(rawzip::CompressionMethod::BZIP2.to_string()));
    assert_flaw(&[Entry { size: 5, ..good() }], "a", Flaw::Size { size: 5, packed: 4 });
    assert_flaw(&[Entry { method: 8, size: 1 << 30, ..good() }], "a", Flaw::Size { size: 1 << 30, packed: 4 });
    for offset in [1, 1 << 40, u64::MAX] {
        assert_flaw(&[Entry { offset: Some(offset), ..good() }], "a", Flaw::Misplaced);
    }
    let too_long = || Entry { size: 5, packed: 5, ..good() };
    assert_flaw(&[too_long()], "a", Flaw::Misplaced);
    assert_flaw(&[too_long(), Entry::stored("b", "")], "b", Flaw::Overlaps("a".into()));
    assert_flaw(&[good(), Entry { offset: Some(0), ..Entry::stored("b", "four") }], "b", Flaw::Overlaps("a".into()));
}

#[test]
fn content_is_held_to_the_directory() {
    let good = || Entry::deflated("a", vec![0; 8 << 20]);
    let cut = good().data[..8100].to_vec();
    for (entry, cause) in [
        (Entry { size: 100, ..good() }, "it is longer than the zip says"),
        (Entry { size: 0, ..good() }, "it is longer than the zip says"),
        (Entry { size: 6, ..Entry::deflated("a", "short") }, "it is shorter than the zip says"),
        (Entry { crc: 1, ..good() }, "its checksum is wrong"),
        (Entry { method: 8, ..Entry::stored("a", [0xff; 9]) }, "it cannot be inflated"),
        (Entry { packed: 8100, data: cut, size: 8100 * 1032, ..good() }, "it cannot be inflated"),
    ] {
        let (size, package) = (entry.size, open(&[manifest(), entry]));
        let used = allocation_counter::measure(|| {
            assert_eq!(package.read(&"a".parse().unwrap(), u64::MAX).unwrap_err().kind, ReadErrorKind::Damaged(cause));
        });
        assert!(used.bytes_max < size + (128 << 10), "{cause}: {used:?}");
    }
}

#[test]
fn each_limit_admits_its_value_and_no_more() {
    let bytes = forge(&[Entry::deflated("a/b", [0; 600]), Entry::stored("c", [0; 400])], Style::default());
    let exact = ZipLimits { entries: 3, directory_bytes: 2 * 46 + 4, unpacked_bytes: 1000, of_mod: false };
    assert_eq!(refusal(&bytes, exact), None);
    for (limits, expected) in [
        (ZipLimits { entries: 2, ..exact }, Refusal::Entries(2)),
        (ZipLimits { entries: 1, ..exact }, Refusal::Entries(1)),
        (ZipLimits { directory_bytes: 95, ..exact }, Refusal::DirectorySize { size: 96, limit: 95 }),
        (ZipLimits { unpacked_bytes: 999, ..exact }, Refusal::Entry("c".into(), Flaw::Unpacked(999))),
    ] {
        assert_eq!(Package::open_within(on_disk(&bytes), limits).unwrap_err().message, expected.to_string());
    }
}

#[test]
fn more_entries_than_sixteen_bits_count_open() {
    let mut entries: Vec<_> = (0..66_000).map(|index| Entry::stored(&format!("many/{index}"), "")).collect();
    entries.push(manifest());
    for zip64 in [true, false] {
        let package = Package::open(on_disk(&forge(&entries, Style { zip64, ..Style::default() }))).unwrap();
        assert_eq!(package.read(&"many/65999".parse().unwrap(), 0).unwrap(), b"");
        assert_eq!(package.list(&"many".parse().unwrap()).unwrap_err().kind, ReadErrorKind::TooManyEntries);
    }
}

#[test]
fn a_read_goes_through_while_another_is_under_way() {
    let big: Vec<_> = (0..2 * STRIDE).map(|index| (index / 1001) as u8).collect();
    let package = &open(&[manifest(), Entry::deflated("big", &big)]);
    let (path, mut told) = (&"big".parse().unwrap(), Vec::new());
    let ((ask, asked), (answer, answered)) = (mpsc::channel(), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(move || asked.iter().for_each(|()| answer.send(package.read(path, u64::MAX)).unwrap()));
        let (told, big) = (&mut told, &big);
        let bytes = package.read_with_progress(path, u64::MAX, move |share| {
            told.push(share);
            ask.send(()).unwrap();
            assert!(answered.recv().unwrap().unwrap() == *big);
        });
        assert!(bytes.is_ok_and(|bytes| bytes == *big && bytes.capacity() == big.len()));
    });
    assert_eq!(told, [0.5, 1.0]);
}
