// The cells of tile maps, counted as in Tiled: from the map's top left, with y down. All throws if the entity has no
// good map.

import { host } from "../host";
import type { Entity } from "../ids";
import { Rect } from "../math/rect";
import { Vec2, type Vec2Like } from "../math/vec2";
import type { MapInfo, Tile, TileInfo } from "./tile-info";

export type * from "./tile-info";

/** No tile. */
export const EMPTY: Tile = 0;
/** The same tile as its tileset has it. */
export const unflipped = (tile: Tile): Tile => tile & 0x0fff_ffff;
/** Mirrored left to right. */
export const flippedX = (tile: Tile): Tile => (tile ^ (1 << 31)) >>> 0;
/** Mirrored top to bottom. */
export const flippedY = (tile: Tile): Tile => (tile ^ (1 << 30)) >>> 0;
/** Turned a quarter clockwise. */
export const turned = (tile: Tile): Tile =>
  (unflipped(tile) | ((~tile & (1 << 30)) << 1) | ((tile >>> 31) << 30) | (~tile & (1 << 29))) >>> 0;

const area = ({ x, y }: Vec2Like, size: Vec2Like) => ({ x, y, width: size.x, height: size.y });

/** A layer of a map. Its cells go on beyond the map's size, to 65,536 in each direction. */
export class Layer {
  /** The entity that has the `TileMap`. */
  readonly map: Entity;
  /** An index into the `layers` of the map's info. */
  readonly index: number;

  constructor(entity: Entity, index: number) {
    this.map = entity;
    this.index = index;
  }

  /** The tile in a cell. */
  get({ x, y }: Vec2Like): Tile {
    return host.tiles.get(this.map, this.index, x, y);
  }

  /** Changes one cell. Colliders follow before physics next runs. */
  set(cell: Vec2Like, tile: Tile): void {
    this.fill(cell, { x: 1, y: 1 }, tile);
  }

  /** The tiles from `corner` to the right and down, row by row. They may be 1,048,576. */
  read(corner: Vec2Like, size: Vec2Like): Tile[] {
    return host.tiles.read(this.map, this.index, area(corner, size));
  }

  /** Changes those cells, given row by row. */
  write(corner: Vec2Like, size: Vec2Like, rows: readonly Tile[]): void {
    if (rows.length !== size.x * size.y)
      throw new RangeError(`expected ${size.x * size.y} tiles, and got ${rows.length}`);
    host.tiles.write(this.map, this.index, area(corner, size), rows);
  }

  /** Changes them all to one tile. */
  fill(corner: Vec2Like, size: Vec2Like, tile: Tile): void {
    host.tiles.write(this.map, this.index, area(corner, size), [tile]);
  }

  /** From cells to the world, for converting many: the steps to the right and down, and the top left of cell 0, 0. */
  grid(): { right: Vec2; down: Vec2; origin: Vec2 } {
    const [a, b, c, d, x, y] = host.tiles.grid(this.map, this.index);
    return { right: new Vec2(a, b), down: new Vec2(c, d), origin: new Vec2(x, y) };
  }

  /** The cell that a point of the world is in. */
  cellAt(point: Vec2Like): Vec2 {
    const { right, down, origin } = this.grid();
    const [offset, size] = [Vec2.from(point).minus(origin), right.cross(down)];
    return new Vec2(Math.floor(offset.cross(down) / size) | 0, Math.floor(right.cross(offset) / size) | 0);
  }

  /** The middle of a cell in the world. */
  centerOf({ x, y }: Vec2Like): Vec2 {
    const { right, down, origin } = this.grid();
    return origin.plus(right.times(x + 0.5)).plus(down.times(y + 0.5));
  }
}

/** What can be asked of an entity that has a `TileMap`. */
export interface Level {
  /** Its size, layers, tilesets and properties. */
  info(): MapInfo;
  /** The lowest layer of this name. It throws if there is none. */
  layer(name: string): Layer;
  /** The first tile of this class. It throws if there is none. */
  tile(className: string): Tile;
  /** The class and the properties of a tile, unless it is empty. For many cells, ask once for each kind of tile. */
  tileInfo(tile: Tile): TileInfo | undefined;
  /** The upright box around it in the world, as the `bounds` of a camera want it. */
  bounds(): Rect;
}

/** The map of an entity that has a `TileMap`, also one that has just been spawned. */
export function map(entity: Entity): Level {
  function info(): MapInfo {
    const { cell_size: cellSize, corner, size, layers, ...rest } = JSON.parse(host.tiles.describe(entity));
    const vector = ([x, y]: [number, number]): Vec2 => new Vec2(x, y);
    const layer = ({ sprite_layer: spriteLayer, ...others }: Record<string, unknown>): unknown => ({
      ...others,
      spriteLayer,
    });
    return {
      ...rest,
      cellSize: vector(cellSize),
      corner: vector(corner),
      size: vector(size),
      layers: layers.map(layer),
    };
  }
  return {
    info,
    layer: (name) => new Layer(entity, host.tiles.findLayer(entity, name)),
    tile: (className) => host.tiles.findTile(entity, className),
    tileInfo: (tile) => JSON.parse(host.tiles.describeTile(entity, tile) ?? "null") ?? undefined,
    bounds() {
      const [{ cellSize, corner, size }, place] = [info(), entity.worldTransform()];
      const corners = new Rect(corner.x, corner.y, size.x, size.y).corners();
      return Rect.around(corners.map(({ x, y }) => place.toWorld(new Vec2(x * cellSize.x, -y * cellSize.y))));
    },
  };
}
