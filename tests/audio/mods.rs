//! Mods' sounds beside the game's.

use super::{Studio, add_tones, jukebox};
use crate::support::{Lab, Project, assert_mentions, logged};
use caffeine::assets::Status;
use caffeine::types::AudioEmitter;

fn with_mod(uses: &str) -> Project {
    let project = jukebox("[limits.mods]\ntime_ms = 600000\naverage_ms = 600000\nvoices = 2\nemitters = 600");
    let permissions = format!("[permissions]\nwrite = ['Script']\nuse = [{uses}]");
    project.add_mod("hats", &Lab::component("jukebox"), "", &permissions).write("mods/hats/mod.txt", "");
    add_tones(&project, "mods/hats/");
    project
}

#[test]
fn a_mod_has_its_own_voices_and_they_end_when_it_goes_off() {
    let project = with_mod("'audio'");
    let mut studio = Studio::new(project.open());
    let id = studio.ask("play low.wav; loop; priority -5; id");
    studio.order("many mid.wav 500; emit high.wav 500").unwrap();
    assert_eq!(studio.order(&format!("take {id}; time")).unwrap(), "over");
    let [game, voices, emitters] = studio.tones();
    assert!(game > 0.19 && voices == emitters && (0.38..=0.4).contains(&voices), "{game} {voices} {emitters}");

    assert_mentions(&studio.order(&format!("take {id}; stop 0")).unwrap_err(), &["cannot change another's voice"]);
    studio.order("stop-all; play mid.wav; loop").unwrap();
    assert_eq!(studio.tones(), [0.2, 0.2, 0.4]);
    studio.set_mod_enabled("hats", false).unwrap();
    assert_eq!(studio.tones(), [0.2, 0.0, 0.0]);
}

#[test]
fn each_deed_takes_its_own_permission() {
    for (uses, cue, needed) in [
        ("'music', 'volume'", "play low.wav", "audio"),
        ("'music', 'volume'", "emit low.wav 1", "audio"),
        ("'audio', 'volume'", "stop-music 0", "music"),
        ("'audio', 'volume'", "take-music; volume 0", "music"),
        ("'audio', 'music'", "bus 1 0", "volume"),
        ("'audio', 'music'", "hush on", "volume"),
    ] {
        let project = with_mod(uses);
        let mut studio = Studio::new(project.open());
        studio.ask("music mid.wav 0");
        assert_mentions(&studio.order(cue).unwrap_err(), &[&format!("add \"{needed}\" to `use`")]);
        assert_eq!(studio.tones(), [0.0, 0.2, 0.0]);
    }
}

#[test]
fn a_mods_music_and_pause_go_with_it() {
    let project = with_mod("'music', 'volume'");
    let mut studio = Studio::new(project.open());
    studio.ask("play low.wav");
    studio.order("music mid.wav 0").unwrap();
    assert_eq!(studio.tones(), [0.2, 0.2, 0.0]);
    studio.order("hush on").unwrap();
    studio.set_mod_enabled("hats", false).unwrap();
    assert_eq!(studio.tones(), [0.2, 0.0, 0.0]);
}

#[test]
fn music_that_the_game_asks_for_too_outlasts_the_mod_that_began_it() {
    let project = with_mod("'music'");
    let mut studio = Studio::new(project.open());
    studio.order("music lab:mid.wav 0").unwrap();
    studio.ask("music mid.wav 0");
    studio.set_mod_enabled("hats", false).unwrap();
    assert_eq!(studio.tones(), [0.0, 0.2, 0.0]);
}

#[test]
fn a_mods_sound_does_not_linger_past_its_scene() {
    let project = with_mod("'audio'");
    let mut studio = Studio::new(project.open());
    studio.order("play high.wav; linger").unwrap();
    studio.switch_scene("b.json", caffeine::Transition::Cut).unwrap();
    studio.idle(4);
    assert_eq!(studio.tones(), [0.0; 3]);
}

#[test]
fn a_sound_that_no_call_was_charged_for_is_left_to_the_background() {
    let project = with_mod("'audio'");
    let mut studio = Studio::new(project.open());
    let [low, mid] = ["hats:low.wav", "hats:mid.wav"].map(|path| studio.assets().handle(path).unwrap().0);
    studio.order("play low.wav; volume 0").unwrap();
    assert_eq!(studio.assets().status(low), Status::Loaded);
    // The handle means nothing as the call that plays it ends.
    studio.order(&format!("forge {}; fetch mid.wav", mid.to_bits())).unwrap();
    assert_eq!(studio.assets().status(mid), Status::Loading);
    assert_eq!((studio.order("time").unwrap(), studio.tones()), ("0.000".into(), [0.0, 0.2, 0.0]));
}

#[test]
fn a_sound_that_a_mod_gives_the_games_emitter_is_left_to_the_background() {
    let project = with_mod("'audio'");
    let permissions = "[permissions]\nread = ['Name']\nwrite = ['Script', 'AudioEmitter']\nuse = ['audio']";
    project.add_mod("hats", &Lab::component("jukebox"), "", permissions);
    project.scene("a.json", r#"{ "name": "Torch", "components": { "AudioEmitter": { "looped": true } } }"#);
    let mut studio = Studio::new(project.open());
    studio.order("retune mid.wav").unwrap();
    assert_eq!(studio.assets().status(studio.assets().handle("hats:mid.wav").unwrap().0), Status::Loading);
    assert_eq!(studio.tones(), [0.0, 0.2, 0.0]);
}

#[test]
fn emitters_past_a_mods_quota_stand_still() {
    let project = with_mod("'audio'");
    let mut studio = Studio::new(project.open());
    studio.ask("emit low.wav 700");
    studio.order("emit high.wav 5000").unwrap();
    studio.idle(3);
    let mut playing = 0;
    studio.world().read::<&AudioEmitter>().for_each(|emitter| playing += usize::from(emitter.time > 0.0));
    assert_eq!(playing, 700 + 600);
    let warnings = Vec::from_iter(logged().into_iter().filter(|(_, line)| line.contains("`emitters` under")));
    assert!(matches!(&warnings[..], [(_, line)] if line.contains("hats")), "{warnings:?}");
}

#[test]
fn what_a_mod_does_to_the_volumes_and_the_games_music_goes_with_it_even_after_a_save() {
    let project = with_mod("'music', 'volume'");
    let mut studio = Studio::new(project.open());
    studio.ask("music mid.wav 0; play low.wav; loop; bus 1 0.5");
    studio.order("bus 0 0.1; bus 0 0; bus 1 0; bus 2 0; take-music; volume 0; pitch 2; pan 1; pause").unwrap();
    studio.ask("bus 2 0.25");
    assert_eq!(studio.tones(), [0.0; 3]);
    let mut resumed = Studio::new(project.open());
    resumed.load_from_memory(&studio.save_to_memory()).unwrap();
    assert_eq!(resumed.hash(), studio.hash());
    for mut studio in [studio, resumed] {
        studio.set_mod_enabled("hats", false).unwrap();
        assert_eq!(studio.tones(), [0.05, 0.1, 0.0]);
    }
}
