//! Acts on files that change while the game runs.

use super::Game;
use caffeine_diagnostics::warn;
use caffeine_package::PackagePath;

impl Game {
    /// Starts loading what has changed, swaps in what is ready, and tells whether a guest was swapped.
    pub(crate) fn poll_changes(&mut self) -> bool {
        let Some(watcher) = &self.watcher else { return false };
        for path in watcher.poll().iter().filter_map(|path| PackagePath::new(path.to_str()?).ok()) {
            for index in 0..self.slots.len() {
                if self.slots[index].source.file == path {
                    self.reload_guest(index);
                }
            }
            self.assets.reload(path.as_str());
            if path.as_str() == "caffeine.toml" || self.scene.as_ref() == Some(&path) {
                warn!("engine", "{path} has changed, and is read only when the game starts");
            }
        }
        self.land_swaps()
    }
}
