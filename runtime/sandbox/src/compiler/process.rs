//! Compiles a mod in a process of its own, because Cranelift cannot be interrupted and a thread cannot be killed.
//!
//! The child reads a request from its standard input, limits itself, and writes the code to its standard output. Its
//! input then stays open, and it ends when that closes, which is how it follows a parent that is killed.

use super::message;
use crate::error::LoadError;
use crate::program::short;
use crate::survey::CompileLimits;
use caffeine_package::ModLimits;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

/// Set for the child. A program that does not serve, and opens its game instead, must not start children without end.
pub(super) const IS_CHILD: &str = "CAFFEINE_IS_COMPILER";
const POLL: Duration = Duration::from_millis(2);
const MAX_MESSAGE_BYTES: u64 = 4096;

/// The child's exit codes.
pub(super) const INVALID: i32 = 65;
pub(super) const OUT_OF_TIME: i32 = 66;
pub(super) const OUT_OF_MEMORY: i32 = 67;

/// A program that calls [`serve_compiler`](crate::serve_compiler) when it is given these arguments.
#[derive(Clone, Debug)]
pub struct CompilerCommand {
    /// It must be built with this version of the engine.
    pub program: PathBuf,
    /// Its arguments.
    pub args: Vec<OsString>,
}

/// The limit that compiling passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Excess {
    Time,
    Memory,
}

impl Excess {
    pub(super) fn error(self, CompileLimits { seconds, mb }: CompileLimits) -> LoadError {
        LoadError::TooLarge(match self {
            Self::Time => {
                format!("that takes over {seconds} s of processor time{}", ModLimits::cure("compile_seconds"))
            }
            Self::Memory => format!("that takes over {mb} MB of memory{}", ModLimits::cure("compile_mb")),
        })
    }
}

impl CompilerCommand {
    /// The code that this engine would make of a component whose cache key is `key`. Setting `stop` gives up.
    pub(super) fn compile(
        &self,
        component: &[u8],
        key: blake3::Hash,
        limits: CompileLimits,
        stop: &AtomicBool,
    ) -> Result<Result<Vec<u8>, Excess>, LoadError> {
        let (status, output, errors) = self
            .run(component, limits, stop)
            .map_err(|error| LoadError::Compiler(format!("cannot run {}: {error}", self.program.display())))?;
        let errors = String::from_utf8_lossy(&errors);
        match status.code() {
            Some(0) => message::take_code(output, key).map(Ok).ok_or_else(|| {
                let program = self.program.display();
                LoadError::Compiler(format!("{program} gave no code for this version of the engine"))
            }),
            Some(INVALID) => Err(LoadError::Invalid(short(&errors))),
            Some(OUT_OF_TIME) => Ok(Err(Excess::Time)),
            Some(OUT_OF_MEMORY) => Ok(Err(Excess::Memory)),
            // What Rust's library says before it aborts, for which it has no stable hook.
            _ if errors.lines().any(|line| line.starts_with("memory allocation of ")) => Ok(Err(Excess::Memory)),
            _ => Err(LoadError::Compiler(short(&format!("it ended with {status} {errors}")))),
        }
    }

    fn run(
        &self,
        component: &[u8],
        limits: CompileLimits,
        stop: &AtomicBool,
    ) -> io::Result<(ExitStatus, Vec<u8>, Vec<u8>)> {
        if std::env::var_os(IS_CHILD).is_some() {
            return Err(io::Error::other("it opens a game where it should call `serve_compiler`"));
        }
        let mut command = Command::new(&self.program);
        // A backtrace needs memory, which may be what has run out.
        command.args(&self.args).env(IS_CHILD, "1").env("RUST_BACKTRACE", "0");
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        thread::scope(|scope| {
            // Dropped before the scope waits for its threads, which end with the pipes.
            let mut child = KillOnDrop(child);
            let piped = "all three were piped";
            let mut input = child.0.stdin.take().expect(piped);
            let (output, errors) = (child.0.stdout.take().expect(piped), child.0.stderr.take().expect(piped));
            let start = thread::Builder::new;
            // If the child does not read it all, its status tells why. The thread's result keeps the pipe open.
            let _input = start().spawn_scoped(scope, move || {
                let _ = message::write_request(&mut input, component, limits);
                input
            })?;
            let output = start().spawn_scoped(scope, move || drain(output, u64::from(limits.mb) << 20))?;
            let errors = start().spawn_scoped(scope, move || drain(errors, MAX_MESSAGE_BYTES))?;
            while !stop.load(Relaxed) {
                if let Some(status) = child.0.try_wait()? {
                    return Ok((status, output.join().unwrap_or_default(), errors.join().unwrap_or_default()));
                }
                thread::sleep(POLL);
            }
            Err(io::Error::other("the game is ending"))
        })
    }
}

/// Reads a pipe to its end, and keeps the start.
fn drain(mut pipe: impl Read, most: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.by_ref().take(most).read_to_end(&mut bytes).and_then(|_| io::copy(&mut pipe, &mut io::sink()));
    bytes
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        if self.0.kill().is_ok() {
            let _ = self.0.wait();
        }
    }
}
