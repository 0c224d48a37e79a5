//! Under `dev` a fault names the author's lines, and what `build` makes has none of that.

use crate::support::{Outcome, Running, assert_mentions, caffeine};
use std::fs;

/// Fails in the way that the position of the scene's entity picks.
const SOURCE: &str = r#"use caffeine_sdk::prelude::*;
use std::hint::black_box;

guest!(|app| {
    app.system(mistake);
});

fn mistake(cues: Query<&Position2D>) {
    match cues.first().map(|cue| cue.x as u32) {
        Some(0) => _ = black_box(pick(&[1, 2, 3])), // calls pick
        Some(1) => _ = black_box(black_box(None::<u8>).unwrap()), // unwraps
        Some(2) => _ = input::action("Jupm"), // is refused
        Some(3) => spin(), // calls spin
        _ => _ = descend(0),
    }
}

#[inline(always)]
fn pick(values: &[u32]) -> u32 {
    values[black_box(7)] // indexes
}

fn spin() {
    loop { black_box(()); } // spins
}

fn descend(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box(descend(depth + 1)) + 1 } // descends
}
"#;

#[test]
fn a_fault_under_dev_lists_the_authors_lines() {
    let scratch = tempfile::tempdir().unwrap();
    let project = scratch.path().join("traced");
    Outcome::of(caffeine().arg("new").arg(&project)).succeeded();
    fs::write(project.join("src/lib.rs"), SOURCE).unwrap();
    let manifest = fs::read_to_string(project.join("caffeine.toml")).unwrap();
    fs::write(project.join("caffeine.toml"), manifest + "\n[limits]\nwatchdog_seconds = 1\n").unwrap();
    let command = |arguments: &str| {
        let mut command = caffeine();
        command.current_dir(&project).env("CARGO_TERM_QUIET", "false").args(arguments.split(' '));
        command
    };
    let cue = |cue: usize| {
        let entity = serde_json::json!({ "components": { "Position2D": { "x": cue } } });
        let scene = serde_json::json!({ "version": 1, "entities": [entity] });
        fs::write(project.join("scenes/main.json"), scene.to_string()).unwrap();
    };
    let frames = || {
        let log = Outcome::of(&mut command("run --headless --ticks 1")).succeeded();
        log.lines().filter_map(|line| Some(line.trim().strip_prefix("in ")?.to_owned())).collect::<Vec<_>>()
    };
    let at = |function: &str, mark: &str| {
        let line = SOURCE.lines().position(|line| line.ends_with(mark)).unwrap() + 1;
        format!("traced::{function} at src/lib.rs:{line}:")
    };
    let component = || fs::read(project.join("build/main.wasm")).unwrap();

    Outcome::of(&mut command("build")).succeeded();
    let handed_out = component();
    cue(0);
    let mut dev = Running::start(&mut command("dev --headless"));
    dev.expect(&at("pick", "indexes"));
    fs::write(project.join("src/lib.rs"), format!("{}{SOURCE}", "\n".repeat(100))).unwrap();
    dev.expect("traced::pick at src/lib.rs:120:");
    drop(dev);

    fs::write(project.join("src/lib.rs"), SOURCE).unwrap();
    Outcome::of(&mut command("dev --headless --ticks 0")).succeeded();
    // All but the first of these take the code from the compile cache.
    for (index, expected) in [
        vec![at("pick", "indexes"), at("mistake", "calls pick")],
        vec![at("mistake", "unwraps")],
        vec![at("mistake", "is refused")],
        vec![at("spin", "spins"), at("mistake", "calls spin")],
    ]
    .into_iter()
    .enumerate()
    {
        cue(index);
        let frames = frames();
        let agree = frames.iter().zip(&expected).all(|(frame, expected)| frame.starts_with(expected));
        assert!(agree && frames.len() == expected.len(), "{frames:#?} are not {expected:#?}");
    }
    cue(4);
    assert_mentions(&frames().concat(), &[&at("descend", "descends")]);

    let with_lines = component();
    // Going from `dev` to `build` compiles the game alone, unless another test has just built in the shared target folder.
    let compiles_one = |attempt: u32| {
        if attempt > 0 {
            Outcome::of(&mut command("dev --headless --ticks 0")).succeeded();
        }
        Outcome::of(&mut command("build")).succeeded().matches("Compiling").count() == 1
    };
    assert!((0..8).any(compiles_one));
    assert!(component() == handed_out && handed_out.len() < with_lines.len());
    assert_eq!(frames(), ["traced::descend"]);
    for bytes in [handed_out, with_lines] {
        let text = String::from_utf8_lossy(&bytes);
        let cargo_home = std::env::var("CARGO_HOME").unwrap();
        assert!(![scratch.path().to_str().unwrap(), &cargo_home, ".debug_"].iter().any(|part| text.contains(part)));
    }
}
