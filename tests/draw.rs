//! What systems draw, from a guest's call to the pixels.

use crate::support::{Lab, Project};
use caffeine::Image;
use caffeine::types::{Enemy, Position2D};

const RED: [u8; 4] = [255, 0, 0, 255];
const BACKGROUND: [u8; 4] = [0, 0, 128, 255];

fn after(lab: &mut Lab, cue: &str) -> Image {
    lab.attempt(cue);
    lab.screenshot().unwrap()
}

fn count(image: &Image, colour: [u8; 4]) -> usize {
    image.pixels().iter().filter(|&&pixel| pixel == colour).count()
}

#[test]
fn every_shape_is_drawn_and_is_no_part_of_the_world() {
    let project = Project::new("sketch", "");
    let (mut lab, mut plain) = (project.open(), project.open());
    let picture = after(&mut lab, "all");
    let places = [(20, 9), (20, 20), (90, 22), (40, 50), (50, 50), (70, 50)];
    let (green, yellow) = ([0, 255, 0, 255], [255, 255, 0, 255]);
    assert_eq!(places.map(|(x, y)| picture.pixel(x, y))[..2], [RED, green]);
    assert_eq!(places.map(|(x, y)| picture.pixel(x, y))[3..], [yellow, BACKGROUND, RED]);
    assert!(picture.pixel(84, 23)[1] > 200 && picture.pixel(60, 23) == BACKGROUND, "the arrow has a head");
    assert!(picture.pixels()[7800..9200].iter().filter(|pixel| pixel[0] > 128).count() > 100, "the text shows");
    assert_eq!(lab.report().draw_calls, 1);
    plain.idle(1);
    assert_eq!(lab.hash(), plain.hash());

    assert_eq!((count(&after(&mut lab, "many"), RED), lab.report().draw_calls), (5000, 1));
    assert_eq!(count(&after(&mut lab, ""), BACKGROUND), 100 * 100);
}

#[test]
fn a_drawing_outlasts_frames_faults_and_pauses() {
    let project = Project::new("sketch", "");
    let mut lab = project.open();
    let square = after(&mut lab, "square");
    assert_eq!(count(&square, RED), 400);
    assert!(lab.screenshot().unwrap() == square);
    assert!(after(&mut lab, "fault") == square && lab.guest().faults == 1);
    lab.ask("stop time");
    assert!(after(&mut lab, "") == square);
}

#[test]
fn a_surface_has_a_layer_and_follows_its_entity_between_ticks() {
    let project = Project::new("sketch", "");
    let moving = r#""Position2D": {}, "Velocity2D": { "x": 600 }, "Sprite": { "scale": [10, 10] }"#;
    project.scene("a.json", &format!(r#"{{ "name": "Box", "components": {{ {moving} }} }}"#));
    let mut lab = project.open();
    assert_eq!(count(&after(&mut lab, "behind"), RED), 400 - 50);
    let corner = after(&mut lab, "screen");
    assert_eq!((corner.pixel(0, 0), count(&corner, RED)), (RED, 100));
    lab.cue("follow");
    lab.step_for_picture().unwrap();
    let picture = lab.screenshot_between(0.5).unwrap();
    assert_eq!([64, 65, 84, 85].map(|x| picture.pixel(x, 50)), [BACKGROUND, RED, RED, BACKGROUND]);
}

#[test]
fn every_batch_of_a_parallel_system_draws() {
    let project = Project::new("sketch", "");
    let mut lab = Lab(project.builder().workers(2).open().unwrap());
    for row in 0..9000 {
        lab.world_mut().spawn((Enemy, Position2D { x: (row / 4096 * 20) as f32, y: 0.0 }));
    }
    let picture = after(&mut lab, "parallel");
    assert_eq!([50, 60, 70, 90].map(|x| picture.pixel(x, 50)), [RED, BACKGROUND, RED, RED]);
}

#[test]
fn colliders_and_contacts_show() {
    let project = Project::new("sketch", "");
    project.scene(
        "a.json",
        r#"{ "components": { "Position2D": { "y": -20.5 }, "Collider2D": { "size": [80, 20], "is_static": true } } },
        { "components": { "Position2D": {}, "RigidBody2D": { "restitution": 0 }, "Collider2D": { "shape": "circle", "radius": 10 } } }"#,
    );
    let mut lab = project.open();
    lab.idle(10);
    let picture = after(&mut lab, "colliders");
    assert_eq!(picture.pixel(20, 80), [0x4d, 0xab, 0xf7, 255]);
    assert!(picture.pixel(50, 60)[0] == 255, "the contact is marked");
    assert!(picture.pixel(45, 50)[1] > 20, "the ball is tinted");
}
