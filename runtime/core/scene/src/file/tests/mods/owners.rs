//! Whose entities are, and what their paths mean.

use super::*;

const HAT: &str = r#"{ "name": "Hat", "components": { "Thing": { "art": "hat.png" }, "AssetRef": { "path": "hat.json" } } },
    { "name": "Coin", "prefab": "game:coin.json" }"#;

fn shelf() -> Shelf {
    let mut shelf = Shelf::new("");
    shelf.scene(
        "game/coin.json",
        r#"{ "name": "Coin", "components": { "Thing": { "art": "coin.png" }, "AssetRef": { "path": "c.json" } } }"#,
    );
    shelf.write("game/coin.png", "");
    shelf.add("hats", ALL).scene("hats/hat.json", HAT);
    shelf.add("more", &format!("depends.hats = '*'\n{ALL}"));
    shelf
}

fn paths(opened: &Opened, name: &str) -> Vec<String> {
    let both = |all: Value| format!("{} {}", all["Thing"]["art"], all["AssetRef"]["path"]).replace('"', "");
    opened.all(name).into_iter().map(both).collect()
}

#[test]
fn paths_start_at_the_package_of_their_file_and_a_dump_loads_again() {
    let shelf = shelf();
    shelf.scene(
        "game/s.json",
        r#"{ "prefab": "hats:hat.json" }, { "prefab": "coin.json", "id": "own" },
           { "prefab": "hats:hat.json", "components": { "Thing": { "art": "x.png" }, "AssetRef": { "path": "x.json" } } }"#,
    );
    shelf.patch(
        "more",
        "s.json",
        r#""add": [{ "prefab": "hats:hat.json" }],
           "change": { "own": { "components": { "Thing": { "art": "m.png" }, "AssetRef": { "path": "m.json" } } } }"#,
    );
    let opened = shelf.level().whole();
    assert_eq!(opened.tree(), "Hat@hats Coin<Hat@hats Coin Hat@hats Coin<Hat@hats Hat@more Coin<Hat@more");
    assert_eq!(paths(&opened, "Hat"), ["hats:hat.png hat.json", "x.png game:x.json", "hats:hat.png hats:hat.json"]);
    let coin = "coin.png game:c.json";
    assert_eq!(paths(&opened, "Coin"), [coin, "more:m.png more:m.json", coin, coin]);

    shelf.write("game/dump.json", opened.dump()).write("game/dump.caf", opened.blueprint.template.to_caf());
    for dump in ["dump.json", "dump.caf"] {
        assert_eq!(shelf.open(dump).unwrap().dump(), opened.dump());
    }
}

#[test]
fn a_mods_file_means_the_same_as_caf() {
    let shelf = shelf();
    let opened = shelf.open("hats:hat.json").unwrap();
    let (expected, file) = (opened.dump(), opened.blueprint.into_file(opened.world.types()));
    shelf.write("hats/hat.caf", file.to_caf()).write("hats/again.json", file.to_json());
    for path in ["hats:hat.caf", "hats:again.json"] {
        assert_eq!(shelf.open(path).unwrap().dump(), expected);
    }
}

#[test]
fn a_spawner_owns_and_answers_for_all_but_what_patches_add() {
    let shelf = shelf();
    let gifts = r#""change": { ".": { "components": { "Enemy": {} } } }, "add": [{ "name": "Glow", "components": { "Player": {} } }]"#;
    shelf.patch("hats", "coin.json", gifts);
    for (without, tree) in [(vec![], "Coin@more Glow<Coin@hats"), (vec!["hats".into()], "Coin@more")] {
        let terms = Terms { spawner: Some("more".into()), without };
        let opened = shelf.bake(&shelf.library(), "coin.json", Use::Prefab, terms).unwrap().whole();
        let mut needs: Vec<_> =
            opened.blueprint.needs.iter().map(|&id| opened.world.types()[id].shape.name()).collect();
        needs.sort_unstable();
        assert_eq!((&*opened.tree(), &needs[..]), (tree, &["AssetRef", "Name", "Thing"][..]));
        assert_eq!(paths(&opened, "Coin"), ["coin.png game:c.json"]);
    }
}

#[test]
fn an_entity_has_one_owner() {
    let shelf = shelf();
    for (entity, cause) in [
        (r#"{ "components": { "hats.mod.Owned": {}, "more.mod.Owned": {} } }"#, "an entity has one owner"),
        (r#"{ "prefab": "hats:hat.json", "components": { "more.mod.Owned": {} } }"#, "an instance has the owner that"),
    ] {
        assert!(shelf.scene("game/s.json", entity).open("s.json").err().unwrap().contains(cause));
    }
}

#[test]
fn a_path_must_reach_its_file_from_the_entitys_owner() {
    let shelf = shelf();
    shelf.scene("game/s.json", r#"{ "prefab": "hats:hat.json" }, { "id": "own", "prefab": "coin.json" }"#);
    for (name, entity, path, cause) in [
        ("more", "Hat", "m.json", "the entity is `hats`'s, and `more:m.json` is a file of `more`"),
        ("hats", "own", "more:m.json", "which is not among the `depends` of `hats`"),
        ("hats", "own", &"x".repeat(125), "`AssetRef.path` holds 128 bytes"),
    ] {
        shelf.patch("more", "s.json", "").patch("hats", "s.json", "");
        shelf.patch(
            name,
            "s.json",
            &format!(r#""change": {{ "{entity}": {{ "components": {{ "AssetRef": {{ "path": "{path}" }} }} }} }}"#),
        );
        assert!(shelf.level().left_out.concat().contains(cause), "{cause}");
    }
}
