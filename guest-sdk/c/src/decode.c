// From MessagePack to a value of a described type. The bytes may be anything.
#include "internal.h"

/// The way down to a value, for an error to name.
typedef struct Path {
    const struct Path *above;
    /// Of a field, or none for an item.
    const char *name;
    uint32_t index;
} Path;

typedef struct Decoder {
    Unpacker in;
    Source source;
    Arena *arena;
} Decoder;

static const char *path_text(const Path *path) {
    if (!path->above) return path->name;
    const char *above = path_text(path->above);
    return path->name ? caf_format("%s.%s", above, path->name) : caf_format("%s[%u]", above, path->index);
}

static bool misfit(const Path *path, const char *cause) {
    return caf_refuse_("`%s` %s", path_text(path), cause);
}

static bool broken(const Path *path) {
    return misfit(path, "is cut short, or is no MessagePack");
}

static bool read_integer(const CafType_ *type, void *value, Token token, const Path *path) {
    // JavaScript has one type for all numbers.
    if (token.kind == CAF_VALUE_FLOAT && token.number == floor(token.number) && fabs(token.number) <= 0x1p53) {
        token = (Token){
            .kind = CAF_VALUE_INTEGER, .is_negative = token.number < 0, .bits = (uint64_t)(int64_t)token.number};
    }
    if (token.kind != CAF_VALUE_INTEGER) return misfit(path, "is no whole number");
    uint64_t kept = caf_integer_bits_(type, &token.bits);
    if (kept != token.bits || token.is_negative != (type->kind == CAF_KIND_SIGNED_ && (int64_t)kept < 0)) {
        return misfit(path, caf_format("is out of the range of `%s`", type->title));
    }
    memcpy(value, &token.bits, type->size);
    return true;
}

static bool is_word(Token token, const char *word) {
    return token.kind == CAF_VALUE_TEXT && caf_is_called_(word, token.text, token.count);
}

static bool read_float(const CafType_ *type, void *value, Token token, const Path *path) {
    if (is_word(token, "inf") || is_word(token, "-inf")) token.number = token.count == 3 ? INFINITY : -INFINITY;
    else if (is_word(token, "nan")) token.number = NAN;
    else if (token.kind != CAF_VALUE_FLOAT && token.kind != CAF_VALUE_INTEGER) return misfit(path, "is no number");
    if (type->size == 4) *(float *)value = (float)token.number;
    else *(double *)value = token.number;
    return true;
}

/// The part of this name, or else the one that had it.
static const CafPart_ *part_named(const CafType_ *type, Token name) {
    const CafPart_ *renamed = NULL;
    for (uint32_t index = 0; name.kind == CAF_VALUE_TEXT && index < type->count; index++) {
        if (is_word(name, type->parts[index].name)) return &type->parts[index];
        if (caf_was_called_(type->parts[index].earlier, name.text, name.count)) renamed = &type->parts[index];
    }
    return renamed;
}

static bool read_hex_color(CafColor *color, Token token, const Path *path) {
    const char *text = caf_copy_(&caf_temp_, token.text, token.count);
    uint32_t digits = token.count - 1, each = digits > 4 ? 2 : 1;
    bool is_hex = text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == digits;
    if (!is_hex || (digits != 3 * each && digits != 4 * each)) return misfit(path, "is no colour such as \"#ff8000\"");
    float channels[4] = {0, 0, 0, 1};
    for (uint32_t index = 0; index * each < digits; index++) {
        const char pair[] = {text[1 + index * each], text[(index + 1) * each], 0};
        channels[index] = (float)strtol(pair, NULL, 16) / 255;
    }
    memcpy(color, channels, sizeof channels);
    return true;
}

