// The macros that the other macros are made of. Nothing here is public.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// clang-format off
#ifdef __cplusplus
#define CAF_API_ extern "C"
#define CAF_SHARED_(...) extern "C" { __attribute__((weak)) __VA_ARGS__; }
#else
#define CAF_API_ extern
#define CAF_SHARED_(...) __attribute__((weak)) __VA_ARGS__;
#endif

// With no debug information, a fault in there has the line of the author's call.
#define CAF_INLINE_ static inline __attribute__((always_inline, nodebug, unused))
#define CAF_OVERLOAD_ CAF_INLINE_ __attribute__((overloadable))
#define CAF_PRINTF_(at) __attribute__((format(printf, at, (at) + 1)))

#define CAF_JOIN_(a, b) CAF_JOIN_NOW_(a, b)
#define CAF_JOIN_NOW_(a, b) a##b
#define CAF_OPEN_(...) __VA_ARGS__
#define CAF_CALL_(macro, ...) macro(__VA_ARGS__)
#define CAF_PART_1_(a, ...) a
#define CAF_PART_2_(a, b, ...) b
#define CAF_PART_3_(a, b, c, ...) c
#define CAF_PART_4_(a, b, c, d) d
#define CAF_PART_(number, tuple) CAF_PART_##number##_ tuple

// `x` if it is in parentheses, and else `wrap(x)`.
#define CAF_TUPLE_(x, wrap) CAF_PICK_(CAF_PROBE_ x, wrap, )(x)
#define CAF_PROBE_(...) , CAF_OPEN_
#define CAF_PICK_(...) CAF_PART_2_(__VA_ARGS__)

// `m(c, x)` for each `x` of up to 256, in 16 runs of 16.
#define CAF_MAP_(m, c, ...) __VA_OPT__(CAF_RUN_1_(m, c, __VA_ARGS__))
#define CAF_SKIP_1_(...) CAF_REST_(__VA_ARGS__)
#define CAF_REST_(a, ...) __VA_ARGS__
#define CAF_SKIP_4_(...) CAF_SKIP_1_(CAF_SKIP_1_(CAF_SKIP_1_(CAF_SKIP_1_(__VA_ARGS__))))
#define CAF_SKIP_16_(...) CAF_SKIP_4_(CAF_SKIP_4_(CAF_SKIP_4_(CAF_SKIP_4_(__VA_ARGS__))))
#define CAF_RUN_1_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_2_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_2_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_3_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_3_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_4_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_4_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_5_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_5_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_6_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_6_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_7_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_7_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_8_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_8_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_9_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_9_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_10_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_10_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_11_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_11_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_12_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_12_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_13_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_13_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_14_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_14_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_15_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_15_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_16_(m, c, CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_16_(m, c, ...) __VA_OPT__(CAF_MAP_1_(m, c, __VA_ARGS__) CAF_RUN_17_(CAF_SKIP_16_(__VA_ARGS__)))
#define CAF_RUN_17_(...) __VA_OPT__(_Pragma("GCC error \"a macro of caffeine.h takes at most 256 items\""))
#define CAF_MAP_1_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_2_(m, c, __VA_ARGS__))
#define CAF_MAP_2_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_3_(m, c, __VA_ARGS__))
#define CAF_MAP_3_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_4_(m, c, __VA_ARGS__))
#define CAF_MAP_4_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_5_(m, c, __VA_ARGS__))
#define CAF_MAP_5_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_6_(m, c, __VA_ARGS__))
#define CAF_MAP_6_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_7_(m, c, __VA_ARGS__))
#define CAF_MAP_7_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_8_(m, c, __VA_ARGS__))
#define CAF_MAP_8_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_9_(m, c, __VA_ARGS__))
#define CAF_MAP_9_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_10_(m, c, __VA_ARGS__))
#define CAF_MAP_10_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_11_(m, c, __VA_ARGS__))
#define CAF_MAP_11_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_12_(m, c, __VA_ARGS__))
#define CAF_MAP_12_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_13_(m, c, __VA_ARGS__))
#define CAF_MAP_13_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_14_(m, c, __VA_ARGS__))
#define CAF_MAP_14_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_15_(m, c, __VA_ARGS__))
#define CAF_MAP_15_(m, c, x, ...) m(c, x) __VA_OPT__(CAF_MAP_16_(m, c, __VA_ARGS__))
#define CAF_MAP_16_(m, c, x, ...) m(c, x)

// A statement whose designators may override one another, nest and come in any order, in C++ too.
#define CAF_DESIGNATED_(...)                                                \
    _Pragma("clang diagnostic push")                                        \
    _Pragma("clang diagnostic ignored \"-Winitializer-overrides\"")         \
    _Pragma("clang diagnostic ignored \"-Wc99-designator\"")                \
    _Pragma("clang diagnostic ignored \"-Wreorder-init-list\"")             \
    _Pragma("clang diagnostic ignored \"-Wmissing-field-initializers\"")    \
    __VA_ARGS__;                                                            \
    _Pragma("clang diagnostic pop")
// clang-format on
