// Seeded properties of the ways in and out of a value.

#include "lab.h"

CAF_RECORD(Weapon,
    (const char *, name),
    (float, damage, 2),
    (CafColor, glow),
    (CafAsset, icon),
    (Mood, mood),
    (const CafValue *, extra));
CAF_TYPEDEF(Weapons, CAF_SLICE(Weapon));
CAF_DATA_FILE(Weapons, weapons, "data/weapons.json");
CAF_TYPEDEF(Counts, CAF_LIST(int16_t, 4));

// Of any length, so that each form of a number is met.
static uint64_t any_bits(void) {
    uint64_t bits = caf_random_bits() >> caf_random_index(64);
    return caf_random_chance(0.5f) ? bits : ~bits;
}

static float any_float(void) {
    return caf_random_chance(0.1f) ? -INFINITY : caf_random_range(-1e6f, 1e6f);
}

static void fill_text(char *text, size_t size) {
    static const char *const letters[] = {"a", "\"", "é", "€", "🎮"};
    memset(text, 0, size);
    for (size_t end = 0, most = caf_random_index(size + 1);;) {
        const char *letter = letters[caf_random_index(5)];
        if (end + strlen(letter) > most) return;
        while (*letter) text[end++] = *letter++;
    }
}

static Sample any_sample(void) {
    Sample sample =
        caf_make(Sample, .flag = caf_random_chance(0.5f), .i8 = (int8_t)any_bits(), .u16 = (uint16_t)any_bits(),
                 .i32 = (int32_t)any_bits(), .u32 = (uint32_t)any_bits(), .i64 = (int64_t)any_bits(), .u64 = any_bits(),
                 .single = any_float(), .precise = any_float() / 3.0, .deep.z = any_float(), .tint.a = any_float(),
                 .cell.y = (int32_t)any_bits(), .box.width = any_float(), .timer.elapsed = any_float(),
                 .mood = (Mood)caf_random_index(3));
    fill_text(sample.motto, 300);
    for (uint32_t left = caf_random_index(21); left; left--) {
        assert(caf_list_push(sample.slots, caf_make(Slot, .weight = any_float())));
    }
    sample.words[1].count = 1;
    fill_text(sample.words[1].items[0], 3);
    return sample;
}

static void check_equal(const Sample *a, const Sample *b) {
    assert(a->flag == b->flag && a->i8 == b->i8 && a->u16 == b->u16 && a->i32 == b->i32 && a->u32 == b->u32);
    assert(a->i64 == b->i64 && a->u64 == b->u64 && a->single == b->single && a->precise == b->precise);
    assert(caf_vec3_equal(a->deep, b->deep) && b->turn.w == 1 && a->tint.a == b->tint.a && a->cell.y == b->cell.y);
    assert(a->box.width == b->box.width && a->timer.elapsed == b->timer.elapsed && a->mood == b->mood);
    assert(SAME(a->motto, b->motto) && a->slots.count == b->slots.count && b->words[1].count == 1);
    assert(strncmp(a->words[1].items[0], b->words[1].items[0], 3) == 0);
    for (uint32_t index = 0; index < a->slots.count; index++) {
        assert(a->slots.items[index].weight == b->slots.items[index].weight && b->slots.items[index].count == 1);
    }
}

static void round_trips(void) {
    for (int round = 0; round < 100; round++) {
        Sample sample = any_sample(), stored, component, retold;
        const CafValue *tree;
        caf_store_set(CAF_STORE_SESSION, "sample", sample);
        assert(caf_store_get(CAF_STORE_SESSION, "sample", &stored) &&
               caf_store_get(CAF_STORE_SESSION, "sample", &tree));
        caf_store_set(CAF_STORE_SESSION, "sample", tree);
        assert(caf_store_get(CAF_STORE_SESSION, "sample", &retold) && caf_get(caf_spawn(sample), &component));
        check_equal(&sample, &stored);
        check_equal(&sample, &retold);
        check_equal(&sample, &component);
    }
}

// A scene's result is the one way to give the SDK bytes of the test's own.
static CafOnSceneReturned result;

static const CafOnSceneReturned *result_of(const char *bytes, size_t size) {
    memcpy(result.bytes.items, bytes, result.bytes.count = size);
    return &result;
}
#define READS(bytes, out) caf_scenes_returned(result_of(bytes, sizeof(bytes) - 1), out)

static void foreign(void) {
    Slot slot;
    Counts counts;
    uint8_t byte = 9;
    int64_t wide;
    assert(READS("\x83\xa1x\x92\x81\x01\xc0\xc3\xa5"
                 "count\xcb\x40\x08\0\0\0\0\0\0\xd9\x06weight\xd1\xff\x00",
                 &slot));
    assert(slot.count == 3 && slot.weight == -256);
    assert(READS("\x80", &slot) && slot.count == 1 && slot.weight == 0.25f);
    assert(READS("\xdc\0\x02\xff\xcf\0\0\0\0\0\0\x7f\xff", &counts) && counts.count == 2);
    assert(counts.items[0] == -1 && counts.items[1] == INT16_MAX);
    assert(!READS("\x95\1\2\3\4\5", &counts) && strstr(caf_last_error(), "`Counts` has more than 4 items"));
    assert(!READS("\x91\xcd\x80\0", &counts) &&
           strstr(caf_last_error(), "`Counts[0]` is out of the range of `int16_t`"));
    assert(!READS("\xff", &byte) && !READS("\xcd\1\0", &byte) && !READS("\xc0", &byte) && !READS("", &byte) &&
           byte == 9);
    assert(!READS("\xcf\x80\0\0\0\0\0\0\0", &wide) && !READS("\xca\x3f\xc0\0\0", &wide) && !READS("\xd3\0", &wide));
}

