//! Reads PNG and JPEG files, whatever their names say.

use std::io::Cursor;

use ::image::codecs::jpeg::JpegDecoder;
use ::image::codecs::png::PngDecoder;
use ::image::metadata::Orientation;
use ::image::{DynamicImage, ImageDecoder, Limits};
use glam::UVec2;

use super::{Image, ImageError, byte_length};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const JPEG_SIGNATURE: &[u8] = b"\xFF\xD8\xFF";

/// The most that a PNG's metadata, such as compressed text, may unpack to.
const MAX_METADATA_BYTES: u64 = 64 << 20;

impl Image {
    /// Decodes a PNG of any colour type and depth, or a JPEG, which is turned upright as its EXIF data says. The size is
    /// checked before memory is taken for it. Gamma and colour profiles are ignored.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        if bytes.starts_with(PNG_SIGNATURE) {
            png(bytes)
        } else if bytes.starts_with(JPEG_SIGNATURE) {
            jpeg(bytes)
        } else {
            Err(ImageError::Unsupported(describe(bytes)))
        }
    }
}

/// The width and the height in a file's header.
pub(super) fn promised_size(bytes: &[u8]) -> Option<UVec2> {
    if bytes.starts_with(JPEG_SIGNATURE) {
        return Some(JpegDecoder::new(Cursor::new(bytes)).ok()?.dimensions().into());
    }
    let [b'I', b'H', b'D', b'R', size @ ..] = bytes.strip_prefix(PNG_SIGNATURE)?.get(4..16)? else { return None };
    let &[width, height] = size.as_chunks().0 else { return None };
    Some([width, height].map(u32::from_be_bytes).into())
}

fn png(bytes: &[u8]) -> Result<Image, ImageError> {
    // The decoder takes memory for a row as soon as it has the header, which always comes first.
    promised_size(bytes).map(byte_length).transpose()?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_METADATA_BYTES);
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(|error| damaged("PNG", &error))?;
    pixels("PNG", decoder, Orientation::NoTransforms)
}

fn jpeg(bytes: &[u8]) -> Result<Image, ImageError> {
    // The decoder would fill in what is missing with grey.
    if !reaches_end(bytes) {
        return Err(ImageError::Damaged { format: "JPEG", cause: "it is cut short".into() });
    }
    let mut decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(|error| damaged("JPEG", &error))?;
    let orientation = decoder.orientation().map_err(|error| damaged("JPEG", &error))?;
    pixels("JPEG", decoder, orientation)
}

fn pixels(format: &'static str, decoder: impl ImageDecoder, orientation: Orientation) -> Result<Image, ImageError> {
    byte_length(decoder.dimensions().into())?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| damaged(format, &error))?;
    image.apply_orientation(orientation);
    Image::new([image.width(), image.height()].into(), image.into_rgba8().into_raw())
}

fn damaged(format: &'static str, error: &::image::ImageError) -> ImageError {
    // The wrapper's own text only repeats the format's name.
    let cause = std::error::Error::source(error).map_or_else(|| error.to_string(), ToString::to_string);
    ImageError::Damaged { format, cause: cause.trim().to_owned() }
}

/// Whether a JPEG has its end marker. Segments are stepped over, since a thumbnail in one has an end of its own, and
/// anything may follow the end.
fn reaches_end(mut rest: &[u8]) -> bool {
    while let Some(marker) = rest.iter().position(|&byte| byte == 0xFF) {
        rest = &rest[marker + 1..];
        match *rest {
            [0xD9, ..] => return true,
            // A stuffed byte, padding, and the markers that have no length.
            [0x00 | 0xFF | 0x01 | 0xD0..=0xD8, ..] => {}
            [_, high, low, ..] => rest = rest.get(1 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or(&[]),
            _ => break,
        }
    }
    false
}

/// What a file that was meant to be an image is instead.
fn describe(bytes: &[u8]) -> String {
    match ::image::guess_format(bytes).ok().and_then(|format| format.extensions_str().first()) {
        Some(name) => format!("this is a {} file", name.to_uppercase()),
        None if bytes.is_empty() => "this file is empty".into(),
        None if bytes.starts_with(b"version https://git-lfs") => {
            "this is a Git LFS pointer, which `git lfs pull` replaces with the file".into()
        }
        None => "this is not an image file".into(),
    }
}
