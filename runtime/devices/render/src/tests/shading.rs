use std::sync::{Arc, Mutex, Once};

use caffeine_ecs::Time;
use caffeine_graphics::Blend;
use caffeine_schema::Rect;
use glam::{Vec2, Vec4, vec2, vec4};

use super::*;

impl Stage {
    fn shaded(&mut self, x: f32, sprite: Sprite, shader: Asset, first: Vec4) -> Entity {
        self.world.spawn((Position2D { x, y: 0.0 }, sprite, SpriteShader { shader, params: [first, Vec4::W] }))
    }

    fn shaded_alone(&mut self, sprite: Sprite, shader: Asset) -> Image {
        self.world.clear();
        self.shaded(0.0, sprite, shader, Vec4::ZERO);
        self.picture()
    }

    /// The errors logged about its files since the last call, without the folder's name. The first call starts listening.
    fn errors(&self) -> Vec<String> {
        static LOG: Mutex<Vec<String>> = Mutex::new(Vec::new());
        static LISTEN: Once = Once::new();
        LISTEN.call_once(|| {
            caffeine_diagnostics::set_sink(Some(Arc::new(|record| {
                if record.level == caffeine_diagnostics::Level::Error {
                    LOG.lock().unwrap().push(record.message.to_owned());
                }
            })));
        });
        let folder = self.folder.path().to_str().unwrap();
        let mut log = LOG.lock().unwrap();
        log.extract_if(.., |line| line.starts_with(folder)).map(|line| line[folder.len() + 1..].to_owned()).collect()
    }
}

#[test]
fn the_plainest_shader_changes_nothing() {
    let (mut stage, mut random) = (Stage::new(16, 16), fastrand::Rng::with_seed(1));
    let shader = stage.shader("plain", "sprite", "sample(in.uv) * in.tint");
    let texture = stage.png("noise", &Image::from_fn(uvec2(5, 4), |_, _| random.u32(..).to_le_bytes()).unwrap());
    for _ in 0..40 {
        let sprite = Sprite {
            texture: [texture, Asset::NONE][random.usize(..5) / 4],
            source: [Rect::default(), Rect::new(1.0, 1.0, 3.0, 3.0)][random.usize(..2)],
            scale: Vec2::splat(f32::from(random.u8(1..4))),
            rotation: f32::from(random.u8(..2)),
            tint: Color::rgba(random.f32(), 1.0, random.f32(), random.f32()),
            flash: Color::GREEN.with_alpha(random.f32() * 2.0 - 1.0),
            flip_x: random.bool(),
            blend: [Blend::Alpha, Blend::Additive][random.usize(..2)],
            filter: [Filter::Linear, Filter::Nearest][random.usize(..2)],
            ..Sprite::default()
        };
        let (plain, shaded) = (stage.alone(sprite), stage.shaded_alone(sprite, shader));
        shaded.pixels().iter().zip(plain.pixels()).for_each(|(&found, &expected)| assert_near(found, expected));
    }
}

#[test]
fn params_differ_within_a_batch_and_shaded_sprites_keep_their_turn() {
    let mut stage = Stage::new(6, 1);
    let [shader, other] = [("a", "in.params[0] + in.params[1]"), ("b", "in.params[0].bgra + in.params[1]")]
        .map(|(name, expression)| stage.shader(name, "sprite", expression));
    let wide = Sprite { scale: vec2(9.0, 1.0), origin: vec2(0.0, 0.5), ..Sprite::default() };
    stage.shaded(-3.0, wide, shader, Vec4::X);
    stage.shaded(-2.0, Sprite { texture: stage.sprite("W").texture, ..wide }, shader, Vec4::Y);
    assert_eq!((stage.letters(), stage.renderer.stats().draw_calls), ("RGGGGG".into(), 1));
    stage.spawn(-1.0, 0.0, Sprite { tint: Color::YELLOW, ..wide });
    stage.shaded(0.0, wide, Asset::NONE, Vec4::X);
    stage.shaded(1.0, wide, other, Vec4::X);
    stage.shaded(2.0, wide, shader, Vec4::X);
    assert_eq!((stage.letters(), stage.renderer.stats().draw_calls), ("RGYWBR".into(), 4));
    assert_eq!(stage.renderer.stats().bytes_uploaded, 2 * 48 + 4 * 80);
}

