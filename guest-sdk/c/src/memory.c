#include "internal.h"

/// Bytes. Most calls need no more than the first chunk, which is never freed.
#define CHUNK_SIZE ((size_t)128 << 10)
/// Columns lie on cache lines, so that copying them stays clear of the slow paths that some CPUs have.
#define LINE_SIZE 64

typedef struct Chunk {
    struct Chunk *below;
} Chunk;

static uint8_t first_chunk[CHUNK_SIZE];
Arena caf_temp_ = {NULL, first_chunk, first_chunk + CHUNK_SIZE};
Arena *caf_landing_ = &caf_temp_;

static size_t bytes_of(size_t count, size_t size) {
    uint64_t bytes = (uint64_t)count * size;
    if (bytes > INT32_MAX) caf_misuse_("%llu bytes are more than a guest can have", bytes);
    return (size_t)bytes;
}

void *caf_resize_(void *block, size_t count, size_t size) {
    size_t bytes = bytes_of(count, size);
    void *resized = realloc(block, bytes ? bytes : 1);
    if (!resized) caf_misuse_("there is no memory left for %zu bytes", bytes);
    return resized;
}

void *caf_take_(Arena *arena, size_t count, size_t size) {
    size_t bytes = bytes_of(count, size), mask = (bytes >= 1024 ? LINE_SIZE : 16) - 1;
    if (!arena->next || bytes + mask > (size_t)(arena->end - arena->next)) {
        size_t room = sizeof(Chunk) + LINE_SIZE + (bytes > CHUNK_SIZE ? bytes : CHUNK_SIZE);
        Chunk *chunk = caf_resize_(NULL, 1, room);
        chunk->below = arena->chunk;
        *arena = (Arena){chunk, (uint8_t *)(chunk + 1), (uint8_t *)chunk + room};
    }
    uint8_t *block = arena->next + (-(uintptr_t)arena->next & mask);
    arena->next = block + bytes;
    return block;
}

void *caf_copy_(Arena *arena, const void *bytes, size_t size) {
    char *copy = caf_take_(arena, size + 1, 1);
    copy[size] = 0;
    return memcpy(copy, bytes, size);
}

void caf_release_(const Mark *mark) {
    for (Chunk *chunk = mark->arena->chunk, *below; chunk != mark->state.chunk; chunk = below) {
        below = chunk->below;
        free(chunk);
    }
    *mark->arena = mark->state;
}

void *caf_temp(size_t size) {
    return memset(caf_take_(&caf_temp_, size, 1), 0, size);
}

/// The engine asks here for room for what it returns. The byte after it makes each string one of C's.
__attribute__((export_name("cabi_realloc"))) void *cabi_realloc(void *old, size_t old_size, size_t align, size_t size) {
    (void)align;
    uint8_t *block = caf_take_(caf_landing_, size + 1, 1);
    if (old_size) memcpy(block, old, old_size < size ? old_size : size);
    block[size] = 0;
    return block;
}

/// The adapter for WASI 0.1, which `printf` goes through, keeps its memory for good.
__attribute__((export_name("cabi_realloc_adapter"))) void *caf_adapter_memory_(void *old, size_t old_size, size_t align,
                                                                               size_t size) {
    (void)old_size, (void)align;
    return caf_resize_(old, size, 1);
}

static char *extend(Buffer *buffer, size_t size) {
    if (buffer->room - buffer->size <= size) {
        buffer->bytes = caf_resize_(buffer->bytes, buffer->size + size + 64, 2);
        buffer->room = (buffer->size + size + 64) * 2;
    }
    buffer->size += size;
    buffer->bytes[buffer->size] = 0;
    return (char *)buffer->bytes + buffer->size - size;
}

void caf_put_(Buffer *buffer, const void *bytes, size_t size) {
    memcpy(extend(buffer, size), bytes, size);
}

const char *caf_vformat_(const char *format, va_list arguments) {
    char line[256];
    va_list again;
    va_copy(again, arguments);
    int size = vsnprintf(line, sizeof line, format, arguments);
    if (size < 0) caf_misuse_("the format `%s` cannot be printed", format);
    char *text = caf_take_(&caf_temp_, (size_t)size + 1, 1);
    if ((size_t)size < sizeof line) memcpy(text, line, (size_t)size + 1);
    else vsnprintf(text, (size_t)size + 1, format, again);
    va_end(again);
    return text;
}

const char *caf_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = caf_vformat_(format, arguments);
    va_end(arguments);
    return text;
}

void caf_print_(Buffer *buffer, const char *format, ...) {
    SCRATCH;
    va_list arguments;
    va_start(arguments, format);
    const char *text = caf_vformat_(format, arguments);
    va_end(arguments);
    caf_put_(buffer, text, strlen(text));
}
