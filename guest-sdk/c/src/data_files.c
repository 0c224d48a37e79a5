#include "internal.h"

/// The mods that are tried one by one when a file is unfit. Each try reads all of it.
#define MAX_TRIED_MODS 32

/// A value, with the memory that it and its strings lie in.
typedef struct Reading {
    void *value;
    Arena arena;
} Reading;

typedef struct CafDataFile_ {
    Reading reading;
    uint64_t revision;
    /// The last in which that was compared.
    uint64_t call;
} DataFile;

static bool json_of(const char *path, guest_list_u8_t bytes, const CafType_ *type, void *out, Arena *arena) {
    const char *text = caf_text_of_(path, bytes);
    return text && (caf_decode_json_(type, out, text, SOURCE_FILE, arena) || caf_refuse_("%s: %s", path, caf_error_));
}

bool caf_read_json_(const char *path, const CafType_ *type, void *out) {
    guest_list_u8_t bytes;
    return TRY(assets_read, STRING(path), &bytes) && json_of(path, bytes, type, out, &caf_temp_);
}

/// Replaces the reading if the file fits with the changes of these mods, or with none given, of all.
static bool read_over(Reading *reading, const char *path, const CafType_ *type, guest_list_u32_t *mods) {
    SCRATCH;
    guest_list_u8_t bytes;
    if (!(mods ? TRY(assets_read_with, STRING(path), mods, &bytes) : TRY(assets_read, STRING(path), &bytes)))
        return false;
    Reading new = {};
    new.value = caf_take_(&new.arena, 1, type->size);
    bool fits = json_of(path, bytes, type, new.value, &new.arena);
    caf_release_(&(Mark){fits ? &reading->arena : &new.arena, {}});
    if (fits) *reading = new;
    return fits;
}

/// The package's own file, with the changes of each mod in turn that leave it fit.
static bool read_what_fits(Reading *reading, const char *path, const CafType_ *type) {
    SCRATCH;
    guest_list_string_t changers;
    if (!TRY(assets_changers, STRING(path), &changers)) return false;
    guest_list_u32_t kept = {TEMP(uint32_t, changers.len), 0};
    bool fits = read_over(reading, path, type, &kept);
    const char *own_error = caf_last_error();
    for (uint32_t place = 0; place < changers.len; place++) {
        kept.ptr[kept.len++] = place;
        if (place < MAX_TRIED_MODS ? read_over(reading, path, type, &kept)
                                   : caf_refuse_("%s: too many mods change it", path)) {
            fits = true;
            continue;
        }
        kept.len--;
        if (fits) caf_error("%s; so the changes of the mod `%s` are left out", caf_error_, TEXT(changers.ptr[place]));
    }
    return fits || caf_refuse_("%s", own_error);
}

const void *caf_data_file_(DataFile **known, const char *path, const CafType_ *type) {
    if (!*known) *(*known = caf_resize_(NULL, 1, sizeof **known)) = (DataFile){};
    DataFile *file = *known;
    if (file->reading.value && file->call == caf_call_number_) return file->reading.value;
    uint64_t revision = HOST(assets_revision)();
    bool is_stale = !file->reading.value || revision != file->revision;
    if (is_stale && !read_over(&file->reading, path, type, NULL) && !read_what_fits(&file->reading, path, type)) {
        if (!file->reading.value) caf_misuse_("%s", caf_error_);
        caf_error("%s; its last good version stays", caf_error_);
    }
    file->revision = revision;
    file->call = caf_call_number_;
    return file->reading.value;
}
