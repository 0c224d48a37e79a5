use std::f32::consts::{FRAC_PI_2, PI};

use super::*;

#[test]
fn records_stay_compact() {
    assert_eq!((size_of::<Sprite>(), size_of::<SpriteQuad>()), (96, 48));
}

#[test]
fn order_is_by_layer_then_y_then_birth_and_survives_archetype_moves() {
    let mut stage = Stage::new();
    stage.spawn(6.0, 0.0, Sprite { layer: 1, ..plain() });
    stage.spawn(5.0, -9.0, Sprite { y_sort: true, ..plain() });
    stage.spawn(4.0, 9.0, Sprite { y_sort: true, ..plain() });
    let oldest = stage.spawn(1.0, -5.0, plain());
    stage.spawn(2.0, 5.0, plain());
    stage.spawn(3.0, 0.0, plain());
    stage.spawn(0.0, 0.0, Sprite { layer: i32::MIN, ..plain() });
    assert_eq!(stage.xs(1.0), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    stage.world.insert(oldest, Rotation2D { angle: 0.0 });
    assert_eq!(stage.xs(1.0), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
}

#[test]
fn hidden_and_broken_sprites_are_dropped() {
    let mut stage = Stage::new();
    let disabled = stage.spawn(0.0, 0.0, plain());
    stage.world.insert(disabled, Disabled);
    stage.spawn(0.0, 0.0, Sprite { visible: false, ..plain() });
    stage.spawn(0.0, 0.0, Sprite { tint: Color::TRANSPARENT, ..plain() });
    stage.spawn(0.0, 0.0, Sprite { scale: vec2(0.0, 1.0), ..plain() });
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for rotation in [0.0, 1.0] {
            let sprite = Sprite { rotation, ..plain() };
            stage.spawn(bad, 0.0, sprite);
            stage.spawn(0.0, bad, sprite);
            stage.spawn(0.0, 0.0, Sprite { scale: vec2(1.0, bad), ..sprite });
            stage.spawn(0.0, 0.0, Sprite { origin: vec2(bad, 0.5), ..sprite });
            stage.spawn(0.0, 0.0, Sprite { offset: vec2(bad, 0.0), ..sprite });
        }
        stage.spawn(0.0, 0.0, Sprite { rotation: bad, ..plain() });
    }
    stage.spawn(7.0, 0.0, plain());
    stage.capture();
    assert_eq!((stage.xs(0.5), stage.xs(f32::NAN)), (vec![7.0], vec![7.0]));
}

#[test]
fn culling_keeps_whatever_has_a_point_on_the_screen() {
    let (mut stage, mut random) = (Stage::new(), fastrand::Rng::with_seed(1));
    let mut around = |reach: f32| vec2(random.f32() - 0.5, random.f32() - 0.5) * 2.0 * reach;
    let mut culled = 0;
    for round in 0..2000 {
        let angles = around(4.0) * vec2((round % 2) as f32, (round / 2 % 2) as f32);
        let camera = Camera2D {
            position: around(300.0),
            zoom: 1.5 + around(1.0).x,
            rotation: angles.y * 50.0,
            ..Camera2D::default()
        };
        let (at, sprite) =
            (around(1200.0), Sprite { scale: around(200.0), origin: around(2.0), rotation: angles.x, ..plain() });
        *stage.camera() = camera;
        let entity = stage.spawn(at.x, at.y, sprite);
        if stage.snapshot(1.0).sprite_count() == 0 {
            culled += 1;
            for point in (0..25).map(|index| uvec2(index % 5, index / 5).as_vec2() / 4.0) {
                let point =
                    at + Vec2::from_angle(angles.x).rotate((point - sprite.origin) * sprite.scale * vec2(1.0, -1.0));
                assert!(
                    !Rect::new(0.0, 0.0, 1280.0, 720.0).contains(camera.world_to_screen(&Screen::default(), point))
                );
            }
        }
        stage.world.despawn(entity);
    }
    assert!(culled > 1000, "only {culled} were culled");
}

#[test]
fn the_offset_turns_and_scales_with_the_entity() {
    let mut stage = Stage::new();
    let entity =
        stage.spawn(100.0, 0.0, Sprite { offset: vec2(10.0, 0.0), scale: vec2(3.0, 4.0), rotation: 0.5, ..plain() });
    stage.world.insert(entity, Rotation2D { angle: FRAC_PI_2 });
    stage.world.insert(entity, Scale2D { x: -2.0, y: 1.0 });
    let quad = stage.quads(1.0)[0];
    assert_eq!(
        (quad.position.round(), quad.size, quad.rotation),
        (vec2(100.0, -20.0), vec2(-6.0, 4.0), FRAC_PI_2 - 0.5)
    );
}

#[test]
fn textures_show_as_nothing_then_as_themselves_or_a_placeholder() {
    let mut stage = Stage::new();
    Image::from_fn(uvec2(40, 20), |_, _| [255; 4]).unwrap().save_png(stage.folder.path().join("a.png")).unwrap();
    let [good, missing] = ["a.png", "missing.png"].map(|path| stage.assets.request(path).unwrap());
    for texture in [good, missing] {
        for source in [Rect::default(), Rect::new(30.0, 5.0, 50.0, 10.0)] {
            stage.spawn(0.0, 0.0, Sprite { texture, source, ..plain() });
        }
    }
    stage.spawn(0.0, 0.0, Sprite { texture: good, source: Rect::new(50.0, 0.0, 5.0, 5.0), ..plain() });
    assert_eq!(stage.quads(1.0), []);

    stage.assets.land_all();
    stage.spawn(0.0, 0.0, Sprite { texture: Asset::from_bits(42), ..plain() });
    let found = Vec::from_iter(stage.quads(1.0).iter().map(|quad| (quad.image(), quad.source, quad.size)));
    let expected = [
        (Some(0), [0, 0, 40, 20], vec2(40.0, 20.0)),
        (Some(0), [30, 5, 40, 15], vec2(10.0, 10.0)),
        (Some(1), [0, 0, 16, 16], vec2(16.0, 16.0)),
        (Some(1), [0, 0, 16, 16], vec2(50.0, 10.0)),
        (Some(1), [0, 0, 16, 16], vec2(16.0, 16.0)),
    ];
    assert_eq!(found, expected);
}

#[test]
fn moves_glide_but_teleports_and_new_entities_do_not() {
    let mut stage = Stage::new();
    let [walker, jumper, told, pooled, dead] = [(); 5].map(|()| stage.spawn(0.0, 0.0, plain()));
    stage.capture();
    stage.world.insert(pooled, Disabled);
    stage.capture();

    stage.world.remove::<Disabled>(pooled);
    stage.world.despawn(dead);
    assert_eq!(stage.spawn(50.0, 0.0, plain()).index(), dead.index());
    for (entity, x) in [(walker, 40.0), (jumper, 101.0), (told, 20.0), (pooled, 30.0)] {
        stage.put(entity, x);
    }
    stage.history.teleported(told);
    assert_eq!(stage.xs(0.25), [10.0, 101.0, 20.0, 30.0, 50.0]);
    assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|alpha| stage.xs(alpha)[0]), [0.0, 0.0, 40.0, 40.0]);
    stage.history.clear();
    assert_eq!(stage.xs(0.25)[0], 40.0);
}

