#include "internal.h"

static Buffer bundle_types, bundle_values;

static uint32_t component(const CafType_ *type) {
    return caf_index_(type, CAF_ROLE_COMPONENT_);
}

CafBundle_ caf_bundle_(void) {
    return (CafBundle_){bundle_types.size, bundle_values.size};
}

void caf_bundle_add_(const CafType_ *type, const void *value) {
    uint32_t index = component(type);
    caf_put_(&bundle_types, &index, sizeof index);
    caf_put_(&bundle_values, value, type->size);
}

CafEntity caf_spawn_(CafBundle_ bundle) {
    HOST(entities_list_type_index_t)
    types = {(uint32_t *)(bundle_types.bytes + bundle.types), (bundle_types.size - bundle.types) / sizeof(uint32_t)};
    guest_list_u8_t values = {bundle_values.bytes + bundle.values, bundle_values.size - bundle.values};
    bundle_types.size = bundle.types;
    bundle_values.size = bundle.values;
    return (CafEntity)HOST(entities_spawn)(&types, &values);
}

void caf_insert_(CafEntity entity, const CafType_ *type, const void *value) {
    HOST(entities_insert)(entity, component(type), BYTES(value, type->size));
}

void caf_remove_(CafEntity entity, const CafType_ *type) {
    HOST(entities_remove)(entity, component(type));
}

bool caf_has_(CafEntity entity, const CafType_ *type) {
    return HOST(entities_has)(entity, component(type));
}

static bool out_of_reach(bool may_fail) {
    if (!may_fail) caf_misuse_("%s", caf_error_);
    return false;
}

bool caf_get_(CafEntity entity, const CafType_ *type, void *out, bool may_fail) {
    SCRATCH;
    guest_option_list_u8_t found;
    if (may_fail) caf_error_[0] = 0;
    if (!TRY(entities_get, entity, component(type), &found)) return out_of_reach(may_fail);
    if (found.is_some) memcpy(out, found.val.ptr, type->size);
    return found.is_some;
}

bool caf_set_(CafEntity entity, bool may_fail, const CafType_ *type, const void *value) {
    SCRATCH;
    bool has_it;
    if (may_fail) caf_error_[0] = 0;
    return TRY(entities_set, entity, component(type), BYTES(value, type->size), &has_it) ? has_it
                                                                                         : out_of_reach(may_fail);
}

CafUpdate_ caf_update_(CafEntity entity, const CafType_ *type, void *value) {
    bool has_it = caf_get_(entity, type, value, false);
    return (CafUpdate_){entity, type, has_it ? value : NULL, has_it};
}

void caf_update_end_(const CafUpdate_ *update) {
    if (update->value) caf_set_(update->entity, false, update->type, update->value);
}

void caf_despawn(CafEntity entity) {
    HOST(entities_despawn)(entity);
}

bool caf_is_alive(CafEntity entity) {
    return HOST(entities_is_alive)(entity);
}

CafVec2 caf_position(CafEntity entity) {
    CafPosition2D position;
    if (!caf_get(entity, &position)) caf_misuse_("`caf_position` was given an entity that has no `Position2D`");
    return caf_xy(position);
}

void caf_teleport(CafEntity entity, CafVec2 to) {
    caf_insert(entity, caf_position_2d(to));
    caf_publish((CafOnTeleport){entity});
}

bool caf_is_named(CafEntity entity, const char *name) {
    CafName own;
    return caf_get(entity, &own) && strcmp(own.value, name) == 0;
}

CafEntity caf_find(const char *name) {
    uint64_t entity;
    return HOST(entities_find)(STRING(name), &entity) ? (CafEntity)entity : CAF_NO_ENTITY;
}

CafEntity caf_named(const char *name) {
    CafEntity entity = caf_find(name);
    if (!entity) caf_misuse_("no entity is named `%s`", name);
    return entity;
}

uint32_t caf_entity_count(void) {
    return HOST(entities_count)();
}

CafEntity caf_try_spawn_prefab(const char *path) {
    uint64_t root;
    return TRY(scenes_spawn_prefab, STRING(path), &root) ? (CafEntity)root : CAF_NO_ENTITY;
}

CafEntity caf_spawn_prefab(const char *path) {
    uint64_t root;
    MUST(scenes_spawn_prefab, STRING(path), &root);
    return (CafEntity)root;
}

CafEntity caf_spawn_prefab_at(const char *path, CafVec2 position) {
    CafEntity root = caf_spawn_prefab(path);
    caf_insert(root, caf_position_2d(position));
    return root;
}

bool caf_check_prefab(const char *path) {
    return TRY(scenes_check_prefab, STRING(path));
}

CafName caf_name(const char *name) {
    CafName component;
    caf_set_text(component.value, name);
    return component;
}

CafSprite caf_sprite_load(const char *path) {
    return caf_make(CafSprite, .texture = caf_assets_load(path));
}

CafSprite caf_sprite_solid(CafVec2 size, CafColor color) {
    return caf_make(CafSprite, .scale = size, .tint = color);
}
