/// 3D models: placing them, and their bones and morph targets. One that is still loading has none of those.
#pragma once

#include "engine.h"

/// A node of a model.
typedef struct CafBone {
    const char *name;
    /// An earlier bone's number, or -1.
    int32_t parent;
} CafBone;

typedef struct CafBones {
    const CafBone *items;
    uint32_t count;
} CafBones;

/// A component that shows a model of the package.
CAF_API_ CafModel3D caf_model_3d_load(const char *path);
/// The skeleton. A bone's number is its place in this list.
CAF_API_ CafBones caf_models_bones(CafAsset model);
/// The number of the first bone of this name, or -1.
CAF_API_ int32_t caf_models_find_bone(CafAsset model, const char *name);
/// From a bone's space to the entity's, as it was last posed. It fails if the entity's model has no such bone.
CAF_API_ bool caf_models_bone_transform(CafEntity entity, int32_t bone, CafMat4 *out);
/// Where a bone of the entity's model is in the world, if the model has loaded and has it.
CAF_API_ bool caf_models_bone_in_world(CafEntity entity, const char *name, CafWorldTransform *out);
/// The least and the greatest corner of a box that holds the model at rest, if it has loaded and shows anything.
CAF_API_ bool caf_models_bounds(CafAsset model, CafVec3 *min, CafVec3 *max);
/// The names of its morph targets.
CAF_API_ CafStrings caf_models_morph_targets(CafAsset model);
/// Sets a target's weight. It faults if that makes more than 16.
CAF_API_ void caf_morph_weights_set(CafMorphWeights *weights, const char *name, float value);
/// Leaves a target to the clips again.
CAF_API_ void caf_morph_weights_unset(CafMorphWeights *weights, const char *name);

/// Where the front of a model points: its +z.
CAF_API_ CafVec3 caf_transform_3d_forward(const CafTransform3D *transform);
/// Where its top points.
CAF_API_ CafVec3 caf_transform_3d_up(const CafTransform3D *transform);
/// Where its own right hand points: its -x.
CAF_API_ CafVec3 caf_transform_3d_right(const CafTransform3D *transform);
/// Turns it further, about the axes of its parent's space.
CAF_API_ void caf_transform_3d_rotate(CafTransform3D *transform, CafQuat by);
/// Turns its front in a direction, with its top upwards. No direction leaves it as it is.
CAF_API_ void caf_transform_3d_face(CafTransform3D *transform, CafVec3 direction);
/// Turns its front towards a point of its parent's space.
CAF_API_ void caf_transform_3d_look_at(CafTransform3D *transform, CafVec3 point);
/// Turns its front in a direction by at most an angle.
CAF_API_ void caf_transform_3d_turn_towards(CafTransform3D *transform, CafVec3 direction, float max_angle);
