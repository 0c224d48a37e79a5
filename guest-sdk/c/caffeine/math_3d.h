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

/// Euler angles: a roll about z, then a pitch about x, and then a yaw about y.
typedef struct CafYawPitchRoll {
    float yaw, pitch, roll;
} CafYawPitchRoll;

/// A transform: its three axes, and then its origin.
typedef struct CafMat4 {
    CafVec4 columns[4];
} CafMat4;

#define CAF_VEC3_ZERO ((CafVec3){0, 0, 0})
#define CAF_VEC3_ONE ((CafVec3){1, 1, 1})
#define CAF_VEC3_X ((CafVec3){1, 0, 0})
#define CAF_VEC3_Y ((CafVec3){0, 1, 0})
#define CAF_VEC3_Z ((CafVec3){0, 0, 1})
#define CAF_VEC4_ZERO ((CafVec4){0, 0, 0, 0})
#define CAF_VEC4_ONE ((CafVec4){1, 1, 1, 1})
#define CAF_VEC4_X ((CafVec4){1, 0, 0, 0})
#define CAF_VEC4_Y ((CafVec4){0, 1, 0, 0})
#define CAF_VEC4_Z ((CafVec4){0, 0, 1, 0})
#define CAF_VEC4_W ((CafVec4){0, 0, 0, 1})
#define CAF_QUAT_IDENTITY ((CafQuat){0, 0, 0, 1})
#define CAF_MAT4_IDENTITY ((CafMat4){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})

// clang-format off
CAF_INLINE_ CafVec3 caf_vec3(float x, float y, float z) { return (CafVec3){x, y, z}; }
CAF_INLINE_ CafVec4 caf_vec4(float x, float y, float z, float w) { return (CafVec4){x, y, z, w}; }
CAF_INLINE_ CafQuat caf_quat(float x, float y, float z, float w) { return (CafQuat){x, y, z, w}; }
/// The `x`, `y` and `z` of anything that has them, as a vector.
#define caf_xyz(...) ({ __auto_type xyz_ = (__VA_ARGS__); caf_vec3(xyz_.x, xyz_.y, xyz_.z); })
CAF_INLINE_ CafVec3 caf_vec2_extend(CafVec2 v, float z) { return caf_vec3(v.x, v.y, z); }
CAF_INLINE_ CafVec4 caf_vec3_extend(CafVec3 v, float w) { return caf_vec4(v.x, v.y, v.z, w); }

