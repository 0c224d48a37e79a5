//! Four nodes at a time, one in each lane of a SIMD register.
//!
//! Nothing here fuses or estimates, so that poses are the same on every processor.

use std::array::from_fn;

use caffeine_scene::Transform3D;
use glam::{Affine3A, Mat4, Quat, Vec2, Vec3, Vec3A, Vec4};

/// Four quaternions, as their four x, their four y, and so on.
#[derive(Clone, Copy)]
pub(super) struct Turns([Vec4; 4]);

#[inline(always)]
fn transposed([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

impl Turns {
    #[inline(always)]
    pub(super) fn new(quaternions: [Vec4; 4]) -> Self {
        Self(transposed(quaternions))
    }

    #[inline(always)]
    fn of(nodes: &[Transform3D; 4]) -> Self {
        Self::new(from_fn(|lane| nodes[lane].rotation.into()))
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> Vec4 {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        (a * e + b * f) + (c * g + d * h)
    }

    /// The weighted sum as rotations, with `other` taken the short way round. `dot` is that of the two.
    #[inline(always)]
    pub(super) fn sum(self, other: Self, dot: Vec4, [own, others]: [Vec4; 2]) -> [Quat; 4] {
        let others = Vec4::select(dot.cmplt(Vec4::ZERO), -others, others);
        let sum = Self(from_fn(|part| self.0[part] * own + other.0[part] * others)).with_direction();
        let factor = sum.1.sqrt().recip();
        transposed(from_fn(|part| sum.0.0[part] * factor)).map(Quat::from_vec4)
    }

    /// With the squares of their lengths. As for [`caffeine_scene::unit`], one with no direction does not turn.
    #[inline(always)]
    fn with_direction(self) -> (Self, Vec4) {
        let square = self.dot(self);
        let is_sound = square.cmpge(Vec4::splat(f32::MIN_POSITIVE)) & square.cmple(Vec4::MAX);
        if is_sound.all() {
            return (self, square);
        }
        let identity = [Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ONE];
        let mended = from_fn(|part| Vec4::select(is_sound, self.0[part], identity[part]));
        (Self(mended), Vec4::select(is_sound, square, Vec4::ONE))
    }
}

/// Has `visit` see all of `nodes` in fours, with the index of the first. The last four may be filled up.
#[inline(always)]
pub(super) fn in_fours(nodes: &[Transform3D], mut visit: impl FnMut(usize, &[Transform3D; 4])) {
    let (whole, rest) = nodes.as_chunks();
    whole.iter().enumerate().for_each(|(index, four)| visit(4 * index, four));
    if !rest.is_empty() {
        visit(4 * whole.len(), &filled(rest));
    }
}

/// The first four, or as many as there are.
#[inline(always)]
pub(super) fn filled(nodes: &[Transform3D]) -> [Transform3D; 4] {
    from_fn(|lane| nodes.get(lane).copied().unwrap_or(Transform3D::IDENTITY))
}

/// [`Transform3D::towards`].
#[inline(always)]
pub(super) fn towards(from: &[Transform3D; 4], to: &[Transform3D; 4], share: f32) -> [Transform3D; 4] {
    let (own, others) = (Turns::of(from), Turns::of(to));
    let dot = own.dot(others);
    let gap = 1.0 - dot.abs().min(Vec4::ONE);
    let even = share + share * (share - 0.5) * (share - 1.0) * gap * (2.0 / 3.0 + gap * 0.25);
    let rotations = own.sum(others, dot, [1.0 - even, even]);
    // The six numbers lie side by side, and so take two instructions where they would take six.
    let six = |it: &Transform3D| (it.position.extend(it.scale.x), Vec2::new(it.scale.y, it.scale.z));
    from_fn(|lane| {
        let ((a, b), (c, d)) = (six(&from[lane]), six(&to[lane]));
        let (four, two) = (a + (c - a) * share, b + (d - b) * share);
        Transform3D { rotation: rotations[lane], position: four.truncate(), scale: Vec3::new(four.w, two.x, two.y) }
    })
}

/// What [`Transform3D::to_affine`] gives for four nodes.
pub(super) struct Matrices<'a> {
    /// By column and row.
    axes: [[Vec4; 3]; 3],
    nodes: &'a [Transform3D; 4],
}

impl<'a> Matrices<'a> {
    #[inline(always)]
    pub(super) fn of(nodes: &'a [Transform3D; 4]) -> Self {
        let (Turns([x, y, z, w]), square) = Turns::of(nodes).with_direction();
        // Each term is a product of two parts, so dividing by the square spares a root.
        let twice = 2.0 / square;
        let (x2, y2, z2) = (x * twice, y * twice, z * twice);
        let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        let turned = [
            [1.0 - (yy + zz), xy + wz, xz - wy],
            [xy - wz, 1.0 - (xx + zz), yz + wx],
            [xz + wy, yz - wx, 1.0 - (xx + yy)],
        ];
        let [_, scales @ ..] = transposed(from_fn(|lane| Vec4::from((nodes[lane].position.z, nodes[lane].scale))));
        Self { axes: from_fn(|column| from_fn(|row| turned[column][row] * scales[column])), nodes }
    }

    /// One of them, in the space above its parent.
    #[inline(always)]
    pub(super) fn under<const LANE: usize>(&self, parent: &Affine3A) -> Affine3A {
        let along = |[x, y, z]: [f32; 3]| -> Vec3A { parent.x_axis * x + parent.y_axis * y + parent.z_axis * z };
        let axis = |column: usize| along(from_fn(|row| self.axes[column][row][LANE]));
        Affine3A::from_cols(axis(0), axis(1), axis(2), along(self.nodes[LANE].position.into()) + parent.translation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn any(random: &mut fastrand::Rng) -> Transform3D {
        let length = [1.0, 1.0, 1.0, 0.01, 70.0, 0.0, f32::NAN, f32::INFINITY][random.usize(..8)];
        let mut number = || random.f32() * 4.0 - 2.0;
        Transform3D {
            rotation: Quat::from_array(from_fn(|_| number() * length)),
            position: Vec3::from(from_fn(|_| number())),
            scale: Vec3::from(from_fn(|_| number())),
        }
    }

    #[test]
    fn a_blend_turns_at_an_even_pace() {
        for (degrees, share) in
            (0..180).flat_map(|degrees| (0..=20).map(move |step| (degrees as f32, step as f32 / 20.0)))
        {
            let end = Transform3D { rotation: Quat::from_rotation_z(degrees.to_radians()), ..Transform3D::IDENTITY };
            let turn = Transform3D::IDENTITY.towards(&end, share).rotation;
            let found = 2.0 * turn.z.atan2(turn.w).to_degrees();
            assert!((found - degrees * share).abs() < 0.6, "{share} of {degrees}° is {found}°");
        }
    }

    #[test]
    fn each_lane_gives_what_one_transform_does_whatever_the_others_hold() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..2000 {
            let [from, to]: [[Transform3D; 4]; 2] = from_fn(|_| from_fn(|_| any(&mut random)));
            let (parent, share, all) = (any(&mut random).to_affine(), random.f32(), Matrices::of(&from));
            let placed =
                [all.under::<0>(&parent), all.under::<1>(&parent), all.under::<2>(&parent), all.under::<3>(&parent)];
            for (lane, mixed) in towards(&from, &to, share).into_iter().enumerate() {
                assert!(placed[lane].abs_diff_eq(parent * from[lane].to_affine(), 1e-4), "{:?}", from[lane]);
                let expected = from[lane].towards(&to[lane], share);
                assert!(mixed.rotation.abs_diff_eq(expected.rotation, 1e-4), "{mixed:?} is not {expected:?}");
                assert_eq!((mixed.position, mixed.scale), (expected.position, expected.scale));
            }
        }
    }
}
