//! Where the parts of a control are. Input and painting both ask here, so they agree.

use caffeine_schema::Rect;
use glam::{Vec2, vec2};

use super::{Node, inset, rect};

const THUMB_WIDTH: f32 = 5.0;
const THUMB_MARGIN: f32 = 3.0;
const MIN_THUMB_LENGTH: f32 = 24.0;

impl Node {
    /// The side of a checkbox's box, and of a slider's knob.
    pub(crate) fn knob_size(&self) -> f32 {
        (1.25 * self.em()).round()
    }

    /// The room that a checkbox's box takes before its text.
    pub(crate) fn indent(&self) -> f32 {
        self.knob_size() + if self.laid.text.is_some() { (0.625 * self.em()).round() } else { 0.0 }
    }

    pub(crate) fn check_box(&self) -> Rect {
        let (inner, side) = (self.inner(), self.knob_size());
        rect(vec2(inner.x, inner.center().y - side / 2.0), Vec2::splat(side))
    }

    /// The room for a slider's text. It has some to spare, so that the track keeps its length as digits come and go.
    pub(crate) fn readout_width(&self) -> f32 {
        self.laid.text.as_ref().map_or(0.0, |text| (text.size().x + 0.5 * self.em()).max(3.25 * self.em()))
    }

    /// The line, with no height, that the middle of a slider's knob moves on.
    pub(crate) fn travel(&self) -> Rect {
        let (inner, knob) = (self.inner(), self.knob_size());
        Rect::new(inner.x + knob / 2.0, inner.center().y, (inner.width - knob - self.readout_width()).max(1.0), 0.0)
    }

    /// Where a field's text starts, when it has scrolled by `shift`.
    pub(crate) fn field_origin(&self, shift: f32) -> Vec2 {
        let spare = self.inner().size() - self.text_size();
        self.inner().min() + vec2(spare.x.max(0.0) * self.look.alignment.x - shift, spare.y / 2.0)
    }

    /// The strip along a list's far edge in which its thumb moves.
    pub(crate) fn gutter(&self) -> Rect {
        let (axis, whole) = (self.flow.scroll_axis(), self.rect());
        let (mut corner, mut size) = (whole.min(), whole.size());
        size[1 - axis] = THUMB_WIDTH + 2.0 * THUMB_MARGIN;
        corner[1 - axis] = whole.max()[1 - axis] - size[1 - axis];
        let mut ends = Vec2::ZERO;
        ends[axis] = THUMB_MARGIN;
        inset(rect(corner, size), ends)
    }

    /// The thumb of a list that overflows, and how far that can move.
    pub(crate) fn thumb(&self) -> (Rect, f32) {
        let (axis, rail) = (self.flow.scroll_axis(), inset(self.gutter(), Vec2::splat(THUMB_MARGIN)));
        let (mut corner, mut size, seen) = (rail.min(), rail.size(), self.laid.size[axis]);
        size[axis] = (size[axis] * seen / (seen + self.laid.overflow)).max(MIN_THUMB_LENGTH.min(size[axis] / 2.0));
        let play = rail.size()[axis] - size[axis];
        corner[axis] += play * self.content.value / self.laid.overflow;
        (rect(corner, size), play)
    }
}
