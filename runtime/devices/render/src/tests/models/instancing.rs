//! Draw calls, and what stays on the GPU.

use super::*;
use crate::uploads::FRAME_BUDGET;

#[test]
fn many_posed_copies_are_one_call_in_each_pass() {
    let mut stage = Stage::space(40, 25);
    let mut data = dot();
    data.nodes = vec![Node::default(), Node { mesh: Some(0), skin: Some(0), ..Node::default() }];
    data.skins = vec![Skin { joints: vec![0], inverse_binds: vec![Affine3A::IDENTITY] }];
    data.materials[0] = unlit(1.0, 1.0, 1.0);
    let (look, tints) = (stage.model(data), [Color::RED, Color::GREEN, Color::BLUE]);
    for index in 0..1000 {
        let (x, y, look) =
            ((index % 40) as f32 - 19.5, 12.0 - (index / 40) as f32, Model3D { tint: tints[index % 3], ..look });
        // Most get to their row by their pose, and those between them share the one at rest.
        let entity = stage.put(vec3(x, if index % 7 == 0 { y } else { 0.0 }, 0.0), look);
        if index % 7 != 0 {
            stage.pose(entity, |posed| posed.now.nodes[0].position.y = y);
        }
    }
    assert_eq!(stage.letters().replace(' ', ""), "RGB".repeat(334)[..1000]);
    // The other call lays their picture on the screen.
    assert_eq!((stage.renderer.stats().models, stage.renderer.stats().draw_calls), (1000, 2));
    stage.world.spawn((DirectionalLight::default(),));
    stage.picture();
    assert_eq!(stage.renderer.stats().draw_calls, 2 + 3);
}

#[test]
fn a_loading_model_is_not_drawn_and_a_broken_one_is_a_placeholder() {
    let mut stage = Stage::space(2, 2);
    stage.eye().height = 1.0;
    let entity = stage.show(dot());
    stage.snapshot.extract(&stage.world, &PoseHistory::default(), 1.0, &stage.assets);
    assert_eq!(letters(&stage.renderer.screenshot(&stage.snapshot).unwrap()), ".. ..");
    assert_eq!(stage.letters(), "RR RR");
    for model in
        [stage.file("broken.model", b"?"), stage.png("image", &art("G")), stage.assets.request("absent.model").unwrap()]
    {
        stage.world.get_mut::<Model3D>(entity).unwrap().model = model;
        assert!(["M# #M", "#M M#"].contains(&&*stage.letters()), "{}", stage.letters());
    }
    stage.world.insert(entity, Model3D::default());
    assert_eq!(stage.letters(), ".. ..");
}

#[test]
fn a_reload_replaces_a_model_and_an_unused_one_is_freed() {
    let mut stage = Stage::space(1, 1);
    stage.picture();
    let in_2d = stage.renderer.device().live_resources();
    let painted = |letter| {
        let material = Material { base_color_texture: Some(sharp()), ..unlit(1.0, 1.0, 1.0) };
        with_image(single(quad(1.0, 1.0), material), &art(letter))
    };
    let entity = stage.put(Vec3::ZERO, stage.model_named("a", painted("G")));
    assert_eq!(stage.letters(), "G");
    let with_one = stage.renderer.device().live_resources();
    stage.model_named("a", painted("B"));
    assert_eq!(stage.letters(), "B");
    stage.settle();
    assert_eq!(stage.renderer.device().live_resources(), with_one);

    stage.world.despawn(entity);
    stage.assets.collect();
    stage.picture();
    stage.settle();
    let after = stage.renderer.device().live_resources();
    // Two textures of one texel stay.
    assert_eq!((after.buffers, after.textures), (in_2d.buffers, in_2d.textures + 2));
}

#[test]
fn a_large_model_that_was_loading_arrives_over_several_frames() {
    let mut stage = Stage::space(1, 1);
    let mut data = dot();
    // The vertices that are drawn lie in the last piece.
    let filler =
        Primitive { vertices: vec![Vertex::default(); 3 * FRAME_BUDGET / size_of::<Vertex>()], ..Primitive::default() };
    data.meshes[0].primitives.insert(0, filler);
    stage.show(data);
    let step = |stage: &mut Stage| {
        stage.snapshot.extract(&stage.world, &PoseHistory::default(), 1.0, &stage.assets);
        stage.renderer.draw(&stage.snapshot).unwrap();
        assert!(stage.renderer.stats().bytes_uploaded < FRAME_BUDGET * 3 / 2);
        stage.renderer.stats().draw_calls > 1
    };
    assert!(!step(&mut stage));
    stage.assets.land_all();
    assert_eq!([(); 4].map(|()| step(&mut stage))[..2], [false; 2]);
    assert!(step(&mut stage));
    assert_eq!(stage.letters(), "R");
}

#[test]
fn any_numbers_give_a_picture() {
    let (mut stage, mut random) = (Stage::space(4, 4), fastrand::Rng::with_seed(1));
    stage.snapshot.quality.shadow_size = 256;
    let entity = stage.show(single(quad(2.0, 2.0), matt(0.5)));
    stage.show(dot());
    let odd = [0.0, -1.0, 1e-44, 1e20, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
    let mut history = PoseHistory::default();
    for round in 0..600 {
        history.capture(&stage.world);
        let mut any = || if random.u8(..5) == 0 { odd[random.usize(..odd.len())] } else { random.f32() * 3.0 };
        let [a, b, c, d, e, f] = [(); 6].map(|()| vec3(any(), any(), any()));
        let (color, rotation) = (Color::rgba(any(), any(), any(), any()), Quat::from_xyzw(any(), any(), any(), any()));
        stage.world.insert(entity, Transform3D { position: a, rotation, scale: b });
        stage.world.insert(entity, PointLight { color, intensity: any(), range: any() });
        stage.world.insert(
            entity,
            DirectionalLight { direction: c, color, intensity: any(), casts_shadow: true, shadow_distance: any() },
        );
        stage.world.get_mut::<Model3D>(entity).unwrap().tint = color;
        *stage.world.resource_mut() = AmbientLight { sky: color, ground: color, intensity: any() };
        *stage.eye() = Camera3D {
            position: d,
            look_at: e,
            up: f,
            projection: [Projection::Perspective, Projection::Orthographic][round % 2],
            fov: any(),
            height: any(),
            near: any(),
            far: any(),
            exposure: any(),
            viewport: caffeine_schema::Rect::new(any(), any(), any(), any()),
            target: if round % 3 == 0 { entity } else { Entity::NONE },
            turns_with_target: true,
            smoothing: any(),
            ..*stage.eye()
        };
        caffeine_graphics::update_camera(&mut stage.world);
        stage.assets.land_all();
        stage.snapshot.extract(&stage.world, &history, any() / 3.0, &stage.assets);
        assert!(stage.snapshot.scenery().view().to_clip().is_finite(), "{:?}", stage.eye());
        assert!(stage.renderer.screenshot(&stage.snapshot).unwrap().pixels().iter().all(|pixel| pixel[3] == 255));
    }
}
