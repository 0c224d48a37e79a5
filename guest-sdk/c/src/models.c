#include "internal.h"

CafModel3D caf_model_3d_load(const char *path) {
    return caf_make(CafModel3D, .model = caf_assets_load(path));
}

CafBones caf_models_bones(CafAsset model) {
    guest_list_tuple2_string_option_u32_t all;
    HOST(models_bones)(model, &all);
    CafBone *bones = TEMP(CafBone, all.len);
    for (size_t index = 0; index < all.len; index++) {
        guest_option_u32_t parent = all.ptr[index].f1;
        bones[index] = (CafBone){TEXT(all.ptr[index].f0), parent.is_some ? (int32_t)parent.val : -1};
    }
    return (CafBones){bones, all.len};
}

int32_t caf_models_find_bone(CafAsset model, const char *name) {
    uint32_t bone;
    return HOST(models_find_bone)(model, STRING(name), &bone) ? (int32_t)bone : -1;
}

bool caf_models_bone_transform(CafEntity entity, int32_t bone, CafMat4 *out) {
    SCRATCH;
    guest_list_f32_t numbers;
    return TRY(models_bone_transform, entity, (uint32_t)bone, &numbers) && memcpy(out, numbers.ptr, sizeof *out);
}

bool caf_models_bone_in_world(CafEntity entity, const char *name, CafWorldTransform *out) {
    CafModel3D model;
    CafMat4 bone;
    if (!caf_get(entity, &model) || !caf_models_bone_transform(entity, caf_models_find_bone(model.model, name), &bone))
        return false;
    bone = caf_mat4_mul(caf_world_matrix(caf_world_transform(entity)), bone);
    memcpy(out->matrix, bone.columns, sizeof out->matrix);
    return true;
}

bool caf_models_bounds(CafAsset model, CafVec3 *min, CafVec3 *max) {
    SCRATCH;
    guest_list_f32_t numbers;
    HOST(models_bounds)(model, &numbers);
    if (numbers.len < 6) return false;
    memcpy(min, numbers.ptr, sizeof *min);
    memcpy(max, numbers.ptr + 3, sizeof *max);
    return true;
}

CafStrings caf_models_morph_targets(CafAsset model) {
    guest_list_string_t names;
    HOST(models_morph_targets)(model, &names);
    return caf_strings_(names);
}

/// The place of a name as the list would hold it, or the end.
static uint32_t weight_place(const CafMorphWeights *weights, const char *name, CafMorphWeight *weight) {
    uint32_t index = 0;
    caf_set_text(weight->name, name);
    while (index < weights->weights.count && strcmp(weights->weights.items[index].name, weight->name) != 0) index++;
    return index;
}

void caf_morph_weights_set(CafMorphWeights *weights, const char *name, float value) {
    CafMorphWeight weight = {.value = value};
    uint32_t index = weight_place(weights, name, &weight);
    if (index < weights->weights.count) weights->weights.items[index] = weight;
    else if (!caf_list_push(weights->weights, weight))
        caf_misuse_("`%s` is one morph target more than an entity can set", name);
}

void caf_morph_weights_unset(CafMorphWeights *weights, const char *name) {
    uint32_t index = weight_place(weights, name, &(CafMorphWeight){});
    if (index < weights->weights.count) caf_list_remove(weights->weights, index);
}

CafVec3 caf_transform_3d_forward(const CafTransform3D *transform) {
    return caf_quat_rotate(transform->rotation, caf_vec3(0, 0, 1));
}

CafVec3 caf_transform_3d_up(const CafTransform3D *transform) {
    return caf_quat_rotate(transform->rotation, caf_vec3(0, 1, 0));
}

CafVec3 caf_transform_3d_right(const CafTransform3D *transform) {
    return caf_quat_rotate(transform->rotation, caf_vec3(-1, 0, 0));
}

void caf_transform_3d_rotate(CafTransform3D *transform, CafQuat by) {
    transform->rotation = caf_quat_normalize(caf_quat_mul(by, transform->rotation));
}

void caf_transform_3d_face(CafTransform3D *transform, CafVec3 direction) {
    caf_transform_3d_turn_towards(transform, direction, INFINITY);
}

void caf_transform_3d_look_at(CafTransform3D *transform, CafVec3 point) {
    caf_transform_3d_face(transform, caf_vec3_sub(point, transform->position));
}

void caf_transform_3d_turn_towards(CafTransform3D *transform, CafVec3 direction, float max_angle) {
    if (caf_vec3_length_squared(caf_vec3_normalize(direction)) == 0) return;
    CafQuat goal = caf_quat_facing(direction, CAF_VEC3_Y);
    transform->rotation = caf_quat_rotate_towards(transform->rotation, goal, max_angle);
}
