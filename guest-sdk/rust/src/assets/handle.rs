//! Handles that know what kind of asset they stand for.

use super::Status;
use crate::Asset;
use crate::bindings::assets;
use glam::UVec2;
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

/// A kind of asset.
pub trait Kind: Sized {
    #[doc(hidden)]
    const NAME: &str;
    #[doc(hidden)]
    fn get(asset: Asset) -> Option<Self>;
}

/// A PNG or a JPEG.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Image {
    /// In pixels.
    pub size: UVec2,
}

/// A WGSL file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shader;

/// A TTF or OTF file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Font;

/// A sprite sheet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// The name of each clip, and the seconds of all of it or of one loop.
    pub clips: Vec<(String, f32)>,
}

/// A glTF file, or a `.caf` that was baked from one. [`models`](crate::models) tells more of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// The name and the seconds of each clip.
    pub clips: Vec<(String, f32)>,
}

/// A WAV, Ogg Vorbis, FLAC or MP3 file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// Its length.
    pub seconds: f32,
}

/// A file of a kind that the engine does not know.
#[derive(Clone, Debug, PartialEq)]
pub struct Data(pub Vec<u8>);

impl Kind for Image {
    const NAME: &str = "image";
    fn get(asset: Asset) -> Option<Self> {
        Some(Self { size: super::image_size(asset)? })
    }
}

impl Kind for Shader {
    const NAME: &str = "shader";
    fn get(_: Asset) -> Option<Self> {
        Some(Self)
    }
}

impl Kind for Font {
    const NAME: &str = "font";
    fn get(_: Asset) -> Option<Self> {
        Some(Self)
    }
}

impl Kind for Sheet {
    const NAME: &str = "sheet";
    fn get(asset: Asset) -> Option<Self> {
        Some(Self { clips: crate::animation::clips(asset) })
    }
}

impl Kind for Model {
    const NAME: &str = "model";
    fn get(asset: Asset) -> Option<Self> {
        Some(Self { clips: crate::animation::clips(asset) })
    }
}

impl Kind for Sound {
    const NAME: &str = "sound";
    fn get(asset: Asset) -> Option<Self> {
        Some(Self { seconds: crate::audio::duration(asset)? })
    }
}

impl Kind for Data {
    const NAME: &str = "bytes";
    fn get(asset: Asset) -> Option<Self> {
        super::read(&super::path(asset)?).ok().map(Self)
    }
}

/// An [`Asset`] that is meant to be an [`Image`], a [`Font`], a [`Shader`], a [`Sheet`], a [`Model`], a [`Sound`] or
/// [`Data`]. It can be part of private state.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Handle<T>(Asset, #[serde(skip)] PhantomData<T>);

impl<T: Kind> Handle<T> {
    /// As [`load`](super::load).
    #[track_caller]
    pub fn load(path: &str) -> Self {
        Self(super::load(path), PhantomData)
    }

    /// The handle for a component's field.
    pub fn asset(self) -> Asset {
        self.0
    }

    /// Whether it is loaded, and of this kind.
    pub fn is_ready(self) -> bool {
        assets::kind(self.0.to_bits()).is_some_and(|kind| kind == T::NAME)
    }

    /// Whether it is missing, broken or of another kind.
    pub fn has_failed(self) -> bool {
        matches!(super::status(self.0), Status::Loaded | Status::Failed) && !self.is_ready()
    }

    /// How far the load has come, from 0 to 1.
    pub fn progress(self) -> f32 {
        super::progress(self.0)
    }

    /// The asset, if it is ready.
    pub fn get(self) -> Option<T> {
        self.is_ready().then(|| T::get(self.0))?
    }

    /// The asset, unless it fails. The game stands still until it has loaded.
    pub fn wait(self) -> Option<T> {
        super::load_now(&super::path(self.0)?);
        self.get()
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

/// No asset.
impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self(Asset::NONE, PhantomData)
    }
}
