//! Voices, and what scenes, faults, swaps and saves do to them.

use super::{Studio, jukebox};
use crate::support::{Lab, assert_mentions, errors, tone, wait_until};
use caffeine::Transition;

#[test]
fn a_sound_plays_on_the_tick_that_names_it_and_keeps_time_in_ticks() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    assert_eq!(studio.ask("play low.wav; time; state"), "0.000; true false Some(1.0)");
    assert!(studio.all().peak() > 0.19);
    studio.idle(29);
    assert_eq!(studio.ask("time; pause; state"), "0.500; false true Some(1.0)");
    assert_eq!(studio.tones(), [0.0; 3]);
    assert_eq!(studio.ask("time; resume; pitch 2; pan -1; volume 0.5"), "0.500");
    assert_eq!(studio.listen().levels(400.0), [0.1, 0.0]);
    studio.idle(8);
    assert_eq!([studio.ask("time"), studio.ask("time; state")], ["0.967", "over; false false None"]);
    assert!(studio.all().jump() < 0.013);
}

#[test]
fn what_a_guest_reads_depends_on_no_listener_and_no_decoder() {
    let project = jukebox("");
    let (mut hasty, mut heard) = (project.open(), Studio::new(project.open()));
    for cue in ["play low.wav; loop; seek 0.99", "music mid.wav 1; emit high.wav 1", "time", ""] {
        hasty.cue(cue);
        hasty.step_without_waiting().unwrap();
        heard.cue(cue);
        heard.step().unwrap();
        assert_eq!(hasty.hash(), heard.hash(), "{cue}");
    }
}

#[test]
fn a_call_that_faults_makes_no_sound_and_a_broken_file_is_logged_once() {
    let project = jukebox("");
    let mut studio = Studio::new(project.write("bad.ogg", "no sound").image("a.png", 1, [0; 4]).open());
    studio.attempt("play low.wav; music mid.wav 0; bus 0 0.5; emit high.wav 1; panic");
    errors();
    assert_eq!(studio.ask("music?; bus? 0"), "none; 1");
    for _ in 0..3 {
        studio.ask("play a.png; play gone.wav; play bad.ogg");
        assert_eq!(studio.ask("time"), "over");
    }
    let errors = errors();
    assert_mentions(&errors.concat(), &["bad.ogg: this is no sound", "gone.wav", "cannot be used as a sound"]);
    assert_eq!((errors.len(), studio.all().peak()), (3, 0.0));
}

#[test]
fn a_full_pool_spares_what_matters_and_does_not_clip() {
    let project = jukebox("[limits]\nvoices = 33");
    let mut studio = Studio::new(project.write("loud.wav", tone(300.0, 1.0, 0.5)).open());
    studio.ask("play mid.wav; priority 1; many high.wav 5; many loud.wav 32");
    let mix = studio.listen();
    assert_eq!([300.0, 500.0, 1100.0].map(|hertz| mix.levels(hertz)[0]), [0.97, 0.01, 0.0]);
    studio.idle(30);
    assert!(studio.all().peak() < 0.99 && studio.ask("time; stop-all; time") == "0.600; over");
}

#[test]
fn a_pushed_scene_pauses_the_sounds_below_it_and_the_music_goes_on() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    studio.ask("music mid.wav 0; play low.wav; loop");
    studio.push_scene("b.json", true, Transition::Cut).unwrap();
    studio.idle(1);
    studio.ask("play high.wav");
    assert_eq!(studio.tones(), [0.0, 0.2, 0.2]);
    studio.pop_scene(Transition::Cut).unwrap();
    studio.idle(1);
    assert_eq!(studio.ask("time"), "0.033");
    assert_eq!(studio.tones(), [0.2, 0.2, 0.0]);
}

