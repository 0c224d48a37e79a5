// What the parts of the library share. Authors' code is linked with it, so whatever is not static is named `caf_…_`.
#pragma once

#include "../caffeine.h"
#include "bindings/guest.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// memory.c

/// Memory that is handed out in order, and given back from a mark.
typedef struct Arena {
    struct Chunk *chunk;
    uint8_t *next, *end;
} Arena;

/// A state of an arena, to go back to.
typedef struct Mark {
    Arena *arena;
    Arena state;
} Mark;

/// Lasts until the call returns.
extern Arena caf_temp_;
/// Where the engine puts the strings and lists that it returns.
extern Arena *caf_landing_;

void *caf_take_(Arena *arena, size_t count, size_t size);
void *caf_copy_(Arena *arena, const void *bytes, size_t size);
void caf_release_(const Mark *mark);
/// `realloc` that faults if it must.
void *caf_resize_(void *block, size_t count, size_t size);

/// What the rest of the block puts in `caf_temp_` is given back at its end.
#define SCRATCH const Mark scratch __attribute__((cleanup(caf_release_), unused)) = {&caf_temp_, caf_temp_}
#define TEMP(T, count) ((T *)caf_take_(&caf_temp_, count, sizeof(T)))
/// Makes a list on the heap one longer, and gives the new item.
#define APPEND(items, count) ((items) = caf_resize_(items, (count) + 1, sizeof *(items)), &(items)[(count)++])

/// Bytes on the heap that grow, with a zero after them.
typedef struct Buffer {
    uint8_t *bytes;
    size_t size, room;
} Buffer;

void caf_put_(Buffer *buffer, const void *bytes, size_t size);
void caf_print_(Buffer *buffer, const char *format, ...) CAF_PRINTF_(2);
const char *caf_vformat_(const char *format, va_list arguments);

// log.c

__attribute__((noreturn)) void caf_misuse_(const char *format, ...) CAF_PRINTF_(1);
/// Sets the last error, and gives `false`.
bool caf_refuse_(const char *format, ...) CAF_PRINTF_(1);
extern char caf_error_[1024];
/// How much of a string is UTF-8.
size_t caf_valid_size_(const char *text);
extern guest_string_t caf_cause_;

#define HOST(name) caffeine_engine_##name
/// Calls a function of the engine that gives a `result`, and tells whether it succeeded.
#define TRY(name, ...) (HOST(name)(__VA_ARGS__, &caf_cause_) || caf_refuse_("%s", (const char *)caf_cause_.ptr))
#define MUST(name, ...) (TRY(name, __VA_ARGS__) ? (void)0 : caf_misuse_("%s", caf_error_))

// values.c

guest_string_t caf_string_(const char *text);
CafStrings caf_strings_(guest_list_string_t list);
/// The engine's strings are terminated as they land.
#define TEXT(string) ((const char *)(string).ptr)
#define STRING(text) ((guest_string_t[]){caf_string_(text)})
#define BYTES(bytes, size) (&(guest_list_u8_t){(uint8_t *)(bytes), size})
#define VEC2(v) (&(HOST(types_vec2_t)){(v).x, (v).y})
#define NO_VALUE ((CafValue){.text = "", .key = ""})
CafRect caf_box_around_(const CafVec2 corners[4]);

// types.c

typedef struct Types {
    CafType_ **items;
    uint32_t count;
} Types;

/// A `CAF_SLICE` of anything.
typedef struct Slice {
    void *items;
    uint32_t count;
} Slice;

/// Components, resources and events, by name once they are numbered.
extern Types caf_declared_;
extern Types caf_states_;
void caf_number_types_(void);
/// The type's place in the declaration. It faults unless it has this role.
uint32_t caf_index_(const CafType_ *type, CafRole_ role);
/// Whether it is called that now, or was earlier.
bool caf_is_called_(const char *name, const char *text, size_t size);
bool caf_was_called_(const char *earlier, const char *text, size_t size);
void caf_fill_defaults_(const CafType_ *type, void *value);
/// Where a list keeps its count.
uint32_t *caf_list_count_(const CafType_ *type, const void *list);
/// That count, and no more than fit.
uint32_t caf_list_length_(const CafType_ *type, const void *list);
/// An integer or a handle of any size, with its sign.
uint64_t caf_integer_bits_(const CafType_ *type, const void *value);

