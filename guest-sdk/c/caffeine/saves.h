/// Saved games in named slots, and values by key that outlast a scene.
///
/// A value is a number, a string or of a declared type. A function that reads one gives `false` and leaves `*out` as it
/// is if there is none, and logs one of another type.
#pragma once

#include "types.h"

/// Saves the game as it is at the end of this tick. `CafOnSaved` tells how that went.
#define caf_saves_save(slot) caf_saves_save_(slot, false, 0, 0)
/// For a pause menu: the same without this scene, unless it is the only one, and without any change of scene.
#define caf_saves_save_below(slot) caf_saves_save_(slot, true, 0, 0)
/// Each does the same, with a summary of up to 4 KiB for a menu.
#define caf_saves_save_with(slot, ...) CAF_PASS_(caf_saves_save_, (slot, false, ), __VA_ARGS__)
#define caf_saves_save_below_with(slot, ...) CAF_PASS_(caf_saves_save_, (slot, true, ), __VA_ARGS__)
/// Reads the summary of a slot into `*out`.
#define caf_saves_summary(slot, out) caf_saves_summary_(slot, CAF_TYPE_(*(out)), out)
/// Replaces all scenes with a saved game. It is a change of scene, and takes a transition in the same way.
CAF_API_ void caf_saves_load(const char *slot);
/// Deletes a saved game, if there is one.
CAF_API_ void caf_saves_delete(const char *slot);
/// The slots that hold a game, by name.
CAF_API_ CafStrings caf_saves_slots(void);
/// Whether a slot holds a game.
CAF_API_ bool caf_saves_exists(const char *slot);
/// When a slot was saved, in seconds since 1970 (UTC), or 0.
CAF_API_ uint64_t caf_saves_saved_at(const char *slot);

/// One of the package's two stores.
typedef enum CafStore : uint8_t {
    /// Lasts from scene to scene, and is part of a saved game.
    CAF_STORE_SESSION,
    /// Lasts from run to run, whichever saved game is loaded.
    CAF_STORE_PERSISTENT,
} CafStore;

/// Reads the value of a key into `*out`.
#define caf_store_get(store, key, out) caf_store_get_(store, key, CAF_TYPE_(*(out)), out)
/// Sets the value of a key. It faults if the key is over 256 bytes or the store over 16 MiB, and in a parallel system.
#define caf_store_set(store, key, ...) ((void)CAF_PASS_(caf_store_set_, (store, key, false, ), __VA_ARGS__))
/// The same, with `false` for the limits.
#define caf_store_try_set(store, key, ...) CAF_PASS_(caf_store_set_, (store, key, true, ), __VA_ARGS__)
/// Removes a key.
CAF_API_ void caf_store_remove(CafStore store, const char *key);
/// The keys that begin with `prefix`, in order.
CAF_API_ CafStrings caf_store_keys(CafStore store, const char *prefix);
/// Removes every key, as for a new game.
CAF_API_ void caf_store_clear(CafStore store);

CAF_API_ void caf_saves_save_(const char *slot, bool is_below, const CafType_ *type, const void *summary);
CAF_API_ bool caf_saves_summary_(const char *slot, const CafType_ *type, void *out);
CAF_API_ bool caf_store_get_(CafStore store, const char *key, const CafType_ *type, void *out);
CAF_API_ bool caf_store_set_(CafStore store, const char *key, bool may_fail, const CafType_ *type, const void *value);
