/// What a guest is made of: systems and hooks.
#pragma once

#include "types.h"

/// Define this, and add the guest's systems and hooks in it. It runs once in each instance, and may not use the engine.
CAF_API_ void caf_setup(void);

/// Places in a tick. Lower runs earlier.
enum {
    /// After input and transforms, and before anything moves.
    CAF_PRIORITY_DEFAULT = 75,
    /// Bodies and all else with a velocity have moved, and this tick's collisions can be read.
    CAF_PRIORITY_AFTER_MOVEMENT = 175,
    /// Clips have moved on, and their events can be read. Widgets and the camera are yet to follow.
    CAF_PRIORITY_AFTER_ANIMATION = 300,
};

/// Why code takes over a world that is under way.
typedef enum CafResumeReason : uint8_t {
    /// The scene has been loaded from a saved game, or this mod is on again.
    CAF_RESUME_REASON_LOADED = 1,
    /// This code has replaced another version of the guest.
    CAF_RESUME_REASON_SWAPPED,
    /// The guest has faulted and is back at its last checkpoint, or was stopped for a change of scene that then failed.
    CAF_RESUME_REASON_RESTARTED,
} CafResumeReason;

/// When and how a system runs.
typedef struct CafSystemOptions {
    /// That of its function, unless it is given: `update`, or `hud_update` if both hud.c and another file add an
    /// `update`. Others know it as `package.name`.
    const char *name;
    /// Lower runs earlier. Equal ones run in the order in which they were added.
    int32_t priority;
    /// Systems of this package or of the engine, or as `package.name`, with commas between them.
    const char *before, *after;
    /// A system in whose place it runs. A mod needs that under `replace` in its permissions.
    const char *replaces;
    /// It runs only in the scenes whose paths fit this pattern, in which `*` stands for any characters.
    const char *scenes;
    /// It also runs while the time scale is zero.
    bool always;
    /// It is called once for each batch of its first query, on all cores. It may write only that query, and keeps
    /// nothing between calls.
    bool parallel;
    const CafType_ *const *uses_;
    const char *function_, *file_;
} CafSystemOptions;

// clang-format off
/// Runs a `void function(void)` on every tick, with any of `CafSystemOptions`:
/// `caf_system(collect, CAF_USES(Ships, Coins), .after = "movement")`.
#define caf_system(function, ...) caf_system_(function, false, caf_with(caf_options_(#function, __FILE__), __VA_ARGS__))
/// Among a system's options: the queries that it walks and the events that it reads, itself or in what it calls.
#define CAF_USES(...) \
    .uses_ = ({ const CafType_ *used_[] = {CAF_MAP_(CAF_USED_, , __VA_ARGS__) 0}; caf_uses_(used_, sizeof used_); })
/// The same as `caf_system` for the scene's first tick alone: for set-up that needs a query.
#define caf_on_first_tick(function, ...) \
    caf_system_(function, true, caf_with(caf_options_(#function, __FILE__), __VA_ARGS__))
// clang-format on

/// Runs a function once, when the scene has been loaded from its file. A swap does not, so spawn things here.
CAF_API_ void caf_on_start(void (*function)(void));
/// Runs a function when this code takes over a world: after a swap, a restart, or the loading of a saved game.
CAF_API_ void caf_on_resume(void (*function)(void));
/// Tells such a function which it was. Anywhere else it is a fault.
CAF_API_ CafResumeReason caf_resume_reason(void);
/// Runs a function when the scene ends. What it does to the world is dropped.
CAF_API_ void caf_on_stop(void (*function)(void));
/// Makes the system `second` run after `first`. To order others' systems, a mod needs the permission `order`.
CAF_API_ void caf_order(const char *first, const char *second);

/// The systems that the block after it adds have this priority, unless they have their own.
#define CAF_WITH_PRIORITY(priority) CAF_GROUP_(caf_group_priority_(priority))
/// The systems and hooks that the block after it adds run only in the scenes that fit a pattern.
#define CAF_IN_SCENES(pattern) CAF_GROUP_(caf_group_scenes_(pattern))

#define CAF_USED_(c, T) CAF_TYPE_(T),
#define CAF_GROUP_(begin) for (bool group_ __attribute__((cleanup(caf_group_end_))) = begin; group_; group_ = false)
CAF_API_ CafSystemOptions caf_options_(const char *function, const char *file);
CAF_API_ const CafType_ *const *caf_uses_(const CafType_ *const *types, size_t size);
CAF_API_ void caf_system_(void (*function)(void), bool is_first_tick, CafSystemOptions options);
CAF_API_ bool caf_group_priority_(int32_t priority);
CAF_API_ bool caf_group_scenes_(const char *pattern);
CAF_API_ void caf_group_end_(const bool *group);
