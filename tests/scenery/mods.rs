//! What mods can put into a picture.

use super::{copy, square};
use crate::support::{Lab, assert_mentions, logged, small_game};
use caffeine::Image;
use caffeine_graphics::RenderSnapshot;
use caffeine_graphics::model::{ModelData, MorphDelta, Node};
use caffeine_package::ModLimits;
use std::fs;

const QUOTA: usize = 100_000;
/// So small that the pixels which it fills cost nothing.
const SPECK: f32 = 1e-4;

struct Picture {
    models: usize,
    /// The x of each.
    lamps: Vec<f32>,
    log: String,
}

/// That of a game with `a.caf` and these entities, and of the mod `extra` with these permissions and files.
fn picture(entities: &str, own_model: &ModelData, permissions: &str, files: &[(&str, &[u8])]) -> Picture {
    let folder = small_game(&format!("[limits.mods]\ntriangles = {QUOTA}\nlights = 2"), entities);
    fs::write(folder.path().join("a.caf"), own_model.to_caf()).unwrap();
    let manifest = format!("[package]\nname = 'extra'\ndepends = {{ small = '^1' }}\n[permissions]\n{permissions}");
    for (file, content) in [("caffeine.toml", manifest.as_bytes())].iter().chain(files) {
        let path = folder.path().join("mods/extra").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let mut game = Lab::builder(folder.path()).open().unwrap();
    game.step().unwrap();
    let mut snapshot = RenderSnapshot::default();
    // Each picture has the whole quota, and only the first warns.
    let counts = [(); 2].map(|()| {
        snapshot.extract(game.world(), &Default::default(), 1.0, game.assets());
        snapshot.scenery().count()
    });
    let log = Vec::from_iter(logged().into_iter().map(|(_, line)| line)).join("\n");
    assert!(counts[0] == counts[1] && log.matches("left out").count() <= 1, "{counts:?} {log}");
    let lamps = snapshot.scenery().lighting().lamps.iter().map(|lamp| lamp.position.x).collect();
    Picture { models: counts[0], lamps, log }
}

fn adding(entities: &str) -> Vec<u8> {
    format!(r#"{{ "version": 1, "add": [{entities}] }}"#).into()
}

fn copies(count: usize, file: &str, x: f32, scale: f32) -> String {
    vec![copy(file, x, scale); count].join(",")
}

/// How many of 50 copies of its model a mod gets to show, beside the game's own one.
fn shown(model: &ModelData, x: f32, scale: f32) -> usize {
    let files = [("b.caf", &model.to_caf()[..]), ("patch/small/main.json", &adding(&copies(50, "b.caf", x, scale)))];
    let Picture { models, log, .. } = picture(&copy("a.caf", 0.0, 1.0), &square(QUOTA), "", &files);
    let is_warned = log.contains("the mod `extra`") && log.contains(&ModLimits::cure("triangles"));
    assert_eq!(is_warned, models < 51 && x == 0.0, "{models} {log}");
    models - 1
}

#[test]
fn triangles_parts_morph_targets_images_and_filled_pixels_all_count() {
    assert_eq!(shown(&square(500), 0.0, SPECK), 50);
    assert_eq!(shown(&square(5000), 0.0, SPECK), 9);
    // What no pass draws costs nothing.
    assert_eq!(shown(&square(5000), 900.0, SPECK), 0);

    let mut parts = square(1);
    parts.nodes = vec![Node { mesh: Some(0), ..Node::default() }; 200];
    assert!(shown(&parts, 0.0, SPECK) < 30);

    let mut morphing = square(500);
    (morphing.nodes[0].weights, morphing.meshes[0].targets) = (vec![1.0; 18], vec![String::new(); 18]);
    morphing.meshes[0].primitives[0].deltas = vec![MorphDelta::default(); 4 * 18];
    assert_eq!(shown(&morphing, 0.0, SPECK), 9);

    let images = vec![Image::from_fn([1, 1].into(), |_, _| [0; 4]).unwrap().to_png(); 100];
    assert_eq!(shown(&ModelData { images, ..square(1) }, 0.0, SPECK), 0);

    assert_eq!(shown(&square(1), 0.0, 30.0), 19);
    assert_eq!(shown(&square(500), 0.0, 30.0), 0);
}

#[test]
fn a_mod_answers_for_models_on_the_games_entities_too() {
    let (crowd, heavy) = (copies(200, "a.caf", 0.0, SPECK), square(5000));
    assert_eq!(picture(&crowd, &heavy, "", &[]).models, 200);

    let replaced = picture(&crowd, &square(1), "", &[("replace/small/a.caf", &heavy.to_caf())]);
    assert_eq!(replaced.models, 9);
    assert_mentions(&replaced.log, &["the mod `extra`", &ModLimits::cure("triangles")]);

    // It could have put the game's heaviest model on each.
    let meddled = picture(&crowd, &heavy, "write = ['Model3D']", &[]);
    assert_eq!(meddled.models, 159);
    assert_mentions(&meddled.log, &["mods may have changed", &ModLimits::cure("triangles")]);
}

#[test]
fn a_mod_has_its_nearest_lights_after_all_of_the_games() {
    let lamp = |x: usize| {
        format!(r#"{{ "components": {{ "Transform3D": {{ "position": [{x}, 0, 0] }}, "PointLight": {{}} }} }}"#)
    };
    let patch = adding(&[3, 1, 0, 2].map(lamp).join(","));
    let with = |own: usize| {
        let entities = [vec![lamp(5); own], vec![copy("a.caf", 0.0, 1.0)]].concat().join(",");
        picture(&entities, &square(1), "", &[("patch/small/main.json", &patch)])
    };
    let few = with(3);
    assert_eq!(few.lamps, [5.0, 5.0, 5.0, 0.0, 1.0]);
    assert_mentions(&few.log, &["the mod `extra`", &ModLimits::cure("lights")]);
    assert_eq!(with(70).lamps, [5.0; 64]);
}

#[test]
fn a_mods_materials_get_a_few_pipelines_and_all_show() {
    use caffeine_graphics::model::{AlphaMode, Material};
    let kinds = (0..12).map(|kind| {
        let alpha = [AlphaMode::Opaque, AlphaMode::Mask(0.5), AlphaMode::Blend][kind % 3];
        Material { alpha, unlit: kind >= 6, double_sided: kind / 3 % 2 == 0, ..Material::default() }
    });
    let folder = small_game("[window]\nsize = [400, 60]\nmsaa = 1\nshadow_size = 0", "");
    let (home, mut copies) = (folder.path().join("mods/extra"), Vec::new());
    fs::create_dir_all(home.join("patch/small")).unwrap();
    for (kind, material) in kinds.enumerate() {
        fs::write(home.join(format!("{kind}.caf")), ModelData { materials: vec![material], ..square(1) }.to_caf())
            .unwrap();
        for (index, (width, alpha)) in [(1, 1.0), (-1, 1.0), (1, 0.9), (-1, 0.9)].into_iter().enumerate() {
            let place = serde_json::json!({ "position": [kind as f32 * 2.0 - 11.0, index as f32 * 1.5 - 1.5, 0], "scale": [width, 1, 1] });
            let shown = serde_json::json!({ "model": format!("{kind}.caf"), "tint": [1, 1, 1, alpha] });
            copies.push(serde_json::json!({ "components": { "Transform3D": place, "Model3D": shown } }));
        }
    }
    fs::write(home.join("caffeine.toml"), "[package]\nname = 'extra'").unwrap();
    fs::write(home.join("patch/small/main.json"), serde_json::json!({ "version": 1, "add": copies }).to_string())
        .unwrap();
    let mut game = Lab::builder(folder.path()).open().unwrap();
    game.step().unwrap();
    let picture = game.screenshot().unwrap();
    assert_mentions(&String::from_iter(logged().into_iter().map(|(_, line)| line)), &["over 24 kinds of material"]);
    let is_lit = |x: u32, y: u32| picture.pixel(x, y)[0] > 0;
    let most_in_a_row = (0..60).map(|y| (1..400).filter(|&x| is_lit(x, y) && !is_lit(x - 1, y)).count()).max();
    assert_eq!(most_in_a_row, Some(12));
}
