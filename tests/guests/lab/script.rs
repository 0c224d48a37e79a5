//! How a test and a guest talk. The test defines `Script` natively, and sets its cue.

use caffeine_sdk::prelude::*;

#[derive(Resource, Clone, Copy, Default)]
#[caffeine(view = "Script")]
pub struct Script {
    /// What the guest is to do.
    pub cue: Text<256>,
    /// What it saw.
    pub answer: Text<1024>,
}

#[allow(dead_code, reason = "not every guest takes cues")]
pub fn cued(cue: &str) -> bool {
    resource::<Script>().cue == cue
}
