//! A sound as an asset.

mod codebooks;
mod decoder;
mod downmix;

pub(crate) use decoder::{Decoder, Step};
pub(crate) use downmix::Downmix;

use std::sync::Arc;

use caffeine_assets::{Assets, Loader, Status};
use caffeine_diagnostics::Problem;
use caffeine_schema::Asset;

/// A file with more samples than this, over all its channels, is streamed. That is 11 s of stereo at 48 kHz, and bounds
/// the memory and the time that a load takes, however well the file is compressed.
const MAX_DECODED_SAMPLES: u64 = 1 << 20;
const MAX_SECONDS: u64 = 24 * 3600;

/// A WAV, Ogg Vorbis, FLAC or MP3 file, ready to be played.
pub struct Sound {
    pub(crate) sample_rate: u32,
    /// At least 1.
    pub(crate) frames: u64,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    /// One plane, or a left and a right one.
    Decoded(Vec<Vec<f32>>),
    /// The file, which each voice decodes as it plays.
    Encoded(Arc<[u8]>),
}

impl Sound {
    /// Reads a file, which may hold anything.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Self::decode_within(bytes, MAX_DECODED_SAMPLES)
    }

    pub(crate) fn decode_within(bytes: &[u8], max_samples: u64) -> Result<Self, String> {
        let bytes = Arc::<[u8]>::from(bytes);
        let mut decoder = Decoder::open(bytes.clone())?;
        let (sample_rate, max_frames) = (decoder.sample_rate, max_samples / decoder.channels as u64);
        let frames = Decoder::open(bytes.clone())?.count_frames();
        if frames > MAX_SECONDS * u64::from(sample_rate) {
            return Err("this sound claims to be longer than a day".into());
        }
        if frames > max_frames {
            decoder.check_start()?;
            return Ok(Self { sample_rate, frames, content: Content::Encoded(bytes) });
        }
        let planes = decode_planes(&mut decoder, frames as usize);
        decoder.verdict()?;
        Ok(Self { sample_rate, frames: planes[0].len() as u64, content: Content::Decoded(planes) })
    }

    /// Its length at a pitch of 1.
    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.sample_rate)
    }

    /// Whether it is decoded as it plays.
    pub fn is_streamed(&self) -> bool {
        matches!(self.content, Content::Encoded(_))
    }

    /// The sound of an asset, which is loaded on this thread if it is not in memory. So what a voice does never
    /// depends on how quickly the background thread decodes.
    pub fn now(assets: &Assets, asset: Asset) -> Option<Arc<Self>> {
        if matches!(assets.status(asset), Status::Unloaded | Status::Loading) {
            assets.load_now(assets.path(asset)?.as_str()).ok()?;
        }
        let sound = Self::if_loaded(assets, asset);
        if sound.is_none() {
            assets.report_wrong_kind(asset, "a sound");
        }
        sound
    }

    /// The same, without loading it.
    pub fn if_loaded(assets: &Assets, asset: Asset) -> Option<Arc<Self>> {
        Some(assets.get(asset)?.value)
    }
}

/// Up to `frames` of them, and one at the least.
fn decode_planes(decoder: &mut Decoder, frames: usize) -> Vec<Vec<f32>> {
    let (downmix, frames) = (decoder.downmix(), frames.max(1));
    let mut planes: Vec<_> = (0..decoder.channels.min(2)).map(|_| Vec::with_capacity(frames)).collect();
    while planes[0].len() < frames {
        let room = frames - planes[0].len();
        match decoder.next() {
            Step::Samples(samples) => downmix.frames(samples).take(room).for_each(|frame| {
                planes.iter_mut().zip(frame).for_each(|(plane, sample)| plane.push(sample));
            }),
            Step::Gap(length) => {
                planes.iter_mut().for_each(|plane| plane.resize(plane.len() + length.min(room as u64) as usize, 0.0));
            }
            Step::End => break,
        }
    }
    planes
}

/// Loads [`Sound`]s.
pub struct SoundLoader;

impl Loader for SoundLoader {
    type Output = Sound;
    const EXTENSIONS: &'static [&'static str] = &["wav", "wave", "ogg", "oga", "flac", "mp3"];
    const KIND: &'static str = "sound";

    fn load(&self, file: &str, bytes: &[u8]) -> Result<Sound, Problem> {
        Sound::decode(bytes).map_err(|cause| Problem::new(file, cause))
    }

    fn size(sound: &Sound) -> u64 {
        match &sound.content {
            Content::Decoded(planes) => planes.iter().map(|plane| size_of_val(&plane[..]) as u64).sum(),
            Content::Encoded(bytes) => bytes.len() as u64,
        }
    }
}

/// What is in a file, before its channels are mixed down.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    /// The name of its codec.
    pub codec: &'static str,
    /// Frames in a second.
    pub sample_rate: u32,
    /// Samples in a frame.
    pub channels: usize,
    /// Its length.
    pub seconds: f64,
    /// The root of the mean square of all samples.
    pub rms: f64,
    /// The largest magnitude.
    pub peak: f32,
    /// The least and the greatest sample in each of a number of equal stretches.
    pub outline: Vec<[f32; 2]>,
    /// Whether it is decoded as it plays.
    pub is_streamed: bool,
}

impl Facts {
    /// Decodes all of a file, and keeps none of it. The outline has `columns` stretches.
    pub fn of(bytes: &[u8], columns: usize) -> Result<Self, String> {
        let (sound, mut decoder) = (Sound::decode(bytes)?, Decoder::open(bytes.into())?);
        let (channels, mut outline) = (decoder.channels, vec![[0.0_f32; 2]; columns.max(1)]);
        let (mut frames, mut squares) = (0, 0.0);
        while frames < sound.frames {
            match decoder.next() {
                Step::Samples(samples) => samples.chunks_exact(channels).for_each(|frame| {
                    let column = (frames.min(sound.frames - 1) * outline.len() as u64 / sound.frames) as usize;
                    let [least, most] = &mut outline[column];
                    for &sample in frame {
                        (*least, *most) = (least.min(sample), most.max(sample));
                        squares += f64::from(sample).powi(2);
                    }
                    frames += 1;
                }),
                Step::Gap(length) => frames = frames.saturating_add(length),
                Step::End => break,
            }
        }
        Ok(Self {
            codec: decoder.codec(),
            sample_rate: sound.sample_rate,
            channels,
            seconds: sound.seconds(),
            rms: (squares / (sound.frames as f64 * channels as f64)).sqrt(),
            peak: outline.iter().flatten().fold(0.0, |peak, sample| peak.max(sample.abs())),
            outline,
            is_streamed: sound.is_streamed(),
        })
    }
}
