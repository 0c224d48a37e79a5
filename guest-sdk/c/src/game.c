#include "internal.h"

void caf_game_quit(void) {
    HOST(game_quit)();
}

void caf_game_set_fullscreen(bool fullscreen) {
    HOST(game_set_fullscreen)(fullscreen);
}

bool caf_game_is_fullscreen(void) {
    return HOST(game_is_fullscreen)();
}

void caf_game_save_options(void) {
    HOST(game_save_options)();
}

void caf_game_swap(const char *guest, const char *file) {
    MUST(game_swap, STRING(guest), STRING(file));
}

CafMods caf_mods_list(void) {
    HOST(mods_list_info_t) all;
    HOST(mods_list)(&all);
    CafMod *mods = TEMP(CafMod, all.len);
    for (size_t index = 0; index < all.len; index++) {
        HOST(mods_info_t) mod = all.ptr[index];
        mods[index] = (CafMod){TEXT(mod.name), TEXT(mod.version), TEXT(mod.description), (CafModStatus)mod.status,
                               TEXT(mod.reason)};
    }
    return (CafMods){mods, all.len};
}

bool caf_mods_is_enabled(const char *name) {
    return HOST(mods_is_enabled)(STRING(name));
}

void caf_mods_set_enabled(const char *name, bool enabled) {
    MUST(mods_set_enabled, STRING(name), enabled);
}

void caf_mods_set_enabled_here(const char *name, bool enabled) {
    MUST(mods_set_enabled_here, STRING(name), enabled);
}

void caf_mods_refresh(void) {
    HOST(mods_refresh)();
}
