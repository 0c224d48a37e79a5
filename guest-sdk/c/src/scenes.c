#include "internal.h"

void caf_scenes_switch_(const char *path, bool is_over, const CafType_ *type, const void *value) {
    MUST(scenes_switch, STRING(path), caf_encoded_(type, value), is_over);
}

void caf_scenes_switch_all_(const char *path, const CafType_ *type, const void *value) {
    MUST(scenes_switch_all, STRING(path), caf_encoded_(type, value));
}

void caf_scenes_push_(const char *path, bool is_over, const CafType_ *type, const void *value) {
    MUST(scenes_push, STRING(path), caf_encoded_(type, value), is_over);
}

void caf_scenes_pop_(const CafType_ *type, const void *value) {
    HOST(scenes_pop)(caf_encoded_(type, value));
}

void caf_scenes_drive_(const char *path, const CafType_ *type, const void *value) {
    MUST(scenes_drive, STRING(path), caf_encoded_(type, value));
}

void caf_scenes_fade(float seconds, CafColor color) {
    HOST(scenes_fade)(seconds, color.r, color.g, color.b);
}

void caf_scenes_slide(float seconds, CafDirection direction) {
    HOST(scenes_slide)(seconds, direction);
}

void caf_scenes_cut(void) {
    HOST(scenes_cut)();
}

void caf_scenes_block(void) {
    HOST(scenes_block)();
}

void caf_scenes_proceed(void) {
    HOST(scenes_proceed)();
}

void caf_scenes_finish(void) {
    HOST(scenes_finish)();
}

CafPhase caf_scenes_phase(void) {
    return (CafPhase)HOST(scenes_phase)();
}

bool caf_scenes_is_changing(void) {
    return caf_scenes_phase() != CAF_PHASE_IDLE;
}

float caf_scenes_change_progress(void) {
    return HOST(scenes_change_progress)();
}

void caf_scenes_preload(const char *path) {
    MUST(scenes_preload, STRING(path), false);
}

void caf_scenes_preload_now(const char *path) {
    MUST(scenes_preload, STRING(path), true);
}

void caf_scenes_drop_preload(const char *path) {
    MUST(scenes_drop_preload, STRING(path));
}

void caf_scenes_set_time_scale(float scale) {
    HOST(scenes_set_time_scale)(scale);
}

bool caf_scenes_returned_(const CafOnSceneReturned *event, const CafType_ *type, void *out) {
    return caf_receive_(type, out, event->bytes.items, event->bytes.count, "the result of", event->scene);
}

bool caf_scenes_argument_(const CafType_ *type, void *out) {
    guest_list_u8_t bytes;
    HOST(scenes_argument)(&bytes);
    return caf_receive_(type, out, bytes.ptr, bytes.len, "the argument of", caf_scenes_current());
}

CafLoadStatus caf_scenes_status(const char *path) {
    HOST(scenes_load_status_t) status;
    MUST(scenes_status, STRING(path), &status);
    return (CafLoadStatus)status;
}

float caf_scenes_progress(const char *path) {
    float progress;
    MUST(scenes_progress, STRING(path), &progress);
    return progress;
}

const char *caf_scenes_current(void) {
    guest_string_t path;
    HOST(scenes_current)(&path);
    return TEXT(path);
}

CafStrings caf_scenes_stack(void) {
    guest_list_string_t paths;
    HOST(scenes_stack)(&paths);
    return caf_strings_(paths);
}
