#include "internal.h"

CafMat4 caf_mat4_from_array(const float numbers[16]) {
    CafMat4 m;
    memcpy(&m, numbers, sizeof m);
    return m;
}

void caf_mat4_to_array(CafMat4 m, float out[16]) {
    memcpy(out, &m, sizeof m);
}

float caf_mat4_at(CafMat4 m, uint32_t row, uint32_t column) {
    if (row > 3 || column > 3) caf_misuse_("a matrix has no row %d, column %d", (int)row, (int)column);
    float numbers[16];
    caf_mat4_to_array(m, numbers);
    return numbers[4 * column + row];
}

CafMat4 caf_mat4_from_translation(CafVec3 by) {
    return (CafMat4){{CAF_VEC4_X, CAF_VEC4_Y, CAF_VEC4_Z, caf_vec3_extend(by, 1)}};
}

CafMat4 caf_mat4_from_scale(CafVec3 by) {
    return (CafMat4){{{by.x, 0, 0, 0}, {0, by.y, 0, 0}, {0, 0, by.z, 0}, CAF_VEC4_W}};
}

CafMat4 caf_mat4_from_rotation_x(float angle) {
    float c = cosf(angle), s = sinf(angle);
    return (CafMat4){{CAF_VEC4_X, {0, c, s, 0}, {0, -s, c, 0}, CAF_VEC4_W}};
}

CafMat4 caf_mat4_from_rotation_y(float angle) {
    float c = cosf(angle), s = sinf(angle);
    return (CafMat4){{{c, 0, -s, 0}, CAF_VEC4_Y, {s, 0, c, 0}, CAF_VEC4_W}};
}

CafMat4 caf_mat4_from_rotation_z(float angle) {
    float c = cosf(angle), s = sinf(angle);
    return (CafMat4){{{c, s, 0, 0}, {-s, c, 0, 0}, CAF_VEC4_Z, CAF_VEC4_W}};
}

CafMat4 caf_mat4_look_at(CafVec3 eye, CafVec3 target, CafVec3 up) {
    CafVec3 back = caf_vec3_normalize_or(caf_vec3_sub(eye, target), CAF_VEC3_Z);
    CafVec3 side = caf_vec3_cross(caf_vec3_normalize_or(up, CAF_VEC3_Y), back);
    if (caf_vec3_length(side) <= 1e-5f) side = caf_vec3_cross(back, CAF_VEC3_Z);
    if (caf_vec3_length(side) <= 1e-5f) side = CAF_VEC3_X;
    CafVec3 top = caf_vec3_normalize(caf_vec3_cross(back, side)), axes[] = {caf_vec3_cross(top, back), top, back};
    CafMat4 rows = CAF_MAT4_IDENTITY;
    for (int row = 0; row < 3; row++) rows.columns[row] = caf_vec3_extend(axes[row], -caf_vec3_dot(axes[row], eye));
    return caf_mat4_transpose(rows);
}

CafMat4 caf_mat4_orthographic(float left, float right, float bottom, float top, float near, float far) {
    CafMat4 m = caf_mat4_from_scale(caf_vec3(2 / (right - left), 2 / (top - bottom), 1 / (near - far)));
    m.columns[3] = caf_vec4((left + right) / (left - right), (bottom + top) / (bottom - top), near / (near - far), 1);
    return m;
}

CafMat4 caf_mat4_perspective(float fov, float aspect, float near, float far) {
    float zoom = 1 / tanf(fov / 2), depth = far / (near - far);
    return (CafMat4){{{zoom / aspect, 0, 0, 0}, {0, zoom, 0, 0}, {0, 0, depth, -1}, {0, 0, depth * near, 0}}};
}

CafMat4 caf_mat4_mul(CafMat4 a, CafMat4 b) {
    for (int column = 0; column < 4; column++) b.columns[column] = caf_mat4_transform(a, b.columns[column]);
    return b;
}

CafMat4 caf_mat4_transpose(CafMat4 m) {
    CafVec4 a = m.columns[0], b = m.columns[1], c = m.columns[2], d = m.columns[3];
    return (CafMat4){{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}, {a.w, b.w, c.w, d.w}}};
}

