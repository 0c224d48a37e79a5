//! The pipelines of models. Each is built when a frame first needs it.

use std::collections::hash_map::Entry;
use std::mem::offset_of;

use caffeine_diagnostics::warn;
use caffeine_graphics::model::{self, AlphaMode, Material, Vertex};
use caffeine_graphics::scenery::{Instance, ModelDraw, Opacity};
use rustc_hash::FxHashMap;

use crate::rhi::{
    Cull, DepthDesc, Device, Format, Pipeline, PipelineDesc, Stage, Topology, VertexFormat, VertexLayout,
};
use crate::{RenderError, shaders};

/// In texels of a shadow's map.
const SHADOW_SLOPE_BIAS: f32 = 1.0;
/// The pipelines that are built just as mods' models ask. Each can take a frame, and there are over a thousand.
const MAX_FOR_MODS: usize = 24;

const LAYOUTS: [VertexLayout<'_>; 2] = [
    VertexLayout {
        stride: size_of::<Vertex>(),
        per_instance: false,
        attributes: &[
            (offset_of!(Vertex, position), VertexFormat::Float3),
            (offset_of!(Vertex, normal), VertexFormat::Float3),
            (offset_of!(Vertex, tangent), VertexFormat::Float4),
            (offset_of!(Vertex, uv), VertexFormat::Float4),
            (offset_of!(Vertex, color), VertexFormat::Ushort4Norm),
            (offset_of!(Vertex, joints), VertexFormat::Ushort4),
            (offset_of!(Vertex, weights), VertexFormat::Float4),
        ],
    },
    VertexLayout {
        stride: size_of::<Instance>(),
        per_instance: true,
        attributes: &[
            (offset_of!(Instance, copy), VertexFormat::Uint4),
            (offset_of!(Instance, lamps), VertexFormat::Uint2),
        ],
    },
];

/// What a pass is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Shadow,
    Camera { samples: u32 },
}

/// All that tells one pipeline from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    purpose: Purpose,
    topology: model::Topology,
    opacity: Opacity,
    /// A shader that may discard loses the early depth test, so only those that must do.
    cuts: bool,
    /// A bit for each of `Material::textures` that is read. A software driver would pay for a branch around the others.
    maps: u8,
    is_lit: bool,
    is_double_sided: bool,
    is_mirrored: bool,
}

impl Variant {
    pub(super) fn new(purpose: Purpose, draw: &ModelDraw, topology: model::Topology, material: &Material) -> Self {
        // Both sides cast a shadow, or light would pass through a roof of one plane.
        let is_shadow = purpose == Purpose::Shadow;
        let cuts = match material.alpha {
            AlphaMode::Opaque => false,
            AlphaMode::Mask(_) => true,
            AlphaMode::Blend => is_shadow,
        };
        let (is_double_sided, is_mirrored) = (material.double_sided || is_shadow, draw.is_mirrored && !is_shadow);
        let is_lit = !is_shadow && !material.unlit;
        let used = material.textures().iter().rev().fold(0, |bits, used| bits << 1 | u8::from(used.is_some()));
        // Without light only the base colour counts, and for a shadow only its holes.
        let maps = if is_lit { used } else { used & u8::from(cuts || !is_shadow) };
        Self { purpose, topology, opacity: draw.opacity, cuts, maps, is_lit, is_double_sided, is_mirrored }
    }

    /// One of a few that can stand in for it: lit, with two sides, and with no map but that of its base colour.
    fn plain(self) -> Self {
        let is_lit = self.purpose != Purpose::Shadow;
        Self { cuts: true, maps: self.maps & 1, is_lit, is_double_sided: true, is_mirrored: false, ..self }
    }

    fn build(self, device: &Device) -> Result<Pipeline, RenderError> {
        let (source, format, depth_format, samples) = match self.purpose {
            Purpose::Shadow => (shaders::MODEL_SHADOW, Format::D16, Format::D16, 1),
            Purpose::Camera { samples } => (shaders::MODEL, Format::SRGBA8, device.depth_format(), samples),
        };
        let (topology, stage) = match self.topology {
            model::Topology::Points => (Topology::Points, Stage::Points),
            model::Topology::Lines => (Topology::Lines, Stage::Vertex),
            model::Topology::Triangles => (Topology::Triangles, Stage::Vertex),
        };
        let Self { cuts, maps, is_lit, .. } = self;
        let source = format!("const CUTS = {cuts}; const MAPS = {maps}u; const IS_LIT = {is_lit};{source}");
        let [vertex, fragment] =
            [stage, Stage::Fragment].map(|stage| device.create_shader("model.wgsl", &source, stage));
        let blend = self.opacity != Opacity::Solid;
        let desc = PipelineDesc { vertex: &vertex?, fragment: &fragment?, layouts: &LAYOUTS, topology, blend, format };
        let depth = DepthDesc {
            format: depth_format,
            samples,
            writes: self.opacity != Opacity::Blended,
            clamps: self.purpose == Purpose::Shadow,
            slope_bias: if self.purpose == Purpose::Shadow { SHADOW_SLOPE_BIAS } else { 0.0 },
            cull: if self.is_double_sided { Cull::Neither } else { Cull::Back },
            is_clockwise: self.is_mirrored,
        };
        device.create_depth_pipeline(&desc, &depth)
    }
}

#[derive(Default)]
pub(super) struct Variants {
    built: FxHashMap<Variant, Pipeline>,
    /// How many of them were built for mods.
    for_mods: usize,
}

impl Variants {
    /// Builds one that the game needs.
    pub(super) fn prepare(&mut self, device: &Device, variant: Variant) -> Result<(), RenderError> {
        if let Entry::Vacant(missing) = self.built.entry(variant) {
            missing.insert(variant.build(device)?);
        }
        Ok(())
    }

    /// The same for a mod, if the frame has `room` for another. Past [`MAX_FOR_MODS`] it gets a plain one.
    pub(super) fn offer(&mut self, device: &Device, variant: Variant, room: &mut usize) -> Result<(), RenderError> {
        let given = if self.for_mods < MAX_FOR_MODS { variant } else { variant.plain() };
        if *room > 0 && !self.built.contains_key(&variant) && !self.built.contains_key(&given) {
            (*room, self.for_mods) = (*room - 1, self.for_mods + 1);
            if self.for_mods == MAX_FOR_MODS + 1 {
                warn!(
                    "render",
                    "mods' models have over {MAX_FOR_MODS} kinds of material; further kinds are drawn plainly"
                );
            }
            self.prepare(device, given)?;
        }
        Ok(())
    }

    /// `None` while a mod's waits for its turn.
    pub(super) fn get(&self, variant: Variant) -> Option<&Pipeline> {
        self.built.get(&variant).or_else(|| self.built.get(&variant.plain()))
    }
}
