//! The search, on machines made of shell scripts.

use std::thread;

use super::*;

const RUSTC: (&str, &str) = ("rustc", "echo \"$PWD/wasm-lib\"");
const CARGO: (&str, &str) = ("cargo", "");
const MICROMAMBA: &str = r#"echo run >> installs
    while [ "$1" != --prefix ]; do shift; done
    mkdir -p "$2/bin" "$2/lib/rustlib/wasm32-unknown-unknown" && touch "$2/bin/cargo""#;

struct Fake(tempfile::TempDir);

impl Fake {
    fn with(programs: &[(&str, &str)]) -> Self {
        let fake = Self(tempfile::tempdir().unwrap());
        programs.iter().for_each(|(name, script)| fake.install(name, script));
        fake
    }

    /// A shell writes it: a file open for writing here could leak into another test's child, and
    /// then could not be run.
    fn install(&self, name: &str, script: &str) {
        let write = r#"printf '#!/bin/sh\nPATH=/usr/bin:/bin\n%s\n' "$2" > "$1" && chmod +x "$1""#;
        let status = Command::new("sh").args(["-c", write, "sh", name, script]).current_dir(&self.0).status();
        assert!(status.unwrap().success());
    }

    fn find(&self, rustup_limit: Duration) -> Result<Toolchain, Error> {
        let project = self.0.path();
        let machine = Machine { path: project.into(), cache: Some(project.join("cache")), rustup_limit, project };
        machine.toolchain(&Stop::default())
    }

    fn cached(&self) -> Toolchain {
        Toolchain::Cached(self.0.path().join("cache/toolchains/rust-1.96.0"))
    }

    fn installs(&self) -> usize {
        fs::read_to_string(self.0.path().join("installs")).unwrap_or_default().lines().count()
    }
}

#[test]
fn rustup_is_asked_first_and_only_once() {
    let rustup = ("rustup", "echo run >> installs; mkdir wasm-lib");
    let fake = Fake::with(&[RUSTC, CARGO, rustup, ("micromamba", MICROMAMBA)]);
    for _ in 0..2 {
        assert_eq!(fake.find(Duration::MAX).unwrap(), Toolchain::OnPath);
    }
    assert_eq!(fake.installs(), 1);
}

#[test]
fn when_rustup_hangs_concurrent_builds_share_one_conda_install() {
    let fake = Fake::with(&[RUSTC, CARGO, ("rustup", "exec sleep 3600"), ("micromamba", MICROMAMBA)]);
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(fake.find(Duration::from_millis(50)).unwrap(), fake.cached()));
        }
    });
    assert_eq!(fake.installs(), 1);
}

#[test]
fn an_interrupted_install_is_not_trusted() {
    let fake = Fake::with(&[("micromamba", &format!("{MICROMAMBA}; exit 130"))]);
    let error = fake.find(Duration::MAX).unwrap_err();
    assert!(error.to_string().contains("; micromamba could not install it\n"), "{error}");

    fake.install("micromamba", MICROMAMBA);
    assert_eq!(fake.find(Duration::MAX).unwrap(), fake.cached());
    assert_eq!(fake.installs(), 2);
}

#[test]
fn without_an_installer_the_error_says_what_to_install() {
    let error = Fake::with(&[RUSTC, CARGO]).find(Duration::MAX).unwrap_err();
    assert!(matches!(&error, Error::NoToolchain { attempts } if attempts.is_empty()));
    assert!(error.to_string().contains("`rustup target add wasm32-unknown-unknown`"));
}
