use caffeine_animation::{Clip, Frame, Sheet};
use caffeine_assets::{Dialect, Outline, Place};
use caffeine_package::{Library, Package};
use caffeine_schema::Rect;
use glam::Vec2;

use crate::{SheetFile, Sheets};

const ASEPRITE: &str = r#"{ "frames": [
  { "frame": { "x": 0, "y": 0, "w": 8, "h": 8 }, "duration": 100 },
  { "frame": { "x": 8, "y": 0, "w": 8, "h": 8 }, "duration": 200 },
  { "frame": { "x": 16, "y": 0, "w": 8, "h": 8 }, "duration": 400 }
], "meta": { "image": "a.png", "layers": [{ "cels": [{ "frame": 2, "data": "hit" }, { "frame": 9, "data": "far" }] }],
  "frameTags": [
    { "name": "on", "from": 0, "to": 1, "direction": "forward", "repeat": "3" },
    { "name": "back", "from": 1, "to": 2, "direction": "reverse" },
    { "name": "swing", "from": 0, "to": 2, "direction": "pingpong_reverse" }] } }"#;

const PACKED: &str = r#"{ "frames": {
  "run_10.png": { "frame": { "x": 1, "y": 2, "w": 3, "h": 4 }, "rotated": true,
    "spriteSourceSize": { "x": 5, "y": 6, "w": 3, "h": 4 }, "sourceSize": { "w": 10, "h": 20 }, "pivot": { "x": 0.5, "y": 1 } },
  "run_9.png": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } },
  "fx/coin.png": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } } },
  "animations": { "odd": ["fx/coin.png", "run_9.png"] }, "meta": {} }"#;

const WRITTEN: &str = r#"{ "caffeine": "sheet", "fps": 10, "frames": [[1, 2, 3, 4]],
  "grid": { "size": [8, 6], "columns": 2, "rows": 2, "margin": 1, "spacing": 2 },
  "clips": { "down": { "frames": "3-1", "playback": "ping_pong" }, // to and fro
    "odd": { "frames": [4, 0], "durations": [1, 0.5], "events": [{ "frame": 1, "name": "pop" }] }, } }"#;

fn bake(text: &str) -> Result<Sheet, String> {
    SheetFile::parse("f", text).and_then(|file| file.bake("f", "a.png".parse().unwrap())).map_err(|it| it.to_string())
}

fn clips(text: &str) -> Vec<String> {
    let line = |clip: &Clip| {
        let marks: String = clip.marks().iter().map(|mark| format!(" {}@{}", mark.name, mark.frame)).collect();
        format!("{} {:?} {:.2}{marks}", clip.name(), clip.frames(), clip.seconds())
    };
    bake(text).unwrap().clips().iter().map(line).collect()
}

#[test]
fn tags_have_their_direction_repeats_and_the_events_of_their_cels() {
    assert_eq!(clips(ASEPRITE), ["on [0, 1] 0.90", "back [2, 1] 0.60 hit@0", "swing [2, 1, 0] 0.90 hit@0"]);
}

#[test]
fn packed_frames_keep_their_place_and_make_clips_by_their_names() {
    assert_eq!(clips(PACKED), ["odd [2, 1] 0.17", "fx/coin [2] 0.08", "run [1, 0] 0.17"]);
    let (source, size, corner) = (Rect::new(1.0, 2.0, 4.0, 3.0), Vec2::new(10.0, 20.0), Vec2::new(5.0, -4.0));
    assert_eq!(bake(PACKED).unwrap().frames()[0], Frame { source, size, corner, rotated: true });
}

#[test]
fn a_written_sheet_has_its_grid_and_then_its_rectangles() {
    assert_eq!(clips(WRITTEN), ["down [3, 2, 1] 0.40", "odd [4, 0] 1.50 pop@1"]);
    let sources: Vec<_> = bake(WRITTEN).unwrap().frames()[3..].iter().map(|frame| frame.source).collect();
    assert_eq!(sources, [Rect::new(11.0, 9.0, 8.0, 6.0), Rect::new(1.0, 2.0, 3.0, 4.0)]);
}

