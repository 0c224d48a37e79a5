//! All that needs no light: depth, sides, alpha, textures and samples.

use glam::Affine2;

use super::*;

fn textured(width: f32, height: f32, image: &Image, used: TextureUse) -> ModelData {
    with_image(single(quad(width, height), Material { base_color_texture: Some(used), ..unlit(1.0, 1.0, 1.0) }), image)
}

#[test]
fn the_nearer_surface_hides_the_further_between_near_and_far() {
    for projection in [Projection::Orthographic, Projection::Perspective] {
        let mut stage = Stage::space(4, 1);
        (stage.eye().projection, stage.eye().fov) = (projection, 0.05);
        let slope = stage.show(single(quad(9.0, 2.0), unlit(1.0, 0.0, 0.0)));
        stage.transform(slope).rotation = Quat::from_rotation_y(0.5);
        stage.show(single(quad(9.0, 2.0), unlit(0.0, 1.0, 0.0)));
        assert_eq!(stage.letters(), "RRGG");
        stage.eye().near = 19.5;
        assert_eq!(stage.letters(), "GRGG");
        stage.eye().far = 19.9;
        assert_eq!(stage.letters(), ".R..");
    }
}

#[test]
fn a_back_shows_only_if_double_sided_also_in_a_mirror_image() {
    let mut stage = Stage::space(2, 1);
    for (double_sided, from_behind) in [(false, ".."), (true, "GR")] {
        let mut data = textured(2.0, 1.0, &art("RG"), sharp());
        data.materials[0].double_sided = double_sided;
        let entity = stage.show(data.clone());
        for (scale, expected) in [(Vec3::ONE, "RG"), (vec3(-1.0, 1.0, 1.0), "GR"), (vec3(-1.0, 1.0, -1.0), from_behind)]
        {
            stage.transform(entity).scale = scale;
            assert_eq!(stage.letters(), expected, "{scale}");
        }
        stage.world.despawn(entity);
        data.nodes[0].transform.scale.x = -1.0;
        assert_eq!(letters(&stage.picture_of(data)), "GR");
    }
}

#[test]
fn alpha_is_ignored_cuts_holes_or_blends_in_linear_light() {
    let mut stage = Stage::space(2, 1);
    let image = Image::from_fn(uvec2(2, 1), |x, _| [255, 0, 0, [102, 153][x as usize]]).unwrap();
    let mut shown = |alpha| {
        let mut data = textured(2.0, 1.0, &image, sharp());
        data.materials[0].alpha = alpha;
        stage.picture_of(data)
    };
    assert_eq!(
        [AlphaMode::Opaque, AlphaMode::Mask(0.5), AlphaMode::Mask(0.7)].map(|it| letters(&shown(it))),
        ["RR", ".R", ".."]
    );
    assert_near(shown(AlphaMode::Blend).pixel(0, 0), encoded(Vec3::splat(decoded(51)).lerp(Vec3::X, 0.4)));
}

#[test]
fn blended_and_faded_copies_are_drawn_from_the_back() {
    let mut stage = Stage::space(1, 1);
    let glass = Material { base_color: vec4(1.0, 1.0, 1.0, 0.5), alpha: AlphaMode::Blend, ..unlit(1.0, 1.0, 1.0) };
    let [glass, wall] = [glass, unlit(1.0, 1.0, 1.0)].map(|material| stage.model(single(quad(2.0, 2.0), material)));
    stage.put(Vec3::Z * 3.0, Model3D { tint: Color::RED, ..glass });
    stage.put(Vec3::Z * -1.0, Model3D { tint: Color::YELLOW, ..glass });
    stage.put(Vec3::Z * 1.0, Model3D { tint: Color::BLUE, ..glass });
    stage.put(Vec3::Z * 2.0, Model3D { tint: Color::GREEN.with_alpha(0.5), ..wall });
    stage.put(Vec3::ZERO, Model3D { tint: Color::BLACK, ..wall });
    assert_near(stage.picture().pixel(0, 0), encoded(vec3(0.5, 0.25, 0.125)));
    // The wall, the two furthest panes together, the faded wall, the last pane, and their picture.
    assert_eq!(stage.renderer.stats().draw_calls, 5);
}

