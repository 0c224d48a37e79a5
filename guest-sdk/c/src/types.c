#include "internal.h"

#include <ctype.h>

Types caf_declared_, caf_states_;
static Types plain_types;

static const CafVec4 zeros;
static const CafQuat no_turn = {0, 0, 0, 1};
static const char *const no_text = "";
static const CafValue null_value = NO_VALUE, *const to_null_value = &null_value;
static CafPart_ color_parts[] = {
    {"r", "", &caf_type_f32_, offsetof(CafColor, r)},
    {"g", "", &caf_type_f32_, offsetof(CafColor, g)},
    {"b", "", &caf_type_f32_, offsetof(CafColor, b)},
    {"a", "", &caf_type_f32_, offsetof(CafColor, a)},
};
static CafPart_ rect_parts[] = {
    {"x", "", &caf_type_f32_, offsetof(CafRect, x)},
    {"y", "", &caf_type_f32_, offsetof(CafRect, y)},
    {"width", "", &caf_type_f32_, offsetof(CafRect, width)},
    {"height", "", &caf_type_f32_, offsetof(CafRect, height)},
};

#define GIVEN(id, T, KIND, text, initial, ...)                                                                         \
    CafType_ caf_type_##id##_ = {.kind = CAF_KIND_##KIND##_,                                                           \
                                 .size = sizeof(T),                                                                    \
                                 .align = __alignof__(T),                                                              \
                                 .title = #T,                                                                          \
                                 .name = (text),                                                                       \
                                 .defaults = (const void *)&(initial),                                                 \
                                 __VA_ARGS__}
GIVEN(boolean, bool, BOOL, "bool", zeros);
GIVEN(u8, uint8_t, UNSIGNED, "u8", zeros);
GIVEN(u16, uint16_t, UNSIGNED, "u16", zeros);
GIVEN(u32, uint32_t, UNSIGNED, "u32", zeros);
GIVEN(u64, uint64_t, UNSIGNED, "u64", zeros);
GIVEN(i8, int8_t, SIGNED, "i8", zeros);
GIVEN(i16, int16_t, SIGNED, "i16", zeros);
GIVEN(i32, int32_t, SIGNED, "i32", zeros);
GIVEN(i64, int64_t, SIGNED, "i64", zeros);
GIVEN(f32, float, FLOAT, "f32", zeros);
GIVEN(f64, double, FLOAT, "f64", zeros);
GIVEN(vec2, CafVec2, VECTOR, "vec2", zeros, .item = &caf_type_f32_, .count = 2);
GIVEN(vec3, CafVec3, VECTOR, "vec3", zeros, .item = &caf_type_f32_, .count = 3);
GIVEN(vec4, CafVec4, VECTOR, "vec4", zeros, .item = &caf_type_f32_, .count = 4);
GIVEN(quat, CafQuat, VECTOR, "quat", no_turn, .item = &caf_type_f32_, .count = 4);
GIVEN(color, CafColor, COLOR, "color", zeros, .parts = color_parts, .item = &caf_type_f32_, .count = 4);
GIVEN(ivec2, CafIVec2, ARRAY, "", zeros, .item = &caf_type_i32_, .count = 2);
GIVEN(rect, CafRect, RECORD, "Rect", zeros, .parts = rect_parts, .count = 4);
GIVEN(entity, CafEntity, ENTITY, "entity", zeros);
GIVEN(asset, CafAsset, ASSET, "asset", zeros);
GIVEN(prefab, CafPrefab, PREFAB, "", no_text);
GIVEN(string, const char *, STRING, "", no_text);
GIVEN(value, const CafValue *, VALUE, "", to_null_value);

/// The engine's types call these hundreds of times, and inlining them would double the size of a guest.
#define ONE_COPY __attribute__((noinline))

/// Descriptions last as long as the instance.
static Arena descriptions;

static void *lasting_zeros(size_t count, size_t size) {
    return memset(caf_take_(&descriptions, count, size), 0, count * size);
}

ONE_COPY void *caf_describe_(CafType_ *type, CafKind_ kind, CafRole_ role, size_t size, size_t align, uint32_t parts,
                             const char *title, const char *name, CafNaming_ naming, const char *earlier) {
    if (type->title) {
        type->is_twofold |= type->kind != kind || type->role != role || type->size != size || type->count != parts;
        return NULL;
    }
    void *defaults = lasting_zeros(1, size);
    *type = (CafType_){.kind = kind,
                       .role = role,
                       .is_view = naming == CAF_NAMING_VIEW_,
                       .size = size,
                       .align = align,
                       .title = title,
                       .name = name,
                       .earlier = earlier,
                       .defaults = defaults,
                       .parts = lasting_zeros(parts, sizeof(CafPart_))};
    Types *types = role == CAF_ROLE_NONE_ ? &plain_types : role == CAF_ROLE_STATE_ ? &caf_states_ : &caf_declared_;
    *APPEND(types->items, types->count) = type;
    return defaults;
}

