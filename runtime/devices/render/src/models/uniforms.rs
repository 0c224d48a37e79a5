//! What the shaders of models are told, in their layout.

use bytemuck::{Pod, Zeroable};
use caffeine_graphics::model::{AlphaMode, Material, TextureUse};
use caffeine_graphics::scenery::{Lighting, Scenery, Shadow};
use glam::{Mat4, Vec2, Vec3, Vec4};

/// Where a primitive is among the vertices and morph deltas of its model.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Span {
    pub(super) first_vertex: u32,
    pub(super) vertices: u32,
    pub(super) first_delta: u32,
    pub(super) targets: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Mapping {
    axes: Vec4,
    offset: Vec2,
    uv_set: u32,
    padding: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MaterialUniform {
    base_color: Vec4,
    emissive: Vec3,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    is_blended: u32,
    has_faces: u32,
    padding: [u32; 2],
    mappings: [Mapping; 5],
}

impl MaterialUniform {
    /// `has_faces` is false for points and lines.
    pub(super) fn new(material: &Material, has_faces: bool) -> Self {
        let mapping = |used: &TextureUse| Mapping {
            axes: Vec4::from_array(used.transform.matrix2.to_cols_array()),
            offset: used.transform.translation,
            uv_set: used.uv_set.into(),
            padding: 0,
        };
        Self {
            base_color: material.base_color,
            emissive: material.emissive,
            // A blended material casts a shadow where it is more there than not.
            cutoff: if let AlphaMode::Mask(cutoff) = material.alpha { cutoff } else { 0.5 },
            metallic: material.metallic,
            roughness: material.roughness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            is_blended: (material.alpha == AlphaMode::Blend).into(),
            has_faces: has_faces.into(),
            padding: [0; 2],
            mappings: material.textures().map(|used| used.map_or(Mapping::zeroed(), mapping)),
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LightsUniform {
    sky: Vec3,
    exposure: f32,
    ground: Vec3,
    sun_count: u32,
    back: Vec4,
    suns: [[Vec4; 2]; Lighting::MAX_SUNS],
    lamps: [[Vec4; 2]; Lighting::MAX_LAMPS],
}

impl LightsUniform {
    pub(super) fn new(scenery: &Scenery) -> Self {
        let (view, Lighting { sky, ground, suns, lamps, .. }) = (scenery.view(), scenery.lighting());
        let mut uniform = Self {
            sky: *sky,
            exposure: view.exposure(),
            ground: *ground,
            sun_count: suns.len() as u32,
            back: if view.is_perspective() { Vec4::ZERO } else { -view.forward().extend(0.0) },
            ..Self::zeroed()
        };
        for (slot, sun) in uniform.suns.iter_mut().zip(suns) {
            *slot = [sun.towards.extend(0.0), sun.color.extend(0.0)];
        }
        for (slot, lamp) in uniform.lamps.iter_mut().zip(lamps) {
            *slot = [lamp.position.extend(lamp.range), lamp.color.extend(0.0)];
        }
        uniform
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ShadowUniform {
    to_clip: [Mat4; Shadow::CASCADES],
    texels: [f32; Shadow::CASCADES],
    size: f32,
    forward: Vec3,
    reach: f32,
}

impl ShadowUniform {
    /// `size` is the side of one map.
    pub(super) fn new(shadow: &Shadow, size: u32, forward: Vec3) -> Self {
        Self {
            to_clip: shadow.cascades.map(|cascade| cascade.to_clip),
            texels: shadow.cascades.map(|cascade| cascade.texel),
            size: size as f32,
            forward,
            reach: shadow.reach,
        }
    }
}
