//! Draws what painters have collected. Shapes, images and glyphs are instances of one quad with one shader, so only an
//! image that has a texture of its own costs another draw call.

mod glyphs;
mod quad;
mod shapes;
mod text;

use std::ops::Range;

use caffeine_graphics::{Filter, Layer, Shape};
use glam::Vec4;

use self::glyphs::Glyphs;
use self::quad::{Brush, PaintQuad};
use crate::atlas::{Atlas, Sheet};
use crate::batcher::reserve;
use crate::framing::Area;
use crate::plan::Coat;
use crate::rhi::{Buffer, BufferUsage, CommandBuffer, Device, Format, Pipeline, PipelineDesc, RenderPass};
use crate::rhi::{Sampler, Stage, Topology, VertexLayout};
use crate::uploads::Pace;
use crate::{RenderError, shaders};

/// What a frame wants painted.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) coats: &'a [Coat],
    pub(crate) images: &'a Atlas,
    pub(crate) format: Format,
    pub(crate) pace: Pace,
}

struct Batch {
    coat: usize,
    /// `None` while it has no image.
    sheet: Option<Sheet>,
    instances: Range<u32>,
}

pub(crate) struct Paint {
    /// That of the last job comes first.
    pipelines: Vec<(Format, Pipeline)>,
    buffer: Buffer,
    glyphs: Glyphs,
    quads: Vec<PaintQuad>,
    /// In the order of their coats.
    batches: Vec<Batch>,
}

impl Paint {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        let (buffer, glyphs) = (device.create_buffer(64 << 10, BufferUsage::Vertex)?, Glyphs::new(device)?);
        Ok(Self { pipelines: Vec::new(), buffer, glyphs, quads: Vec::new(), batches: Vec::new() })
    }

    /// Sends a frame's instances and new glyphs. Returns their bytes, and how many glyphs were new.
    pub(crate) fn upload<'a>(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        layers: impl Iterator<Item = Layer<'a>> + Clone,
        job: Job<'_>,
    ) -> Result<(usize, u32), RenderError> {
        self.choose_pipeline(device, job.format)?;
        self.glyphs.begin_frame(job.pace);
        self.make_quads(layers.clone(), job);
        while self.glyphs.make_room() {
            self.make_quads(layers.clone(), job);
        }
        let quads: &[u8] = bytemuck::cast_slice(&self.quads);
        reserve(device, &mut self.buffer, quads.len(), BufferUsage::Vertex)?;
        commands.write_buffer(&mut self.buffer, quads.len(), |bytes| bytes.copy_from_slice(quads))?;
        Ok((quads.len() + self.glyphs.upload(commands)?, self.glyphs.drawn()))
    }

    pub(crate) fn record<'a>(
        &'a self,
        pass: &mut RenderPass<'a>,
        coat: usize,
        area: Area,
        images: &'a Atlas,
        sampler: &'a Sampler,
    ) {
        let batches = self.batches[self.batches.partition_point(|batch| batch.coat < coat)..].iter();
        for batch in batches.take_while(|batch| batch.coat == coat && !batch.instances.is_empty()) {
            pass.bind_pipeline(&self.pipelines[0].1);
            pass.set_uniform(Stage::Vertex, 0, &Vec4::from((area.corner.as_vec2(), area.size.as_vec2())));
            pass.bind_vertex_buffer(&self.buffer, 0);
            pass.bind_texture(images.texture(batch.sheet.unwrap_or(Sheet::PAGES)), sampler, 0);
            pass.bind_texture(self.glyphs.texture(), sampler, 1);
            pass.draw_instanced(4, batch.instances.len() as u32, 0, batch.instances.start);
        }
    }

    fn choose_pipeline(&mut self, device: &Device, format: Format) -> Result<(), RenderError> {
        if let Some(index) = self.pipelines.iter().position(|(made_for, _)| *made_for == format) {
            self.pipelines.swap(0, index);
            return Ok(());
        }
        let [vertex, fragment] =
            [Stage::Vertex, Stage::Fragment].map(|stage| device.create_shader("paint.wgsl", shaders::PAINT, stage));
        let (vertex, fragment, topology) = (&vertex?, &fragment?, Topology::TriangleStrip);
        let layouts =
            &[VertexLayout { stride: size_of::<PaintQuad>(), per_instance: true, attributes: &quad::ATTRIBUTES }];
        let pipeline =
            device.create_pipeline(&PipelineDesc { vertex, fragment, layouts, topology, blend: true, format })?;
        self.pipelines.insert(0, (format, pipeline));
        Ok(())
    }

    fn make_quads<'a>(&mut self, layers: impl Iterator<Item = Layer<'a>>, job: Job<'_>) {
        self.quads.clear();
        self.batches.clear();
        let mut coats = job.coats.iter().enumerate().peekable();
        for (index, layer) in layers.enumerate() {
            while let Some((number, coat)) = coats.next_if(|(_, coat)| coat.layer == index) {
                self.add_coat(number, coat, layer, job.images);
            }
        }
    }

    fn add_coat(&mut self, number: usize, coat: &Coat, Layer { snapshot, .. }: Layer<'_>, images: &Atlas) {
        let painter = if coat.in_world { snapshot.world_paint().0 } else { snapshot.screen_paint() };
        let (mut start, mut sheet) = (self.quads.len() as u32, None);
        for item in &painter.items()[coat.items.clone()] {
            let before = self.quads.len() as u32;
            let Some(mut brush) = Brush::new(painter.context(item), coat, &mut self.quads) else { continue };
            match item.shape {
                Shape::Rect { rect, style } => brush.rect(rect, style),
                Shape::Circle { centre, radius, style } => brush.circle(centre, radius, style),
                Shape::Shadow { rect, radius, blur, colour } => brush.shadow(rect, radius, blur, colour),
                Shape::Line { from, to, width, colour } => brush.line(from, to, width, colour),
                Shape::Triangle { corners, colour } => brush.triangle(corners, colour),
                Shape::Text { top_left, ref layout, colour, effects } => {
                    brush.text(top_left, layout, colour, effects, &mut self.glyphs);
                }
                Shape::Image { rect, image, source, tint, filter } => {
                    let Some(place) = images.place(&painter.images()[image].1) else { continue };
                    let filter = if filter == Filter::Default { snapshot.default_filter } else { filter };
                    brush.image(rect, place, source, tint, filter);
                    if sheet.is_some_and(|sheet| sheet != place.sheet) && before > start {
                        self.batches.push(Batch { coat: number, sheet, instances: start..before });
                        start = before;
                    }
                    sheet = Some(place.sheet);
                }
            }
        }
        self.batches.push(Batch { coat: number, sheet, instances: start..self.quads.len() as u32 });
    }
}
