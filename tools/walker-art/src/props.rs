//! What glows, and dust.

use glam::{Affine3A, Vec3, vec3};

use crate::glb::Material;
use crate::mesh::{Mesh, at, sized};

const IRON: u32 = 0x3b3038;
const STONE: u32 = 0xa39b96;
const PAPER: u32 = 0xffb657;

/// It hangs from its origin, and its light belongs 0.22 below that.
pub(crate) fn lantern() -> [(Mesh, Material); 2] {
    let (mut frame, mut paper) = (Mesh::faceted(), Mesh::default());
    add_lantern(&mut frame, &mut paper, Affine3A::IDENTITY);
    [(frame, Material::Matt), (paper, Material::Glowing(PAPER))]
}

/// A large lantern on a post. Its light belongs 2.6 up.
pub(crate) fn lamp() -> [(Mesh, Material); 2] {
    let (mut frame, mut paper) = (Mesh::faceted(), Mesh::default());
    let post = [(-0.05, 0.26, STONE), (0.3, 0.2, STONE), (0.34, 0.07, IRON), (2.2, 0.04, IRON), (2.36, 0.11, IRON)];
    frame.lathe(at(Vec3::ZERO), 6, &post);
    add_lantern(&mut frame, &mut paper, sized(Vec3::Y * 3.15, Vec3::splat(2.5)));
    [(frame, Material::Matt), (paper, Material::Glowing(PAPER))]
}

fn add_lantern(frame: &mut Mesh, paper: &mut Mesh, place: Affine3A) {
    frame.lathe(place, 6, &[(-0.145, 0.0, IRON), (-0.145, 0.08, IRON), (-0.1, 0.01, IRON), (-0.02, 0.006, IRON)]);
    frame.lathe(place, 6, &[(-0.325, 0.0, IRON), (-0.32, 0.05, IRON), (-0.295, 0.058, IRON)]);
    let shade = [(-0.3, 0.05), (-0.26, 0.085), (-0.22, 0.094), (-0.18, 0.085), (-0.14, 0.05)];
    paper.lathe(place, 8, &shade.map(|(y, radius)| (y, radius, PAPER)));
}

/// Of radius 1.
pub(crate) fn puff() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.ball(sized(Vec3::ZERO, vec3(1.0, 0.85, 1.0)), 8, 5, 0xfff4e0);
    mesh
}
