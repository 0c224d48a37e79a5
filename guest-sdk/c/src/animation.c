#include "internal.h"

CafClips caf_animation_clips(CafAsset source) {
    guest_list_tuple2_string_f32_t all;
    HOST(animation_clips)(source, &all);
    CafClip *clips = TEMP(CafClip, all.len);
    for (size_t index = 0; index < all.len; index++)
        clips[index] = (CafClip){TEXT(all.ptr[index].f0), all.ptr[index].f1};
    return (CafClips){clips, all.len};
}

CafAsset caf_animation_define_sheet(const char *name, const char *image, const CafFrame *frames, uint32_t count) {
    guest_list_u32_t numbers = {(uint32_t *)frames, count * (sizeof *frames / sizeof(uint32_t))};
    uint64_t asset;
    MUST(animation_define_sheet, STRING(name), STRING(image), &numbers, &asset);
    return (CafAsset)asset;
}

CafAnimator caf_animator_load(const char *path, const char *clip) {
    CafAnimator animator = caf_make(CafAnimator, .sheet = caf_assets_load(path));
    caf_animator_play(&animator, clip);
    return animator;
}

CafAnimator caf_animator_grid(const char *path, CafVec2 frame_size, float fps) {
    return caf_with(caf_animator_load(path, ""), .frame_size = frame_size, .fps = fps);
}

CafLifetime caf_lifetime_seconds(float seconds) {
    return caf_make(CafLifetime, .seconds = seconds);
}

CafLifetime caf_lifetime_of_clip(void) {
    return caf_make(CafLifetime, .ends_with_clip = true);
}

/// The place of a name as the list would hold it, or the end.
static uint32_t parameter_place(const CafAnimationMachine *machine, const char *name,
                                CafAnimationParameter *parameter) {
    uint32_t index = 0;
    caf_set_text(parameter->name, name);
    while (index < machine->parameters.count && strcmp(machine->parameters.items[index].name, parameter->name) != 0)
        index++;
    return index;
}

void caf_animation_set(CafAnimationMachine *machine, const char *name, float value) {
    CafAnimationParameter parameter = {.value = value};
    uint32_t index = parameter_place(machine, name, &parameter);
    if (index < machine->parameters.count) machine->parameters.items[index] = parameter;
    else if (!caf_list_push(machine->parameters, parameter))
        caf_misuse_("`%s` is one parameter more than a machine can have", name);
}

void caf_animation_trigger(CafAnimationMachine *machine, const char *name) {
    caf_animation_set(machine, name, 1);
}

bool caf_animation_get(const CafAnimationMachine *machine, const char *name, float *out) {
    uint32_t index = parameter_place(machine, name, &(CafAnimationParameter){});
    if (index < machine->parameters.count) *out = machine->parameters.items[index].value;
    return index < machine->parameters.count;
}

void caf_animation_go_to(CafAnimationMachine *machine, const char *state) {
    caf_set_text(machine->state, state);
}
