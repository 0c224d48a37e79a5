//! A content update, made by editing a copy of the game: a weapon with a new pattern, a larger inventory and a
//! renamed field. The mods are not built again.

use super::{End, Player, enemy, game_folder};
use crate::support::{Edit, build_edited, copy_built, errors, wait_until};
use caffeine::Game;
use caffeine::input::InputScript;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const STRAW: &str = r#"[{ "id": "straw", "pattern": "spiral", "shot": "prefabs/shots/spoon.json",
    "card": { "name": "Straw", "icon": "art/icons/spoon.png", "levels": 1, "text": "", "next": "", "featured": true },
    "first_level": { "damage": 1000, "rate": 1, "count": 6, "pierce": 9, "range": 150, "seconds": 2 },
    "each_level": {} },
  { "id": "bean","#;

const EDITS: [Edit; 10] = [
    // The case comes before those that shots in the air have, so all their numbers change.
    ["src/data.rs", "    Custom,", "    Custom,\n    Spiral,"],
    ["src/weapons.rs", "Pattern::Orbit =>", "Pattern::Orbit | Pattern::Spiral =>"],
    [
        "src/shots.rs",
        "Pattern::Orbit =>",
        "Pattern::Spiral => hero + reach.rotate(Vec2::from_angle(done * 9.0)) * done, Pattern::Orbit =>",
    ],
    ["data/weapons.json", "[\n  { \"id\": \"bean\",", STRAW],
    ["src/inventory.rs", "List<Slot, 8>", "List<Slot, 10>"],
    ["src/ending.rs", "pub kills", r#"#[caffeine(renamed_from = "kills")] pub woken"#],
    ["src/ending.rs", ".kills", ".woken"],
    ["src/damage.rs", ".kills", ".woken"],
    ["src/pickups.rs", ".kills", ".woken"],
    ["Cargo.toml", r#"name = "survivors""#, r#"name = "survivors-updated""#],
];

fn updated_folder() -> &'static Path {
    static UPDATED: LazyLock<PathBuf> = LazyLock::new(|| build_edited(game_folder(), "survivors-updated", &EDITS));
    &UPDATED
}

/// The tick of the update, and one at which the fight has gone on from it.
const UPDATE: u32 = 140;
const LATER: u32 = 200;
/// The end of `TO_THE_GEM`.
const END: u32 = 380;
/// Fetches a gem that is worth a level, and takes the first card.
const TO_THE_GEM: &str = "200 press W\n260 release W\n340 tap Enter";

/// A hero whose inventory is full, in a fight.
fn fighter(game: &Path) -> Player {
    let ids = ["bean", "spoon", "saucer", "steam", "lightning", "apron", "heart", "clock"];
    let slots = ids.map(|id| json!({ "id": id, "level": 2, "charge": 0.9 }));
    let hero = json!({ "survivors.Inventory": { "slots": slots }, "survivors.Experience": { "needed": 500 } });
    let gem = json!({ "prefab": "prefabs/pickups/gem.json",
        "components": { "Position2D": { "y": 80 }, "survivors.Pickup": { "experience": 500 } } });
    let others = [gem, enemy("blob", 60.0, 5.0), enemy("sheep", -70.0, 900.0), enemy("ram", 200.0, 9000.0)];
    Player::of(game).arena(100.0, hero, &others)
}

/// The worlds are the same in every value, but for the name of the one field.
#[track_caller]
fn assert_nothing_is_lost(old: &End, new: &End) {
    let patterns: Vec<_> = old.all("survivors.Shot").into_iter().map(|shot| &shot["pattern"]).collect();
    assert!(patterns.contains(&&json!("orbit")), "{patterns:?}");

    let mut expected = old.dump.clone();
    let score = expected["resources"]["survivors.Score"].as_object_mut().unwrap();
    let kills = score.remove("kills").unwrap();
    assert_ne!(kills, 0);
    score.insert("woken".into(), kills);
    assert_eq!(new.dump["resources"], expected["resources"]);
    assert_eq!(new.dump["entities"], expected["entities"]);
}

#[track_caller]
fn assert_the_new_weapon_works(end: &End) {
    assert_eq!(end.inventory()[8..], [("straw", 1)]);
    assert!(end.all("survivors.Shot").iter().any(|shot| shot["pattern"] == "spiral"));
    assert!(end.all("WorldText").iter().any(|number| number["text"] == "1000"));
}

#[test]
fn a_save_from_before_the_update_loads_after_it() {
    let mut player = fighter(game_folder());
    player.play(UPDATE, "", "--scene arena.json --save before");
    let old = player.play(LATER - UPDATE, "", "--load before");

    player.game = updated_folder().into();
    assert_nothing_is_lost(&old, &player.play(LATER - UPDATE, "", "--load before --save after"));
    let script = "0 press W\n60 release W\n140 tap Enter";
    assert_the_new_weapon_works(&player.play(END - LATER, script, "--load after"));
}

fn open(player: &Player, watch: bool) -> Game {
    let script = InputScript::parse("to the gem", TO_THE_GEM.as_bytes()).unwrap();
    player.embed().scene(player.home.path().join("arena.json")).input_script(script).watch(watch).open().unwrap()
}

fn run_to(game: &mut Game, tick: u32) -> End {
    while game.ticks() < tick.into() {
        game.step().unwrap();
    }
    assert!(game.guests().all(|guest| guest.faults == 0));
    End { dump: serde_json::from_str(&game.dump()).unwrap(), report: Value::Null }
}

const WEAPONS: &str = "data/weapons.json";

/// Gives the player, whose home the game uses, the game at `UPDATE`, and the world at `LATER` with no update.
fn fight_until_the_new_data_is_installed(installed: &Path) -> (Player, Game, End) {
    copy_built(game_folder(), installed);
    let player = fighter(installed);
    let old = run_to(&mut open(&player, false), LATER);

    let mut game = open(&player, false);
    run_to(&mut game, UPDATE);
    fs::copy(updated_folder().join(WEAPONS), installed.join(WEAPONS)).unwrap();
    (player, game, old)
}

#[test]
fn the_update_is_swapped_in_during_a_fight() {
    let installed = tempfile::tempdir().unwrap();
    let (_player, mut game, old) = fight_until_the_new_data_is_installed(installed.path());
    game.swap("main", &fs::read(updated_folder().join("build/main.wasm")).unwrap()).unwrap();

    assert_nothing_is_lost(&old, &run_to(&mut game, LATER));
    assert_the_new_weapon_works(&run_to(&mut game, END));
    assert_eq!(game.guests().map(|guest| guest.swaps).sum::<u32>(), 1);
}

#[test]
fn the_new_data_may_come_before_the_new_code() {
    let installed = tempfile::tempdir().unwrap();
    let (_player, mut game, old) = fight_until_the_new_data_is_installed(installed.path());
    game.assets().reload(WEAPONS);
    assert_eq!(run_to(&mut game, LATER).dump["entities"], old.dump["entities"]);
    let errors = errors();
    assert!(errors.iter().any(|line| line.contains("spiral") && line.contains("last good")), "{errors:?}");

    game.swap("main", &fs::read(updated_folder().join("build/main.wasm")).unwrap()).unwrap();
    assert_the_new_weapon_works(&run_to(&mut game, END));
}

#[test]
fn an_edit_of_the_waves_counts_while_the_game_runs() {
    let installed = tempfile::tempdir().unwrap();
    copy_built(game_folder(), installed.path());
    let player = Player::of(installed.path()).arena(0.0, json!({}), &[]);
    let mut game = open(&player, true);
    run_to(&mut game, 1);

    // A hero who stands still never sees the dawn of the real file.
    fs::write(installed.path().join("data/waves.json"), r#"[{ "at": 0.001 }]"#).unwrap();
    wait_until("the dawn comes", || {
        game.step().unwrap();
        (game.scenes().last() == Some("scenes/victory.json")).then_some(())
    });
}
