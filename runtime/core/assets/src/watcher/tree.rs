//! Keeping one watch on every wanted folder of a tree.
//!
//! A recursive watch cannot leave out a folder, and on Linux it would spend one of the user's
//! limited inotify watches on each of the thousands under a `target`.

use std::fs;
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::WatchError;
use super::debounce::Activity;

pub(super) struct Tree {
    pub(super) watcher: RecommendedWatcher,
    /// Absolute, as are `skipped` and the paths of events.
    pub(super) root: PathBuf,
    pub(super) skipped: Vec<PathBuf>,
}

impl Tree {
    /// Watches `folder` and what is below it, and passes the files found there to `found`.
    pub(super) fn add(&mut self, folder: &Path, found: &mut impl FnMut(&Path, Activity)) -> Result<(), WatchError> {
        let mut folders = vec![folder.to_owned()];
        while let Some(folder) = folders.pop() {
            // Watching comes before listing, so that a file made meanwhile is seen at least once.
            if let Err(error) = self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                if folder == self.root || matches!(error.kind, ErrorKind::MaxFilesWatch) {
                    return Err(WatchError::new(&folder, error));
                }
                // It is gone again or unreadable, so nothing can be loaded from it either.
                continue;
            }
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                let path = entry.path();
                if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    found(&path, Activity::Found);
                } else if self.wants(&path) {
                    folders.push(path);
                }
            }
        }
        Ok(())
    }

    /// Passes the files that `event` may have changed to `changed`, and follows new folders.
    pub(super) fn apply(&mut self, event: &Event, changed: &mut impl FnMut(&Path, Activity)) -> Result<(), WatchError> {
        if event.need_rescan() {
            return self.add(&self.root.clone(), changed);
        }
        let Some(activity) = Activity::of(event.kind) else { return Ok(()) };
        let may_be_new = matches!(event.kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)));
        for path in &event.paths {
            if !fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir()) {
                if !self.skipped.contains(path) {
                    changed(path, activity);
                }
            } else if may_be_new && self.wants(path) {
                self.add(path, changed)?;
            }
        }
        Ok(())
    }

    fn wants(&self, folder: &Path) -> bool {
        let hidden = folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !hidden && !self.skipped.iter().any(|skipped| skipped == folder) && !folder.join("CACHEDIR.TAG").exists()
    }
}
