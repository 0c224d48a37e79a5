#include "internal.h"

CafQuat caf_quat_from_axis_angle(CafVec3 axis, float angle) {
    CafVec3 v = caf_vec3_scale(axis, sinf(angle / 2));
    return caf_quat(v.x, v.y, v.z, cosf(angle / 2));
}

CafQuat caf_quat_from_yaw_pitch_roll(float yaw, float pitch, float roll) {
    CafQuat turn = caf_quat_mul(caf_quat_from_axis_angle(CAF_VEC3_Y, yaw), caf_quat_from_axis_angle(CAF_VEC3_X, pitch));
    return caf_quat_mul(turn, caf_quat_from_axis_angle(CAF_VEC3_Z, roll));
}

CafYawPitchRoll caf_quat_to_yaw_pitch_roll(CafQuat q) {
    // Their angles are half of yaw + roll and of yaw - roll. Unlike a matrix, they keep their digits near the poles.
    CafVec2 sum = caf_vec2(q.w - q.x, q.y + q.z), difference = caf_vec2(q.w + q.x, q.y - q.z);
    float pitch = atan2f(2 * (q.w * q.x - q.y * q.z), caf_vec2_length(sum) * caf_vec2_length(difference));
    if (caf_vec2_length(sum) < 1e-6f) sum = difference;
    if (caf_vec2_length(difference) < 1e-6f) difference = sum;
    CafVec2 mirrored = caf_vec2(difference.x, -difference.y);
    return (CafYawPitchRoll){atan2f(caf_vec2_cross(mirrored, sum), caf_vec2_dot(mirrored, sum)), pitch,
                             atan2f(caf_vec2_cross(difference, sum), caf_vec2_dot(difference, sum))};
}

CafQuat caf_quat_facing(CafVec3 direction, CafVec3 up) {
    float level = hypotf(direction.x, direction.z);
    float yaw = level > 0 ? atan2f(direction.x, direction.z) : 0, pitch = -atan2f(direction.y, level);
    // The parts of `up` along the -x and the +y that those two give.
    float side = up.z * sinf(yaw) - up.x * cosf(yaw);
    float top = up.y * cosf(pitch) + (up.x * sinf(yaw) + up.z * cosf(yaw)) * sinf(pitch);
    float roll = hypotf(side, top) > 1e-5f * caf_vec3_length(up) ? atan2f(side, top) : 0;
    return caf_quat_from_yaw_pitch_roll(yaw, pitch, roll);
}

CafMat4 caf_quat_to_mat4(CafQuat q) {
    CafMat4 m = CAF_MAT4_IDENTITY;
    for (int axis = 0; axis < 3; axis++)
        m.columns[axis] = caf_vec3_extend(caf_quat_rotate(q, caf_xyz(m.columns[axis])), 0);
    return m;
}

CafQuat caf_quat_mul(CafQuat a, CafQuat b) {
    return caf_quat(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}

CafQuat caf_quat_inverse(CafQuat q) {
    return caf_quat(-q.x, -q.y, -q.z, q.w);
}

static float quat_dot(CafQuat a, CafQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

float caf_quat_length(CafQuat q) {
    return sqrtf(quat_dot(q, q));
}

CafQuat caf_quat_normalize(CafQuat q) {
    float length = caf_quat_length(q);
    return length > 0 ? caf_quat(q.x / length, q.y / length, q.z / length, q.w / length) : CAF_QUAT_IDENTITY;
}

CafVec3 caf_quat_rotate(CafQuat q, CafVec3 v) {
    CafVec3 axis = caf_xyz(q), twice = caf_vec3_scale(caf_vec3_cross(axis, v), 2);
    return caf_vec3_add(v, caf_vec3_add(caf_vec3_scale(twice, q.w), caf_vec3_cross(axis, twice)));
}

CafQuat caf_quat_slerp(CafQuat from, CafQuat to, float t) {
    float dot = quat_dot(from, to), angle = acosf(caf_min(fabsf(dot), 1));
    // Over a small angle the sines would lose their digits, and a straight line is as good.
    bool is_small = angle < 1e-3f;
    float a = is_small ? 1 - t : sinf(angle * (1 - t)), b = (is_small ? t : sinf(angle * t)) * (dot < 0 ? -1.0f : 1.0f);
    return caf_quat_normalize(
        caf_quat(from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b, from.w * a + to.w * b));
}

CafQuat caf_quat_rotate_towards(CafQuat from, CafQuat to, float max_angle) {
    float angle = 2 * acosf(caf_min(fabsf(quat_dot(from, to)), 1));
    return angle <= max_angle || angle == 0 ? to : caf_quat_slerp(from, to, max_angle / angle);
}
