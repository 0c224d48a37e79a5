use std::f32::consts::TAU;
use std::sync::LazyLock;

use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::clip::{Clip, samples};
use super::pitch::{Chord, hertz, note};
use super::sequencer::Part;
use super::tone::{SAW, Tone};
use super::{RATE, Sound, effects, encode, music};

static EFFECTS: LazyLock<Vec<Sound>> = LazyLock::new(effects::all);
static MUSIC: LazyLock<Vec<Sound>> = LazyLock::new(music::all);

fn sounds() -> impl Iterator<Item = &'static Sound> {
    EFFECTS.iter().chain(MUSIC.iter())
}

fn loops(path: &str) -> bool {
    [".flac", "buzz.wav", "bubble.wav", "hum.wav"].iter().any(|end| path.ends_with(end))
}

/// Whether the engine's decoder reads `clip` from `file`. Machines differ in the last bits of a sine, so a sample may
/// be off by a few steps of 16 bits, and a faint end be trimmed elsewhere.
fn holds(file: Vec<u8>, clip: &Clip) -> bool {
    let source = MediaSourceStream::new(Box::new(std::io::Cursor::new(file)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut format = probe.probe(&Default::default(), source, Default::default(), Default::default()).unwrap();
    let settings = format.default_track(TrackType::Audio).unwrap().codec_params.as_ref().unwrap().audio().unwrap();
    assert_eq!(settings.sample_rate, Some(RATE as u32));
    let mut codec = symphonia::default::get_codecs().make_audio_decoder(settings, &Default::default()).unwrap();
    let (mut read, mut block) = (Clip::default(), Vec::<f32>::new());
    while let Some(packet) = format.next_packet().unwrap() {
        codec.decode(&packet).unwrap().copy_to_vec_interleaved(&mut block);
        read.0.extend(&block);
    }
    read.with(0.0, -1.0, clip.clone()).peak() < 0.001
}

/// How much of one frequency there is in `samples`.
fn amplitude(samples: &[f32], hertz: f32) -> f32 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (at, sample) in samples.iter().enumerate() {
        let window = 1.0 - (TAU * at as f32 / samples.len() as f32).cos();
        let (sine, cosine) = (TAU * (hertz * at as f32 / RATE as f32).fract()).sin_cos();
        (real, imaginary) = (real + window * sample * cosine, imaginary + window * sample * sine);
    }
    2.0 * f32::hypot(real, imaginary) / samples.len() as f32
}

#[test]
fn the_committed_sounds_are_what_the_code_makes() {
    for Sound { path, clip } in sounds() {
        assert!(holds(std::fs::read(crate::folder().join(path)).unwrap(), clip), "{path} is stale: run game-art");
    }
}

#[test]
fn both_formats_give_back_what_was_put_in() {
    let clip = Tone::held(SAW).slide("A2", "A5", 0.3).louder(-6.0);
    assert!(holds(encode::wav(&clip), &clip));
    assert!(holds(encode::flac(&clip), &clip));
}

#[test]
fn nothing_clips_or_has_an_offset_or_is_too_faint_or_loud() {
    for Sound { path, clip } in sounds() {
        assert!(clip.peak() < 0.8, "{path} peaks at {}", clip.peak());
        assert!((clip.0.iter().sum::<f32>() / clip.0.len() as f32).abs() < 1e-4, "{path} has an offset");
        assert!((-33.0..-14.0).contains(&clip.top_level()), "{path} is at {} dB", clip.top_level());
    }
}

#[test]
fn music_stays_under_the_effects_that_matter_and_never_drops_out() {
    let hurts = EFFECTS.iter().filter(|sound| sound.path.ends_with("hurt.wav"));
    let hurt = hurts.map(|sound| sound.clip.top_level()).reduce(f32::min).unwrap();
    for Sound { path, clip } in MUSIC.iter() {
        assert!(clip.top_level() < hurt - 2.0, "{path} reaches {} dB", clip.top_level());
        for stretch in clip.0.chunks_exact(samples(2.0)) {
            assert!(Clip(stretch.to_vec()).mean_level() > clip.mean_level() - 5.0, "{path} drops out");
        }
    }
}

#[test]
fn an_effect_starts_and_ends_in_silence() {
    for Sound { path, clip } in EFFECTS.iter().filter(|sound| !loops(&sound.path)) {
        assert!(clip.0[0].abs().max(clip.0[clip.0.len() - 1].abs()) < 0.001, "{path} clicks");
    }
}

#[test]
fn a_loop_bends_no_more_sharply_at_its_seam_than_beside_it() {
    let side = samples(0.005);
    for Sound { path, clip } in sounds().filter(|sound| loops(&sound.path)) {
        let joined = [&clip.0[clip.0.len() - side..], &clip.0[..side]].concat();
        let mut bends: Vec<f32> = joined.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect();
        let seam = Clip(bends.drain(side - 2..side).collect());
        assert!(seam.peak() < 1.2 * Clip(bends).peak(), "{path} clicks");
    }
}

#[test]
fn each_note_of_a_melody_stands_out_from_the_semitones_beside_it() {
    for ((_, _, song), Sound { path, clip }) in music::PIECES.iter().zip(MUSIC.iter()) {
        let mut bars = 0.0;
        for section in song.sections {
            if let (Part::Melody(_), _, score) = section.parts[0] {
                for event in section.events(score) {
                    let heard = &clip.0[samples(song.time(bars + event.start) + 0.02)..][..samples(0.12)];
                    let [below, on, above] = [-1, 0, 1].map(|off| amplitude(heard, hertz(note(event.word) + off)));
                    assert!(on > below.max(above), "{path}: {} in bar {}", event.word, bars + event.start);
                }
            }
            bars += section.bars() as f32;
        }
    }
}

#[test]
fn a_high_note_has_no_alias() {
    let clip = Tone { vibrato: 0.0, ..Tone::held(SAW) }.follow(0.2, |_| 3520.0);
    assert!(amplitude(&clip.0, 3520.0) > 0.5);
    assert!(amplitude(&clip.0, RATE as f32 - 4.0 * 3520.0) < 1e-4);
}

#[test]
fn notes_and_chords_are_named_as_musicians_name_them() {
    assert_eq!(["A4", "A5"].map(note).map(hertz), [440.0, 880.0]);
    assert_eq!(["C4", "F#4", "Bb3"].map(note), [60, 66, 58]);
    let chord = Chord::named("Bbmaj7");
    assert!(chord.notes(note("C4")).take(4).eq(["D4", "F4", "A4", "Bb4"].map(note)));
    assert_eq!(chord.degree('5', note("C2")), note("F3"));
}
