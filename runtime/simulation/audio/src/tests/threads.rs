use std::time::Duration;

use super::*;
use crate::Output;

#[test]
fn the_mixer_never_allocates_or_frees() {
    let (mut output, mut mixer) = Output::new(60);
    let (mut cues, mut random, mut samples, mut loudest) = (Vec::new(), fastrand::Rng::with_seed(1), [0.0; 1600], 0.0);
    for id in 0..300 {
        // Each cue has the only other reference to its sound, so the mixer's channel is the last to let go of it.
        let file = tone_file([8000, 48_000, 96_000][random.usize(..3)], 440.0, 0.9, 0.05);
        let sound = if random.bool() { streamed(&file) } else { Sound::decode(&file).unwrap().into() };
        cues.push(Cue { looped: random.bool(), ..cue(id, &sound) });
        drop(sound);
        cues.retain(|_| random.u8(..10) != 0);
        cues.iter_mut().for_each(|cue| (cue.speed, cue.gains[0]) = (0.5 + random.f32(), random.f32()));
        tick(&mut cues, |cues| if id % 20 == 0 { output.hold() } else { output.follow(cues) });
        let counts = allocation_counter::measure(|| mixer.render(&mut samples[..random.usize(..=1600)]));
        assert_eq!((counts.count_total, counts.count_current), (0, 0));
        loudest = peak(&samples).max(loudest);
    }
    assert!(loudest > 0.9);
}

#[test]
fn a_stream_that_runs_dry_fades_out_and_goes_on_where_it_was() {
    let mut rig = Rig::new([looping(1, &streamed(&tone_file(48_000, 50.0, 0.8, 0.5)))]);
    rig.run(1);
    // Two seconds without the decoder, whose ring holds one.
    let mut starved = vec![0.0; 4 * 48_000];
    rig.offline.mixer.render(&mut starved);
    rig.sides[0].extend(starved.iter().step_by(2));
    assert_eq!(peak(&starved[3 * 48_000..]), 0.0);
    assert!(peak(rig.run(5)) > 0.79 && jump(&rig.sides[0]) < 0.013);
}

#[test]
fn a_thread_decodes_ahead_of_a_mixer_on_another() {
    let (mut output, mut mixer) = Output::new(60);
    let mut cues = vec![looping(1, &streamed(&tone_file(48_000, 50.0, 0.8, 0.5)))];
    tick(&mut cues, |cues| output.follow(cues));
    let device = std::thread::spawn(move || {
        let (mut left, mut samples, mut heard) = (Vec::new(), [0.0; 1024], 0);
        // More than the ring holds.
        while heard < 3 * 48_000 {
            mixer.render(&mut samples);
            left.extend(samples.iter().step_by(2));
            match peak(&samples) {
                0.0 => std::thread::sleep(Duration::from_millis(2)),
                _ => heard += 512,
            }
        }
        left
    });
    assert!(jump(&device.join().unwrap()) < 0.013);
}

#[test]
fn a_mixer_that_stands_still_costs_bounded_memory_and_catches_up() {
    let (sound, (mut output, mut mixer)) = (tone(48_000, 100.0, 0.5, 1.0), Output::new(60));
    let mut cues = Vec::new();
    for id in 0..6000 {
        cues = vec![looping(id, &sound)];
        tick(&mut cues, |cues| output.follow(cues));
    }
    assert_eq!(output.channels(), crate::mixer::CHANNELS);
    let mut samples = [0.0; 1600];
    for _ in 0..4 {
        tick(&mut cues, |cues| output.follow(cues));
        mixer.render(&mut samples);
    }
    assert_eq!((output.channels(), peak(&samples)), (1, 0.5));
}
