// The test reads this file: each case must fault on its line, with the words of its comment.

#include "lab.h"

#define CASE(name) if (SAME(cue, name))

CAF_QUERY(Marks, CAF_READ(Mark, mark));
CAF_DATA_FILE(Slot, missing, "data/missing.json");

// The compiler cannot know these.
static int *volatile wild_pointer = (int *)0xfffffff0, *volatile null_pointer;
static volatile int five = 5, zero;

__attribute__((noinline)) static int descend(int depth) {
    volatile char room[1 << 16];
    return room[depth & 15] = (char)(depth > 1000 * five ? 0 : descend(depth + 1));
}

// clang-format off
bool run_faults(const char *cue) {
    static CafEntity entity;
    int few[4] = {};
    Number number;
    CASE("prepare") return (entity = caf_spawn(caf_make(Number)));
    CASE("overflow") return descend(0);
    CASE("assert") assert(five < 4); // assert(five < 4)
    CASE("row") caf_mat4_at(CAF_MAT4_IDENTITY, five, 0); // a matrix has no row 5, column 0
    CASE("fail") caf_fail("%d too many", five); // : 5 too many
    CASE("abort") abort(); // it called `abort`
    CASE("abort again") abort(); // it called `abort`
    CASE("exit") exit(1); // it called `exit`
    CASE("wild") *wild_pointer = 1; // a bad pointer
    CASE("null") *null_pointer = 1; // a null pointer
    CASE("index") few[five] = 1; // outside its array
    CASE("divide") five /= zero; // divide by zero
    CASE("unused query") return caf_count(Marks); // `lab` uses `Marks`, which is not in its CAF_USES
    CASE("unused event") caf_ui_clicked("Go"); // `CafOnClick`, which is not in its CAF_USES
    CASE("role") caf_spawn(caf_make(Score)); // `Score` is used as a CAF_COMPONENT
    CASE("action") caf_input_action("Jmup"); // `Jump`
    CASE("no string") caf_find((const char *)null_pointer); // is NULL
    CASE("bad string") caf_find("\xc3("); // is not UTF-8
    CASE("held") CAF_EACH(Numbers, it) caf_get(*it.entity, &number); // `lab.Number`
    CASE("nested") CAF_EACH(Numbers, a) CAF_EACH(Numbers, b) {} // two walks write
    CASE("late") caf_on_stop(add_cpp); // only in `caf_setup`
    CASE("reason") caf_resume_reason(); // only a function of `caf_on_resume`
    CASE("category") caf_info_in("x] [engine", "hello"); // `x] [engine` is not a valid name
    CASE("range") caf_random_int(2, 1); // the empty range
    CASE("nameless") caf_named("Nobody"); // no entity is named `Nobody`
    CASE("placeless") caf_position(entity); // has no `Position2D`
    CASE("file") missing(); // data/missing.json
    CASE("state") caf_machine_event(caf_machine_new(), "run", 1, "step"); // `run` is not among the machine's states
    CASE("greedy") caf_temp(SIZE_MAX); // more than a guest can have
    return few[zero];
}
