use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use caffeine_ecs::Parent;
use caffeine_scene::{LocalTransform, WorldTransform};
use glam::Affine2;

use super::*;

impl Stage {
    fn child(&mut self, parent: Entity, x: f32, y: f32) -> Entity {
        self.world.spawn((Parent { parent }, Position2D { x, y }, plain()))
    }

    fn end_tick(&mut self) {
        self.transforms.update(&mut self.world);
        update_camera(&mut self.world);
    }

    fn set_local(&mut self, entity: Entity, local: LocalTransform) {
        self.world.insert(entity, local.position);
        self.world.insert(entity, local.rotation);
        self.world.insert(entity, local.scale);
    }

    fn world_of(&self, entity: Entity) -> Affine2 {
        let stored = self.world.get(entity).map(WorldTransform::to_affine);
        stored.unwrap_or_else(|| LocalTransform::of(&self.world, entity).to_affine())
    }

    fn reparent_in_place(&mut self, entity: Entity, parent: Entity) {
        self.transforms.update(&mut self.world);
        let local = LocalTransform::between(self.world_of(parent), self.world_of(entity)).unwrap();
        self.world.set_parent(entity, parent).unwrap();
        self.set_local(entity, local);
    }

    /// Of the sprite in front.
    fn corners(&self, alpha: f32) -> [Vec2; 3] {
        let quad = *self.quads(alpha).last().unwrap();
        CORNERS.map(|corner| match quad.material & SpriteQuad::SKEWED {
            0 => quad.position + Vec2::from_angle(quad.rotation).rotate((corner - quad.origin) * quad.size * UP),
            _ => quad.position + quad.size * (corner.x - 0.5) + quad.origin * (corner.y - 0.5),
        })
    }
}

const CORNERS: [Vec2; 3] = [Vec2::ZERO, Vec2::X, Vec2::Y];
const UP: Vec2 = vec2(1.0, -1.0);

#[track_caller]
fn assert_near<const N: usize>(found: [Vec2; N], expected: [Vec2; N]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(b, 0.01)), "{found:?} is not {expected:?}");
}

fn around(random: &mut fastrand::Rng, reach: f32) -> Vec2 {
    vec2(random.f32() - 0.5, random.f32() - 0.5) * 2.0 * reach
}

fn any_local(random: &mut fastrand::Rng, is_even: bool) -> LocalTransform {
    let size = around(random, 0.4) + 1.0;
    let scale = around(random, 1.0).signum() * if is_even { Vec2::splat(size.x) } else { size };
    let rotation = Rotation2D { angle: around(random, 4.0).x };
    LocalTransform { position: around(random, 30.0).into(), rotation, scale: scale.into() }
}

fn any_sprite(random: &mut fastrand::Rng) -> Sprite {
    let (scale, origin, offset) = (around(random, 20.0), around(random, 1.0), around(random, 9.0));
    Sprite { scale, origin, offset, rotation: around(random, 3.0).x * f32::from(random.bool()), ..plain() }
}

#[test]
fn a_child_is_what_it_would_be_alone_put_through_its_ancestors() {
    let (mut stage, mut random) = (Stage::new(), fastrand::Rng::with_seed(1));
    let [root, middle] = [(); 2].map(|()| stage.world.spawn((Position2D::default(),)));
    stage.world.set_parent(middle, root).unwrap();
    for _ in 0..300 {
        let entity = stage.spawn(0.0, 0.0, any_sprite(&mut random));
        for entity in [root, middle, entity] {
            stage.set_local(entity, any_local(&mut random, false));
        }
        let alone = stage.corners(1.0);
        stage.world.set_parent(entity, middle).unwrap();
        stage.end_tick();
        assert_near(stage.corners(1.0), alone.map(|corner| stage.world_of(middle).transform_point2(corner)));
        stage.world.despawn(entity);
    }
}

#[test]
fn children_need_no_position_sort_by_their_world_y_and_are_culled_there() {
    let mut stage = Stage::new();
    let sorted = Sprite { y_sort: true, ..plain() };
    let [low, far] = [(1.0, -50.0), (5000.0, 0.0)].map(|(x, y)| stage.world.spawn((Position2D { x, y },)));
    stage.world.spawn((Parent { parent: low }, sorted));
    stage.world.spawn((Parent { parent: far }, Position2D { x: -4998.0, y: 10.0 }, sorted));
    stage.spawn(3.0, -20.0, sorted);
    stage.child(far, 0.0, 0.0);
    stage.child(low, f32::NAN, 0.0);
    stage.world.spawn((Parent { parent: low }, Scale2D { x: 0.0, y: 1.0 }, Sprite { rotation: 1.0, ..plain() }));
    stage.end_tick();
    assert_eq!(stage.xs(1.0), [2.0, 3.0, 1.0]);
}

