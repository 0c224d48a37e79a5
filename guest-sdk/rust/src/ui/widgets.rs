//! Each kind of widget, and what only it can be given.

use super::Widget;
use crate::{Asset, Button, ButtonKind, Canvas, Checkbox, Color, Column, Label, LabelKind, Panel, ProgressBar, Rect};
use crate::{Row, ScrollList, Slider, TextField, UIImage};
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
    Widget::new(Label { text: text.into(), kind, ..Label::default() })
}

/// A picture, as from [`assets::load`](crate::assets::load).
pub fn image(texture: Asset) -> Widget<UIImage> {
    Widget::new(UIImage { texture, ..UIImage::default() })
}

/// A bar that is filled to `value` of `max`.
pub fn progress_bar(value: f32, max: f32) -> Widget<ProgressBar> {
    Widget::new(ProgressBar { value, max, ..ProgressBar::default() })
}

/// A button, which is named as it is labelled until it is given a [name](Widget::name).
pub fn button(text: impl AsRef<str>) -> Widget<Button> {
    let text = text.as_ref();
    Widget::new(Button { text: text.into(), ..Button::default() }).name(text)
}

/// A box to tick, which is named in the same way.
pub fn checkbox(text: impl AsRef<str>, checked: bool) -> Widget<Checkbox> {
    let text = text.as_ref();
    Widget::new(Checkbox { text: text.into(), checked }).name(text)
}

/// A number to drag, which starts at the low end.
pub fn slider(range: RangeInclusive<f32>) -> Widget<Slider> {
    let (min, max) = range.into_inner();
    Widget::new(Slider { value: min, min, max, ..Slider::default() })
}

/// A line to type on, which shows `placeholder` while it is empty.
pub fn text_field(placeholder: &str) -> Widget<TextField> {
    Widget::new(TextField { placeholder: placeholder.into(), ..TextField::default() })
}

impl Widget<Canvas> {
    /// Scales all in it, so that a screen of this size fits.
    pub fn design_size(mut self, width: f32, height: f32) -> Self {
        self.own.design_size = vec2(width, height);
        self
    }

    /// Bounds that scale.
    pub fn scale_within(mut self, range: RangeInclusive<f32>) -> Self {
        (self.own.min_scale, self.own.max_scale) = range.into_inner();
        self
    }
}

impl Widget<Row> {
    /// Has the children that do not fit start a new line.
    pub fn wrap(mut self) -> Self {
        self.own.wrap = true;
        self
    }
}

impl Widget<Label> {
    /// Breaks lines only where the text does.
    pub fn no_wrap(mut self) -> Self {
        self.own.word_wrap = false;
        self
    }
}

impl Widget<UIImage> {
    /// Shows a part of the image, in its pixels.
    pub fn source(mut self, source: Rect) -> Self {
        self.own.source = source;
        self
    }

    /// Multiplies its colours.
    pub fn tint(mut self, tint: Color) -> Self {
        self.own.tint = tint;
        self
    }

    /// Screen pixels for each of the image's.
    pub fn scale(mut self, scale: f32) -> Self {
        self.own.scale = scale;
        self
    }

    /// Keeps borders of this many pixels from stretching.
    pub fn slice(mut self, pixels: f32) -> Self {
        self.own.slice = Vec4::splat(pixels);
        self
    }
}

impl Widget<ProgressBar> {
    /// Leaves out its text, which makes it thinner.
    pub fn no_text(mut self) -> Self {
        self.own.show_text = false;
        self
    }
}

impl Widget<Button> {
    /// In the accent colour.
    pub fn primary(mut self) -> Self {
        self.own.kind = ButtonKind::Primary;
        self
    }

    /// In the colour of warning.
    pub fn danger(mut self) -> Self {
        self.own.kind = ButtonKind::Danger;
        self
    }

    /// As a row of a list.
    pub fn flat(mut self) -> Self {
        self.own.kind = ButtonKind::Flat;
        self
    }

    /// Marks it as the chosen tab or row.
    pub fn selected(mut self, selected: bool) -> Self {
        self.own.selected = selected;
        self
    }
}

impl Widget<Slider> {
    /// Where its knob starts.
    pub fn value(mut self, value: f32) -> Self {
        self.own.value = value;
        self
    }

    /// Has it move by multiples of this.
    pub fn step(mut self, step: f32) -> Self {
        self.own.step = step;
        self
    }

    /// Says the value, or its binding's format, beside it.
    pub fn show_text(mut self) -> Self {
        self.own.show_text = true;
        self
    }
}

impl Widget<TextField> {
    /// What it starts with.
    pub fn text(mut self, text: &str) -> Self {
        self.own.text = text.into();
        self
    }

    /// The most characters that can be typed.
    pub fn max_length(mut self, characters: u32) -> Self {
        self.own.max_length = characters;
        self
    }
}
