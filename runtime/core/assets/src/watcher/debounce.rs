//! When a file that is changing counts as saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::EventKind;
use notify::event::{AccessKind, AccessMode, ModifyKind};

/// How long a file must be left alone before it counts as saved. It spans an editor's truncate
/// and write, or delete and create, and is too short to notice.
const QUIET: Duration = Duration::from_millis(50);

/// The same for a file in a folder that has just appeared, whose writer may have opened it unseen.
const QUIET_IF_FOUND: Duration = Duration::from_millis(500);

/// The same for a file that is open for writing. Without an end, a log that is never closed would
/// never be reported, nor would a file that `truncate(2)` changed without opening it.
const QUIET_IF_OPEN: Duration = Duration::from_secs(30);

/// Whether the system tells when a writer closes a file.
const TELLS_OF_CLOSING: bool = cfg!(any(target_os = "linux", target_os = "android"));

/// What has happened to a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Activity {
    /// It was in a folder that has just appeared.
    Found,
    Created,
    /// By a reader or a writer: the system does not say.
    Opened,
    /// By someone whose closing of it will be seen.
    Written,
    /// Its times or permissions have changed.
    Touched,
    /// It was closed by its writer, renamed or removed, or changed in a way that has no known end.
    Done,
}

impl Activity {
    pub(super) fn of(kind: EventKind) -> Option<Self> {
        Some(match kind {
            EventKind::Create(_) => Self::Created,
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => Self::Done,
            EventKind::Access(AccessKind::Open(_)) if TELLS_OF_CLOSING => Self::Opened,
            EventKind::Access(_) => return None,
            EventKind::Modify(ModifyKind::Data(_)) if TELLS_OF_CLOSING => Self::Written,
            EventKind::Modify(ModifyKind::Metadata(_)) => Self::Touched,
            _ => Self::Done,
        })
    }

    fn quiet(self) -> Duration {
        match self {
            Self::Found => QUIET_IF_FOUND,
            Self::Opened | Self::Written => QUIET_IF_OPEN,
            Self::Created | Self::Touched | Self::Done => QUIET,
        }
    }
}

/// Holds each path back until it has been quiet, so that a busy log file delays no other.
#[derive(Default)]
pub(super) struct Debounce {
    held: BTreeMap<PathBuf, (Activity, Instant)>,
    /// No path is due before this. It spares a burst of events a scan for each.
    next_check: Option<Instant>,
}

impl Debounce {
    pub(super) fn next_check(&self) -> Option<Instant> {
        self.next_check
    }

    pub(super) fn note(&mut self, path: &Path, activity: Activity, now: Instant) {
        let activity = match (self.held.get(path).map(|&(before, _)| before), activity) {
            // Creating a file opens it, while creating a link does not.
            (Some(Activity::Created), Activity::Opened) => Activity::Written,
            (_, Activity::Opened) => return,
            (Some(before @ (Activity::Written | Activity::Found)), Activity::Touched | Activity::Found) => before,
            _ => activity,
        };
        let due = now + activity.quiet();
        self.held.insert(path.to_owned(), (activity, due));
        self.next_check = Some(self.next_check.map_or(due, |check| check.min(due)));
    }

    pub(super) fn take_quiet(&mut self, now: Instant) -> Vec<PathBuf> {
        if self.next_check.is_none_or(|check| now < check) {
            return Vec::new();
        }
        let quiet = self.held.extract_if(.., |_, (_, due)| *due <= now).map(|(path, _)| path).collect();
        // The floor gathers the files of one "save all" into few batches.
        self.next_check = self.held.values().map(|&(_, due)| due).min().map(|due| due.max(now + QUIET / 5));
        quiet
    }
}

#[cfg(test)]
mod tests {
    use super::Activity::*;
    use super::*;

    #[test]
    fn a_busy_file_delays_no_other() {
        let (mut debounce, start) = (Debounce::default(), Instant::now());
        debounce.note(Path::new("open"), Written, start);
        debounce.note(Path::new("busy"), Done, start);
        debounce.note(Path::new("calm"), Done, start);
        debounce.note(Path::new("busy"), Done, start + QUIET / 2);
        assert!(debounce.take_quiet(start + QUIET / 2).is_empty());
        assert_eq!(debounce.take_quiet(start + QUIET), [Path::new("calm")]);
        assert_eq!(debounce.take_quiet(start + QUIET * 2), [Path::new("busy")]);
        assert_eq!(debounce.take_quiet(start + QUIET_IF_OPEN), [Path::new("open")]);
        assert_eq!(debounce.next_check, None);
    }

    #[test]
    fn the_wait_depends_on_whether_a_writer_may_have_the_file_open() {
        for (history, wait) in [
            (&[Opened][..], None),
            (&[Created], Some(QUIET)),
            (&[Created, Opened], Some(QUIET_IF_OPEN)),
            (&[Written, Touched, Opened, Found], Some(QUIET_IF_OPEN)),
            (&[Written, Done, Opened], Some(QUIET)),
            (&[Found, Touched], Some(QUIET_IF_FOUND)),
            (&[Found, Written], Some(QUIET_IF_OPEN)),
            (&[Found, Done], Some(QUIET)),
        ] {
            let (mut debounce, start) = (Debounce::default(), Instant::now());
            history.iter().for_each(|&activity| debounce.note(Path::new("a"), activity, start));
            let mut waits = [QUIET, QUIET_IF_FOUND, QUIET_IF_OPEN].into_iter();
            assert_eq!(waits.find(|&wait| !debounce.take_quiet(start + wait).is_empty()), wait, "{history:?}");
        }
    }
}
