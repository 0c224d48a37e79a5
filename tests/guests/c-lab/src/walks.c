// Queries and events. Each case goes on from the one before it.

#include "lab.h"

// More than two batches.
static const uint32_t COUNT = 10000;

static void crowd(void) {
    for (uint32_t index = 0; index < COUNT; index++) {
        CafEntity entity = caf_spawn(caf_make(Number, .value = index));
        if (index % 10 == 0) caf_insert(entity, caf_make(Bonus, .value = index), caf_make(Mark));
    }
    for (int32_t strength = 1; strength <= 3; strength++) caf_publish((Ping){strength});
    caf_publish(caf_make(Knock));
    caf_publish(caf_make(Knock));
}

static uint64_t total(void) {
    uint64_t sum = 0;
    CAF_EACH(Numbers, it) {
        assert((it.bonus != NULL) == (it.mark != NULL));
        sum += it.number->value + (it.bonus ? it.bonus->value : 0);
    }
    return sum;
}

static void add_to_first(void) {
    CAF_EACH(Numbers, it) {
        it.number->value++;
        return;
    }
}

static void walks(void) {
    uint64_t before = total();
    uint32_t seen = 0;
    Number number;
    assert(caf_count(Numbers) == COUNT && before == 49995000 + 4995000);
    CAF_EACH(Numbers, it) {
        if (++seen % 2) continue;
        it.number->value++;
        assert(!caf_try_get(*it.entity, &number) && *caf_last_error());
        if (seen == 6000) break;
    }
    add_to_first();
    CAF_EACH_BATCH(Numbers, batch) {
        for (uint32_t index = 0; batch.bonus && index < batch.count; index++) batch.bonus[index].value++;
    }
    CAF_EACH_BATCH(Numbers, batch) {
        batch.number[0].value++;
        break;
    }
    assert(seen == 6000 && total() == before + 3000 + 1 + 1000 + 1);

    const Numbers *first = caf_first(Numbers);
    NumbersRows rows = caf_rows(Numbers);
    assert(rows.count == COUNT && rows.items[0].number == first->number && caf_first(Numbers)->number == first->number);
    for (uint32_t index = 0; index < rows.count; index++) {
        rows.items[index].number->value = 2;
        if (rows.items[index].bonus) rows.items[index].bonus->value = 1;
    }
}

static void events(void) {
    int32_t heard = 0, knocks = 0;
    CAF_INTERCEPT(Ping, ping) {
        if (ping->strength == 1) {
            caf_cancel(ping);
            continue;
        }
        ping->strength *= 10;
        break;
    }
    CAF_INTERCEPT(Ping, ping) heard += ping->strength;
    CAF_EACH_EVENT(Knock, knock) knocks++;
    assert(heard == 23 && knocks == 2 && caf_event_count(Ping) == 3);
}

// What a busy game does in a tick.
static void churn(void) {
    total();
    for (int round = 0; round < 200; round++) {
        const CafValue *value = caf_value_parse("[1, {\"a\": \"b\"}]");
        caf_store_set(CAF_STORE_SESSION, caf_scenes_current(), value);
        assert(!caf_value_parse("[1") && caf_temp(10000) && caf_rows(Numbers).count == COUNT);
    }
}

bool run_walks(const char *cue) {
    if (SAME(cue, "crowd")) crowd();
    else if (SAME(cue, "walks")) walks(), events();
    else if (SAME(cue, "handed back")) assert(total() == 2 * COUNT + COUNT / 10);
    else if (SAME(cue, "churn")) churn();
    else return false;
    return true;
}
