/// State machines in code. Each option sets the key of the same name in a machine's JSON.
///
///     CafMachine *door = caf_machine_new();
///     caf_machine_flag(door, "near", false);
///     caf_machine_state(door, "shut");
///     caf_machine_state(door, "open", .playback = CAF_PLAYBACK_ONCE);
///     caf_machine_transition(door, "shut", "open", .when = "near");
///     caf_spawn(caf_make(CafAnimationMachine, .machine = caf_machine_define(door, "door")), animator);
#pragma once

#include "engine.h"

/// A machine under construction, until the system returns.
typedef struct CafMachine CafMachine;

typedef struct CafStateOptions {
    /// What it plays. By default that is the clip of its own name.
    const char *clip, *blend;
    /// What happens at the end of the clip.
    CafPlayback playback;
    /// These multiply its pace: a number, and a parameter.
    float speed;
    const char *speed_by;
} CafStateOptions;

/// A transition needs `when` or `exit_time`.
typedef struct CafTransitionOptions {
    /// What must hold, as in `"speed > 10 && !grounded"`.
    const char *when;
    /// Waits until this much of the clip has played: 1 is all of it.
    double exit_time;
    /// The seconds of its cross-fade.
    float fade;
    /// Lets a transition out of every state start its own target again.
    bool restart;
} CafTransitionOptions;

/// A point of a blend needs `clip` or `blend`.
typedef struct CafPointOptions {
    /// Where it is. A blend along one parameter has no `y`.
    float x, y;
    const char *clip, *blend;
    /// Multiplies its pace.
    float speed;
    /// Has it run ahead by a share of its loop.
    float offset;
    /// Lets it loop at its own pace, and have no part in that of the others.
    bool out_of_sync;
} CafPointOptions;

/// One with nothing in it.
CAF_API_ CafMachine *caf_machine_new(void);
/// Declares a parameter that is a number.
CAF_API_ void caf_machine_number(CafMachine *machine, const char *name, float initial);
/// Declares one that is set or not.
CAF_API_ void caf_machine_flag(CafMachine *machine, const char *name, bool initial);
/// Declares one that the machine clears.
CAF_API_ void caf_machine_trigger(CafMachine *machine, const char *name);
/// The seconds of the cross-fade of every transition that has none of its own.
CAF_API_ void caf_machine_fade(CafMachine *machine, float seconds);

// clang-format off
/// Adds a state, with any of `CafStateOptions`. The machine starts in the first.
#define caf_machine_state(machine, name, ...) \
    caf_machine_state_(machine, name, caf_with(((CafStateOptions){0, 0, CAF_PLAYBACK_DEFAULT, NAN, 0}), __VA_ARGS__))
/// Adds a way out of a state, with any of `CafTransitionOptions`. From `NULL` it leads out of every state.
#define caf_machine_transition(machine, from, to, ...) \
    caf_machine_transition_(machine, from, to, caf_with(((CafTransitionOptions){0, NAN, NAN, false}), __VA_ARGS__))
/// Adds a point to a blend, with any of `CafPointOptions`.
#define caf_machine_point(machine, blend, ...) \
    caf_machine_point_(machine, blend, caf_with(((CafPointOptions){0, 0, 0, 0, NAN, NAN, false}), __VA_ARGS__))
// clang-format on
/// Adds a blend of the clips of a 3D model, over two parameters or with `NULL` for `y` along one.
CAF_API_ void caf_machine_blend(CafMachine *machine, const char *name, const char *x, const char *y);
/// Adds an event to a state, on a frame that is counted from the clip's first.
CAF_API_ void caf_machine_event(CafMachine *machine, const char *state, uint32_t frame, const char *name);
/// For a 3D model, adds one at a share of the clip, from 0 to 1.
CAF_API_ void caf_machine_event_at(CafMachine *machine, const char *state, double share, const char *name);

/// Gives it to the scene, in the place of any other of this name. It faults if the machine has a mistake.
CAF_API_ CafAsset caf_machine_define(const CafMachine *machine, const char *name);
/// The same from the JSON that a file of one would hold, with none in place of the fault.
CAF_API_ CafAsset caf_animation_define(const char *name, const char *json);

CAF_API_ void caf_machine_state_(CafMachine *machine, const char *name, CafStateOptions options);
CAF_API_ void caf_machine_transition_(CafMachine *machine, const char *from, const char *to,
                                      CafTransitionOptions options);
CAF_API_ void caf_machine_point_(CafMachine *machine, const char *blend, CafPointOptions options);
