//! What is timed in each kind of case, and how the sides are held to the same result.

use crate::work::{ENTITIES, Health, Library, populated, shuffled};
use anyhow::{Result, ensure};
use caffeine_harness::{Case, Pace, Target, Times, race_self_timed};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// One idiom of one library.
pub(crate) struct Side {
    library: &'static str,
    run: Box<Run>,
}

/// Does the work once and tells how long it took. If it is given a list, it adds numbers that describe the outcome.
type Run = dyn FnMut(Option<&mut Vec<u64>>) -> Duration;

type WithIds<L, R = ()> = fn(&mut L, &[<L as Library>::Id]) -> R;

impl Side {
    /// Into a new world, or into one that has held as many entities before.
    pub(crate) fn spawning<L: Library>(is_used: bool, spawn: fn(&mut L)) -> Self {
        let mut world = L::default();
        Self::of::<L>(move |outcome| {
            match is_used {
                true => world.empty(),
                false => world = L::default(),
            }
            let took = time(|| black_box(spawn)(&mut world));
            describe(&mut world, outcome);
            took
        })
    }

    /// Over and over on one world.
    pub(crate) fn repeating<L: Library>(archetypes: u32, step: fn(&mut L)) -> Self {
        let (mut world, _) = populated::<L>(archetypes);
        Self::of::<L>(move |outcome| {
            let took = time(|| black_box(step)(&mut world));
            describe(&mut world, outcome);
            took
        })
    }

    /// Every entity once, in a random order.
    pub(crate) fn reading<L: Library>(read: WithIds<L, u32>) -> Self {
        let (mut world, ids) = shuffled::<L>();
        Self::of::<L>(move |outcome| {
            let mut sum = 0;
            let took = time(|| sum = black_box(read)(&mut world, &ids));
            outcome.into_iter().for_each(|outcome| outcome.push(sum.into()));
            took
        })
    }

    /// Every entity gains a component, and then every entity loses it.
    pub(crate) fn toggling<L: Library>(add: WithIds<L>, remove: WithIds<L>) -> Self {
        let (mut world, ids) = populated::<L>(1);
        Self::of::<L>(move |mut outcome| {
            let phase = |change: WithIds<L>| {
                let took = time(|| black_box(change)(&mut world, &ids));
                describe(&mut world, outcome.as_deref_mut());
                took
            };
            [add, remove].map(phase).into_iter().sum()
        })
    }

    /// Every entity, in a random order. The outcome is also taken half-way, since all empty worlds are alike.
    pub(crate) fn despawning<L: Library>(despawn: WithIds<L>) -> Self {
        Self::of::<L>(move |mut outcome| {
            let (mut world, ids) = shuffled::<L>();
            let half = |ids| {
                let took = time(|| black_box(despawn)(&mut world, ids));
                describe(&mut world, outcome.as_deref_mut());
                took
            };
            ids.chunks(ids.len() / 2).map(half).sum()
        })
    }

    fn of<L: Library>(run: impl FnMut(Option<&mut Vec<u64>>) -> Duration + 'static) -> Self {
        Self { library: L::NAME, run: Box::new(run) }
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// The count of entities, and a hash of their components in which the order of rows plays no part.
fn describe(world: &mut impl Library, outcome: Option<&mut Vec<u64>>) {
    let Some(outcome) = outcome else { return };
    let rows = world.rows();
    let hashes = rows.iter().map(|(position, velocity, health)| {
        let mut hasher = DefaultHasher::new();
        [position.0, velocity.0].map(|vector| vector.to_array().map(f32::to_bits)).hash(&mut hasher);
        health.map(|Health(points)| points).hash(&mut hasher);
        hasher.finish()
    });
    outcome.extend([rows.len() as u64, hashes.fold(0, u64::wrapping_add)]);
}

/// Our side comes first. `limit` is the target, as a multiple of the best peer's time.
pub(crate) fn contest<const N: usize>(name: &str, pace: Pace, limit: f64, mut sides: [Side; N]) -> Result<Case> {
    let mut runs = sides.each_mut().map(|side| || Ok((side.run)(None)));
    let times = race_self_timed(pace, ENTITIES as usize, runs.each_mut().map(|run| run as _))?;
    let outcomes = sides.each_mut().map(|side| {
        let mut outcome = Vec::new();
        (side.run)(Some(&mut outcome));
        outcome
    });
    ensure!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "the sides of `{name}` disagree: {outcomes:?}");

    let timed: Vec<_> = sides.iter().map(|side| side.library).zip(times).skip(1).collect();
    let quickest = |idioms: &[(&'static str, Times)]| {
        idioms.iter().copied().min_by(|(_, a), (_, b)| a.median.total_cmp(&b.median))
    };
    let peers = timed.chunk_by(|(a, _), (b, _)| a == b).filter_map(quickest);
    let case = Case::new(name, "ns/entity", times[0]).aiming_at(Target::Ratio(limit));
    Ok(peers.fold(case, |case, (peer, times)| case.against(peer, times)))
}
