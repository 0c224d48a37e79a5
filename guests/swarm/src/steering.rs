//! How one spark flies. Try other numbers while `caffeine dev` runs.

use super::Vec2;

/// How much of its speed a spark gives to circling the ship. A negative number turns the other way.
const SWIRL: f32 = 0.9;
/// The most that a spark's velocity changes, in pixels a second, each second.
const AGILITY: f32 = 900.0;
/// Within this many pixels of its orbit, a spark eases in.
const EASING: f32 = 160.0;

/// The next velocity of a spark that is `offset` short of the ship, and wants to circle it at `orbit`.
#[inline]
pub(crate) fn steer(offset: Vec2, velocity: Vec2, speed: f32, orbit: f32, dt: f32) -> Vec2 {
    let distance = offset.length();
    if distance < 1.0 {
        return velocity;
    }
    let inward = offset / distance;
    let urge = ((distance - orbit) / EASING).clamp(-1.0, 1.0);
    let wanted = (inward * urge + inward.perp() * SWIRL * (1.0 - 0.7 * urge.abs())) * speed;

    let change = wanted - velocity;
    let (needed, most) = (change.length(), AGILITY * dt);
    if needed > most {
        velocity + change * (most / needed)
    } else {
        wanted
    }
}
