#include "internal.h"

/// Seconds: far less than a tick, and far more than the rounding of a sum of ticks or of `0.1f`.
#define TIMER_SLACK 1e-5

/// A resource that the system changes in place.
typedef struct Edit {
    const CafType_ *type;
    void *value;
    /// What the engine has.
    void *known;
    struct Edit *next;
} Edit;

/// Two views of one resource are edited apart, as their fields are written back apart.
static Edit *edit_of(const CafType_ *type) {
    Edit *edit = caf_call_.edits;
    while (edit && edit->type != type) edit = edit->next;
    return edit;
}

static void write_back(void *data) {
    Edit *edit = data;
    if (memcmp(edit->value, edit->known, edit->type->size) == 0) return;
    HOST(resources_set)(edit->type->index, BYTES(edit->value, edit->type->size));
    memcpy(edit->known, edit->value, edit->type->size);
}

void caf_flush_resources_(void) {
    for (Edit *edit = caf_call_.edits; edit; edit = edit->next) write_back(edit);
}

void caf_resource_(const CafType_ *type, void *out) {
    SCRATCH;
    const Edit *edit = edit_of(type);
    guest_list_u8_t value = {edit ? edit->value : NULL, type->size};
    if (!edit) HOST(resources_get)(caf_index_(type, CAF_ROLE_RESOURCE_), &value);
    memcpy(out, value.ptr, type->size);
}

void caf_set_resource_(const CafType_ *type, const void *value) {
    Edit *edit = edit_of(type);
    if (edit) memcpy(edit->value, value, type->size);
    else HOST(resources_set)(caf_index_(type, CAF_ROLE_RESOURCE_), BYTES(value, type->size));
}

void *caf_edit_resource_(const CafType_ *type) {
    Edit *edit = edit_of(type);
    if (edit) return edit->value;
    caf_refuse_in_parallel_("edit", type);
    void *value = caf_take_(&caf_temp_, 1, type->size);
    caf_resource_(type, value);
    edit = TEMP(Edit, 1);
    *edit = (Edit){type, value, caf_copy_(&caf_temp_, value, type->size), caf_call_.edits};
    caf_call_.edits = edit;
    caf_at_return_(write_back, edit);
    return value;
}

CafTime caf_time(void) {
    static CafTime time;
    if (!caf_call_.has_time) time = caf_resource(CafTime);
    caf_call_.has_time = true;
    return time;
}

CafTimer caf_timer_once(float seconds) {
    return caf_make(CafTimer, .duration = seconds, .running = true);
}

CafTimer caf_timer_repeating(float seconds) {
    return caf_with(caf_timer_once(seconds), .repeating = true);
}

bool caf_timer_tick(CafTimer *timer) {
    CafTime time = caf_time();
    return caf_timer_advance(timer, (double)time.scale / time.tick_rate);
}

bool caf_timer_advance(CafTimer *timer, double seconds) {
    if (!timer->running) return false;
    timer->elapsed += seconds;
    double late = timer->elapsed - timer->duration;
    if (late < -TIMER_SLACK) return false;
    timer->running = timer->repeating;
    timer->elapsed = !timer->repeating ? timer->duration : late > TIMER_SLACK ? fmin(late, timer->duration) : 0;
    return true;
}

void caf_timer_restart(CafTimer *timer) {
    timer->elapsed = 0;
    timer->running = true;
}

float caf_timer_fraction(const CafTimer *timer) {
    return timer->duration > 0 ? caf_clamp((float)(timer->elapsed / timer->duration), 0, 1) : 1;
}
