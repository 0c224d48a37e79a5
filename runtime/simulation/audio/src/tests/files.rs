use super::*;
use crate::{Facts, SoundLoader, WavWriter};
use caffeine_assets::Loader;

/// 33,100 frames at 44.1 kHz of sines at half scale: 441 Hz left and 882 Hz right. Made by lame, oggenc and flac.
const FIXTURES: [(&str, &[u8]); 3] = [
    ("mp3", include_bytes!("fixtures/tone.mp3")),
    ("vorbis", include_bytes!("fixtures/tone.ogg")),
    ("flac", include_bytes!("fixtures/tone.flac")),
];

#[test]
fn every_kind_of_wav_gives_the_same_samples() {
    let wave = || (0..4800).map(|frame| 0.5 * (f64::from(frame) * TAU / 48.0).sin());
    let whole = |bytes: usize| {
        wave().flat_map(move |it| ((it * 2_f64.powi(31)) as i32).to_le_bytes().into_iter().skip(4 - bytes))
    };
    let kinds: [(u16, u16, Vec<u8>); 6] = [
        (1, 8, whole(1).map(|byte| byte ^ 0x80).collect()),
        (1, 16, whole(2).collect()),
        (1, 24, whole(3).collect()),
        (1, 32, whole(4).collect()),
        (3, 32, wave().flat_map(|sample| (sample as f32).to_le_bytes()).collect()),
        (3, 64, wave().flat_map(f64::to_le_bytes).collect()),
    ];
    for (format, bits, data) in kinds {
        for mask in [None, Some(4), Some(0)] {
            let facts = Facts::of(&wav(format, bits, 1, 48_000, mask, &data), 1).unwrap();
            assert!(facts.seconds == 0.1 && (facts.rms - 0.35355).abs() < 2e-3, "{bits} {mask:?}: {facts:?}");
        }
    }
}

#[test]
fn surround_channels_are_heard_on_their_own_side() {
    for (mask, channels, loud, expected) in [
        (Some(0x3f), 6, 0, [0.3, 0.0]),
        (Some(0x3f), 6, 2, [0.2, 0.2]),
        (Some(0x3f), 6, 5, [0.0, 0.2]),
        (Some(0x33), 4, 2, [0.4, 0.0]),
        (None, 2, 1, [0.0, 1.0]),
        (None, 16, 1, [0.0, 0.1]),
    ] {
        let samples = (0..4800 * channels).map(|index| if index % channels == loud { 0.5_f32 } else { 0.0 });
        let file = wav(3, 32, channels as u16, 48_000, mask, &samples.flat_map(f32::to_le_bytes).collect::<Vec<_>>());
        let mut rig = Rig::new([cue(1, &Sound::decode(&file).unwrap().into())]);
        rig.run(2);
        assert_eq!(rig.sides.map(|side| (peak(&side) * 20.0).round() / 10.0), expected, "{loud} of {channels}");
    }
}

#[test]
fn surround_sound_is_never_louder_than_its_peak() {
    let file = wav(3, 32, 6, 48_000, Some(0x3f), &0.1_f32.to_le_bytes().repeat(6 * 4800));
    let level = peak(Rig::new([cue(1, &Sound::decode(&file).unwrap().into())]).run(2));
    assert!((level - 0.1).abs() < 1e-3, "{level}");
}

#[test]
fn compressed_files_keep_their_exact_length_and_loop_without_a_gap() {
    for (codec, file) in FIXTURES {
        assert_eq!(Facts::of(file, 1).unwrap().codec, codec);
        for sound in [Sound::decode(file).unwrap().into(), streamed(file)] {
            assert_eq!(sound.frames, 33_100, "{codec}");
            let mut rig = Rig::new([looping(1, &sound)]);
            rig.run(130);
            let [left, right] = rig.sides.each_ref().map(|side| analyse(&side[8000..]));
            assert_eq!((left.0, right.0), (441.0, 882.0), "{codec}");
            // A gap would bring the level of some wave down.
            let faintest = rig.sides[0][8000..].chunks_exact(110).map(peak).fold(1.0, f32::min);
            assert!(faintest > 0.45 && jump(&rig.sides[0]) < 0.06, "{codec}: {faintest} {}", jump(&rig.sides[0]));
        }
    }
}

