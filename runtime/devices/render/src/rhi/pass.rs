use std::ops::Range;

use bytemuck::Pod;
use glam::{Mat4, UVec2, Vec4};
use sdl3::sys::gpu::*;
use sdl3::sys::rect::SDL_Rect;

use super::{Buffer, CommandBuffer, Pipeline, Sampler, Stage, Texture};

/// One indexed draw with all its state, for [`RenderPass::execute`].
#[derive(Clone, Copy)]
pub struct DrawCommand<'a> {
    /// Its vertex shader's uniform 0 is a `mat4x4f` and a `vec4f`: `transform` and `tint`.
    pub pipeline: &'a Pipeline,
    /// Bound to slot 0.
    pub vertices: &'a Buffer,
    /// 32-bit indices into `vertices`.
    pub indices: &'a Buffer,
    /// How many indices to draw.
    pub index_count: u32,
    /// Where in `indices` to start.
    pub first_index: u32,
    /// From the vertices' space to clip space.
    pub transform: Mat4,
    /// Multiplies the colour.
    pub tint: Vec4,
    /// Bound to slot 0.
    pub texture: Option<(&'a Texture, &'a Sampler)>,
    /// Lower keys are drawn first.
    pub sort_key: i32,
}

/// Drawing to one target. Clip space runs from -1 to 1 with y up.
pub struct RenderPass<'a> {
    commands: &'a CommandBuffer,
    raw: *mut SDL_GPURenderPass,
    size: UVec2,
    /// The slots that the bound pipeline reads, if one is bound.
    needed: Option<Slots>,
    bound: Slots,
    has_indices: bool,
    draw_calls: u32,
}

/// Sets of slots, a bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Slots {
    pub(super) vertex_buffers: u32,
    pub(super) textures: u32,
    pub(super) storage_buffers: u32,
}

/// SDL's limits on the slots of one pass.
pub(super) const MAX_SLOTS: u32 = 16;
pub(super) const MAX_STORAGE_BUFFERS: u32 = 8;
pub(super) const MAX_UNIFORMS: u32 = 4;
const MAX_UNIFORM_BYTES: usize = 4096;

impl<'a> RenderPass<'a> {
    pub(super) fn new(commands: &'a CommandBuffer, raw: *mut SDL_GPURenderPass, size: UVec2) -> Self {
        commands.in_pass.set(true);
        Self { commands, raw, size, needed: None, bound: Slots::default(), has_indices: false, draw_calls: 0 }
    }

    /// Maps clip space to this rectangle of the target, in pixels from the top left.
    pub fn set_viewport(&mut self, corner: UVec2, size: UVec2) {
        self.assert_contains(corner, size);
        let (corner, size) = (corner.as_vec2(), size.as_vec2());
        let viewport =
            SDL_GPUViewport { x: corner.x, y: corner.y, w: size.x, h: size.y, min_depth: 0.0, max_depth: 1.0 };
        // SAFETY: the pass is open.
        unsafe { SDL_SetGPUViewport(self.raw, &viewport) }
    }

    /// Leaves the pixels outside this rectangle as they are.
    pub fn set_scissor(&mut self, corner: UVec2, size: UVec2) {
        self.assert_contains(corner, size);
        let (corner, size) = (corner.as_ivec2(), size.as_ivec2());
        // SAFETY: the pass is open.
        unsafe { SDL_SetGPUScissor(self.raw, &SDL_Rect { x: corner.x, y: corner.y, w: size.x, h: size.y }) }
    }

    /// Chooses the shaders and state of later draws.
    pub fn bind_pipeline(&mut self, pipeline: &'a Pipeline) {
        self.needed = Some(pipeline.slots);
        // SAFETY: the pass is open, and the pipeline outlives it.
        unsafe { SDL_BindGPUGraphicsPipeline(self.raw, pipeline.handle.on(&self.commands.gpu)) }
    }

    /// Feeds the pipeline's vertex layout number `slot` from `buffer`.
    pub fn bind_vertex_buffer(&mut self, buffer: &'a Buffer, slot: u32) {
        assert!(slot < MAX_SLOTS);
        self.bound.vertex_buffers |= 1 << slot;
        // SAFETY: the pass is open, the slot exists, and the buffer outlives the pass.
        unsafe { SDL_BindGPUVertexBuffers(self.raw, slot, &self.binding(buffer), 1) }
    }

    /// Chooses the indices of [`draw_indexed`](Self::draw_indexed).
    pub fn bind_index_buffer(&mut self, buffer: &'a Buffer) {
        self.has_indices = true;
        // SAFETY: the pass is open, and the buffer outlives it.
        unsafe { SDL_BindGPUIndexBuffer(self.raw, &self.binding(buffer), SDL_GPU_INDEXELEMENTSIZE_32BIT) }
    }

    /// Gives the vertex shader its storage buffer number `slot`.
    pub fn bind_storage_buffer(&mut self, buffer: &'a Buffer, slot: u32) {
        assert!(slot < MAX_STORAGE_BUFFERS);
        self.bound.storage_buffers |= 1 << slot;
        // SAFETY: the pass is open, the slot exists, and the buffer outlives the pass.
        unsafe { SDL_BindGPUVertexStorageBuffers(self.raw, slot, &buffer.handle.on(&self.commands.gpu), 1) }
    }

