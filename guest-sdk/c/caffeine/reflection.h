// How a declaration becomes both a struct and its description. Nothing here is public.
#pragma once

#include "values.h"

typedef enum CafKind_ : uint8_t {
    CAF_KIND_BOOL_,
    CAF_KIND_UNSIGNED_,
    CAF_KIND_SIGNED_,
    CAF_KIND_FLOAT_,
    CAF_KIND_VECTOR_,
    CAF_KIND_COLOR_,
    CAF_KIND_ENTITY_,
    CAF_KIND_ASSET_,
    CAF_KIND_ENUM_,
    CAF_KIND_RECORD_,
    CAF_KIND_TEXT_,
    CAF_KIND_ARRAY_,
    CAF_KIND_LIST_,
    // These point elsewhere.
    CAF_KIND_SLICE_,
    CAF_KIND_STRING_,
    CAF_KIND_PREFAB_,
    CAF_KIND_VALUE_,
} CafKind_;

typedef enum CafRole_ : uint8_t {
    CAF_ROLE_NONE_,
    CAF_ROLE_COMPONENT_,
    CAF_ROLE_RESOURCE_,
    CAF_ROLE_EVENT_,
    CAF_ROLE_STATE_,
    CAF_ROLE_QUERY_,
} CafRole_;

typedef enum CafNaming_ : uint8_t { CAF_NAMING_PLAIN_, CAF_NAMING_GIVEN_, CAF_NAMING_VIEW_ } CafNaming_;

// A field, a case, or the term of a query.
typedef struct CafPart_ {
    const char *name;
    // String literals with commas between them, as in the source.
    const char *earlier;
    const struct CafType_ *type;
    // For a term, its `CafTerm_`.
    uint32_t offset;
} CafPart_;

typedef struct CafType_ {
    CafKind_ kind;
    CafRole_ role;
    bool is_view;
    // Source files disagree on what it is.
    bool is_twofold;
    uint32_t size, align;
    // In the source, and to the engine.
    const char *title, *name;
    const char *earlier;
    const void *defaults;
    CafPart_ *parts;
    // Of parts, of items, or of a text's bytes.
    uint32_t count;
    // Of an array, a list or a slice. For a query, the first with the same terms.
    const struct CafType_ *item;
    // Its place in the declaration, or among the states.
    uint32_t index;
} CafType_;

// Gives the value to fill with defaults, or nothing if another source file has described the type.
CAF_API_ void *caf_describe_(CafType_ *type, CafKind_ kind, CafRole_ role, size_t size, size_t align, uint32_t parts,
                             const char *title, const char *name, CafNaming_ naming, const char *earlier);
CAF_API_ void caf_describe_part_(CafType_ *type, const CafType_ *of, size_t offset, const char *name, CafNaming_ naming,
                                 const char *earlier);
CAF_API_ void caf_describe_alias_(CafType_ *type, const CafType_ *of, const char *name);
CAF_API_ const CafType_ *caf_compound_(CafKind_ kind, const CafType_ *item, uint32_t count);

// clang-format off
// The second argument lets C++ find the global overloads from inside a namespace that has its own.
#define CAF_TYPE_(T) caf_type_of_((__typeof__(T) *)0, (CafType_ *)0)
#define CAF_FINDS_(T, description) \
    CAF_OVERLOAD_ const CafType_ *caf_type_of_(__typeof__(T) const *value_, CafType_ *tag_) { \
        (void)value_, (void)tag_;                                                                   \
        return &(description);                                                                      \
    }
#define CAF_GIVEN_(T, id) CAF_API_ CafType_ caf_type_##id##_; CAF_FINDS_(T, caf_type_##id##_)

// Calls a function with the type and the address of a copy of a value after its other arguments.
#define CAF_PASS_(function, before, ...) \
    ({ __auto_type value_ = (__VA_ARGS__); function(CAF_OPEN_ before CAF_TYPE_(value_), &value_); })

// A name is (identifier, text, naming, earlier).
// A type is (what comes before the name, after it, after it as an item, its description).
#define CAF_PLAIN_NAME_(id) (id, #id, CAF_NAMING_PLAIN_, "")
#define CAF_PLAIN_TYPE_(T) (T, , , CAF_TYPE_(T))
#define CAF_OF_NAME_(number, name) CAF_PART_(number, CAF_TUPLE_(name, CAF_PLAIN_NAME_))
#define CAF_OF_TYPE_(number, type) CAF_PART_(number, CAF_TUPLE_(type, CAF_PLAIN_TYPE_))
#define CAF_ID_(name) CAF_OF_NAME_(1, name)
#define CAF_NAMES_(name) CAF_OF_NAME_(2, name), CAF_OF_NAME_(3, name), CAF_OF_NAME_(4, name)

