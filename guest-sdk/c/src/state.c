// Private state is saved as a sequence of a type's name and its MessagePack, each after its length as a `uint32_t`.
#include "internal.h"

/// One for each state, made on first use.
static void **state_values;
static Arena state_room;
/// Saved by another version and unknown to this one. It is handed on, in case the type comes back.
static Buffer unclaimed;

static void *state_value(uint32_t index) {
    if (!state_values) {
        state_values = (void **)caf_take_(&state_room, caf_states_.count, sizeof *state_values);
        for (uint32_t state = 0; state < caf_states_.count; state++) {
            const CafType_ *type = caf_states_.items[state];
            state_values[state] = caf_copy_(&state_room, type->defaults, type->size);
        }
    }
    return state_values[index];
}

void *caf_state_(const CafType_ *type) {
    caf_refuse_in_parallel_("have the state", type);
    return state_value(caf_index_(type, CAF_ROLE_STATE_));
}

static void put_counted(Buffer *saved, const void *bytes, uint32_t size) {
    caf_put_(saved, &size, sizeof size);
    caf_put_(saved, bytes, size);
}

void caf_save_states_(Buffer *saved) {
    for (uint32_t index = 0; index < caf_states_.count; index++) {
        const CafType_ *type = caf_states_.items[index];
        const guest_list_u8_t *value = caf_encoded_(type, state_value(index));
        put_counted(saved, type->name, strlen(type->name));
        put_counted(saved, value->ptr, value->len);
    }
    if (unclaimed.size) caf_put_(saved, unclaimed.bytes, unclaimed.size);
}

static bool take_counted(Unpacker *saved, Unpacker *part) {
    uint32_t size;
    if ((size_t)(saved->end - saved->next) < sizeof size) return false;
    memcpy(&size, saved->next, sizeof size);
    saved->next += sizeof size;
    if ((size_t)(saved->end - saved->next) < size) return false;
    *part = (Unpacker){saved->next, saved->next + size};
    saved->next += size;
    return true;
}

/// Finds the value of each state in `found`, and gathers the others.
static bool sort_out(Unpacker saved, Unpacker *found, Buffer *others) {
    while (saved.next < saved.end) {
        const uint8_t *start = saved.next;
        Unpacker name, value;
        if (!take_counted(&saved, &name) || !take_counted(&saved, &value)) {
            return caf_refuse_("the private state was not saved by one of the SDKs");
        }
        bool is_claimed = false;
        for (uint32_t index = 0; index < caf_states_.count; index++) {
            const CafType_ *type = caf_states_.items[index];
            size_t size = (size_t)(name.end - name.next);
            bool is_current = caf_is_called_(type->name, (const char *)name.next, size);
            if (!is_current && !caf_was_called_(type->earlier, (const char *)name.next, size)) continue;
            if (is_current || !found[index].next) found[index] = value;
            is_claimed = true;
        }
        if (!is_claimed) caf_put_(others, start, (size_t)(saved.next - start));
    }
    return true;
}

bool caf_restore_states_(const uint8_t *saved, size_t size, bool has_started) {
    uint32_t count = caf_states_.count;
    Unpacker *found = caf_temp(count * sizeof *found);
    void **drafts = (void **)caf_temp(count * sizeof *drafts);
    Buffer others = {};
    bool fits = sort_out((Unpacker){saved, saved + size}, found, &others);
    for (uint32_t index = 0; fits && index < count; index++) {
        const CafType_ *type = caf_states_.items[index];
        if (!found[index].next) continue;
        // Once it has started, state may come from a newer version that failed, and had dropped fields.
        drafts[index] = caf_copy_(&caf_temp_, has_started ? state_value(index) : type->defaults, type->size);
        fits = caf_decode_(type, drafts[index], found[index], SOURCE_VALUE, &caf_temp_) ||
               caf_refuse_("the private state no longer fits its type: %s; give the field a new name", caf_error_);
    }
    for (uint32_t index = 0; fits && index < count; index++) {
        if (drafts[index]) memcpy(state_value(index), drafts[index], caf_states_.items[index]->size);
    }
    free(fits ? unclaimed.bytes : others.bytes);
    if (fits) unclaimed = others;
    return fits;
}
