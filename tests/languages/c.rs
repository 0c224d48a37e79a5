//! What is particular to the SDK for C and C++. Most cases are in the guest `c-lab`, and check themselves.

use super::{place_of, run};
use crate::sdk_types::odd_game;
use crate::support::{
    Lab, Outcome, assert_mentions, build, caffeine, checkout, component, copy_sources, logged, read_json, small_game,
};
use caffeine::log::Level;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use wit_parser::abi::{AbiVariant, WasmType};

const GUEST: &str = "[[guest]]\nname = 'main'\nlanguage = 'c'";

fn folder() -> &'static Path {
    static LAB: LazyLock<PathBuf> = LazyLock::new(|| build(checkout().join("tests/guests/c-lab")));
    &LAB
}

fn open(scene: &str, seed: u64) -> Lab {
    Lab::in_folder(folder(), scene, |builder| builder.seed(seed))
}

fn version(guest: &str) -> Vec<u8> {
    fs::read(folder().join(format!("build/{guest}.wasm"))).unwrap()
}

#[track_caller]
fn passes(cases: &[&str], seed: u64) -> Lab {
    let mut lab = open("main", seed);
    cases.iter().for_each(|case| assert_eq!(lab.ask(case), "done", "{case}"));
    lab
}

fn fault(folder: &Path, case: &str) -> String {
    let mut lab = Lab::in_folder(folder, "main", |builder| builder);
    lab.ask("prepare");
    lab.attempt(case);
    lab.last_error()
}

#[test]
fn the_bindings_fit_the_wit_and_the_sdk_calls_each() {
    let sources = checkout().join("guest-sdk/c/src");
    let bindings = fs::read_to_string(sources.join("bindings/guest.c")).unwrap();
    let files = fs::read_dir(&sources).unwrap().filter_map(|file| fs::read_to_string(file.unwrap().path()).ok());
    let sdk: String = files.collect();
    let mut wit = wit_parser::Resolve::new();
    let package = wit.push_dir(checkout().join("wit")).unwrap().0;
    let mut count = 0;
    for (name, &id) in wit.packages[package].interfaces.iter().filter(|(name, _)| *name != "lifecycle") {
        for function in wit.interfaces[id].functions.values() {
            let signature = wit.wasm_signature(AbiVariant::GuestImport, function);
            let spelt = |types: &[WasmType]| match Vec::from_iter(types.iter().map(c_type)).join(", ") {
                none if none.is_empty() => "void".into(),
                some => some,
            };
            let symbol = format!("{name}_{}", function.name.replace('-', "_"));
            let import = format!(
                "(\"{}\"), __import_name__(\"{}\")))\nextern {} __wasm_import_caffeine_engine_{symbol}({});",
                wit.id_of(id).unwrap(),
                function.name,
                spelt(&signature.results),
                spelt(&signature.params)
            );
            assert!(bindings.contains(&import), "the bindings lack {import}\nSee guest-sdk/c/src/bindings/README.md");
            assert!([')', ','].iter().any(|end| sdk.contains(&format!("({symbol}{end}"))), "nothing calls {symbol}");
            count += 1;
        }
    }
    assert_eq!(bindings.matches("__import_name__").count(), count);
}

fn c_type(kind: &WasmType) -> &'static str {
    match kind {
        WasmType::I32 => "int32_t",
        WasmType::I64 | WasmType::PointerOrI64 => "int64_t",
        WasmType::F32 => "float",
        WasmType::F64 => "double",
        WasmType::Pointer => "uint8_t *",
        WasmType::Length => "size_t",
    }
}

#[test]
fn the_helpers_do_as_they_say() {
    passes(&["maths", "values", "widgets", "machines", "components", "colliders", "neighbours", "files", "files"], 0);
}

#[test]
fn the_maths_agree_with_glam_and_the_engine() {
    super::maths::check(&mut passes(&["operators"], 0));
}

#[test]
fn walks_hand_back_what_they_wrote_however_they_end_and_nothing_leaks() {
    let mut lab = passes(&["crowd", "walks", "handed back", "churn", "churn"], 0);
    let pages = lab.ask("memory");
    (0..40).for_each(|_| drop(lab.ask("churn")));
    assert_eq!(lab.ask("memory"), pages);
}

#[test]
fn random_values_come_back_and_random_bytes_do_no_harm() {
    (0..3).for_each(|seed| drop(passes(&["round trips", "foreign", "garbage"], seed)));
}

