//! The command line, for those who make mods and those who install them.

use crate::support::{Handmade, Outcome, Running, assert_mentions, caffeine, read_json};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// A folder in which commands run.
struct Desk(tempfile::TempDir);

impl Desk {
    /// With the game `lander`, whose guest has the component `Fuel` and the system `thrust`.
    fn with_game(table: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        let guest = "[[guest]]\nname = 'main'\nfile = 'main.wasm'";
        let head = "[package]\nname = 'lander'\nversion = '1.2.0'\n[game]\nstart = 'scenes/main.json'";
        desk.write("lander/caffeine.toml", format!("{head}\n{table}\n{guest}"));
        desk.guest("lander", json!([kind("Fuel", false)]), json!([{ "name": "thrust" }]));
        let ship = json!({ "name": "Ship", "components": { "Position2D": {}, "lander.Fuel": {} } });
        desk.write("lander/scenes/main.json", json!({ "version": 1, "entities": [ship] }).to_string());
        desk.write("lander/prices.json", r#"{ "fuel": 1 }"#);
        desk
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    /// A mod that is named after its folder.
    fn add(&self, folder: &str, manifest: &str) {
        let name = folder.rsplit('/').next().unwrap();
        self.write(&format!("{folder}/caffeine.toml"), format!("[package]\nname = '{name}'\n{manifest}"));
    }

    /// Its `start` says "has started".
    fn guest(&self, folder: &str, types: Value, systems: Value) {
        let declaration = json!({ "version": 1, "types": types, "systems": systems }).to_string();
        let start = "(call $log (i32.const 4096) (i32.const 11))".into();
        let guest = Handmade { declaration, start, text: "has started".into(), ..Handmade::default() };
        self.write(&format!("{folder}/main.wasm"), guest.component());
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = caffeine();
        command.current_dir(self.0.path()).args(arguments.split(' '));
        if arguments.starts_with("run") || arguments.starts_with("dev") {
            command.args(["--headless", "--data", "data", "--report", "report.json", "--dump", "end.json"]);
        }
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// What it prints, all of which must go to stdout.
    #[track_caller]
    fn check(&self, arguments: &str, code: i32) -> String {
        let output = self.command(&format!("check {arguments}")).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(code), ""), "{text}");
        println!("{text}");
        text
    }

    fn mods_of_last_run(&self) -> String {
        let report = read_json(&self.path("report.json"));
        let mods = report["mods"].as_array().unwrap().iter().map(|it| format!("{} {}", it["name"], it["status"]));
        mods.collect::<Vec<_>>().join(", ").replace('"', "")
    }
}

const GUEST: &str = "[[guest]]\nname = 'main'\nfile = 'main.wasm'\n";

fn kind(name: &str, view: bool) -> Value {
    json!({ "name": name, "role": "component", "view": view, "layout": { "size": 0, "fields": [] } })
}

fn writing(name: &str, component: u32) -> Value {
    json!({ "name": name, "queries": [{ "terms": [{ "component": component, "write": true }] }] })
}

#[test]
fn a_new_mod_is_developed_checked_packed_and_played() {
    let desk = Desk(tempfile::tempdir().unwrap());
    desk.run("new racer").succeeded();
    desk.run("new moons --mod-of racer").succeeded();
    desk.run("dev moons").failed_with(&["the game is not built", "caffeine build ./racer"]);
    assert!(!desk.path("racer/build").exists());
    desk.run("build racer").succeeded();
    desk.run("run moons --ticks 1").failed_with(&["`moons` does not load", "component is missing"]);

    let game_built = || fs::metadata(desk.path("racer/build/main.wasm")).unwrap().modified().unwrap();
    let (before, source) = (game_built(), fs::read_to_string(desk.path("moons/src/lib.rs")).unwrap());
    desk.write("racer/src/lib.rs", "this would not compile");
    let mut dev = Running::start(&mut desk.command("dev moons"));
    dev.expect("`moons` 0.1.0 is on");
    desk.write(
        "moons/src/lib.rs",
        source
            .replace("60.0", "80.0")
            .replace("app.system(circle);", "app.system(circle); app.system(|| info!(\"edited\"));"),
    );
    dev.expect("edited");
    drop(dev);
    assert_eq!(game_built(), before);

    let checked = desk.check("moons", 0);
    assert_mentions(&checked, &["checked against racer 0.1.0", "read `Player` of any entity", "Found no problems."]);
    desk.run("pack moons --out alone.zip").succeeded();
    assert_mentions(&desk.check("alone.zip", 0), &["moons 0.1.0 is a mod."]);
    desk.write("racer/mods/.keep", "");
    desk.run("pack moons --out racer/mods").succeeded();
    assert_mentions(&desk.run("pack racer").succeeded(), &["mods is left out"]);
    desk.run("run racer-0.1.0.zip --ticks 1").succeeded();
    assert_eq!(desk.mods_of_last_run(), "");

    desk.write("fly.txt", "0 press Right");
    desk.run("run racer-0.1.0.zip --mods racer/mods --ticks 30 --input fly.txt").succeeded();
    let end = read_json(&desk.path("end.json"));
    let with = |name: &'static str| {
        end["entities"].as_array().unwrap().iter().filter(move |it| it["components"].get(name).is_some())
    };
    let place = |entity: &Value| ["x", "y"].map(|axis| entity["components"]["Position2D"][axis].as_f64().unwrap());
    let [ship_x, ship_y] = place(with("Player").next().unwrap());
    let distances: Vec<_> =
        with("moons.Moon").map(place).map(|[x, y]| (x - ship_x).hypot(y - ship_y).round()).collect();
    assert_eq!((distances, ship_x.round()), (vec![80.0; 3], 210.0));
    assert_eq!(read_json(&desk.path("report.json"))["failed_assets"], 0);
    assert_mentions(&desk.check("racer/mods/moons-0.1.0.zip", 0), &["checked against racer", "Found no problems."]);
}

