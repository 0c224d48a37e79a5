use caffeine_ecs::{Time, World};
use caffeine_scene::{Position2D, WorldTransform};
use caffeine_schema::Entity;
use glam::Vec2;

use crate::view::coordinates;
use crate::{Camera2D, Screen};

/// Advances the cameras by one tick: they follow, and the 2D one stays in its bounds and shakes. Run it after all that
/// moves entities, with the transforms up to date.
pub fn update_camera(world: &mut World) {
    let (time, screen) = (*world.resource::<Time>(), *world.resource::<Screen>());
    let target = world_position(world, world.resource::<Camera2D>().target);
    advance(world.resource_mut::<Camera2D>(), &screen, target, time.tick, time.dt);
    crate::scenery::update_camera(world);
}

/// Where an entity is, if it is anywhere.
pub(crate) fn world_position(world: &World, entity: Entity) -> Option<Vec2> {
    match world.parent(entity) {
        Some(_) => world.get(entity).map(WorldTransform::position),
        None => world.get::<Position2D>(entity).map(|&position| position.into()),
    }
}

fn advance(camera: &mut Camera2D, screen: &Screen, target: Option<Vec2>, tick: u64, dt: f32) {
    let dt = dt.max(0.0);
    camera.position = coordinates(camera.position);
    match target.filter(|target| target.is_finite()) {
        Some(target) => follow(camera, coordinates(target), dt),
        None => camera.last_target = Entity::NONE,
    }
    keep_in_bounds(camera, screen);
    shake(camera, tick, dt);
}

/// Solves `position' = (target - position) / smoothing` exactly for a target that moves evenly through the tick.
/// Easing towards where it ends would make the lag depend on the tick rate.
fn follow(camera: &mut Camera2D, target: Vec2, dt: f32) {
    let start = if camera.last_target == camera.target { coordinates(camera.last_target_position) } else { target };
    (camera.last_target, camera.last_target_position) = (camera.target, target);
    let (offset, slack) = (coordinates(camera.offset), coordinates(camera.dead_zone).max(Vec2::ZERO) / 2.0);
    let [start, target] =
        [start, target].map(|point| point + offset - (point + offset - camera.position).clamp(-slack, slack));
    let elapsed = dt / camera.smoothing;
    if camera.is_rigid() {
        camera.position = target;
    } else if elapsed > 0.0 {
        let closed = -(-elapsed).exp_m1();
        camera.position += (start - camera.position) * closed + (target - start) * (1.0 - closed / elapsed);
    }
}

fn keep_in_bounds(camera: &mut Camera2D, screen: &Screen) {
    let bounds = camera.bounds;
    if bounds.is_empty() || !bounds.min().is_finite() {
        return;
    }
    let reach = camera.view(screen).reach();
    let (low, high) = (bounds.min() + reach, bounds.max() - reach);
    // Along an axis where the world is smaller than the view, it sits in the middle.
    camera.position = coordinates(Vec2::select(low.cmple(high), camera.position.max(low).min(high), bounds.center()));
}

/// The shake may cross the bounds: otherwise a game of one screen could not shake at all.
fn shake(camera: &mut Camera2D, tick: u64, dt: f32) {
    let left = camera.shake_time.max(0.0);
    if left == 0.0 {
        (camera.shake_offset, camera.shake_time) = (Vec2::ZERO, 0.0);
    } else if dt > 0.0 {
        let strength = if camera.shake_duration > left { left / camera.shake_duration } else { 1.0 };
        camera.shake_offset = coordinates(camera.shake_intensity) * strength * noise(tick);
        camera.shake_time = (left - dt).max(0.0);
    }
}

/// Two numbers from -1 to 1, by the SplitMix64 finaliser.
fn noise(tick: u64) -> Vec2 {
    let mut bits = tick.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^= bits >> 31;
    Vec2::new(f32::from(bits as i16), f32::from((bits >> 32) as i16)) / 32_768.0
}

#[cfg(test)]
mod tests {
    use caffeine_schema::Rect;
    use glam::vec2;

    use super::*;

    const SCREEN: Screen = Screen { size: vec2(800.0, 600.0) };
    const DT: f32 = 1.0 / 60.0;

