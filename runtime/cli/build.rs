//! Lists the project templates and the guest SDKs for `src/embedded.rs` to embed, tells the tests whether there
//! is a corpus of real files, and sizes the main thread's stack on Windows.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const SDK_FOLDERS: [&str; 4] = ["guest-sdk", "runtime/core/schema", "runtime/core/derive", "wit"];
const LITTER: [&str; 4] = ["target", "Cargo.lock", "__pycache__", "node_modules"];
/// As on Linux and macOS. A guest may take half of the 1 MiB that Windows gives, and a mod's compiler runs there too.
const MAIN_STACK_BYTES: usize = 8 << 20;

fn main() -> io::Result<()> {
    match env::var("TARGET").unwrap_or_default().split_once("-windows-") {
        Some((_, "msvc")) => println!("cargo::rustc-link-arg-bins=/STACK:{MAIN_STACK_BYTES}"),
        Some(_) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{MAIN_STACK_BYTES}"),
        None => {}
    }
    println!("cargo::rerun-if-env-changed=CAFFEINE_CORPUS\ncargo::rustc-check-cfg=cfg(corpus)");
    if env::var_os("CAFFEINE_CORPUS").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=corpus");
    }
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets this"));
    let here = variable("CARGO_MANIFEST_DIR");
    let checkout = here.join("../..");
    let out = variable("OUT_DIR");
    fs::write(out.join("sdk.rs"), table(&checkout, &SDK_FOLDERS)?)?;
    fs::write(out.join("templates.rs"), table(&here.join("templates"), &[""])?)
}

/// A slice expression of the files in `folders`, each with its path from `base` and its bytes.
fn table(base: &Path, folders: &[&str]) -> io::Result<String> {
    let mut files = Vec::new();
    for folder in folders {
        println!("cargo::rerun-if-changed={}", base.join(folder).display());
        list(base, folder, &mut files)?;
    }
    files.sort();
    let mut code = String::from("&[\n");
    for file in files {
        writeln!(code, "({file:?}, include_bytes!({:?})),", base.join(&file)).map_err(io::Error::other)?;
    }
    Ok(code + "]\n")
}

fn list(base: &Path, folder: &str, files: &mut Vec<String>) -> io::Result<()> {
    let path = base.join(folder);
    let named = |error| io::Error::other(format!("{}: {error}", path.display()));
    for entry in fs::read_dir(&path).map_err(named)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.ends_with('~') || LITTER.contains(&name.as_str()) {
            continue;
        }
        let relative = if folder.is_empty() { name } else { format!("{folder}/{name}") };
        if entry.path().is_dir() {
            list(base, &relative, files)?;
        } else {
            files.push(relative);
        }
    }
    Ok(())
}
