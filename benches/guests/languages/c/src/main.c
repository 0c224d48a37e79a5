// The same in each language, written as its manual recommends. The benchmark edits the two constants.

#include <caffeine.h>

static const int EDITION = 1;
static const int IDLE = 0;

CAF_COMPONENT(Body, (CafVec2, position));
CAF_COMPONENT(Motion, (CafVec2, velocity));
CAF_QUERY(Bodies, CAF_WRITE(Body, body), CAF_READ(Motion, motion));

static void announce(void) {
    caf_info("edition %d runs", EDITION);
}

static void advance(void) {
    float dt = caf_time().dt;
    CAF_EACH(Bodies, it) {
        it.body->position = caf_vec2_add(it.body->position, caf_vec2_scale(it.motion->velocity, dt));
    }
}

static void idle(void) {}

void caf_setup(void) {
    caf_on_resume(announce);
    caf_system(advance, CAF_USES(Bodies));
    for (int index = 0; index < IDLE; index++) caf_system(idle, .name = caf_format("idle%d", index));
}
