/// Numbers, 2D vectors, rectangles and colours. Angles are radians, anticlockwise.
#pragma once

#include "preprocessor.h"

#include <math.h>

#define CAF_PI 3.14159265358979323846f
#define CAF_TAU 6.28318530717958647692f

/// A point or a direction.
typedef struct CafVec2 {
    float x, y;
} CafVec2;

/// A pair of whole numbers, such as a cell of a map.
typedef struct CafIVec2 {
    int32_t x, y;
} CafIVec2;

/// An upright box, from its least corner.
typedef struct CafRect {
    float x, y, width, height;
} CafRect;

/// An sRGB colour with straight alpha. Channels go from 0 to 1.
typedef struct CafColor {
    float r, g, b, a;
} CafColor;

#define CAF_VEC2_ZERO ((CafVec2){0, 0})
#define CAF_VEC2_ONE ((CafVec2){1, 1})
/// To the right.
#define CAF_VEC2_X ((CafVec2){1, 0})
/// Up, in the world.
#define CAF_VEC2_Y ((CafVec2){0, 1})

// clang-format off
CAF_INLINE_ float caf_min(float a, float b) { return b < a ? b : a; }
CAF_INLINE_ float caf_max(float a, float b) { return b > a ? b : a; }
CAF_INLINE_ float caf_clamp(float value, float low, float high) { return caf_min(caf_max(value, low), high); }
CAF_INLINE_ float caf_lerp(float from, float to, float t) { return from + (to - from) * t; }
/// The `t` for which `caf_lerp` gives `value`.
CAF_INLINE_ float caf_inverse_lerp(float from, float to, float value) { return (value - from) / (to - from); }
/// `value` moved towards `target` by at most `step`.
CAF_INLINE_ float caf_approach(float value, float target, float step) {
    return value + caf_clamp(target - value, -step, step);
}
/// 0 up to `from`, 1 from `to`, and a curve that starts and ends flat in between.
CAF_INLINE_ float caf_smoothstep(float from, float to, float value) {
    float t = caf_clamp(caf_inverse_lerp(from, to, value), 0, 1);
    return t * t * (3 - 2 * t);
}

CAF_INLINE_ CafVec2 caf_vec2(float x, float y) { return (CafVec2){x, y}; }
CAF_INLINE_ CafIVec2 caf_ivec2(int32_t x, int32_t y) { return (CafIVec2){x, y}; }
/// The `x` and `y` of anything that has them, such as a `CafPosition2D`, as a vector.
#define caf_xy(...) ({ __auto_type xy_ = (__VA_ARGS__); caf_vec2(xy_.x, xy_.y); })
CAF_INLINE_ CafVec2 caf_vec2_xx(CafVec2 v) { return caf_vec2(v.x, v.x); }
CAF_INLINE_ CafVec2 caf_vec2_yy(CafVec2 v) { return caf_vec2(v.y, v.y); }
CAF_INLINE_ CafVec2 caf_vec2_yx(CafVec2 v) { return caf_vec2(v.y, v.x); }

