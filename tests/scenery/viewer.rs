//! `caffeine view MODEL`.

use super::{WHITE, square};
use crate::support::{Outcome, caffeine, component, read_json};
use caffeine::Image;
use caffeine::glam::{Quat, UVec2, Vec3, uvec2};
use caffeine_graphics::model::{Clip, Interpolation, Property, Timeline, Track};
use serde_json::Value;
use std::fs;
use std::path::Path;

const SIZE: UVec2 = uvec2(960, 720);

fn view(file: &Path, ticks: u32, input: &str) -> (Image, Value) {
    let outputs = tempfile::tempdir().unwrap();
    fs::write(outputs.path().join("input.txt"), input).unwrap();
    let arguments = format!("--headless --ticks {ticks} --input input.txt --screenshot a.png --dump a.json");
    Outcome::of(caffeine().current_dir(outputs.path()).arg("view").arg(file).args(arguments.split(' '))).succeeded();
    (
        Image::decode(&fs::read(outputs.path().join("a.png")).unwrap()).unwrap(),
        read_json(&outputs.path().join("a.json")),
    )
}

/// The middle and the size of the box around the pixels between the two lines of text that are `wanted`.
fn extent(picture: &Image, wanted: impl Fn([u8; 4]) -> bool) -> (UVec2, UVec2) {
    let all = (44..SIZE.y - 40).flat_map(|y| (0..SIZE.x).map(move |x| uvec2(x, y)));
    let found = all.filter(|at| wanted(picture.pixel(at.x, at.y)));
    let (min, max) = found.fold((SIZE, UVec2::ZERO), |(min, max), at| (min.min(at), max.max(at)));
    ((min + max) / 2, max.saturating_sub(min))
}

#[test]
fn it_frames_a_model_of_any_size_and_follows_the_mouse_and_the_keys() {
    let mut data = square(1);
    (data.nodes[0].transform.position, data.nodes[0].transform.scale) = (Vec3::splat(9000.0), Vec3::splat(700.0));
    let turned = |name: &str, angle: f32| {
        let values = [Quat::from_rotation_z(angle).to_array(); 2].concat();
        let track = Track { node: 0, property: Property::Rotation, interpolation: Interpolation::Linear, values };
        Clip { name: name.into(), timelines: vec![Timeline { times: vec![0.0, 2.0], tracks: vec![track] }] }
    };
    data.clips = vec![turned("Level", 0.0), turned("", std::f32::consts::FRAC_PI_4)];
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.caf");
    fs::write(&file, data.to_caf()).unwrap();
    let seen = |input: &str| {
        let (picture, dump) = view(&file, 5, input);
        let caption = component(&dump, "Caption", "Label")["text"].as_str().unwrap().to_owned();
        (extent(&picture, |pixel| pixel == WHITE), caption, dump)
    };

    // Dragging turns the camera to the front.
    let front = "0 mouse 400 400\n1 press MouseLeft\n2 mouse 475 362.5\n3 release MouseLeft\n";
    let (((_, slanted), caption, _), ((middle, size), ..)) = (seen(""), seen(front));
    assert_eq!(caption, "Level · 2.00 s · 1 of 2");
    assert!(
        slanted.x + 50 < slanted.y && size.x.abs_diff(size.y) <= 2 && (400..600).contains(&size.y),
        "{slanted} {size}"
    );
    assert!(middle.as_vec2().abs_diff_eq(SIZE.as_vec2() / 2.0, 2.0), "{middle}");
    let ((panned, far), ..) = seen(&format!("{front}3 wheel 0 -5\n3 press MouseRight\n4 mouse 575 362.5"));
    assert!(far.y.abs_diff(size.y / 2) <= 4 && panned.x.abs_diff(middle.x + 100) <= 2, "{far} {panned}");

    let ((_, diamond), caption, dump) = seen(&format!("{front}3 press Right\n4 press Space"));
    assert_eq!(
        (&*caption, &component(&dump, "Model", "SkeletalAnimator")["paused"]),
        ("Clip 1 · 2.00 s · 2 of 2", &true.into())
    );
    assert!(diamond.y.abs_diff(size.y) <= 4, "{diamond}");
    let ((_, rest), caption, _) = seen("1 press Right\n2 release Right\n3 press Right");
    assert_eq!((rest, &*caption), (slanted, "At rest"));

    fs::write(&file, &data.to_caf()[..90]).unwrap();
    Outcome::of(caffeine().arg("view").arg(&file).arg("--headless")).failed_with(&["a.caf"]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn the_characters_of_the_corpus_are_in_the_frame_in_their_colours_and_move() {
    let corpus = std::path::PathBuf::from(std::env::var_os("CAFFEINE_CORPUS").unwrap());
    let orange: fn([u8; 4]) -> bool = |[red, green, blue, _]| red > 150 && green < 150 && blue < 80;
    let green: fn([u8; 4]) -> bool = |[red, green, blue, _]| green > 90 && red < 100 && blue < 60;
    for (name, is_its_colour) in [("Fox", orange), ("CesiumMan", green)] {
        let file = corpus.join(format!("gltf/{name}/glTF-Binary/{name}.glb"));
        let [early, late] = [1, 30].map(|ticks| view(&file, ticks, "").0);
        let (middle, size) = extent(&late, is_its_colour);
        assert!(
            size.max_element() > 250 && middle.as_vec2().abs_diff_eq(SIZE.as_vec2() / 2.0, 120.0),
            "{middle} {size}"
        );
        assert!(early.pixels().iter().zip(late.pixels()).filter(|(early, late)| early != late).count() > 5000);
    }
}
