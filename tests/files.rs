//! `convert`, `inspect` and `view`.

use crate::support::{Outcome, Project, assert_mentions, caffeine, read_json};
use caffeine::Image;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;

fn inspect(file: PathBuf) -> Value {
    serde_json::from_str(&Outcome::of(caffeine().arg("inspect").arg(file).arg("--json")).succeeded()).unwrap()
}

fn level() -> Project {
    let project = Project::saga();
    let entities = r#"// A comment.
        { "id": "left", "prefab": "pair.json", "components": { "Position2D": { "x": -30 }, "lab.Mote": { "heat": 0.1 } } },
        { "parent": "left", "components": { "Position2D": {}, "Velocity2D": { "x": 60 }, "Sprite": { "texture": "art\\é.png" } } },"#;
    project.scene("a.json", entities).image("art/é.png", 10, [0, 255, 0, 255]);
    project
}

#[test]
fn a_scene_plays_the_same_after_each_conversion() {
    let project = level();
    let run = |arguments: &str| Outcome::of(&mut project.command(arguments)).succeeded();
    assert_mentions(&run("convert a.json packed.caf"), &["with 3 entities"]);
    run("convert packed.caf again.json");
    let ends = ["a.json", "packed.caf", "again.json"].map(|scene| {
        run(&format!("run --scene {scene} --ticks 20 --dump end.json"));
        read_json(&project.path("end.json"))["entities"].clone()
    });
    assert!(ends[0] == ends[1] && ends[0] == ends[2] && ends[0].as_array().unwrap().len() > 3);

    let facts = inspect(project.path("packed.caf"));
    assert_eq!(
        (&facts["kind"], &facts["entities"], &facts["assets"]),
        (&json!("scene"), &json!(3), &json!(["art/é.png"]))
    );
    assert_eq!(inspect(project.path("a.json")), facts);

    // A `.caf` says what its types are, so it is read with no game at hand.
    fs::rename(project.path("packed.caf"), project.data().join("alone.caf")).unwrap();
    Outcome::of(caffeine().current_dir(project.data()).args(["convert", "alone.caf", "alone.json"])).succeeded();
    assert_eq!(fs::read(project.data().join("alone.json")).unwrap(), fs::read(project.path("again.json")).unwrap());
    Outcome::of(caffeine().current_dir(project.data()).args(["inspect", "alone.json"])).failed_with(&["`--game GAME`"]);

    fs::remove_file(project.path("art/é.png")).unwrap();
    assert_mentions(&run("inspect a.json"), &["é.png, and there is no such file"]);
    run("run --ticks 1 --report report.json");
    assert_eq!(read_json(&project.path("report.json"))["failed_assets"], 1);
}

#[test]
fn what_cannot_be_converted_or_inspected_is_named_and_nothing_is_written() {
    let project = level();
    project
        .scene("typo.json", r#"{ "components": { "lab.Mot": {} } }"#)
        .write("out.caf", "before")
        .write("cut.png", b"\x89PNG\r\n");
    project.scene("deep.json", r#"{ "id": "left", "prefab": "pair.json" }, { "parent": "Below" }"#);
    for (arguments, parts) in [
        ("convert typo.json out.caf", &["typo.json:2:", "did you mean `lab.Mote`?"][..]),
        ("convert gone.json out.caf", &["gone.json: cannot read it"]),
        ("convert 0.png out.caf", &["0.png: it is no scene"]),
        ("convert a.json out.txt", &["end its name in .caf or .json"]),
        ("convert a.json ./a.json", &["the file to be read"]),
        ("convert a.json nowhere/out.caf", &["cannot write it"]),
        ("inspect out.caf", &["out.caf: "]),
        ("inspect cut.png", &["cut.png: "]),
        ("inspect main.wasm", &["the engine reads PNG and JPEG"]),
        ("convert deep.json out.caf", &["did you mean `Top/Below`?"]),
        ("view art", &["it is not a file"]),
    ] {
        Outcome::of(&mut project.command(arguments)).failed_with(parts);
    }
    assert_eq!(fs::read(project.path("out.caf")).unwrap(), b"before");
}

#[test]
fn view_shows_an_image_or_a_scene_standing_still_and_follows_the_mouse() {
    let project = level();
    let view = |arguments: &str| {
        Outcome::of(&mut project.command(&format!("view {arguments} --headless --screenshot seen.png"))).succeeded();
        Image::decode(&fs::read(project.path("seen.png")).unwrap()).unwrap()
    };
    let green = |image: Image, y: u32| {
        let xs: Vec<_> = (0..image.size().x).filter(|&x| image.pixel(x, y) == [0, 255, 0, 255]).collect();
        (xs[0], xs.len())
    };
    assert_eq!(green(view("art/é.png"), 360), (120, 720));
    assert_eq!(green(view("a.json --ticks 30"), 50), (15, 10));
    project.write("drag.txt", "1 mouse 10 10\n2 press MouseLeft\n3 mouse 50 10\n4 release MouseLeft\n5 mouse 0 0");
    assert_eq!(green(view("a.json --ticks 9 --input drag.txt"), 50), (55, 10));
}

#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn every_image_of_the_corpus_reads_as_other_programs_read_it() {
    let corpus = PathBuf::from(std::env::var_os("CAFFEINE_CORPUS").unwrap());
    let expected = read_json(&corpus.join("expected.json"));
    let images: Vec<_> = expected.as_object().unwrap().iter().filter(|(_, facts)| facts["mean"].is_array()).collect();
    assert!(images.iter().any(|(file, _)| file.ends_with(".jpg")) && images.len() > 50);
    for (file, expected) in images {
        let found = inspect(corpus.join(file));
        assert_eq!((&found["width"], &found["height"]), (&expected["width"], &expected["height"]), "{file}");
        let mean = |facts: &Value, channel: usize| facts["mean"][channel].as_f64().unwrap();
        assert!(
            (0..4).all(|channel| (mean(&found, channel) - mean(expected, channel)).abs() <= 1.5),
            "{file}: {found}"
        );
    }
}
