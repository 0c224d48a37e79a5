//! A file, packet by packet. This is the only user of symphonia.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::common::Limit;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::{Downmix, codebooks};

const MAX_SAMPLE_RATE: u32 = 768_000;
/// Floats may pass full scale, which the limiter then takes care of. Beyond this they are garbage.
const MAX_SAMPLE: f32 = 4.0;
/// Far below hearing. Products of smaller ones are denormal, which slows some processors a hundredfold.
const MIN_SAMPLE: f32 = 1e-12;
/// A packet decodes properly only after those before it: an MP3 frame draws on up to nine, Vorbis on one.
const LEAD_IN_FRAMES: u64 = 16_384;
const FORMATS: &str = "the engine reads WAV (PCM or float), Ogg Vorbis, FLAC and MP3";

/// What comes next in a file.
pub(crate) enum Step<'a> {
    /// Interleaved and finite.
    Samples(&'a [f32]),
    /// So many frames that are damaged, or were passed over.
    Gap(u64),
    End,
}

pub(crate) struct Decoder {
    pub(crate) sample_rate: u32,
    pub(crate) channels: usize,
    /// The speakers of the channels, as a WAV file's mask has them, or 0.
    speakers: u64,
    format: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// What the header says, where it can be relied on and counting would take long.
    stated_frames: Option<u64>,
    /// For an MP3, whether it has the header that tells its exact length.
    mp3_is_gapless: Option<bool>,
    /// The frames of the packets that have been read.
    position: u64,
    samples: Vec<f32>,
    has_decoded: bool,
    first_error: Option<String>,
}

/// A stranger's file must not end the game through a slip in a decoder.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Error::DecodeError("the decoder gave up")))
}

fn explain(error: &Error) -> String {
    match error {
        Error::Unsupported(what) if what.contains("no suitable format") => format!("this is no sound; {FORMATS}"),
        Error::Unsupported(what) => format!("this sound cannot be played ({what}); {FORMATS}"),
        Error::IoError(_) => "this sound is cut short".into(),
        error => format!("this sound is damaged ({error})"),
    }
}

impl Decoder {
    pub(crate) fn open(bytes: Arc<[u8]>) -> Result<Self, String> {
        guarded(|| Self::probe(bytes)).map_err(|error| explain(&error))
    }

    fn probe(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let no_pictures = MetadataOptions::default().limit_visual_bytes(Limit::Maximum(0));
        let format =
            symphonia::default::get_probe().probe(&Hint::new(), source, FormatOptions::default(), no_pictures)?;
        let track = format.default_track(TrackType::Audio).ok_or(Error::Unsupported("it has no audio track"))?;
        let settings = track.codec_params.as_ref().and_then(|settings| settings.audio());
        let settings = settings.ok_or(Error::Unsupported("its codec is unknown"))?;
        match settings.codec {
            CODEC_ID_OPUS => return Err(Error::Unsupported("it is Opus")),
            CODEC_ID_ADPCM_IMA_WAV | CODEC_ID_ADPCM_MS => return Err(Error::Unsupported("it is ADPCM")),
            _ => {}
        }
        if settings.codec == CODEC_ID_VORBIS && !settings.extra_data.as_deref().is_none_or(codebooks::are_modest) {
            return Err(Error::Unsupported("its codebooks would take too much memory"));
        }
        let sample_rate = settings.sample_rate.filter(|rate| (1..=MAX_SAMPLE_RATE).contains(rate));
        let channels = settings.channels.as_ref().filter(|channels| channels.count() > 0);
        let channels = channels.ok_or(Error::DecodeError("it has no channels"))?;
        Ok(Self {
            sample_rate: sample_rate.ok_or(Error::Unsupported("its sample rate is not from 1 Hz to 768 kHz"))?,
            channels: channels.count(),
            speakers: if let Channels::Positioned(speakers) = channels { speakers.bits() } else { 0 },
            codec: symphonia::default::get_codecs().make_audio_decoder(settings, &AudioDecoderOptions::default())?,
            track: track.id,
            stated_frames: track.num_frames.filter(|&frames| settings.codec == CODEC_ID_FLAC && frames > 0),
            mp3_is_gapless: (settings.codec == CODEC_ID_MP3).then_some(track.delay.is_some()),
            format,
            position: 0,
            samples: Vec::new(),
            has_decoded: false,
            first_error: None,
        })
    }

