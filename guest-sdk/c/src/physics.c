#include "internal.h"

/// The probes that the engine takes at once.
#define PROBES_AT_ONCE 256

/// As the engine reads it. It writes a `CafFound` as that lies, too.
typedef struct Probe {
    CafEntity except;
    CafVec2 center, size;
} Probe;

typedef void (*Search)(HOST(physics_probes_t) *, uint32_t, uint32_t, uint32_t, HOST(physics_found_t) *);

static CafFoundList search_with(Search search, const Probe *probes, uint32_t count, uint32_t most, CafFilter filter) {
    HOST(physics_found_t) found;
    search(&(HOST(physics_probes_t)){(uint8_t *)probes, count * sizeof *probes}, most, filter.mask, filter.triggers,
           &found);
    return (CafFoundList){(const CafFound *)found.ptr, found.len / sizeof(CafFound)};
}

bool caf_raycast_(CafVec2 origin, CafVec2 direction, float max_distance, CafHit *out, CafFilter filter) {
    HOST(physics_hit_t) hit;
    bool is_hit = HOST(physics_raycast)(VEC2(origin), VEC2(direction), max_distance, filter.mask, filter.triggers,
                                        filter.except, &hit);
    if (is_hit && out) *out = (CafHit){(CafEntity)hit.entity, caf_xy(hit.point), caf_xy(hit.normal), hit.distance};
    return is_hit;
}

CafFoundList caf_overlap_circle_(CafVec2 center, float radius, CafFilter filter) {
    return search_with(HOST(physics_overlap_circles), &(Probe){filter.except, center, {radius, 0}}, 1, UINT32_MAX,
                       filter);
}

CafFoundList caf_overlap_box_(CafVec2 center, CafVec2 size, CafFilter filter) {
    return search_with(HOST(physics_overlap_boxes), &(Probe){filter.except, center, size}, 1, UINT32_MAX, filter);
}

bool caf_nearest_(CafVec2 point, float max_distance, CafFound *out, CafFilter filter) {
    SCRATCH;
    CafFoundList found =
        search_with(HOST(physics_nearest), &(Probe){filter.except, point, {max_distance, 0}}, 1, 1, filter);
    if (found.count && out) *out = found.items[0];
    return found.count;
}

const CafFoundList *caf_probe_(const CafProbe *probes, uint32_t count, uint32_t most, bool is_nearest,
                               CafFilter filter) {
    CafFoundList *lists = memset(TEMP(CafFoundList, count), 0, count * sizeof *lists);
    for (uint32_t first = 0; first < count; first += PROBES_AT_ONCE) {
        Probe some[PROBES_AT_ONCE];
        uint32_t taken = 0;
        for (const CafProbe *probe = probes + first; taken < PROBES_AT_ONCE && probe < probes + count; probe++) {
            some[taken++] = (Probe){probe->except, probe->center, {probe->radius, 0}};
        }
        CafFoundList found =
            search_with(is_nearest ? HOST(physics_nearest) : HOST(physics_overlap_circles), some, taken, most, filter);
        for (const CafFound *one = found.items; one < found.items + found.count; one++) {
            CafFoundList *list = &lists[first + one->probe_];
            if (list->count++ == 0) list->items = one;
        }
    }
    return lists;
}

CafEntity caf_other_(CafEntity a, CafEntity b, CafEntity entity) {
    return entity == a ? b : entity == b ? a : CAF_NO_ENTITY;
}

bool caf_between_(CafEntity a, CafEntity b, const CafType_ *first_type, CafEntity *first, const CafType_ *second_type,
                  CafEntity *second) {
    bool is_in_order = caf_has_(a, first_type) && caf_has_(b, second_type);
    if (!is_in_order && !(caf_has_(b, first_type) && caf_has_(a, second_type))) return false;
    *first = is_in_order ? a : b;
    *second = is_in_order ? b : a;
    return true;
}

CafVec2 caf_physics_gravity(void) {
    return caf_resource(CafPhysics2D).gravity;
}

void caf_physics_set_gravity(CafVec2 gravity) {
    caf_edit_resource(CafPhysics2D)->gravity = gravity;
}

CafRigidBody2D caf_body_character(void) {
    return caf_make(CafRigidBody2D, .restitution = 0, .friction = 0);
}

CafRigidBody2D caf_body_kinematic(void) {
    return caf_make(CafRigidBody2D, .is_kinematic = true);
}

bool caf_body_on_wall(const CafRigidBody2D *body) {
    return body->on_left_wall || body->on_right_wall;
}

void caf_body_apply_force(CafRigidBody2D *body, CafVec2 force) {
    body->force = caf_vec2_add(body->force, force);
}

void caf_body_apply_impulse(CafRigidBody2D *body, CafVec2 impulse) {
    body->impulse = caf_vec2_add(body->impulse, impulse);
}

CafCollider2D caf_collider_rectangle(CafVec2 size) {
    return caf_make(CafCollider2D, .size = size);
}

CafCollider2D caf_collider_circle(float radius) {
    return caf_make(CafCollider2D, .radius = radius, .shape = CAF_COLLIDER_SHAPE_CIRCLE);
}
