/// Arithmetic on vectors, rotations and matrices, for C++.
#pragma once

#include "math_3d.h"

#ifdef __cplusplus
// clang-format off
#define CAF_OPERATORS_(V, name)                                         \
    CAF_INLINE_ V operator+(V a, V b) { return name##_add(a, b); }      \
    CAF_INLINE_ V operator-(V a, V b) { return name##_sub(a, b); }      \
    CAF_INLINE_ V operator-(V v) { return name##_neg(v); }              \
    CAF_INLINE_ V operator*(V a, V b) { return name##_mul(a, b); }      \
    CAF_INLINE_ V operator*(V v, float by) { return name##_scale(v, by); } \
    CAF_INLINE_ V operator*(float by, V v) { return name##_scale(v, by); } \
    CAF_INLINE_ V operator/(V a, V b) { return name##_div(a, b); }      \
    CAF_INLINE_ V operator/(V v, float by) { return name##_div_by(v, by); } \
    CAF_INLINE_ V &operator+=(V &a, V b) { return a = a + b; }          \
    CAF_INLINE_ V &operator-=(V &a, V b) { return a = a - b; }          \
    CAF_INLINE_ V &operator*=(V &v, float by) { return v = v * by; }    \
    CAF_INLINE_ V &operator/=(V &v, float by) { return v = v / by; }    \
    CAF_INLINE_ bool operator==(V a, V b) { return name##_equal(a, b); }

CAF_OPERATORS_(CafVec2, caf_vec2)
CAF_OPERATORS_(CafVec3, caf_vec3)
CAF_OPERATORS_(CafVec4, caf_vec4)
CAF_INLINE_ CafQuat operator*(CafQuat a, CafQuat b) { return caf_quat_mul(a, b); }
CAF_INLINE_ CafVec3 operator*(CafQuat q, CafVec3 v) { return caf_quat_rotate(q, v); }
CAF_INLINE_ CafMat4 operator*(const CafMat4 &a, const CafMat4 &b) { return caf_mat4_mul(a, b); }
CAF_INLINE_ CafVec4 operator*(const CafMat4 &m, CafVec4 v) { return caf_mat4_transform(m, v); }
// clang-format on
#endif