static void garbage(void) {
    static const char good[] = "\x84\xa5slots\x92\x81\xa5"
                               "count\x02\x80\xa5motto\xa2hi\xa4tint\xa4#f00\xa5words\x92\x90\x91\xa1x";
    uint32_t accepted = 0;
    for (int round = 0; round < 2000; round++) {
        Sample sample;
        const CafValue *tree;
        result_of(good, sizeof good - 1 - (round % 4 ? 0 : caf_random_index(sizeof good)));
        result.bytes.items[caf_random_index(sizeof good)] = (uint8_t)caf_random_bits();
        bool is_tree = caf_scenes_returned(&result, &tree);
        if (!caf_scenes_returned(&result, &sample)) continue;
        assert(is_tree && sample.slots.count <= 20 && sample.motto[300] == 0 && sample.mood <= MOOD_ODD);
        accepted++;
    }
    assert(accepted > 100 && accepted < 1900);
    const CafValue *tree;
    memset(result.bytes.items, 0x91, result.bytes.count = sizeof result.bytes.items);
    assert(!caf_scenes_returned(&result, &tree) && strstr(caf_last_error(), "nests too deep"));
}

static void files(void) {
    const Weapon *all = weapons()->items;
    assert(weapons()->count == 2 && SAME(all[0].name, "épée 🗡") && all[0].damage == 2 &&
           all[0].mood == MOOD_VERY_CROSS);
    assert(all[0].glow.r == 1 && NEAR(all[0].glow.a, 8.0f / 15) &&
           SAME(caf_assets_path(all[0].icon), "data/weapons.json"));
    assert(caf_value_get(all[0].extra, "a")->items[0].integer == 1 && all[1].extra->kind == CAF_VALUE_NULL);
    assert(all[1].glow.g == 0.5f && all[1].glow.a == 1 && all[1].damage == INFINITY && !all[1].icon);
    Weapons unfit;
    assert(!caf_assets_read_json("data/unfit.json", &unfit));
    assert(SAME(caf_last_error(), "data/unfit.json: `Weapons[1]` has no field `nmae`"));
    assert(SAME(caf_assets_read_text("data/wide.txt"), "é\n🎮") && !caf_assets_read_text("data/none.txt"));
    assert(!caf_value_parse("{\n \"é\" 1 }") && SAME(caf_last_error(), "expected `:` at line 2 column 6"));
    const char *broken[] = {"",        "[1",  "[,]", "01",   "1.",     "-",   "\"\\ud800\"",
                            "\"\\x\"", "\"a", "1 2", "/* 1", "{1: 2}", "\"\\"};
    for (size_t index = 0; index < sizeof broken / sizeof *broken; index++) assert(!caf_value_parse(broken[index]));
}

static const char *quoted(const char *text) {
    const char *json = "\"";
    for (; *text; text++) json = caf_format(strchr("\"\\\n", *text) ? "%s\\u%04x" : "%s%c", json, *text);
    return caf_format("%s\"", json);
}

static const char *json_of(const CafValue *value) {
    bool is_map = value->kind == CAF_VALUE_MAP;
    const char *items = "";
    for (uint32_t index = 0; index < value->count; index++) {
        const char *key = is_map ? caf_format("%s:", quoted(value->items[index].key)) : "";
        items = caf_format("%s%s%s%s", items, index ? "," : "", key, json_of(&value->items[index]));
    }
    switch (value->kind) {
    case CAF_VALUE_NULL: return "null";
    case CAF_VALUE_BOOL: return value->boolean ? "true" : "false";
    case CAF_VALUE_INTEGER: return caf_format(value->number < 0 ? "%lld" : "%llu", value->integer);
    case CAF_VALUE_FLOAT: return caf_format("%.17e", value->number);
    case CAF_VALUE_TEXT: return quoted(value->text);
    default: return caf_format(is_map ? "{%s}" : "[%s]", items);
    }
}

static void echo(const char *json) {
    const CafValue *value = caf_value_parse(json);
    caf_store_set(CAF_STORE_SESSION, "echo", value);
    assert(caf_store_get(CAF_STORE_SESSION, "echo", &value));
    answer(json_of(value));
}

bool run_codecs(const char *cue) {
    if (SAME(cue, "round trips")) round_trips();
    else if (SAME(cue, "foreign")) foreign();
    else if (SAME(cue, "garbage")) garbage();
    else if (SAME(cue, "files")) files();
    else if (cue[0] == '[') echo(cue);
    else return false;
    return true;
}
