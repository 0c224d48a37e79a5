//! An X server of the benchmark's own, so that no key goes to anybody's real window.

use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Lines, PipeReader};
use std::process::{Child, Command, Stdio};

/// A program whose output is read by lines. Dropping it ends it.
pub(crate) struct Program {
    child: Child,
    output: Lines<BufReader<PipeReader>>,
}

impl Program {
    pub(crate) fn start(mut command: Command) -> Result<Self> {
        let (output, input) = std::io::pipe()?;
        let child = command.stdin(Stdio::null()).stdout(input.try_clone()?).stderr(input).spawn();
        let child = child.with_context(|| format!("{} does not start", command.get_program().display()))?;
        Ok(Self { child, output: BufReader::new(output).lines() })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for such a line.
    pub(crate) fn expect(&mut self, is_it: impl Fn(&str) -> bool) -> Result<String> {
        let mut others = String::new();
        let found = self.output.by_ref().map_while(Result::ok).find(|line| {
            others.extend([line, "\n"]);
            is_it(line)
        });
        found.with_context(|| format!("it has ended, after:\n{others}"))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub(crate) struct Desktop {
    display: String,
    _manager: Program,
    _server: Program,
}

impl Desktop {
    pub(crate) fn start() -> Result<Self> {
        // The server picks a free display, and prints its number.
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 1600x900x24 -nolisten tcp".split(' '));
        let mut server = Program::start(server)?;
        let display = format!(":{}", server.expect(|line| line.parse::<u32>().is_ok())?);
        let mut manager = Command::new("openbox");
        manager.args(["--startup", "echo managing"]).env("DISPLAY", &display);
        let mut manager = Program::start(manager)?;
        manager.expect(|line| line == "managing")?;
        Ok(Self { display, _manager: manager, _server: server })
    }

    /// One whose windows open here.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("SDL_VIDEO_DRIVER", "x11");
        command
    }

    pub(crate) fn xdotool(&self, arguments: &str) -> Result<()> {
        let output = self.command("xdotool").args(arguments.split(' ')).output().context("xdotool does not start")?;
        ensure!(output.status.success(), "xdotool {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }
}
