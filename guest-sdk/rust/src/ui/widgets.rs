//! Each kind of widget, and what only it can be given.

use super::Widget;
use crate::{Asset, Button, ButtonKind, Canvas, Checkbox, Color, Column, Label, LabelKind, Panel, ProgressBar, Rect};
use crate::{Name, Row, ScrollList, Slider, TextField, UIImage};
use glam::{Vec4, vec2};
use std::ops::RangeInclusive;

/// Covers the screen, and centres its children in a column.
pub fn canvas() -> Widget<Canvas> {
    Widget::new(Canvas::default())
}

/// A box, whose children form a column.
pub fn panel() -> Widget<Panel> {
    Widget::new(Panel)
}

/// Puts its children side by side.
pub fn row() -> Widget<Row> {
    Widget::new(Row::default())
}

/// Puts its children below one another.
pub fn column() -> Widget<Column> {
    Widget::new(Column::default())
}

/// Takes the room that is left in a row or a column.
pub fn spacer() -> Widget<Column> {
    column().grow(1.0)
}

/// A column that scrolls.
pub fn list() -> Widget<ScrollList> {
    Widget::new(ScrollList::default())
}

/// A text, which wraps where it must.
pub fn label(text: impl AsRef<str>) -> Widget<Label> {
    label_of(text.as_ref(), LabelKind::Body)
}

/// A large text.
pub fn title(text: impl AsRef<str>) -> Widget<Label> {
    label_of(text.as_ref(), LabelKind::Title)
}

/// A bold text.
pub fn heading(text: impl AsRef<str>) -> Widget<Label> {
    label_of(text.as_ref(), LabelKind::Heading)
}

/// A small, faint text.
pub fn caption(text: impl AsRef<str>) -> Widget<Label> {
    label_of(text.as_ref(), LabelKind::Caption)
}

fn label_of(text: &str, kind: LabelKind) -> Widget<Label> {
    let text = text.into();
    Widget::new(Label::default()).own(move |it| (it.text, it.kind) = (text, kind))
}

/// A picture, as from [`assets::load`](crate::assets::load).
pub fn image(texture: Asset) -> Widget<UIImage> {
    Widget::new(UIImage::default()).own(move |it| it.texture = texture)
}

/// A bar that is filled to `value` of `max`.
pub fn progress_bar(value: f32, max: f32) -> Widget<ProgressBar> {
    Widget::new(ProgressBar::default()).own(move |it| (it.value, it.max) = (value, max))
}

/// A button, which is named as it is labelled until it is given a [name](Widget::name).
pub fn button(text: impl AsRef<str>) -> Widget<Button> {
    let (name, text) = (Name::from(text.as_ref()), text.as_ref().into());
    Widget::new(Button::default()).with(name).own(move |it| it.text = text)
}

/// A box to tick, which is named in the same way.
pub fn checkbox(text: impl AsRef<str>, checked: bool) -> Widget<Checkbox> {
    let (name, text) = (Name::from(text.as_ref()), text.as_ref().into());
    Widget::new(Checkbox::default()).with(name).own(move |it| (it.text, it.checked) = (text, checked))
}

/// A number to drag, which starts at the low end.
pub fn slider(range: RangeInclusive<f32>) -> Widget<Slider> {
    let (min, max) = range.into_inner();
    Widget::new(Slider { value: min, ..Slider::default() }).own(move |it| (it.min, it.max) = (min, max))
}

/// A line to type on, which shows `placeholder` while it is empty.
pub fn text_field(placeholder: &str) -> Widget<TextField> {
    let placeholder = placeholder.into();
    Widget::new(TextField::default()).own(move |it| it.placeholder = placeholder)
}

impl Widget<Canvas> {
    /// Scales all in it, so that a screen of this size fits.
    pub fn design_size(self, width: f32, height: f32) -> Self {
        self.own(move |it| it.design_size = vec2(width, height))
    }

    /// Bounds that scale.
    pub fn scale_within(self, range: RangeInclusive<f32>) -> Self {
        self.own(move |it| (it.min_scale, it.max_scale) = range.into_inner())
    }
}

impl Widget<Row> {
    /// Has the children that do not fit start a new line.
    pub fn wrap(self) -> Self {
        self.own(|it| it.wrap = true)
    }
}

impl Widget<Label> {
    /// Breaks lines only where the text does.
    pub fn no_wrap(self) -> Self {
        self.own(|it| it.word_wrap = false)
    }
}

impl Widget<UIImage> {
    /// Shows a part of the image, in its pixels.
    pub fn source(self, source: Rect) -> Self {
        self.own(move |it| it.source = source)
    }

    /// Multiplies its colours.
    pub fn tint(self, tint: Color) -> Self {
        self.own(move |it| it.tint = tint)
    }

    /// Screen pixels for each of the image's.
    pub fn scale(self, scale: f32) -> Self {
        self.own(move |it| it.scale = scale)
    }

    /// Keeps borders of this many pixels from stretching.
    pub fn slice(self, pixels: f32) -> Self {
        self.own(move |it| it.slice = Vec4::splat(pixels))
    }
}

impl Widget<ProgressBar> {
    /// The value at which it is empty.
    pub fn min(self, min: f32) -> Self {
        self.own(move |it| it.min = min)
    }

    /// Leaves out its text, which makes it thinner.
    pub fn no_text(self) -> Self {
        self.own(|it| it.show_text = false)
    }
}

impl Widget<Button> {
    /// In the accent colour.
    pub fn primary(self) -> Self {
        self.own(|it| it.kind = ButtonKind::Primary)
    }

    /// In the colour of warning.
    pub fn danger(self) -> Self {
        self.own(|it| it.kind = ButtonKind::Danger)
    }

    /// As a row of a list.
    pub fn flat(self) -> Self {
        self.own(|it| it.kind = ButtonKind::Flat)
    }

    /// Its colour at rest, in place of the theme's.
    pub fn idle_color(self, color: Color) -> Self {
        self.own(move |it| it.idle_color = color)
    }

    /// Its colour under the pointer.
    pub fn hover_color(self, color: Color) -> Self {
        self.own(move |it| it.hover_color = color)
    }

    /// Its colour while it is pressed.
    pub fn pressed_color(self, color: Color) -> Self {
        self.own(move |it| it.pressed_color = color)
    }

    /// Marks it as the chosen tab or row.
    pub fn selected(self, selected: bool) -> Self {
        self.own(move |it| it.selected = selected)
    }
}

impl Widget<Slider> {
    /// Where its knob starts.
    pub fn value(self, value: f32) -> Self {
        self.own(move |it| it.value = value)
    }

    /// Has it move by multiples of this.
    pub fn step(self, step: f32) -> Self {
        self.own(move |it| it.step = step)
    }

    /// Says the value, or its binding's format, beside it.
    pub fn show_text(self) -> Self {
        self.own(|it| it.show_text = true)
    }
}

impl Widget<TextField> {
    /// What it starts with.
    pub fn text(self, text: &str) -> Self {
        let text = text.into();
        self.own(move |it| it.text = text)
    }

    /// The most characters that can be typed.
    pub fn max_length(self, characters: u32) -> Self {
        self.own(move |it| it.max_length = characters)
    }
}
