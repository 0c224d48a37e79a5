//! Running the `caffeine` command.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Long enough for a cold build on a busy machine. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(900);

/// The command, with no display and no loudspeaker. The guests that it builds share their dependencies.
pub(crate) fn caffeine() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_caffeine"));
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("guests"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", env!("CARGO_TARGET_TMPDIR"));
    command.env("SDL_AUDIO_DRIVER", "dummy").stdin(Stdio::null());
    command
}

pub(crate) struct Outcome {
    pub(crate) code: Option<i32>,
    pub(crate) log: String,
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        Running::start(command).finish()
    }

    #[track_caller]
    pub(crate) fn succeeded(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.log);
        self.log
    }

    /// It exited with 1 and no panic of its own, and said all of these.
    #[track_caller]
    pub(crate) fn failed_with(self, parts: &[&str]) {
        assert_eq!(self.code, Some(1), "{}", self.log);
        assert!(!self.log.contains("thread '"), "{}", self.log);
        super::assert_mentions(&self.log, parts);
    }
}

/// A child process, which is killed if the test ends first.
pub(crate) struct Running {
    child: Child,
    log: Arc<Mutex<String>>,
    reader: Option<JoinHandle<()>>,
    /// How much of the log `expect` has passed.
    read: usize,
}

impl Running {
    /// Collects stdout and stderr together.
    pub(crate) fn start(command: &mut Command) -> Self {
        let (output, input) = std::io::pipe().unwrap();
        let child = command.stdout(input.try_clone().unwrap()).stderr(input).spawn();
        let child = child.unwrap_or_else(|error| panic!("{command:?}: {error}; `scripts/setup --test` installs it"));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let log = Arc::<Mutex<String>>::default();
        let shared = log.clone();
        let reader = thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                *shared.lock().unwrap() += &(line + "\n");
            }
        });
        Self { child, log, reader: Some(reader), read: 0 }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for a new line with this text, and returns what follows the text on that line.
    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) -> String {
        let began = Instant::now();
        loop {
            let (ended, log) = (self.reader.as_ref().unwrap().is_finished(), self.log.lock().unwrap().clone());
            if let Some((before, after)) = log[self.read..].split_once(text) {
                let rest = after.lines().next().unwrap_or_default();
                self.read += before.len() + text.len() + rest.len();
                return rest.into();
            }
            assert!(!ended && began.elapsed() < PATIENCE, "{text:?} never came:\n{log}");
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// As Ctrl-C does.
    #[track_caller]
    pub(crate) fn interrupt(&self) {
        Outcome::of(Command::new("sh").args(["-c", &format!("kill -INT {}", self.id())])).succeeded();
    }

    pub(crate) fn finish(mut self) -> Outcome {
        let status = wait_until("the process ends", || self.child.try_wait().unwrap());
        self.reader.take().unwrap().join().unwrap();
        Outcome { code: status.code(), log: self.log.lock().unwrap().clone() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub(crate) fn wait_until<T>(what: &str, mut happened: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(result) = happened() {
            return result;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
