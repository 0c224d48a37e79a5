//! One running guest, whose code changes from language to language.

use super::version;
use crate::support::{Lab, small_game};
use serde_json::json;
use std::fs;

const GUEST: &str = "[[guest]]\nname = 'main'\nfile = 'main.wasm'";
const BATON: &str = r#"{ "name": "Owner" }, { "name": "Baton", "components": { "small.Baton": { "place": [1, 2],
    "serial": 18446744073709551613, "grip": "very_firm", "engraving": "épée", "owner": "Owner", "splits": [0.1, -2.5] } } }"#;

#[test]
fn components_and_private_state_last_through_every_language() {
    let folder = small_game(GUEST, BATON);
    fs::write(folder.path().join("main.wasm"), version("relay", "rust")).unwrap();
    let mut game = Lab::builder(folder.path()).open().unwrap();
    let baton = game.world().entities().find(|&it| game.world().get_json(it, "small.Baton").is_some()).unwrap();
    let mut expected = game.world().get_json(baton, "small.Baton").unwrap();
    assert_eq!([&expected["serial"], &expected["splits"]], [&json!(u64::MAX - 2), &json!([0.1, -2.5])]);

    for (leg, language) in (1..).zip(["rust", "python", "js", "c", "rust"]) {
        if leg > 1 {
            game.swap("main", &version("relay", language)).unwrap();
        }
        (0..10).for_each(|_| game.step().unwrap());
        expected["ticks"] = json!(10 * leg);
        expected["place"] = json!([1.0 + 5.0 * f64::from(leg), 2.0 - 10.0 * f64::from(leg)]);
        assert_eq!(game.world().get_json(baton, "small.Baton").unwrap(), expected, "{language}");
    }
    let dump: serde_json::Value = serde_json::from_str(&game.dump()).unwrap();
    assert_eq!(dump["resources"]["small.Board"]["runners"], "rust python js c rust");
    let guest = game.guests().next().unwrap();
    assert_eq!((guest.swaps, guest.faults), (4, 0));
}

#[test]
fn the_game_ticks_while_a_python_mod_compiles_and_the_next_start_finds_that_in_the_cache() {
    let (folder, cache, extra) = (small_game("", ""), tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(extra.path().join("caffeine.toml"), format!("[package]\nname = 'extra'\n{GUEST}")).unwrap();
    fs::write(extra.path().join("main.wasm"), version("relay", "python")).unwrap();
    let builder = || Lab::builder(folder.path()).cache(Some(cache.path().into()));
    let cached = || Vec::from_iter(fs::read_dir(cache.path()).unwrap().map(|entry| entry.unwrap().file_name()));

    let mut game = builder().compile_with(env!("CARGO_BIN_EXE_caffeine"), ["serve-compiler"]).open().unwrap();
    game.add_mod(extra.path()).unwrap();
    crate::support::wait_until("the mod runs", || {
        game.step_without_waiting().unwrap();
        assert!(game.mods().iter().all(|it| it.reason.is_empty()), "{:?}", game.mods());
        game.systems().any(|system| system == "extra.carry").then_some(())
    });
    // A step that waited for the compiler would be the first or the second.
    assert!(game.ticks() > 10, "{}", game.ticks());

    let entries = cached();
    let game = builder().compile_with("there is no compiler", [""; 0]).mods(extra.path()).open().unwrap();
    assert!(game.systems().any(|system| system == "extra.carry"), "{:?}", game.mods());
    assert_eq!(cached(), entries);
}
