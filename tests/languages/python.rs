//! What is particular to the Python SDK. Most cases are in the guest `python-lab`, and check themselves.

use super::run;
use crate::sdk_types::odd_game;
use crate::support::{Outcome, assert_mentions, caffeine, checkout, component, copy_sources, read_json, small_game};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const GUEST: &str = "[[guest]]\nname = 'main'\nlanguage = 'python'\n";
/// Line 1 of every source here.
const HEAD: &str = "from caffeine import *\n";

fn write(folder: &Path, file: &str, source: &str) {
    fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    fs::write(folder.join(file), format!("{HEAD}{source}\n")).unwrap();
}

fn game_of(source: &str) -> TempDir {
    let game = small_game(GUEST, "");
    write(game.path(), "src/main.py", source);
    game
}

fn play(folder: &Path, arguments: &str) -> Outcome {
    run(folder, "build").succeeded();
    run(folder, &format!("run --headless --data data {arguments}"))
}

/// What follows this word in each line that has it.
fn after<'a>(word: &str, log: &'a str) -> Vec<&'a str> {
    log.lines().filter_map(|line| Some(line.split_once(word)?.1.trim())).collect()
}

#[test]
fn the_checks_of_the_lab_pass_for_any_seed() {
    let lab = tempfile::tempdir().unwrap();
    copy_sources(&checkout().join("tests/guests/python-lab"), lab.path());
    let drawn = [0, 1, 2, 0].map(|seed| {
        let log = play(lab.path(), &format!("--ticks 9 --seed {seed}")).succeeded();
        assert_mentions(&log, &["passed walks.", "all checks passed"]);
        after("] drew", &log).concat()
    });
    assert_eq!(drawn[0], drawn[3]);
    assert!(drawn[0].split(' ').zip(drawn[1].split(' ')).all(|(one, other)| one != other), "{drawn:?}");
}

#[test]
fn mistakes_stop_the_build_with_their_file_and_line() {
    let cases: [(&str, &[&str]); 18] = [
        ("@system\ndef f(why: ResumeReason): pass", &["only `on_resume` can take a `ResumeReason`"]),
        ("@component\nclass A:\n  hp = 10", &["src/main.py:2: error", "`A.hp` has no type hint; add one"]),
        ("@state\nclass A:\n  seen = []", &["src/main.py:2: error", "`seen: list = ...`"]),
        ("N = 1", &["src/main.py:1: error: this guest registers no system or hook"]),
        ("@event\nclass A: pass\nif __name__ == '__main__':\n  on_start(print)", &["\"__main__\":` never runs"]),
        ("def f(:\n  pass", &["src/main.py:2:7: error: SyntaxError", "2 | def f(:"]),
        ("import parts.bad", &["src/parts/bad.py:3: error: ZeroDivisionError", "in <module> at src/main.py:2"]),
        ("import numpy", &["src/main.py:2: error: ModuleNotFoundError", "numpy"]),
        ("COIN = assets.load('a.png')", &["src/main.py:2: error", "cannot be used while modules are being imported"]),
        ("import random\nN = random.random()", &["src/main.py:3: error", "in `on_start`"]),
        ("@component\nclass A:\n  b: dict", &["src/main.py:2: error: `A.b`: a field cannot be `dict`"]),
        ("@component\nclass A:\n  b: list[int]", &["src/main.py:2: error: `A.b`", "Capacity(8)"]),
        ("@resource\nclass A:\n  b: u8 = -1", &["src/main.py:2: error: `A.b` must be a whole number from 0 to 255"]),
        ("@system\ndef f(a): pass", &["src/main.py:2: error: `f`: its parameter `a` needs a type hint"]),
        ("@system\ndef f(a: Query[Sprite, Name]): pass", &["src/main.py:2: error", "`Query[tuple[A, B]]`"]),
        ("@on_start\ndef f(a: Query[Sprite]): pass", &["src/main.py:2: error", "`on_first_tick` can"]),
        ("@system(paralel=True)\ndef f(): pass", &["src/main.py:2: error", "no option `paralel`"]),
        ("@state\nclass A:\n  b: range = range(1)\n@system\ndef f(a: A): pass", &["`A.b`: `range` cannot be saved"]),
    ];
    let game = game_of("");
    write(game.path(), "src/parts/bad.py", "\n1 / 0");
    for (source, words) in cases {
        write(game.path(), "src/main.py", source);
        run(game.path(), "build").failed_with(words);
    }
    write(game.path(), "src/random.py", "");
    run(game.path(), "build").failed_with(&["src/random.py:1: error", "another name"]);
    fs::remove_file(game.path().join("src/main.py")).unwrap();
    run(game.path(), "build").failed_with(&["there is no Python file src/main.py"]);
}

