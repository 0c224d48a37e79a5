//! `docs/tutorial.md`, followed from top to bottom. All commands and code come from the page.

mod page;
mod reader;
mod twin;

use crate::dev::sweep;
use crate::support::{Outcome, Running, assert_mentions, checkout, read_json};
use page::Page;
use reader::Reader;
use serde_json::Value;
use std::fs::{self, File};
use std::path::Path;
use twin::Twin;

#[test]
fn the_tutorial_does_what_it_says() {
    let mut reader = Reader::new(Page::parse(&fs::read_to_string(checkout().join("docs/tutorial.md")).unwrap()));
    make_the_game(&mut reader);
    write_the_mod(&mut reader);
    let modded = test_without_a_window(&mut reader);
    pack(&mut reader, &modded);
    reader.has_done_everything();
}

fn make_the_game(reader: &mut Reader) {
    let mut command = reader.run_all_but_last();
    backdate(&reader.path("hunted/.caffeine"));
    fs::write(reader.path("sweep.txt"), sweep()).unwrap();
    let mut dev = Running::start(command.args(["--headless", "--input", "../sweep.txt", "--report", "../dev.json"]));
    dev.expect("score: 10");
    let mut twin = Twin::open(reader.path("hunted"));

    // A component and its systems.
    reader.edit();
    reader.waits_for(&mut dev);
    twin.swap_keeping_the_world();
    twin.play(600);
    assert_eq!(twin.hunters().len(), 12);
    assert!(twin.hunters_within(250.0) > 1);
    assert_eq!((twin.take_a_coin(), twin.take_a_coin()), (1, 2));

    // A rule.
    reader.edit();
    dev.expect("swapped on tick");
    twin.swap_keeping_the_world();
    let near = twin.hunters_within(250.0);
    assert_eq!(twin.take_a_coin(), 2 + 1 + near);

    // A field.
    reader.edit();
    dev.expect("swapped on tick");
    let mut hunters = twin.hunters();
    hunters.iter_mut().for_each(|hunter| hunter["grip"] = 1.5.into());
    twin.swap();
    assert_eq!(twin.hunters(), hunters);
    twin.play(1);

    // Two mistakes, and their fix.
    reader.edit();
    reader.waits_for(&mut dev);
    reader.edit();
    reader.waits_for(&mut dev);
    reader.edit();
    dev.expect("swapped on tick");

    // An event. The first catch tells the score, which was made before any edit.
    reader.edit();
    let caught_with = dev.expect("caught with ");
    dev.expect("caught with 0 points");
    dev.interrupt();
    let log = dev.finish().succeeded();
    let last_score = log.rsplit_once("score: ").unwrap().1.lines().next().unwrap();
    assert_eq!(caught_with, format!("{last_score} points"));
    let guest = &read_json(&reader.path("dev.json"))["guests"][0];
    assert_eq!([&guest["swaps"], &guest["faults"]], [5, 1]);
}

fn write_the_mod(reader: &mut Reader) {
    reader.run().succeeded();
    backdate(&reader.path("moons/.caffeine"));
    assert_mentions(&fs::read_to_string(reader.path("moons/src/hunted.rs")).unwrap(), &["/// A hunter has reached"]);

    reader.edit();
    let refused = reader.run();
    reader.sees(&refused.log);
    refused.failed_with(&["Found 1 error"]);
    reader.edit();
    let checked = reader.run().succeeded();
    reader.sees(&checked);

    let played = Outcome::of(reader.run_all_but_last().args(["--headless", "--ticks", "900"])).succeeded();
    assert_eq!(played.split_once("caught with").unwrap().0.matches("a moon took the hit").count(), 3, "{played}");
}

/// Gives the dump of the run with the mod.
fn test_without_a_window(reader: &mut Reader) -> Value {
    reader.edit();
    let log = reader.run().succeeded();
    reader.sees(&log);
    assert!(fs::read(reader.path("flight.png")).unwrap().starts_with(b"\x89PNG"));
    let [plain, modded] = ["plain.json", "modded.json"].map(|file| read_json(&reader.path(file)));
    assert_eq!([&plain, &modded].map(|dump| &dump["resources"]["hunted.Score"]["points"]), [0, 8]);
    modded
}

fn pack(reader: &mut Reader, modded: &Value) {
    let mut program = reader.run_all_but_last();
    program.args(["--headless", "--input", "../flight.txt", "--ticks", "400", "--dump", "../shipped.json"]);
    Outcome::of(&mut program).succeeded();
    assert_eq!(read_json(&reader.path("shipped.json")), *modded);
}

/// Dates a new copy of the SDK as the program that it came from, so that cargo reuses what it has compiled of another.
fn backdate(path: &Path) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| backdate(&entry.unwrap().path()));
    }
    let built = fs::metadata(env!("CARGO_BIN_EXE_caffeine")).unwrap().modified().unwrap();
    File::options().write(true).open(path).unwrap().set_modified(built).unwrap();
}
