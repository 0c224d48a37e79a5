use std::mem::offset_of;

use caffeine_graphics::{RenderSnapshot, SpriteQuad};
use caffeine_schema::Color;

use crate::RenderError;
use crate::atlas::{Atlas, Place, Sheet};
use crate::framing::Framing;
use crate::rhi::{
    Buffer, BufferUsage, CommandBuffer, Device, Filter, Format, Pipeline, PipelineDesc, Sampler, Stage, Target,
    Topology, VertexFormat, VertexLayout,
};

pub(crate) const SPRITE_SHADER: &str = include_str!("../../../../assets/shaders/sprite.wgsl");

const QUAD_BYTES: usize = size_of::<SpriteQuad>();
const FIRST_CAPACITY: usize = 1024;

/// What one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// Sprites drawn, after culling.
    pub sprites: u32,
    /// Runs of sprites that share a texture binding.
    pub batches: u32,
    /// Draw calls, which is one for each batch.
    pub draw_calls: u32,
    /// Sprites and new images sent to the GPU.
    pub bytes_uploaded: usize,
    /// Atlas pages in use, of 16 MiB each.
    pub atlas_pages: u32,
}

/// Instances from `start` up to the next batch.
struct Batch {
    sheet: Sheet,
    start: u32,
}

/// Draws the sprites of a snapshot in order, in as few calls as their textures allow.
pub(crate) struct Batcher {
    pipelines: Vec<(Format, Pipeline)>,
    sampler: Sampler,
    instances: Buffer,
    atlas: Atlas,
    /// For each image of the snapshot.
    places: Vec<Place>,
    batches: Vec<Batch>,
}

impl Batcher {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        Ok(Self {
            pipelines: Vec::new(),
            sampler: device.create_sampler(Filter::Linear)?,
            instances: device.create_buffer(FIRST_CAPACITY * QUAD_BYTES, BufferUsage::Vertex)?,
            atlas: Atlas::new(device)?,
            places: Vec::new(),
            batches: Vec::new(),
        })
    }

    /// Records a whole frame into `target`, whose format is `format`.
    pub(crate) fn draw(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        target: Target<'_>,
        format: Format,
        snapshot: &RenderSnapshot,
    ) -> Result<FrameStats, RenderError> {
        let Some(framing) = Framing::new(snapshot.view(), target.size()) else {
            commands.render_pass(target, Some(Color::BLACK))?;
            return Ok(FrameStats { atlas_pages: self.atlas.page_count(), ..FrameStats::default() });
        };
        // A clear fills the whole target. With bars, the background is the first quad instead.
        let backdrop = SpriteQuad::backdrop(snapshot.background);
        let [r, g, b, _] = backdrop.tint.map(|byte| f32::from(byte) / 255.0);
        let (clear, backdrop) =
            if framing.size == target.size() { (Color::rgb(r, g, b), None) } else { (Color::BLACK, Some(backdrop)) };

        let pipeline = self.pipeline_index(device, format)?;
        let image_bytes = self.atlas.update(device, commands, snapshot.images(), &mut self.places)?;
        let count = self.upload(device, commands, backdrop, snapshot)?;

        let mut pass = commands.render_pass(target, Some(clear))?;
        pass.set_viewport(framing.corner, framing.size);
        pass.set_scissor(framing.corner, framing.size);
        pass.bind_pipeline(&self.pipelines[pipeline].1);
        pass.bind_vertex_buffer(&self.instances, 0);
        pass.set_uniform(Stage::Vertex, 0, &framing.uniform);
        for (index, batch) in self.batches.iter().enumerate() {
            let end = self.batches.get(index + 1).map_or(count, |next| next.start);
            pass.bind_texture(self.atlas.texture(batch.sheet), &self.sampler, 0);
            pass.draw_instanced(4, end - batch.start, 0, batch.start);
        }
        Ok(FrameStats {
            sprites: snapshot.sprite_count() as u32,
            batches: self.batches.len() as u32,
            draw_calls: pass.draw_calls(),
            bytes_uploaded: image_bytes + count as usize * QUAD_BYTES,
            atlas_pages: self.atlas.page_count(),
        })
    }

    /// Fills the instance buffer and `batches`, and returns the number of instances.
    fn upload(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        backdrop: Option<SpriteQuad>,
        snapshot: &RenderSnapshot,
    ) -> Result<u32, RenderError> {
        let first = usize::from(backdrop.is_some());
        let count = first + snapshot.sprite_count();
        if count * QUAD_BYTES > self.instances.size() {
            self.instances = device.create_buffer(count.next_power_of_two() * QUAD_BYTES, BufferUsage::Vertex)?;
        }
        let (places, batches) = (self.places.as_slice(), &mut self.batches);
        batches.clear();
        commands.write_buffer(&mut self.instances, count * QUAD_BYTES, |bytes| {
            let slots = bytes.as_chunks_mut::<QUAD_BYTES>().0;
            if let Some(backdrop) = backdrop {
                slots[0] = bytemuck::cast(backdrop);
            }
            let mut sheet = None;
            for ((slot, &(mut quad)), index) in slots[first..].iter_mut().zip(snapshot.sprites()).zip(first as u32..) {
                // A solid quad reads no texture, so it joins whichever batch it finds itself in.
                if let Some(image) = quad.image() {
                    let place = &places[image];
                    move_to(&mut quad, place);
                    if sheet != Some(place.sheet) {
                        batches.push(Batch { sheet: place.sheet, start: if sheet.is_some() { index } else { 0 } });
                        sheet = Some(place.sheet);
                    }
                }
                *slot = bytemuck::cast(quad);
            }
            if sheet.is_none() {
                batches.push(Batch { sheet: Sheet::PAGES, start: 0 });
            }
        })?;
        Ok(count as u32)
    }

    fn pipeline_index(&mut self, device: &Device, format: Format) -> Result<usize, RenderError> {
        if let Some(index) = self.pipelines.iter().position(|&(built_for, _)| built_for == format) {
            return Ok(index);
        }
        self.pipelines.push((format, sprite_pipeline(device, format)?));
        Ok(self.pipelines.len() - 1)
    }
}

