#include "../src/lab.h"

CAF_ENUM(Temper, CAF_RENAMED(TEMPER_ANGRY, "cross"), TEMPER_MILD);
CAF_COMPONENT(CAF_RENAMED(Champion, "Hero"), (float, speed, 1.5f), (Temper, temper), (uint8_t, CAF_RENAMED(health, "hp", "life")));
CAF_RECORD(Pet, (bool, liked, true), (double, tricks));
CAF_STATE(CAF_RENAMED(Purse, "Bag"),
    (CAF_TEXT(8), added, "new"),
    (Temper, temper, TEMPER_MILD),
    (CAF_LIST(Pet, 9), pets),
    (int64_t, CAF_RENAMED(gold, "coins")));
CAF_STATE(Clash, (CAF_LIST(uint8_t, 2), numbers));

static void lab(void) {
    Champion hero;
    const Purse *purse = caf_state(Purse);
    assert(caf_get(caf_named("Hero"), &hero) && hero.temper == TEMPER_ANGRY && purse->temper == TEMPER_ANGRY);
    const char *told = caf_format("%d %.1f, %lld %s, %u %d %.1f", hero.health, hero.speed, purse->gold, purse->added,
                                  purse->pets.count, purse->pets.items[0].liked, purse->pets.items[0].tricks);
    caf_set_text(caf_edit_resource(Script)->answer, told);
}

void caf_setup(void) {
    caf_system(lab);
}
