//! What widgets look like.

use super::Desk;
use crate::support::{Outcome, caffeine, widgets_folder};
use caffeine::Image;
use caffeine::types::UIWidget;

#[test]
fn a_button_shows_each_state_and_fades_between_them() {
    let colours = "'idle_color': '#800000', 'hover_color': '#008000', 'pressed_color': '#000080'";
    let style = "'border_radius': 20, 'border_width': 4, 'border_color': '#fff'";
    let place = "'anchor': 'top_left', 'offset': [20, 20], 'size': [100, 60]";
    let button = format!("'Button': {{ {colours} }}, 'UIStyle': {{ {style} }}, 'RectTransform': {{ {place} }}");
    let mut desk = Desk::new(&[("Go", "", &button)]);
    let fill = |desk: &mut Desk| desk.lab.screenshot().unwrap().pixel(70, 50);

    let idle = desk.lab.screenshot().unwrap();
    assert_eq!(
        [(70, 50), (70, 22), (22, 22), (70, 17)].map(|(x, y)| idle.pixel(x, y)),
        [[128, 0, 0, 255], [255; 4], [0, 0, 0, 255], [0, 0, 0, 255]]
    );
    assert!((20..40).any(|x| (30..225).contains(&idle.pixel(x, 24)[1])), "the corner is smooth");
    let [red, green, ..] = fill(desk.point("Go", [0.5, 0.5], ";;"));
    assert!(red.abs_diff(64) < 4 && green.abs_diff(64) < 4, "{red} {green}");
    assert_eq!(fill(desk.wait(5)), [0, 128, 0, 255]);
    assert_eq!(fill(desk.act("press MouseLeft")), [0, 0, 128, 255]);

    desk.act("mouse 500 500, release MouseLeft").edit("Go", |go: &mut UIWidget| go.autofocus = true).wait(9);
    assert_eq!(desk.lab.screenshot().unwrap().pixel(70, 17), [0xf7, 0xab, 0x4a, 255]);
    assert!(fill(desk.edit("Go", |go: &mut UIWidget| go.interactable = false).wait(9))[0] < 100);
}

#[test]
fn the_showcase_is_the_same_picture_at_double_density() {
    let out = tempfile::tempdir().unwrap();
    let [single, double] = ["1", "2"].map(|density| {
        let mut run = caffeine();
        run.current_dir(out.path()).arg("run").arg(widgets_folder()).args(["--density", density]);
        Outcome::of(run.args("--headless --ticks 30 --size 640x360 --screenshot a.png --data .".split(' ')))
            .succeeded();
        Image::decode(&std::fs::read(out.path().join("a.png")).unwrap()).unwrap()
    });
    assert_eq!([single.size(), double.size()].map(|size| size.to_array()), [[640, 360], [1280, 720]]);
    assert!(single.pixels().contains(&[0xf7, 0xab, 0x4a, 255]));
    assert!(single.mean().iter().zip(double.mean()).all(|(one, other)| (one - other).abs() < 0.02 * other));
}
