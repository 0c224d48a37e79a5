//! Menus and HUDs. A widget is an entity: build it here, and change it through its components.
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! fn open_menu() {
//!     ui::panel()
//!         .modal()
//!         .child(ui::title("Paused"))
//!         .child(ui::button("Resume").primary())
//!         .child(ui::button("Quit"))
//!         .spawn();
//! }
//!
//! fn answer(clicks: Events<OnClick>) {
//!     if clicks.on("Quit") {
//!         game::quit();
//!     }
//! }
//! ```

mod builder;
mod place;
mod style;
mod widgets;

pub use builder::Widget;
pub use widgets::*;

use crate::bindings::ui;
use crate::{Button, Checkbox, Color, Entity, EntityExt, Events, Label, OnClick, Rect, TextField, UIWidget};

/// A colour of a [`UIStyle`](crate::UIStyle) that is left to the theme.
pub const THEMED: Color = Color::rgba(0.0, 0.0, 0.0, -1.0);

/// Gives the focus to a control, or to the first one in a widget, from the next tick.
pub fn focus(widget: Entity) {
    ui::focus(widget.to_bits());
}

/// Takes the focus away, which gives the keys back to the game. A widget with `autofocus` takes it again.
pub fn clear_focus() {
    focus(Entity::NONE);
}

/// The widget that has the focus.
pub fn focused() -> Option<Entity> {
    Some(Entity::from_bits(ui::focused())).filter(|widget| !widget.is_none())
}

/// The widget under the pointer.
pub fn hovered() -> Option<Entity> {
    Some(Entity::from_bits(ui::hovered())).filter(|widget| !widget.is_none())
}

/// Scrolls the lists around a widget until it shows.
pub fn reveal(widget: Entity) {
    ui::reveal(widget.to_bits());
}

/// Where a widget was on the screen when this tick began, if it showed.
pub fn rect(widget: Entity) -> Option<Rect> {
    ui::rect(widget.to_bits()).map(|(corner, size)| Rect::new(corner.x, corner.y, size.x, size.y))
}

/// Changes what a label, a button or a checkbox says, or what a text field holds.
pub fn set_text(widget: Entity, text: impl AsRef<str>) {
    let text = text.as_ref();
    widget
        .update(|label: &mut Label| label.text = text.into())
        .or_else(|| widget.update(|button: &mut Button| button.text = text.into()))
        .or_else(|| widget.update(|checkbox: &mut Checkbox| checkbox.text = text.into()))
        .or_else(|| widget.update(|field: &mut TextField| field.text = text.into()));
}

/// Changes the value of a slider or a bar.
pub fn set_value(widget: Entity, value: f32) {
    widget
        .update(|slider: &mut crate::Slider| slider.value = value)
        .or_else(|| widget.update(|bar: &mut crate::ProgressBar| bar.value = value));
}

/// Ticks or clears a checkbox.
pub fn set_checked(widget: Entity, checked: bool) {
    widget.update(|checkbox: &mut Checkbox| checkbox.checked = checked);
}

/// Shows or hides a widget and all in it.
pub fn set_visible(widget: Entity, visible: bool) {
    widget.insert(UIWidget { visible, ..widget.get().unwrap_or_default() });
}

/// Turns a widget and all in it on or off for input.
pub fn set_interactable(widget: Entity, interactable: bool) {
    widget.insert(UIWidget { interactable, ..widget.get().unwrap_or_default() });
}

impl Events<OnClick> {
    /// Whether a widget of this name was clicked.
    pub fn on(&self, name: &str) -> bool {
        self.iter().any(|click| click.name == name)
    }
}
