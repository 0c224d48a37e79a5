/// Menus and HUDs. A widget is an entity: make it here, and change it through its components.
///
/// Each maker takes the parent, or `CAF_NO_ENTITY`, first and any of the fields of `CafWidget` last, and gives the
/// entity:
///
///     CafEntity menu = caf_ui_panel(CAF_NO_ENTITY, .flags.modal = true);
///     caf_ui_title(menu, "Paused");
///     caf_ui_button(menu, "Resume", .button.kind = CAF_BUTTON_KIND_PRIMARY, .place.size.x = 200);
#pragma once

#include "engine.h"

/// What a widget can be given. It gets those of the components that are changed from their defaults.
typedef struct CafWidget {
    /// What its events carry. A button and a checkbox are named as they are labelled, unless this is given.
    const char *name;
    /// Whether it shows, answers to input, is modal, and so on.
    CafUIWidget flags;
    /// Its place and size, in pixels with y down.
    CafRectTransform place;
    /// Its look. What is not set comes from the `CafUITheme`.
    CafUIStyle style;
    /// The field of a resource or of a target's component that it shows, such as `"Score.points"`.
    CafUIBinding binding;
    /// Has it lay its children out so, though `row` or `column` is as by default.
    bool in_row, in_column;
    CafRow row;
    CafColumn column;
    /// Of these, only the one of its own kind counts.
    CafCanvas canvas;
    CafScrollList list;
    CafLabel label;
    CafUIImage image;
    CafProgressBar progress_bar;
    CafButton button;
    CafCheckbox checkbox;
    CafSlider slider;
    CafTextField text_field;
    const CafType_ *kind_;
} CafWidget;

/// A colour of a style that is left to the theme.
#define CAF_THEMED ((CafColor){0, 0, 0, -1})

// clang-format off
/// Covers the screen, and centres its children in a column.
#define caf_ui_canvas(parent, ...) CAF_WIDGET_(parent, CafCanvas, 0, __VA_ARGS__)
/// A box, whose children form a column.
#define caf_ui_panel(parent, ...) CAF_WIDGET_(parent, CafPanel, 0, __VA_ARGS__)
/// Puts its children side by side.
#define caf_ui_row(parent, ...) CAF_WIDGET_(parent, CafRow, 0, __VA_ARGS__)
/// Puts its children below one another.
#define caf_ui_column(parent, ...) CAF_WIDGET_(parent, CafColumn, 0, __VA_ARGS__)
/// Takes the room that is left in a row or a column.
#define caf_ui_spacer(parent, ...) caf_ui_column(parent, .place.grow = 1, __VA_ARGS__)
/// A column that scrolls.
#define caf_ui_list(parent, ...) CAF_WIDGET_(parent, CafScrollList, 0, __VA_ARGS__)
/// A text, which wraps where it must.
#define caf_ui_label(parent, text, ...) CAF_WIDGET_(parent, CafLabel, text, __VA_ARGS__)
/// A large text.
#define caf_ui_title(parent, text, ...) caf_ui_label(parent, text, .label.kind = CAF_LABEL_KIND_TITLE, __VA_ARGS__)
/// A bold text.
#define caf_ui_heading(parent, text, ...) caf_ui_label(parent, text, .label.kind = CAF_LABEL_KIND_HEADING, __VA_ARGS__)
/// A small, faint text.
#define caf_ui_caption(parent, text, ...) caf_ui_label(parent, text, .label.kind = CAF_LABEL_KIND_CAPTION, __VA_ARGS__)
/// A picture, from a `CafAsset`.
#define caf_ui_image(parent, asset, ...) CAF_WIDGET_(parent, CafUIImage, 0, .image.texture = (asset), __VA_ARGS__)
/// A bar that is filled to `filled` of `whole`.
#define caf_ui_progress_bar(parent, filled, whole, ...) \
    CAF_WIDGET_(parent, CafProgressBar, 0, .progress_bar.value = (float)(filled), \
                .progress_bar.max = (float)(whole), __VA_ARGS__)
/// A button.
#define caf_ui_button(parent, text, ...) CAF_WIDGET_(parent, CafButton, text, __VA_ARGS__)
/// A box to tick.
#define caf_ui_checkbox(parent, text, is_checked, ...) \
    CAF_WIDGET_(parent, CafCheckbox, text, .checkbox.checked = (bool)(is_checked), __VA_ARGS__)
/// A number to drag, which starts at the low end.
#define caf_ui_slider(parent, low, high, ...) caf_ui_spawn_(parent, caf_with(caf_ui_slider_(low, high), __VA_ARGS__))
/// A line to type on, which shows `placeholder` while it is empty.
#define caf_ui_text_field(parent, placeholder, ...) CAF_WIDGET_(parent, CafTextField, placeholder, __VA_ARGS__)
// clang-format on

/// Whether a widget of this name was clicked. The system names `CafOnClick` in its `CAF_USES`.
CAF_API_ bool caf_ui_clicked(const char *name);
/// Changes what a label, a button or a checkbox says, or what a text field holds.
CAF_API_ void caf_ui_set_text(CafEntity widget, const char *text);
/// Changes the value of a slider or a bar.
CAF_API_ void caf_ui_set_value(CafEntity widget, float value);
/// Ticks or clears a checkbox.
CAF_API_ void caf_ui_set_checked(CafEntity widget, bool checked);
/// Shows or hides a widget and all in it.
CAF_API_ void caf_ui_set_visible(CafEntity widget, bool visible);
/// Turns a widget and all in it on or off for input.
CAF_API_ void caf_ui_set_interactable(CafEntity widget, bool interactable);

/// Gives the focus to a control, or to the first one in a widget, from the next tick. With none it takes it away.
CAF_API_ void caf_ui_focus(CafEntity widget);
/// The widget that has the focus, or none.
CAF_API_ CafEntity caf_ui_focused(void);
/// The widget under the pointer, or none.
CAF_API_ CafEntity caf_ui_hovered(void);
/// Scrolls the lists around a widget until it shows.
CAF_API_ void caf_ui_reveal(CafEntity widget);
/// Whether a widget showed when this tick began, and where on the screen.
CAF_API_ bool caf_ui_rect(CafEntity widget, CafRect *out);

#define CAF_WIDGET_(parent, T, text, ...)                                                                              \
    caf_ui_spawn_(parent, caf_with(caf_ui_widget_(CAF_TYPE_(T), text), __VA_ARGS__))
CAF_API_ CafWidget caf_ui_widget_(const CafType_ *kind, const char *text);
CAF_API_ CafWidget caf_ui_slider_(float low, float high);
CAF_API_ CafEntity caf_ui_spawn_(CafEntity parent, CafWidget widget);