/// `very_big` for the case `SIZE_VERY_BIG` or `VERY_BIG` of `Size`.
static const char *case_name(const char *type, const char *id) {
    const char *rest = id;
    for (; *type && *rest && (*rest == '_' || *type == '_' || tolower(*type) == tolower(*rest));) {
        bool skips_type = *type == '_', skips_rest = *rest == '_';
        type += skips_type || !skips_rest;
        rest += skips_rest || !skips_type;
    }
    rest = !*type && rest[0] == '_' && rest[1] ? rest + 1 : id;
    char *name = caf_copy_(&descriptions, rest, strlen(rest));
    for (char *letter = name; *letter; letter++) *letter = (char)tolower(*letter);
    return name;
}

ONE_COPY void caf_describe_part_(CafType_ *type, const CafType_ *of, size_t offset, const char *name, CafNaming_ naming,
                                 const char *earlier) {
    if (of) caf_fill_defaults_(of, (uint8_t *)type->defaults + offset);
    else if (naming == CAF_NAMING_PLAIN_) name = case_name(type->title, name);
    type->parts[type->count++] = (CafPart_){name, earlier, of, offset};
}

void caf_describe_alias_(CafType_ *type, const CafType_ *of, const char *name) {
    void *defaults = lasting_zeros(1, of->size);
    caf_fill_defaults_(of, defaults);
    *type = *of;
    type->title = name;
    type->defaults = defaults;
}

static uint32_t round_up(uint32_t size, uint32_t to) {
    return (size + to - 1) / to * to;
}

ONE_COPY const CafType_ *caf_compound_(CafKind_ kind, const CafType_ *item, uint32_t count) {
    CafType_ *type = lasting_zeros(1, sizeof *type);
    *type = (CafType_){.kind = kind, .size = count, .align = 1, .title = "", .item = item, .count = count};
    if (kind == CAF_KIND_ARRAY_) {
        type->align = item->align;
        type->size = item->size * count;
    } else if (kind == CAF_KIND_LIST_) {
        type->align = item->align > 4 ? item->align : 4;
        type->size = round_up(round_up(item->size * count, 4) + 4, type->align);
    } else if (kind == CAF_KIND_SLICE_) {
        type->align = __alignof__(Slice);
        type->size = sizeof(Slice);
    }
    return type;
}

uint32_t *caf_list_count_(const CafType_ *type, const void *list) {
    return (uint32_t *)((uint8_t *)list + round_up(type->item->size * type->count, 4));
}

uint32_t caf_list_length_(const CafType_ *type, const void *list) {
    uint32_t count = *caf_list_count_(type, list);
    return count < type->count ? count : type->count;
}

uint64_t caf_integer_bits_(const CafType_ *type, const void *value) {
    uint64_t bits = 0, sign = type->kind == CAF_KIND_SIGNED_ ? 1ULL << (type->size * 8 - 1) : 0;
    memcpy(&bits, value, type->size);
    return (bits ^ sign) - sign;
}

void caf_fill_defaults_(const CafType_ *type, void *value) {
    if (type->defaults) memcpy(value, type->defaults, type->size);
    else if (type->kind != CAF_KIND_ARRAY_) memset(value, 0, type->size);
    else {
        for (uint32_t index = 0; index < type->count; index++) {
            caf_fill_defaults_(type->item, (uint8_t *)value + index * type->item->size);
        }
    }
}

static bool has_pointer(const CafType_ *type) {
    for (uint32_t index = 0; type->kind == CAF_KIND_RECORD_ && index < type->count; index++) {
        if (has_pointer(type->parts[index].type)) return true;
    }
    return type->kind >= CAF_KIND_SLICE_ || (type->item && has_pointer(type->item));
}

static void check_type(const CafType_ *type) {
    if (type->is_twofold) caf_misuse_("two source files declare different types as `%s`", type->title);
    for (uint32_t index = 0; type->role != CAF_ROLE_NONE_ && index < type->count; index++) {
        if (!has_pointer(type->parts[index].type)) continue;
        caf_misuse_("`%s.%s` holds a pointer, which cannot be kept; use CAF_TEXT or CAF_LIST", type->title,
                    type->parts[index].name);
    }
}

static int by_name(const void *a, const void *b) {
    const CafType_ *first = *(CafType_ *const *)a, *second = *(CafType_ *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->title, second->title);
}

void caf_number_types_(void) {
    Types *all[] = {&plain_types, &caf_declared_, &caf_states_};
    for (size_t list = 0; list < CAF_LENGTH_(all); list++) {
        Types types = *all[list];
        if (types.count) qsort((void *)types.items, types.count, sizeof *types.items, by_name);
        for (uint32_t index = 0; index < types.count; index++) {
            check_type(types.items[index]);
            types.items[index]->index = index;
        }
    }
}

uint32_t caf_index_(const CafType_ *type, CafRole_ role) {
    static const char *const macros[] = {"", "COMPONENT", "RESOURCE", "EVENT", "STATE", "QUERY"};
    if (type->role != role) caf_misuse_("`%s` is used as a CAF_%s, and is not declared so", type->title, macros[role]);
    return type->index;
}

bool caf_is_called_(const char *name, const char *text, size_t size) {
    return strlen(name) == size && memcmp(name, text, size) == 0;
}

bool caf_was_called_(const char *earlier, const char *text, size_t size) {
    for (const char *quote = strchr(earlier, '"'), *end; quote; quote = strchr(end + 1, '"')) {
        end = strchr(quote + 1, '"');
        if (!end) break;
        if ((size_t)(end - quote) == size + 1 && memcmp(quote + 1, text, size) == 0) return true;
    }
    return false;
}
