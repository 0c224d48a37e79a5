// The way to the main scene: `start`, `side` twice above it, a saved game, `middle` behind a `curtain`, and `main`.

#include "conformance.h"

#include <string.h>

CAF_RECORD(Parcel, (const char *, word), (int32_t, count), (CafVec2, place));
CAF_STATE(Diary, (uint32_t, ticks), (CAF_TEXT(32), returned));

static void preload(void) {
    caf_scenes_preload("scenes/side.json");
    caf_scenes_preload_now("scenes/middle.json");
}

static void controls(void) {
    CafButtonState jump = caf_input_action("Jump"), key = caf_input_button("D");
    note("input.buttons", "bbbb", jump.pressed, jump.just_pressed, jump.just_released, key.pressed);
    note("input.axis", "ff2", caf_input_axis("MoveX"), caf_input_axis_delta("MoveX"), caf_input_movement());
    note("input.first", "s", caf_input_first_pressed());
    note("input.mouse", "222", caf_input_mouse_position(), caf_input_mouse_delta(), caf_input_mouse_wheel());
    note("input.pads", "ib", caf_input_pads().count, caf_input_device() == CAF_DEVICE_GAMEPAD);
}

static void leave(void) {
    Diary *diary = caf_state(Diary);
    const char *path = "scenes/middle.json", *word = "";
    if (++diary->ticks == 3) {
        note("scenes.preloaded", "bf", caf_scenes_status(path) == CAF_LOAD_STATUS_LOADED, caf_scenes_progress(path));
        caf_scenes_drop_preload(path);
        caf_scenes_push_over_with("scenes/side.json", (Parcel){"hello", -3, {1.5f, -2}});
        caf_scenes_slide(0.05f, CAF_DIRECTION_LEFT);
        caf_scenes_block();
    }
    CAF_EACH_EVENT(CafOnSceneReturned, back) {
        caf_scenes_returned(back, &word);
        caf_set_text(diary->returned, word);
        caf_saves_save_with("one", diary->returned);
    }
    CAF_EACH_EVENT(CafOnSaved, saved) {
        if (strcmp(saved->slot, "two") == 0) {
            note("saves.slots", "s", joined(caf_saves_slots()));
            caf_saves_delete("two");
            caf_scenes_switch(path);
            caf_scenes_drive("scenes/curtain.json");
        } else if (saved->resumed) {
            caf_saves_save_below("two");
        } else {
            caf_saves_summary("one", &word);
            note("saves.one", "sb", word, caf_saves_exists("one"));
            caf_set_text(diary->returned, "forgotten");
            caf_saves_load("one");
            caf_scenes_fade(0.05f, CAF_BLACK);
        }
    }
}

static void resumed(void) {
    note("start.resumed", "sb", caf_state(Diary)->returned, caf_resume_reason() == CAF_RESUME_REASON_LOADED);
}

static void side(void) {
    Parcel parcel;
    if (caf_scenes_is_changing() || !caf_scenes_argument(&parcel)) return;
    if (parcel.count == -3) {
        caf_scenes_switch_over_with("scenes/side.json", caf_with(parcel, .count = -4));
        caf_scenes_cut();
        return;
    }
    note("side.argument", "si2", parcel.word, parcel.count, parcel.place);
    note("side.stack", "s", joined(caf_scenes_stack()));
    caf_scenes_pop_with("thanks");
    caf_scenes_cut();
}

static void stopped(void) {
    note("side.stopped", "s", caf_scenes_current());
}

static void curtain(void) {
    if (caf_scenes_phase() == CAF_PHASE_REVEALING) {
        note("curtain", "f", caf_scenes_change_progress());
        caf_scenes_finish();
    } else {
        caf_scenes_proceed();
    }
}

static void middle(void) {
    if (caf_scenes_is_changing()) return;
    caf_scenes_switch_all_with("scenes/main.json", 7);
    caf_scenes_cut();
}

void add_tour(void) {
    CAF_IN_SCENES("scenes/start.json") {
        caf_on_start(preload);
        caf_on_first_tick(controls);
        caf_system(leave, CAF_USES(CafOnSceneReturned, CafOnSaved));
        caf_on_resume(resumed);
    }
    CAF_IN_SCENES("scenes/side.json") {
        caf_system(side);
        caf_on_stop(stopped);
    }
    caf_system(curtain, .scenes = "scenes/curtain.json");
    caf_system(middle, .scenes = "scenes/middle.json");
}
