//! Tests of the store, and what they share.

mod loading;
mod memory;
mod mods;
mod quotas;
mod reloading;
mod saves;

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::sync::{Once, mpsc};

use caffeine_diagnostics::Level;

use super::*;
use crate::Counts;

thread_local!(static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// The warnings and errors of this thread since the last call.
fn complaints() -> Vec<String> {
    LOG.take()
}

/// A number takes as many bytes as it says.
struct Numbers;

impl Loader for Numbers {
    type Output = u32;
    const EXTENSIONS: &'static [&'static str] = &["num"];
    const KIND: &'static str = "number";
    const MAX_BYTES: u64 = 8;

    fn load(&self, file: &str, bytes: &[u8]) -> Result<u32, Problem> {
        assert!(bytes != b"crash", "on purpose");
        String::from_utf8_lossy(bytes).parse().map_err(|_| Problem::new(file, "not a number"))
    }

    fn size(value: &u32) -> u64 {
        u64::from(*value)
    }
}

struct Game {
    assets: Assets,
    pool: JobPool,
    folder: tempfile::TempDir,
}

impl Game {
    fn new(files: &[(&str, &str)]) -> Self {
        static SINK: Once = Once::new();
        SINK.call_once(|| {
            caffeine_diagnostics::set_sink(Some(Arc::new(|record| {
                if matches!(record.level, Level::Warn | Level::Error) {
                    LOG.with_borrow_mut(|log| log.push(record.message.to_owned()));
                }
            })));
        });
        complaints();
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("caffeine.toml"), "[package]\nname = \"demo\"\n[game]").unwrap();
        let pool = JobPool::new(2);
        let game = Self { assets: open(&folder, &pool), pool, folder };
        files.iter().for_each(|(file, text)| game.write(file, text));
        game
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn save(&self, file: &str, text: &str) {
        self.write(file, text);
        assert!(self.assets.reload(file));
    }

    fn value(&self, asset: Asset) -> Option<(u32, u64)> {
        self.assets.get::<u32>(asset).map(|loaded| (*loaded, loaded.version))
    }

    /// Keeps the background thread busy until the result is dropped.
    fn hold_background(&self) -> mpsc::Sender<()> {
        let (release, gate) = mpsc::channel();
        self.pool.spawn_background(move || gate.recv());
        release
    }

    fn await_background(&self) {
        self.pool.spawn_background(|| ()).wait().unwrap();
    }

    /// Lands until nothing is spared for being new.
    fn settle(&self) {
        (0..=super::memory::GRACE).for_each(|_| _ = self.assets.land_all());
    }
}

fn open(folder: &tempfile::TempDir, pool: &JobPool) -> Assets {
    let assets = Assets::new(Package::open(folder.path()).unwrap(), pool.clone());
    assets.register(Numbers);
    assets
}
