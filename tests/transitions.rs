//! What each transition shows. Its midpoint is also saved under `target/tmp/transitions`, to look at.

use crate::support::{Lab, Project, assert_mentions, errors, logged, solid};
use caffeine::Image;
use std::path::Path;

const BLACK: [u8; 3] = [0, 0, 0];
const NAVY: [u8; 3] = [0, 0, 128];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const WHITE: [u8; 3] = [255, 255, 255];
const YELLOW: [u8; 3] = [255, 255, 0];

/// `a` is a white box and `b` a green one, on the game's navy. The menu is a smaller yellow one.
fn project() -> Project {
    let project = Project::new("director", "");
    project.scene("a.json", &solid("#fff", [60, 60])).scene("b.json", &solid("#0f0", [60, 60]));
    let curtain = r##"{ "components": { "Enemy": {}, "Position2D": { "y": 100 }, "Sprite": { "tint": "#f00", "scale": [100, 100] } } }"##;
    project.scene("menu.json", &solid("#ff0", [20, 20])).scene("curtain.json", curtain);
    project
}

fn picture(lab: &mut Lab, name: &str) -> Image {
    let (image, folder) = (lab.screenshot().unwrap(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("transitions"));
    std::fs::create_dir_all(&folder).unwrap();
    image.save_png(folder.join(name).with_extension("png")).unwrap();
    image
}

/// The runs of one colour along some pixels.
fn runs(pixels: impl Iterator<Item = [u8; 4]>) -> Vec<([u8; 3], u32)> {
    let colours: Vec<_> = pixels.map(|[r, g, b, _]| [r, g, b]).collect();
    colours.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect()
}

fn row(image: &Image) -> Vec<([u8; 3], u32)> {
    runs((0..100).map(|x| image.pixel(x, 50)))
}

fn column(image: &Image) -> Vec<([u8; 3], u32)> {
    runs((0..100).map(|y| image.pixel(50, y)))
}

#[test]
fn a_cut_shows_the_new_scene_on_the_next_tick() {
    let project = project();
    let mut lab = project.open();
    lab.change("switch b.json cut");
    assert_eq!((row(&picture(&mut lab, "cut")), lab.is_changing()), (vec![(NAVY, 20), (GREEN, 60), (NAVY, 20)], false));
}

#[test]
fn a_switch_fades_through_black_in_half_a_second() {
    let project = project();
    let mut lab = project.open();
    lab.ask("switch b.json");
    lab.idle(5);
    assert_eq!(row(&picture(&mut lab, "fade-out"))[1], ([170, 170, 170], 60));
    lab.idle(10);
    assert_eq!((row(&picture(&mut lab, "fade")), lab.stack()), (vec![(BLACK, 100)], "a.json".into()));
    lab.idle(5);
    assert_eq!(row(&picture(&mut lab, "fade-in"))[1], ([0, 85, 0], 60));
    assert_eq!(row(&lab.screenshot_between(0.0).unwrap())[1], ([0, 68, 0], 60));
    lab.idle(9);
    assert!(lab.is_changing());
    lab.idle(1);
    assert_eq!((row(&lab.screenshot().unwrap())[1], lab.is_changing()), ((GREEN, 60), false));

    lab.ask("switch a.json red 0.1");
    lab.idle(3);
    assert_eq!(row(&picture(&mut lab, "fade-red")), [(RED, 100)]);
}

#[test]
fn a_slide_shows_half_of_each_scene() {
    let project = project();
    let mut lab = project.open();
    lab.ask("switch b.json left 1");
    lab.idle(30);
    assert_eq!(row(&picture(&mut lab, "slide")), [(WHITE, 30), (NAVY, 40), (GREEN, 30)]);
    lab.idle(30);
    lab.ask("push a.json x down 1");
    lab.idle(30);
    assert_eq!(column(&picture(&mut lab, "slide-down")), [(WHITE, 30), (NAVY, 40), (GREEN, 30)]);
}

#[test]
fn a_menu_slides_in_and_out_over_a_scene_that_stays() {
    let project = project();
    let mut lab = project.open();
    lab.ask("over menu.json left 1");
    lab.idle(30);
    assert_eq!(row(&picture(&mut lab, "slide-over")), [(NAVY, 20), (WHITE, 60), (NAVY, 10), (YELLOW, 10)]);
    lab.idle(30);
    assert_eq!(row(&lab.screenshot().unwrap())[1..4], [(WHITE, 20), (YELLOW, 20), (WHITE, 20)]);
    lab.ask("pop x left 1");
    lab.idle(30);
    assert_eq!(row(&lab.screenshot().unwrap()), [(YELLOW, 10), (NAVY, 10), (WHITE, 60), (NAVY, 20)]);
    lab.idle(30);
    lab.change("push menu.json x");
    assert_eq!(row(&lab.screenshot().unwrap()), [(NAVY, 40), (YELLOW, 20), (NAVY, 40)]);
}

#[test]
fn a_guest_drives_a_transition_from_a_scene_that_outlives_the_change() {
    let project = project();
    let mut lab = project.open();
    lab.ask("switch b.json by curtain.json");
    lab.idle(5);
    assert_eq!(column(&picture(&mut lab, "driven-out")), [(RED, 50), (WHITE, 30), (NAVY, 20)]);
    lab.idle(5);
    assert_eq!((column(&picture(&mut lab, "driven")), lab.stack()), (vec![(RED, 100)], "a.json".into()));
    lab.idle(5);
    assert_eq!(column(&picture(&mut lab, "driven-in")), [(NAVY, 20), (GREEN, 30), (RED, 50)]);
    lab.idle(5);
    assert_eq!(lab.ask("phase; get session note"), r#"Idle 0; Some("left curtain.json")"#);

    // With no such scene there is no transition, and still the change.
    lab.change("switch a.json by gone.json");
    assert_eq!((lab.stack().as_str(), lab.is_changing()), ("a.json", false));
    assert_mentions(&errors().concat(), &["gone.json: no such file"]);
    project.write("idle.json", r#"{ "version": 1, "guests": [] }"#);
    lab.change("switch b.json by idle.json");
    assert_eq!((lab.stack().as_str(), lab.is_changing()), ("b.json", false));
    assert_mentions(&errors().concat(), &["idle.json: it runs no guest"]);

    lab.ask("switch a.json by menu.json");
    lab.idle(700);
    assert_eq!(logged().iter().filter(|(_, line)| line.contains("menu.json has not called `proceed`")).count(), 1);
}

#[test]
fn a_child_is_drawn_where_its_parent_has_moved_to_in_the_same_tick() {
    let project = project();
    let parent =
        r#"{ "name": "P", "components": { "Position2D": {}, "Velocity2D": { "x": 600 }, "Scale2D": { "x": -2 } } }"#;
    let child = r#"{ "parent": "P", "components": { "Position2D": { "x": 10 }, "Sprite": { "scale": [5, 5] } } }"#;
    let mut lab = project.scene("a.json", &format!("{parent}, {child}")).open();
    lab.step_for_picture().unwrap();
    assert_eq!(row(&lab.screenshot().unwrap()), [(NAVY, 35), (WHITE, 10), (NAVY, 55)]);
    assert_eq!(row(&lab.screenshot_between(0.5).unwrap()), [(NAVY, 30), (WHITE, 10), (NAVY, 60)]);
}
