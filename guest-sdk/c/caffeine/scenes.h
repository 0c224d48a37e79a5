/// The stack of scenes. Each has its own world and its own instance of this code, and only the top one runs.
///
/// All that is asked in one tick makes one change. A value that is passed is a number, a string or of a declared type,
/// of up to 4 KiB. A function that reads one gives `false` if there is none, and logs one of another type.
#pragma once

#include "assets.h"
#include "engine.h"

/// The way in which the pictures move in a slide.
typedef enum CafDirection : uint8_t {
    CAF_DIRECTION_LEFT,
    CAF_DIRECTION_RIGHT,
    CAF_DIRECTION_UP,
    CAF_DIRECTION_DOWN,
} CafDirection;

/// How far a change has come.
typedef enum CafPhase : uint8_t {
    /// There is none.
    CAF_PHASE_IDLE,
    /// The transition is hiding the scene that goes.
    CAF_PHASE_COVERING,
    /// The change waits for its scenes to load.
    CAF_PHASE_LOADING,
    /// The change has happened, or failed, and the transition is showing the result.
    CAF_PHASE_REVEALING,
} CafPhase;

/// Replaces the top scene. Unless told otherwise, it fades through black in half a second.
#define caf_scenes_switch(path) caf_scenes_switch_(path, false, 0, 0)
/// Replaces the top scene with one that is drawn over the scene below, as from one page of a menu to another.
#define caf_scenes_switch_over(path) caf_scenes_switch_(path, true, 0, 0)
/// Replaces the whole stack with one scene, as for going back to the title.
#define caf_scenes_switch_all(path) caf_scenes_switch_all_(path, 0, 0)
/// Pauses and hides the top scene, and runs another.
#define caf_scenes_push(path) caf_scenes_push_(path, false, 0, 0)
/// Pauses the top scene, and runs another that is drawn over it, as for a menu.
#define caf_scenes_push_over(path) caf_scenes_push_(path, true, 0, 0)
/// Ends the top scene. The one below runs again, and gets `CafOnSceneReturned`.
#define caf_scenes_pop() caf_scenes_pop_(0, 0)

/// Each does the same, and passes a value.
#define caf_scenes_switch_with(path, ...) CAF_PASS_(caf_scenes_switch_, (path, false, ), __VA_ARGS__)
#define caf_scenes_switch_over_with(path, ...) CAF_PASS_(caf_scenes_switch_, (path, true, ), __VA_ARGS__)
#define caf_scenes_switch_all_with(path, ...) CAF_PASS_(caf_scenes_switch_all_, (path, ), __VA_ARGS__)
#define caf_scenes_push_with(path, ...) CAF_PASS_(caf_scenes_push_, (path, false, ), __VA_ARGS__)
#define caf_scenes_push_over_with(path, ...) CAF_PASS_(caf_scenes_push_, (path, true, ), __VA_ARGS__)
#define caf_scenes_pop_with(...) CAF_PASS_(caf_scenes_pop_, (), __VA_ARGS__)
/// Reads the value that this scene was opened with into `*out`.
#define caf_scenes_argument(out) caf_scenes_argument_(CAF_TYPE_(*(out)), out)
/// Reads the value that a scene has returned into `*out`, from a pointer to its `CafOnSceneReturned`.
#define caf_scenes_returned(event, out) caf_scenes_returned_(event, CAF_TYPE_(*(out)), out)

/// Gives this tick's change no transition.
CAF_API_ void caf_scenes_cut(void);
/// Has it fade to a colour and back, in up to 60 real seconds.
CAF_API_ void caf_scenes_fade(float seconds, CafColor color);
/// Has the new picture push the old one off the screen.
CAF_API_ void caf_scenes_slide(float seconds, CafDirection direction);
/// Leaves the transition to another scene, which runs and is drawn above all others.
#define caf_scenes_drive(path) caf_scenes_drive_(path, 0, 0)
/// The same, and passes that scene a value.
#define caf_scenes_drive_with(path, ...) CAF_PASS_(caf_scenes_drive_, (path, ), __VA_ARGS__)
/// Has the game stand still while the change loads, instead of running on.
CAF_API_ void caf_scenes_block(void);
/// For a scene that drives a transition: lets the change happen as soon as it is loaded.
CAF_API_ void caf_scenes_proceed(void);
/// For the same: ends this scene once the change has happened.
CAF_API_ void caf_scenes_finish(void);
/// How far the change that is under way has come.
CAF_API_ CafPhase caf_scenes_phase(void);
/// Whether a change or its transition is under way.
CAF_API_ bool caf_scenes_is_changing(void);
/// How much of that change has loaded, from 0 to 1.
CAF_API_ float caf_scenes_change_progress(void);

/// Loads a scene, its guests and its assets in the background, so that one later change to it need not wait.
CAF_API_ void caf_scenes_preload(const char *path);
/// The same, but the game stands still until it is ready, which is on the next tick.
CAF_API_ void caf_scenes_preload_now(const char *path);
/// Drops a scene that was loaded ahead.
CAF_API_ void caf_scenes_drop_preload(const char *path);
/// How far a scene that is loaded ahead has come.
CAF_API_ CafLoadStatus caf_scenes_status(const char *path);
/// The same as a number from 0 to 1.
CAF_API_ float caf_scenes_progress(const char *path);

/// The path of this scene.
CAF_API_ const char *caf_scenes_current(void);
/// The paths of the scenes in the stack, from the bottom.
CAF_API_ CafStrings caf_scenes_stack(void);
/// Sets how fast this scene's time passes from the next tick on: from 0, where only `always` systems run, to 100.
CAF_API_ void caf_scenes_set_time_scale(float scale);

CAF_API_ void caf_scenes_switch_(const char *path, bool is_over, const CafType_ *type, const void *value);
CAF_API_ void caf_scenes_switch_all_(const char *path, const CafType_ *type, const void *value);
CAF_API_ void caf_scenes_push_(const char *path, bool is_over, const CafType_ *type, const void *value);
CAF_API_ void caf_scenes_pop_(const CafType_ *type, const void *value);
CAF_API_ void caf_scenes_drive_(const char *path, const CafType_ *type, const void *value);
CAF_API_ bool caf_scenes_argument_(const CafType_ *type, void *out);
CAF_API_ bool caf_scenes_returned_(const CafOnSceneReturned *event, const CafType_ *type, void *out);
