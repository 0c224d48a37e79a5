use sdl3::sys::gpu::*;

use super::handle::Handle;
use super::pass::{MAX_SLOTS, Slots};
use super::{DepthDesc, Device, Format, Shader};
use crate::RenderError;

/// How one vertex attribute is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertexFormat {
    /// An `f32`.
    Float,
    /// A `vec2f`.
    Float2,
    /// A `vec3f`.
    Float3,
    /// A `vec4f`.
    Float4,
    /// A `u32`.
    Uint,
    /// A `vec2u`.
    Uint2,
    /// A `vec4u`.
    Uint4,
    /// Four `u16`, read as a `vec4f` from 0 to 1.
    Ushort4Norm,
    /// Four `u16`, read as a `vec4u`.
    Ushort4,
    /// Four bytes, read as a `vec4f` from 0 to 1.
    Unorm4,
}

impl VertexFormat {
    fn raw(self) -> SDL_GPUVertexElementFormat {
        match self {
            Self::Float => SDL_GPUVertexElementFormat::FLOAT,
            Self::Float2 => SDL_GPUVertexElementFormat::FLOAT2,
            Self::Float3 => SDL_GPUVertexElementFormat::FLOAT3,
            Self::Float4 => SDL_GPUVertexElementFormat::FLOAT4,
            Self::Uint => SDL_GPUVertexElementFormat::UINT,
            Self::Uint2 => SDL_GPUVertexElementFormat::UINT2,
            Self::Uint4 => SDL_GPUVertexElementFormat::UINT4,
            Self::Ushort4Norm => SDL_GPUVertexElementFormat::USHORT4_NORM,
            Self::Ushort4 => SDL_GPUVertexElementFormat::USHORT4,
            Self::Unorm4 => SDL_GPUVertexElementFormat::UBYTE4_NORM,
        }
    }
}

/// The elements of one vertex buffer.
#[derive(Clone, Copy, Debug)]
pub struct VertexLayout<'a> {
    /// Bytes from one element to the next.
    pub stride: usize,
    /// Whether an element serves an instance, not a vertex.
    pub per_instance: bool,
    /// Each attribute's byte offset and format. Shader locations count up through all the layouts.
    pub attributes: &'a [(usize, VertexFormat)],
}

/// What vertices form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// Three vertices each.
    Triangles,
    /// Each vertex with the two before it.
    TriangleStrip,
    /// Two vertices each.
    Lines,
    /// One pixel each. The vertex shader must be of [`Stage::Points`](super::Stage).
    Points,
}

/// Describes a pipeline.
#[derive(Clone, Copy)]
pub struct PipelineDesc<'a> {
    /// The vertex stage.
    pub vertex: &'a Shader,
    /// The fragment stage.
    pub fragment: &'a Shader,
    /// One for each vertex buffer slot.
    pub layouts: &'a [VertexLayout<'a>],
    /// What vertices form.
    pub topology: Topology,
    /// Whether to blend with premultiplied alpha, or else to replace the target's pixels.
    pub blend: bool,
    /// The format of the targets that it draws to.
    pub format: Format,
}

/// Shaders and fixed state, ready to draw with. It does not need its shaders to be kept.
pub struct Pipeline {
    pub(super) handle: Handle<SDL_GPUGraphicsPipeline>,
    pub(super) slots: Slots,
}

impl Device {
    /// Makes a pipeline that has no depth and culls nothing. This is slow: do it once.
    pub fn create_pipeline(&self, desc: &PipelineDesc<'_>) -> Result<Pipeline, RenderError> {
        self.build_pipeline(desc, None)
    }

    /// The same for a [`depth_pass`](super::CommandBuffer::depth_pass).
    pub fn create_depth_pipeline(&self, desc: &PipelineDesc<'_>, depth: &DepthDesc) -> Result<Pipeline, RenderError> {
        self.build_pipeline(desc, Some(depth))
    }

    fn build_pipeline(&self, desc: &PipelineDesc<'_>, depth: Option<&DepthDesc>) -> Result<Pipeline, RenderError> {
        let (mut buffers, mut attributes) = (Vec::new(), Vec::new());
        for (slot, layout) in (0..).zip(desc.layouts) {
            let input_rate =
                if layout.per_instance { SDL_GPUVertexInputRate::INSTANCE } else { SDL_GPUVertexInputRate::VERTEX };
            buffers.push(SDL_GPUVertexBufferDescription {
                slot,
                pitch: layout.stride as u32,
                input_rate,
                instance_step_rate: 0,
            });
            for &(offset, format) in layout.attributes {
                let location = attributes.len() as u32;
                attributes.push(SDL_GPUVertexAttribute {
                    location,
                    buffer_slot: slot,
                    format: format.raw(),
                    offset: offset as u32,
                });
            }
        }
        assert!(buffers.len().max(attributes.len()) <= MAX_SLOTS as usize, "too many vertex attributes");

        let mut target = SDL_GPUColorTargetDescription { format: desc.format.0, ..Default::default() };
        let blend = &mut target.blend_state;
        blend.enable_blend = desc.blend;
        blend.src_color_blendfactor = SDL_GPUBlendFactor::ONE;
        blend.src_alpha_blendfactor = SDL_GPUBlendFactor::ONE;
        blend.dst_color_blendfactor = SDL_GPUBlendFactor::ONE_MINUS_SRC_ALPHA;
        blend.dst_alpha_blendfactor = SDL_GPUBlendFactor::ONE_MINUS_SRC_ALPHA;
        blend.color_blend_op = SDL_GPUBlendOp::ADD;
        blend.alpha_blend_op = SDL_GPUBlendOp::ADD;

        let mut info = SDL_GPUGraphicsPipelineCreateInfo {
            vertex_shader: desc.vertex.handle.on(&self.gpu),
            fragment_shader: desc.fragment.handle.on(&self.gpu),
            vertex_input_state: SDL_GPUVertexInputState {
                vertex_buffer_descriptions: buffers.as_ptr(),
                num_vertex_buffers: buffers.len() as u32,
                vertex_attributes: attributes.as_ptr(),
                num_vertex_attributes: attributes.len() as u32,
            },
            primitive_type: match desc.topology {
                Topology::Triangles => SDL_GPUPrimitiveType::TRIANGLELIST,
                Topology::TriangleStrip => SDL_GPUPrimitiveType::TRIANGLESTRIP,
                Topology::Lines => SDL_GPUPrimitiveType::LINELIST,
                Topology::Points => SDL_GPUPrimitiveType::POINTLIST,
            },
            ..Default::default()
        };
        info.rasterizer_state.enable_depth_clip = true;
        info.target_info.color_target_descriptions = &target;
        info.target_info.num_color_targets = depth.is_none_or(|depth| depth.format != desc.format).into();
        if let Some(depth) = depth {
            depth.apply(&mut info);
        }

        // SAFETY: all that `info` points to outlives the call, and the handle is the pipeline's only owner.
        let handle = unsafe {
            let raw = SDL_CreateGPUGraphicsPipeline(self.gpu.raw, &info);
            Handle::new(&self.gpu, raw, "create a pipeline", SDL_ReleaseGPUGraphicsPipeline, |live| {
                &mut live.pipelines
            })?
        };
        let slots = Slots {
            vertex_buffers: (1 << buffers.len()) - 1,
            textures: (1 << desc.fragment.textures) - 1,
            storage_buffers: (1 << desc.vertex.buffers) - 1,
        };
        Ok(Pipeline { handle, slots })
    }
}
