//! Mods' animations, and their changes to the game's.

use super::{listen, strip};
use crate::support::{Lab, Project, assert_mentions, errors};

#[test]
fn a_mods_events_reach_the_game_only_with_the_permission_to_publish_them() {
    for (write, expected) in [("", 0), ("'OnAnimation'", 1)] {
        let project = Project::arena("", "");
        let permissions = format!("[permissions]\nwrite = ['Script', {write}]");
        project.add_mod("hats", &Lab::component("animator"), "", &permissions);
        let mut lab =
            project.write("mods/hats/art/hero.json", super::SHEET).write("mods/hats/art/hero.png", strip(0)).open();
        let heard = listen(&mut lab);
        lab.order("define idle; spawn").unwrap();
        lab.idle(1);
        assert_eq!(lab.order("heard").unwrap(), "mod Entered rest");
        assert_eq!(heard.lock().unwrap().len(), expected);
    }
}

#[test]
fn mods_replace_the_image_and_patch_the_clips_but_cannot_spoil_the_sheet() {
    let project = Project::arena("", "");
    let hero = r#"{ "components": { "Position2D": {}, "Animator": { "sheet": "art/hero.json", "clip": "idle" } } }"#;
    project.with_sheet().scene("a.json", hero).write("mods/good/replace/lab/art/hero.png", strip(200));
    for (name, patch) in [
        ("bad", r#"{ "clips": { "idle": { "frames": [99] } } }"#),
        ("good", r#"{ "clips": { "idle": { "frames": [3] } } }"#),
        ("worse", r#"{ "caffeine": null }"#),
    ] {
        project.write(&format!("mods/{name}/caffeine.toml"), format!("[package]\nname = '{name}'"));
        project.write(&format!("mods/{name}/patch/lab/art/hero.json"), patch);
    }
    assert_eq!(project.open().screenshot().unwrap().pixel(50, 50), [96, 200, 0, 255]);
    assert_mentions(&errors().concat(), &["the mod `bad`", "has frame 99", "the mod `worse`", "is no sheet"]);
}
