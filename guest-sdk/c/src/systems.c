#include "internal.h"

#define MAX_GROUPS 16

typedef enum Hook : uint8_t { HOOK_START, HOOK_RESUME, HOOK_STOP, HOOK_KINDS } Hook;

typedef struct Systems {
    System *items;
    uint32_t count;
} Systems;

/// A block of `CAF_WITH_PRIORITY` or `CAF_IN_SCENES`.
typedef struct Group {
    int32_t priority;
    const char *scenes;
} Group;

typedef struct Ending {
    void (*function)(void *);
    void *data;
    struct Ending *next;
} Ending;

Call caf_call_;
uint64_t caf_call_number_;

static Systems systems, hooks[HOOK_KINDS];
static Group groups[MAX_GROUPS + 1] = {{CAF_PRIORITY_DEFAULT, NULL}};
static uint32_t group_depth;
static bool is_set_up, has_started;
static Mark empty_temp;

/// A copy of a string of the set-up, which may come from `caf_format` or a buffer that is used again.
static const char *lasting(const char *text) {
    size_t size = text ? caf_string_(text).len + 1 : 0;
    return text ? memcpy(caf_resize_(NULL, size, 1), text, size) : NULL;
}

static bool open_group(Group group) {
    if (group_depth == MAX_GROUPS) caf_misuse_("groups of systems nest more than %d deep", MAX_GROUPS);
    groups[++group_depth] = group;
    return true;
}

bool caf_group_priority_(int32_t priority) {
    return open_group((Group){priority, NULL});
}

bool caf_group_scenes_(const char *pattern) {
    return open_group((Group){groups[group_depth].priority, pattern});
}

void caf_group_end_(const bool *group) {
    (void)group;
    group_depth--;
}

CafSystemOptions caf_options_(const char *function, const char *file) {
    static const CafType_ *const nothing[] = {NULL};
    return (CafSystemOptions){
        .priority = groups[group_depth].priority, .uses_ = nothing, .function_ = function, .file_ = file};
}

const CafType_ *const *caf_uses_(const CafType_ *const *types, size_t size) {
    for (const CafType_ *const *type = types; *type; type++) {
        if ((*type)->role == CAF_ROLE_QUERY_ || (*type)->role == CAF_ROLE_EVENT_) continue;
        caf_misuse_("CAF_USES takes queries and events, and `%s` is neither", (*type)->title);
    }
    return (const CafType_ *const *)memcpy(caf_resize_(NULL, size, 1), (const void *)types, size);
}

static void add_to(Systems *list, System system) {
    if (is_set_up) caf_misuse_("systems and hooks can be added only in `caf_setup`");
    for (uint32_t depth = 0; depth <= group_depth; depth++) {
        const char *pattern = depth ? groups[depth].scenes : system.options.scenes;
        if (pattern) *APPEND(system.scenes, system.scene_count) = lasting(pattern);
    }
    if (system.scene_count && system.options.replaces) {
        caf_misuse_(
            "`%s` replaces a system, and so runs in every scene; give its guest `scenes` in caffeine.toml instead",
            system.options.name ? system.options.name : system.options.function_);
    }
    *APPEND(list->items, list->count) = system;
}

void caf_system_(void (*function)(void), bool is_first_tick, CafSystemOptions options) {
    options.name = lasting(options.name);
    options.before = lasting(options.before);
    options.after = lasting(options.after);
    options.replaces = lasting(options.replaces);
    options.always |= is_first_tick;
    add_to(&systems, (System){.function = function, .options = options, .is_first_tick = is_first_tick});
}

static void do_nothing(void) {}

void caf_order(const char *first, const char *second) {
    static uint32_t count;
    const char *name = ++count == 1 ? "order" : caf_format("order%u", count);
    caf_system(do_nothing, .name = name, .after = first, .before = second);
}

void caf_on_start(void (*function)(void)) {
    add_to(&hooks[HOOK_START], (System){.function = function});
}

void caf_on_resume(void (*function)(void)) {
    add_to(&hooks[HOOK_RESUME], (System){.function = function});
}

CafResumeReason caf_resume_reason(void) {
    if (!caf_call_.resume_reason) caf_misuse_("only a function of `caf_on_resume` has a `caf_resume_reason`");
    return (CafResumeReason)caf_call_.resume_reason;
}

void caf_on_stop(void (*function)(void)) {
    add_to(&hooks[HOOK_STOP], (System){.function = function});
}

