//! `view` for 3D models.

use super::view::showcase;
use super::{Home, Named};
use crate::systems::Tick;
use caffeine_animation::SkeletalAnimator;
use caffeine_assets::decode_alone;
use caffeine_diagnostics::{Problem, excerpt};
use caffeine_gltf::ModelLoader;
use caffeine_graphics::Screen;
use caffeine_graphics::model::{Aabb, Model, Model3D};
use caffeine_graphics::scenery::{Camera3D, DirectionalLight};
use caffeine_input::InputState;
use caffeine_package::Library;
use caffeine_scene::{Draft, Transform3D};
use caffeine_ui::types::Label;
use glam::{EulerRot, Quat, Vec2, Vec3};
use serde_json::json;
use std::path::Path;
use std::sync::{Arc, Weak};

const MODEL: &str = "Model";
const CAPTION: &str = "Caption";
const HELP: &str = "Drag to orbit · Right button to pan · Wheel to zoom · Left, Right: clips · Space: pause · F: frame";
/// For each pixel that the mouse is dragged.
const RADIANS: f32 = 0.008;
/// The moments of a clip that must be in the frame.
const SAMPLES: usize = 16;
/// The triangles up to which those are measured by their vertices, and not by the larger boxes of their joints.
const EXACT_TRIANGLES: u64 = 200_000;

/// A file outside any package gets the window of an image.
pub(super) fn home(file: &Named<'_>, game: Option<&Path>) -> Result<Home, Problem> {
    let home = Home::of(file.path, game)?;
    let Some(root) = home.root().filter(|_| home.is_loose()) else { return Ok(home) };
    Ok(home.moved_to(showcase(&root, &file.path.file_name().unwrap_or_default().to_string_lossy())?))
}

/// The model, a light and two lines of text. A [`Viewer`] does the rest.
pub(super) fn scene(file: &Named<'_>, home: &Home, library: &Library) -> Result<Draft, Problem> {
    let path = home.path_of(file)?;
    // A broken file is an error here, where a game would show a placeholder.
    decode_alone(&ModelLoader, library, &path)?;
    // A game's background may be light.
    let plate = json!({ "background_color": "#202020", "padding": [8, 4] });
    let entities = json!([
        { "name": MODEL, "components": { "Transform3D": {}, "Model3D": { "model": path.as_str() } } },
        { "components": { "DirectionalLight": {} } },
        { "name": CAPTION, "components": {
            "Label": { "kind": "heading" }, "UIStyle": plate,
            "RectTransform": { "anchor": "top_left", "offset": [8, 8] } } },
        { "components": {
            "Label": { "text": HELP, "kind": "caption" }, "UIStyle": plate,
            "RectTransform": { "anchor": "bottom_left", "offset": [8, -8] } } },
    ]);
    Draft::parse(library, &file.name, json!({ "version": 1, "entities": entities }).to_string().as_bytes())
}

/// The model is scaled to fit a ball of one metre around the origin, so that the camera is the same for any unit.
#[derive(Default)]
pub(super) struct Viewer {
    /// The one that was framed. A reload makes another.
    model: Weak<Model>,
    /// The pose at rest follows the last clip.
    clip: usize,
    orbit: Orbit,
}

struct Orbit {
    centre: Vec3,
    /// The yaw and the pitch.
    angles: Vec2,
    /// 1 just shows the ball.
    distance: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { centre: Vec3::ZERO, angles: Vec2::new(0.6, 0.3), distance: 1.0 }
    }
}

