use caffeine_schema::Rect;
use glam::{Vec2, vec2};

use super::*;

impl Stage {
    /// A scene of one picture, which outlives its entities.
    fn scene(&mut self, text: &str, background: Color) -> RenderSnapshot {
        self.world.clear();
        self.spawn(0.0, 0.0, self.sprite(text));
        self.extract();
        let mut snapshot = std::mem::replace(&mut self.snapshot, RenderSnapshot::new(Color::BLACK, Filter::Nearest));
        snapshot.background = background;
        snapshot
    }

    fn shaded_scene(&mut self, text: &str, background: Color, expression: &str, max_layer: i32) -> RenderSnapshot {
        let shader = self.shader(&format!("s{}", self.assets.generation()), "screen", expression);
        *self.world.resource_mut() = ScreenShader { shader, max_layer, ..ScreenShader::default() };
        let snapshot = self.scene(text, background);
        *self.world.resource_mut() = ScreenShader::default();
        snapshot
    }

    fn frame(&mut self, layers: &[Layer<'_>]) -> String {
        letters(&self.covered(layers, Color::TRANSPARENT))
    }

    fn covered(&mut self, layers: &[Layer<'_>], cover: Color) -> Image {
        self.renderer.screenshot_frame(&Frame { layers: layers.iter().copied(), cover }).unwrap()
    }
}

const MIRROR: &str = "sample(vec2f(1.0 - in.uv.x, in.uv.y))";

fn at(snapshot: &RenderSnapshot, x: f32, y: f32) -> Layer<'_> {
    Layer { shift: vec2(x, y), ..Layer::new(snapshot) }
}

fn over(snapshot: &RenderSnapshot, x: f32) -> Layer<'_> {
    Layer { background: false, ..at(snapshot, x, 0.0) }
}

#[test]
fn layers_stack_each_with_its_own_camera() {
    let mut stage = Stage::new(4, 2);
    let game = stage.scene("RG", Color::BLUE);
    stage.camera().position = vec2(-1.0, 1.0);
    let menu = stage.scene("W_", Color::YELLOW);
    *stage.camera() = Camera2D { viewport: Rect::new(2.0, 0.0, 2.0, 2.0), ..Camera2D::default() };
    let inset = stage.scene("M_", Color::YELLOW);
    assert_eq!(stage.frame(&[]), "#### ####");
    assert_eq!(stage.frame(&[Layer::new(&game), over(&menu, 0.0)]), "BRGB BBWB");
    assert_eq!((stage.renderer.stats().sprites, stage.renderer.stats().draw_calls), (2, 2));
    assert_eq!(stage.frame(&[Layer::new(&game), Layer::new(&menu)]), "YYYY YYWY");
    assert_eq!(stage.frame(&[over(&menu, 0.0)]), "#### ##W#");
    assert_eq!(stage.frame(&[Layer::new(&game), at(&inset, -0.25, 0.0)]), "BMYB BYYB");
}

#[test]
fn a_shift_moves_the_finished_layer_inside_the_letterbox() {
    let mut stage = Stage::scaled(uvec2(4, 2), uvec2(6, 2));
    // Wider than the screen, so that a shift must not bring its hidden part in.
    let (old, new) = (stage.scene("MRG__M MBY__M", Color::WHITE), stage.scene("RRGG", Color::BLUE));
    assert_eq!(stage.frame(&[at(&old, 0.25, 0.0)]), "##RGW# ##BYW#");
    assert_eq!(stage.frame(&[at(&old, -0.25, 0.5)]), "###### #GWW##");
    assert_eq!(stage.frame(&[at(&old, -0.5, 0.0), at(&new, 0.5, 0.0)]), "#WWRR# #WWBB#");
    assert_eq!(stage.frame(&[at(&old, 1.0, 0.0), at(&old, 0.0, f32::NEG_INFINITY)]), "###### ######");
    assert_eq!(stage.renderer.stats().draw_calls, 0);
}

#[test]
fn a_slide_is_two_pictures_side_by_side_at_any_window_size() {
    let mut random = fastrand::Rng::with_seed(1);
    for pixels in [uvec2(37, 23), uvec2(61, 19)] {
        let mut stage = Stage::scaled(uvec2(7, 3), pixels);
        let old = stage.scene("RG_BY WM_RG", Color::WHITE);
        let new = stage.shaded_scene("GB_ YRM", Color::BLUE, MIRROR, 0);
        let [old_rows, new_rows] = [&old, &new].map(|scene| stage.frame(&[Layer::new(scene)]));
        let width = old_rows.split(' ').nth(10).unwrap().trim_matches('#').len();
        for progress in Vec::from_iter((0..20).map(|_| random.f32()).chain([0.0, 0.5, 1.0])) {
            let mut layers = [at(&old, -progress, 0.0), at(&new, 1.0 - progress, 0.0)];
            random.shuffle(&mut layers);
            let gone = (progress * width as f32 - 0.5).ceil() as usize;
            for ((found, old), new) in stage.frame(&layers).split(' ').zip(old_rows.split(' ')).zip(new_rows.split(' '))
            {
                let both = [old, new].map(|row| row.trim_matches('#')).concat();
                assert_eq!(found, old.replace(old.trim_matches('#'), both.get(gone..gone + width).unwrap_or("")));
            }
        }
    }
}

