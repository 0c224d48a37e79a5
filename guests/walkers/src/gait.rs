//! How fast the feet of `art/walker.glb` cover the ground.

use caffeine_sdk::prelude::*;

/// Metres a second. They are also the points of the machine's blend.
pub const WALK: f32 = 1.1;
pub const RUN: f32 = 3.6;

/// The speed and the seconds of `idle`, `walk` and `run`.
const CLIPS: [(f32, f32); 3] = [(0.0, 1.6), (WALK, 0.8), (RUN, 0.55)];

/// The speed at which planted feet stay put, when the blend's parameter is `speed`.
///
/// A blend mixes the strides of its clips, and their seconds. Between two points the quotient of those is less than
/// the parameter.
pub fn ground_speed(speed: f32) -> f32 {
    let lower = usize::from(speed > WALK);
    let [(slow, long), (fast, short)] = [CLIPS[lower], CLIPS[lower + 1]];
    let share = f32::inverse_lerp(slow, fast, speed).clamp(0.0, 1.0);
    (slow * long).lerp(fast * short, share) / long.lerp(short, share)
}
