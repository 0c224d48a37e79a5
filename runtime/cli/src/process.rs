//! Running other programs so that they can be stopped.

use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Error, failed_to};

const POLL: Duration = Duration::from_millis(10);

/// A request, from another thread, to abandon a build.
#[derive(Clone, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    pub(crate) fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Sleeps for a moment, unless the build is to stop.
    pub(crate) fn pause(&self) -> Result<(), Error> {
        if self.is_requested() {
            return Err(Error::Stopped);
        }
        thread::sleep(POLL);
        Ok(())
    }
}

/// Runs `command` to its end, or kills it and gives `None` once `limit` has passed.
///
/// It stays in our process group, so that Ctrl-C reaches it and its children too.
pub(crate) fn run(command: &mut Command, limit: Option<Duration>, stop: &Stop) -> Result<Option<ExitStatus>, Error> {
    let start = Instant::now();
    run_watched(command, stop, || limit.is_none_or(|limit| start.elapsed() < limit))
}

/// The same for as long as `may_go_on` says so, which is asked a hundred times a second.
pub(crate) fn run_watched(
    command: &mut Command,
    stop: &Stop,
    mut may_go_on: impl FnMut() -> bool,
) -> Result<Option<ExitStatus>, Error> {
    let mut child = KillOnDrop(command.spawn().map_err(failed_to("run", command.get_program()))?);
    while may_go_on() {
        if let Some(status) = child.0.try_wait().map_err(failed_to("wait for", command.get_program()))? {
            return Ok(Some(status));
        }
        stop.pause()?;
    }
    Ok(None)
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        // Neither does anything to a child that has been waited for.
        if self.0.kill().is_ok() {
            let _ = self.0.wait();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_stop_ends_a_program_that_would_run_on() {
        let stop = Stop::default();
        stop.request();
        assert!(matches!(run(Command::new("sleep").arg("3600"), None, &stop), Err(Error::Stopped)));
    }
}
