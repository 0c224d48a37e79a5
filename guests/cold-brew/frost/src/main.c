// A ring of cold round the hero of Night Shift.

#include "survivors.h"

// In pixels.
static const float RANGE = 56;
// Seconds in the cold until an enemy is frozen, and out of it until it has thawed.
static const float FREEZES_IN = 1.5f;
static const float THAWS_IN = 3;

// On an enemy that is cold. At an `amount` of 1 it stands still.
CAF_COMPONENT(Chill, (float, amount));
// An enemy's chill has reached 1.
CAF_EVENT(Frozen, (CafEntity, enemy), (CafVec2, at));
// One field is copied faster than the whole sprite.
CAF_COMPONENT(CAF_VIEW(Tint, "Sprite"), (CafColor, tint));

CAF_QUERY(Heroes, CAF_READ(CafPosition2D, position), CAF_WITH(CafPlayer));
CAF_QUERY(Warm, CAF_ENTITY(entity), CAF_READ(CafPosition2D, position), CAF_WITH(CafEnemy), CAF_WITHOUT(Chill),
          CAF_WITHOUT(Boss));
CAF_QUERY(Cold, CAF_ENTITY(entity), CAF_WRITE(Chill, chill), CAF_WRITE(CafPosition2D, position),
          CAF_READ(CafVelocity2D, velocity), CAF_WRITE(Tint, look));

static bool is_near(CafVec2 hero, CafPosition2D enemy) {
    CafVec2 way = caf_vec2_sub(caf_xy(enemy), hero);
    return caf_vec2_dot(way, way) < RANGE * RANGE;
}

static void spread(void) {
    const Heroes *found = caf_first(Heroes);
    if (!found) return;
    CafVec2 hero = caf_xy(*found->position);
    caf_draw_circle(hero, RANGE, caf_rgba(0.6f, 0.85f, 1, 0.35f));
    CAF_EACH(Warm, it) {
        if (is_near(hero, *it.position)) caf_insert(*it.entity, caf_make(Chill));
    }
}

// The game has moved each enemy by now, and this takes some of that step back.
static void hold(void) {
    const Heroes *found = caf_first(Heroes);
    if (!found) return;
    CafVec2 hero = caf_xy(*found->position);
    float dt = caf_time().dt;
    CAF_EACH(Cold, it) {
        float before = it.chill->amount;
        float change = is_near(hero, *it.position) ? dt / FREEZES_IN : -dt / THAWS_IN;
        float amount = it.chill->amount = fminf(fmaxf(before + change, 0), 1);
        it.position->x -= it.velocity->x * dt * amount;
        it.position->y -= it.velocity->y * dt * amount;
        it.look->tint = caf_rgba(1 - 0.65f * amount, 1 - 0.2f * amount, 1, it.look->tint.a);
        if (amount == 1 && before < 1) caf_publish((Frozen){*it.entity, caf_xy(*it.position)});
        if (amount == 0) caf_remove(*it.entity, Chill);
    }
}

void caf_setup(void) {
    caf_system(spread, CAF_USES(Heroes, Warm));
    caf_system(hold, CAF_USES(Heroes, Cold), .priority = 160);
}
