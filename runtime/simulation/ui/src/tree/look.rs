//! A widget's colours and measures: its own style, over what it inherits, over the theme.

use caffeine_animation::Lifetime;
use caffeine_ecs::World;
use caffeine_graphics::{BoxStyle, TextAlign, TextStyle};
use caffeine_schema::{Asset, Color, Entity};
use glam::{Vec2, vec2};

use super::{Kind, each_set_or, set_or};
use crate::types::{Button, ButtonKind, Label, LabelKind, UIStyle, UITheme};

const FONT_SIZES: [f32; 2] = [1.0, 512.0];

#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) shape: BoxStyle,
    /// What `shape.fill` turns into.
    pub(crate) hover: Color,
    pub(crate) pressed: Color,
    pub(crate) shadow: f32,
    pub(crate) text_color: Color,
    pub(crate) accent: Color,
    pub(crate) text_style: TextStyle,
    pub(crate) alignment: Vec2,
    pub(crate) padding: Vec2,
    pub(crate) opacity: f32,
    /// Whether it has a box behind its text. Text straight over the game gets a shadow.
    pub(crate) is_backed: bool,
}

impl Look {
    /// What widgets with no parent inherit.
    pub(super) fn of_theme(theme: &UITheme) -> Self {
        Self {
            shape: BoxStyle::default(),
            hover: Color::TRANSPARENT,
            pressed: Color::TRANSPARENT,
            shadow: 0.0,
            text_color: theme.text_color,
            accent: theme.accent_color,
            text_style: TextStyle { font: theme.font, ..TextStyle::sized(font_size(theme.font_size, 16.0)) },
            alignment: Vec2::ZERO,
            padding: Vec2::ZERO,
            opacity: 1.0,
            is_backed: false,
        }
    }

    pub(super) fn new(entity: Entity, kind: Kind, parent: &Self, theme: &UITheme, world: &World) -> Self {
        let (plain, button) = (UIStyle::default(), world.get::<Button>(entity));
        let own = world.get::<UIStyle>(entity).unwrap_or(&plain);
        let mut look = parent.handed_down(own);
        if let Some(life) = world.get::<Lifetime>(entity).filter(|life| life.seconds < life.fade) {
            look.opacity *= set_or(life.seconds / life.fade, 0.0).min(1.0);
        }
        if let Some(label) = world.get::<Label>(entity).filter(|_| kind == Kind::Label) {
            look.dress_label(label.kind, theme);
        }
        look.text_style.size = font_size(own.font_size, look.text_style.size);
        look.dress(kind, theme);
        button.into_iter().for_each(|button| look.dress_button(button, own, theme));
        look.restyle(own);
        let toward = if kind == Kind::Button { look.text_color } else { theme.text_color };
        look.derive_states(toward, button);
        look.is_backed |= look.shape.fill.a > 0.5 && !matches!(kind, Kind::Checkbox | Kind::Slider);
        look
    }

    /// The parts that children inherit, with a child's own.
    fn handed_down(&self, own: &UIStyle) -> Self {
        let font = if own.font == Asset::NONE { self.text_style.font } else { own.font };
        Self {
            shape: BoxStyle::default(),
            shadow: 0.0,
            accent: color_or(own.accent_color, self.accent),
            text_style: TextStyle { font, ..TextStyle::sized(self.text_style.size) },
            alignment: vec2(0.0, 0.5),
            padding: Vec2::ZERO,
            opacity: self.opacity * set_or(own.opacity, 0.0).min(1.0),
            ..*self
        }
    }

    fn dress_label(&mut self, kind: LabelKind, theme: &UITheme) {
        let (factor, bold, alpha) = match kind {
            LabelKind::Body => (1.0, false, 1.0),
            LabelKind::Title => (theme.title_scale, theme.bold, 1.0),
            LabelKind::Heading => (theme.heading_scale, theme.bold, 1.0),
            LabelKind::Caption => (theme.caption_scale, false, 0.64),
        };
        self.text_style = TextStyle { size: font_size(self.text_style.size * factor, 1.0), bold, ..self.text_style };
        self.text_color.a *= alpha;
    }

