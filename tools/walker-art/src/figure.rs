//! The walker's mesh: a rabbit in a tunic. Its fur is nearly white, so that a tint gives it any colour.

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::mesh::{BLINK, Mesh, SMILE, at, sized};
use crate::skeleton::{CHEST, HEAD, HEEL, HIPS, LEFT, RIGHT, SCARF, SPINE, Side, TOE, rest};

const FUR: u32 = 0xf4eee6;
const WHITE: u32 = 0xffffff;
const PINK: u32 = 0xf5a3a8;
const INK: u32 = 0x241c2b;
const TUNIC: u32 = 0x6f9fd0;
const TRIM: u32 = 0xe9e2cf;
const RED: u32 = 0xe2543f;
const GOLD: u32 = 0xf5c451;
const TROUSERS: u32 = 0x454a6b;
const LEATHER: u32 = 0x8a5a3c;
const SOLE: u32 = 0x4a3229;

const HEAD_CENTRE: Vec3 = vec3(0.0, 1.17, 0.01);
const HEAD_RADII: Vec3 = vec3(0.235, 0.2, 0.205);

pub(crate) fn mesh() -> Mesh {
    let mut mesh = Mesh::default();
    body(&mut mesh);
    scarf(&mut mesh);
    head(&mut mesh);
    for side in [LEFT, RIGHT] {
        eye(&mut mesh, side);
        ear(&mut mesh, side);
        arm(&mut mesh, side);
        leg(&mut mesh, side);
    }
    mesh
}

fn body(mesh: &mut Mesh) {
    let tunic = [
        (0.56, 0.0, TROUSERS),
        (0.565, 0.2, TRIM),
        (0.595, 0.197, TUNIC),
        (0.68, 0.168, LEATHER),
        (0.725, 0.163, TUNIC),
        (0.79, 0.167, TUNIC),
        (0.86, 0.162, TUNIC),
        (0.93, 0.14, TUNIC),
        (0.99, 0.07, TUNIC),
    ];
    let spine = [SPINE, CHEST].map(|joint| (rest(joint).y, joint));
    mesh.lathe(sized(Vec3::ZERO, vec3(1.0, 1.0, 0.85)), 12, &tunic).along(HIPS, &spine, 0.055);
    let buckle = sized(vec3(0.0, 0.702, 0.138), vec3(0.036, 0.032, 0.016));
    mesh.ball(buckle, 6, 3, GOLD).along(HIPS, &spine, 0.055);
    let tail = sized(vec3(0.0, 0.62, -0.19), Vec3::splat(0.068));
    mesh.ball(tail, 8, 5, WHITE).on(HIPS);
}

fn scarf(mesh: &mut Mesh) {
    let collar = [(0.925, 0.12, RED), (0.95, 0.158, RED), (0.995, 0.155, RED), (1.025, 0.11, RED)];
    mesh.lathe(sized(Vec3::ZERO, vec3(1.0, 1.0, 0.92)), 12, &collar).on(CHEST);
    let end = [(-0.27, 0.0, GOLD), (-0.26, 0.058, GOLD), (-0.22, 0.058, RED), (-0.1, 0.05, RED), (0.01, 0.03, RED)];
    mesh.lathe(sized(rest(SCARF), vec3(1.0, 1.0, 0.3)), 6, &end).on(SCARF);
}

/// A place on the head, to the left of its middle and above it by two angles, with z out of the skin.
fn on_face(left: f32, up: f32) -> Affine3A {
    let turn = Quat::from_rotation_y(left) * Quat::from_rotation_x(-up);
    Affine3A::from_rotation_translation(turn, HEAD_CENTRE + turn * Vec3::Z * HEAD_RADII * 0.975)
}

/// A flattened ball on the face, with its pole outwards so that its outline is round.
fn patch(place: Affine3A, radii: Vec3) -> Affine3A {
    place * Affine3A::from_scale(radii) * Affine3A::from_rotation_x(std::f32::consts::FRAC_PI_2)
}

