//! Models through the SDK, as the game and as a mod.

use crate::support::{Lab, Project, assert_mentions, errors, rig};
use caffeine_graphics::model::Poses;

const HERO: &str = r#"{ "name": "Hero", "components": { "Transform3D": { "position": [5, 0, 0] }, "Model3D": { "model": "rig.caf" },
    "SkeletalAnimator": { "clip": "jab" } } }"#;

#[test]
fn a_guest_blends_finds_bones_and_drops_what_is_in_a_hand() {
    let project = Project::new("puppeteer", "");
    project.with_rig().scene("a.json", HERO);
    let mut lab = project.open();
    assert_eq!(
        lab.ask("facts"),
        "clock<None arm<None hand<Some(1) skin<None; idle 1 walk 0.5 run 0.25 jab 0.25; puff; [1, 1, 0]"
    );
    assert_eq!(lab.ask("bone Hero hand; bone Hero foot; number Hero 9"), "[4, 0, 0]; none; 4 bones, and no bone 9");
    lab.ask("spawn 1; give Hero");
    assert_eq!(lab.ask("bone Puppet clock; where Sword; drop; where Sword"), "[0, 1.5, 0]; [3, 0, 0]; [3, 0, 0]");
    assert!((lab.value("Sword", "Transform3D")["position"][0].as_f64().unwrap() - 3.0).abs() < 1e-5);
}

fn with_mod(limits: &str, permissions: &str) -> (Project, Lab) {
    let project = Project::arena("", limits);
    project.with_rig().scene("a.json", HERO).write("mods/hats/rig.caf", rig().to_caf());
    let permissions = format!("[permissions]\nwrite = ['Script']\n{permissions}");
    let lab = project.add_mod("hats", &Lab::component("puppeteer"), "", &permissions).open();
    (project, lab)
}

#[test]
fn a_mod_animates_its_own_freely_and_needs_permission_for_anothers_bones() {
    for (granted, cue, expected) in [
        ("read = ['Name']", "spawn 1", Ok("")),
        ("read = ['Name']", "number Hero 0", Err("read `Model3D` of others' entities")),
        ("read = ['Name', 'Model3D']", "number Hero 0", Err("read `SkeletalAnimator` of others' entities")),
        (
            "read = ['Name', 'Model3D', 'SkeletalAnimator']",
            "bone Hero hand",
            Err("read `Transform3D` of others' entities"),
        ),
        ("read = ['Name', 'Model3D', 'SkeletalAnimator', 'Transform3D']", "bone Hero hand", Ok("[4, 0, 0]")),
        ("read = ['Name']", "give Hero", Err("put an entity under another's")),
        ("read = ['Name']\nuse = ['entities']", "give Hero", Ok("")),
    ] {
        let (_project, mut lab) = with_mod("", granted);
        match (lab.order(cue), expected) {
            (Err(fault), Err(expected)) => assert_mentions(&fault, &[expected]),
            (answer, expected) => assert_eq!(answer.as_deref().map_err(String::as_str), expected, "{cue}"),
        }
    }
}

#[test]
fn a_mods_models_stand_still_past_its_quota_and_the_games_do_not() {
    // Each has 4 nodes, a morph target and 8 for itself: once, and again for each of two clips. Its blend adds 1.
    let (_project, mut lab) = with_mod("joints = 205", "");
    lab.order("spawn 20").unwrap();
    lab.idle(2);
    let posed =
        lab.world_mut().host_mut::<Poses>().all_mut().iter().filter(|posed| !posed.now.nodes.is_empty()).count();
    assert_eq!(posed, 1 + 5);
    assert_mentions(
        &errors().concat(),
        &["the models of `hats` need over 205 joints", "`joints` under `[limits.mods]`"],
    );
}

#[test]
fn to_take_anothers_3d_entity_a_mod_must_be_allowed_to_move_it() {
    for (written, expected) in [("'Position2D', 'Rotation2D', 'Scale2D'", false), ("'Transform3D'", true)] {
        let project = Project::arena("", "");
        project.with_rig().scene("a.json", HERO).write("mods/hats/rig.caf", rig().to_caf());
        let permissions = format!(
            "[permissions]\nread = 'Name'\nuse = 'entities'\nwrite = ['Script', 'Parent', 'Destroy', {written}]"
        );
        let mut lab = project.add_mod("hats", &Lab::component("puppeteer"), "", &permissions).open();
        lab.order("spawn 1").unwrap();
        assert_eq!(lab.order("adopt Hero").is_ok(), expected, "{written}");
    }
}
