//! Models that are built in code, and what comes of them.

mod deforming;
mod frames;
mod instancing;
mod lighting;
mod materials;
mod motion;
mod shadows;

use std::sync::Mutex;

use caffeine_assets::Loader;
use caffeine_diagnostics::Problem;
use caffeine_graphics::model::*;
use caffeine_graphics::scenery::{AmbientLight, Camera3D, DirectionalLight, PointLight, Projection, Quality};
use caffeine_scene::Transform3D;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::*;

/// A `.model` file holds a place in this list.
static BUILT: Mutex<Vec<ModelData>> = Mutex::new(Vec::new());

struct BuiltLoader;

impl Loader for BuiltLoader {
    type Output = Model;

    const EXTENSIONS: &'static [&'static str] = &["model"];

    fn load(&self, file: &str, bytes: &[u8]) -> Result<Model, Problem> {
        let place = usize::from_le_bytes(bytes.try_into().map_err(|_| Problem::new(file, "it is broken"))?);
        let data = BUILT.lock().unwrap()[place].clone();
        Ok(Model::new(data, Model::MAX_BYTES).unwrap())
    }
}

impl Stage {
    /// In the dark, with one sample, and a camera that looks along -z and shows a metre as a pixel.
    fn space(width: u32, height: u32) -> Self {
        let mut stage = Self::new(width, height);
        stage.prepare_space(height as f32);
        stage
    }

    fn prepare_space(&mut self, height: f32) {
        self.assets.register(BuiltLoader);
        self.snapshot.quality = Quality { msaa: 1, shadow_size: 512 };
        self.world.resource_mut::<AmbientLight>().intensity = 0.0;
        let (position, look_at) = (Vec3::Z * 20.0, Vec3::ZERO);
        *self.eye() =
            Camera3D { position, look_at, projection: Projection::Orthographic, height, ..Camera3D::default() };
    }

    fn eye(&mut self) -> &mut Camera3D {
        self.world.resource_mut()
    }

    fn model_named(&self, name: &str, data: ModelData) -> Model3D {
        let mut built = BUILT.lock().unwrap();
        built.push(data);
        let place = built.len() - 1;
        drop(built);
        Model3D { model: self.file(&format!("{name}.model"), &place.to_le_bytes()), ..Model3D::default() }
    }

    fn model(&self, data: ModelData) -> Model3D {
        self.model_named(&fastrand::u64(..).to_string(), data)
    }

    fn put(&mut self, position: Vec3, look: Model3D) -> Entity {
        self.world.spawn((at(position), look))
    }

    fn show(&mut self, data: ModelData) -> Entity {
        self.put(Vec3::ZERO, self.model(data))
    }

    fn transform(&mut self, entity: Entity) -> &mut Transform3D {
        self.world.get_mut(entity).unwrap()
    }

    /// The picture of one model, which is then taken away.
    fn picture_of(&mut self, data: ModelData) -> Image {
        let entity = self.show(data);
        let picture = self.picture();
        self.world.despawn(entity);
        picture
    }

    /// Gives an entity a pose, which `change` makes out of that at rest, and returns its model.
    fn pose(&mut self, entity: Entity, change: impl FnOnce(&mut Posed)) -> std::sync::Arc<Model> {
        self.assets.land_all();
        let asset = self.world.get::<Model3D>(entity).unwrap().model;
        let (model, poses) = (self.assets.get::<Model>(asset).unwrap().value, self.world.host_mut::<Poses>());
        let place = poses.place_of(entity);
        let posed = &mut poses.all_mut()[place];
        (posed.model, posed.now, posed.before) = (asset, model.rest().clone(), model.rest().clone());
        change(posed);
        model
    }
}

fn at(position: Vec3) -> Transform3D {
    Transform3D { position, ..Transform3D::IDENTITY }
}

/// It faces +z, and shows all of an image upright.
fn quad(width: f32, height: f32) -> Primitive {
    let corner = |[u, v]: [f32; 2]| Vertex {
        position: [(u - 0.5) * width, (0.5 - v) * height, 0.0],
        normal: [0.0, 0.0, 1.0],
        uv: [[u, v], [0.0; 2]],
        ..Vertex::default()
    };
    let vertices = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(corner).into();
    Primitive { vertices, indices: vec![0, 1, 2, 0, 2, 3], ..Primitive::default() }
}

fn single(primitive: Primitive, material: Material) -> ModelData {
    ModelData {
        nodes: vec![Node { mesh: Some(0), ..Node::default() }],
        meshes: vec![Mesh { primitives: vec![primitive], targets: Vec::new() }],
        materials: vec![material],
        ..ModelData::default()
    }
}

fn unlit(red: f32, green: f32, blue: f32) -> Material {
    Material { base_color: vec4(red, green, blue, 1.0), unlit: true, ..Material::default() }
}

fn matt(grey: f32) -> Material {
    Material { base_color: Vec3::splat(grey).extend(1.0), metallic: 0.0, ..Material::default() }
}

/// A red square of one pixel.
fn dot() -> ModelData {
    single(quad(1.0, 1.0), unlit(1.0, 0.0, 0.0))
}

/// The first image of a model, in sharp squares.
fn sharp() -> TextureUse {
    let sampler = Sampler { magnify_nearest: true, minify_nearest: true, no_mipmaps: true, ..Sampler::default() };
    TextureUse { sampler, ..TextureUse::default() }
}

fn with_image(data: ModelData, image: &Image) -> ModelData {
    ModelData { images: vec![image.to_png()], ..data }
}

fn texel(rgba: [u8; 4]) -> Image {
    Image::from_fn(UVec2::ONE, |_, _| rgba).unwrap()
}

/// The pixel for linear light.
fn encoded(light: Vec3) -> [u8; 4] {
    let channel = |it: f32| if it <= 0.0031308 { it * 12.92 } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 };
    light.map(channel).extend(1.0).to_array().map(|it| (it * 255.0).round() as u8)
}

/// The light of an sRGB byte.
fn decoded(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// How many pixels of two pictures differ by more than rounding does.
fn differing(one: &Image, other: &Image) -> usize {
    let pairs = one.pixels().iter().zip(other.pixels());
    pairs.filter(|(one, other)| one.iter().zip(*other).any(|(one, other)| one.abs_diff(*other) > 2)).count()
}

fn sun(direction: Vec3, intensity: f32) -> DirectionalLight {
    DirectionalLight { direction, intensity, casts_shadow: false, ..DirectionalLight::default() }
}
