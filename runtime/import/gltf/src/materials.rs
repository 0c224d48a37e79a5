//! Materials, and the images that they use.

use std::collections::HashMap;

use caffeine_graphics::model::{AlphaMode, Material, Sampler, TextureUse, Wrap};
use glam::{Affine2, Vec3};
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::texture::{self, MagFilter, MinFilter, WrappingMode};
use gltf::json::{self, Index, material};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::reader::{Reader, each, known, pick};

/// The files of the images that are used. Others, such as a WebP beside a PNG, are never read.
#[derive(Default)]
struct Images {
    files: Vec<Vec<u8>>,
    places: HashMap<usize, u32>,
}

/// A texture as a material names it: its index, its set of coordinates and its transform.
type Slot = Option<(Index<json::Texture>, u32, Option<TextureTransform>)>;

fn slot(info: Option<&texture::Info>) -> Slot {
    info.map(|info| (info.index, info.tex_coord, info.extensions.as_ref().and_then(|it| it.texture_transform.clone())))
}

/// The crate types the transforms of neither normal nor occlusion textures.
fn untyped_transform(extensions: Option<&Map<String, Value>>) -> Option<TextureTransform> {
    TextureTransform::deserialize(extensions?.get("KHR_texture_transform")?).ok()
}

impl Reader<'_, '_> {
    /// The default material comes last.
    pub(crate) fn materials(&mut self) -> Result<(Vec<Material>, Vec<Vec<u8>>), String> {
        let mut images = Images::default();
        let mut materials = each("material", &self.root.materials, |_, source| self.material(source, &mut images))?;
        materials.push(Material::default());
        Ok((materials, images.files))
    }

    fn material(&mut self, source: &json::Material, images: &mut Images) -> Result<Material, String> {
        let (pbr, extensions) = (&source.pbr_metallic_roughness, source.extensions.as_ref());
        let (normal, occlusion) = (source.normal_texture.as_ref(), source.occlusion_texture.as_ref());
        let strength = extensions.and_then(|it| it.emissive_strength.as_ref()).map_or(1.0, |it| it.emissive_strength.0);
        let normal_slot =
            normal.map(|it| (it.index, it.tex_coord, untyped_transform(it.extensions.as_ref().map(|it| &it.others))));
        let occlusion_slot = occlusion
            .map(|it| (it.index, it.tex_coord, untyped_transform(it.extensions.as_ref().map(|it| &it.others))));
        Ok(Material {
            base_color: pbr.base_color_factor.0.into(),
            metallic: pbr.metallic_factor.0.clamp(0.0, 1.0),
            roughness: pbr.roughness_factor.0.clamp(0.0, 1.0),
            emissive: Vec3::from(source.emissive_factor.0) * strength,
            normal_scale: normal.map_or(1.0, |it| it.scale),
            occlusion_strength: occlusion.map_or(1.0, |it| it.strength.0.clamp(0.0, 1.0)),
            base_color_texture: self.texture(slot(pbr.base_color_texture.as_ref()), images)?,
            metallic_roughness_texture: self.texture(slot(pbr.metallic_roughness_texture.as_ref()), images)?,
            normal_texture: self.texture(normal_slot, images)?,
            occlusion_texture: self.texture(occlusion_slot, images)?,
            emissive_texture: self.texture(slot(source.emissive_texture.as_ref()), images)?,
            alpha: match known("alphaMode", source.alpha_mode)? {
                material::AlphaMode::Opaque => AlphaMode::Opaque,
                material::AlphaMode::Mask => AlphaMode::Mask(source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)),
                material::AlphaMode::Blend => AlphaMode::Blend,
            },
            double_sided: source.double_sided,
            unlit: extensions.is_some_and(|it| it.unlit.is_some()),
        })
    }

    fn texture(&mut self, slot: Slot, images: &mut Images) -> Result<Option<TextureUse>, String> {
        let Some((index, uv_set, transform)) = slot else { return Ok(None) };
        let texture = pick(&self.root.textures, "texture", index)?;
        let uv_set = transform.as_ref().and_then(|it| it.tex_coord).unwrap_or(uv_set);
        // The first is how the crate says that only an extension has an image for it.
        if texture.source.value() == u32::MAX as usize || uv_set > 1 {
            return Ok(None);
        }
        // With v pointing down, glTF's anticlockwise is a negative angle.
        let matrix = |it: TextureTransform| {
            Affine2::from_scale_angle_translation(it.scale.0.into(), -it.rotation.0, it.offset.0.into())
        };
        let sampler = texture.sampler.map(|index| pick(&self.root.samplers, "sampler", index).and_then(sampler));
        Ok(Some(TextureUse {
            image: self.image(texture.source, images)?,
            uv_set: uv_set as u8,
            transform: transform.map_or(Affine2::IDENTITY, matrix),
            sampler: sampler.transpose().map_err(|cause| format!("texture {index}: {cause}"))?.unwrap_or_default(),
        }))
    }

    fn image(&mut self, index: Index<json::Image>, images: &mut Images) -> Result<u32, String> {
        if !images.places.contains_key(&index.value()) {
            let file = match pick(&self.root.images, "image", index)? {
                json::Image { uri: Some(uri), .. } => self.fetch(uri, true),
                json::Image { buffer_view: Some(view), .. } => {
                    let file = self.view(*view).map(|(bytes, _)| bytes.to_vec());
                    file.and_then(|file| self.spend(1, file.len()).map(|()| file))
                }
                _ => Err("it has neither a `uri` nor a `bufferView`".into()),
            };
            images.places.insert(index.value(), images.files.len() as u32);
            images.files.push(file.map_err(|cause| format!("image {index}: {cause}"))?);
        }
        Ok(images.places[&index.value()])
    }
}

fn sampler(source: &texture::Sampler) -> Result<Sampler, String> {
    use MinFilter::{Linear, Nearest, NearestMipmapLinear, NearestMipmapNearest};
    let wrap = |what, mode| {
        known(what, mode).map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::ClampToEdge => Wrap::Clamp,
        })
    };
    let minify = source.min_filter.map(|filter| known("minFilter", filter)).transpose()?;
    let magnify = source.mag_filter.map(|filter| known("magFilter", filter)).transpose()?;
    Ok(Sampler {
        wrap: [wrap("wrapS", source.wrap_s)?, wrap("wrapT", source.wrap_t)?],
        magnify_nearest: magnify == Some(MagFilter::Nearest),
        minify_nearest: matches!(minify, Some(Nearest | NearestMipmapNearest | NearestMipmapLinear)),
        no_mipmaps: matches!(minify, Some(Nearest | Linear)),
    })
}
