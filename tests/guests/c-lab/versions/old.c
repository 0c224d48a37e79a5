// It is swapped with new.c, in which each type has changed.

#include "../src/lab.h"

CAF_ENUM(Temper, TEMPER_MILD, TEMPER_CROSS);
CAF_COMPONENT(Hero, (uint8_t, life), (Temper, temper));
CAF_RECORD(Pet, (int32_t, tricks));
CAF_STATE(Bag, (uint8_t, coins), (CAF_TEXT(8), dropped), (CAF_LIST(Pet, 2), pets), (Temper, temper));
CAF_STATE(Forgotten, (CAF_TEXT(16), words));
CAF_STATE(Clash, (CAF_LIST(int32_t, 2), numbers));

static void start(void) {
    caf_spawn(caf_name("Hero"), caf_make(Hero, .life = 7, .temper = TEMPER_CROSS));
    *caf_state(Bag) = (Bag){200, "gone", {{{3}}, 1}, TEMPER_CROSS};
    caf_set_text(caf_state(Forgotten)->words, "still here");
}

static void lab(void) {
    Script *script = caf_edit_resource(Script);
    if (SAME(script->cue, "clash")) caf_list_push(caf_state(Clash)->numbers, -1);
    caf_set_text(script->answer, SAME(script->cue, "rand") ? caf_format("%d", rand()) : caf_state(Forgotten)->words);
}

void caf_setup(void) {
    caf_on_start(start);
    caf_system(lab);
}