    /// Gives the fragment shader its texture number `slot`.
    pub fn bind_texture(&mut self, texture: &'a Texture, sampler: &'a Sampler, slot: u32) {
        assert!(slot < MAX_SLOTS);
        self.bound.textures |= 1 << slot;
        let gpu = &self.commands.gpu;
        let binding = SDL_GPUTextureSamplerBinding { texture: texture.handle.on(gpu), sampler: sampler.0.on(gpu) };
        // SAFETY: the pass is open, the slot exists, and both resources outlive the pass.
        unsafe { SDL_BindGPUFragmentSamplers(self.raw, slot, &binding, 1) }
    }

    /// Sets the uniform number `slot` of one stage for later draws.
    pub fn set_uniform<T: Pod>(&mut self, stage: Stage, slot: u32, value: &T) {
        let bytes = bytemuck::bytes_of(value);
        assert!(slot < MAX_UNIFORMS && bytes.len() <= MAX_UNIFORM_BYTES);
        let push = match stage {
            Stage::Vertex | Stage::Points => SDL_PushGPUVertexUniformData,
            Stage::Fragment => SDL_PushGPUFragmentUniformData,
        };
        // SAFETY: the slot exists, and SDL copies the bytes before it returns.
        unsafe { push(self.commands.raw, slot, bytes.as_ptr().cast(), bytes.len() as u32) }
    }

    /// Draws vertices in order.
    pub fn draw(&mut self, vertex_count: u32, first_vertex: u32) {
        self.draw_instanced(vertex_count, 1, first_vertex, 0);
    }

    /// Draws the same vertices once for each instance.
    pub fn draw_instanced(&mut self, vertex_count: u32, instance_count: u32, first_vertex: u32, first_instance: u32) {
        self.count_draw();
        // SAFETY: the pass is open and all that the pipeline reads is bound.
        unsafe { SDL_DrawGPUPrimitives(self.raw, vertex_count, instance_count, first_vertex, first_instance) }
    }

    /// Draws the vertices that the index buffer names, each moved on by `vertex_offset`.
    pub fn draw_indexed(&mut self, index_count: u32, first_index: u32, vertex_offset: i32) {
        self.draw_indexed_instanced(first_index..first_index + index_count, vertex_offset, 0..1);
    }

    /// The same once for each instance.
    pub fn draw_indexed_instanced(&mut self, indices: Range<u32>, vertex_offset: i32, instances: Range<u32>) {
        let (index_count, instance_count) = (indices.len() as u32, instances.len() as u32);
        assert!(self.has_indices, "no index buffer is bound");
        self.count_draw();
        // SAFETY: the pass is open and all that the pipeline reads is bound.
        unsafe {
            SDL_DrawGPUIndexedPrimitives(
                self.raw,
                index_count,
                instance_count,
                indices.start,
                vertex_offset,
                instances.start,
            )
        }
    }

    /// Sorts `commands` by key, equal keys keeping their order, and draws them.
    pub fn execute(&mut self, commands: &mut [DrawCommand<'a>]) {
        commands.sort_by_key(|command| command.sort_key);
        for command in commands {
            self.bind_pipeline(command.pipeline);
            self.bind_vertex_buffer(command.vertices, 0);
            self.bind_index_buffer(command.indices);
            if let Some((texture, sampler)) = command.texture {
                self.bind_texture(texture, sampler, 0);
            }
            let Mat4 { x_axis, y_axis, z_axis, w_axis } = command.transform;
            self.set_uniform(Stage::Vertex, 0, &[x_axis, y_axis, z_axis, w_axis, command.tint]);
            self.draw_indexed(command.index_count, command.first_index, 0);
        }
    }

    /// How many draws this pass has recorded.
    pub fn draw_calls(&self) -> u32 {
        self.draw_calls
    }

    fn count_draw(&mut self) {
        let needed = self.needed.expect("no pipeline is bound");
        assert!(needed.vertex_buffers & !self.bound.vertex_buffers == 0, "a vertex buffer is not bound");
        assert!(needed.textures & !self.bound.textures == 0, "a texture is not bound");
        assert!(needed.storage_buffers & !self.bound.storage_buffers == 0, "a storage buffer is not bound");
        self.draw_calls += 1;
    }

    fn binding(&self, buffer: &Buffer) -> SDL_GPUBufferBinding {
        SDL_GPUBufferBinding { buffer: buffer.handle.on(&self.commands.gpu), offset: 0 }
    }

    fn assert_contains(&self, corner: UVec2, size: UVec2) {
        assert!(corner.saturating_add(size).cmple(self.size).all(), "{size} at {corner} is outside the target");
    }
}

impl Drop for RenderPass<'_> {
    fn drop(&mut self) {
        self.commands.in_pass.set(false);
        // SAFETY: the pass is open, and is not used again.
        unsafe { SDL_EndGPURenderPass(self.raw) }
    }
}
