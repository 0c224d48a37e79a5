//! The half of `caffeine dev` that turns saves into new components.

use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use caffeine_assets::FileWatcher;
use caffeine_diagnostics::{error, info};
use caffeine_package::{Language, Package};

use crate::error::{Error, failed_to};
use crate::guests::build_until;
use crate::languages::{Detail, extensions, rust::shared_target_folder};
use crate::process::Stop;

/// How soon an idle thread notices that it is to stop.
const STOP_CHECK: Duration = Duration::from_millis(50);

/// Rebuilds a package's guests, with lines, whenever their sources are saved, and logs the outcome.
/// Dropping it ends its thread and a build under way.
pub struct Rebuilder {
    stop: Stop,
    thread: Option<JoinHandle<()>>,
}

impl Rebuilder {
    /// Starts watching the package in `folder`. It builds nothing until the next save. `ended` is told of each build,
    /// with its error if it failed.
    pub fn start(folder: &Path, ended: impl Fn(Option<&Error>) + Send + 'static) -> Result<Self, Error> {
        let package = folder.to_owned();
        Self::on_save(folder, move |stop| rebuild(&package, stop, &ended))
    }

    fn on_save(folder: &Path, mut rebuild: impl FnMut(&Stop) + Send + 'static) -> Result<Self, Error> {
        let shared = shared_target_folder();
        let skip: Vec<&Path> =
            shared.as_deref().into_iter().chain(["target", "mods", "node_modules"].map(Path::new)).collect();
        let watcher = FileWatcher::new(folder, &skip)?;
        let stop = Stop::default();
        let (stop_seen, package) = (stop.clone(), folder.to_owned());
        // Saves made during a build wait in the watcher, and start the next one.
        let watch = move || {
            while !stop_seen.is_requested() {
                if watcher.wait(STOP_CHECK).iter().any(|path| is_source(path) || is_bundled(&package, path)) {
                    rebuild(&stop_seen);
                }
            }
        };
        let thread = thread::Builder::new().name("rebuilder".into()).spawn(watch);
        Ok(Self { stop, thread: Some(thread.map_err(failed_to("start a thread to watch", folder))?) })
    }
}

impl Drop for Rebuilder {
    fn drop(&mut self) {
        self.stop.request();
        self.thread.take().map(JoinHandle::join);
    }
}

fn rebuild(folder: &Path, stop: &Stop, ended: impl Fn(Option<&Error>)) {
    let start = Instant::now();
    let outcome = build_until(folder, Detail::Lines, stop);
    let seconds = start.elapsed().as_secs_f32();
    if !matches!(outcome, Err(Error::Stopped)) {
        ended(outcome.as_ref().err());
    }
    match outcome {
        Ok(guests) if guests.iter().any(|guest| guest.changed) => info!("build", "rebuilt in {seconds:.1} s"),
        Ok(_) => info!("build", "rebuilt in {seconds:.1} s; the code is unchanged"),
        Err(Error::Stopped) => {}
        Err(cause) => {
            error!("build", "{cause}");
            error!("build", "the build failed after {seconds:.1} s; the old code keeps running");
        }
    }
}

/// Hidden files are editors' locks and drafts, and `Cargo.lock` is written by the build itself.
fn is_source(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut endings = Language::ALL.into_iter().flat_map(extensions);
    let is_code = endings.any(|ending| path.extension().is_some_and(|its| its == *ending));
    !name.starts_with('.') && (is_code || ["Cargo.toml", "caffeine.toml", "package.json"].contains(&&*name))
}

/// Whether a path in the package is of JSON that a script's sources may import.
fn is_bundled(package: &Path, path: &Path) -> bool {
    let holds = |package: Package| {
        let mut sources = package.manifest().guests.iter().filter_map(|guest| guest.source.as_ref());
        sources.any(|source| source.language == Language::Js && path.starts_with(source.path.as_str()))
    };
    path.extension().is_some_and(|its| its == "json") && Package::open(package).is_ok_and(holds)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn only_sources_start_a_build() {
        let sources = ["src/deep/ai.rs", "a.c", "src/a.hpp", "main.py", "src/main.ts", "Cargo.toml", "caffeine.toml"];
        assert!(sources.iter().all(|path| is_source(Path::new(path))));
        let others = ["Cargo.lock", "build/main.wasm", "art/a.png", "src/.#lib.rs", "src/lib.rs~"];
        assert!(!others.iter().any(|path| is_source(Path::new(path))));
    }

    #[test]
    fn a_save_during_a_build_starts_another_which_a_drop_stops() {
        let folder = tempfile::tempdir().unwrap();
        let source = folder.path().join("lib.rs");
        let (report, builds) = mpsc::channel();
        let saved_during_build = source.clone();
        let rebuilder = Rebuilder::on_save(folder.path(), move |stop| {
            let text = fs::read_to_string(&saved_during_build).unwrap();
            report.send(text.clone()).unwrap();
            match text.as_str() {
                "first" => fs::write(&saved_during_build, "second").unwrap(),
                "second" => while stop.pause().is_ok() {},
                _ => {}
            }
        });
        fs::write(&source, "first").unwrap();
        let mut seen = builds.iter().filter(|text| !text.is_empty());
        assert_eq!([seen.next().unwrap(), seen.next().unwrap()], ["first", "second"]);
        drop(rebuilder.unwrap());
        assert_eq!(builds.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }
}
