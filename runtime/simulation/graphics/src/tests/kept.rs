//! A snapshot that is refilled keeps quads, and must still equal a new one.

use super::*;

/// Each quad with its image's asset, since the numbers of images may differ.
fn contents(snapshot: &RenderSnapshot) -> Vec<(SpriteQuad, Option<Asset>)> {
    let without_image = |quad: SpriteQuad| SpriteQuad { material: quad.material & 0xFF, ..quad };
    snapshot.sprites().map(|quad| (without_image(quad), quad.image().map(|at| snapshot.images()[at].0))).collect()
}

fn any_sprite(random: &mut fastrand::Rng, textures: &[Asset]) -> Sprite {
    let mut now_and_then = |value: f32| if random.u8(..4) == 0 { value * (random.f32() - 0.5) } else { 0.0 };
    Sprite {
        offset: vec2(now_and_then(90.0), now_and_then(90.0)),
        origin: vec2(now_and_then(6.0), now_and_then(6.0)),
        rotation: now_and_then(6.0),
        scale: Vec2::splat([1.0, 1.0, 9.0, -30.0, 0.0, f32::NAN][random.usize(..6)]),
        texture: textures[random.usize(..textures.len())],
        layer: random.i32(0..2),
        y_sort: random.bool(),
        visible: random.u8(..9) > 0,
        ..plain()
    }
}

#[test]
fn kept_quads_follow_every_kind_of_change() {
    let (mut stages, mut random) = ([Stage::new(), Stage::new()], fastrand::Rng::with_seed(3));
    let (mut snapshot, mut other) = (RenderSnapshot::default(), RenderSnapshot::default());
    let (mut which, mut textures, mut kept) = (0, vec![Asset::NONE, Asset::from_bits(42)], 0);
    for round in 0..1500_u32 {
        which ^= usize::from(random.u8(..60) == 0);
        let stage = &mut stages[which];
        let mut entities = Vec::from_iter(stage.world.entities());
        while entities.len() < 210 {
            let (x, y) = (random.f32() * 1800.0 - 900.0, random.f32() * 1000.0 - 500.0);
            entities.push(stage.spawn(x, y, any_sprite(&mut random, &textures)));
            match entities.len() % 3 {
                0 => stage.world.insert(entities[entities.len() - 1], caffeine_scene::Enemy),
                1 => stage.world.insert(entities[entities.len() - 1], caffeine_scene::Particle),
                _ => true,
            };
        }
        stage.capture();
        stage.world.query::<&mut Position2D>().for_each(|at| at.y += random.f32() * 20.0 - 10.0);
        let one = entities[random.usize(..entities.len())];
        match random.u8(..24) {
            0 => *stage.world.get_mut(one).unwrap() = any_sprite(&mut random, &textures),
            1 => _ = stage.world.despawn(one),
            2 => _ = stage.world.insert(one, Disabled),
            3 => _ = stage.world.remove::<caffeine_scene::Enemy>(one),
            4 => stage.put(one, [700.0, f32::NAN, f32::INFINITY][random.usize(..3)]),
            5 => stage.history.teleported(one),
            6 => stage.camera().zoom = [0.2, 1.0, 3.0][random.usize(..3)],
            7 => snapshot.default_filter = [Filter::Nearest, Filter::Linear][random.usize(..2)],
            8 => _ = stage.assets.land_all(),
            9 => {
                let file = format!("{round}.png");
                let image = Image::from_fn(uvec2(random.u32(1..9), 4), |_, _| [255; 4]).unwrap();
                image.save_png(stage.folder.path().join(&file)).unwrap();
                textures.push(stage.assets.request(&file).unwrap());
                stage.world.get_mut::<Sprite>(one).unwrap().texture = textures[textures.len() - 1];
            }
            10 => {
                // Another snapshot hears of this write first.
                stage.world.get_mut::<Sprite>(one).unwrap().visible ^= true;
                (0..2).for_each(|_| other.extract(&stage.world, &stage.history, 1.0, &stage.assets));
            }
            _ => {}
        }

        let alpha = [1.0, random.f32()][random.usize(..2)];
        snapshot.extract(&stage.world, &stage.history, alpha, &stage.assets);
        kept += usize::from(snapshot.shows_kept_quads());
        // A new snapshot's look makes the other start again, so most pictures go unchecked.
        if random.u8(..5) == 0 {
            let mut fresh = RenderSnapshot::new(Color::BLACK, snapshot.default_filter);
            fresh.extract(&stage.world, &stage.history, alpha, &stage.assets);
            assert!(contents(&snapshot) == contents(&fresh), "round {round}");
        }
    }
    assert!(kept > 750, "only {kept} pictures kept any");
}

#[test]
fn a_batch_that_dwindles_gives_its_room_back() {
    let (mut stage, mut snapshot) = (Stage::new(), RenderSnapshot::default());
    let all = Vec::from_iter((0..4096).map(|_| stage.spawn(0.0, 0.0, plain())));
    for _ in 0..64 {
        let behind = stage.spawn(9.0, 0.0, plain());
        stage.world.insert(behind, caffeine_scene::Enemy);
    }
    let mut room = |stage: &Stage| {
        (0..3).for_each(|_| snapshot.extract(&stage.world, &stage.history, 1.0, &stage.assets));
        assert!(contents(&snapshot) == contents(&stage.snapshot(1.0)));
        snapshot.kept_room()
    };
    assert_eq!(room(&stage), 4096 + 64);
    all[64..].iter().for_each(|&entity| _ = stage.world.despawn(entity));
    assert_eq!(room(&stage), 4 * 64 + 64);
}

#[test]
fn batches_that_are_each_in_order_are_still_put_in_order() {
    let (mut stage, mut snapshot) = (Stage::new(), RenderSnapshot::default());
    for x in 0..200 {
        let entity = stage.spawn(x as f32, 0.0, plain());
        _ = x % 2 == 0 && stage.world.insert(entity, caffeine_scene::Enemy);
    }
    (0..4).for_each(|_| snapshot.extract(&stage.world, &stage.history, 1.0, &stage.assets));
    assert!(snapshot.shows_kept_quads());
    assert!(snapshot.sprites().map(|quad| quad.position.x).eq((0..200).map(|x| x as f32)));
}
