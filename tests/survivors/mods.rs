//! `lightning` and `armour`.

use super::{Player, enemy, game_folder};
use crate::support::{Outcome, caffeine};
use serde_json::{Value, json};

/// A hero with no weapon, so that all harm to enemies is the mod's.
fn unarmed(health: f32, experience: u32) -> Value {
    json!({
        "survivors.Inventory": { "slots": [] },
        "survivors.Health": { "points": health },
        "survivors.Experience": { "points": experience },
    })
}

#[test]
fn lightning_is_offered_with_its_icon_and_hurts_a_chain_of_enemies() {
    // Only the sheep is in range. The ram is a longer leap away than any but a conductor gives.
    let enemies = [enemy("sheep", 120.0, 32.0), enemy("ram", 190.0, 700.0)];
    let player = Player::new().arena(0.0, unarmed(100.0, 5), &enemies);
    let icon = "lightning:art/icon.png";

    let menu = player.play(5, "", "--scene arena.json");
    assert_eq!(menu.all("survivors.Offer")[0]["id"], "lightning");
    assert!(menu.images().contains(&icon), "{:?}", menu.images());
    assert!(!player.play(5, "", "--scene arena.json --without-mod lightning").images().contains(&icon));

    let end = player.play(15, "5 tap Enter", "--scene arena.json");
    assert_eq!(end.inventory(), [("lightning", 1)]);
    assert!(end.images().contains(&icon), "the HUD lacks it");
    // The wool is the other mod's doing, and stops a quarter.
    assert_eq!([end.health("sheep"), end.health("ram")], [32.0 - 11.0, 700.0 - 14.0]);
}

#[test]
fn armour_softens_a_bite_before_it_lands() {
    let player = Player::new().arena(0.0, unarmed(100.0, 0), &[enemy("ram", 10.0, 700.0)]);
    assert_eq!(player.play(5, "", "--scene arena.json --without-mod armour").health("Hero"), 75.0);
    assert_eq!(player.play(5, "", "--scene arena.json").health("Hero"), 80.0);
}

#[test]
fn armour_turns_a_lethal_hit_into_one_that_is_survived_for_a_while() {
    let player = Player::new().arena(0.0, unarmed(10.0, 0), &[enemy("ram", 10.0, 700.0)]);
    assert_eq!(player.play(5, "", "--scene arena.json --without-mod armour").scene(), "scenes/defeat.json");
    assert_eq!(player.play(110, "", "--scene arena.json").health("Hero"), 1.0);
    assert_eq!(player.play(160, "", "--scene arena.json").scene(), "scenes/defeat.json");
}

#[test]
fn both_patches_of_the_sheep_hold_together() {
    let player = Player::new().arena(0.0, json!({}), &[enemy("sheep", 200.0, 32.0)]);
    for (flags, speed, worth) in [("", 23, 4), ("--without-mod armour", 23, 3), ("--without-mod lightning", 20, 4)] {
        let end = player.play(1, "", &format!("--scene arena.json {flags}"));
        let expected = json!({ "speed": f64::from(speed), "bite": 10.0, "weight": 2.0, "worth": worth });
        assert_eq!(*end.of("sheep", "survivors.Sleeper"), expected);
        assert_eq!(end.of("sheep", "lightning.Conductor").is_object(), speed == 23);
        assert_eq!(end.of("sheep", "armour.Armour").is_object(), worth == 4);
    }
    let verdict = Outcome::of(caffeine().arg("check").arg(game_folder())).succeeded();
    assert!(!verdict.contains("warning") && !verdict.contains("conflict"), "{verdict}");
}

#[test]
fn armour_reaches_a_hero_who_was_saved_without_it() {
    let player = Player::new().arena(0.0, unarmed(100.0, 0), &[enemy("ram", 40.0, 700.0)]);
    player.play(1, "", "--scene arena.json --without-mod armour --save bare");
    let end = player.play(90, "", "--load bare");
    assert!(end.of("Hero", "armour.LastStand").is_object());
    assert_eq!(end.health("Hero"), 100.0 - 3.0 * 20.0, "three bites of 25, softened");
}