#[test]
fn the_factor_the_texture_the_vertex_colour_and_the_tint_multiply() {
    let mut stage = Stage::space(1, 1);
    let mut data = textured(2.0, 2.0, &texel([200, 255, 128, 255]), sharp());
    data.materials[0].base_color = vec4(1.0, 0.5, 1.0, 1.0);
    data.meshes[0].primitives[0].vertices.iter_mut().for_each(|vertex| vertex.color = [0x8000, 0xffff, 0xffff, 0xffff]);
    stage.put(Vec3::ZERO, Model3D { tint: Color::hex(0xffffc0), ..stage.model(data) });
    assert_near(stage.picture().pixel(0, 0), encoded(vec3(decoded(200) * 0.5, 0.5, decoded(128) * decoded(0xc0))));
}

#[test]
fn coordinates_go_through_their_set_their_transform_and_their_wrapping() {
    let (mut stage, image) = (Stage::space(6, 2), art("RG BY"));
    let mut shown = |uv_set, transform, wrap| {
        let used = TextureUse { uv_set, transform, sampler: Sampler { wrap, ..sharp().sampler }, ..sharp() };
        let mut data = textured(6.0, 2.0, &image, used);
        data.meshes[0].primitives[0].vertices.iter_mut().for_each(|it| it.uv[1] = [1.0 - it.uv[0][0], it.uv[0][1]]);
        letters(&stage.picture_of(data))
    };
    let thrice = Affine2::from_scale_angle_translation(vec2(3.0, 1.0), 0.0, vec2(0.0, 1.0));
    assert_eq!(shown(0, Affine2::IDENTITY, [Wrap::Repeat; 2]), "RRRGGG BBBYYY");
    assert_eq!(shown(1, Affine2::IDENTITY, [Wrap::Repeat; 2]), "GGGRRR YYYBBB");
    assert_eq!(shown(0, thrice, [Wrap::Repeat, Wrap::Clamp]), "BYBYBY BYBYBY");
    assert_eq!(shown(0, thrice, [Wrap::Mirror, Wrap::Repeat]), "RGGRRG BYYBBY");
    assert_eq!(shown(0, thrice, [Wrap::Clamp, Wrap::Mirror]), "BYYYYY RGGGGG");
    assert_eq!(shown(0, Affine2::from_cols(Vec2::Y, Vec2::NEG_X, Vec2::X), [Wrap::Repeat; 2]), "GGGYYY RRRBBB");
}

#[test]
fn from_afar_a_texture_is_its_mean_in_linear_light() {
    let mut stage = Stage::space(4, 1);
    // Oblong, and large enough to be sent in two pieces. A quarter is white.
    let image = Image::from_fn(uvec2(4096, 512), |x, y| {
        if x % 4 == 0 && y % 2 == 0 || x % 4 == 3 && y % 2 == 1 { [255; 4] } else { [0, 0, 0, 255] }
    });
    let image = image.unwrap();
    let picture = stage.picture_of(textured(4.0, 1.0, &image, TextureUse::default()));
    (0..4).for_each(|x| assert_near(picture.pixel(x, 0), encoded(Vec3::splat(0.25))));
    assert!(!letters(&stage.picture_of(textured(4.0, 1.0, &image, sharp()))).contains('?'));
}

#[test]
fn samples_smooth_an_edge_and_fall_back_to_what_the_gpu_has() {
    let mut stage = Stage::space(3, 1);
    stage.snapshot.background = Color::BLACK;
    stage.put(Vec3::X * -0.99, stage.model(single(quad(2.0, 2.0), unlit(1.0, 1.0, 1.0))));
    assert_eq!(stage.letters(), "WW#");
    for msaa in [4, 8] {
        stage.snapshot.quality.msaa = msaa;
        assert_eq!(stage.letters(), "W?#");
        // Some drivers take the mean of the bytes, and not of the light.
        let edge = stage.picture().pixel(1, 0)[0];
        assert!(edge.abs_diff(188) <= 2 || edge.abs_diff(128) <= 2, "{edge}");
    }
}

#[test]
fn points_and_lines_are_one_pixel_wide_and_unlit_without_normals() {
    let mut stage = Stage::space(5, 3);
    let shape = |topology, places: &[[f32; 2]]| Primitive {
        topology,
        vertices: places.iter().map(|&[x, y]| Vertex { position: [x, y, 0.0], ..Vertex::default() }).collect(),
        indices: (0..places.len() as u32).collect(),
        ..Primitive::default()
    };
    stage.show(single(shape(Topology::Points, &[[-2.0, 1.0], [1.0, 1.0]]), matt(1.0)));
    stage.show(single(shape(Topology::Lines, &[[-9.0, -1.0], [9.0, -1.0]]), matt(1.0)));
    assert_eq!(stage.letters(), "W..W. ..... WWWWW");
}