#[test]
fn the_cover_comes_last_and_leaves_the_bars_alone() {
    let mut stage = Stage::scaled(uvec2(2, 1), uvec2(4, 1));
    let scene = stage.shaded_scene("R_", Color::WHITE, MIRROR, 0);
    let layers = [Layer::new(&scene)];
    assert_eq!(letters(&stage.covered(&layers, Color::GREEN.with_alpha(0.0))), "#WR#");
    assert_eq!(stage.renderer.stats().draw_calls, 2);
    assert_near(stage.covered(&layers, Color::BLACK.with_alpha(0.5)).pixel(2, 0), [127, 0, 0, 255]);
    let black = [0, 0, 0, 255];
    assert_eq!(
        stage.covered(&layers, Color::hex(0x123456)).pixels(),
        [black, [18, 52, 86, 255], [18, 52, 86, 255], black]
    );
    assert_eq!(letters(&stage.covered(&[], Color::RED)), "RRRR");
}

#[test]
fn a_screen_shader_takes_in_what_is_below_and_not_what_is_above() {
    let mut stage = Stage::scaled(uvec2(4, 1), uvec2(6, 1));
    let (game, top) = (stage.scene("RGBY", Color::BLACK), stage.scene("___M", Color::BLACK));
    let [menu, sharp_menu] = [0, -1].map(|max_layer| stage.shaded_scene("W___", Color::BLACK, MIRROR, max_layer));
    let red_to_blue = stage.shaded_scene("____", Color::BLACK, "sample(in.uv).bgra", 0);
    let game = Layer::new(&game);
    assert_eq!(stage.frame(&[game, over(&menu, 0.0)]), "#YBGW#");
    assert_eq!(stage.frame(&[game, over(&sharp_menu, 0.0)]), "#WBGR#");
    assert_eq!(stage.frame(&[game, over(&sharp_menu, 0.0), over(&top, 0.0)]), "#WBGM#");
    assert_eq!(stage.frame(&[game, over(&sharp_menu, 0.0), over(&red_to_blue, 0.0), over(&menu, 0.0)]), "#BGRW#");
    // Shifted, it changes only what it lies over.
    assert_eq!(stage.frame(&[game, over(&red_to_blue, 0.25)]), "#RGRC#");
    assert_eq!(stage.frame(&[game, over(&red_to_blue, 0.25), over(&red_to_blue, -0.75)]), "#BGRC#");
    assert_eq!(stage.frame(&[game, over(&red_to_blue, -0.5), over(&sharp_menu, 0.0)]), "#WBGB#");
}

#[test]
fn a_screen_shader_never_reads_the_bars_and_is_told_where_it_is() {
    let mut stage = Stage::scaled(uvec2(2, 1), uvec2(6, 2));
    let wide = stage.shaded_scene("RG", Color::BLACK, "sample(in.uv * 99.0 - 49.5)", 0);
    assert_eq!(stage.frame(&[Layer::new(&wide)]), "#RRGG# #RRGG#");

    stage.camera().position = Vec2::splat(10.0);
    let facts = [
        ("vec4f(in.screen_position * 100.0, in.screen_size.x, 0) / 255.0", [125, 75, 2, 255]),
        ("vec4f(in.world_position * 20.0, in.texture_size.x, 0) / 255.0", [205, 195, 4, 255]),
    ];
    for (expression, expected) in facts {
        let scene = stage.shaded_scene("_", Color::BLACK, expression, 0);
        assert_eq!(stage.covered(&[Layer::new(&scene)], Color::TRANSPARENT).pixel(3, 1), expected);
        assert_eq!(stage.covered(&[at(&scene, -0.5, 0.0)], Color::TRANSPARENT).pixel(1, 1), expected);
    }
}

#[test]
fn a_snapshot_is_drawn_after_its_world_and_assets_are_gone() {
    let mut stage = Stage::new(2, 1);
    let scene = stage.shaded_scene("RG", Color::BLACK, MIRROR, 0);
    let Stage { mut renderer, world, assets, .. } = stage;
    drop((world, assets));
    assert_eq!(letters(&renderer.screenshot(&scene).unwrap()), "GR");
}
