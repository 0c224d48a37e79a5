//! What snapshots and the timeline cost, in `guests/swarm`.

use anyhow::{Result, ensure};
use caffeine::{Game, GameBuilder};
use caffeine_harness::{Case, Pace, Target, Times, checkout, race};
use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Instant;

/// Each side goes round so many copies, as the timeline does, so that none is in a cache when its turn comes.
const RING: usize = 24;
const BUDGET: usize = 512 << 20;

pub(crate) fn run() -> Result<Vec<Case>> {
    caffeine_cli::build(&checkout().join("guests/swarm"))?;
    let mut cases = Vec::from(copies()?);
    cases.extend([timeline("timeline", 0)?, timeline("timeline-1-worker", 1)?, scrubbing()?]);
    Ok(cases)
}

fn swarm(workers: usize) -> GameBuilder {
    Game::builder(checkout().join("guests/swarm")).workers(workers)
}

/// A snapshot and a restore, each against one `memcpy` of as many bytes as the world's columns have.
fn copies() -> Result<[Case; 2]> {
    let mut game = swarm(0).open()?;
    (0..10).try_for_each(|_| game.step())?;
    let (world, hash) = (game.world(), game.hash());
    let size =
        |(types, rows): (&[_], usize)| rows * types.iter().map(|&id| world.types()[id].shape.size()).sum::<usize>();
    let mut columns = vec![1_u8; world.populations().map(size).sum()];
    let mut buffers = VecDeque::from(vec![vec![2_u8; columns.len()]; RING]);
    let mut snapshots = VecDeque::from_iter((0..RING).map(|_| game.snapshot()));

    let [taking, storing] = race(
        Pace::FEW,
        1,
        [
            &mut || {
                let snapshot = game.snapshot_reusing(snapshots.pop_front());
                snapshots.push_back(snapshot);
                Ok(())
            },
            &mut || {
                buffers.rotate_left(1);
                black_box(&mut buffers[0]).copy_from_slice(black_box(&columns));
                Ok(())
            },
        ],
    )?;
    let [restoring, fetching] = race(
        Pace::FEW,
        1,
        [
            &mut || {
                snapshots.rotate_left(1);
                Ok(game.restore(&snapshots[0])?)
            },
            &mut || {
                buffers.rotate_left(2);
                std::mem::swap(&mut columns, &mut buffers[1]);
                black_box(&mut columns).copy_from_slice(black_box(&buffers[0]));
                Ok(())
            },
        ],
    )?;
    ensure!(game.hash() == hash && game.world().entity_count() > 100_000, "a restore has changed the game");
    let case = |name, ours: Times, theirs: Times| {
        Case::new(name, "ms", ours.in_ms(1)).against("memcpy", theirs.in_ms(1)).aiming_at(Target::Ratio(3.0))
    };
    Ok([case("snapshot", taking, storing), case("restore", restoring, fetching)])
}

/// The mean tick of each second with a full timeline, against that with none.
fn timeline(name: &str, workers: usize) -> Result<Case> {
    let (mut with, mut without) = (swarm(workers).timeline(BUDGET).open()?, swarm(workers).open()?);
    let play = |game: &mut Game, ticks| Ok((0..ticks).try_for_each(|_| game.step_without_waiting())?);
    [&mut with, &mut without].into_iter().try_for_each(|game| play(game, 2040))?;
    let [ours, theirs] = race(Pace::FEW, 120, [&mut || play(&mut with, 120), &mut || play(&mut without, 120)])?;
    ensure!(with.hash() == without.hash(), "the timeline has changed the game");
    ensure!(with.timeline().is_some_and(|ticks| ticks.count() > 1800) && with.timeline_bytes() <= BUDGET);
    Ok(Case::new(name, "ms", ours.in_ms(1)).against("none", theirs.in_ms(1)).aiming_at(Target::Ratio(1.1)))
}

/// Going to a random tick of the timeline.
fn scrubbing() -> Result<Case> {
    let (mut game, mut random) = (swarm(1).timeline(BUDGET).open()?, fastrand::Rng::with_seed(1));
    (0..1800).try_for_each(|_| game.step())?;
    let seek = |_| {
        let began = Instant::now();
        game.seek(random.u64(..1800))?;
        Ok(began.elapsed().as_secs_f64() * 1000.0)
    };
    Ok(Case::new("seek", "ms", Times::of((0..41).map(seek).collect::<Result<_>>()?)))
}
