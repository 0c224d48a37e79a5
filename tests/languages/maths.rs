//! The SDKs' vectors, rotations and matrices against `glam`, and their 2D camera against the engine's.
//!
//! A guest is cued `solve NAME NUMBERS…`, and answers with numbers. It takes its operands from 32 numbers as
//! [`solutions`] does, and those that are left out are 0.

use crate::support::{Lab, Project, build, checkout};
use caffeine::Rect;
use caffeine::glam::camera::rh::{proj::directx, view};
use caffeine::glam::{
    EulerRot, Mat3, Mat4, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles, vec2, vec3,
};
use caffeine::types::{Camera2D, Screen};
use std::f32::consts::FRAC_PI_2;

type Solutions = Vec<(String, Vec<f32>)>;

/// Names, each with the values whose numbers are its answer.
macro_rules! named {
    ($($name:expr => [$($value:expr),+]),+ $(,)?) => {
        vec![$((String::from($name), [$(&$value.as_ref()[..]),+].concat())),+]
    };
}

macro_rules! arithmetic {
    ($name:literal, $Vec:ident, $a:expr, $b:expr, $t:expr) => {{
        let (a, b, t) = ($a, $b, $t);
        named![
            concat!($name, ".sums") => [a + b, a - b, -a],
            concat!($name, ".products") => [a * b, a * t, [a.dot(b)]],
            concat!($name, ".quotients") => [a / b, a / t],
            concat!($name, ".lengths") => [[a.length(), a.length_squared()]],
            concat!($name, ".normalize") => [a.normalize()],
            concat!($name, ".lerp") => [a.lerp(b, t)],
            concat!($name, ".equal") => [[f32::from(a == b)]],
            concat!($name, ".constants") => [$Vec::ZERO, $Vec::ONE, $Vec::X, $Vec::Y],
        ]
    }};
}

fn solutions(n: &[f32]) -> Solutions {
    let (a, b, t) = (Mat4::from_cols_slice(n), Mat4::from_cols_slice(&n[16..]), n[12]);
    let [u, v, w] = [a.x_axis, a.y_axis, a.z_axis].map(Vec4::truncate);
    let [p, q] = [b.x_axis, b.y_axis].map(|it| Quat::from_vec4(it).normalize());
    let euler = Quat::from_euler(EulerRot::YXZ, n[0], n[1], n[2]);
    let angles = |turn: Quat| Vec3::from(turn.to_euler(EulerRot::YXZ));
    let others = named![
        "axes" => [Vec3::Z, Vec4::Z, Vec4::W],
        "cross" => [[u.xy().perp_dot(v.xy())], u.cross(v)],
        "distance" => [[u.xy().distance(v.xy()), u.distance(v)]],
        "swizzles" => [u.xy().xx(), u.xy(), u.xy().yx(), u.xy().yy()],
        "resized" => [u.xy(), a.x_axis.xyz(), u.extend(t)],
        "quat.identity" => [Quat::IDENTITY],
        "quat.from_axis_angle" => [Quat::from_axis_angle(u.normalize(), t)],
        "quat.from_euler" => [euler],
        // An eye looks along its -z, and a model along its +z.
        "quat.facing" => [view::look_to_quat(-u.normalize(), v.normalize()).inverse()],
        "quat.product" => [p * q],
        "quat.inverse" => [p.conjugate()],
        "quat.slerp" => [p.slerp(q, t.abs() / 2.0)],
        "quat_length" => [[Quat::from_vec4(b.x_axis).length()]],
        "to_euler" => [angles(p)],
        "euler_and_back" => [angles(euler)],
        "to_matrix" => [Mat4::from_quat(p)],
        "rotate" => [p * u],
        "identity" => [Mat4::IDENTITY],
        "numbers" => [a, [a.row(1)[3], a.row(2)[0]]],
        "translation" => [Mat4::from_translation(u)],
        "scale" => [Mat4::from_scale(u)],
        "rotation_x" => [Mat4::from_rotation_x(n[0])],
        "rotation_y" => [Mat4::from_rotation_y(n[0])],
        "rotation_z" => [Mat4::from_rotation_z(n[0])],
        "look_at" => [view::look_at_mat4(u, v, w.normalize())],
        "orthographic" => [directx::orthographic(n[0], n[1], n[2], n[3], n[4], n[5])],
        "perspective" => [directx::perspective(n[0].abs(), n[1].abs(), n[2].abs(), n[3].abs())],
        "product" => [a * b],
        "transpose" => [a.transpose()],
        "determinant" => [[a.determinant()]],
        "inverse" => [a.as_dmat4().inverse().as_mat4()],
        "times_vec4" => [b * a.x_axis],
        "transform" => [(b * u.extend(1.0)).xyz(), (b * u.extend(0.0)).xyz()],
        "project" => [b.project_point3(u)],
    ];
    let flat = arithmetic!("vec2", Vec2, u.xy(), v.xy(), t);
    [flat, arithmetic!("vec3", Vec3, u, v, t), arithmetic!("vec4", Vec4, a.x_axis, a.y_axis, t), others].concat()
}

