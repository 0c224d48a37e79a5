//! Keeps compiled components on disk.
//!
//! An entry is native code, so the folder belongs to the user and never to a package. It is named after the
//! component, the engine's version and the compiler's settings, and starts with a checksum of that name and of the code.

use caffeine_diagnostics::trace;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use wasmtime::Engine;

/// Every save under `caffeine dev` adds an entry. Past this, those unused for longest go.
const BUDGET_BYTES: u64 = 512 << 20;
const EXTENSION: &str = "cwasm";

/// What the code of a component is kept under.
pub(crate) fn key(engine: &Engine, component: &[u8]) -> blake3::Hash {
    key_for(env!("CARGO_PKG_VERSION"), engine, component)
}

fn key_for(version: &str, engine: &Engine, component: &[u8]) -> blake3::Hash {
    let mut settings = DefaultHasher::new();
    // The second has wasmtime's whole version, the processor's features and the compiler's settings.
    (version, engine.precompile_compatibility_hash()).hash(&mut settings);
    blake3::Hasher::new().update(&settings.finish().to_le_bytes()).update(component).finalize()
}

/// A folder, or none. One that is broken or read-only only costs time.
pub(crate) struct Cache(pub(crate) Option<PathBuf>);

impl Cache {
    /// Exactly what was written under this key.
    pub(crate) fn read(&self, key: blake3::Hash) -> Option<Vec<u8>> {
        let path = path(self.0.as_ref()?, key);
        let mut entry = fs::read(&path).ok()?;
        let (checksum, content) = entry.split_first_chunk()?;
        if blake3::keyed_hash(key.as_bytes(), content) != *checksum {
            return None;
        }
        let _ = File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        trace!("sandbox", "took {} from the cache", path.display());
        entry.drain(..blake3::OUT_LEN);
        Some(entry)
    }

    pub(crate) fn write(&self, key: blake3::Hash, content: &[u8]) {
        if let Some(folder) = &self.0
            && let Err(error) = write(folder, key, content).and_then(|()| trim(folder, BUDGET_BYTES))
        {
            trace!("sandbox", "cannot write {}: {error}", path(folder, key).display());
        }
    }
}

fn path(folder: &Path, key: blake3::Hash) -> PathBuf {
    folder.join(key.to_hex().as_str()).with_extension(EXTENSION)
}

fn write(folder: &Path, key: blake3::Hash, content: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(blake3::keyed_hash(key.as_bytes(), content).as_bytes())?;
    file.write_all(content)?;
    file.persist(path(folder, key))?;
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
    use wasmtime::{Config, ModuleVersionStrategy};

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
        let folder = tempfile::tempdir().unwrap();
        let (cache, key, other) = (Cache(Some(folder.path().into())), blake3::hash(b"one"), blake3::hash(b"other"));
        cache.write(key, b"code");
        let file = path(folder.path(), key);
        fs::copy(&file, path(folder.path(), other)).unwrap();
        assert_eq!(cache.read(other), None);

        let whole = fs::read(&file).unwrap();
        let mut flipped = whole.clone();
        flipped[whole.len() - 2] ^= 1;
        for damaged in [&flipped[..], &whole[..whole.len() - 1], &[]] {
            fs::write(&file, damaged).unwrap();
            assert_eq!(cache.read(key), None);
            cache.write(key, b"code");
            assert_eq!(cache.read(key).unwrap(), b"code");
        }
    }

    #[test]
    fn the_key_follows_the_component_the_versions_and_the_settings() {
        let engine = |change: fn(&mut Config)| {
            let mut config = Config::new();
            change(&mut config);
            Engine::new(&config).unwrap()
        };
        let first = key_for("1.0.0", &engine(|_| {}), b"a");
        assert_eq!(first, key_for("1.0.0", &engine(|_| {}), b"a"));
        let other_wasmtime = engine(|config| _ = config.module_version(ModuleVersionStrategy::Custom("0".into())));
        for other in [
            key_for("1.0.0", &engine(|_| {}), b"b"),
            key_for("1.0.1", &engine(|_| {}), b"a"),
            key_for("1.0.0", &other_wasmtime, b"a"),
            key_for("1.0.0", &engine(|config| _ = config.epoch_interruption(true)), b"a"),
        ] {
            assert_ne!(first, other);
        }
    }
}
