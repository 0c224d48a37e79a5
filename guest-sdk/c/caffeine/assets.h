/// The files of the package. Paths start at the folder of `caffeine.toml`.
///
/// An asset stays in memory while a component or resource holds its handle, or it is retained. Others are dropped when
/// the cache is full, and load again when they are next asked for or used.
#pragma once

#include "types.h"

/// How far a load has come. A background load ends only between ticks.
typedef enum CafLoadStatus : uint8_t {
    CAF_LOAD_STATUS_UNLOADED,
    CAF_LOAD_STATUS_LOADING,
    CAF_LOAD_STATUS_LOADED,
    CAF_LOAD_STATUS_FAILED,
} CafLoadStatus;

/// The bytes of a file.
typedef struct CafBytes {
    const uint8_t *items;
    uint32_t count;
} CafBytes;

/// The handle of a file, which loads in the background. A missing or broken one is logged, and drawn as a placeholder.
CAF_API_ CafAsset caf_assets_load(const char *path);
/// The same, but it has loaded or failed when this returns. It faults in a parallel system.
CAF_API_ CafAsset caf_assets_load_now(const char *path);
/// How far the load has come.
CAF_API_ CafLoadStatus caf_assets_status(CafAsset asset);
/// The same as a number from 0 to 1.
CAF_API_ float caf_assets_progress(CafAsset asset);
/// Why its last load failed, or `NULL`.
CAF_API_ const char *caf_assets_problem(CafAsset asset);
/// The file that a handle stands for, or `NULL`.
CAF_API_ const char *caf_assets_path(CafAsset asset);
/// `image`, `font`, `shader`, `sheet`, `machine`, `map`, `model`, `sound` or `bytes`, or `NULL` until it is loaded.
CAF_API_ const char *caf_assets_kind(CafAsset asset);
/// The size of an image in pixels, which is zero until it is loaded.
CAF_API_ CafIVec2 caf_assets_image_size(CafAsset asset);

/// Keeps an asset in memory until it is released as often, or this scene ends.
CAF_API_ void caf_assets_retain(CafAsset asset);
/// Undoes one of those.
CAF_API_ void caf_assets_release(CafAsset asset);
/// Drops an asset after this tick, unless it is in use.
CAF_API_ void caf_assets_unload(CafAsset asset);
/// Drops every asset that is not in use, after this tick.
CAF_API_ void caf_assets_collect(void);
/// A figure of the cache: `cached-bytes`, `budget-bytes`, `loading`, `loaded`, `failed`, `in-use`, or how many are
/// loaded of a kind such as `image`.
CAF_API_ uint64_t caf_assets_stat(const char *name);

/// Reads any file of up to 64 MiB, and tells whether it could.
CAF_API_ bool caf_assets_read(const char *path, CafBytes *out);
/// A text file in UTF-8 or UTF-16, as UTF-8 with no byte order mark and `\n` for each `\r\n`, or `NULL`.
CAF_API_ const char *caf_assets_read_text(const char *path);
/// Reads a JSON file into `*out`, of any declared type, and tells whether it fits. Values are written as in a scene. A
/// field that the file lacks has its default, and a key that the type lacks is an error.
#define caf_assets_read_json(path, out) caf_read_json_(path, CAF_TYPE_(*(out)), out)
/// Lists the names in a folder, in order, and tells whether it could. That of a folder ends in `/`.
CAF_API_ bool caf_assets_list(const char *folder, CafStrings *out);

/// Defines `const T *function(void)`, which gives a JSON file in any system. It is read on its first use, and again
/// once it is edited or the mods change. Changes of a mod that make it unfit are left out. If the package's own file is
/// broken the last good value stays, and with none it faults.
#define CAF_DATA_FILE(T, function, path)                                                                               \
    __attribute__((unused)) static T const *function(void) {                                                           \
        static struct CafDataFile_ *file_;                                                                             \
        return (T const *)caf_data_file_(&file_, path, CAF_TYPE_(T));                                                  \
    }                                                                                                                  \
    struct function##_

struct CafDataFile_;
CAF_API_ bool caf_read_json_(const char *path, const CafType_ *type, void *out);
CAF_API_ const void *caf_data_file_(struct CafDataFile_ **file, const char *path, const CafType_ *type);
