/// Handles, texts, lists, and values of no declared type.
#pragma once

#include "math_3d.h"

/// An entity's id. It compares with `==`, and is false if it is none.
typedef enum CafEntity : uint64_t { CAF_NO_ENTITY } CafEntity;
/// A handle to a file of a package, which is the same in every run. It is false if it is none.
typedef enum CafAsset : uint64_t { CAF_NO_ASSET } CafAsset;
/// One playing of a sound. It stays good through swaps and saved games.
typedef enum CafVoice : uint64_t { CAF_NO_VOICE } CafVoice;

/// In a data file, the path of a prefab that has been found sound.
typedef struct CafPrefab {
    const char *path;
} CafPrefab;

/// Entities that the engine has returned.
typedef struct CafEntities {
    const CafEntity *items;
    uint32_t count;
} CafEntities;

/// Strings that the engine has returned.
typedef struct CafStrings {
    const char *const *items;
    uint32_t count;
} CafStrings;

/// Room for `size` bytes that are zero, until the system returns.
CAF_API_ void *caf_temp(size_t size);
/// What `printf` would print, until the system returns.
CAF_API_ const char *caf_format(const char *format, ...) CAF_PRINTF_(1);

/// Copies a string into a text field. What does not fit is left out, and no character is cut in two.
#define caf_set_text(field, text) caf_set_text_(&(field)[0], CAF_LENGTH_(field), text)
/// Adds an item to the end of a `CAF_LIST`, and tells whether there was room.
#define caf_list_push(list, ...)                                                                                       \
    ({                                                                                                                 \
        __auto_type list_ = &(list);                                                                                   \
        __typeof__(list_->items[0]) item_ = __VA_ARGS__;                                                               \
        caf_list_push_(list_->items, &list_->count, CAF_LENGTH_(list_->items), &item_, sizeof(item_));                 \
    })
/// Takes an item out of a `CAF_LIST`. The others keep their order.
#define caf_list_remove(list, index)                                                                                   \
    ({                                                                                                                 \
        __auto_type list_ = &(list);                                                                                   \
        caf_list_remove_(list_->items, &list_->count, index, sizeof(list_->items[0]));                                 \
    })

/// What a `CafValue` holds.
typedef enum CafValueKind : uint8_t {
    CAF_VALUE_NULL,
    CAF_VALUE_BOOL,
    CAF_VALUE_INTEGER,
    CAF_VALUE_FLOAT,
    CAF_VALUE_TEXT,
    CAF_VALUE_LIST,
    CAF_VALUE_MAP,
} CafValueKind;

/// Whatever JSON can hold. A `const CafValue *` takes any data file, stored value or field of those.
typedef struct CafValue {
    CafValueKind kind;
    /// Of a bool.
    bool boolean;
    /// Of an integer. One above `INT64_MAX` wraps round.
    int64_t integer;
    /// Of an integer or a float.
    double number;
    /// Of a text, and else empty.
    const char *text;
    /// Of a list or a map.
    const struct CafValue *items;
    uint32_t count;
    /// For an item of a map, and else empty.
    const char *key;
} CafValue;

/// The item of a map with this key. If there is none it gives a null value, whose fields are zero or empty.
CAF_API_ const CafValue *caf_value_get(const CafValue *map, const char *key);
/// The value of a JSON text, or `NULL` if it is broken.
CAF_API_ const CafValue *caf_value_parse(const char *json);

// A pointer in the place of an array gives a warning.
#define CAF_LENGTH_(array) (sizeof(array) / sizeof((array)[0]))
CAF_API_ void caf_set_text_(char *field, size_t size, const char *text);
CAF_API_ bool caf_list_push_(void *items, uint32_t *count, size_t capacity, const void *item, size_t size);
CAF_API_ void caf_list_remove_(void *items, uint32_t *count, uint32_t index, size_t size);
