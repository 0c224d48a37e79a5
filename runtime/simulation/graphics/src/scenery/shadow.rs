//! Where the maps of a sun's shadow lie.
//!
//! The view is cut into slices by depth, and each has a map around the sphere that holds it. A box would waste fewer
//! texels, but a sphere keeps its size when the camera turns. With that, and with moving by whole texels only, the edge
//! of a shadow stays still.

use glam::{Mat3, Mat4, Vec3};

use super::View3D;

/// Where each slice ends, as a share of the shadow's reach. Perspective magnifies the first.
const PERSPECTIVE_ENDS: [f32; Shadow::CASCADES] = [0.14, 0.4, 1.0];
const ORTHOGRAPHIC_ENDS: [f32; Shadow::CASCADES] = [0.34, 0.67, 1.0];
/// Texels around the sphere, for the filter and for snapping.
const MARGIN: f32 = 8.0;

/// One map of a shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cascade {
    /// From the world, with the eye as its origin, to a cube in clip space. Depth rises towards the light.
    pub to_clip: Mat4,
    /// The side of a texel, in metres.
    pub texel: f32,
}

/// The shadow of a sun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// The finest first.
    pub cascades: [Cascade; Self::CASCADES],
    /// The depth in the view at which it has faded out.
    pub reach: f32,
}

impl Shadow {
    /// How many maps it has.
    pub const CASCADES: usize = 3;

    /// For maps of `size` texels a side. `None` if it would not show.
    pub(super) fn fit(view: &View3D, towards: Vec3, reach: f32, size: u32) -> Option<Self> {
        let end = reach.min(view.far);
        if end <= view.near || size as f32 <= 2.0 * MARGIN {
            return None;
        }
        let (x, y) = towards.any_orthonormal_pair();
        let to_light = Mat3::from_cols(x, y, towards).transpose();
        let mut start = view.near;
        let cascades = if view.is_perspective { PERSPECTIVE_ENDS } else { ORTHOGRAPHIC_ENDS }.map(|share| {
            let stop = view.near + (end - view.near) * share;
            let (depth, radius) = sphere_around(view, std::mem::replace(&mut start, stop), stop);
            let texel = 2.0 * radius / (size as f32 - 2.0 * MARGIN);
            // In doubles, so that the grid holds still far from the world's origin too.
            let eye = to_light.as_dmat3() * view.eye().as_dvec3();
            let centre = eye + (to_light * view.forward() * depth).as_dvec3();
            let snapped = ((centre / f64::from(texel)).round() * f64::from(texel) - eye).as_vec3();
            let scale = Vec3::new(2.0, 2.0, 1.0) / (texel * size as f32);
            let fit = Mat4::from_translation(Vec3::Z * 0.5 - snapped * scale) * Mat4::from_scale(scale);
            Cascade { to_clip: fit * Mat4::from_mat3(to_light), texel }
        });
        Some(Self { cascades, reach }).filter(|_| cascades.iter().all(|cascade| cascade.to_clip.is_finite()))
    }
}

/// The depth of the centre, and the radius, of the smallest sphere around the view between two depths.
fn sphere_around(view: &View3D, start: f32, stop: f32) -> (f32, f32) {
    let [first, last] = [start, stop].map(|depth| view.half_size.length() * view.spread(depth));
    let depth = ((start + stop + (last * last - first * first) / (stop - start)) / 2.0).min(stop);
    (depth, last.hypot(stop - depth))
}