uint32_t caf_used_(const CafType_ *type, CafRole_ role) {
    caf_index_(type, role);
    const System *system = caf_call_.system;
    if (!system) caf_misuse_("a hook cannot use `%s`; a system can, and so can `caf_on_first_tick`", type->title);
    uint32_t place = 0;
    for (const CafType_ *const *used = system->options.uses_; *used; used++) {
        if ((*used)->role != role) continue;
        if (*used == type || (role == CAF_ROLE_QUERY_ && (*used)->item == type->item)) return place;
        place++;
    }
    caf_misuse_("the system `%s` uses `%s`, which is not in its CAF_USES", system->options.name, type->title);
}

void caf_refuse_in_parallel_(const char *deed, const CafType_ *type) {
    if (!caf_call_.system || !caf_call_.system->options.parallel) return;
    caf_misuse_("the system `%s` is parallel, so it cannot %s `%s`", caf_call_.system->options.name, deed, type->title);
}

void caf_at_return_(void (*function)(void *), void *data) {
    Ending *ending = TEMP(Ending, 1);
    *ending = (Ending){function, data, caf_call_.endings};
    caf_call_.endings = ending;
}

static void end_call(void) {
    for (Ending *ending = caf_call_.endings; ending; ending = ending->next) ending->function(ending->data);
    caf_call_ = (Call){};
    caf_call_number_++;
    caf_error_[0] = 0;
    caf_release_(&empty_temp);
}

__attribute__((constructor(101))) static void prepare(void) {
    empty_temp = (Mark){&caf_temp_, caf_temp_};
    // The engine gathers lines. A buffer here would hold them back past the call, or lose them in a fault.
    setvbuf(stdout, NULL, _IONBF, 0);
}

/// On first use, because the instances of a parallel system get nothing but `run`.
static void set_up(void) {
    if (is_set_up) return;
    caf_number_types_();
    caf_setup();
    caf_name_systems_(systems.items, systems.count);
    is_set_up = true;
}

static bool fits(const char *pattern, const char *text) {
    for (const char *star = NULL, *resume = text; *text;) {
        if (*pattern == '*') star = ++pattern, resume = text;
        else if (*pattern == *text) pattern++, text++;
        else if (star) pattern = star, text = ++resume;
        else return false;
    }
    return !pattern[strspn(pattern, "*")];
}

static bool is_due(const System *system) {
    if (system->is_first_tick && caf_time().tick != 0) return false;
    if (!system->scene_count) return true;
    const char *path = caf_scenes_current(), *colon = strchr(path, ':');
    for (uint32_t index = 0; index < system->scene_count; index++) {
        if (!fits(system->scenes[index], path) && !(colon && fits(system->scenes[index], colon + 1))) return false;
    }
    return true;
}

static void run_hooks(Hook hook) {
    set_up();
    for (uint32_t index = 0; index < hooks[hook].count; index++) {
        if (is_due(&hooks[hook].items[index])) hooks[hook].items[index].function();
    }
    end_call();
}

// The bindings free what these give to the engine.

void exports_caffeine_engine_lifecycle_declare(guest_string_t *declaration) {
    set_up();
    Buffer json = {};
    caf_declare_(&json, systems.items, systems.count);
    *declaration = (guest_string_t){json.bytes, json.size};
    end_call();
}

void exports_caffeine_engine_lifecycle_start(exports_caffeine_engine_lifecycle_start_reason_t reason) {
    has_started = true;
    caf_call_.resume_reason = reason;
    run_hooks(reason == EXPORTS_CAFFEINE_ENGINE_LIFECYCLE_START_REASON_FRESH ? HOOK_START : HOOK_RESUME);
}

void exports_caffeine_engine_lifecycle_run(uint32_t system) {
    set_up();
    caf_call_.system = &systems.items[system];
    if (is_due(caf_call_.system)) caf_call_.system->function();
    end_call();
}

void exports_caffeine_engine_lifecycle_save(guest_list_u8_t *state) {
    set_up();
    Buffer saved = {};
    caf_save_states_(&saved);
    *state = (guest_list_u8_t){saved.bytes, saved.size};
    end_call();
}

bool exports_caffeine_engine_lifecycle_restore(guest_list_u8_t *state, guest_string_t *error) {
    set_up();
    Buffer cause = {};
    bool is_restored = caf_restore_states_(state->ptr, state->len, has_started);
    if (!is_restored) caf_put_(&cause, caf_error_, caf_valid_size_(caf_error_));
    *error = (guest_string_t){cause.bytes, cause.size};
    end_call();
    return is_restored;
}

void exports_caffeine_engine_lifecycle_stop(void) {
    run_hooks(HOOK_STOP);
}

/// The bindings refer to an object that holds the WIT. `caffeine build` adds that to the module instead.
void __component_type_object_force_link_guest(void) {} // NOLINT(bugprone-reserved-identifier)
