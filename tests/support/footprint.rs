//! What a process holds. A test that reads it runs again in a process of its own.

use super::Outcome;
use std::fs;
use std::process::Command;

const INSIDE: &str = "CAFFEINE_TEST_IS_ALONE";

/// Sizes are in KiB.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    /// What has been allocated and not freed, by SDL and the GPU's driver too.
    pub(crate) heap: u64,
    /// Also what the allocator keeps, and guests' memories.
    pub(crate) resident: u64,
    /// Each instance reserves 4 GiB of them.
    pub(crate) addresses: u64,
    pub(crate) open_files: usize,
}

impl Footprint {
    pub(crate) fn now() -> Self {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let memory = |kind: &str| {
            status.lines().find_map(|line| line.strip_prefix(kind)?.split_whitespace().next()?.parse().ok()).unwrap()
        };
        // SAFETY: it takes nothing, and locks each arena that it reads.
        let heap = unsafe { libc::mallinfo2() };
        Self {
            heap: (heap.uordblks + heap.hblkhd) as u64 >> 10,
            resident: memory("RssAnon:"),
            addresses: memory("VmSize:"),
            open_files: fs::read_dir("/proc/self/fd").unwrap().count(),
        }
    }
}

/// This is false once the test has passed in its own process, which starts after `prepare`.
pub(crate) fn is_alone(prepare: impl FnOnce()) -> bool {
    if std::env::var_os(INSIDE).is_some() {
        return true;
    }
    prepare();
    let (mut alone, test) = (Command::new(std::env::current_exe().unwrap()), std::thread::current());
    let log = Outcome::of(alone.env(INSIDE, "1").args([test.name().unwrap(), "--exact", "--nocapture"])).succeeded();
    assert!(log.contains("1 passed"), "{log}");
    println!("{log}");
    false
}