/// From the coordinates and index of its image to those of the atlas.
#[inline]
fn move_to(quad: &mut SpriteQuad, place: &Place) {
    let ([left, top, right, bottom], [x, y]) = (quad.source, place.corner);
    quad.source = [left + x, top + y, right + x, bottom + y];
    quad.material = place.layer << SpriteQuad::FLAG_BITS | quad.material & ((1 << SpriteQuad::FLAG_BITS) - 1);
}

fn sprite_pipeline(device: &Device, format: Format) -> Result<Pipeline, RenderError> {
    let attributes = [
        (offset_of!(SpriteQuad, position), VertexFormat::Float2),
        (offset_of!(SpriteQuad, size), VertexFormat::Float2),
        (offset_of!(SpriteQuad, origin), VertexFormat::Float2),
        (offset_of!(SpriteQuad, rotation), VertexFormat::Float),
        (offset_of!(SpriteQuad, tint), VertexFormat::Unorm4),
        (offset_of!(SpriteQuad, flash), VertexFormat::Unorm4),
        (offset_of!(SpriteQuad, source), VertexFormat::Ushort4),
        (offset_of!(SpriteQuad, material), VertexFormat::Uint),
    ];
    device.create_pipeline(&PipelineDesc {
        vertex: &device.create_shader("sprite.wgsl", SPRITE_SHADER, Stage::Vertex)?,
        fragment: &device.create_shader("sprite.wgsl", SPRITE_SHADER, Stage::Fragment)?,
        layouts: &[VertexLayout { stride: QUAD_BYTES, per_instance: true, attributes: &attributes }],
        topology: Topology::TriangleStrip,
        blend: true,
        format,
    })
}
