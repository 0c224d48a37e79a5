//! The sound of a game in a window.

use crate::game::Game;
use caffeine_audio::{Output, SAMPLE_RATE};
use caffeine_diagnostics::{info, warn};
use caffeine_platform::{AudioDevice, Platform};
use std::time::Duration;

/// A fade, and what the device holds beyond it.
const LAST_FADE: Duration = Duration::from_millis(50);

/// The system's default device, whenever there is one.
pub(super) struct Speaker(Option<AudioDevice>);

impl Speaker {
    pub(super) fn open(platform: &Platform, game: &mut Game) -> Self {
        let device = AudioDevice::new(platform);
        let mut device = device.inspect_err(|error| warn!("audio", "{error}; the game runs without sound")).ok();
        if let Some(Err(error)) = device.as_mut().map(|device| connect(device, game)) {
            warn!("audio", "{error}; the game runs without sound until a device is plugged in");
        }
        Self(device)
    }

    /// Once a frame, after the events have been taken.
    pub(super) fn follow(&mut self, game: &mut Game, is_paused: bool) {
        let Some(device) = &mut self.0 else { return };
        let changes = device.take_changes();
        if changes.removed {
            info!("audio", "a device has gone; the sound moves to another if there is one");
        }
        if changes.added && !device.is_playing() && connect(device, game).is_ok() {
            info!("audio", "a device has come, and plays the sound");
        }
        if let Some(output) = game.audio.device.as_mut().filter(|_| is_paused) {
            output.hold();
        }
    }

    /// Cutting the sound off would click.
    pub(super) fn close(self, game: &mut Game) {
        if let Some(mut output) = game.audio.device.take().filter(|output| output.channels() > 0) {
            output.hold();
            std::thread::sleep(LAST_FADE);
        }
    }
}

fn connect(device: &mut AudioDevice, game: &mut Game) -> Result<(), caffeine_platform::PlatformError> {
    let (output, mut mixer) = Output::new(game.manifest().game_loop.tick_rate);
    device.play(SAMPLE_RATE, move |samples| mixer.render(samples))?;
    game.audio.device = Some(output);
    Ok(())
}
