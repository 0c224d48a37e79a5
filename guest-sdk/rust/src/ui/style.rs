//! How a widget looks, and what it shows.

use super::Widget;
use crate::{Asset, Color, Component, Entity, Resource, UIBinding, UIStyle};
use glam::vec2;

/// Its look. What is not set comes from the [`UITheme`](crate::UITheme).
impl<T: Component> Widget<T> {
    /// The colour of its box.
    pub fn background(self, color: Color) -> Self {
        self.own_style(move |it| it.background_color = color)
    }

    /// The colour of its text, and of all in it.
    pub fn color(self, color: Color) -> Self {
        self.own_style(move |it| it.text_color = color)
    }

    /// The colour of what is filled, ticked or primary.
    pub fn accent(self, color: Color) -> Self {
        self.own_style(move |it| it.accent_color = color)
    }

    /// The radius of its corners.
    pub fn radius(self, pixels: f32) -> Self {
        self.own_style(move |it| it.border_radius = pixels)
    }

    /// The font of its text, and of all in it.
    pub fn font(self, font: Asset) -> Self {
        self.own_style(move |it| it.font = font)
    }

    /// The size of that.
    pub fn font_size(self, pixels: f32) -> Self {
        self.own_style(move |it| it.font_size = pixels)
    }

    /// Where its text goes, from (0, 0) at the top left to (1, 1).
    pub fn text_alignment(self, x: f32, y: f32) -> Self {
        self.own_style(move |it| it.text_alignment = vec2(x, y))
    }

    /// Room inside its edges: left and right, and top and bottom.
    pub fn padding(self, x: f32, y: f32) -> Self {
        self.own_style(move |it| it.padding = vec2(x, y))
    }

    /// From 0 to 1, for it and all in it.
    pub fn opacity(self, opacity: f32) -> Self {
        self.own_style(move |it| it.opacity = opacity)
    }

    /// The edge of its box.
    pub fn border(self, color: Color, pixels: f32) -> Self {
        self.own_style(move |it| (it.border_color, it.border_width) = (color, pixels))
    }

    /// A whole style, on top of which the other methods count.
    pub fn style(self, style: UIStyle) -> Self {
        self.with(style)
    }

    fn own_style(self, change: impl FnOnce(&mut UIStyle) + 'static) -> Self {
        self.edit(change)
    }
}

/// What it shows. A slider, a checkbox or a text field also changes that.
impl<T: Component> Widget<T> {
    /// Binds it to a field of an entity's component, such as `points` or `items[2].count`.
    pub fn bind<C: Component>(self, target: Entity, field: &str) -> Self {
        self.binding(move |it| it.target = target).bind_path(&format!("{}.{field}", C::schema().name))
    }

    /// Binds it to a field of a resource.
    pub fn bind_resource<R: Resource>(self, field: &str) -> Self {
        self.bind_path(&format!("{}.{field}", R::schema().name))
    }

    /// Binds it by name, as in `lander.Fuel.litres`.
    pub fn bind_path(self, path: &str) -> Self {
        let path = path.into();
        self.binding(move |it| it.field = path)
    }

    /// Takes a bar's or a slider's `max` from another field of the bound type.
    pub fn bind_max(self, field: &str) -> Self {
        let field = field.into();
        self.binding(move |it| it.max = field)
    }

    /// The text around the bound value, such as `{} / {max}`, `{:.1}`, `{percent}%` or `{time}`.
    pub fn format(self, format: &str) -> Self {
        let format = format.into();
        self.binding(move |it| it.format = format)
    }

    fn binding(self, change: impl FnOnce(&mut UIBinding) + 'static) -> Self {
        self.edit(change)
    }
}
