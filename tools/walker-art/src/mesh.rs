//! Triangles with coloured vertices. Every shape is turned on a lathe.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use crate::skeleton::Joint;

#[derive(Clone, Copy, Default)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    /// Linear.
    pub(crate) color: Vec3,
    pub(crate) joints: [Joint; 2],
    /// The weight of the second joint.
    pub(crate) share: f32,
    /// How far each of [`MORPH_TARGETS`] moves it.
    pub(crate) morphs: [Vec3; MORPH_TARGETS.len()],
}

pub(crate) const MORPH_TARGETS: [&str; 2] = ["blink", "smile"];
pub(crate) const BLINK: usize = 0;
pub(crate) const SMILE: usize = 1;

/// A height, the radius there, and the colour from there to the next ring as `0xrrggbb`.
pub(crate) type Ring = (f32, f32, u32);

#[derive(Default)]
pub(crate) struct Mesh {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) triangles: Vec<[u16; 3]>,
    /// Whether it goes without normals, which in glTF shades each triangle flat.
    pub(crate) is_faceted: bool,
}

/// The vertices of the shape that was just added.
pub(crate) struct Shape<'a>(&'a mut [Vertex]);

impl Mesh {
    pub(crate) fn faceted() -> Self {
        Self { is_faceted: true, ..Self::default() }
    }

    /// Turns a profile about y. One that climbs faces outwards.
    pub(crate) fn lathe(&mut self, place: Affine3A, sides: u16, profile: &[Ring]) -> Shape<'_> {
        let start = self.vertices.len();
        let mut lower = 0;
        for (index, band) in profile.windows(2).enumerate() {
            let color = band[0].2;
            // Bands of two colours share no vertices, so that the edge between them is sharp.
            if index == 0 || profile[index - 1].2 != color {
                lower = self.ring(place, sides, profile, index, color);
            }
            let upper = self.ring(place, sides, profile, index + 1, color);
            for side in 0..sides {
                let next = (side + 1) % sides;
                self.triangles.extend((band[0].1 > 0.0).then_some([lower + side, lower + next, upper + next]));
                self.triangles.extend((band[1].1 > 0.0).then_some([lower + side, upper + next, upper + side]));
            }
            lower = upper;
        }
        Shape(&mut self.vertices[start..])
    }

    /// A ball of radius 1, until `place` scales it.
    pub(crate) fn ball(&mut self, place: Affine3A, sides: u16, bands: u16, color: u32) -> Shape<'_> {
        let ring = |index| {
            let (radius, depth) = (PI * f32::from(index) / f32::from(bands)).sin_cos();
            (-depth, if index == bands { 0.0 } else { radius }, color)
        };
        self.lathe(place, sides, &Vec::from_iter((0..=bands).map(ring)))
    }

    /// Returns the number of its first vertex.
    fn ring(&mut self, place: Affine3A, sides: u16, profile: &[Ring], index: usize, color: u32) -> u16 {
        let first = u16::try_from(self.vertices.len()).expect("a mesh has 16-bit indices");
        let point = |index: usize| vec2(profile[index].1, profile[index].0);
        let (before, here, after) =
            (point(index.saturating_sub(1)), point(index), point((index + 1).min(profile.len() - 1)));
        let along = (here - before).normalize_or_zero() + (after - here).normalize_or_zero();
        let outwards = if here.x > 0.0 { -along.perp() } else { Vec2::Y * -along.x };
        let for_normals = place.matrix3.inverse().transpose();
        for side in 0..sides {
            let (x, z) = (TAU * f32::from(side) / f32::from(sides)).sin_cos();
            let turned = |flat: Vec2| vec3(x * flat.x, flat.y, z * flat.x);
            self.vertices.push(Vertex {
                position: place.transform_point3(turned(here)),
                normal: (for_normals * turned(outwards)).normalize(),
                color: linear(color),
                ..Vertex::default()
            });
        }
        first
    }
}

impl Shape<'_> {
    pub(crate) fn each(self, change: impl FnMut(&mut Vertex)) -> Self {
        self.0.iter_mut().for_each(change);
        self
    }

    /// Has it follow one joint.
    pub(crate) fn on(self, joint: Joint) -> Self {
        self.each(|vertex| vertex.joints[0] = joint)
    }

    /// Has it follow `lowest`, and from each height upwards the joint beside that. They mix for `ease` either way.
    pub(crate) fn along(self, lowest: Joint, higher: &[(f32, Joint)], ease: f32) -> Self {
        self.on(lowest).each(|vertex| {
            for &(height, joint) in higher {
                match smoothstep(height - ease, height + ease, vertex.position.y) {
                    0.0 => break,
                    1.0 => vertex.joints[0] = joint,
                    share => (vertex.joints[1], vertex.share) = (joint, share),
                }
            }
        })
    }

    /// Has a morph target scale it along the axes of `place`.
    pub(crate) fn morph(self, target: usize, place: Affine3A, scale: Vec3) -> Self {
        let change = place * Affine3A::from_scale(scale) * place.inverse();
        self.each(|vertex| vertex.morphs[target] = change.transform_point3(vertex.position) - vertex.position)
    }
}

pub(crate) fn at(position: Vec3) -> Affine3A {
    Affine3A::from_translation(position)
}

pub(crate) fn sized(position: Vec3, scale: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, position)
}

/// From sRGB.
pub(crate) fn linear(rgb: u32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    vec3(red, green, blue).map(|part| if part < 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) })
}

pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
