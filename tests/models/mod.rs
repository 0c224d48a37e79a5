//! 3D models in a running game: their files, clips, blends and bones.

mod blends;
mod clips;
mod corpus;
mod files;
mod guests;

use crate::animation::listen;
use crate::support::{GAITS, Lab, rig, small_game};
use caffeine::glam::{Affine3A, Vec3};
use caffeine::types::{AnimationMachine, AnimationParameter, Model3D, SkeletalAnimator};
use caffeine::{Entity, Game};
use caffeine_graphics::model::{Model, Poses};
use std::sync::{Arc, Mutex};

const STEERED: &str = r#""SkeletalAnimator": {}, "AnimationMachine": { "machine": "gaits.json" }"#;

/// A game without guests, with one animated entity.
struct Stage {
    game: Game,
    hero: Entity,
    heard: Arc<Mutex<Vec<String>>>,
    folder: tempfile::TempDir,
}

impl Stage {
    fn new(components: &str) -> Self {
        Self::with(components, "", &[])
    }

    /// `others` are more entities, each after a comma.
    fn with(components: &str, others: &str, files: &[(&str, &[u8])]) -> Self {
        let shown = r#""Transform3D": {}, "Model3D": { "model": "rig.caf" }"#;
        let folder =
            small_game("", &format!(r#"{{ "name": "Hero", "components": {{ {shown}, {components} }} }}{others}"#));
        for (file, content) in [("rig.caf", &rig().to_caf()[..]), ("gaits.json", GAITS.as_bytes())].iter().chain(files)
        {
            std::fs::write(folder.path().join(file), content).unwrap();
        }
        let mut game = Lab::builder(folder.path()).watch(true).open().unwrap();
        Self { heard: listen(&mut game), hero: game.world().find("Hero").unwrap(), game, folder }
    }

    fn animator(&mut self) -> &mut SkeletalAnimator {
        self.game.world_mut().get_mut(self.hero).unwrap()
    }

    fn set(&mut self, name: &str, value: f32) {
        let parameters = &mut self.game.world_mut().get_mut::<AnimationMachine>(self.hero).unwrap().parameters;
        parameters.retain(|parameter| parameter.name != name);
        parameters.push(AnimationParameter { name: name.into(), value }).unwrap();
    }

    fn run(&mut self, ticks: usize) -> &mut Self {
        (0..ticks).for_each(|_| self.game.step().unwrap());
        self
    }

    /// The events since the last time: `.` for an end, and a state in brackets.
    fn heard(&mut self) -> String {
        self.heard.lock().unwrap().drain(..).collect()
    }

    /// Every node, as a picture shows it that lags so much of a tick.
    fn placed(&self, lag: f32) -> Vec<Affine3A> {
        let (world, asset) = (self.game.world(), self.game.world().get::<Model3D>(self.hero).unwrap().model);
        let model = self.game.assets().get::<Model>(asset).unwrap();
        let posed = world.host::<Poses>().unwrap().get(self.hero, asset, &model);
        (0..model.nodes().len()).map(|node| model.place_node(posed, lag, node)).collect()
    }

    /// How far the clip has come, and the mean of the clips' numbers, in hundredths.
    fn clock(&self) -> [i32; 2] {
        (Vec3::from(self.placed(0.0)[0].translation).truncate() * 100.0).round().as_ivec2().into()
    }
}
