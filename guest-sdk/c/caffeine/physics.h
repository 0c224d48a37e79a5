/// Rays, overlaps and neighbours. They find colliders where they were when this system began, in parallel ones too.
///
/// Each takes any of the fields of `CafFilter` last: `caf_physics_raycast(from, down, 40, &hit, .except = player)`.
#pragma once

#include "engine.h"

/// Which colliders are found. By default that is all but triggers.
typedef struct CafFilter {
    /// A bit for each layer that counts.
    uint32_t mask;
    /// Triggers too.
    bool triggers;
    /// All but this entity.
    CafEntity except;
} CafFilter;

/// Where a ray ends.
typedef struct CafHit {
    CafEntity entity;
    /// In the world, and a unit vector out of the surface.
    CafVec2 point, normal;
    /// From the origin.
    float distance;
} CafHit;

/// A collider that has been found.
typedef struct CafFound {
    CafEntity entity;
    /// That of the entity, in the world.
    CafVec2 position;
    /// From the shape or the point to the collider's surface, and below zero where they overlap.
    float distance;
    uint32_t probe_;
} CafFound;

typedef struct CafFoundList {
    const CafFound *items;
    uint32_t count;
} CafFoundList;

/// One of many circles to search, with an entity that is not found for it, in the place of the filter's `except`.
typedef struct CafProbe {
    CafEntity except;
    CafVec2 center;
    float radius;
} CafProbe;

// clang-format off
/// Whether a ray meets a collider, and the first as a `CafHit`. It passes those that it starts in, and one-way ones
/// unless it comes from above.
#define caf_physics_raycast(origin, direction, max_distance, out, ...) \
    caf_raycast_(origin, direction, max_distance, out, CAF_FILTER_(__VA_ARGS__))
/// The `CafFoundList` of colliders that overlap or touch a circle, in no particular order.
#define caf_physics_overlap_circle(center, radius, ...) caf_overlap_circle_(center, radius, CAF_FILTER_(__VA_ARGS__))
/// The same for a box.
#define caf_physics_overlap_box(center, size, ...) caf_overlap_box_(center, size, CAF_FILTER_(__VA_ARGS__))
/// Whether there is a collider within a distance of a point, and the nearest as a `CafFound`.
#define caf_physics_nearest(point, max_distance, out, ...) \
    caf_nearest_(point, max_distance, out, CAF_FILTER_(__VA_ARGS__))
/// An array with a `CafFoundList` for each `CafProbe`: up to `most` of the colliders that overlap or touch it.
#define caf_physics_within_each(probes, count, most, ...) \
    caf_probe_(probes, count, most, false, CAF_FILTER_(__VA_ARGS__))
/// The same with the nearest `most`, up to 256, nearest first.
#define caf_physics_nearest_each(probes, count, most, ...) \
    caf_probe_(probes, count, most, true, CAF_FILTER_(__VA_ARGS__))

/// For a pointer to a `CafOnCollision2D` or a `CafOnCollisionEnd2D`: the entity that this one met, or none.
#define caf_collision_other(event, entity) ({ __auto_type event_ = (event); caf_other_(event_->a, event_->b, entity); })
/// For the same: whether one entity has the component `A` and the other `B`. It puts them in `*first` and `*second`.
#define caf_collision_between(event, A, first, B, second) \
    ({ __auto_type event_ = (event); caf_between_(event_->a, event_->b, CAF_TYPE_(A), first, CAF_TYPE_(B), second); })
// clang-format on

/// The scene's gravity, in pixels a second, each second.
CAF_API_ CafVec2 caf_physics_gravity(void);
/// Changes it.
CAF_API_ void caf_physics_set_gravity(CafVec2 gravity);

/// A body for something that walks: it does not bounce, and neither floors nor walls hold it back.
CAF_API_ CafRigidBody2D caf_body_character(void);
/// One that only its velocity moves, such as a platform.
CAF_API_ CafRigidBody2D caf_body_kinematic(void);
/// Whether a body touches something on either side.
CAF_API_ bool caf_body_on_wall(const CafRigidBody2D *body);
/// Pushes a body for one tick.
CAF_API_ void caf_body_apply_force(CafRigidBody2D *body, CafVec2 force);
/// Changes its velocity at once, by this over its mass.
CAF_API_ void caf_body_apply_impulse(CafRigidBody2D *body, CafVec2 impulse);
/// A collider that is a box of this width and height.
CAF_API_ CafCollider2D caf_collider_rectangle(CafVec2 size);
/// One that is a circle.
CAF_API_ CafCollider2D caf_collider_circle(float radius);

#define CAF_FILTER_(...) caf_with(((CafFilter){UINT32_MAX, false, CAF_NO_ENTITY}), __VA_ARGS__)
CAF_API_ bool caf_raycast_(CafVec2 origin, CafVec2 direction, float max_distance, CafHit *out, CafFilter filter);
CAF_API_ CafFoundList caf_overlap_circle_(CafVec2 center, float radius, CafFilter filter);
CAF_API_ CafFoundList caf_overlap_box_(CafVec2 center, CafVec2 size, CafFilter filter);
CAF_API_ bool caf_nearest_(CafVec2 point, float max_distance, CafFound *out, CafFilter filter);
CAF_API_ const CafFoundList *caf_probe_(const CafProbe *probes, uint32_t count, uint32_t most, bool is_nearest,
                                        CafFilter filter);
CAF_API_ CafEntity caf_other_(CafEntity a, CafEntity b, CafEntity entity);
CAF_API_ bool caf_between_(CafEntity a, CafEntity b, const CafType_ *first_type, CafEntity *first,
                           const CafType_ *second_type, CafEntity *second);
