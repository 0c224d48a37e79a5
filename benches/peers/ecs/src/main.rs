//! The ECS against `hecs` and `bevy_ecs`, on 100,000 entities and one thread.
//!
//! A peer runs each case in every idiom that might be its best, and its quickest counts. We have one in each case.
//! Making a world, checking it and dropping it are not timed.

mod bevy_side;
mod contest;
mod hecs_side;
mod our_side;
mod work;

use anyhow::Result;
use bevy_side::Bevy;
use caffeine_harness::Pace;
use contest::{Side, contest};
use hecs_side::Hecs;
use our_side::Ours;

const QUICK: Pace = Pace { turns: 200, warming: 2, timed: 5 };
const SLOW: Pace = Pace { turns: 40, warming: 1, timed: 2 };

fn main() -> Result<()> {
    keep_freed_memory();
    let mut cases = Vec::new();
    for (suffix, is_used) in [("", false), ("-again", true)] {
        let sides = [
            Side::spawning(is_used, Ours::spawn),
            Side::spawning(is_used, Hecs::spawn),
            Side::spawning(is_used, Hecs::reserve_and_spawn),
            Side::spawning(is_used, Bevy::spawn),
        ];
        cases.push(contest(&format!("spawn{suffix}"), SLOW, 1.0, sides)?);
        let sides = [
            Side::spawning(is_used, Ours::spawn_batch),
            Side::spawning(is_used, Hecs::spawn_batch),
            Side::spawning(is_used, Hecs::spawn_columns),
            Side::spawning(is_used, Bevy::spawn_batch),
        ];
        cases.push(contest(&format!("spawn-batch{suffix}"), SLOW, 1.0, sides)?);
    }
    for (name, archetypes) in [("iterate", 1), ("iterate-100-archetypes", 100)] {
        let sides = [
            Side::repeating(archetypes, Ours::advance),
            Side::repeating(archetypes, Hecs::advance),
            Side::repeating(archetypes, Hecs::advance_prepared),
            Side::repeating(archetypes, Hecs::advance_columns),
            Side::repeating(archetypes, Bevy::advance),
            Side::repeating(archetypes, Bevy::advance_contiguous),
        ];
        cases.push(contest(name, QUICK, 1.05, sides)?);
    }
    let sides = [
        Side::reading(Ours::get_in_lookup),
        Side::reading(Hecs::get_in_view),
        Side::reading(Hecs::get_in_prepared_view),
        Side::reading(Bevy::get),
        Side::reading(Bevy::get_in_query),
    ];
    cases.push(contest("random-get", QUICK, 1.0, sides)?);
    let sides = [
        Side::reading(Ours::get),
        Side::reading(Hecs::get),
        Side::reading(Hecs::get_in_query),
        Side::reading(Bevy::get),
    ];
    cases.push(contest("random-get-unprepared", SLOW, 1.0, sides)?);
    let sides = [
        Side::toggling(Ours::add, Ours::remove),
        Side::toggling(Hecs::add, Hecs::remove),
        Side::toggling(Bevy::add::<work::Health>, Bevy::remove::<work::Health>),
        Side::toggling(Bevy::add_batch::<work::Health>, Bevy::remove::<work::Health>),
        Side::toggling(Bevy::add_batch::<bevy_side::SparseHealth>, Bevy::remove::<bevy_side::SparseHealth>),
    ];
    cases.push(contest("add-remove", SLOW, 1.0, sides)?);
    let sides = [Side::despawning(Ours::despawn), Side::despawning(Hecs::despawn), Side::despawning(Bevy::despawn)];
    cases.push(contest("despawn", SLOW, 1.0, sides)?);
    caffeine_harness::publish("ecs", &cases)
}

/// Left alone, glibc hands some freed blocks back to the system and not others, by their size and by what went before.
/// One side would then pay for page faults that another is spared.
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_TRIM_THRESHOLD: c_int = -1;
        const M_MMAP_MAX: c_int = -4;
        // SAFETY: this is the signature in glibc's `malloc.h`, and the function checks its arguments.
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        assert_eq!([mallopt(M_TRIM_THRESHOLD, c_int::MAX), mallopt(M_MMAP_MAX, 0)], [1; 2]);
    }
}
