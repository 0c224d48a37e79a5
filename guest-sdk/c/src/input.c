#include "internal.h"

#include <strings.h>

static CafButtonState button_state(HOST(input_button_state_t) state) {
    return (CafButtonState){state.pressed, state.just_pressed, state.just_released};
}

CafButtonState caf_input_action(const char *name) {
    HOST(input_button_state_t) state;
    MUST(input_action, STRING(name), &state);
    return button_state(state);
}

CafButtonState caf_input_button(const char *name) {
    HOST(input_button_state_t) state;
    MUST(input_button, STRING(name), &state);
    return button_state(state);
}

static HOST(input_axis_state_t) axis_state(const char *name) {
    HOST(input_axis_state_t) state;
    MUST(input_axis, STRING(name), &state);
    return state;
}

float caf_input_axis(const char *name) {
    return axis_state(name).value;
}

float caf_input_axis_delta(const char *name) {
    return axis_state(name).delta;
}

CafVec2 caf_input_movement(void) {
    return caf_vec2_clamp_length(caf_vec2(caf_input_axis("MoveX"), -caf_input_axis("MoveY")), 1);
}

const char *caf_input_first_pressed(void) {
    guest_string_t name;
    return HOST(input_first_pressed)(&name) ? TEXT(name) : NULL;
}

static CafVec2 mouse_vector(void (*ask)(HOST(input_vec2_t) *)) {
    HOST(input_vec2_t) vector;
    ask(&vector);
    return caf_xy(vector);
}

CafVec2 caf_input_mouse_position(void) {
    return mouse_vector(HOST(input_mouse_position));
}

CafVec2 caf_input_mouse_world(void) {
    return caf_camera_screen_to_world(caf_input_mouse_position());
}

CafVec2 caf_input_mouse_delta(void) {
    return mouse_vector(HOST(input_mouse_delta));
}

CafVec2 caf_input_mouse_wheel(void) {
    return mouse_vector(HOST(input_mouse_wheel));
}

void caf_input_set_relative_mouse(bool relative) {
    HOST(input_set_relative_mouse)(relative);
}

CafPads caf_input_pads(void) {
    guest_list_u32_t pads;
    HOST(input_pads)(&pads);
    return (CafPads){pads.ptr, pads.len};
}

CafDevice caf_input_device(void) {
    return HOST(input_uses_gamepad)() ? CAF_DEVICE_GAMEPAD : CAF_DEVICE_KEYBOARD;
}

CafDevice caf_input_device_of(const char *button) {
    return strncasecmp(button + strspn(button, " \t"), "pad", 3) == 0 ? CAF_DEVICE_GAMEPAD : CAF_DEVICE_KEYBOARD;
}

CafStrings caf_input_actions(void) {
    guest_list_string_t names;
    HOST(input_actions)(&names);
    return caf_strings_(names);
}

CafStrings caf_input_axes(void) {
    guest_list_string_t names;
    HOST(input_axes)(&names);
    return caf_strings_(names);
}

CafStrings caf_input_action_bindings(const char *name) {
    guest_list_string_t bindings;
    MUST(input_action_bindings, STRING(name), &bindings);
    return caf_strings_(bindings);
}

CafStrings caf_input_axis_bindings(const char *name) {
    guest_list_string_t bindings;
    MUST(input_axis_bindings, STRING(name), &bindings);
    return caf_strings_(bindings);
}

const char *caf_input_button_for(const char *action, CafDevice device) {
    CafStrings bindings = caf_input_action_bindings(action);
    for (uint32_t index = 0; index < bindings.count; index++) {
        if (caf_input_device_of(bindings.items[index]) == device) return bindings.items[index];
    }
    return NULL;
}

static guest_list_string_t binding_list(const char *const *bindings, uint32_t count) {
    guest_list_string_t list = {TEMP(guest_string_t, count), count};
    for (uint32_t index = 0; index < count; index++) list.ptr[index] = caf_string_(bindings[index]);
    return list;
}

bool caf_input_bind_action(const char *name, const char *const *bindings, uint32_t count) {
    guest_list_string_t list = binding_list(bindings, count);
    return TRY(input_bind_action, STRING(name), &list);
}

bool caf_input_bind_axis(const char *name, const char *const *bindings, uint32_t count) {
    guest_list_string_t list = binding_list(bindings, count);
    return TRY(input_bind_axis, STRING(name), &list);
}

bool caf_input_rebind(const char *action, const char *button) {
    guest_list_string_t old;
    if (!TRY(input_action_bindings, STRING(action), &old)) return false;
    guest_list_string_t new = {TEMP(guest_string_t, old.len + 1), 1};
    new.ptr[0] = caf_string_(button);
    for (size_t index = 0; index < old.len; index++) {
        if (caf_input_device_of(TEXT(old.ptr[index])) != caf_input_device_of(button))
            new.ptr[new.len++] = old.ptr[index];
    }
    return TRY(input_bind_action, STRING(action), &new);
}

void caf_input_reset_bindings(void) {
    HOST(input_reset_bindings)();
}
