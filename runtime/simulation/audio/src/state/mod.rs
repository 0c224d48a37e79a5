//! What plays, as simulation knows it.

mod console;
mod edits;
mod emitter;
mod emitters;
mod held;
mod loan;
mod voice;
mod voices;

pub use console::{Bus, Console};
pub use edits::Edits;
pub use emitter::{AudioEmitter, AudioListener};
pub(crate) use emitters::Emitters;
pub use held::Held;
pub use voice::{Edit, Owner, Place, Voice, VoiceId};
pub use voices::Voices;

use caffeine_assets::Assets;
use caffeine_ecs::World;
use caffeine_package::Library;

/// How a scene's sounds move in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Real seconds.
    pub dt: f64,
    /// The scene's time scale.
    pub scale: f32,
    /// Whether the scene is running, and not paused below another.
    pub is_running: bool,
}

impl Pace {
    /// Seconds of a sound in a real second, or 0 if it stands still.
    pub(crate) fn speed(self, pitch: f32, real_time: bool) -> f32 {
        /// The mixer's work grows with the speed, and at the other end nothing is left to hear.
        const SPEEDS: (f32, f32) = (1.0 / 16.0, 4.0);
        let scale = if real_time { 1.0 } else { self.scale };
        if scale > 0.0 { (pitch * scale).clamp(SPEEDS.0, SPEEDS.1) } else { 0.0 }
    }

    /// Where a sound is a tick later, or nothing if it has ended by then.
    pub(crate) fn later(self, time: f64, speed: f32, seconds: f64, looped: bool) -> Option<f64> {
        // A sum of ticks is a little off, and a sound of 30 ticks should not last 31.
        const SLACK: f64 = 1e-9;
        let later = time + self.dt * f64::from(speed);
        if looped { Some(later % seconds) } else { (later + SLACK < seconds).then_some(later) }
    }
}

/// After a tick's systems: loads what a scene plays, and ends what cannot be played. `library` is the scene's.
///
/// Only what the game itself has chosen is loaded on this thread. Here no mod could be charged for the wait.
pub fn prepare(world: &mut World, assets: &Assets, library: &Library) {
    world.host_mut::<Voices>().prepare(assets, |owner| owner.is_in(library));
    world.with_host(|emitters: &mut Emitters, world| emitters.prepare(world, assets, library));
}

/// Once outputs have had their cues: moves a scene's sounds on by a tick.
pub fn advance(world: &mut World, assets: &Assets, pace: Pace) {
    world.host_mut::<Voices>().advance(assets, pace);
    if pace.is_running {
        world.with_host(|emitters: &mut Emitters, world| emitters.advance(world, assets, pace));
    }
}