// queries.c

bool caf_is_column_(const CafPart_ *term);
bool caf_is_written_(const CafPart_ *term);
bool caf_is_optional_(const CafPart_ *term);

// systems.c

typedef struct System {
    void (*function)(void);
    CafSystemOptions options;
    bool is_first_tick;
    /// All must fit.
    const char **scenes;
    uint32_t scene_count;
} System;

/// Names those that were given no name, and refuses two of one name.
void caf_name_systems_(System *systems, uint32_t count);

/// What lasts for one call into the guest, and is zero before it.
typedef struct Call {
    /// None in a hook.
    const System *system;
    struct Ending *endings;
    struct CafInbox_ *inboxes;
    struct Edit *edits;
    struct Held *held;
    /// 0 unless the hooks of `caf_on_resume` are running.
    uint8_t resume_reason;
    bool has_time, has_generator, has_seed;
} Call;

extern Call caf_call_;
extern uint64_t caf_call_number_;
/// Has a function called with `data` when the system returns.
void caf_at_return_(void (*function)(void *), void *data);
/// The place of a query or an event among the system's. It faults if the system does not use it.
uint32_t caf_used_(const CafType_ *type, CafRole_ role);
void caf_refuse_in_parallel_(const char *deed, const CafType_ *type);

// declaration.c

void caf_declare_(Buffer *json, const System *systems, uint32_t count);
void caf_put_json_text_(Buffer *json, const char *text, size_t size);

// resources.c and state.c

/// Hands the edited resources to the engine, for a function of its that reads them.
void caf_flush_resources_(void);
void caf_save_states_(Buffer *saved);
bool caf_restore_states_(const uint8_t *saved, size_t size, bool has_started);

// message_pack.c

/// The start of a value. The items of a list, or the keys and items of a map, come after it.
typedef struct Token {
    CafValueKind kind;
    bool boolean, is_negative;
    uint64_t bits;
    double number;
    const char *text;
    /// Of bytes, items or pairs.
    uint32_t count;
} Token;

typedef struct Unpacker {
    const uint8_t *next, *end;
} Unpacker;

/// A tag, and the low `size` bytes of a number.
void caf_pack_tagged_(Buffer *out, uint8_t tag, uint64_t number, size_t size);
void caf_pack_integer_(Buffer *out, uint64_t bits, bool is_signed);
void caf_pack_double_(Buffer *out, double number);
void caf_pack_text_(Buffer *out, const char *text, size_t size);
void caf_pack_start_(Buffer *out, CafValueKind kind, uint32_t count);
bool caf_unpack_(Unpacker *in, Token *token);
/// Passes over the items of a value whose start has been read.
bool caf_skip_(Unpacker *in, Token token);

// encode.c, decode.c and json.c

/// How deep a value of no declared type may nest. Each level takes room on the stack.
#define MAX_DEPTH 128

void caf_encode_(Buffer *out, const CafType_ *type, const void *value);
/// The MessagePack of a value, or no bytes for no type, until this is next called.
guest_list_u8_t *caf_encoded_(const CafType_ *type, const void *value);

typedef enum Source : uint8_t {
    /// Passed, stored or saved.
    SOURCE_VALUE,
    /// Written by an author as in a scene, and an unknown key is an error.
    SOURCE_FILE,
} Source;

/// Reads MessagePack over `*value`, whose other fields stay. Strings and slices go into the arena.
bool caf_decode_(const CafType_ *type, void *value, Unpacker in, Source source, Arena *arena);
/// The same from the type's defaults, and `*out` changes only if all fits.
bool caf_decode_new_(const CafType_ *type, void *out, Unpacker in, Source source, Arena *arena);
/// The same for a passed or stored value, with a warning that names `what` if it does not fit.
bool caf_receive_(const CafType_ *type, void *out, const uint8_t *bytes, size_t size, const char *what,
                  const char *name);
/// The same for JSON, which may have comments and trailing commas.
bool caf_decode_json_(const CafType_ *type, void *out, const char *json, Source source, Arena *arena);
/// Writes a character as UTF-8, and gives the end.
char *caf_put_utf8_(char *out, uint32_t character);

// assets.c

/// The text of a file's bytes, or nothing if it is none.
const char *caf_text_of_(const char *path, guest_list_u8_t bytes);
