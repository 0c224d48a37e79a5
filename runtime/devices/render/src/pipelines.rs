//! Keeps a pipeline for each shader for as long as that exists.

use std::mem::offset_of;
use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use caffeine_diagnostics::error;
use caffeine_graphics::{Shader, ShaderKind, SpriteQuad};
use glam::Vec4;

use crate::rhi::{self, Device, Format, Pipeline, PipelineDesc, Stage, Topology, VertexFormat, VertexLayout};
use crate::{RenderError, shaders};

/// The instance of a sprite that has a shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShadedQuad {
    pub(crate) quad: SpriteQuad,
    pub(crate) params: [Vec4; 2],
}

/// Those of a [`ShadedQuad`]. A plain quad has all but the last two.
const ATTRIBUTES: [(usize, VertexFormat); 10] = [
    (offset_of!(SpriteQuad, position), VertexFormat::Float2),
    (offset_of!(SpriteQuad, size), VertexFormat::Float2),
    (offset_of!(SpriteQuad, origin), VertexFormat::Float2),
    (offset_of!(SpriteQuad, rotation), VertexFormat::Float),
    (offset_of!(SpriteQuad, tint), VertexFormat::Unorm4),
    (offset_of!(SpriteQuad, flash), VertexFormat::Unorm4),
    (offset_of!(SpriteQuad, source), VertexFormat::Ushort4),
    (offset_of!(SpriteQuad, material), VertexFormat::Uint),
    (offset_of!(ShadedQuad, params), VertexFormat::Float4),
    (offset_of!(ShadedQuad, params) + size_of::<Vec4>(), VertexFormat::Float4),
];

/// Names a pipeline until the next [`Pipelines::collect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PipelineId(usize);

struct Built {
    /// `None` for plain sprites. It also keeps the shader's address from being used by another.
    shader: Option<Weak<Shader>>,
    format: Format,
    /// `None` if the driver refused it, which is then not tried again.
    pipeline: Option<Pipeline>,
}

/// A game has few shaders, so this is a list.
#[derive(Default)]
pub(crate) struct Pipelines(Vec<Built>);

impl Pipelines {
    /// Frees the pipelines of shaders that are gone.
    pub(crate) fn collect(&mut self) {
        self.0.retain(|built| built.shader.as_ref().is_none_or(|shader| shader.strong_count() > 0));
    }

    pub(crate) fn get(&self, id: PipelineId) -> &Pipeline {
        self.0[id.0].pipeline.as_ref().expect("a pipeline that failed gets no id")
    }

    /// The pipeline of sprites without a shader.
    pub(crate) fn plain(&mut self, device: &Device, format: Format) -> Result<PipelineId, RenderError> {
        self.own(None, format, || {
            let [vertex, fragment] = [Stage::Vertex, Stage::Fragment]
                .map(|stage| device.create_shader("sprite.wgsl", shaders::SPRITE, stage));
            sprite_pipeline(device, &vertex?, &fragment?, size_of::<SpriteQuad>(), format)
        })
    }

    /// The pipeline of one of the engine's shaders.
    pub(crate) fn built_in(
        &mut self,
        device: &Device,
        shader: &Arc<Shader>,
        format: Format,
    ) -> Result<PipelineId, RenderError> {
        self.own(Some(shader), format, || build(device, shader, format))
    }

    /// The pipeline of a game's shader. If the driver refuses it, that is logged once.
    pub(crate) fn custom(&mut self, device: &Device, shader: &Arc<Shader>, format: Format) -> Option<PipelineId> {
        let index = self.find(Some(shader), format).unwrap_or_else(|| {
            let built = build(device, shader, format).inspect_err(|cause| error!("render", "{}: {cause}", shader.file));
            self.add(Some(shader), format, built.ok())
        });
        self.0[index].pipeline.as_ref().map(|_| PipelineId(index))
    }

    fn own(
        &mut self,
        shader: Option<&Arc<Shader>>,
        format: Format,
        build: impl FnOnce() -> Result<Pipeline, RenderError>,
    ) -> Result<PipelineId, RenderError> {
        Ok(PipelineId(match self.find(shader, format) {
            Some(index) => index,
            None => self.add(shader, format, Some(build()?)),
        }))
    }

    fn find(&self, shader: Option<&Arc<Shader>>, format: Format) -> Option<usize> {
        let wanted = (shader.map(Arc::as_ptr), format);
        self.0.iter().position(|built| (built.shader.as_ref().map(Weak::as_ptr), built.format) == wanted)
    }

    fn add(&mut self, shader: Option<&Arc<Shader>>, format: Format, pipeline: Option<Pipeline>) -> usize {
        self.0.push(Built { shader: shader.map(Arc::downgrade), format, pipeline });
        self.0.len() - 1
    }
}

fn build(device: &Device, shader: &Shader, format: Format) -> Result<Pipeline, RenderError> {
    let fragment = &device.load_shader(shader)?;
    match shader.kind {
        ShaderKind::Sprite => {
            let vertex = device.create_shader("shaded_vertex.wgsl", shaders::SHADED_VERTEX, Stage::Vertex)?;
            sprite_pipeline(device, &vertex, fragment, size_of::<ShadedQuad>(), format)
        }
        ShaderKind::Screen => {
            let vertex = &device.create_shader("screen_vertex.wgsl", shaders::SCREEN_VERTEX, Stage::Vertex)?;
            let topology = Topology::Triangles;
            device.create_pipeline(&PipelineDesc { vertex, fragment, layouts: &[], topology, blend: false, format })
        }
    }
}

fn sprite_pipeline(
    device: &Device,
    vertex: &rhi::Shader,
    fragment: &rhi::Shader,
    stride: usize,
    format: Format,
) -> Result<Pipeline, RenderError> {
    let attributes = &ATTRIBUTES[..ATTRIBUTES.partition_point(|&(offset, _)| offset < stride)];
    let (layouts, topology) = (&[VertexLayout { stride, per_instance: true, attributes }], Topology::TriangleStrip);
    device.create_pipeline(&PipelineDesc { vertex, fragment, layouts, topology, blend: true, format })
}
