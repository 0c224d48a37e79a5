#include "internal.h"

static const void *described(const CafType_ *type, guest_string_t json) {
    void *info = caf_take_(&caf_temp_, 1, type->size);
    if (!caf_decode_json_(type, info, TEXT(json), SOURCE_VALUE, &caf_temp_)) caf_misuse_("%s", caf_error_);
    return info;
}

const CafMapInfo *caf_tiles_info(CafEntity map) {
    guest_string_t json;
    return TRY(tiles_describe, map, &json) ? described(CAF_TYPE_(CafMapInfo), json) : NULL;
}

const CafTileInfo *caf_tiles_tile_info(CafEntity map, CafTile tile) {
    guest_option_string_t json;
    MUST(tiles_describe_tile, map, tile, &json);
    return json.is_some ? described(CAF_TYPE_(CafTileInfo), json.val) : NULL;
}

const CafObjectInfo *caf_tiles_object_info(const CafMapObject *object) {
    guest_option_string_t json;
    MUST(tiles_describe_object, object->map, object->id, &json);
    return json.is_some ? described(CAF_TYPE_(CafObjectInfo), json.val) : NULL;
}

CafLayer caf_tiles_layer(CafEntity map, const char *name) {
    CafLayer layer = {map, 0};
    MUST(tiles_find_layer, map, STRING(name), &layer.index);
    return layer;
}

CafTile caf_tiles_tile(CafEntity map, const char *class_name) {
    CafTile tile;
    MUST(tiles_find_tile, map, STRING(class_name), &tile);
    return tile;
}

CafRect caf_tiles_bounds(CafEntity map) {
    SCRATCH;
    const CafMapInfo *info = caf_tiles_info(map);
    if (!info) caf_misuse_("%s", caf_error_);
    CafWorldTransform place = caf_world_transform(map);
    CafVec2 corners[4];
    for (int index = 0; index < 4; index++) {
        int32_t x = info->corner.x + (index & 1 ? info->size.x : 0),
                y = info->corner.y + (index & 2 ? info->size.y : 0);
        corners[index] = caf_to_world(place, caf_vec2_mul(caf_vec2((float)x, (float)-y), info->cell_size));
    }
    return caf_box_around_(corners);
}

CafTileMap caf_tile_map_load(const char *path) {
    return caf_make(CafTileMap, .map = caf_assets_load(path));
}

static HOST(tiles_area_t) area_of(CafIVec2 corner, CafIVec2 size) {
    if (size.x < 0 || size.y < 0) caf_misuse_("an area of tiles cannot be %d by %d", size.x, size.y);
    return (HOST(tiles_area_t)){corner.x, corner.y, (uint32_t)size.x, (uint32_t)size.y};
}

CafTile caf_tiles_get(CafLayer layer, CafIVec2 cell) {
    CafTile tile;
    MUST(tiles_get, layer.map, layer.index, cell.x, cell.y, &tile);
    return tile;
}

void caf_tiles_set(CafLayer layer, CafIVec2 cell, CafTile tile) {
    caf_tiles_fill(layer, cell, caf_ivec2(1, 1), tile);
}

CafTile *caf_tiles_read(CafLayer layer, CafIVec2 corner, CafIVec2 size) {
    HOST(tiles_area_t) area = area_of(corner, size);
    HOST(tiles_list_tile_t) tiles;
    MUST(tiles_read, layer.map, layer.index, &area, &tiles);
    return tiles.ptr;
}

void caf_tiles_write(CafLayer layer, CafIVec2 corner, CafIVec2 size, const CafTile *rows) {
    HOST(tiles_area_t) area = area_of(corner, size);
    HOST(tiles_list_tile_t) tiles = {(CafTile *)rows, area.width * area.height};
    MUST(tiles_write, layer.map, layer.index, &area, &tiles);
}

void caf_tiles_fill(CafLayer layer, CafIVec2 corner, CafIVec2 size, CafTile tile) {
    HOST(tiles_area_t) area = area_of(corner, size);
    HOST(tiles_list_tile_t) tiles = {&tile, 1};
    MUST(tiles_write, layer.map, layer.index, &area, &tiles);
}

CafGrid caf_tiles_grid(CafLayer layer) {
    SCRATCH;
    guest_list_f32_t numbers;
    CafGrid grid;
    MUST(tiles_grid, layer.map, layer.index, &numbers);
    memcpy(&grid, numbers.ptr, sizeof grid);
    return grid;
}

CafIVec2 caf_tiles_cell_at(CafLayer layer, CafVec2 point) {
    CafGrid grid = caf_tiles_grid(layer);
    // The origin goes first, so that a point on the edge of a cell is not lost to rounding.
    CafVec2 offset = caf_vec2_sub(point, grid.origin);
    float area = caf_vec2_cross(grid.right, grid.down);
    return caf_ivec2((int32_t)floorf(caf_vec2_cross(offset, grid.down) / area),
                     (int32_t)floorf(caf_vec2_cross(grid.right, offset) / area));
}

CafVec2 caf_tiles_center_of(CafLayer layer, CafIVec2 cell) {
    CafGrid grid = caf_tiles_grid(layer);
    CafVec2 across = caf_vec2_scale(grid.right, (float)cell.x + 0.5f),
            down = caf_vec2_scale(grid.down, (float)cell.y + 0.5f);
    return caf_vec2_add(caf_vec2_add(across, down), grid.origin);
}
