/// What a tile map says of itself, its tiles and its objects. Of custom `properties`, a colour is `"#rrggbbaa"`, a file
/// its path, an object its ID as text, and a class a map.
#pragma once

#include "types.h"

/// What a cell holds: Tiled's global tile ID, under three bits for flips. 0 is none.
typedef uint32_t CafTile;

// clang-format off
CAF_RECORD(CafLayerInfo,
    (const char *, name),
    /// `tiles`, `objects` or `image`.
    (const char *, kind),
    (const char *, CAF_NAMED(class_name, "class")),
    /// The layer of sprites that it is drawn in, before the `layer` of the `CafTileMap` is added.
    (int32_t, sprite_layer),
    (const CafValue *, properties));

CAF_RECORD(CafTilesetInfo,
    (const char *, name),
    /// Its tile `n` is `first + n`.
    (CafTile, first),
    /// One more than its highest number.
    (uint32_t, count));

CAF_RECORD(CafMapInfo,
    /// In the map's pixels.
    (CafVec2, cell_size),
    /// Its top left cell, which is 0, 0 unless it is infinite.
    (CafIVec2, corner),
    /// In cells. For an infinite map, that of the part that has tiles.
    (CafIVec2, size),
    /// What Tiled shows behind it, or transparent. The engine does not draw this.
    (CafColor, background),
    /// From the bottom up, with the groups left out.
    (CAF_SLICE(CafLayerInfo), layers),
    /// In the order of their IDs.
    (CAF_SLICE(CafTilesetInfo), tilesets),
    (const CafValue *, properties));

CAF_RECORD(CafTileInfo,
    /// The tileset's name.
    (const char *, tileset),
    /// Its number there.
    (uint32_t, number),
    (const char *, CAF_NAMED(class_name, "class")),
    (const CafValue *, properties));

CAF_RECORD(CafObjectInfo,
    (const char *, name),
    (const char *, CAF_NAMED(class_name, "class")),
    /// The name of its layer.
    (const char *, layer),
    /// `rectangle`, `ellipse`, `point`, `polygon` or `polyline`.
    (const char *, shape),
    /// The corners of the last two, from where its entity began, with y up.
    (CAF_SLICE(CafVec2), points),
    /// What a tile object shows.
    (CafTile, tile),
    /// With those of its template and its tile.
    (const CafValue *, properties));
// clang-format on
