//! Files that are saved while the game runs.

use crate::support::{Lab, Project, assert_mentions, errors, wait_until};
use caffeine::types::{Position2D, Sprite};
use std::fs;

/// Replaces a file as careful editors do.
fn save(project: &Project, file: &str, entities: &str) {
    project.scene("new.tmp", entities);
    fs::rename(project.path("new.tmp"), project.path(file)).unwrap();
}

#[track_caller]
fn run_until(lab: &mut Lab, what: &str, mut happened: impl FnMut(&mut Lab) -> bool) {
    wait_until(what, || {
        lab.idle(1);
        happened(lab).then_some(())
    });
}

/// Each sprite's x and layer, oldest first.
fn sprites(lab: &Lab) -> Vec<(f32, i32)> {
    let (world, mut found) = (lab.world(), Vec::new());
    let query = world.read::<(caffeine::Entity, &Position2D, &Sprite)>();
    query.for_each(|(entity, position, sprite)| found.push((world.birth(entity), (position.x, sprite.layer))));
    found.sort_by_key(|&(birth, _)| birth);
    found.into_iter().map(|(_, sprite)| sprite).collect()
}

fn thing(name: &str, x: i32, layer: i32) -> String {
    format!(
        r#"{{ "name": "{name}", "components": {{ "Position2D": {{ "x": {x} }}, "Sprite": {{ "layer": {layer} }} }} }}"#
    )
}

#[test]
fn an_edited_scene_changes_what_was_edited_and_keeps_what_was_played() {
    let project = Project::new("director", "");
    let mut lab =
        project.scene("a.json", &[thing("Hero", 0, 1), thing("Coin", 5, 1), thing("Rock", 6, 1)].join(",")).watch();
    let hero = lab.world().find("Hero").unwrap();
    lab.world_mut().get_mut::<Position2D>(hero).unwrap().x = 99.0;
    lab.ask("despawn Coin");

    save(&project, "a.json", &[thing("Hero", 0, 2), thing("Coin", 5, 2), thing("Tree", 7, 1)].join(","));
    run_until(&mut lab, "the edit shows", |lab| sprites(lab) == [(99.0, 2), (7.0, 1)]);

    // A mistake changes nothing, and the next edit is still measured against what was applied.
    save(&project, "a.json", &thing("Hero", 0, 3).replace("layer", "layr"));
    let mut error = Vec::new();
    run_until(&mut lab, "the mistake is told", |_| {
        error = errors();
        !error.is_empty()
    });
    assert_mentions(&error.concat(), &["a.json:2:", "did you mean `layer`?", "stays in use"]);
    assert_eq!(sprites(&lab), [(99.0, 2), (7.0, 1)]);

    // It reaches a scene that is paused, and one that has been through a save.
    lab.change("push b.json x");
    lab.save("paused").unwrap();
    fs::remove_file(project.path("a.json")).unwrap();
    project.scene("a.json", &[thing("Hero", 0, 3), thing("Tree", 7, 1)].join(","));
    lab.change("pop x");
    run_until(&mut lab, "the fix shows", |lab| sprites(lab) == [(99.0, 3), (7.0, 1)]);
    lab.save("fixed").unwrap();
    lab.load("fixed").unwrap();
    save(&project, "a.json", &thing("Hero", 0, 4));
    run_until(&mut lab, "the edit shows after a load", |lab| sprites(lab) == [(99.0, 4)]);
    assert_eq!(lab.world().find("Hero"), Some(hero));

    // A game from before several edits catches up with them.
    lab.load("paused").unwrap();
    lab.change("pop x");
    run_until(&mut lab, "the save has caught up", |lab| sprites(lab) == [(99.0, 4)]);
}