/// Whatever is written as a string.
static bool read_worded(Decoder *decoder, const CafType_ *type, void *value, Token token, const Path *path) {
    if (token.kind != CAF_VALUE_TEXT) return misfit(path, "is no text");
    if (type->kind == CAF_KIND_ENUM_) {
        const CafPart_ *part = part_named(type, token);
        if (part) *(uint8_t *)value = (uint8_t)(part - type->parts);
        return part || misfit(path, caf_format("has no case `%.*s`", (int)token.count, token.text));
    }
    if (type->kind == CAF_KIND_TEXT_) {
        if (token.count > type->count) return misfit(path, caf_format("is longer than %u bytes", type->count));
        memcpy(memset(value, 0, type->size), token.text, token.count);
        return true;
    }
    const char *text = caf_copy_(decoder->arena, token.text, token.count);
    if (text[caf_valid_size_(text)]) return misfit(path, "is not UTF-8");
    if (type->kind != CAF_KIND_ASSET_) *(const char **)value = text;
    bool is_sound = type->kind == CAF_KIND_ASSET_ ? TRY(assets_load, STRING(text), value)
                                                  : type->kind != CAF_KIND_PREFAB_ || caf_check_prefab(text);
    return is_sound || misfit(path, caf_format("is wrong: %s", caf_error_));
}

static bool read_tree(Decoder *decoder, CafValue *value, Token token, uint32_t depth, const Path *path) {
    if (depth > MAX_DEPTH) return misfit(path, "nests too deep");
    *value = NO_VALUE;
    value->kind = token.kind;
    value->boolean = token.boolean;
    value->number = token.number;
    if (token.kind == CAF_VALUE_INTEGER) value->integer = (int64_t)token.bits;
    if (token.kind == CAF_VALUE_TEXT) value->text = caf_copy_(decoder->arena, token.text, token.count);
    if (token.kind != CAF_VALUE_LIST && token.kind != CAF_VALUE_MAP) return true;
    CafValue *items = caf_take_(decoder->arena, token.count, sizeof *items);
    value->items = items;
    value->count = token.count;
    for (uint32_t index = 0; index < token.count; index++) {
        Token key = {}, item;
        if (token.kind == CAF_VALUE_MAP && !(caf_unpack_(&decoder->in, &key) && caf_skip_(&decoder->in, key))) {
            return broken(path);
        }
        if (!caf_unpack_(&decoder->in, &item)) return broken(path);
        if (!read_tree(decoder, &items[index], item, depth + 1, path)) return false;
        if (key.kind == CAF_VALUE_INTEGER) {
            key.text = key.is_negative ? caf_format("%lld", (int64_t)key.bits) : caf_format("%llu", key.bits);
            key = (Token){.kind = CAF_VALUE_TEXT, .text = key.text, .count = strlen(key.text)};
        }
        if (key.kind == CAF_VALUE_TEXT) items[index].key = caf_copy_(decoder->arena, key.text, key.count);
    }
    return true;
}

static bool read_value(Decoder *decoder, const CafType_ *type, void *value, const Path *path);

static bool read_fields(Decoder *decoder, const CafType_ *type, uint8_t *value, Token token, const Path *path) {
    if (token.kind != CAF_VALUE_MAP)
        return (!type->count && caf_skip_(&decoder->in, token)) || misfit(path, "is no object");
    for (uint32_t index = 0; index < token.count; index++) {
        Token key, unknown;
        if (!caf_unpack_(&decoder->in, &key) || !caf_skip_(&decoder->in, key)) return broken(path);
        const CafPart_ *field = part_named(type, key);
        if (field) {
            if (!read_value(decoder, field->type, value + field->offset, &(Path){path, field->name, 0})) return false;
        } else if (decoder->source == SOURCE_FILE) {
            return misfit(path, caf_format("has no field `%.*s`", (int)key.count, key.text));
        } else if (!caf_unpack_(&decoder->in, &unknown) || !caf_skip_(&decoder->in, unknown)) {
            return broken(path);
        }
    }
    return true;
}