fn any_json(random: &mut fastrand::Rng, depth: u32) -> Value {
    let text = |random: &mut fastrand::Rng| -> String {
        (0..random.u8(..3)).map(|_| random.choice(['a', '"', '\\', '\n', 'é', '€', '🎮']).unwrap()).collect()
    };
    match random.u8(..if depth == 0 { 6 } else { 8 }) {
        0 => Value::Null,
        1 => random.bool().into(),
        2 => (random.u64(..) >> random.u8(..64)).into(),
        3 => (random.i64(..) >> random.u8(..64)).into(),
        4 => f64::from_bits(random.u64(..)).into(),
        5 => text(random).into(),
        6 => (0..random.u8(..4)).map(|_| any_json(random, depth - 1)).collect(),
        _ => Value::Object((0..random.u8(..4)).map(|_| (text(random), any_json(random, depth - 1))).collect()),
    }
}

#[test]
fn random_json_reads_as_serde_wrote_it() {
    let (mut lab, mut random) = (open("main", 0), fastrand::Rng::with_seed(1));
    let values = std::iter::repeat_with(|| json!([any_json(&mut random, 3), any_json(&mut random, 1)]));
    for value in values.filter(|value| value.to_string().len() <= 256).take(300) {
        assert_eq!(serde_json::from_str::<Value>(&lab.ask(&value.to_string())).unwrap(), value);
    }
}

#[test]
fn printf_and_cpp_with_its_containers_write_to_the_log() {
    let mut lab = passes(&["printing", "containers"], 0);
    lab.idle(1);
    let log = logged();
    let lines = [(Level::Info, "one and 1.5"), (Level::Info, "two"), (Level::Warn, "three")];
    for (level, text) in lines.into_iter().chain([(Level::Info, "a 2 literal 0.5 none 0")]) {
        assert!(log.contains(&(level, format!("lab/main: {text}"))), "{text} is not in {log:#?}");
    }
    assert!(log.iter().any(|(_, line)| line.contains("stray ? byte")), "{log:#?}");
}

