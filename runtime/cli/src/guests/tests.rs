//! Real builds of a crate that is small enough to need no SDK.

use std::fs;

use super::*;

const PACKAGE: &str = "[package]\nname = \"demo\"\nversion = \"0.1.0\"\n";
const RUST_GUEST: &str = "[[guest]]\nname = \"main\"\nlanguage = \"rust\"\nsource = \"code/src\"\n";
const CRATE: &str = "[package]\nname = \"demo\"\nedition = \"2024\"\n[workspace]\nexclude = [\".caffeine\"]\n";
const CDYLIB: &str = "[lib]\ncrate-type = [\"cdylib\"]\n";

fn write(folder: &Path, file: &str, text: &str) {
    write_if_changed(&folder.join(file), text.as_bytes()).unwrap();
}

/// Source that compiles only with SIMD on, and whose module holds `mark`.
fn source(mark: &str) -> String {
    let exports = [
        ("declare", "() -> usize"),
        ("start", "(_: u32)"),
        ("run", "(_: u32)"),
        ("save", "() -> usize"),
        ("restore", "(_: usize, _: usize) -> usize"),
        ("stop", "()"),
    ];
    let export = |(name, signature)| {
        format!(
            "#[unsafe(export_name = \"caffeine:engine/lifecycle@1.0.0#{name}\")]\n\
             extern \"C\" fn {name}{signature} {{ Default::default() }}\n"
        )
    };
    let allocator = "#[unsafe(no_mangle)] extern \"C\" fn cabi_realloc(_: u32, _: u32, _: u32, _: u32) -> u32 { 0 }\n";
    exports.map(export).concat()
        + allocator
        + &format!(
            "const _: () = assert!(cfg!(target_feature = \"simd128\"));\n\
         #[unsafe(no_mangle)] pub extern \"C\" fn {mark}() {{}}\n"
        )
}

fn project(mark: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "caffeine.toml", &format!("{PACKAGE}{RUST_GUEST}[[guest]]\nname = \"prebuilt\"\n"));
    write(folder.path(), "code/Cargo.toml", &format!("{CRATE}{CDYLIB}"));
    write(folder.path(), "code/src/lib.rs", &source(mark));
    folder
}

fn holds(folder: &Path, mark: &str) -> bool {
    let component = fs::read(folder.join("build/main.wasm")).unwrap();
    assert_eq!(component[..8], *b"\0asm\x0d\0\x01\0", "not a component");
    component.windows(mark.len()).any(|window| window == mark.as_bytes())
}

fn changed(folder: &Path) -> Vec<bool> {
    build(folder).unwrap().iter().map(|built| built.changed).collect()
}

#[test]
fn the_component_changes_only_with_code_that_compiles() {
    let project = project("first_version");
    let folder = project.path();
    assert_eq!((changed(folder), changed(folder)), (vec![true], vec![false]));

    write(folder, "code/src/lib.rs", "compile_error!(\"this test expects this error\");");
    assert!(matches!(build(folder), Err(Error::Compile { .. })));
    assert!(holds(folder, "first_version"));

    write(folder, "code/src/lib.rs", &source("second_version"));
    assert_eq!(changed(folder), [true]);
    assert!(holds(folder, "second_version"));
}

#[test]
fn projects_of_one_name_can_share_a_target_folder() {
    let target = tempfile::tempdir().unwrap();
    let projects = ["first_project", "second_project"].map(|mark| (project(mark), mark));
    for (project, mark) in projects.iter().chain(&projects) {
        write(project.path(), ".cargo/config.toml", &format!("build.target-dir = {:?}", target.path()));
        build(project.path()).unwrap();
        assert!(holds(project.path(), mark), "{mark}");
    }
}

#[test]
fn a_project_that_cannot_build_says_why() {
    let project = project("unused");
    let folder = project.path();
    write(folder, "code/Cargo.toml", CRATE);
    assert!(matches!(build(folder), Err(Error::NotCdylib { .. })));
    fs::remove_file(folder.join("code/Cargo.toml")).unwrap();
    assert!(matches!(build(folder), Err(Error::NoCargoManifest { .. })));
    fs::remove_dir_all(folder.join("code")).unwrap();
    assert!(matches!(build(folder), Err(Error::NoSource { .. })));
    fs::remove_file(folder.join("caffeine.toml")).unwrap();
    assert!(matches!(build(folder), Err(Error::Package(_))));
}