#[test]
fn an_edited_prefab_reaches_all_its_instances_and_later_ones() {
    let project = Project::new("director", "");
    project.scene("coin.json", &thing("Coin", 0, 1)).scene("bag.json", r#"{ "prefab": "coin.json" }"#);
    let placed = r#"{ "prefab": "coin.json", "components": { "Position2D": { "x": 1 } } },
        { "prefab": "coin.json", "components": { "Position2D": { "x": 2 }, "Sprite": { "layer": 9 } } }"#;
    let mut lab = project.scene("a.json", placed).watch();
    lab.ask("prefab coin.json 3 x; prefab bag.json 4 x");
    save(&project, "coin.json", &thing("Coin", 0, 2));
    run_until(&mut lab, "the edit shows", |lab| sprites(lab) == [(1.0, 2), (2.0, 9), (3.0, 2), (4.0, 2)]);
    lab.ask("prefab bag.json 5 x");
    assert_eq!(sprites(&lab)[4], (5.0, 2));

    // The scene names a prefab before that is written.
    save(&project, "a.json", &format!(r#"{placed}, {{ "prefab": "gem.json" }}"#));
    run_until(&mut lab, "the missing file is told", |_| errors().concat().contains("gem.json"));
    save(&project, "gem.json", &thing("Gem", 6, 1));
    run_until(&mut lab, "the new prefab shows", |lab| sprites(lab).last() == Some(&(6.0, 1)));
}

#[test]
fn a_scene_that_was_loaded_ahead_is_loaded_again() {
    let project = Project::new("director", "");
    let mut lab = project.watch();
    lab.change("ahead b.json; diary");
    project.scene("b.json", &thing("New", 1, 1));
    run_until(&mut lab, "the change is seen", |lab| lab.ask("diary").contains("changed(b.json)"));
    lab.change("switch b.json cut");
    assert_eq!(sprites(&lab), [(1.0, 1)]);
}

#[test]
fn a_guest_is_told_of_a_data_file_once_it_can_read_the_new_one() {
    let project = Project::new("director", "");
    let mut lab = project.write("data/old.txt", "one").watch();
    assert_eq!(lab.ask("now data/old.txt; text data/old.txt"), "Loaded; one");
    project.write("data/old.txt", "two").write("data/new.txt", "");
    let mut told = String::new();
    wait_until("both are told", || {
        let answer = lab.ask("diary; text data/old.txt");
        assert!(!answer.contains("changed(data/old.txt)") || answer.ends_with("two"), "{answer}");
        told += &answer;
        (told.contains("changed(data/old.txt)") && told.contains("changed(data/new.txt)")).then_some(())
    });
}

#[test]
fn a_guests_sprite_shader_and_a_scenes_screen_shader_draw_and_reload() {
    let project = Project::new("director", "");
    let screen = |order: &str| format!("fn screen(in: Pixel) -> vec4f {{ return sample(in.uv).{order}; }}");
    let scene = r#"{ "version": 1, "resources": { "ScreenShader": { "shader": "screen.wgsl" } },
        "entities": [{ "name": "Box", "components": { "Position2D": {}, "Sprite": { "scale": [20, 20] } } }] }"#;
    project.write("a.json", scene).write("screen.wgsl", screen("rgba"));
    let mut lab = project.write("sprite.wgsl", "fn sprite(in: Pixel) -> vec4f { return in.params[0]; }").watch();
    let middle = |lab: &mut Lab| lab.screenshot().unwrap().pixel(50, 50);
    assert_eq!(middle(&mut lab), [255; 4]);
    lab.change("shade Box sprite.wgsl");
    assert_eq!(middle(&mut lab), [0, 255, 0, 255]);
    project.write("screen.wgsl", screen("grba"));
    run_until(&mut lab, "the new shader shows", |lab| middle(lab) == [255, 0, 0, 255]);
}

#[test]
fn an_asset_that_does_not_reload_shows_in_the_window_until_it_is_mended() {
    let project = Project::new("director", "");
    let sprite = r#"{ "components": { "Position2D": { "y": 45 }, "Sprite": { "texture": "a.png" } } }"#;
    project.write("spare.txt", "");
    let mut lab = project.image("a.png", 4, [255; 4]).scene("a.json", sprite).watch();
    let clean = lab.screenshot().unwrap();
    project.write("a.png", "no picture");
    run_until(&mut lab, "the mistake shows", |lab| !lab.troubles().is_empty());
    assert_mentions(&format!("{:?}", lab.troubles()), &["a.png was not reloaded", "PNG"]);
    assert!(lab.screenshot().unwrap() != clean);
    project.image("a.png", 4, [255; 4]);
    run_until(&mut lab, "the fix clears it", |lab| lab.troubles().is_empty());
    assert!(lab.screenshot().unwrap() == clean);

    // Nothing could mend a file that was deleted on purpose.
    assert_eq!(lab.ask("now spare.txt"), "Loaded");
    fs::remove_file(project.path("spare.txt")).unwrap();
    run_until(&mut lab, "the loss is told", |_| errors().concat().contains("spare.txt"));
    assert_eq!(lab.troubles(), []);
}
