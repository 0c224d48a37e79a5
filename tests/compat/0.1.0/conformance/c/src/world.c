// Types, entities, queries, events, physics, tiles and chance.

#include "conformance.h"

CAF_ENUM(Mood, MOOD_CALM, MOOD_VERY_CROSS);
CAF_RECORD(Slot, (uint8_t, count, 1), (float, weight, 0.25f));

// Every type of field.
CAF_COMPONENT(Sample,
    (bool, flag),
    (int8_t, small),
    (uint8_t, byte),
    (int16_t, CAF_NAMED(brief, "short")),
    (uint16_t, word),
    (int32_t, CAF_NAMED(whole, "int")),
    (uint32_t, count),
    (int64_t, CAF_NAMED(lengthy, "long")),
    (uint64_t, huge),
    (float, single),
    (double, precise),
    (CafVec2, flat),
    (CafVec3, deep),
    (CafVec4, wide),
    (CafQuat, turn),
    (CafColor, tint),
    (CafEntity, friend),
    (CafAsset, picture),
    (Mood, mood),
    (CAF_TEXT(16), motto),
    (Slot, best),
    (CAF_ARRAY(uint16_t, 3), trio),
    (CAF_LIST(Slot, 4), slots));

CAF_COMPONENT(Mote, (float, speed, 2), (uint32_t, age));
CAF_COMPONENT(Heavy, (float, mass));
CAF_COMPONENT(CAF_VIEW(Height, "Position2D"), (float, y));
CAF_RESOURCE(Totals, (CAF_LIST(int32_t, 8), heard), (uint32_t, light));
CAF_EVENT(Ping, (int32_t, strength));

CAF_QUERY(Drifters, CAF_WRITE(Height, height), CAF_READ(Mote, mote), CAF_READ_OPTIONAL(Heavy, heavy));
CAF_QUERY(Light, CAF_ENTITY(entity), CAF_WITH(Mote), CAF_WITHOUT(Heavy));
CAF_QUERY(Motes, CAF_WRITE(Mote, motes));

static void drift(void) {
    CAF_EACH(Drifters, it) it.height->y += it.mote->speed - (it.heavy ? it.heavy->mass : 0);
    CAF_EACH(Light, it) caf_edit_resource(Totals)->light += caf_is_alive(*it.entity);
}

static void age(void) {
    CAF_EACH_BATCH(Motes, batch) {
        for (uint32_t index = 0; index < batch.count; index++) batch.motes[index].age++;
    }
}

static void muffle(void) {
    CAF_INTERCEPT(Ping, ping) {
        if (ping->strength == 2) caf_cancel(ping);
        else ping->strength *= 10;
    }
}

// It hears the first pings, and none after them.
static void listen(void) {
    CAF_EACH_EVENT(Ping, ping) caf_list_push(caf_edit_resource(Totals)->heard, ping->strength);
    if (caf_event_count(Ping)) caf_unsubscribe(Ping);
}

void add_world(void) {
    caf_system(drift, CAF_USES(Drifters, Light));
    caf_system(age, CAF_USES(Motes), .parallel = true);
    caf_system(listen, CAF_USES(Ping), .after = "muffle");
    caf_system(muffle, CAF_USES(Ping), .before = "drift");
}

void try_events(void) {
    caf_publish((Ping){1});
    caf_publish((Ping){2});
    caf_publish_with_priority(5, (Ping){3});
}

