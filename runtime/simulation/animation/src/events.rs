use caffeine_schema::{Entity, Enum, Event};

use crate::Label;

/// What an animation tells of.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum AnimationEventKind {
    /// What a guest sees in the place of a kind that was added after it was built.
    Other,
    /// A frame, or a moment of a model's clip, that has an event was reached or passed.
    #[default]
    Frame,
    /// A clip that does not loop has played to its end.
    Ended,
    /// A machine has entered a state.
    Entered,
}

/// Something has happened in an entity's animation. For a mod's entity it comes only if that mod may publish it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnAnimation {
    /// The one that is animated.
    pub entity: Entity,
    /// The name of the frame's event, of the clip that has ended, or of the state that was entered.
    pub name: Label,
    /// The clip that plays.
    pub clip: Label,
    /// The frame, counted from the clip's first. It is 0 for a state, and for a model.
    pub frame: u32,
    /// What has happened.
    pub kind: AnimationEventKind,
}

/// As `OnAnimation`, for the entities of mods. Any mod may read it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnModAnimation {
    /// The one that is animated.
    pub entity: Entity,
    /// The name of the frame's event, of the clip that has ended, or of the state that was entered.
    pub name: Label,
    /// The clip that plays.
    pub clip: Label,
    /// The frame, counted from the clip's first. It is 0 for a state, and for a model.
    pub frame: u32,
    /// What has happened.
    pub kind: AnimationEventKind,
}

impl From<OnAnimation> for OnModAnimation {
    fn from(OnAnimation { entity, name, clip, frame, kind }: OnAnimation) -> Self {
        Self { entity, name, clip, frame, kind }
    }
}