#[track_caller]
fn solves(lab: &mut Lab, name: &str, operands: &[f32], expected: &[f32]) {
    let words = operands.iter().map(|it| format!("{it:?}").replace("inf", "Infinity"));
    let cue = format!("solve {name} {}", Vec::from_iter(words).join(" "));
    let answer = Vec::from_iter(lab.ask(&cue).split_whitespace().map(|word| word.parse::<f32>().unwrap()));
    // A camera's numbers are of any size, so each is measured against its column.
    let slack = |at: usize| match name.starts_with("camera.") {
        true => 1e-4 * Vec4::from_slice(&expected[at / 4 * 4..]).abs().max_element(),
        false => 2e-5 + 1e-4 * expected[at].abs(),
    };
    let fits = |sign: f32| (0..expected.len()).all(|at| (sign * answer[at] - expected[at]).abs() <= slack(at));
    let is_right = answer.len() == expected.len() && (fits(1.0) || name.starts_with("quat.") && fits(-1.0));
    assert!(is_right, "{cue}\ngave {answer:?}\nand not {expected:?}");
}

/// Asks a guest all the questions.
pub(super) fn check(lab: &mut Lab) {
    let mut random = fastrand::Rng::with_seed(1);
    // No two are of one size and none is 0, so nothing divides by 0.
    let mut sizes = Vec::from_iter((10..200u8).map(|hundredths| f32::from(hundredths) / 100.0));
    for _ in 0..12 {
        random.shuffle(&mut sizes);
        let operands = Vec::from_iter(sizes[..32].iter().map(|&size| if random.bool() { size } else { -size }));
        solutions(&operands).iter().for_each(|(name, expected)| solves(lab, name, &operands, expected));
        check_singular(lab, Mat4::from_cols_slice(&operands));
    }
    check_edges(lab);
    check_camera(lab);
}

fn check_singular(lab: &mut Lab, m: Mat4) {
    let (twins, flat) = (Mat4::from_cols(m.x_axis, m.y_axis, m.x_axis, m.w_axis), Vec4::new(1.0, 0.0, 1.0, 1.0));
    for singular in [twins, twins.transpose(), m * Mat4::from_diagonal(flat)] {
        solves(lab, "inverse", singular.as_ref(), &[0.0; 16]);
    }
}

