// Answers `solve NAME NUMBERS…`, which tests/languages/maths.rs asks and explains.

#include "lab.h"

/// Adds the floats that a value is made of to the answer.
#define SAY(...) ({ __auto_type value = (__VA_ARGS__); say(&value, sizeof value / sizeof(float)); })
#define CASE(text) if (SAME(name, text))

#define ARITHMETIC(T, vec, a, b)                                                                                       \
    CASE(#vec ".sums") SAY(caf_##vec##_add(a, b)), SAY(caf_##vec##_sub(a, b)), SAY(caf_##vec##_neg(a));                \
    CASE(#vec ".products") SAY(caf_##vec##_mul(a, b)), SAY(caf_##vec##_scale(a, t)), SAY(caf_##vec##_dot(a, b));       \
    CASE(#vec ".quotients") SAY(caf_##vec##_div(a, b)), SAY(caf_##vec##_div_by(a, t));                                 \
    CASE(#vec ".lengths") SAY(caf_##vec##_length(a)), SAY(caf_##vec##_length_squared(a));                              \
    CASE(#vec ".normalize") SAY(caf_##vec##_normalize(a));                                                             \
    CASE(#vec ".lerp") SAY(caf_##vec##_lerp(a, b, t));                                                                 \
    CASE(#vec ".equal") SAY((float)caf_##vec##_equal(a, b));                                                           \
    CASE(#vec ".constants") SAY(CAF_##T##_ZERO), SAY(CAF_##T##_ONE), SAY(CAF_##T##_X), SAY(CAF_##T##_Y)

static const char *said;

static void say(const void *value, size_t count) {
    for (size_t index = 0; index < count; index++) {
        float number;
        memcpy(&number, (const char *)value + index * sizeof number, sizeof number);
        said = caf_format("%s %.9g", said, number);
    }
}

static void vectors(const char *name, CafVec4 u4, CafVec4 v4, float t) {
    CafVec3 u = caf_xyz(u4), v = caf_xyz(v4);
    CafVec2 u2 = caf_xy(u4), v2 = caf_xy(v4);
    ARITHMETIC(VEC2, vec2, u2, v2);
    ARITHMETIC(VEC3, vec3, u, v);
    ARITHMETIC(VEC4, vec4, u4, v4);
    CASE("axes") SAY(CAF_VEC3_Z), SAY(CAF_VEC4_Z), SAY(CAF_VEC4_W);
    CASE("cross") SAY(caf_vec2_cross(u2, v2)), SAY(caf_vec3_cross(u, v));
    CASE("distance") SAY(caf_vec2_distance(u2, v2)), SAY(caf_vec3_distance(u, v));
    CASE("swizzles") SAY(caf_vec2_xx(u2)), SAY(caf_xy(u2)), SAY(caf_vec2_yx(u2)), SAY(caf_vec2_yy(u2));
    CASE("resized") SAY(caf_xy(u)), SAY(caf_xyz(u4)), SAY(caf_vec3_extend(caf_vec2_extend(u2, u.z), t));
}

static void rotations(const char *name, const float *n, CafMat4 a, CafMat4 b) {
    CafVec3 u = caf_xyz(a.columns[0]), v = caf_xyz(a.columns[1]);
    CafQuat raw = caf_quat(n[16], n[17], n[18], n[19]), p = caf_quat_normalize(raw);
    CafQuat q = caf_quat_normalize(caf_quat(b.columns[1].x, b.columns[1].y, b.columns[1].z, b.columns[1].w));
    CafQuat euler = caf_quat_from_yaw_pitch_roll(n[0], n[1], n[2]);
    CASE("quat.identity") SAY(CAF_QUAT_IDENTITY);
    CASE("quat.from_axis_angle") SAY(caf_quat_from_axis_angle(caf_vec3_normalize(u), n[12]));
    CASE("quat.from_euler") SAY(euler);
    CASE("quat.facing") SAY(caf_quat_facing(u, v));
    CASE("quat.product") SAY(caf_quat_mul(p, q));
    CASE("quat.inverse") SAY(caf_quat_inverse(p));
    CASE("quat.slerp") SAY(caf_quat_slerp(p, q, fabsf(n[12]) / 2));
    CASE("quat_length") SAY(caf_quat_length(raw));
    CASE("to_euler") SAY(caf_quat_to_yaw_pitch_roll(p));
    CASE("euler_and_back") SAY(caf_quat_to_yaw_pitch_roll(euler));
    CASE("to_matrix") SAY(caf_quat_to_mat4(p));
    CASE("rotate") SAY(caf_quat_rotate(p, u));
}

static void matrices(const char *name, const float *n, CafMat4 a, CafMat4 b) {
    CafVec3 u = caf_xyz(a.columns[0]), v = caf_xyz(a.columns[1]), w = caf_xyz(a.columns[2]);
    float numbers[16];
    caf_mat4_to_array(a, numbers);
    CASE("identity") SAY(CAF_MAT4_IDENTITY);
    CASE("numbers") say(numbers, 16), SAY(caf_mat4_at(a, 1, 3)), SAY(caf_mat4_at(a, 2, 0));
    CASE("translation") SAY(caf_mat4_from_translation(u));
    CASE("scale") SAY(caf_mat4_from_scale(u));
    CASE("rotation_x") SAY(caf_mat4_from_rotation_x(n[0]));
    CASE("rotation_y") SAY(caf_mat4_from_rotation_y(n[0]));
    CASE("rotation_z") SAY(caf_mat4_from_rotation_z(n[0]));
    CASE("look_at") SAY(caf_mat4_look_at(u, v, w));
    CASE("orthographic") SAY(caf_mat4_orthographic(n[0], n[1], n[2], n[3], n[4], n[5]));
    CASE("perspective") SAY(caf_mat4_perspective(fabsf(n[0]), fabsf(n[1]), fabsf(n[2]), fabsf(n[3])));
    CASE("product") SAY(caf_mat4_mul(a, b));
    CASE("transpose") SAY(caf_mat4_transpose(a));
    CASE("determinant") SAY(caf_mat4_determinant(a));
    CASE("inverse") SAY(caf_mat4_inverse(a));
    CASE("times_vec4") SAY(caf_mat4_transform(b, a.columns[0]));
    CASE("transform") SAY(caf_mat4_transform_point(b, u)), SAY(caf_mat4_transform_vector(b, u));
    CASE("project") SAY(caf_mat4_project_point(b, u));
}

static void cameras(const char *name, const float *n) {
    *caf_edit_resource(CafCamera2D) =
        caf_make(CafCamera2D, .position = caf_vec2(n[0], n[1]), .shake_offset = caf_vec2(n[2], n[3]), .rotation = n[4],
                 .zoom = n[5], .aspect = n[6], .viewport = caf_rect(n[7], n[8], n[9], n[10]));
    CASE("camera.view") SAY(caf_camera_view_matrix());
    CASE("camera.projection") SAY(caf_camera_projection_matrix());
    CASE("camera.view_projection") SAY(caf_camera_view_projection_matrix());
}

bool run_solver(const char *cue) {
    char name[32], *rest;
    int length;
    if (sscanf(cue, "solve %31s%n", name, &length) != 1) return false;
    float n[32];
    for (int index = 0; index < 32; index++) n[index] = strtof(index ? rest : cue + length, &rest);
    CafMat4 a = caf_mat4_from_array(n), b = caf_mat4_from_array(n + 16);
    said = "";
    vectors(name, a.columns[0], a.columns[1], n[12]);
    rotations(name, n, a, b);
    matrices(name, n, a, b);
    cameras(name, n);
    answer(said);
    return true;
}
