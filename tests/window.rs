//! A real window on an X server of the test's own, with real key presses.

use crate::support::{
    Lab, Outcome, Running, assert_mentions, caffeine, component, read_json, small_game, swarm_folder, wait_until,
};
use caffeine::Image;
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;

pub(crate) struct Desktop {
    pub(crate) display: String,
    _manager: Running,
    _server: Running,
}

impl Desktop {
    pub(crate) fn new() -> Self {
        // The server picks a free display, and prints its number.
        let script =
            "Xvfb -displayfd 1 -screen 0 1600x900x24 -nolisten tcp -terminate 2>/dev/null | sed -u 's/^/display :/'";
        let mut server = Running::start(Command::new("sh").args(["-c", script]));
        let display = server.expect("display ");
        let mut manager =
            Running::start(Command::new("openbox").args(["--startup", "echo managing"]).env("DISPLAY", &display));
        manager.expect("managing");
        Self { display, _manager: manager, _server: server }
    }

    pub(crate) fn xdotool(&self, arguments: &str) -> String {
        Outcome::of(Command::new("xdotool").env("DISPLAY", &self.display).args(arguments.split(' '))).log.trim().into()
    }

    /// Starts a game that writes its results to `out`, and waits until its window has the keyboard.
    fn play(&self, game: &Path, title: &str, out: &Path) -> Running {
        self.start("run", game, title, out)
    }

    fn start(&self, command: &str, game: &Path, title: &str, out: &Path) -> Running {
        let mut run = caffeine();
        run.env("DISPLAY", &self.display)
            .current_dir(out)
            .args(["--log", "info,input=trace"])
            .args(command.split(' '))
            .arg(game);
        let running =
            Running::start(run.args(["--dump", "end.json", "--report", "report.json", "--screenshot", "end.png"]));
        wait_until("the window has the focus", || {
            (self.xdotool("getactivewindow getwindowname") == title).then_some(())
        });
        running
    }

    /// Pauses and resumes, which tells the tick, and that every key before has arrived.
    fn tick(&self, game: &mut Running) -> u64 {
        self.xdotool("key Pause");
        let paused = game.expect("paused on tick ");
        std::thread::sleep(std::time::Duration::from_millis(100));
        self.xdotool("key Pause");
        assert_eq!(game.expect("resumed on tick "), paused, "no tick runs in a pause");
        paused.parse().unwrap()
    }

    fn let_ticks_pass(&self, game: &mut Running, ticks: u64) {
        let start = self.tick(game);
        wait_until("the game has run on", || {
            std::thread::sleep(std::time::Duration::from_millis(200));
            (self.tick(game) >= start + ticks).then_some(())
        });
    }

    fn wait_for_size(&self, size: &str) {
        wait_until("the window has its size", || {
            self.xdotool("getactivewindow getwindowgeometry").contains(size).then_some(())
        });
    }
}

fn results(out: &Path) -> (Value, Value, Image) {
    let image = Image::decode(&std::fs::read(out.join("end.png")).unwrap()).unwrap();
    (read_json(&out.join("end.json")), read_json(&out.join("report.json")), image)
}

#[test]
fn keys_fly_the_ship_through_the_swarm() {
    let (desktop, out) = (Desktop::new(), tempfile::tempdir().unwrap());
    let mut game = desktop.play(swarm_folder(), "Swarm", out.path());
    desktop.tick(&mut game);
    for key in ["d", "Up"] {
        desktop.xdotool(&format!("keydown {key}"));
        desktop.let_ticks_pass(&mut game, 10);
        desktop.xdotool(&format!("keyup {key}"));
    }
    desktop.let_ticks_pass(&mut game, 2);
    desktop.xdotool("key alt+F4");
    game.finish().succeeded();

    let (end, report, image) = results(out.path());
    let (position, velocity) = (component(&end, "Ship", "Position2D"), component(&end, "Ship", "Velocity2D"));
    assert!(position["x"].as_f64().unwrap() > 80.0 && position["y"].as_f64().unwrap() > 80.0, "{position}");
    assert_eq!([&velocity["x"], &velocity["y"]], [0.0, 0.0]);
    assert_eq!([&report["entities"], &report["draw_calls"], &report["guests"][0]["faults"]], [100_001, 1, 0]);
    assert!(report["frames"].as_u64().unwrap() > 0);
    assert!(image.pixels().iter().filter(|[r, g, b, _]| r.max(g).max(b) > &100).count() > 50_000);
}

