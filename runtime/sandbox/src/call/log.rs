//! What a call logs. It is held until the call ends, so that batches log in their order.

use super::Part;
use crate::meter::Meter;
use caffeine_diagnostics::{Level, enabled, level_enabled, log, warn};
use caffeine_package::{ModLimits, NameError, check_name};
use std::sync::Arc;

const MAX_MESSAGES: usize = 256;
const MAX_MESSAGE_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct Log {
    guest: Arc<str>,
    /// Each with its whole category.
    messages: Vec<(Level, Arc<str>, String)>,
    dropped: usize,
    /// How many other batches share `MAX_MESSAGES`.
    sharers: usize,
    /// The unfinished lines of stdout and stderr.
    streams: [Vec<u8>; 2],
}

impl Log {
    pub(super) fn of(guest: Arc<str>) -> Self {
        Self { guest, ..Self::default() }
    }

    pub(crate) fn clip(message: &str) -> &str {
        &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)]
    }

    pub(super) fn share_among(&mut self, part: Option<Part>) {
        self.sharers = part.map_or(0, |part| part.count - 1);
    }

    pub(crate) fn write(&mut self, level: Level, message: &str) {
        self.hold(level, self.guest.clone(), message);
    }

    /// The category goes below the guest's name, and has no sign that could make it look like another's.
    pub(crate) fn write_in(&mut self, category: &str, level: Level, message: &str) -> Result<(), NameError> {
        check_name(category)?;
        if level_enabled(level) {
            self.hold(level, format!("{}/{category}", self.guest).into(), message);
        }
        Ok(())
    }

    fn hold(&mut self, level: Level, category: Arc<str>, message: &str) {
        // Lines that nobody will see must not crowd out the others.
        if !enabled(level, &category) {
            return;
        }
        if self.messages.len() < MAX_MESSAGES.div_ceil(self.sharers + 1) {
            self.messages.push((level, category, Self::clip(message).into()));
        } else {
            self.dropped += 1;
        }
    }

    /// Each line of stdout or stderr becomes a message.
    pub(crate) fn print(&mut self, is_error: bool, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = &mut self.streams[usize::from(is_error)];
            line.extend(piece.iter().take(MAX_MESSAGE_BYTES - line.len()));
            if piece.ends_with(b"\n") {
                self.end_line(is_error);
            }
        }
    }

    fn end_line(&mut self, is_error: bool) {
        let mut line = std::mem::take(&mut self.streams[usize::from(is_error)]);
        self.write(if is_error { Level::Warn } else { Level::Info }, String::from_utf8_lossy(&line).trim_end());
        line.clear();
        self.streams[usize::from(is_error)] = line;
    }

    pub(crate) fn flush(&mut self, meter: &Meter) {
        for is_error in [false, true] {
            if !self.streams[usize::from(is_error)].is_empty() {
                self.end_line(is_error);
            }
        }
        let guest = &*self.guest;
        let may_log = |lines| {
            let taken = meter.take_lines(lines);
            if taken == Err(true) {
                warn!(
                    guest,
                    "it logs too many lines, and those over its limit are dropped{}",
                    ModLimits::cure("log_lines")
                );
            }
            taken.is_ok()
        };
        for (level, category, message) in &self.messages {
            if may_log(message.split('\n').count()) {
                log(*level, category, format_args!("{message}"));
            }
        }
        if self.dropped > 0 && may_log(1) {
            warn!(guest, "{} more messages were dropped: a call may log {MAX_MESSAGES}", self.dropped);
        }
        self.clear();
    }

    pub(crate) fn clear(&mut self) {
        self.messages.clear();
        self.streams.iter_mut().for_each(Vec::clear);
        self.dropped = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_are_hidden_for_this_guest_alone_do_not_push_out_its_errors() {
        caffeine_diagnostics::set_filter("info,terse/main=warn,terse/main/ai=info".parse().unwrap());
        let mut log = Log::of("terse/main".into());
        (0..2 * MAX_MESSAGES).for_each(|_| log.write(Level::Info, "hidden"));
        (0..2 * MAX_MESSAGES).for_each(|_| log.write_in("map", Level::Info, "hidden").unwrap());
        log.write(Level::Error, "shown");
        log.write_in("ai", Level::Info, "too").unwrap();
        let shown =
            [(Level::Error, "terse/main".into(), "shown".into()), (Level::Info, "terse/main/ai".into(), "too".into())];
        assert_eq!((log.messages, log.dropped), (shown.into(), 0));
    }

    #[test]
    fn a_category_is_one_short_word_and_shares_the_limit_of_the_call() {
        let mut log = Log::of("wordy/main".into());
        for bad in ["", "../engine", "x] [engine", "x\nerror [engine", "a:b", &"x".repeat(65)] {
            assert!(log.write_in(bad, Level::Error, "forged").is_err(), "{bad}");
        }
        log.write(Level::Error, "first");
        (0..MAX_MESSAGES).for_each(|number| log.write_in(&number.to_string(), Level::Error, "next").unwrap());
        assert_eq!((log.messages.len(), log.dropped), (MAX_MESSAGES, 1));
    }
}