    pub(crate) fn codec(&self) -> &'static str {
        self.codec.codec_info().short_name
    }

    pub(crate) fn downmix(&self) -> Downmix {
        Downmix::new(self.channels, self.speakers)
    }

    /// The frames up to the end of the last step.
    pub(crate) fn position(&self) -> u64 {
        self.position
    }

    /// The length, without decoding. Headers of MP3 files only estimate it, and those of WAV files often lie.
    pub(crate) fn count_frames(mut self) -> u64 {
        self.stated_frames.unwrap_or_else(|| {
            while self.packet().is_some() {}
            self.position
        })
    }

    /// Refuses a file whose first packets give nothing.
    pub(crate) fn check_start(&mut self) -> Result<(), String> {
        const TRIES: usize = 64;
        for _ in 0..TRIES {
            if self.has_decoded || matches!(self.next(), Step::End) {
                break;
            }
        }
        self.verdict()
    }

    /// An error unless some of it has been decoded.
    pub(crate) fn verdict(&self) -> Result<(), String> {
        match &self.first_error {
            _ if self.has_decoded => Ok(()),
            Some(cause) => Err(cause.clone()),
            None => Err("this sound has no samples".into()),
        }
    }

    pub(crate) fn next(&mut self) -> Step<'_> {
        self.next_toward(0)
    }

    /// The same, but a packet that is well before the frame `wanted` is passed over. Unlike the formats' own seeking,
    /// that counts frames as playing does, and can be spread over many short steps.
    pub(crate) fn next_toward(&mut self, wanted: u64) -> Step<'_> {
        let Some(packet) = self.packet() else { return Step::End };
        if self.position.saturating_add(LEAD_IN_FRAMES) < wanted {
            return Step::Gap(packet.dur.get());
        }
        if let Err(error) = guarded(|| self.decode(&packet)) {
            self.first_error.get_or_insert_with(|| explain(&error));
            return Step::Gap(packet.dur.get());
        }
        self.has_decoded |= !self.samples.is_empty();
        Step::Samples(&self.samples)
    }

    fn decode(&mut self, packet: &Packet) -> Result<(), Error> {
        let audio = self.codec.decode(packet)?;
        if audio.num_planes() != self.channels {
            return Err(Error::DecodeError("its number of channels changes"));
        }
        audio.copy_to_vec_interleaved(&mut self.samples);
        for sample in &mut self.samples {
            *sample = if sample.abs() >= MIN_SAMPLE { sample.clamp(-MAX_SAMPLE, MAX_SAMPLE) } else { 0.0 };
        }
        Ok(())
    }

    /// A file that is cut short, or goes on with another stream, ends there.
    fn packet(&mut self) -> Option<Packet> {
        loop {
            let mut packet = guarded(|| self.format.next_packet()).ok()??;
            if packet.track_id == self.track {
                self.mp3_is_gapless.into_iter().for_each(|is_gapless| mend_mp3(&mut packet, is_gapless));
                self.position = self.position.saturating_add(packet.dur.get());
                return Some(packet);
            }
        }
    }
}

/// symphonia 0.6 leaves an MP3's delay and padding in a packet's duration. And it cuts a file without a header off at
/// a length that it has guessed from the bit rate of the first frames.
fn mend_mp3(packet: &mut Packet, is_gapless: bool) {
    if !is_gapless {
        packet.trim_end = Duration::ZERO;
    }
    packet.dur = packet.dur.saturating_sub(packet.trim_start).saturating_sub(packet.trim_end);
}
