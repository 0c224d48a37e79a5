use std::collections::BTreeSet;
use std::fmt;
use std::io::Write;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use crate::{Level, printable};

static MIN_LEVEL: AtomicU8 = AtomicU8::new(Level::Info as u8);
static MUTED: RwLock<BTreeSet<String>> = RwLock::new(BTreeSet::new());
static SINK: RwLock<Option<Sink>> = RwLock::new(None);

/// One message that passed the filters. Its text is already [`printable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    /// How much it matters.
    pub level: Level,
    /// The subsystem or guest that it comes from.
    pub category: &'a str,
    /// The text, which may span lines.
    pub message: &'a str,
}

/// `level [category] message`. Further lines are indented, so that a guest cannot write what
/// looks like somebody else's record.
impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let category = self.category.replace('\n', " ");
        let mut lines = self.message.trim_end().lines();
        let first = lines.next().unwrap_or_default();
        write!(f, "{:<5} [{category}] {first}", self.level)?;
        lines.try_for_each(|line| write!(f, "\n      {line}"))
    }
}

/// Receives the log in place of stderr, on whichever thread logged.
pub type Sink = Arc<dyn Fn(&Record<'_>) + Send + Sync>;

/// Sends the whole process's log to `sink`, or to stderr for `None`. Returns the sink it replaces.
pub fn set_sink(sink: Option<Sink>) -> Option<Sink> {
    let mut current = SINK.write().unwrap_or_else(PoisonError::into_inner);
    std::mem::replace(&mut current, sink)
}

/// Hides messages below `level`. The default is [`Level::Info`].
pub fn set_level(level: Level) {
    MIN_LEVEL.store(level as u8, Relaxed);
}

/// Shows or hides one category. All are shown by default, and [`Level::Fatal`] always is.
pub fn set_category_enabled(category: &str, enabled: bool) {
    let mut muted = MUTED.write().unwrap_or_else(PoisonError::into_inner);
    if enabled {
        muted.remove(category);
    } else {
        muted.insert(category.to_owned());
    }
}

/// Whether `level` passes the level filter. Costs one atomic load.
#[inline]
pub fn level_enabled(level: Level) -> bool {
    level as u8 >= MIN_LEVEL.load(Relaxed)
}

/// Whether a message would be logged. A hidden level costs one atomic load; any other, a read lock.
#[inline]
pub fn enabled(level: Level, category: &str) -> bool {
    level_enabled(level) && (level == Level::Fatal || !is_muted(category))
}

fn is_muted(category: &str) -> bool {
    let muted = MUTED.read().unwrap_or_else(PoisonError::into_inner);
    muted.contains(category)
}

/// Logs one message, unless it is filtered out. Never panics, even when stderr is closed.
#[inline]
pub fn log(level: Level, category: &str, message: fmt::Arguments<'_>) {
    if enabled(level, category) {
        emit(level, category, message);
    }
}

#[cold]
fn emit(level: Level, category: &str, message: fmt::Arguments<'_>) {
    let message = message.to_string();
    let record = Record { level, category: &printable(category), message: &printable(&message) };
    // Cloned out of the lock, so that a sink may itself log or replace the sink.
    let sink = SINK.read().unwrap_or_else(PoisonError::into_inner).clone();
    match sink {
        Some(sink) => sink(&record),
        // One write keeps the lines of several threads apart. A failure has nowhere to be reported.
        None => _ = std::io::stderr().write_all(format!("{record}\n").as_bytes()),
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! log_at {
    ($level:ident, $category:expr, $($format:tt)+) => {
        if $crate::level_enabled($crate::Level::$level) {
            $crate::log($crate::Level::$level, $category, ::std::format_args!($($format)+))
        }
    };
}

/// Logs at [`Level::Trace`]: a category, then a format string. A hidden level evaluates neither.
#[macro_export]
macro_rules! trace {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Trace, $category, $($format)+) };
}

/// Logs at [`Level::Info`], as [`trace!`] does.
#[macro_export]
macro_rules! info {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Info, $category, $($format)+) };
}

/// Logs at [`Level::Warn`], as [`trace!`] does.
#[macro_export]
macro_rules! warn {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Warn, $category, $($format)+) };
}

/// Logs at [`Level::Error`], as [`trace!`] does.
#[macro_export]
macro_rules! error {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Error, $category, $($format)+) };
}

/// Logs at [`Level::Fatal`], as [`trace!`] does.
#[macro_export]
macro_rules! fatal {
    ($category:expr, $($format:tt)+) => { $crate::log_at!(Fatal, $category, $($format)+) };
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// What `body` logs. The log is global, so the tests take turns.
    fn capture(body: impl FnOnce()) -> Vec<String> {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = Arc::new(Mutex::new(Vec::new()));
        let seen = lines.clone();
        set_level(Level::Info);
        set_sink(Some(Arc::new(move |record| {
            if record.category == "echo" {
                info!("sink", "heard");
            }
            seen.lock().unwrap().push(record.to_string());
        })));
        body();
        assert!(set_sink(None).is_some());
        std::mem::take(&mut lines.lock().unwrap())
    }

    #[test]
    fn hidden_levels_evaluate_nothing() {
        let mut evaluated = 0;
        let mut next = || {
            evaluated += 1;
            evaluated
        };
        let lines = capture(|| {
            trace!("a", "{}", next());
            info!("a", "{}", next());
            set_level(Level::Error);
            warn!("a", "{}", next());
            error!("a", "{}", next());
        });
        assert_eq!(lines, ["info  [a] 1", "error [a] 2"]);
    }

    #[test]
    fn a_muted_category_shows_only_fatal_messages() {
        let lines = capture(|| {
            set_category_enabled("noisy", false);
            error!("noisy", "1");
            fatal!("noisy", "2");
            warn!("other", "3");
            set_category_enabled("noisy", true);
            info!("noisy", "4");
        });
        assert_eq!(lines, ["fatal [noisy] 2", "warn  [other] 3", "info  [noisy] 4"]);
    }

    #[test]
    fn text_cannot_steer_the_terminal_or_forge_a_record() {
        let lines = capture(|| info!("m\x07\nx", "\x1b[2Jhi\nerror [engine] no\n"));
        assert_eq!(lines, ["info  [m\\u{7} x] \\u{1b}[2Jhi\n      error [engine] no"]);
    }

    #[test]
    fn a_sink_may_log() {
        let lines = capture(|| info!("echo", "hello"));
        assert_eq!(lines, ["info  [sink] heard", "info  [echo] hello"]);
    }
}
