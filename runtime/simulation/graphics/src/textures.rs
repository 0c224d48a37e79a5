use std::sync::{Arc, LazyLock};

use caffeine_assets::{Assets, Status};
use caffeine_schema::Asset;
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::{Image, SpriteQuad};

static PLACEHOLDER: LazyLock<Arc<Image>> = LazyLock::new(|| {
    let checks = |x, y| if (x / 4 + y / 4) % 2 == 0 { [255, 0, 255, 255] } else { [0, 0, 0, 255] };
    Arc::new(Image::from_fn(UVec2::splat(16), checks).expect("the size is valid"))
});

/// What a sprite needs to know of its texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Texture {
    /// `texels`, already converted. Zero while it loads, which draws nothing.
    pub(crate) size: Vec2,
    pub(crate) texels: [u16; 2],
    pub(crate) material: u32,
    /// Whether a source rectangle is cut from it. A stand-in is stretched over the rectangle instead.
    pub(crate) is_real: bool,
}

impl Texture {
    pub(crate) const WHITE: Self =
        Self { size: Vec2::ONE, texels: [1, 1], material: SpriteQuad::SOLID, is_real: false };
    const LOADING: Self = Self { size: Vec2::ZERO, texels: [0, 0], material: SpriteQuad::SOLID, is_real: true };
}

/// Whether an asset without a value may yet get one. A known file that has just come into use is not loading yet.
pub(crate) fn is_on_its_way(asset: Asset, assets: &Assets) -> bool {
    match assets.status(asset) {
        Status::Loading => true,
        Status::Unloaded => assets.path(asset).is_some(),
        _ => false,
    }
}

/// The textures of one frame. The asset store is asked once for each.
#[derive(Default)]
pub(crate) struct Textures {
    known: FxHashMap<Asset, Texture>,
    images: Vec<(Asset, Arc<Image>)>,
    loading: Vec<Asset>,
    placeholder: Option<Texture>,
}

impl Textures {
    pub(crate) fn clear(&mut self) {
        self.known.clear();
        self.images.clear();
        self.loading.clear();
        self.placeholder = None;
    }

    pub(crate) fn images(&self) -> &[(Asset, Arc<Image>)] {
        &self.images
    }

    pub(crate) fn loading(&self) -> &[Asset] {
        &self.loading
    }

    #[inline]
    pub(crate) fn get(&mut self, asset: Asset, assets: &Assets) -> Texture {
        self.known.get(&asset).copied().unwrap_or_else(|| self.resolve(asset, assets))
    }

    #[cold]
    fn resolve(&mut self, asset: Asset, assets: &Assets) -> Texture {
        let texture = if asset.is_none() {
            Texture::WHITE
        } else if let Some(loaded) = assets.get::<Image>(asset) {
            self.add(asset, loaded.value)
        } else if is_on_its_way(asset, assets) {
            self.loading.push(asset);
            Texture::LOADING
        } else {
            assets.report_wrong_kind(asset, "an image");
            let placeholder = self.placeholder.unwrap_or_else(|| self.add(Asset::NONE, Arc::clone(&PLACEHOLDER)));
            *self.placeholder.insert(placeholder)
        };
        self.known.insert(asset, texture);
        texture
    }

    /// The placeholder has no asset.
    fn add(&mut self, asset: Asset, image: Arc<Image>) -> Texture {
        let (size, material) = (image.size(), (self.images.len() as u32) << SpriteQuad::FLAG_BITS);
        self.images.push((asset, image));
        Texture { size: size.as_vec2(), texels: [size.x as u16, size.y as u16], material, is_real: !asset.is_none() }
    }
}
