//! `--audio-out`, `inspect` and `view`.

use super::jukebox;
use crate::support::{Mix, Outcome, assert_mentions, caffeine, read_json};
use caffeine::Image;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn inspect(file: &Path) -> Value {
    serde_json::from_str(&Outcome::of(caffeine().arg("inspect").arg(file).arg("--json")).succeeded()).unwrap()
}

fn samples(file: &Path) -> Mix {
    Mix::of_pcm(&fs::read(file).unwrap()[44..])
}

#[test]
fn a_run_writes_exactly_its_ticks_of_sound() {
    let project = jukebox("[loop]\ntick_rate = 70");
    let manifest = fs::read_to_string(project.path("caffeine.toml")).unwrap();
    let bell = r#"{ "components": { "AudioEmitter": { "sound": "mid.wav", "looped": true } } }"#;
    project
        .write("caffeine.toml", manifest.replace("[[guest]]\nname = 'main'\nfile = 'main.wasm'", ""))
        .scene("a.json", bell);
    Outcome::of(&mut project.command("run --ticks 140 --audio-out out.wav")).succeeded();
    let facts = inspect(&project.path("out.wav"));
    assert_eq!([&facts["sample_rate"], &facts["channels"], &facts["seconds"]], [48_000.0, 2.0, 2.0]);
    assert_eq!(samples(&project.path("out.wav")).levels(500.0), [0.2; 2]);

    Outcome::of(&mut project.command("run --ticks 1 --audio-out no/out.wav")).failed_with(&["there is no folder no"]);
    project.write("mid.wav", "RIFF");
    Outcome::of(&mut project.command("inspect mid.wav")).failed_with(&["mid.wav: this is no sound"]);
    Outcome::of(&mut project.command("check")).failed_with(&["mid.wav: this is no sound"]);
}

#[test]
fn a_viewed_sound_is_played_once_and_drawn() {
    let project = jukebox("");
    Outcome::of(&mut project.command("view low.wav --headless --audio-out out.wav")).succeeded();
    let mix = samples(&project.path("out.wav"));
    assert_eq!((mix.0.len(), mix.levels(200.0)), (61 * 1600, [0.2; 2]));

    project.write("pause.txt", "31 press Space");
    let view = "view low.wav --headless --ticks 50 --input pause.txt --screenshot out.png";
    Outcome::of(&mut project.command(view)).succeeded();
    let image = Image::decode(&fs::read(project.path("out.png")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter((0..960).filter(|&x| image.pixel(x, 200) == [255; 4])), [494]);
    assert!((0..960).filter(|&x| image.pixel(x, 360)[2] == 255).count() > 100);
    assert_mentions(
        &Outcome::of(&mut project.command("inspect low.wav")).succeeded(),
        &["kind: sound", "seconds: 1.00"],
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn every_sound_of_the_corpus_reads_and_plays_as_other_programs_read_it() {
    let (corpus, out) = (PathBuf::from(std::env::var_os("CAFFEINE_CORPUS").unwrap()), tempfile::tempdir().unwrap());
    let expected = read_json(&corpus.join("expected.json"));
    let sounds = Vec::from_iter(expected.as_object().unwrap().iter().filter(|(_, facts)| facts["rms"].is_number()));
    assert!(sounds.len() >= 9);
    let number = |facts: &Value, key: &str| facts[key].as_f64().unwrap();
    let energy = |facts: &Value| number(facts, "rms").powi(2) * number(facts, "seconds");
    for (file, expected) in sounds {
        let found = inspect(&corpus.join(file));
        assert_eq!([&found["sample_rate"], &found["channels"]], [&expected["sample_rate"], &expected["channels"]]);
        assert!((number(&found, "seconds") - number(expected, "seconds")).abs() <= 0.06, "{file}: {found}");
        assert!((number(&found, "rms") / number(expected, "rms") - 1.0).abs() <= 0.03, "{file}: {found}");

        let played = out.path().join("out.wav");
        let mut view = caffeine();
        Outcome::of(view.arg("view").arg(corpus.join(file)).args(["--headless", "--audio-out"]).arg(&played))
            .succeeded();
        let kept = energy(&inspect(&played)) / energy(expected);
        assert!((0.85..1.05).contains(&kept) || number(expected, "seconds") < 0.01, "{file}: {kept}");
    }
}
