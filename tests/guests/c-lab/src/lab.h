#pragma once

#include <assert.h>
#include <caffeine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

CAF_RESOURCE(CAF_VIEW(Script, "Script"), (CAF_TEXT(256), cue), (CAF_TEXT(1024), answer));

CAF_ENUM(Mood, MOOD_CALM, MOOD_VERY_CROSS, CAF_NAMED(MOOD_ODD, "2d"));
CAF_RECORD(Slot, (uint8_t, count, 1), (float, weight, 0.25f));
CAF_COMPONENT(Sample,
    (bool, flag),
    (int8_t, i8),
    (uint16_t, u16),
    (int32_t, i32),
    (uint32_t, u32),
    (int64_t, i64),
    (uint64_t, u64),
    (float, single),
    (double, precise),
    (CafVec3, deep),
    (CafQuat, turn),
    (CafColor, tint),
    (CafIVec2, cell),
    (CafRect, box),
    (CafTimer, timer),
    (Mood, mood),
    (CAF_TEXT(300), motto, "none"),
    (CAF_LIST(Slot, 20), slots),
    (CAF_ARRAY(CAF_LIST(CAF_TEXT(3), 2), 2), words));
CAF_COMPONENT(Number, (uint32_t, value));
CAF_COMPONENT(Bonus, (uint32_t, value));
CAF_COMPONENT(Mark);
CAF_RESOURCE(Score, (uint32_t, points));
CAF_EVENT(Ping, (int32_t, strength));
CAF_EVENT(Knock);
CAF_STATE(Diary, (uint32_t, days));

CAF_QUERY(Numbers, CAF_WRITE(Number, number), CAF_ENTITY(entity), CAF_WRITE_OPTIONAL(Bonus, bonus),
          CAF_READ_OPTIONAL(Mark, mark));

#define SAME(a, b) (strcmp(a, b) == 0)
#define NEAR(a, b) (fabsf((a) - (b)) < 1e-4f)

#ifdef __cplusplus
extern "C" {
#endif
// Each runs the case of this name, if it has it.
bool run_codecs(const char *cue);
bool run_walks(const char *cue);
bool run_helpers(const char *cue);
bool run_solver(const char *cue);
bool run_faults(const char *cue);
bool run_cpp(const char *cue);
void add_cpp(void);
void answer(const char *text);
#ifdef __cplusplus
}
#endif
