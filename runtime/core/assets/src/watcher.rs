//! Which files of a folder tree have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use caffeine_diagnostics::warn;
use notify::{ErrorKind, Event};

use crate::tree::Tree;

/// How long a file must be left alone before it counts as saved. It spans an editor's truncate
/// and write, or delete and create, and is too short to notice.
const QUIET: Duration = Duration::from_millis(50);

/// Reports the files under a folder that are written, created, replaced or removed.
///
/// It follows folders made later. It stays out of hidden folders, of caches that are marked with
/// a `CACHEDIR.TAG` as cargo's `target` is, and of symbolic links.
pub struct FileWatcher {
    saved: Receiver<Vec<PathBuf>>,
    messages: Sender<Message>,
    thread: Option<JoinHandle<()>>,
}

enum Message {
    Event(notify::Result<Event>),
    Stop,
}

/// A folder cannot be watched.
#[derive(Debug, thiserror::Error)]
#[error("cannot watch {} for changes: {cause}", folder.display())]
pub struct WatchError {
    folder: PathBuf,
    cause: String,
}

impl WatchError {
    pub(crate) fn new(folder: &Path, error: impl Into<notify::Error>) -> Self {
        let cause = match error.into().kind {
            ErrorKind::MaxFilesWatch => {
                "the limit on watches is reached; raise it with `sysctl fs.inotify.max_user_watches=524288`".to_owned()
            }
            kind => notify::Error::new(kind).to_string(),
        };
        Self { folder: folder.to_owned(), cause }
    }
}

impl FileWatcher {
    /// Starts watching `root`, without the folders in `skip`, which are relative to it or absolute
    /// and need not exist yet. Every change made after this returns is reported.
    pub fn new(root: &Path, skip: &[&Path]) -> Result<Self, WatchError> {
        let root = root.canonicalize().map_err(|error| WatchError::new(root, error))?;
        let skipped = skip.iter().map(|folder| root.join(folder));
        let skipped = skipped.map(|folder| folder.canonicalize().unwrap_or(folder)).collect();

        let (messages, inbox) = mpsc::channel();
        let events = messages.clone();
        // A send fails only once the thread has ended, and then nobody listens.
        let watcher = notify::recommended_watcher(move |event| drop(events.send(Message::Event(event))))
            .map_err(|error| WatchError::new(&root, error))?;
        let mut tree = Tree { watcher, root: root.clone(), skipped };
        tree.add(&root, &mut |_| {})?;

        // A watch cannot be added from notify's own thread, which would wait for itself.
        let (outbox, saved) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("file watcher".into())
            .spawn(move || follow(tree, &inbox, &outbox))
            .map_err(|error| WatchError::new(&root, error))?;
        Ok(Self { saved, messages, thread: Some(thread) })
    }

    /// The files changed since the last call: sorted, each once, and relative to the root. It does
    /// not block, and allocates only if there are any.
    pub fn poll(&self) -> Vec<PathBuf> {
        self.gather(Vec::new())
    }

    /// As [`poll`](Self::poll), but waits up to `timeout` for a first change.
    pub fn wait(&self, timeout: Duration) -> Vec<PathBuf> {
        self.gather(self.saved.recv_timeout(timeout).unwrap_or_default())
    }

    fn gather(&self, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
        paths.extend(self.saved.try_iter().flatten());
        paths.sort_unstable();
        paths.dedup();
        paths
    }
}

impl Drop for FileWatcher {
    fn drop(&mut self) {
        if self.messages.send(Message::Stop).is_ok() {
            self.thread.take().map(JoinHandle::join);
        }
    }
}

