#include "conformance.h"

#include <stdarg.h>

CAF_COMPONENT(Note, (CAF_TEXT(256), text));

static const char *hundredths(double number) {
    return caf_format("%lld", llround(number * 100));
}

static const char *words(char kind, va_list *values) {
    if (kind == 'b') return va_arg(*values, int) ? "true" : "false";
    if (kind == 'i') return caf_format("%d", va_arg(*values, int));
    if (kind == 'u') return caf_format("%llu", va_arg(*values, uint64_t));
    if (kind == 's') return va_arg(*values, const char *);
    if (kind == 'f') return hundredths(va_arg(*values, double));
    if (kind == '2') {
        CafVec2 flat = va_arg(*values, CafVec2);
        return caf_format("%s %s", hundredths(flat.x), hundredths(flat.y));
    }
    CafVec3 deep = va_arg(*values, CafVec3);
    return caf_format("%s %s %s", hundredths(deep.x), hundredths(deep.y), hundredths(deep.z));
}

void note(const char *name, const char *kinds, ...) {
    va_list values;
    va_start(values, kinds);
    const char *text = words(*kinds, &values);
    while (*++kinds) text = caf_format("%s %s", text, words(*kinds, &values));
    va_end(values);
    caf_store_set(CAF_STORE_PERSISTENT, caf_format("note/%s", name), text);
}

const char *joined(CafStrings strings) {
    const char *text = "";
    for (uint32_t index = 0; index < strings.count; index++)
        text = caf_format(index ? "%s+%s" : "%s%s", text, strings.items[index]);
    return text;
}

void spawn_notes(void) {
    CafStrings keys = caf_store_keys(CAF_STORE_PERSISTENT, "note/");
    for (uint32_t index = 0; index < keys.count; index++) {
        const char *text = "";
        Note entry;
        caf_store_get(CAF_STORE_PERSISTENT, keys.items[index], &text);
        caf_set_text(entry.text, text);
        caf_spawn(caf_name(keys.items[index]), entry);
    }
}
