//! The land that the walkers cross, and the sky.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3, vec3};

use crate::mesh::{Mesh, at, linear, sized, smoothstep};

const GRASS: [u32; 2] = [0x5f9a4a, 0x8fb552];
const HAZE: u32 = 0x8f8fb8;
const BARK: u32 = 0x6b4a38;

/// Smooth, and from about -1 to 1. Vertices at one place get one value, so shapes stay closed.
fn noise(point: Vec3) -> f32 {
    let wave = |across: Vec3, shift: f32| (point.dot(across) + shift).sin();
    (wave(vec3(1.0, 0.7, 0.4), 1.0) + wave(vec3(-0.6, 1.3, 1.1), 2.0) + wave(vec3(1.7, -0.9, -1.4), 4.0)) / 2.5
}

/// Level for 34 m all round, with a paved square in the middle and hills beyond.
pub(crate) fn meadow() -> Mesh {
    let mut mesh = Mesh::faceted();
    let radii = [130, 105, 88, 74, 62, 52, 42, 34, 30, 26, 22, 18, 14, 10, 5, 0];
    // The grass lies a little under the stones.
    mesh.lathe(at(Vec3::Y * -0.01), 44, &radii.map(|radius: u8| (0.0, f32::from(radius), 0))).each(|vertex| {
        let (point, distance) = (vertex.position, vertex.position.length());
        let grass = linear(GRASS[0]).lerp(linear(GRASS[1]), (0.5 + 0.5 * noise(point * 0.22)).clamp(0.0, 1.0));
        vertex.color = grass.lerp(linear(HAZE), smoothstep(40.0, 120.0, distance));
        vertex.position.y += smoothstep(34.5, 110.0, distance) * (9.0 + 7.0 * noise(point * 0.06));
    });
    pave(&mut mesh);
    mesh
}

/// Hexagons, which thin out towards the edge.
fn pave(mesh: &mut Mesh) {
    let mut random = Rng::with_seed(1);
    let cells = (-8..=8_i8).flat_map(|row| (-8..=8_i8).map(move |column| (f32::from(column), f32::from(row))));
    for (column, row) in cells {
        let centre = vec3(column + row / 2.0, 0.0, row * 0.866) * 0.95;
        let (edge, size, shade) = (4.2 + 2.2 * random.f32(), 0.47 + 0.05 * random.f32(), random.f32());
        if centre.length() < edge {
            let color = linear(0xb9ab98).lerp(linear(0xd6c8ae), shade);
            mesh.lathe(at(centre), 6, &[(0.0, size, 0), (0.0, 0.0, 0)]).each(|vertex| vertex.color = color);
        }
    }
}

pub(crate) fn tree() -> Mesh {
    let mut mesh = Mesh::faceted();
    mesh.lathe(at(Vec3::ZERO), 6, &[(-0.6, 0.45, BARK), (0.35, 0.22, BARK), (2.6, 0.15, BARK)]);
    let crowns = [
        (vec3(0.0, 3.6, 0.0), 1.4, 0xc9d68a),
        (vec3(0.9, 2.8, 0.4), 0.95, 0xb4c47a),
        (vec3(-0.8, 2.9, -0.5), 1.0, 0xa9bd78),
    ];
    for (centre, radius, color) in crowns {
        mesh.ball(sized(centre, Vec3::splat(radius)), 7, 5, color).each(|vertex| {
            vertex.position += (vertex.position - centre) * 0.16 * noise(vertex.position * 2.5);
        });
    }
    mesh
}

/// A tuft of grass with two blossoms.
pub(crate) fn flowers() -> Mesh {
    let mut mesh = Mesh::faceted();
    for blade in 0..6_u8 {
        let lean = Quat::from_rotation_y(TAU * f32::from(blade) / 6.0) * Quat::from_rotation_x(0.4);
        let place = Affine3A::from_rotation_translation(lean, lean * vec3(0.0, -0.02, 0.04));
        let height = 0.24 - 0.05 * f32::from(blade % 3);
        mesh.lathe(place, 3, &[(0.0, 0.028, GRASS[1]), (height, 0.0, GRASS[1])]);
        if blade % 3 == 0 {
            mesh.ball(place * sized(Vec3::Y * height, vec3(0.05, 0.022, 0.05)), 5, 2, 0xfff6e8);
        }
    }
    mesh
}

/// A dome in the colours of the evening, seen from inside.
pub(crate) fn sky() -> Mesh {
    let mut mesh = Mesh::faceted();
    let elevations = [1.0, 0.7, 0.45, 0.3, 0.2, 0.13, 0.07, 0.0, -0.3_f32];
    let profile = elevations.map(|up| (up, (1.0 - up * up).sqrt(), 0));
    mesh.lathe(sized(Vec3::ZERO, Vec3::splat(400.0)), 16, &profile).each(|vertex| {
        let up = vertex.position.y / 400.0;
        let low = linear(0xffd9a0).lerp(linear(0xeaa5a5), smoothstep(0.03, 0.17, up));
        vertex.color = low.lerp(linear(0x6f7fc4), smoothstep(0.1, 0.45, up));
    });
    mesh
}
