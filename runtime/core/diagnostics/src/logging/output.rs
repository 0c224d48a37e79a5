//! The way to stderr: lines gather in a buffer, which a thread of its own writes if there is one.

use std::io::Write;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::Record;
use crate::{Level, lock};

/// Whoever fills the buffer past this writes it. So a flood waits for stderr, and neither drops lines nor grows.
const MAX_WAITING_BYTES: usize = 256 << 10;
/// The writer looks by itself, since waking it would cost the caller a system call.
const PERIOD: Duration = Duration::from_millis(10);
/// It looks less often after this many times in a row with nothing to write, so that a paused game rests.
const PATIENCE: u32 = 100;
const QUIET_PERIOD: Duration = Duration::from_millis(100);

struct Waiting {
    lines: Vec<u8>,
    writers: usize,
}

static WAITING: Mutex<Waiting> = Mutex::new(Waiting { lines: Vec::new(), writers: 0 });
/// The lines that are being written. Holding it keeps them in order.
static WRITING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub(super) fn write(record: &Record<'_>) {
    let mut waiting = lock(&WAITING);
    _ = writeln!(waiting.lines, "{record}");
    let can_wait = waiting.writers > 0 && waiting.lines.len() < MAX_WAITING_BYTES && record.level < Level::Fatal;
    drop(waiting);
    if !can_wait {
        flush();
    }
}

/// Returns once all that was logged so far is on stderr.
pub fn flush() {
    let mut writing = lock(&WRITING);
    std::mem::swap(&mut *writing, &mut lock(&WAITING).lines);
    // A failure has nowhere to be reported.
    _ = std::io::stderr().write_all(&writing);
    writing.clear();
}

/// The thread, and what ends it when dropped. Without one, callers go on writing for themselves.
pub(super) struct Writer(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Writer {
    pub(super) fn start() -> Self {
        let (alive, ended) = mpsc::channel();
        let thread = std::thread::Builder::new().name("log".into()).spawn(move || {
            let mut patience = PATIENCE;
            while ended.recv_timeout(if patience > 0 { PERIOD } else { QUIET_PERIOD }) == Err(RecvTimeoutError::Timeout)
            {
                patience = if lock(&WAITING).lines.is_empty() { patience.saturating_sub(1) } else { PATIENCE };
                flush();
            }
        });
        lock(&WAITING).writers += usize::from(thread.is_ok());
        Self(thread.ok().map(|thread| (alive, thread)))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            _ = thread.join();
            lock(&WAITING).writers -= 1;
            flush();
        }
    }
}
