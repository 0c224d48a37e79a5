use super::*;
use crate::{BoneAttachment, Transform3D};
use caffeine_ecs::{Commands, Destroy, Disabled, Parent, ParentError};
use glam::{Quat, Vec3, vec2};
use std::f32::consts::FRAC_PI_2;

fn setting() -> (World, Transforms) {
    let mut world = World::new();
    crate::register(&mut world);
    let transforms = Transforms::new(&mut world);
    (world, transforms)
}

fn child(world: &mut World, parent: Entity, x: f32) -> Entity {
    world.spawn((Position2D { x, y: 0.0 }, Parent { parent }))
}

fn position(world: &World, entity: Entity) -> Vec2 {
    world.get::<WorldTransform>(entity).unwrap().position()
}

#[test]
fn position_rotation_and_scale_reach_down_four_levels() {
    let (mut world, mut transforms) = setting();
    let body = world.spawn((Position2D { x: 100.0, y: 50.0 }, Scale2D { x: 2.0, y: 2.0 }));
    let arm = child(&mut world, body, 10.0);
    world.insert(arm, Rotation2D { angle: FRAC_PI_2 });
    let hand = child(&mut world, arm, 5.0);
    let sword = child(&mut world, hand, 3.0);
    transforms.update(&mut world);
    assert_eq!(position(&world, arm), vec2(120.0, 50.0));
    assert!(position(&world, sword).abs_diff_eq(vec2(120.0, 66.0), 1e-4));

    world.get_mut::<Position2D>(body).unwrap().x = 0.0;
    assert_eq!(transforms.update(&mut world), 4);
    assert!(position(&world, sword).abs_diff_eq(vec2(20.0, 66.0), 1e-4));
}

#[test]
fn space_a_bone_and_the_plane_share_one_hierarchy() {
    let (mut world, mut transforms) = setting();
    let turned = Transform3D { rotation: Quat::from_rotation_y(FRAC_PI_2), position: Vec3::Y, scale: Vec3::splat(2.0) };
    let body = world.spawn((turned, Position2D { x: 500.0, y: 0.0 }));
    let mut hand = BoneAttachment::default();
    hand.place(Affine3A::from_translation(Vec3::Z));
    let sword =
        world.spawn((Transform3D { position: Vec3::Y, ..Transform3D::IDENTITY }, hand, Parent { parent: body }));
    let label = child(&mut world, sword, 3.0);
    transforms.update(&mut world);
    let at = |entity| Vec3::from(world.get::<WorldTransform>(entity).unwrap().to_affine_3d().translation).round();
    assert_eq!([sword, label].map(at), [Vec3::new(2.0, 3.0, 0.0), Vec3::new(2.0, 3.0, -6.0)]);
    world.query::<&mut Transform3D>().for_each(|_| {});
    assert_eq!(transforms.update(&mut world), 0);
}

#[test]
fn only_what_changed_is_worked_out() {
    let (mut world, mut transforms) = setting();
    let roots = [(); 100].map(|()| world.spawn(Position2D { x: f32::NAN, y: 0.0 }));
    let leaves = roots.map(|root| [(); 9].map(|()| child(&mut world, root, 1.0)));
    assert_eq!(transforms.update(&mut world), 1000);
    assert_eq!(transforms.update(&mut world), 0);
    world.query::<&mut Position2D>().for_each(|_| {});
    assert_eq!(transforms.update(&mut world), 0);
    world.get_mut::<Position2D>(roots[3]).unwrap().y = 1.0;
    world.get_mut::<Position2D>(leaves[3][0]).unwrap().y = 1.0;
    world.get_mut::<Position2D>(leaves[7][0]).unwrap().y = 1.0;
    assert_eq!(transforms.update(&mut world), 11);
}