#[test]
fn a_stream_gives_the_samples_of_the_decoded_file_from_anywhere() {
    for (codec, file) in FIXTURES {
        for time in [0.0, 0.01, 0.3, 0.6, 0.74] {
            let [decoded, streamed] = [Sound::decode(file).unwrap().into(), streamed(file)]
                .map(|sound| Rig::new([Cue { time, ..looping(1, &sound) }]).run(55)[200..].to_vec());
            let differences: Vec<_> = decoded.iter().zip(streamed).map(|(a, b)| a - b).collect();
            assert!(peak(&differences) < 1e-5, "{codec} from {time}: {}", peak(&differences));
        }
    }
}

#[test]
fn an_mp3_without_a_header_is_not_cut_short() {
    // Half a second of noise at a high bit rate, and then a second of 441 Hz at a low one.
    let facts = Facts::of(include_bytes!("fixtures/headless.mp3"), 10).unwrap();
    assert!((1.5..1.56).contains(&facts.seconds) && facts.outline[9][1] > 0.45, "{facts:?}");
}

#[test]
fn a_long_file_takes_no_more_memory_than_its_bytes() {
    let file = wav(1, 8, 1, 8000, None, &vec![200; 2 << 20]);
    let sound = Sound::decode(&file).unwrap();
    assert_eq!((sound.is_streamed(), SoundLoader::size(&sound), sound.frames), (true, file.len() as u64, 2 << 20));
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let refusal = |bytes: &[u8]| Sound::decode(bytes).err().unwrap();
    assert!(refusal(b"").starts_with("this is no sound"));
    assert!(refusal(&[7; 5000]).starts_with("this is no sound"));
    assert_eq!(refusal(&wav(1, 16, 1, 48_000, None, &[])), "this sound has no samples");
    assert!(refusal(&wav(1, 16, 1, 5_000_000, None, &[0; 8])).contains("its sample rate"));
    assert!(refusal(&wav(0x55, 16, 1, 48_000, None, &[0; 8])).contains("cannot be played"));
}

#[test]
fn a_wav_that_is_cut_short_plays_as_far_as_it_goes() {
    let mut file = Vec::new();
    WavWriter::new(std::io::Cursor::new(&mut file)).unwrap().write(&[0.5; 2 * 4801]).unwrap();
    assert_eq!(Facts::of(&file, 1).map(|facts| (facts.seconds, facts.rms)), Ok((4801.0 / 48_000.0, 0.5)));
}

#[test]
fn damaged_files_give_an_error_or_finite_sound() {
    let (mut random, mut played) = (fastrand::Rng::with_seed(3), 0);
    let floats = tone_file(48_000, 440.0, 0.5, 0.05);
    for round in 0..600 {
        let mut file = [FIXTURES[0].1, FIXTURES[1].1, FIXTURES[2].1, &floats][round % 4].to_vec();
        for _ in 0..random.usize(1..8) {
            let reach = [64, 400, file.len()][random.usize(..3)];
            file[random.usize(..reach)] = [0, 0xff, random.u8(..)][random.usize(..3)];
        }
        file.truncate(if random.u8(..4) == 0 { random.usize(..file.len()) } else { usize::MAX });
        let Ok(sound) = Sound::decode_within(&file, [0, 1 << 20][random.usize(..2)]) else { continue };
        let mut rig = Rig::new([Cue { time: random.f64(), speed: 4.0, ..looping(1, &sound.into()) }]);
        assert!(rig.run(3).iter().all(|sample| sample.abs() < 1.0), "{round}");
        played += 1;
    }
    assert!(played > 100, "{played}");
}
