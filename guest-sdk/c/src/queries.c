#include "internal.h"

/// The struct that `CAF_QUERY` defines.
typedef struct Batch {
    uint32_t count;
    uint8_t *pointers[];
} Batch;

typedef struct CafWalker_ {
    const CafType_ *query;
    uint32_t index, next;
    guest_list_u32_t counts;
    Arena *arena;
    /// Of the arena, before the walk and before each batch.
    Arena before, between;
    bool is_out;
    Batch *batch;
} Walker;

/// Walks end in the reverse order of their starts, so each batch takes the place of the last, and stays in the cache.
static uint8_t column_room[(size_t)512 << 10];
static Arena columns = {NULL, column_room, column_room + sizeof column_room};

bool caf_is_column_(const CafPart_ *term) {
    return term->offset != CAF_TERM_ENTITY_ && term->offset < CAF_TERM_WITH_;
}

bool caf_is_written_(const CafPart_ *term) {
    return term->offset == CAF_TERM_WRITE_ || term->offset == CAF_TERM_WRITE_OPTIONAL_;
}

bool caf_is_optional_(const CafPart_ *term) {
    return term->offset == CAF_TERM_READ_OPTIONAL_ || term->offset == CAF_TERM_WRITE_OPTIONAL_;
}

void caf_describe_query_(CafType_ *query, const char *name, const CafPart_ *terms, uint32_t count) {
    // Each source file has its own description of a query from a header.
    static Types distinct;
    size_t size = count * sizeof *terms;
    *query = (CafType_){.role = CAF_ROLE_QUERY_, .size = sizeof(Batch), .title = name, .count = count, .item = query};
    query->parts = memcpy(caf_resize_(NULL, size, 1), terms, size);
    for (uint32_t term = 0; term < count; term++)
        query->size += terms[term].offset < CAF_TERM_WITH_ ? sizeof(void *) : 0;
    for (uint32_t index = 0; index < distinct.count; index++) {
        const CafType_ *other = distinct.items[index];
        if (other->count == count && memcmp(other->parts, terms, size) == 0) query->item = other;
    }
    if (query->item == query) *APPEND(distinct.items, distinct.count) = query;
}

static Walker *begin_in(Arena *arena, const CafType_ *query) {
    Arena before = *arena;
    Walker *walker = caf_take_(arena, 1, sizeof *walker);
    *walker = (Walker){.query = query, .index = caf_used_(query, CAF_ROLE_QUERY_), .arena = arena, .before = before};
    walker->batch = caf_take_(arena, 1, query->size);
    caf_landing_ = arena;
    HOST(batches_rows)(walker->index, &walker->counts);
    caf_landing_ = &caf_temp_;
    walker->between = *arena;
    return walker;
}

static void take_batch(Walker *walker) {
    uint32_t batch = walker->next++, column = 0;
    uint8_t **pointer = walker->batch->pointers;
    walker->batch->count = walker->counts.ptr[batch];
    walker->is_out = true;
    caf_landing_ = walker->arena;
    for (const CafPart_ *term = walker->query->parts; term < walker->query->parts + walker->query->count; term++) {
        if (term->offset == CAF_TERM_ENTITY_) {
            HOST(batches_list_entity_t) entities;
            HOST(batches_entities)(walker->index, batch, &entities);
            *pointer++ = (uint8_t *)entities.ptr;
        } else if (caf_is_column_(term)) {
            guest_list_u8_t values = {};
            if (!caf_is_optional_(term) || HOST(batches_has)(walker->index, batch, column)) {
                HOST(batches_read)(walker->index, batch, column, &values);
            }
            *pointer++ = values.ptr;
            column++;
        }
    }
    caf_landing_ = &caf_temp_;
}

static void hand_back(void *data) {
    Walker *walker = data;
    if (!walker->is_out) return;
    walker->is_out = false;
    uint32_t column = 0;
    uint8_t **pointer = walker->batch->pointers;
    for (const CafPart_ *term = walker->query->parts; term < walker->query->parts + walker->query->count; term++) {
        if (caf_is_written_(term) && *pointer) {
            guest_list_u8_t values = {*pointer, walker->batch->count * term->type->size};
            HOST(batches_write)(walker->index, walker->next - 1, column, &values);
        }
        column += caf_is_column_(term);
        pointer += term->offset < CAF_TERM_WITH_;
    }
}

Walker *caf_walk_begin_(const CafType_ *query) {
    return begin_in(&columns, query);
}

const void *caf_walk_next_(Walker *walker) {
    hand_back(walker);
    if (walker->next == walker->counts.len) return NULL;
    caf_release_(&(Mark){&columns, walker->between});
    take_batch(walker);
    return walker->batch;
}

void caf_walk_end_(Walker *walker) {
    hand_back(walker);
    caf_release_(&(Mark){&columns, walker->before});
}

uint32_t caf_count_(const CafType_ *query) {
    SCRATCH;
    guest_list_u32_t counts;
    HOST(batches_rows)(caf_used_(query, CAF_ROLE_QUERY_), &counts);
    uint32_t count = 0;
    for (size_t batch = 0; batch < counts.len; batch++) count += counts.ptr[batch];
    return count;
}

static void point_at(Batch *row, const Walker *walker, uint32_t index) {
    uint32_t pointer = 0;
    row->count = 1;
    for (const CafPart_ *term = walker->query->parts; term < walker->query->parts + walker->query->count; term++) {
        if (term->offset >= CAF_TERM_WITH_) continue;
        uint8_t *column = walker->batch->pointers[pointer];
        row->pointers[pointer++] = column ? column + index * term->type->size : NULL;
    }
}

/// Rows that have been taken out for the rest of the call. Asking again gives the same ones.
typedef struct Held {
    const CafType_ *query;
    uint8_t *rows;
    uint32_t count, total;
    /// One for each batch, each of which is taken out when its rows are first wanted.
    Walker *walkers;
    struct Held *next;
} Held;

static Held *held_of(const CafType_ *query) {
    for (Held *held = caf_call_.held; held; held = held->next) {
        if (held->query == query->item) return held;
    }
    const Walker *start = begin_in(&caf_temp_, query);
    Held *held = TEMP(Held, 1);
    *held = (Held){.query = query->item, .walkers = TEMP(Walker, start->counts.len), .next = caf_call_.held};
    for (uint32_t batch = 0; batch < start->counts.len; batch++) {
        held->walkers[batch] = caf_with(*start, .next = batch, .batch = caf_take_(&caf_temp_, 1, query->size));
        held->total += start->counts.ptr[batch];
    }
    return caf_call_.held = held;
}

const void *caf_rows_(const CafType_ *query, bool is_first_only, uint32_t *count) {
    Held *held = held_of(query);
    uint32_t wanted = *count = is_first_only ? held->total != 0 : held->total;
    if (wanted <= held->count) return held->rows;
    // A row that `caf_first` has given is made again, and leads to the same columns.
    held->rows = caf_take_(&caf_temp_, wanted, query->size);
    held->count = 0;
    for (Walker *walker = held->walkers; held->count < wanted; walker++) {
        if (!walker->is_out) {
            take_batch(walker);
            caf_at_return_(hand_back, walker);
        }
        for (uint32_t index = 0; index < walker->batch->count && held->count < wanted; index++) {
            point_at((Batch *)(held->rows + held->count++ * query->size), walker, index);
        }
    }
    return held->rows;
}
