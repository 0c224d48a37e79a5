//! What frames look like.

use super::Stage;
use caffeine::Image;
use caffeine::types::{Parent, Position2D, Rotation2D, Scale2D, Sprite, SpriteShader, TextureFilter};

const RED: [u8; 4] = [255, 0, 0, 255];

/// One picture of 8×6 pixels three times: whole, trimmed to 3×2, and trimmed and turned. Red lies around the last two.
const PACKED: &str = r#"{ "meta": {}, "frames": [
    { "frame": { "x": 0, "y": 0, "w": 8, "h": 6 } },
    { "frame": { "x": 9, "y": 1, "w": 3, "h": 2 }, "spriteSourceSize": { "x": 1, "y": 3 }, "sourceSize": { "w": 8, "h": 6 } },
    { "frame": { "x": 13, "y": 1, "w": 3, "h": 2 }, "spriteSourceSize": { "x": 1, "y": 3 }, "sourceSize": { "w": 8, "h": 6 },
      "rotated": true }] }"#;

fn packed() -> Vec<u8> {
    let art = |x: u32, y: u32| [0, (60 + x * 30 + y * 100) as u8, 0, 255];
    let pixel = |x, y| match (x, y) {
        (1..4, 3..5) => art(x - 1, y - 3),
        (..=7, _) => [0; 4],
        (9..=11, 1..3) => art(x - 9, y - 1),
        (13..15, 1..4) => art(y - 1, 14 - x),
        _ => RED,
    };
    Image::from_fn([16, 6].into(), pixel).unwrap().to_png()
}

#[test]
fn trimmed_and_turned_frames_look_as_the_whole_one_however_they_are_placed() {
    let shader = b"fn sprite(in: Pixel) -> vec4f { return sample(in.uv) + vec4f(0.0, 0.0, in.uv.x * in.texture_size.y / 4.0, 0.0); }";
    let files = [("p.json", PACKED.as_bytes()), ("p.png", &packed()), ("s.wgsl", shader)];
    let mut stage = Stage::with(r#""Animator": { "sheet": "p.json" }, "Scale2D": { "x": 3, "y": 2 }"#, &files, false);
    let (hero, look) = (stage.hero, |stage: &mut Stage, frame: &str| {
        stage.animator().clip = frame.into();
        stage.run(1);
        stage.game.screenshot().unwrap()
    });
    let mut seen = Vec::new();
    for case in 0..12 {
        let world = stage.game.world_mut();
        let sprite = world.get_mut::<Sprite>(hero).unwrap();
        (sprite.flip_x, sprite.flip_y, sprite.filter) = (case & 1 != 0, case & 2 != 0, TextureFilter::Nearest);
        if case == 4 {
            sprite.origin = [0.625, 1.0].into();
            world.insert(hero, Rotation2D { angle: std::f32::consts::FRAC_PI_2 });
        } else if case == 8 {
            let parent = world.spawn((Position2D::default(), Scale2D { x: -1.0, y: 1.0 }));
            world.insert(hero, Parent { parent });
        }
        let whole = look(&mut stage, "0");
        assert_eq!(whole.pixels().iter().filter(|pixel| pixel[1] > 0).count(), 36, "{case}");
        assert!(look(&mut stage, "1") == whole && look(&mut stage, "2") == whole && !seen.contains(&whole), "{case}");
        seen.push(whole);
    }

    stage.game.world_mut().get_mut::<Sprite>(hero).unwrap().filter = TextureFilter::Linear;
    let shader = stage.game.assets().load_now("s.wgsl").unwrap();
    stage.game.world_mut().insert(hero, SpriteShader { shader, ..SpriteShader::default() });
    let (upright, turned) = (look(&mut stage, "1"), look(&mut stage, "2"));
    let is_alike = |(a, b): (&[u8; 4], &[u8; 4])| (0..4).all(|channel| a[channel].abs_diff(b[channel]) <= 1);
    assert!(upright.pixels().iter().zip(turned.pixels()).all(is_alike));
    assert!(turned.pixels().iter().all(|pixel| pixel[0] == 0), "a neighbour bleeds");
}

#[test]
fn a_cross_fade_mixes_the_frames_and_lets_no_background_through() {
    let mut stage = Stage::new(r#""Animator": { "sheet": "hero.json", "clip": "1", "fade": 0.13333333 }"#);
    assert_eq!(stage.game.screenshot().unwrap().pixel(16, 16), [32, 0, 0, 255], "before the first tick");
    stage.run(1);
    stage.animator().clip = "5".into();
    for (red, quads) in [(64, 2), (96, 2), (128, 2), (160, 2), (160, 2), (160, 2), (160, 2), (160, 1)] {
        stage.run(1);
        let [r, _, blue, _] = stage.game.screenshot().unwrap().pixel(16, 16);
        assert!(r.abs_diff(red) <= 1 && blue == 0, "{r} for {red}, and {blue} of the background");
        assert_eq!(stage.game.report().sprites, quads);
    }
}
