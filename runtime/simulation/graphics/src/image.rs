use std::fmt;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use ::image::codecs::png::{PngDecoder, PngEncoder};
use ::image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, Limits};
use caffeine_assets::Loader;
use caffeine_diagnostics::Problem;
use glam::UVec2;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Why an image could not be made, read or saved.
#[derive(Debug, thiserror::Error)]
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
    #[error("this is not a PNG file; export the image as PNG")]
    NotPng,
    /// The file starts as a PNG, and is broken or cut short.
    #[error("this PNG file is damaged: {0}")]
    Damaged(String),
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

    /// Decodes a PNG of any colour type and depth. Its size is checked before memory is taken for it.
    pub fn from_png(bytes: &[u8]) -> Result<Self, ImageError> {
        if !bytes.starts_with(PNG_SIGNATURE) {
            return Err(ImageError::NotPng);
        }
        let damaged = |error: ::image::ImageError| ImageError::Damaged(error.to_string());
        // These limits bound the decoder's own memory, such as that for compressed text chunks.
        let decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default()).map_err(damaged)?;
        let size = decoder.dimensions().into();
        byte_length(size)?;
        Self::new(size, DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8().into_raw())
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

/// Loads `.png` assets as [`Image`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageLoader;

impl Loader for ImageLoader {
    type Output = Image;

    const EXTENSIONS: &'static [&'static str] = &["png"];

    fn load(&self, file: &str, bytes: &[u8]) -> Result<Image, Problem> {
        Image::from_png(bytes).map_err(|error| Problem::new(file, error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    fn encode(bytes: &[u8], size: UVec2, colour: ExtendedColorType) -> Vec<u8> {
        let mut file = Vec::new();
        PngEncoder::new(&mut file).write_image(bytes, size.x, size.y, colour).unwrap();
        file
    }

    fn noise() -> Image {
        let mut random = fastrand::Rng::with_seed(1);
        Image::from_fn(uvec2(13, 7), |_, _| random.u32(..).to_le_bytes()).unwrap()
    }

    #[test]
    fn a_png_round_trips() {
        assert_eq!(Image::from_png(&noise().to_png()).unwrap(), noise());
    }

    #[test]
    fn other_colour_types_become_rgba() {
        let decoded = |bytes, colour| Image::from_png(&encode(bytes, UVec2::ONE, colour)).unwrap().pixel(0, 0);
        assert_eq!(decoded(&[9], ExtendedColorType::L8), [9, 9, 9, 255]);
        assert_eq!(decoded(&[9, 7], ExtendedColorType::La8), [9, 9, 9, 7]);
        assert_eq!(decoded(&[1, 1, 2, 2, 3, 3], ExtendedColorType::Rgb16), [1, 2, 3, 255]);
    }

    #[test]
    fn sizes_are_limited() {
        let wide = encode(&[0; 16_385], uvec2(16_385, 1), ExtendedColorType::L8);
        assert!(matches!(Image::from_png(&wide), Err(ImageError::Size { width: 16_385, height: 1 })));
        for size in [uvec2(0, 1), uvec2(16_384, 16_384), UVec2::MAX] {
            assert!(matches!(Image::from_fn(size, |_, _| [0; 4]), Err(ImageError::Size { .. })));
        }
        assert!(matches!(Image::new(UVec2::ONE, vec![0; 3]), Err(ImageError::Length { expected: 4, found: 3 })));
    }

    #[test]
    fn a_broken_file_is_an_error_or_the_same_image() {
        let (file, mut random) = (noise().to_png(), fastrand::Rng::with_seed(2));
        assert!(matches!(Image::from_png(&file[..file.len() / 2]), Err(ImageError::Damaged(_))));
        for _ in 0..500 {
            let mut broken = file.clone();
            broken[random.usize(..file.len())] = random.u8(..);
            broken.truncate(random.usize(..file.len() * 2));
            assert!(Image::from_png(&broken).ok().is_none_or(|image| image == noise()));
        }
    }

    #[test]
    fn errors_name_the_file() {
        let problem = ImageLoader.load("art/hero.png", b"GIF89a").unwrap_err();
        assert_eq!(problem.to_string(), "art/hero.png: this is not a PNG file; export the image as PNG");
        let error = noise().save_png("no/such/folder.png").unwrap_err();
        assert!(error.to_string().starts_with("could not write no/such/folder.png: "));
    }
}
