//! A map as a game uses it.

use super::{colliders, layers, level};
use crate::support::{Lab, assert_mentions, errors, tiled_map, wait_until};
use caffeine::assets::Status;
use caffeine::types::{Collider2D, MapObject, Sprite};
use serde_json::json;
use std::fs;

const BEGINNING: [&str; 3] = ["plank [116, 46] [16, 8]", "rock [124, 30] [48, 8]", "spikes [132, 36] [16, 4]"];
const OBJECTS: &str = r##"
    <object id="1" name="Gold" type="coin" gid="2147483652" x="8" y="8" width="16" height="8"><properties>
     <property name="worth" type="int" value="5"/><property name="lab.Coin.key" type="object" value="2"/>
     <property name="glow" type="color" value="#ff0000ff"/><property name="sound" type="file" value="../art/tiles.png"/>
     <property name="Velocity2D" value='{ "x": 0 }'/><property name="Player" type="bool" value="true"/>
     <property name="story" value="only for guests"/></properties></object>
    <object id="2" name="Route" x="4" y="2"><polyline points="0,0 10,6"/></object>
    <object id="3" name="Exit" type="door" x="40" y="0" width="8" height="16"><properties>
     <property name="trigger" type="bool" value="true"/><property name="Collider2D.offset" value="[1, 2]"/></properties></object>"##;

fn collider(lab: &Lab, name: &str) -> Collider2D {
    *lab.world().get(lab.world().find(name).unwrap()).unwrap()
}

#[test]
fn a_level_is_whole_before_its_guests_start() {
    let project = level("", OBJECTS);
    let mut lab = project.open();
    assert_eq!(errors(), [""; 0]);
    assert_eq!(lab.world().resource_json("lab.Census").unwrap()["coins_at_start"], 1);
    assert_eq!(colliders(&lab), BEGINNING);
    let (spikes, exit) = (collider(&lab, "spikes"), collider(&lab, "Exit"));
    assert!(collider(&lab, "plank").is_one_way && collider(&lab, "rock").is_static);
    assert_eq!((spikes.is_trigger, spikes.layer, spikes.mask), (true, 2, 5));
    assert_eq!((exit.is_trigger, exit.size.to_array(), exit.offset.to_array()), (true, [8.0, 16.0], [1.0, 2.0]));
    assert_eq!(lab.value("Exit", "MapObject")["class"], "door");

    let (gold, coin) = (lab.world().find("Gold").unwrap(), lab.value("Gold", "lab.Coin"));
    assert_eq!(lab.value("Gold", "Position2D"), json!({ "x": 116.0, "y": 46.0 }));
    assert_eq!((&coin["worth"], &coin["key"]), (&json!(5), &json!(lab.world().find("Route").unwrap().to_string())));
    assert_eq!((lab.value("Gold", "Player"), &coin["sound"]), (json!({}), &lab.value("Gold", "Sprite")["texture"]));
    assert!([json!("#0000ff"), json!("#0000ffff"), json!([0.0, 0.0, 1.0, 1.0])].contains(&coin["glow"]), "{coin}");
    let sprite = *lab.world().get::<Sprite>(gold).unwrap();
    assert_eq!((sprite.flip_x, sprite.scale.x, sprite.source.y), (true, 2.0, 8.0));
    assert_eq!(lab.assets().status(sprite.texture), Status::Loaded);
    lab.idle(6);
    assert_eq!(lab.world().get::<Sprite>(gold).unwrap().source.y, 0.0, "its tile is animated");

    lab.ask("despawn");
    assert_eq!(lab.world().entity_count(), 0);
}

#[test]
fn a_mistake_names_the_map_the_object_and_the_property() {
    let project = level(
        "",
        r#"<object id="7" name="Gold" type="coin"><properties><property name="worth" value="much"/>
            <property name="Sprit.layer" type="int" value="1"/></properties></object>
           <object id="8"><properties><property name="prefab" type="file" value="none.json"/></properties></object>"#,
    );
    let lab = project.open();
    let expected = [
        "a.tmx: object 8 is left out",
        "a.tmx: object 7 (\"Gold\") is left without its property `worth`: `lab.Coin.worth`: expected a whole number",
        "property `Sprit.layer`",
        "did you mean `Sprite`",
    ];
    assert_mentions(&errors().join("\n"), &expected);
    assert_eq!(lab.value("Gold", "lab.Coin")["worth"], 1);
}

