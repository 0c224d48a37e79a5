// What a map's file says.

import type { Vec2 } from "../math/vec2";

/** What a cell holds: Tiled's global tile ID, under three bits for flips. 0 is none. */
export type Tile = number;

/** Custom properties. A colour is `"#rrggbbaa"`, a file its path, an object its ID as text, and a class an object. */
export type Properties = Record<string, unknown>;

/** What it says of the whole map. */
export interface MapInfo {
  /** In the map's pixels. */
  cellSize: Vec2;
  /** Its top left cell, which is 0, 0 unless it is infinite. */
  corner: Vec2;
  /** In cells. For an infinite map, that of the part that has tiles. */
  size: Vec2;
  /** What Tiled shows behind it, as red, green, blue and alpha. The engine does not draw this. */
  background: [number, number, number, number] | null;
  /**
   * From the bottom up, with the groups left out. `spriteLayer` is where one is drawn, before the `layer` of the
   * `TileMap` is added.
   */
  layers: {
    name: string;
    kind: "tiles" | "objects" | "image";
    class: string;
    spriteLayer: number;
    properties: Properties;
  }[];
  /** In the order of their IDs. The tile `n` of one is `first + n`. */
  tilesets: { name: string; first: Tile; count: number }[];
  properties: Properties;
}

/** What a tileset says of a tile. */
export interface TileInfo {
  /** The tileset's name. */
  tileset: string;
  /** Its number there. */
  number: number;
  class: string;
  properties: Properties;
}

/** What a map says of an object. */
export interface ObjectInfo {
  name: string;
  class: string;
  /** The name of its layer. */
  layer: string;
  shape: "rectangle" | "ellipse" | "point" | "polygon" | "polyline";
  /** The corners of the last two shapes, from where its entity began, with y up. */
  points: Vec2[];
  /** What a tile object shows. */
  tile: Tile;
  /** With those of its template and its tile. */
  properties: Properties;
}