#[test]
fn mods_come_from_each_folder_that_is_named() {
    let desk = Desk::with_game("");
    desk.add("lander/mods/c", "");
    desk.add("more/b", "depends = { d = '*' }");
    desk.add("more/lost", "depends = { lander = '^2' }");
    desk.add("d", "");
    desk.run("run lander --ticks 1 --mods more --mods d").succeeded();
    assert_eq!(desk.mods_of_last_run(), "c on, d on, b on, lost skipped");
    for command in ["run lander", "dev lander", "check lander"] {
        desk.run(&format!("{command} --mods nowhere")).failed_with(&["nowhere: cannot read this folder of mods"]);
    }
}

#[test]
fn a_mod_finds_its_game_or_says_how_to_name_it() {
    let desk = Desk::with_game("");
    let runs = |arguments: &str, mods: &str| {
        desk.run(&format!("run {arguments} --ticks 1")).succeeded();
        assert_eq!(desk.mods_of_last_run(), mods);
    };
    desk.add("hats", "");
    desk.run("run hats").failed_with(&["so it is a mod, and its game was not found", "--game GAME"]);
    desk.run("run hats --game hats").failed_with(&["it is not a game"]);
    desk.run("run lander --game lander").failed_with(&["it is a game, and `--game`"]);
    runs("hats --game lander", "hats on");
    desk.add("hats", "[dev]\ngame = '../gone'");
    desk.run("dev hats").failed_with(&["caffeine.toml:4:8: `../gone` is not the mod's game"]);
    desk.write("hats/own/caffeine.toml", "[package]\nname = 'own'\n[game]");
    desk.add("hats", "[dev]\ngame = 'own'");
    desk.run("run hats").failed_with(&["it lies inside the mod"]);
    desk.add("hats", "depends = { lander = '^2' }\n[dev]\ngame = '../lander'");
    desk.run("run hats").failed_with(&["`hats` does not load: it needs `lander` ^2"]);

    desk.add("lander/mods/hats", "");
    runs("lander/mods/hats", "hats on");
    desk.run("pack lander").succeeded();
    desk.add("mods/caps", "");
    runs("mods/caps", "caps on");
}

