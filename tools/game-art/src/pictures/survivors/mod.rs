//! The pictures of Night Shift and its two mods.

mod arena;
mod hero;
mod horde;
mod items;
mod logo;
mod mods;

use super::puffs;
use super::sheet::{picture, sheet};
use crate::File;

pub(super) fn files() -> Vec<File> {
    let art = |name: &str| format!("survivors/art/{name}");
    let mut files = vec![
        sheet(&art("hero"), hero::clips()),
        sheet(&art("blob"), [horde::blob()]),
        sheet(&art("moth"), [horde::moth()]),
        sheet(&art("sheep"), [horde::sheep()]),
        sheet(&art("ram"), [horde::ram()]),
        sheet(&art("shots"), items::shots()),
        sheet(&art("pickups"), items::pickups()),
        sheet(&art("puff"), [puffs::poof(), puffs::sparkle()]),
        picture(&art("logo"), &logo::logo()),
        picture(&art("shadow"), &arena::shadow()),
        picture(&art("fence_side"), &arena::fence_side()),
        picture(&art("ring"), &arena::ring()),
        picture(&art("ground"), &arena::ground()),
        picture(&art("fence"), &arena::fence()),
        picture("survivors/mods/lightning/art/icon", &mods::lightning_icon()),
        sheet("survivors/mods/lightning/art/bolt", [mods::strike()]),
        picture("survivors/mods/armour/art/icon", &mods::armour_icon()),
        sheet("survivors/mods/armour/art/clang", [mods::spark()]),
    ];
    files.extend(items::icons().map(|(name, icon)| picture(&art(&format!("icons/{name}")), &icon)));
    files.concat()
}