#[test]
fn a_child_follows_the_arc_of_a_turning_parent_however_long() {
    let mut stage = Stage::new();
    let hub = stage.world.spawn((Position2D::default(),));
    let arm = stage.world.spawn((Parent { parent: hub }, Position2D { x: 200.0, y: 0.0 }));
    let hand = stage.child(arm, 80.0, 0.0);
    stage.capture();
    stage.world.insert(hub, Rotation2D { angle: FRAC_PI_2 });
    stage.put(hub, 20.0);
    stage.put(hand, 120.0);
    stage.end_tick();
    let expected = [vec2(280.0, 0.0), vec2(10.0, 0.0) + Vec2::from_angle(FRAC_PI_4) * 300.0, vec2(20.0, 320.0)];
    assert_near([0.0, 0.5, 1.0].map(|alpha| stage.quads(alpha)[0].position), expected);
}

#[test]
fn a_new_child_is_attached_to_where_its_parent_is_shown() {
    let mut stage = Stage::new();
    let ship = stage.spawn(0.0, 0.0, plain());
    stage.capture();
    stage.put(ship, 40.0);
    stage.child(ship, 5.0, 0.0);
    stage.end_tick();
    assert_eq!(stage.xs(0.5), [20.0, 25.0]);
}

#[test]
fn a_followed_child_holds_still_on_the_screen_and_jumps_with_any_ancestor() {
    let mut stage = Stage::new();
    let train = stage.world.spawn((Position2D::default(),));
    let wagon = stage.world.spawn((Parent { parent: train }, Position2D::default()));
    let hero = stage.child(wagon, 5.0, 0.0);
    stage.camera().follow(hero, 0.0);
    stage.end_tick();
    let moves = [
        (train, 20.0, false, 15.0),
        (train, 40.0, true, 45.0),
        (wagon, 10.0, false, 50.0),
        (wagon, 20.0, true, 65.0),
        (train, 900.0, false, 925.0),
        (wagon, 520.0, false, 1425.0),
        (hero, 15.0, true, 1435.0),
    ];
    for (entity, x, is_teleport, shown) in moves {
        stage.capture();
        stage.put(entity, x);
        stage.end_tick();
        if is_teleport {
            stage.history.teleported(entity);
        }
        assert_eq!((stage.snapshot(0.5).view().centre().x, stage.xs(0.5)[0]), (shown, shown));
    }
}

#[test]
fn changing_parents_in_place_shows_nothing_and_keeps_a_move_smooth() {
    let (mut stage, mut random) = (Stage::new(), fastrand::Rng::with_seed(2));
    let [first, second] = [(); 2].map(|()| stage.world.spawn((Position2D::default(),)));
    for parent in [first, second] {
        stage.set_local(parent, any_local(&mut random, true));
    }
    let entity = stage.spawn(0.0, 0.0, any_sprite(&mut random));
    stage.set_local(entity, any_local(&mut random, false));
    for round in 0..200 {
        stage.capture();
        let (before, old_parent) = (stage.corners(1.0), stage.world.parent(entity).unwrap_or(Entity::NONE));
        let others = Vec::from_iter([first, second, Entity::NONE].into_iter().filter(|&other| other != old_parent));
        let step = around(&mut random, 5.0) * (round % 2) as f32;
        stage.reparent_in_place(entity, Entity::NONE);
        let position = stage.world.get_mut::<Position2D>(entity).unwrap();
        *position = (Vec2::from(*position) + step).into();
        stage.reparent_in_place(entity, others[random.usize(..2)]);
        stage.end_tick();
        for alpha in [0.0, 0.3, 1.0] {
            assert_near(stage.corners(alpha), before.map(|corner| corner + step * alpha));
        }
    }
}

#[test]
fn a_chain_ten_thousand_deep_is_blended() {
    let mut stage = Stage::new();
    let root = stage.spawn(0.0, 0.0, plain());
    let tip = (0..10_000).fold(root, |parent, _| stage.child(parent, 0.0, 0.0));
    stage.camera().follow(tip, 0.0);
    stage.end_tick();
    stage.capture();
    stage.put(root, 8.0);
    stage.end_tick();
    assert_eq!(stage.xs(0.25), [2.0; 10_001]);
}
