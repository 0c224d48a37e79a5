//! Keeps compiled components on disk.
//!
//! An entry is native code, so the folder belongs to the user and never to a package. It is named after the
//! component and the compiler's settings, and starts with a checksum of that name and of the code.

use caffeine_diagnostics::trace;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use wasmtime::component::Component;
use wasmtime::{Engine, Result};

/// Every save under `caffeine dev` adds an entry. Past this, those unused for longest go.
const BUDGET_BYTES: u64 = 512 << 20;
const EXTENSION: &str = "cwasm";

/// Compiles a component, unless the folder has it already. A cache that is broken or read-only only costs time.
pub(crate) fn compile(engine: &Engine, folder: Option<&Path>, bytes: &[u8]) -> Result<Component> {
    let Some(folder) = folder else { return Component::from_binary(engine, bytes) };
    let mut settings = DefaultHasher::new();
    engine.precompile_compatibility_hash().hash(&mut settings);
    let key = blake3::Hasher::new().update(&settings.finish().to_le_bytes()).update(bytes).finalize();
    let path = folder.join(key.to_hex().as_str()).with_extension(EXTENSION);
    if let Some(component) = read(engine, &path, key) {
        trace!("sandbox", "took {} from the cache", path.display());
        return Ok(component);
    }
    let component = Component::from_binary(engine, bytes)?;
    if let Err(error) = write(folder, &path, key, &component.serialize()?).and_then(|()| trim(folder, BUDGET_BYTES)) {
        trace!("sandbox", "cannot write {}: {error}", path.display());
    }
    Ok(component)
}

fn read(engine: &Engine, path: &Path, key: blake3::Hash) -> Option<Component> {
    let entry = fs::read(path).ok()?;
    let (checksum, code) = entry.split_first_chunk()?;
    if blake3::keyed_hash(key.as_bytes(), code) != *checksum {
        return None;
    }
    let _ = File::options().append(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
    // SAFETY: the checksum shows that this is what `serialize` gave for this component, and whoever can write the
    // user's cache folder can run code as the user already.
    unsafe { Component::deserialize(engine, code) }.ok()
}

fn write(folder: &Path, path: &Path, key: blake3::Hash, code: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(blake3::keyed_hash(key.as_bytes(), code).as_bytes())?;
    file.write_all(code)?;
    file.persist(path)?;
    Ok(())
}

fn trim(folder: &Path, budget: u64) -> io::Result<()> {
    let describe = |path: PathBuf| {
        let metadata = fs::metadata(&path).ok().filter(|_| path.extension().is_some_and(|end| end == EXTENSION))?;
        Some((metadata.modified().ok()?, metadata.len(), path))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.filter_map(|entry| describe(entry.ok()?.path())).collect();
    entries.sort_unstable_by(|a, b| b.cmp(a));
    let mut total = 0;
    for (_, bytes, path) in entries {
        total += bytes;
        if total > budget {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_entries_unused_for_longest_go_first() {
        let folder = tempfile::tempdir().unwrap();
        for (name, age) in [("old.cwasm", 30), ("new.cwasm", 10), ("middle.cwasm", 20), ("other.txt", 40)] {
            let mut file = File::create(folder.path().join(name)).unwrap();
            file.write_all(&[0; 100]).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        trim(folder.path(), 250).unwrap();
        let mut left: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, ["middle.cwasm", "new.cwasm", "other.txt"]);
    }

    #[test]
    fn an_entry_is_used_only_while_it_is_whole_and_under_its_own_name() {
        let (engine, folder) = (Engine::default(), tempfile::tempdir().unwrap());
        let bytes = wat::parse_str("(component (core module (func)))").unwrap();
        compile(&engine, Some(folder.path()), &bytes).unwrap();
        let path = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
        let key = blake3::Hash::from_hex(path.file_stem().unwrap().as_encoded_bytes()).unwrap();
        assert!(read(&engine, &path, key).is_some());
        assert!(read(&engine, &path, blake3::hash(b"another component")).is_none());

        let whole = fs::read(&path).unwrap();
        let mut flipped = whole.clone();
        flipped[whole.len() / 2] ^= 1;
        for damaged in [&flipped[..], &whole[..whole.len() - 1], &[]] {
            fs::write(&path, damaged).unwrap();
            assert!(read(&engine, &path, key).is_none());
            compile(&engine, Some(folder.path()), &bytes).unwrap();
            assert!(read(&engine, &path, key).is_some());
        }
    }
}