#[test]
fn a_fault_names_the_authors_frames_and_no_others() {
    let game = game_of("from parts import pick\n@system\ndef land():\n  pick.third([])");
    write(game.path(), "src/parts/pick.py", "def third(items):\n  return items[2]");
    let Outcome { code, log } = play(game.path(), "--ticks 9");
    assert_eq!(code, Some(1), "{log}");
    assert_mentions(&log, &["system `land` failed: IndexError at src/parts/pick.py:3: list index out of range"]);
    let frames: Vec<_> = log.lines().filter_map(|line| line.trim().strip_prefix("in ")).take(3).collect();
    let third = "third at src/parts/pick.py:3";
    assert_eq!(frames, [third, "land at src/main.py:5", third]);

    let spawner = "@component\nclass A:\n  b: u8 = 0\non_start(lambda: spawn(A()))\n@system\n";
    let cases = [
        ("def f(all: Query[Mut[A]]):\n  for a in all:\n    a.b = 256\n    break", "`A.b` must be a whole number"),
        ("def f(a: Single[A]):\n  a.b = 1", "ask for `Mut[A]`"),
        ("def f(all: Query[A]):\n  all.first().b = 1", "ask for `Mut[A]`"),
        ("def f(camera: Camera2D):\n  camera.zoom = None", "`Camera2D.zoom` must be a number"),
        ("def f():\n  f()", "RecursionError"),
        ("def f():\n  raise SystemExit", "SystemExit"),
    ];
    for (system, cause) in cases {
        write(game.path(), "src/main.py", &format!("{spawner}{system}"));
        play(game.path(), "--ticks 9").failed_with(&["system `f` failed", cause, "in f at src/main.py:"]);
    }
}

#[test]
fn state_gains_loses_and_renames_fields() {
    let game = game_of(
        "@state\nclass Bag:\n  coins: int = 0\n  keys: dict[tuple[int, int], Vec2] = {}\n  dropped: str = 'x'\n  \
         aim: Entity = Entity.NONE\n\
         @on_start\ndef fill(bag: Bag):\n  bag.coins, bag.keys[1, -2], bag.aim = 7, Vec2(0.5, 1), find('Nobody')",
    );
    play(game.path(), "--ticks 1 --save one").succeeded();
    let purse = |gold| {
        format!(
            "@state(renamed_from='Bag')\nclass Purse:\n  gold: {gold} = field(default=0, renamed_from='coins')\n  \
             keys: dict[tuple[int, int], Vec2] = {{}}\n  added: list[int] = [3]\n  aim: Entity = Entity.NONE\n\
             @on_resume\ndef show(purse: Purse):\n  print(purse)"
        )
    };
    write(game.path(), "src/main.py", &purse("float"));
    let log = play(game.path(), "--ticks 1 --load one").succeeded();
    assert_mentions(&log, &["Purse(gold=7.0, keys={(1, -2): Vec2(x=0.5, y=1.0)}, added=[3], aim=None)"]);
    write(game.path(), "src/main.py", &purse("str"));
    play(game.path(), "--ticks 1 --load one").failed_with(&["`Purse.coins` no longer fits its type"]);
}

#[test]
fn random_numbers_go_on_the_same_after_a_load_and_on_any_worker() {
    let game = game_of(
        "import random as standard\n\
         on_start(lambda: [spawn(Rotation2D()) for _ in range(9000)])\n\
         @system(parallel=True)\ndef turn(all: Query[Mut[Rotation2D]]):\n  for it in all:\n    it.angle = standard.gauss()\n\
         @system\ndef show(all: Query[Rotation2D]):\n  \
         print('drew', standard.gauss(), random.bits(), sum(it.angle for it in all))",
    );
    let whole = play(game.path(), "--ticks 4 --workers 0").succeeded();
    let first = play(game.path(), "--ticks 2 --workers 3 --save one").succeeded();
    let second = play(game.path(), "--ticks 2 --workers 1 --load one").succeeded();
    assert_eq!(after("drew", &whole).len(), 4, "{whole}");
    assert_eq!(after("drew", &whole), after("drew", &(first + &second)));
}