CAF_INLINE_ CafVec3 caf_vec3_add(CafVec3 a, CafVec3 b) { return caf_vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
CAF_INLINE_ CafVec3 caf_vec3_sub(CafVec3 a, CafVec3 b) { return caf_vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
/// Part by part.
CAF_INLINE_ CafVec3 caf_vec3_mul(CafVec3 a, CafVec3 b) { return caf_vec3(a.x * b.x, a.y * b.y, a.z * b.z); }
CAF_INLINE_ CafVec3 caf_vec3_scale(CafVec3 v, float by) { return caf_vec3(v.x * by, v.y * by, v.z * by); }
/// Part by part.
CAF_INLINE_ CafVec3 caf_vec3_div(CafVec3 a, CafVec3 b) { return caf_vec3(a.x / b.x, a.y / b.y, a.z / b.z); }
CAF_INLINE_ CafVec3 caf_vec3_div_by(CafVec3 v, float by) { return caf_vec3(v.x / by, v.y / by, v.z / by); }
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

CAF_INLINE_ CafVec4 caf_vec4_add(CafVec4 a, CafVec4 b) { return caf_vec4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w); }
CAF_INLINE_ CafVec4 caf_vec4_sub(CafVec4 a, CafVec4 b) { return caf_vec4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w); }
/// Part by part.
CAF_INLINE_ CafVec4 caf_vec4_mul(CafVec4 a, CafVec4 b) { return caf_vec4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w); }
CAF_INLINE_ CafVec4 caf_vec4_scale(CafVec4 v, float by) { return caf_vec4(v.x * by, v.y * by, v.z * by, v.w * by); }
/// Part by part.
CAF_INLINE_ CafVec4 caf_vec4_div(CafVec4 a, CafVec4 b) { return caf_vec4(a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w); }
CAF_INLINE_ CafVec4 caf_vec4_div_by(CafVec4 v, float by) { return caf_vec4(v.x / by, v.y / by, v.z / by, v.w / by); }
CAF_INLINE_ CafVec4 caf_vec4_neg(CafVec4 v) { return caf_vec4(-v.x, -v.y, -v.z, -v.w); }
CAF_INLINE_ bool caf_vec4_equal(CafVec4 a, CafVec4 b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }
CAF_INLINE_ float caf_vec4_dot(CafVec4 a, CafVec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
CAF_INLINE_ float caf_vec4_length_squared(CafVec4 v) { return caf_vec4_dot(v, v); }
CAF_INLINE_ float caf_vec4_length(CafVec4 v) { return sqrtf(caf_vec4_dot(v, v)); }
/// With a length of 1, or zero if it has no direction.
CAF_INLINE_ CafVec4 caf_vec4_normalize(CafVec4 v) {
    float inverse = 1 / caf_vec4_length(v);
    return inverse > 0 && inverse < INFINITY ? caf_vec4_scale(v, inverse) : CAF_VEC4_ZERO;
}
CAF_INLINE_ CafVec4 caf_vec4_lerp(CafVec4 from, CafVec4 to, float t) {
    return caf_vec4_add(caf_vec4_scale(from, 1 - t), caf_vec4_scale(to, t));
}
// clang-format on

/// A turn about an axis of length 1.
CAF_API_ CafQuat caf_quat_from_axis_angle(CafVec3 axis, float angle);
/// A roll about z, then a pitch about x, and then a yaw about y.
CAF_API_ CafQuat caf_quat_from_yaw_pitch_roll(float yaw, float pitch, float roll);
/// The angles that give it. The pitch is from -pi/2 to pi/2, and at either end the roll is 0.
CAF_API_ CafYawPitchRoll caf_quat_to_yaw_pitch_roll(CafQuat q);
/// The turn that points +z in a direction, and +y as near to `up` as it can. If that is no help, it does not roll.
CAF_API_ CafQuat caf_quat_facing(CafVec3 direction, CafVec3 up);
/// The matrix that turns as it does.
CAF_API_ CafMat4 caf_quat_to_mat4(CafQuat q);
/// `b`, and then `a`.
CAF_API_ CafQuat caf_quat_mul(CafQuat a, CafQuat b);
/// The turn that undoes it, which is its conjugate.
CAF_API_ CafQuat caf_quat_inverse(CafQuat q);
/// It is 1, but for rounding.
CAF_API_ float caf_quat_length(CafQuat q);
/// With a length of 1 again, after rounding has added up.
CAF_API_ CafQuat caf_quat_normalize(CafQuat q);
/// The vector, turned.
CAF_API_ CafVec3 caf_quat_rotate(CafQuat q, CafVec3 v);
/// A share `t` of the shortest way from one to the other.
CAF_API_ CafQuat caf_quat_slerp(CafQuat from, CafQuat to, float t);
/// Turned towards `to` by at most an angle.
CAF_API_ CafQuat caf_quat_rotate_towards(CafQuat from, CafQuat to, float max_angle);

/// From 16 numbers, column by column.
CAF_API_ CafMat4 caf_mat4_from_array(const float numbers[16]);
/// Writes its numbers, column by column.
CAF_API_ void caf_mat4_to_array(CafMat4 m, float out[16]);
/// One of its numbers. Rows and columns count from 0.
CAF_API_ float caf_mat4_at(CafMat4 m, uint32_t row, uint32_t column);
/// It moves points.
CAF_API_ CafMat4 caf_mat4_from_translation(CafVec3 by);
/// It stretches along each axis.
CAF_API_ CafMat4 caf_mat4_from_scale(CafVec3 by);
/// It turns about the x axis.
CAF_API_ CafMat4 caf_mat4_from_rotation_x(float angle);
/// It turns about the y axis.
CAF_API_ CafMat4 caf_mat4_from_rotation_y(float angle);
/// It turns about the z axis.
CAF_API_ CafMat4 caf_mat4_from_rotation_z(float angle);
/// From the world to the space of an eye, which looks along its -z. Where `up` is no help, the world's -z is up.
CAF_API_ CafMat4 caf_mat4_look_at(CafVec3 eye, CafVec3 target, CafVec3 up);
/// From an eye's space to clip space: x and y from -1 to 1, and depth from 0 at `near` to 1 at `far`.
CAF_API_ CafMat4 caf_mat4_orthographic(float left, float right, float bottom, float top, float near, float far);
/// The same in perspective. `fov` is the angle from the bottom to the top, and `aspect` the width over the height.
CAF_API_ CafMat4 caf_mat4_perspective(float fov, float aspect, float near, float far);
/// `b`, and then `a`.
CAF_API_ CafMat4 caf_mat4_mul(CafMat4 a, CafMat4 b);
/// With its rows as columns.
CAF_API_ CafMat4 caf_mat4_transpose(CafMat4 m);
/// By how much it multiplies volumes. It is negative for a mirror.
CAF_API_ float caf_mat4_determinant(CafMat4 m);
/// The matrix that undoes it, or all zeros if there is none.
CAF_API_ CafMat4 caf_mat4_inverse(CafMat4 m);
/// The product with four numbers.
CAF_API_ CafVec4 caf_mat4_transform(CafMat4 m, CafVec4 v);
/// Where it takes a point, divided by w as a perspective needs.
CAF_API_ CafVec3 caf_mat4_project_point(CafMat4 m, CafVec3 point);
/// Where it takes a point.
CAF_API_ CafVec3 caf_mat4_transform_point(CafMat4 m, CafVec3 point);
/// Where it takes a direction.
CAF_API_ CafVec3 caf_mat4_transform_vector(CafMat4 m, CafVec3 vector);
