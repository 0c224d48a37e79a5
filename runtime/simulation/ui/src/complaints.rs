//! Problems with widgets, which come up again on every tick and are logged once.

use std::hash::{DefaultHasher, Hash, Hasher};

use caffeine_diagnostics::warn;

/// About one package's widgets in one scene.
const MAX_LINES: usize = 20;

#[derive(Default)]
pub(crate) struct Complaints {
    /// Whether they go to the log. A picture meets the same problems as a tick, and leaves the telling to that.
    pub(crate) are_logged: bool,
    /// Hashes of the package and of the topic.
    said: Vec<(u64, u64)>,
}

impl Complaints {
    /// `owner` is empty for the game. The text is made only if it is logged.
    pub(crate) fn say(&mut self, owner: &str, topic: impl Hash, text: impl FnOnce() -> String) {
        let key = (hash(owner), hash(topic));
        let earlier = self.said.iter().filter(|(other, _)| *other == key.0).count();
        if self.are_logged && earlier < MAX_LINES && !self.said.contains(&key) {
            self.said.push(key);
            let whose = if owner.is_empty() { String::new() } else { format!("the mod `{owner}`: ") };
            let last = if earlier + 1 == MAX_LINES { "; further problems are not logged" } else { "" };
            warn!("ui", "{whose}{}{last}", text());
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
