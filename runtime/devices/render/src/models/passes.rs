//! Records the passes of one layer's models.

use bytemuck::Zeroable;
use caffeine_graphics::model::{Material, Primitive, Topology};
use caffeine_graphics::scenery::{ModelDraw, Scenery, Shadow};
use glam::{UVec2, uvec2};

use super::Shared;
use super::resident::IS_SRGB;
use super::stage::Stage as Targets;
use super::store::Store;
use super::uniforms::{LightsUniform, MaterialUniform, ShadowUniform};
use super::variants::{Purpose, Variant};
use crate::RenderError;
use crate::plan::Shot;
use crate::rhi::{Colors, CommandBuffer, RenderPass, Stage, Texture};

/// The texture slot that follows those of a material.
const SHADOW_SLOT: u32 = IS_SRGB.len() as u32;

pub(super) struct Passes<'a> {
    pub(super) scenery: &'a Scenery,
    pub(super) store: &'a Store,
    pub(super) shared: &'a Shared,
    pub(super) targets: &'a Targets,
}

/// What a draw call shows.
pub(super) fn subject<'a>(scenery: &'a Scenery, draw: &ModelDraw) -> (&'a Primitive, &'a Material) {
    let model = scenery.model(draw.model);
    let primitive = &model.meshes()[draw.mesh].primitives[draw.primitive];
    (primitive, &model.materials()[primitive.material as usize])
}

impl<'a> Passes<'a> {
    /// Fills the maps of a shadow, and returns its draw calls.
    pub(super) fn shadow(
        &self,
        commands: &'a CommandBuffer,
        shadow: &Shadow,
        maps: &'a Texture,
    ) -> Result<u32, RenderError> {
        let (mut pass, side) = (commands.depth_pass(None, maps)?, maps.size().y);
        for (index, cascade) in shadow.cascades.iter().enumerate() {
            let corner = uvec2(index as u32 * side, 0);
            pass.set_viewport(corner, UVec2::splat(side));
            pass.set_scissor(corner, UVec2::splat(side));
            pass.set_uniform(Stage::Vertex, 0, &cascade.to_clip);
            self.draw(&mut pass, Purpose::Shadow, self.scenery.shadow_draws(index));
        }
        Ok(pass.draw_calls())
    }

    /// Fills the picture, and returns its draw calls.
    pub(super) fn camera(
        &self,
        commands: &'a CommandBuffer,
        shot: &Shot,
        shadow: Option<(&Shadow, &'a Texture)>,
    ) -> Result<u32, RenderError> {
        let (Targets { picture, multisampled, depth, samples, .. }, view) = (self.targets, self.scenery.view());
        let colors = Colors { result: picture, samples: multisampled.as_ref(), clear: shot.clear };
        let mut pass = commands.depth_pass(Some(colors), depth)?;
        pass.set_uniform(Stage::Vertex, 0, &(shot.crop * view.to_clip()));
        pass.set_uniform(Stage::Fragment, 1, &LightsUniform::new(self.scenery));
        let uniform = shadow.map(|(shadow, maps)| ShadowUniform::new(shadow, maps.size().y, view.forward()));
        pass.set_uniform(Stage::Fragment, 2, &uniform.unwrap_or(ShadowUniform::zeroed()));
        let maps = shadow.map_or(&self.shared.no_shadow, |(_, maps)| maps);
        pass.bind_texture(maps, &self.shared.depth_sampler, SHADOW_SLOT);
        self.draw(&mut pass, Purpose::Camera { samples: *samples }, self.scenery.draws());
        Ok(pass.draw_calls())
    }

    fn draw(&self, pass: &mut RenderPass<'a>, purpose: Purpose, draws: &[ModelDraw]) {
        pass.bind_vertex_buffer(&self.targets.instances, 1);
        pass.bind_storage_buffer(&self.targets.rows, 0);
        let mut bound = None;
        for draw in draws {
            let Some(resident) = self.store.get(self.scenery.model(draw.model)) else { continue };
            let (primitive, material) = subject(self.scenery, draw);
            let variant = Variant::new(purpose, draw, primitive.topology, material);
            if bound != Some(variant) {
                let Some(pipeline) = self.shared.variants.get(variant) else { continue };
                pass.bind_pipeline(pipeline);
                bound = Some(variant);
            }
            pass.bind_vertex_buffer(&resident.vertices, 0);
            pass.bind_index_buffer(&resident.indices);
            pass.bind_storage_buffer(&resident.deltas, 1);
            for (slot, (used, is_srgb)) in (0..).zip(material.textures().into_iter().zip(IS_SRGB)) {
                match used {
                    Some(used) => pass.bind_texture(
                        &resident.textures[&(used.image, is_srgb)],
                        &self.store.samplers[&used.sampler],
                        slot,
                    ),
                    None => pass.bind_texture(&self.shared.no_texture, &self.shared.sampler, slot),
                }
            }
            let (span, indices) = &resident.spans[draw.mesh][draw.primitive];
            pass.set_uniform(Stage::Vertex, 1, span);
            pass.set_uniform(
                Stage::Fragment,
                0,
                &MaterialUniform::new(material, primitive.topology == Topology::Triangles),
            );
            pass.draw_indexed_instanced(indices.clone(), span.first_vertex as i32, draw.instances.clone());
        }
    }
}