#define CAF_MEMBER_(T, field) CAF_MEMBER_OF_ field
#define CAF_MEMBER_OF_(type, name, ...) CAF_OF_TYPE_(1, type) CAF_ID_(name) CAF_OF_TYPE_(2, type);
#define CAF_FIELD_(T, field) CAF_CALL_(CAF_FIELD_OF_, T, CAF_OPEN_ field)
#define CAF_FIELD_OF_(T, type, name, ...)                                                           \
    caf_describe_part_(type_, CAF_OF_TYPE_(4, type), offsetof(T, CAF_ID_(name)), CAF_NAMES_(name)); \
    __VA_OPT__({                                                                                    \
        CAF_DESIGNATED_(__typeof__(defaults_->CAF_ID_(name)) default_ = __VA_ARGS__)                \
        __builtin_memcpy(&defaults_->CAF_ID_(name), &default_, sizeof(default_));                   \
    })
#define CAF_CASE_NAME_(T, name) CAF_ID_(name),
#define CAF_CASE_(T, name) caf_describe_part_(type_, 0, 0, CAF_NAMES_(name));

// The array of no bytes gives a struct with no fields the same size in C and C++.
#define CAF_STRUCT_(role, name, ...) CAF_STRUCT_AS_(role, CAF_ID_(name), name, __VA_ARGS__)
#define CAF_STRUCT_AS_(role, T, name, ...)                                          \
    typedef struct T {                                                              \
        CAF_PART_2_(__VA_OPT__(, ), char none_[0];, )                               \
        CAF_MAP_(CAF_MEMBER_, T, __VA_ARGS__)                                       \
    } T;                                                                            \
    CAF_DESCRIBED_(CAF_KIND_RECORD_, role, T, name, CAF_FIELD_, __VA_ARGS__)
#define CAF_ENUM_AS_(T, name, ...)                                                  \
    typedef enum T : uint8_t { CAF_MAP_(CAF_CASE_NAME_, T, __VA_ARGS__) } T;        \
    CAF_DESCRIBED_(CAF_KIND_ENUM_, CAF_ROLE_NONE_, T, name, CAF_CASE_, __VA_ARGS__)

// Each source file that sees a declaration describes it, before the constructors of C++ run, and the first counts.
#define CAF_CONSTRUCTOR_(T) __attribute__((constructor(CAF_ORDER_), nodebug)) static void caf_describe_##T##_(void)
#define CAF_ORDER_ 200
#define CAF_DESCRIBE_(kind, role, T, name, part, ...)                                                       \
    CAF_SHARED_(CafType_ caf_type_##T##_)                                                                   \
    CAF_FINDS_(T, caf_type_##T##_)                                                                          \
    CAF_CONSTRUCTOR_(T) {                                                                                   \
        CafType_ *type_ = &caf_type_##T##_;                                                                 \
        T *defaults_ = (T *)caf_describe_(type_, kind, role, sizeof(T), __alignof__(T),                     \
                                          0 CAF_MAP_(CAF_ONE_, , __VA_ARGS__), #T, CAF_NAMES_(name));       \
        if (defaults_) { CAF_MAP_(part, T, __VA_ARGS__) }                                                   \
    }                                                                                                       \
    struct T##_
#define CAF_ONE_(c, x) +1
#define CAF_REFER_(kind, role, T, ...) CAF_GIVEN_(T, T) struct T##_
#define CAF_DESCRIBED_ CAF_DESCRIBE_

CAF_GIVEN_(bool, boolean)
CAF_GIVEN_(uint8_t, u8)
CAF_GIVEN_(uint16_t, u16)
CAF_GIVEN_(uint32_t, u32)
CAF_GIVEN_(uint64_t, u64)
CAF_GIVEN_(int8_t, i8)
CAF_GIVEN_(int16_t, i16)
CAF_GIVEN_(int32_t, i32)
CAF_GIVEN_(int64_t, i64)
CAF_GIVEN_(float, f32)
CAF_GIVEN_(double, f64)
CAF_GIVEN_(CafVec2, vec2)
CAF_GIVEN_(CafIVec2, ivec2)
CAF_GIVEN_(CafVec3, vec3)
CAF_GIVEN_(CafVec4, vec4)
CAF_GIVEN_(CafQuat, quat)
CAF_GIVEN_(CafColor, color)
CAF_GIVEN_(CafRect, rect)
CAF_GIVEN_(CafEntity, entity)
CAF_GIVEN_(CafAsset, asset)
CAF_GIVEN_(CafPrefab, prefab)
CAF_GIVEN_(const char *, string)
CAF_GIVEN_(const CafValue *, value)
CAF_FINDS_(char *, caf_type_string_)
CAF_FINDS_(char, caf_type_i8_)
CAF_FINDS_(long, caf_type_i32_)
CAF_FINDS_(unsigned long, caf_type_u32_)
CAF_FINDS_(CafVoice, caf_type_u64_)
// clang-format on
