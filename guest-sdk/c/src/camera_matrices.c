// The 2D camera's matrices. A field that makes no sense counts as it does when the engine draws.

#include "internal.h"

static float camera_coordinate(float value) {
    return isfinite(value) ? caf_clamp(value, -1e12f, 1e12f) : 0;
}

static float camera_ratio(float value, float otherwise) {
    return value > 0 && isfinite(value) ? caf_clamp(value, 1e-4f, 1e4f) : otherwise;
}

static bool is_drawable(CafRect r) {
    return r.width >= 1 && r.height >= 1 && r.width <= 1e6f && r.height <= 1e6f && fabsf(r.x) <= 1e6f &&
           fabsf(r.y) <= 1e6f;
}

CafMat4 caf_camera_view_matrix(void) {
    CafCamera2D camera = caf_resource(CafCamera2D);
    float degrees = isfinite(camera.rotation) ? fmodf(camera.rotation, 360) : 0;
    float x = camera_coordinate(camera.position.x) + camera_coordinate(camera.shake_offset.x);
    float y = camera_coordinate(camera.position.y) + camera_coordinate(camera.shake_offset.y);
    return caf_mat4_mul(caf_mat4_from_rotation_z(-degrees * (CAF_PI / 180)),
                        caf_mat4_from_translation(caf_vec3(-x, -y, 0)));
}

CafMat4 caf_camera_projection_matrix(void) {
    CafCamera2D camera = caf_resource(CafCamera2D);
    CafRect part = camera.viewport;
    CafVec2 size = is_drawable(part) ? caf_vec2(part.width, part.height) : caf_resource(CafScreen).size;
    float height = size.y / camera_ratio(camera.zoom, 1), width = height * camera_ratio(camera.aspect, size.x / size.y);
    return caf_mat4_from_scale(caf_vec3(2 / width, 2 / height, 1));
}

CafMat4 caf_camera_view_projection_matrix(void) {
    return caf_mat4_mul(caf_camera_projection_matrix(), caf_camera_view_matrix());
}
