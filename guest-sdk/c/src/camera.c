#include "internal.h"

/// Radians. It stops short of the poles, where the picture would flip.
#define MAX_PITCH 1.56f

CafVec2 caf_camera_world_to_screen(CafVec2 point) {
    HOST(camera_vec2_t) place;
    caf_flush_resources_();
    HOST(camera_world_to_screen)(VEC2(point), &place);
    return caf_xy(place);
}

CafVec2 caf_camera_screen_to_world(CafVec2 point) {
    HOST(camera_vec2_t) place;
    caf_flush_resources_();
    HOST(camera_screen_to_world)(VEC2(point), &place);
    return caf_xy(place);
}

CafRect caf_camera_view(void) {
    CafRect part = caf_resource(CafCamera2D).viewport;
    CafVec2 screen = caf_resource(CafScreen).size, corners[4];
    if (caf_rect_is_empty(part)) part = caf_rect(0, 0, screen.x, screen.y);
    for (int index = 0; index < 4; index++) {
        CafVec2 corner = caf_vec2(part.x + (index & 1 ? part.width : 0), part.y + (index & 2 ? part.height : 0));
        corners[index] = caf_camera_screen_to_world(corner);
    }
    return caf_box_around_(corners);
}

void caf_camera_follow(CafEntity target, float smoothing) {
    CafCamera2D *camera = caf_edit_resource(CafCamera2D);
    camera->target = target;
    camera->smoothing = smoothing;
}

void caf_camera_shake(CafVec2 intensity, float seconds) {
    CafCamera2D *camera = caf_edit_resource(CafCamera2D);
    float left = caf_vec2_length(camera->shake_intensity) * camera->shake_time;
    if (caf_vec2_length(intensity) * camera->shake_duration < left) return;
    camera->shake_intensity = intensity;
    camera->shake_duration = camera->shake_time = seconds;
}

bool caf_camera_project(CafVec3 point, CafVec2 *out) {
    HOST(camera_vec2_t) place;
    caf_flush_resources_();
    if (!HOST(camera_project)(&(HOST(camera_vec3_t)){point.x, point.y, point.z}, &place)) return false;
    *out = caf_xy(place);
    return true;
}

CafRay caf_camera_ray(CafVec2 point) {
    HOST(camera_ray_t) ray;
    caf_flush_resources_();
    HOST(camera_ray_through)(VEC2(point), &ray);
    return (CafRay){caf_xyz(ray.origin), caf_xyz(ray.direction)};
}

CafVec3 caf_ray_at(CafRay ray, float distance) {
    return caf_vec3_add(ray.origin, caf_vec3_scale(ray.direction, distance));
}

bool caf_ray_hit_plane(CafRay ray, CafVec3 point, CafVec3 normal, CafVec3 *out) {
    float distance = caf_vec3_dot(caf_vec3_sub(point, ray.origin), normal) / caf_vec3_dot(ray.direction, normal);
    if (!(distance >= 0 && isfinite(distance))) return false;
    *out = caf_ray_at(ray, distance);
    return true;
}

bool caf_ray_hit_sphere(CafRay ray, CafVec3 center, float radius, float *distance) {
    float closest = caf_vec3_dot(caf_vec3_sub(center, ray.origin), ray.direction);
    float inside = sqrtf(radius * radius - caf_vec3_length_squared(caf_vec3_sub(caf_ray_at(ray, closest), center)));
    if (!(closest + inside >= 0)) return false;
    *distance = caf_max(closest - inside, 0);
    return true;
}

void caf_camera_3d_follow(CafCamera3D *camera, CafEntity target, float smoothing) {
    *camera = caf_with(*camera, .target = target, .smoothing = smoothing, .turns_with_target = false);
}

void caf_camera_3d_mount(CafCamera3D *camera, CafEntity target) {
    *camera = caf_with(*camera, .target = target, .smoothing = 0, .turns_with_target = true,
                       .position = caf_vec3(0, 0, 0), .look_at = caf_vec3(0, 0, 1), .up = caf_vec3(0, 1, 0));
}

static CafVec3 bearing(float yaw, float pitch, float length) {
    pitch = caf_clamp(pitch, -MAX_PITCH, MAX_PITCH);
    return caf_vec3_scale(caf_vec3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)), length);
}

void caf_camera_3d_orbit(CafCamera3D *camera, float yaw, float pitch, float distance) {
    camera->position = caf_vec3_add(camera->look_at, bearing(yaw, pitch, distance));
}

void caf_camera_3d_look(CafCamera3D *camera, float yaw, float pitch) {
    camera->look_at = caf_vec3_add(camera->position, bearing(yaw, pitch, 10));
}

CafVec3 caf_camera_3d_eye(const CafCamera3D *camera) {
    return caf_vec3_add(camera->anchor, caf_quat_rotate(camera->anchor_rotation, camera->position));
}

CafVec3 caf_camera_3d_forward(const CafCamera3D *camera) {
    CafVec3 ahead = caf_vec3_normalize_or(caf_vec3_sub(camera->look_at, camera->position), caf_vec3(0, 0, -1));
    return caf_quat_rotate(camera->anchor_rotation, ahead);
}

CafVec3 caf_camera_3d_right(const CafCamera3D *camera) {
    CafVec3 up = caf_quat_rotate(camera->anchor_rotation, camera->up);
    return caf_vec3_normalize_or(caf_vec3_cross(caf_camera_3d_forward(camera), up), caf_vec3(1, 0, 0));
}

CafVec3 caf_camera_3d_on_ground(const CafCamera3D *camera, CafVec2 stick) {
    CafVec3 right = caf_vec3_normalize_or(caf_with(caf_camera_3d_right(camera), .y = 0), caf_vec3(1, 0, 0));
    return caf_vec3_add(caf_vec3_scale(right, stick.x),
                        caf_vec3_scale(caf_vec3_cross(caf_vec3(0, 1, 0), right), stick.y));
}
