//! Four of a thing at once. Each lane is rounded as the same scalar arithmetic would be, on any processor.

use bytemuck::{cast, cast_mut, cast_ref};
use glam::{BVec4A, Mat4, Vec2, Vec4};
use std::ops::{Add, Mul, Sub};

/// Four vectors.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vec2x4 {
    pub(crate) x: Vec4,
    pub(crate) y: Vec4,
}

/// The same as they lie in memory, two to a register, so that each is loaded and stored in one instruction.
#[derive(Clone, Copy)]
pub(crate) struct Packed([Vec4; 2]);

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub(crate) fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize & 3);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// A bit for each lane of which something holds.
#[inline(always)]
pub(crate) fn bits(holds: impl Fn(usize) -> bool) -> u32 {
    u32::from(holds(0)) | u32::from(holds(1)) << 1 | u32::from(holds(2)) << 2 | u32::from(holds(3)) << 3
}

/// `array::map`, which is not inlined reliably.
#[inline(always)]
pub(crate) fn each<A: Copy, B>([a, b, c, d]: [A; 4], mut get: impl FnMut(A) -> B) -> [B; 4] {
    [get(a), get(b), get(c), get(d)]
}

/// From four records of four numbers to each of those numbers in four lanes.
#[inline(always)]
pub(crate) fn transposed([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

/// The greater in each lane, or `b` for a NaN or for two zeros. Processors differ on those in their own instruction.
#[inline(always)]
pub(crate) fn max(a: Vec4, b: Vec4) -> Vec4 {
    if cfg!(target_arch = "x86_64") { a.max(b) } else { Vec4::select(a.cmpgt(b), a, b) }
}

/// The same for the lesser.
#[inline(always)]
pub(crate) fn min(a: Vec4, b: Vec4) -> Vec4 {
    if cfg!(target_arch = "x86_64") { a.min(b) } else { Vec4::select(a.cmplt(b), a, b) }
}

#[inline(always)]
pub(crate) fn sqrt(value: Vec4) -> Vec4 {
    Vec4::from_array(each(value.to_array(), f32::sqrt))
}

#[inline(always)]
pub(crate) fn or_zero(keep: BVec4A, value: Vec4) -> Vec4 {
    Vec4::select(keep, value, Vec4::ZERO)
}

impl Vec2x4 {
    #[inline(always)]
    pub(crate) fn splat(vector: Vec2) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y) }
    }

    #[inline(always)]
    pub(crate) fn of(vectors: [&Vec2; 4]) -> Self {
        Packed::of(vectors).split()
    }

    #[inline(always)]
    pub(crate) fn packed(self) -> Packed {
        let Self { x, y } = self;
        Packed([Vec4::new(x.x, y.x, x.y, y.y), Vec4::new(x.z, y.z, x.w, y.w)])
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y
    }

    /// The dot product of `other` and this turned a quarter to the left.
    #[inline(always)]
    pub(crate) fn perp_dot(self, other: Self) -> Vec4 {
        self.x * other.y - self.y * other.x
    }

    /// Turns `other` by the angle of this.
    #[inline(always)]
    pub(crate) fn rotate(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.y * other.x + self.x * other.y }
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
    }

    #[inline(always)]
    pub(crate) fn select(mask: BVec4A, a: Self, b: Self) -> Self {
        Self { x: Vec4::select(mask, a.x, b.x), y: Vec4::select(mask, a.y, b.y) }
    }
}

impl Packed {
    #[inline(always)]
    fn of(vectors: [&Vec2; 4]) -> Self {
        let [a, b, c, d] = each(vectors, |it| f64::from_ne_bytes(*cast_ref(it)));
        Self([cast([a, b]), cast([c, d])])
    }

    #[inline(always)]
    pub(crate) fn gather(all: &[Vec2], indices: [u32; 4]) -> Self {
        Self::of(each(indices, |at| &all[at as usize]))
    }

    #[inline(always)]
    pub(crate) fn scatter(self, all: &mut [Vec2], indices: [u32; 4]) {
        each([0, 1, 2, 3], |lane| self.store(lane, &mut all[indices[lane] as usize]));
    }

    #[inline(always)]
    pub(crate) fn store(self, lane: usize, place: &mut Vec2) {
        *cast_mut(place) = cast::<_, [f64; 2]>(self.0[lane / 2])[lane % 2].to_ne_bytes();
    }

    #[inline(always)]
    pub(crate) fn split(self) -> Vec2x4 {
        let [a, b] = self.0;
        Vec2x4 { x: Vec4::new(a.x, a.z, b.x, b.z), y: Vec4::new(a.y, a.w, b.y, b.w) }
    }
}

impl Add for Packed {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Sub for Packed {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

impl Sub for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<Vec4> for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Vec4) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
