//! glTF's metallic-roughness material.

use glam::{Affine2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// How a surface looks. Colours are linear, and each factor multiplies its texture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    /// RGBA.
    pub base_color: Vec4,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// The light that it gives off. It may be above 1.
    pub emissive: Vec3,
    /// Multiplies the x and y of `normal_texture`.
    pub normal_scale: f32,
    /// How much of `occlusion_texture` applies, from 0 to 1.
    pub occlusion_strength: f32,
    /// sRGB, with alpha.
    pub base_color_texture: Option<TextureUse>,
    /// Linear: roughness is green, and metalness blue.
    pub metallic_roughness_texture: Option<TextureUse>,
    /// Linear, in tangent space.
    pub normal_texture: Option<TextureUse>,
    /// Linear: red is the share of ambient light that arrives.
    pub occlusion_texture: Option<TextureUse>,
    /// sRGB.
    pub emissive_texture: Option<TextureUse>,
    /// What the base colour's alpha does.
    pub alpha: AlphaMode,
    /// Whether its back is drawn too.
    pub double_sided: bool,
    /// Whether it shows its base colour, whatever the light.
    pub unlit: bool,
}

impl Default for Material {
    /// That of glTF: white, rough metal.
    fn default() -> Self {
        Self {
            base_color: Vec4::ONE,
            metallic: 1.0,
            roughness: 1.0,
            emissive: Vec3::ZERO,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            base_color_texture: None,
            metallic_roughness_texture: None,
            normal_texture: None,
            occlusion_texture: None,
            emissive_texture: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}

impl Material {
    /// Base colour, metallic-roughness, normal, occlusion and emissive.
    pub fn textures(&self) -> [Option<&TextureUse>; 5] {
        [
            &self.base_color_texture,
            &self.metallic_roughness_texture,
            &self.normal_texture,
            &self.occlusion_texture,
            &self.emissive_texture,
        ]
        .map(Option::as_ref)
    }
}

/// What alpha does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// Where it is below this, there is a hole.
    Mask(f32),
    /// What is behind shows through.
    Blend,
}

/// An image as a material uses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TextureUse {
    /// Its place among the model's.
    pub image: u32,
    /// Which of a vertex's two sets of coordinates applies.
    pub uv_set: u8,
    /// From those to the image's.
    pub transform: Affine2,
    /// How it is read.
    pub sampler: Sampler,
}

/// How an image is read. By default it repeats, and is filtered in every way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sampler {
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether its texels show as squares from nearby.
    pub magnify_nearest: bool,
    /// Whether one texel is taken, and no mix, from afar.
    pub minify_nearest: bool,
    /// Whether only its full size is used.
    pub no_mipmaps: bool,
}

/// What lies beyond an image's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The edge.
    Clamp,
}
