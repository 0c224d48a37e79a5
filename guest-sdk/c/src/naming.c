// What systems are called. Saved games and other packages know them by that, so no name depends on the order of others.
#include "internal.h"

#include <ctype.h>

/// C++ may name a function with its namespace.
static const char *short_name(const CafSystemOptions *options) {
    const char *colon = strrchr(options->function_, ':');
    return colon ? colon + 1 : options->function_;
}

/// With its namespace before it, or else the name of the file that adds it.
static const char *long_name(const CafSystemOptions *options) {
    const char *function = short_name(options);
    bool has_namespace = function - options->function_ > 2;
    const char *whole = has_namespace ? options->function_ : options->file_;
    const char *end = has_namespace ? function - 2 : strrchr(whole, '.');
    if (!end) end = whole + strlen(whole);
    const char *start = end;
    while (start > whole && !strchr(":/\\", start[-1])) start--;
    size_t size = (size_t)(end - start) + strlen(function) + 2;
    char *name = caf_resize_(NULL, size, 1);
    snprintf(name, size, "%.*s_%s", (int)(end - start), start, function);
    for (char *letter = name; *letter; letter++) {
        if (!isalnum((uint8_t)*letter)) *letter = '_';
    }
    return name;
}

void caf_name_systems_(System *systems, uint32_t count) {
    const char **names = TEMP(const char *, count);
    for (uint32_t index = 0; index < count; index++) {
        const CafSystemOptions *own = &systems[index].options;
        bool has_namesake = false;
        for (uint32_t at = 0; at < count && !own->name && !has_namesake; at++) {
            const CafSystemOptions *other = &systems[at].options;
            has_namesake = !other->name && systems[at].function != systems[index].function &&
                           strcmp(short_name(other), short_name(own)) == 0;
        }
        names[index] = own->name ? own->name : has_namesake ? long_name(own) : short_name(own);
    }
    for (uint32_t index = 0; index < count; index++) {
        systems[index].options.name = names[index];
        for (uint32_t at = 0; at < index; at++) {
            if (strcmp(names[at], names[index]) != 0) continue;
            caf_misuse_("two systems are named `%s`, one added in %s and one in %s; give one `.name = \"...\"`",
                        names[at], systems[at].options.file_, systems[index].options.file_);
        }
    }
}