#[test]
fn a_games_own_data_is_no_sheet() {
    let is_sheet = |text| Sheets::recognizes(&Outline::of(text));
    assert!([ASEPRITE, PACKED, WRITTEN, &ASEPRITE[..90]].into_iter().all(is_sheet));
    let others = [r#"{ "frames": 3 }"#, r#"{ "sheet": "a.json" }"#, r#"{ "caffeine": "no", "frames": 1, "meta": 2 }"#];
    assert!(!others.into_iter().any(is_sheet));
}

#[test]
fn mistakes_are_named() {
    for (text, old, new, expected) in [
        (ASEPRITE, "\"from\": 0", "\"from\": 9", "is from frame 9 back to"),
        (ASEPRITE, "\"x\": 8", "\"x\": -8", "frame 1 has a place or a size that is negative"),
        (ASEPRITE, "\"x\": 8", "\"x\": true", "f:3:24: invalid type"),
        (ASEPRITE, "200", "0", "shows a frame for 0 s"),
        (ASEPRITE, "\"reverse\"", "\"sideways\"", "unknown variant `sideways`"),
        (PACKED, "[\"fx/coin.png\"", "[\"x\"", "the animation `odd` has no frame `x`"),
        (PACKED, "\"frames\"", "\"textures\"", "multi-atlas"),
        (WRITTEN, "3-1", "3-5", "the clip `down` has frame 5, and the sheet has 0 to 4"),
        (WRITTEN, "3-1", "0-4000000000", "limit of 16384 frames"),
        (WRITTEN, "\"rows\": 2", "\"rows\": 65535", "make 131071 frames"),
        (WRITTEN, "[1, 0.5]", "[1]", "has 2 frames and 1 durations"),
        (WRITTEN, "\"frame\": 1", "\"frame\": 2", "its event `pop` is on 2"),
    ] {
        let problem = bake(&text.replacen(old, new, 1)).unwrap_err();
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn damaged_text_is_refused_or_gives_clips_of_frames_that_exist() {
    let (mut random, mut baked) = (fastrand::Rng::with_seed(8), 0);
    for _ in 0..6000 {
        let whole = [ASEPRITE, PACKED, WRITTEN][random.usize(..3)];
        let (from, to, length) = (random.usize(..whole.len() - 5), random.usize(..whole.len() - 5), random.usize(..5));
        let mut text = whole.to_owned();
        text.replace_range(to..to + random.usize(..5), &whole[from..from + length]);
        let Ok(sheet) = bake(&text) else { continue };
        for clip in sheet.clips() {
            assert!(clip.seconds() > 0.0 && clip.frames().iter().all(|&it| usize::from(it) < sheet.frames().len()));
        }
        baked += 1;
    }
    assert!(baked > 100);
}

#[test]
fn a_stale_image_is_looked_for_beside_the_sheet_and_never_outside_the_package() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["outside.png", "game/top.png", "game/.hidden/x.png", "game/art/old.png", "game/art/hero.png"] {
        std::fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(file), "").unwrap();
    }
    let library = Library::from(Package::loose(&folder.path().join("game"), "[package]\nname = 'game'").unwrap());
    let find = |sheet: &str, named| {
        crate::image::find(Place { file: "f", path: &sheet.parse().unwrap(), library: &library }, Some(named))
    };
    for (named, expected) in [
        ("../top.png", "top.png"),
        ("game:top.png", "top.png"),
        ("C:\\Users\\me\\old.png", "art/old.png"),
        ("/home/me/old.png", "art/old.png"),
        ("gone.png", "art/hero.png"),
        ("../../outside.png", "art/hero.png"),
        ("../.hidden/x.png", "art/hero.png"),
    ] {
        assert_eq!(find("art/hero.json", named).unwrap().as_str(), expected);
    }
    assert!(find("lost.json", "gone.png").unwrap_err().contains("`gone.png` is no PNG or JPEG in the package"));
}

#[test]
fn an_export_of_some_frames_keeps_the_tags_and_events_that_are_on_those() {
    let frame = |number| {
        format!(r#""hero {number}.aseprite": {{ "frame": {{ "x": 0, "y": 0, "w": 8, "h": 8 }}, "duration": 100 }}"#)
    };
    let meta = r#""meta": { "layers": [{ "cels": [{ "frame": 0, "data": "blink" }, { "frame": 5, "data": "step" }] }],
        "frameTags": [{ "name": "idle", "from": 0, "to": 1 }, { "name": "run", "from": 2, "to": 5 }] }"#;
    let text = format!(r#"{{ "frames": {{ {} }}, {meta} }}"#, [2, 3, 5].map(frame).join(","));
    assert_eq!(clips(&text), ["run [0, 1, 2] 0.30 step@2"]);
    assert_eq!(
        clips(&text.replace("frameTags", "other").replace("\"frame\": 5", "\"frame\": 1")),
        ["hero [0, 1, 2] 0.30 blink@0 step@1"]
    );
}
