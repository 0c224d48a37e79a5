/// A button or an action during one tick.
///
/// After a tap that began and ended between two ticks, all three are true for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ButtonState {
    /// It is down, or went down since the last tick.
    pub pressed: bool,
    /// It went down since the last tick.
    pub just_pressed: bool,
    /// It went up since the last tick.
    pub just_released: bool,
}

/// Whether something is down, and what it has done since the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Switch {
    pub(crate) down: bool,
    was_down: bool,
    went_down: bool,
    went_up: bool,
}

impl Switch {
    /// Returns whether that changed it.
    pub(crate) fn set(&mut self, down: bool) -> bool {
        let changed = self.down != down;
        self.down = down;
        self.went_down |= changed && down;
        self.went_up |= changed && !down;
        changed
    }

    /// Whether [`set`](Self::set) would make an edge that this tick already has.
    pub(crate) fn would_repeat(self, down: bool) -> bool {
        self.down != down && if down { self.went_down } else { self.went_up }
    }

    pub(crate) fn state(self) -> ButtonState {
        ButtonState { pressed: self.down || self.went_down, just_pressed: self.went_down, just_released: self.went_up }
    }

    pub(crate) fn end_tick(&mut self) {
        *self = Self { down: self.down, was_down: self.down, ..Self::default() };
    }

    /// Keeps only the release of what the last tick saw held, or the game would wait for it for ever.
    pub(crate) fn drop_edges(&mut self) {
        self.went_down = false;
        self.went_up = self.was_down && !self.down;
    }
}
