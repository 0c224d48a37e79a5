//! A release's scenes, in both forms, and its baked model.

use super::{Scratch, assert_holds, dump, samples};
use crate::support::component;
use caffeine::Image;
use caffeine_graphics::model::ModelData;
use serde_json::{Value, json};

fn entity<'a>(dump: &'a Value, name: &str) -> Option<&'a Value> {
    dump["entities"].as_array().unwrap().iter().find(|entity| entity["name"] == name)
}

fn opened(release: &Scratch, scene: &str) -> Value {
    let builder = release.keepsake("players/new").without_mod("lantern");
    dump(&builder.scene(format!("scenes/{scene}")).open().unwrap())
}

#[test]
fn a_scene_has_its_prefabs_parents_and_theme() {
    for release in Scratch::of_each() {
        for scene in ["hall.json", "hall.caf"] {
            let hall = opened(&release, scene);
            let expected = json!({
                "Physics2D": { "gravity": [0, -500] }, "Camera2D": { "target": "Floor", "zoom": 2 },
                "UITheme": { "border_radius": 3 } });
            assert_holds(&hall["resources"], &expected, 0.0, scene);
            let expected = json!({
                "Reading lamp": { "components": {
                    "Position2D": { "x": 300, "y": 40 }, "keepsake.Lamp": { "oil": 0.5, "shade": "Shade" } } },
                "Shade": { "parent": "Reading lamp", "components": {
                    "Sprite": { "texture": "art/coin.png", "layer": 2, "tint": [1, 0, 0, 1] } } },
                "Rug": { "parent": "Shade", "components": { "Position2D": { "x": 1 } } },
                "Door": { "components": { "Position2D": { "x": -190, "y": -8 }, "MapObject": { "map": "Level", "id": 1 } } },
                "Cobweb": {} });
            for (name, expected) in expected.as_object().unwrap() {
                assert_holds(entity(&hall, name).unwrap(), expected, 0.0, &format!("{scene}: {name}"));
            }
            assert!(component(&hall, "Reading lamp", "Scale2D").is_null());
        }
    }
}

#[test]
fn a_zipped_mod_patches_it() {
    for release in Scratch::of_each() {
        let hall = dump(&release.keepsake("players/new").open().unwrap());
        assert_eq!(component(&hall, "Reading lamp", "keepsake.Lamp")["oil"], 4.0);
        assert_eq!(entity(&hall, "Flame").unwrap()["parent"], "Reading lamp");
        assert_eq!(component(&hall, "Flame", "Sprite")["texture"], "lantern:art/flame.png");
        assert_eq!((entity(&hall, "Cobweb"), &hall["resources"]["Camera2D"]["zoom"]), (None, &json!(3.0)));
    }
}

#[test]
fn every_field_of_every_type_is_read() {
    for release in Scratch::of_each() {
        let written = release.json("scenes/everything.json");
        assert!(written["entities"].as_array().unwrap().len() > 40);
        for scene in ["everything.json", "everything.caf"] {
            release.write(&format!("keepsake/scenes/{scene}"), release.read(&format!("scenes/{scene}")));
            let read = opened(&release, scene);
            assert_holds(&read["resources"], &written["resources"], 0.0, scene);
            for expected in written["entities"].as_array().unwrap() {
                let name = expected["name"].as_str().unwrap();
                assert_holds(entity(&read, name).unwrap(), expected, 0.0, &format!("{scene}: {name}"));
            }
        }
    }
}

#[test]
fn a_baked_model_is_read_whole() {
    for release in Scratch::of_each() {
        let read = ModelData::from_caf("statue.caf", &release.read("keepsake/art/statue.caf")).unwrap();
        // Another encoder would write the same picture with other bytes.
        let pictures =
            |model: &ModelData| Vec::from_iter(model.images.iter().map(|file| Image::decode(file).unwrap().to_png()));
        assert_eq!(pictures(&read), pictures(&samples::model()));
        assert_eq!(read, ModelData { images: read.images.clone(), ..samples::model() });
    }
}
