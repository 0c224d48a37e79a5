#include "internal.h"

typedef struct CafInbox_ {
    const CafType_ *type;
    uint32_t index, count;
    uint8_t *events;
    bool *cancelled;
    struct CafInbox_ *next;
} Inbox;

void caf_publish_(int32_t priority, const CafType_ *type, const void *event) {
    HOST(events_publish)(caf_index_(type, CAF_ROLE_EVENT_), priority, BYTES(event, type->size));
}

/// It is read once in a call, so that the system's own changes stay in it.
static Inbox *inbox_of(const CafType_ *type) {
    for (Inbox *inbox = caf_call_.inboxes; inbox; inbox = inbox->next) {
        if (inbox->type == type) return inbox;
    }
    uint32_t index = caf_used_(type, CAF_ROLE_EVENT_), count = HOST(events_count)(index);
    guest_list_u8_t events = {};
    if (count) HOST(events_read)(index, &events);
    Inbox *inbox = TEMP(Inbox, 1);
    *inbox = (Inbox){type, index, count, events.ptr, caf_temp(count), caf_call_.inboxes};
    return caf_call_.inboxes = inbox;
}

CafReader_ caf_reader_(const CafType_ *type, bool intercepts) {
    Inbox *inbox = inbox_of(type);
    if (intercepts) caf_refuse_in_parallel_("intercept", type);
    return (CafReader_){.inbox = inbox, .before = intercepts ? caf_take_(&caf_temp_, 1, type->size) : NULL};
}

void caf_reader_end_(CafReader_ *reader) {
    const Inbox *inbox = reader->inbox;
    if (!reader->is_open) return;
    reader->is_open = false;
    uint32_t index = reader->next - 1, size = inbox->type->size;
    const uint8_t *event = inbox->events + index * size;
    if (!inbox->cancelled[index] && memcmp(event, reader->before, size) != 0) {
        HOST(events_edit)(inbox->index, index, BYTES(event, size));
    }
}

void *caf_reader_next_(CafReader_ *reader) {
    const Inbox *inbox = reader->inbox;
    caf_reader_end_(reader);
    while (reader->before && reader->next < inbox->count && inbox->cancelled[reader->next]) reader->next++;
    if (reader->next == inbox->count) return NULL;
    uint8_t *event = inbox->events + reader->next++ * inbox->type->size;
    if (reader->before) {
        memcpy(reader->before, event, inbox->type->size);
        reader->is_open = true;
    }
    return event;
}

void caf_cancel_(CafReader_ *reader) {
    reader->inbox->cancelled[reader->next - 1] = true;
    HOST(events_cancel)(reader->inbox->index, reader->next - 1);
}

uint32_t caf_event_count_(const CafType_ *type) {
    return HOST(events_count)(caf_used_(type, CAF_ROLE_EVENT_));
}

void caf_set_subscribed_(const CafType_ *type, bool subscribed) {
    HOST(events_set_subscribed)(caf_used_(type, CAF_ROLE_EVENT_), subscribed);
}