impl Viewer {
    pub(super) fn run(&mut self, tick: &mut Tick<'_>) {
        let input = tick.input;
        let is_pressed = |name| input.button(name).is_ok_and(|button| button.just_pressed);
        if is_pressed("F") {
            self.orbit = Orbit::default();
        }
        self.orbit.steer(tick);

        let Some(entity) = tick.world.find(MODEL) else { return };
        let Some(model) = tick.world.get::<Model3D>(entity).and_then(|it| tick.assets.get::<Model>(it.model)) else {
            return;
        };
        let (model, before) = (model.value, self.clip);
        let choices = model.clips().len() + 1;
        self.clip = (self.clip.min(choices - 1) + choices + usize::from(is_pressed("Right"))
            - usize::from(is_pressed("Left")))
            % choices;
        if self.clip != before || self.model.as_ptr() != Arc::as_ptr(&model) {
            self.model = Arc::downgrade(&model);
            let clip = Some(self.clip).filter(|&clip| clip < model.clips().len());
            tick.world.insert(entity, framing(&model, clip));
            match clip {
                Some(clip) => {
                    _ = tick.world.insert(
                        entity,
                        SkeletalAnimator { clip: (*model.clip_labels()[clip]).into(), ..Default::default() },
                    )
                }
                None => _ = tick.world.remove::<SkeletalAnimator>(entity),
            }
            if let Some(label) = tick.world.find(CAPTION).and_then(|caption| tick.world.get_mut::<Label>(caption)) {
                label.text = caption(&model, clip).as_str().into();
            }
        }
        if let Some(animator) = tick.world.get_mut::<SkeletalAnimator>(entity) {
            animator.paused ^= is_pressed("Space");
        }
    }
}

impl Orbit {
    fn steer(&mut self, Tick { world, input, .. }: &mut Tick<'_>) {
        self.angles += dragged(input, "MouseLeft") * Vec2::new(-RADIANS, RADIANS);
        self.angles.y = self.angles.y.clamp(-1.55, 1.55);
        self.distance = (self.distance / 1.15_f32.powf(input.mouse_wheel().y)).clamp(0.01, 50.0);

        let (screen, fov) = (world.resource::<Screen>().size, Camera3D::default().fov);
        let slope = (fov / 2.0).tan();
        let distance = self.distance / (slope * (screen.x / screen.y).min(1.0)).atan().sin();
        let turn = Quat::from_euler(EulerRot::YXZ, self.angles.x, -self.angles.y, 0.0);
        let pan = (dragged(input, "MouseRight") + dragged(input, "MouseMiddle")) * 2.0 * slope * distance / screen.y;
        self.centre += turn * Vec3::new(-pan.x, pan.y, 0.0);

        let position = self.centre + turn * Vec3::Z * distance;
        *world.resource_mut() =
            Camera3D { position, look_at: self.centre, near: distance / 100.0, ..Camera3D::default() };
        // From over the left shoulder, so that no side is dark when it is looked at.
        world.query::<&mut DirectionalLight>().for_each(|light| {
            light.direction = Quat::from_rotation_y(self.angles.x) * Vec3::new(0.5, -0.7, -0.6);
            light.shadow_distance = 1.25 * (position.length() + 1.0);
        });
    }
}

fn dragged(input: &InputState, button: &str) -> Vec2 {
    let is_held = input.button(button).is_ok_and(|button| button.pressed && !button.just_pressed);
    if is_held { input.mouse_delta() } else { Vec2::ZERO }
}

/// What puts all that the model reaches in a clip, or at rest, inside the ball.
fn framing(model: &Model, clip: Option<usize>) -> Transform3D {
    let (mut pose, mut placed, mut bounds) = (model.rest().clone(), model.rest_placed().to_vec(), Aabb::EMPTY);
    for sample in 0..=clip.map_or(0, |_| SAMPLES) {
        if let Some(clip) = clip {
            model.sample(clip, model.duration(clip) * sample as f32 / SAMPLES as f32, &mut pose);
            model.place(&pose, &mut placed);
        }
        let measure =
            if clip.is_none() || model.triangles() <= EXACT_TRIANGLES { Model::exact_bounds } else { Model::bounds };
        bounds = bounds.union(measure(model, &placed, &pose.weights));
    }
    let scale = Some(2.0 / (bounds.max - bounds.min).length()).filter(|scale| scale.is_normal()).unwrap_or(1.0);
    let centre =
        Some(Vec3::from(bounds.min + bounds.max) / 2.0).filter(|centre| centre.is_finite()).unwrap_or_default();
    Transform3D { position: -centre * scale, scale: Vec3::splat(scale), ..Transform3D::IDENTITY }
}

fn caption(model: &Model, clip: Option<usize>) -> String {
    let count = model.clips().len();
    let Some(clip) = clip else { return if count == 0 { "No clips" } else { "At rest" }.into() };
    let name = Some(&model.clips()[clip].name).filter(|name| !name.is_empty());
    let name = name.map_or_else(|| format!("Clip {clip}"), |name| excerpt(name).to_string());
    format!("{name} · {:.2} s · {} of {count}", model.duration(clip), clip + 1)
}
