/// Random numbers that are the same in every run with the same seed, in parallel systems too.
///
/// `rand` and `random` draw from the same stream. After `srand` or `srandom` they follow from that seed instead, until
/// the system returns.
#pragma once

#include "values.h"

/// 64 random bits.
CAF_API_ uint64_t caf_random_bits(void);
/// From 0 up to 1.
CAF_API_ float caf_random_float(void);
/// From `low` up to `high`.
CAF_API_ float caf_random_range(float low, float high);
/// A whole number from `low` to `high`, both included.
CAF_API_ int32_t caf_random_int(int32_t low, int32_t high);
/// The index of one of `count` items. It faults if there are none.
CAF_API_ uint32_t caf_random_index(uint32_t count);
/// True with a probability from 0 to 1.
CAF_API_ bool caf_random_chance(float probability);
/// A vector of length 1.
CAF_API_ CafVec2 caf_random_direction(void);
/// A point in a circle round the origin, evenly spread.
CAF_API_ CafVec2 caf_random_in_circle(float radius);
/// Puts the first `count` items of an array in a random order.
#define caf_random_shuffle(items, count) caf_random_shuffle_(items, count, sizeof *(items))

CAF_API_ void caf_random_shuffle_(void *items, uint32_t count, size_t size);
