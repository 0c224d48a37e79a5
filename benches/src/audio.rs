//! The share of real time that one core spends mixing.

use anyhow::{Result, anyhow, ensure};
use caffeine_audio::{Cue, Offline, SAMPLE_RATE, Sound, WavWriter};
use caffeine_harness::{Case, Times};
use std::sync::Arc;
use std::time::Instant;

const TICK_RATE: u32 = 60;
const TICKS: usize = 600;

pub(crate) fn run() -> Result<Vec<Case>> {
    let (short, long) = (noise(2)?, noise(20)?);
    ensure!(long.is_streamed() && !short.is_streamed(), "the sounds are not what the cases are about");
    Ok(vec![
        Case::new("32 voices", "%", mix(32, &short, pitched)?),
        Case::new("256 voices", "%", mix(256, &short, pitched)?),
        Case::new("256 not resampled", "%", mix(256, &short, |_| 1.0)?),
        Case::new("2 streams", "%", mix(2, &long, |_| 0.92)?),
    ])
}

/// Stereo at pitches up to an octave either way is the dear kind. At the mixer's own rate a sound is only copied.
pub(crate) fn pitched(voice: u64) -> f32 {
    ((voice % 16) as f32 / 7.5 - 1.0).exp2()
}

pub(crate) fn noise(seconds: u32) -> Result<Arc<Sound>> {
    let (mut file, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
    let mut writer = WavWriter::new(std::io::Cursor::new(&mut file))?;
    writer.write(&Vec::from_iter((0..2 * SAMPLE_RATE * seconds).map(|_| random.f32() - 0.5)))?;
    writer.finish()?;
    Ok(Sound::decode(&file).map_err(|cause| anyhow!(cause))?.into())
}

/// Every voice moves on every tick. The time includes telling the mixer so.
pub(crate) fn mix(voices: u64, sound: &Arc<Sound>, speed: impl Fn(u64) -> f32) -> Result<Times> {
    let cue = |voice| Cue {
        key: (0, voice),
        sound: sound.clone(),
        time: 0.0,
        later: Some(voice as f64 / 200.0),
        speed: speed(voice),
        gains: [0.0; 2],
        looped: true,
        is_mods: false,
    };
    let (mut cues, mut offline) = (Vec::from_iter((0..voices).map(cue)), Offline::new(TICK_RATE));
    let (mut random, mut shares) = (fastrand::Rng::with_seed(2), Vec::new());
    for _ in 0..TICKS {
        for cue in &mut cues {
            cue.time = cue.later.unwrap_or_default();
            cue.later = Some(cue.time + f64::from(cue.speed) / f64::from(TICK_RATE));
            cue.gains = [random.f32(), random.f32()];
        }
        let began = Instant::now();
        let samples = offline.tick(&cues, false);
        shares.push(began.elapsed().as_secs_f64() * f64::from(TICK_RATE) * 100.0);
        let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        ensure!((0.01..1.0).contains(&peak), "the mix peaks at {peak}");
    }
    Ok(Times::of(shares))
}
