//! What `glam` lacks for single numbers. Its `FloatExt` has `lerp`, `inverse_lerp` and `remap`.

/// 0 up to `from`, 1 from `to`, and a curve that starts and ends flat in between.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// `value` moved towards `target` by at most `step`.
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    value + (target - value).max(-step).min(step)
}

#[cfg(test)]
#[test]
fn known_values() {
    assert_eq!([1.0, 2.5, 3.0, 9.0].map(|value| smoothstep(2.0, 4.0, value)), [0.0, 0.15625, 0.5, 1.0]);
    assert_eq!([approach(0.0, 5.0, 2.0), approach(0.0, -5.0, 2.0), approach(4.0, 5.0, 2.0)], [2.0, -2.0, 5.0]);
}
