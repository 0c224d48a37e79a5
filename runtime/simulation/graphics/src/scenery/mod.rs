//! The 3D part of a picture: its camera, its lights, and the draw calls of its models.
//!
//! All places in it count from the eye, so that a picture far from the world's origin is as precise as one near it.

mod budget;
mod camera;
mod cast;
mod copies;
mod draws;
mod frustum;
mod layout;
mod lighting;
mod lights;
mod placement;
mod posing;
mod shadow;
mod view;

pub(crate) use camera::update_camera;
pub use camera::{Camera3D, Projection};
pub use draws::{Instance, ModelDraw, Opacity};
pub use lighting::{Lamp, Lighting, Sun, linear};
pub use lights::{AmbientLight, DirectionalLight, PointLight};
pub use shadow::{Cascade, Shadow};
pub use view::{Ray, View3D};

use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_diagnostics::profiler;
use caffeine_schema::Asset;
use glam::Vec4;

use crate::Screen;
use crate::model::{Model, Model3D};
use crate::placement::Moment;
use copies::Gathering;
use placement::Placer;
use posing::{Passes, Posing};

/// The largest storage buffer that every Vulkan driver takes.
const MAX_BUFFER_BYTES: usize = 128 << 20;

/// How finely models are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quality {
    /// Samples for each pixel: 1, 2, 4 or 8. A GPU that lacks them takes fewer.
    pub msaa: u32,
    /// The side of each map of a shadow, in texels. With 0 there are no shadows.
    pub shadow_size: u32,
}

impl Default for Quality {
    fn default() -> Self {
        Self::from(&caffeine_package::WindowSettings::default())
    }
}

impl From<&caffeine_package::WindowSettings> for Quality {
    fn from(window: &caffeine_package::WindowSettings) -> Self {
        Self { msaa: window.msaa, shadow_size: window.shadow_size }
    }
}

/// The 3D part of a [`RenderSnapshot`](crate::RenderSnapshot).
#[derive(Default)]
pub struct Scenery {
    view: View3D,
    lighting: Lighting,
    known: placement::Known,
    budgets: budget::Budgets,
    cast: cast::Cast,
    copies: copies::Copies,
    jobs: Vec<posing::Job>,
    /// How many of those are of this picture.
    job_count: usize,
    draws: draws::Draws,
}

impl Scenery {
    pub(crate) fn extract(&mut self, moment: Moment<'_>, assets: &Assets, quality: Quality) {
        let Self { view, lighting, known, budgets, cast, copies, jobs, job_count, draws } = self;
        cast.clear();
        copies.clear();
        draws.clear();
        *job_count = 0;
        if moment.world.read::<&Model3D>().count() == 0 {
            return;
        }
        let _scope = profiler::scope("extract models");
        let placer = &mut Placer::new(moment, assets, known);
        budgets.refill(&assets.library());
        *view = camera_at(placer).view(moment.world.resource::<Screen>());
        lighting.gather(placer, view, quality.shadow_size, budgets);

        let passes = &Passes::new(view, lighting.shadow.as_ref());
        copies.gather(Gathering { placer, cast, budgets, passes, eye: view.eye().into() });
        let (members, poses) = (&cast.members[..], moment.world.host());
        let posing = Posing { copies: &copies.all, members, poses, lag: moment.lag, view, passes, lighting };
        *job_count = posing.run(jobs, assets.pool());
        draws.fill(&jobs[..*job_count], copies.rows.len() as u32, members, budgets);
    }

    /// The camera for this frame, if there are [`models`](Self::models).
    pub fn view(&self) -> &View3D {
        &self.view
    }

    /// Likewise.
    pub fn lighting(&self) -> &Lighting {
        &self.lighting
    }

    /// The models that entities show, in view or not, each with its asset. A reloaded model is a new `Arc`.
    pub fn models(&self) -> impl ExactSizeIterator<Item = (Asset, &Arc<Model>)> {
        self.cast.members.iter().map(|member| (member.asset, &member.model))
    }

    /// One of those.
    pub fn model(&self, place: usize) -> &Arc<Model> {
        &self.cast.members[place].model
    }

    /// The models whose copies are left out because they are still loading.
    pub fn loading(&self) -> &[Asset] {
        &self.cast.loading
    }

    /// How many copies the camera sees, after culling.
    pub fn count(&self) -> usize {
        self.draws.copies
    }

    /// The matrices, tints and morph weights that instances refer to, in pieces that follow one another.
    pub fn rows(&self) -> impl Iterator<Item = &[Vec4]> {
        std::iter::once(&self.copies.rows[..]).chain(self.jobs[..self.job_count].iter().map(|job| &job.rows[..]))
    }

    /// Those of all passes.
    pub fn instances(&self) -> &[Instance] {
        &self.draws.instances
    }

    /// What the camera sees, in the order of drawing.
    pub fn draws(&self) -> &[ModelDraw] {
        &self.draws.passes[0]
    }

    /// What casts a shadow into one cascade.
    pub fn shadow_draws(&self, cascade: usize) -> &[ModelDraw] {
        &self.draws.passes[1 + cascade]
    }
}

/// The camera between two ticks.
fn camera_at(placer: &mut Placer<'_>) -> Camera3D {
    let Moment { world, history, lag } = placer.moment;
    let now = *world.resource::<Camera3D>();
    let mut camera = match history.camera_3d().filter(|_| lag > 0.0) {
        Some(before) => now.back_towards(before, lag, |step| history.glides_in_space(step)),
        None => now,
    };
    if now.is_rigid() && world.contains(now.target) {
        // Blending the anchor would cut the corners of the way that the target is shown to take.
        let place = Some(placer.place(now.target)).filter(glam::Affine3A::is_finite);
        (camera.anchor, camera.anchor_rotation) =
            place.map_or((now.anchor, now.anchor_rotation), |it| now.anchor_at(it));
    }
    camera
}
