//! Gives each thread of a side a core of its own.
//!
//! Some kernels, in virtual machines above all, keep a woken thread on its waker's core for longer than a run lasts.
//! Both sides would then be measured on one core.

use caffeine_jobs::JobPool;
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// The calling thread, which belongs to both pools, gets the first core.
pub(crate) fn pin_threads(ours: &JobPool, rayon: &rayon::ThreadPool) {
    let (caller, threads) = (thread::current().id(), ours.workers() + 1);
    let (everyone, next) = (Barrier::new(threads), AtomicUsize::new(1));
    ours.parallel_for(threads, 1, |_| {
        if thread::current().id() != caller {
            pin(next.fetch_add(1, Relaxed));
        }
        everyone.wait();
    });
    rayon.broadcast(|context| pin(context.index()));
}

/// Keeps this thread on the `nth` of the cores that it may use.
#[cfg(target_os = "linux")]
fn pin(nth: usize) {
    use std::ffi::{c_int, c_ulong};
    const BITS: usize = c_ulong::BITS as usize;
    type Cores = [c_ulong; 1024 / BITS];
    unsafe extern "C" {
        fn sched_getaffinity(thread: c_int, size: usize, cores: *mut Cores) -> c_int;
        fn sched_setaffinity(thread: c_int, size: usize, cores: *const Cores) -> c_int;
    }
    let [mut allowed, mut chosen]: [Cores; 2] = [[0; _]; 2];
    // SAFETY: the set has the size that is passed.
    assert_eq!(unsafe { sched_getaffinity(0, size_of::<Cores>(), &mut allowed) }, 0);
    let core = (0..1024).filter(|core| allowed[core / BITS] >> (core % BITS) & 1 == 1).nth(nth);
    let core = core.expect("there are no more threads than cores");
    chosen[core / BITS] = 1 << (core % BITS);
    // SAFETY: the set has the size that is passed.
    assert_eq!(unsafe { sched_setaffinity(0, size_of::<Cores>(), &chosen) }, 0);
}

#[cfg(not(target_os = "linux"))]
fn pin(_: usize) {}
