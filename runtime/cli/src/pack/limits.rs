//! Whether a packed mod loads in a game that has left `[limits.mods]` alone.

use std::collections::BTreeSet;

use caffeine_package::{Change, Manifest, ModLimits, PackagePath};

/// A line for each limit that the files, with their sizes, are past.
pub(super) fn passed(manifest: &Manifest, files: &[(PackagePath, u64)]) -> Vec<String> {
    let (limits, mut lines) = (ModLimits::default(), Vec::new());
    let mut check = |what: &str, found: u64, unit: &str, key: &str, most: u32| {
        if found > most.into() {
            lines.push(format!("{what} {found} {unit}, and mods get {most} by default{}", ModLimits::cure(key)));
        }
    };
    let mebibytes = |bytes: u64| bytes.div_ceil(1 << 20);
    let paths = files.iter().map(|(path, _)| path.as_str());
    let folders = paths.clone().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
    let entries: BTreeSet<_> = paths.chain(folders).collect();
    check("it has", entries.len() as u64, "files and folders", "zip_entries", limits.zip_entries);
    check("it unpacks to", mebibytes(files.iter().map(|(_, bytes)| bytes).sum()), "MiB", "zip_mb", limits.zip_mb);
    check("it has", manifest.guests.len() as u64, "guests", "guests", limits.guests);
    for folder in [Change::Replace, Change::Patch].map(|change| format!("{}/", change.folder())) {
        let inside = entries.iter().filter(|path| path.starts_with(&folder)).count();
        check(&format!("{folder} has"), inside as u64, "files and folders", "files", limits.files);
    }
    for (path, bytes) in files {
        let is_code = manifest.guests.iter().any(|guest| guest.file == *path);
        let (key, most) = if is_code { ("component_mb", limits.component_mb) } else { ("file_mb", limits.file_mb) };
        check(&format!("{path} has"), mebibytes(*bytes), "MiB", key, most);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_is_named_once_it_is_passed() {
        let manifest = Manifest::parse("", b"[package]\nname = 'big'\n[[guest]]\nname = 'a'\nfile = 'a.wasm'").unwrap();
        let keys = |files: &[(String, u64)]| {
            let files: Vec<_> = files.iter().map(|(path, bytes)| (path.parse().unwrap(), *bytes)).collect();
            passed(&manifest, &files).iter().map(|line| line.split('`').nth(1).unwrap()).collect::<Vec<_>>().join(" ")
        };
        let many =
            |folder: &str, count, bytes| (0..count).map(|n| (format!("{folder}/{n}"), bytes)).collect::<Vec<_>>();
        assert_eq!(keys(&[("a.wasm".into(), 32 << 20), ("b".into(), 64 << 20)]), "");
        assert_eq!(keys(&[("a.wasm".into(), 33 << 20), ("b".into(), (64 << 20) + 1)]), "component_mb file_mb");
        assert_eq!([19_999, 20_000].map(|count| keys(&many("art", count, 1))), ["", "zip_entries"]);
        assert_eq!([8191, 8192].map(|count| keys(&many("patch/game", count, 1))), ["", "files"]);
        assert_eq!([32, 33].map(|count| keys(&many("art", count, 64 << 20))), ["", "zip_mb"]);
    }
}
