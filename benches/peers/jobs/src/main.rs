//! The job pool against `rayon`, on as many threads as there are cores.
//!
//! The thread that hands out the work does its share on both sides: we have one worker fewer than `rayon` has threads,
//! and everything is called from one of those. `rayon` runs in several idioms, and its quickest counts. Every run
//! moves a side's values on by a step, so they equal those of one plain thread only if no run missed or repeated any.

mod pin;
mod work;

use anyhow::{Result, ensure};
use caffeine_harness::{Case, Pace, Target, Times, race};
use caffeine_jobs::JobPool;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const JOBS: usize = 10_000;
const VALUES: usize = 1_000_000;
/// Short turns, since whatever else the machine does takes a core from one side or the other.
const PACE: Pace = Pace { turns: 100, warming: 1, timed: 3 };
const TARGET: Target = Target::RatioTo("rayon", 1.0);

type Cells = &'static [AtomicU64];
type Side<'a, T> = &'a dyn Fn(&mut T);

fn main() -> Result<()> {
    let jobs = JobPool::new(JobPool::default_workers());
    let rayon = rayon::ThreadPoolBuilder::new().num_threads(jobs.workers() + 1).use_current_thread().build()?;
    pin::pin_threads(&jobs, &rayon);
    let cases = rayon.install(|| {
        anyhow::Ok([small_jobs(&jobs)?, jobs_with_handles(&jobs)?, parallel_for(&jobs)?, uneven(&jobs)?])
    })?;
    caffeine_harness::publish("jobs", &cases)
}

/// Each job is queued by a call of its own, and then all are awaited.
fn small_jobs(jobs: &JobPool) -> Result<Case> {
    let ours: Side<'_, Cells> =
        &|cells| jobs.scope(|scope| cells.iter().for_each(|cell| scope.spawn(|| work::stir(cell))));
    Ok(against_scopes("small-jobs", ours)?.aiming_at(TARGET))
}

/// The same with a handle to each result. It has no target, since `rayon` has no such jobs.
fn jobs_with_handles(jobs: &JobPool) -> Result<Case> {
    against_scopes("jobs-with-handles", &|cells| {
        let barrier = jobs.barrier(0);
        cells.iter().for_each(|cell| drop(jobs.spawn_with(&barrier, || work::stir(cell))));
        barrier.wait();
    })
}

fn against_scopes(name: &str, ours: Side<'_, Cells>) -> Result<Case> {
    let cells = || &*Vec::from_iter((0..JOBS as u64).map(AtomicU64::new)).leak();
    let sides: [Side<'_, Cells>; _] = [
        &|cells| cells.iter().for_each(work::stir),
        ours,
        &|cells| rayon::scope(|scope| cells.iter().for_each(|cell| scope.spawn(|_| work::stir(cell)))),
        &|cells| rayon::scope_fifo(|scope| cells.iter().for_each(|cell| scope.spawn_fifo(|_| work::stir(cell)))),
    ];
    contest(name, cells, |cells| Vec::from_iter(cells.iter().map(|cell| cell.load(Relaxed))), sides)
}

fn parallel_for(jobs: &JobPool) -> Result<Case> {
    let values = || Vec::from_iter((0..VALUES).map(|index| index as f32));
    let sides: [Side<'_, Vec<f32>>; _] = [
        &|values| work::grow_all(values),
        &|values| jobs.for_each_chunk_mut(values, 1024, |_, chunk| work::grow_all(chunk)),
        &|values| values.par_iter_mut().with_min_len(1024).for_each(work::grow),
        &|values| values.par_chunks_mut(1024).for_each(work::grow_all),
        &|values| values.par_chunks_mut(16_384).with_max_len(1).for_each(work::grow_all),
    ];
    Ok(contest("parallel-for", values, Vec::clone, sides)?.aiming_at(TARGET))
}

fn uneven(jobs: &JobPool) -> Result<Case> {
    let sides: [Side<'_, Vec<work::Errand>>; _] = [
        &|errands| errands.iter_mut().for_each(work::Errand::run),
        &|errands| jobs.for_each_mut(errands, |_, errand| errand.run()),
        &|errands| errands.par_iter_mut().for_each(work::Errand::run),
        &|errands| errands.par_iter_mut().with_max_len(8).for_each(work::Errand::run),
        &|errands| errands.par_iter_mut().with_max_len(1).for_each(work::Errand::run),
    ];
    Ok(contest("uneven", work::errands, Vec::clone, sides)?.aiming_at(TARGET))
}

/// The sides are one plain thread, ours, and then `rayon`'s.
fn contest<T, R: PartialEq, const N: usize>(
    name: &str,
    start: impl Fn() -> T,
    result: impl Fn(&T) -> R,
    sides: [Side<'_, T>; N],
) -> Result<Case> {
    let mut states = sides.map(|side| (side, start()));
    let mut runs = states.each_mut().map(|(side, state)| {
        move || {
            side(state);
            Ok(())
        }
    });
    let times = race(PACE, 1, runs.each_mut().map(|run| run as _))?.map(|times| times.scaled(1e-3));
    let expected = result(&states[0].1);
    ensure!(expected != result(&start()), "`{name}` computes nothing");
    ensure!(states.iter().all(|(_, state)| result(state) == expected), "the sides of `{name}` disagree");
    let quicker = |a: Times, b: Times| if b.median < a.median { b } else { a };
    let rayon = times[3..].iter().copied().fold(times[2], quicker);
    Ok(Case::new(name, "µs", times[1]).against("rayon", rayon).against("one thread", times[0]))
}
