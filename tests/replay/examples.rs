//! Every example, through changes of scene, a mod that faults and runs out of time, and a swap.

use super::{BUDGET, assert_same, hashes, irregular_tick};
use crate::support::{Handmade, Lab, Outcome, assert_mentions, build, caffeine, checkout};
use caffeine::input::InputScript;
use caffeine::{Game, ModStatus, Transition};
use std::fs;
use std::path::{Path, PathBuf};

const WALK: &str = "5 press D\n20 mouse 200 100\n40 tap Tab\n45 press W\n50 tap Enter\n90 release D\n120 release W\n";

/// Its first instance traps in its 20th call, and the later ones never return from theirs.
fn troublemaker(mods: &Path) {
    let guest = Handmade {
        fields: "(global $calls (mut i32) (i32.const 0)) (global $reason (mut i32) (i32.const 0))".into(),
        start: "(global.set $reason (local.get 0))".into(),
        run: "(global.set $calls (i32.add (global.get $calls) (i32.const 1)))
            (if (i32.eq (global.get $calls) (i32.const 20))
                (then (if (i32.eq (global.get $reason) (i32.const 3)) (then (loop (br 0)))) unreachable))"
            .into(),
        ..Handmade::default()
    };
    fs::create_dir_all(mods).unwrap();
    fs::write(mods.join("caffeine.toml"), "[package]\nname = 'trouble'\n[[guest]]\nname = 'main'\nfile = 'main.wasm'")
        .unwrap();
    fs::write(mods.join("main.wasm"), guest.component()).unwrap();
}

fn example(name: &str) -> PathBuf {
    let game = build(checkout().join("guests").join(name));
    let mods = fs::read_dir(game.join("mods")).into_iter().flatten();
    mods.for_each(|entry| drop(build(entry.unwrap().path())));
    game
}

/// With `scene`, the test opens that again on tick 70, since the game has no other.
fn replays_and_rewinds(name: &str, script: &str, ticks: usize, scene: Option<&str>) {
    let (game, home, mut random) = (example(name), tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let (file, mods, script_file) =
        (home.path().join("run.rec"), home.path().join("trouble"), home.path().join("in.txt"));
    fs::write(&script_file, script).unwrap();
    let script = InputScript::parse("script", script.as_bytes()).unwrap();
    troublemaker(&mods);
    let builder = || Lab::builder(&game).data(home.path().join("data")).seed(5);
    let change_scene = |game: &mut Game| {
        if let Some(scene) = scene.filter(|_| game.ticks() == 70) {
            game.switch_scene(scene, Transition::Fade { seconds: 0.2, color: caffeine::Color::BLACK }).unwrap();
        }
    };

    let mut live = builder().mods(&mods).input_script(script.clone()).record(&file).open().unwrap();
    let (mut expected, mut scenes) = (Vec::new(), Vec::new());
    for tick in 0..ticks {
        change_scene(&mut live);
        if tick == ticks - 30 {
            let guest = live.guests().filter(|guest| !guest.name.contains('/')).last().unwrap().name;
            live.swap(&guest, &fs::read(game.join(format!("build/{guest}.wasm"))).unwrap()).unwrap();
        }
        expected.push(irregular_tick(&mut live, &mut random));
        scenes.push(live.world().resource::<caffeine::types::Time>().tick);
    }
    assert!(scenes.windows(2).any(|pair| pair[1] < pair[0]), "the scene has changed");
    let trouble = |game: &Game| game.mods().into_iter().find(|found| found.name == "trouble").unwrap();
    let (guests, failed) = (Vec::from_iter(live.guests().map(|it| (it.name, it.swaps, it.faults))), trouble(&live));
    assert_eq!((failed.status, guests.iter().map(|guest| guest.1).sum::<u32>()), (ModStatus::Failed, 1), "{guests:?}");
    assert_mentions(&failed.reason, &["ran for more than"]);
    drop(live);

    for workers in [0, 1, 4] {
        let mut again = builder().mods(&mods).workers(workers).replay(&file).open().unwrap();
        let mut found = Vec::new();
        while again.is_replaying() {
            change_scene(&mut again);
            found.push(irregular_tick(&mut again, &mut random));
        }
        assert_same(&found, &expected, format!("with {workers} workers"));
        assert_eq!(again.agreed_with_recording(), Some(ticks as u64));
        assert_eq!(Vec::from_iter(again.guests().map(|it| (it.name, it.swaps, it.faults))), guests);
        assert_eq!(trouble(&again), failed);
    }

    let mut live = builder().data(home.path().join("other")).input_script(script).timeline(BUDGET).open().unwrap();
    let expected = Vec::from_iter((0..ticks).map(|_| irregular_tick(&mut live, &mut random)));
    for _ in 0..5 {
        let tick = random.usize(1.max(*live.timeline().unwrap().start() as usize)..ticks);
        live.seek(tick as u64).unwrap();
        let count = (ticks - tick).min(70);
        let found = [vec![live.hash()], hashes(&mut live, count)].concat();
        assert_same(&found, &expected[tick - 1..tick + count], format!("from tick {tick}"));
    }

    let ticks = if name == "swarm" { "20" } else { "150" };
    let mut check = caffeine();
    check.arg("check").arg(&game).args(["--determinism", "--ticks", ticks, "--input"]).arg(&script_file);
    assert_mentions(&Outcome::of(&mut check).succeeded(), &[&format!("deterministic over {ticks} ticks")]);
}

#[test]
fn platformer() {
    replays_and_rewinds("platformer", include_str!("../platformer/walkthrough.txt"), 900, None);
}

#[test]
fn survivors() {
    replays_and_rewinds("survivors", include_str!("../survivors/three-levels.txt"), 900, None);
}

#[test]
fn swarm() {
    replays_and_rewinds("swarm", WALK, 180, Some("scenes/main.json"));
}

#[test]
fn walkers() {
    replays_and_rewinds("walkers", WALK, 300, Some("scenes/main.json"));
}

#[test]
fn widgets() {
    replays_and_rewinds("widgets", WALK, 300, Some("scenes/main.json"));
}
