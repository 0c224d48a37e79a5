//! Sheets, clips and machines in a running game.

mod clips;
mod machines;
mod mods;
mod pictures;

use crate::support::{Lab, Project, small_game};
use caffeine::types::{AnimationEventKind, Animator, OnAnimation, Sprite};
use caffeine::{Delivery, Entity, Game, Image};
use std::sync::{Arc, Mutex};

/// Eight frames of 4×4 pixels in a row. Each shows for two ticks.
pub(crate) const SHEET: &str = r#"{ "caffeine": "sheet", "fps": 30, "grid": { "size": [4, 4], "columns": 8 }, "clips": {
    "idle": { "frames": "0-1" },
    "walk": { "frames": "2-4", "events": [{ "frame": 0, "name": "a" }, { "frame": 1, "name": "b" }, { "frame": 2, "name": "c" }] },
    "jab": { "frames": "5-7", "playback": "once", "events": [{ "frame": 2, "name": "hit" }] } } }"#;

pub(crate) const MACHINE: &str = r#"{ "caffeine": "machine", "parameters": { "speed": 0, "jab": "trigger" },
    "states": {
        "idle": { "transitions": [{ "to": "walk", "when": "speed > 0", "fade": 0.1 }] },
        "walk": { "speed_by": "speed", "transitions": [{ "to": "idle", "when": "speed < 2", "exit_time": 1 }] },
        "jab": { "events": [{ "frame": 0, "name": "swish" }], "transitions": [{ "to": "idle", "exit_time": 1 }] } },
    "any": [{ "to": "jab", "when": "jab" }] }"#;

/// The red of each frame is 32 times its number.
pub(crate) fn strip(green: u8) -> Vec<u8> {
    Image::from_fn([32, 4].into(), |x, _| [(x / 4 * 32) as u8, green, 0, 255]).unwrap().to_png()
}

impl Project {
    pub(crate) fn with_sheet(&self) -> &Self {
        self.write("art/hero.json", SHEET).write("art/hero.png", strip(0)).write("hero.machine.json", MACHINE)
    }
}

/// A game without guests, with one entity, and the events that it has had.
struct Stage {
    game: Game,
    hero: Entity,
    heard: Arc<Mutex<Vec<String>>>,
    folder: tempfile::TempDir,
}

impl Stage {
    fn new(components: &str) -> Self {
        Self::with(components, &[], false)
    }

    fn with(components: &str, files: &[(&str, &[u8])], watch: bool) -> Self {
        let hero = format!(r#"{{ "name": "Hero", "components": {{ "Position2D": {{}}, {components} }} }}"#);
        let folder = small_game("[window]\nsize = [32, 32]\nbackground = '#0000ff'", &hero);
        let usual = [("hero.json", SHEET.as_bytes()), ("hero.png", &strip(0)), ("m.json", MACHINE.as_bytes())];
        usual
            .iter()
            .chain(files)
            .for_each(|(file, content)| std::fs::write(folder.path().join(file), content).unwrap());
        let mut game = Lab::builder(folder.path()).watch(watch).open().unwrap();
        let heard = listen(&mut game);
        Self { hero: game.world().find("Hero").unwrap(), game, heard, folder }
    }

    fn animator(&mut self) -> &mut Animator {
        self.game.world_mut().get_mut(self.hero).unwrap()
    }

    /// For each tick the number of the frame, and after it the events: `.` for an end, and a state in brackets.
    fn run(&mut self, ticks: usize) -> String {
        let tick = |_| {
            self.game.step().unwrap();
            let frame = self.game.world().get::<Sprite>(self.hero).unwrap().source.x / 4.0;
            format!("{frame}{}", self.heard.lock().unwrap().drain(..).collect::<String>())
        };
        (0..ticks).map(tick).collect::<Vec<_>>().join(" ")
    }
}

pub(crate) fn listen(game: &mut Game) -> Arc<Mutex<Vec<String>>> {
    let heard = Arc::<Mutex<Vec<_>>>::default();
    let shared = heard.clone();
    game.world_mut().subscribe(move |_, event: &mut Delivery<OnAnimation>| {
        shared.lock().unwrap().push(match event.kind {
            AnimationEventKind::Frame => event.name.to_string(),
            AnimationEventKind::Ended => ".".into(),
            AnimationEventKind::Entered => format!("[{}]", event.name),
            other => unreachable!("the engine never publishes {other:?}"),
        });
    });
    heard
}
