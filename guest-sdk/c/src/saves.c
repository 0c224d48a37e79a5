#include "internal.h"

void caf_saves_save_(const char *slot, bool is_below, const CafType_ *type, const void *summary) {
    if (is_below) MUST(saves_save_below, STRING(slot), caf_encoded_(type, summary));
    else MUST(saves_save, STRING(slot), caf_encoded_(type, summary));
}

bool caf_saves_summary_(const char *slot, const CafType_ *type, void *out) {
    guest_list_u8_t bytes;
    return HOST(saves_summary)(STRING(slot), &bytes) &&
           caf_receive_(type, out, bytes.ptr, bytes.len, "the summary of", slot);
}

void caf_saves_load(const char *slot) {
    MUST(saves_load, STRING(slot));
}

void caf_saves_delete(const char *slot) {
    MUST(saves_delete, STRING(slot));
}

CafStrings caf_saves_slots(void) {
    guest_list_string_t slots;
    HOST(saves_slots)(&slots);
    return caf_strings_(slots);
}

bool caf_saves_exists(const char *slot) {
    uint64_t seconds;
    return HOST(saves_saved_at)(STRING(slot), &seconds);
}

uint64_t caf_saves_saved_at(const char *slot) {
    uint64_t seconds;
    return HOST(saves_saved_at)(STRING(slot), &seconds) ? seconds : 0;
}

bool caf_store_get_(CafStore store, const char *key, const CafType_ *type, void *out) {
    guest_list_u8_t bytes;
    return HOST(store_get)(store, STRING(key), &bytes) &&
           caf_receive_(type, out, bytes.ptr, bytes.len, "the stored value of", key);
}

bool caf_store_set_(CafStore store, const char *key, bool may_fail, const CafType_ *type, const void *value) {
    bool is_set = TRY(store_set, store, STRING(key), caf_encoded_(type, value));
    if (!is_set && !may_fail) caf_misuse_("%s", caf_error_);
    return is_set;
}

void caf_store_remove(CafStore store, const char *key) {
    HOST(store_remove)(store, STRING(key));
}

CafStrings caf_store_keys(CafStore store, const char *prefix) {
    guest_list_string_t keys;
    HOST(store_keys)(store, STRING(prefix), &keys);
    return caf_strings_(keys);
}

void caf_store_clear(CafStore store) {
    SCRATCH;
    guest_list_string_t keys;
    HOST(store_keys)(store, STRING(""), &keys);
    for (size_t index = 0; index < keys.len; index++) HOST(store_remove)(store, &keys.ptr[index]);
}
