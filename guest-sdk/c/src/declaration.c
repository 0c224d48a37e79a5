// The JSON that tells the engine of the guest's types and systems.
#include "internal.h"

static void put_word(Buffer *json, const char *word) {
    caf_put_(json, word, strlen(word));
}

/// Closes a list or an object whose every item has a comma after it.
static void put_close(Buffer *json, const char *closing) {
    json->size -= json->bytes[json->size - 1] == ',';
    put_word(json, closing);
}

void caf_put_json_text_(Buffer *json, const char *text, size_t size) {
    put_word(json, "\"");
    for (const char *end = text + size; text < end; text++) {
        if ((uint8_t)*text < ' ' || *text == '"' || *text == '\\') caf_print_(json, "\\u%04x", *text);
        else caf_put_(json, text, 1);
    }
    put_word(json, "\"");
}

static void put_key(Buffer *json, const char *key, const char *text) {
    put_word(json, "\"");
    put_word(json, key);
    put_word(json, "\":");
    caf_put_json_text_(json, text, strlen(text));
    put_word(json, ",");
}

static void put_names(Buffer *json, const char *name, const char *earlier) {
    put_word(json, "{");
    put_key(json, "name", name);
    if (*earlier) caf_print_(json, "\"renamed_from\":[%s],", earlier);
}

static void put_float(Buffer *json, double number) {
    if (isfinite(number)) caf_print_(json, "%.17e", number);
    else put_word(json, isnan(number) ? "\"nan\"" : number > 0 ? "\"inf\"" : "\"-inf\"");
}

/// As a scene writes it.
static void put_default(Buffer *json, const CafType_ *type, const uint8_t *value) {
    uint32_t count = type->count;
    switch (type->kind) {
    case CAF_KIND_BOOL_: put_word(json, *value ? "true" : "false"); break;
    case CAF_KIND_UNSIGNED_: caf_print_(json, "%llu", caf_integer_bits_(type, value)); break;
    case CAF_KIND_SIGNED_: caf_print_(json, "%lld", (int64_t)caf_integer_bits_(type, value)); break;
    case CAF_KIND_FLOAT_: put_float(json, type->size == 4 ? *(const float *)value : *(const double *)value); break;
    case CAF_KIND_TEXT_: caf_put_json_text_(json, (const char *)value, strnlen((const char *)value, count)); break;
    case CAF_KIND_ENUM_: {
        const char *name = type->parts[*value < count ? *value : 0].name;
        caf_put_json_text_(json, name, strlen(name));
        break;
    }
    case CAF_KIND_RECORD_:
        put_word(json, "{");
        for (const CafPart_ *field = type->parts; field < type->parts + count; field++) {
            caf_put_json_text_(json, field->name, strlen(field->name));
            put_word(json, ":");
            put_default(json, field->type, value + field->offset);
            put_word(json, ",");
        }
        put_close(json, "}");
        break;
    case CAF_KIND_LIST_: count = caf_list_length_(type, value); [[fallthrough]];
    case CAF_KIND_VECTOR_:
    case CAF_KIND_COLOR_:
    case CAF_KIND_ARRAY_:
        put_word(json, "[");
        for (uint32_t index = 0; index < count; index++) {
            put_default(json, type->item, value + index * type->item->size);
            put_word(json, ",");
        }
        put_close(json, "]");
        break;
    default: put_word(json, "null");
    }
}

static void put_layout(Buffer *json, const CafType_ *type, bool is_view);

static void put_kind(Buffer *json, const CafType_ *type, bool is_view) {
    switch (type->kind) {
    case CAF_KIND_TEXT_: caf_print_(json, "{\"text\":%u}", type->count); break;
    case CAF_KIND_RECORD_:
        put_word(json, "{\"record\":");
        put_layout(json, type, is_view);
        put_word(json, "}");
        break;
    case CAF_KIND_ENUM_:
        put_word(json, "{\"enum\":{");
        put_key(json, "title", type->name);
        put_word(json, "\"cases\":[");
        for (const CafPart_ *part = type->parts; part < type->parts + type->count; part++) {
            put_names(json, part->name, part->earlier);
            put_close(json, "},");
        }
        put_close(json, "]}}");
        break;
    case CAF_KIND_ARRAY_:
    case CAF_KIND_LIST_:
        caf_print_(json,
                   type->kind == CAF_KIND_LIST_ ? "{\"list\":{\"capacity\":%u,\"of\":"
                                                : "{\"array\":{\"len\":%u,\"of\":",
                   type->count);
        put_kind(json, type->item, is_view);
        put_word(json, "}}");
        break;
    default: caf_put_json_text_(json, type->name, strlen(type->name));
    }
}