    fn dress(&mut self, kind: Kind, theme: &UITheme) {
        let (em, spacing) = (self.text_style.size, set_or(theme.spacing, 0.0));
        let (border_width, radius) = (set_or(theme.border_width, 0.0), set_or(theme.border_radius, 0.0));
        let boxed = |fill, radius| BoxStyle { fill, border: theme.border_color, border_width, radius };
        let sunk = boxed(theme.field_color, radius);
        (self.shape, self.padding) = match kind {
            Kind::Panel => (boxed(theme.panel_color, 1.5 * radius), Vec2::splat(2.0 * spacing)),
            Kind::ScrollList => (sunk, vec2(1.3, 0.8) * spacing),
            Kind::Button => (boxed(theme.control_color, radius), vec2(1.125, 0.5) * em),
            Kind::TextField => (sunk, vec2(0.75, 0.5) * em),
            Kind::ProgressBar => (sunk, Vec2::ZERO),
            Kind::Checkbox => (BoxStyle { radius: 0.625 * radius, ..sunk }, vec2(0.0, 0.125) * em),
            Kind::Slider => (sunk, vec2(0.0, 0.125) * em),
            _ => (BoxStyle { border_width: 0.0, ..boxed(Color::TRANSPARENT, 0.0) }, Vec2::ZERO),
        };
        self.padding = self.padding.round();
        match kind {
            Kind::Panel => self.shadow = set_or(theme.shadow, 0.0),
            Kind::Button => self.alignment.x = 0.5,
            Kind::ProgressBar => {
                self.text_style.size = font_size(theme.caption_scale * em, 1.0);
                (self.text_style.bold, self.alignment.x) = (theme.bold, 0.5);
            }
            _ => {}
        }
    }

    fn dress_button(&mut self, button: &Button, own: &UIStyle, theme: &UITheme) {
        let chosen = Some(color_or(button.idle_color, own.background_color)).filter(|color| color.a >= 0.0);
        let strong = match button.kind {
            ButtonKind::Primary => Some(self.accent),
            ButtonKind::Danger => Some(theme.danger_color),
            ButtonKind::Normal => None,
            ButtonKind::Flat => {
                (self.shape.fill, self.shape.border_width) = (Color::TRANSPARENT, 0.0);
                (self.alignment.x, self.padding) = (0.0, (vec2(0.625, 0.375) * self.text_style.size).round());
                None
            }
        };
        self.text_style.bold = strong.is_some() && theme.bold;
        if let Some(fill) = chosen.or(strong) {
            (self.shape.fill, self.shape.border) = (fill, mix(fill, Color::WHITE, 0.18));
            self.text_color = if fill.a > 0.5 { readable_on(fill) } else { self.text_color };
        } else if button.selected {
            (self.shape.fill, self.shape.border) = (mix(self.shape.fill, self.accent, 0.18), self.accent);
            self.text_color = self.accent;
        }
    }

    fn restyle(&mut self, own: &UIStyle) {
        let shape = &mut self.shape;
        shape.fill = color_or(own.background_color, shape.fill);
        shape.border = color_or(own.border_color, shape.border);
        // Whoever gives a border a colour means to see it.
        let least_width = if own.border_color.a >= 0.0 { 1.0 } else { 0.0 };
        shape.border_width = set_or(own.border_width, shape.border_width.max(least_width));
        shape.radius = set_or(own.border_radius, shape.radius);
        // And a panel with no background casts no shadow.
        self.shadow = set_or(own.shadow, if shape.fill.a > 0.5 { self.shadow } else { 0.0 });
        self.text_color = color_or(own.text_color, self.text_color);
        self.padding = each_set_or(own.padding, self.padding);
        self.alignment = each_set_or(own.text_alignment, self.alignment).min(Vec2::ONE);
        self.text_style.align = match self.alignment.x {
            ..0.25 => TextAlign::Left,
            ..0.75 => TextAlign::Center,
            _ => TextAlign::Right,
        };
    }

    fn derive_states(&mut self, text: Color, button: Option<&Button>) {
        let fill = self.shape.fill;
        (self.hover, self.pressed) = match fill.a > 0.5 {
            true => (mix(fill, Color::WHITE, 0.07 + 0.16 * brightness(fill)), mix(fill, Color::BLACK, 0.18)),
            false => (mix(fill, text, 0.09), mix(fill, text, 0.04)),
        };
        if let Some(button) = button {
            self.hover = color_or(button.hover_color, self.hover);
            self.pressed = color_or(button.pressed_color, self.pressed);
        }
    }
}

fn font_size(size: f32, otherwise: f32) -> f32 {
    if size > 0.0 { size.clamp(FONT_SIZES[0], FONT_SIZES[1]) } else { otherwise }
}

fn color_or(color: Color, otherwise: Color) -> Color {
    if color.a >= 0.0 { color } else { otherwise }
}

fn brightness(color: Color) -> f32 {
    0.299 * color.r + 0.587 * color.g + 0.114 * color.b
}

/// Nearly black or white, whichever stands out.
pub(crate) fn readable_on(fill: Color) -> Color {
    if brightness(fill) > 0.58 { mix(Color::BLACK, fill, 0.12) } else { Color::WHITE }
}

/// Each colour counts by its alpha, so that a transparent one does not darken the other.
pub(crate) fn mix(from: Color, to: Color, amount: f32) -> Color {
    let alpha = from.a + (to.a - from.a) * amount;
    if alpha > 0.0 { from.lerp(to, to.a * amount / alpha).with_alpha(alpha) } else { Color::TRANSPARENT }
}
