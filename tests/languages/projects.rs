//! An author's first hour in each language: `new` outside the checkout, `dev` with real edits, a mod, and `pack`.

use super::{for_each_language, place_of, run};
use crate::support::{Outcome, Running, assert_mentions, caffeine, component, read_json};
use std::fs;

/// The template's source, a line of its system `fly`, and lines to put after that.
struct Lines {
    file: &'static str,
    anchor: &'static str,
    greeting: &'static str,
    broken: &'static str,
    failing: &'static str,
    quitting: &'static str,
}

fn lines(language: &str) -> Lines {
    match language {
        "c" => Lines {
            file: "src/main.c",
            anchor: "CafVec2 direction = caf_input_movement();",
            greeting: "if (caf_time().tick == 0) printf(\"under way\\n\");",
            broken: "int mistake = ;",
            failing: "if (caf_time().tick > 0) abort();",
            quitting: "if (++caf_edit_resource(Score)->points >= 1000) caf_game_quit();",
        },
        "python" => Lines {
            file: "src/main.py",
            anchor: "direction = cf.input.movement()",
            greeting: "if time.tick == 0: print('under way')",
            broken: "mistake = = 1",
            failing: "raise ValueError('not yet')",
            quitting: "cf.game.quit()",
        },
        _ => Lines {
            file: "src/main.js",
            anchor: "const direction = input.movement();",
            greeting: "if (time.tick === 0) console.log('under way');",
            broken: "const mistake = ;",
            failing: "if (time.tick > 0) throw new Error('not yet');",
            quitting: "game.quit();",
        },
    }
}

fn a_new_project_plays_takes_edits_and_a_mod_and_is_packed(language: &str) {
    let scratch = tempfile::tempdir().unwrap();
    let project = scratch.path().join("Café Racer");
    Outcome::of(caffeine().args(["new", "--lang", language]).arg(&project)).succeeded();
    run(&project, "run --headless").failed_with(&["main.wasm", "caffeine build"]);
    run(&project, "build").succeeded();
    fs::write(project.join("sweep.txt"), crate::dev::sweep()).unwrap();
    let played = run(&project, "run --headless --data data --ticks 2300 --input sweep.txt --dump end.json");
    assert_mentions(&played.succeeded(), &["score: 10"]);
    let ship = component(&read_json(&project.join("end.json")), "Ship", "Position2D").clone();
    assert_eq!(ship, serde_json::json!({ "x": 600.0, "y": -320.0 }));

    run(&project, &format!("new mods/moons --lang {language} --mod-of .")).succeeded();
    run(&project, "build mods/moons").succeeded();
    assert_mentions(&run(&project, "check mods/moons").succeeded(), &["read `Position2D`"]);
    run(&project, "run --headless --data data --ticks 2 --report report.json").succeeded();
    let report = read_json(&project.join("report.json"));
    assert_eq!([&report["entities"], &report["guests"][1]["faults"]], [14, 0]);
    fs::remove_dir_all(project.join("mods")).unwrap();

    let Lines { file, anchor, greeting, broken, failing, quitting } = lines(language);
    let template = fs::read_to_string(project.join(file)).unwrap();
    let head = match language {
        "c" => "#include <stdio.h>\n#include <stdlib.h>\n",
        "js" => "import { game } from 'caffeine';\n",
        _ => "",
    };
    let edit = |line: &str| {
        fs::write(project.join(file), head.to_owned() + &template.replace(anchor, &format!("{anchor}\n    {line}")))
            .unwrap();
        place_of(line, &project)
    };
    edit(greeting);
    let mut dev = caffeine();
    dev.current_dir(&project).args(["dev", "--headless", "--data", "data", "--report", "report.json"]);
    let mut dev = Running::start(&mut dev);
    dev.expect("under way");
    let place = edit(broken);
    dev.expect(&place);
    dev.expect("keeps running");
    let place = edit(failing);
    dev.expect("swapped back");
    edit(quitting);
    let log = dev.finish().succeeded();
    assert_mentions(log.split_once("swapped back").unwrap().1, &["system `fly` failed", &place, "swapped on tick"]);
    let report = read_json(&project.join("report.json"));
    assert_eq!([&report["guests"][0]["swaps"], &report["guests"][0]["faults"], &report["entities"]], [1, 1, 11]);

    // A player has no compiler, and none of the sources.
    run(&project, "pack --out ../game.zip").succeeded();
    let zip = caffeine_package::Package::open(scratch.path().join("game.zip")).unwrap();
    let names =
        zip.list(&caffeine_package::PackagePath::new(".").unwrap()).unwrap().into_iter().map(|entry| entry.name);
    assert_eq!(Vec::from_iter(names).join(" "), "art build caffeine.toml end.json report.json scenes sweep.txt");
    fs::remove_dir_all(&project).unwrap();
    let mut play = caffeine();
    play.current_dir(scratch.path()).env("PATH", "").args(["run", "game.zip", "--headless", "--data", "data"]);
    Outcome::of(&mut play).succeeded();
}

for_each_language!(a_new_project_plays_takes_edits_and_a_mod_and_is_packed: c, python, js);