#[test]
fn rotation_takes_the_short_way_and_a_mirroring_is_instant() {
    let mut stage = Stage::new();
    let entity = stage.spawn(0.0, 0.0, plain());
    stage.world.insert(entity, Rotation2D { angle: PI - 0.1 });
    stage.world.insert(entity, Scale2D { x: 1.0, y: 1.0 });
    stage.capture();
    stage.world.insert(entity, Rotation2D { angle: 0.1 - PI });
    stage.world.insert(entity, Scale2D { x: -1.0, y: 3.0 });
    let quad = stage.quads(0.5)[0];
    assert!((quad.rotation.abs() - PI).abs() < 1e-4, "{quad:?}");
    assert_eq!(quad.size, vec2(-1.0, 2.0));
}

#[test]
fn the_camera_glides_unless_it_jumps() {
    let mut stage = Stage::new();
    stage.camera().rotation = 350.0;
    stage.capture();
    *stage.camera() = Camera2D { position: vec2(40.0, 0.0), zoom: 2.0, rotation: 10.0, ..Camera2D::default() };
    let halfway = Camera2D { position: vec2(20.0, 0.0), zoom: 1.5, ..Camera2D::default() };
    assert_eq!(*stage.snapshot(0.5).view(), halfway.view(&Screen::default()));
    stage.camera().position.x = 500.0;
    assert_eq!(stage.snapshot(0.5).view().centre().x, 500.0);
}

#[test]
fn a_followed_sprite_holds_still_on_the_screen_through_moves_and_teleports() {
    let mut stage = Stage::new();
    let hero = stage.spawn(5.0, 0.0, plain());
    stage.camera().follow(hero, 0.0);
    for (x, is_teleport, shown) in [(5.0, true, 5.0), (15.0, false, 10.0), (45.0, true, 45.0), (900.0, false, 900.0)] {
        stage.capture();
        stage.put(hero, x);
        update_camera(&mut stage.world);
        if is_teleport {
            stage.history.teleported(hero);
        }
        assert_eq!((stage.snapshot(0.5).view().centre().x, stage.xs(0.5)[0]), (shown, shown));
    }
    stage.world.despawn(hero);
    update_camera(&mut stage.world);
    assert_eq!(stage.camera().position.x, 900.0);
}

#[test]
fn a_snapshot_crosses_threads_and_outlives_its_world() {
    let mut stage = Stage::new();
    Image::from_fn(uvec2(4, 2), |_, _| [9; 4]).unwrap().save_png(stage.folder.path().join("a.png")).unwrap();
    stage.spawn(3.0, 0.0, Sprite { texture: stage.assets.load_now("a.png").unwrap(), ..plain() });
    let snapshot = stage.snapshot(1.0);
    drop(stage);
    let seen = std::thread::spawn(move || (snapshot.sprite_count(), snapshot.images()[0].1.pixel(3, 1)));
    assert_eq!(seen.join().unwrap(), (1, [9; 4]));
}

#[test]
fn the_time_of_shaders_is_blended_and_wraps() {
    let mut stage = Stage::new();
    *stage.world.resource_mut() = Time::at(36_010, 10);
    stage.capture();
    *stage.world.resource_mut() = Time::at(36_011, 10);
    assert_eq!([0.0, 0.5, 1.0].map(|alpha| stage.snapshot(alpha).time()), [1.0, 1.05, 1.1]);
}
