#include "internal.h"

guest_string_t caf_string_(const char *text) {
    if (!text) caf_misuse_("a string that it passed is NULL");
    size_t size = caf_valid_size_(text);
    if (text[size]) caf_misuse_("the string `%.100s` is not UTF-8", text);
    return (guest_string_t){(uint8_t *)text, size};
}

CafStrings caf_strings_(guest_list_string_t list) {
    const char **items = TEMP(const char *, list.len);
    for (size_t index = 0; index < list.len; index++) items[index] = TEXT(list.ptr[index]);
    return (CafStrings){items, list.len};
}

void caf_set_text_(char *field, size_t size, const char *text) {
    if (!text) caf_misuse_("a string that it passed is NULL");
    size_t length = strnlen(text, size - 1);
    while (length && (text[length] & 0xc0) == 0x80) length--;
    memmove(field, text, length);
    memset(field + length, 0, size - length);
}

bool caf_list_push_(void *items, uint32_t *count, size_t capacity, const void *item, size_t size) {
    if (*count >= capacity) return false;
    memcpy((uint8_t *)items + (*count)++ * size, item, size);
    return true;
}

void caf_list_remove_(void *items, uint32_t *count, uint32_t index, size_t size) {
    if (index >= *count) caf_misuse_("a list of %u items has no item %u to remove", *count, index);
    uint8_t *item = (uint8_t *)items + index * size;
    size_t after = (--*count - index) * size;
    memmove(item, item + size, after);
    memset(item + after, 0, size);
}

const CafValue *caf_value_get(const CafValue *map, const char *key) {
    static const CafValue none = NO_VALUE;
    for (uint32_t index = 0; map && map->kind == CAF_VALUE_MAP && index < map->count; index++) {
        if (strcmp(map->items[index].key, key) == 0) return &map->items[index];
    }
    return &none;
}

const CafValue *caf_value_parse(const char *json) {
    const CafValue *value = NULL;
    caf_decode_json_(CAF_TYPE_(value), (void *)&value, TEXT(caf_string_(json)), SOURCE_FILE, &caf_temp_);
    return value;
}

CafRect caf_box_around_(const CafVec2 corners[4]) {
    CafVec2 low = corners[0], high = corners[0];
    for (int index = 1; index < 4; index++) {
        low = caf_vec2_min(low, corners[index]);
        high = caf_vec2_max(high, corners[index]);
    }
    return caf_rect(low.x, low.y, high.x - low.x, high.y - low.y);
}
