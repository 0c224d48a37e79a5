//! Writes the pictures, sounds and font of the example games: `cargo run --bin game-art`. It uses nothing of the
//! engine, so its files take the same way in as an artist's.

#![forbid(unsafe_code)]

mod font;
mod pictures;
mod sounds;

use std::path::{Path, PathBuf};
use std::{fs, io};

/// A path from `guests`, and what is written there.
type File = (String, Vec<u8>);

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../guests")
}

fn main() -> io::Result<()> {
    for (name, bytes) in [pictures::files(), font::files(), sounds::files()].into_iter().flatten() {
        let path = folder().join(&name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(path, &bytes)?;
        println!("{name}: {} bytes", bytes.len());
    }
    Ok(())
}
