/// The running game and its mods. Requests take effect after the tick.
#pragma once

#include "values.h"

/// Ends the game.
CAF_API_ void caf_game_quit(void);
/// Fills the screen, or goes back to a window.
CAF_API_ void caf_game_set_fullscreen(bool fullscreen);
/// Whether that is what the game or the player has last asked for.
CAF_API_ bool caf_game_is_fullscreen(void);
/// Keeps the volumes, the bindings and whether the screen is filled for later runs.
CAF_API_ void caf_game_save_options(void);
/// Swaps the code of one of this scene's guests for another component of the package. `CafOnSwapped` tells how it went.
CAF_API_ void caf_game_swap(const char *guest, const char *file);

/// Whether a mod runs.
typedef enum CafModStatus : uint8_t {
    CAF_MOD_STATUS_ON,
    CAF_MOD_STATUS_OFF,
    /// Its package is broken or there twice, or its dependencies are not met.
    CAF_MOD_STATUS_SKIPPED,
    /// Its code did not load or start, or kept faulting.
    CAF_MOD_STATUS_FAILED,
} CafModStatus;

/// One mod. All its text is a stranger's, so never pass it as a format.
typedef struct CafMod {
    const char *name, *version, *description;
    CafModStatus status;
    /// Why it is skipped or has failed.
    const char *reason;
} CafMod;

typedef struct CafMods {
    const CafMod *items;
    uint32_t count;
} CafMods;

/// The mods in load order, and then those that have no place in it.
CAF_API_ CafMods caf_mods_list(void);
/// Whether a mod is on in this scene.
CAF_API_ bool caf_mods_is_enabled(const char *name);
/// Turns a mod on or off in every scene, and for later runs. It faults if there is no such mod.
CAF_API_ void caf_mods_set_enabled(const char *name, bool enabled);
/// The same in this scene alone.
CAF_API_ void caf_mods_set_enabled_here(const char *name, bool enabled);
/// Looks again for mods that were added, changed or deleted.
CAF_API_ void caf_mods_refresh(void);
