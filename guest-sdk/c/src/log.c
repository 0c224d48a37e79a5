#include "internal.h"

char caf_error_[1024];
guest_string_t caf_cause_;

/// How many bytes the character at the start has, or 0 if that is no UTF-8.
static size_t character_size(const uint8_t *text) {
    uint8_t lead = text[0];
    size_t size = lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    for (size_t at = 1; at < size; at++) {
        uint8_t low = at > 1 ? 0x80 : lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
        uint8_t high = at > 1 ? 0xbf : lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
        if (text[at] < low || text[at] > high) return 0;
    }
    return size;
}

size_t caf_valid_size_(const char *text) {
    size_t at = 0;
    for (size_t size; text[at] && (size = character_size((const uint8_t *)text + at));) at += size;
    return at;
}

/// The engine takes only UTF-8, and a stray byte is no reason to lose a message.
static guest_string_t mended(char *text) {
    char *next = text;
    while (*(next += caf_valid_size_(next))) *next = '?';
    return (guest_string_t){(uint8_t *)text, (size_t)(next - text)};
}

static void write_line(guest_string_t *category, HOST(log_level_t) level, const char *format, va_list arguments) {
    SCRATCH;
    guest_string_t message = mended((char *)caf_vformat_(format, arguments));
    if (category) HOST(log_write_in)(category, level, &message);
    else HOST(log_write)(level, &message);
}

#define LOGGER(name, level)                                                                                            \
    void name(const char *format, ...) {                                                                               \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        write_line(NULL, CAFFEINE_ENGINE_LOG_LEVEL_##level, format, arguments);                                        \
        va_end(arguments);                                                                                             \
    }                                                                                                                  \
    void name##_in(const char *category, const char *format, ...) {                                                    \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        write_line(STRING(category), CAFFEINE_ENGINE_LOG_LEVEL_##level, format, arguments);                            \
        va_end(arguments);                                                                                             \
    }
LOGGER(caf_trace, TRACE)
LOGGER(caf_info, INFO)
LOGGER(caf_warn, WARN)
LOGGER(caf_error, ERROR)

void caf_mark(const char *format, ...) {
    SCRATCH;
    va_list arguments;
    va_start(arguments, format);
    guest_string_t place = mended((char *)caf_vformat_(format, arguments));
    va_end(arguments);
    HOST(log_mark)(&place);
}

/// It allocates nothing, since memory may be what has run out.
void caf_misuse_(const char *format, ...) {
    static char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    HOST(log_fail)((guest_string_t[]){mended(message)});
    __builtin_trap();
}

void caf_fail_at_(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = caf_vformat_(format, arguments);
    va_end(arguments);
    caf_misuse_("failed at %s:%d: %s", file, line, message);
}

bool caf_refuse_(const char *format, ...) {
    // The last error may be among the arguments.
    char message[sizeof caf_error_];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(caf_error_, message, strlen(message) + 1);
    return false;
}

const char *caf_last_error(void) {
    return caf_error_[0] ? caf_copy_(&caf_temp_, caf_error_, strlen(caf_error_)) : "";
}

void caf_profiler_begin(const char *name) {
    HOST(profiler_begin)(STRING(name));
}

void caf_profiler_end(void) {
    HOST(profiler_end)();
}

// These stand in for the C library's, which would trap without a word.
// NOLINTBEGIN(bugprone-reserved-identifier)

__attribute__((weak, noreturn)) void __assert_fail(const char *claim, const char *file, int line,
                                                   const char *function) {
    caf_misuse_("failed at %s:%d in %s: assert(%s)", file, line, function, claim);
}

__attribute__((weak)) void abort(void) {
    caf_misuse_("it called `abort`");
}

// Address 0 is good memory to WebAssembly, so `caffeine dev` has the compiler check for it, and call these.

__attribute__((noreturn)) void __ubsan_handle_type_mismatch_minimal_abort(void) {
    caf_misuse_("it used a null pointer");
}

__attribute__((noreturn)) void __ubsan_handle_out_of_bounds_minimal_abort(void) {
    caf_misuse_("an index is outside its array");
}

// NOLINTEND(bugprone-reserved-identifier)