CAF_INLINE_ CafVec2 caf_vec2_add(CafVec2 a, CafVec2 b) { return caf_vec2(a.x + b.x, a.y + b.y); }
CAF_INLINE_ CafVec2 caf_vec2_sub(CafVec2 a, CafVec2 b) { return caf_vec2(a.x - b.x, a.y - b.y); }
/// Part by part.
CAF_INLINE_ CafVec2 caf_vec2_mul(CafVec2 a, CafVec2 b) { return caf_vec2(a.x * b.x, a.y * b.y); }
CAF_INLINE_ CafVec2 caf_vec2_scale(CafVec2 v, float by) { return caf_vec2(v.x * by, v.y * by); }
/// Part by part.
CAF_INLINE_ CafVec2 caf_vec2_div(CafVec2 a, CafVec2 b) { return caf_vec2(a.x / b.x, a.y / b.y); }
CAF_INLINE_ CafVec2 caf_vec2_div_by(CafVec2 v, float by) { return caf_vec2(v.x / by, v.y / by); }
CAF_INLINE_ CafVec2 caf_vec2_neg(CafVec2 v) { return caf_vec2(-v.x, -v.y); }
CAF_INLINE_ bool caf_vec2_equal(CafVec2 a, CafVec2 b) { return a.x == b.x && a.y == b.y; }
CAF_INLINE_ float caf_vec2_dot(CafVec2 a, CafVec2 b) { return a.x * b.x + a.y * b.y; }
/// Above zero if `b` points to the left of `a`.
CAF_INLINE_ float caf_vec2_cross(CafVec2 a, CafVec2 b) { return a.x * b.y - a.y * b.x; }
/// Turned a quarter anticlockwise.
CAF_INLINE_ CafVec2 caf_vec2_perp(CafVec2 v) { return caf_vec2(-v.y, v.x); }
CAF_INLINE_ float caf_vec2_length_squared(CafVec2 v) { return caf_vec2_dot(v, v); }
CAF_INLINE_ float caf_vec2_length(CafVec2 v) { return sqrtf(caf_vec2_dot(v, v)); }
CAF_INLINE_ float caf_vec2_distance(CafVec2 a, CafVec2 b) { return caf_vec2_length(caf_vec2_sub(a, b)); }
/// With a length of 1, or zero if it has no direction.
CAF_INLINE_ CafVec2 caf_vec2_normalize(CafVec2 v) {
    float inverse = 1 / caf_vec2_length(v);
    return inverse > 0 && inverse < INFINITY ? caf_vec2_scale(v, inverse) : caf_vec2(0, 0);
}
/// No longer than `most`.
CAF_INLINE_ CafVec2 caf_vec2_clamp_length(CafVec2 v, float most) {
    float squared = caf_vec2_length_squared(v), length = sqrtf(squared);
    return squared > most * most ? caf_vec2(most * (v.x / length), most * (v.y / length)) : v;
}
CAF_INLINE_ CafVec2 caf_vec2_min(CafVec2 a, CafVec2 b) { return caf_vec2(caf_min(a.x, b.x), caf_min(a.y, b.y)); }
CAF_INLINE_ CafVec2 caf_vec2_max(CafVec2 a, CafVec2 b) { return caf_vec2(caf_max(a.x, b.x), caf_max(a.y, b.y)); }
CAF_INLINE_ CafVec2 caf_vec2_clamp(CafVec2 v, CafVec2 low, CafVec2 high) {
    return caf_vec2_min(caf_vec2_max(v, low), high);
}
CAF_INLINE_ CafVec2 caf_vec2_lerp(CafVec2 from, CafVec2 to, float t) {
    return caf_vec2_add(caf_vec2_scale(from, 1 - t), caf_vec2_scale(to, t));
}
/// Moved towards `target` by at most `step`.
CAF_INLINE_ CafVec2 caf_vec2_move_towards(CafVec2 v, CafVec2 target, float step) {
    CafVec2 way = caf_vec2_sub(target, v);
    return caf_vec2_length(way) <= step ? target : caf_vec2_add(v, caf_vec2_clamp_length(way, step));
}
/// A vector of length 1.
CAF_INLINE_ CafVec2 caf_vec2_from_angle(float angle) { return caf_vec2(cosf(angle), sinf(angle)); }
/// From -pi to pi.
CAF_INLINE_ float caf_vec2_angle(CafVec2 v) { return atan2f(v.y, v.x); }
CAF_INLINE_ CafVec2 caf_vec2_rotate(CafVec2 v, float angle) {
    CafVec2 turn = caf_vec2_from_angle(angle);
    return caf_vec2(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}
/// Bounced off a surface, whose normal has a length of 1.
CAF_INLINE_ CafVec2 caf_vec2_reflect(CafVec2 v, CafVec2 normal) {
    return caf_vec2_sub(v, caf_vec2_scale(normal, 2 * caf_vec2_dot(v, normal)));
}

CAF_INLINE_ CafRect caf_rect(float x, float y, float width, float height) { return (CafRect){x, y, width, height}; }
CAF_INLINE_ CafVec2 caf_rect_min(CafRect r) { return caf_vec2(r.x, r.y); }
CAF_INLINE_ CafVec2 caf_rect_max(CafRect r) { return caf_vec2(r.x + r.width, r.y + r.height); }
CAF_INLINE_ CafVec2 caf_rect_center(CafRect r) { return caf_vec2(r.x + r.width / 2, r.y + r.height / 2); }
CAF_INLINE_ bool caf_rect_is_empty(CafRect r) { return !(r.width > 0 && r.height > 0); }
/// Its edge counts.
CAF_INLINE_ bool caf_rect_contains(CafRect r, CafVec2 point) {
    return point.x >= r.x && point.y >= r.y && point.x <= r.x + r.width && point.y <= r.y + r.height;
}

CAF_INLINE_ CafColor caf_rgba(float r, float g, float b, float a) { return (CafColor){r, g, b, a}; }
CAF_INLINE_ CafColor caf_rgb(float r, float g, float b) { return caf_rgba(r, g, b, 1); }
/// From 0xRRGGBB.
CAF_INLINE_ CafColor caf_hex(uint32_t rgb) {
    return caf_rgb((float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255);
}
CAF_INLINE_ CafColor caf_color_with_alpha(CafColor c, float alpha) { return caf_rgba(c.r, c.g, c.b, alpha); }
CAF_INLINE_ CafColor caf_color_lerp(CafColor a, CafColor b, float t) {
    return caf_rgba(caf_lerp(a.r, b.r, t), caf_lerp(a.g, b.g, t), caf_lerp(a.b, b.b, t), caf_lerp(a.a, b.a, t));
}
// clang-format on

#define CAF_TRANSPARENT ((CafColor){0, 0, 0, 0})
#define CAF_BLACK ((CafColor){0, 0, 0, 1})
#define CAF_WHITE ((CafColor){1, 1, 1, 1})
#define CAF_RED ((CafColor){1, 0, 0, 1})
#define CAF_GREEN ((CafColor){0, 1, 0, 1})
#define CAF_BLUE ((CafColor){0, 0, 1, 1})
#define CAF_YELLOW ((CafColor){1, 1, 0, 1})
