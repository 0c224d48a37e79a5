//! `guests/platformer`, played as a player would.

mod autopilot;
mod jumps;
mod levels;
mod menus;
mod session;
mod sound;
mod walkthrough;

use crate::support::{build, checkout};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

fn folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| build(checkout().join("guests/platformer")));
    &FOLDER
}
