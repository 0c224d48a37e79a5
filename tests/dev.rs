//! An author's first hour: `new` outside the checkout, `run`, and `dev` with real edits and real builds.

use crate::support::{Outcome, Running, assert_mentions, caffeine, component, read_json};
use std::fs;

/// Counts every tick in the world and in private state, and faults if a swap loses or repeats one.
const DRIFT: &str = "
#[derive(Resource, Clone, Copy, Default)]
struct Drift { right: u64, up: u64 }

#[state]
#[derive(Default)]
struct Steps { all: u64 }

fn drift(mut drift: ResMut<Drift>, mut steps: State<Steps>) {
    drift.right += 1;
    steps.all += 1;
    assert_eq!((steps.all, drift.right + drift.up), (time().tick + 1, time().tick + 1));
    // end
}
";

/// Sweeps a new project's field in rows, which cannot miss every coin.
pub(crate) fn sweep() -> String {
    let row = |row: u32| {
        let (at, key) = (200 + row * 190, ["Right", "Left"][row as usize % 2]);
        format!("{at} press {key}\n{0} release {key}\n{0} press Down\n{1} release Down\n", at + 180, at + 189)
    };
    "0 press Up\n0 press Left\n190 release Up\n190 release Left\n".to_owned() + &(0..11).map(row).collect::<String>()
}

#[test]
fn a_new_project_plays_and_takes_edits_while_it_runs() {
    let scratch = tempfile::tempdir().unwrap();
    let project = scratch.path().join("Café Racer");
    Outcome::of(caffeine().arg("new").arg(&project)).succeeded();
    let command = |arguments: &[&str]| {
        let mut command = caffeine();
        command.current_dir(&project).args(arguments);
        command
    };
    Outcome::of(&mut command(&["run", "--headless"])).failed_with(&["main.wasm", "missing", "caffeine build"]);

    fs::write(project.join("sweep.txt"), sweep()).unwrap();
    Outcome::of(&mut command(&["build"])).succeeded();
    let played = ["run", "--headless", "--ticks", "2300", "--input", "sweep.txt", "--dump", "end.json"];
    assert_mentions(&Outcome::of(&mut command(&played)).succeeded(), &["score: 10"]);
    let end = read_json(&project.join("end.json"));
    assert_eq!(*component(&end, "Ship", "Position2D"), serde_json::json!({ "x": 600.0, "y": -320.0 }));
    Outcome::of(&mut command(&["run", "--headless", "--ticks", "1", "--scene", "end.json"])).succeeded();

    let source = project.join("src/lib.rs");
    let first =
        fs::read_to_string(&source).unwrap().replace("app.system(fly);", "app.system(fly);\napp.system(drift);")
            + DRIFT;
    let announce = |code: &str| code.replace("// end", "if time().tick == 0 { info!(\"under way\") }");
    fs::write(&source, announce(&first)).unwrap();
    let mut dev = Running::start(&mut command(&["dev", "--headless", "--dump", "end.json", "--report", "report.json"]));
    dev.expect("under way");

    fs::write(&source, first.replace("drift.right += 1;", "drift.sideways += 1;")).unwrap();
    dev.expect("no field `sideways`");
    dev.expect("src/lib.rs:");
    dev.expect("keeps running");

    fs::write(&source, first.replace("// end", "panic!(\"not yet\");")).unwrap();
    assert_mentions(&dev.expect("swapped back"), &["system `drift` failed", "not yet"]);

    let second = first.replace("drift.right += 1;", "drift.up += 1;");
    fs::write(&source, second.replace("// end", "if drift.up == 100 { game::quit() }")).unwrap();
    let swapped_on: u64 = dev.expect("swapped on tick ").parse().unwrap();
    dev.finish().succeeded();

    let (end, report) = (read_json(&project.join("end.json")), read_json(&project.join("report.json")));
    let (_, drift) = end["resources"].as_object().unwrap().iter().find(|(name, _)| name.ends_with(".Drift")).unwrap();
    assert_eq!([&drift["right"], &drift["up"], &report["ticks"]], [swapped_on, 100, swapped_on + 100]);
    assert_eq!([&report["guests"][0]["swaps"], &report["guests"][0]["faults"], &report["entities"]], [1, 1, 11]);
}
