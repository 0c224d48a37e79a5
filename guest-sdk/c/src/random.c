// WyRand, drawn from as the Rust SDK does, so that both give the same numbers.
#include "internal.h"

/// Seeded by the engine once in each call, so there is no state to save.
static uint64_t generator;
/// That of `rand` after `srand`.
static uint64_t seeded_generator;

/// The high and the low half of the product, folded. By hand, since WebAssembly would call a function for 128 bits.
static uint64_t fold_product(uint64_t a, uint64_t b) {
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX), middle = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    uint64_t other = (a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX);
    return a * b ^ ((a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32));
}

static uint64_t draw_from(uint64_t *state) {
    *state += 0x2d358dccaa6c78a5;
    return fold_product(*state, *state ^ 0x8bb84b93962eacc9);
}

uint64_t caf_random_bits(void) {
    if (!caf_call_.has_generator) generator = HOST(random_next)();
    caf_call_.has_generator = true;
    return draw_from(&generator);
}

float caf_random_float(void) {
    for (;;) {
        float number = (float)(caf_random_bits() >> 1) * 0x1p-63f;
        if (number < 1) return number;
    }
}

float caf_random_range(float low, float high) {
    return low + (high - low) * caf_random_float();
}

uint32_t caf_random_index(uint32_t count) {
    if (count == 0) caf_misuse_("`caf_random_index` was given no items to pick from");
    // Lemire's method, which draws again where a number would come up once too often.
    for (;;) {
        uint64_t product = (uint64_t)(uint32_t)caf_random_bits() * count;
        if ((uint32_t)product >= count || (uint32_t)product >= -count % count) return (uint32_t)(product >> 32);
    }
}

int32_t caf_random_int(int32_t low, int32_t high) {
    if (low > high) caf_misuse_("`caf_random_int` was given the empty range from %d to %d", low, high);
    uint32_t count = (uint32_t)high - (uint32_t)low + 1;
    return (int32_t)(count ? (uint32_t)low + caf_random_index(count) : (uint32_t)caf_random_bits());
}

bool caf_random_chance(float probability) {
    return caf_random_float() < probability;
}

CafVec2 caf_random_direction(void) {
    return caf_vec2_from_angle(caf_random_range(0, CAF_TAU));
}

CafVec2 caf_random_in_circle(float radius) {
    CafVec2 edge = caf_vec2_scale(caf_random_direction(), radius);
    return caf_vec2_scale(edge, sqrtf(caf_random_float()));
}

void caf_random_shuffle_(void *items, uint32_t count, size_t size) {
    SCRATCH;
    void *spare = caf_take_(&caf_temp_, 1, size);
    for (uint32_t index = 1; index < count; index++) {
        void *one = (uint8_t *)items + index * size, *other = (uint8_t *)items + caf_random_index(index + 1) * size;
        memcpy(spare, one, size);
        memmove(one, other, size);
        memcpy(other, spare, size);
    }
}

// These stand in for the C library's, whose state a swap or a saved game would lose.

__attribute__((weak)) void srand(unsigned seed) {
    seeded_generator = seed;
    caf_call_.has_seed = true;
}

__attribute__((weak)) int rand(void) {
    return (int)((caf_call_.has_seed ? draw_from(&seeded_generator) : caf_random_bits()) >> 33);
}

__attribute__((weak)) void srandom(unsigned seed) {
    srand(seed);
}

__attribute__((weak)) long random(void) {
    return rand();
}
