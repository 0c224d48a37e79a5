//! These look at the files as a game gets them: decoded from their bytes.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::sync::LazyLock;

use image::RgbaImage;
use image::imageops::{crop_imm, rotate90};
use serde_json::Value;

use super::palette::{CLEAR, PALETTE, rgba};

static FILES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| super::files().into_iter().collect());

fn decode(bytes: &[u8]) -> RgbaImage {
    image::load_from_memory(bytes).unwrap().into_rgba8()
}

fn files(extension: &str) -> impl Iterator<Item = (&String, &Vec<u8>)> {
    FILES.iter().filter(move |(name, _)| name.ends_with(extension))
}

fn cell(image: &RgbaImage, (width, height): (u32, u32), column: u32, row: u32) -> RgbaImage {
    crop_imm(image, column * width, row * height, width, height).to_image()
}

/// Every clip of every sheet, as its file's name, its own name and its frames.
fn clips() -> Vec<(String, String, Vec<RgbaImage>)> {
    let mut clips = Vec::new();
    for (name, bytes) in files(".json") {
        let sheet: Value = serde_json::from_slice(bytes).unwrap();
        let (folder, _) = name.rsplit_once('/').unwrap();
        let image = decode(&FILES[&format!("{folder}/{}", sheet["image"].as_str().unwrap())]);
        let number = |value: &Value| value.as_u64().unwrap() as u32;
        let (size, columns) = (&sheet["grid"]["size"], number(&sheet["grid"]["columns"]));
        let frame = |at: u32| cell(&image, (number(&size[0]), number(&size[1])), at % columns, at / columns);
        for (clip, settings) in sheet["clips"].as_object().unwrap() {
            let frames = settings["frames"].as_array().unwrap().iter().map(number).map(frame);
            clips.push((name.clone(), clip.clone(), frames.collect()));
        }
    }
    clips
}

/// How many pixels differ between a column and the next one round.
fn change(image: &RgbaImage, x: u32) -> usize {
    (0..image.height()).filter(|&y| image[(x, y)] != image[((x + 1) % image.width(), y)]).count()
}

#[test]
fn the_committed_files_are_what_the_code_makes() {
    for (name, bytes) in FILES.iter() {
        let committed = fs::read(crate::folder().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        // Another version of the encoder may pack the same pixels differently.
        let is_same = if name.ends_with(".png") { decode(&committed) == decode(bytes) } else { committed == *bytes };
        assert!(is_same, "{name} is out of date: run `cargo run --bin game-art`");
    }
}

#[test]
fn every_pixel_is_clear_or_in_the_palette() {
    let colours: HashSet<_> = PALETTE.iter().map(|colour| rgba(colour.0)).chain([rgba(CLEAR)]).collect();
    assert_eq!(colours.len(), PALETTE.len() + 1, "two entries share a letter or a colour");
    for (name, bytes) in files(".png") {
        assert!(decode(bytes).pixels().all(|pixel| colours.contains(&pixel.0)), "{name}");
    }
}

#[test]
fn every_frame_shows_something_and_differs_from_the_one_before() {
    for (sheet, clip, frames) in clips() {
        // What has crumbled ends as nothing.
        let shown = &frames[..frames.len() - usize::from(clip == "crumble")];
        assert!(shown.iter().all(|frame| frame.pixels().any(|pixel| pixel[3] > 0)), "{sheet}: {clip}");
        assert!(frames.windows(2).all(|pair| pair[0] != pair[1]), "{sheet}: {clip}");
    }
}

#[test]
fn what_stands_or_walks_touches_the_floor_of_its_cell() {
    // A moth's `walk` is a flight.
    let on_foot = |sheet: &str, clip: &str| ["idle", "walk", "run"].contains(&clip) && !sheet.contains("moth");
    for (sheet, clip, frames) in clips().into_iter().filter(|(sheet, clip, _)| on_foot(sheet, clip)) {
        let touches = |frame: &RgbaImage| frame.rows().next_back().unwrap().any(|pixel| pixel[3] > 0);
        assert!(frames.iter().any(touches), "{sheet}: {clip}");
    }
}

#[test]
fn scenery_changes_no_more_across_its_seam_than_elsewhere() {
    let layers = files(".png").filter(|(name, _)| name.contains("/back/"));
    let mut images: Vec<_> = layers.map(|(name, bytes)| (name.as_str(), decode(bytes))).collect();
    let ground = decode(&FILES["survivors/art/ground.png"]);
    images.extend([("the ground's rows", rotate90(&ground)), ("the ground's columns", ground)]);
    assert_eq!(images.len(), 11);
    for (name, image) in images {
        let last = image.width() - 1;
        let usual = (0..last).map(|x| change(&image, x)).sum::<usize>() / last as usize;
        assert!(change(&image, last) <= 2 * usual + 4, "{name}: {} against {usual}", change(&image, last));
    }
}

#[test]
fn the_farthest_layers_and_the_ground_hide_what_is_behind_them() {
    for (name, bytes) in files("-0.png").chain(files("/ground.png")) {
        assert!(decode(bytes).pixels().all(|pixel| pixel[3] == 255), "{name}");
    }
}

#[test]
fn a_closed_side_of_ground_has_no_gap_and_is_the_same_whatever_lies_opposite() {
    let tiles = decode(&FILES["platformer/art/tiles.png"]);
    for (row, open) in [0, 4, 8].into_iter().flat_map(|row| (0..16).map(move |open| (row, open))) {
        let tile = |open| cell(&tiles, (16, 16), open, row);
        // A side's bit, the opposite side's, and where its pixels lie.
        for (side, opposite, (x, y, width, height)) in
            [(1, 4, (0, 0, 16, 1)), (2, 8, (15, 0, 1, 16)), (4, 1, (0, 15, 16, 1)), (8, 2, (0, 0, 1, 16))]
        {
            let edge = |open| crop_imm(&tile(open), x, y, width, height).to_image();
            if open & side == 0 {
                assert!(edge(open) == edge(open & !opposite), "side {side} of tile {open} in row {row}");
                assert!(edge(open).pixels().all(|pixel| pixel[3] == 255), "tile {open} in row {row} has a gap");
            }
        }
    }
}
