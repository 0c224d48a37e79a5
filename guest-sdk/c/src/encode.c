// From a value of a described type to MessagePack.
#include "internal.h"

static void pack_string(Buffer *out, const char *text) {
    guest_string_t string = caf_string_(text ? text : "");
    caf_pack_text_(out, TEXT(string), string.len);
}

/// As the engine does with a component, it keeps the part that is UTF-8.
static void pack_field(Buffer *out, const char *field, size_t capacity) {
    SCRATCH;
    const char *text = caf_copy_(&caf_temp_, field, strnlen(field, capacity));
    caf_pack_text_(out, text, caf_valid_size_(text));
}

static void pack_tree(Buffer *out, const CafValue *value) {
    switch (value ? value->kind : CAF_VALUE_NULL) {
    case CAF_VALUE_BOOL: caf_pack_tagged_(out, 0xc2 + value->boolean, 0, 0); break;
    case CAF_VALUE_INTEGER: caf_pack_integer_(out, (uint64_t)value->integer, value->number <= 0); break;
    case CAF_VALUE_FLOAT: caf_pack_double_(out, value->number); break;
    case CAF_VALUE_TEXT: pack_string(out, value->text); break;
    case CAF_VALUE_LIST:
    case CAF_VALUE_MAP:
        caf_pack_start_(out, value->kind, value->count);
        for (const CafValue *item = value->items; item < value->items + value->count; item++) {
            if (value->kind == CAF_VALUE_MAP) pack_string(out, item->key);
            pack_tree(out, item);
        }
        break;
    default: caf_pack_tagged_(out, 0xc0, 0, 0);
    }
}

static void pack_items(Buffer *out, const CafType_ *item, const uint8_t *items, uint32_t count) {
    caf_pack_start_(out, CAF_VALUE_LIST, count);
    for (uint32_t index = 0; index < count; index++) caf_encode_(out, item, items + index * item->size);
}

void caf_encode_(Buffer *out, const CafType_ *type, const void *value) {
    const uint8_t *bytes = value;
    switch (type->kind) {
    case CAF_KIND_BOOL_: caf_pack_tagged_(out, *bytes ? 0xc3 : 0xc2, 0, 0); break;
    case CAF_KIND_UNSIGNED_:
    case CAF_KIND_SIGNED_:
    case CAF_KIND_ENTITY_:
    case CAF_KIND_ASSET_: caf_pack_integer_(out, caf_integer_bits_(type, value), type->kind == CAF_KIND_SIGNED_); break;
    case CAF_KIND_FLOAT_:
        caf_pack_tagged_(out, type->size == 4 ? 0xca : 0xcb, caf_integer_bits_(type, value), type->size);
        break;
    case CAF_KIND_ENUM_: pack_string(out, type->parts[*bytes < type->count ? *bytes : 0].name); break;
    case CAF_KIND_TEXT_: pack_field(out, value, type->count); break;
    case CAF_KIND_STRING_:
    case CAF_KIND_PREFAB_: pack_string(out, *(const char *const *)value); break;
    case CAF_KIND_VALUE_: pack_tree(out, *(const CafValue *const *)value); break;
    case CAF_KIND_VECTOR_:
    case CAF_KIND_ARRAY_: pack_items(out, type->item, bytes, type->count); break;
    case CAF_KIND_LIST_: pack_items(out, type->item, bytes, caf_list_length_(type, value)); break;
    case CAF_KIND_SLICE_:
        pack_items(out, type->item, ((const Slice *)value)->items, ((const Slice *)value)->count);
        break;
    case CAF_KIND_COLOR_:
    case CAF_KIND_RECORD_:
        caf_pack_start_(out, CAF_VALUE_MAP, type->count);
        for (const CafPart_ *field = type->parts; field < type->parts + type->count; field++) {
            pack_string(out, field->name);
            caf_encode_(out, field->type, bytes + field->offset);
        }
    }
}

guest_list_u8_t *caf_encoded_(const CafType_ *type, const void *value) {
    static Buffer buffer;
    static guest_list_u8_t bytes;
    buffer.size = 0;
    if (type) caf_encode_(&buffer, type, value);
    bytes = (guest_list_u8_t){buffer.bytes, buffer.size};
    return &bytes;
}
