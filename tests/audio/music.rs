//! The music, the volumes and the master pause.

use super::{Studio, jukebox};
use crate::support::tone;
use caffeine::Transition;

#[test]
fn long_music_streams_loops_without_a_seam_and_outlasts_scenes() {
    let project = jukebox("");
    let mut studio = Studio::new(project.write("long.wav", tone(50.0, 0.5, 12.0)).open());
    studio.ask("music long.wav 0; seek 11.5");
    assert!(studio.assets().stats().cached_bytes < 2_400_000, "decoded, it would take twice that");
    studio.switch_scene("b.json", Transition::default()).unwrap();
    studio.idle(19);
    assert_eq!(studio.ask("music long.wav 1; time"), "11.833");
    let mix = studio.record(24);
    assert_eq!((mix.levels(50.0), studio.ask("time")), ([0.5; 2], "0.250".into()));
    assert!(mix.jump() < 0.0034, "{}", mix.jump());
}

#[test]
fn a_cross_fade_keeps_the_power_and_a_fade_in_turn_passes_through_silence() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    studio.ask("music low.wav 0");
    studio.ask("music mid.wav 1");
    let steps = Vec::from_iter((0..13).map(|_| studio.tones()));
    assert!(steps.iter().all(|[old, new, _]| (old.hypot(*new) - 0.2).abs() < 0.01), "{steps:?}");
    assert!(steps.is_sorted_by(|a, b| a[0] >= b[0] && a[1] <= b[1]) && steps[5][0] > 0.1 && steps[5][1] > 0.1);
    assert_eq!(steps[12], [0.0, 0.2, 0.0]);

    assert_eq!(studio.ask("then 0.5 low.wav 0.5; music?"), "low.wav");
    let steps = Vec::from_iter((0..13).map(|_| studio.tones()));
    assert!(steps.iter().all(|[new, old, _]| new * old == 0.0) && steps[2][1] > 0.1, "{steps:?}");
    assert_eq!(steps[12], [0.2, 0.0, 0.0]);

    assert_eq!(studio.ask("stop-music 0.1; music?"), "none");
    studio.idle(5);
    assert!(studio.listen().peak() == 0.0 && studio.all().jump() < 0.015, "{}", studio.all().jump());
}

#[test]
fn volumes_outlast_the_menu_that_set_them_and_a_save_does_not_undo_them() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    studio.ask("music mid.wav 0; play low.wav; loop; emit high.wav 1; bus 0 0.5");
    let save = studio.save_to_memory();
    studio.push_scene("b.json", true, Transition::Cut).unwrap();
    studio.idle(1);
    studio.ask("bus 1 0.2; bus 2 0.5");
    studio.pop_scene(Transition::Cut).unwrap();
    assert_eq!(studio.tones(), [0.05, 0.02, 0.05]);
    studio.load_from_memory(&save).unwrap();
    assert_eq!(studio.tones(), [0.05, 0.02, 0.05]);

    let mut fresh = Studio::new(project.open());
    fresh.load_from_memory(&save).unwrap();
    assert_eq!(fresh.tones(), [0.1; 3]);
}

#[test]
fn the_master_pause_holds_everything() {
    let project = jukebox("");
    let mut studio = Studio::new(project.open());
    studio.ask("music mid.wav 0; emit high.wav 1; play low.wav");
    studio.ask("hush on");
    studio.idle(100);
    assert_eq!((studio.listen().peak(), studio.ask("time; hush off")), (0.0, "0.017".into()));
    assert_eq!(studio.tones(), [0.2; 3]);
}
