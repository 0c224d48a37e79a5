//! Which files of a folder tree have changed.

mod debounce;
#[cfg(test)]
mod tests;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use caffeine_diagnostics::warn;
use notify::{ErrorKind, Event};

use self::debounce::Debounce;
use self::tree::Tree;

/// Reports the files under a folder that are written, created, replaced or removed.
///
/// A file is reported once it has been left alone for a moment and, where the system tells, its writer has closed it.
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
    fn new(folder: &Path, error: impl Into<notify::Error>) -> Self {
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
        tree.add(&root, &mut |_, _| {})?;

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
        let message = match debounce.next_check() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        let now = Instant::now();
        let mut touch = |path: &Path, activity| match path.strip_prefix(&root) {
            Ok(path) if path != Path::new("") => debounce.note(path, activity, now),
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
