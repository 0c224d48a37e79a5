//! No file does what a call may not.

use super::*;

const DENY: &str = "mods = { deny = ['write:game.Health'] }";
const LEVEL: &str = r#"{ "name": "Rock", "components": { "Position2D": {} } }, { "name": "Cart" },
    { "name": "Seat", "parent": "Cart" }, { "name": "Hero", "parent": "Seat", "components": { "game.Health": {} } }"#;

fn permissions(granted: &[&str]) -> String {
    let (uses, writes): (Vec<&str>, Vec<&str>) = granted.iter().partition(|&&name| name == "entities");
    format!("[permissions]\nwrite = {writes:?}\nuse = {uses:?}")
}

fn on(entity: &str, components: &str) -> String {
    format!(r#""change": {{ "{entity}": {{ "components": {{ {components} }} }} }}"#)
}

#[test]
fn each_change_needs_exactly_its_permissions() {
    let moving = &["entities", "Destroy", "Parent", "Position2D", "Rotation2D", "Scale2D"][..];
    for (body, needed) in [
        (&*on("Rock", r#""Position2D": { "x": 1 }"#), &["Position2D"][..]),
        (&on("Rock", r#""Position2D": null"#), &["entities", "Position2D"]),
        (&on("Rock", r#""Disabled": {}"#), &["entities", "Disabled"]),
        (&on("Rock", r#""Destroy": {}"#), &["entities", "Destroy"]),
        (&on("Rock", r#""Parent": { "parent": "Cart" }"#), moving),
        (r#""change": { "Rock": { "name": "Stone" } }"#, &["Name"]),
        (r#""change": { "Rock": { "parent": "X" } }, "add": [{ "id": "X" }]"#, moving),
        (r#""remove": ["Rock"]"#, &["entities", "Destroy"]),
        (r#""add": [{ "name": "X", "components": { "Position2D": {}, "Destroy": {} } }, { "parent": "X" }]"#, &[]),
        (r#""add": [{ "components": { "Player": {} } }]"#, &["Player"]),
        (r#""add": [{ "parent": "Hero" }]"#, &["entities"]),
        (r#""add": [{ "components": { "Parent": { "parent": "Hero" } } }]"#, &["entities"]),
        (r#""add": [{ "prefab": "game:door.json" }]"#, &["Enemy", "Thing"]),
        (r#""add": [{ "prefab": "game:door.json", "components": { "Enemy": null } }]"#, &["Thing"]),
        (
            r#""add": [{ "prefab": "game:lock.json", "overrides": { "Pin": { "Parent": { "parent": "Rock" }, "Player": {} } } }]"#,
            &["Thing", "entities", "Player"],
        ),
        (r#""resources": { "Focus": { "zoom": 2 } }"#, &["Focus"]),
    ] {
        let mut shelf = with_door(DENY);
        let plain = shelf.scene("game/s.json", LEVEL).level().dump();
        assert_ne!(shelf.add("a", &permissions(needed)).patch("a", "s.json", body).level().whole().dump(), plain);
        for lacking in needed {
            shelf.mods.clear();
            let others: Vec<_> = needed.iter().copied().filter(|other| other != lacking).collect();
            let opened = shelf.add("a", &permissions(&others)).level();
            assert!(
                opened.left_out.concat().contains(&format!("add \"{lacking}\" to")),
                "{body}: {:?}",
                opened.left_out
            );
            assert_eq!(opened.dump(), plain);
        }
    }
}

#[test]
fn what_the_game_denies_stays_out_of_reach() {
    let mut shelf = with_door(DENY);
    shelf.scene("game/s.json", LEVEL).scene("game/hero.json", r#"{}, { "components": { "game.Health": {} } }"#);
    shelf.add("a", ALL);
    shelf.add("b", "");
    let (below, engine) = ("for an entity below this one, it has no permission to", "only the engine writes");
    for (body, cause) in [
        (&*on("Hero", r#""game.Life": { "hp": 1 }"#), "the game does not grant `write:game.Health`"),
        (&on("Hero", r#""game.Health": null"#), "the game does not grant `write:game.Health`"),
        (r#""add": [{ "prefab": "game:hero.json" }]"#, "for this prefab, it has no permission to write `game.Health`"),
        (r#""remove": ["Hero"]"#, "destroy another's entity: the game denies `write:game.Health`"),
        (r#""remove": ["Cart"]"#, below),
        (&on("Cart", r#""Destroy": {}"#), below),
        (&on("Seat", r#""Parent": null"#), below),
        (r#""change": { "Seat": { "parent": "Rock" } }"#, below),
        (&on("Hero", r#""a.mod.Owned": {}"#), engine),
        (r#""add": [{ "components": { "b.mod.Owned": {} } }]"#, engine),
        (r#""add": [{ "components": { "a.mod.Owned": null } }]"#, engine),
        (r#""resources": { "Time": { "scale": 0 } }"#, engine),
    ] {
        let opened = shelf.patch("a", "s.json", body).level();
        assert!(opened.left_out.concat().contains(cause), "{body}: {:?}", opened.left_out);
        assert_eq!(opened.tree(), "Rock Cart Seat<Cart Hero<Seat");
    }
}

#[test]
fn a_prefabs_patch_is_judged_by_what_a_scene_makes_of_the_prefab() {
    let mut shelf = with_door(DENY);
    shelf.add("a", ALL);
    shelf.add("b", ALL).patch("b", "lock.json", r#""add": [{ "name": "Dial" }]"#);
    for level in [
        r#"{ "prefab": "door.json", "overrides": { "Lock/Pin": { "game.Health": {} } } }"#,
        r#"{ "prefab": "door.json" }, { "parent": "Door/Lock", "components": { "game.Health": {} } }"#,
    ] {
        for body in
            [r#""remove": ["Hinge"]"#, &on(".", r#""Destroy": {}"#), r#""change": { "Lock": { "parent": "." } }"#]
        {
            shelf.scene("game/s.json", level).patch("a", "door.json", body).open("door.json").ok().unwrap();
            let opened = shelf.level();
            opened.assert_left_out(&["a/patch/game/door.json:2:"]);
            assert!(
                opened.left_out[0].contains("in game/s.json, ") && opened.left_out[0].ends_with("`write:game.Health`")
            );
            assert!(
                opened.tree().starts_with("Door Hinge<Door Lock<Hinge Pin<Lock")
                    && opened.tree().ends_with("Dial<Lock@b")
            );
        }
    }
}

#[test]
fn a_mods_own_file_answers_for_all_but_what_patches_add() {
    let mut shelf = Shelf::new("");
    shelf
        .scene("game/coin.json", r#"{ "name": "Coin" }"#)
        .scene("game/gem.json", r#"{ "components": { "Player": {} } }"#);
    let gifts =
        format!(r#"{}, "add": [{{ "name": "Glow", "components": {{ "Player": {{}} }} }}]"#, on(".", r#""Thing": {}"#));
    shelf.add("rich", ALL).patch("rich", "coin.json", &gifts);
    shelf.add("poor", "").scene("poor/s.json", r#"{ "prefab": "game:coin.json", "components": { "Destroy": {} } }"#);
    let opened = shelf.open("poor:s.json").unwrap().whole();
    assert!(opened.tree() == "Coin@poor Glow<Coin@rich" && opened.get("Coin")["Thing"].is_object());

    shelf.write("poor/tagged.caf", opened.blueprint.template.to_caf());
    shelf.write("poor/gem.caf", shelf.open("gem.json").unwrap().blueprint.template.to_caf());
    shelf.write("poor/focus.json", r#"{ "version": 1, "resources": { "Focus": {} } }"#);
    shelf.scene("poor/over.json", r#"{ "prefab": "game:coin.json", "components": { "Thing": { "big": 1 } } }"#);
    shelf.scene("poor/gem.json", r#"{ "prefab": "game:gem.json" }"#);
    for (file, problem) in [
        ("tagged.caf", ": it has no permission to write `Player`"),
        ("gem.caf", ": it has no permission to write `Player`"),
        ("focus.json", ":1:32: it has no permission to write `Focus`"),
        ("over.json", ":2:47: it has no permission to write `Thing`"),
        ("gem.json", ":2:3: for this prefab, it has no permission to write `Player`"),
    ] {
        let found = shelf.open(&format!("poor:{file}")).err().unwrap();
        assert!(found.starts_with(&format!("poor/{file}{problem}")), "{found}");
    }
    shelf.write("rich/tagged.caf", opened.blueprint.template.to_caf());
    assert!(shelf.open("rich:tagged.caf").err().unwrap().contains("only the engine writes `poor.mod.Owned`"));
}

#[test]
fn what_the_game_hangs_under_a_mods_entity_goes_with_it_unless_it_is_guarded() {
    let mut shelf = Shelf::new(DENY);
    shelf.add("a", "").scene("a/cart.json", r#"{ "name": "Cart" }"#).patch("a", "s.json", r#""remove": ["Cart"]"#);
    for (components, tree) in [("", ""), (r#""game.Health": {}"#, "Cart@a ?<Cart")] {
        let entities =
            format!(r#"{{ "prefab": "a:cart.json" }}, {{ "parent": "Cart", "components": {{ {components} }} }}"#);
        assert_eq!(shelf.scene("game/s.json", &entities).level().tree(), tree);
    }
}
