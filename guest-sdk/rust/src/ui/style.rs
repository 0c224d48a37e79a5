//! How a widget looks, and what it shows.

use super::Widget;
use crate::{Asset, Color, Component, Entity, Resource, UIBinding, UIStyle};
use glam::vec2;

/// Its look. What is not set comes from the [`UITheme`](crate::UITheme).
impl<T: Component> Widget<T> {
    /// The colour of its box.
    pub fn background(mut self, color: Color) -> Self {
        self.own_style().background_color = color;
        self
    }

    /// The colour of its text, and of all in it.
    pub fn color(mut self, color: Color) -> Self {
        self.own_style().text_color = color;
        self
    }

    /// The colour of what is filled, ticked or primary.
    pub fn accent(mut self, color: Color) -> Self {
        self.own_style().accent_color = color;
        self
    }

    /// The radius of its corners.
    pub fn radius(mut self, pixels: f32) -> Self {
        self.own_style().border_radius = pixels;
        self
    }

    /// The font of its text, and of all in it.
    pub fn font(mut self, font: Asset) -> Self {
        self.own_style().font = font;
        self
    }

    /// The size of that.
    pub fn font_size(mut self, pixels: f32) -> Self {
        self.own_style().font_size = pixels;
        self
    }

    /// Where its text goes, from (0, 0) at the top left to (1, 1).
    pub fn text_alignment(mut self, x: f32, y: f32) -> Self {
        self.own_style().text_alignment = vec2(x, y);
        self
    }

    /// Room inside its edges: left and right, and top and bottom.
    pub fn padding(mut self, x: f32, y: f32) -> Self {
        self.own_style().padding = vec2(x, y);
        self
    }

    /// From 0 to 1, for it and all in it.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.own_style().opacity = opacity;
        self
    }

    /// The edge of its box.
    pub fn border(mut self, color: Color, pixels: f32) -> Self {
        (self.own_style().border_color, self.own_style().border_width) = (color, pixels);
        self
    }

    /// Replaces all of its style.
    pub fn style(mut self, style: UIStyle) -> Self {
        self.style = Some(style);
        self
    }

    fn own_style(&mut self) -> &mut UIStyle {
        self.style.get_or_insert_default()
    }
}

/// What it shows. A slider, a checkbox or a text field also changes that.
impl<T: Component> Widget<T> {
    /// Binds it to a field of an entity's component, such as `points` or `items[2].count`.
    pub fn bind<C: Component>(mut self, target: Entity, field: &str) -> Self {
        self.binding().target = target;
        self.bind_path(&format!("{}.{field}", C::schema().name))
    }

    /// Binds it to a field of a resource.
    pub fn bind_resource<R: Resource>(self, field: &str) -> Self {
        self.bind_path(&format!("{}.{field}", R::schema().name))
    }

    /// Binds it by name, as in `lander.Fuel.litres`.
    pub fn bind_path(mut self, path: &str) -> Self {
        self.binding().field = path.into();
        self
    }

    /// Takes a bar's or a slider's `max` from another field of the bound type.
    pub fn bind_max(mut self, field: &str) -> Self {
        self.binding().max = field.into();
        self
    }

    /// The text around the bound value, such as `{} / {max}`, `{:.1}`, `{percent}%` or `{time}`.
    pub fn format(mut self, format: &str) -> Self {
        self.binding().format = format.into();
        self
    }

    fn binding(&mut self) -> &mut UIBinding {
        self.binding.get_or_insert_default()
    }
}
