// C++ beside C, with the same types and the standard library.

#include "lab.h"

#include <algorithm>
#include <format>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace game {

CAF_COMPONENT(Rocket, (CafVec2, heading, {0, 1}), (CAF_TEXT(8), label, "new"), (CAF_LIST(Slot, 2), cargo));
CAF_QUERY(Rockets, CAF_WRITE(Rocket, rocket), CAF_ENTITY(entity), CAF_WITHOUT(Mark));

// A constructor may use the types.
const std::vector<Sample> SAMPLES = {[] { return caf_make(Sample, .u16 = 3); }()};

void steer() {
    CAF_EACH(Rockets, it) it.rocket->heading += caf_vec2(2, 0) * 0.5f;
}

void containers() {
    volatile unsigned __int128 wide = (unsigned __int128)1 << 100, divisor = 7;
    assert(std::format("{:.2f} {}", 0.5, (int)(wide % divisor)) == "0.50 2");
    std::map<std::string, std::unique_ptr<int>> sorted;
    std::unordered_map<CafEntity, std::string> names;
    for (std::string name : {"b", "a"}) {
        sorted[name] = std::make_unique<int>(1);
        names[caf_spawn(caf_name(name.c_str()), caf_make(Rocket, .label = "old", .heading.x = 2))] = name;
    }
    Rocket rocket = caf_make(Rocket);
    caf_list_push(rocket.cargo, {2, 0.5f});
    caf_store_set(CAF_STORE_SESSION, "rocket", rocket);
    caf_store_set(CAF_STORE_SESSION, "word", "literal");
    const char *word;
    assert(caf_store_get(CAF_STORE_SESSION, "word", &word) && caf_store_get(CAF_STORE_SESSION, "rocket", &rocket));
    CAF_EACH_EVENT(Ping, ping) caf_fail("%d", ping->strength);
    CafEntity button = caf_ui_button(CAF_NO_ENTITY, word, .place.size = caf_vec2(9, 9), .name = "Go");
    CAF_UPDATE(button, CafButton, own) own->selected = caf_physics_overlap_circle(caf_vec2(0, 0), 1, .mask = 1).count;
    caf_draw_text(caf_vec2(0, 0), word, CAF_RED, .style.bold = true);
    caf_machine_state(caf_machine_new(), "idle", .speed = 2);
    std::cout << sorted.begin()->first << ' ' << names.size() << ' ' << word << ' ' << rocket.cargo.items[0].weight
              << ' ' << SAMPLES[0].motto << ' ' << caf_count(Numbers) << '\n';
}

template <class V> void arithmetic(V one, V x) {
    V v = (one + x) * 6 - x;
    assert(v.x == 11 && v.y == 6 && v / 2 == 0.5f * v && v * v / v == v && -v + v == V{});
    v += x, v /= 3, v -= one, v *= 2;
    assert(v.x == 6 && v.y == 2);
}

void operators() {
    arithmetic(CAF_VEC2_ONE, CAF_VEC2_X);
    arithmetic(CAF_VEC3_ONE, CAF_VEC3_X);
    arithmetic(CAF_VEC4_ONE, CAF_VEC4_X);
    CafMat4 moved = caf_mat4_from_translation({1, 2, 3}) * caf_mat4_from_scale({2, 2, 2}) * CAF_MAT4_IDENTITY;
    assert(moved * CAF_VEC4_ONE == caf_vec4(3, 4, 5, 1) && CAF_QUAT_IDENTITY * CAF_VEC3_Z == CAF_VEC3_Z);
}

__attribute__((noinline)) int beyond(const std::vector<int> &numbers) {
    return numbers.at(numbers.size());
}

void update() {}

} // namespace game

bool run_cpp(const char *cue) {
    if (SAME(cue, "containers")) game::containers();
    else if (SAME(cue, "operators")) game::operators();
    else if (SAME(cue, "beyond")) return game::beyond({1});
    else return false;
    return true;
}

void add_cpp() {
    CAF_WITH_PRIORITY(CAF_PRIORITY_AFTER_MOVEMENT) {
        caf_system(game::steer, CAF_USES(game::Rockets), .after = "lab, movement");
        caf_system([] {}, .name = "lambda");
    }
    caf_order("steer", "lambda");
    caf_system(game::update, .before = "main_update");
}
