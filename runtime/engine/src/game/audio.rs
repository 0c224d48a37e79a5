//! Sound, after each tick's systems.

use super::Game;
use crate::scene::Scene;
use crate::stack::Stack;
use caffeine_assets::Assets;
use caffeine_audio::{Cues, Held, Offline, Output, Pace, Stage, Voices};
use caffeine_diagnostics::profiler;
use caffeine_ecs::Time;
use caffeine_graphics::Camera2D;

type Listener = Box<dyn FnMut(&[f32]) + Send>;

/// What listens to a game. None of it changes what the game does.
pub(crate) struct Audio {
    held: Held,
    cues: Cues,
    pub(crate) device: Option<Output>,
    recording: Option<(Offline, Listener)>,
    /// While ticks run that nobody sees.
    pub(crate) is_muted: bool,
    /// While they run slower than the device does.
    pub(crate) is_slowed: bool,
}

impl Audio {
    pub(super) fn new(assets: &Assets) -> Self {
        Self {
            held: Held::new(assets.clone()),
            cues: Cues::default(),
            device: None,
            recording: None,
            is_muted: false,
            is_slowed: false,
        }
    }
}

impl Game {
    /// Mixes the game's sound at the end of each tick from now on, and gives it to `listener`: one tick of samples at
    /// [`SAMPLE_RATE`](crate::audio::SAMPLE_RATE), left and right in turns. It replaces any earlier listener.
    pub fn on_audio(&mut self, listener: impl FnMut(&[f32]) + Send + 'static) {
        self.audio.recording = Some((Offline::new(self.manifest().game_loop.tick_rate), Box::new(listener)));
    }

    /// Outputs hear the state as the systems have left it, and only then does it move on. So a new voice is heard from
    /// its first sample, however short it is.
    pub(super) fn tick_audio(&mut self) {
        let _scope = profiler::scope("audio");
        let dt = f64::from(self.manifest().game_loop.tick_rate).recip();
        let (stack, assets, console) = (&mut self.stack, &self.services.assets, &mut self.services.stores.console);
        for scene in stack.all_mut() {
            let library = scene.library().clone();
            caffeine_audio::prepare(&mut scene.world, assets, &library);
        }
        console.prepare(assets, |owner| stack.all().any(|scene| owner.is_in(scene.library())));

        self.give_cues(dt);

        let (stack, assets, console) = (&mut self.stack, &self.services.assets, &mut self.services.stores.console);
        if !console.is_paused() {
            let top = stack.scenes.len() - 1;
            for (index, scene) in stack.all_mut().enumerate() {
                let pace = pace(scene, dt, index >= top);
                caffeine_audio::advance(&mut scene.world, assets, pace);
            }
            console.advance(assets, dt);
        }
        self.hold_sounds();
    }

    /// Keeps the sounds that are playing in memory.
    pub(crate) fn hold_sounds(&mut self) {
        let voices = self.stack.all().filter_map(|scene| scene.world.host()).flat_map(Voices::iter);
        self.audio.held.follow(voices.chain(self.services.stores.console.tracks()));
    }

    fn give_cues(&mut self, dt: f64) {
        let Audio { cues, device, recording, is_muted, is_slowed, .. } = &mut self.audio;
        if *is_muted || (device.is_none() && recording.is_none()) {
            return;
        }
        let (stack, assets, console) = (&self.stack, &self.services.assets, &self.services.stores.console);
        let cues = cues.gather(console, stages(stack, dt), assets, dt);
        match device {
            Some(output) if console.is_paused() || *is_slowed => output.hold(),
            Some(output) => output.follow(cues),
            None => {}
        }
        if let Some((offline, listener)) = recording {
            listener(offline.tick(cues, console.is_paused()));
        }
    }
}

fn pace(scene: &Scene, dt: f64, is_running: bool) -> Pace {
    Pace { dt, scale: scene.world.resource::<Time>().scale, is_running }
}

fn stages(stack: &Stack, dt: f64) -> impl Iterator<Item = Stage<'_>> {
    // A scene's sounds fade out with its picture. Those of the next start at their full volume.
    let leaving = stack.effect.as_ref().filter(|effect| !effect.timing.revealing);
    let gain = 1.0 - leaving.map_or(0.0, |effect| effect.cover(1.0).a);
    let top = stack.scenes.len() - 1;
    stack.all().enumerate().map(move |(index, scene)| {
        let (camera, limits) = (scene.world.resource::<Camera2D>(), &scene.library().game().manifest().limits);
        Stage {
            id: scene.seed,
            world: &scene.world,
            pace: pace(scene, dt, index >= top),
            camera: (camera.position, camera.rotation.to_radians()),
            gain,
            most: [limits.voices as usize, limits.mods.voices as usize],
        }
    })
}