#[test]
fn guests_read_convert_and_change_cells_all_or_nothing() {
    let project = level("", OBJECTS);
    let mut lab = project.open();
    assert_eq!(lab.ask("layers; get 1 0; read 2 0 2 3; get -9 900"), "Ground,Things; 2; [2, 0, 0, 3, 1, 1]; 0");
    assert_eq!(
        lab.ask("cell 108 50; cell 99 51; center 1 2; bounds"),
        "[1, 0]; [-1, -1]; [112, 30]; [100, 26] [148, 50]"
    );
    assert_eq!(lab.ask("about 0 2; about 0 0; path Route"), r#"Some(("rock", Some(3))); None; [0, -0][10, -6]"#);

    for (cue, fault) in [
        ("set 2 2 0; panic", "as told"),
        ("set 0 0 9", "tile 9 is in no tileset"),
        ("set 70000 0 1", "within 65536"),
        ("fill 0 0 2000 2000 rock", "more than 1048576 cells"),
        ("fill 0 0 1 1 rok", "did you mean `rock`"),
    ] {
        let mut lab = project.open();
        lab.attempt(cue);
        assert_mentions(&lab.last_error(), &[fault]);
        assert_eq!(colliders(&lab), BEGINNING);
    }

    let plank = lab.world().find("plank");
    assert_eq!(lab.ask("set 2 2 0; write -1 -1; read -1 -1 2 2; set 0 0 0; get 2 2"), "[1, 2, 3, 4]; 0");
    assert_eq!(colliders(&lab)[2..5], ["rock [108, 30] [16, 8]", "rock [136, 30] [24, 8]", "rock [96, 54] [8, 8]"]);
    assert!(lab.world().contains(plank.unwrap()), "a collider that has not changed is the same entity");
    lab.ask("turn 3 1");
    assert!(colliders(&lab).contains(&"spikes [126, 38] [4, 8]".into()), "{:?}", colliders(&lab));
}

#[test]
fn a_generated_level_is_filled_in_the_call_that_spawns_it() {
    let project = level("", "");
    project.scene("a.json", "").map(&crate::support::tile_layer(r#"name="Ground""#, "0"));
    let mut lab = project.open();
    assert_eq!(lab.ask("spawn maps/a.tmx; fill 0 0 32 16 rock; get 31 15"), "1");
    assert_eq!(colliders(&lab), ["rock [192, -64] [128, 128]", "rock [64, -64] [128, 128]"]);
}

#[test]
fn a_save_holds_only_the_changes_and_outlives_an_edit_of_the_map() {
    let project = level("", "");
    let large = crate::support::tile_layer(r#"id="1" name="Ground""#, &vec!["40".repeat(150); 300].join(" "));
    project.map(&large);
    let mut lab = project.open();
    let before = lab.save_to_memory().len();
    lab.ask("set 7 7 4; set 8 7 0");
    let saved = lab.save_to_memory();
    assert!(before < 30_000 && saved.len() < before + 300, "{before}, then {}", saved.len());

    project.write("maps/a.tmx", tiled_map(&large.replace('4', "9")).replace(r#"firstgid="1""#, r#"firstgid="7""#));
    let mut later = project.open();
    later.load_from_memory(&saved).unwrap();
    assert_eq!(later.ask("read 6 7 4 1"), "[9, 10, 0, 0]");
}

#[test]
fn an_edit_of_a_map_or_its_tileset_reaches_the_running_game() {
    let project = level("", OBJECTS);
    let mut lab = project.watch();
    let [gold, route, exit] = ["Gold", "Route", "Exit"].map(|name| lab.world().find(name).unwrap());
    lab.world_mut().despawn(exit);
    lab.ask("set 0 2 0");
    let edited = OBJECTS.replace(r#"x="4" y="2""#, r#"x="5" y="2""#) + r#"<object id="4" name="New"/>"#;
    project.write("maps/a.tmx", tiled_map(&layers(&edited)));
    wait_until("the map reloads", || lab.step().ok().and(lab.world().find("New")));
    let moved = lab.world().find("Route").unwrap();
    assert!(lab.world().contains(gold) && moved != route && lab.world().read::<&MapObject>().count() == 3);
    assert_eq!(lab.value("Gold", "lab.Coin")["key"], moved.to_string());

    let tileset = fs::read_to_string(project.path("maps/tiles.tsx")).unwrap();
    project.write("maps/tiles.tsx", tileset.replace("rock", "stone"));
    wait_until("the tileset reloads", || lab.step().ok().and(lab.world().find("stone")));
    assert_eq!(colliders(&lab), [BEGINNING[0], BEGINNING[2], "stone [128, 30] [40, 8]"]);
}

#[test]
fn a_dump_brings_nothing_twice() {
    let project = level("", OBJECTS);
    let first = project.open();
    let mut again = Lab(project.builder().scene_from_memory("dump", first.dump()).open().unwrap());
    assert_eq!((colliders(&again), again.world().entity_count()), (colliders(&first), first.world().entity_count()));
    again.ask("despawn");
    assert_eq!(again.world().entity_count(), 0);
}

#[test]
fn a_tile_object_collides_by_its_tiles_shape_and_a_games_own_words_are_left_alone() {
    let objects = r#"<object id="1" name="Trap" gid="1073741827" x="0" y="16" width="16" height="16"/>
        <object id="2" name="Lever" width="8" height="8"><properties><property name="trigger" value="open_door"/></properties></object>
        <object id="3" name="Hill"><polygon points="0,0 8,0 8,8"/><properties><property name="solid" value="true"/></properties></object>"#;
    let project = level("", objects);
    let lab = project.open();
    let trap = collider(&lab, "Trap");
    assert_eq!((trap.size.to_array(), trap.offset.to_array(), trap.is_trigger), ([16.0, 8.0], [0.0, 4.0], true));
    assert_eq!(lab.value("Lever", "Collider2D"), "none");
    assert_mentions(&errors().join("\n"), &["(\"Hill\") has no collider"]);
}

#[test]
fn the_members_of_a_class_in_json_are_read_by_the_fields_that_they_set() {
    let coin = json!({ "name": "lab.Coin", "type": "class", "value": { "glow": "#ff0000ff", "key": 2, "sound": "../art/tiles.png" } });
    let objects = json!([{ "id": 1, "name": "Gold", "properties": [coin] }, { "id": 2, "name": "Key" }]);
    let map = json!({ "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{ "type": "objectgroup", "objects": objects }] });
    let project = level("", "");
    project
        .scene("a.json", r#"{ "components": { "TileMap": { "map": "maps/a.tmj" } } }"#)
        .write("maps/a.tmj", map.to_string());
    let (lab, from_xml) = (project.open(), level("", OBJECTS));
    let [coin, expected] = [&lab, &from_xml.open()].map(|lab| lab.value("Gold", "lab.Coin"));
    assert_eq!((&coin["glow"], &coin["sound"], errors().len()), (&expected["glow"], &expected["sound"], 0));
    assert_eq!(coin["key"], lab.world().find("Key").unwrap().to_string());
}
