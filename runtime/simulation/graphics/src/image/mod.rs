//! Images in memory, and their files.

mod decode;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::{Path, PathBuf};

use ::image::codecs::png::PngEncoder;
use ::image::{ExtendedColorType, ImageEncoder};
use caffeine_assets::Loader;
use caffeine_diagnostics::Problem;
use glam::UVec2;

/// Why an image could not be made, read or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// It has no pixels, or too many.
    #[error(
        "the image is {width}×{height} pixels; each side must be from 1 to {side}, and the area at most that of 8192×8192",
        side = Image::MAX_SIDE
    )]
    Size {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// The pixels do not match the size.
    #[error("the image needs {expected} bytes of RGBA, not {found}")]
    Length {
        /// Four for each pixel.
        expected: usize,
        /// What was given.
        found: usize,
    },
    /// The file is something else, whatever its name says.
    #[error("{0}; the engine reads PNG and JPEG")]
    Unsupported(String),
    /// The file starts as an image, and is broken, cut short, or of a rare variant.
    #[error("this {format} file cannot be decoded: {cause}")]
    Damaged {
        /// "PNG" or "JPEG".
        format: &'static str,
        /// What the decoder met.
        cause: String,
    },
    /// The file could not be written.
    #[error("could not write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system answered.
        cause: std::io::Error,
    },
}

/// Pixels in sRGB with straight alpha, four bytes each, the top row first. It is never empty.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Image {
    /// The longest side, which is what desktop GPUs take.
    pub const MAX_SIDE: u32 = 16_384;
    /// The largest area: 256 MiB of RGBA.
    pub const MAX_PIXELS: u32 = 8192 * 8192;

    /// Takes rows of RGBA bytes.
    pub fn new(size: UVec2, rgba: Vec<u8>) -> Result<Self, ImageError> {
        let expected = byte_length(size)?;
        if rgba.len() != expected {
            return Err(ImageError::Length { expected, found: rgba.len() });
        }
        Ok(Self { size, rgba })
    }

    /// Asks `pixel` for the RGBA of each x and y.
    pub fn from_fn(size: UVec2, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Result<Self, ImageError> {
        let mut rgba = Vec::with_capacity(byte_length(size)?);
        for y in 0..size.y {
            rgba.extend((0..size.x).flat_map(|x| pixel(x, y)));
        }
        Ok(Self { size, rgba })
    }

    /// Encodes it as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        PngEncoder::new(&mut file)
            .write_image(&self.rgba, self.size.x, self.size.y, ExtendedColorType::Rgba8)
            .expect("any RGBA image that is not empty can be encoded into memory");
        file
    }

    /// Writes it to a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), ImageError> {
        let path = path.as_ref();
        std::fs::write(path, self.to_png()).map_err(|cause| ImageError::Write { path: path.to_owned(), cause })
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// The means of r·a, g·a, b·a and a over all pixels, from 0 to 255, with no gamma applied.
    pub fn mean(&self) -> [f64; 4] {
        let mut sums = [0_u64; 4];
        for &[r, g, b, a] in self.pixels() {
            for (sum, channel) in sums.iter_mut().zip([r, g, b, u8::MAX]) {
                *sum += u64::from(channel) * u64::from(a);
            }
        }
        sums.map(|sum| sum as f64 / 255.0 / self.pixels().len() as f64)
    }

    /// The pixel `x` from the left and `y` from the top. Panics outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.size.x && y < self.size.y, "({x}, {y}) is outside {self:?}");
        self.pixels()[(y * self.size.x + x) as usize]
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.size.x, self.size.y)
    }
}

pub(crate) fn byte_length(size: UVec2) -> Result<usize, ImageError> {
    let UVec2 { x: width, y: height } = size;
    if size.min_element() == 0 || size.max_element() > Image::MAX_SIDE || width * height > Image::MAX_PIXELS {
        return Err(ImageError::Size { width, height });
    }
    Ok((width * height * 4) as usize)
}

/// Loads `.png`, `.jpg` and `.jpeg` assets as [`Image`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageLoader;

impl Loader for ImageLoader {
    type Output = Image;

    const EXTENSIONS: &'static [&'static str] = &["png", "jpg", "jpeg"];
    const KIND: &'static str = "image";

    fn foresee(bytes: &[u8]) -> Option<u64> {
        decode::promised_size(bytes).and_then(|size| byte_length(size).ok()).map(|length| length as u64)
    }

    fn load(&self, file: &str, bytes: &[u8]) -> Result<Image, Problem> {
        Image::decode(bytes).map_err(|error| Problem::new(file, error.to_string()))
    }

    fn size(image: &Image) -> u64 {
        image.rgba.len() as u64
    }
}