#[test]
fn sounds_fade_and_end_with_their_scene_unless_they_linger() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    studio.ask("play low.wav; loop; play high.wav; linger");
    studio.switch_scene("b.json", Transition::default()).unwrap();
    studio.idle(4);
    let [fading, _, lingering] = studio.tones();
    assert!((0.08..0.14).contains(&fading) && lingering == 0.2, "{fading} {lingering}");
    studio.idle(10);
    assert_eq!((studio.stack(), studio.tones()), ("b.json".into(), [0.0, 0.0, 0.2]));
    studio.idle(35);
    assert_eq!(studio.listen().peak(), 0.0);
}

#[test]
fn the_time_scale_bends_emitters_and_the_voices_that_ask_for_it() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    studio.set_time_scale(0.5).unwrap();
    studio.ask("play low.wav; emit high.wav 1; play mid.wav; scaled");
    let mix = studio.listen();
    assert_eq!([200.0, 250.0, 550.0].map(|hertz| mix.levels(hertz)[0]), [0.2; 3]);
    studio.set_time_scale(0.0).unwrap();
    assert_eq!((studio.tones(), studio.ask("time")), ([0.2, 0.0, 0.0], "0.050".into()));
}

#[test]
fn voices_play_on_through_a_swap_and_resume_from_a_save() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    studio.ask("music mid.wav 0; emit high.wav 1; play low.wav");
    studio.idle(10);
    studio.swap("main", &Lab::component("jukebox")).unwrap();
    assert_eq!(studio.ask("time"), "0.183");
    let save = studio.save_to_memory();
    let expected = studio.listen();

    studio.ask("stop-all; music low.wav 0");
    for mut loaded in [Studio::new(project.open()), studio] {
        loaded.load_from_memory(&save).unwrap();
        assert_eq!(loaded.listen(), expected);
        assert_eq!(loaded.ask("time; music?"), "0.283; mid.wav");
    }
}

#[test]
fn a_sound_that_is_edited_goes_on_from_where_it_is() {
    let project = jukebox("");
    let mut studio = Studio::new(project.watch());
    studio.ask("play low.wav; loop");
    project.write("new.tmp", tone(500.0, 0.2, 2.0));
    std::fs::rename(project.path("new.tmp"), project.path("low.wav")).unwrap();
    wait_until("it is reloaded", || (studio.ask("state") == "true false Some(2.0)").then_some(()));
    assert_eq!(studio.tones(), [0.0, 0.2, 0.0]);
    assert!(studio.all().jump() < 0.02);
}

#[test]
fn a_playing_sound_stays_in_memory_and_no_longer() {
    let project = jukebox("[limits]\nasset_cache_mb = 0");
    let mut lab = project.open();
    lab.ask("music mid.wav 0; play low.wav");
    lab.idle(50);
    assert_eq!(lab.assets().stats().count("sound"), 2);
    lab.idle(20);
    assert_eq!(lab.assets().stats().count("sound"), 1);
}

#[test]
fn parallel_systems_play_the_same_voices_for_any_number_of_workers() {
    let project = jukebox("");
    let [alone, crowded] = [0, 3].map(|workers| {
        let mut studio = Studio::new(Lab(project.builder().workers(workers).open().unwrap()));
        studio.ask("singers low.wav 9000");
        (studio.tones(), studio.hash())
    });
    assert_eq!((alone, crowded.0), (crowded, [0.13, 0.0, 0.0]));
}

#[test]
fn a_sound_that_has_outlasted_its_scene_follows_the_volumes_and_the_master_pause() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    studio.ask("play high.wav; linger");
    studio.switch_scene("b.json", Transition::Cut).unwrap();
    assert_eq!((studio.tones(), studio.stack()), ([0.0, 0.0, 0.2], "b.json".into()));
    studio.ask("bus 2 0.5");
    assert_eq!(studio.tones(), [0.0, 0.0, 0.1]);
    studio.ask("hush on");
    studio.idle(100);
    studio.ask("hush off; bus 0 0.5");
    assert_eq!(studio.tones(), [0.0, 0.0, 0.05]);
    assert!(studio.all().jump() < 0.03, "{}", studio.all().jump());
}
