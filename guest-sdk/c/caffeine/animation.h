/// A `CafAnimator` plays the clips of a sprite sheet, and a `CafSkeletalAnimator` those of a 3D model. A
/// `CafAnimationMachine` beside either may choose them.
#pragma once

#include "engine.h"
#include "machines.h"

/// A clip, with the seconds of all of it or of one loop.
typedef struct CafClip {
    const char *name;
    float seconds;
} CafClip;

typedef struct CafClips {
    const CafClip *items;
    uint32_t count;
} CafClips;

/// The pixels of one frame, from the top left of its image.
typedef struct CafFrame {
    uint32_t x, y, width, height;
} CafFrame;

/// Makes a sheet of rectangles of an image, or replaces the one of this name. A `CafAnimator` plays them all, or some
/// by number as in `"4-7"`, at its `fps`. It faults if there is no frame or an empty one, and in a parallel system.
CAF_API_ CafAsset caf_animation_define_sheet(const char *name, const char *image, const CafFrame *frames,
                                             uint32_t count);
/// The clips of a sheet or a model. There are none until it has loaded.
CAF_API_ CafClips caf_animation_clips(CafAsset source);
/// A component that plays a clip of a sheet of the package.
CAF_API_ CafAnimator caf_animator_load(const char *path, const char *clip);
/// One that loops over the cells of an image, row by row. A clip picks some of them, as in `"4-7"`.
CAF_API_ CafAnimator caf_animator_grid(const char *path, CafVec2 frame_size, float fps);
/// A component that destroys its entity after so many seconds. `caf_with(…, .fade = 1)` fades it out first.
CAF_API_ CafLifetime caf_lifetime_seconds(float seconds);
/// One that does when the clip of the entity's animator ends.
CAF_API_ CafLifetime caf_lifetime_of_clip(void);

// clang-format off
#define CAF_CONTROLS_(Animator)                                                                                 \
    CAF_OVERLOAD_ void caf_animator_play(Animator *it, const char *clip) { caf_set_text(it->clip, clip); }      \
    CAF_OVERLOAD_ void caf_animator_restart(Animator *it) { it->started = it->finished = false; it->time = 0; } \
    CAF_OVERLOAD_ void caf_animator_pause(Animator *it) { it->paused = true; }                                  \
    CAF_OVERLOAD_ void caf_animator_resume(Animator *it) { it->paused = false; }                                \
    CAF_OVERLOAD_ void caf_animator_cross_fade(Animator *it, const char *clip, float seconds) {                 \
        caf_set_text(it->clip, clip);                                                                           \
        it->fade = seconds;                                                                                     \
    }                                                                                                           \
    CAF_OVERLOAD_ void caf_animator_play_then(Animator *it, const char *clip, const char *next) {               \
        caf_set_text(it->clip, clip);                                                                           \
        caf_set_text(it->next, next);                                                                           \
        it->playback = CAF_PLAYBACK_ONCE;                                                                       \
        caf_animator_restart(it);                                                                               \
    }                                                                                                           \
    CAF_OVERLOAD_ bool caf_animator_is_done(const Animator *it) {                                               \
        return it->finished && it->started && __builtin_strcmp(it->clip, it->playing) == 0;                     \
    }
/// For a pointer to either animator:
/// - `caf_animator_play(it, clip)` changes to a clip. One that is playing goes on, so it can be called in every tick.
/// - `caf_animator_cross_fade(it, clip, seconds)` also sets `fade`, which holds for later changes too.
/// - `caf_animator_play_then(it, clip, next)` plays a clip once from its start, and then goes on with another.
/// - `caf_animator_restart(it)` plays the clip from its start.
/// - `caf_animator_pause(it)` holds the frame or the pose, and `caf_animator_resume(it)` goes on from there.
/// - `caf_animator_is_done(it)` tells whether the clip that was asked for has played to its end.
CAF_CONTROLS_(CafAnimator)
CAF_CONTROLS_(CafSkeletalAnimator)

/// For a pointer to a `CafOnAnimation` or a `CafOnModAnimation`: whether it is the frame event of this name.
#define caf_animation_is_frame(event, text) CAF_ANIMATION_IS_(event, CAF_ANIMATION_EVENT_KIND_FRAME, text)
/// Whether it is the end of this clip.
#define caf_animation_is_end_of(event, text) CAF_ANIMATION_IS_(event, CAF_ANIMATION_EVENT_KIND_ENDED, text)
/// Whether it is the entry into this state.
#define caf_animation_is_entry_to(event, text) CAF_ANIMATION_IS_(event, CAF_ANIMATION_EVENT_KIND_ENTERED, text)
#define CAF_ANIMATION_IS_(event, what, text) \
    ({ __auto_type event_ = (event); (bool)(event_->kind == (what) && __builtin_strcmp(event_->name, text) == 0); })
// clang-format on

/// Sets a number or a flag of a machine. It faults if that makes more than 16 parameters.
CAF_API_ void caf_animation_set(CafAnimationMachine *machine, const char *name, float value);
/// Sets a trigger. The machine clears it, when a transition has used it or none can.
CAF_API_ void caf_animation_trigger(CafAnimationMachine *machine, const char *name);
/// Whether a parameter has been set, and to what.
CAF_API_ bool caf_animation_get(const CafAnimationMachine *machine, const char *name, float *out);
/// Goes to a state whatever the transitions say, with the animator's `fade`. In that state already, it stays.
CAF_API_ void caf_animation_go_to(CafAnimationMachine *machine, const char *state);
