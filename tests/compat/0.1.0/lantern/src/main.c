// Doubles the game's echoes, takes the place of the camera, and shows how long it has burnt.

#include <caffeine.h>

CAF_EVENT(CAF_VIEW(Echo, "keepsake.Echo"), (uint32_t, loudness));
CAF_STATE(Wick, (uint32_t, ticks), (CafEntity, label));

static void light(void) {
    caf_state(Wick)->label = caf_ui_label(CAF_NO_ENTITY, "", .name = "Wick");
}

static void burn(void) {
    Wick *wick = caf_state(Wick);
    caf_ui_set_text(wick->label, caf_format("Lit for %u ticks", ++wick->ticks));
}

static void amplify(void) {
    CAF_INTERCEPT(Echo, echo) echo->loudness *= 2;
}

void caf_setup(void) {
    caf_on_start(light);
    caf_system(burn, .replaces = "camera");
    caf_system(amplify, CAF_USES(Echo), .after = "keepsake.look");
}
