//! How widgets look, and what they show.

use caffeine_schema::{Asset, Color, Component, Entity, Resource, Text};
use glam::Vec2;

/// A colour that is left to the theme.
pub const THEMED: Color = Color::rgba(0.0, 0.0, 0.0, -1.0);

/// A widget's own look. A negative number, or a colour with a negative alpha, is left to the theme.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct UIStyle {
    /// Its box.
    pub background_color: Color,
    /// Its text, and that of all in it.
    pub text_color: Color,
    /// The edge of its box.
    pub border_color: Color,
    /// What is filled, ticked or primary, in it and in all in it.
    pub accent_color: Color,
    /// Pixels, inside its box.
    pub border_width: f32,
    /// Pixels.
    pub border_radius: f32,
    /// A TTF or OTF file, for it and for all in it.
    pub font: Asset,
    /// Pixels, for it and for all in it. Controls and their padding scale with it.
    pub font_size: f32,
    /// Where its text goes, from (0, 0) at the top left to (1, 1).
    pub text_alignment: Vec2,
    /// Pixels between its edges and its content: left and right, then top and bottom.
    pub padding: Vec2,
    /// How far its shadow reaches, in pixels.
    pub shadow: f32,
    /// From 0 to 1, for it and for all in it.
    pub opacity: f32,
}

impl Default for UIStyle {
    fn default() -> Self {
        Self {
            background_color: THEMED,
            text_color: THEMED,
            border_color: THEMED,
            accent_color: THEMED,
            border_width: -1.0,
            border_radius: -1.0,
            font: Asset::NONE,
            font_size: -1.0,
            text_alignment: Vec2::NEG_ONE,
            padding: Vec2::NEG_ONE,
            shadow: -1.0,
            opacity: 1.0,
        }
    }
}

/// The look of all widgets, where they have none of their own. Hover, pressed and faded colours follow from these.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct UITheme {
    /// A TTF or OTF file. With none, Noto Sans.
    pub font: Asset,
    /// Pixels. Controls and their padding scale with it.
    pub font_size: f32,
    /// The size of a title's text against that. A pixel font wants whole numbers here and in the next two.
    pub title_scale: f32,
    /// The same for a heading.
    pub heading_scale: f32,
    /// The same for a caption, and the text on a bar.
    pub caption_scale: f32,
    /// Whether titles, headings, bars and coloured buttons have bold text.
    pub bold: bool,
    /// Text.
    pub text_color: Color,
    /// Panels.
    pub panel_color: Color,
    /// Buttons.
    pub control_color: Color,
    /// What is sunk in: fields, lists, and the tracks of bars and sliders.
    pub field_color: Color,
    /// The edges of all those.
    pub border_color: Color,
    /// What is filled, ticked, primary or focused.
    pub accent_color: Color,
    /// Buttons of the kind `danger`.
    pub danger_color: Color,
    /// What dims the screen behind a modal widget.
    pub scrim_color: Color,
    /// Pixels.
    pub border_width: f32,
    /// Pixels. Panels have half as much again.
    pub border_radius: f32,
    /// Pixels between widgets. Panels have twice as much as padding.
    pub spacing: f32,
    /// How far a panel's shadow reaches, in pixels.
    pub shadow: f32,
    /// The seconds that a change of state takes. With 0, scrolling jumps too.
    pub transition: f32,
    /// Plays when the player clicks a widget.
    pub click_sound: Asset,
    /// Plays when the player moves the focus or the pointer to a control.
    pub focus_sound: Asset,
}

impl Default for UITheme {
    fn default() -> Self {
        Self {
            font: Asset::NONE,
            font_size: 16.0,
            title_scale: 2.0,
            heading_scale: 1.25,
            caption_scale: 0.875,
            bold: true,
            text_color: Color::hex(0xeef0f6),
            panel_color: Color::hex(0x1d202b),
            control_color: Color::hex(0x323748),
            field_color: Color::hex(0x12141c),
            border_color: Color::hex(0x3d4357),
            accent_color: Color::hex(0xf7ab4a),
            danger_color: Color::hex(0xcf4447),
            scrim_color: Color::rgba(0.02, 0.02, 0.04, 0.65),
            border_width: 1.0,
            border_radius: 8.0,
            spacing: 10.0,
            shadow: 24.0,
            transition: 0.1,
            click_sound: Asset::NONE,
            focus_sound: Asset::NONE,
        }
    }
}

/// Has a widget show a field of a component or a resource. A slider, a checkbox or a text field also changes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct UIBinding {
    /// The entity that has the component. With none, it is the widget or the nearest above it that has one.
    pub target: Entity,
    /// A type and a field in it, such as `Health.points`, `Position2D.x` or `lander.Bag.items[2].count`.
    pub field: Text<128>,
    /// For a bar or a slider, where its `max` is: another field of that type, or a type and a field as above.
    pub max: Text<128>,
    /// The text around the value, such as `{} / {max}`, `{:.1} m`, `{:05}`, `{percent}%` or `{time}`.
    pub format: Text<128>,
}
