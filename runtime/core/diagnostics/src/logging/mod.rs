//! The log. A message that passes the filter goes to the sink if there is one, or else to the program's own logger of
//! the `log` crate, or else to stderr.

mod facade;
mod filter;
mod macros;
mod output;
#[cfg(test)]
mod tests;

pub use facade::Logger;
pub use filter::{
    BadFilter, Filter, enabled, level_enabled, named_categories, set_category_enabled, set_filter, set_level,
};
pub use output::flush;

use std::cell::Cell;
use std::fmt::{self, Write};
use std::sync::{Arc, PoisonError, RwLock};

use crate::{Level, printable};

/// A thread does not keep the buffer of a longer message.
const KEPT_BYTES: usize = 16 << 10;

static SINK: RwLock<Option<Sink>> = RwLock::new(None);

thread_local!(static MESSAGE: Cell<String> = const { Cell::new(String::new()) });

/// One message that passed the filters. Its text is already [`printable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
        write!(f, "{:<5} [", self.level)?;
        write_lines(f, self.category, " ")?;
        f.write_str("] ")?;
        write_lines(f, self.message.trim_end(), "\n      ")
    }
}

fn write_lines(f: &mut fmt::Formatter<'_>, text: &str, separator: &str) -> fmt::Result {
    let mut lines = text.lines();
    f.write_str(lines.next().unwrap_or_default())?;
    lines.try_for_each(|line| write!(f, "{separator}{line}"))
}

/// Receives the log in place of stderr, on whichever thread logged.
pub type Sink = Arc<dyn Fn(&Record<'_>) + Send + Sync>;

/// Sends the whole process's log to `sink`, or for `None` to where it went before. Returns the sink it replaces.
pub fn set_sink(sink: Option<Sink>) -> Option<Sink> {
    let mut current = SINK.write().unwrap_or_else(PoisonError::into_inner);
    std::mem::replace(&mut current, sink)
}

/// Logs one message, unless it is filtered out. Never panics, even when stderr is closed.
#[inline]
pub fn log(level: Level, category: &str, message: fmt::Arguments<'_>) {
    if enabled(level, category) {
        emit(level, category, message);
    }
}

#[cold]
fn emit(level: Level, category: &str, arguments: fmt::Arguments<'_>) {
    // Taken and not borrowed, since formatting may itself log.
    let mut message = MESSAGE.try_with(Cell::take).unwrap_or_default();
    message.clear();
    _ = message.write_fmt(arguments);
    deliver(&Record { level, category: &printable(category), message: &printable(&message) });
    if message.capacity() <= KEPT_BYTES {
        _ = MESSAGE.try_with(|kept| kept.set(message));
    }
}

fn deliver(record: &Record<'_>) {
    // Cloned out of the lock, so that a sink may itself log or replace the sink.
    let sink = SINK.read().unwrap_or_else(PoisonError::into_inner).clone();
    match sink {
        Some(sink) => sink(record),
        None if facade::has_other_logger() => facade::forward(record),
        None => output::write(record),
    }
}