#[test]
fn a_mod_that_makes_cycles_stays_within_its_quotas() {
    let game = small_game("", "");
    run(game.path(), "new mods/litter --lang python --mod-of .").succeeded();
    let litter = game.path().join("mods/litter");
    // In all, that is over 400 MB in cycles that have outlived their tick, and 160 MB of checkpoints.
    let source = "import gc\nkept = [None] * 9\non_start(lambda: spawn(Label(), Disabled()))\n\
        @state\nclass Hoard:\n  data: bytes = bytes(4_000_000)\n\
        @system\ndef churn(labels: Query[Mut[Label], With[Own, Disabled]], time: Time, _: Hoard):\n  \
        ring = kept[time.tick % 9] = [bytes(200_000)]\n  ring.append(ring)\n  \
        for label in labels:\n    label.word_wrap ^= True\n  \
        if time.tick == 2399:\n    print('objects', len(gc.get_objects()) < 2000 < gc.get_freeze_count())";
    write(&litter, "src/main.py", source);
    run(&litter, "build").succeeded();
    let log = run(game.path(), "run --headless --data data --ticks 2400").succeeded();
    assert!(log.contains("objects True") && !log.contains("error"), "{log}");
}

#[test]
fn a_mod_builds_with_the_types_of_its_game_and_has_their_defaults() {
    let game = odd_game();
    run(game.path(), "new mods/porter --lang python --mod-of .").succeeded();
    run(game.path(), "types . --out mods/porter/src/small.py").succeeded();
    let porter = game.path().join("mods/porter");
    let source = "import small\n@on_start\ndef pack():\n  bag = small.Bag()\n  \
        assert (bag.type, bag.slot.count, bag.spare.count) == (-(2**63), 4, 3)\n  \
        spawn(Name('Ours'), bag)\n  publish(small.Text2(said='hello'))";
    write(&porter, "src/main.py", source);
    let manifest = fs::read_to_string(porter.join("caffeine.toml")).unwrap();
    fs::write(porter.join("caffeine.toml"), manifest.replace("read = [", "write = ['small.*']\nread = [")).unwrap();
    run(&porter, "build").succeeded();

    run(game.path(), "run --headless --ticks 1 --data data --dump end.json").succeeded();
    let dump = read_json(&game.path().join("end.json"));
    assert_eq!(component(&dump, "Theirs", "small.Bag")["size"], "2d");
    assert_eq!(component(&dump, "Ours", "small.Bag"), component(&dump, "Theirs", "small.Bag"));
}

#[test]
fn a_file_in_an_odd_folder_builds_the_same_twice_and_leaves_no_litter() {
    let game = small_game(&format!("{GUEST}source = 'my côde/go.py'"), "");
    write(game.path(), "my côde/go.py", "import beside\non_start(lambda: print('hello', beside.__file__))");
    write(game.path(), "my côde/beside.py", "");
    assert_mentions(&play(game.path(), "--ticks 1").succeeded(), &["hello my côde/beside.py"]);
    let (file, sources) = (game.path().join("build/main.wasm"), game.path().join("my côde"));
    let first = fs::read(&file).unwrap();
    fs::remove_file(&file).unwrap();
    // Once the runtime is made, a build needs no Python.
    Outcome::of(caffeine().arg("build").arg(game.path()).env("PATH", "")).succeeded();
    assert!(fs::read(&file).unwrap() == first);
    assert_eq!(fs::read_dir(sources).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_missing_python_or_pip_is_named_with_its_cure() {
    use std::os::unix::fs::symlink;

    let (game, tools) = (game_of(""), tempfile::tempdir().unwrap());
    let build = || {
        let mut command = caffeine();
        command.arg("build").arg(game.path()).env("PATH", tools.path()).env("CAFFEINE_CACHE_DIR", tools.path());
        Outcome::of(&mut command)
    };
    build().failed_with(&["needs Python 3.9 or later", "apt install python3 python3-pip"]);

    let bare = tools.path().join("bare");
    Outcome::of(std::process::Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&bare)).succeeded();
    symlink(bare.join("pyvenv.cfg"), tools.path().join("pyvenv.cfg")).unwrap();
    symlink(bare.join("bin/python3"), tools.path().join("python3")).unwrap();
    build().failed_with(&["needs pip", "apt install python3 python3-pip"]);
}
