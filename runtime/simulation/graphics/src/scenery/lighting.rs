//! The lights of one picture.

use caffeine_schema::{Color, Entity};
use glam::{Vec3, Vec3A, Vec4};

use super::budget::Budgets;
use super::frustum::Frustum;
use super::placement::Placer;
use super::view::length;
use super::{AmbientLight, DirectionalLight, PointLight, Shadow, View3D};
use crate::model::Aabb;

/// A directional light as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Of length 1, towards the light.
    pub towards: Vec3,
    /// Linear, times its intensity.
    pub color: Vec3,
}

/// A point light as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// From the eye.
    pub position: Vec3,
    /// In metres.
    pub range: f32,
    /// Linear, times its intensity.
    pub color: Vec3,
}

/// The lights of one picture, with every number finite.
#[derive(Default)]
pub struct Lighting {
    /// The ambient light from above, linear.
    pub sky: Vec3,
    /// And from below.
    pub ground: Vec3,
    /// At most [`MAX_SUNS`](Self::MAX_SUNS).
    pub suns: Vec<Sun>,
    /// That of the first sun.
    pub shadow: Option<Shadow>,
    /// At most [`MAX_LAMPS`](Self::MAX_LAMPS).
    pub lamps: Vec<Lamp>,
    /// With the reach of its shadow.
    found_suns: Vec<Found<(Sun, Option<f32>)>>,
    found_lamps: Vec<Found<Lamp>>,
}

struct Found<T> {
    account: usize,
    birth: u64,
    light: T,
}

impl<T> Found<T> {
    /// The game's lights come before those of mods.
    fn is_mods(&self) -> bool {
        self.account != Budgets::GAME
    }
}

impl Lighting {
    /// The directional lights of a picture.
    pub const MAX_SUNS: usize = 4;
    /// Its point lights. A part has one bit for each.
    pub const MAX_LAMPS: usize = u64::BITS as usize;

    pub(super) fn gather(&mut self, placer: &mut Placer<'_>, view: &View3D, shadow_size: u32, budgets: &mut Budgets) {
        let ambient = *placer.moment.world.resource::<AmbientLight>();
        [self.sky, self.ground] = [ambient.sky, ambient.ground].map(|color| radiance(color, ambient.intensity));
        let has_own = self.find_suns(placer, budgets) | self.find_lamps(placer, view, budgets);
        if !has_own && ambient == AmbientLight::default() {
            let light = DirectionalLight::default();
            self.found_suns.extend(sun(&light, light.direction).map(|light| Found {
                account: Budgets::GAME,
                birth: 0,
                light,
            }));
        }

        self.found_suns.sort_unstable_by_key(|found| (found.is_mods(), found.light.1.is_none(), found.birth));
        self.found_suns.retain(|found| budgets.take_light(found.account));
        self.found_suns.truncate(Self::MAX_SUNS);
        if let Some(casting) = self.found_suns.iter().position(|found| found.light.1.is_some()) {
            self.found_suns.swap(0, casting);
        }
        self.suns.clear();
        self.suns.extend(self.found_suns.iter().map(|found| found.light.0));
        let first = self.found_suns.first().map(|found| found.light);
        self.shadow = first.and_then(|(sun, reach)| Shadow::fit(view, sun.towards, reach?, shadow_size));

        let distance = |found: &Found<Lamp>| found.light.position.length() - found.light.range;
        self.found_lamps.sort_unstable_by(|a, b| {
            a.is_mods().cmp(&b.is_mods()).then(distance(a).total_cmp(&distance(b))).then(a.birth.cmp(&b.birth))
        });
        let paid = self.found_lamps.iter().filter(|found| budgets.take_light(found.account));
        self.lamps.clear();
        self.lamps.extend(paid.map(|found| found.light).take(Self::MAX_LAMPS));
    }

    /// A bit for each lamp that reaches a box.
    #[inline]
    pub(super) fn lamps_near(&self, bounds: &Aabb) -> u64 {
        self.lamps.iter().enumerate().fold(0, |near, (index, lamp)| {
            let position = Vec3A::from(lamp.position);
            let closest = position.max(bounds.min).min(bounds.max);
            near | u64::from(closest.distance_squared(position) < lamp.range * lamp.range) << index
        })
    }

    /// Tells whether the game has any, lit or not.
    fn find_suns(&mut self, placer: &mut Placer<'_>, budgets: &mut Budgets) -> bool {
        let (world, mut has_own) = (placer.moment.world, false);
        self.found_suns.clear();
        world.read::<(Entity, &DirectionalLight)>().for_each_batch(|(entities, lights)| {
            let account = budgets.of_batch(world, entities);
            has_own |= account == Budgets::GAME;
            for (&entity, light) in entities.iter().zip(lights) {
                let light = sun(light, placer.place(entity).transform_vector3(light.direction));
                self.found_suns.extend(light.map(|light| Found { account, birth: world.birth(entity), light }));
            }
        });
        has_own
    }

    /// Likewise.
    fn find_lamps(&mut self, placer: &mut Placer<'_>, view: &View3D, budgets: &mut Budgets) -> bool {
        let (world, frustum, mut has_own) = (placer.moment.world, Frustum::of(view.to_clip()), false);
        self.found_lamps.clear();
        world.read::<(Entity, &PointLight)>().for_each_batch(|(entities, lights)| {
            let account = budgets.of_batch(world, entities);
            has_own |= account == Budgets::GAME;
            for (&entity, light) in entities.iter().zip(lights) {
                let position = placer.place(entity).translation - Vec3A::from(view.eye());
                let (range, color) = (length(light.range, 0.0), radiance(light.color, light.intensity));
                let is_lit = range > 0.0 && color != Vec3::ZERO && position.is_finite();
                if is_lit && frustum.meets(&Aabb { min: position - range, max: position + range }) {
                    let light = Lamp { position: position.into(), range, color };
                    self.found_lamps.push(Found { account, birth: world.birth(entity), light });
                }
            }
        });
        has_own
    }
}

/// `None` for one that gives no light.
fn sun(light: &DirectionalLight, direction: Vec3) -> Option<(Sun, Option<f32>)> {
    let sun = Sun { towards: (-direction).try_normalize()?, color: radiance(light.color, light.intensity) };
    (sun.color != Vec3::ZERO).then_some((sun, light.casts_shadow.then(|| length(light.shadow_distance, 0.0))))
}

fn radiance(color: Color, intensity: f32) -> Vec3 {
    linear(color).truncate() * if intensity > 0.0 { intensity.min(1e9) } else { 0.0 }
}

/// An sRGB colour in linear light. Its channels may be above 1, and its alpha is not.
#[inline]
pub fn linear(color: Color) -> Vec4 {
    let channel = |value: f32| match value {
        1.0 => 1.0,
        0.04045.. => ((value.min(100.0) + 0.055) / 1.055).powf(2.4),
        0.0.. => value / 12.92,
        _ => 0.0,
    };
    Vec4::new(channel(color.r), channel(color.g), channel(color.b), if color.a > 0.0 { color.a.min(1.0) } else { 0.0 })
}