#[test]
fn a_chain_of_ten_thousand_needs_no_stack_and_is_walked_once() {
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let test = || {
        let (mut world, mut transforms) = setting();
        let chain: Vec<_> = (0..10_000).map(|_| world.spawn(Position2D { x: 1.0, y: 0.0 })).collect();
        chain.windows(2).for_each(|pair| world.set_parent(pair[0], pair[1]).unwrap());
        let (leaf, root) = (chain[0], chain[9999]);
        transforms.update(&mut world);
        world.query::<&mut Position2D>().for_each(|position| position.x = 2.0);
        assert_eq!(transforms.update(&mut world), 10_000);
        assert_eq!(position(&world, leaf), vec2(20_000.0, 0.0));
        assert_eq!(world.set_parent(root, leaf), Err(ParentError::Cycle { child: root, parent: leaf }));
        world.validate();
        world.despawn(root);
        assert_eq!(world.entity_count(), 0);
    };
    small_stack.spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_place_under_a_new_parent_keeps_the_entity_where_it_is() {
    let place = |x, angle, scale: Vec2| {
        let (position, rotation) = (Position2D { x, y: -x }, Rotation2D { angle });
        LocalTransform { position, rotation, scale: scale.into() }.to_affine()
    };
    let entity = place(7.0, 0.4, vec2(3.0, 0.5));
    for parent in [place(2.0, 1.0, vec2(2.0, 2.0)), place(-9.0, 0.0, vec2(-1.0, 1.0)), Affine2::IDENTITY] {
        let local = LocalTransform::between(parent, entity).unwrap();
        assert!((parent * local.to_affine()).abs_diff_eq(entity, 1e-4));
    }
    assert_eq!(LocalTransform::between(place(0.0, 0.0, Vec2::X), entity), None);
}

#[test]
fn random_edits_agree_with_working_everything_out_afresh() {
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut world, mut transforms) = setting();
        let mut known = vec![Entity::NONE];
        for _ in 0..300 {
            let [a, b] = [(); 2].map(|()| known[rng.usize(known.len().saturating_sub(25)..known.len())]);
            let value = rng.f32() * 2.0 - 1.0;
            let mut commands = Commands::default();
            let space =
                Transform3D { rotation: Quat::from_rotation_x(value), position: Vec3::splat(value), scale: Vec3::ONE };
            match rng.u8(..if seed % 2 == 0 { 14 } else { 18 }) {
                14 => _ = world.insert(a, space),
                15 => _ = (world.get_mut(a).map(|own| *own = space), world.remove::<Transform3D>(b)),
                16 => _ = world.insert(a, BoneAttachment::default()),
                17 => _ = world.get_mut::<BoneAttachment>(a).map(|bone| bone.place(space.to_affine())),
                0..=2 => known.push(child(&mut world, a, value)),
                3 => known.push(world.spawn(())),
                4 => _ = world.set_parent(a, b),
                5 => commands.insert(a, Parent { parent: b }),
                6 => _ = world.insert(a, Rotation2D { angle: value }),
                7 => _ = world.get_mut::<Position2D>(a).map(|position| position.y = value),
                8 => _ = world.insert(a, Scale2D { x: value, y: 1.0 }),
                9 => _ = (world.remove::<Parent>(a), world.remove::<Rotation2D>(b)),
                10 => _ = (world.remove::<WorldTransform>(a), world.insert(b, Disabled)),
                11 => _ = world.insert(a, WorldTransform::default()),
                12 if rng.bool() => _ = world.insert(a, Destroy),
                _ => _ = rng.bool() && world.despawn(a),
            }
            commands.apply(&mut world);
            if rng.bool() {
                continue;
            }
            world.end_tick();
            transforms.update(&mut world);
            world.validate();
            for entity in world.entities() {
                let line = std::iter::successors(Some(entity), |&entity| world.parent(entity));
                let local = |entity| Placement::of(&world, entity);
                let expected: WorldTransform = compose(&Vec::from_iter(line.map(local))).into();
                let is_linked = world.has::<Parent>(entity) || !world.children(entity).is_empty();
                assert_eq!(world.get(entity).or((!is_linked).then_some(&expected)), Some(&expected), "seed {seed}");
            }
        }
    }
}
