//! Maps as they are drawn.

use crate::support::{Lab, Project, TILE_COLOURS, tile_layer};
use caffeine::Image;
use caffeine::glam::{UVec2, Vec2, vec2};
use caffeine::types::{Camera2D, Position2D, Sprite, TextureFilter, TileMap};
use caffeine_render::{RenderConfig, Renderer};

const BACKGROUND: [u8; 4] = [0, 0, 128, 255];
const RED: [u8; 4] = TILE_COLOURS[0];
const GREEN: [u8; 4] = TILE_COLOURS[1];

/// The map's top left is that of the window of 100×100.
fn shown(layers: &str) -> Project {
    let project = Project::new("mapper", "");
    let entity = r#"{ "name": "Level", "components": { "Position2D": { "x": -50, "y": 50 }, "TileMap": { "map": "maps/a.tmx" } } }"#;
    project.scene("a.json", entity).map(layers);
    project
}

fn cell(lab: &mut Lab, x: u32, y: u32) -> [u8; 4] {
    lab.screenshot().unwrap().pixel(x * 8 + 4, y * 8 + 4)
}

#[test]
fn no_neighbour_and_no_gap_shows_at_any_zoom_or_place() {
    // Half-transparent, so that an overlap would show as well.
    let project = shown(&tile_layer(r#"name="Ground" opacity="0.5" offsetx="0.37""#, "0"));
    let (mut lab, mut random) = (project.open(), fastrand::Rng::with_seed(1));
    let mut renderer = Renderer::offscreen(UVec2::splat(100), RenderConfig::default()).unwrap();
    let (level, mut snapshot) = (lab.world().find("Level").unwrap(), caffeine_graphics::RenderSnapshot::default());
    lab.ask("fill -100 -100 200 200 rock; fill 60000 60000 200 200 rock; turn 0 0; turn 1 1; turn 1 1");
    for round in 0..300 {
        let near = if round % 3 == 0 { vec2(8.0, -8.0) * 60_100.0 } else { vec2(-50.0, 50.0) };
        let camera = lab.world_mut().resource_mut::<Camera2D>();
        camera.position = near + vec2(random.f32(), random.f32()) * 16.0;
        // Edges that fall on the middles of pixels are where rounding decides.
        camera.position =
            if round % 5 == 0 { (camera.position * 2.0).round() / 2.0 + vec2(0.37, 0.0) } else { camera.position };
        camera.zoom = if round % 5 == 0 { 1.0 } else { 0.12 * 200_f32.powf(random.f32()) };
        camera.rotation = if round % 4 == 0 { random.f32() * 360.0 } else { 0.0 };
        let camera = *camera;
        lab.world_mut().get_mut::<TileMap>(level).unwrap().filter =
            [TextureFilter::Nearest, TextureFilter::Linear][random.usize(..2)];
        snapshot.extract(lab.world(), &Default::default(), 1.0, lab.assets());
        let picture = renderer.screenshot(&snapshot).unwrap();
        let odd = picture.pixels().iter().find(|&&[r, g, b, _]| r.abs_diff(128) > 1 || g > 0 || b > 0);
        assert_eq!(odd, None, "round {round}: {camera:?}");
    }
}

#[test]
fn flips_turn_a_tile_as_in_tiled() {
    let cells = Vec::from_iter((0..8_u32).map(|flips| (1 | flips << 29).to_string())).join(",");
    let project = shown(&format!(r#"<layer width="8" height="1"><data encoding="csv">{cells}</data></layer>"#));
    let marked = Image::from_fn(UVec2::splat(16), |x, y| if (x, y) == (2, 0) { GREEN } else { RED }).unwrap();
    let picture = project.write("art/tiles.png", marked.to_png()).open().screenshot().unwrap();
    let mark = |cell: u32| (0..64).map(|at| (at % 8, at / 8)).find(|&(x, y)| picture.pixel(cell * 8 + x, y) == GREEN);
    let expected = [(2, 0), (0, 2), (2, 7), (0, 5), (5, 0), (7, 2), (5, 7), (7, 5)];
    assert_eq!(Vec::from_iter((0..8).filter_map(mark)), expected);
}

#[test]
fn sprites_lie_between_layers_and_tiles_follow_the_scenes_time() {
    let layers = [tile_layer("", "114"), "<objectgroup/>".into(), tile_layer("", "2")].concat();
    let project = shown(&layers);
    let mut lab = project.open();
    let sprite = Sprite { scale: vec2(16.0, 8.0), ..Sprite::default() };
    lab.world_mut().spawn((Position2D { x: -42.0, y: 46.0 }, sprite));
    assert_eq!([0, 1, 2].map(|x| cell(&mut lab, x, 0)), [GREEN, [255; 4], TILE_COLOURS[3]]);
    lab.idle(6);
    assert_eq!(cell(&mut lab, 2, 0), GREEN);
    let level = lab.world().find("Level").unwrap();
    lab.world_mut().get_mut::<TileMap>(level).unwrap().hidden_layers = 0b101;
    assert_eq!([0, 2].map(|x| cell(&mut lab, x, 0)), [[255; 4], BACKGROUND]);
}

#[test]
fn parallax_offsets_and_repeated_images_move_with_the_camera() {
    let sky = r#"<imagelayer offsety="80" repeatx="1"><image source="../art/tiles.png"/></imagelayer>"#;
    let far = format!(r#"<group offsety="8" parallaxx="0.5">{}</group>"#, tile_layer(r#"offsety="8""#, "1"));
    let project = shown(&format!("{sky}{far}"));
    let mut lab = project.open();
    // With the middle of the view on the map's corner, parallax moves nothing.
    let mut seen_from = |x: f32| {
        lab.world_mut().resource_mut::<Camera2D>().position = vec2(x - 50.0, 0.0);
        let picture = lab.screenshot().unwrap();
        assert!((0..100).all(|x| [RED, GREEN].contains(&picture.pixel(x, 84)) && picture.pixel(x, 97) == BACKGROUND));
        (0..100).find(|&x| picture.pixel(x, 20) == RED)
    };
    assert_eq!([0.0, 40.0, -5000.0].map(&mut seen_from), [Some(50), Some(30), None]);
}

#[test]
fn a_frame_has_quads_only_for_what_is_in_view_and_never_too_many() {
    let project = shown(&tile_layer(r#"name="Ground""#, "0"));
    let mut lab = project.open();
    lab.ask("fill 0 0 1000 1000 lamp");
    let mut quads = |zoom: f32| {
        let camera = lab.world_mut().resource_mut::<Camera2D>();
        (camera.position, camera.zoom) = (Vec2::new(3950.0, -3950.0), zoom);
        let mut snapshot = caffeine_graphics::RenderSnapshot::default();
        snapshot.extract(lab.world(), &Default::default(), 1.0, lab.assets());
        snapshot.sprite_count()
    };
    assert_eq!(quads(1.0), 14 * 14);
    assert_eq!([0.01, 0.0001].map(&mut quads), [250 * 250; 2]);
}
