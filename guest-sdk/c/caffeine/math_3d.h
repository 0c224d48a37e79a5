/// Vectors, rotations and matrices in space, which is right-handed with y up.
#pragma once

#include "math_2d.h"

/// A point or a direction in space.
typedef struct CafVec3 {
    float x, y, z;
} CafVec3;

/// Four numbers, such as a shader's parameter or the column of a matrix.
typedef struct __attribute__((aligned(16))) CafVec4 {
    float x, y, z, w;
} CafVec4;

/// A rotation, as a quaternion of length 1.
typedef struct __attribute__((aligned(16))) CafQuat {
    float x, y, z, w;
} CafQuat;

/// A transform: its three axes, and then its origin.
typedef struct CafMat4 {
    CafVec4 columns[4];
} CafMat4;

#define CAF_QUAT_IDENTITY ((CafQuat){0, 0, 0, 1})

// clang-format off
CAF_INLINE_ CafVec3 caf_vec3(float x, float y, float z) { return (CafVec3){x, y, z}; }
CAF_INLINE_ CafVec4 caf_vec4(float x, float y, float z, float w) { return (CafVec4){x, y, z, w}; }
CAF_INLINE_ CafQuat caf_quat(float x, float y, float z, float w) { return (CafQuat){x, y, z, w}; }
/// The `x`, `y` and `z` of anything that has them, as a vector.
#define caf_xyz(...) ({ __auto_type xyz_ = (__VA_ARGS__); caf_vec3(xyz_.x, xyz_.y, xyz_.z); })

CAF_INLINE_ CafVec3 caf_vec3_add(CafVec3 a, CafVec3 b) { return caf_vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
CAF_INLINE_ CafVec3 caf_vec3_sub(CafVec3 a, CafVec3 b) { return caf_vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
/// Part by part.
CAF_INLINE_ CafVec3 caf_vec3_mul(CafVec3 a, CafVec3 b) { return caf_vec3(a.x * b.x, a.y * b.y, a.z * b.z); }
CAF_INLINE_ CafVec3 caf_vec3_scale(CafVec3 v, float by) { return caf_vec3(v.x * by, v.y * by, v.z * by); }
CAF_INLINE_ CafVec3 caf_vec3_neg(CafVec3 v) { return caf_vec3(-v.x, -v.y, -v.z); }
CAF_INLINE_ bool caf_vec3_equal(CafVec3 a, CafVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
CAF_INLINE_ float caf_vec3_dot(CafVec3 a, CafVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
CAF_INLINE_ CafVec3 caf_vec3_cross(CafVec3 a, CafVec3 b) {
    return caf_vec3(a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y);
}
CAF_INLINE_ float caf_vec3_length_squared(CafVec3 v) { return caf_vec3_dot(v, v); }
CAF_INLINE_ float caf_vec3_length(CafVec3 v) { return sqrtf(caf_vec3_dot(v, v)); }
CAF_INLINE_ float caf_vec3_distance(CafVec3 a, CafVec3 b) { return caf_vec3_length(caf_vec3_sub(a, b)); }
/// With a length of 1, or `otherwise` if it has no direction.
CAF_INLINE_ CafVec3 caf_vec3_normalize_or(CafVec3 v, CafVec3 otherwise) {
    float inverse = 1 / caf_vec3_length(v);
    return inverse > 0 && inverse < INFINITY ? caf_vec3_scale(v, inverse) : otherwise;
}
/// With a length of 1, or zero if it has no direction.
CAF_INLINE_ CafVec3 caf_vec3_normalize(CafVec3 v) { return caf_vec3_normalize_or(v, caf_vec3(0, 0, 0)); }
/// No longer than `most`.
CAF_INLINE_ CafVec3 caf_vec3_clamp_length(CafVec3 v, float most) {
    float length = caf_vec3_length(v);
    return length > most ? caf_vec3_scale(v, most / length) : v;
}
CAF_INLINE_ CafVec3 caf_vec3_lerp(CafVec3 from, CafVec3 to, float t) {
    return caf_vec3_add(caf_vec3_scale(from, 1 - t), caf_vec3_scale(to, t));
}
/// Moved towards `target` by at most `step`.
CAF_INLINE_ CafVec3 caf_vec3_move_towards(CafVec3 v, CafVec3 target, float step) {
    CafVec3 way = caf_vec3_sub(target, v);
    return caf_vec3_length(way) <= step ? target : caf_vec3_add(v, caf_vec3_clamp_length(way, step));
}
// clang-format on

/// A turn about an axis of length 1.
CAF_API_ CafQuat caf_quat_from_axis_angle(CafVec3 axis, float angle);
/// The turn that points +z in a direction, with +y upwards.
CAF_API_ CafQuat caf_quat_facing(CafVec3 direction);
/// `b`, and then `a`.
CAF_API_ CafQuat caf_quat_mul(CafQuat a, CafQuat b);
/// The turn that undoes it.
CAF_API_ CafQuat caf_quat_inverse(CafQuat q);
/// With a length of 1 again, after rounding has added up.
CAF_API_ CafQuat caf_quat_normalize(CafQuat q);
/// The vector, turned.
CAF_API_ CafVec3 caf_quat_rotate(CafQuat q, CafVec3 v);
/// A share `t` of the shortest way from one to the other.
CAF_API_ CafQuat caf_quat_slerp(CafQuat from, CafQuat to, float t);
/// Turned towards `to` by at most an angle.
CAF_API_ CafQuat caf_quat_rotate_towards(CafQuat from, CafQuat to, float max_angle);

/// `b`, and then `a`.
CAF_API_ CafMat4 caf_mat4_mul(CafMat4 a, CafMat4 b);
/// Where it takes a point.
CAF_API_ CafVec3 caf_mat4_transform_point(CafMat4 m, CafVec3 point);
/// Where it takes a direction.
CAF_API_ CafVec3 caf_mat4_transform_vector(CafMat4 m, CafVec3 vector);