#[test]
fn a_sprite_shader_is_told_about_its_sprite_and_reads_nothing_around_it() {
    let mut stage = Stage::new(4, 2);
    *stage.world.resource_mut() = Time::at(70, 10);
    let sprite = Sprite { source: Rect::new(1.0, 1.0, 2.0, 2.0), ..stage.sprite("RRRR RGBR RYWR RRRR") };
    let wild = stage.shader("wild", "sprite", "sample(in.uv * 99.0 - 49.5)");
    assert_eq!(letters(&stage.shaded_alone(Sprite { filter: Filter::Linear, ..sprite }, wild)), ".GB. .YW.");
    let facts = [
        ("vec3f(in.uv * 100.0, in.time)", [75, 25, 7, 255]),
        ("vec3f(in.screen_position * 10.0, in.screen_size.x)", [25, 5, 4, 255]),
        ("vec3f(in.world_position * 10.0, in.texture_size.x)", [5, 5, 2, 255]),
    ];
    for (expression, expected) in facts {
        let shader = stage.shader("facts", "sprite", &format!("vec4f({expression} / 255.0, 1.0)"));
        assert_eq!(stage.shaded_alone(sprite, shader).pixel(2, 0), expected);
    }
}

#[test]
fn a_shader_that_cannot_be_used_gives_a_placeholder_or_no_pass_and_one_error() {
    let mut stage = Stage::new(4, 1);
    stage.errors();
    let sprite = stage.sprite("RRRR");
    let cases = [
        ("missing.wgsl", None, "no such file"),
        ("broken.wgsl", Some("fn screen("), "this must be"),
        ("data.txt", Some(""), "cannot be used as a shader; use one of: .wgsl"),
    ];
    for (file, text, words) in cases {
        let shader = text.map_or_else(|| stage.assets.request(file).unwrap(), |text| stage.file(file, text.as_bytes()));
        *stage.world.resource_mut() = ScreenShader { shader, ..ScreenShader::default() };
        assert_eq!([(); 2].map(|()| letters(&stage.shaded_alone(sprite, shader))), ["MYMY"; 2]);
        assert!(matches!(&stage.errors()[..], [error] if error.starts_with(file) && error.contains(words)), "{file}");
    }

    let [for_sprites, for_screens] = ["sprite", "screen"].map(|kind| stage.shader(kind, kind, "vec4f(1.0)"));
    stage.world.resource_mut::<ScreenShader>().shader = for_sprites;
    assert_eq!([(); 2].map(|()| letters(&stage.shaded_alone(sprite, for_screens))), ["MYMY"; 2]);
    let errors = stage.errors();
    assert!(
        errors.len() == 2 && errors[1].ends_with("it defines `fn sprite`, and that needs `fn screen`"),
        "{errors:?}"
    );

    stage.alone(Sprite { texture: stage.shader("image", "sprite", "in.tint"), ..sprite });
    assert!(matches!(&stage.errors()[..], [error] if error.contains("cannot be used as an image")));
}

#[test]
fn a_reload_swaps_the_pipeline_unless_it_is_broken() {
    let mut stage = Stage::new(1, 1);
    let shader = stage.shader("a", "sprite", "nothing");
    stage.shaded(0.0, Sprite::default(), shader, Vec4::ZERO);
    stage.snapshot.extract(&stage.world, &PoseHistory::default(), 1.0, &stage.assets);
    assert_eq!(stage.snapshot.sprite_count(), 0, "it is still loading");
    assert_eq!(stage.letters(), "M");
    for (expression, expected) in [("vec4f(1, 0, 0, 1)", "R"), ("vec4f(0, 1", "R"), ("vec4f(0, 0, 1, 1)", "B")] {
        stage.shader("a", "sprite", expression);
        assert_eq!(stage.letters(), expected);
        assert_eq!(stage.renderer.device().live_resources().pipelines, 3, "plain, placeholder and this one");
    }
}

#[test]
fn the_examples_of_the_manual_do_what_it_says() {
    let manual = include_str!("../../../../../docs/shaders.md");
    let examples = Vec::from_iter(manual.split("```wgsl").skip(1).map(|rest| rest.split("```").next().unwrap()));
    let [outline, pause] = examples[..] else { panic!("the manual has one example of each kind") };
    let mut stage = Stage::new(5, 3);
    let shader = stage.file("outline.wgsl", outline.as_bytes());
    stage.shaded(0.0, stage.sprite("_____ __R__ _____"), shader, vec4(1.0, 1.0, 0.0, 0.0));
    assert_eq!(stage.letters(), ".YYY. .YRY. .YYY.");

    stage.world.clear();
    stage.spawn(0.0, 0.0, Sprite { layer: -1, scale: vec2(1.0, 3.0), ..stage.sprite("##W##") });
    stage.spawn(0.0, 1.0, stage.sprite("G"));
    let params = [vec4(3.0, 0.3, 0.0, 0.0), Vec4::ZERO];
    *stage.world.resource_mut() =
        ScreenShader { shader: stage.file("pause.wgsl", pause.as_bytes()), max_layer: -1, params };
    let picture = stage.picture();
    assert_near(picture.pixel(1, 1), [25, 25, 25, 255]);
    assert_eq!(picture.pixel(2, 0), [0, 255, 0, 255]);
}
