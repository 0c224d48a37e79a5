//! The look of each control, in each of its states.

use caffeine_graphics::BoxStyle;
use caffeine_schema::{Color, Rect};
use glam::{Vec2, vec2};

use super::Brush;
use crate::state::Editing;
use crate::tree::{inset, mix, readable_on, rect};

/// The seconds for which the caret shows, and then does not.
const BLINK: f32 = 0.55;

impl Brush<'_> {
    /// The shape of something sunk in, whose edge lights up under the pointer.
    fn well(&self) -> BoxStyle {
        let look = &self.node.look;
        BoxStyle { border: mix(look.shape.border, look.text_color, 0.3 * self.fade.hover), ..look.shape }
    }

    /// The accent, which goes grey on a control that is off.
    fn accent(&self) -> Color {
        mix(self.node.look.accent, self.tree.theme.text_color, self.fade.off)
    }

    fn lit(&self, color: Color) -> Color {
        mix(mix(color, Color::WHITE, 0.18 * self.fade.hover), Color::BLACK, 0.15 * self.fade.press)
    }

    pub(super) fn button(&mut self) {
        let (look, fade) = (&self.node.look, self.fade);
        let fill = mix(mix(look.shape.fill, look.hover, fade.hover.max(0.6 * fade.focus)), look.pressed, fade.press);
        let border = mix(look.shape.border, look.text_color, 0.14 * fade.hover * (1.0 - fade.press));
        // Whatever its colour, a button that is off looks like any other that is.
        let (theme, off) = (&self.tree.theme, fade.off * fill.a);
        let (fill, border) = (mix(fill, theme.control_color, off), mix(border, theme.border_color, off));
        self.backdrop(BoxStyle { fill, border, ..look.shape });
        let sunk = rect(self.node.inner().min() + vec2(0.0, fade.press.round()), self.node.inner().size());
        self.text(sunk, look.alignment, mix(look.text_color, theme.text_color, off));
        self.ring(self.node.rect(), look.shape.radius);
    }

    pub(super) fn checkbox(&mut self) {
        let (look, check, inner) = (&self.node.look, self.fade.check, self.node.inner());
        let (area, well, accent) = (self.node.check_box(), self.well(), self.lit(self.accent()));
        // An empty box is small, and needs more of an edge than a field does.
        let (fill, border) =
            (mix(well.fill, accent, check), mix(mix(well.border, look.text_color, 0.15), accent, check));
        self.painter.rect(inset(area, Vec2::splat(self.fade.press)), BoxStyle { fill, border, ..well });
        if check > 0.0 {
            let [start, turn, end] =
                [vec2(0.27, 0.52), vec2(0.43, 0.68), vec2(0.73, 0.34)].map(|at| area.min() + at * area.size());
            let (width, color) = (0.115 * area.width, readable_on(self.accent()).with_alpha((2.0 * check).min(1.0)));
            self.painter.line(start, turn, width, color);
            self.painter.line(turn, turn.lerp(end, check), width, color);
        }
        let indent = vec2(self.node.indent(), 0.0);
        self.text(rect(inner.min() + indent, inner.size() - indent), look.alignment, look.text_color);
        self.ring(area, well.radius);
    }

    pub(super) fn slider(&mut self) {
        let (node, look, travel) = (self.node, &self.node.look, self.node.travel());
        let (knob, thickness) = (node.knob_size(), (0.5 * node.em()).round());
        let track = inset(travel, -vec2(knob, thickness) / 2.0);
        let middle = vec2(travel.x + travel.width * node.content.fraction(), travel.y);
        let radius = look.shape.radius.min(thickness / 2.0);
        self.painter.rect(track, BoxStyle { radius, ..self.well() });
        self.painter.rect(Rect { width: middle.x - track.x, ..track }, BoxStyle::filled(self.accent(), radius));

        let side = knob * (0.9 + 0.1 * self.fade.hover.max(self.fade.press));
        let (area, radius) = (rect(middle - side / 2.0, Vec2::splat(side)), (1.25 * look.shape.radius).min(side / 2.0));
        self.painter.shadow(Rect { y: area.y + 1.0, ..area }, radius, 0.25 * knob, Color::BLACK.with_alpha(0.5));
        let fill = mix(self.tree.theme.text_color, look.accent, 0.35 * self.fade.press);
        self.painter.rect(area, BoxStyle::filled(fill, radius));
        self.ring(area, radius);
        self.text(node.inner(), vec2(1.0, 0.5), look.text_color.with_alpha(0.8 * look.text_color.a));
    }

    pub(super) fn progress_bar(&mut self) {
        let (look, area) = (&self.node.look, self.node.rect());
        self.backdrop(look.shape);
        // The fill is all of the bar, cut off, so that a short one keeps the bar's own corners.
        let edge = area.x + area.width * self.node.content.fraction();
        self.painter.push_clip(Rect { x: edge, width: area.max().x - edge, ..area });
        self.text(area, look.alignment, look.text_color);
        self.painter.pop();
        self.painter.push_clip(Rect { width: edge - area.x, ..area });
        self.painter
            .rect(area, BoxStyle { fill: look.accent, border: mix(look.accent, Color::WHITE, 0.18), ..look.shape });
        self.text(area, look.alignment, readable_on(look.accent));
        self.painter.pop();
    }

    pub(super) fn list(&mut self) {
        let look = &self.node.look;
        self.backdrop(look.shape);
        if self.node.laid.overflow > 0.0 {
            let alpha = 0.22 + 0.16 * self.fade.hover + 0.2 * self.fade.press;
            let (thumb, _) = self.node.thumb();
            let radius = look.shape.radius.min(thumb.size().min_element() / 2.0);
            self.painter.rect(thumb, BoxStyle::filled(look.text_color.with_alpha(alpha), radius));
        }
        self.ring(self.node.rect(), look.shape.radius);
    }

    pub(super) fn field(&mut self, shown: &str, editing: Option<&Editing>, blink: f32) {
        let (node, look, well) = (self.node, &self.node.look, self.well());
        let lit = if editing.is_some() { self.fade.focus } else { 0.0 };
        self.backdrop(BoxStyle { border: mix(well.border, look.accent, lit), ..well });
        match editing {
            Some(_) => {
                let glow =
                    BoxStyle::outlined(look.accent.with_alpha(0.28 * lit), 3.0, well.radius + well.radius.min(3.0));
                self.painter.rect(inset(node.rect(), Vec2::splat(-3.0)), glow);
            }
            None => self.ring(node.rect(), well.radius),
        }

        let Some(text) = &node.laid.text else { return };
        let origin = node.field_origin(editing.map_or(0.0, |editing| editing.shift));
        let caret = editing.map(|editing| editing.caret(if node.content.is_hint { "" } else { shown }));
        self.painter.push_clip(inset(node.rect(), vec2(node.look.padding.x - 2.0, 0.0)));
        for part in caret.iter().flat_map(|caret| text.selection(caret.selection())) {
            self.painter.fill(rect(origin + part.min(), part.size()), look.accent.with_alpha(0.35));
        }
        let alpha = if node.content.is_hint { 0.4 } else { 1.0 };
        self.painter.text(origin, text, look.text_color.with_alpha(alpha * look.text_color.a));
        if let Some(caret) = caret.filter(|caret| caret.selection().is_empty() && blink % (2.0 * BLINK) < BLINK) {
            let (place, width) = (text.caret(caret.at), (node.em() / 10.0).round().max(1.0));
            self.painter
                .fill(rect(origin + place.min() - vec2(width / 2.0, 0.0), vec2(width, place.height)), look.accent);
        }
        self.painter.pop();
    }
}
