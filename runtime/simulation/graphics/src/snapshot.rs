use std::ops::Range;
use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_ecs::World;
use caffeine_schema::{Asset, Color};

use crate::camera_system::world_position;
use crate::extract::{Extracted, Extraction};
use crate::kept::Kept;
use crate::order::Sorter;
use crate::placement::{Moment, Motion, Placements};
use crate::quad::QuadBuilder;
use crate::scenery::{Quality, Scenery};
use crate::world_paint::{Painting, WorldPaint};
use crate::{Camera2D, Drawing, Filter, Image, PaintedLayers, Painter, PoseHistory, Screen, SpriteQuad, View};
use crate::{ScreenEffect, ScreenShader, Shader, ShaderKind, SpriteEffect, effects};

/// An `f32` of seconds is good to a quarter of a millisecond for this long.
const TIME_PERIOD: f64 = 3600.0;

/// All that one scene shows in one frame, with no tie to the world. Keep one and refill it: it then stops allocating.
///
/// It keeps its images, models and shaders alive, on the GPU too, until it is refilled or dropped.
pub struct RenderSnapshot {
    /// The colour behind the sprites. Its alpha is ignored.
    pub background: Color,
    /// What [`Filter::Default`] stands for. It is linear unless this is [`Filter::Nearest`].
    pub default_filter: Filter,
    /// How finely its models are drawn.
    pub quality: Quality,
    scenery: Scenery,
    view: View,
    time: f32,
    sprites: Extracted,
    kept: Kept,
    sorter: Sorter,
    screen_effect: Option<ScreenEffect>,
    placements: Placements,
    world_paint: WorldPaint,
    painter: Painter,
}

impl Default for RenderSnapshot {
    fn default() -> Self {
        Self::new(Color::BLACK, Filter::Linear)
    }
}

impl RenderSnapshot {
    /// An empty snapshot.
    pub fn new(background: Color, default_filter: Filter) -> Self {
        Self {
            background,
            default_filter,
            quality: Quality::default(),
            scenery: Scenery::default(),
            view: View::default(),
            time: 0.0,
            sprites: Extracted::default(),
            kept: Kept::default(),
            sorter: Sorter::default(),
            screen_effect: None,
            placements: Placements::default(),
            world_paint: WorldPaint::default(),
            painter: Painter::default(),
        }
    }

    /// Replaces the contents with what the camera sees, `alpha` of the way from `history` (0) to `world` (1). The
    /// world's transforms must be up to date.
    ///
    /// Costs O(sprites + the nodes of models + their ancestors), sorting included.
    pub fn extract(&mut self, world: &World, history: &PoseHistory, alpha: f32, assets: &Assets) {
        self.extract_with(world, history, alpha, assets, &Drawing::default());
    }

    /// The same, with what systems have drawn.
    pub fn extract_with(
        &mut self,
        world: &World,
        history: &PoseHistory,
        alpha: f32,
        assets: &Assets,
        drawing: &Drawing,
    ) {
        let lag = if alpha < 1.0 { 1.0 - alpha.max(0.0) } else { 0.0 };
        let (moment, placements) = (Moment { world, history, lag }, &mut self.placements);
        placements.clear();

        let camera = *world.resource::<Camera2D>();
        let target_glided =
            world_position(world, camera.target).map(|_| placements.of(moment, camera.target).motion == Motion::Glided);
        self.view = history.camera(camera, target_glided, lag).view(world.resource::<Screen>());
        self.time = history.elapsed(world, lag).rem_euclid(TIME_PERIOD) as f32;

        self.scenery.extract(moment, assets, self.quality);

        let builder = QuadBuilder::new(&self.view, self.default_filter);
        Extraction { moment, placements, builder, assets }.run(&mut self.kept, &mut self.sprites);
        if !self.sprites.is_in_order {
            self.sorter.sort(&mut self.sprites.shown, &self.sprites.keys);
        }

        let ScreenShader { shader, max_layer, params } = *world.resource();
        let shader = if shader.is_none() { None } else { effects::shader(shader, ShaderKind::Screen, assets) };
        let up_to =
            |layer| self.sprites.shown.partition_point(|&index| self.sprites.keys[index as usize].layer() <= layer);
        self.screen_effect = shader.map(|shader| ScreenEffect { shader, params, sprites: up_to(max_layer) });

        self.painter.clear();
        let painting = Painting { moment, placements, view: &self.view, assets, drawing };
        self.world_paint.fill(painting, &mut self.painter, |layer| (up_to(layer), layer <= max_layer));
    }

    /// Makes it that of a screen of `size` with nothing on it, to paint on.
    pub fn blank(&mut self, size: glam::Vec2) {
        self.view = View::new(&Camera2D::default(), &Screen { size });
        self.painter.clear();
    }

    /// Paints above the sprites and the screen shader. [`extract`](Self::extract) empties it.
    pub fn painter(&mut self) -> &mut Painter {
        &mut self.painter
    }

    /// What has been painted there.
    pub fn screen_paint(&self) -> &Painter {
        &self.painter
    }

    /// What is painted among the sprites, and where among them.
    pub fn world_paint(&self) -> (&Painter, &[PaintedLayers]) {
        (&self.world_paint.painter, &self.world_paint.layers)
    }

    /// What is drawn in 3D, behind the sprites.
    pub fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    /// The camera for this frame.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The scene's time as shaders see it: seconds, which start again from 0 every hour.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// How many sprites are drawn, after culling.
    pub fn sprite_count(&self) -> usize {
        self.sprites.shown.len()
    }

    #[cfg(test)]
    pub(crate) fn kept_room(&self) -> usize {
        self.kept.len()
    }

    #[cfg(test)]
    pub(crate) fn shows_kept_quads(&self) -> bool {
        self.sprites.shown.iter().any(|&index| (index as usize) < self.kept.len())
    }

    /// The sprites, from the back to the front.
    #[inline]
    pub fn sprites(&self) -> impl ExactSizeIterator<Item = SpriteQuad> {
        self.sprites_in(0..self.sprite_count()).map(|(quad, _)| quad)
    }

    /// A part of [`sprites`](Self::sprites), each with its shader if it has one.
    #[inline]
    pub fn sprites_in(
        &self,
        ranks: Range<usize>,
    ) -> impl ExactSizeIterator<Item = (SpriteQuad, Option<&SpriteEffect>)> {
        let Extracted { shown, quads, positions, effects, .. } = &self.sprites;
        let (quads, positions, effects) = (&quads[..], &positions[..], &effects[..]);
        let plain = quads.len() - effects.len();
        shown[ranks].iter().map(move |&index| {
            let (index, quad) = (index as usize, &quads[index as usize]);
            let position = *positions.get(index).unwrap_or(&quad.position);
            (SpriteQuad { position, ..*quad }, effects.get(index.wrapping_sub(plain)))
        })
    }

    /// The images that the sprites use, culled ones included, each with its asset. A reloaded image is a new `Arc`.
    pub fn images(&self) -> &[(Asset, Arc<Image>)] {
        self.sprites.textures.images()
    }

    /// The textures whose sprites are left out because they are still loading.
    pub fn loading(&self) -> &[Asset] {
        self.sprites.textures.loading()
    }

    /// The shaders that the sprites use. `None` is one that is missing, broken or not for sprites.
    pub fn shaders(&self) -> &[Option<Arc<Shader>>] {
        self.sprites.shaders.all()
    }

    /// The full-screen pass, if the scene has one that works.
    pub fn screen_effect(&self) -> Option<&ScreenEffect> {
        self.screen_effect.as_ref()
    }
}