    #[test]
    fn following_is_the_same_at_any_tick_rate_and_never_turns_back() {
        let after_a_second = |rate: u64| {
            let mut camera = Camera2D::default();
            camera.follow(Entity::new(1, 1), 0.4);
            advance(&mut camera, &SCREEN, Some(vec2(0.0, 100.0)), 0, 0.0);
            for tick in 1..=rate {
                let before = camera.position;
                advance(
                    &mut camera,
                    &SCREEN,
                    Some(vec2(300.0 * tick as f32 / rate as f32, 100.0)),
                    tick,
                    1.0 / rate as f32,
                );
                assert!(camera.position.cmpgt(before).all());
            }
            camera.position
        };
        let closed = 1.0 - (-2.5_f32).exp();
        for rate in [10, 60, 240] {
            assert!(after_a_second(rate).abs_diff_eq(vec2(300.0 - 120.0 * closed, 100.0 * closed), 0.01), "{rate}");
        }
    }

    #[test]
    fn it_looks_ahead_and_leaves_a_target_in_the_dead_zone_alone() {
        let mut camera = Camera2D { offset: vec2(30.0, 0.0), dead_zone: vec2(0.0, 40.0), ..Camera2D::default() };
        camera.follow(Entity::new(1, 1), 0.0);
        let path = [15.0, 50.0, 20.0, -5.0].map(|y| {
            advance(&mut camera, &SCREEN, Some(vec2(100.0, y)), 0, DT);
            camera.position.to_array()
        });
        assert_eq!(path, [[130.0, 0.0], [130.0, 30.0], [130.0, 30.0], [130.0, 15.0]]);
    }

    #[test]
    fn a_weak_shake_does_not_cut_a_strong_one_short() {
        let mut camera = Camera2D::default();
        camera.shake(Vec2::splat(10.0), 1.0);
        let kept = [0, 1].map(|_| {
            (0..29).for_each(|tick| advance(&mut camera, &SCREEN, None, tick, DT));
            camera.shake(Vec2::ONE, 0.1);
            camera.shake_intensity.x
        });
        assert_eq!(kept, [10.0, 1.0]);
    }

    #[test]
    fn bounds_respect_zoom_rotation_and_a_small_world() {
        let held = |zoom, rotation| {
            let mut camera = Camera2D { position: vec2(-999.0, 999.0), zoom, rotation, ..Camera2D::default() };
            camera.set_bounds(Rect::new(0.0, 0.0, 2000.0, 700.0));
            advance(&mut camera, &SCREEN, None, 0, DT);
            camera.position.round()
        };
        assert_eq!(held(1.0, 0.0), vec2(400.0, 400.0));
        assert_eq!(held(2.0, 0.0), vec2(200.0, 550.0));
        assert_eq!(held(2.0, 90.0), vec2(150.0, 500.0));
        assert_eq!(held(0.5, 0.0), vec2(800.0, 350.0));
    }

    #[test]
    fn a_shake_fades_ends_and_leaves_the_position_alone() {
        let mut camera = Camera2D::default();
        camera.shake(vec2(10.0, 0.0), 1.0);
        let offsets = Vec::from_iter((0..70).map(|tick| {
            advance(&mut camera, &SCREEN, None, tick, DT);
            assert_eq!((camera.position, camera.shake_offset.y), (Vec2::ZERO, 0.0));
            assert!(camera.shake_offset.x.abs() <= (10.0 - tick as f32 / 6.0).max(0.0) + 0.001);
            camera.view(&SCREEN).centre().x
        }));
        assert!(offsets.iter().any(|&x| x > 3.0) && offsets.iter().any(|&x| x < -3.0));
        assert_eq!(offsets[62..], [0.0; 8]);
    }

    #[test]
    fn any_values_give_a_finite_view() {
        let mut random = fastrand::Rng::with_seed(1);
        let odd = [0.0, -0.0, 1.0, -1.0, 500.0, 1e-44, f32::MAX, f32::MIN, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
        let mut any = || odd[random.usize(..odd.len())];
        for tick in 0..20_000 {
            let mut camera = Camera2D {
                position: vec2(any(), any()),
                zoom: any(),
                rotation: any(),
                viewport: Rect::new(any(), any(), any(), any()),
                aspect: any(),
                smoothing: any(),
                offset: vec2(any(), any()),
                dead_zone: vec2(any(), any()),
                bounds: Rect::new(any(), any(), any(), any()),
                shake_intensity: vec2(any(), any()),
                shake_duration: any(),
                shake_time: any(),
                shake_offset: vec2(any(), any()),
                last_target_position: vec2(any(), any()),
                ..Camera2D::default()
            };
            let screen = Screen { size: vec2(any(), any()) };
            advance(&mut camera, &screen, Some(vec2(any(), any())), tick, any());
            let view = camera.view(&screen);
            assert!(camera.position.is_finite() && view.view_projection_matrix().is_finite(), "{camera:?}");
            assert!(
                view.world_to_screen(Vec2::ONE).is_finite() && view.screen_to_world(Vec2::ONE).is_finite(),
                "{camera:?}"
            );
        }
    }
}
