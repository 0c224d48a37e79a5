//! Models as files: reloaded, baked, checked and replaced.

use super::Stage;
use crate::support::{Outcome, Project, assert_mentions, errors, rig, wait_until};
use caffeine::Image;
use caffeine::types::Model3D;
use caffeine_graphics::model::Model;

/// A triangle in `art/a.bin`, painted with `art/a.png`.
const GLTF: &str = r#"{ "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
    "materials": [{ "emissiveTexture": { "index": 0 } }], "textures": [{ "source": 0 }], "images": [{ "uri": "a.png" }],
    "accessors": [{ "bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3 }],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "a.bin", "byteLength": 36 }] }"#;

fn triangle(size: f32) -> Vec<u8> {
    [0.0, 0.0, 0.0, size, 0.0, 0.0, 0.0, size, 0.0].into_iter().flat_map(f32::to_le_bytes).collect()
}

fn project(model: &str, limits: &str) -> Project {
    let project = Project::new("animator", "");
    project
        .write("art/a.gltf", GLTF)
        .write("art/a.bin", triangle(1.0))
        .image("art/a.png", 2, [10, 0, 0, 255])
        .with_rig();
    let shown = format!(
        r#"{{ "name": "Shown", "components": {{ "Transform3D": {{}}, "Model3D": {{ "model": "{model}" }} }} }}"#
    );
    project.scene("a.json", &shown).scene("b.json", "");
    project
        .write("caffeine.toml", format!("[package]\nname = 'lab'\n[game]\nstart = 'a.json'\n[limits.mods]\n{limits}"));
    project
}

/// How wide it is, the red of its image, and who answers for it.
fn facts(game: &caffeine::Game) -> (f32, Option<u8>, Option<String>) {
    let shown = game.world().get::<Model3D>(game.world().find("Shown").unwrap()).unwrap();
    let model = game.assets().get::<Model>(shown.model).unwrap();
    (
        model.rest_bounds().max.x,
        model.images().first().map(|image| image.pixel(0, 0)[0]),
        model.author().map(Into::into),
    )
}

#[test]
fn a_model_reloads_with_any_of_its_files_and_outlasts_a_broken_one() {
    let project = project("art/a.gltf", "");
    let mut game = project.watch();
    let mut until = |what, has_happened: &dyn Fn(&caffeine::Game) -> bool| {
        wait_until(what, || game.step().ok().filter(|()| has_happened(&game)));
    };
    project.write("art/a.bin", triangle(2.0));
    until("the buffer reloads", &|game| facts(game).0 == 2.0);
    project.write("art/a.bin", [0; 8]);
    until("the short buffer is refused", &|game| {
        errors().concat().contains("buffer 0 has only 8") && facts(game).0 == 2.0
    });
    project.write("art/a.bin", triangle(3.0)).image("art/a.png", 2, [20, 0, 0, 255]);
    until("both reload", &|game| facts(game) == (3.0, Some(20), None));
}

#[test]
fn an_animation_keeps_its_place_when_its_model_gains_bones_and_length() {
    let mut stage = Stage::new(r#""SkeletalAnimator": { "clip": "walk" }"#);
    stage.run(16).animator().paused = true;
    let mut longer = rig();
    longer.nodes.push(Default::default());
    longer.clips[1].timelines[0].times.iter_mut().for_each(|time| *time *= 4.0);
    std::fs::write(stage.folder.path().join("rig.caf"), longer.to_caf()).unwrap();
    wait_until("it reloads", || (stage.run(1).placed(0.0).len() == 5).then_some(()));
    assert_eq!((stage.run(1).clock(), stage.animator().length), ([50, 100], 2.0));
}

#[test]
fn a_baked_model_needs_no_other_file() {
    let project = project("b.caf", "");
    assert_mentions(
        &Outcome::of(&mut project.command("convert art/a.gltf b.caf")).succeeded(),
        &["with 1 triangle and 0 clips"],
    );
    Outcome::of(&mut project.command("convert art/a.gltf b.json")).failed_with(&["ends in .caf"]);
    std::fs::remove_dir_all(project.path("art")).unwrap();
    assert_eq!(facts(&project.open()), (1.0, Some(10), None));
    Outcome::of(&mut project.command("check .")).succeeded();
    Outcome::of(&mut project.command("run --ticks 1 --scene b.caf")).failed_with(&["this is a model, not a scene"]);
}

#[test]
fn inspect_and_check_name_what_is_wrong() {
    let project = project("art/a.gltf", "");
    let posed = Outcome::of(&mut project.command("inspect rig.caf --clip jab --time 0.1")).succeeded();
    assert_mentions(&posed, &["clips: idle, walk, run, jab", "min: -1.00, 0.00, 0.00", "2: hand"]);
    Outcome::of(&mut project.command("inspect rig.caf --clip 4")).failed_with(&["it has 4 clips, counted from 0"]);
    Outcome::of(&mut project.command("inspect art/a.png --clip 0")).failed_with(&["`--clip` is for 3D models"]);
    project.write("art/a.gltf", GLTF.replace("a.bin", "../../a.bin"));
    for command in ["inspect art/a.gltf", "check ."] {
        Outcome::of(&mut project.command(command)).failed_with(&["art/a.gltf", "buffer 0", "leaves the package"]);
    }
}

#[test]
fn check_finds_the_clips_bones_and_targets_that_a_scene_names_in_vain() {
    let project = project("rig.caf", "");
    project.with_sheet().write("gaits.json", crate::support::GAITS.replace(r#""clip": "run""#, r#""clip": "rnu""#)).scene(
        "a.json",
        r##"{ "name": "A", "components": { "Model3D": { "model": "rig.caf" }, "SkeletalAnimator": {},
            "AnimationMachine": { "machine": "gaits.json" }, "MorphWeights": { "weights": [{ "name": "puf" }] } } },
        { "parent": "A", "components": { "BoneAttachment": { "bone": "hnad" } } },
        { "components": { "Model3D": { "model": "rig.caf" }, "SkeletalAnimator": { "clip": "4" } } },
        { "components": { "Animator": { "sheet": "art/hero.json", "clip": "wakl" } } },
        { "components": { "Animator": { "sheet": "art/hero.json" }, "AnimationMachine": { "machine": "hero.machine.json" } } },
        { "components": { "SkeletalAnimator": {}, "BoneAttachment": { "bone": "hand" } } },
        { "components": { "Model3D": { "model": "rig.caf" }, "Animator": { "sheet": "art/hero.json" } } },
        { "parent": "A", "components": { "BoneAttachment": { "bone": "#2" } } },
        { "name": "Idler", "components": { "AnimationMachine": { "machine": "gaits.json" } } }"##,
    );
    let printed = Outcome::of(&mut project.command("check .")).succeeded();
    let expected = [
        "none is `rnu`",
        "no morph target `puf`",
        "no bone `hnad`",
        "none is `4`",
        "no clip `wakl`",
        "gaits.json moves nothing",
        "without a `Model3D`",
        "plays sprites",
        "parent has a `Model3D`",
    ];
    assert_mentions(&printed, &expected);
    assert_eq!(printed.matches("warning:").count(), expected.len(), "{printed}");
}

#[test]
fn mods_replace_a_model_or_its_image_within_their_quota() {
    let with_mod = |model: &str, file: &str, content: &[u8]| {
        let project = project(model, "asset_mb = 1");
        project
            .write("mods/m/caffeine.toml", "[package]\nname = 'm'")
            .write(&format!("mods/m/replace/lab/{file}"), content);
        facts(&project.open())
    };
    let image = |side: u32| Image::from_fn([side; 2].into(), |_, _| [99, 0, 0, 255]).unwrap().to_png();
    assert_eq!(with_mod("art/a.gltf", "art/a.png", &image(8)), (1.0, Some(99), Some("m".into())));
    assert_eq!(with_mod("art/a.gltf", "art/a.png", &image(600)), (1.0, Some(10), None));
    assert_mentions(&errors().concat(), &["`asset_mb`"]);
    assert_eq!(with_mod("art/a.gltf", "art/a.png", b"no image"), (1.0, Some(10), None));
    assert_eq!(with_mod("rig.caf", "rig.caf", &rig().to_caf()).2.as_deref(), Some("m"));
    assert_eq!(with_mod("rig.caf", "rig.caf", b"no model").2, None);
}

#[test]
fn a_model_outside_any_game_reads_nothing_above_its_folder() {
    let project = project("rig.caf", "");
    std::fs::remove_file(project.path("caffeine.toml")).unwrap();
    Outcome::of(&mut project.command("convert art/a.gltf a.caf")).succeeded();
    project.write("art/a.gltf", GLTF.replace("a.bin", "../a.bin")).write("a.bin", triangle(1.0));
    Outcome::of(&mut project.command("convert art/a.gltf a.caf")).failed_with(&["buffer 0", "leaves the package"]);
}

#[test]
fn a_mod_pays_for_the_posing_that_it_can_choose_for_the_games_entities() {
    for (permissions, file, complaint) in [
        ("", "other.json", None),
        ("", "replace/lab/gaits.json", Some("the models of `m` need over 0 joints")),
        ("write = 'AnimationMachine'", "other.json", Some("the models that mods may have changed need over 0 joints")),
    ] {
        let project = project("rig.caf", "joints = 0");
        let animated = r#""SkeletalAnimator": {}, "AnimationMachine": { "machine": "gaits.json" }"#;
        project
            .scene("a.json", &format!(r#"{{ "components": {{ "Model3D": {{ "model": "rig.caf" }}, {animated} }} }}"#));
        project.write("mods/m/caffeine.toml", format!("[package]\nname = 'm'\n[permissions]\n{permissions}"));
        project.write(&format!("mods/m/{file}"), crate::support::GAITS).open().step().unwrap();
        let log = String::from_iter(crate::support::logged().into_iter().map(|(_, line)| line));
        assert!(complaint.map_or(!log.contains("joints"), |text| log.contains(text)), "{log}");
    }
}
