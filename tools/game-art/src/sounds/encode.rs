//! Files of 16-bit mono sound.

use flacenc::bitsink::ByteSink;
use flacenc::component::BitRepr;
use flacenc::config::Encoder;
use flacenc::error::Verify;
use flacenc::source::MemSource;

use super::RATE;
use super::clip::Clip;

/// Samples to a block of FLAC. Short blocks follow the drums' bursts of noise.
const BLOCK: usize = 1024;

fn whole(clip: &Clip) -> impl Iterator<Item = i16> {
    clip.0.iter().map(|sample| (sample * 32_768.0).round() as i16)
}

pub(super) fn wav(clip: &Clip) -> Vec<u8> {
    let (length, rate) = (2 * clip.0.len() as u32, RATE as u32);
    // Its length; PCM in one channel; samples and bytes a second; bytes and bits a sample.
    let format = [16, 1 | 1 << 16, rate, 2 * rate, 2 | 16 << 16].map(u32::to_le_bytes).concat();
    let mut file =
        [&b"RIFF"[..], &(36 + length).to_le_bytes(), b"WAVEfmt ", &format, b"data", &length.to_le_bytes()].concat();
    file.extend(whole(clip).flat_map(i16::to_le_bytes));
    file
}

pub(super) fn flac(clip: &Clip) -> Vec<u8> {
    let source = MemSource::from_samples(&whole(clip).map(i32::from).collect::<Vec<_>>(), 1, 16, RATE);
    let mut settings = Encoder::default();
    settings.subframe_coding.qlpc.lpc_order = 12;
    let settings = settings.into_verified().expect("the settings are in range");
    let mut stream = flacenc::encode_with_fixed_block_size(&settings, source, BLOCK).expect("the samples fit 16 bits");
    // It counts the short last block as the least size. The format leaves that one out, and Symphonia holds to it.
    stream.stream_info_mut().set_block_sizes(BLOCK, BLOCK).expect("the size is in range");
    let mut sink = ByteSink::new();
    stream.write(&mut sink).expect("memory takes any write");
    sink.into_inner()
}
