//! The child is this test binary, told to run the one test that serves.

use super::process::IS_CHILD;
use super::*;
use crate::{CodeLimits, Sandbox};
use caffeine_package::ModLimits;
use std::path::Path;
use std::process::{Command, Stdio};

const GENEROUS: CompileLimits = CompileLimits { seconds: 3600, mb: 4096 };

fn this_binary() -> CompilerCommand {
    let args = ["--exact", "compiler::tests::a_child_compiles_and_the_cache_spares_the_next", "--nocapture"];
    CompilerCommand { program: std::env::current_exe().unwrap(), args: args.map(Into::into).into() }
}

fn absent() -> CompilerCommand {
    CompilerCommand { program: "no-such-compiler".into(), args: Vec::new() }
}

/// The error, which for a component that compiles is that it is no guest.
fn load(cache: Option<&Path>, command: CompilerCommand, compile: CompileLimits, bytes: &[u8]) -> LoadError {
    let sandbox = Sandbox::with_compiler(cache.map(Into::into), Some(command)).unwrap();
    sandbox.compile(bytes, CodeLimits { compile: Some(compile), ..CodeLimits::default() }).err().unwrap()
}

fn module(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(component (core module {fields}))")).unwrap()
}

/// Functions that each keep thousands of values alive across thousands of branches, and take minutes.
fn slow() -> Vec<u8> {
    let code = ["call $value ".repeat(8000), "(if (call $value) (then (drop (call $value))))".repeat(8000)].concat();
    let function = format!("(func {code} {} drop)", "i32.add ".repeat(7999));
    module(&format!("(import \"a\" \"b\" (func $value (result i32))) {}", function.repeat(8)))
}

#[test]
fn a_child_compiles_and_the_cache_spares_the_next() {
    if std::env::var_os(IS_CHILD).is_some() {
        serve_compiler();
    }
    let (cache, bytes) = (tempfile::tempdir().unwrap(), module("(func)"));
    let error = load(Some(cache.path()), absent(), GENEROUS, &bytes).to_string();
    assert!(error.starts_with("the compiler failed: cannot run no-such-compiler"), "{error}");
    for command in [this_binary(), absent()] {
        let error = load(Some(cache.path()), command, GENEROUS, &bytes);
        assert!(matches!(error, LoadError::NotAGuest), "{error}");
    }
}

#[test]
fn a_game_compiles_in_its_own_process() {
    let sandbox = Sandbox::with_compiler(None, Some(absent())).unwrap();
    assert!(matches!(sandbox.compile(&module("(func)"), CodeLimits::default()), Err(LoadError::NotAGuest)));
}

#[test]
fn the_child_says_what_is_invalid() {
    let error = load(None, this_binary(), GENEROUS, &module("(func (result i32))"));
    assert!(matches!(&error, LoadError::Invalid(cause) if cause.contains("type mismatch")), "{error}");
}

#[test]
fn a_refusal_for_time_is_remembered_for_those_limits() {
    let (cache, bytes) = (tempfile::tempdir().unwrap(), slow());
    let load = |command, seconds| load(Some(cache.path()), command, CompileLimits { seconds, ..GENEROUS }, &bytes);
    for command in [this_binary(), absent()] {
        let error = load(command, 1).to_string();
        assert!(error.ends_with(&format!("1 s of processor time{}", ModLimits::cure("compile_seconds"))), "{error}");
    }
    assert!(matches!(load(absent(), 2), LoadError::Compiler(_)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_refusal_for_memory_is_remembered_for_those_limits() {
    let (cache, bytes) = (tempfile::tempdir().unwrap(), module(&format!("(func {})", "call 0 ".repeat(500_000))));
    let load = |command, mb| load(Some(cache.path()), command, CompileLimits { mb, ..GENEROUS }, &bytes);
    for command in [this_binary(), absent()] {
        let error = load(command, 64).to_string();
        assert!(error.ends_with(&format!("64 MB of memory{}", ModLimits::cure("compile_mb"))), "{error}");
    }
    assert!(matches!(load(absent(), 65), LoadError::Compiler(_)));
}

#[test]
#[cfg(unix)]
fn a_crash_or_a_wrong_answer_is_an_error_and_is_not_remembered() {
    let cache = tempfile::tempdir().unwrap();
    for (script, words) in [("kill -KILL $$", "SIGKILL"), ("echo oh no >&2; exit 3", "3 oh no"), ("echo hi", "no code")]
    {
        let command = CompilerCommand { program: "sh".into(), args: vec!["-c".into(), script.into()] };
        let error = load(Some(cache.path()), command, GENEROUS, &slow());
        assert!(matches!(&error, LoadError::Compiler(cause) if cause.contains(words)), "{error}");
    }
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_child_ends_when_its_input_closes() {
    let CompilerCommand { program, args } = this_binary();
    let mut command = Command::new(program);
    let mut child = command.args(args).env(IS_CHILD, "1").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    message::write_request(&mut child.stdin.take().unwrap(), &slow(), GENEROUS).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_game_that_ends_does_not_wait_for_the_child() {
    let sandbox = Sandbox::with_compiler(None, Some(this_binary())).unwrap();
    sandbox.stop_compiling();
    let error = sandbox.compile(&slow(), CodeLimits { compile: Some(GENEROUS), ..CodeLimits::default() });
    assert!(matches!(error, Err(LoadError::Compiler(cause)) if cause.ends_with("the game is ending")));
}

#[test]
fn only_whole_code_for_the_same_key_is_taken() {
    let (mut random, key) = (fastrand::Rng::with_seed(4), blake3::hash(b"key"));
    for _ in 0..2000 {
        let [mut output, code] = [(); 2].map(|()| (0..random.usize(..50)).map(|_| random.u8(..)).collect::<Vec<_>>());
        let banner = output.len();
        message::write_code(&mut output, &code, key).unwrap();
        assert_eq!(message::take_code(output.clone(), key), Some(code));
        assert_eq!(message::take_code(output.clone(), blake3::hash(b"other")), None);
        assert_eq!(message::take_code(output[..random.usize(..output.len())].to_vec(), key), None);
        let damaged = random.usize(banner..output.len());
        output[damaged] ^= random.u8(1..);
        assert_eq!(message::take_code(output, key), None);
    }
}