fn follow(mut tree: Tree, inbox: &Receiver<Message>, outbox: &Sender<Vec<PathBuf>>) {
    let root = tree.root.clone();
    let mut debounce = Debounce::default();
    loop {
        let message = match debounce.next_check {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        let now = Instant::now();
        let mut touch = |path: &Path| match path.strip_prefix(&root) {
            Ok(path) if path != Path::new("") => debounce.touch(path, now),
            _ => {}
        };
        let outcome = match message {
            Ok(Message::Event(Ok(event))) => tree.apply(&event, &mut touch),
            Ok(Message::Event(Err(error))) => Err(WatchError::new(&root, error)),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
        };
        if let Err(error) = outcome {
            warn!("assets", "{error}");
        }
        let saved = debounce.take_quiet(now);
        if !saved.is_empty() && outbox.send(saved).is_err() {
            return;
        }
    }
}

/// Holds each path back until it has been quiet, so that a busy log file delays no other.
#[derive(Default)]
struct Debounce {
    due: BTreeMap<PathBuf, Instant>,
    /// No path is due before this. It spares a burst of events a scan for each.
    next_check: Option<Instant>,
}

impl Debounce {
    fn touch(&mut self, path: &Path, now: Instant) {
        self.due.insert(path.to_owned(), now + QUIET);
        self.next_check.get_or_insert(now + QUIET);
    }

    fn take_quiet(&mut self, now: Instant) -> Vec<PathBuf> {
        if self.next_check.is_none_or(|check| now < check) {
            return Vec::new();
        }
        let quiet = self.due.extract_if(.., |_, due| *due <= now).map(|(path, _)| path).collect();
        // The floor gathers the files of one "save all" into few batches.
        self.next_check = self.due.values().min().map(|&due| due.max(now + QUIET / 5));
        quiet
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::collections::BTreeSet;
    use std::fs;

    use super::*;

    struct Watched {
        watcher: FileWatcher,
        folder: tempfile::TempDir,
        markers: Cell<u32>,
    }

    impl Watched {
        fn new(files: &[&str]) -> Self {
            let folder = tempfile::tempdir().unwrap();
            files.iter().for_each(|file| write(&folder.path().join(file)));
            Self {
                watcher: FileWatcher::new(folder.path(), &[Path::new("out"), Path::new("later")]).unwrap(),
                folder,
                markers: Cell::new(0),
            }
        }

        fn path(&self, file: &str) -> PathBuf {
            self.folder.path().join(file)
        }

        /// All that has been reported by the time that a marker, written now, is. Events keep
        /// their order, so what is missing then will not come.
        fn changes(&self) -> Vec<String> {
            let marker = format!("marker{}", self.markers.replace(self.markers.get() + 1));
            write(&self.path(&marker));
            let mut seen = BTreeSet::new();
            while !seen.contains(&marker) {
                let batch = self.watcher.wait(Duration::from_secs(60));
                assert!(!batch.is_empty(), "the marker was never reported");
                seen.extend(batch.iter().map(|path| path.to_str().unwrap().to_owned()));
            }
            seen.into_iter().filter(|path| !path.starts_with("marker")).collect()
        }
    }

    fn write(path: &Path) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "text").unwrap();
    }

    #[test]
    fn follows_every_way_of_saving() {
        let tree = Watched::new(&["art/a.png", "art/b.png", "art/c.png", "art/d.png"]);
        write(&tree.path("art/a.png"));
        write(&tree.path("art/b.tmp"));
        fs::rename(tree.path("art/b.tmp"), tree.path("art/b.png")).unwrap();
        fs::remove_file(tree.path("art/c.png")).unwrap();
        write(&tree.path("art/c.png"));
        fs::remove_file(tree.path("art/d.png")).unwrap();
        assert_eq!(tree.changes(), ["art/a.png", "art/b.png", "art/b.tmp", "art/c.png", "art/d.png"]);
    }

    #[test]
    fn ignores_reads_and_skipped_folders() {
        let files = ["art/a.png", "out/deep/a", ".git/a", "nested/target/CACHEDIR.TAG"];
        let tree = Watched::new(&files);
        fs::read(tree.path("art/a.png")).unwrap();
        for file in files[1..].iter().chain(&["later/a", ".new/a"]) {
            write(&tree.path(file));
        }
        assert_eq!(tree.changes(), [""; 0]);
    }

    #[test]
    fn follows_folders_that_are_made_or_moved_later() {
        let tree = Watched::new(&[]);
        write(&tree.path("one/two/a"));
        assert_eq!(tree.changes(), ["one/two/a"]);

        fs::rename(tree.path("one"), tree.path("uno")).unwrap();
        assert!(tree.changes().contains(&"uno/two/a".to_owned()));
        write(&tree.path("uno/two/b"));
        assert!(tree.changes().contains(&"uno/two/b".to_owned()));

        fs::remove_dir_all(tree.path("uno")).unwrap();
        write(&tree.path("uno/two/c"));
        assert!(tree.changes().contains(&"uno/two/c".to_owned()));
        write(&tree.path("uno/two/d"));
        assert!(tree.changes().contains(&"uno/two/d".to_owned()));
    }

    #[test]
    fn a_missing_root_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let error = FileWatcher::new(&folder.path().join("absent"), &[]).err().unwrap();
        assert!(error.to_string().contains("absent for changes: "), "{error}");
    }

    #[test]
    fn a_file_is_held_back_while_it_is_being_written() {
        let (mut debounce, start) = (Debounce::default(), Instant::now());
        debounce.touch(Path::new("busy"), start);
        debounce.touch(Path::new("calm"), start);
        debounce.touch(Path::new("busy"), start + QUIET / 2);
        assert!(debounce.take_quiet(start + QUIET / 2).is_empty());
        assert_eq!(debounce.take_quiet(start + QUIET), [Path::new("calm")]);
        assert_eq!(debounce.take_quiet(start + QUIET * 2), [Path::new("busy")]);
        assert_eq!(debounce.next_check, None);
    }
}
