/// Between the world and the screen. To move a camera, use `caf_edit_resource(CafCamera2D)` or the same in 3D.
#pragma once

#include "engine.h"

/// A half line in space, whose direction has a length of 1.
typedef struct CafRay {
    CafVec3 origin, direction;
} CafRay;

/// Where a point of the world is on the screen, in pixels from the top left.
CAF_API_ CafVec2 caf_camera_world_to_screen(CafVec2 point);
/// Which point of the world is at a place on the screen.
CAF_API_ CafVec2 caf_camera_screen_to_world(CafVec2 point);
/// The upright box around all of the world that is in sight.
CAF_API_ CafRect caf_camera_view(void);
/// From the world to the 2D camera's own axes, still in world pixels. The shake is in it.
CAF_API_ CafMat4 caf_camera_view_matrix(void);
/// From those axes to clip space, where the viewport runs from -1 to 1 with y up. It applies the zoom.
CAF_API_ CafMat4 caf_camera_projection_matrix(void);
/// From the world to clip space.
CAF_API_ CafMat4 caf_camera_view_projection_matrix(void);
/// Has the 2D camera follow an entity, about `smoothing` seconds behind it. With none it stops. To keep the smoothing
/// that it has, set only its `target`.
CAF_API_ void caf_camera_follow(CafEntity target, float smoothing);
/// Shakes it by up to `intensity` pixels, dying away over so many seconds, unless it is shaking harder already.
CAF_API_ void caf_camera_shake(CafVec2 intensity, float seconds);

/// Where the 3D camera shows a point, on the screen or beside it. It gives `false` if the point is behind.
CAF_API_ bool caf_camera_project(CafVec3 point, CafVec2 *out);
/// All that the 3D camera shows at a place on the screen, such as the mouse's.
CAF_API_ CafRay caf_camera_ray(CafVec2 point);
/// The point that far along a ray.
CAF_API_ CafVec3 caf_ray_at(CafRay ray, float distance);
/// Whether it meets the plane through `point`, and where.
CAF_API_ bool caf_ray_hit_plane(CafRay ray, CafVec3 point, CafVec3 normal, CafVec3 *out);
/// Whether it meets a ball, and how far along. That is 0 if it starts inside.
CAF_API_ bool caf_ray_hit_sphere(CafRay ray, CafVec3 center, float radius, float *distance);

/// Moves along with an entity, about `smoothing` seconds behind it. `position` and `look_at` then count from that.
CAF_API_ void caf_camera_3d_follow(CafCamera3D *camera, CafEntity target, float smoothing);
/// Sits at an entity's origin, looks along its +z, and turns with it.
CAF_API_ void caf_camera_3d_mount(CafCamera3D *camera, CafEntity target);
/// Puts the eye `distance` from `look_at`: `yaw` anticlockwise from +z as seen from above, and `pitch` over the
/// horizon.
CAF_API_ void caf_camera_3d_orbit(CafCamera3D *camera, float yaw, float pitch, float distance);
/// Leaves the eye where it is, and looks in the direction that those angles give.
CAF_API_ void caf_camera_3d_look(CafCamera3D *camera, float yaw, float pitch);
/// Where the eye is in the world.
CAF_API_ CafVec3 caf_camera_3d_eye(const CafCamera3D *camera);
/// Which way it looks in the world.
CAF_API_ CafVec3 caf_camera_3d_forward(const CafCamera3D *camera);
/// Which way is right on the screen, in the world.
CAF_API_ CafVec3 caf_camera_3d_right(const CafCamera3D *camera);
/// The level direction that a stick means: its x goes to the right on the screen, and its y away from the camera.
CAF_API_ CafVec3 caf_camera_3d_on_ground(const CafCamera3D *camera, CafVec2 stick);