void try_entities(void) {
    note("entities.count", "ib", caf_entity_count(), !caf_find("Nobody"));
    Sample old = {};
    caf_get(caf_named("Sample"), &old);
    note("sample", "isbb", old.small, old.motto, old.mood == MOOD_VERY_CROSS, old.friend == caf_named("Wall"));
    note("sample.slots", "iiff", old.slots.count, old.slots.items[1].count, old.slots.items[0].weight, old.best.weight);
    Sample copy = caf_with(old, .flag = true, .byte = 255, .brief = -300, .word = 60000, .whole = -2000000000,
                           .count = 4000000000, .lengthy = -(1LL << 62) - 1, .huge = UINT64_MAX, .single = 0.1f,
                           .precise = 0.1, .flat = caf_vec2_add(caf_vec2(1, 2), caf_vec2_scale(caf_vec2(3, 4), 2)),
                           .deep = caf_vec3_cross(caf_vec3(1, 0, 0), caf_vec3(0, 2, 0)), .wide = caf_vec4(1, 2, 3, 4),
                           .turn = caf_quat(0, 1, 0, 0), .tint = caf_rgba(1, 0.5f, 0.25f, 0.75f), .best.count = 9,
                           .best.weight = 2, .trio[0] = 1, .trio[1] = 2, .trio[2] = 3);
    caf_set_text(copy.motto, "a motto that is too long");
    caf_spawn(caf_name("Copy"), copy);

    CafEntity first = caf_spawn(caf_name("First"), caf_make(CafPosition2D, .x = 1), caf_make(Mote));
    CafEntity second = caf_spawn(caf_name("Second"), caf_make(CafPosition2D, .x = 2),
                                 caf_make(Mote, .speed = 4, .age = 10), caf_make(CafEnemy));
    Heavy heavy = {0.5f};
    caf_insert(second, heavy);
    caf_remove(second, CafEnemy);
    note("entities.set", "bb", caf_set(first, (CafPosition2D){-1, 8}), caf_set(first, (Heavy){1}));
    note("entities.has", "bbb", caf_has(second, Heavy), caf_has(second, CafEnemy), !caf_get(first, &heavy));
    CafEntity doomed = caf_spawn(caf_make(CafPosition2D));
    caf_despawn(doomed);
    note("entities.alive", "bb", caf_is_alive(first), caf_is_alive(doomed));
    caf_spawn_prefab_at("spark.json", caf_vec2(5, 6));
    caf_scenes_set_time_scale(0.5f);
}

void try_hierarchy(void) {
    CafEntity top = caf_spawn(caf_name("Top"), caf_position_2d(caf_vec2(10, 20)));
    CafEntity child = caf_spawn(caf_name("Child"), caf_position_2d(caf_vec2(1, 2)), caf_parent_of(top));
    CafEntity guest = caf_spawn(caf_name("Guest"), caf_position_2d(caf_vec2(15, 15)));
    if (!caf_set_parent_in_place(guest, top)) caf_fail("%s", caf_last_error());
    note("hierarchy", "bib", caf_parent(child) == top, caf_children(top).count, !caf_set_parent(top, child));
    note("hierarchy.places", "22", caf_world_position(caf_world_transform(child)), caf_position(guest));
}

void try_physics(void) {
    CafVec2 from = {400, 300};
    CafHit hit = {};
    caf_physics_raycast(from, caf_vec2(1, 0), 500, &hit);
    note("physics.ray", "b22f", hit.entity == caf_named("Wall"), hit.point, hit.normal, hit.distance);
    note("physics.miss", "b", !caf_physics_raycast(from, caf_vec2(0, 1), 500, &hit));
    note("physics.overlaps", "ii", caf_physics_overlap_circle(from, 95).count,
         caf_physics_overlap_box(from, caf_vec2(400, 2)).count);
    CafFound near = {};
    caf_physics_nearest(caf_vec2(570, 300), 100, &near);
    note("physics.nearest", "b2f", near.entity == caf_named("Ball"), near.position, near.distance);
    caf_physics_set_gravity(caf_vec2(0, -50));
    caf_publish((Ping){4});
}

void try_tiles(void) {
    CafEntity map = caf_named("Level");
    const CafMapInfo *info = caf_tiles_info(map);
    CafLayer ground = caf_tiles_layer(map, "Ground");
    CafTile rock = caf_tiles_tile(map, "rock");
    note("tiles.map", "2iu", info->cell_size, info->layers.count, caf_value_get(info->properties, "par")->integer);
    const CafTileInfo *tile = caf_tiles_tile_info(map, rock);
    note("tiles.tile", "isu", rock, tile->class_name, caf_value_get(tile->properties, "hardness")->integer);
    caf_tiles_set(ground, caf_ivec2(0, 0), rock);
    const CafTile *row = caf_tiles_read(ground, caf_ivec2(0, 0), caf_ivec2(3, 1));
    note("tiles.cells", "is2", caf_tiles_get(ground, caf_ivec2(1, 1)), caf_format("%u+%u+%u", row[0], row[1], row[2]),
         caf_tiles_center_of(ground, caf_ivec2(1, 1)));
    CafMapObject object = {};
    caf_get(caf_named("Door"), &object);
    const CafObjectInfo *door = caf_tiles_object_info(&object);
    note("tiles.object", "sss", door->name, door->layer, door->shape);
}

void try_dice(void) {
    uint64_t bits = caf_random_bits();
    int32_t die = caf_random_int(1, 6), wide = caf_random_int(-1000, 1000);
    note("random", "uiif", bits, die, wide, caf_random_float());
}
