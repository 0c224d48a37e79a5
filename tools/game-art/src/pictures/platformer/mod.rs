//! The pictures of Bean Run.

mod decorations;
mod fixtures;
mod ground;
mod hero;
mod tiles;

use super::sheet::{picture, sheet};
use crate::File;

pub(super) fn files() -> Vec<File> {
    let art = |name: &str| format!("platformer/art/{name}");
    [sheet(&art("hero"), hero::clips()), picture(&art("tiles"), &tiles::tiles())].concat()
}
