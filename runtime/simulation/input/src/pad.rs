use glam::Vec2;

use crate::control::PadControl;
use crate::{PadAxis, PadButton, PadId};

// A stick or trigger that rests near one threshold would chatter as a button, so there are two.
const PRESS_BEYOND: f32 = 0.5;
const RELEASE_WITHIN: f32 = 0.35;

/// A connected gamepad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pad {
    pub(crate) id: PadId,
    /// From 1: the lowest that was free when it was plugged in.
    pub(crate) number: u32,
    /// One bit for each [`PadControl::slot`].
    pub(crate) down: u32,
    raw: [f32; PadAxis::ALL.len()],
    /// With the dead zone taken out.
    axes: [f32; PadAxis::ALL.len()],
}

impl Pad {
    pub(crate) fn at_rest(id: PadId, number: u32) -> Self {
        Self { id, number, down: 0, raw: Default::default(), axes: Default::default() }
    }

    pub(crate) fn set_button(&mut self, button: PadButton, down: bool) {
        self.set_slot(button as usize, down);
    }

    pub(crate) fn set_axis(&mut self, axis: PadAxis, value: f32, dead_zone: f32) {
        let value = if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        let index = axis as usize;
        self.raw[index] = value;
        if matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger) {
            self.axes[index] = rescale(value, dead_zone);
        } else {
            // Radial, since a dead zone on each axis would snap slight diagonals to the axes.
            let x = index & !1;
            let stick = Vec2::from_slice(&self.raw[x..]);
            let live = stick.normalize_or_zero() * rescale(stick.length(), dead_zone);
            live.write_to_slice(&mut self.axes[x..]);
        }
        for control in PadControl::all() {
            if let (Some(value), Some(slot)) = (self.analogue(control), control.slot()) {
                let was_down = self.down & (1 << slot) != 0;
                self.set_slot(slot, value > if was_down { RELEASE_WITHIN } else { PRESS_BEYOND });
            }
        }
    }

    /// `None` for a plain button.
    pub(crate) fn analogue(&self, control: PadControl) -> Option<f32> {
        match control {
            PadControl::Button(_) => None,
            PadControl::Axis(axis) => Some(self.axes[axis as usize]),
            PadControl::Lean(stick, direction) => {
                let (axis, sign) = stick.axis(direction);
                Some((self.axes[axis as usize] * sign).max(0.0))
            }
        }
    }

    fn set_slot(&mut self, slot: usize, down: bool) {
        self.down = self.down & !(1 << slot) | u32::from(down) << slot;
    }
}

/// Stretches what lies beyond the dead zone over 0 to 1, so that the value does not jump at its edge.
fn rescale(length: f32, dead_zone: f32) -> f32 {
    ((length - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
