//! From a blend of two clips to skinning matrices on one thread, through the functions that a tick and a picture call.

use super::plain::Plain;
use anyhow::{Result, ensure};
use caffeine_graphics::model::{Model, Pose, Sample};
use caffeine_harness::{Case, Pace, Target, race};
use glam::Affine3A;

const CROWD: usize = 1000;
const WALK_AND_RUN: [usize; 2] = [1, 2];
/// Of a matrix's axes, and of the model's size. We reach `slerp`'s angles by polynomials.
const TOLERANCE: f32 = 0.005;

/// The time in each clip, and the share of the second.
fn moment(model: &Model, (phase, share): (f32, f32), tick: u32) -> ([f32; 2], f32) {
    let phase = (phase + tick as f32 / 60.0).fract();
    (WALK_AND_RUN.map(|clip| phase * model.duration(clip)), share)
}

pub(super) fn case(name: &str, model: &Model) -> Result<Case> {
    let (mut random, skin) = (fastrand::Rng::with_seed(1), &model.skins()[0]);
    let crowd = Vec::from_iter((0..CROWD).map(|_| (random.f32(), 0.1 + 0.8 * random.f32())));
    let [mut ours, mut theirs] = [(); 2].map(|()| vec![Affine3A::ZERO; CROWD * skin.joints.len()]);
    let (mut our_tick, mut their_tick) = (0, 0);

    let (mut pose, mut spare, mut placed) = (Pose::default(), Pose::default(), model.rest_placed().to_vec());
    let mut engine = || {
        our_tick += 1;
        for (&member, matrices) in crowd.iter().zip(ours.chunks_mut(skin.joints.len())) {
            let (times, share) = moment(model, member, our_tick);
            let sample = |which: usize, weight| Sample { clip: WALK_AND_RUN[which], time: times[which], weight };
            model.blend(&[sample(0, 1.0 - share), sample(1, share)], &mut pose, &mut spare);
            model.place(&pose, &mut placed);
            matrices.iter_mut().zip(skin.matrices(&placed)).for_each(|(slot, matrix)| *slot = matrix);
        }
        Ok(())
    };
    let mut plain = Plain::new(model, WALK_AND_RUN)?;
    let mut plainly = || {
        their_tick += 1;
        for (&member, matrices) in crowd.iter().zip(theirs.chunks_mut(skin.joints.len())) {
            let (times, share) = moment(model, member, their_tick);
            plain.skin(times, share, matrices);
        }
        Ok(())
    };
    let [our_times, their_times] = race(Pace::SHORT, CROWD, [&mut engine, &mut plainly])?.map(|it| it.in_ms(CROWD));

    let size = (model.rest_bounds().max - model.rest_bounds().min).length();
    let agree = |(ours, theirs): (&Affine3A, &Affine3A)| {
        ours.matrix3.abs_diff_eq(theirs.matrix3, TOLERANCE)
            && ours.translation.abs_diff_eq(theirs.translation, TOLERANCE * size)
    };
    ensure!(ours.iter().zip(&theirs).all(agree), "the plain version has come to other matrices");
    let case = Case::new(format!("{CROWD}-{name}-matrices"), "ms", our_times);
    Ok(case.against("plain", their_times).aiming_at(Target::Ratio(0.4)))
}
