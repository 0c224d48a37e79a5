use caffeine_scene::Transform3D;
use glam::{Quat, Vec3, vec3};

use super::*;
use crate::scenery::{Camera3D, Projection};

#[test]
fn rays_points_and_the_matrix_agree() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut between = |low: f32, high: f32| low + random.f32() * (high - low);
    for round in 0..500 {
        let [position, look_at, anchor] = [(); 3].map(|()| Vec3::from([(); 3].map(|()| between(-9.0, 9.0))));
        let camera = Camera3D {
            position,
            // Straight down leaves `up` without a say.
            look_at: if round % 10 < 2 { position - Vec3::Y } else { look_at },
            projection: [Projection::Perspective, Projection::Orthographic][round % 2],
            fov: between(0.3, 2.0),
            viewport: Rect::new(between(0.0, 99.0), between(0.0, 99.0), between(99.0, 700.0), between(99.0, 500.0)),
            anchor,
            anchor_rotation: Quat::from_rotation_y(between(0.0, 6.0)),
            ..Camera3D::default()
        };
        let (view, clip) = (camera.view(&Screen::default()), vec2(between(-1.0, 1.0), between(-1.0, 1.0)));
        let on_screen = camera.viewport.center() + clip * camera.viewport.size() * vec2(0.5, -0.5);
        let ray = view.ray(on_screen);
        let point = ray.origin + ray.direction * between(3.0, 50.0);
        assert!(
            ray.direction.is_normalized() && view.project(point).unwrap().abs_diff_eq(on_screen, 0.05),
            "{camera:?}"
        );
        assert!(view.to_clip().project_point3(point - view.eye()).truncate().abs_diff_eq(clip, 1e-3), "{camera:?}");
        assert_eq!(view.project(ray.origin - ray.direction), None);
        let middle = view.ray(camera.viewport.center()).direction;
        assert!(middle.abs_diff_eq(camera.anchor_rotation * (camera.look_at - position).normalize(), 1e-4));
    }
}

#[test]
fn following_starts_at_the_target_lags_alike_at_any_tick_rate_and_outlasts_it() {
    for rate in [10, 60, 240] {
        let mut world = Stage::new().world;
        let target = world.spawn((Transform3D { position: Vec3::Y * 100.0, ..Transform3D::IDENTITY },));
        *world.resource_mut() = Camera3D { target, smoothing: 0.4, ..Camera3D::default() };
        world.resource_mut::<Time>().dt = 1.0 / rate as f32;
        for tick in 0..=rate {
            world.get_mut::<Transform3D>(target).unwrap().position.x = 3.0 * tick as f32 / rate as f32;
            update_camera(&mut world);
        }
        world.despawn(target);
        update_camera(&mut world);
        let (eye, lag) = (world.resource::<Camera3D>().view(&Screen::default()).eye(), 1.2 * (1.0 - (-2.5_f32).exp()));
        assert!(eye.abs_diff_eq(vec3(3.0 - lag, 102.0, 6.0), 1e-3), "{eye} at {rate}");
    }
}

#[test]
fn a_camera_turns_with_a_child_and_is_not_scaled_by_it() {
    let mut stage = Stage::new();
    let turned = Transform3D {
        rotation: Quat::from_rotation_y(std::f32::consts::FRAC_PI_2),
        scale: Vec3::splat(2.0),
        position: Vec3::X,
    };
    let body = stage.world.spawn((turned,));
    let head = stage.world.spawn((Transform3D { position: Vec3::Y, ..Transform3D::IDENTITY },));
    stage.world.set_parent(head, body).unwrap();
    *stage.world.resource_mut() = Camera3D {
        position: Vec3::NEG_Z,
        look_at: Vec3::Z,
        target: head,
        turns_with_target: true,
        ..Camera3D::default()
    };
    stage.capture();
    update_camera(&mut stage.world);
    let view = stage.world.resource::<Camera3D>().view(&Screen::default());
    assert!(view.eye().abs_diff_eq(Vec3::Y * 2.0, 1e-5) && view.forward().abs_diff_eq(Vec3::X, 1e-5), "{view:?}");
}
