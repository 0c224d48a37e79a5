/// Values of which there is one: resources, private state and the time.
#pragma once

#include "engine.h"

// clang-format off
/// A copy of a resource.
#define caf_resource(T) ({ T resource_; caf_resource_(CAF_TYPE_(T), &resource_); resource_; })
/// Replaces a resource.
#define caf_set_resource(...) CAF_PASS_(caf_set_resource_, (), __VA_ARGS__)
/// A `T *` through which to change a resource, until the system returns: `caf_edit_resource(Score)->points += 10`.
#define caf_edit_resource(T) ((T *)caf_edit_resource_(CAF_TYPE_(T)))
/// A `T *` to the one value of a `CAF_STATE`. A fault takes it back by up to 60 ticks, so prefer components and
/// resources for whatever must agree with the world. A parallel system has none.
#define caf_state(T) ((T *)caf_state_(CAF_TYPE_(T)))
// clang-format on

/// The resource `CafTime`, which costs next to nothing after the first time in a call.
CAF_API_ CafTime caf_time(void);

/// A timer that fires once.
CAF_API_ CafTimer caf_timer_once(float seconds);
/// One that fires again and again, without drifting, and at most once a tick.
CAF_API_ CafTimer caf_timer_repeating(float seconds);
/// Counts one tick, and tells whether the timer fired. Call it once in each. It follows the time scale.
CAF_API_ bool caf_timer_tick(CafTimer *timer);
/// Counts some seconds, and tells whether the timer fired.
CAF_API_ bool caf_timer_advance(CafTimer *timer, double seconds);
/// Counts from the start again.
CAF_API_ void caf_timer_restart(CafTimer *timer);
/// How far it has come, from 0 to 1.
CAF_API_ float caf_timer_fraction(const CafTimer *timer);

CAF_API_ void caf_resource_(const CafType_ *type, void *out);
CAF_API_ void caf_set_resource_(const CafType_ *type, const void *value);
CAF_API_ void *caf_edit_resource_(const CafType_ *type);
CAF_API_ void *caf_state_(const CafType_ *type);
