//! Even turns between two keys, for four tracks at a time and with no sine.

use caffeine_scene::unit;
use glam::{Quat, Vec4};

use super::lanes::Turns;

/// Keys whose quaternions have this dot product are 91° apart. Up to there, the series strays less than 0.01°.
const LEAST_DOT: f32 = 0.7;

/// One share of the way from one key to the next.
pub(super) struct Slerp {
    share: f32,
    /// For each of the two keys, its weight `sin(share × angle) / sin(angle)` as a power series in `cos(angle) - 1`.
    series: [[Vec4; 4]; 2],
}

impl Slerp {
    #[inline(always)]
    pub(super) fn new(share: f32) -> Self {
        // The term of power n is the one before, times (share² - n²) / (n × (2n + 1)).
        let series = |first: f32| {
            let (first, square) = (Vec4::splat(first), Vec4::splat(first * first));
            let second = first * (square - 1.0) * (1.0 / 3.0);
            let third = second * (square - 4.0) * (1.0 / 10.0);
            [first, second, third, third * (square - 9.0) * (1.0 / 21.0)]
        };
        Self { share, series: [series(1.0 - share), series(share)] }
    }

    #[inline(always)]
    pub(super) fn between(&self, from: [Vec4; 4], to: [Vec4; 4]) -> [Quat; 4] {
        let (starts, ends) = (Turns::new(from), Turns::new(to));
        let dot = starts.dot(ends);
        let gap = dot.abs().min(Vec4::ONE) - 1.0;
        let weight = |[a, b, c, d]: [Vec4; 4]| (a + b * gap) + (c + d * gap) * (gap * gap);
        let mut turns = starts.sum(ends, dot, [weight(self.series[0]), weight(self.series[1])]);
        let are_far = gap.cmplt(Vec4::splat(LEAST_DOT - 1.0));
        if are_far.any() {
            for lane in (0..4).filter(|&lane| are_far.test(lane)) {
                turns[lane] = with_sines(from[lane], to[lane], self.share);
            }
        }
        turns
    }
}

#[cold]
fn with_sines(from: Vec4, to: Vec4, share: f32) -> Quat {
    let dot = from.dot(to);
    let (to, angle) = (if dot < 0.0 { -to } else { to }, dot.abs().acos());
    unit(Quat::from_vec4(from * ((1.0 - share) * angle).sin() + to * (share * angle).sin()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{DQuat, DVec3};
    use std::array::from_fn;

    #[test]
    fn it_strays_less_than_a_hundredth_of_a_degree_at_any_angle_and_sign() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..5000 {
            let share = [0.0, 1.0, random.f32(), random.f32()][random.usize(..4)];
            let keys: [[DQuat; 3]; 4] = from_fn(|_| {
                let start = DQuat::from_array(from_fn(|_| random.f64() - 0.5)).normalize();
                let turn = DVec3::from(from_fn(|_| random.f64() - 0.5)).normalize() * random.f64() * 3.1;
                let at = |share: f64| start * DQuat::from_scaled_axis(turn * share);
                [start, at(1.0) * if random.bool() { 1.0 } else { -1.0 }, at(share.into())]
            });
            let column = |key: usize| keys.map(|keys| Vec4::from(keys[key].as_quat()));
            for (found, [.., expected]) in Slerp::new(share).between(column(0), column(1)).into_iter().zip(keys) {
                let degrees = 2.0 * (expected.inverse() * found.as_dquat()).xyz().length().to_degrees();
                assert!(degrees < 0.01 && found.is_normalized(), "{degrees}° off at {share}");
            }
        }
    }
}
