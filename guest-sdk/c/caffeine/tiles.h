/// The cells of tile maps, which are counted as in Tiled: from the map's top left, with y down.
///
/// `map` is an entity with a `CafTileMap`. Each function faults if it has none or its file is broken, but for the
/// first.
#pragma once

#include "engine.h"

/// A layer of a map. Its cells go on beyond the map's size, to 65,536 in each direction.
typedef struct CafLayer {
    CafEntity map;
    /// Into the `layers` of its `CafMapInfo`.
    uint32_t index;
} CafLayer;

/// From a layer's cells to the world, for converting many.
typedef struct CafGrid {
    /// The step to the next cell each way, and the top left of cell 0, 0.
    CafVec2 right, down, origin;
} CafGrid;

/// The size, layers, tilesets and properties of a map, or `NULL`.
CAF_API_ const CafMapInfo *caf_tiles_info(CafEntity map);
/// The class and the properties of a tile, or `NULL` if it is empty. For many cells, ask once for each kind of tile.
CAF_API_ const CafTileInfo *caf_tiles_tile_info(CafEntity map, CafTile tile);
/// All that the map says of an object, or `NULL` if an edit has removed it.
CAF_API_ const CafObjectInfo *caf_tiles_object_info(const CafMapObject *object);
/// The lowest layer of this name. It faults if there is none.
CAF_API_ CafLayer caf_tiles_layer(CafEntity map, const char *name);
/// The first tile of this class. It faults if there is none.
CAF_API_ CafTile caf_tiles_tile(CafEntity map, const char *class_name);
/// The upright box around it in the world, as the `bounds` of a camera want it.
CAF_API_ CafRect caf_tiles_bounds(CafEntity map);
/// The component that shows a `.tmx` or `.tmj` file.
CAF_API_ CafTileMap caf_tile_map_load(const char *path);

/// The tile in a cell.
CAF_API_ CafTile caf_tiles_get(CafLayer layer, CafIVec2 cell);
/// Changes one cell. Colliders follow before physics next runs.
CAF_API_ void caf_tiles_set(CafLayer layer, CafIVec2 cell, CafTile tile);
/// The tiles from `corner` to the right and down, row by row. They may be 1,048,576, and are yours to change.
CAF_API_ CafTile *caf_tiles_read(CafLayer layer, CafIVec2 corner, CafIVec2 size);
/// Changes those cells, given row by row.
CAF_API_ void caf_tiles_write(CafLayer layer, CafIVec2 corner, CafIVec2 size, const CafTile *rows);
/// Changes them all to one tile.
CAF_API_ void caf_tiles_fill(CafLayer layer, CafIVec2 corner, CafIVec2 size, CafTile tile);
/// The cell that a point of the world is in.
CAF_API_ CafIVec2 caf_tiles_cell_at(CafLayer layer, CafVec2 point);
/// The middle of a cell in the world.
CAF_API_ CafVec2 caf_tiles_center_of(CafLayer layer, CafIVec2 cell);
/// Where the layer's cells are.
CAF_API_ CafGrid caf_tiles_grid(CafLayer layer);

// clang-format off
/// The same tile as its tileset has it.
CAF_INLINE_ CafTile caf_tile_unflipped(CafTile tile) { return tile & ((1U << 28) - 1); }
/// Mirrored left to right.
CAF_INLINE_ CafTile caf_tile_flipped_x(CafTile tile) { return tile ^ 1U << 31; }
/// Mirrored top to bottom.
CAF_INLINE_ CafTile caf_tile_flipped_y(CafTile tile) { return tile ^ 1U << 30; }
/// Turned a quarter clockwise.
CAF_INLINE_ CafTile caf_tile_turned(CafTile tile) {
    return caf_tile_unflipped(tile) | (~tile >> 30 & 1) << 31 | (tile >> 31) << 30 | (~tile >> 29 & 1) << 29;
}
// clang-format on
