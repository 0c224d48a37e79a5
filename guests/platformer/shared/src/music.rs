//! Each scene's file names its music.

use caffeine_sdk::prelude::*;

#[derive(Resource, Clone, Copy, Default)]
pub struct Soundtrack {
    /// With none, the music of the scene before plays on.
    music: Asset,
}

pub fn play(soundtrack: Res<Soundtrack>) {
    if !soundtrack.music.is_none() {
        audio::cross_fade(soundtrack.music, 1.0);
    }
}