#[test]
fn check_puts_permissions_in_plain_words_and_starts_nothing() {
    let desk = Desk::with_game("mods = { deny = ['write:lander.Fuel', 'use:saves', 'file:prices.json'] }");
    let permissions = "[permissions]\nread = ['Fuel', 'Postion2D', 'caps.Cap']\nwrite = ['lander.*', 'OnDeath', 'Camera2D']\n\
        replace = ['lander.thrust']\nuse = ['saves', 'quit']";
    let options = "depends = { caps = { optional = true } }\ndescription = \"A\u{202e}B\"";
    desk.add("hats", &format!("{options}\n{GUEST}scenes = ['scenes/*', 'scenes/mian.json']\n{permissions}"));
    desk.guest("hats", json!([kind("Position2D", true)]), json!([writing("push", 0)]));
    desk.write("hats/replace/lander/hats.json", "[]");
    desk.write("hats/patch/lander/prices.json", "{}");
    desk.write("hats/patch/lander/scenes/main.json", r#"{ "version": 1 }"#);
    assert!(!desk.run("check hats --game lander --log trace").succeeded().contains("has started"));
    assert_mentions(&desk.run("run lander --ticks 1").succeeded(), &["has started"]);
    let text = desk.check("hats --game lander", 0);
    let (granted, denied) = text.split_once("The game denies").unwrap();
    assert_mentions(granted, &["A\\u{202e}B", "receive and publish `OnDeath` events", "read and change `Camera2D`\n"]);
    assert_mentions(
        granted,
        &["in the place of `lander.thrust`", "end the game", "add hats.json", "patch scenes/main.json"],
    );
    assert_mentions(denied, &["that fit `lander.*`", "delete saved games", "  patch prices.json"]);
    assert_mentions(denied, &["`Fuel` fits no type; did you mean `lander.Fuel`?", "did you mean `Position2D`?"]);
    assert_mentions(denied, &["`push` faults once its query meets another's entity", "add \"Position2D\" to `write`"]);
    assert_mentions(denied, &["fits no scene; did you mean `scenes/main.json`?", "Found 6 warnings."]);

    let alone = desk.check("hats", 0);
    assert_mentions(
        &alone,
        &["its game was not found", "delete saved games", "patch prices.json", "`push` faults once"],
    );
    desk.write("hats/replace/lander/hero.png", "no image");
    desk.write("hats/patch/lander/prices.json", "{\n,");
    assert_mentions(
        &desk.check("hats", 1),
        &["hero.png: this is not an image", "prices.json:2:1: bad JSON", "2 errors"],
    );
}

#[test]
fn check_fails_on_each_kind_of_mistake() {
    let fails = |subject: &str, expected: &[&str], spoil: &dyn Fn(&Desk)| {
        let desk = Desk::with_game("[limits.mods]\nsystems = 2");
        desk.add("hats", &format!("{GUEST}[dev]\ngame = '../lander'"));
        desk.guest("hats", json!([]), json!([]));
        spoil(&desk);
        let text = desk.check(subject, 1);
        assert_mentions(&text, expected);
        assert_mentions(&text, &["Found 1 error"]);
    };
    let scene =
        |components: &str| format!(r#"{{ "version": 1, "entities": [{{ "components": {{ {components} }} }}] }}"#);
    let system =
        |system: Value| move |desk: &Desk| desk.guest("hats", json!([kind("lander.Fuel", true)]), json!([system]));
    fails("hats", &["caffeine.toml:3:1: unknown key"], &|desk| desk.add("hats", "verison = '1.0.0'"));
    fails("hats", &["main.wasm", "It may:"], &|desk| desk.write("hats/main.wasm", "text"));
    fails("hats", &["`systems`"], &|desk| {
        desk.guest("hats", json!([]), json!(["a", "b", "c"].map(|name| json!({ "name": name }))))
    });
    fails("hats", &["did you mean `lander.Fuel`"], &|desk| {
        desk.guest("hats", json!([kind("lander.Feul", true)]), json!([]))
    });
    fails("hats", &["add \"lander.Fuel\" to `write`"], &system(writing("drain", 0)));
    fails("hats", &["did you mean `lander.thrust`"], &system(json!({ "name": "a", "after": ["lander.trust"] })));
    fails("hats", &["to `replace`"], &system(json!({ "name": "a", "replaces": "lander.thrust" })));
    fails("hats --game lander", &["needs `caps`"], &|desk| desk.add("hats", "depends = { caps = '1' }"));
    fails("hats", &["nothing to patch"], &|desk| desk.write("hats/patch/lander/price.json", "{}"));
    fails("hats", &["prefabs/hat.json:1:"], &|desk| desk.write("hats/prefabs/hat.json", scene(r#""Sprit": {}"#)));
    let moves = r#"{ "version": 1, "change": { "Ship": { "components": { "Position2D": { "x": 1 } } } } }"#;
    fails("hats", &["main.json:1:", "no permission"], &|desk| desk.write("hats/patch/lander/scenes/main.json", moves));
    fails("lander", &["main.wasm", "missing"], &|desk| fs::remove_file(desk.path("lander/main.wasm")).unwrap());
    fails("lander", &["two.json:1:"], &|desk| desk.write("lander/scenes/two.json", scene(r#""lander.Feul": {}"#)));
    let sprite = scene(r#""Sprite": { "texture": "gone.png" }"#);
    fails("lander", &["gone.png: no such file"], &|desk| desk.write("lander/scenes/two.json", &sprite));
}

#[test]
fn check_shows_a_games_mods_and_where_they_disagree() {
    let desk = Desk::with_game("mods = { deny = ['write:Fuel', 'write:caps.Score'] }");
    for (name, value) in [("one", 1), ("two", 2)] {
        let folder = format!("lander/mods/{name}");
        desk.add(&folder, &format!("{GUEST}[permissions]\nwrite = ['Position2D']\nreplace = ['lander.thrust']"));
        desk.guest(&folder, json!([]), json!([{ "name": "better", "replaces": "lander.thrust" }]));
        desk.write(&format!("{folder}/replace/lander/notes.txt"), name);
        desk.write(&format!("{folder}/patch/lander/prices.json"), json!({ "fuel": value }).to_string());
        let patch = json!({ "version": 1, "change": { "Ship": { "components": { "Position2D": { "x": value } } } } });
        desk.write(&format!("{folder}/patch/lander/scenes/main.json"), patch.to_string());
    }
    desk.add("more/lost", "depends = { caps = '1' }");
    desk.write("more/torn\nFound no problems.\x1b[2J/caffeine.toml", "[");
    let text = desk.check("lander --mods more", 0);
    assert_mentions(
        &text,
        &["  one 0.1.0 (lander/mods/one)\n  two 0.1.0", "lost 0.1.0 (more/lost) is skipped: it needs `caps`"],
    );
    assert_mentions(
        &text,
        &["both replace `notes.txt`", "disagree on `fuel`", "both replace the system `lander.thrust`"],
    );
    assert_mentions(&text, &["conflict: lander/mods/two/patch/lander/scenes/main.json:1:", "`Fuel` fits no type"]);
    assert!(
        text.ends_with("Found 4 conflicts, 3 warnings.\n") && !text.contains("\nFound no") && !text.contains('\x1b')
    );
    assert_mentions(&desk.check("lander/mods/one --mods more", 0), &["Found 4 conflicts."]);

    desk.add("more/gone", "[permissions]\nwrite = ['Destroy']\nuse = ['entities']");
    desk.write("more/gone/patch/lander/scenes/main.json", r#"{ "version": 1, "remove": ["Ship"] }"#);
    assert_mentions(&desk.check("lander/mods/one --mods more", 0), &["more/gone/patch/lander/scenes/main.json"]);
}

#[test]
fn pack_warns_of_a_mod_that_games_would_refuse() {
    let desk = Desk::with_game("");
    desk.add(
        "many",
        &(0..9).map(|guest| format!("[[guest]]\nname = 'g{guest}'\nfile = 'main.wasm'\n")).collect::<String>(),
    );
    desk.guest("many", json!([]), json!([]));
    desk.write("many/mods/notes.txt", "a mod's own folder of this name goes in");
    assert_mentions(&desk.run("pack many").succeeded(), &["it has 9 guests, and mods get 8", "mods/ (1 file)"]);
}

#[test]
fn a_mods_files_are_read_as_its_own_with_its_game() {
    let desk = Desk::with_game("");
    desk.add("lander/mods/tanks", "[permissions]\nwrite = ['lander.Fuel', 'TileMap']\nuse = 'physics'");
    desk.write("lander/ship.json", r#"{ "version": 1, "entities": [{ "components": { "lander.Fuel": {} } }] }"#);
    let tank =
        json!({ "name": "Tank", "prefab": "lander:ship.json", "components": { "Sprite": { "texture": "a.png" } } });
    desk.write("lander/mods/tanks/tank.json", json!({ "version": 1, "entities": [tank] }).to_string());
    desk.run("convert lander/mods/tanks/tank.json out.json").succeeded();
    let components = &read_json(&desk.path("out.json"))["entities"][0]["components"];
    assert_eq!(components["Sprite"]["texture"], "a.png");
    assert!(components["lander.Fuel"].is_object() && components["tanks.mod.Owned"].is_null(), "{components}");

    // A replacement finds the game's tileset beside the file that it stands in for.
    desk.write("lander/maps/rock.tsx", r#"<tileset name="rock"/>"#);
    let map =
        r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="rock.tsx"/></map>"#;
    desk.write("lander/mods/tanks/replace/lander/maps/a.tmx", map);
    assert_mentions(&desk.run("inspect lander/mods/tanks/replace/lander/maps/a.tmx").succeeded(), &["tilesets: rock"]);

    desk.add("lander/mods/tanks", "");
    desk.run("inspect lander/mods/tanks/replace/lander/maps/a.tmx").failed_with(&["a mod needs `write = "]);
    desk.add("lander/mods/tanks", "depends = { absent = '1' }");
    desk.run("inspect lander/mods/tanks/tank.json").failed_with(&["does not load", "absent"]);
}

#[test]
fn check_tries_the_objects_and_images_of_a_scenes_maps() {
    let desk = Desk::with_game("");
    let level = json!({ "components": { "TileMap": { "map": "a.tmx" } } });
    desk.write("lander/scenes/main.json", json!({ "version": 1, "entities": [level] }).to_string());
    desk.write(
        "lander/prefabs/tank.json",
        r#"{ "version": 1, "entities": [{ "components": { "lander.Fule": {} } }] }"#,
    );
    let layers =
        r#"<imagelayer><image source="sky.png"/></imagelayer><objectgroup><object id="4" type="Tank"/></objectgroup>"#;
    desk.write("lander/a.tmx", format!(r#"<map width="1" height="1" tilewidth="8" tileheight="8">{layers}</map>"#));
    desk.run("check lander").failed_with(&["sky.png", "a.tmx: object 4 (\"Tank\") is left out"]);
}
