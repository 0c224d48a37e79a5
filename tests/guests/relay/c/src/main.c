// One runner of a relay that is swapped from language to language. Each lays the baton's fields out in another order.

#include <caffeine.h>

static const char *const RUNNER = "c";

CAF_ENUM(Grip, GRIP_LOOSE, GRIP_VERY_FIRM);

CAF_COMPONENT(Baton,
    (Grip, grip),
    (CAF_LIST(double, 4), splits),
    (CAF_TEXT(16), engraving),
    (CafEntity, owner),
    (uint32_t, ticks),
    (uint64_t, serial),
    (CafVec2, place));

CAF_RESOURCE(Board, (CAF_TEXT(64), runners));
CAF_STATE(Race, (CAF_LIST(CAF_TEXT(16), 16), runners));
CAF_QUERY(Batons, CAF_WRITE(Baton, baton));

static void sign(void) {
    Race *race = caf_state(Race);
    caf_set_text(race->runners.items[race->runners.count++], RUNNER);
    const char *all = race->runners.items[0];
    for (uint32_t index = 1; index < race->runners.count; index++)
        all = caf_format("%s %s", all, race->runners.items[index]);
    caf_set_text(caf_edit_resource(Board)->runners, all);
}

static void carry(void) {
    CAF_EACH(Batons, it) {
        it.baton->ticks++;
        it.baton->place = caf_vec2_add(it.baton->place, caf_vec2(0.5f, -1));
    }
}

void caf_setup(void) {
    caf_on_start(sign);
    caf_on_resume(sign);
    caf_system(carry, CAF_USES(Batons));
}
