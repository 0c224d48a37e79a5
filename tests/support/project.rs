//! A game in a folder of its own, around one of the lab's guests.

use super::{Lab, caffeine};
use caffeine::glam::UVec2;
use caffeine::{GameBuilder, Image};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Project {
    game: tempfile::TempDir,
    data: tempfile::TempDir,
}

/// An entity that is a box of one colour.
pub(crate) fn solid(colour: &str, [width, height]: [u32; 2]) -> String {
    format!(
        r#"{{ "components": {{ "Position2D": {{}}, "Sprite": {{ "tint": "{colour}", "scale": [{width}, {height}] }} }} }}"#
    )
}

impl Project {
    /// It starts in `a.json`. That and `b.json` are empty, and run the guest.
    pub(crate) fn new(guest: &str, manifest: &str) -> Self {
        let project = Self { game: tempfile::tempdir().unwrap(), data: tempfile::tempdir().unwrap() };
        let head =
            "[package]\nname = 'lab'\n[game]\nstart = 'a.json'\n[window]\nsize = [100, 100]\nbackground = '#000080'";
        project.write("caffeine.toml", format!("{head}\n[[guest]]\nname = 'main'\nfile = 'main.wasm'\n{manifest}"));
        project.write("main.wasm", Lab::component(guest));
        project.scene("a.json", "").scene("b.json", "");
        project
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.game.path().join(file)
    }

    pub(crate) fn data(&self) -> &Path {
        self.data.path()
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
        self
    }

    pub(crate) fn scene(&self, file: &str, entities: &str) -> &Self {
        self.write(file, format!("{{ \"version\": 1, \"entities\": [\n{entities}] }}"))
    }

    pub(crate) fn image(&self, file: &str, side: u32, colour: [u8; 4]) -> &Self {
        self.write(file, Image::from_fn(UVec2::splat(side), |_, _| colour).unwrap().to_png())
    }

    pub(crate) fn builder(&self) -> GameBuilder {
        Lab::builder(self.game.path()).data(self.data())
    }

    pub(crate) fn open(&self) -> Lab {
        Lab(self.builder().open().unwrap())
    }

    pub(crate) fn watch(&self) -> Lab {
        Lab(self.builder().watch(true).open().unwrap())
    }

    pub(crate) fn resume(&self, slot: &str) -> Lab {
        Lab(self.builder().load(slot).open().unwrap())
    }

    /// The command, in its folder.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = caffeine();
        command.current_dir(self.game.path()).args(arguments.split(' '));
        if arguments.starts_with("run") {
            command.arg("--headless").arg("--data").arg(self.data());
        }
        command
    }

    /// A game that plays itself through scenes, transitions and saves, with more pictures than its cache holds.
    pub(crate) fn saga() -> Self {
        let project = Self::new("saga", "[limits]\nasset_cache_mb = 1");
        let pair = r#"{ "name": "Top", "components": { "Position2D": {}, "lab.Mote": { "friend": "Below" } } },
            { "name": "Below", "parent": "Top", "components": { "Position2D": { "x": 4 } } }"#;
        project
            .scene("pair.json", pair)
            .scene("b.json", r#"{ "prefab": "pair.json", "components": { "Sprite": { "texture": "3.png" } } }"#)
            .scene("wipe.json", "");
        project.with_sheet().with_rig().map(&super::tile_layer(r#"id="1" name="Ground""#, "022000 000330 111111"));
        (0..5).for_each(|index| _ = project.image(&format!("{index}.png"), 300, [255; 4]));
        (0..3).for_each(|index| _ = project.write(&format!("{index}.wav"), super::tone(440.0, 0.5, 0.3)));
        project
    }
}
