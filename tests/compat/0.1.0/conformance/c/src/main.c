// Calls every function of the WIT, and notes what it was told.

#include "conformance.h"

#include <assert.h>

CAF_STATE(Progress, (uint32_t, step), (CAF_LIST(CAF_TEXT(16), 4), words));

static void started(void) {
    int32_t argument = 0;
    caf_scenes_argument(&argument);
    note("main.argument", "i", argument);
}

static void resumed(void) {
    const Progress *progress = caf_state(Progress);
    const char *words[] = {progress->words.items[0], progress->words.items[1]};
    note("main.resumed", "isb", progress->step, joined((CafStrings){words, progress->words.count}),
         caf_resume_reason() == CAF_RESUME_REASON_SWAPPED);
}

static void script(void) {
    Progress *progress = caf_state(Progress);
    switch (++progress->step) {
    case 1:
        try_entities();
        try_hierarchy();
        try_events();
        try_assets();
        try_sounds();
        try_widgets();
        try_controls();
        try_sheet();
        break;
    case 3:
        try_physics();
        try_tiles();
        try_dice();
        try_models();
        try_drawing();
        try_later();
        caf_list_push(progress->words, "kept");
        caf_list_push(progress->words, "über");
        caf_game_swap("main", "main.wasm");
        break;
    case 8: try_mods(); break;
    case 12:
        note("mods.after", "bb", caf_mods_is_enabled("kinder"), caf_mods_is_enabled("breaker"));
        note("time", "uff", caf_time().tick, caf_time().dt, caf_time().scale);
        spawn_notes();
        caf_game_quit();
        break;
    default: assert(progress->step < 14);
    }
    // The test gives this file to the game for a second run, which is to end in a fault.
    caf_mark("the last %s", "check");
    if (caf_assets_read_text("fail.txt")) caf_fail("told to fail");
}

void caf_setup(void) {
    add_tour();
    CAF_IN_SCENES("scenes/main.json") {
        caf_on_start(started);
        caf_on_resume(resumed);
        caf_system(script, .priority = 70, .always = true);
        add_world();
    }
}
