//! The embedded engine's log, kept apart for each test.

use caffeine::log::{Level, set_sink};
use std::cell::RefCell;
use std::sync::{Arc, Once};

thread_local!(static LINES: RefCell<Vec<(Level, String)>> = const { RefCell::new(Vec::new()) });

pub(super) fn capture() {
    static SET: Once = Once::new();
    SET.call_once(|| {
        set_sink(Some(Arc::new(|record| {
            // The test runner shows this only for a test that fails.
            eprintln!("{record}");
            LINES.with_borrow_mut(|lines| {
                lines.push((record.level, format!("{}: {}", record.category, record.message)))
            });
        })));
    });
}

/// What has been logged on this test's thread.
pub(crate) fn logged() -> Vec<(Level, String)> {
    LINES.take()
}

/// The errors among that.
pub(crate) fn errors() -> Vec<String> {
    logged().into_iter().filter(|(level, _)| *level == Level::Error).map(|(_, line)| line).collect()
}
