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

    fn await_change(&self, file: &str) {
        loop {
            let batch = self.watcher.wait(Duration::from_secs(60));
            assert!(!batch.is_empty(), "{file} was never reported");
            if batch.contains(&file.into()) {
                return;
            }
        }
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
    tree.await_change("one/two/a");

    fs::rename(tree.path("one"), tree.path("uno")).unwrap();
    tree.await_change("uno/two/a");
    write(&tree.path("uno/two/b"));
    tree.await_change("uno/two/b");

    fs::remove_dir_all(tree.path("uno")).unwrap();
    write(&tree.path("uno/two/c"));
    tree.await_change("uno/two/c");
    write(&tree.path("uno/two/d"));
    tree.await_change("uno/two/d");
}

#[cfg(unix)]
#[test]
fn a_new_link_is_not_taken_for_an_open_file() {
    let tree = Watched::new(&["a"]);
    fs::hard_link(tree.path("a"), tree.path("hard")).unwrap();
    std::os::unix::fs::symlink("a", tree.path("soft")).unwrap();
    assert_eq!(tree.changes(), ["hard", "soft"]);
}

#[test]
fn a_missing_root_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = FileWatcher::new(&folder.path().join("absent"), &[]).err().unwrap();
    assert!(error.to_string().contains("absent for changes: "), "{error}");
}