static bool read_items(Decoder *decoder, const CafType_ *type, uint8_t *items, Token token, const Path *path) {
    if (token.kind != CAF_VALUE_LIST) return misfit(path, "is no list");
    const CafType_ *item = type->item;
    // How many keep their own values for the fields that the bytes lack.
    uint32_t kept = token.count;
    if (type->kind == CAF_KIND_SLICE_) {
        Slice *slice = (Slice *)items;
        *slice = (Slice){caf_take_(decoder->arena, token.count, item->size), token.count};
        items = slice->items;
        kept = 0;
    } else if (type->kind == CAF_KIND_LIST_) {
        if (token.count > type->count) return misfit(path, caf_format("has more than %u items", type->count));
        // Items have no identity, so they are matched by place, and only where none can have been removed.
        kept = caf_list_length_(type, items) <= token.count ? caf_list_length_(type, items) : 0;
        memset(items + kept * item->size, 0, type->size - kept * item->size);
        *caf_list_count_(type, items) = token.count;
    } else if (type->kind == CAF_KIND_COLOR_ && token.count == 3) {
        ((CafColor *)items)->a = 1;
    } else if (token.count != type->count) {
        return misfit(path, caf_format("has %u items, and not %u", token.count, type->count));
    }
    for (uint32_t index = 0; index < token.count; index++, items += item->size) {
        if (index >= kept) caf_fill_defaults_(item, items);
        if (!read_value(decoder, item, items, &(Path){path, NULL, index})) return false;
    }
    return true;
}

static bool read_value(Decoder *decoder, const CafType_ *type, void *value, const Path *path) {
    Token token;
    if (!caf_unpack_(&decoder->in, &token)) return broken(path);
    bool is_file = decoder->source == SOURCE_FILE,
         is_handle = type->kind == CAF_KIND_ENTITY_ || type->kind == CAF_KIND_ASSET_;
    // Another language's "nothing" is the default here.
    if (token.kind == CAF_VALUE_NULL && (is_handle || !is_file)) {
        caf_fill_defaults_(type, value);
        return true;
    }
    switch (type->kind) {
    case CAF_KIND_BOOL_:
        *(bool *)value = token.boolean;
        return token.kind == CAF_VALUE_BOOL || misfit(path, "is no bool");
    case CAF_KIND_ASSET_:
        return is_file ? read_worded(decoder, type, value, token, path) : read_integer(type, value, token, path);
    case CAF_KIND_UNSIGNED_:
    case CAF_KIND_SIGNED_:
    case CAF_KIND_ENTITY_: return read_integer(type, value, token, path);
    case CAF_KIND_FLOAT_: return read_float(type, value, token, path);
    case CAF_KIND_RECORD_: return read_fields(decoder, type, value, token, path);
    case CAF_KIND_COLOR_:
        if (token.kind == CAF_VALUE_TEXT) return read_hex_color(value, token, path);
        if (token.kind == CAF_VALUE_MAP) return read_fields(decoder, type, value, token, path);
        [[fallthrough]];
    case CAF_KIND_VECTOR_:
    case CAF_KIND_ARRAY_:
    case CAF_KIND_LIST_:
    case CAF_KIND_SLICE_: return read_items(decoder, type, value, token, path);
    case CAF_KIND_VALUE_:
        *(CafValue **)value = caf_take_(decoder->arena, 1, sizeof(CafValue));
        return read_tree(decoder, *(CafValue **)value, token, 0, path);
    default: return read_worded(decoder, type, value, token, path);
    }
}

bool caf_decode_(const CafType_ *type, void *value, Unpacker in, Source source, Arena *arena) {
    return read_value(&(Decoder){in, source, arena}, type, value, &(Path){NULL, type->title, 0});
}

bool caf_decode_new_(const CafType_ *type, void *out, Unpacker in, Source source, Arena *arena) {
    void *draft = caf_copy_(&caf_temp_, type->defaults, type->size);
    return caf_decode_(type, draft, in, source, arena) && memcpy(out, draft, type->size);
}

bool caf_receive_(const CafType_ *type, void *out, const uint8_t *bytes, size_t size, const char *what,
                  const char *name) {
    if (size == 0 || bytes[0] == 0xc0) return false;
    if (caf_decode_new_(type, out, (Unpacker){bytes, bytes + size}, SOURCE_VALUE, &caf_temp_)) return true;
    caf_warn("%s `%s` is of another type: %s", what, name, caf_error_);
    return false;
}
