//! From C and C++ to a component, with clang.

mod clang;
mod objects;

use std::fs;
use std::path::{Path, PathBuf};

use caffeine_package::Language;

use super::{Job, tools};
use crate::component;
use crate::error::{Error, failed_to};
use clang::Clang;

const CPP_ENDINGS: [&str; 3] = ["cpp", "cc", "cxx"];
/// The SDK's translation units.
const LIBRARY: [&str; 2] = ["src/library.c", "src/bindings/guest.c"];
/// With the stack first, an overflow leaves the memory and traps, where it would else run into the globals.
const LINK_FLAGS: [&str; 4] =
    ["-mexec-model=reactor", "-Wl,--stack-first", "-Wl,-z,stack-size=1048576", "-Wl,--fatal-warnings"];

pub(super) fn compile(job: &Job) -> Result<Vec<u8>, Error> {
    let sources = sources(job)?;
    let sdk = job.sdk(Language::C)?;
    let has_cpp = sources.iter().any(|source| is_cpp(source));
    let clang = Clang::find(job, has_cpp)?;
    let own = objects::compile_all(job, &clang, &sdk, &sources)?;
    let library = library(job, &clang, &sdk)?;

    let module = job.work_folder()?.join("module.wasm");
    let mut command = clang.command(job.root);
    command.args(LINK_FLAGS).args(own.iter().map(|object| in_package(job, object))).args(library);
    command.args(if has_cpp { &["-lc++", "-lc++abi"][..] } else { &[] }).arg("-o").arg(in_package(job, &module));
    let output = job.run("linking", &mut command)?;
    if output.text.contains("undefined symbol: caf_setup") {
        let cause = "no source file defines `void caf_setup(void)`, which adds its systems".into();
        return Err(Error::Sources { guest: job.guest.into(), cause });
    } else if !output.succeeded {
        return Err(job.failed(&output.text));
    }
    component::from_built(&fs::read(&module).map_err(failed_to("read", &module))?, job)
}

fn is_cpp(file: &Path) -> bool {
    file.extension().is_some_and(|ending| CPP_ENDINGS.iter().any(|it| ending == *it))
}

fn sources(job: &Job) -> Result<Vec<PathBuf>, Error> {
    // The guest's source may be the package's own folder.
    let others = [job.root.join("target"), job.root.join("mods")];
    let mut files = files_in(job.source, &others)?;
    files.retain(|file| is_cpp(file) || file.extension().is_some_and(|ending| ending == "c"));
    if files.is_empty() {
        let cause = format!("{} has no .c or .cpp file", in_package(job, job.source).display());
        return Err(Error::Sources { guest: job.guest.into(), cause });
    }
    Ok(files)
}

/// The files at or below a path, in order, but for hidden ones. Links to folders are not followed, as they may loop.
fn files_in(path: &Path, left_out: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path).map_err(failed_to("read", path))? {
        let entry = entry.map_err(failed_to("read", path))?;
        let (inner, is_hidden) = (entry.path(), entry.file_name().as_encoded_bytes().starts_with(b"."));
        let is_linked_folder = inner.is_symlink() && inner.is_dir();
        if !(is_hidden || is_linked_folder || left_out.contains(&inner)) {
            files.extend(files_in(&inner, left_out)?);
        }
    }
    files.sort();
    Ok(files)
}

/// The path from the package's folder, in which clang runs. That is how errors and `__FILE__` then name it.
fn in_package(job: &Job, path: &Path) -> PathBuf {
    let path = path.strip_prefix(job.root).unwrap_or(path);
    // Clang would take these for an option, or for a file of options.
    match path.as_os_str().as_encoded_bytes().first() {
        None | Some(b'-' | b'@') => Path::new(".").join(path),
        Some(_) if cfg!(windows) => path.to_string_lossy().replace('\\', "/").into(),
        Some(_) => path.to_owned(),
    }
}

/// The SDK's objects, which all packages share.
fn library(job: &Job, clang: &Clang, sdk: &Path) -> Result<[PathBuf; 2], Error> {
    let mut inputs = blake3::Hasher::new();
    inputs.update(format!("{} {:?}", clang.identity(), objects::COMMON_FLAGS).as_bytes());
    for file in files_in(sdk, &[])? {
        inputs.update(&fs::read(&file).map_err(failed_to("read", &file))?);
    }
    let object = |folder: &Path, source: &str| folder.join(source.replace('/', "-")).with_extension("o");
    let folder = tools::install(&format!("c-sdk-{}", &inputs.finalize().to_hex()[..16]), job.stop, |folder| {
        LIBRARY.iter().try_for_each(|source| {
            let mut command = clang.command(sdk);
            command.args(objects::COMMON_FLAGS).args([objects::C_STANDARD, "-c", source, "-o"]);
            job.succeed("compiling the SDK", command.arg(object(folder, source)))
        })
    })?;
    Ok(LIBRARY.map(|source| object(&folder, source)))
}
