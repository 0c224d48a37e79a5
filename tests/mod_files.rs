//! Mods that replace assets and patch data, as the game's guest and its picture see them.

use crate::support::{Lab, Project, assert_mentions, errors};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn modded(manifest: &str, mods: &[&str]) -> Project {
    let project = Project::new("director", manifest);
    for name in mods {
        project.write(&format!("mods/{name}/caffeine.toml"), format!("[package]\nname = '{name}'"));
    }
    project
}

fn turn(lab: &mut Lab, name: &str, enabled: bool) {
    lab.set_mod_enabled(name, enabled).unwrap();
    lab.idle(2);
}

fn middle(lab: &mut Lab) -> [u8; 4] {
    lab.screenshot().unwrap().pixel(50, 50)
}

#[test]
fn a_sprite_shows_the_last_replacement_that_loads() {
    let project = modded("", &["green", "red", "torn"]);
    project.scene("a.json", r#"{ "components": { "Position2D": {}, "Sprite": { "texture": "hero.png" } } }"#);
    project.image("hero.png", 8, WHITE).image("mods/green/replace/lab/hero.png", 8, GREEN);
    project.image("mods/red/replace/lab/hero.png", 16, RED).write("mods/torn/replace/lab/hero.png", "<html>");
    let mut lab = project.open();
    assert_eq!(middle(&mut lab), RED);
    turn(&mut lab, "red", false);
    assert_eq!(middle(&mut lab), GREEN);
    turn(&mut lab, "green", false);
    assert_eq!((middle(&mut lab), lab.report().failed_assets), (WHITE, 0));
    let [error] = &errors()[..] else { panic!("one error is enough") };
    assert_mentions(error, &["`torn`", "hero.png: this is not an image", "left out"]);
}

#[test]
fn the_game_reads_patched_data_and_lists_added_files() {
    let project = modded("", &["first", "second", "torn"]);
    project.write("waves.json", "[1, 2, 3] // the game's").write("items/axe.json", "[1]");
    project.write("mods/first/patch/lab/waves.json", r#"{ "$remove": [2], "$add": [4] }"#);
    project.write("mods/second/patch/lab/waves.json", r#"{ "$add": [5], "$before": 1, }"#);
    project.write("mods/second/replace/lab/items/bow.json", "[7]");
    project.write("mods/torn/patch/lab/waves.json", "{\n \"$ad\": [9] }");
    let mut lab = project.open();
    let cue = "numbers waves.json; list items; numbers items/bow.json";
    assert_mentions(&lab.ask(cue), &["Ok([5, 1, 3, 4])", "axe.json", "bow.json", "Ok([7])"]);
    assert_mentions(&lab.ask("now waves.json; numbers waves.json"), &["Loaded; Ok([5, 1, 3, 4])"]);
    turn(&mut lab, "second", false);
    let answer = lab.ask(cue);
    assert!(answer.starts_with("Ok([1, 3, 4])") && answer.matches("bow.json").count() == 1, "{answer}");
    let [error] = &errors()[..] else { panic!("one error is enough") };
    assert_mentions(error, &["`torn`", "waves.json:2:2: ", "did you mean `$add`?"]);
}

#[test]
fn a_mods_files_are_held_to_its_quotas_whoever_loads_them() {
    let project = modded("[limits.mods]\nasset_mb = 1\nfiles = 6", &["hog"]);
    project.image("hero.png", 8, WHITE).image("mods/hog/a.png", 400, RED).image("mods/hog/b.png", 400, RED);
    // It has a header and no pixels, so only a refusal that comes before decoding names the quota.
    let mut boast = std::fs::read(project.path("hero.png")).unwrap();
    boast[16..24].copy_from_slice(&[8192_u32.to_be_bytes(); 2].concat());
    project.write("mods/hog/replace/lab/hero.png", &boast[..33]);
    let shader = "fn sprite(pixel: Pixel) -> vec4f { return vec4f(1.0); }";
    let mut lab = project.write("mods/hog/glow.wgsl", shader).open();
    assert_eq!(
        lab.ask("now hog:a.png; now hog:b.png; now hog:glow.wgsl; now hero.png"),
        "Loaded; Failed; Failed; Loaded"
    );
    let [image, shader, replacement] = &errors()[..] else { panic!("each has one error") };
    assert_mentions(image, &["`hog`", "b.png", "`asset_mb`"]);
    assert_mentions(shader, &["`hog`", "a mod cannot bring shaders"]);
    assert_mentions(replacement, &["`hog`", "256.0 MiB", "`asset_mb`", "left out"]);

    let invented = (0..30).map(|file| format!("hog:{file}")).filter(|path| lab.assets().request(path).is_ok());
    assert_eq!(invented.count(), 3);
    assert_eq!(lab.ask("now caffeine.toml"), "Loaded");
}

#[test]
fn a_save_keeps_the_assets_of_a_mod_that_is_absent() {
    let project = modded("", &["hats"]);
    let sprite = r#"{ "name": "Hat", "components": { "Position2D": {}, "Sprite": { "texture": "hats:top.png" },
        "AssetRef": { "path": "hats:size.json" } } }"#;
    project.scene("a.json", sprite).image("mods/hats/top.png", 8, RED).write("mods/hats/size.json", "7");
    project.open().save("with").unwrap();

    std::fs::rename(project.path("mods"), project.path("away")).unwrap();
    let mut without = project.resume("with");
    without.idle(3);
    without.save("without").unwrap();
    assert_eq!(without.report().failed_assets, 0);
    drop(without);

    std::fs::rename(project.path("away"), project.path("mods")).unwrap();
    let mut again = project.resume("without");
    again.idle(1);
    assert_eq!((middle(&mut again), again.assets().stats().loaded, errors()), (RED, 2, Vec::new()));
}

#[test]
fn an_author_sees_each_save_of_a_patch() {
    let project = modded("", &[]);
    project.write("waves.json", "[1]").write("work/caffeine.toml", "[package]\nname = 'work'");
    project.write("work/patch/lab/waves.json", r#"{ "$add": [2] }"#);
    let mut lab = Lab(project.builder().develop(project.path("work")).watch(true).open().unwrap());
    assert_eq!(lab.ask("now waves.json; numbers waves.json"), "Loaded; Ok([1, 2])");
    let mut until = |expected: &str| {
        crate::support::wait_until(expected, || (lab.ask("numbers waves.json") == expected).then_some(()));
    };
    project.write("work/patch/lab/waves.json", r#"{ "$add": [3] }"#);
    until("Ok([1, 3])");
    project.write("work/replace/lab/waves.json", "[8]");
    until("Ok([8, 3])");
    std::fs::remove_file(project.path("work/patch/lab/waves.json")).unwrap();
    until("Ok([8])");
}