/// In doubles, as Python and JavaScript work, so that all three find the same matrices singular.
typedef double Wide __attribute__((ext_vector_type(3)));

static Wide wide_cross(Wide a, Wide b) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

static double wide_dot(Wide a, Wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Wide wide_abs(Wide v) {
    return (Wide){fabs(v.x), fabs(v.y), fabs(v.z)};
}

/// The upper three rows of each column, and the 2 by 2 minors of the first two columns and of the last two.
typedef struct Minors {
    Wide a, b, c, d, ab, ab_low, cd, cd_low;
    double determinant;
} Minors;

static Minors minors_of(const CafVec4 columns[4]) {
    Wide upper[4];
    for (int at = 0; at < 4; at++) upper[at] = (Wide){columns[at].x, columns[at].y, columns[at].z};
    Minors it = {.a = upper[0], .b = upper[1], .c = upper[2], .d = upper[3]};
    it.ab = wide_cross(it.a, it.b);
    it.cd = wide_cross(it.c, it.d);
    it.ab_low = it.a * columns[1].w - it.b * columns[0].w;
    it.cd_low = it.c * columns[3].w - it.d * columns[2].w;
    it.determinant = wide_dot(it.ab, it.cd_low) + wide_dot(it.cd, it.ab_low);
    return it;
}

float caf_mat4_determinant(CafMat4 m) {
    return (float)minors_of(m.columns).determinant;
}

static CafVec4 wide_over(Wide v, double w, double by) {
    return caf_vec4((float)(v.x / by), (float)(v.y / by), (float)(v.z / by), (float)(w / by));
}

CafMat4 caf_mat4_inverse(CafMat4 m) {
    Minors it = minors_of(m.columns);
    // A determinant so much smaller than its terms is only what rounding has left of zero.
    double terms = wide_dot(wide_abs(it.ab), wide_abs(it.cd_low)) + wide_dot(wide_abs(it.cd), wide_abs(it.ab_low));
    if (!(fabs(it.determinant) > 1e-12 * terms)) return (CafMat4){};
    return caf_mat4_transpose((CafMat4){{
        wide_over(wide_cross(it.b, it.cd_low) + it.cd * m.columns[1].w, -wide_dot(it.b, it.cd), it.determinant),
        wide_over(wide_cross(it.cd_low, it.a) - it.cd * m.columns[0].w, wide_dot(it.a, it.cd), it.determinant),
        wide_over(wide_cross(it.d, it.ab_low) + it.ab * m.columns[3].w, -wide_dot(it.d, it.ab), it.determinant),
        wide_over(wide_cross(it.ab_low, it.c) - it.ab * m.columns[2].w, wide_dot(it.c, it.ab), it.determinant),
    }});
}

CafVec4 caf_mat4_transform(CafMat4 m, CafVec4 v) {
    const CafVec4 *c = m.columns;
    return caf_vec4(c[0].x * v.x + c[1].x * v.y + c[2].x * v.z + c[3].x * v.w,
                    c[0].y * v.x + c[1].y * v.y + c[2].y * v.z + c[3].y * v.w,
                    c[0].z * v.x + c[1].z * v.y + c[2].z * v.z + c[3].z * v.w,
                    c[0].w * v.x + c[1].w * v.y + c[2].w * v.z + c[3].w * v.w);
}

CafVec3 caf_mat4_project_point(CafMat4 m, CafVec3 point) {
    CafVec4 v = caf_mat4_transform(m, caf_vec3_extend(point, 1));
    return caf_vec3_div_by(caf_xyz(v), v.w);
}

CafVec3 caf_mat4_transform_point(CafMat4 m, CafVec3 point) {
    return caf_xyz(caf_mat4_transform(m, caf_vec3_extend(point, 1)));
}

CafVec3 caf_mat4_transform_vector(CafMat4 m, CafVec3 vector) {
    return caf_xyz(caf_mat4_transform(m, caf_vec3_extend(vector, 0)));
}
