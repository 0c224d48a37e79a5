//! The pictures of Bean Run.

mod back;
mod decorations;
mod enemies;
mod fixtures;
mod ground;
mod hero;
mod logo;
mod machines;
mod materials;
mod portrait;
mod props;
mod tiles;

use super::puffs;
use super::sheet::{Clip, picture, sheet};
use crate::File;

pub(super) fn files() -> Vec<File> {
    let art = |name: &str| format!("platformer/art/{name}");
    let mut files = vec![
        sheet(&art("hero"), hero::clips()),
        sheet(&art("slug"), enemies::slug()),
        sheet(&art("moth"), enemies::moth()),
        sheet(&art("urchin"), enemies::urchin()),
        sheet(&art("coin"), [props::coin()]),
        sheet(&art("heart"), [props::heart()]),
        sheet(&art("flag"), props::flag()),
        sheet(&art("cup"), [props::cup()]),
        sheet(&art("spring"), machines::spring()),
        sheet(&art("icons"), props::icons().map(|(name, icon)| Clip::new(name, 1, [icon]))),
        sheet(&art("biscuit"), machines::biscuit()),
        sheet(&art("finale"), [portrait::bath()]),
        sheet(&art("vent"), machines::vent()),
        picture(&art("logo"), &logo::logo()),
        sheet(&art("puff"), [puffs::dust(), puffs::sparkle(), puffs::poof()]),
        picture(&art("platform"), &machines::platform()),
        picture(&art("tiles"), &tiles::tiles()),
    ];
    files.extend(props::icons().map(|(name, icon)| picture(&art(&format!("icons/{name}")), &icon)));
    for (theme, layers) in back::themes() {
        files.extend((0..).zip(layers).map(|(depth, layer)| picture(&art(&format!("back/{theme}-{depth}")), &layer)));
    }
    files.concat()
}
