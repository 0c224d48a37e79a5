//! What a call logs. It is held until the call ends, so that batches log in their order.

use super::Part;
use crate::meter::Meter;
use caffeine_diagnostics::{Level, enabled, log, warn};
use caffeine_package::ModLimits;
use std::sync::Arc;

const MAX_MESSAGES: usize = 256;
const MAX_MESSAGE_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct Log {
    guest: Arc<str>,
    messages: Vec<(Level, String)>,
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
        // Lines that nobody will see must not crowd out the others.
        if !enabled(level, &self.guest) {
            return;
        }
        if self.messages.len() < MAX_MESSAGES.div_ceil(self.sharers + 1) {
            self.messages.push((level, Self::clip(message).into()));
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
        for (level, message) in &self.messages {
            if may_log(message.split('\n').count()) {
                log(*level, guest, format_args!("{message}"));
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
        caffeine_diagnostics::set_filter("info,terse/main=warn".parse().unwrap());
        let mut log = Log::of("terse/main".into());
        (0..2 * MAX_MESSAGES).for_each(|_| log.write(Level::Info, "hidden"));
        log.write(Level::Error, "shown");
        assert_eq!((log.messages, log.dropped), (vec![(Level::Error, "shown".into())], 0));
    }
}
