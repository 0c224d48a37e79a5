//! Input, assets, the camera and the game itself.

use crate::script::{Script, cued};
use caffeine_sdk::prelude::*;

pub fn add(app: &mut App) {
    app.system(look);
    app.system(act);
    app.on_stop(|| info!("stopping on tick {}", time().tick));
}

fn look(mut script: ResMut<Script>) {
    let answer = match script.cue.as_str() {
        "fire" => {
            let (fire, key) = (input::action("Fire"), input::button("F"));
            let edges = (fire.pressed, fire.just_pressed, fire.just_released);
            format!("{edges:?} {} {:?}", key.pressed, input::first_pressed())
        }
        "axes" => format!("{} {}", input::movement(), input::axis_delta("MoveY")),
        "mouse" => {
            let (at, world) = (input::mouse_position(), input::mouse_world().round());
            let (moved, wheel) = (input::mouse_delta(), input::mouse_wheel());
            format!("{at} {world} {moved} {wheel} {:?}", input::pads())
        }
        "bindings" => {
            let (fire, zoom) = (input::action_bindings("Fire"), input::axis_bindings("Zoom"));
            format!("{fire:?} {zoom:?}")
        }
        "assets" => {
            let both = ["art/coin.png", "art/gone.png"].map(assets::load);
            format!(
                "{:?}",
                both.map(|it| (assets::status(it), assets::image_size(it)))
            )
        }
        "camera 3d" => aim(),
        "random" => {
            assert!(
                (1..=6).contains(&random::int(1..=6)) && random::in_circle(2.0).length() <= 2.0
            );
            random::bits().to_string()
        }
        _ => return,
    };
    script.answer = answer.as_str().into();
}

fn aim() -> String {
    let mut eye = Camera3D::perspective(Vec3::ZERO, vec3(1.0, 0.0, 2.0));
    eye.orbit(std::f32::consts::FRAC_PI_2, 0.6_f32.asin(), 10.0);
    set_resource(eye);
    let middle = camera::project(eye.look_at).unwrap();
    let ray = camera::ray(middle);
    // Adding 0 turns -0 into 0.
    let ground = ray.hit_plane(Vec3::ZERO, Vec3::Y).unwrap().round() + 0.0;
    let ball = ray.distance_to_sphere(eye.look_at, 1.0).unwrap().round();
    let behind = camera::project(eye.eye() - eye.forward());
    let forwards = eye.on_ground(Vec2::Y).round() + 0.0;
    format!("{} {ground} {ball} {behind:?} {forwards}", middle.round())
}

fn act(mut camera: ResMut<Camera2D>) {
    if cued("rebind") {
        assert!(input::bind_action("Fire", &["NoSuchKey"]).is_err());
        input::bind_action("Fire", &["G"]).unwrap();
        input::bind_axis("Zoom", &["-Q", "E"]).unwrap();
        input::set_relative_mouse(true);
        game::set_fullscreen(true);
    }
    if cued("camera") {
        (camera.position, camera.zoom) = (vec2(100.0, 50.0), 2.0);
        drop(camera);
        let corner = camera::world_to_screen(vec2(110.0, 60.0));
        assert_eq!(corner.round(), vec2(180.0, 100.0));
    }
    if cued("teleport") {
        find("Box").unwrap().teleport(vec2(80.0, 0.0));
    }
    if cued("quit") {
        game::quit();
    }
}
