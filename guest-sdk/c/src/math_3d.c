#include "internal.h"

CafQuat caf_quat_from_axis_angle(CafVec3 axis, float angle) {
    CafVec3 v = caf_vec3_scale(axis, sinf(angle / 2));
    return caf_quat(v.x, v.y, v.z, cosf(angle / 2));
}

CafQuat caf_quat_facing(CafVec3 direction) {
    float level = hypotf(direction.x, direction.z);
    CafQuat yaw = caf_quat_from_axis_angle(caf_vec3(0, 1, 0), level > 0 ? atan2f(direction.x, direction.z) : 0);
    return caf_quat_mul(yaw, caf_quat_from_axis_angle(caf_vec3(1, 0, 0), -atan2f(direction.y, level)));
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

CafQuat caf_quat_normalize(CafQuat q) {
    float length = sqrtf(quat_dot(q, q));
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

static CafVec4 mat4_times(const CafMat4 *m, CafVec4 v) {
    const CafVec4 *c = m->columns;
    return caf_vec4(c[0].x * v.x + c[1].x * v.y + c[2].x * v.z + c[3].x * v.w,
                    c[0].y * v.x + c[1].y * v.y + c[2].y * v.z + c[3].y * v.w,
                    c[0].z * v.x + c[1].z * v.y + c[2].z * v.z + c[3].z * v.w,
                    c[0].w * v.x + c[1].w * v.y + c[2].w * v.z + c[3].w * v.w);
}

CafMat4 caf_mat4_mul(CafMat4 a, CafMat4 b) {
    for (int column = 0; column < 4; column++) b.columns[column] = mat4_times(&a, b.columns[column]);
    return b;
}

CafVec3 caf_mat4_transform_point(CafMat4 m, CafVec3 point) {
    return caf_xyz(mat4_times(&m, caf_vec4(point.x, point.y, point.z, 1)));
}

CafVec3 caf_mat4_transform_vector(CafMat4 m, CafVec3 vector) {
    return caf_xyz(mat4_times(&m, caf_vec4(vector.x, vector.y, vector.z, 0)));
}
