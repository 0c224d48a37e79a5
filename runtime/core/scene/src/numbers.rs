//! Numbers that a guest or a file may have set to anything.

/// A number within a range, or `otherwise` for a NaN.
#[inline]
pub fn within(value: f32, least: f32, most: f32, otherwise: f32) -> f32 {
    // Adding zero turns -0 into 0, so that equal states hash alike.
    if value.is_nan() { otherwise } else { value.clamp(least, most) + 0.0 }
}
