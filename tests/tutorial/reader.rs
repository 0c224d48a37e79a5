//! Doing what a page says, block by block.

use super::page::{Block, Page, Role, patched};
use crate::support::{Outcome, Running, caffeine};
use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Someone with a terminal and an editor, who starts in an empty folder.
pub(super) struct Reader {
    blocks: VecDeque<Block>,
    /// Commands in the prose that no block has had yet.
    mentioned: Vec<String>,
    home: tempfile::TempDir,
    current: PathBuf,
}

impl Reader {
    pub(super) fn new(page: Page) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mentioned = page.quoted.into_iter().filter(|it| it.starts_with("caffeine ")).collect();
        Self { blocks: page.blocks.into(), mentioned, current: home.path().into(), home }
    }

    /// From the folder in which the reader started.
    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.home.path().join(file)
    }

    /// Runs the next block of commands, and gives the outcome of its last.
    #[track_caller]
    pub(super) fn run(&mut self) -> Outcome {
        Outcome::of(&mut self.run_all_but_last())
    }

    /// Runs the next block of commands, and gives its last, for the test to run with more flags.
    #[track_caller]
    pub(super) fn run_all_but_last(&mut self) -> Command {
        let block = self.next(&Role::Commands);
        let lines: Vec<_> = block.lines().collect();
        let (last, others) = lines.split_last().unwrap();
        for line in others {
            match line.strip_prefix("cd ") {
                Some(folder) => self.current = self.current.join(folder).canonicalize().unwrap(),
                None => drop(Outcome::of(&mut self.command(line)).succeeded()),
            }
        }
        self.command(last)
    }

    /// Makes the edits that come next in this section, and saves each file once.
    #[track_caller]
    pub(super) fn edit(&mut self) {
        let (section, mut files) = (self.blocks[0].section.clone(), BTreeMap::new());
        while let Some(Block { role: role @ (Role::Append(file) | Role::Patch(file)), text, .. }) =
            self.blocks.front().filter(|block| block.section == section)
        {
            let open = |path: &PathBuf| fs::read_to_string(path).unwrap_or_default();
            let content = files.entry(self.current.join(file)).or_insert_with_key(open);
            *content = if let Role::Patch(_) = role { patched(content, text) } else { format!("{content}\n{text}") };
            self.blocks.pop_front();
        }
        assert!(!files.is_empty(), "expected an edit, and found {:?}", self.blocks[0]);
        files.iter().for_each(|(path, content)| fs::write(path, content).unwrap());
    }

    /// The next block must be in this output. `…` stands for anything.
    #[track_caller]
    pub(super) fn sees(&mut self, output: &str) {
        let mut rest = output;
        for part in self.next(&Role::Output).split('…') {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("expected {part:?} in:\n{output}")).1;
        }
    }

    /// Waits for the next block in the log of a running game, where `…` and numbers stand for anything.
    #[track_caller]
    pub(super) fn waits_for(&mut self, game: &mut Running) {
        for line in self.next(&Role::Output).lines() {
            let mut parts = line.split(|it: char| it == '…' || it.is_ascii_digit());
            let logged = game.expect(parts.next().unwrap());
            let mut rest = &*logged;
            for part in parts {
                rest = rest.split_once(part).unwrap_or_else(|| panic!("expected {line:?}, and got …{rest:?}")).1;
            }
        }
    }

    #[track_caller]
    pub(super) fn has_done_everything(self) {
        assert!(self.blocks.is_empty(), "no test follows {:#?}", self.blocks);
        assert!(self.mentioned.is_empty(), "no block runs {:?}", self.mentioned);
    }

    #[track_caller]
    fn next(&mut self, role: &Role) -> String {
        let block = self.blocks.pop_front().expect("the page has ended");
        assert_eq!(block.role, *role, "under {:?}:\n{}", block.section, block.text);
        block.text
    }

    fn command(&mut self, line: &str) -> Command {
        self.mentioned.retain(|mention| !line.starts_with(mention));
        let (mut words, mut command) = (line.split(' '), caffeine());
        let program = words.next().unwrap();
        if program != "caffeine" {
            let path = if program.contains('/') { self.current.join(program) } else { program.into() };
            let model = std::mem::replace(&mut command, Command::new(path));
            for (name, value) in model.get_envs() {
                match value {
                    Some(value) => command.env(name, value),
                    None => command.env_remove(name),
                };
            }
        }
        command.args(words).current_dir(&self.current).stdin(Stdio::null());
        command
    }
}
