//! Compiling the author's files, side by side, and only those that have changed.

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::SystemTime;

use super::{Clang, in_package, is_cpp};
use crate::error::{Error, failed_to};
use crate::files::write_if_changed;
use crate::languages::job::{Output, show};
use crate::languages::{Detail, Job};

pub(super) const COMMON_FLAGS: [&str; 6] =
    ["-O2", "-msimd128", "-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext", "-fno-math-errno"];
pub(super) const C_STANDARD: &str = "-std=gnu2x";
/// The C++ library for WASI is built without exceptions.
const CPP_FLAGS: [&str; 2] = ["-std=gnu++20", "-fno-exceptions"];
/// An error in one of the SDK's macros would else come with a page of the macros below it.
const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-fmacro-backtrace-limit=1", "-fno-color-diagnostics"];
/// With this, a loop over structs of a few floats becomes SIMD. LLVM leaves it off for WebAssembly.
const VECTOR_FLAGS: [&str; 2] = ["-mllvm", "-enable-interleaved-mem-accesses"];
/// The SDK has the functions that these checks call.
const CHECK_FLAGS: [&str; 3] =
    ["-fsanitize=null,array-bounds", "-fno-sanitize-recover=all", "-fsanitize-minimal-runtime"];
/// Calls that never return, such as those of `abort`, would else be merged into one that has no line.
const LINE_FLAGS: [&str; 3] = ["-g", "-mllvm", "-enable-tail-merge=false"];

/// Gives the object of each source.
pub(super) fn compile_all(job: &Job, clang: &Clang, sdk: &Path, sources: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    // `dev` and `build` each keep their own.
    let folder = job.work_folder()?.join(if job.detail == Detail::Lines { "dev" } else { "release" });
    let object = |source: &PathBuf| {
        let inside = source.strip_prefix(job.root).ok().or(source.file_name().map(Path::new)).unwrap_or(source);
        folder.join(inside).with_added_extension("o")
    };
    let objects: Vec<_> = sources.iter().map(object).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let one = |index: usize| compile(job, clang, command(job, clang, sdk, &sources[index]), &objects[index]);
        indices.take_while(|&index| index < sources.len()).map(|index| (index, one(index))).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let count = thread::available_parallelism().map_or(1, NonZero::get).min(sources.len());
        let workers: Vec<_> = (0..count).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    let outputs = results.into_iter().map(|(_, output)| output).collect::<Result<Vec<_>, _>>()?;
    let messages: String = outputs.iter().map(|output| &*output.text).collect();
    if outputs.iter().any(|output| !output.succeeded) {
        return Err(job.failed(&messages));
    }
    show(&messages);
    Ok(objects)
}

fn command(job: &Job, clang: &Clang, sdk: &Path, source: &Path) -> Command {
    let mut command = clang.command(job.root);
    command.args(COMMON_FLAGS).args(VECTOR_FLAGS).args(WARNINGS);
    command.args(if is_cpp(source) { &CPP_FLAGS[..] } else { &[C_STANDARD] });
    if job.detail == Detail::Lines {
        command.args(CHECK_FLAGS).args(LINE_FLAGS).arg("-fdebug-compilation-dir").arg(job.root);
    }
    command.arg("-I").arg(in_package(job, sdk));
    if job.source.is_dir() {
        command.arg("-iquote").arg(in_package(job, job.source));
    }
    command.arg("-c").arg(in_package(job, source));
    command
}

/// A file with warnings is compiled every time, so that they stay in sight.
fn compile(job: &Job, clang: &Clang, mut command: Command, object: &Path) -> Result<Output, Error> {
    let (rule, note) = (object.with_extension("d"), object.with_extension("built-from"));
    command.args(["-MMD", "-MT", "object", "-MF"]).arg(in_package(job, &rule)).arg("-o").arg(in_package(job, object));
    let recipe = format!("{} {command:?}", clang.identity());
    let stamp = |started: Option<SystemTime>| {
        let mut inputs = blake3::Hasher::new();
        inputs.update(recipe.as_bytes()).update(&fs::read(object).ok()?);
        for file in prerequisites(&fs::read_to_string(&rule).ok()?).iter().map(|file| job.root.join(file)) {
            inputs.update(blake3::hash(&fs::read(&file).ok()?).as_bytes());
            // What was saved while clang ran may not be what it read.
            let modified = fs::metadata(&file).ok()?.modified().ok()?;
            if started.is_some_and(|started| modified >= started) {
                return None;
            }
        }
        Some(inputs.finalize().to_string())
    };
    if stamp(None).is_some_and(|stamp| fs::read_to_string(&note).is_ok_and(|noted| noted == stamp)) {
        return Ok(Output { succeeded: true, text: String::new() });
    }
    let folder = object.parent().unwrap_or(job.root);
    fs::create_dir_all(folder).map_err(failed_to("create", folder))?;
    let started = SystemTime::now();
    let output = job.run("compiling", &mut command)?;
    let stamp = stamp(Some(started)).filter(|_| output.succeeded && output.text.is_empty());
    write_if_changed(&note, stamp.unwrap_or_default().as_bytes())?;
    Ok(output)
}

/// The files after the target of a rule of `make`.
fn prerequisites(rule: &str) -> Vec<String> {
    let plain = rule.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#");
    plain.split_ascii_whitespace().skip(1).map(|file| file.replace('\0', " ").replace("$$", "$")).collect()
}

#[cfg(test)]
#[test]
fn odd_names_come_out_of_a_rule_whole() {
    let files = prerequisites("object: src/a\\ b.c \\\r\n  src/\\#$$é.h C:\\x\\y.h\n");
    assert_eq!(files, ["src/a b.c", "src/#$é.h", "C:\\x\\y.h"]);
}