/// Where `glam` has no answer, or one of many.
fn check_edges(lab: &mut Lab) {
    let spread = |vectors: &[Vec3]| Vec::from_iter(vectors.iter().flat_map(|it| it.extend(0.0).to_array()));
    for (name, length) in [("vec2", 2), ("vec3", 3), ("vec4", 4)] {
        solves(lab, &format!("{name}.normalize"), &[0.0], &vec![0.0; length]);
        for at in 0..4 {
            solves(lab, &format!("{name}.equal"), Vec4::AXES[at].as_ref(), &[f32::from(at >= length)]);
        }
    }

    solves(lab, "inverse", &[0.0], &[0.0; 16]);
    solves(lab, "inverse", Mat4::from_translation(Vec3::NAN).as_ref(), &[0.0; 16]);
    let tiny = Mat4::from_scale_rotation_translation(Vec3::splat(1e-6), Quat::IDENTITY, vec3(1e6, 0.0, 0.0));
    solves(lab, "inverse", tiny.as_ref(), tiny.as_dmat4().inverse().as_mat4().as_ref());

    solves(lab, "euler_and_back", &[0.5, FRAC_PI_2, 0.2], &[0.3, FRAC_PI_2, 0.0]);
    solves(lab, "euler_and_back", &[0.5, -FRAC_PI_2, 0.2], &[0.7, -FRAC_PI_2, 0.0]);
    let slope = vec3(0.3, 0.5, -0.7);
    let unrolled = view::look_to_quat(-slope.normalize(), Vec3::Y).inverse();
    for (direction, up, expected) in [
        (Vec3::ZERO, Vec3::Y, Quat::IDENTITY),
        (Vec3::NEG_Y, Vec3::Y, Quat::from_rotation_x(FRAC_PI_2)),
        (Vec3::Y, Vec3::X, Quat::from_mat3(&Mat3::from_cols(Vec3::Z, Vec3::X, Vec3::Y))),
        (slope, Vec3::ZERO, unrolled),
        (slope, slope * 3.0, unrolled),
    ] {
        solves(lab, "quat.facing", &spread(&[direction, up]), expected.as_ref());
    }
    for (towards, up, as_if) in [
        (Vec3::ZERO, Vec3::Y, [Vec3::NEG_Z, Vec3::Y]),
        (Vec3::X, Vec3::ZERO, [Vec3::X, Vec3::Y]),
        (Vec3::NEG_Y, Vec3::Y, [Vec3::NEG_Y, Vec3::NEG_Z]),
        (Vec3::NEG_Z, Vec3::Z, [Vec3::NEG_Z, Vec3::Y]),
    ] {
        let expected = view::look_to_mat4(slope, as_if[0], as_if[1]);
        solves(lab, "look_at", &spread(&[slope, slope + towards, up]), expected.as_ref());
    }
}

/// The operands are its position, shake, rotation, zoom, aspect and viewport. Each in turn is made senseless.
fn check_camera(lab: &mut Lab) {
    let ranges = [[-900, 900], [-900, 900], [-9, 9], [-9, 9], [-720, 720], [1, 5], [1, 3], [0, 99], [0, 99]];
    let odd = [None, Some(0.0), Some(-2.0), Some(1e-9), Some(3e13), Some(f32::INFINITY), Some(f32::NAN)];
    let mut random = fastrand::Rng::with_seed(2);
    let screen = *lab.world().resource::<Screen>();
    for (field, value) in (0..11).flat_map(|field| odd.map(|value| (field, value))) {
        let ranges = ranges.into_iter().chain([[99, 700], [99, 500]]);
        let mut n = Vec::from_iter(ranges.map(|[low, high]| random.i32(8 * low..8 * high) as f32 / 8.0));
        n[field] = value.unwrap_or(n[field]);
        let camera = Camera2D {
            position: vec2(n[0], n[1]),
            shake_offset: vec2(n[2], n[3]),
            rotation: n[4],
            zoom: n[5],
            aspect: n[6],
            viewport: Rect::new(n[7], n[8], n[9], n[10]),
            ..Camera2D::default()
        };
        solves(lab, "camera.view", &n, camera.view_matrix(&screen).as_ref());
        solves(lab, "camera.projection", &n, camera.projection_matrix(&screen).as_ref());
        solves(lab, "camera.view_projection", &n, camera.view_projection_matrix(&screen).as_ref());
    }
}

#[test]
fn those_of_python_agree_with_glam_and_the_engine() {
    check(&mut Lab::in_folder(&build(checkout().join("tests/guests/python-solver")), "main", |builder| builder));
}

#[test]
fn the_camera_of_rust_agrees_with_the_engine() {
    let project = Project::new("handy", "");
    check_camera(&mut project.open());
}
