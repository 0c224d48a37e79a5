use super::*;

#[test]
fn any_rate_and_pitch_give_the_right_tone_and_length_and_nothing_else() {
    for rate in [8000, 22_050, 44_100, 48_000, 96_000, 192_000, 768_000] {
        for speed in [0.25, 0.5, 1.0, 1.5, 2.0, 4.0] {
            let sound = tone(rate, 1000.0, 0.5, 0.25 * f64::from(speed));
            let mut rig = Rig::new([Cue { speed, ..cue(1, &sound) }]);
            let samples = rig.run(18);
            let (hertz, level, noise) = analyse(&samples[1000..10_600]);
            assert_eq!(hertz, 1000.0 * speed, "{rate} Hz at {speed}");
            assert!((level - 0.5).abs() < 0.005 && noise < 0.5e-4 * 3.0, "{rate} Hz at {speed}: {level} {noise}");
            // The limiter is 64 frames behind.
            let length = samples.iter().rposition(|sample| sample.abs() > 1e-4).unwrap() - 64;
            assert!(length.abs_diff(12_000) < 3, "{rate} Hz at {speed}: {length}");
        }
    }
}

#[test]
fn what_the_mix_cannot_hold_is_filtered_and_does_not_fold_back() {
    for (rate, hertz, speed) in
        [(192_000, 40_000.0, 1.0), (192_000, 90_000.0, 1.0), (192_000, 15_000.0, 2.0), (44_100, 14_000.0, 2.0)]
    {
        let mut rig = Rig::new([Cue { speed, ..cue(1, &tone(rate, hertz, 0.9, 1.0)) }]);
        let left = peak(&rig.run(15)[1000..]);
        assert!(left < 0.9 * 3e-4, "{hertz} Hz of {rate} at {speed} is above -70 dB: {left}");
    }
    for (rate, hertz) in [(44_100, 16_000.0), (192_000, 16_000.0), (22_050, 8000.0)] {
        let (_, level, image) = analyse(&Rig::new([cue(1, &tone(rate, hertz, 0.5, 1.0))]).run(15)[1000..10_600]);
        assert!(level > 0.49 && image < 0.5 * 3e-4, "{hertz} Hz of {rate}: {level} {image}");
    }
}

#[test]
fn a_loop_has_no_seam_whether_decoded_or_streamed() {
    // A whole number of waves, and not of blocks.
    let file = tone_file(44_100, 450.0, 0.5, 0.02);
    for sound in [Sound::decode(&file).unwrap().into(), streamed(&file)] {
        let (hertz, level, noise) = analyse(&Rig::new([looping(1, &sound)]).run(130)[8000..]);
        assert!(hertz == 450.0 && (level - 0.5).abs() < 1e-3 && noise < 1e-4, "{hertz} {level} {noise}");
    }
}

#[test]
fn no_start_stop_or_change_clicks() {
    // Such a wave moves by 0.005 from sample to sample, and a click by up to 0.8.
    let file = tone_file(44_100, 50.0, 0.8, 0.5);
    for sound in [Sound::decode(&file).unwrap().into(), streamed(&file)] {
        let (mut rig, mut random) = (Rig::new([]), fastrand::Rng::with_seed(1));
        for id in 0..600 {
            match (random.u8(..8), rig.cues.first_mut()) {
                (_, None) => rig.cues.push(cue(id, &sound)),
                (0, Some(cue)) => cue.gains = [random.f32(), random.f32()],
                (1, Some(cue)) => cue.speed = 0.5 + random.f32() * 1.5,
                (2, Some(cue)) => cue.time = random.f64() * 0.5,
                (3, Some(cue)) => cue.looped ^= true,
                (4, Some(cue)) => cue.sound = Sound::decode(&file).unwrap().into(),
                (5, _) => rig.cues.clear(),
                _ => rig.is_held = random.u8(..4) == 0,
            }
            rig.run(random.usize(1..6));
        }
        for side in &rig.sides {
            assert!(peak(side) > 0.75 && jump(side) < 0.025, "{} {}", peak(side), jump(side));
        }
        (rig.cues, rig.is_held) = (Vec::new(), false);
        rig.run(4);
        assert_eq!(rig.offline.output.channels(), 0);
    }
}

#[test]
fn a_hold_is_silent_and_loses_nothing() {
    let mut rig = Rig::new([cue(1, &tone(48_000, 1000.0, 0.5, 0.5))]);
    rig.run(10);
    rig.is_held = true;
    assert_eq!(peak(&rig.run(60)[TICK..]), 0.0);
    rig.is_held = false;
    assert!(peak(&rig.run(19)[18 * TICK..]) > 0.49);
    assert_eq!(peak(&rig.run(3)[2 * TICK..]), 0.0);
}

#[test]
fn many_voices_do_not_clip_or_distort_and_the_level_comes_back() {
    let (loud, soft) = (tone(48_000, 100.0, 1.0, 1.0), tone(48_000, 1000.0, 0.25, 1.0));
    for count in [32, 256] {
        let mut rig = Rig::new((0..count).map(|id| cue(id, &loud)));
        let samples = rig.run(60);
        let (_, level, distortion) = analyse(&samples[9600..43_200]);
        assert!(peak(samples) <= 0.981 && level > 0.97 && distortion < 1e-3, "{} {distortion}", peak(samples));
        rig.cues.push(looping(count, &soft));
        assert_eq!(peak(&rig.run(90)[80 * TICK..]), 0.25);
    }
    let mut random = fastrand::Rng::with_seed(2);
    let mut rig = Rig::new([]);
    for id in 0..120 {
        let burst = tone(22_050, 50.0 + random.f64() * 5000.0, random.f64() * 4.0, random.f64() * 0.2 + 0.001);
        rig.cues.push(cue(id, &burst));
        assert!(peak(rig.run(random.usize(..3))) <= 0.981);
    }
}

#[test]
fn mods_cannot_fill_the_mixer() {
    let (sound, stream) = (tone(48_000, 100.0, 0.1, 1.0), streamed(&tone_file(48_000, 100.0, 0.1, 1.0)));
    let flood =
        (0..3000).map(|id| Cue { is_mods: true, gains: [0.0; 2], ..looping(id, [&sound, &stream][id as usize % 2]) });
    let mut rig = Rig::new(flood);
    rig.run(2);
    assert_eq!(rig.offline.output.channels(), 128);
    rig.cues.extend([looping(5000, &sound), looping(5001, &stream)]);
    assert!((peak(&rig.run(3)[TICK..]) - 0.2).abs() < 1e-3);
}

#[test]
fn effects_never_take_the_streams_that_the_music_needs() {
    let [effect, music] = [0.0, 0.5].map(|level| streamed(&tone_file(48_000, 500.0, level, 0.5)));
    let mut rig = Rig::new((0..50).map(|id| looping(id, &effect)));
    assert_eq!((peak(rig.run(2)), rig.offline.output.channels()), (0.0, 32));
    rig.cues.push(Cue { key: (crate::output::NO_SCENE, 1), ..looping(1, &music) });
    assert!(peak(rig.run(2)) > 0.49);
}
