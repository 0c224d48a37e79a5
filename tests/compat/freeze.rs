//! Making the folder of a release.

use super::{CHECKSUMS, LANGUAGES, Scratch, checksums, copy, files_in, release_folders, write};
use super::{commands, guests, interfaces, manifests, samples, sdks};
use crate::support::checkout;
use serde_json::Value;
use std::fs;
use std::path::Path;
use wasm_encoder::Encode;
use wasmparser::BinaryReader;

/// A tick of the conformance game soon after its guest has filled its private state and swapped itself.
const LATE: u32 = 22;

/// `mode` is `new`, or `again` for a version that is frozen and not yet released.
pub(super) fn this_version(mode: &str) {
    assert!(matches!(mode, "new" | "again"), "CAFFEINE_FREEZE is `new` or `again`");
    let release = checkout().join("tests/compat").join(env!("CARGO_PKG_VERSION"));
    assert!(
        mode == "again" || !release.join(CHECKSUMS).exists(),
        "{} is frozen. Raise the version, or if it has not been released, use CAFFEINE_FREEZE=again",
        release.display()
    );
    if !release.exists() {
        copy_written(&release_folders().pop().unwrap(), &release);
    }

    // Apart from the release's folder, which so stays as it is if a step fails.
    let made = Scratch(tempfile::tempdir().unwrap());
    copy_written(&release, made.0.path());
    manifests::assert_have_every_key(&made);
    commands::assert_have_every_flag(&made);
    describe_interfaces(&made);
    make_keepsake(&made);
    make_conformance(&made);
    made.write("keys.json", pretty(&commands::play(&Scratch::of(made.0.path()))));

    for file in files_in(&release).iter().filter(|file| *file != "embedding.rs") {
        fs::remove_file(release.join(file)).unwrap();
    }
    copy(made.0.path(), &release);
    write(&release.join(CHECKSUMS), checksums(&release));
}

/// Copies the files that a person writes. The rest is made from them, and from the checkout.
fn copy_written(from: &Path, to: &Path) {
    let is_written = |file: &&String| {
        ["commands.txt", "keepsake/", "lantern/"].iter().any(|start| file.starts_with(start))
            && ![".wasm", ".caf", ".zip"].iter().any(|end| file.ends_with(end))
    };
    for file in files_in(from).iter().filter(is_written) {
        write(&to.join(file), fs::read(from.join(file)).unwrap());
    }
}

fn describe_interfaces(made: &Scratch) {
    made.run("wit wit");
    made.write("types.json", by_lines(&interfaces::types()));
    made.write("systems.json", by_lines(&interfaces::systems()));
    made.write("sdks.json", by_lines(&sdks::names()));
}

fn make_keepsake(made: &Scratch) {
    made.write("keepsake/art/statue.caf", samples::model().to_caf());
    made.write("scenes/everything.json", by_lines(&samples::scene(&interfaces::types())));
    made.run("build keepsake lantern");
    for guest in ["keepsake/main.wasm", "lantern/main.wasm"] {
        made.write(guest, fit_to_keep(&made.read(guest)));
    }
    fs::create_dir(made.path("keepsake/mods")).unwrap();
    made.run("pack lantern --out keepsake/mods/lantern.zip");
    fs::remove_file(made.path("lantern/main.wasm")).unwrap();
    for scene in ["keepsake/scenes/hall", "scenes/everything"] {
        made.run(&format!("convert {scene}.json {scene}.caf --game keepsake"));
    }

    // The game saves itself on its 40th and 72nd ticks.
    let play = "run keepsake --headless --input keepsake/input.txt";
    made.run(&format!("{play} --ticks 73 --data players/keepsake"));
    made.run(&format!("{play} --ticks 40 --data build/player --dump players/keepsake/hall.json"));
}

fn make_conformance(made: &Scratch) {
    copy(&checkout().join("tests/guests/conformance"), &made.path("conformance"));
    for file in ["README.md", ".gitignore"] {
        fs::remove_file(made.path("conformance").join(file)).unwrap();
    }
    for language in LANGUAGES {
        let component = guests::build(made, language);
        if guests::COMPILED.contains(&language) {
            made.write(&format!("conformance/{language}.wasm"), fit_to_keep(&component));
        } else {
            made.write(&format!("conformance/{language}-outline.wasm"), fit_to_keep(&interfaces::outline(&component)));
        }
        made.write("conformance/game/main.wasm", component);
        made.run(&format!("{} --ticks {LATE} --data players/{language} --save late", guests::START));
        fs::remove_file(made.path(&format!("players/{language}/saves/slot-one.caf"))).unwrap();
    }
    fs::remove_file(made.path("conformance/game/main.wasm")).unwrap();
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

/// JSON with a line for each item of the lists and objects at its top.
fn by_lines(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[\n{}\n]\n", Vec::from_iter(items.iter().map(Value::to_string)).join(",\n")),
        Value::Object(entries) => {
            let entry = |(key, value): (&String, &Value)| match value {
                Value::Array(items) if !items.is_empty() => format!("{key:?}: {}", by_lines(value).trim_end()),
                _ => format!("{key:?}: {value}"),
            };
            format!("{{\n{}\n}}\n", Vec::from_iter(entries.iter().map(entry)).join(",\n"))
        }
        _ => pretty(value),
    }
}

/// A component that is small, and tells nothing of the machine that built it.
fn fit_to_keep(component: &[u8]) -> Vec<u8> {
    let mut bytes = stripped(component);
    // A panic's place in a dependency has the name of the registry's mirror.
    let registry = b"registry/src/";
    for start in 0..bytes.len() {
        if bytes[start..].starts_with(registry) {
            bytes[start + registry.len()..].iter_mut().take_while(|byte| **byte != b'/').for_each(|byte| *byte = b'_');
        }
    }
    let text = String::from_utf8_lossy(&bytes);
    for folder in [checkout(), std::env::temp_dir(), dirs::home_dir().unwrap()] {
        let start = folder.join("");
        assert!(!text.contains(start.to_str().unwrap()), "a component has a path in {}", folder.display());
    }
    bytes
}

/// A component or a module without its custom sections.
fn stripped(wasm: &[u8]) -> Vec<u8> {
    const CUSTOM: u8 = 0;
    const NESTED: [u8; 2] = [1, 4];
    let (header, sections) = wasm.split_at(8);
    let (mut out, mut reader) = (header.to_vec(), BinaryReader::new(sections, 0));
    while !reader.eof() {
        let (id, length) = (reader.read_u8().unwrap(), reader.read_var_u32().unwrap());
        let content = reader.read_bytes(length as usize).unwrap();
        if id != CUSTOM {
            let is_nested = wasmparser::Parser::is_component(wasm) && NESTED.contains(&id);
            let content = if is_nested { stripped(content) } else { content.to_vec() };
            out.push(id);
            content.as_slice().encode(&mut out);
        }
    }
    out
}
