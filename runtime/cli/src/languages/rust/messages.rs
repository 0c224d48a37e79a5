//! The compiler's messages, kept for the window while they pass to the terminal.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::Command;
use std::thread::{self, JoinHandle};

const MAX_BYTES: usize = 64 << 10;

/// Has a cargo command's standard error pass through a thread, which returns the errors in it once the command has
/// ended and been dropped.
pub(crate) fn keep_errors(command: &mut Command) -> io::Result<JoinHandle<String>> {
    let (reader, writer) = io::pipe()?;
    if io::stderr().is_terminal()
        && ["CARGO_TERM_COLOR", "NO_COLOR"].iter().all(|name| std::env::var_os(name).is_none())
    {
        command.arg("--color=always");
    }
    command.stderr(writer);
    let lines = BufReader::new(reader).split(b'\n').map_while(Result::ok).map(|mut line| {
        line.push(b'\n');
        // Nobody may be reading any more.
        let _ = io::stderr().write_all(&line);
        without_colours(&String::from_utf8_lossy(&line))
    });
    thread::Builder::new().name("cargo messages".into()).spawn(move || errors_among(lines))
}

/// Leaves out progress and warnings. It takes every line, so that cargo never waits.
fn errors_among(lines: impl Iterator<Item = String>) -> String {
    let (mut errors, mut is_error) = (String::new(), false);
    for line in lines {
        is_error = line.starts_with("error") || is_error && !line.starts_with("warning");
        if is_error && errors.len() < MAX_BYTES {
            errors += &line;
        }
    }
    errors
}

fn without_colours(line: &str) -> String {
    let mut parts = line.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    std::iter::once(first).chain(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_errors_are_kept() {
        let output =
            "   Compiling a\n\x1b[1m\x1b[91merror\x1b[0m: one\n --> a.rs\nwarning: two\n --> b.rs\nerror: three\n";
        assert_eq!(
            errors_among(output.split_inclusive('\n').map(without_colours)),
            "error: one\n --> a.rs\nerror: three\n"
        );
    }
}