#[test]
fn a_fault_tells_its_cause_and_under_dev_its_line() {
    let home = tempfile::tempdir().unwrap();
    let dev = home.path().join("a läb");
    copy_sources(folder(), &dev);
    caffeine_cli::build_with_lines(&dev).unwrap();
    let source = fs::read_to_string(dev.join("src/faults.c")).unwrap();
    let cases = source.lines().zip(1..).filter_map(|(line, number)| {
        Some((line.strip_prefix("    CASE(\"")?.split_once('"')?.0, line.split_once(" // ")?.1, number))
    });
    let cases: Vec<_> = cases.collect();
    assert!(cases.len() > 20);
    let wrong = cases.into_iter().filter_map(|(case, words, number)| {
        let error = fault(&dev, case);
        let is_right = error.contains(words) && error.contains(&format!("run_faults at src/faults.c:{number}:"));
        let has_plumbing = ["caf_misuse_", "caffeine_engine_", "__"].iter().any(|name| error.contains(name));
        (!is_right || has_plumbing).then(|| format!("{case}: {error}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
    assert_mentions(&fault(&dev, "overflow"), &["ran out of stack", "descend at src/faults.c:"]);
    assert_mentions(&fault(&dev, "beyond"), &[&format!("game::beyond at {}", place_of("numbers.at(", &dev))]);
    let parallel = ["`wild` is parallel, so it cannot have the state `Diary`", &place_of("days++", &dev)];
    assert_mentions(&fault(&dev, "parallel"), &parallel);

    assert_mentions(&fault(folder(), "assert"), &[&format!("failed at {} in", place_of("(five < 4);", &dev))]);
    for (case, function) in [("overflow", "descend"), ("wild", "run_faults"), ("beyond", "game::beyond")] {
        let error = fault(folder(), case);
        assert!(error.contains(function) && !error.contains("src/"), "{error}");
    }
}

#[test]
fn rand_follows_the_seed_and_the_tick_and_not_the_instance() {
    let third = |seed, is_swapped| {
        let mut lab = open("old", seed);
        let first = lab.ask("rand");
        if is_swapped {
            lab.swap("old", &version("old")).unwrap();
        }
        assert_ne!(lab.ask("rand"), first);
        lab.ask("rand")
    };
    assert_eq!(third(1, false), third(1, true));
    assert_ne!(third(1, false), third(2, false));
    let (mut lab, seeded) = (open("main", 0), (fastrand::Rng::with_seed(7).u64(..) >> 33).to_string());
    assert_eq!(lab.ask("srand"), seeded);
    assert_ne!(lab.ask("rand"), lab.ask("rand"));
}

#[test]
fn types_and_private_state_gain_lose_and_rename_fields() {
    let mut lab = open("old", 0);
    lab.idle(1);
    lab.swap("old", &version("new")).unwrap();
    assert_eq!(lab.ask(""), "7 1.5, 200 new, 1 1 3.0");
    // A state that the new version does not know is handed on.
    lab.swap("old", &version("old")).unwrap();
    assert_eq!(lab.ask("clash"), "still here");
    let refusal = lab.swap("old", &version("new")).unwrap_err().to_string();
    assert_mentions(&refusal, &["`Clash.numbers[0]` is out of the range of `uint8_t`", "give the field a new name"]);
}

#[test]
fn a_build_tells_what_is_wrong_and_compiles_only_what_has_changed() {
    let game = small_game(GUEST, "");
    let (root, source) = (game.path(), game.path().join("src"));
    let write = |name: &str, code: &str| fs::write(source.join(name), code).unwrap();
    fs::create_dir(&source).unwrap();
    run(root, "build").failed_with(&["src has no .c or .cpp file"]);
    write("ä b.c", "#include <caffeine.h>\nvoid f(void) {\n    caf_spawn(caf_make(CafSprite, .layr = 1));\n}");
    run(root, "build").failed_with(&["src/ä b.c:3:", "layr"]);
    write("ä b.c", "int f(int unused) { return 1; }");
    run(root, "build").failed_with(&["src/ä b.c:1:11: warning", "no source file defines `void caf_setup(void)`"]);

    write("#1 $.h", "#define WORD \"first\"");
    write("ä b.c", "#include \"#1 $.h\"\nconst char *word = WORD;");
    let main = "#include <caffeine.h>\nextern const char *word;\nvoid caf_setup(void) { caf_info(\"%s\", word); }";
    write("main.c", main);
    let play = || {
        run(root, "build").succeeded();
        run(root, "run --headless --ticks 1 --data data")
    };
    let compiled = || fs::metadata(root.join("target/caffeine/main/release/src/main.c.o")).unwrap().modified().unwrap();
    assert_mentions(&play().succeeded(), &["first"]);
    let before = compiled();
    write("#1 $.h", "#define WORD \"second\"");
    assert_mentions(&play().succeeded(), &["second"]);
    assert_eq!(compiled(), before);
    assert_eq!(fs::read_dir(&source).unwrap().count(), 3);

    let adding = |name: &str, more: &str| {
        let code = format!("static void update(void) {{}}\nvoid {name}(void) {{ caf_system(update); {more} }}");
        format!("#include <caffeine.h>\nvoid twin(void), third(void);\n{code}")
    };
    write("main.c", &adding("caf_setup", "twin(); third(); caf_order(\"main_update\", \"twin_update\");"));
    write("twin.c", &adding("twin", ""));
    write("2 ä.c", &adding("third", ""));
    play().succeeded();
    write("2 ä.c", &adding("third", "caf_system(update, .name = \"twin_update\");"));
    play().failed_with(&["two systems are named `twin_update`", "src/twin.c", "src/2 ä.c", "`.name = "]);

    write("twin.c", "#include <caffeine.h>\nCAF_COMPONENT(Coin, (float, value));");
    write("main.c", &format!("{main}\nCAF_COMPONENT(Coin);"));
    play().failed_with(&["two source files declare different types as `Coin`"]);
    write("twin.c", "#include <caffeine.h>\nCAF_STATE(Bag, (const char *, label));");
    play().failed_with(&["`Bag.label` holds a pointer"]);

    let without = |key: &str, value: &Path| Outcome::of(caffeine().current_dir(root).arg("build").env(key, value));
    without("WASI_SDK_PATH", &source).failed_with(&["WASI_SDK_PATH", "has no bin/clang", "sudo apt install clang-19"]);
}

#[test]
fn a_mod_builds_as_c_and_cpp_with_the_types_of_its_game_and_has_their_defaults() {
    let game = odd_game();
    run(game.path(), "new mods/porter --mod-of . --lang c").succeeded();
    run(game.path(), "types . --out mods/porter/src/small.h").succeeded();
    let porter = game.path().join("mods/porter");
    let code = r#"#include "small.h"
        static void start(void) {
            Bag bag = caf_make(Bag);
            caf_info("defaults %lld %d %d", bag.type, bag.slot.count, bag.spare.count);
            caf_spawn(caf_name("Ours"), bag);
            caf_publish(caf_make(Text2, .said = "hello"));
        }
        void caf_setup(void) { caf_on_start(start); }"#;
    fs::write(porter.join("src/main.c"), code).unwrap();
    fs::write(porter.join("src/also.cpp"), "#include \"small.h\"").unwrap();
    let manifest = fs::read_to_string(porter.join("caffeine.toml")).unwrap();
    fs::write(porter.join("caffeine.toml"), manifest.replace("read = [", "write = ['small.*']\nread = [")).unwrap();
    let built = run(&porter, "build").succeeded();
    assert!(!built.contains("warning"), "{built}");

    let log = run(game.path(), "run --headless --ticks 1 --data data --dump end.json").succeeded();
    assert_mentions(&log, &["defaults -9223372036854775808 4 3"]);
    let dump = read_json(&game.path().join("end.json"));
    assert_eq!(component(&dump, "Theirs", "small.Bag")["size"], "2d");
    assert_eq!(component(&dump, "Ours", "small.Bag"), component(&dump, "Theirs", "small.Bag"));
}
