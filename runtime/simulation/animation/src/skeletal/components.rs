use caffeine_schema::{Component, List, Record};

use crate::{Label, Playback};

/// Plays a clip of the entity's `Model3D`: its bones, other nodes and morph targets move.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SkeletalAnimator {
    /// A clip's name, or its number from 0. Empty means the first. Changing it plays the new one from its start.
    pub clip: Label,
    /// A clip to go on with once this one has ended. Then this is emptied, and `playback` is the default again.
    pub next: Label,
    /// Multiplies the pace. 0 holds the pose, and a negative value plays backwards.
    pub speed: f32,
    /// The seconds that the next change of `clip` takes to cross-fade.
    pub fade: f32,
    /// Seconds into the clip, over all its loops. Setting it jumps, without the events in between.
    pub time: f64,
    /// The seconds that have been played, by which the clips of a blend go that are not in sync.
    pub elapsed: f64,
    /// The seconds of one pass through the clip or the blend. The engine sets this, `playing`, `leaving` and `finished`.
    pub length: f32,
    /// The clip that `time` is about.
    pub playing: Label,
    /// What happens at the end of the clip. By default it loops.
    pub playback: Playback,
    /// Holds the clip, the cross-fade and the transitions of a machine.
    pub paused: bool,
    /// Plays in real time, whatever the scene's time scale.
    pub real_time: bool,
    /// Whether the clip has begun. Clear it, and set `time`, to play from there.
    pub started: bool,
    /// Whether a clip that does not loop stands at its end.
    pub finished: bool,
    /// What a cross-fade leads away from.
    pub leaving: SkeletalFade,
}

impl Default for SkeletalAnimator {
    fn default() -> Self {
        Self {
            clip: Label::default(),
            next: Label::default(),
            speed: 1.0,
            fade: 0.2,
            time: 0.0,
            elapsed: 0.0,
            length: 0.0,
            playing: Label::default(),
            playback: Playback::Default,
            paused: false,
            real_time: false,
            started: false,
            finished: false,
            leaving: SkeletalFade::default(),
        }
    }
}

/// A cross-fade of a `SkeletalAnimator`.
#[derive(Record, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct SkeletalFade {
    /// How much of the pose is still the old one: from 1 down to 0, where it is over.
    pub share: f32,
    /// The seconds of all of it.
    pub seconds: f32,
    /// How many passes the old clip has played.
    pub passes: f64,
    /// And how many seconds.
    pub elapsed: f64,
    /// The old clip, which plays on.
    pub clip: Label,
    /// The state of a machine that it was of.
    pub state: Label,
    /// What happens at its end.
    pub playback: Playback,
    /// Whether the old pose stands still instead, as it does when one cross-fade has interrupted another.
    pub held: bool,
}

/// The weight of a morph target.
#[derive(Record, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct MorphWeight {
    /// The target's name, or for one without a name its number in its mesh.
    pub name: Label,
    /// 0 is none of it, and 1 all. One that is not finite is passed over.
    pub value: f32,
}

/// Sets morph targets of the entity's `Model3D`, such as a smile, over whatever its clips say of them.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct MorphWeights {
    /// Targets that are not listed follow the clips.
    pub weights: List<MorphWeight, 16>,
}