fn head(mesh: &mut Mesh) {
    mesh.ball(sized(HEAD_CENTRE, HEAD_RADII), 16, 10, FUR).on(HEAD);
    let muzzle = on_face(0.0, -0.28);
    mesh.ball(patch(muzzle, vec3(0.075, 0.052, 0.04)), 8, 4, WHITE).on(HEAD);
    let nose = muzzle * at(vec3(0.0, 0.022, 0.035));
    mesh.ball(patch(nose, vec3(0.024, 0.016, 0.014)), 6, 3, RED).on(HEAD);
    let mouth = muzzle * at(vec3(0.0, -0.024, 0.029));
    mesh.ball(patch(mouth, vec3(0.016, 0.005, 0.009)), 8, 2, INK).on(HEAD).morph(SMILE, mouth, vec3(1.9, 4.2, 1.5));
}

fn eye(mesh: &mut Mesh, side: Side) {
    let eye = on_face(0.44 * side.sign, 0.04);
    let lid = eye * at(Vec3::Y * -0.012);
    mesh.ball(patch(eye, vec3(0.03, 0.045, 0.016)), 10, 3, INK).on(HEAD).morph(BLINK, lid, vec3(1.15, 0.14, 1.0));
    let glint = eye * at(vec3(0.008, 0.017, 0.012));
    mesh.ball(patch(glint, vec3(0.011, 0.013, 0.007)), 6, 2, WHITE).on(HEAD).morph(BLINK, lid, Vec3::ZERO);
    let cheek = on_face(0.72 * side.sign, -0.26);
    mesh.ball(patch(cheek, vec3(0.04, 0.027, 0.012)), 8, 2, PINK).on(HEAD);
}

fn ear(mesh: &mut Mesh, side: Side) {
    let outline = [(-0.04, 0.03), (0.07, 0.052), (0.16, 0.066), (0.25, 0.066), (0.34, 0.045), (0.39, 0.0)];
    let tip = [(rest(side.ear_tip).y, side.ear_tip)];
    let outside = sized(rest(side.ear), vec3(1.0, 1.0, 0.5));
    mesh.lathe(outside, 8, &outline.map(|(y, radius)| (y, radius, FUR))).along(side.ear, &tip, 0.1);
    let inside = sized(rest(side.ear) + vec3(0.0, 0.04, 0.019), vec3(0.62, 0.78, 0.28));
    mesh.lathe(inside, 4, &outline.map(|(y, radius)| (y, radius, PINK))).along(side.ear, &tip, 0.1);
}

fn arm(mesh: &mut Mesh, side: Side) {
    let sleeve = [
        (0.6, 0.0, TRIM),
        (0.6, 0.055, TRIM),
        (0.635, 0.054, TUNIC),
        (0.7, 0.049, TUNIC),
        (0.74, 0.049, TUNIC),
        (0.78, 0.051, TUNIC),
        (0.9, 0.057, TUNIC),
        (0.945, 0.04, TUNIC),
        (0.96, 0.0, TUNIC),
    ];
    let elbow = [(rest(side.forearm).y, side.arm)];
    mesh.lathe(at(rest(side.arm).with_y(0.0)), 8, &sleeve).along(side.forearm, &elbow, 0.065);
    mesh.ball(sized(rest(side.hand), Vec3::splat(0.058)), 8, 5, FUR).on(side.hand);
}

fn leg(mesh: &mut Mesh, side: Side) {
    let leg = [
        (0.05, 0.05, LEATHER),
        (0.12, 0.052, LEATHER),
        (0.2, 0.066, LEATHER),
        (0.21, 0.053, TROUSERS),
        (0.29, 0.058, TROUSERS),
        (0.34, 0.061, TROUSERS),
        (0.39, 0.066, TROUSERS),
        (0.55, 0.08, TROUSERS),
        (0.65, 0.06, TROUSERS),
    ];
    let ground = rest(side.foot).with_y(0.0);
    let joints = [(rest(side.foot).y, side.shin), (rest(side.shin).y, side.thigh), (rest(side.thigh).y, HIPS)];
    mesh.lathe(at(ground), 8, &leg).along(side.foot, &joints, 0.075);

    let boot =
        [(0.0, 0.0, SOLE), (0.0, 1.0, SOLE), (0.025, 1.0, LEATHER), (0.075, 0.86, LEATHER), (0.11, 0.0, LEATHER)];
    let sole = sized(ground.with_z((HEEL + TOE) / 2.0), vec3(0.072, 1.0, (TOE - HEEL) / 2.0));
    mesh.lathe(sole, 10, &boot).on(side.foot);
}
