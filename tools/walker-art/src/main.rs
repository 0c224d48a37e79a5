//! Writes the models of `guests/walkers`: `cargo run --bin walker-art`. It uses nothing of the engine, so its files
//! take the same way in as an artist's.
//!
//! Lengths are metres and angles radians. A model has y up and faces +z, which puts its left hand at +x.

#![forbid(unsafe_code)]

mod clips;
mod figure;
mod gaits;
mod glb;
mod mesh;
mod props;
mod scenery;
mod skeleton;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{fs, io};

use glb::{Glb, Material};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../guests/walkers/art")
}

fn files() -> [(&'static str, Vec<u8>); 8] {
    [
        ("walker.glb", Glb::rigged(&figure::mesh(), &clips::all())),
        ("lantern.glb", Glb::rigid(&props::lantern())),
        ("lamp.glb", Glb::rigid(&props::lamp())),
        ("puff.glb", Glb::rigid(&[(props::puff(), Material::Matt)])),
        ("tree.glb", Glb::rigid(&[(scenery::tree(), Material::Matt)])),
        ("flowers.glb", Glb::rigid(&[(scenery::flowers(), Material::Matt)])),
        ("meadow.glb", Glb::rigid(&[(scenery::meadow(), Material::Matt)])),
        ("sky.glb", Glb::rigid(&[(scenery::sky(), Material::Unlit)])),
    ]
}

fn main() -> io::Result<()> {
    for (name, bytes) in files() {
        fs::write(folder().join(name), &bytes)?;
        println!("{name}: {} bytes", bytes.len());
    }
    Ok(())
}
