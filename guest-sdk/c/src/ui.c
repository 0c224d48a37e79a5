#include "internal.h"

/// The components of a `CafWidget`. A widget has the first few wherever they are changed, and one of the others.
#define PART(field) {0, 0, CAF_TYPE_(((CafWidget *)0)->field), offsetof(CafWidget, field)}
#define WIDGET_PARTS                                                                                                   \
    {PART(flags),        PART(place),  PART(style),    PART(binding), PART(row),                                       \
     PART(column),       PART(canvas), PART(list),     PART(label),   PART(image),                                     \
     PART(progress_bar), PART(button), PART(checkbox), PART(slider),  PART(text_field)}
#define OPTIONAL_PARTS 6

CafWidget caf_ui_widget_(const CafType_ *kind, const char *text) {
    const CafPart_ parts[] = WIDGET_PARTS;
    CafWidget widget = {.kind_ = kind};
    for (size_t index = 0; index < CAF_LENGTH_(parts); index++) {
        caf_fill_defaults_(parts[index].type, (uint8_t *)&widget + parts[index].offset);
    }
    if (kind == CAF_TYPE_(CafLabel)) caf_set_text(widget.label.text, text);
    if (kind == CAF_TYPE_(CafTextField)) caf_set_text(widget.text_field.placeholder, text);
    if (kind == CAF_TYPE_(CafButton)) caf_set_text(widget.button.text, widget.name = text);
    if (kind == CAF_TYPE_(CafCheckbox)) caf_set_text(widget.checkbox.text, widget.name = text);
    return widget;
}

CafWidget caf_ui_slider_(float low, float high) {
    return caf_with(caf_ui_widget_(CAF_TYPE_(CafSlider), NULL), .slider.value = low, .slider.min = low,
                    .slider.max = high);
}

/// Field by field, since a copy need not keep the bytes between them.
static bool is_as_by_default(const CafType_ *type, const uint8_t *value) {
    for (const CafPart_ *field = type->parts; field < type->parts + type->count; field++) {
        if (memcmp(value + field->offset, (const uint8_t *)type->defaults + field->offset, field->type->size) != 0)
            return false;
    }
    return true;
}

CafEntity caf_ui_spawn_(CafEntity parent, CafWidget widget) {
    const CafPart_ parts[] = WIDGET_PARTS;
    CafBundle_ bundle = caf_bundle_();
    for (size_t index = 0; index < CAF_LENGTH_(parts); index++) {
        const CafType_ *type = parts[index].type;
        const uint8_t *value = (const uint8_t *)&widget + parts[index].offset;
        bool is_asked =
            (widget.in_row && type == CAF_TYPE_(CafRow)) || (widget.in_column && type == CAF_TYPE_(CafColumn));
        if (type == widget.kind_ || is_asked || (index < OPTIONAL_PARTS && !is_as_by_default(type, value)))
            caf_bundle_add_(type, value);
    }
    if (widget.kind_ == CAF_TYPE_(CafPanel)) CAF_PASS_(caf_bundle_add_, (), caf_make(CafPanel));
    if (widget.name) CAF_PASS_(caf_bundle_add_, (), caf_name(widget.name));
    if (parent) CAF_PASS_(caf_bundle_add_, (), caf_parent_of(parent));
    return caf_spawn_(bundle);
}

bool caf_ui_clicked(const char *name) {
    CAF_EACH_EVENT(CafOnClick, click) {
        if (strcmp(click->name, name) == 0) return true;
    }
    return false;
}

// Each stops at the first component that the widget has, since a mod may not be allowed to look for the others.

void caf_ui_set_text(CafEntity widget, const char *text) {
    CAF_UPDATE(widget, CafLabel, label) return caf_set_text(label->text, text);
    CAF_UPDATE(widget, CafButton, button) return caf_set_text(button->text, text);
    CAF_UPDATE(widget, CafCheckbox, checkbox) return caf_set_text(checkbox->text, text);
    CAF_UPDATE(widget, CafTextField, field) return caf_set_text(field->text, text);
}

void caf_ui_set_value(CafEntity widget, float value) {
    CAF_UPDATE(widget, CafSlider, slider) {
        slider->value = value;
        return;
    }
    CAF_UPDATE(widget, CafProgressBar, bar) bar->value = value;
}

void caf_ui_set_checked(CafEntity widget, bool checked) {
    CAF_UPDATE(widget, CafCheckbox, checkbox) checkbox->checked = checked;
}

static CafUIWidget flags_of(CafEntity widget) {
    CafUIWidget flags = caf_make(CafUIWidget);
    caf_get(widget, &flags);
    return flags;
}

void caf_ui_set_visible(CafEntity widget, bool visible) {
    caf_insert(widget, caf_with(flags_of(widget), .visible = visible));
}

void caf_ui_set_interactable(CafEntity widget, bool interactable) {
    caf_insert(widget, caf_with(flags_of(widget), .interactable = interactable));
}

void caf_ui_focus(CafEntity widget) {
    HOST(ui_focus)(widget);
}

CafEntity caf_ui_focused(void) {
    return (CafEntity)HOST(ui_focused)();
}

CafEntity caf_ui_hovered(void) {
    return (CafEntity)HOST(ui_hovered)();
}

void caf_ui_reveal(CafEntity widget) {
    HOST(ui_reveal)(widget);
}

bool caf_ui_rect(CafEntity widget, CafRect *out) {
    HOST(ui_tuple2_vec2_vec2_t) box;
    if (!HOST(ui_rect)(widget, &box)) return false;
    *out = caf_rect(box.f0.x, box.f0.y, box.f1.x, box.f1.y);
    return true;
}
