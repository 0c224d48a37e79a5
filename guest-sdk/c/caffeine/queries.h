/// Walks over the entities that have certain components. This is the fast path.
///
///     CAF_QUERY(Movers, CAF_WRITE(CafPosition2D, position), CAF_READ(CafVelocity2D, velocity));
///
///     CAF_EACH(Movers, it) {
///         it.position->x += it.velocity->x * dt;
///     }
///
/// A system names its queries in `CAF_USES`. Walks may be repeated and nested, and left by `break` or `return`.
#pragma once

#include "types.h"

// clang-format off
/// Defines a query: a struct of `count` and a pointer for each term that has a name, and `NameRows`, a list of those.
/// Entities with `CafDisabled` are left out unless it mentions that tag.
#define CAF_QUERY(Q, ...)                                                                           \
    typedef struct Q { uint32_t count; CAF_MAP_(CAF_TERM_PART_, 3, __VA_ARGS__) } Q;                \
    typedef struct Q##Rows { const Q *items; uint32_t count; } Q##Rows;                             \
    static CafType_ caf_type_##Q##_;                                                                \
    CAF_FINDS_(Q, caf_type_##Q##_)                                                                  \
    CAF_OVERLOAD_ void caf_step_(Q *row_) { row_->count--; CAF_MAP_(CAF_TERM_PART_, 4, __VA_ARGS__) } \
    CAF_CONSTRUCTOR_(Q) {                                                                           \
        const CafPart_ terms_[] = {CAF_MAP_(CAF_TERM_, , __VA_ARGS__)};                             \
        caf_describe_query_(&caf_type_##Q##_, #Q, terms_, sizeof terms_ / sizeof *terms_);          \
    }                                                                                               \
    struct Q##_

/// A term: the entities themselves.
#define CAF_ENTITY(name) (CAF_TERM_ENTITY_, CafEntity, const CafEntity *name;, row_->name++;)
/// A term: a component to read.
#define CAF_READ(T, name) (CAF_TERM_READ_, T, const T *name;, row_->name++;)
/// A term: a component to change. While a walk holds an entity, `caf_get` and `caf_set` of that component fault for it.
#define CAF_WRITE(T, name) (CAF_TERM_WRITE_, T, T *name;, row_->name++;)
/// As `CAF_READ`, and the pointer is `NULL` for entities without the component.
#define CAF_READ_OPTIONAL(T, name) (CAF_TERM_READ_OPTIONAL_, T, const T *name;, if (row_->name) row_->name++;)
/// As `CAF_WRITE`, likewise.
#define CAF_WRITE_OPTIONAL(T, name) (CAF_TERM_WRITE_OPTIONAL_, T, T *name;, if (row_->name) row_->name++;)
/// A term: only the entities that have this component.
#define CAF_WITH(T) (CAF_TERM_WITH_, T, , )
/// A term: only those that lack it.
#define CAF_WITHOUT(T) (CAF_TERM_WITHOUT_, T, , )

/// Runs the block after it for each entity. The pointers of `row` lead to its components, and are good for that turn.
#define CAF_EACH(Q, row) \
    CAF_WALK_(Q, row) \
    for (Q row = *(const Q *)row##_walk_.batch; (row##_walk_.is_left = row.count != 0); caf_step_(&row))
/// Runs the block after it for each batch of up to 4,096 entities. Its pointers are arrays of `count` items.
#define CAF_EACH_BATCH(Q, name) \
    CAF_WALK_(Q, name) \
    for (Q name = *(const Q *)name##_walk_.batch; (name##_walk_.is_left = name.count != 0); name.count = 0)

/// All rows at once, as a `NameRows`: for an inner loop, or for indices. They are good until the system returns, and
/// what they write is handed back then.
#define caf_rows(Q) ({ Q##Rows rows_; rows_.items = (const Q *)caf_rows_(CAF_TYPE_(Q), false, &rows_.count); rows_; })
/// The first row in the same way, or `NULL` if there is none: for the player, say.
#define caf_first(Q) ({ uint32_t count_; (const Q *)caf_rows_(CAF_TYPE_(Q), true, &count_); })
/// How many entities match. In a parallel system, the first query counts its one batch.
#define caf_count(Q) caf_count_(CAF_TYPE_(Q))

typedef enum CafTerm_ : uint8_t {
    CAF_TERM_ENTITY_,
    CAF_TERM_READ_,
    CAF_TERM_WRITE_,
    CAF_TERM_READ_OPTIONAL_,
    CAF_TERM_WRITE_OPTIONAL_,
    CAF_TERM_WITH_,
    CAF_TERM_WITHOUT_,
} CafTerm_;

// Only inlined code sees its address, so it lives in registers.
typedef struct CafWalk_ {
    struct CafWalker_ *walker;
    const void *batch;
    // Set while the body runs, so that it stays set after a `break`.
    bool is_left;
} CafWalk_;

CAF_API_ void caf_describe_query_(CafType_ *query, const char *name, const CafPart_ *terms, uint32_t count);
CAF_API_ struct CafWalker_ *caf_walk_begin_(const CafType_ *query);
CAF_API_ const void *caf_walk_next_(struct CafWalker_ *walker);
CAF_API_ void caf_walk_end_(struct CafWalker_ *walker);
CAF_API_ const void *caf_rows_(const CafType_ *query, bool is_first_only, uint32_t *count);
CAF_API_ uint32_t caf_count_(const CafType_ *query);
CAF_INLINE_ void caf_walk_leave_(CafWalk_ *walk) { caf_walk_end_(walk->walker); }

#define CAF_TERM_PART_(number, term) CAF_PART_(number, term)
#define CAF_TERM_(c, term) {0, 0, CAF_TYPE_(CAF_PART_(2, term)), CAF_PART_(1, term)},
#define CAF_WALK_(Q, name)                                                                                          \
    for (CafWalk_ name##_walk_ __attribute__((cleanup(caf_walk_leave_))) = {caf_walk_begin_(CAF_TYPE_(Q)), 0, false}; \
         !name##_walk_.is_left && (name##_walk_.batch = caf_walk_next_(name##_walk_.walker));)
// clang-format on
