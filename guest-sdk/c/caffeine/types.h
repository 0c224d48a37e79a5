/// Declaring types. Each macro defines a plain struct or enum and tells the engine of it, in a header or a source file.
///
///     CAF_COMPONENT(Balloon,
///         (float, lift, 1.5f),
///         (CafVec2, home),
///         (CAF_TEXT(16), owner, "nobody"));
///
/// A field is `(type, name)` or `(type, name, default)`. Its type is `bool`, an integer, `float`, `double`, `CafVec2`,
/// `CafIVec2`, `CafVec3`, `CafVec4`, `CafQuat`, `CafColor`, `CafRect`, `CafTimer`, `CafEntity`, `CafAsset`, `CafVoice`,
/// a declared struct or enum, or a text, an array or a list.
#pragma once

#include "reflection.h"

// clang-format off
/// A type that entities have. With no fields it is a tag.
#define CAF_COMPONENT(name, ...) CAF_STRUCT_(CAF_ROLE_COMPONENT_, name, __VA_ARGS__)
/// A type of which a world has one value.
#define CAF_RESOURCE(name, ...) CAF_STRUCT_(CAF_ROLE_RESOURCE_, name, __VA_ARGS__)
/// A type that is published and read.
#define CAF_EVENT(name, ...) CAF_STRUCT_(CAF_ROLE_EVENT_, name, __VA_ARGS__)
/// A type of which this guest has one private value, which survives a swap and is in a saved game. See `caf_state`.
#define CAF_STATE(name, ...) CAF_STRUCT_(CAF_ROLE_STATE_, name, __VA_ARGS__)
/// A struct for a field, a data file, or a value that is passed or stored. Only for the last three may it hold a
/// `const char *`, a `CAF_SLICE`, a `CafPrefab` or a `const CafValue *`.
#define CAF_RECORD(name, ...) CAF_STRUCT_(CAF_ROLE_NONE_, name, __VA_ARGS__)
/// An enum of one byte. Scenes write the case `SIZE_VERY_BIG` of `Size` as `"very_big"`.
#define CAF_ENUM(name, ...) CAF_ENUM_AS_(CAF_ID_(name), name, __VA_ARGS__)
/// Names a `CAF_LIST` or a `CAF_SLICE`, so that it can be a whole data file or a value that is passed or stored.
#define CAF_TYPEDEF(T, type)                                                                    \
    typedef CAF_OF_TYPE_(1, type) T;                                                            \
    static CafType_ caf_type_##T##_;                                                            \
    CAF_FINDS_(T, caf_type_##T##_)                                                              \
    CAF_CONSTRUCTOR_(T) { caf_describe_alias_(&caf_type_##T##_, CAF_OF_TYPE_(4, type), #T); }   \
    struct T##_

/// The type of a string of up to so many bytes of UTF-8, stored inline. As the item of an array or a list it has no
/// byte to spare, so there a full one is not terminated.
#define CAF_TEXT(bytes) (char, [(bytes) + 1], [bytes], caf_compound_(CAF_KIND_TEXT_, 0, bytes))
/// The type of an array.
#define CAF_ARRAY(type, length)                                                                 \
    (CAF_OF_TYPE_(1, type), [length] CAF_OF_TYPE_(3, type), [length] CAF_OF_TYPE_(3, type),     \
     caf_compound_(CAF_KIND_ARRAY_, CAF_OF_TYPE_(4, type), length))
/// The type of up to `capacity` items, stored inline: a struct of `items` and `count`.
#define CAF_LIST(type, capacity)                                                                \
    (struct { CAF_OF_TYPE_(1, type) items[capacity] CAF_OF_TYPE_(3, type); uint32_t count; }, , , \
     caf_compound_(CAF_KIND_LIST_, CAF_OF_TYPE_(4, type), capacity))
/// The type of any number of items that lie elsewhere: a struct of the pointer `items` and `count`.
#define CAF_SLICE(type)                                                                         \
    (struct { CAF_OF_TYPE_(1, type) const (*items) CAF_OF_TYPE_(3, type); uint32_t count; }, , , \
     caf_compound_(CAF_KIND_SLICE_, CAF_OF_TYPE_(4, type), 0))

/// In the place of a type's name: it is a view of some of the fields of another's type, such as `"lander.Fuel"`.
#define CAF_VIEW(id, full_name) (id, full_name, CAF_NAMING_VIEW_, "")
/// In the place of the name of a type, a field or a case: the engine knows it by another, such as a keyword.
#define CAF_NAMED(id, text) (id, text, CAF_NAMING_GIVEN_, "")
/// In the place of such a name: it takes over the values of these earlier ones, as in `CAF_RENAMED(gold, "coins")`.
#define CAF_RENAMED(name, ...) (CAF_ID_(name), CAF_OF_NAME_(2, name), CAF_OF_NAME_(3, name), #__VA_ARGS__)

/// A value with the type's defaults, and the fields that are given: `caf_make(CafSprite, .layer = 2, .tint.a = 0.5f)`.
/// It works only inside a function. A comma in braces would end its argument, so write `caf_vec2(1, 2)` for `{1, 2}`.
#define caf_make(T, ...) caf_with(*(const T *)CAF_TYPE_(T)->defaults, __VA_ARGS__)
/// A copy of any struct, with the fields that are given changed: `caf_with(sprite, .flip_x = true)`.
#define caf_with(value, ...)                                                                    \
    ({                                                                                          \
        __auto_type base_ = (value);                                                            \
        CAF_DESIGNATED_(struct { __typeof__(base_) it; } with_ = {.it = base_, CAF_MAP_(CAF_CHANGE_, , __VA_ARGS__)}) \
        with_.it;                                                                               \
    })
#define CAF_CHANGE_(c, change) .it change,
// clang-format on
