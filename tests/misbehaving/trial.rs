//! A copy of the game and of one mod, and what is checked of every run.

use crate::support::{
    Handmade, Running, assert_mentions, build, caffeine, checkout, copy_built, read_json, wait_until,
};
use caffeine_package::ModLimits;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const TICKS: u32 = 200;
/// What any mod may add to the peak: its code, its instance and the allocator's slack.
const SLACK_MB: u64 = 48;

pub(super) struct Trial {
    name: String,
    /// Holds `game`, with the mod in its `mods`.
    folder: tempfile::TempDir,
    limits: BTreeMap<&'static str, u32>,
    allowance_mb: u64,
    pub(super) cache: PathBuf,
}

pub(super) struct Ending {
    name: String,
    pub(super) log: String,
    pub(super) report: Value,
    dump: Value,
    peak_mb: u64,
}

fn built() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| build(checkout().join("guests/misbehaving")));
    &FOLDER
}

fn without_mod() -> &'static Ending {
    static ENDING: LazyLock<Ending> = LazyLock::new(|| {
        let trial = Trial::empty("");
        // The first run may compile, which would raise the peak that the others are held to.
        trial.play();
        let ending = trial.play();
        assert!(ending.dump["resources"]["orchard.Score"]["points"].as_u64().unwrap() > 0, "{}", ending.log);
        assert!(ending.games_entities().len() > 10);
        ending
    });
    &ENDING
}

impl Trial {
    fn empty(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        copy_built(&built().join("game"), &folder.path().join("game"));
        fs::create_dir(folder.path().join("game/mods")).unwrap();
        // No machine is slow enough to reach these.
        let limits = [("time_ms", 3_600_000), ("average_ms", 3_600_000), ("compile_seconds", 3600)].into();
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).into();
        Self { name: name.into(), folder, limits, allowance_mb: 0, cache }
    }

    pub(super) fn of(name: &str) -> Self {
        let trial = Self::empty(name);
        copy_built(&built().join("cases").join(name), &trial.path(""));
        if let Ok(fields) = fs::read_to_string(trial.path("fields.wat")) {
            let run = if fields.contains("$misbehave") { "call $misbehave" } else { "" }.into();
            trial.write("build/main.wasm", Handmade { fields, run, ..Handmade::default() }.component());
        }
        trial
    }

    /// A path in the mod's folder.
    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("game/mods").join(&self.name).join(file)
    }

    pub(super) fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    /// Sets a key of `[limits.mods]`.
    pub(super) fn limit(mut self, key: &'static str, value: u32) -> Self {
        self.limits.insert(key, value);
        self
    }

    /// Lets the peak be this much higher, for a mod that uses up a quota of memory.
    pub(super) fn using_mb(self, mb: u32) -> Self {
        Self { allowance_mb: mb.into(), ..self }
    }

    /// Plays the game to its end, which the mod must not have changed.
    #[track_caller]
    pub(super) fn run(&self) -> Ending {
        let (plain, ending) = (without_mod(), self.play());
        let log = &ending.log;
        assert_eq!(ending.games_entities(), plain.games_entities(), "{log}");
        for (name, value) in plain.dump["resources"].as_object().unwrap() {
            assert_eq!(&ending.dump["resources"][name], value, "{log}");
        }
        let (peak, most) = (ending.peak_mb, plain.peak_mb + SLACK_MB + self.allowance_mb);
        println!("peak of {}: {peak} MB of {most}\n{log}", self.name);
        assert!(peak <= most, "the peak was {peak} MB, and {} MB without the mod", plain.peak_mb);
        ending
    }

    /// Runs it, and the mod ends as `failed` with a line in the log that names it and says all of these.
    #[track_caller]
    pub(super) fn fails(&self, cause: &[&str]) -> Ending {
        self.run().says(cause).has_status("failed")
    }

    /// The same for a limit, whose key the line must name.
    #[track_caller]
    pub(super) fn exceeds(&self, key: &str) -> Ending {
        self.fails(&[&ModLimits::cure(key)])
    }

    fn play(&self) -> Ending {
        let path = |file| self.folder.path().join(file);
        let manifest = fs::read_to_string(built().join("game/caffeine.toml")).unwrap();
        let limits: String = self.limits.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        fs::write(path("game/caffeine.toml"), format!("{manifest}[limits.mods]\n{limits}")).unwrap();

        // The report is written after the dump, into a pipe. So the process waits there, with its peak still to be
        // read; the figure that `wait4` gives would start from this process's own.
        let outputs = tempfile::tempdir().unwrap();
        let [dump, report, data] = ["dump.json", "report.json", "data"].map(|file| outputs.path().join(file));
        assert!(Command::new("mkfifo").arg(&report).status().unwrap().success());
        let mut command = caffeine();
        command.current_dir(path("game")).env("CAFFEINE_CACHE_DIR", &self.cache);
        command.args(["run", "--headless", "--workers", "2", "--ticks", &TICKS.to_string()]);
        let running =
            Running::start(command.arg("--dump").arg(&dump).arg("--report").arg(&report).arg("--data").arg(data));
        let peak_mb = wait_until("the game ends", || {
            let (has_ended, peak) = (dump.exists(), peak_mb(running.id()));
            (has_ended || peak.is_none()).then_some(peak)
        });
        let Some(peak_mb) = peak_mb else { panic!("the game did not finish:\n{}", running.finish().log) };
        let report = read_json(&report);
        let log = running.finish().succeeded();
        assert_eq!(report["ticks"], TICKS, "{log}");
        assert_mentions(&log, &["finished with"]);
        assert!(!log.contains("thread '"), "{log}");
        Ending { name: self.name.clone(), log, report, dump: read_json(&dump), peak_mb }
    }
}

/// Nothing for a process that has ended.
fn peak_mb(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kb: u64 =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())?;
    Some(kb >> 10)
}

impl Ending {
    /// The game names all its entities, and no mod does.
    fn games_entities(&self) -> BTreeMap<&str, &Value> {
        let entities = self.dump["entities"].as_array().unwrap().iter();
        entities.filter_map(|entity| Some((entity["name"].as_str()?, entity))).collect()
    }

    /// One line of the log names the mod and says all of these.
    #[track_caller]
    pub(super) fn says(self, parts: &[&str]) -> Self {
        let fits = |line: &str| line.contains(&self.name) && parts.iter().all(|part| line.contains(part));
        assert!(self.log.lines().any(fits), "no line has {:?} and {parts:?}:\n{}", self.name, self.log);
        self
    }

    #[track_caller]
    pub(super) fn has_status(self, status: &str) -> Self {
        assert_eq!(self.report["mods"][0]["status"], status, "{}", self.log);
        self
    }
}
