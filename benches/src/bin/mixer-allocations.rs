//! Prints how often the audio callback allocates while 32 voices start and stop.
//!
//! It is a program of its own, since the allocator that counts would slow the other benchmarks down.

use anyhow::{Result, anyhow, ensure};
use caffeine_audio::{Cue, Output, SAMPLE_RATE, Sound, WavWriter};
use std::sync::Arc;

fn main() -> Result<()> {
    let mut file = Vec::new();
    let mut writer = WavWriter::new(std::io::Cursor::new(&mut file))?;
    writer.write(&Vec::from_iter((0..2 * SAMPLE_RATE).map(|index| (index as f32 * 0.03).sin())))?;
    writer.finish()?;
    let sound: Arc<Sound> = Sound::decode(&file).map_err(|cause| anyhow!(cause))?.into();

    let (mut output, mut mixer) = Output::new(60);
    let (mut samples, mut allocations) = ([0.0; 2 * SAMPLE_RATE as usize / 60], 0);
    for tick in 0..600 {
        // On each tick the oldest makes way for a new one.
        let cue = |age: u32| Cue {
            key: (0, (tick + 32 - age).into()),
            sound: sound.clone(),
            time: f64::from(age) / 60.0,
            later: Some(f64::from(age + 1) / 60.0),
            speed: 1.0,
            gains: [0.1; 2],
            looped: false,
            is_mods: false,
        };
        output.follow(&Vec::from_iter((0..32).map(cue)));
        allocations += allocation_counter::measure(|| mixer.render(&mut samples)).count_total;
    }
    ensure!(samples.iter().any(|sample| sample.abs() > 0.01), "the mix is silent");
    println!("{allocations}");
    Ok(())
}
