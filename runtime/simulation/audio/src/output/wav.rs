//! Writes the mix as a WAV file.

use std::io::{self, Seek, Write};

use crate::SAMPLE_RATE;

const HEADER_BYTES: u32 = 44;
const FRAME_BYTES: u32 = 4;

/// A 16-bit stereo WAV file at the mixer's rate, written as the samples come.
pub struct WavWriter<W> {
    file: W,
    data_bytes: u32,
}

impl<W: Write + Seek> WavWriter<W> {
    /// Writes the header. Until [`finish`](Self::finish) that has the largest length, so a file cut short still plays.
    pub fn new(mut file: W) -> io::Result<Self> {
        file.write_all(&header(u32::MAX - HEADER_BYTES))?;
        Ok(Self { file, data_bytes: 0 })
    }

    /// Adds samples from -1 to 1, left and right in turns.
    pub fn write(&mut self, samples: &[f32]) -> io::Result<()> {
        let total = u64::from(self.data_bytes) + 2 * samples.len() as u64;
        if total > u64::from(u32::MAX - HEADER_BYTES) {
            return Err(io::Error::other("a WAV file holds only six hours"));
        }
        self.data_bytes = total as u32;
        samples.iter().try_for_each(|sample| self.file.write_all(&((sample * 32768.0).round() as i16).to_le_bytes()))
    }

    /// Puts the length into the header.
    pub fn finish(&mut self) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(&header(self.data_bytes))?;
        self.file.flush()
    }
}

fn header(data_bytes: u32) -> Vec<u8> {
    let (pcm, channels, bits) = (1_u16, 2_u16, 16_u16);
    let fields: [&[u8]; 12] = [
        b"RIFF",
        &(data_bytes + HEADER_BYTES - 8).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &pcm.to_le_bytes(),
        &channels.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * FRAME_BYTES).to_le_bytes(),
        &(FRAME_BYTES as u16).to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    fields.concat()
}