#[test]
fn fullscreen_minimising_and_resizing_keep_the_logical_screen() {
    let manifest = "[window]\nsize = [400, 200]\nlogical_size = [200, 100]\nbackground = '#0000ff'\nframe_cap = 60";
    let folder =
        small_game(manifest, r#"{ "components": { "Position2D": { "x": 50 }, "Sprite": { "scale": [100, 100] } } }"#);
    let desktop = Desktop::new();
    let mut game = desktop.play(folder.path(), "Small", folder.path());
    desktop.tick(&mut game);
    for size in ["1600x900", "400x200"] {
        desktop.xdotool("key F11");
        desktop.wait_for_size(size);
        desktop.let_ticks_pass(&mut game, 2);
    }
    let window = desktop.xdotool("getactivewindow");
    desktop.xdotool(&format!("windowminimize --sync {window}"));
    let paused = game.expect("paused on tick ");
    std::thread::sleep(std::time::Duration::from_millis(200));
    desktop.xdotool(&format!("windowactivate --sync {window}"));
    assert_eq!(game.expect("resumed on tick "), paused, "no tick runs while it is minimised");
    desktop.xdotool(&format!("windowsize {window} 600 600"));
    desktop.wait_for_size("600x600");
    desktop.let_ticks_pass(&mut game, 2);
    Outcome::of(Command::new("sh").args(["-c", &format!("kill -TERM {}", game.id())])).succeeded();
    game.finish().succeeded();

    let (end, _, image) = results(folder.path());
    assert_eq!(end["resources"]["Screen"]["size"], serde_json::json!([200.0, 100.0]));
    let (black, blue, white) = ([0, 0, 0, 255], [0, 0, 255, 255], [255; 4]);
    let places = [(450, 145), (450, 155), (295, 300), (305, 300), (450, 445), (450, 455)];
    assert_eq!(places.map(|(x, y)| image.pixel(x, y)), [black, white, blue, white, white, black]);
}

#[test]
fn a_field_gets_typed_text_and_the_clipboard() {
    let field = r#"{ "name": "Field", "components": { "TextField": {}, "UIWidget": { "autofocus": true } } }"#;
    let manifest = "[window]\nsize = [400, 200]\nframe_cap = 60\n[[guest]]\nname = 'main'\nfile = 'main.wasm'";
    let (desktop, folder) = (Desktop::new(), small_game(manifest, field));
    fs::write(folder.path().join("main.wasm"), Lab::component("scribe")).unwrap();
    let mut game = desktop.play(folder.path(), "Small", folder.path());
    game.expect("text input is on");
    desktop.tick(&mut game);
    for (keys, text) in
        [("type Hi!", "Hi!"), ("key BackSpace ctrl+a ctrl+c End space", "Hi "), ("key ctrl+v ctrl+v", "Hi HiHi")]
    {
        desktop.xdotool(keys);
        game.expect(&format!("the field has [{text}]"));
    }
    desktop.xdotool("key alt+F4");
    assert!(!game.finish().succeeded().contains("text input is off"), "a letter after the pause could be lost");
    assert_eq!(component(&results(folder.path()).0, "Field", "TextField")["text"], "Hi HiHi");
}

#[test]
fn the_inspector_edits_and_steps_a_paused_game() {
    let moving = r#"{ "name": "Box", "components": { "Position2D": {}, "Velocity2D": { "x": 60 } } }"#;
    let (desktop, folder) = (Desktop::new(), small_game("[window]\nsize = [640, 360]\nframe_cap = 60", moving));
    let mut game = desktop.play(folder.path(), "Small", folder.path());
    desktop.xdotool("key Pause");
    let paused: u64 = game.expect("paused on tick ").parse().unwrap();
    for (key, effect) in [("key F3", "the overlay is open"), ("key F4", "text input is on")] {
        desktop.xdotool(key);
        game.expect(effect);
    }
    // Tab goes to `Name`, and `Position2D.x` is three rows below.
    desktop.xdotool("key Down Tab Down Down Down Return 7 Return F7");
    assert_eq!(game.expect("stepped to tick "), (paused + 1).to_string());
    desktop.xdotool("key alt+F4");
    game.finish().succeeded();
    assert_eq!(component(&results(folder.path()).0, "Box", "Position2D")["x"], 8.0);
}

#[test]
fn dev_goes_back_in_time_and_its_recording_plays_in_a_window() {
    let hero = r#"{ "name": "Hero", "components": { "Position2D": {}, "Velocity2D": {}, "PlayerInput": {} } }"#;
    let (desktop, folder) = (Desktop::new(), small_game("[window]\nsize = [640, 360]\nframe_cap = 60", hero));
    let x = || component(&results(folder.path()).0, "Hero", "Position2D")["x"].as_f64().unwrap();
    let mut game = desktop.start("dev --record run.rec", folder.path(), "Small", folder.path());
    desktop.let_ticks_pass(&mut game, 130);
    desktop.xdotool("keydown d");
    desktop.let_ticks_pass(&mut game, 5);
    desktop.xdotool("keyup d key F8");
    let present: u64 = game.expect("paused on tick ").parse().unwrap();
    for (keys, tick) in [("Left", present - 1), ("shift+Left", present - 61), ("Right", present - 60)] {
        desktop.xdotool(&format!("key {keys}"));
        assert_eq!(game.expect("at tick "), tick.to_string());
    }
    desktop.xdotool("key F7");
    assert_eq!(game.expect("stepped to tick "), (present - 59).to_string());
    desktop.xdotool("key F8");
    assert_eq!(game.expect("paused on tick "), present.to_string(), "it pauses when it is back");
    // Each press is seen on its own, so that none is lost.
    for _ in 0..present.div_ceil(60) {
        desktop.xdotool("key shift+Left");
        game.expect("at tick ");
    }
    desktop.xdotool("key F10");
    game.expect("playing on from tick 0");
    desktop.let_ticks_pass(&mut game, 200);
    desktop.xdotool("key alt+F4");
    assert_mentions(
        &game.finish().succeeded(),
        &[&format!("run.rec ends on tick {present}, since the game was rewound")],
    );
    assert_eq!(x(), 0.0, "the walk is forgotten");

    let mut replay = caffeine();
    replay.env("DISPLAY", &desktop.display).current_dir(folder.path());
    let log = Outcome::of(replay.args(["run", "--replay", "run.rec", "--dump", "end.json"])).succeeded();
    assert_mentions(&log, &[&format!("{present} ticks were replayed, and went as they were recorded")]);
    assert!(x() > 10.0);
}

#[test]
fn dev_waits_in_a_window_until_the_game_builds_and_starts() {
    let (desktop, scratch) = (Desktop::new(), tempfile::tempdir().unwrap());
    let project = scratch.path().join("late");
    Outcome::of(caffeine().arg("new").arg(&project)).succeeded();
    let [source, scene] = ["src/lib.rs", "scenes/main.json"].map(|file| project.join(file));
    let [code, entities] = [&source, &scene].map(|file| fs::read_to_string(file).unwrap());
    fs::write(&source, format!("{code}\nconst A: u8 = nothing;")).unwrap();
    fs::write(&scene, "{ oops").unwrap();

    let mut dev = Running::start(caffeine().env("DISPLAY", &desktop.display).current_dir(&project).arg("dev"));
    dev.expect("cannot find value `nothing`");
    dev.expect("save a fix to go on");
    fs::write(&source, code).unwrap();
    dev.expect("main.json:1:");
    fs::write(&scene, entities).unwrap();
    dev.expect("gives these random numbers again");
    Outcome::of(Command::new("sh").args(["-c", &format!("kill -TERM {}", dev.id())])).succeeded();
    dev.finish().succeeded();
}
