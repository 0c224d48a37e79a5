//! Draws the models of each layer into a picture of their own, which the compositor lays under that layer's sprites.
//!
//! So only models pay for depth, samples and linear light, and a frame without any makes nothing here.

mod passes;
mod resident;
mod stage;
mod store;
mod uniforms;
mod variants;

use caffeine_graphics::Layer;
use caffeine_graphics::scenery::{Scenery, Shadow};
use glam::{UVec2, Vec4, uvec2};

use crate::plan::Shot;
use crate::rhi::{self, CommandBuffer, Device, Filter, Format, Pipeline, PipelineDesc, RenderPass, Sampler, Texture};
use crate::rhi::{TextureDesc, TextureKind, Topology};
use crate::uploads::Pace;
use crate::{RenderError, shaders};
use passes::{Passes, subject};
use stage::Stage;
use variants::{Purpose, Variant, Variants};

/// What the models of a frame took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Drawn {
    pub(crate) copies: u32,
    pub(crate) draw_calls: u32,
    pub(crate) bytes: usize,
}

#[derive(Default)]
pub(crate) struct Models {
    store: store::Store,
    /// Made for the first frame that has any.
    shared: Option<Shared>,
    /// One for each shot of the last frame.
    stages: Vec<Stage>,
    /// The shots use it in turn.
    shadow_maps: Option<Texture>,
}

struct Shared {
    variants: Variants,
    /// For each format of output.
    overlays: Vec<(Format, Pipeline)>,
    sampler: Sampler,
    depth_sampler: Sampler,
    /// These fill the slots that a shader has and does not read.
    no_texture: Texture,
    no_shadow: Texture,
}

impl Models {
    /// Draws the picture of each shot. It must come before the passes that [`record`](Self::record) them on `format`.
    pub(crate) fn draw<'a>(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        layers: impl Iterator<Item = Layer<'a>> + Clone,
        shots: &[Shot],
        format: Format,
        pace: Pace,
    ) -> Result<Drawn, RenderError> {
        let bytes = self.store.update(device, commands, layers.clone().map(|layer| layer.snapshot.scenery()), pace)?;
        let (mut drawn, mut has_shadow) = (Drawn { bytes, ..Drawn::default() }, false);
        let mut room = if matches!(pace, Pace::Smooth) { 1 } else { usize::MAX };
        self.stages.truncate(shots.len());
        for (index, shot) in shots.iter().enumerate() {
            let snapshot = layers.clone().nth(shot.layer).expect("the plan was made for these layers").snapshot;
            let (scenery, quality) = (snapshot.scenery(), snapshot.quality);
            let samples = device.samples(quality.msaa, &[Format::SRGBA8, device.depth_format()]);
            self.fit_stage(device, index, shot.area.size, samples)?;
            let shadow = scenery.lighting().shadow.as_ref();
            if shadow.is_some() {
                self.fit_shadow_maps(device, quality.shadow_size)?;
                has_shadow = true;
            }
            let shared = self.shared.take().map_or_else(|| Shared::new(device), Ok)?;
            let shared = self.shared.insert(shared);
            shared.prepare(device, scenery, samples, format, &mut room)?;
            drawn.bytes += self.stages[index].upload(device, commands, scenery)?;

            let passes = Passes { scenery, store: &self.store, shared, targets: &self.stages[index] };
            let has_casters = (0..Shadow::CASCADES).any(|cascade| !scenery.shadow_draws(cascade).is_empty());
            let shadow = shadow.zip(self.shadow_maps.as_ref()).filter(|_| has_casters && !scenery.draws().is_empty());
            if let Some((shadow, maps)) = shadow {
                drawn.draw_calls += passes.shadow(commands, shadow, maps)?;
            }
            drawn.draw_calls += passes.camera(commands, shot, shadow)?;
            drawn.copies += scenery.count() as u32;
        }
        self.shadow_maps.take_if(|_| !has_shadow);
        Ok(drawn)
    }

    /// Lays the picture of a shot over a target, with its top left corner at `corner`.
    pub(crate) fn record<'a>(&'a self, pass: &mut RenderPass<'a>, shot: usize, corner: glam::IVec2, format: Format) {
        let (shared, picture) = (self.shared.as_ref().expect("the shot was drawn"), &self.stages[shot].picture);
        let (_, pipeline) = shared.overlays.iter().find(|(of, _)| *of == format).expect("it was prepared");
        pass.bind_pipeline(pipeline);
        pass.bind_texture(picture, &shared.sampler, 0);
        pass.set_uniform(rhi::Stage::Fragment, 0, &Vec4::from((corner.as_vec2(), picture.size().as_vec2())));
        pass.draw(3, 0);
    }

    fn fit_stage(&mut self, device: &Device, index: usize, size: UVec2, samples: u32) -> Result<(), RenderError> {
        match self.stages.get_mut(index) {
            Some(stage) if (stage.picture.size(), stage.samples) == (size, samples) => {}
            Some(stage) => *stage = Stage::new(device, size, samples)?,
            None => self.stages.push(Stage::new(device, size, samples)?),
        }
        Ok(())
    }

    fn fit_shadow_maps(&mut self, device: &Device, side: u32) -> Result<(), RenderError> {
        let size = uvec2(side * Shadow::CASCADES as u32, side);
        if self.shadow_maps.as_ref().is_none_or(|maps| maps.size() != size) {
            self.shadow_maps =
                Some(device.create_in_format(TextureDesc { size, kind: TextureKind::DepthMap }, Format::D16)?);
        }
        Ok(())
    }
}

impl Shared {
    fn new(device: &Device) -> Result<Self, RenderError> {
        let texel = |kind, format| device.create_in_format(TextureDesc { size: UVec2::ONE, kind }, format);
        Ok(Self {
            variants: Variants::default(),
            overlays: Vec::new(),
            sampler: device.create_sampler(Filter::Nearest)?,
            depth_sampler: device.create_depth_sampler()?,
            no_texture: texel(TextureKind::Plain, Format::RGBA8)?,
            no_shadow: texel(TextureKind::DepthMap, Format::D16)?,
        })
    }

    /// Builds the pipelines that a shot needs, and for mods as many as there is `room` for.
    fn prepare(
        &mut self,
        device: &Device,
        scenery: &Scenery,
        samples: u32,
        format: Format,
        room: &mut usize,
    ) -> Result<(), RenderError> {
        let seen = scenery.draws().iter().map(|draw| (Purpose::Camera { samples }, draw));
        let casting = (0..Shadow::CASCADES).flat_map(|cascade| scenery.shadow_draws(cascade));
        for (purpose, draw) in seen.chain(casting.map(|draw| (Purpose::Shadow, draw))) {
            let (primitive, material) = subject(scenery, draw);
            let variant = Variant::new(purpose, draw, primitive.topology, material);
            if draw.is_mods {
                self.variants.offer(device, variant, room)
            } else {
                self.variants.prepare(device, variant)
            }?;
        }
        if self.overlays.iter().all(|(of, _)| *of != format) {
            let [vertex, fragment] = [rhi::Stage::Vertex, rhi::Stage::Fragment]
                .map(|stage| device.create_shader("picture.wgsl", shaders::MODEL_PICTURE, stage));
            let (vertex, fragment, topology) = (&vertex?, &fragment?, Topology::Triangles);
            let desc = PipelineDesc { vertex, fragment, layouts: &[], topology, blend: true, format };
            self.overlays.push((format, device.create_pipeline(&desc)?));
        }
        Ok(())
    }
}
