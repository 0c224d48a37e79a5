#include "internal.h"

CafAsset caf_assets_load(const char *path) {
    uint64_t asset;
    MUST(assets_load, STRING(path), &asset);
    return (CafAsset)asset;
}

CafAsset caf_assets_load_now(const char *path) {
    uint64_t asset;
    MUST(assets_load_now, STRING(path), &asset);
    return (CafAsset)asset;
}

static const char *asset_text(bool (*ask)(uint64_t, guest_string_t *), CafAsset asset) {
    guest_string_t text;
    return ask(asset, &text) ? TEXT(text) : NULL;
}

CafLoadStatus caf_assets_status(CafAsset asset) {
    return (CafLoadStatus)HOST(assets_status)(asset);
}

float caf_assets_progress(CafAsset asset) {
    return HOST(assets_progress)(asset);
}

const char *caf_assets_problem(CafAsset asset) {
    return asset_text(HOST(assets_problem), asset);
}

const char *caf_assets_path(CafAsset asset) {
    return asset_text(HOST(assets_path), asset);
}

const char *caf_assets_kind(CafAsset asset) {
    return asset_text(HOST(assets_kind), asset);
}

void caf_assets_retain(CafAsset asset) {
    HOST(assets_retain)(asset);
}

void caf_assets_release(CafAsset asset) {
    HOST(assets_release)(asset);
}

void caf_assets_unload(CafAsset asset) {
    HOST(assets_unload)(asset);
}

void caf_assets_collect(void) {
    HOST(assets_collect)();
}

CafIVec2 caf_assets_image_size(CafAsset asset) {
    guest_tuple2_u32_u32_t size;
    return HOST(assets_image_size)(asset, &size) ? caf_ivec2((int32_t)size.f0, (int32_t)size.f1) : caf_ivec2(0, 0);
}

uint64_t caf_assets_stat(const char *name) {
    SCRATCH;
    guest_list_tuple2_string_u64_t figures;
    HOST(assets_stats)(&figures);
    for (size_t index = 0; index < figures.len; index++) {
        if (strcmp(TEXT(figures.ptr[index].f0), name) == 0) return figures.ptr[index].f1;
    }
    return 0;
}

bool caf_assets_read(const char *path, CafBytes *out) {
    guest_list_u8_t bytes;
    if (!TRY(assets_read, STRING(path), &bytes)) return false;
    *out = (CafBytes){bytes.ptr, bytes.len};
    return true;
}

bool caf_assets_list(const char *folder, CafStrings *out) {
    guest_list_string_t names;
    if (!TRY(assets_list, STRING(folder), &names)) return false;
    *out = caf_strings_(names);
    return true;
}

/// Half a pair becomes bytes that are no UTF-8.
static guest_list_u8_t from_utf16(guest_list_u8_t bytes) {
    size_t high = bytes.ptr[0] == 0xff;
    char *text = caf_take_(&caf_temp_, bytes.len, 2), *end = text;
    for (size_t at = 0; at < bytes.len; at += 2) {
        uint32_t unit = (uint32_t)bytes.ptr[at + high] << 8 | bytes.ptr[at + 1 - high];
        uint32_t low = at + 2 < bytes.len ? (uint32_t)bytes.ptr[at + 2 + high] << 8 | bytes.ptr[at + 3 - high] : 0;
        if (unit >> 10 == 0x36 && low >> 10 == 0x37) {
            unit = 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
            at += 2;
        }
        end = caf_put_utf8_(end, unit);
    }
    *end = 0;
    return (guest_list_u8_t){(uint8_t *)text, (size_t)(end - text)};
}

const char *caf_text_of_(const char *path, guest_list_u8_t bytes) {
    bool is_utf16 = strncmp(TEXT(bytes), "\xff\xfe", 2) == 0 || strncmp(TEXT(bytes), "\xfe\xff", 2) == 0;
    if (is_utf16 && bytes.len % 2 == 0) bytes = from_utf16(bytes);
    char *text = (char *)bytes.ptr, *end = text;
    if (caf_valid_size_(text) != bytes.len) {
        caf_refuse_("%s: it is not text in UTF-8 or UTF-16", path);
        return NULL;
    }
    for (const char *next = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text; *next; next++) {
        if (next[0] != '\r' || next[1] != '\n') *end++ = *next;
    }
    *end = 0;
    return text;
}

const char *caf_assets_read_text(const char *path) {
    guest_list_u8_t bytes;
    return TRY(assets_read, STRING(path), &bytes) ? caf_text_of_(path, bytes) : NULL;
}
