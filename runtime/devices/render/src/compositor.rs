//! Records a frame: it gets images and pipelines ready, has the frame planned and batched, and carries out the plan.

use caffeine_graphics::Layer;
use caffeine_schema::Color;
use glam::UVec2;

use crate::atlas::Sheet;
use crate::batcher::{Batcher, Materials};
use crate::models::Models;
use crate::paint::{Job, Paint};
use crate::pipelines::{PipelineId, Pipelines};
use crate::plan::{Draw, Plan, Surface, Work};
use crate::rhi::{CommandBuffer, Device, Filter, Format, RenderPass, Sampler, Stage, Target, Texture};
use crate::uploads::{Pace, Uploads};
use crate::{RenderError, shaders};

/// What one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// Sprites drawn, after culling.
    pub sprites: u32,
    /// Copies of models that the cameras see.
    pub models: u32,
    /// Runs of sprites that share a texture binding and a shader.
    pub batches: u32,
    /// Draw calls: one for each batch, and those of models and their shadows, of paint and of screen shaders.
    pub draw_calls: u32,
    /// Sprites, poses, paint, and new images, models and glyphs sent to the GPU.
    pub bytes_uploaded: usize,
    /// Atlas pages in use, of 16 MiB each.
    pub atlas_pages: u32,
    /// Glyphs that were not in the glyph atlas yet.
    pub new_glyphs: u32,
}

/// Where a frame goes.
#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub(crate) target: Target<'a>,
    pub(crate) format: Format,
}

pub(crate) struct Compositor {
    pub(crate) uploads: Uploads,
    pipelines: Pipelines,
    sampler: Sampler,
    batcher: Batcher,
    /// Made for the first frame that has any.
    paint: Option<Paint>,
    models: Models,
    plan: Plan,
    /// As many as the last frame used.
    canvases: Vec<Texture>,
    /// For each sprite shader of each layer.
    shaders: Vec<PipelineId>,
}

impl Compositor {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        Ok(Self {
            uploads: Uploads::new(device)?,
            pipelines: Pipelines::default(),
            sampler: device.create_sampler(Filter::Linear)?,
            batcher: Batcher::new(device)?,
            paint: None,
            models: Models::default(),
            plan: Plan::default(),
            canvases: Vec::new(),
            shaders: Vec::new(),
        })
    }

    pub(crate) fn draw<'a>(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        Destination { target, format }: Destination<'_>,
        layers: impl Iterator<Item = Layer<'a>> + Clone,
        cover: Color,
        pace: Pace,
    ) -> Result<FrameStats, RenderError> {
        let snapshots = layers.clone().map(|layer| layer.snapshot);
        let image_bytes = self.uploads.update(device, commands, snapshots.clone(), pace)?;

        let pipelines = &mut self.pipelines;
        pipelines.collect();
        let plain = pipelines.plain(device, format)?;
        self.shaders.clear();
        for shader in snapshots.flat_map(|snapshot| snapshot.shaders()) {
            let custom = shader.as_ref().and_then(|shader| pipelines.custom(device, shader, format));
            self.shaders.push(custom.map_or_else(|| pipelines.built_in(device, &shaders::BROKEN, format), Ok)?);
        }
        self.plan.make(layers.clone(), cover, target.size(), |effect| pipelines.custom(device, &effect.shader, format));
        for draw in &mut self.plan.draws {
            if let Work::Screen { pipeline: missing @ None, .. } = &mut draw.work {
                *missing = Some(pipelines.built_in(device, &shaders::COPY, format)?);
            }
        }
        self.fit_canvases(device, target.size(), format)?;

        let materials = Materials { places: self.uploads.places(), shaders: &self.shaders };
        let sprite_bytes = self.batcher.upload(device, commands, layers.clone(), &self.plan.runs, materials)?;
        let (mut paint_bytes, mut new_glyphs) = (0, 0);
        if !self.plan.coats.is_empty() {
            let paint = self.paint.take().map_or_else(|| Paint::new(device), Ok)?;
            let job = Job { coats: &self.plan.coats, images: self.uploads.atlas(), format, pace };
            (paint_bytes, new_glyphs) = self.paint.insert(paint).upload(device, commands, layers.clone(), job)?;
        }

        let models = self.models.draw(device, commands, layers, &self.plan.shots, format, pace)?;
        let mut draw_calls = models.draw_calls;
        for planned in &self.plan.passes {
            let surface =
                if let Surface::Canvas(index) = planned.surface { self.canvases[index].target() } else { target };
            let mut pass = commands.render_pass(surface, planned.clear)?;
            self.plan.draws[planned.draws.clone()].iter().for_each(|draw| self.record(&mut pass, draw, plain, format));
            draw_calls += pass.draw_calls();
        }
        Ok(FrameStats {
            sprites: self.batcher.sprite_count(),
            models: models.copies,
            batches: self.batcher.batch_count(),
            draw_calls,
            bytes_uploaded: image_bytes + sprite_bytes + paint_bytes + models.bytes,
            new_glyphs,
            atlas_pages: self.uploads.atlas().page_count(),
        })
    }

    fn fit_canvases(&mut self, device: &Device, size: UVec2, format: Format) -> Result<(), RenderError> {
        self.canvases.retain(|canvas| (canvas.size(), canvas.format()) == (size, format));
        self.canvases.truncate(self.plan.canvases());
        while self.canvases.len() < self.plan.canvases() {
            self.canvases.push(device.create_target(size, format)?);
        }
        Ok(())
    }

    fn record<'a>(&'a self, pass: &mut RenderPass<'a>, draw: &Draw, plain: PipelineId, format: Format) {
        pass.set_viewport(draw.area.corner.as_uvec2(), draw.area.size);
        pass.set_scissor(draw.area.corner.as_uvec2(), draw.area.size);
        pass.set_uniform(Stage::Fragment, 0, &draw.scene);
        match draw.work {
            Work::Sprites { run, view } => {
                pass.set_uniform(Stage::Vertex, 0, &view);
                for batch in self.batcher.batches(run) {
                    pass.bind_pipeline(self.pipelines.get(batch.shader.unwrap_or(plain)));
                    pass.bind_vertex_buffer(self.batcher.buffer(batch), 0);
                    pass.bind_texture(
                        self.uploads.atlas().texture(batch.sheet.unwrap_or(Sheet::PAGES)),
                        &self.sampler,
                        0,
                    );
                    pass.draw_instanced(4, batch.instances.len() as u32, 0, batch.instances.start);
                }
            }
            Work::Paint { coat } => {
                let paint = self.paint.as_ref().expect("it was made for the plan's coats");
                paint.record(pass, coat, draw.area, self.uploads.atlas(), &self.sampler);
            }
            Work::Models { shot, corner } => self.models.record(pass, shot, corner, format),
            Work::Screen { canvas, pipeline } => {
                pass.bind_pipeline(self.pipelines.get(pipeline.expect("copies were given their pipeline")));
                pass.bind_texture(&self.canvases[canvas], &self.sampler, 0);
                pass.draw(3, 0);
            }
        }
    }
}