static void put_layout(Buffer *json, const CafType_ *type, bool is_view) {
    put_word(json, "{");
    if (!is_view) put_key(json, "title", type->name);
    caf_print_(json, "\"size\":%u,\"fields\":[", type->size);
    for (const CafPart_ *field = type->parts; field < type->parts + type->count; field++) {
        put_names(json, field->name, field->earlier);
        caf_print_(json, "\"offset\":%u,\"type\":", field->offset);
        put_kind(json, field->type, is_view);
        if (!is_view) {
            put_word(json, ",\"default\":");
            put_default(json, field->type, (const uint8_t *)type->defaults + field->offset);
        }
        put_word(json, "},");
    }
    put_close(json, "]}");
}

static void put_query(Buffer *json, const CafType_ *query) {
    const CafPart_ *end = query->parts + query->count;
    put_word(json, "{\"terms\":[");
    for (const CafPart_ *term = query->parts; term < end; term++) {
        if (!caf_is_column_(term)) continue;
        caf_print_(json, "{\"component\":%u,\"write\":%s,\"optional\":%s},",
                   caf_index_(term->type, CAF_ROLE_COMPONENT_), caf_is_written_(term) ? "true" : "false",
                   caf_is_optional_(term) ? "true" : "false");
    }
    for (uint32_t filter = CAF_TERM_WITH_; filter <= CAF_TERM_WITHOUT_; filter++) {
        put_close(json, filter == CAF_TERM_WITH_ ? "],\"with\":[" : "],\"without\":[");
        for (const CafPart_ *term = query->parts; term < end; term++) {
            if (term->offset == filter) caf_print_(json, "%u,", caf_index_(term->type, CAF_ROLE_COMPONENT_));
        }
    }
    put_close(json, "]},");
}

static void put_systems_named(Buffer *json, const char *key, const char *names) {
    caf_print_(json, "\"%s\":[", key);
    for (size_t size; names && *(names += strspn(names, ", ")); names += size) {
        size = strcspn(names, ", ");
        caf_put_json_text_(json, names, size);
        put_word(json, ",");
    }
    put_close(json, "],");
}

static void put_system(Buffer *json, const CafSystemOptions *options) {
    put_names(json, options->name ? options->name : "", "");
    if (options->replaces) put_key(json, "replaces", options->replaces);
    put_systems_named(json, "before", options->before);
    put_systems_named(json, "after", options->after);
    caf_print_(json, "\"priority\":%d,\"parallel\":%s,\"always\":%s,\"queries\":[", options->priority,
               options->parallel ? "true" : "false", options->always ? "true" : "false");
    for (const CafType_ *const *used = options->uses_; *used; used++) {
        if ((*used)->role == CAF_ROLE_QUERY_) put_query(json, *used);
    }
    put_close(json, "],\"events\":[");
    for (const CafType_ *const *used = options->uses_; *used; used++) {
        if ((*used)->role == CAF_ROLE_EVENT_) caf_print_(json, "%u,", (*used)->index);
    }
    put_close(json, "]},");
}

void caf_declare_(Buffer *json, const System *systems, uint32_t count) {
    static const char *const roles[] = {"", "component", "resource", "event"};
    put_word(json, "{\"version\":1,\"types\":[");
    for (uint32_t index = 0; index < caf_declared_.count; index++) {
        const CafType_ *type = caf_declared_.items[index];
        put_names(json, type->name, type->earlier);
        put_key(json, "role", roles[type->role]);
        put_word(json, type->is_view ? "\"view\":true,\"layout\":" : "\"layout\":");
        put_layout(json, type, type->is_view);
        put_word(json, "},");
    }
    put_close(json, "],\"systems\":[");
    for (uint32_t index = 0; index < count; index++) put_system(json, &systems[index].options);
    put_close(json, "]}");
}
