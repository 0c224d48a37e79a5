/// Entities one at a time. Each of these is a call into the engine; for many entities, walk a query.
///
/// They see changes at once, and queries do once the system has returned. Changing an entity that is gone does nothing.
#pragma once

#include "engine.h"

// clang-format off
/// Makes an entity with these components: `caf_spawn(caf_make(Coin, .value = 5), caf_position_2d(place))`.
#define caf_spawn(...) \
    ({ CafBundle_ bundle_ = caf_bundle_(); CAF_MAP_(CAF_BUNDLE_, , __VA_ARGS__) caf_spawn_(bundle_); })
/// Adds components, or replaces those that it has.
#define caf_insert(entity, ...) ({ CafEntity entity_ = (entity); CAF_MAP_(CAF_INSERT_, , __VA_ARGS__) })
/// Takes a component away.
#define caf_remove(entity, T) caf_remove_(entity, CAF_TYPE_(T))
/// Whether it has a component.
#define caf_has(entity, T) caf_has_(entity, CAF_TYPE_(T))
/// Copies a component to `*out`, and tells whether the entity has it. It faults while a walk is writing it.
#define caf_get(entity, out) caf_get_(entity, CAF_TYPE_(*(out)), out, false)
/// Changes a component, and tells whether the entity has it. It faults as `caf_get` does, and in a parallel system.
#define caf_set(entity, ...) CAF_PASS_(caf_set_, (entity, false, ), __VA_ARGS__)
/// As `caf_get`, but in place of the fault it gives `false`. `caf_last_error` is then not empty.
#define caf_try_get(entity, out) caf_get_(entity, CAF_TYPE_(*(out)), out, true)
/// As `caf_set`, likewise.
#define caf_try_set(entity, ...) CAF_PASS_(caf_set_, (entity, true, ), __VA_ARGS__)
/// If the entity has the component, runs the block after it with a `T *` to a copy, and then sets that.
#define CAF_UPDATE(entity, T, name)                                                                         \
    for (T name##_copy_, *name = &name##_copy_; name; name = 0)                                             \
        for (CafUpdate_ name##_update_ __attribute__((cleanup(caf_update_end_))) =                         \
                 caf_update_(entity, CAF_TYPE_(T), name); \
             name##_update_.is_due; name##_update_.is_due = false)
// clang-format on

/// Destroys it, and all that are below it.
CAF_API_ void caf_despawn(CafEntity entity);
/// Whether it exists.
CAF_API_ bool caf_is_alive(CafEntity entity);
/// Its `CafPosition2D`, which for a child is in its parent's space. It faults if there is none.
CAF_API_ CafVec2 caf_position(CafEntity entity);
/// Puts it somewhere else, without its being drawn on the way there.
CAF_API_ void caf_teleport(CafEntity entity, CafVec2 to);
/// Whether it has this `CafName`.
CAF_API_ bool caf_is_named(CafEntity entity, const char *name);
/// The oldest entity that had this name when the system began, or none. It looks at every named entity.
CAF_API_ CafEntity caf_find(const char *name);
/// The same for one that the scene must have. It faults if there is none.
CAF_API_ CafEntity caf_named(const char *name);
/// How many entities there were when the system began.
CAF_API_ uint32_t caf_entity_count(void);

/// Spawns the entities of a prefab, and gives its root. It faults if the file is missing or wrong.
CAF_API_ CafEntity caf_spawn_prefab(const char *path);
/// The same, with the root at a position.
CAF_API_ CafEntity caf_spawn_prefab_at(const char *path, CafVec2 position);
/// The same as the first, with none in place of the fault.
CAF_API_ CafEntity caf_try_spawn_prefab(const char *path);
/// Reads a prefab and spawns nothing, to learn in time whether it is sound.
CAF_API_ bool caf_check_prefab(const char *path);

// clang-format off
/// Components from vectors. `caf_xy` goes the other way.
CAF_INLINE_ CafPosition2D caf_position_2d(CafVec2 v) { return (CafPosition2D){v.x, v.y}; }
CAF_INLINE_ CafVelocity2D caf_velocity_2d(CafVec2 v) { return (CafVelocity2D){v.x, v.y}; }
CAF_INLINE_ CafScale2D caf_scale_2d(CafVec2 v) { return (CafScale2D){v.x, v.y}; }
/// The turn that points the x axis along a direction.
CAF_INLINE_ CafRotation2D caf_rotation_2d_towards(CafVec2 direction) {
    return (CafRotation2D){caf_vec2_angle(direction)};
}
/// Where the x axis points.
CAF_INLINE_ CafVec2 caf_rotation_2d_direction(CafRotation2D turn) { return caf_vec2_from_angle(turn.angle); }
// clang-format on
/// The component that gives an entity a name.
CAF_API_ CafName caf_name(const char *name);
/// A sprite that shows an image of the package.
CAF_API_ CafSprite caf_sprite_load(const char *path);
/// A sprite that is a box of one colour.
CAF_API_ CafSprite caf_sprite_solid(CafVec2 size, CafColor color);

// Where the components of one spawn begin. Another may be spawned while they are worked out.
typedef struct CafBundle_ {
    size_t types, values;
} CafBundle_;

typedef struct CafUpdate_ {
    CafEntity entity;
    const CafType_ *type;
    const void *value;
    bool is_due;
} CafUpdate_;

#define CAF_BUNDLE_(c, component) CAF_PASS_(caf_bundle_add_, (), component);
#define CAF_INSERT_(c, component) CAF_PASS_(caf_insert_, (entity_, ), component);
CAF_API_ CafBundle_ caf_bundle_(void);
CAF_API_ void caf_bundle_add_(const CafType_ *type, const void *value);
CAF_API_ CafEntity caf_spawn_(CafBundle_ bundle);
CAF_API_ void caf_insert_(CafEntity entity, const CafType_ *type, const void *value);
CAF_API_ void caf_remove_(CafEntity entity, const CafType_ *type);
CAF_API_ bool caf_has_(CafEntity entity, const CafType_ *type);
CAF_API_ bool caf_get_(CafEntity entity, const CafType_ *type, void *out, bool may_fail);
CAF_API_ bool caf_set_(CafEntity entity, bool may_fail, const CafType_ *type, const void *value);
CAF_API_ CafUpdate_ caf_update_(CafEntity entity, const CafType_ *type, void *value);
CAF_API_ void caf_update_end_(const CafUpdate_ *update);
