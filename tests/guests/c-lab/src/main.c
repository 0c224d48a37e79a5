// Runs the case that the test names. Each checks itself.

#include "lab.h"

CAF_COMPONENT(Wild);
CAF_QUERY(Wilds, CAF_WITH(Wild));

void answer(const char *text) {
    caf_set_text(caf_edit_resource(Script)->answer, text);
}

static void lab(void) {
    Script script = caf_resource(Script);
    const char *cue = script.cue;
    answer("done");
    if (SAME(cue, "parallel")) caf_spawn(caf_make(Wild));
    else if (SAME(cue, "memory")) answer(caf_format("%lu", __builtin_wasm_memory_size(0)));
    else if (SAME(cue, "rand")) answer(caf_format("%d", rand()));
    else if (SAME(cue, "srand")) srand(7), answer(caf_format("%d", rand()));
    else if (SAME(cue, "printing")) {
        printf("one %s %.1f\ntwo", "and", 1.5);
        fputs("three\n", stderr);
        caf_warn("stray \xff byte %5000s", "");
    } else if (*cue && !run_solver(cue))
        assert(run_codecs(cue) || run_walks(cue) || run_helpers(cue) || run_faults(cue) || run_cpp(cue));
}

static void wild(void) {
    caf_state(Diary)->days++;
}

/// It has a namesake in another file.
static void update(void) {}

void caf_setup(void) {
    caf_system(lab, CAF_USES(Numbers, Ping, Knock));
    caf_system(wild, CAF_USES(Wilds), .parallel = true);
    caf_system(update, .after = "game_update");
    add_cpp();
}
