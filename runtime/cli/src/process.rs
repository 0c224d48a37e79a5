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
            return if was_interrupted(status) { Err(Error::Stopped) } else { Ok(Some(status)) };
        }
        stop.pause()?;
    }
    Ok(None)
}

/// Ctrl-C reaches a compiler as well as us, and is no failure of the build.
fn was_interrupted(status: ExitStatus) -> bool {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(&status) == Some(signal_hook::consts::SIGINT);
    // STATUS_CONTROL_C_EXIT
    #[cfg(not(unix))]
    return status.code() == Some(0xC000_013A_u32.cast_signed());
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        if !matches!(self.0.try_wait(), Ok(None)) {
            return;
        }
        // On Windows, cargo's own end takes its compilers along.
        let below = if cfg!(unix) { descendants(&self.0.id().to_string()) } else { Vec::new() };
        if self.0.kill().is_ok() {
            let _ = self.0.wait();
        }
        if !below.is_empty() {
            let _ = Command::new("kill").arg("-KILL").args(below).output();
        }
    }
}

/// On a system without `pgrep` they are left to finish.
fn descendants(process: &str) -> Vec<String> {
    let found = Command::new("pgrep").args(["-P", process]).output().map(|output| output.stdout).unwrap_or_default();
    let with_its_own = |child: &str| [vec![child.to_owned()], descendants(child)].concat();
    String::from_utf8_lossy(&found).split_whitespace().flat_map(with_its_own).collect()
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

    #[test]
    fn what_it_has_started_ends_with_it() {
        let (folder, (mut output, writer)) = (tempfile::tempdir().unwrap(), std::io::pipe().unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", "(sleep 60 & touch begun; wait; echo outlived) & wait"]).current_dir(&folder).stdout(writer);
        let ended = run_watched(&mut shell, &Stop::default(), || !folder.path().join("begun").exists());
        assert!(matches!(ended, Ok(None)));
        drop(shell);
        assert_eq!(std::io::read_to_string(&mut output).unwrap(), "");
    }

    #[test]
    fn one_that_ctrl_c_has_ended_did_not_fail() {
        let interrupted = std::os::unix::process::ExitStatusExt::from_raw;
        assert_eq!([2, 9, 2 << 8].map(interrupted).map(was_interrupted), [true, false, false]);
    }
}
