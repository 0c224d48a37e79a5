/// Messages between systems, guests and the engine. A system names the events that it reads in `CAF_USES`.
#pragma once

#include "types.h"

/// Publishes an event. Later systems read it in this tick, and the others, this one included, in the next.
#define caf_publish(...) caf_publish_with_priority(0, __VA_ARGS__)
/// Publishes an event that is read before those of a lower priority.
#define caf_publish_with_priority(priority, ...) CAF_PASS_(caf_publish_, (priority, ), __VA_ARGS__)

/// Runs the block after it with a `const E *` to each event that was published since the system last ran.
#define CAF_EACH_EVENT(E, event) CAF_READER_(const E, event, false)
/// The same with an `E *` to each that is not yet cancelled. Systems that have yet to read it see what is changed.
#define CAF_INTERCEPT(E, event) CAF_READER_(E, event, true)
/// In one of those blocks: hides its event from the systems that have yet to read it.
#define caf_cancel(event) caf_cancel_(&event##_reader_)
/// How many events of a type there are.
#define caf_event_count(E) caf_event_count_(CAF_TYPE_(E))
/// Stops this system from getting these events, until it subscribes again.
#define caf_unsubscribe(E) caf_set_subscribed_(CAF_TYPE_(E), false)
/// Gets them again, from those published after this call.
#define caf_subscribe(E) caf_set_subscribed_(CAF_TYPE_(E), true)

typedef struct CafReader_ {
    struct CafInbox_ *inbox;
    // What an interception compares with.
    void *before;
    uint32_t next;
    // Whether an event may have been changed and not yet handed back.
    bool is_open;
    bool is_over;
} CafReader_;

// clang-format off
#define CAF_READER_(E, event, intercepts)                                                                   \
    for (CafReader_ event##_reader_ __attribute__((cleanup(caf_reader_end_))) = caf_reader_(CAF_TYPE_(E), intercepts); \
         !event##_reader_.is_over; event##_reader_.is_over = true)                                          \
        for (E *event __attribute__((unused)); (event = (E *)caf_reader_next_(&event##_reader_));)
// clang-format on
CAF_API_ void caf_publish_(int32_t priority, const CafType_ *type, const void *event);
CAF_API_ CafReader_ caf_reader_(const CafType_ *type, bool intercepts);
CAF_API_ void *caf_reader_next_(CafReader_ *reader);
CAF_API_ void caf_reader_end_(CafReader_ *reader);
CAF_API_ void caf_cancel_(CafReader_ *reader);
CAF_API_ uint32_t caf_event_count_(const CafType_ *type);
CAF_API_ void caf_set_subscribed_(const CafType_ *type, bool subscribed);
