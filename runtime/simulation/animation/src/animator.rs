use caffeine_schema::{Asset, Component};
use glam::Vec2;

use crate::{Label, Playback};

/// Plays a clip on the entity's `Sprite`, of which it sets `texture` and `source`. The entity gets one if it has none.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Animator {
    /// A sprite sheet, or an image that `frame_size` cuts into a grid.
    pub sheet: Asset,
    /// A clip of the sheet, or frames by number as in `4-7`, `7-4` or `4`. Empty means all frames. Changing it plays
    /// the new one from its start.
    pub clip: Label,
    /// A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again.
    pub next: Label,
    /// For an image, the pixels of one frame. A side of 0 is the image's height, which suits a row of squares.
    pub frame_size: Vec2,
    /// Frames in a second, in place of the clip's own timing. 0 keeps that.
    pub fps: f32,
    /// Multiplies the pace. 0 holds the frame, and a negative value plays backwards.
    pub speed: f32,
    /// The seconds that the next change of `clip` takes to cross-fade.
    pub fade: f32,
    /// What happens at the end of the clip.
    pub playback: Playback,
    /// Holds the frame, the cross-fade and the transitions of a machine.
    pub paused: bool,
    /// Plays in real time, whatever the scene's time scale.
    pub real_time: bool,
    /// Whether the clip has begun. Clear it, and set `time`, to play from there.
    pub started: bool,
    /// Seconds into the clip, over all its loops. Setting it jumps, without the events in between.
    pub time: f64,
    /// The clip that `time` is about. The engine sets this and the fields below.
    pub playing: Label,
    /// The frame that shows, counted from the clip's first.
    pub frame: u32,
    /// The seconds of the cross-fade that began last.
    pub fade_length: f32,
    /// Whether a clip that does not loop stands at its end.
    pub finished: bool,
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            sheet: Asset::NONE,
            clip: Label::default(),
            next: Label::default(),
            frame_size: Vec2::ZERO,
            fps: 0.0,
            speed: 1.0,
            fade: 0.0,
            playback: Playback::Default,
            paused: false,
            real_time: false,
            started: false,
            time: 0.0,
            playing: Label::default(),
            frame: 0,
            fade_length: 0.0,
            finished: false,
        }
    }
}
