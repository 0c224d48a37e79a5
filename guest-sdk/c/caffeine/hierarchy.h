/// Parents and children. A child's position, rotation and scale are in its parent's space, and it is destroyed with its
/// parent. To spawn one, include `caf_parent_of(entity)`.
#pragma once

#include "engine.h"

/// The component that makes an entity a child of this one.
CAF_INLINE_ CafParent caf_parent_of(CafEntity parent) {
    return (CafParent){parent};
}
/// Its parent, or none.
CAF_API_ CafEntity caf_parent(CafEntity entity);
/// Its children, oldest first.
CAF_API_ CafEntities caf_children(CafEntity entity);
/// Destroys all that are below it.
CAF_API_ void caf_despawn_children(CafEntity entity);
/// The nearest entity below it with this name, such as a part of a prefab, or none.
CAF_API_ CafEntity caf_find_below(CafEntity entity, const char *name);
/// Moves it under another entity, or with none to the top. It fails if either is gone, or the parent is below it.
CAF_API_ bool caf_set_parent(CafEntity entity, CafEntity parent);
/// The same, and its position, rotation and scale are changed so that it stays where it is in the world.
CAF_API_ bool caf_set_parent_in_place(CafEntity entity, CafEntity parent);
/// Where it is in the world at this moment. It faults if it is gone, or a walk is writing its or an ancestor's place.
CAF_API_ CafWorldTransform caf_world_transform(CafEntity entity);

/// Where the entity is.
CAF_INLINE_ CafVec2 caf_world_position(CafWorldTransform transform) {
    return caf_xy(transform.matrix[3]);
}
/// Where it is in 3D.
CAF_INLINE_ CafVec3 caf_world_position_3d(CafWorldTransform transform) {
    return caf_xyz(transform.matrix[3]);
}
/// Where its x axis points, as a unit vector.
CAF_API_ CafVec2 caf_world_direction(CafWorldTransform transform);
/// The angle of that.
CAF_API_ float caf_world_angle(CafWorldTransform transform);
/// How long its axes are.
CAF_API_ CafVec2 caf_world_scale(CafWorldTransform transform);
/// Where its +z points, as a unit vector.
CAF_API_ CafVec3 caf_world_forward(CafWorldTransform transform);
/// The whole matrix.
CAF_API_ CafMat4 caf_world_matrix(CafWorldTransform transform);
/// Where a point of the entity's own space is in the world.
CAF_API_ CafVec2 caf_to_world(CafWorldTransform transform, CafVec2 point);
/// Where a point of the world is in the entity's own space.
CAF_API_ CafVec2 caf_to_local(CafWorldTransform transform, CafVec2 point);
