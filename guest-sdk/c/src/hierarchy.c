#include "internal.h"

CafEntity caf_parent(CafEntity entity) {
    return (CafEntity)HOST(hierarchy_parent)(entity);
}

CafEntities caf_children(CafEntity entity) {
    HOST(hierarchy_list_entity_t) children;
    HOST(hierarchy_children)(entity, &children);
    return (CafEntities){(const CafEntity *)children.ptr, children.len};
}

void caf_despawn_children(CafEntity entity) {
    SCRATCH;
    CafEntities children = caf_children(entity);
    for (uint32_t index = 0; index < children.count; index++) caf_despawn(children.items[index]);
}

CafEntity caf_find_below(CafEntity entity, const char *name) {
    Buffer queue = {};
    CafEntity found = CAF_NO_ENTITY;
    for (size_t next = 0; !found; next += sizeof entity) {
        SCRATCH;
        CafEntities children = caf_children(entity);
        caf_put_(&queue, children.items, children.count * sizeof entity);
        if (next == queue.size) break;
        memcpy(&entity, queue.bytes + next, sizeof entity);
        if (caf_is_named(entity, name)) found = entity;
    }
    free(queue.bytes);
    return found;
}

bool caf_set_parent(CafEntity entity, CafEntity parent) {
    return TRY(hierarchy_set_parent, entity, parent, false);
}

bool caf_set_parent_in_place(CafEntity entity, CafEntity parent) {
    return TRY(hierarchy_set_parent, entity, parent, true);
}

CafWorldTransform caf_world_transform(CafEntity entity) {
    SCRATCH;
    guest_list_f32_t numbers;
    CafWorldTransform transform;
    MUST(hierarchy_world_transform, entity, &numbers);
    memcpy(transform.matrix, numbers.ptr, sizeof transform.matrix);
    return transform;
}

CafVec2 caf_world_direction(CafWorldTransform transform) {
    return caf_vec2_normalize(caf_xy(transform.matrix[0]));
}

float caf_world_angle(CafWorldTransform transform) {
    return caf_vec2_angle(caf_xy(transform.matrix[0]));
}

CafVec2 caf_world_scale(CafWorldTransform transform) {
    return caf_vec2(caf_vec2_length(caf_xy(transform.matrix[0])), caf_vec2_length(caf_xy(transform.matrix[1])));
}

CafVec3 caf_world_forward(CafWorldTransform transform) {
    return caf_vec3_normalize(caf_xyz(transform.matrix[2]));
}

CafMat4 caf_world_matrix(CafWorldTransform transform) {
    CafMat4 matrix;
    memcpy(matrix.columns, transform.matrix, sizeof matrix.columns);
    return matrix;
}

CafVec2 caf_to_world(CafWorldTransform transform, CafVec2 point) {
    return caf_xy(caf_mat4_transform_point(caf_world_matrix(transform), caf_vec3(point.x, point.y, 0)));
}

CafVec2 caf_to_local(CafWorldTransform transform, CafVec2 point) {
    CafVec2 x = caf_xy(transform.matrix[0]), y = caf_xy(transform.matrix[1]);
    CafVec2 offset = caf_vec2_sub(point, caf_world_position(transform));
    float area = caf_vec2_cross(x, y);
    return caf_vec2(caf_vec2_cross(offset, y) / area, caf_vec2_cross(x, offset) / area);
}
